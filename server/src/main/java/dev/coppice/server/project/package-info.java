/** The workspace's own packages: what each holds, tests, loads by itself and offers to others. */
@NullMarked
package dev.coppice.server.project;

import org.jspecify.annotations.NullMarked;
