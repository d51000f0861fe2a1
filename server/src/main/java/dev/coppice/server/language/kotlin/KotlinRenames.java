package dev.coppice.server.language.kotlin;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.rename.SourceText;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.language.java.JavaRenames;
import dev.coppice.worker.facts.Kind;
import java.util.Map;

/** Renaming in Kotlin. */
public final class KotlinRenames extends JavaRenames {
  private static final String KEYWORDS =
      """
      as break class continue do else false for fun if in interface is null object package return
      super this throw true try typealias typeof val var when while
      """;

  public KotlinRenames(Binder binder, Map<SourceFile, SourceText> texts) {
    super(binder, texts, KEYWORDS);
  }

  /** A lambda and an accessor declare {@code it} and {@code field} without a word. */
  @Override
  public boolean isSpecial(Decl decl, String name) {
    return super.isSpecial(decl, name)
        || (decl.kind().isFunction() && hasModifier(decl, "operator"))
        || (decl.kind() == Kind.ALIAS && name.equals("field"));
  }

  /** An override always says so. */
  @Override
  public boolean mayOverrideUnread(Decl member) {
    return false;
  }

  @Override
  public boolean namesItsFile(Decl decl) {
    return false;
  }
}
