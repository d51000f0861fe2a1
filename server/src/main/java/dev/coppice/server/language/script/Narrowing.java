package dev.coppice.server.language.script;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.ScriptForms;
import dev.coppice.worker.facts.Space;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What is left of a value's type once a test has passed or failed. */
final class Narrowing {
  private final Binder binder;
  private final Unit unit;

  Narrowing(Binder binder, Unit unit) {
    this.binder = binder;
    this.unit = unit;
  }

  /** The options of a union that do, or do not, have a member, or have a constant in it. */
  Value byMember(Value subject, int name, int literal, boolean has) {
    Value options = subject;
    if (subject instanceof Value.Variable variable && variable.of().kind() == Kind.TYPE_PARAMETER) {
      options = Value.anyOf(binder.hierarchy().supertypes(variable.of()));
    }
    String constant =
        options instanceof Value.Union ? constantOf(binder.values().of(unit, literal)) : null;
    if (!(options instanceof Value.Union) || (literal >= 0 && constant == null)) {
      return subject;
    }
    Site site = Site.hidden(unit.nameOf(name), Space.VALUE, unit.root());
    Value left = filter(options, option -> remains(binder.member(option, site), constant, has));
    // Options that say nothing of the constant, such as a bound, give way to those that name it.
    Value exact =
        has && constant != null
            ? filter(left, option -> holds(binder.member(option, site), constant))
            : left;
    return orElse(exact, orElse(left, subject));
  }

  /** The text of a value that is one constant. */
  static @Nullable String constantOf(Value value) {
    return value instanceof Value.External outside && outside.name().startsWith(ScriptForms.LITERAL)
        ? outside.name().substring(ScriptForms.LITERAL.length())
        : null;
  }

  /** After {@code instanceof} may stand a function, or an object with a construct signature. */
  Value instanceOf(Value tested) {
    if (tested instanceof Value.Instance object && object.type().kind() != Kind.CLASS) {
      for (Found signature : binder.calls().constructors(tested, unit)) {
        if (signature.decl().typeExpr() >= 0) {
          return binder.calls().returned(signature);
        }
      }
    }
    return ScriptMembers.holder(tested).instance();
  }

  private boolean holds(Binding member, String constant) {
    return filter(binder.values().of(member), each -> constant.equals(constantOf(each))).isKnown();
  }

  private boolean remains(Binding member, @Nullable String constant, boolean has) {
    if (constant == null) {
      return member.hasDecls() == has;
    }
    Value held = binder.values().of(member);
    return !held.isKnown()
        || filter(
                held, each -> constantOf(each) == null || constant.equals(constantOf(each)) == has)
            .isKnown();
  }

  private static Value filter(Value subject, Predicate<Value> kept) {
    List<Value> options = subject instanceof Value.Union union ? union.options() : List.of(subject);
    return Value.anyOf(options.stream().filter(kept).toList());
  }

  private static Value orElse(Value preferred, Value otherwise) {
    return preferred.isKnown() ? preferred : otherwise;
  }
}
