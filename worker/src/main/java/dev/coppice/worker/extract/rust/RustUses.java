package dev.coppice.worker.extract.rust;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.RustForms;
import dev.coppice.worker.facts.Space;

/** {@code mod}, {@code use} and {@code extern crate}: each is an import, and declares a name. */
final class RustUses extends Part {
  /** Longer paths of nested groups or modules are not followed. */
  private static final int MAX_PATH_LENGTH = 2_000;

  private final RustExtractor rust;
  private final Tokens tokens;
  private final Attributes attributes;

  /** The inline modules around the present node, as a path. */
  private String within = "";

  private int statement;
  private int form;

  RustUses(RustExtractor rust, MacroRewriter rewriter) {
    super(rust);
    this.rust = rust;
    this.tokens = rewriter.tokens;
    this.attributes = rewriter.attributes;
  }

  void module(int node) {
    int name = tree.child(node, "name");
    int body = tree.child(node, "body");
    if (name(name) == NONE || within.length() > MAX_PATH_LENGTH) {
      return;
    }
    int module = rust.items.declareItem(Kind.MODULE, name, node, Space.TYPE);
    begin(node, body == NONE ? RustForms.FILE_MODULE : RustForms.INLINE_MODULE);
    int index = addFiles(name);
    if (body == NONE) {
      // The symbol stays here, while the name leads to the file.
      out.unflag(module, Space.ANY);
      out.flag(module, Flag.BODILESS);
      alias(name, out.imported(index), Space.TYPE);
      return;
    }
    endHead(module, body);
    String outer = within;
    within = join(within, text(name));
    rust.items.inModule(module, body, (form & RustForms.MACRO_USE) != 0);
    within = outer;
  }

  void externCrate(int node) {
    int name = tree.child(node, "name");
    int rename = tree.child(node, "alias");
    int bound = rename == NONE ? name : rename;
    begin(node, RustForms.EXTERN_CRATE);
    alias(bound, out.imported(add(text(name), text(bound), name)), Space.TYPE);
  }

  void use(int node) {
    begin(node, RustForms.USE);
    clause(tree.child(node, "argument"), "", NONE, NONE);
  }

  /** One branch below a prefix, which is given as text, as an expression and by its last name. */
  private void clause(int node, String prefix, int qualifier, int prefixName) {
    switch (tree.kind(node)) {
      case "use_list" -> {
        for (int each = tree.firstNamed(node);
            each != NONE && prefix.length() < MAX_PATH_LENGTH;
            each = tree.nextNamed(node, each)) {
          clause(each, prefix, qualifier, prefixName);
        }
      }
      case "scoped_use_list" -> {
        int path = tree.child(node, "path");
        int value =
            path == NONE ? out.special(RustForms.GLOBAL) : path(path, qualifier, Space.TYPE);
        String longer = path == NONE ? "::" : join(prefix, spelling(path));
        clause(tree.child(node, "list"), longer, value, lastName(path));
      }
      case "use_wildcard" -> {
        int path = tree.firstNamed(node);
        int source = path == NONE ? qualifier : path(path, qualifier, Space.TYPE);
        rust.items.mark(declareWildcard(statement, source, 0), statement);
        add(join(prefix, spelling(path)), "*", node);
      }
      case "use_as_clause" ->
          leaf(tree.first(node), tree.child(node, "alias"), prefix, qualifier, prefixName);
      case "identifier", "scoped_identifier", "self", "super", "crate" ->
          leaf(node, NONE, prefix, qualifier, prefixName);
      default -> {}
    }
  }

  private void leaf(int path, int rename, String prefix, int qualifier, int prefixName) {
    boolean isPrefix = tree.is(path, "self") && prefixName != NONE;
    int value = isPrefix ? qualifier : path(path, qualifier, Space.ANY);
    // A trait imported as "_" keeps its name, but yields to anything else of that name.
    boolean unnamed = reads(rename, "_");
    int name = rename != NONE && !unnamed ? rename : isPrefix ? prefixName : lastName(path);
    int alias = alias(name, value, isPrefix || unnamed ? Space.TYPE : Space.ANY);
    out.flag(alias, unnamed ? RustForms.INACTIVE : 0);
    add(isPrefix ? prefix : join(prefix, spelling(path)), unnamed ? "_" : text(name), path);
  }

