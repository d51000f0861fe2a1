package dev.coppice.worker.extract.java;

import dev.coppice.worker.extract.Ints;
import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.JvmFacts.JvmForm;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The names by which Java and Kotlin reach other files: packages, imports, and types that are named
 * without an import. By convention, a package's part of a dotted name ends at the first capital.
 */
public final class DottedNames extends Part {
  public DottedNames(Part whole) {
    super(whole);
  }

  public int packageOf(int path) {
    Ints parts = identifiers(path);
    out.packageName(dotted(parts, parts.size()));
    return NONE;
  }

  /** Notes the name of a module, or of a package that one exports, and returns it. */
  String mentionPath(int path, JvmForm form) {
    Ints parts = identifiers(path);
    String name = dotted(parts, parts.size());
    out.addMention(name, "", tree.start(path), tree.end(path), form);
    return name;
  }

  /**
   * Adds an import, and returns the expression of what its path names.
   *
   * @param trailing how many of the last names cannot be a package's
   * @param spaces those of the last name
   */
  public int addImport(int path, JvmForm form, int trailing, int spaces) {
    Ints parts = identifiers(path);
    int count = parts.size();
    if (count == 0) {
      return NONE;
    }
    out.addImport(
        dotted(parts, count), "", "", EdgeKind.IMPORT, tree.start(path), tree.end(path), form);
    int firstType = 0;
    while (firstType < count - trailing && !isCapitalized(startOf(parts.get(firstType)))) {
      firstType++;
    }
    int target = out.namespace(dotted(parts, firstType));
    for (int i = firstType; i < count; i++) {
      int part = parts.get(i);
      target =
          out.member(target, identifier(part), i == count - 1 ? spaces : Space.TYPE, startOf(part));
    }
    return target;
  }

  /** A type's dotted name that a repair of the source has made one identifier of. */
  public int joinedType(int node) {
    return typeBetween(tree.start(node), tree.end(node));
  }

  /** The type whose dotted name stands between two offsets. */
  public int typeBetween(int from, int to) {
    int type = NONE;
    for (int start = from, at = from; at <= to; at++) {
      if (at == to || out.source()[at] == '.') {
        int name = out.name(start, at);
        type =
            type == NONE
                ? out.reference(name, Space.TYPE, start)
                : out.member(type, name, Space.TYPE, start);
        start = at + 1;
      }
    }
    return type;
  }

  /** A name without the backticks that may quote it in Kotlin. */
  public int identifier(int node) {
    return out.name(startOf(node), tree.end(node) - (startOf(node) - tree.start(node)));
  }

  /** Where an {@link #identifier} starts. */
  public int startOf(int node) {
    int start = tree.start(node);
    return tree.end(node) - start > 2 && out.source()[start] == '`' ? start + 1 : start;
  }

  /** The names of all that the file declares or imports as a value. */
  public BitSet valueNames() {
    BitSet names = new BitSet();
    for (int decl = 1; decl < out.declCount(); decl++) {
      if (out.get(decl, Decls.NAME) != NONE && out.has(decl, Space.VALUE)) {
        names.set(out.get(decl, Decls.NAME));
      }
    }
    return names;
  }

  /** Adds a mention for the first use of each type's name that the file does not declare. */
  public void mentionTypes(BitSet values) {
    BitSet settled = new BitSet();
    Map<Integer, BitSet> typeScopes = new HashMap<>();
    for (int decl = 1; decl < out.declCount(); decl++) {
      int name = out.has(decl, Space.TYPE) ? out.get(decl, Decls.NAME) : NONE;
      if (name != NONE && out.kind(decl) == Kind.ALIAS) {
        settled.set(name);
      } else if (name != NONE) {
        typeScopes.computeIfAbsent(name, unused -> new BitSet()).set(out.get(decl, Decls.SCOPE));
      }
    }
    Set<String> qualified = new HashSet<>();
    for (int expr = 0; expr < out.exprCount(); expr++) {
      if (!mayNameType(expr)) {
        continue;
      }
      int at = out.operand(expr, Exprs.OFFSET);
      int name = out.operand(expr, Exprs.NAME);
      if (out.op(expr) == Op.MEMBER) {
        String outer = isCapitalized(at) ? packageIn(out.operand(expr, Exprs.FIRST), values) : "";
        if (!outer.isEmpty() && qualified.add(outer + out.text(name))) {
          mention(outer, expr, JvmForm.SINGLE);
        }
      } else if (!settled.get(name)
          && (out.spaces(expr) == Space.TYPE || (isCapitalized(at) && !values.get(name)))
          && !isInScope(typeScopes.get(name), out.operand(expr, Exprs.SCOPE))) {
        settled.set(name);
        mention("", expr, JvmForm.SINGLE);
      }
    }
  }

  /** Mentions a reference's name, after a qualifier that is empty or ends in a dot. */
  public void mention(String qualifier, int reference, JvmForm form) {
    String name = out.text(out.operand(reference, Exprs.NAME));
    int at = out.operand(reference, Exprs.OFFSET);
    out.addMention(qualifier.concat(name), "", at, at + name.length(), form);
  }

  private boolean mayNameType(int expr) {
    return (out.op(expr) == Op.NAME || out.op(expr) == Op.MEMBER)
        && (out.spaces(expr) & Space.TYPE) != 0
        && out.operand(expr, Exprs.OFFSET) != NONE;
  }

  /** The lower-case names of a qualifier, each with its dot; empty if it is no package's. */
  private String packageIn(int expr, BitSet values) {
    if (!mayNameType(expr) || isCapitalized(out.operand(expr, Exprs.OFFSET))) {
      return "";
    }
    int name = out.operand(expr, Exprs.NAME);
    if (out.op(expr) == Op.NAME) {
      return out.spaces(expr) != Space.TYPE && values.get(name) ? "" : out.text(name) + ".";
    }
    String outer = packageIn(out.operand(expr, Exprs.FIRST), values);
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
      if (tree.isNamed(each) && tree.firstNamed(each) == NONE) {
        parts.add(each);
      }
    }
    return parts;
  }

  private String dotted(Ints parts, int count) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < count; i++) {
      text.append(i == 0 ? "" : ".").append(out.text(identifier(parts.get(i))));
    }
    return text.toString();
  }
}
