/** From imports to files: what all languages' resolvers share. */
@NullMarked
package dev.coppice.server.resolve;

import org.jspecify.annotations.NullMarked;
