/** Go: packages through modules, workspaces and vendor folders. */
@NullMarked
package dev.coppice.server.language.go;

import org.jspecify.annotations.NullMarked;
