/** The flat syntax tree, and the two parsers that fill it. */
@NullMarked
package dev.coppice.worker.syntax;

import org.jspecify.annotations.NullMarked;
