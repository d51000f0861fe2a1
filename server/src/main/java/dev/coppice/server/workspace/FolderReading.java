package dev.coppice.server.workspace;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;

/**
 * What the disk says of one folder, which is most of a walk's time. Idle cores read ahead, and
 * whoever needs a folder that they have not begun reads it itself.
 *
 * @param entries by their names
 * @param failure why the folder could not be listed
 */
record FolderReading(Map<String, Entry> entries, @Nullable IOException failure) {
  /** It has either a stamp or the failure to get one, or neither if it is gone. */
  record Entry(Path path, @Nullable Stamp stamp, @Nullable IOException failure) {
    static Entry of(Path path) {
      try {
        return new Entry(path, Stamp.of(path), null);
      } catch (NoSuchFileException e) {
        return new Entry(path, null, null);
      } catch (IOException e) {
        return new Entry(path, null, e);
      }
    }
  }

  static ForkJoinTask<FolderReading> start(Path folder) {
    return ForkJoinTask.adapt(() -> of(folder)).fork();
  }

  private static FolderReading of(Path folder) {
    Map<String, Entry> entries = new HashMap<>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
      for (Path entry : stream) {
        entries.put(entry.getFileName().toString(), Entry.of(entry));
      }
      return new FolderReading(entries, null);
    } catch (IOException e) {
      return new FolderReading(Map.of(), e);
    } catch (DirectoryIteratorException e) {
      return new FolderReading(Map.of(), e.getCause());
    }
  }
}
