package dev.coppice.server.language;

import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Environment;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.LibraryStatus;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.language.c.CProjects;
import dev.coppice.server.language.go.GoProjects;
import dev.coppice.server.language.jvm.JvmProjects;
import dev.coppice.server.language.php.PhpProjects;
import dev.coppice.server.language.python.PythonProjects;
import dev.coppice.server.language.ruby.RubyProjects;
import dev.coppice.server.language.rust.RustProjects;
import dev.coppice.server.language.script.ScriptProjects;
import dev.coppice.server.resolve.ProjectModel;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where each ecosystem's {@link ProjectModel} is registered. */
public final class ProjectModels {
  private ProjectModels() {}

  /** The library file at a path, read now if need be; null if no library holds it. */
  public static @Nullable SourceFile libraryFile(Snapshot snapshot, Path path, Budget budget) {
    Library library = libraryOf(snapshot, path);
    return library == null ? null : snapshot.environment().file(library, path, budget);
  }

  public static @Nullable Library libraryOf(Snapshot snapshot, Path path) {
    SourceFile known = snapshot.libraries().known(path);
    if (known != null) {
      return known.library();
    }
    // Only the headers of C++ go without an ending.
    Language language =
        Objects.requireNonNullElse(
            Language.ofFileName(String.valueOf(path.getFileName())), Language.CPP);
    ProjectModel model = of(snapshot.environment(), language);
    return model == null ? null : model.libraryOf(path);
  }

  /** What is found and what is missing, for all languages in use. */
  public static List<LibraryStatus> survey(Snapshot snapshot, Budget budget) {
    Set<ProjectModel> models = new HashSet<>();
    for (SourceFile file : snapshot.files()) {
      ProjectModel model = of(snapshot.environment(), file.language());
      if (model != null && models.add(model)) {
        model.survey(snapshot, budget);
      }
    }
    return snapshot.environment().statuses();
  }

  private static @Nullable ProjectModel of(Environment environment, Language language) {
    return switch (language.family()) {
      case JAVA, KOTLIN -> JvmProjects.of(environment);
      case TYPESCRIPT -> ScriptProjects.of(environment);
      case PYTHON -> PythonProjects.of(environment);
      case GO -> GoProjects.of(environment);
      case CPP -> CProjects.of(environment);
      case RUST -> RustProjects.of(environment);
      case PHP -> PhpProjects.of(environment);
      case RUBY -> RubyProjects.of(environment);
      default -> null;
    };
  }
}
