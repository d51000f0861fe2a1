package dev.coppice.server.language.c;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Op;
import java.util.ArrayList;
import java.util.List;

/**
 * The members that a receiver of unknown type may mean, which is mostly one that a macro gives or
 * takes: those in included files, and first those beside that macro.
 */
final class CGuesses {
  private static final int MAX_FILES = 5;
  private static final int MAX_TYPES = 2;

  private CGuesses() {}

  static Binding of(Globals globals, Unit unit, int reference) {
    Binder binder = globals.binder();
    Site site = Site.of(unit, reference);
    Value receiver = value(binder, unit, unit.exprs().first(reference));
    Binding implied = receiver.isKnown() ? binder.member(receiver, site) : Binding.UNKNOWN;
    if (implied.hasDecls()) {
      return new Binding(Binding.State.POSSIBLE, implied.found(), Value.UNKNOWN, "");
    }
    Unit library = binder.rules(unit).stubs();
    if (library != null
        && unit.file().language() != Language.C
        && !members(library, site).isEmpty()) {
      return Binding.UNKNOWN;
    }
    List<Found> found = members(besideMacro(binder, unit, reference), site);
    if (found.isEmpty()) {
      List<SourceFile> files = globals.declaring(Keys.member(Keys.hash(site.name())));
      Reach reach = globals.reach(unit.file());
      Globals.dropIfOthers(files, file -> !reach.holds(file));
      for (SourceFile file : files.size() > MAX_FILES ? List.<SourceFile>of() : files) {
        found.addAll(members(binder.unit(file), site));
      }
    }
    Likelihoods likelihoods = globals.likelihoods();
    if (likelihoods.at(unit, site.offset()) > Platforms.UNLIKELY) {
      found.removeIf(each -> likelihoods.of(each.decl()) == Platforms.NEVER);
      Globals.dropIfOthers(found, each -> likelihoods.of(each.decl()) == Platforms.UNLIKELY);
    }
    int call = unit.exprs().second(reference);
    if (call >= 0 && !found.isEmpty()) {
      found = binder.overloads().choose(found, unit, call);
    }
    long types = found.stream().map(each -> each.decl().owner()).distinct().count();
    return types == 0 || types > MAX_TYPES
        ? Binding.UNKNOWN
        : new Binding(Binding.State.POSSIBLE, found, Value.UNKNOWN, "");
  }

  /** An expression's value, or else that of its last member where only one is possible. */
  static Value value(Binder binder, Unit unit, int expr) {
    Value value = binder.values().of(unit, expr);
    if (value.isKnown() || expr < 0 || unit.exprs().op(expr) != Op.MEMBER) {
      return value;
    }
    Binding guess =
        binder.once(
            "c guess",
            unit,
            expr,
            Binding.UNKNOWN,
            () -> Binding.ofDecls(binder.resolve(unit, expr).best()));
    return guess.found().size() == 1 ? binder.values().of(guess) : value;
  }

  /** The file of the macro with which a chain of members and calls begins; else the chain's own. */
  private static Unit besideMacro(Binder binder, Unit unit, int reference) {
    Exprs exprs = unit.exprs();
    int root = reference;
    while (root >= 0 && (exprs.op(root) == Op.MEMBER || exprs.op(root) == Op.CALL)) {
      root = exprs.first(root);
    }
    Binding macro =
        root >= 0 && exprs.op(root) == Op.NAME ? binder.bind(unit, root) : Binding.ABSENT;
    return macro.hasDecls() && macro.first().kind() == Kind.MACRO ? macro.first().unit() : unit;
  }

  private static List<Found> members(Unit unit, Site site) {
    List<Found> found = new ArrayList<>();
    for (Decl decl : unit.named(site.name())) {
      if (decl.scope().kind().isClassLike()
          && decl.kind().canBeSymbol()
          && decl.has(site.spaces())) {
        found.add(new Found(decl));
      }
    }
    return found;
  }
}
