/**
 * Writing imports: what all languages share, and the interface through which each spells its own.
 */
@NullMarked
package dev.coppice.server.imports;

import org.jspecify.annotations.NullMarked;
