package dev.coppice.server.project;

import dev.coppice.worker.facts.Language;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How the projects of one family of languages are laid out.
 *
 * @param families those whose files its packages hold
 * @param manifests the names of the files that make their folder a package
 * @param settings the names of the files that configure all code below them, beside the manifests
 * @param loaders the functions that load code by a name which may be computed
 * @param launchers what a test's text holds if it starts a program or drives a browser
 */
public record Ecosystem(
    Set<Language> families,
    Pattern manifests,
    Pattern settings,
    Set<String> loaders,
    List<String> launchers,
    Function<Subproject.Site, Subproject> opener) {

  public boolean holds(Language language) {
    return families.contains(language.family());
  }

  boolean isManifest(String fileName) {
    return manifests.matcher(fileName).matches();
  }

  boolean isSettings(String fileName) {
    return isManifest(fileName) || settings.matcher(fileName).matches();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(this);
  }
}
