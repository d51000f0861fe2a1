/** Rust's facts, with those that stand in the arguments of macros. */
@NullMarked
package dev.coppice.worker.extract.rust;

import org.jspecify.annotations.NullMarked;
