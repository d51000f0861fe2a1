package dev.coppice.server.language.java;

import com.google.common.collect.ImmutableBiMap;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.JvmFacts.JvmMark;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;

/** What the rules of Java and Kotlin both ask about standard types and libraries' declarations. */
public final class JvmTypes {
  /** The stub of each primitive type, and the class that boxes it. */
  public static final ImmutableBiMap<String, String> BOXES =
      ImmutableBiMap.of(
          "$boolean", "Boolean",
          "$byte", "Byte",
          "$char", "Character",
          "$short", "Short",
          "$int", "Integer",
          "$long", "Long",
          "$float", "Float",
          "$double", "Double");

  private JvmTypes() {}

  /** The name of an object's type if that is a stub or in {@code java.lang}; else empty. */
  public static String nameOf(Value value) {
    return value instanceof Value.Instance object
            && (object.type().isStub() || packageOf(object.type().file()).equals(JavaResolver.LANG))
        ? object.type().name()
        : "";
  }

  /**
   * Whether it is one of Kotlin's {@code expect} declarations, for which a platform has its own.
   */
  public static boolean isExpected(Decl decl) {
    return decl.has(JvmMark.MULTIPLATFORM) && decl.has(Flag.BODILESS);
  }

  /** Whether a library keeps a type or a member from a site: to its package, or to itself. */
  public static boolean isHiddenInLibrary(Decl decl, Site site) {
    if (!decl.isInLibrary() || decl.isStub()) {
      return false;
    }
    if (decl.file().language() == Language.KOTLIN) {
      return (decl.has(JvmMark.INTERNAL) || decl.has(Flag.PRIVATE)) && !site.file().isLibrary();
    }
    return !decl.has(Flag.EXPORTED)
        && decl.scope().kind() != Kind.INTERFACE
        && !packageOf(decl.file()).equals(packageOf(site.file()));
  }

  private static String packageOf(SourceFile file) {
    return file.summary().packageName();
  }
}
