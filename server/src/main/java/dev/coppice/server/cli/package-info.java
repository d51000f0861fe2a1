/** The command line: one class for each command. */
@NullMarked
package dev.coppice.server.cli;

import org.jspecify.annotations.NullMarked;
