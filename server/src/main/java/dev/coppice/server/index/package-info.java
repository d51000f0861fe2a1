/** The immutable snapshot of a workspace that every query reads. */
@NullMarked
package dev.coppice.server.index;

import org.jspecify.annotations.NullMarked;
