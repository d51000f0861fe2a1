package dev.coppice.server.language.php;

import com.google.gson.JsonObject;
import dev.coppice.server.bind.Site;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.project.Ecosystem;
import dev.coppice.server.project.Subproject;
import dev.coppice.server.resolve.JsonFile;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.worker.facts.Language;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.codehaus.plexus.util.xml.Xpp3DomBuilder;
import org.codehaus.plexus.util.xml.pull.XmlPullParserException;
import org.jspecify.annotations.Nullable;

/** A Composer package of the workspace, with PHPUnit or a runner that is built on it. */
public final class PhpPackage extends Subproject {
  private static final Pattern PHPUNIT = Pattern.compile("phpunit.*\\.xml(\\.dist)?");

  public static final Ecosystem ECOSYSTEM =
      new Ecosystem(
          Set.of(Language.PHP),
          Pattern.compile("composer\\.json"),
          Pattern.compile("composer\\.lock|symfony\\.lock|" + PHPUNIT),
          Set.of("class_exists", "ReflectionClass", "glob"),
          List.of("exec(", "proc_open(", "new Process(", "Dusk", "Panther"),
          PhpPackage::new);

  private static final Pattern LARAVEL =
      Pattern.compile(
          "(?!app/Models/|app/Services/)(app|bootstrap|config|database|lang|resources|routes)/.*");
  private static final Pattern SYMFONY = Pattern.compile("(config|migrations|src)/.*");
  private static final Pattern SERVED = Pattern.compile("(public|web|www|bin)/.*|[^/]*");

  private final JsonObject manifest;
  private final Set<String> required = new HashSet<>();
  private final List<Path> preloaded = new ArrayList<>();

  /** A folder or file that the configuration lists, and how the names of its tests end. */
  private record Suite(Path path, String suffix) {}

  private final List<Suite> suites = new ArrayList<>();

  private PhpPackage(Site site) {
    super(site);
    JsonFile file = JsonFile.read(inventory.snapshot(), folder.resolve("composer.json"));
    manifest = file == null ? new JsonObject() : file.root();
    required.addAll(JsonFile.object(manifest, "require").keySet());
    required.addAll(JsonFile.object(manifest, "require-dev").keySet());
    Autoload autoload = new Autoload();
    autoload.add(folder, JsonFile.object(manifest, "autoload"));
    autoload.add(folder, JsonFile.object(manifest, "autoload-dev"));
    preloaded.addAll(autoload.files());
    preloaded.add(folder.resolve("tests/Pest.php"));
    files(PHPUNIT).forEach(this::readSuites);
  }

  private void readSuites(Path settings) {
    Xpp3Dom root;
    try {
      root = Xpp3DomBuilder.build(new StringReader(inventory.text(settings)));
    } catch (IOException | XmlPullParserException e) {
      return; // The defaults hold.
    }
    Stream.ofNullable(path(root.getAttribute("bootstrap"))).forEach(preloaded::add);
    Xpp3Dom listed = Objects.requireNonNullElse(root.getChild("testsuites"), root);
    for (Xpp3Dom suite : listed.getChildren("testsuite")) {
      for (Xpp3Dom entry : suite.getChildren()) {
        Path path = entry.getName().equals("exclude") ? null : path(entry.getValue());
        String suffix = entry.getName().equals("file") ? "" : entry.getAttribute("suffix");
        if (path != null) {
          suites.add(new Suite(path, Objects.requireNonNullElse(suffix, "Test.php")));
        }
      }
    }
  }

  /** A pattern stands for the folder in which it starts. */
  private @Nullable Path path(@Nullable String written) {
    return written == null
        ? null
        : PathProbe.joinWritten(folder, written.replaceFirst("[^/]*\\*.*", ""));
  }

  @Override
  public Collection<String> names() {
    return List.of(JsonFile.string(manifest, "name"));
  }

  @Override
  public Collection<String> dependencies() {
    return required;
  }

  @Override
  public boolean isTest(SourceFile file) {
    for (Subproject at = this; at instanceof PhpPackage each; at = at.parent()) {
      for (Suite suite : each.suites) {
        if (file.path().startsWith(suite.path) && file.path().toString().endsWith(suite.suffix)) {
          return true;
        }
      }
    }
    return file.stem().matches(".*(Test|Cest|Spec)")
        && (isAmongTests(file) || mentions(file, "TestCase"));
  }

  @Override
  public Collection<Path> preloaded() {
    return preloaded;
  }

  @Override
  public boolean isDiscovered(SourceFile file) {
    String path = relative(file);
    return file.language() == Language.BLADE
        || (required.contains("laravel/framework") && LARAVEL.matcher(path).matches())
        || (required.contains("symfony/framework-bundle") && SYMFONY.matcher(path).matches());
  }

  /** A server runs any file that is asked for, and one without a class is there to be run. */
  @Override
  public boolean isEntryPoint(SourceFile file) {
    return SERVED.matcher(relative(file)).matches() || file.summary().packageName().isEmpty();
  }

  @Override
  public boolean isPublic(SourceFile file) {
    return manifest.has("name") && !JsonFile.string(manifest, "type").equals("project");
  }
}
