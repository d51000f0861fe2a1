package dev.coppice.worker.facts;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The languages that Coppice reads, and the file endings that name them. */
public enum Language {
  JAVA("java", "java", "class Probe {}"),
  JAVASCRIPT("javascript", "js mjs cjs jsx", "class Probe {}"),
  TYPESCRIPT("typescript", "ts mts cts", "class Probe {}"),
  TSX("tsx", "tsx", "class Probe {}"),
  PYTHON("python", "py pyi", "def probe(): pass"),
  GO("go", "go", "package probe; func Probe() {}"),
  RUST("rust", "rs", "fn probe() {}"),
  C("c", "c", "int probe(void) { return 0; }"),
  /** A {@code .h} file, which only its content tells to be C or C++. */
  HEADER("c-header", "h", "int probe(void) { return 0; }"),
  CPP("cpp", "cc cpp cxx c++ hh hpp hxx h++ inl ipp tcc tpp txx", "int probe(void) { return 0; }"),
  HTML("html", "html htm", "<p id=probe></p>"),
  CSS("css", "css", ".probe { color: red }"),
  VUE("vue", "vue", "<script>let probe</script>"),
  SVELTE("svelte", "svelte", "<script>let probe</script>"),
  C_SHARP("csharp", "cs", "class Probe {}"),
  KOTLIN("kotlin", "kt kts", "class Probe"),
  RUBY("ruby", "rb rake ru", "class Probe; end"),
  PHP("php", "php phtml", "<?php class Probe {}");

  private static final Map<String, Language> BY_ENDING = new HashMap<>();

  static {
    for (Language language : values()) {
      for (String ending : language.endings.split(" ", -1)) {
        BY_ENDING.put(ending, language);
      }
    }
  }

  private final String id;
  private final String endings;
  private final String sample;

  Language(String id, String endings, String sample) {
    this.id = id;
    this.endings = endings;
    this.sample = sample;
  }

  /** The name that users see. */
  public String id() {
    return id;
  }

  /** A line that declares a symbol, with which to check that the grammar works. */
  public String sample() {
    return sample;
  }

  /** The language whose resolver and rules this one shares. */
  public Language family() {
    return switch (this) {
      case JAVASCRIPT, TSX, HTML, VUE, SVELTE -> TYPESCRIPT;
      case C, HEADER -> CPP;

      default -> this;
    };
  }

  /** Whether files of the two languages can name each other's declarations. */
  public boolean isKin(Language other) {
    return family() == other.family() || isPair(other, JAVA, KOTLIN) || isPair(other, HTML, CSS);
  }

  private boolean isPair(Language other, Language a, Language b) {
    return (this == a && other == b) || (this == b && other == a);
  }

  /** Whether a file of it is one component, named after that file. */
  public boolean isComponent() {
    return this == VUE || this == SVELTE;
  }

  /** Whether a dollar sign before a variable is no part of its name. */
  public boolean hasDollarSigns() {
    return this == PHP || this == SVELTE;
  }

  public boolean hasHashComments() {
    return this == PYTHON || this == RUBY;
  }

  public static @Nullable Language ofFileName(String name) {
    int dot = name.lastIndexOf('.');
    return dot <= 0 ? null : BY_ENDING.get(name.substring(dot + 1).toLowerCase(Locale.ROOT));
  }
}
