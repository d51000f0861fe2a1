/** C and C++. */
@NullMarked
package dev.coppice.server.language.c;

import org.jspecify.annotations.NullMarked;
