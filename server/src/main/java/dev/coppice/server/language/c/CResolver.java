package dev.coppice.server.language.c;

import com.google.common.base.Suppliers;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.Context;
import dev.coppice.server.resolve.Edges;
import dev.coppice.server.resolve.PackedEdges;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.server.resolve.Problem;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.server.resolve.Resolver;
import dev.coppice.worker.facts.CFacts.IncludeForm;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Language;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds a header beside its includer, else where the compilation database says, else under an
 * inferred include root. Safe for all threads.
 */
public final class CResolver implements Resolver {
  /** The prefixes of the macros that a build system generates, by the file that shows its use. */
  private static final Map<String, String> GENERATED =
      Map.of("Kconfig", "CONFIG_", "configure.ac", "HAVE_");

  /** A header, but none of those that builds usually write, or that the system may have. */
  private static final Pattern PLAIN_HEADER =
      Pattern.compile(
          "(?i)(?!(sys|linux|asm|net|netinet|arpa)/|.*(conf|version|export|autogen|\\bui_))"
              + ".*\\.(h|hh|hpp|hxx)");

  /**
   * The files that one version of a file includes.
   *
   * @param conditional the indexes of the ids whose includes stand under a condition
   * @param unexported the indexes of those that a module's unit does not pass on to its importers
   * @param hosted whether it includes a header of the system, under no condition
   * @param outside its other includes
   */
  record Targets(
      SourceFile version,
      int[] ids,
      BitSet conditional,
      BitSet unexported,
      boolean hosted,
      List<Outside> outside) {}

  /** An include that leads to no file of the workspace, and stands after so many that do. */
  record Outside(String specifier, int after) {}

  private final Snapshot layout;
  private final CompileCommands commands;
  private final IncludeRoots roots;
  private final Supplier<ModuleUnits> modules;
  private final boolean mostlyCpp;
  private final Map<Path, List<SourceFile>> byFolder = new HashMap<>();
  private final Supplier<Multiset<String>> includeFolders =
      Suppliers.memoize(this::findIncludeFolders);
  private final List<String> generatedPrefixes = new ArrayList<>();
  private final Map<Integer, Targets> included = new ConcurrentHashMap<>();

  public CResolver(Snapshot layout) {
    this.layout = layout;
    this.commands = CompileCommands.of(layout);
    this.roots = new IncludeRoots(layout);
    this.modules = Suppliers.memoize(() -> new ModuleUnits(layout));
    int lead = 0;
    for (SourceFile file : layout.files()) {
      if (file.language().family() == Language.CPP) {
        byFolder.computeIfAbsent(file.folder(), unused -> new ArrayList<>()).add(file);
      }
      lead += file.language() == Language.CPP ? 1 : file.language() == Language.C ? -1 : 0;
    }
    this.mostlyCpp = lead >= 0;
    GENERATED.forEach(
        (evidence, prefix) -> {
          if (layout.roots().stream()
              .anyMatch(root -> layout.consult(root.resolve(evidence)) != null)) {
            generatedPrefixes.add(prefix);
          }
        });
  }

  @Override
  public Resolution resolve(SourceFile from, Import wanted) {
    if (wanted.implicit()) {
      return Resolution.NOTHING;
    }
    String specifier = wanted.specifier().replace('\\', '/');
    if (wanted.is(IncludeForm.MODULE)) {
      SourceFile unit = modules().find(specifier, from);
      if (unit != null) {
        return Resolution.of(unit, wanted);
      }
      return specifier.contains(":")
          ? new Resolution.Unresolved("no such partition in the workspace")
          : new Resolution.External(specifier);
    }
    try {
      SourceFile found = find(from, specifier, wanted);
      if (found != null) {
        return Resolution.of(found, wanted);
      }
      if (wanted.is(IncludeForm.ANGLED) || StandardHeaders.has(specifier)) {
        int slash = specifier.indexOf('/');
        return new Resolution.External(slash > 0 ? specifier.substring(0, slash) : specifier);
      }
      Path beside = from.folder().resolve(specifier).normalize();
      if (layout.disk().isFile(beside)) {
        return new Resolution.Unindexed(beside);
      }
      // It may be generated, or be found through an include path that only the build knows.
      return new Resolution.Unresolved("no such header in the workspace");
    } catch (InvalidPathException e) {
      return new Resolution.Unresolved("not a file name");
    }
  }

  /**
   * Only the build knows the include path. So a header is surely missing only if its path leads
   * into a folder of the project's own headers: from the includer, or below an include folder.
   */
  @Override
  public List<Edges.Link> broken(SourceFile from, PackedEdges edges, Context context) {
    List<Edges.Link> links = new ArrayList<>();
    for (Import each :
        edges.unresolved() == 0 ? List.<Import>of() : from.summary().imports().get()) {
      if (each.forms() == 0 && resolve(from, each) instanceof Resolution.Unresolved lost) {
        List<Path> sought = ownPlaces(from, each.specifier().replace('\\', '/'));
        if (!sought.isEmpty()) {
          links.add(new Edges.Link(each, Resolution.broken(lost.reason(), sought)));
        }
      }
    }
    return links;
  }

