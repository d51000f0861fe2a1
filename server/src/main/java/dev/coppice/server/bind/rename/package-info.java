/** What a language tells a rename, and the values in which it does so. */
@NullMarked
package dev.coppice.server.bind.rename;

import org.jspecify.annotations.NullMarked;
