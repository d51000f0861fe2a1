package dev.coppice.server.language.jvm.maven;

import com.google.common.base.Suppliers;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.DependencyManagement;
import org.apache.maven.model.Model;
import org.apache.maven.model.Parent;
import org.apache.maven.model.building.DefaultModelBuildingRequest;
import org.apache.maven.model.building.ModelBuilder;
import org.apache.maven.model.building.ModelBuildingException;
import org.apache.maven.model.building.ModelBuildingRequest;
import org.apache.maven.model.building.ModelCache;
import org.apache.maven.model.building.ModelProblem;
import org.apache.maven.model.resolution.ModelResolver;
import org.jspecify.annotations.Nullable;

/**
 * Effective POMs, with their parents, BOMs, profiles and properties applied. Each is built once.
 * Thread-safe.
 */
public final class Poms {
  /**
   * A POM as far as it could be built.
   *
   * @param missing the parents and BOMs that it had to do without, or its own fault
   */
  record Effective(Model model, List<String> missing) {}

  private final Workspace workspace;
  private final Repository repository;
  private final Reactor reactor;
  private final MavenSettings settings;
  private final Properties system = new Properties();
  private final ModelBuilder builder;
  private final Map<Path, Supplier<PomSource>> sources = new ConcurrentHashMap<>();
  private final Map<Path, Supplier<Effective>> built = new ConcurrentHashMap<>();

  /** Each imported BOM that was whole, as the builder keeps it. */
  private final Map<String, Object> boms = new ConcurrentHashMap<>();

  public Poms(
      Workspace workspace,
      Repository repository,
      Reactor reactor,
      MavenSettings settings,
      String javaVersion) {
    this.workspace = workspace;
    this.repository = repository;
    this.reactor = reactor;
    this.settings = settings;
    builder = new ModelBuilders(workspace.disk()).newInstance();
    system.setProperty("java.version", javaVersion);
    for (String name : List.of("os.name", "os.arch", "os.version")) {
      system.setProperty(name, System.getProperty(name));
    }
  }

  Workspace workspace() {
    return workspace;
  }

  Repository repository() {
    return repository;
  }

  /** The POM of one of the workspace's modules, if it has these coordinates. */
  @Nullable Path module(String group, String artifact, String version) {
    return reactor.find(group, artifact, version);
  }

  /** Null if there is no such POM. */
  @Nullable Effective of(String group, String artifact, String version) {
    Path module = module(group, artifact, version);
    if (module != null) {
      return ofProject(module);
    }
    Path pom = repository.pom(group, artifact, version);
    return pom == null ? null : once(built, pom, () -> build(source(pom, false), null));
  }

  Effective ofProject(Path pom) {
    return once(built, pom, () -> build(source(pom, true), pom));
  }

  /** Applies the BOMs that a model imports. */
  Effective of(Model model) {
    return build(PomSource.of(model), null);
  }

  private static <T> T once(Map<Path, Supplier<T>> known, Path pom, Supplier<T> compute) {
    return known.computeIfAbsent(pom, unused -> Suppliers.memoize(compute::get)).get();
  }

  private PomSource source(Path pom, boolean isProject) {
    return once(
        sources,
        pom,
        () ->
            isProject
                ? PomSource.read(pom, workspace.text(pom), relative -> parentAt(pom, relative))
                : PomSource.read(pom, workspace.disk().consult(pom), relative -> null));
  }

  private @Nullable PomSource parentAt(Path child, String relative) {
    Path path =
        Workspace.resolve(Objects.requireNonNull(child.getParent()), relative.replace('\\', '/'));
    Path file =
        workspace.buildFile(
            path != null && workspace.disk().isFolder(path) ? path.resolve("pom.xml") : path);
    return file == null || file.equals(child) ? null : source(file, true);
  }

