package dev.coppice.server.language.jvm;

import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.project.Inventory;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.JvmFacts;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Language;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells the classes that a container finds on the class path, by their annotations. */
final class Scanning {
  private static final Pattern CONTAINER =
      Pattern.compile(
          "(org\\.springframework\\.(?!lang|util|format|validation)|(jakarta|javax)\\."
              + "(inject|enterprise|ejb|persistence|ws|servlet|websocket|faces|jws|interceptor)"
              + "|io\\.(micronaut|quarkus)|org\\.(apache\\.(ibatis|dubbo|maven\\.plugins)|mapstruct|aspectj|osgi"
              + "|hibernate\\.annotations|eclipse\\.microprofile|koin)|com\\.google\\.auto\\.service"
              + "|org\\.apache\\.logging\\.log4j\\.core\\.config\\.plugins|dagger|io\\.cucumber).*");

  /** Found by what they extend. */
  private static final Pattern SUPERTYPE =
      Pattern.compile("org\\.springframework\\.data\\..*Repository|org\\.flywaydb\\..*Migration");

  private static final Pattern ANNOTATION = Pattern.compile("@([\\w.]+)");

  private final Inventory inventory;
  private final Map<SourceFile, Boolean> known = new HashMap<>();

  Scanning(Inventory inventory) {
    this.inventory = inventory;
  }

  /** Spares a workspace without any container the reading of its files. */
  private record InUse(boolean any) {}

  private boolean isInUse() {
    Snapshot snapshot = inventory.snapshot();
    return snapshot
        .memo()
        .get(
            InUse.class,
            () -> new InUse(snapshot.files().stream().anyMatch(Scanning::importsContainer)))
        .any;
  }

  private static boolean importsContainer(SourceFile file) {
    return file.language().isKin(Language.JAVA)
        && file.summary().imports().get().stream()
            .map(Import::specifier)
            .filter(name -> name.indexOf('.') > 0 && !name.startsWith("java."))
            .anyMatch(
                name -> CONTAINER.matcher(name).matches() || SUPERTYPE.matcher(name).matches());
  }

  boolean finds(SourceFile file) {
    if (!isInUse()) {
      return false;
    }
    Boolean found = known.putIfAbsent(file, false); // For annotations that bear each other.
    if (found == null) {
      found = decide(file);
      known.put(file, found);
    }
    return found;
  }

  private boolean decide(SourceFile file) {
    Set<String> annotations = new HashSet<>();
    ANNOTATION
        .matcher(inventory.text(file.path()))
        .results()
        .forEach(each -> annotations.add(each.group(1)));
    for (Import each : file.summary().imports().get()) {
      String name = each.specifier();
      boolean annotates =
          each.is(JvmFacts.JvmForm.ON_DEMAND)
              ? !annotations.isEmpty()
              : annotations.contains(name)
                  || annotations.contains(name.substring(name.lastIndexOf('.') + 1));
      if (SUPERTYPE.matcher(name).matches()
          || (annotates && (CONTAINER.matcher(name).matches() || isOwnStereotype(file, name)))) {
        return true;
      }
    }
    return false;
  }

  /** An annotation of the workspace passes on those that it bears. */
  private boolean isOwnStereotype(SourceFile user, String written) {
    int dot = written.lastIndexOf('.');
    String packageName = dot < 0 ? user.summary().packageName() : written.substring(0, dot);
    int key = Keys.global(Keys.hash(packageName), Keys.hash(written.substring(dot + 1)));
    return inventory.snapshot().declaring(key).stream().anyMatch(this::finds);
  }
}
