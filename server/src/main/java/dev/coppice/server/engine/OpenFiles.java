package dev.coppice.server.engine;

import dev.coppice.server.index.ProjectFiles;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.language.ProjectModels;
import dev.coppice.server.workspace.Edits;
import dev.coppice.worker.facts.FirstLine;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The files that an editor has open, whose text counts in place of the disk's. Not thread-safe. */
final class OpenFiles {
  private final IndexWriter writer;
  private final FactLoader loader;
  private final Discovery discovery;

  /** They stay out of the index, and are read from the disk whatever an editor does to them. */
  private final Set<Path> openLibraryFiles = new HashSet<>();

  private final Map<Path, Integer> versions = new HashMap<>();

  private final Map<Path, Language> editorLanguages = new HashMap<>();

  /** The canonical path of each open file, by the path under which the editor knows it. */
  private final Map<Path, Path> openedAs = new HashMap<>();

  OpenFiles(IndexWriter writer, FactLoader loader, Discovery discovery) {
    this.writer = writer;
    this.loader = loader;
    this.discovery = discovery;
  }

  /** Returns the path under which the text is indexed, or null for a library's file. */
  @Nullable Path open(
      Path file, String text, @Nullable Integer version, @Nullable Language language) {
    if (language != null) {
      editorLanguages.put(discovery.canonical(file), language);
    }
    Path path = bufferPath(file);
    versions.compute(path, (unused, former) -> version);
    if (isLibrary(path)) {
      openLibraryFiles.add(path);
      return null;
    }
    openedAs.put(file, path);
    setBuffer(path, text);
    return path;
  }

  void change(Path file, List<Edits.Change> changes, @Nullable Integer version) {
    Path path = bufferPath(file);
    String text = Edits.apply(loader.buffers.get(path), changes);
    if (text != null && !openLibraryFiles.contains(path)) {
      setBuffer(path, text);
      versions.compute(path, (unused, former) -> version);
    }
  }

  @Nullable Integer version(Path file) {
    return versions.get(discovery.canonical(file));
  }

  void save(Path file) {
    Path path = discovery.canonical(file);
    if (!writer.saved(path) || FirstLine.decides(String.valueOf(path.getFileName()))) {
      discovery.changed(List.of(path));
    }
  }

  void close(Path file) {
    Path path = bufferPath(file);
    openedAs.remove(file);
    openLibraryFiles.remove(path);
    if (loader.buffers.containsKey(path)) {
      setBuffer(path, null);
      versions.remove(path);
    }
    editorLanguages.remove(path);
  }

  /** A file that the walk finds is the workspace's own, be it in a vendor folder. */
  private boolean isLibrary(Path path) {
    return writer.published().file(path) == null
        && ProjectModels.libraryOf(writer.published(), path) != null
        && !discovery.findsSource(path);
  }

  /**
   * The canonical path of a file. If it was opened through a link that now leads elsewhere, its
   * buffer moves there.
   */
  private Path bufferPath(Path file) {
    Path path = discovery.canonical(file);
    Path former = openedAs.replace(file, path);
    String text = former == null || former.equals(path) ? null : loader.buffers.get(former);
    if (former != null && text != null) {
      setBuffer(former, null);
      versions.remove(former);
      setBuffer(path, text);
    }
    return path;
  }

  private void setBuffer(Path path, @Nullable String text) {
    String name = String.valueOf(path.getFileName());
    boolean isProjectFile = ProjectFiles.isProjectFile(name);
    String before = isProjectFile ? loader.text(path) : null;
    Language named = Language.of(name, Objects.requireNonNullElse(text, ""));
    writer.setBuffer(
        path, named != null || isProjectFile ? named : editorLanguages.get(path), text);
    if (text == null && FirstLine.decides(name)) {
      discovery.changed(List.of(path)); // On the disk it may be in another language, or in none.
    }
    if ((isProjectFile && !Objects.equals(before, loader.text(path)))
        || writer.published().disk().textChanged(path)) {
      writer.edit(Snapshot.Editor::renewLayout);
      writer.endBatch();
    }
  }
}
