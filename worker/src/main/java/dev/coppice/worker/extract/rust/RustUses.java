package dev.coppice.worker.extract.rust;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Form;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.RustFacts.RustForm;
import dev.coppice.worker.facts.RustFacts.RustMark;
import dev.coppice.worker.facts.Space;
import java.util.EnumSet;
import java.util.Set;

/** {@code mod}, {@code use} and {@code extern crate}: each is an import, and declares a name. */
final class RustUses extends Part {
  /** Each import repeats its prefix, so longer ones would cost more than the file's size. */
  private static final int LONGEST_PATH = 2_000;

  private final RustExtractor rust;
  private final Tokens tokens;
  private final Attributes attributes;

  /** The inline modules around the present node, as a path. */
  private String within = "";

  private int statement;
  private final Set<RustForm> forms = EnumSet.noneOf(RustForm.class);

  RustUses(RustExtractor rust, MacroRewriter rewriter) {
    super(rust);
    this.rust = rust;
    this.tokens = rewriter.tokens;
    this.attributes = rewriter.attributes;
  }

  void module(int node) {
    int name = tree.child(node, "name");
    int body = tree.child(node, "body");
    if (name(name) == NONE || isTooLong(within)) {
      return;
    }
    int module = rust.items.declareItem(Kind.MODULE, name, node, Space.TYPE);
    begin(node, body == NONE ? RustForm.FILE_MODULE : RustForm.INLINE_MODULE);
    int word = tokens.at(tree.start(name));
    if (body == NONE && !(tokens.is(word - 1, "mod") && tokens.kind(word + 1) == ';')) {
      out.guard(tree.start(name), tree.end(name)); // Some macro's own syntax only resembles this.
    }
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
    rust.items.inModule(module, body, forms.contains(RustForm.MACRO_USE));
    within = outer;
  }

  void externCrate(int node) {
    int name = tree.child(node, "name");
    int rename = tree.child(node, "alias");
    int bound = rename == NONE ? name : rename;
    begin(node, RustForm.EXTERN_CRATE);
    alias(bound, out.imported(add(text(name), text(bound), name)), Space.TYPE);
  }

  void use(int node) {
    begin(node, RustForm.USE);
    clause(tree.child(node, "argument"), "", NONE, NONE);
  }

  /** One branch below a prefix, which is given as text, as an expression and by its last name. */
  private void clause(int node, String prefix, int qualifier, int prefixName) {
    switch (tree.kind(node)) {
      case "use_list" -> {
        for (int each = tree.firstNamed(node);
            each != NONE && !isTooLong(prefix);
            each = tree.nextNamed(each)) {
          clause(each, prefix, qualifier, prefixName);
        }
      }
      case "scoped_use_list" -> {
        int path = tree.child(node, "path");
        int value = path == NONE ? out.namespace("") : path(path, qualifier, Space.TYPE);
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
    int value = path(path, qualifier, Space.ANY);

    boolean unnamed = reads(rename, "_");
    int name = rename != NONE && !unnamed ? rename : isPrefix ? prefixName : lastName(path);
    int alias = alias(name, value, isPrefix || unnamed ? Space.TYPE : Space.ANY);
    out.mark(alias, RustMark.UNNAMED, unnamed);
    add(isPrefix ? prefix : join(prefix, spelling(path)), unnamed ? "_" : text(name), path);
  }

  private int alias(int name, int value, int spaces) {
    int alias = declare(Kind.ALIAS, name, statement, spaces);
    rust.items.mark(alias, statement);
    out.value(alias, value);
    return alias;
  }

  private int path(int path, int qualifier, int spaces) {
    int firstExpr = out.exprCount();
    int value = rust.types.path(path, qualifier, spaces);
    if (qualifier == NONE && firstExpr < out.exprCount()) {
      out.markReference(firstExpr, RustMark.USE_HEAD);
    }
    return value;
  }

  /** A path without the spaces and comments in it. */
  private String spelling(int path) {
    StringBuilder text = new StringBuilder();
    for (int token = tokens.at(tree.start(path)); tokens.start(token) < tree.end(path); token++) {
      text.append(tokens.text(token));
    }
    return text.toString();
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

    for (int each = attributes.before(first); each >= 0; each = attributes.before(each)) {
      if (tokens.is(each, "path")) {
        return add(text(name), tokens.content(each + 2), name);
      }
      int close = tokens.is(each, "cfg_attr") ? tokens.partner(each + 1) : each;
      for (int token = each + 2; token < close; token = tokens.after(token)) {
        if (tokens.is(token, "path") && tokens.kind(token + 1) == '=') {
          boolean holds = attributes.holds(each + 2);
          boolean added = !holds && forms.add(RustForm.CONFIGURED_OUT);
          int index = add(text(name), tokens.content(token + 2), name);
          if (added) {
            forms.remove(RustForm.CONFIGURED_OUT);
          }
          likeliest = holds ? index : likeliest;
        }
      }
    }

    return likeliest == NONE ? add(text(name), "", name) : likeliest;
  }

  /** Records a macro's invocation if it is an {@code include!} with a literal path. */
  void include(int macro) {
    int path = macro + 3;
    if (!tokens.is(macro, "include")
        || tokens.kind(path) != Tokens.STRING
        || tokens.partner(macro + 2) != path + (tokens.kind(path + 1) == ',' ? 2 : 1)) {
      return;
    }
    String specifier = tokens.content(path);
    out.addToSignature(within + " " + specifier);
    out.addImport(
        specifier,
        "",
        within,
        EdgeKind.IMPORT,
        tokens.start(path),
        tokens.end(path),
        RustForm.INCLUDE);
  }

  private void begin(int node, RustForm sort) {
    statement = node;
    int first = tokens.at(tree.start(node));
    forms.clear();
    forms.add(sort);
    if (tokens.is(first, "pub")) {
      forms.add(tokens.kind(first + 1) == '(' ? RustForm.RESTRICTED : RustForm.PUBLIC);
    }
    if (attributes.find(first, "macro_use") >= 0) {
      forms.add(RustForm.MACRO_USE);
    }
    if (rust.items.isInactive(node)) {
      forms.add(RustForm.CONFIGURED_OUT);
    }
  }

  private int add(String specifier, String member, int node) {
    boolean local = forms.contains(RustForm.USE) && !out.kind(out.scope()).isModule();
    RustForm[] all = forms.toArray(new RustForm[0]);
    if (!local) {
      // Other files' paths may lead through it.
      out.addToSignature(specifier);
      out.addToSignature(member);
      out.addToSignature(within);
      out.addToSignature(Integer.toString(Form.bits(all)));
    }
    EdgeKind kind = local ? EdgeKind.LAZY : EdgeKind.IMPORT;
    return out.addImport(specifier, member, within, kind, tree.start(node), tree.end(node), all);
  }

  private boolean isTooLong(String path) {
    if (path.length() > LONGEST_PATH) {
      out.truncate();
    }
    return path.length() > LONGEST_PATH;
  }

  private static String join(String prefix, String rest) {
    return prefix.isEmpty() || rest.isEmpty() || prefix.equals("::")
        ? prefix + rest
        : prefix + "::" + rest;
  }
}