  private Multiset<String> findIncludeFolders() {
    Multiset<String> names = HashMultiset.create();
    for (Path folder : byFolder.keySet()) {
      if (folder.resolveSibling("").endsWith("include")) {
        names.add(String.valueOf(folder.getFileName()));
      }
    }
    return names;
  }

  private List<Path> ownPlaces(SourceFile from, String specifier) {
    if (!specifier.contains("/") || !PLAIN_HEADER.matcher(specifier).matches()) {
      return List.of();
    }
    List<Path> starts = new ArrayList<>(commands.searchPath(from.path(), true));
    if (specifier.startsWith(".")) {
      starts.add(from.folder());
    } else {
      PathProbe.upwards(layout, from).forEach(folder -> starts.add(folder.resolve("include")));
    }
    // A library whose headers lie in several folders of one name may have more parts elsewhere.
    String prefix = specifier.substring(0, specifier.indexOf('/'));
    if (includeFolders.get().count(prefix) > 1) {
      return List.of();
    }
    List<Path> places = new ArrayList<>();
    for (Path start : starts) {
      Path place = PathProbe.join(start, specifier);
      if (place == null || layout.disk().exists(place)) {
        return List.of();
      } else if (byFolder.containsKey(place.getParent())) {
        places.add(place);
      }
    }
    return places;
  }

  @Override
  public List<Problem> problems() {
    return commands.problems();
  }

  Targets targets(SourceFile from) {
    Targets known = included.get(from.id());
    if (known == null || known.version != from) {
      List<Import> includes = from.summary().imports().get();
      int[] ids = new int[includes.size()];
      BitSet conditional = new BitSet();
      int count = 0;
      boolean hosted = false;
      List<Outside> outside = new ArrayList<>();
      BitSet unexported = new BitSet(0);
      int moduleLine = -1;
      for (Import each : includes) {
        moduleLine = each.implicit() ? each.range().line() : moduleLine;
      }
      for (Import each : includes) {
        if (each.implicit()) {
          continue;
        }
        if (resolve(from, each) instanceof Resolution.Files files) {
          // What is included after the module's declaration is a part of the unit.
          boolean imported = each.is(IncludeForm.MODULE) || each.is(IncludeForm.HEADER_UNIT);
          unexported.set(
              count, imported ? !each.is(IncludeForm.EXPORTED) : each.range().line() < moduleLine);
          conditional.set(count, each.is(IncludeForm.CONDITIONAL));
          ids[count++] = files.ids()[0];
        } else if (each.is(IncludeForm.MODULE)) {
          hosted |= each.specifier().equals("std") || each.specifier().equals("std.compat");
        } else {
          outside.add(new Outside(each.specifier(), count));
          hosted |= !each.is(IncludeForm.CONDITIONAL) && StandardHeaders.has(each.specifier());
        }
      }
      known =
          new Targets(
              from,
              Arrays.copyOf(ids, count),
              conditional,
              unexported,
              hosted,
              List.copyOf(outside));
      included.put(from.id(), known);
    }
    return known;
  }

  /** The files of C and C++ in a folder, in the versions that the layout has. */
  List<SourceFile> filesIn(Path folder) {
    return byFolder.getOrDefault(folder, List.of());
  }

  /** Whether a compile command defines a macro, or the build system probably does. */
  boolean buildDefines(String macro) {
    return commands.defines(macro) || generatedPrefixes.stream().anyMatch(macro::startsWith);
  }

  ModuleUnits modules() {
    return modules.get();
  }

  CompileCommands commands() {
    return commands;
  }

  /** Whether a file is a kernel's or firmware's by its build system, and no command says more. */
  boolean isFreestanding(SourceFile file) {
    return generatedPrefixes.contains(GENERATED.get("Kconfig")) && !commands.lists(file.path());
  }

  boolean isMostlyCpp() {
    return mostlyCpp;
  }

  /** The index has a file under its real path only. */
  private @Nullable SourceFile behindLinks(Path folder, String specifier) {
    Path real = layout.disk().real(folder.resolve(specifier));
    return real == null ? null : layout.file(real);
  }

  private @Nullable SourceFile find(SourceFile from, String specifier, Import wanted) {
    boolean quoted = !wanted.is(IncludeForm.ANGLED);
    if (quoted && !wanted.is(IncludeForm.NEXT)) {
      SourceFile beside = layout.file(from.folder().resolve(specifier).normalize());
      beside = beside == null ? behindLinks(from.folder(), specifier) : beside;
      if (beside != null) {
        return beside;
      }
    }
    for (Path folder : commands.searchPath(from.path(), quoted)) {
      SourceFile found = layout.file(folder.resolve(specifier).normalize());
      if (found != null && found.id() != from.id()) {
        return found;
      }
    }
    boolean isStandard = StandardHeaders.has(specifier);
    for (Path folder : isStandard ? List.<Path>of() : commands.searchPath(from.path(), quoted)) {
      SourceFile found = behindLinks(folder, specifier);
      if (found != null && found.id() != from.id()) {
        return found;
      }
    }
    boolean isSystem = isStandard || wanted.is(IncludeForm.NEXT);
    return isSystem && commands.lists(from.path()) ? null : roots.find(from, specifier, quoted);
  }
}