  private int alias(int name, int value, int spaces) {
    int alias = declare(Kind.ALIAS, name, statement, spaces);
    rust.items.mark(alias, statement);
    out.value(alias, value);
    return alias;
  }

  /** A path that goes on from a qualifier. Its nodes nest to the left, so they are in order. */
  private int path(int path, int qualifier, int spaces) {
    int value = qualifier;
    for (int node = path; node != NONE; node = tree.nextDescendant(path, node)) {
      if (tree.is(node, "::") && value == NONE) {
        value = out.special(RustForms.GLOBAL);
      } else if (isName(node)) {
        boolean last = tree.end(node) == tree.end(path);
        value =
            value == NONE
                ? rust.types.path(node, last && spaces == Space.ANY ? spaces : RustForms.USE_HEAD)
                : rust.types.segment(value, node, last ? spaces : Space.TYPE);
      }
    }
    return value;
  }

  private String spelling(int path) {
    StringBuilder text = new StringBuilder();
    for (int node = path; node != NONE; node = tree.nextDescendant(path, node)) {
      if (tree.is(node, "::") || isName(node)) {
        text.append(text(node));
      }
    }
    return text.toString();
  }

  private boolean isName(int node) {
    return switch (tree.kind(node)) {
      case "identifier", "self", "super", "crate" -> true;
      default -> false;
    };
  }

  private int lastName(int path) {
    return tree.is(path, "scoped_identifier") ? tree.child(path, "name") : path;
  }

  /**
   * Adds an import for each file that a module may be in, and returns the likeliest one's index.
   */
  private int addFiles(int name) {
    int first = tokens.at(tree.start(statement));
    int likeliest = NONE;
    int usual = form;

    for (int each = attributes.before(first); each >= 0; each = attributes.before(each)) {
      if (tokens.is(each, "path")) {
        return add(text(name), tokens.content(each + 2), name);
      }
      int close = tokens.is(each, "cfg_attr") ? tokens.partner(each + 1) : each;
      for (int token = each + 2; token < close; token = tokens.after(token)) {
        if (tokens.is(token, "path") && tokens.kind(token + 1) == '=') {
          boolean holds = attributes.holds(each + 2);
          form = holds ? usual : usual | RustForms.UNLIKELY;
          int index = add(text(name), tokens.content(token + 2), name);
          likeliest = holds ? index : likeliest;
        }
      }
    }
    form = usual;
    return likeliest == NONE ? add(text(name), "", name) : likeliest;
  }

  private void begin(int node, int sort) {
    statement = node;
    int first = tokens.at(tree.start(node));
    form = sort;
    if (tokens.is(first, "pub")) {
      form |= tokens.kind(first + 1) == '(' ? RustForms.RESTRICTED : RustForms.PUBLIC;
    }
    form |= attributes.find(first, "macro_use") >= 0 ? RustForms.MACRO_USE : 0;
    form |= rust.items.isUnlikely(node) ? RustForms.UNLIKELY : 0;
  }

  private int add(String specifier, String member, int node) {
    int scope = out.scope();
    boolean isUse = (form & RustForms.SORT) == RustForms.USE;
    boolean inCode = scope != Decls.FILE && out.kind(scope) != Kind.MODULE;
    if (!(isUse && inCode)) {
      // Other files' paths may lead through it.
      out.addToSignature(specifier);
      out.addToSignature(member);
      out.addToSignature(within);
      out.addToSignature(Integer.toString(form));
    }
    EdgeKind kind = isUse && inCode ? EdgeKind.LAZY : EdgeKind.IMPORT;
    return out.addImport(specifier, member, within, form, kind, tree.start(node), tree.end(node));
  }

  private static String join(String prefix, String rest) {
    return prefix.isEmpty() || rest.isEmpty() || prefix.equals("::")
        ? prefix + rest
        : prefix + "::" + rest;
  }
}
