/** The files of a workspace: which count, what they hold, and when they change. */
@NullMarked
package dev.coppice.server.workspace;

import org.jspecify.annotations.NullMarked;
