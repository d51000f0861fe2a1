/** Where the product is installed, and how it starts its workers. */
@NullMarked
package dev.coppice.server.install;

import org.jspecify.annotations.NullMarked;
