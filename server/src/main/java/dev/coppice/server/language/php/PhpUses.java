package dev.coppice.server.language.php;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Site;
import dev.coppice.server.imports.ImportRules;
import dev.coppice.server.imports.Importable;
import dev.coppice.server.imports.LineImports;
import dev.coppice.server.imports.Rewrite;
import dev.coppice.server.index.Decl;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Spells the {@code use} for a class, a function or a constant of the workspace. */
public record PhpUses(Binder binder) implements ImportRules {
  private static final Pattern NAMESPACE =
      Pattern.compile("(?m)^(?:<\\?php\\s+)?namespace\\b[^;{]*([;{])");
  private static final LineImports LINES =
      new LineImports(
          Pattern.compile("(?m)^use\\s+([^;(]++);"),
          Pattern.compile(
              "\\A<\\?php|\\bdeclare\\s*\\([^)]*\\)\\s*;|(?m)^\\s*namespace\\s[\\w\\\\\\s]*;| namespace\\s[\\w\\\\]+;"),
          key -> key.startsWith("function ") ? 1 : key.startsWith("const ") ? 2 : 0);

  @Override
  public @Nullable Importable importable(Site site, Decl decl) {
    String namespace = decl.owner().qualifiedName();
    boolean canBeUsed =
        decl.kind().isType() || decl.kind() == Kind.FUNCTION || decl.kind() == Kind.CONSTANT;
    return namespace.isEmpty()
            || !canBeUsed
            || site.file().language() != Language.PHP
            || LineImports.isInReach(binder, site, decl)
        ? null
        : Importable.member(decl.name(), decl.kind(), namespace.replace('.', '\\'));
  }

  /** Where a file has several namespaces or one in braces, each has imports of its own. */
  @Override
  public boolean add(Rewrite file, int offset, Importable wanted) {
    String ends =
        NAMESPACE
            .matcher(file.text())
            .results()
            .map(each -> each.group(1))
            .collect(Collectors.joining());
    String sort =
        wanted.kind().isType() ? "" : wanted.kind() == Kind.FUNCTION ? "function " : "const ";
    String key = sort + wanted.module() + "\\" + wanted.name();
    return ends.matches(";?")
        && file.text().startsWith("<?php", file.top())
        && !file.text().startsWith("$", offset - 1)
        && LINES.add(file, offset, key, "use " + key + ";");
  }
}
