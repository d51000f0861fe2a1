package dev.coppice.worker.extract.script;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.ScriptFacts.ScriptOp;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.syntax.FlatTree;
import dev.coppice.worker.text.Bytes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The tags of JavaScript's doc comments that give types: parameters, results, typedefs, imports.
 */
final class JsDoc extends Part {
  static final Comment NO_COMMENT = new Comment(null, List.of());

  private static final Set<String> WORDS =
      Set.of(
          "param",
          "returns",
          "property",
          "extends",
          "type",
          "typedef",
          "callback",
          "template",
          "implements",
          "import",
          "this");

  static final Map<String, String> SYNONYMS =
      Map.of(
          "arg",
          "param",
          "argument",
          "param",
          "return",
          "returns",
          "prop",
          "property",
          "augments",
          "extends");

  /** One tag, with the byte ranges of what is in its braces and of the name after them. */
  record Tag(
      String word, int start, int typeStart, int typeEnd, int nameStart, int nameEnd, int end) {}

  /** One comment. A type's references are recorded in the scope in which it is first asked for. */
  static final class Comment {
    private final @Nullable JsDoc docs;
    private final List<Tag> tags;
    private final int[] types;

    private Comment(@Nullable JsDoc docs, List<Tag> tags) {
      this.docs = docs;
      this.tags = tags;
      this.types = new int[tags.size()];
    }

    int type() {
      return typeOf("type");
    }

    int typeOf(String word) {
      for (int i = 0; i < types.length; i++) {
        if (tags.get(i).word.equals(word)) {
          return typeAt(i);
        }
      }
      return NONE;
    }

    /** Pushes the types of all such tags to the builder's open list. */
    void pushAll(String word) {
      for (int i = 0; docs != null && i < types.length; i++) {
        if (tags.get(i).word.equals(word)) {
          docs.out.push(typeAt(i));
        }
      }
    }

    void declareTypeParameters() {
      for (int i = 0; docs != null && i < types.length; i++) {
        if (tags.get(i).word.equals("template")) {
          Tag tag = tags.get(i);
          new JsDocTypes(docs.script, tag.nameStart, tag.end).typeParameters(tag.start, typeAt(i));
        }
      }
    }

    /** The type of the parameter with a name or, for a pattern, at an index. */
    int parameter(int name, int index) {
      int position = 0;
      for (int i = 0; docs != null && i < types.length; i++) {
        Tag tag = tags.get(i);
        if (tag.word.equals("param") && !docs.isNested(tag)) {
          if (name == NONE ? position == index : name == docs.nameOf(tag)) {
            if (name != NONE) {
              docs.out.reference(name, Space.VALUE, tag.nameStart);
            }
            return docs.withNested(this, i);
          }
          position++;
        }
      }
      return NONE;
    }

    private int typeAt(int index) {
      if (docs != null && types[index] == 0) {
        Tag tag = tags.get(index);
        types[index] = new JsDocTypes(docs.script, tag.typeStart, tag.typeEnd).type() + 2;
      }
      return types[index] - 2;
    }
  }

  private final ScriptExtractor script;

  /** The comments with tags, by where the code after them starts. */
  private final Map<Integer, Comment> comments = new HashMap<>();

  private final BitSet documented = new BitSet();

  /** The parts of comments that declare something of their own, each from its tag on. */
  private final List<Comment> declarations = new ArrayList<>();

  JsDoc(ScriptExtractor script) {
    super(script);
    this.script = script;
  }

  void collect() {
    int root = FlatTree.ROOT;
    for (int node = root; node != NONE && !script.typed; node = tree.nextDescendant(root, node)) {
      if (tree.is(node, "comment") && Bytes.reads(out.source(), tree.start(node), "/**")) {
        read(tree.start(node) + 3, tree.end(node) - 2);
      }
    }
  }

  boolean isUsed() {
    return !comments.isEmpty() || !declarations.isEmpty();
  }

  /** The comment just before a node. */
  Comment before(int node) {
    int start = tree.start(node);
    return documented.get(start) ? comments.getOrDefault(start, NO_COMMENT) : NO_COMMENT;
  }

  /** Lets the comment before a statement speak for the declaration or expression in it. */
  void handOn(int statement, int content) {
    if (content != NONE && documented.get(tree.start(statement))) {
      comments.putIfAbsent(tree.start(content), before(statement));
      documented.set(tree.start(content));
    }
  }

  /** Declares the file's typedefs, callbacks and imports. */
  void declareTypes() {
    for (Comment comment : declarations) {
      for (int i = 0; i < comment.tags.size(); i++) {
        Tag tag = comment.tags.get(i);
        switch (tag.word) {
          case "import" -> new JsDocTypes(script, tag.start, tag.end).imports();
          case "typedef", "callback" -> typedef(comment, i);
          default -> {}
        }
      }
    }
  }

