package dev.coppice.server.language.java;

import dev.coppice.server.index.Decl;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import java.util.List;

/** The naming convention by which Java's getters and setters are Kotlin's properties. */
public final class Accessors {
  private Accessors() {}

  public static String getter(String property) {
    return startsWithWord(property, "is") ? property : "get" + capitalized(property);
  }

  public static String setter(String property) {
    return "set" + (startsWithWord(property, "is") ? property.substring(2) : capitalized(property));
  }

  /** The properties that a method of this name may read or write. */
  static List<String> properties(String method) {
    if (startsWithWord(method, "is")) {
      return List.of(method);
    }
    if (!startsWithWord(method, "get") && !startsWithWord(method, "set")) {
      return List.of();
    }
    String rest = method.substring(3);
    String property = Character.toLowerCase(rest.charAt(0)) + rest.substring(1);
    return List.of(property, method.startsWith("set") ? "is" + rest : rest);
  }

  /** What the other language calls a property or an accessor. */
  static List<String> otherNames(Decl decl) {
    if (decl.kind() == Kind.PROPERTY) {
      return List.of(getter(decl.name()), setter(decl.name()));
    }
    if (decl.isFile()) {
      return List.of(JavaResolver.facadeOf(decl.file()));
    }
    boolean ofJava = decl.kind() == Kind.METHOD && decl.file().language() == Language.JAVA;
    return ofJava ? properties(decl.name()) : List.of();
  }

  public static String capitalized(String name) {
    return name.isEmpty() ? name : Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }

  private static boolean startsWithWord(String name, String word) {
    return name.length() > word.length()
        && name.startsWith(word)
        && !Character.isLowerCase(name.charAt(word.length()));
  }
}