  private Effective build(PomSource source, @Nullable Path project) {
    if (!source.fault.isEmpty()) {
      return new Effective(source.model, List.of(source.fault));
    }
    Set<String> missing = new LinkedHashSet<>();
    DefaultModelBuildingRequest request = new DefaultModelBuildingRequest();
    request.setModelSource(source);
    request.setValidationLevel(ModelBuildingRequest.VALIDATION_LEVEL_MINIMAL);
    request.setSystemProperties(system);
    request.setModelResolver(new Parents(missing));
    request.setModelCache(new Boms(missing));
    if (project != null) {
      // A copy, since only the project itself has its folder, and not those that it is a parent of.
      request.setRawModel(source.model.clone());
      request.setPomFile(new File(project.toString()));
      request.getRawModel().setPomFile(request.getPomFile());
      request.getUserProperties().putAll(settings.properties());
      for (String id : settings.profiles()) {
        boolean off = id.startsWith("!") || id.startsWith("-");
        (off ? request.getInactiveProfileIds() : request.getActiveProfileIds())
            .add(id.replaceFirst("^[-+!?]+", ""));
      }
    }
    Model model = null;
    String fault = "";
    try {
      model = builder.build(request).getEffectiveModel();
    } catch (ModelBuildingException e) {
      model = e.getModel();
      fault =
          e.getProblems().stream()
              .filter(each -> each.getSeverity() != ModelProblem.Severity.WARNING)
              .map(ModelProblem::getMessage)
              .findFirst()
              .orElse("");
    } catch (TooLarge e) {
      fault = String.valueOf(e.getMessage());
    } catch (RuntimeException | StackOverflowError e) { // Maven counts on having validated it.
      fault = "not a valid POM";
    }
    if (!fault.isEmpty()) {
      missing.add(source.getLocation() + " (" + fault + ")");
    }
    return new Effective(model == null ? new Model() : model, List.copyOf(missing));
  }

  /** Finds parents and BOMs, in the workspace or the repository and nowhere else. */
  private final class Parents implements ModelResolver {
    private final Set<String> missing;

    Parents(Set<String> missing) {
      this.missing = missing;
    }

    @Override
    public PomSource resolveModel(String group, String artifact, String asked) {
      String version = repository.choose(group, artifact, asked);
      Path module = module(group, artifact, version);
      Path pom = module != null ? module : repository.pom(group, artifact, version);
      PomSource source = pom == null ? null : source(pom, module != null);
      if (source != null && source.fault.isEmpty()) {
        return source;
      }
      missing.add(source != null ? source.fault : String.join(":", group, artifact, version));
      return PomSource.empty(group, artifact, version);
    }

    @Override
    public PomSource resolveModel(Parent parent) {
      return resolveModel(
          String.valueOf(parent.getGroupId()),
          String.valueOf(parent.getArtifactId()),
          String.valueOf(parent.getVersion()));
    }

    @Override
    public PomSource resolveModel(Dependency bom) {
      return resolveModel(bom.getGroupId(), bom.getArtifactId(), bom.getVersion());
    }

    @Override
    public void addRepository(org.apache.maven.model.Repository remote) {}

    @Override
    public void addRepository(org.apache.maven.model.Repository remote, boolean replace) {}

    @Override
    public ModelResolver newCopy() {
      return this;
    }
  }

  /**
   * Keeps imported BOMs. One is not kept while something is missing, so that each POM which imports
   * it learns of that. Parents are kept by their paths instead, which two workspaces cannot share.
   */
  private final class Boms implements ModelCache {
    private final Set<String> missing;
    private final Map<String, Object> incomplete = new HashMap<>();

    Boms(Set<String> missing) {
      this.missing = missing;
    }

    @Override
    public void put(String group, String artifact, String version, String tag, Object data) {
      if (data instanceof DependencyManagement) {
        (missing.isEmpty() ? boms : incomplete)
            .put(String.join(":", group, artifact, version, tag), data);
      }
    }

    @Override
    public @Nullable Object get(String group, String artifact, String version, String tag) {
      String key = String.join(":", group, artifact, version, tag);
      return boms.getOrDefault(key, incomplete.get(key));
    }
  }
}
