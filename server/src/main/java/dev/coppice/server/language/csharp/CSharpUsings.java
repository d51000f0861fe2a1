package dev.coppice.server.language.csharp;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Site;
import dev.coppice.server.imports.ImportRules;
import dev.coppice.server.imports.Importable;
import dev.coppice.server.imports.LineImports;
import dev.coppice.server.imports.Rewrite;
import dev.coppice.server.index.Decl;
import dev.coppice.worker.facts.Flag;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spells the using directive for a type of the workspace. */
public record CSharpUsings(Binder binder) implements ImportRules {
  private static final LineImports LINES =
      new LineImports(
          Pattern.compile("(?m)^using\\s+([\\w.]+)\\s*;"),
          Pattern.compile(
              "(?m)\\A(?://[^/\\n].*+(?>\\R))*//[^/\\n].*+|^(?:extern\\s+alias|global\\s+using|#define)\\b.*"),
          name -> name.startsWith("System") ? 0 : 1);

  @Override
  public @Nullable Importable importable(Site site, Decl decl) {
    String namespace = decl.owner().qualifiedName();
    return namespace.isEmpty()
            || !decl.kind().isType()
            || decl.has(Flag.PRIVATE)
            || LineImports.isInReach(binder, site, decl)
        ? null
        : Importable.member(decl.name(), decl.kind(), namespace);
  }

  @Override
  public boolean add(Rewrite file, int offset, Importable wanted) {
    return LINES.add(file, offset, wanted.module(), "using " + wanted.module() + ";");
  }
}
