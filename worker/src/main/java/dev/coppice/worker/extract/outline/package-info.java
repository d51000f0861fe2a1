/** The one extractor of all outline languages, and the patterns of their tables. */
@NullMarked
package dev.coppice.worker.extract.outline;

import org.jspecify.annotations.NullMarked;
