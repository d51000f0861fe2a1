/** Answers as lines of text, in the same words for a terminal and for a coding agent. */
@NullMarked
package dev.coppice.server.query.report;

import org.jspecify.annotations.NullMarked;
