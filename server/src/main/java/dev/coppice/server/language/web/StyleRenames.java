package dev.coppice.server.language.web;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.rename.Occurrence;
import dev.coppice.server.bind.rename.RenameRules;
import dev.coppice.server.bind.rename.SourceText;
import dev.coppice.server.bind.rename.Word;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Renaming in stylesheets, whose custom properties any page or script may set or read. */
public final class StyleRenames extends RenameRules {
  private static final Pattern NAME = Pattern.compile("[\\p{L}_-][\\p{L}\\p{Nd}_-]*");
  private static final Set<String> TEMPLATES =
      words("js mjs jsx ts tsx vue svelte astro mdx less styl pcss svg erb php twig cshtml razor");

  public StyleRenames(Binder binder, Map<SourceFile, SourceText> texts) {
    super(binder, texts, "");
  }

  @Override
  public boolean isValid(Decl decl, String name) {
    return NAME.matcher(name).matches()
        && name.startsWith("--") == isCustomProperty(decl)
        && !name.equals("--");
  }

  @Override
  public @Nullable String hiddenReader(Decl decl, List<Occurrence> uses) {
    return isUsed(uses) ? null : "has no known use in the workspace, so a library may read it";
  }

  @Override
  public List<Decl> companions(Decl decl, List<Decl> namesakes) {
    return isCustomProperty(decl) ? namesakes : List.of();
  }

  @Override
  public boolean isConfined(Decl decl) {
    return false;
  }

  @Override
  public boolean mayName(Decl decl, Word word) {
    return !word.isInComment() && mayNameInTemplate(decl, word);
  }

  @Override
  public Set<String> templateEndings() {
    return TEMPLATES;
  }

  @Override
  public boolean mayNameInTemplate(Decl decl, Word word) {
    char before = word.text().at(word.offset() - 1);
    return word.text().at(word.end()) != '-' && before != '-' && !SourceText.isWordPart(before);
  }

  private static boolean isCustomProperty(Decl decl) {
    return decl.name().startsWith("--");
  }
}
