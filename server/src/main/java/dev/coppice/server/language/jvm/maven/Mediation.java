package dev.coppice.server.language.jvm.maven;

import dev.coppice.server.index.Cancellation;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.maven.model.DistributionManagement;
import org.apache.maven.model.Model;
import org.apache.maven.model.Relocation;
import org.apache.maven.repository.internal.ArtifactDescriptorReaderDelegate;
import org.apache.maven.repository.internal.MavenRepositorySystemUtils;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.ArtifactProperties;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.collection.DependencyCollectionException;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.DependencyNode;
import org.eclipse.aether.impl.RemoteRepositoryManager;
import org.eclipse.aether.internal.impl.collect.bf.BfDependencyCollector;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.repository.RepositoryPolicy;
import org.eclipse.aether.resolution.ArtifactDescriptorRequest;
import org.eclipse.aether.resolution.ArtifactDescriptorResult;
import org.eclipse.aether.resolution.VersionRangeRequest;
import org.eclipse.aether.resolution.VersionRangeResult;
import org.eclipse.aether.util.graph.selector.AndDependencySelector;
import org.eclipse.aether.util.graph.selector.ScopeDependencySelector;
import org.eclipse.aether.util.graph.transformer.ConflictResolver;
import org.eclipse.aether.util.graph.transformer.JavaScopeDeriver;
import org.eclipse.aether.util.graph.transformer.JavaScopeSelector;
import org.eclipse.aether.util.graph.transformer.SimpleOptionalitySelector;
import org.eclipse.aether.version.Version;
import org.eclipse.aether.version.VersionConstraint;
import org.jspecify.annotations.Nullable;

/**
 * Follows one project's dependencies and picks a version of each, by Maven's resolver. With
 * Gradle's cache the highest version wins, and else the nearest.
 */
public final class Mediation {
  /** Exclusions can make a graph grow exponentially. Real ones have some tens of thousands. */
  private static final int MOST_EDGES = 1_000_000;

  /** That build POMs side by side. */
  private static final int MOST_THREADS = 4;

  private static final Set<String> MAIN_SCOPES = Set.of("compile", "provided", "system");

  private final Poms poms;
  private final Repository repository;
  private final Cancellation cancellation;
  private final DefaultRepositorySystemSession session = MavenRepositorySystemUtils.newSession();
  private final Map<Path, Resolved.Jar> jars = new LinkedHashMap<>();
  private final List<Path> modules = new ArrayList<>();
  private final Set<String> missing = new LinkedHashSet<>();
  private final Set<String> missingForTests = new LinkedHashSet<>();
  private final AtomicInteger edges = new AtomicInteger();

