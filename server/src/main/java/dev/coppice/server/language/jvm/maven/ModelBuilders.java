package dev.coppice.server.language.jvm.maven;

import com.google.common.base.Strings;
import dev.coppice.server.index.Disk;
import java.io.File;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.apache.maven.model.ActivationFile;
import org.apache.maven.model.Model;
import org.apache.maven.model.Profile;
import org.apache.maven.model.building.DefaultModelBuilderFactory;
import org.apache.maven.model.building.DefaultModelProcessor;
import org.apache.maven.model.building.ModelBuildingRequest;
import org.apache.maven.model.building.ModelProblemCollector;
import org.apache.maven.model.building.ModelProcessor;
import org.apache.maven.model.interpolation.ModelInterpolator;
import org.apache.maven.model.interpolation.StringVisitorModelInterpolator;
import org.apache.maven.model.profile.ProfileActivationContext;
import org.apache.maven.model.profile.activation.JdkVersionProfileActivator;
import org.apache.maven.model.profile.activation.OperatingSystemProfileActivator;
import org.apache.maven.model.profile.activation.ProfileActivator;
import org.apache.maven.model.profile.activation.PropertyProfileActivator;
import org.apache.maven.model.superpom.SuperPomProvider;
import org.apache.maven.model.validation.ModelValidator;
import org.codehaus.plexus.interpolation.InterpolationPostProcessor;
import org.codehaus.plexus.interpolation.ValueSource;
import org.jspecify.annotations.Nullable;

/** Sets up Maven's model builder so that it reads no file itself and rejects no POM. */
final class ModelBuilders extends DefaultModelBuilderFactory {
  /** Properties that each name the next twice grow without end. No real POM comes near this. */
  private static final int MOST_EXPANDED_CHARS = 20_000_000;

  private static final int CHARS_PER_EXPANSION = 20;

  private final Disk disk;

  ModelBuilders(Disk disk) {
    this.disk = disk;
  }

  @Override
  protected ModelProcessor newModelProcessor() {
    return new DefaultModelProcessor() {
      @Override
      public Model read(InputStream unused, Map<String, ?> options) {
        return ((PomSource) Objects.requireNonNull(options.get(SOURCE))).model;
      }
    };
  }

  /** The real one only sets folders, plugins and repositories. */
  @Override
  protected SuperPomProvider newSuperPomProvider() {
    return version -> new Model();
  }

  @Override
  protected ModelValidator newModelValidator() {
    return new ModelValidator() {
      @Override
      public void validateRawModel(
          Model model, ModelBuildingRequest request, ModelProblemCollector problems) {}

      @Override
      public void validateEffectiveModel(
          Model model, ModelBuildingRequest request, ModelProblemCollector problems) {}
    };
  }

  @Override
  protected ModelInterpolator newModelInterpolator() {
    return new StringVisitorModelInterpolator() {
      /** Parents pass on hundreds of properties, which need expanding only where they are used. */
      @Override
      protected List<ValueSource> createValueSources(
          Model model, File folder, ModelBuildingRequest request, ModelProblemCollector problems) {
        List<ValueSource> sources = super.createValueSources(model, folder, request, problems);
        model.setProperties(new Properties());
        model.setProfiles(new ArrayList<>());
        return sources;
      }

      @Override
      protected List<InterpolationPostProcessor> createPostProcessors(
          Model model, File folder, ModelBuildingRequest request) {
        return List.of(new ExpansionLimit());
      }
    }.setVersionPropertiesProcessor(newModelVersionPropertiesProcessor());
  }

  @Override
  protected ProfileActivator[] newProfileActivators() {
    return new ProfileActivator[] {
      new JdkVersionProfileActivator(),
      new OperatingSystemProfileActivator(),
      new PropertyProfileActivator(),
      new FileActivator()
    };
  }

  private static final class ExpansionLimit implements InterpolationPostProcessor {
    private long chars;

    @Override
    public @Nullable Object execute(String expression, Object value) {
      chars += CHARS_PER_EXPANSION + String.valueOf(value).length();
      if (chars > MOST_EXPANDED_CHARS) {
        throw new TooLarge("its properties expand without end");
      }
      return null;
    }
  }

  /** Looks through the {@link Disk}, so that a change to the file renews the class path. */
  private final class FileActivator implements ProfileActivator {
    @Override
    public boolean isActive(
        Profile profile, ProfileActivationContext context, ModelProblemCollector problems) {
      ActivationFile condition = profile.getActivation().getFile();
      boolean wanted = !Strings.isNullOrEmpty(condition.getExists());
      String name = wanted ? condition.getExists() : condition.getMissing();
      File folder = context.getProjectDirectory();
      Path file = folder == null || name == null ? null : Workspace.resolve(folder.toPath(), name);
      return file != null && disk.exists(file) == wanted;
    }

    @Override
    public boolean presentInConfig(
        Profile profile, ProfileActivationContext context, ModelProblemCollector problems) {
      return profile.getActivation() != null && profile.getActivation().getFile() != null;
    }
  }
}
