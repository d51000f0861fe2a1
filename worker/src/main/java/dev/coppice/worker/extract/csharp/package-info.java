/** C#. */
@NullMarked
package dev.coppice.worker.extract.csharp;

import org.jspecify.annotations.NullMarked;
