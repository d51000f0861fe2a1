package dev.coppice.server.language.kotlin;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.rename.Occurrence;
import dev.coppice.server.bind.rename.SourceText;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.java.JavaRenames;
import dev.coppice.worker.facts.Kind;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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

  @Override
  public @Nullable String hiddenReader(Decl decl, List<Occurrence> uses) {
    return hidesKey(decl.unit(), decl.nameAt(), decl.name())
        ? "also names the property that it is taken from"
        : super.hiddenReader(decl, uses);
  }

  /** In {@code (val size) = box}, the variable's name picks the property. */
  @Override
  public boolean hidesKey(Unit unit, int offset, String name) {
    SourceText text = text(unit);
    Decl declared = text.text().startsWith("va", offset - 4) ? unit.declarationAt(offset) : null;
    return declared != null
        && declared.kind() == Kind.VARIABLE
        && "(,".indexOf(text.at(text.previous(offset - 4))) >= 0
        && text.at(text.next(offset + name.length())) != '=';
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
