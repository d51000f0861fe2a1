package dev.coppice.server.language.c;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a compile command says of where library headers are.
 *
 * @param compiler as it is written, or with its folder resolved if it names one
 * @param folders those that options name, in the order in which they are searched
 * @param lastFolders those that are searched after the toolchain's
 * @param standard whether the toolchain's own folders are searched
 * @param standardCpp whether its folders for C++ are
 * @param libcxx whether it asks for libc++
 */
record Invocation(
    String compiler,
    List<Path> folders,
    List<Path> lastFolders,
    @Nullable Path sysroot,
    boolean standard,
    boolean standardCpp,
    boolean libcxx) {
  /** For a file that no command compiles. */
  static final Invocation USUAL =
      new Invocation("cc", List.of(), List.of(), null, true, true, false);
}
