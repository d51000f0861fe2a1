package dev.coppice.server.language.rust;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Site;
import dev.coppice.server.imports.ImportRules;
import dev.coppice.server.imports.Importable;
import dev.coppice.server.imports.LineImports;
import dev.coppice.server.imports.Rewrite;
import dev.coppice.server.index.Decl;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import java.util.Comparator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spells the {@code use} for an item of the file's own crate. */
public record RustUses(Binder binder, RustResolver resolver) implements ImportRules {
  private static final LineImports LINES =
      new LineImports(
          // One with an attribute is no neighbour: what goes before it would get the attribute.
          Pattern.compile("(?m)^(?<!]\\n)(?<!]\\r\\n)use\\s+([^;]++);"),
          Pattern.compile("(?m)^(?://!|#!\\[.*]).*"),
          path ->
              path.matches("(?s)(std|core|alloc)::.*")
                  ? 0
                  : path.matches("(?s)(crate|super|self)::.*") ? 2 : 1);

  @Override
  public @Nullable Importable importable(Site site, Decl decl) {
    ModuleTree tree = resolver.paths().tree;
    Mod asker = tree.at(site.file(), "").host();
    Mod home = tree.at(decl.file(), "").host();
    boolean inFile = true;
    for (Decl scope = site.scope(); !scope.isFile(); scope = scope.scope()) {
      inFile &= scope.kind() != Kind.MODULE;
    }
    if (!inFile
        || home.root != asker.root
        || decl.kind() == Kind.MACRO
        || (decl.has(Flag.PRIVATE) && !asker.isInside(home))
        || LineImports.isInReach(binder, site, decl)) {
      return null;
    }
    String path = pathOf(home, asker);
    return path == null ? null : Importable.member(decl.name(), decl.kind(), path);
  }

  @Override
  public boolean add(Rewrite file, int offset, Importable wanted) {
    String path = wanted.module() + "::" + wanted.name();
    return LINES.add(file, offset, path, "use " + path + ";");
  }

  /** Null if a module on the way is private. */
  private static @Nullable String pathOf(Mod module, Mod asker) {
    Mod parent = module.parent;
    if (parent == null) {
      return "crate";
    }
    String above = pathOf(parent, asker);
    return above == null
        ? null
        : parent.children.entrySet().stream()
            .filter(
                each ->
                    each.getValue().module() == module
                        && parent.shows(each.getValue().declaration(), asker))
            .map(each -> above + "::" + each.getKey())
            .min(Comparator.naturalOrder())
            .orElse(null);
  }
}
