package dev.coppice.worker.facts;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The languages that Coppice reads, and the file endings that name them. */
public enum Language {
  JAVA("java", "java"),
  JAVASCRIPT("javascript", "js mjs cjs jsx"),
  TYPESCRIPT("typescript", "ts mts cts"),
  TSX("tsx", "tsx"),
  PYTHON("python", "py pyi"),
  GO("go", "go"),
  RUST("rust", "rs"),
  C("c", "c"),
  /** A {@code .h} file, which only its content tells to be C or C++. */
  HEADER("c-header", "h"),
  CPP("cpp", "cc cpp cxx c++ hh hpp hxx h++ inl ipp tcc"),
  HTML("html", "html htm"),
  CSS("css", "css");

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

  Language(String id, String endings) {
    this.id = id;
    this.endings = endings;
  }

  /** The name that users see. */
  public String id() {
    return id;
  }

  /** The language whose resolver and rules this one shares. */
  public Language family() {
    return switch (this) {
      case JAVASCRIPT, TSX -> TYPESCRIPT;
      case C, HEADER -> CPP;
      case CSS -> HTML;
      default -> this;
    };
  }

  public boolean hasHashComments() {
    return this == PYTHON;
  }

  public static @Nullable Language ofFileName(String name) {
    int dot = name.lastIndexOf('.');
    return dot <= 0 ? null : BY_ENDING.get(name.substring(dot + 1).toLowerCase(Locale.ROOT));
  }
}
