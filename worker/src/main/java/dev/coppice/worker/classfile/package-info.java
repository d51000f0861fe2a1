/** Writes Java source from the signatures in class files. */
@NullMarked
package dev.coppice.worker.classfile;

import org.jspecify.annotations.NullMarked;
