package dev.coppice.server.language.jvm;

import dev.coppice.server.index.Cancellation;
import dev.coppice.server.language.jvm.maven.Resolved;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A folder with a Maven or Gradle manifest, and its two class paths. Thread-safe. */
final class Project {
  private final Builds builds;
  private final Path folder;
  private volatile @Nullable Roots main;
  private volatile @Nullable Roots all;
  private Builds.@Nullable Outcome outcome;

  Project(Builds builds, Path folder) {
    this.builds = builds;
    this.folder = folder;
  }

  Path folder() {
    return folder;
  }

  Resolved resolved(Cancellation cancellation) {
    return outcome(cancellation).resolved();
  }

  /** Whether a file is main code: by its source set, or else unless it looks like a test. */
  boolean isMain(Path file, boolean looksLikeTest) {
    Path sources = folder.resolve("src");
    if (file.startsWith(sources.resolve("main"))) {
      return true;
    }
    String sourceSet =
        file.startsWith(sources) ? sources.relativize(file).getName(0).toString() : "";
    return !looksLikeTest && !sourceSet.toLowerCase(Locale.ROOT).contains("test");
  }

  /** What its main code can see, or all that its tests can. */
  Roots roots(boolean forTests, Cancellation cancellation) {
    Roots known = forTests ? all : main;
    return known != null && known.isCurrent() ? known : open(forTests, cancellation);
  }

  /** Whether a library's files come from one of its jars. This opens no other jar. */
  boolean uses(Path libraryRoot, Cancellation cancellation) {
    return outcome(cancellation).resolved().jars().stream()
        .anyMatch(jar -> builds.jar(jar.path()).owns(libraryRoot));
  }

  private synchronized Builds.Outcome outcome(Cancellation cancellation) {
    if (outcome == null) {
      outcome = builds.resolve(folder, cancellation);
    }
    return outcome;
  }

  private synchronized Roots open(boolean forTests, Cancellation cancellation) {
    Builds.Outcome build = outcome(cancellation);
    Resolved resolved = build.resolved();
    List<Root> entries = new ArrayList<>(List.of(builds.generated(folder, false)));
    if (forTests) {
      entries.add(builds.generated(folder, true));
    }
    resolved.modules().forEach(module -> entries.add(builds.generated(module, false)));
    List<Compiled> jars =
        resolved.jars().stream()
            .filter(jar -> forTests || jar.main())
            .map(jar -> builds.jar(jar.path()))
            .toList();
    entries.addAll(jars);
    List<String> missing =
        new ArrayList<>(
            jars.parallelStream()
                .map(Compiled::damage)
                .filter(damage -> !damage.isEmpty())
                .toList());
    missing.addAll(resolved.missing());
    Roots roots =
        new Roots(
            entries, missing.isEmpty() && (!forTests || resolved.missingForTests().isEmpty()));
    if (forTests) {
      all = roots;
    } else {
      main = roots;
    }
    if (forTests || all == null) {
      missing.addAll(forTests ? resolved.missingForTests() : List.of());
      builds.report(build, missing);
    }
    return roots;
  }
}
