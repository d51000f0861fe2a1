package dev.coppice.server.language.jvm.maven;

import com.google.common.base.CharMatcher;
import dev.coppice.server.index.Disk;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.aether.util.version.GenericVersionScheme;
import org.eclipse.aether.version.InvalidVersionSpecificationException;
import org.eclipse.aether.version.Version;
import org.eclipse.aether.version.VersionConstraint;
import org.eclipse.aether.version.VersionScheme;
import org.jspecify.annotations.Nullable;

/** The artifacts that are installed: in Maven's local repository, and maybe in Gradle's cache. */
public final class Repository {
  /** Coordinates become folder names, so none may hold a separator or be a step upwards. */
  private static final CharMatcher IN_NAME =
      CharMatcher.inRange('a', 'z')
          .or(CharMatcher.inRange('A', 'Z'))
          .or(CharMatcher.inRange('0', '9'))
          .or(CharMatcher.anyOf("._-+~@"));

  private final Disk disk;
  private final Path maven;
  private final @Nullable Path gradle;
  private final VersionScheme scheme = new GenericVersionScheme();

  /**
   * @param gradle the folder {@code files-2.1} of Gradle's cache, which is asked first
   */
  public Repository(Disk disk, Path maven, @Nullable Path gradle) {
    this.disk = disk;
    this.maven = maven;
    this.gradle = gradle;
  }

  /** The sources jar beside a jar. Gradle keeps each file in a folder named after its hash. */
  public static Optional<Path> sourcesOf(Disk disk, Path jar) {
    String name = String.valueOf(jar.getFileName()).replaceFirst("\\.jar$", "-sources.jar");
    List<Path> places = new ArrayList<>(List.of(jar.resolveSibling(name)));
    Path version = jar.resolve("../..").normalize();
    if (version.resolve("../../..").normalize().endsWith("files-2.1")) {
      disk.list(version, "").forEach(hash -> places.add(hash.resolve(name)));
    }
    return places.stream().filter(place -> existing(disk, place, "jar") != null).findFirst();
  }

  boolean isGradles() {
    return gradle != null;
  }

  /** The real path of an artifact's file; null if it is not installed. */
  @Nullable Path file(
      String group, String artifact, String version, String classifier, String ending) {
    if (!isName(group)
        || !isName(artifact)
        || !isName(version)
        || !IN_NAME.matchesAllOf(classifier)) {
      return null;
    }
    String name =
        artifact + "-" + version + (classifier.isEmpty() ? "" : "-" + classifier) + "." + ending;
    if (gradle != null) {
      for (Path hash : disk.list(gradle.resolve(group).resolve(artifact).resolve(version), "")) {
        Path file = existing(disk, hash.resolve(name), ending);
        if (file != null) {
          return file;
        }
      }
    }
    return existing(disk, folder(group, artifact).resolve(version).resolve(name), ending);
  }

  @Nullable Path pom(String group, String artifact, String version) {
    return file(group, artifact, version, "", "pom");
  }

  /**
   * The version that a build took for what a manifest asks. For a range, that is the highest one
   * installed. If nothing is installed that fits, it is the text as it was.
   */
  String choose(String group, String artifact, String asked) {
    boolean isLatest = asked.equals("LATEST") || asked.equals("RELEASE");
    if (!isLatest && !asked.startsWith("[") && !asked.startsWith("(")) {
      return asked;
    }
    try {
      VersionConstraint range = scheme.parseVersionConstraint(isLatest ? "[0,)" : asked);
      List<Version> fitting =
          versions(group, artifact).stream().filter(range::containsVersion).toList();
      // A build fetches the POM of each version in a range, and the jar of only one.
      for (String ending : List.of("jar", "pom")) {
        for (int i = fitting.size() - 1; i >= 0; i--) {
          if (file(group, artifact, fitting.get(i).toString(), "", ending) != null) {
            return fitting.get(i).toString();
          }
        }
      }
    } catch (InvalidVersionSpecificationException e) {
      // Then it is reported as not installed.
    }
    return asked;
  }

  /** The lowest version from this one on that has such a file installed; else this one. */
  String atLeast(String group, String artifact, String version, String ending) {
    if (file(group, artifact, version, "", ending) != null) {
      return version;
    }
    Version least = parse(version);
    return versions(group, artifact).stream()
        .filter(each -> each.compareTo(least) > 0)
        .map(Version::toString)
        .filter(each -> file(group, artifact, each, "", ending) != null)
        .findFirst()
        .orElse(version);
  }

  Version parse(String version) {
    try {
      return scheme.parseVersion(version);
    } catch (InvalidVersionSpecificationException e) {
      throw new AssertionError("any text is a version", e);
    }
  }

  private List<Version> versions(String group, String artifact) {
    List<Path> folders = new ArrayList<>();
    if (isName(group) && isName(artifact)) {
      folders.addAll(disk.list(folder(group, artifact), ""));
      if (gradle != null) {
        folders.addAll(disk.list(gradle.resolve(group).resolve(artifact), ""));
      }
    }
    return folders.stream()
        .filter(disk::isFolder)
        .map(each -> parse(String.valueOf(each.getFileName())))
        .sorted()
        .toList();
  }

  private Path folder(String group, String artifact) {
    return maven.resolve(group.replace('.', '/')).resolve(artifact);
  }

  private static @Nullable Path existing(Disk disk, Path file, String ending) {
    Path real = disk.real(file);
    return real != null && real.toString().endsWith("." + ending) ? real : null;
  }

  private static boolean isName(String part) {
    return !part.isEmpty() && !part.startsWith(".") && IN_NAME.matchesAllOf(part);
  }
}
