package dev.coppice.server.language.kotlin;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Hierarchy.Layer;
import dev.coppice.server.bind.Inference;
import dev.coppice.server.bind.Overloads;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.worker.facts.JvmFacts.JvmMark;
import dev.coppice.worker.facts.Space;
import org.jspecify.annotations.Nullable;

/** How well a receiver fits an extension at one site, on the scale of {@link Overloads}. */
final class Extensions {
  private final Binder binder;
  private final KotlinValues receivers;
  private final KotlinCalls callRules;
  private final Site site;

  Extensions(KotlinRules rules, Site site) {
    this.binder = rules.binder();
    this.receivers = rules.valueRules;
    this.callRules = rules.callRules;
    this.site = site;
  }

  /** Without a receiver, only what is no extension fits. */
  int fitOf(Found candidate, @Nullable Value receiver) {
    Decl decl = candidate.decl();
    if (receiver == null) {
      return decl.has(JvmMark.EXTENSION) ? Overloads.MISFIT : Overloads.EXACT;
    }
    if (!decl.has(JvmMark.EXTENSION)) {
      // A value whose function type has a receiver is called as an extension is.
      boolean extension =
          site.call() >= 0
              && decl.has(Space.VALUE)
              && binder.values().of(candidate) instanceof Value.Callable function
              && receivers.extendedBy(function.overloads().get(0)).isKnown();
      return extension ? Overloads.CONVERTED : Overloads.MISFIT;
    }
    Value wanted = receivers.extendedBy(candidate);
    if (receiver instanceof Value.External
        && wanted instanceof Value.Instance own
        && !own.type().isInLibrary()) {
      return Overloads.MISFIT; // What a library gives is never guessed to be of the workspace.
    }
    if (disagreeOnArguments(wanted, receiver)) {
      return Overloads.MISFIT;
    }
    if (wanted instanceof Value.Variable variable && receiver instanceof Value.Instance) {
      // Of two bounds, the nearer wins. The type itself would be nearer still.
      for (Value bound : binder.hierarchy().writtenSupertypes(variable.of())) {
        int fit = callRules.fit(bound, receiver, site.unit());
        if (fit > Overloads.CONVERTED + 10) {
          return fit - 1;
        }
      }
    }
    return wanted instanceof Value.Variable && receiver instanceof Value.Callable
        ? Overloads.CONVERTED
        : callRules.fit(wanted, receiver, site.unit());
  }

  /** Whether a receiver is surely not of a type by its type arguments, as in {@code List<Int>}. */
  private boolean disagreeOnArguments(Value wanted, Value receiver) {
    if (!(wanted instanceof Value.Instance generic) || generic.with().isEmpty()) {
      return false;
    }
    Layer layer = binder.hierarchy().of(receiver, site.unit()).layerOf(generic.type());
    for (Decl variable : binder.values().typeParameters(generic.type())) {
      if (layer != null
          && generic.with().get(variable) instanceof Value.Instance required
          && layer.with().get(variable) instanceof Value.Instance given
          && binder.overloads().fit(required, given, site.unit()) < 0
          && binder.overloads().fit(given, required, site.unit()) < 0) {
        return true;
      }
    }
    return false;
  }

  /** An extension, with what a receiver says of its type parameters. */
  Found boundTo(Found extension, Value receiver) {
    Inference inference = new Inference(binder, site.unit(), extension.with());
    inference.match(receivers.extendedBy(new Found(extension.decl())), receiver);
    return new Found(extension.decl(), inference.result(), true);
  }
}
