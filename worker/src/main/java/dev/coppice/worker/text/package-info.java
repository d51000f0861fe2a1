/**
 * Reads source text without a parser: its comments, strings and brackets. The server uses it too.
 */
@NullMarked
package dev.coppice.worker.text;

import org.jspecify.annotations.NullMarked;
