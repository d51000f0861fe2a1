package dev.coppice.server.language.csharp;

import dev.coppice.server.index.SourceFile;
import org.jspecify.annotations.Nullable;

/**
 * A using directive, of one of the forms that {@code CSharpForms} lists.
 *
 * @param within the namespace in which it stands
 * @param file the source file that holds it; null where a project file does
 */
record Using(int form, String target, String alias, String within, @Nullable SourceFile file) {}