  private Mediation(Poms poms, Cancellation cancellation) {
    this.poms = poms;
    this.repository = poms.repository();
    this.cancellation = cancellation;
    session.setConfigProperty(
        "aether.dependencyCollector.bf.threads",
        Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors()));
    if (repository.isGradles()) {
      // Gradle compiles nothing against what a library needs only at run time.
      session.setDependencySelector(
          new AndDependencySelector(
              session.getDependencySelector(), new ScopeDependencySelector("runtime")));
      // The collector skips what lies below a farther version, which here may yet win.
      session.setConfigProperty("aether.dependencyCollector.bf.skipper", false);
      session.setDependencyGraphTransformer(
          new ConflictResolver(
              new Highest(),
              new JavaScopeSelector(),
              new SimpleOptionalitySelector(),
              new JavaScopeDeriver()));
    }
  }

  /** For a project of the workspace. */
  public static Resolved of(Path pom, Poms poms, Cancellation cancellation) {
    return new Mediation(poms, cancellation).resolve(poms.ofProject(pom));
  }

  /** For a model that was made from another kind of manifest. */
  public static Resolved of(Model model, Poms poms, Cancellation cancellation) {
    return new Mediation(poms, cancellation).resolve(poms.of(model));
  }

  private Resolved resolve(Poms.Effective project) {
    missing.addAll(project.missing());
    Model model = project.model();
    ArtifactDescriptorResult direct = new ArtifactDescriptorResult(new ArtifactDescriptorRequest());
    new ArtifactDescriptorReaderDelegate().populateResult(session, direct, model);
    CollectRequest request = new CollectRequest();
    request.setRootArtifact(
        new DefaultArtifact(model.getGroupId(), model.getArtifactId(), "pom", model.getVersion()));
    request.setDependencies(direct.getDependencies());
    request.setManagedDependencies(direct.getManagedDependencies());
    DependencyNode root;
    try {
      root =
          new BfDependencyCollector(new NoRemotes(), this::describe, this::choose)
              .collectDependencies(session, request)
              .getRoot();
    } catch (DependencyCollectionException | TooLarge | StackOverflowError e) {
      cancellation.check(); // The collector wraps whatever is thrown inside it.
      return Resolved.failed("its dependencies (they form too large a graph, or none at all)");
    }
    root.getChildren().forEach(child -> collect(child, true));
    missingForTests.removeAll(missing);
    return new Resolved(
        List.copyOf(jars.values()), modules, List.copyOf(missing), List.copyOf(missingForTests));
  }

  private VersionRangeResult choose(RepositorySystemSession unused, VersionRangeRequest request) {
    cancellation.check();
    if (edges.incrementAndGet() > MOST_EDGES) {
      throw new TooLarge("too many dependencies");
    }
    Artifact artifact = request.getArtifact();
    String group = artifact.getGroupId();
    String name = artifact.getArtifactId();
    String version = artifact.getBaseVersion();
    if (repository.isGradles() && version.isEmpty()) {
      version = "LATEST"; // A plugin or a script that we cannot run gives it.
    }
    version = repository.choose(group, name, version);
    if (repository.isGradles()) {
      version = repository.atLeast(group, name, version, "pom");
    }
    Version chosen = repository.parse(version);
    return new VersionRangeResult(request)
        .addVersion(chosen)
        .setVersionConstraint(new Preferred(chosen));
  }

  private ArtifactDescriptorResult describe(
      RepositorySystemSession unused, ArtifactDescriptorRequest request) {
    ArtifactDescriptorResult result = new ArtifactDescriptorResult(request);
    Artifact artifact = request.getArtifact();
    Set<String> seen = new HashSet<>();
    for (Poms.Effective pom = pomOf(artifact); pom != null; pom = pomOf(artifact)) {
      DistributionManagement distribution = pom.model().getDistributionManagement();
      Relocation moved = distribution == null ? null : distribution.getRelocation();
      if (moved == null || !seen.add(artifact.toString())) {
        new ArtifactDescriptorReaderDelegate().populateResult(session, result, pom.model());
        break;
      }
      result.addRelocation(artifact);
      artifact =
          new DefaultArtifact(
              Objects.requireNonNullElse(moved.getGroupId(), artifact.getGroupId()),
              Objects.requireNonNullElse(moved.getArtifactId(), artifact.getArtifactId()),
              artifact.getClassifier(),
              artifact.getExtension(),
              Objects.requireNonNullElse(moved.getVersion(), artifact.getVersion()),
              artifact.getProperties(),
              (File) null);
    }
    // The collector would follow a relocation that leads back to its start for ever.
    if (seen.contains(artifact.toString())) {
      return result.setRelocations(null).setArtifact(request.getArtifact());
    }
    return result.setArtifact(artifact);
  }

  private Poms.@Nullable Effective pomOf(Artifact artifact) {
    return poms.of(artifact.getGroupId(), artifact.getArtifactId(), artifact.getVersion());
  }

  /** Maven's class path lists each dependency before those that it brings. */
  private void collect(DependencyNode node, boolean direct) {
    Dependency dependency = node.getDependency();
    Artifact artifact = dependency.getArtifact();
    boolean main = MAIN_SCOPES.contains(dependency.getScope());
    Set<String> lacks = main ? missing : missingForTests;
    String id =
        String.join(":", artifact.getGroupId(), artifact.getArtifactId(), artifact.getVersion());
    Path module =
        poms.module(artifact.getGroupId(), artifact.getArtifactId(), artifact.getVersion());
    String systemPath = artifact.getProperty(ArtifactProperties.LOCAL_PATH, null);
    Poms.Effective pom = systemPath == null ? pomOf(artifact) : null;
    if (pom != null) {
      lacks.addAll(pom.missing());
    }
    if (module != null) {
      modules.add(Objects.requireNonNull(module.getParent()));
    } else if (systemPath != null || artifact.getExtension().equals("jar")) {
      Path jar =
          systemPath != null
              ? poms.workspace().jar(Workspace.resolve(Path.of(""), systemPath))
              : jarOf(artifact);
      if (jar != null) {
        jars.merge(jar, new Resolved.Jar(jar, main), (first, next) -> main ? next : first);
      } else if (pom != null && pom.model().getPackaging().equals("aar")) {
        lacks.add(id + " (an Android archive, which is not read)");
      } else if (pom == null || needsJar(pom.model(), direct)) {
        lacks.add(id);
      }
    } else if (pom == null) {
      lacks.add(id);
    }
    node.getChildren().forEach(child -> collect(child, false));
  }

  /** Gradle's own metadata, which is not read, may say that a library has no jar. */
  private boolean needsJar(Model pom, boolean direct) {
    return !repository.isGradles() || (direct && !pom.getPackaging().equals("pom"));
  }

  private @Nullable Path jarOf(Artifact artifact) {
    String group = artifact.getGroupId();
    String name = artifact.getArtifactId();
    Path jar = repository.file(group, name, artifact.getVersion(), artifact.getClassifier(), "jar");
    if (jar != null || !repository.isGradles()) {
      return jar;
    }
    // Gradle takes a multiplatform library's variant for the JVM, and constraints that no POM
    // states may have raised the version.
    for (String variant : List.of(name + "-jvm", name)) {
      jar =
          repository.file(
              group,
              variant,
              repository.atLeast(group, variant, artifact.getVersion(), "jar"),
              artifact.getClassifier(),
              "jar");
      if (jar != null) {
        return jar;
      }
    }
    return null;
  }

  private static final class Highest extends ConflictResolver.VersionSelector {
    @Override
    public void selectVersion(ConflictResolver.ConflictContext context) {
      Comparator<ConflictResolver.ConflictItem> byVersion =
          Comparator.comparing(item -> item.getNode().getVersion());
      context.setWinner(
          Collections.max(context.getItems(), byVersion.thenComparing(item -> -item.getDepth())));
    }
  }

  /** A version that gives way in a conflict. */
  private record Preferred(Version version) implements VersionConstraint {
    @Override
    public org.eclipse.aether.version.@Nullable VersionRange getRange() {
      return null;
    }

    @Override
    public Version getVersion() {
      return version;
    }

    @Override
    public boolean containsVersion(Version other) {
      return version.equals(other);
    }
  }

  private static final class NoRemotes implements RemoteRepositoryManager {
    @Override
    public List<RemoteRepository> aggregateRepositories(
        RepositorySystemSession session,
        List<RemoteRepository> dominant,
        List<RemoteRepository> recessive,
        boolean raw) {
      return List.of();
    }

    @Override
    public RepositoryPolicy getPolicy(
        RepositorySystemSession session,
        RemoteRepository remote,
        boolean releases,
        boolean snapshots) {
      return new RepositoryPolicy(false, null, null);
    }
  }
}
