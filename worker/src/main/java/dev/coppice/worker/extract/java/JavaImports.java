package dev.coppice.worker.extract.java;

import dev.coppice.worker.extract.Ints;
import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.JavaForms;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A Java file's package and imports, and the types that it names without importing them. */
final class JavaImports extends Part {
  private final JavaExtractor java;

  JavaImports(JavaExtractor java) {
    super(java);
    this.java = java;
  }

  int packageOf(int node) {
    int name = tree.lastNamed(node);
    for (int each = tree.firstNamed(node); each != name; each = tree.nextNamed(node, each)) {
      visit(each);
    }
    Ints parts = identifiers(name);
    out.packageName(dotted(parts, parts.size()));
    return NONE;
  }

  int declare(int node) {
    int path = tree.firstNamed(node);
    Ints parts = identifiers(path);
    int count = parts.size();
    if (count == 0) {
      return NONE;
    }
    boolean onDemand = tree.has(node, "asterisk");
    boolean isStatic = tree.has(node, "static");
    int form = onDemand ? JavaForms.ON_DEMAND : JavaForms.SINGLE;
    out.addImport(
        dotted(parts, count), "", "", form, EdgeKind.IMPORT, tree.start(path), tree.end(path));
    int lastPossibleType = count - (onDemand ? 0 : 1) - (isStatic ? 1 : 0);
    int firstType = 0;
    while (firstType < lastPossibleType && !isCapitalized(tree.start(parts.get(firstType)))) {
      firstType++;
    }
    int target = out.special(dotted(parts, firstType));
    for (int i = firstType; i < count; i++) {
      boolean isMember = isStatic && !onDemand && i == count - 1;
      target = member(target, parts.get(i), isMember ? Space.ANY : Space.TYPE);
    }
    if (onDemand) {
      declareWildcard(node, target, Flag.PRIVATE);
    } else {
      int spaces = isStatic ? Space.ANY : Space.TYPE;
      out.value(declare(Kind.ALIAS, parts.get(count - 1), node, spaces | Flag.PRIVATE), target);
    }
    return NONE;
  }

  /** Of a module's directives, only those about services name types. */
  int module(int node) {
    int body = tree.child(node, "body");
    for (int each = tree.firstNamed(body); each != NONE; each = tree.nextNamed(body, each)) {
      if (tree.is(each, "uses_module_directive") || tree.is(each, "provides_module_directive")) {
        for (int type = tree.firstNamed(each); type != NONE; type = tree.nextNamed(each, type)) {
          java.typeName(type);
        }
      }
    }
    return NONE;
  }

  /** Adds a mention for the first use of each type's name that the file does not declare. */
  void addMentions() {
    BitSet settled = new BitSet();
    BitSet variables = new BitSet();
    Map<Integer, BitSet> typeScopes = new HashMap<>();
    for (int decl = 1; decl < out.declCount(); decl++) {
      int name = out.get(decl, Decls.NAME);
      Kind kind = out.kind(decl);
      if (name == NONE) {
        continue;
      }
      if (kind == Kind.ALIAS) {
        settled.set(name);
      } else if (kind.isType() || kind == Kind.TYPE_PARAMETER) {
        typeScopes.computeIfAbsent(name, unused -> new BitSet()).set(out.get(decl, Decls.SCOPE));
      } else if (out.has(decl, Space.VALUE)) {
        variables.set(name);
      }
    }
    Set<String> qualified = new HashSet<>();
    for (int expr = 0; expr < out.exprCount(); expr++) {
      int spaces = out.spaces(expr);
      int at = out.operand(expr, Exprs.OFFSET);
      if ((spaces & Space.TYPE) == 0 || at < 0) {
        continue;
      }
      int name = out.operand(expr, Exprs.NAME);
      if (out.op(expr) == Op.MEMBER) {
        String outer =
            isCapitalized(at) ? packageIn(out.operand(expr, Exprs.FIRST), variables) : "";
        if (!outer.isEmpty() && qualified.add(outer + out.text(name))) {
          mention(outer + out.text(name), name, at);
        }
      } else if (!settled.get(name)
          && (spaces == Space.TYPE || (isCapitalized(at) && !variables.get(name)))
          && !isInScope(typeScopes.get(name), out.operand(expr, Exprs.SCOPE))) {
        settled.set(name);
        mention(out.text(name), name, at);
      }
    }
  }

  private void mention(String type, int name, int at) {
    out.addMention(type, "", JavaForms.SINGLE, at, at + out.text(name).length());
  }

  /** The lower-case names of a qualifier, each with its dot; empty if it is no package's. */
  private String packageIn(int expr, BitSet variables) {
    Op op = out.op(expr);
    if (!op.isReference()
        || (out.spaces(expr) & Space.TYPE) == 0
        || out.operand(expr, Exprs.OFFSET) < 0
        || isCapitalized(out.operand(expr, Exprs.OFFSET))) {
      return "";
    }
    int name = out.operand(expr, Exprs.NAME);
    if (op == Op.NAME) {
      return out.spaces(expr) != Space.TYPE && variables.get(name) ? "" : out.text(name) + ".";
    }
    String outer = packageIn(out.operand(expr, Exprs.FIRST), variables);
    return outer.isEmpty() ? "" : outer + out.text(name) + ".";
  }

  private boolean isInScope(@Nullable BitSet declaringScopes, int scope) {
    for (; declaringScopes != null && scope != NONE; scope = out.get(scope, Decls.SCOPE)) {
      if (declaringScopes.get(scope)) {
        return true;
      }
    }
    return false;
  }

  private boolean isCapitalized(int at) {
    return at < out.source().length && (out.source()[at] < 'a' || out.source()[at] > 'z');
  }

  private Ints identifiers(int path) {
    Ints parts = new Ints();
    for (int each = path; each != NONE; each = tree.nextDescendant(path, each)) {
      if (tree.is(each, "identifier")) {
        parts.add(each);
      }
    }
    return parts;
  }

  private String dotted(Ints parts, int count) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < count; i++) {
      text.append(i == 0 ? "" : ".").append(text(parts.get(i)));
    }
    return text.toString();
  }
}
