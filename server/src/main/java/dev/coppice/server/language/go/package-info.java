/** Go. */
@NullMarked
package dev.coppice.server.language.go;

import org.jspecify.annotations.NullMarked;
