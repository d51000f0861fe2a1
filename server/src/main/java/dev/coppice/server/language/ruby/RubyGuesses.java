package dev.coppice.server.language.ruby;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Standing;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Preference;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.RubyForms;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The last resort for a method of an unknown receiver, which in Ruby is the usual case: the class
 * that the receiver is named after, else the one family of methods that has the name.
 */
final class RubyGuesses {
  /** A name that more files than this declare is too common to read them all. */
  private static final int MAX_FILES = 60;

  private static final int MAX_FAMILIES = 5;

  private final Binder binder;
  private final RubyMembers members;
  private final Constants constants;

  RubyGuesses(Binder binder, RubyResolver resolver) {
    this.binder = binder;
    this.members = new RubyMembers(binder, resolver);
    this.constants = resolver.constants();
  }

  Binding of(Unit unit, int reference) {
    Site site = Site.of(unit, reference);
    List<Decl> found = ofNamesakes(receiverName(unit, unit.exprs().first(reference)), site);
    if (found.isEmpty() && !Core.METHODS.contains(site.name())) {
      found = anywhere(site, unit, unit.exprs().second(reference));
      if (found.size() <= MAX_FAMILIES) {
        List<Site> others = otherCalls(unit, unit.exprs().first(reference));
        found.removeIf(method -> !answersAll(method, others));
      }
    }
    return found.size() == 1
        ? new Binding(Binding.State.POSSIBLE, Binding.ofDecls(found).found(), Value.UNKNOWN, "")
        : Binding.UNKNOWN;
  }

  private static String receiverName(Unit unit, int receiver) {
    Exprs exprs = unit.exprs();
    int named = receiver >= 0 && exprs.op(receiver) == Op.CALL ? exprs.first(receiver) : receiver;
    return named >= 0 && exprs.op(named).isReference() ? unit.nameOf(named).replace("@", "") : "";
  }

  /** The methods of the classes that {@code line_item} suggests: those named LineItem. */
  private List<Decl> ofNamesakes(String receiver, Site site) {
    Set<Decl> found = new LinkedHashSet<>();
    for (String path : constants.namedLike(receiver)) {
      if (!Core.CLASSES.contains(path.substring(path.lastIndexOf(':') + 1))) {
        Constants.Side side = new Constants.Side(path, false);
        Binding method = members.inherited(Value.UNKNOWN, side, site, false);
        if (method.hasDecls()) {
          found.add(method.first());
        }
      }
    }
    return withoutOverrides(new ArrayList<>(found));
  }

  private List<Decl> anywhere(Site site, Unit unit, int call) {
    List<Decl> found = new ArrayList<>();
    for (String name : RubyMembers.spellings(site)) {
      List<SourceFile> files = binder.snapshot().declaring(Keys.member(Keys.hash(name)));
      files.removeIf(file -> file.language() != Language.RUBY);
      if (files.size() > MAX_FILES) {
        return new ArrayList<>();
      }
      files.forEach(file -> found.addAll(binder.unit(file).named(name)));
    }
    boolean passes = call >= 0 && unit.exprs().operands(call).length > 0;
    found.removeIf(
        decl ->
            !decl.has(site.spaces())
                || !decl.scope().kind().isClassLike()
                || (decl.has(Flag.PRIVATE) && !decl.unit().equals(unit))
                || (call >= 0 && !accepts(decl, passes)));
    Preference.keep(found, decl -> !decl.has(Flag.STATIC));
    Standing own = binder.snapshot().standing(unit.file());
    Preference.keep(found, decl -> binder.snapshot().standing(decl.file()).compareTo(own) <= 0);
    return found.size() > MAX_FILES ? new ArrayList<>() : withoutOverrides(found);
  }

  /** The methods that are called on the same variable, but for Ruby's own. */
  private List<Site> otherCalls(Unit unit, int receiver) {
    List<Site> calls = new ArrayList<>();
    Exprs exprs = unit.exprs();
    if (receiver < 0 || exprs.op(receiver) != Op.NAME) {
      return calls;
    }
    List<Decl> variable = binder.bind(unit, receiver).decls();
    for (int expr = 0; expr < exprs.count(); expr++) {
      int first = exprs.op(expr) == Op.MEMBER ? exprs.first(expr) : Exprs.NONE;
      if (first >= 0
          && exprs.name(first) == exprs.name(receiver)
          && !Core.METHODS.contains(unit.nameOf(expr))
          && binder.bind(unit, first).decls().equals(variable)) {
        calls.add(Site.of(unit, expr));
      }
    }
    return calls;
  }

  /** Whether an object that has a method can have all the others too. */
  private boolean answersAll(Decl method, List<Site> calls) {
    Constants.Side side =
        new Constants.Side(members.pathOf(method.scope()), method.has(Flag.STATIC));
    return constants.hasOutsideAncestor(side)
        || calls.stream()
            .allMatch(
                call ->
                    members.inherited(Value.UNKNOWN, side, call, false).hasDecls()
                        || members.ofHeirs(Value.UNKNOWN, side, false, call).hasDecls());
  }

  /** Only whether there are arguments counts, since hashes and splats blur how many. */
  private boolean accepts(Decl method, boolean passes) {
    boolean written = method.kind().isFunction() && !method.has(RubyForms.OPAQUE);
    return !written
        || (passes
            ? !method.children(Kind.PARAMETER).isEmpty()
            : binder.overloads().takes(new Found(method), 0));
  }

  /** Keeps the first method of each class, unless an ancestor of that class has one too. */
  private List<Decl> withoutOverrides(List<Decl> methods) {
    Map<String, Decl> byOwner = new LinkedHashMap<>();
    for (Decl method : methods) {
      byOwner.putIfAbsent(members.pathOf(method.scope()), method);
    }
    List<Decl> roots = new ArrayList<>();
    byOwner.forEach(
        (owner, method) -> {
          if (constants.chain(new Constants.Side(owner, false)).stream()
              .noneMatch(side -> !side.path().equals(owner) && byOwner.containsKey(side.path()))) {
            roots.add(method);
          }
        });
    return roots;
  }
}
