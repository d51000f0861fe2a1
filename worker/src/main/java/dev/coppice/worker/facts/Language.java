package dev.coppice.worker.facts;

import static dev.coppice.worker.facts.Feature.COMPONENTS;
import static dev.coppice.worker.facts.Feature.DETACHED_MEMBERS;
import static dev.coppice.worker.facts.Feature.DOCSTRINGS;
import static dev.coppice.worker.facts.Feature.DOLLAR_VARIABLES;
import static dev.coppice.worker.facts.Feature.FOLDER_PACKAGES;
import static dev.coppice.worker.facts.Feature.GLOBAL_NAMES;
import static dev.coppice.worker.facts.Feature.HEADERS;
import static dev.coppice.worker.facts.Feature.MARKED_NAMES;
import static dev.coppice.worker.facts.Feature.MARKUP;
import static dev.coppice.worker.facts.Feature.MINIFIED;
import static dev.coppice.worker.facts.Feature.OUTLINE;
import static dev.coppice.worker.facts.Feature.PATH_IMPORTS;
import static dev.coppice.worker.facts.Feature.RUNS_ON_LOAD;
import static dev.coppice.worker.facts.Feature.TYPE_PER_FILE;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The languages that Coppice reads, and the file endings that name them. */
public enum Language {
  JAVA("java", "java", "class Probe {}", TYPE_PER_FILE),
  JAVASCRIPT(
      "javascript", "js mjs cjs jsx", "class Probe {}", PATH_IMPORTS, RUNS_ON_LOAD, MINIFIED),
  TYPESCRIPT("typescript", "ts mts cts", "class Probe {}", PATH_IMPORTS, RUNS_ON_LOAD),
  TSX("tsx", "tsx", "class Probe {}", PATH_IMPORTS, RUNS_ON_LOAD),
  PYTHON("python", "py pyi pyw", "def probe(): pass", DOCSTRINGS, RUNS_ON_LOAD),
  GO("go", "go", "package probe; func Probe() {}", PATH_IMPORTS, FOLDER_PACKAGES),
  RUST("rust", "rs", "fn probe() {}", DETACHED_MEMBERS),
  C(
      "c",
      "c",
      "int probe(void) { return 0; }",
      PATH_IMPORTS,
      HEADERS,
      GLOBAL_NAMES,
      DETACHED_MEMBERS),
  /** A {@code .h} file, which only its content tells to be C or C++. */
  HEADER(
      "c-header",
      "h",
      "int probe(void) { return 0; }",
      PATH_IMPORTS,
      HEADERS,
      GLOBAL_NAMES,
      DETACHED_MEMBERS),
  CPP(
      "cpp",
      "cc cpp cxx c++ hh hpp hxx h++ inl ipp tcc tpp txx cu cuh cppm ccm cxxm c++m ixx mpp",
      "int probe(void) { return 0; }",
      PATH_IMPORTS,
      HEADERS,
      GLOBAL_NAMES,
      DETACHED_MEMBERS),
  HTML("html", "html htm", "<p id=probe></p>", PATH_IMPORTS, MARKUP),
  CSS("css", "css", ".probe { color: red }", PATH_IMPORTS, MINIFIED),
  SCSS("scss", "scss", ".probe { color: red }", PATH_IMPORTS),
  /** Sass in its indented syntax. */
  SASS("sass", "sass", "$probe: red", PATH_IMPORTS),
  VUE("vue", "vue", "<script>let probe</script>", PATH_IMPORTS, RUNS_ON_LOAD, COMPONENTS),
  SVELTE(
      "svelte",
      "svelte",
      "<script>let probe</script>",
      PATH_IMPORTS,
      RUNS_ON_LOAD,
      COMPONENTS,
      DOLLAR_VARIABLES),
  C_SHARP("csharp", "cs", "class Probe {}"),
  KOTLIN("kotlin", "kt kts", "class Probe"),
  RUBY("ruby", "rb rake ru", "class Probe; end", MARKED_NAMES),
  ERB("erb", "erb rhtml", "<% PROBE = 1 %>", MARKED_NAMES, MARKUP),
  BLADE(
      "blade", "blade.php", "@php class Probe {} @endphp", DOLLAR_VARIABLES, GLOBAL_NAMES, MARKUP),
  PHP("php", "php phtml", "<?php class Probe {}", DOLLAR_VARIABLES, GLOBAL_NAMES),
  // The outline languages. Written by languages/Register.java.
  BASH("bash", "sh bash ksh bats", "", OUTLINE),
  DART("dart", "dart", "", OUTLINE),
  ELIXIR("elixir", "ex exs", "", OUTLINE),
  HASKELL("haskell", "hs", "", OUTLINE),
  HCL("hcl", "tf tfvars hcl", "", OUTLINE),
  LUA("lua", "lua", "", OUTLINE),
  MARKDOWN("markdown", "md markdown", "", OUTLINE, Feature.DOCUMENT),
  OBJC("objc", "m mm", "", OUTLINE, Feature.SHARES_HEADERS),
  OCAML("ocaml", "ml", "", OUTLINE),
  OCAML_INTERFACE("ocaml_interface", "mli", "", OUTLINE),
  POWERSHELL("powershell", "ps1 psm1", "", OUTLINE),
  SCALA("scala", "scala sc", "", OUTLINE),
  SQL("sql", "sql", "", OUTLINE),
  SWIFT("swift", "swift", "", OUTLINE),
  ZIG("zig", "zig", "", OUTLINE);

