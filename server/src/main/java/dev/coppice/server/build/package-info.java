/** The steps of the build that turn the jars into the installed product. */
@NullMarked
package dev.coppice.server.build;

import org.jspecify.annotations.NullMarked;
