/** PHP. */
@NullMarked
package dev.coppice.server.language.php;

import org.jspecify.annotations.NullMarked;
