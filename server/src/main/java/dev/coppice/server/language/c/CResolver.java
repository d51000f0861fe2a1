package dev.coppice.server.language.c;

import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.Problem;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.server.resolve.Resolver;
import dev.coppice.worker.facts.CForms;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Language;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds a header beside its includer, else where the compilation database says, else under an
 * inferred include root. Safe for all threads.
 */
public final class CResolver implements Resolver {
  /** Stands among {@link #targets} for an unconditional include of a header of the system. */
  static final int STANDARD_HEADER = -2;

  private record Included(SourceFile version, int[] targets) {}

  private final Snapshot layout;
  private final CompileCommands commands;
  private final IncludeRoots roots;
  private final boolean mostlyCpp;
  private final Map<Path, List<SourceFile>> byFolder = new HashMap<>();
  private final Map<Integer, Included> included = new ConcurrentHashMap<>();

  public CResolver(Snapshot layout) {
    this.layout = layout;
    this.commands = new CompileCommands(layout);
    this.roots = new IncludeRoots(layout);
    int lead = 0;
    for (SourceFile file : layout.files()) {
      if (file.language().family() == Language.CPP) {
        byFolder.computeIfAbsent(file.folder(), unused -> new ArrayList<>()).add(file);
      }
      lead += file.language() == Language.CPP ? 1 : file.language() == Language.C ? -1 : 0;
    }
    this.mostlyCpp = lead >= 0;
  }

  @Override
  public Resolution resolve(SourceFile from, Import wanted) {
    String specifier = wanted.specifier().replace('\\', '/');
    boolean angled = (wanted.form() & CForms.ANGLED) != 0;
    try {
      SourceFile found = find(from, specifier, wanted.form());
      if (found != null) {
        return Resolution.of(found, wanted);
      }
      if (angled || StandardHeaders.has(specifier)) {
        int slash = specifier.indexOf('/');
        return new Resolution.External(slash > 0 ? specifier.substring(0, slash) : specifier);
      }
      Path beside = from.folder().resolve(specifier).normalize();
      if (Files.isRegularFile(beside)) {
        return new Resolution.Unindexed(beside);
      }
      // It may be generated, or be found through an include path that only the build knows.
      return new Resolution.Unresolved("no such header in the workspace", false);
    } catch (InvalidPathException e) {
      return new Resolution.Unresolved("not a file name", false);
    }
  }

  @Override
  public List<Problem> problems() {
    return commands.problems();
  }

  /**
   * For each include that leads to a file: that file's id, doubled, plus 1 if it is conditional.
   */
  int[] targets(SourceFile from) {
    Included known = included.get(from.id());
    if (known == null || known.version != from) {
      List<Import> includes = from.summary().imports().get();
      int[] targets = new int[includes.size()];
      int count = 0;
      for (Import each : includes) {
        boolean conditional = (each.form() & CForms.CONDITIONAL) != 0;
        if (resolve(from, each) instanceof Resolution.Files files) {
          targets[count++] = files.ids()[0] * 2 + (conditional ? 1 : 0);
        } else if (!conditional && StandardHeaders.has(each.specifier())) {
          targets[count++] = STANDARD_HEADER;
        }
      }
      known = new Included(from, Arrays.copyOf(targets, count));
      included.put(from.id(), known);
    }
    return known.targets;
  }

  /** The files beside a file that include it, by path. */
  List<SourceFile> includersBeside(Snapshot snapshot, SourceFile included) {
    List<SourceFile> found = new ArrayList<>();
    for (SourceFile known : byFolder.getOrDefault(included.folder(), List.of())) {
      SourceFile file = snapshot.file(known.id());
      if (file != null
          && file != included
          && Arrays.stream(targets(file)).anyMatch(target -> target / 2 == included.id())) {
        found.add(file);
      }
    }
    found.sort(Snapshot.BY_PATH);
    return found;
  }

  boolean isMostlyCpp() {
    return mostlyCpp;
  }

  private @Nullable SourceFile find(SourceFile from, String specifier, int form) {
    boolean quoted = (form & CForms.ANGLED) == 0;
    if (quoted && (form & CForms.NEXT) == 0) {
      SourceFile beside = layout.file(from.folder().resolve(specifier).normalize());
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
    boolean isSystem = StandardHeaders.has(specifier) || (form & CForms.NEXT) != 0;
    return isSystem && commands.lists(from.path()) ? null : roots.find(from, specifier, quoted);
  }
}
