package dev.coppice.server.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Has npm bundle the map's page, if it changed. Without npm the build goes on without a page. */
public final class MapBundle {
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
    Npm npm = new Npm(map);
    npm.install();
    inputs.addAll(List.of(map.resolve("build.js"), map.resolve("bundle.js")));
    inputs.addAll(Distribution.files(map.resolve("src")));
    npm.runUnlessDone(inputs, "out/.built", "node", "build.js");
  }
}
