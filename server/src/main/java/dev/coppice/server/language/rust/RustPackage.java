package dev.coppice.server.language.rust;

import dev.coppice.server.bind.Site;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.project.Ecosystem;
import dev.coppice.server.project.Subproject;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.RustFacts;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Cargo package of the workspace. Tests lie in any file, and in its documentation. */
public final class RustPackage extends Subproject {
  public static final Ecosystem ECOSYSTEM =
      new Ecosystem(
          Set.of(Language.RUST),
          Pattern.compile("Cargo\\.toml"),
          Pattern.compile("Cargo\\.lock|rust-toolchain(\\.toml)?"),
          Set.of(),
          List.of("Command::", "CARGO_BIN_EXE", "cargo_bin", "trycmd", "trybuild"),
          RustPackage::new);

  private static final Pattern TEST_TARGET = Pattern.compile("tests/([^/]+|[^/]+/main)\\.rs");
  private static final Pattern PROGRAM =
      Pattern.compile("(src/bin|examples|benches)/([^/]+|[^/]+/main)\\.rs|src/main\\.rs");
  private static final Pattern TEST_ATTRIBUTE =
      Pattern.compile("#\\[(?!cfg)[\\w:]*(test|test_case|quickcheck)\\b");
  private static final Pattern DOC_FENCE =
      Pattern.compile("(?m)^[ \\t]*+//[/!]\\s*```(.*)|doc\\s*=\\s*include_str!");
  private static final Pattern RUNS =
      Pattern.compile("(rust|no_run|should_panic|compile_fail|edition\\d+|[ ,])*");

  private final Manifest manifest;

  private RustPackage(Site site) {
    super(site);
    manifest = new Manifest(folder.resolve("Cargo.toml"), text("Cargo.toml"));
  }

  @Override
  public Collection<String> names() {
    return List.of(manifest.packageName());
  }

  @Override
  public Collection<String> dependencies() {
    return manifest.dependencies.values().stream().map(Manifest.Dependency::packageName).toList();
  }

  @Override
  public boolean isTest(SourceFile file) {
    return TEST_TARGET.matcher(relative(file)).matches()
        || manifest.targets("test").contains(file.path())
        || TEST_ATTRIBUTE.matcher(text(file)).find()
        || usesWholePackage(file);
  }

  /** An example in a comment is a crate of its own, whose imports the index lacks. */
  @Override
  public boolean usesWholePackage(SourceFile test) {
    boolean opens = true;
    for (Matcher fence = DOC_FENCE.matcher(text(test)); fence.find(); opens = !opens) {
      if (fence.group(1) == null || (opens && RUNS.matcher(fence.group(1).strip()).matches())) {
        return true;
      }
    }
    return false;
  }

  @Override
  public Collection<Path> preloaded() {
    return List.of(manifest.buildScript());
  }

  @Override
  public boolean isEntryPoint(SourceFile file) {
    return PROGRAM.matcher(relative(file)).matches()
        || manifest.namedTargets().contains(file.path());
  }

  @Override
  public boolean isPublic(SourceFile file) {
    return inventory.has(manifest.library());
  }

  @Override
  public boolean isExported(Decl decl) {
    return !decl.has(Flag.PRIVATE) && !decl.has(RustFacts.RustMark.RESTRICTED);
  }

  /** A trait may be used through its methods alone, and a macro may paste names together. */
  @Override
  public boolean isImplicitlyUsed(Decl decl) {
    return decl.name().equals("main")
        || decl.name().startsWith("_")
        || decl.kind() == Kind.INTERFACE
        || mentions(decl.file(), "paste", "concat_idents");
  }
}
