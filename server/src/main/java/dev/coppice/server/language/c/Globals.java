package dev.coppice.server.language.c;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Site;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Nearness;
import dev.coppice.worker.facts.CForms;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.NameFilter;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.facts.Symbols;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Finds names in namespaces, the global one too: in the asker's file and in what that includes. */
record Globals(Binder binder, CResolver resolver) {
  /** Of the files that are not included, only so many of the nearest are looked at. */
  private static final int MAX_STRANGERS = 4;

  private static final int MANY_FILES = 6;

  static boolean isHeader(SourceFile file) {
    if (file.language() != Language.CPP) {
      return file.language() == Language.HEADER;
    }
    String path = file.path().toString();
    return Character.toLowerCase(path.charAt(path.lastIndexOf('.') + 1)) != 'c';
  }

  Reach reach(SourceFile from) {
    Reach fresh = new Reach(binder.snapshot(), resolver, from, gate -> true);
    return binder.once("c reach", from, 0, fresh, () -> fresh);
  }

  /** What the standard library has under the site's name, if the site's file may be using it. */
  Binding standard(Site site) {
    Binding found = binder.scopes().inStubs(site);
    boolean hosted =
        found.isAbsent()
            || site.file().language() == Language.CPP
            || isHeader(site.file())
            || reach(site.file()).isHosted();
    return hosted ? found : Binding.ABSENT;
  }

  /** The files of C and C++ that may declare something under a key. */
  List<SourceFile> declaring(int key) {
    List<SourceFile> files =
        binder.once("c files", resolver, key, List.of(), () -> binder.snapshot().declaring(key));
    List<SourceFile> own = new ArrayList<>(files);
    own.removeIf(file -> file.language().family() != Language.CPP);
    return own;
  }

  List<SourceFile> declaring(String path, String name) {
    return declaring(Keys.global(Keys.hash(path), Keys.hash(name)));
  }

  /** What the site's file and the files that it includes declare, best first. */
  Binding included(String path, Site site) {
    List<Decl> found = new ArrayList<>();
    add(site.unit(), path, site, found);
    if (site.scope().isInLibrary()) {
      return Binding.ofDecls(found);
    }
    if (found.stream().anyMatch(decl -> decl.nameAt() < site.offset())) {
      found.removeIf(decl -> decl.nameAt() > site.offset() && !decl.kind().isClassLike());
    }
    Macros.dropUndefined(found, site);
    if (found.isEmpty() && site.scope().kind() != Kind.MACRO) {
      int standing = likelihoods().at(site.unit(), site.offset());
      return binder.once(
          "c included",
          List.of(site.unit(), path, site.name()),
          site.spaces() * 8 + standing,
          Binding.ABSENT,
          () -> best(inIncluded(path, site), site));
    }
    if (!settles(found, site)) {
      found.addAll(inIncluded(path, site));
    }
    return best(found, site);
  }

  /** What files that are not included declare, as a header may count on its includer. */
  Binding elsewhere(String path, Site site) {
    List<SourceFile> files = declaring(path, site.name());
    files.remove(site.file());
    if (files.size() > MANY_FILES && site.spaces() != Space.TAG) {
      files.removeIf(file -> !isHeader(file));
    }
    List<Decl> found = new ArrayList<>();
    for (SourceFile file : nearest(defining(files, site.name()), site.file(), MAX_STRANGERS)) {
      add(binder.unit(file), path, site, found);
    }
    dropIfOthers(found, decl -> !reach(decl.file()).holds(site.file()));
    found.removeIf(
        decl ->
            !isHeader(decl.file()) && !isLinked(decl) && !reach(decl.file()).holds(site.file()));
    return found.size() == 1 && site.spaces() == Space.TAG
        ? best(found, site)
        : orInIncluders(found, path, site);
  }

  /** What an includer beside the site's file sees comes before what strangers declare. */
  private Binding orInIncluders(List<Decl> strangers, String path, Site site) {
    List<SourceFile> includers =
        binder.once(
            "c includers",
            site.file(),
            0,
            List.of(),
            () -> resolver.includersBeside(binder.snapshot(), site.file()));
    for (SourceFile includer : includers.subList(0, Math.min(includers.size(), MAX_STRANGERS))) {
      Binding seen =
          included(path, Site.hidden(site.name(), site.spaces(), binder.unit(includer).root()));
      if (!seen.isAbsent()) {
        return seen;
      }
    }
    return best(strangers, site);
  }

  /** The using-directives that hold in a namespace. */
  List<Decl> wildcards(String path, Unit unit) {
    return binder.once(
        "c wildcards",
        List.of(unit, path),
        0,
        List.of(),
        () -> {
          List<Decl> found = binder.scopes().inNamespace(unit, path, "*");
          for (SourceFile file : declaring(path, "*")) {
            if (file != unit.file() && isHeader(file) && reach(unit.file()).holds(file)) {
              found.addAll(binder.scopes().inNamespace(binder.unit(file), path, "*"));
            }
          }
          return found;
        });
  }

  /** Whether another translation unit can name it. */
  static boolean isLinked(Decl decl) {
    boolean anonymous = decl.scope().kind() == Kind.NAMESPACE && decl.scope().name().isEmpty();
    Kind kind = decl.kind();
    return (kind.isFunction() || kind == Kind.VARIABLE || kind == Kind.CONSTANT)
        && !anonymous
        && !decl.has(Flag.STATIC | Flag.PRIVATE | CForms.PRESUMED);
  }