  private static final Map<String, Language> BY_ENDING = new HashMap<>();
  private static final Map<String, Language> DOCUMENTS = new HashMap<>();

  static {
    for (Language language : values()) {
      for (String ending : language.endings.split(" ", -1)) {
        (language.has(Feature.DOCUMENT) ? DOCUMENTS : BY_ENDING).put(ending, language);
      }
    }
  }

  private final String id;
  private final String endings;
  private final String sample;

  @SuppressWarnings("ImmutableEnumChecker") // Set.of cannot be changed.
  private final Set<Feature> features;

  Language(String id, String endings, String sample, Feature... features) {
    this.features = Set.of(features);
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
    return has(OUTLINE) ? LanguageTable.of(this).text("sample") : sample;
  }

  /** The language whose resolver and rules this one shares. */
  public Language family() {
    return switch (this) {
      case JAVASCRIPT, TSX, HTML, VUE, SVELTE -> TYPESCRIPT;
      case C, HEADER -> CPP;
      case SCSS, SASS -> CSS;
      case ERB -> RUBY;
      case BLADE -> PHP;
      default -> this;
    };
  }

  /** Whether files of the two languages can name each other's declarations. */
  public boolean isKin(Language other) {
    return family() == other.family()
        || isPair(other, JAVA, KOTLIN)
        || stylesPage(other)
        || other.stylesPage(this);
  }

  /** Whether its files may name the other's declarations, though that need not be mutual. */
  public boolean sees(Language other) {
    return isKin(other)
        || (has(OUTLINE) && LanguageTable.of(this).words("sees").contains(other.id));
  }

  private boolean stylesPage(Language other) {
    return family() == CSS && other == HTML;
  }

  private boolean isPair(Language other, Language a, Language b) {
    return (this == a && other == b) || (this == b && other == a);
  }

  public boolean has(Feature feature) {
    return features.contains(feature);
  }

  public boolean isComponent() {
    return has(COMPONENTS);
  }

  /** Whether a file with this name, less its ending, is imported by the name of its folder. */
  public boolean namesItsFolder(String stem) {
    return switch (family()) {
      case TYPESCRIPT -> stem.equals("index");
      case PYTHON -> stem.equals("__init__");
      case RUST -> stem.equals("mod");
      default -> false;
    };
  }

  /** Whether a file with this name runs before each other one in or below its folder. */
  public boolean runsForItsFolder(String stem) {
    return this == PYTHON && (namesItsFolder(stem) || stem.equals("conftest"));
  }

  /** The name by which Markdown asks for its highlighting. */
  public String highlightId() {
    return (this == HEADER || this == ERB || this == BLADE ? family() : this).id;
  }

  /** The language of a file, given at least {@link FirstLine#LENGTH} characters of its text. */
  public static @Nullable Language of(String fileName, String text) {
    return FirstLine.decides(fileName) ? FirstLine.languageOf(text) : ofFileName(fileName);
  }

  public static @Nullable Language ofFileName(String name) {
    if (name.endsWith(".blade.php")) {
      return BLADE;
    }
    if (name.endsWith(".C") && name.length() > 2) {
      return CPP; // As for the compiler. No other ending depends on its case.
    }
    return BY_ENDING.get(endingOf(name));
  }

  /** The language of a {@linkplain Feature#DOCUMENT document}, which no other method gives. */
  public static @Nullable Language ofDocument(String fileName) {
    return DOCUMENTS.get(endingOf(fileName));
  }

  private static String endingOf(String name) {
    int dot = name.lastIndexOf('.');
    return dot <= 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
  }
}
