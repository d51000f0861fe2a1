package dev.coppice.worker.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.worker.LibraryCompiler;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.wire.WorkerFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.stream.Stream;

/**
 * Compiles the standard libraries' facts, then records the version and a hash of all that decides a
 * file's facts, so that no start has to compute it.
 */
public final class FinishWorker {
  private FinishWorker() {}

  /** Takes the product's version, then the files beyond the worker's classes that count. */
  public static void main(String[] args) throws Exception {
    Path classes = WorkerFiles.code();
    LibraryCompiler.main(new String[] {classes.toString()});
    MessageDigest digest = MessageDigest.getInstance("SHA-256");
    add(digest, classes);
    for (int i = 1; i < args.length; i++) {
      add(digest, Path.of(args[i]));
    }
    // The cache remembers that a file had no grammar, which a later build may have.
    for (Language language : Language.values()) {
      digest.update((byte) (Files.exists(WorkerFiles.grammar(language)) ? 1 : 0));
    }
    String fingerprint = HexFormat.of().formatHex(digest.digest(), 0, 16);
    Files.writeString(WorkerFiles.identity(), args[0] + "\n" + fingerprint + "\n");
  }

  private static void add(MessageDigest digest, Path root) throws IOException {
    try (Stream<Path> paths = Files.walk(root)) {
      for (Path file : paths.filter(Files::isRegularFile).sorted().toList()) {
        digest.update(root.relativize(file).toString().getBytes(UTF_8));
        digest.update(Files.readAllBytes(file));
      }
    }
  }
}