  /** Of many files, only those that do more than announce a name, if there are any. */
  static List<SourceFile> defining(List<SourceFile> files, String name) {
    if (files.size() <= MANY_FILES) {
      return files;
    }
    byte[] bytes = name.getBytes(UTF_8);
    long[] filter = new long[NameFilter.LONGS];
    NameFilter.write(bytes, 0, bytes.length, filter, 0);
    List<SourceFile> defining = new ArrayList<>();
    for (SourceFile file : files) {
      Symbols symbols = file.summary().symbols();
      long[] filters = symbols.filters();
      for (int row = 0, count = symbols.count(); row < count; row++) {
        if (filters[row * NameFilter.LONGS] == filter[0]
            && !symbols.isMinor(row)
            && symbols.kind(row) != Kind.FIELD
            && symbols.names().get(row).equals(name)) {
          defining.add(file);
          break;
        }
      }
    }
    return defining.isEmpty() ? files : defining;
  }

  static List<SourceFile> nearest(List<SourceFile> files, SourceFile from, int limit) {
    Map<SourceFile, Integer> distances = new HashMap<>();
    for (SourceFile file : files) {
      distances.put(
          file, file.path().getNameCount() - 100 * Nearness.shared(file.path(), from.path()));
    }
    List<SourceFile> sorted = new ArrayList<>(files);
    sorted.sort(Comparator.comparingInt(file -> distances.getOrDefault(file, 0)));
    return sorted.subList(0, Math.min(limit, sorted.size()));
  }

  /** Whether the file's own declarations leave nothing to look for in others. */
  private boolean settles(List<Decl> own, Site site) {
    for (Decl decl : own) {
      boolean overloadable =
          site.file().language() != Language.C
              && (decl.kind().isFunction() || decl.kind() == Kind.ALIAS);
      boolean announced = decl.has(Flag.BODILESS) && decl.kind().isClassLike();
      if (!overloadable && !announced && !decl.has(CForms.PRESUMED) && !isSpecialization(decl)) {
        return decl.kind() != Kind.MACRO || likelihoods().of(decl) >= Platforms.OPEN;
      }
    }
    return false;
  }

  private List<Decl> inIncluded(String path, Site site) {
    List<SourceFile> files = declaring(path, site.name());
    files.remove(site.file());
    Reach reach = reach(site.file());
    int[] direct = resolver.targets(site.file());
    List<Decl> found = new ArrayList<>();
    for (int target : direct) {
      SourceFile file = binder.snapshot().file(target / 2);
      if (file != null && !isHeader(file) && file != site.file()) {
        add(binder.unit(file), path, site, found); // With its static names, which no key lists.
      }
    }
    files.removeIf(file -> !isHeader(file));
    boolean wantsTag = site.spaces() == Space.TAG;
    for (SourceFile file : wantsTag ? defining(files, site.name()) : files) {
      if (reach.holds(file)) {
        add(binder.unit(file), path, site, found);
        if (!found.isEmpty() && found.get(0).kind() == Kind.NAMESPACE) {
          break;
        }
      }
    }
    return found;
  }

  private void add(Unit unit, String path, Site site, List<Decl> found) {
    for (Decl decl : binder.scopes().inNamespace(unit, path, site.name())) {
      // A macro's name in its own body is not expanded again.
      if (decl.has(site.spaces()) && !(decl.kind() == Kind.MACRO && decl.equals(site.scope()))) {
        found.add(decl);
      }
    }
  }

  private Binding best(List<Decl> candidates, Site site) {
    if (candidates.isEmpty()) {
      return Binding.ABSENT;
    }
    List<Decl> found = new ArrayList<>(candidates);
    dropIfOthers(found, decl -> decl.has(CForms.PRESUMED));
    dropIfOthers(found, decl -> decl.kind().isClassLike() && !decl.has(Space.TYPE));
    Map<Decl, Integer> ranks = new HashMap<>();
    int likeliest = Platforms.NEVER;
    for (Decl decl : found) {
      int likelihood = likelihood(decl, site);
      likeliest = Math.max(likeliest, likelihood);
      ranks.put(decl, Math.min(likelihood, Platforms.LIKELY) * 8 + precedence(decl));
    }
    // What only other platforms declare is, on the usual one, a name of the system's.
    boolean foreign =
        likeliest == Platforms.NEVER
            || (likeliest == Platforms.UNLIKELY && !standard(site).isAbsent());
    if (foreign && likelihoods().at(site.unit(), site.offset()) > Platforms.UNLIKELY) {
      return Binding.ABSENT;
    }
    found.sort(Comparator.comparingInt(decl -> -ranks.getOrDefault(decl, 0)));
    if (found.get(0).kind() == Kind.NAMESPACE) {
      return Binding.of(found.get(0));
    }
    if (found.get(0).kind().isClassLike()) {
      found = new Counterparts(this).types(found, site.file());
    }
    return binder.follow(Binding.ofDecls(found).found(), site.spaces());
  }

  private int likelihood(Decl decl, Site site) {
    int own = likelihoods().of(decl);
    Reach reach = reach(site.file());
    return own == Platforms.NEVER || !reach.holds(decl.file())
        ? own
        : Math.min(own, likelihoods().ofWay(reach, site.file(), decl.file()));
  }

  Likelihoods likelihoods() {
    return new Likelihoods(binder, resolver);
  }

  static boolean isSpecialization(Decl decl) {
    return decl.has(CForms.SPECIALIZED) && decl.kind().isClassLike();
  }

  /** A macro comes before what it hides, and so does a function before a type. */
  private static int precedence(Decl decl) {
    if (decl.kind().isClassLike()) {
      return isSpecialization(decl) ? 0 : decl.has(Flag.BODILESS) ? 1 : 2;
    }
    return decl.kind() == Kind.MACRO ? 4 : 3;
  }

  static <T> void dropIfOthers(List<T> items, Predicate<T> unwanted) {
    if (!items.stream().allMatch(unwanted)) {
      items.removeIf(unwanted);
    }
  }
}
