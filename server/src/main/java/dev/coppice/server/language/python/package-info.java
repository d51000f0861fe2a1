/** Python: modules along inferred search paths, and types from annotations and assignments. */
@NullMarked
package dev.coppice.server.language.python;

import org.jspecify.annotations.NullMarked;
