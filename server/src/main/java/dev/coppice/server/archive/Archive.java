package dev.coppice.server.archive;

import java.io.IOException;
import java.util.List;
import java.util.Set;

/**
 * The files of a jar or of a JDK's image. Folders are written with slashes and none at either end,
 * and the top one is empty. Thread-safe.
 */
public interface Archive {
  /** The file that holds it, as it was when it was listed. */
  FileVersion version();

  /** The folders that hold files. */
  Set<String> folders();

  /** The names of the files in a folder, sorted. */
  List<String> names(String folder);

  byte[] read(String folder, String name) throws IOException;

  /** Why nothing is listed, for the user; empty if the archive could be read. */
  String damage();
}
