package dev.coppice.server.language.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.ToolProvider;

/** Builds the libraries that a test needs. */
public final class Jars {
  private Jars() {}

  /** The class files of some Java sources, by their paths in a jar. */
  public static Map<String, byte[]> compile(
      Path scratch, Map<String, String> sources, String... options) {
    try {
      Path folder = Files.createTempDirectory(scratch, "javac");
      Path out = Files.createDirectory(folder.resolve("classes"));
      List<String> arguments = new ArrayList<>(List.of(options));
      arguments.addAll(List.of("-proc:none", "-cp", out.toString(), "-d", out.toString()));
      for (Map.Entry<String, String> source : sources.entrySet()) {
        Path file = folder.resolve(source.getKey());
        Files.createDirectories(file.getParent());
        arguments.add(Files.writeString(file, source.getValue()).toString());
      }
      ByteArrayOutputStream errors = new ByteArrayOutputStream();
      if (ToolProvider.getSystemJavaCompiler()
              .run(null, null, errors, arguments.toArray(String[]::new))
          != 0) {
        throw new AssertionError(errors.toString(UTF_8));
      }
      Map<String, byte[]> classes = new TreeMap<>();
      try (Stream<Path> files = Files.walk(out)) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          classes.put(out.relativize(file).toString().replace('\\', '/'), Files.readAllBytes(file));
        }
      }
      return classes;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Each entry's content is bytes or a text. */
  public static Path write(Path jar, Map<String, ?> entries) {
    try {
      Files.createDirectories(jar.getParent());
      try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
        for (Map.Entry<String, ?> entry : entries.entrySet()) {
          zip.putNextEntry(new ZipEntry(entry.getKey()));
          zip.write(
              entry.getValue() instanceof byte[] bytes
                  ? bytes
                  : entry.getValue().toString().getBytes(UTF_8));
        }
      }
      return jar;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
