/** From names to declarations: one binder for all languages. */
@NullMarked
package dev.coppice.server.bind;

import org.jspecify.annotations.NullMarked;
