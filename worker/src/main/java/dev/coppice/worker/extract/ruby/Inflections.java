package dev.coppice.worker.extract.ruby;

/** How Rails derives the name of a class from a symbol. Irregular plurals are not known. */
final class Inflections {
  private Inflections() {}

  static String camelCase(String name) {
    StringBuilder camel = new StringBuilder();
    for (String word : name.split("_", -1)) {
      camel.append(word.isEmpty() ? "" : Character.toUpperCase(word.charAt(0)) + word.substring(1));
    }
    return camel.toString();
  }

  static String singular(String plural) {
    if (plural.endsWith("ies")) {
      return plural.substring(0, plural.length() - "ies".length()) + "y";
    }
    return plural.replaceFirst("(?<=ss|sh|ch|x|status)es$|s$", "");
  }
}
