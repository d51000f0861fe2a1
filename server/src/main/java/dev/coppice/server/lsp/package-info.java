/** The language server: translates LSP to the engine's terms and back. */
@NullMarked
package dev.coppice.server.lsp;

import org.jspecify.annotations.NullMarked;
