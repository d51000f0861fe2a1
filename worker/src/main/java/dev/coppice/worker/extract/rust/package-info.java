/** Rust. */
@NullMarked
package dev.coppice.worker.extract.rust;

import org.jspecify.annotations.NullMarked;
