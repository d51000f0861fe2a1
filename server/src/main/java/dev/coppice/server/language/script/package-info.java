/** JavaScript and TypeScript. */
@NullMarked
package dev.coppice.server.language.script;

import org.jspecify.annotations.NullMarked;
