package dev.coppice.server.build;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Has npm bundle the map's page, if it changed. Without npm the build goes on without a page. */
public final class MapBundle {
  private static final String NPM = File.separatorChar == '\\' ? "npm.cmd" : "npm";

  private final Path map;

  private MapBundle(Path map) {
    this.map = map;
  }

  /** Takes the map's folder, and the folder of the server's classes. */
  public static void main(String[] args) throws IOException, InterruptedException {
    Path map = Path.of(args[0]);
    Path resource = Path.of(args[1], "dev/coppice/server/map/map.html");
    Files.deleteIfExists(resource);
    try {
      new MapBundle(map).update();
    } catch (IOException e) {
      System.err.println("Building without `coppice graph --format html`: " + e.getMessage());
      return;
    }
    Distribution.copy(map.resolve("out/map.html"), resource);
  }

  private void update() throws IOException, InterruptedException {
    List<Path> inputs = new ArrayList<>(List.of(map.resolve("package-lock.json")));
    runUnlessDone(inputs, "node_modules/.installed", NPM, "ci", "--ignore-scripts", "--silent");
    inputs.addAll(List.of(map.resolve("build.js"), map.resolve("bundle.js")));
    inputs.addAll(Distribution.files(map.resolve("src")));
    runUnlessDone(inputs, "out/.built", "node", "build.js");
  }

  private void runUnlessDone(List<Path> inputs, String stampFile, String... command)
      throws IOException, InterruptedException {
    Hasher hasher = Hashing.sha256().newHasher();
    for (Path input : inputs) {
      hasher.putBytes(Files.readAllBytes(input));
    }
    String wanted = hasher.hash().toString();
    Path stamp = map.resolve(stampFile);
    if (Files.exists(stamp) && Files.readString(stamp).equals(wanted)) {
      return;
    }
    if (new ProcessBuilder(command).directory(map.toFile()).inheritIO().start().waitFor() != 0) {
      throw new IOException("`" + String.join(" ", command) + "` failed in " + map);
    }
    Files.writeString(stamp, wanted);
  }
}
