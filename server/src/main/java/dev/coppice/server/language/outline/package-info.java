/** The resolver, the rules and the tests of all outline languages, as their tables give them. */
@NullMarked
package dev.coppice.server.language.outline;

import org.jspecify.annotations.NullMarked;
