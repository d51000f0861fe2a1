package dev.coppice.server.language.go;

import com.google.common.base.Splitter;
import dev.coppice.server.bind.Site;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.project.Ecosystem;
import dev.coppice.server.project.Subproject;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A Go module of the workspace. */
public final class GoPackage extends Subproject {
  public static final Ecosystem ECOSYSTEM =
      new Ecosystem(
          Set.of(Language.GO),
          Pattern.compile("go\\.mod"),
          Pattern.compile("go\\.(sum|work|work\\.sum)"),
          Set.of(),
          List.of("\"os/exec\"", "/testscript\"", "/gexec\""),
          GoPackage::new);

  private static final Pattern IOTA = Pattern.compile("iota");
  private static final Pattern LINKED = Pattern.compile("//(export|go:linkname) ");
  private static final Pattern MODULE = Pattern.compile("(?m)^[ \\t]*+module\\s+\"?([^\\s\"]+)");
  private static final Pattern REQUIRED = Pattern.compile("([^\\s\"]+)\"?\\s+v\\d");
  private static final Pattern MAIN = Pattern.compile("(?m)^package\\s+main\\b");

  private GoPackage(Site site) {
    super(site);
  }

  @Override
  public Collection<String> names() {
    return matches(MODULE, text("go.mod"));
  }

  @Override
  public Collection<String> dependencies() {
    return matches(REQUIRED, text("go.mod"));
  }

  @Override
  public boolean isTest(SourceFile file) {
    String path = relative(file);
    return file.stem().endsWith("_test")
        && Splitter.on('/')
            .splitToStream(path.substring(0, path.lastIndexOf('/') + 1))
            .noneMatch(SkippedNames::isUnlisted);
  }

  @Override
  public boolean isEntryPoint(SourceFile file) {
    return declaresFunction(file, "main");
  }

  @Override
  public boolean isPublic(SourceFile file) {
    return !("/" + relative(file)).contains("/internal/") && !MAIN.matcher(text(file)).find();
  }

  @Override
  public boolean isExported(Decl decl) {
    return Character.isUpperCase(decl.name().codePointAt(0));
  }

  /** A constant may hold a place in a series of {@code iota}, and C or assembly may call Go. */
  @Override
  public boolean isImplicitlyUsed(Decl decl) {
    return Set.of("main", "init", "_").contains(decl.name())
        || (decl.kind() == Kind.CONSTANT && holds(decl.file(), IOTA))
        || holds(decl.file(), LINKED);
  }
}
