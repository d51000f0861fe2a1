package dev.coppice.server.language.c;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.CompletionRules;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.c.SearchPath.Header;
import dev.coppice.server.resolve.Preference;
import dev.coppice.worker.facts.CFacts.CMark;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Finds names in the library headers that a file reaches. The inner headers of a standard library
 * count on their includers, so from a library's file all standard headers are in reach too.
 */
final class SystemNames extends RuleSet implements CompletionRules {
  /** For about a page of completions, the headers are parsed side by side. */
  private static final int PREFETCHED_NAMES = 200;

  private final SystemIncludes headers;
  private final Includes includes;
  private final Likelihoods likelihoods;
  private final Cache<List<?>, List<Decl>> declarations = binder.cache(List.of());

  SystemNames(Binder binder, SystemIncludes headers, Includes includes, Likelihoods likelihoods) {
    super(binder);
    this.headers = headers;
    this.includes = includes;
    this.likelihoods = likelihoods;
  }

  /** What the libraries declare in a namespace under the site's name, best first. */
  Binding find(String path, Site site) {
    List<Decl> found = new ArrayList<>(declared(site.file(), path, site.name(), site.spaces()));
    // A macro's name in its own body is not expanded again.
    found.removeIf(decl -> decl.kind() == Kind.MACRO && decl.equals(site.scope()));
    if (found.isEmpty()) {
      return withoutOpenedByMacro(path, site);
    }
    Preference.keep(found, decl -> !decl.has(CMark.PRESUMED));
    if (found.size() > 1) {
      Preference.keep(found, decl -> likelihoods.of(decl) != Likelihood.NEVER);
      Preference.keep(found, decl -> likelihoods.of(decl).isAtLeast(Likelihood.OPEN));
      // A library's macro that has a function's or a variable's name is only a shortcut to that.
      Preference.keep(found, decl -> decl.kind() != Kind.MACRO);
      Preference.keep(found, decl -> !decl.kind().isClassLike());
      Preference.keep(found, decl -> !decl.has(CMark.SPECIALIZATION));
      // C documents a function at its prototype, and C++ a template at its definition.
      found.sort(
          Comparator.comparing((Decl decl) -> decl.has(Flag.BODILESS) != path.isEmpty())
              .thenComparing(likelihoods.order()));
      Set<String> prototypes = new HashSet<>();
      found.removeIf(
          decl ->
              path.isEmpty()
                  && decl.kind().isFunction()
                  && !prototypes.add(Counterparts.signature(decl))
                  && !decl.has(Flag.BODILESS));
    }
    Decl first = found.get(0);
    if (first.kind().isClassLike()) {
      return Binding.of(definition(first, site.file()));
    }
    boolean overloadable = first.kind().isFunction() || first.kind() == Kind.ALIAS;
    Binding all =
        binder.follow(
            Binding.ofDecls(overloadable ? found : List.of(first)).found(), site.spaces());
    return first.has(CMark.PRESUMED) ? all.asPossible() : all;
  }

  /** The library's definition of a type that is only announced; else the declaration itself. */
  Decl definition(Decl type, SourceFile asker) {
    if (!type.has(Flag.BODILESS) || !type.owner().kind().isModule()) {
      return type;
    }
    List<Decl> found = namesakes(type, asker);
    found.removeIf(decl -> decl.has(Flag.BODILESS) || decl.has(CMark.SPECIALIZATION));
    if (found.isEmpty() && type.isInLibrary()) {
      // All its announcements must give one type, or its specializations would not be found.
      found = namesakes(type, type.file());
      found.removeIf(decl -> decl.has(CMark.SPECIALIZATION));
      Preference.keep(found, decl -> !decl.has(Flag.BODILESS));
    }
    found.sort(likelihoods.order());
    return found.isEmpty() ? type : found.get(0);
  }

  /** The types of a type's name and namespace: announcements, definitions and specializations. */
  List<Decl> namesakes(Decl type, SourceFile asker) {
    String path = Counterparts.namespaceOf(type);
    List<Decl> found =
        in(asker.isLibrary() ? headers.standardFor(asker) : List.of(), path, type.name());
    found.addAll(in(headers.reachedBy(asker), path, type.name()));
    return found.stream()
        .filter(decl -> decl.kind().isClassLike())
        .distinct()
        .collect(Collectors.toCollection(ArrayList::new));
  }

  /** The root of the library's file that an include names. */
  Binding included(Unit unit, Import wanted) {
    SourceFile file = headers.target(unit.file(), wanted);
    return file == null ? Binding.ABSENT : Binding.of(binder.unit(file).root());
  }

  /** Whether a file may be using the C library. */
  boolean isHosted(SourceFile file) {
    return file.isLibrary() || file.language() != Language.C || headers.isHosted(file);
  }

