/** JavaScript and TypeScript. */
@NullMarked
package dev.coppice.worker.extract.script;

import org.jspecify.annotations.NullMarked;
