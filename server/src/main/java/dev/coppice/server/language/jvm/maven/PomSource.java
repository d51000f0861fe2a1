package dev.coppice.server.language.jvm.maven;

import com.google.common.base.Strings;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.apache.maven.model.Activation;
import org.apache.maven.model.ActivationFile;
import org.apache.maven.model.DistributionManagement;
import org.apache.maven.model.Model;
import org.apache.maven.model.Profile;
import org.apache.maven.model.building.ModelSource2;
import org.apache.maven.model.io.xpp3.MavenXpp3Reader;
import org.codehaus.plexus.util.xml.pull.XmlPullParserException;
import org.jspecify.annotations.Nullable;

/**
 * A POM as Maven's model builder takes it: already read, and cut down to what decides dependencies,
 * since building copies a model and its parents many times. The parser expands no entities that a
 * document declares.
 */
final class PomSource implements ModelSource2 {
  private final Path path;
  private final Function<String, @Nullable PomSource> related;
  final Model model;

  /** Why the model is empty, for the user; empty if it was read. */
  final String fault;

  private PomSource(
      Path path, Model model, String fault, Function<String, @Nullable PomSource> related) {
    this.path = path;
    this.model = model;
    this.fault = fault;
    this.related = related;
  }

  /** {@code related} finds a parent by its relative path. */
  static PomSource read(
      Path path, @Nullable String text, Function<String, @Nullable PomSource> related) {
    try {
      Model model = new MavenXpp3Reader().read(new StringReader(Strings.nullToEmpty(text)), false);
      return new PomSource(path, cutDown(model), "", related);
    } catch (IOException | XmlPullParserException | RuntimeException e) {
      String line =
          e instanceof XmlPullParserException xml && xml.getLineNumber() > 0
              ? " at line " + xml.getLineNumber()
              : "";
      return new PomSource(path, new Model(), path + " (not a valid POM" + line + ")", related);
    }
  }

  /** Stands in for a parent or a BOM that cannot be had, so that the rest is still resolved. */
  static PomSource empty(String group, String artifact, String version) {
    Model model = new Model();
    model.setGroupId(group);
    model.setArtifactId(artifact);
    model.setVersion(version);
    model.setPackaging("pom");
    return of(model);
  }

  /** A model that no file holds. */
  static PomSource of(Model model) {
    return new PomSource(Path.of("pom.xml"), model, "", relative -> null);
  }

  private static Model cutDown(Model whole) {
    Model model = new Model();
    model.setParent(whole.getParent());
    model.setGroupId(whole.getGroupId());
    model.setArtifactId(whole.getArtifactId());
    model.setVersion(whole.getVersion());
    model.setPackaging(whole.getPackaging());
    model.setProperties(whole.getProperties());
    model.setDependencies(whole.getDependencies());
    model.setDependencyManagement(whole.getDependencyManagement());
    DistributionManagement distribution = whole.getDistributionManagement();
    if (distribution != null && distribution.getRelocation() != null) {
      model.setDistributionManagement(new DistributionManagement());
      model.getDistributionManagement().setRelocation(distribution.getRelocation());
    }
    // An empty profile counts too where it turns off one that is active by default.
    boolean hasDefault =
        whole.getProfiles().stream()
            .anyMatch(
                each -> each.getActivation() != null && each.getActivation().isActiveByDefault());
    for (Profile each : whole.getProfiles()) {
      if (hasDefault
          || !each.getProperties().isEmpty()
          || !each.getDependencies().isEmpty()
          || each.getDependencyManagement() != null) {
        Profile profile = new Profile();
        profile.setId(each.getId());
        profile.setActivation(isPlain(each.getActivation()) ? each.getActivation() : null);
        profile.setProperties(each.getProperties());
        profile.setDependencies(each.getDependencies());
        profile.setDependencyManagement(each.getDependencyManagement());
        model.addProfile(profile);
      }
    }
    return model;
  }

  /** Maven expands the properties in a condition with no bound, so only the folder's is allowed. */
  private static boolean isPlain(@Nullable Activation activation) {
    if (activation == null) {
      return false;
    }
    List<@Nullable String> texts = new ArrayList<>();
    texts.add(activation.getJdk());
    ActivationFile file = activation.getFile();
    if (file != null) {
      file.setExists(withoutBase(file.getExists()));
      file.setMissing(withoutBase(file.getMissing()));
      Collections.addAll(texts, file.getExists(), file.getMissing());
    }
    if (activation.getProperty() != null) {
      Collections.addAll(
          texts, activation.getProperty().getName(), activation.getProperty().getValue());
    }
    if (activation.getOs() != null) {
      var os = activation.getOs();
      Collections.addAll(texts, os.getName(), os.getFamily(), os.getArch(), os.getVersion());
    }
    return texts.stream().noneMatch(text -> text != null && text.contains("${"));
  }

  private static @Nullable String withoutBase(@Nullable String path) {
    return path == null ? null : path.replace("${basedir}", ".").replace("${project.basedir}", ".");
  }

  @Override
  public @Nullable ModelSource2 getRelatedSource(String relativePath) {
    return related.apply(relativePath);
  }

  @Override
  public URI getLocationURI() {
    return path.toUri();
  }

  @Override
  public InputStream getInputStream() {
    return InputStream.nullInputStream();
  }

  @Override
  public String getLocation() {
    return path.toString();
  }
}