  /** Says so if a header that a file reaches cannot be read, as it may declare a missing name. */
  void noteUnreadable(SourceFile file) {
    for (Header header : headers.reachedBy(file)) {
      if (header.scan() == null) {
        binder.budget().note(header.path() + " is left out: it is too large or cannot be read");
      }
    }
  }

  @Override
  public List<String> libraryNames(Value.Namespace namespace, Site site, Predicate<String> wanted) {
    String path = namespace.path();
    List<Header> reached = headers.reachedBy(site.file());
    Set<String> names = new TreeSet<>();
    for (Header header : reached) {
      HeaderScan scan = header.scan();
      if (scan != null) {
        scan.names.getOrDefault(path, Set.of()).stream().filter(wanted).forEach(names::add);
      }
    }
    names.removeIf(name -> isReserved(name, site));
    headers.load(
        names.stream()
            .limit(PREFETCHED_NAMES)
            .flatMap(name -> SystemIncludes.declaring(reached, path, name).stream())
            .distinct()
            .toList());
    String inner = isOpenedByMacro(path, site.file()) ? withoutOutermost(path) : path;
    names.addAll(
        inner.equals(path) ? List.of() : libraryNames(new Value.Namespace(inner), site, wanted));
    return List.copyOf(names);
  }

  @Override
  public boolean isOffered(Decl decl, Site site) {
    return !decl.isInLibrary() || !isReserved(decl.name(), site);
  }

  /** Names such as {@code __x} and {@code _X} are the library's own business. */
  private static boolean isReserved(String name, Site site) {
    return name.length() > 1
        && name.charAt(0) == '_'
        && !Character.isLowerCase(name.charAt(1))
        && !site.file().isLibrary();
  }

  @Override
  public List<String> globalNames(Site site, Predicate<String> wanted) {
    return libraryNames(new Value.Namespace(""), site, wanted);
  }

  /** A declaration and its repetitions in the standard headers, any of which a file may reach. */
  List<Decl> redeclarations(Decl decl) {
    boolean repeatable =
        decl.owner().kind().isModule() && !decl.kind().isModule() && !decl.kind().isClassLike();
    List<Decl> found =
        in(
            repeatable ? headers.standardFor(decl.file()) : List.of(),
            Counterparts.namespaceOf(decl),
            decl.name());
    found.removeIf(
        each ->
            each.kind() != decl.kind()
                || (each.kind().isFunction()
                    && !Counterparts.signature(each).equals(Counterparts.signature(decl))));
    found.add(0, decl);
    return found;
  }

  private List<Decl> declared(SourceFile asker, String path, String name, int spaces) {
    return declarations.get(
        List.of(asker, path, name),
        spaces,
        () -> {
          List<Decl> found = in(headers.reachedBy(asker), path, name);
          found.removeIf(decl -> !decl.has(spaces));
          if (found.isEmpty() && asker.isLibrary()) {
            found = in(headers.standardFor(asker), path, name);
          } else if (found.isEmpty()
              && Includes.isHeader(asker)
              && headers.reachedBy(asker).isEmpty()) {
            for (SourceFile includer : includes.includersBeside(asker)) {
              found = found.isEmpty() ? in(headers.reachedBy(includer), path, name) : found;
            }
          }
          found.removeIf(decl -> !decl.has(spaces));
          return found;
        });
  }

  private List<Decl> in(List<Header> reached, String path, String name) {
    List<Header> candidates = SystemIncludes.declaring(reached, path, name);
    String qualified = HeaderScan.qualified(path, name);
    // A namespace is one wherever it is opened.
    List<Header> opening =
        candidates.stream().filter(each -> opens(each, qualified)).limit(1).toList();
    List<Decl> found = new ArrayList<>();
    for (SourceFile file : headers.load(opening.isEmpty() ? candidates : opening)) {
      found.addAll(scopes.inNamespace(binder.unit(file), path, name));
    }
    return found;
  }

  private static boolean opens(Header header, String namespace) {
    HeaderScan scan = header.scan();
    return scan != null && scan.namespaces.contains(namespace);
  }

  /** The members of a namespace that a macro opens seem to stand outside it. */
  private Binding withoutOpenedByMacro(String path, Site site) {
    if (!isOpenedByMacro(path.isEmpty() ? site.name() : path, site.file())) {
      return Binding.ABSENT;
    }
    return path.isEmpty()
        ? Binding.to(new Value.Namespace(site.name()))
        : find(withoutOutermost(path), site);
  }

  /** Whether a macro in reach opens the outermost namespace of a path. */
  private boolean isOpenedByMacro(String path, SourceFile asker) {
    String outermost = path.split("\\.", 2)[0];
    for (Header header : asker.isStub() ? headers.standardFor(asker) : headers.reachedBy(asker)) {
      HeaderScan scan = header.scan();
      if (scan != null && scan.openedByMacro.contains(outermost)) {
        return true;
      }
    }
    return false;
  }

  private static String withoutOutermost(String path) {
    return path.contains(".") ? path.substring(path.indexOf('.') + 1) : "";
  }
}
