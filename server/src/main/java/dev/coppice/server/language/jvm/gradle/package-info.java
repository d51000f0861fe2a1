/** Reads what a Gradle build depends on, without running its scripts. */
@NullMarked
package dev.coppice.server.language.jvm.gradle;

import org.jspecify.annotations.NullMarked;
