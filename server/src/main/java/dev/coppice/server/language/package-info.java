/** The registry of languages, each with its resolver and binding rules in a package below. */
@NullMarked
package dev.coppice.server.language;

import org.jspecify.annotations.NullMarked;
