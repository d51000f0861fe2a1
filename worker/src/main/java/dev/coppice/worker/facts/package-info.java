/** What one file says, as plain immutable data that depends on its bytes and language alone. */
@NullMarked
package dev.coppice.worker.facts;

import org.jspecify.annotations.NullMarked;
