package dev.coppice.server.language.ruby;

import dev.coppice.server.bind.Guesses;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.ruby.Constants.Side;
import dev.coppice.server.resolve.Preference;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.RubyFacts.RubyMark;
import java.util.ArrayList;
import java.util.List;

/**
 * What to offer for a method of an unknown receiver, which in Ruby is the usual case: that of the
 * class that the receiver is named after, else the one family of methods that has the name.
 */
final class RubyGuesses {
  /**
   * Of more families than these, the one that other calls leave over is no likelier than the rest.
   */
  private static final int FEW_FAMILIES = 5;

  private final Guesses guesses;
  private final RubyMembers members;
  private final Constants constants;

  RubyGuesses(Guesses guesses, RubyMembers members, Constants constants) {
    this.guesses = guesses;
    this.members = members;
    this.constants = constants;
  }

  List<Decl> of(Unit unit, int reference) {
    Site site = Site.of(unit, reference);
    List<Decl> found = new ArrayList<>();
    boolean fromLibrary = Core.METHODS.contains(site.name());
    for (String path : constants.namedLike(Guesses.receiverName(unit, reference))) {
      if (!Core.CLASSES.contains(Constants.lastName(path))) {
        Side side = new Side(path, false);
        found.addAll(members.inherited(Value.UNKNOWN, side, site).decls());
        fromLibrary |= !constants.outsideAncestors(side).isEmpty();
      }
    }
    if (found.isEmpty() && !fromLibrary) {
      for (String name : RubyMembers.spellings(site)) {
        found.addAll(guesses.everywhere(site.asking(name, site.spaces())));
      }
      found.removeIf(method -> !isCallable(method, site));
      Preference.keep(found, method -> !method.has(Flag.STATIC));
      found = guesses.likeliest(found, unit, reference);
      List<Site> uses =
          found.isEmpty() || found.size() > FEW_FAMILIES
              ? List.of()
              : guesses.usesOfReceiver(unit, reference);
      found.removeIf(method -> !uses.stream().allMatch(use -> mayAnswer(method, use)));
    }
    return guesses.onlyFamily(found, unit, reference);
  }

  /** Only whether there are arguments counts, since hashes and splats blur how many. */
  private static boolean isCallable(Decl method, Site site) {
    if (method.has(Flag.PRIVATE) && !method.unit().equals(site.unit())) {
      return false;
    }
    if (site.call() < 0 || !method.kind().isFunction() || method.has(RubyMark.OPAQUE)) {
      return true;
    }
    List<Decl> parameters = method.children(Kind.PARAMETER);
    return site.unit().exprs().operands(site.call()).length > 0
        ? !parameters.isEmpty()
        : parameters.stream().allMatch(each -> each.has(Flag.OPTIONAL | Flag.VARIADIC));
  }

  /** Whether an object that has a method may answer another call too. */
  private boolean mayAnswer(Decl method, Site call) {
    Value object = new Value.Variable(method.scope());
    return Core.METHODS.contains(call.name())
        || !members.member(method.has(Flag.STATIC) ? object.asType() : object, call).isAbsent();
  }
}
