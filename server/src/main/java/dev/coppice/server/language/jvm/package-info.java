/** The class path of a Java or Kotlin project: the JDK, Maven, Gradle, and their archives. */
@NullMarked
package dev.coppice.server.language.jvm;

import org.jspecify.annotations.NullMarked;
