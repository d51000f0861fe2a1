package dev.coppice.worker.extract.kotlin;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.JavaForms;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.KotlinForms;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;

/** A Kotlin file's package and imports, and the names that it may take from its package. */
final class KotlinImports extends Part {
  private static final int MAX_PACKAGE_DEPTH = 16;

  private final KotlinExtractor kotlin;

  KotlinImports(KotlinExtractor kotlin) {
    super(kotlin);
    this.kotlin = kotlin;
  }

  int packageOf(int node) {
    out.packageName(dotted(tree.firstNamed(node), NONE));
    return NONE;
  }

  int fileAnnotation(int node) {
    int name = jvmName(node);
    if (name != NONE) {
      out.addMention(text(name), "", KotlinForms.FACADE, tree.start(name), tree.end(name));
      out.addToSignature(text(name));
    }
    return walk(node);
  }

  /** The node of the name that an annotation gives, if it is {@code @JvmName}. */
  int jvmName(int annotation) {
    int call = tree.childOfKind(annotation, "constructor_invocation");
    if (!reads(tree.first(call), "JvmName")) {
      return NONE;
    }
    int literal = tree.lastNamed(tree.firstNamed(tree.lastNamed(call)));
    return tree.childOfKind(literal, "string_content");
  }

  /** The references stand in the scope of what the import declares, which tells them from code. */
  int declare(int node) {
    int path = tree.childOfKind(node, "identifier");
    int last = tree.lastNamed(path);
    if (last == NONE) {
      return NONE;
    }
    boolean all = tree.has(node, "wildcard_import");
    int form = all ? JavaForms.ON_DEMAND : JavaForms.SINGLE;
    out.addImport(
        dotted(path, NONE), "", "", form, EdgeKind.IMPORT, tree.start(path), tree.end(path));
    int alias = tree.firstNamed(tree.childOfKind(node, "import_alias"));
    int decl =
        all
            ? declareWildcard(node, NONE, Space.ANY | Flag.PRIVATE)
            : kotlin.define(
                Kind.ALIAS, alias == NONE ? last : alias, node, Space.ANY | Flag.PRIVATE);
    int part = tree.firstNamed(path);
    while (part != NONE && (all || part != last) && !isCapitalized(kotlin.startOf(part))) {
      part = tree.nextNamed(path, part);
    }
    int outer = out.enter(decl);
    int target = out.special(dotted(path, part));
    for (; part != NONE; part = tree.nextNamed(path, part)) {
      target = kotlin.memberOf(target, part, all || part != last ? Space.TYPE : Space.ANY);
    }
    out.value(decl, target);
    out.enter(outer);
    return NONE;
  }

  /** Adds a mention for the first use of each name that may lead to another file unimported. */
  void addMentions() {
    BitSet types = new BitSet();
    BitSet values = new BitSet();
    BitSet callables = new BitSet();
    for (int decl = 1; decl < out.declCount(); decl++) {
      int name = out.get(decl, Decls.NAME);
      if (name != NONE && out.has(decl, Space.TYPE)) {
        types.set(name);
      }
      if (name != NONE && out.has(decl, Space.VALUE)) {
        values.set(name);
      }
    }
    Set<String> qualified = new HashSet<>();
    for (int expr = 0; expr < out.exprCount(); expr++) {
      int at = out.operand(expr, Exprs.OFFSET);
      Op op = out.op(expr);
      if (at == NONE || op == Op.KEYWORD) {
        continue;
      }
      int name = out.operand(expr, Exprs.NAME);
      int spaces = out.spaces(expr);
      if (op == Op.NAME && !types.get(name) && (spaces == Space.TYPE || isCapitalized(at))) {
        types.set(name);
        mention(out.text(name), JavaForms.SINGLE, name, at);
      } else if (op == Op.MEMBER && isCapitalized(at)) {
        String outer = packageIn(out.operand(expr, Exprs.FIRST), values);
        if (!outer.isEmpty() && qualified.add(outer + out.text(name))) {
          mention(outer + out.text(name), JavaForms.SINGLE, name, at);
        }
      }
      boolean ownValue = op == Op.NAME && (spaces & Space.CALLABLE) == 0 && values.get(name);
      if (spaces != Space.TYPE && spaces != Space.ANY && !ownValue && !callables.get(name)) {
        callables.set(name);
        mention(out.text(name), KotlinForms.CALLABLE, name, at);
      }
    }
  }

  private void mention(String specifier, int form, int name, int at) {
    out.addMention(specifier, "", form, at, at + out.text(name).length());
  }

  /** The lower-case names of a qualifier, each with its dot; empty if it is no package's. */
  private String packageIn(int expr, BitSet values) {
    String path = "";
    for (int depth = 0; depth < MAX_PACKAGE_DEPTH && expr != NONE; depth++) {
      if (out.op(expr) == Op.SPECIAL && expr > 0) {
        expr--; // A read comes just after its reference.
      }
      if (!out.op(expr).isReference() || out.spaces(expr) == Space.ANY) {
        break;
      }
      int at = out.operand(expr, Exprs.OFFSET);
      int name = out.operand(expr, Exprs.NAME);
      if (at == NONE || isCapitalized(at)) {
        break;
      }
      path = out.text(name) + "." + path;
      if (out.op(expr) == Op.NAME) {
        return values.get(name) && out.spaces(expr) != Space.TYPE ? "" : path;
      }
      expr = out.operand(expr, Exprs.FIRST);
    }
    return "";
  }

  private boolean isCapitalized(int at) {
    return at < out.source().length && (out.source()[at] < 'a' || out.source()[at] > 'z');
  }

  /** The names of a path that stand before one of them, or all. */
  private String dotted(int path, int end) {
    StringBuilder text = new StringBuilder();
    for (int part = tree.firstNamed(path); part != end; part = tree.nextNamed(path, part)) {
      text.append(text.isEmpty() ? "" : ".").append(out.text(kotlin.identifier(part)));
    }
    return text.toString();
  }
}
