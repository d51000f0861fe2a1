package dev.coppice.server.language.java;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Site;
import dev.coppice.server.imports.ImportRules;
import dev.coppice.server.imports.Importable;
import dev.coppice.server.imports.Move;
import dev.coppice.server.imports.Rewrite;
import dev.coppice.server.imports.UsedModules;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.language.jvm.ClassPath;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Spells the imports of Java and Kotlin. */
public final class JvmImports implements ImportRules {
  /** Where a type has namesakes in the JDK and the workspace uses none, these are meant. */
  private static final List<String> USUAL =
      List.of("java.util", "java.io", "java.nio.file", "java.time");

  private final Binder binder;
  private final JavaResolver resolver;
  private @Nullable JvmMoves moves;

  public JvmImports(Binder binder, JavaResolver resolver) {
    this.binder = binder;
    this.resolver = resolver;
  }

  @Override
  public @Nullable Importable importable(Site site, Decl decl) {
    SourceFile file = decl.file();
    String home = file.summary().packageName();
    boolean visible =
        file.language() == Language.JAVA
            ? decl.has(Flag.EXPORTED) && decl.kind().isType()
            : !decl.has(Flag.PRIVATE)
                && (decl.kind().isType() || site.file().language() == Language.KOTLIN);
    return visible && needsImport(site.file(), home) && resolver.canSee(site.file(), file)
        ? Importable.member(decl.name(), decl.kind(), home)
        : null;
  }

  @Override
  public Object libraryKey(SourceFile from) {
    return classPath(from).version();
  }

  /** The whole class path counts, as a starter or a bundle has no classes of its own. */
  @Override
  public List<Importable> libraryNames(SourceFile from) {
    UsedModules used = new UsedModules(binder, from);
    ClassPath path = classPath(from);
    List<Importable> found = new ArrayList<>();
    for (String home : path.packages()) {
      if (!home.isEmpty()
          && !Modules.isUnexported(home)
          && !home.matches(".*(-|\\b(internal|shaded)\\b).*")) {
        int usual = (USUAL.contains(home) ? 1 : 0) + used.count(home);
        for (String name : path.typeNames(home)) {
          int popularity = usual + 2 * used.count(home + "." + name);
          found.add(new Importable(name, Kind.CLASS, home, Importable.Takes.MEMBER, popularity));
        }
      }
    }
    return found;
  }

  @Override
  public @Nullable Importable confirmed(Site site, Importable listed) {
    Kind kind =
        listed.module().equals(JavaResolver.LANG)
                || !resolver.find(listed.module(), listed.name(), site.file()).isEmpty()
            ? null
            : classPath(site.file()).publicKind(listed.module(), listed.name());
    return kind == null ? null : listed.as(kind);
  }

  @Override
  public boolean add(Rewrite file, int offset, Importable wanted) {
    JvmStatements statements = new JvmStatements(file);
    if (needsImport(file.file(), wanted.module())) {
      statements.add(new TreeSet<>(Set.of(wanted.module() + "." + wanted.name())));
    }
    return !statements.holds(offset);
  }

  @Override
  public List<String> spellings(Rewrite file, Import broken, Path target) {
    SourceFile found = binder.snapshot().file(target);
    return found == null ? List.of() : List.of(found.summary().packageName() + "." + found.stem());
  }

  @Override
  public boolean mayFollow(Move move, SourceFile file) {
    return moves(move).concerns(file);
  }

  @Override
  public void follow(Move move, Rewrite file) {
    moves(move).follow(file);
  }

  private JvmMoves moves(Move move) {
    moves = moves != null ? moves : new JvmMoves(binder, move);
    return moves;
  }

  private boolean needsImport(SourceFile from, String home) {
    return !home.isEmpty() && !resolver.openPackages(from).contains(home);
  }

  private ClassPath classPath(SourceFile from) {
    return Objects.requireNonNull(JavaRules.packagesOf(binder).classPath(from));
  }
}
