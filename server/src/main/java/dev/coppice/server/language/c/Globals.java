package dev.coppice.server.language.c;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Preference;
import dev.coppice.worker.facts.CFacts.CMark;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** Finds names in namespaces, the global one too: in the asker's file and in what that includes. */
final class Globals extends RuleSet {
  /** Of the files that are not included, so many of the nearest are looked at. */
  private static final int FEW_FILES = 4;

  private final Includes includes;
  private final Likelihoods likelihoods;
  private final Counterparts counterparts;
  private final CValues cValues;
  private final SystemNames system;
  private final Cache<List<?>, Binding> inHeaders = binder.cache(Binding.ABSENT);
  private final Cache<List<?>, List<Decl>> directives = binder.cache(List.of());
  private final Cache<String, Boolean> openedByMacro = binder.cache(false);

  Globals(
      Binder binder,
      Includes includes,
      Likelihoods likelihoods,
      Counterparts counterparts,
      CValues cValues,
      SystemNames system) {
    super(binder);
    this.system = system;
    this.includes = includes;
    this.likelihoods = likelihoods;
    this.counterparts = counterparts;
    this.cValues = cValues;
  }

  /** What the standard library has under the site's name, if the site's file may be using it. */
  Binding standard(Site site) {
    Binding found = scopes.inStubs(site);
    if (found.isAbsent() || site.scope().isStub() || found.first().name().startsWith("$")) {
      return found;
    }
    return system.find("", site).or(() -> system.isHosted(site.file()) ? found : Binding.ABSENT);
  }

  /** What the site's file and the files that it includes declare, best first. */
  Binding included(String path, Site site) {
    if (StubTypes.isReal(site.scope())) {
      return system.find(path, site);
    }
    List<Decl> found = declared(site.unit(), path, site);
    if (site.scope().isStub()) {
      return Binding.ofDecls(found);
    }
    if (found.stream().anyMatch(decl -> decl.nameAt() < site.offset())) {
      found.removeIf(decl -> decl.nameAt() > site.offset() && !decl.kind().isClassLike());
    }
    dropUndefined(found, site);
    if (found.isEmpty() && site.scope().kind() != Kind.MACRO) {
      List<?> question = List.of(site.unit(), path, site.name(), likelihoods.of(site));
      return inHeaders.get(question, site.spaces(), () -> best(inIncluded(path, site), site));
    }
    if (!settles(found, site)) {
      found.addAll(inIncluded(path, site));
    }
    return best(found, site);
  }

  /** What files that are not included declare, as a header may count on its includer. */
  Binding elsewhere(String path, Site site) {
    SourceFile from = site.file();
    if (from.isLibrary()) {
      return Binding.ABSENT;
    }
    List<SourceFile> files = includes.declaring(path, site.name());
    files.removeIf(file -> file == from || !binder.guesses().canLoad(from, file));
    Predicate<SourceFile> defines = Includes.defining(site.name());
    for (SourceFile includer : includes.includersBeside(from)) {
      Binding seen =
          files.isEmpty() && !defines.test(includer)
              ? Binding.ABSENT
              : included(
                  path, Site.hidden(site.name(), site.spaces(), binder.unit(includer).root()));
      if (!seen.isAbsent()) {
        return seen;
      }
    }
    if (files.size() > Includes.FEW_FILES && site.spaces() != Space.TAG) {
      files.removeIf(file -> !Includes.isHeader(file));
    }
    Includes.preferDefining(files, site.name());
    List<Decl> found = new ArrayList<>();
    files.sort(Counterparts.nearestTo(from));
    files.stream()
        .limit(FEW_FILES)
        .forEach(file -> found.addAll(declared(binder.unit(file), path, site)));
    Predicate<Decl> inIncluder =
        decl -> !includes.modules().isUnit(from) && includes.reaches(decl.file(), from);
    if (found.stream().anyMatch(inIncluder)) {
      return best(found.stream().filter(inIncluder).toList(), site);
    }
    found.removeIf(decl -> !Includes.isHeader(decl.file()) && !Counterparts.isLinked(decl));
    // Naming a tag declares it, and a namespace is one wherever it is opened.
    boolean sure =
        (site.spaces() == Space.TAG && files.size() == 1)
            || found.stream().allMatch(decl -> decl.kind() == Kind.NAMESPACE);
    return sure ? best(found, site) : best(found, site).asPossible();
  }

  /** The using-directives that hold in a namespace. */
  List<Decl> wildcards(String path, Unit unit) {
    return directives.get(
        List.of(unit, path),
        () -> {
          List<Decl> found = scopes.inNamespace(unit, path, "*");
          for (SourceFile file : includes.declaring(path, "*")) {
            if (file != unit.file()
                && includes.isShared(file)
                && includes.reaches(unit.file(), file)) {
              found.addAll(scopes.inNamespace(binder.unit(file), path, "*"));
            }
          }
          found.removeIf(using -> includes.modules().hides(using, unit.file()));
          return found;
        });
  }

  /** Whether a macro opens the outermost namespace of this name. */
  boolean isOpenedByMacro(String name) {
    return openedByMacro.get(
        name,
        () ->
            includes.declaring("", name).stream()
                .filter(
                    file ->
                        Includes.isHeader(file)
                            && file.summary().mentions().mayHold(Keys.hash(name)))
                .flatMap(file -> binder.unit(file).named(name).stream())
                .anyMatch(decl -> decl.has(CMark.OPENED_BY_MACRO)));
  }

