package dev.coppice.server.language.java;

import dev.coppice.server.index.Decl;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import java.util.List;
import java.util.Locale;

/** The naming convention by which Java's getters and setters are Kotlin's properties. */
public final class Accessors {
  private Accessors() {}

  /** The getters or setters that a property may stand for: {@code getUrl} and {@code getURL}. */
  public static List<String> of(String property, boolean setters) {
    if (property.isEmpty() || Character.isUpperCase(property.charAt(0))) {
      return List.of();
    }
    if (startsWithWord(property, "is")) {
      return List.of(setters ? "set" + property.substring(2) : property);
    }
    int end = 0;
    while (end < property.length() && !Character.isUpperCase(property.charAt(end))) {
      end++;
    }
    String prefix = setters ? "set" : "get";
    String acronym = property.substring(0, end).toUpperCase(Locale.ROOT) + property.substring(end);
    return List.of(prefix + capitalized(property), prefix + acronym);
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
    int capitals = 1;
    while (capitals < rest.length() && !Character.isLowerCase(rest.charAt(capitals))) {
      capitals++;
    }
    // The last of several capitals starts the next word.
    int acronym = capitals == rest.length() ? capitals : Math.max(1, capitals - 1);
    return List.of(
        lowered(rest, 1), lowered(rest, acronym), method.startsWith("set") ? "is" + rest : rest);
  }

  /** What the other language calls a property or an accessor. */
  static List<String> otherNames(Decl decl) {
    if (decl.kind() == Kind.PROPERTY) {
      String capital = capitalized(decl.name());
      return startsWithWord(decl.name(), "is")
          ? of(decl.name(), true)
          : List.of("get" + capital, "set" + capital);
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

  private static String lowered(String name, int count) {
    return name.substring(0, count).toLowerCase(Locale.ROOT) + name.substring(count);
  }

  static boolean startsWithWord(String name, String word) {
    return name.length() > word.length()
        && name.startsWith(word)
        && !Character.isLowerCase(name.charAt(word.length()));
  }
}
