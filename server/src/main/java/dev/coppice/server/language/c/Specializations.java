package dev.coppice.server.language.c;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Inference;
import dev.coppice.server.bind.Overloads;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import java.util.List;

/** Picks the specialization of a class template whose arguments match an object's. */
record Specializations(Globals globals, Unit asker) {
  Value choose(Value value) {
    if (!(value instanceof Value.Instance object)
        || object.type().isInLibrary()
        || Globals.isSpecialization(object.type())
        || object.type().children(Kind.TYPE_PARAMETER).isEmpty()) {
      return value;
    }
    Binder binder = globals.binder();
    List<Value> given = binder.values().typeArguments(object);
    Value best = value;
    // A template without a body has nothing to offer but its specializations.
    int bestScore = object.type().has(Flag.BODILESS) ? -1 : 0;
    for (Decl each : new Counterparts(globals).specializations(object.type(), asker.file())) {
      if (binder.values().of(each.unit(), each.valueExpr()).instance()
          instanceof Value.Tuple tuple) {
        Inference inference = new Inference(binder, asker, Substitution.EMPTY);
        int score = score(tuple.items(), given, inference);
        if (score > bestScore) {
          best = new Value.Instance(each, inference.result());
          bestScore = score;
        }
      }
    }
    return best;
  }

  /** Positive only where all of the patterns surely match. */
  private int score(List<Value> patterns, List<Value> given, Inference inference) {
    int score = 0;
    for (int i = 0; i < Math.min(patterns.size(), given.size()); i++) {
      Value pattern = patterns.get(i);
      Value argument = given.get(i);
      if (pattern instanceof Value.Callable && argument instanceof Value.Callable) {
        score++;
      } else if (!(pattern instanceof Value.Variable)) {
        int fit = new Conversions(globals.binder(), asker).fit(pattern, argument, 1);
        if (fit <= Overloads.SUBTYPE) {
          return 0;
        }
        score += fit;
      }
      inference.match(pattern, argument);
    }
    return score;
  }
}
