/** Resolves dependencies offline, by Maven's own model builder and resolver. */
@NullMarked
package dev.coppice.server.language.jvm.maven;

import org.jspecify.annotations.NullMarked;
