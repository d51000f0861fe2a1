package dev.coppice.server.language.c;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import java.util.List;

/** What can be told of a macro without expanding it. */
final class Macros {
  private Macros() {}

  /** What a call of a macro gives, which may be one of its arguments or a cast to one. */
  static Value result(Binder binder, Decl macro, Unit unit, int call) {
    Unit home = macro.unit();
    int body = macro.valueExpr();
    boolean cast = body >= 0 && home.exprs().op(body) == Op.INSTANCE;
    int named = cast ? home.exprs().first(body) : body;
    if (named >= 0 && home.exprs().op(named) == Op.NAME) {
      Binding binding = binder.bind(home, named);
      int index = binding.hasDecls() ? macro.children(Kind.PARAMETER).indexOf(binding.first()) : -1;
      int[] arguments = unit.exprs().operands(call);
      if (index >= 0 && index < arguments.length) {
        return binder.values().of(unit, arguments[index]).instance();
      }
    }
    return CGuesses.value(binder, home, body);
  }

  /** The variable that a macro's body declares under the name of one of its parameters. */
  static Value declaredBy(Binder binder, Value macro) {
    if (macro instanceof Value.Callable callable) {
      Decl definition = callable.overloads().get(0).decl();
      for (Decl variable : definition.children(Kind.VARIABLE)) {
        if (definition.declared(variable.name()).get(0).kind() == Kind.PARAMETER) {
          return binder.values().of(variable);
        }
      }
    }
    return Value.UNKNOWN;
  }

  /** Of the definitions before a site in its file, drops those that a later one has replaced. */
  static void dropUndefined(List<Decl> found, Site site) {
    if (found.size() < 2 || found.get(0).kind() != Kind.MACRO) {
      return;
    }
    int last = found.get(found.size() - 1).nameAt();
    for (int reference : site.unit().references(site.name())) {
      int at = site.unit().exprs().offset(reference);
      if (site.unit().exprs().isWrite(reference) && at < Math.min(last, site.offset())) {
        found.removeIf(decl -> decl.kind() == Kind.MACRO && decl.nameAt() < at);
      }
    }
  }
}
