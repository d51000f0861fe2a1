/** Rust. */
@NullMarked
package dev.coppice.server.language.rust;

import org.jspecify.annotations.NullMarked;
