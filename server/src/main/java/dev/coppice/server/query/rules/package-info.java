/** What is wrong with a file's imports: cycles, broken paths and a project's own rules. */
@NullMarked
package dev.coppice.server.query.rules;

import org.jspecify.annotations.NullMarked;
