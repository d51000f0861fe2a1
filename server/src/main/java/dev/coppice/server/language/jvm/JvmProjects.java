package dev.coppice.server.language.jvm;

import com.google.common.base.Suppliers;
import dev.coppice.server.archive.Unpacked;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Environment;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.resolve.ProjectModel;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The JDK, and the Maven and Gradle projects of a workspace. Binders use {@link ClassPaths}. */
public final class JvmProjects implements ProjectModel {
  private final Path cache;
  private final Supplier<List<Root>> jdk;

  private JvmProjects(Environment environment) {
    cache = environment.host().unpacked().resolve("jvm");
    jdk = Suppliers.memoize(() -> new Jdk(environment).find(cache));
  }

  public static JvmProjects of(Environment environment) {
    return environment.memo().get(JvmProjects.class, () -> new JvmProjects(environment));
  }

  static Library unpackedLibrary(Path folder) {
    return new Library(Unpacked.labelOf(folder), folder, Language.JAVA);
  }

  List<Root> jdk() {
    return jdk.get();
  }

  @Override
  public @Nullable Library libraryOf(Path file) {
    return file.startsWith(cache) && file.getNameCount() > cache.getNameCount() + 1
        ? unpackedLibrary(cache.resolve(file.getName(cache.getNameCount())))
        : null;
  }

  @Override
  public void survey(Snapshot snapshot, Budget budget) {
    jdk();
  }
}
