package dev.coppice.server.language.c;

import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Of the many files that mention a common name such as {@code size}, those that can mean one field
 * or one file's own declaration: the ones that include it, and the fragments beside them.
 */
final class Visibility {
  /** Fewer files are quicker to read than to sort out. */
  private static final int MANY = 200;

  private Visibility() {}

  static List<SourceFile> of(Globals globals, List<Decl> subjects, List<SourceFile> files) {
    if (files.size() < MANY || !subjects.stream().allMatch(Visibility::needsInclude)) {
      return files;
    }
    BitSet includers = includers(globals, subjects, files);
    Set<Path> folders = new HashSet<>();

    for (Decl subject : subjects) {
      folders.add(subject.file().folder());
    }
    for (SourceFile file : files) {
      if (includers.get(file.id())) {
        folders.add(file.folder());
      }
    }
    List<SourceFile> kept = new ArrayList<>();
    for (SourceFile file : files) {
      if (includers.get(file.id()) || mayCountOnIncluder(globals, file, folders)) {
        kept.add(file);
      }
    }
    return kept;
  }

  private static boolean mayCountOnIncluder(Globals globals, SourceFile file, Set<Path> folders) {
    CResolver resolver = globals.resolver();
    if (Globals.isHeader(file)) {
      return folders.contains(file.folder());
    }
    return resolver.targets(file).length == 0
        || (folders.contains(file.folder())
            && !resolver.includersBeside(globals.binder().snapshot(), file).isEmpty());
  }

  private static boolean needsInclude(Decl decl) {
    return decl.owner().kind().holdsMembers()
        || !(Globals.isHeader(decl.file()) || Globals.isLinked(decl) || decl.kind().isClassLike());
  }

  /** Follows the files' includes forwards, and then backwards from the subjects. */
  private static BitSet includers(Globals globals, List<Decl> subjects, List<SourceFile> files) {
    Snapshot snapshot = globals.binder().snapshot();
    Map<Integer, List<Integer>> includedBy = new HashMap<>();
    BitSet seen = new BitSet();
    List<SourceFile> open = new ArrayList<>(files);
    files.forEach(file -> seen.set(file.id()));
    for (int at = 0; at < open.size(); at++) {
      Integer from = open.get(at).id();
      for (int target : globals.resolver().targets(open.get(at))) {
        SourceFile file = snapshot.file(target / 2);
        if (file != null) {
          includedBy.computeIfAbsent(file.id(), unused -> new ArrayList<>()).add(from);
          if (!seen.get(file.id())) {
            seen.set(file.id());
            open.add(file);
          }
        }
      }
    }
    BitSet found = new BitSet();
    List<Integer> pending = new ArrayList<>();
    subjects.forEach(subject -> pending.add(subject.file().id()));
    while (!pending.isEmpty()) {
      int id = pending.remove(pending.size() - 1);
      if (id >= 0 && !found.get(id)) {
        found.set(id);
        pending.addAll(includedBy.getOrDefault(id, List.of()));
      }
    }
    return found;
  }
}
