/** From a place in a file to declarations and their uses. */
@NullMarked
package dev.coppice.server.query.navigation;

import org.jspecify.annotations.NullMarked;
