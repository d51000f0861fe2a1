package dev.coppice.server.index;

import com.google.common.collect.Lists;
import dev.coppice.worker.facts.Keys;
import java.util.ArrayList;
import java.util.List;

/** Finds declarations among some library files, as a snapshot does among the workspace's. */
public final class FileTable {
  private final List<SourceFile> files;
  private final List<Segment> segments = new ArrayList<>();

  public FileTable(List<SourceFile> files) {
    this.files = List.copyOf(files);
    for (List<SourceFile> some : Lists.partition(this.files, Segment.SIZE)) {
      segments.add(new Segment(some.toArray(new SourceFile[Segment.SIZE])));
    }
  }

  public List<SourceFile> files() {
    return files;
  }

  /** The files that may declare something under one of the {@link Keys}, by path. */
  public List<SourceFile> declaring(int key) {
    List<SourceFile> found = new ArrayList<>();
    segments.forEach(segment -> segment.collect(key, found));
    found.sort(Snapshot.BY_PATH);
    return found;
  }
}
