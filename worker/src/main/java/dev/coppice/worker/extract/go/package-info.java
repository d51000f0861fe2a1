/** Go. */
@NullMarked
package dev.coppice.worker.extract.go;

import org.jspecify.annotations.NullMarked;
