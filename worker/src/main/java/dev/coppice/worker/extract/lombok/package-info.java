/** The convention of Lombok: the members that its annotations add to a Java class. */
@NullMarked
package dev.coppice.worker.extract.lombok;

import org.jspecify.annotations.NullMarked;
