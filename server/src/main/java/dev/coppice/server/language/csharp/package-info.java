/** C#. */
@NullMarked
package dev.coppice.server.language.csharp;

import org.jspecify.annotations.NullMarked;
