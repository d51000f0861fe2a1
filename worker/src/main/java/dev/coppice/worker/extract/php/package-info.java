/** PHP. */
@NullMarked
package dev.coppice.worker.extract.php;

import org.jspecify.annotations.NullMarked;
