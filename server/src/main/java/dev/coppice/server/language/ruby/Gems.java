package dev.coppice.server.language.ruby;

import com.google.common.collect.Sets;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.Guesses;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.language.ruby.Constants.Side;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.RubyFacts.RubyForm;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * The constants of the workspace together with those on one load path. Whether one exists is known
 * without a parse; its ancestors cost the parse of the files that declare it. For one binder.
 */
final class Gems extends ConstantTable {
  private record Required(Set<String> entries) {}

  /** What the queries of one snapshot share, since a framework's class has a hundred ancestors. */
  private record Known(Map<String, List<SourceFile>> parts, Map<Side, List<Side>> chains) {}

  private record Shared(Map<LoadPath, Known> byLoadPath) {}

  private final Binder binder;
  private final RubyResolver resolver;
  private final Constants workspace;
  private final LoadPath loadPath;
  private final Map<String, Skim> skims = new HashMap<>();

  private final Cache<String, List<Ancestor>> ancestors;
  private final Cache<Side, List<Side>> chains;

  private final Known known;

  /** Whether a chain is being worked out. Those that it needs may be provisional in a cycle. */
  private boolean linearizing;

  Gems(Binder binder, RubyResolver resolver, LoadPath loadPath) {
    this.binder = binder;
    this.resolver = resolver;
    this.workspace = resolver.constants();
    this.loadPath = loadPath;
    ancestors = binder.cache(List.of());
    chains = binder.cache(List.of());
    known =
        binder
            .snapshot()
            .memo()
            .get(Shared.class, () -> new Shared(new ConcurrentHashMap<>()))
            .byLoadPath
            .computeIfAbsent(
                loadPath,
                unused -> new Known(new ConcurrentHashMap<>(), new ConcurrentHashMap<>()));
  }

  LoadPath loadPath() {
    return loadPath;
  }

  @Override
  boolean has(String path) {
    return workspace.has(path) || isInLibrary(path);
  }

  /** Whether a library declares a constant, which the workspace then at most reopens. */
  boolean isInLibrary(String path) {
    return !path.isEmpty() && !resolver.owns(path) && skim(path).has(path);
  }

  /** The library's file that stands for a constant. A class that is written in C has none. */
  List<SourceFile> home(String path) {
    Path home = isInLibrary(path) && !Core.isNative(path) ? skim(path).home(path) : null;
    return home == null ? List.of() : read(List.of(home));
  }

  /** The libraries' files that give a constant members or ancestors. */
  List<SourceFile> parts(String path) {
    List<SourceFile> parts = known.parts.get(path);
    return parts != null ? parts : shared(known.parts, path, read(pathsOfParts(path)));
  }

  /** The names of the constants that libraries declare directly in one, or at the top. */
  Set<String> namesIn(String path, Predicate<String> wanted) {
    if (!path.isEmpty()) {
      return Sets.filter(skim(path).namesIn(path), wanted::test);
    }
    Set<String> names = new TreeSet<>();
    requiredEntries().forEach(entry -> names.addAll(loadPath.skimTop(entry).namesIn("")));
    return Sets.filter(names, wanted::test);
  }

  @Override
  List<Ancestor> ancestors(String path) {
    return ancestors.get(path, () -> findAncestors(path));
  }

  @Override
  List<Side> chain(Side side) {
    List<Side> chain = known.chains.get(side);
    if (chain != null) {
      return chain;
    }
    boolean inner = linearizing;
    linearizing = true;
    chain = chains.get(side, () -> linearize(side));
    linearizing = inner;
    return inner ? chain : shared(known.chains, side, chain);
  }

  /** Keeps a result for later queries, unless a file may have been left out of it. */
  private <K, V> V shared(Map<K, V> results, K key, V result) {
    if (binder.budget().causes().isEmpty()) {
      results.put(key, result);
    }
    return result;
  }

  /** The home comes first. */
  private Set<Path> pathsOfParts(String path) {
    Set<Path> paths = new LinkedHashSet<>();
    if (isInLibrary(path)) {
      Set<Path> all = skim(path).parts(path);
      paths.addAll(Sets.filter(all, each -> each.equals(skim(path).home(path))));
      paths.addAll(all);
    }
    paths.addAll(Core.CLASSES.contains(path) ? loadPath.coreExtensions().parts(path) : Set.of());
    return paths;
  }

  private List<Ancestor> findAncestors(String path) {
    List<Import> mentions = new ArrayList<>();
    for (SourceFile part : parts(path)) {
      for (Import each : part.summary().imports().get()) {
        if (Constants.isAncestor(each) && workspace.nesting(each.within()).indexOf(path) == 0) {
          mentions.add(each);
        }
      }
    }
    mentions.addAll(path.isEmpty() ? List.of() : workspace.mentions(path));
    List<Ancestor> found = new ArrayList<>();

    for (Import each : mentions) {
      Ancestor ancestor = ancestor(workspace.nesting(each.within()), each);
      if (ancestor != null) {
        found.add(ancestor);
      }
    }

    if (Core.NUMBERS.contains(path)) {
      found.add(new Ancestor(RubyForm.SUPERCLASS, "Numeric"));
    }
    prefetch(found);
    return found;
  }

  /** A class may have dozens of mixins, whose files are best parsed side by side. */
  private void prefetch(List<Ancestor> found) {
    Set<Path> paths = new LinkedHashSet<>();
    for (Ancestor each : found) {
      paths.addAll(known.parts.containsKey(each.path()) ? Set.of() : pathsOfParts(each.path()));
    }
    var unused = read(paths);
  }

  /** The plain names of the entries of the load path that the workspace requires. */
  private Set<String> requiredEntries() {
    Snapshot snapshot = binder.snapshot();
    return snapshot
        .memo()
        .get(
            Required.class,
            () -> {
              Set<String> entries = new TreeSet<>();
              for (SourceFile file : snapshot.files(Set.of(Language.RUBY))) {
                for (Import each : file.summary().imports().get()) {
                  if (each.is(RubyForm.REQUIRE)) {
                    entries.add(
                        Guesses.plain(
                            each.specifier().substring(0, (each.specifier() + "/").indexOf('/'))));
                  }
                }
              }
              return new Required(entries);
            })
        .entries;
  }

  /** A gem that is not ignored is the workspace's own code. */
  private List<SourceFile> read(Collection<Path> paths) {
    return loadPath.read(
        paths.stream().filter(path -> binder.snapshot().file(path) == null).toList(),
        binder.budget());
  }

  private Skim skim(String path) {
    return skims.computeIfAbsent(path.substring(0, (path + ":").indexOf(':')), this::findSkim);
  }

  /**
   * The entry of the load path that is named after a constant of the top level; else a required one
   * whose own file declares it, as {@code ostruct} does {@code OpenStruct}.
   */
  private Skim findSkim(String name) {
    binder.budget().check();
    Skim named = loadPath.skim(Guesses.plain(name));
    if (named.has(name) || workspace.has(name) || Core.CLASSES.contains(name)) {
      return named;
    }
    for (String entry : requiredEntries()) {
      if (loadPath.skimTop(entry).has(name)) {
        return loadPath.skim(entry);
      }
    }
    return named;
  }
}
