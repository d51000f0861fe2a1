package dev.coppice.server.language.java;

import com.google.common.base.Splitter;
import dev.coppice.server.imports.Move;
import dev.coppice.server.imports.PathImports;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The package that each of Java's and Kotlin's files will be in after a move. */
final class MovedPackages {
  private static final Pattern SOURCE_ROOT =
      Pattern.compile("(?:.*/)?src/[^/]+/(?:java|kotlin)(?:/(.*))?");

  private final Snapshot snapshot;
  private final Move move;
  private final List<SourceFile> files;
  private final Map<List<String>, Set<String>> partedNames = new HashMap<>();
  private final Map<Integer, String> changed = new HashMap<>();
  private final Map<Path, SourceFile> stayingIn = new HashMap<>();

  /** By the package of today. */
  private final Map<String, Set<String>> successors = new HashMap<>();

  MovedPackages(Snapshot snapshot, Move move) {
    this.snapshot = snapshot;
    this.move = move;
    files = snapshot.files(Set.of(Language.JAVA, Language.KOTLIN));
    files.removeIf(
        file -> file.stem().equals("module-info") || file.path().toString().endsWith(".kts"));
    for (SourceFile file : files) {
      if (!move.moves(file.path())) {
        stayingIn.putIfAbsent(file.folder(), file);
      }
    }
    for (SourceFile file : files) {
      String old = file.summary().packageName();
      String name = move.folderAfter(file).equals(file.folder()) ? old : find(file);
      if (!name.isEmpty() && !name.equals(old) && !isName(name)) {
        move.warn(file, "keeps its package, as " + name + " cannot be the name of one");
      } else if (!name.equals(old)) {
        changed.put(file.id(), name);
      }
      // A package that only its documentation is left in cannot be imported.
      if (!file.stem().equals("package-info")) {
        successors.computeIfAbsent(old, unused -> new TreeSet<>()).add(of(file));
      }
    }
  }

  String of(SourceFile file) {
    return changed.getOrDefault(file.id(), file.summary().packageName());
  }

  boolean changes(SourceFile file) {
    return changed.containsKey(file.id());
  }

  /** The packages that one's files go to, if none stays; else none. */
  Set<String> replacing(String name) {
    Set<String> found = successors.getOrDefault(name, Set.of());
    return found.contains(name) ? Set.of() : found;
  }

  /** The names that a file has through its package, from the files that it will be parted from. */
  Set<String> namesPartedFrom(SourceFile file) {
    String old = file.summary().packageName();
    if (successors.getOrDefault(old, Set.of()).size() < 2) {
      return Set.of();
    }
    return partedNames.computeIfAbsent(
        List.of(old, of(file)),
        unused -> {
          Set<String> names = new HashSet<>();
          for (SourceFile other : files) {
            if (other.summary().packageName().equals(old) && !of(other).equals(of(file))) {
              addNeedingPackage(other.unit().root(), names);
              names.add(JavaResolver.facadeOf(other));
            }
          }
          return names;
        });
  }

  /** Top-level names need an import, and members that are neither public nor private are lost. */
  private static void addNeedingPackage(Decl scope, Set<String> names) {
    for (Decl each : scope.children()) {
      if (each.kind().canBeSymbol()
          && (scope.isFile() || !each.has(Flag.EXPORTED | Flag.PRIVATE))) {
        names.add(each.name());
      }
      if (each.kind().isType()) {
        addNeedingPackage(each, names);
      }
    }
  }

  boolean anyVanishes() {
    return successors.keySet().stream().anyMatch(name -> !replacing(name).isEmpty());
  }

  private String find(SourceFile file) {
    String old = file.summary().packageName();
    Path folder = move.folderAfter(file);
    Home own = Home.of(file);
    if (own.folder.equals(file.folder())
        && !old.isEmpty()
        && !stayingIn.containsKey(folder)
        && !folder.startsWith(own.folder)) {
      return old; // It never followed its folder.
    }
    if (move.moves(own.folder)) {
      return old;
    }
    Matcher usual = SOURCE_ROOT.matcher(snapshot.relative(folder));
    SourceFile neighbour = stayingIn.get(folder);
    if (neighbour != null) {
      return neighbour.summary().packageName();
    } else if (usual.matches() && own.prefix.isEmpty()) {
      return Objects.requireNonNullElse(usual.group(1), "").replace('/', '.');
    } else if (folder.startsWith(own.folder)) {
      return own.nameOf(folder);
    }
    return stayingIn.values().stream()
        .sorted(Snapshot.BY_PATH)
        .map(Home::of)
        .filter(each -> folder.startsWith(each.folder))
        .max(Comparator.comparingInt(each -> each.folder.getNameCount()))
        .map(each -> each.nameOf(folder))
        .orElse(old);
  }

  private static boolean isName(String dotted) {
    return Splitter.on('.')
        .splitToStream(dotted)
        .allMatch(each -> each.matches("[\\p{L}_$][\\p{L}\\p{N}_$]*"));
  }

  /** The folder from which on a file's path and package agree. Kotlin may leave out a prefix. */
  private record Home(Path folder, String prefix) {
    static Home of(SourceFile file) {
      Path folder = file.folder();
      String prefix = "." + file.summary().packageName();
      while (folder.getParent() != null && prefix.endsWith("." + folder.getFileName())) {
        prefix =
            prefix.substring(
                0, prefix.length() - String.valueOf(folder.getFileName()).length() - 1);
        folder = folder.getParent();
      }
      return new Home(folder, prefix.isEmpty() ? "" : prefix.substring(1));
    }

    String nameOf(Path below) {
      String rest = PathImports.relative(folder, below).replace('/', '.');
      return prefix + (prefix.isEmpty() || rest.isEmpty() ? "" : ".") + rest;
    }
  }
}