  /** Of the macros before a site in its file, drops those that a later one has replaced. */
  private static void dropUndefined(List<Decl> found, Site site) {
    if (found.size() < 2 || found.get(0).kind() != Kind.MACRO) {
      return;
    }
    int last = Math.min(found.get(found.size() - 1).nameAt(), site.offset());
    for (int reference : site.unit().references(site.name())) {
      int at = site.unit().exprs().offset(reference);
      if (site.unit().exprs().has(reference, CMark.UNDEFINED) && at < last) {
        found.removeIf(decl -> decl.kind() == Kind.MACRO && decl.nameAt() < at);
      }
    }
  }

  /** Whether the file's own declarations leave nothing to look for in others. */
  private boolean settles(List<Decl> own, Site site) {
    for (Decl decl : own) {
      boolean overloadable =
          site.file().language() != Language.C
              && (decl.kind().isFunction() || decl.kind() == Kind.ALIAS);
      boolean announced = decl.has(Flag.BODILESS) && decl.kind().isClassLike();
      if (!overloadable
          && !announced
          && !decl.has(CMark.PRESUMED)
          && !decl.has(CMark.SPECIALIZATION)) {
        return decl.kind() != Kind.MACRO || likelihoods.of(decl).isAtLeast(Likelihood.OPEN);
      }
    }
    return false;
  }

  private List<Decl> inIncluded(String path, Site site) {
    List<Decl> found = new ArrayList<>();
    for (SourceFile file : includes.direct(site.file())) {
      if (!includes.isShared(file) && file != site.file()) {
        found.addAll(declared(binder.unit(file), path, site)); // No key lists its static names.
      }
    }
    List<SourceFile> files = includes.declaring(path, site.name());
    files.removeIf(file -> file == site.file() || !includes.isShared(file));
    if (site.spaces() == Space.TAG) {
      Includes.preferDefining(files, site.name());
    }
    for (SourceFile file : files) {
      boolean isNamespace = !found.isEmpty() && found.get(0).kind() == Kind.NAMESPACE;
      if (!isNamespace && includes.reaches(site.file(), file)) {
        found.addAll(declared(binder.unit(file), path, site));
      }
    }
    return found;
  }

  private List<Decl> declared(Unit unit, String path, Site site) {
    List<Decl> found = scopes.inNamespace(unit, path, site.name());
    // A macro's name in its own body is not expanded again.
    found.removeIf(
        decl ->
            !decl.has(site.spaces())
                || includes.modules().hides(decl, site.file())
                || (decl.kind() == Kind.MACRO && decl.equals(site.scope())));
    return found;
  }

  private Binding best(List<Decl> candidates, Site site) {
    if (candidates.isEmpty()) {
      return Binding.ABSENT;
    }
    List<Decl> found = new ArrayList<>(candidates);
    Preference.keep(found, decl -> !decl.has(CMark.PRESUMED));
    Preference.keep(found, decl -> !decl.kind().isClassLike() || decl.has(Space.TYPE));
    // One branch may use the standard library's type, and another define a stand-in for it.
    if (found.stream()
        .anyMatch(decl -> decl.kind().isType() && likelihoods.sharesBranch(decl, site))) {
      found.removeIf(decl -> decl.kind() == Kind.ALIAS && !likelihoods.sharesBranch(decl, site));
    }
    found.sort(
        Comparator.comparing((Decl decl) -> includes.likelihood(decl, site).not())
            .thenComparing(decl -> -precedence(decl)));
    Decl first = found.get(0);
    // What only other builds declare is, in the default one, probably a name of the system's.
    Likelihood likeliest =
        likelihoods.of(site).isAtLeast(Likelihood.OPEN)
            ? includes.likelihood(first, site)
            : Likelihood.OPEN;
    if (!likeliest.isAtLeast(Likelihood.OPEN)
        && (!standard(site).isAbsent()
            || system.find("", site).hasDecls()
            || (likeliest == Likelihood.NEVER && likelihoods.of(first) == Likelihood.NEVER))) {
      return Binding.ABSENT;
    }
    if (first.kind() == Kind.NAMESPACE) {
      return Binding.of(first);
    }
    if (first.kind().isClassLike()) {
      found.set(0, counterparts.definition(first, site.file()));
      if (!found.get(0).has(Flag.BODILESS)) {
        Preference.keep(found, decl -> !decl.has(Flag.BODILESS) && !decl.has(CMark.SPECIALIZATION));
      }
    }
    Binding all = binder.follow(Binding.ofDecls(found).found(), site.spaces());
    boolean presumed = first.has(CMark.PRESUMED) && !cValues.isDeclaredByMacro(first);
    return presumed || likeliest == Likelihood.NEVER ? all.asPossible() : all;
  }

  /** A macro comes before what it hides, and so does a function before a type. */
  private static int precedence(Decl decl) {
    if (decl.kind().isClassLike()) {
      return decl.has(CMark.SPECIALIZATION) ? 0 : decl.has(Flag.BODILESS) ? 1 : 2;
    }
    return decl.kind() == Kind.MACRO ? 4 : 3;
  }
}
