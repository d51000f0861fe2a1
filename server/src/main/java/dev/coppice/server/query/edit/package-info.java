/** Changes to a workspace's files as values, their diff, and writing all of them or none. */
@NullMarked
package dev.coppice.server.query.edit;

import org.jspecify.annotations.NullMarked;
