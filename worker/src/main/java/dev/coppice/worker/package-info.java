/** The forked process that turns a file's bytes into facts. */
@NullMarked
package dev.coppice.worker;

import org.jspecify.annotations.NullMarked;