  private void read(int start, int end) {
    byte[] source = out.source();
    List<Tag> tags = new ArrayList<>();
    int tagStart = NONE;
    for (int at = start; at <= end; at++) {
      if (at == end || (source[at] == '@' && (source[at - 1] <= ' ' || source[at - 1] == '*'))) {
        if (tagStart != NONE) {
          tags.add(new JsDocTypes(script, tagStart, at).tag());
        }
        tagStart = at;
      }
    }
    tags.removeIf(tag -> !WORDS.contains(tag.word));
    List<Tag> rest = takeDeclarations(tags);
    int code = end + 2;
    while (code < source.length && source[code] >= 0 && source[code] <= ' ') {
      code++;
    }
    if (!rest.isEmpty()) {
      comments.put(code, new Comment(this, rest));
      documented.set(code);
    }
  }

  /** Splits the declaring tags off, with those that describe them, and returns the others. */
  private List<Tag> takeDeclarations(List<Tag> tags) {
    List<Tag> rest = new ArrayList<>();
    for (int i = 0; i < tags.size(); i++) {
      String word = tags.get(i).word;
      if (word.equals("import")) {
        declarations.add(new Comment(this, List.of(tags.get(i))));
      } else if (word.equals("typedef") || word.equals("callback")) {
        List<Tag> own = new ArrayList<>();
        while (!rest.isEmpty() && rest.get(rest.size() - 1).word.equals("template")) {
          own.add(0, rest.remove(rest.size() - 1));
        }
        own.add(tags.get(i));
        while (i + 1 < tags.size() && describes(word, tags.get(i + 1).word)) {
          own.add(tags.get(++i));
        }
        declarations.add(new Comment(this, own));
      } else {
        rest.add(tags.get(i));
      }
    }
    return rest;
  }

  private static boolean describes(String declaring, String word) {
    return declaring.equals("typedef")
        ? word.equals("property")
        : word.equals("param") || word.equals("returns");
  }

  private void typedef(Comment comment, int index) {
    Tag tag = comment.tags.get(index);
    int end = comment.tags.get(comment.tags.size() - 1).nameEnd;
    int alias =
        out.declare(
            Kind.TYPE_ALIAS,
            nameOf(tag),
            Space.TYPE | Flag.EXPORTED,
            tag.nameStart,
            tag.start,
            end);
    int outer = out.enter(alias);
    comment.declareTypeParameters();
    boolean isCallback = tag.word.equals("callback");
    int type = comment.typeAt(index);
    if (isCallback || index + 1 < comment.tags.size()) {
      int shape =
          out.declare(isCallback ? Kind.FUNCTION : Kind.OBJECT, NONE, 0, tag.start, tag.start, end);
      out.enter(shape);
      for (int i = index + 1; i < comment.tags.size(); i++) {
        Tag part = comment.tags.get(i);
        if (part.word.equals("returns")) {
          out.type(shape, comment.typeAt(i));
        } else if (!isNested(part)) {
          out.type(
              declareAt(isCallback ? Kind.PARAMETER : Kind.PROPERTY, part, part.nameStart),
              withNested(comment, i));
        }
      }
      type = out.declared(shape);
    }
    out.type(alias, out.first(type, out.operation(ScriptOp.ANY)));
    if (isImportOf(type, nameOf(tag))) {
      out.set(alias, Decls.KIND, Kind.ALIAS.ordinal());
      out.unflag(alias, Flag.SYMBOL);
      out.value(alias, type);
    }
    out.enter(outer);
  }

  /** Whether a typedef only imports a type under its own name. */
  private boolean isImportOf(int type, int name) {
    return out.op(type) == Op.IMPORT
        || (out.op(type) == Op.MEMBER
            && out.operand(type, Exprs.NAME) == name
            && out.op(out.operand(type, Exprs.FIRST)) == Op.IMPORT);
  }

  /** A tag's type; or an object, where tags such as {@code options.size} follow it. */
  private int withNested(Comment comment, int index) {
    int type = comment.typeAt(index);
    List<Tag> tags = comment.tags;
    if (index + 1 == tags.size() || !isNested(tags.get(index + 1))) {
      return type;
    }
    Tag tag = tags.get(index);
    int object = out.declare(Kind.OBJECT, NONE, 0, tag.start, tag.start, tag.end);
    int outer = out.enter(object);
    for (int i = index + 1; i < tags.size() && isNested(tags.get(i)); i++) {
      out.type(declareAt(Kind.PROPERTY, tags.get(i), tags.get(i).nameEnd + 1), comment.typeAt(i));
      out.set(object, Decls.END, tags.get(i).end);
    }
    out.enter(outer);
    return out.declared(object);
  }

  private int declareAt(Kind kind, Tag tag, int nameStart) {
    return new JsDocTypes(script, nameStart, tag.end).declareName(kind, tag.start);
  }

  private int nameOf(Tag tag) {
    return out.name(tag.nameStart, tag.nameEnd);
  }

  private boolean isNested(Tag tag) {
    return tag.nameEnd > tag.nameStart
        && out.source()[tag.nameEnd] == '.'
        && (tag.word.equals("param") || tag.word.equals("property"));
  }
}
