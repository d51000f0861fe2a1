/** From a flat tree to facts: the shared parts, with one package below for each language. */
@NullMarked
package dev.coppice.worker.extract;

import org.jspecify.annotations.NullMarked;
