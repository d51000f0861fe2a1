package dev.coppice.server.query.assist;

import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.JvmFacts;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import java.util.Arrays;
import java.util.stream.Collectors;

/**
 * Writes the signature of a {@linkplain Flag#GENERATED generated} declaration, which has no text.
 */
final class GeneratedSignatures {
  private GeneratedSignatures() {}

  /** In Java's order, with each type before its name. */
  static String of(Decl decl) {
    if (decl.kind().isType()) {
      return decl.kind().id() + " " + decl.name();
    }
    String type = typeOf(decl.unit(), decl.typeExpr());
    String head =
        (type.isEmpty() ? "" : type + (decl.has(Flag.VARIADIC) ? "... " : " ")) + decl.name();
    return decl.kind().isFunction()
        ? decl.children(Kind.PARAMETER).stream()
            .map(GeneratedSignatures::of)
            .collect(Collectors.joining(", ", head + "(", ")"))
        : head;
  }

  private static String typeOf(Unit unit, int expr) {
    Exprs exprs = unit.exprs();
    if (exprs.is(expr, Op.DECLARED)) {
      return unit.decl(exprs.first(expr)).name();
    }
    if (!exprs.is(expr, Op.APPLY)) {
      String name = expr < 0 ? "" : unit.nameOf(expr);
      return exprs.is(expr, Op.BUILTIN) ? name.replace("$", "") : name;
    }
    String arguments =
        Arrays.stream(exprs.operands(expr))
            .mapToObj(each -> each < 0 ? "?" : typeOf(unit, each))
            .collect(Collectors.joining(", "));
    int generic = exprs.first(expr);
    return unit.nameOf(generic).equals(JvmFacts.ARRAY)
        ? arguments + "[]"
        : typeOf(unit, generic) + "<" + arguments + ">";
  }
}
