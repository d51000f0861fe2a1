package dev.coppice.server.language.ruby;

import dev.coppice.server.bind.Site;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.project.Ecosystem;
import dev.coppice.server.project.Inventory;
import dev.coppice.server.project.Subproject;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.codehaus.plexus.util.SelectorUtils;

/** A gem or an application of the workspace, with RSpec or Minitest. */
public final class RubyPackage extends Subproject {
  private static final Pattern GEMSPEC = Pattern.compile(".*\\.gemspec");
  private static final Pattern MANIFEST = Pattern.compile("Gemfile|gems\\.rb|" + GEMSPEC);

  public static final Ecosystem ECOSYSTEM =
      new Ecosystem(
          Set.of(Language.RUBY),
          MANIFEST,
          Pattern.compile("Gemfile\\.lock|gems\\.locked|Rakefile|\\.rspec|\\.ruby-version"),
          Set.of("const_get", "constantize", "safe_constantize", "glob", "for_gem"),
          List.of("Open3", "system(", "popen", "spawn", "`", "%x", "aruba", "apybara"),
          RubyPackage::new);

  private static final Pattern GEM =
      Pattern.compile("\\b(?:gem|add_\\w*dependency)[\\s(]+['\"]([\\w.-]+)");
  private static final Pattern REQUIRED = Pattern.compile("(?:--require[\\s=]+|-r\\s*)(\\S+)");
  private static final Pattern GLOB = Pattern.compile("([\\w./{},-]*\\*[\\w./{},*-]*\\.rb)");
  private static final Pattern TEST_NAME =
      Pattern.compile(".*_(spec|test)|(test|spec|tc)_(?!helpers?$).*");
  private static final Pattern RAILS = Pattern.compile("(app|config|db|lib/tasks)/.*");
  private static final Pattern PROGRAM =
      Pattern.compile("(bin|exe|script)/.*|[^/]*|.*\\.(rake|ru)");

  private final boolean isRails;

  /** What the runner's options and Rake's tasks name. */
  private final List<String> globs;

  private RubyPackage(Site site) {
    super(site);
    isRails =
        inventory.has(folder.resolve("config/routes.rb"))
            || inventory.has(folder.resolve("config/application.rb"))
            || dependencies().contains("rails");
    Stream<String> lines =
        Stream.concat(text(".rspec").lines(), text("Rakefile").lines())
            .filter(line -> line.matches(".*(-pattern|-P|\\.pattern|test_files|test_globs).*"));
    globs = lines.flatMap(line -> matches(GLOB, line).stream()).toList();
  }

  @Override
  public Collection<String> names() {
    return files(GEMSPEC).stream().map(Inventory::stemOf).toList();
  }

  @Override
  public Collection<String> dependencies() {
    return files(MANIFEST).stream()
        .flatMap(each -> matches(GEM, inventory.text(each)).stream())
        .toList();
  }

  @Override
  public boolean isTest(SourceFile file) {
    if (file.language() != Language.RUBY) {
      return false;
    }
    return (TEST_NAME.matcher(file.stem()).matches()
            && (isAmongTests(file) || mentions(file, "Minitest", "Test", "RSpec", "describe")))
        || globs.stream()
            .anyMatch(glob -> SelectorUtils.matchPath(glob, relative(file), "/", true));
  }

  @Override
  public Collection<Path> preloaded() {
    List<Path> paths = new ArrayList<>();
    for (String name : matches(REQUIRED, text(".rspec"))) {
      for (String start : List.of("spec/", "lib/", "")) {
        String written = start + name + (name.endsWith(".rb") ? "" : ".rb");
        Stream.ofNullable(PathProbe.join(folder, written)).forEach(paths::add);
      }
    }
    return paths;
  }

  @Override
  public boolean isDiscovered(SourceFile file) {
    return isRails && RAILS.matcher(relative(file)).matches();
  }

  @Override
  public boolean isEntryPoint(SourceFile file) {
    return PROGRAM.matcher(relative(file)).matches();
  }

  @Override
  public boolean isPublic(SourceFile file) {
    return !files(GEMSPEC).isEmpty();
  }

  /** A class may be opened only to change it, and any superclass may list its subclasses. */
  @Override
  public boolean isImplicitlyUsed(Decl decl) {
    return decl.kind().isClassLike();
  }
}
