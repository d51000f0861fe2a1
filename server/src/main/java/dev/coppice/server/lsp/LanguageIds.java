package dev.coppice.server.lsp;

import dev.coppice.worker.facts.Feature;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.LanguageTable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The names that editors give to languages. */
final class LanguageIds {
  private LanguageIds() {}

  static @Nullable Language languageOf(@Nullable String id) {
    return switch (String.valueOf(id)) {
      case "javascriptreact", "jsx" -> Language.JAVASCRIPT;
      case "typescriptreact" -> Language.TSX;
      case "cs", "c-sharp" -> Language.C_SHARP;
      default ->
          Arrays.stream(Language.values())
              .filter(language -> isCalled(language, id))
              .findFirst()
              .orElse(null);
    };
  }

  private static boolean isCalled(Language language, @Nullable String id) {
    return !language.has(Feature.DOCUMENT)
        && (language.id().equals(id)
            || (language.has(Feature.OUTLINE)
                && LanguageTable.of(language).words("vscode").contains(String.valueOf(id))));
  }
}
