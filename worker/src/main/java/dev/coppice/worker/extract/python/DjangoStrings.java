package dev.coppice.worker.extract.python;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.PythonFacts;
import dev.coppice.worker.facts.PythonFacts.PythonForm;
import dev.coppice.worker.facts.PythonFacts.PythonMark;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.syntax.FlatTree;
import dev.coppice.worker.text.Bytes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the strings that Django would import: in {@code include()}, {@code import_string()} and the
 * settings that hold dotted paths. The server decides whether the project uses Django at all.
 */
final class DjangoStrings extends Part {
  /** What the strings in a value are. */
  private enum Holds {
    NOTHING,
    MODULES,
    /** The module of the settings. */
    SETTINGS,
    OBJECTS,
    /** Each is a package or its {@code AppConfig} class. */
    APPS
  }

  /** {@code A.b} stands for the key b, at any depth in the setting A. */
  private static final Map<String, Holds> SETTINGS = new HashMap<>();

  static {
    define(Holds.APPS, "INSTALLED_APPS");
    define(
        Holds.MODULES,
        """
        ROOT_URLCONF SESSION_ENGINE FORMAT_MODULE_PATH MIGRATION_MODULES SERIALIZATION_MODULES
        DATABASES.ENGINE TEMPLATES.builtins TEMPLATES.libraries CELERY_IMPORTS CELERY_INCLUDE
        """);
    define(
        Holds.OBJECTS,
        """
        MIDDLEWARE MIDDLEWARE_CLASSES WSGI_APPLICATION ASGI_APPLICATION AUTHENTICATION_BACKENDS
        PASSWORD_HASHERS DATABASE_ROUTERS EMAIL_BACKEND DEFAULT_FILE_STORAGE STATICFILES_STORAGE
        STATICFILES_FINDERS FILE_UPLOAD_HANDLERS FORM_RENDERER TEST_RUNNER MESSAGE_STORAGE
        SESSION_SERIALIZER SIGNING_BACKEND CSRF_FAILURE_VIEW DEFAULT_AUTO_FIELD LOGGING_CONFIG
        DEFAULT_EXCEPTION_REPORTER DEFAULT_EXCEPTION_REPORTER_FILTER AUTH_PASSWORD_VALIDATORS.NAME
        TEMPLATES.BACKEND TEMPLATES.context_processors TEMPLATES.loaders TEMPLATES.environment
        CACHES.BACKEND CACHES.KEY_FUNCTION STORAGES.BACKEND TASKS.BACKEND CHANNEL_LAYERS.BACKEND
        LOGGING.class LOGGING.() handler400 handler403 handler404 handler500 default_app_config
        REST_FRAMEWORK.DEFAULT_AUTHENTICATION_CLASSES REST_FRAMEWORK.DEFAULT_PERMISSION_CLASSES
        REST_FRAMEWORK.DEFAULT_RENDERER_CLASSES REST_FRAMEWORK.DEFAULT_PARSER_CLASSES
        REST_FRAMEWORK.DEFAULT_THROTTLE_CLASSES REST_FRAMEWORK.DEFAULT_FILTER_BACKENDS
        REST_FRAMEWORK.DEFAULT_PAGINATION_CLASS REST_FRAMEWORK.DEFAULT_SCHEMA_CLASS
        REST_FRAMEWORK.DEFAULT_VERSIONING_CLASS REST_FRAMEWORK.DEFAULT_METADATA_CLASS
        REST_FRAMEWORK.DEFAULT_CONTENT_NEGOTIATION_CLASS REST_FRAMEWORK.EXCEPTION_HANDLER
        """);
  }

  private static final String[] LIST_CHANGES = {"append", "insert", "extend"};
  private static final String[] OVERRIDES = {
    "override_settings", "modify_settings", "settings", "configure"
  };
  private static final String[] ENVIRONMENT_READS = {"get", "getenv", "env", "config", "str"};

  private final PythonExtractor python;
  private final BitSet seen = new BitSet();

  /** What is assigned to each constant; collected once a setting is built from one. */
  private @Nullable Map<Integer, List<Integer>> constants;

  DjangoStrings(PythonExtractor python) {
    super(python);
    this.python = python;
  }

  void noteAssigned(int target, int value) {
    if (tree.is(target, "subscript")
        && reads(python.content(tree.lastNamed(target)), PythonFacts.SETTINGS_MODULE)) {
      scan(value, "", Holds.SETTINGS);
    } else if (!out.kind(python.variables.owner()).isFunction()) {
      noteChange(target, value);
    }
  }

  void noteCall(int function, int arguments) {
    int name = python.lastName(function);
    int first = tree.firstNamed(arguments);
    if (first == NONE) {
      return;
    }
    if (reads(name, "setdefault") && reads(python.content(first), PythonFacts.SETTINGS_MODULE)) {
      scan(tree.nextNamed(first), "", Holds.SETTINGS);
    } else if (name != function && readsOneOf(name, LIST_CHANGES)) {
      noteAssigned(tree.firstNamed(function), tree.lastNamed(arguments));
    } else if (readsOneOf(name, OVERRIDES)) {
      for (int each = first; each != NONE; each = tree.nextNamed(each)) {
        if (tree.is(each, "keyword_argument")) {
          noteChange(tree.first(each), tree.child(each, "value"));
        }
      }
    } else {
      switch (python.imports.origin(function)) {
        case "django.urls.include", "django.urls.conf.include", "django.conf.urls.include" -> {
          int module = python.argumentAt(arguments, 0, "arg");
          path(tree.is(module, "tuple") ? tree.firstNamed(module) : module, Holds.MODULES);
        }
        case "django.utils.module_loading.import_string" ->
            path(python.argumentAt(arguments, 0, "dotted_path"), Holds.OBJECTS);
        default -> {}
      }
    }
  }

  private static void define(Holds holds, String names) {
    for (String name : names.strip().split("\\s+", -1)) {
      SETTINGS.put(name, holds);
      SETTINGS.putIfAbsent(name.replaceFirst("\\..*", ""), Holds.NOTHING);
    }
  }

  /** The target is a setting, or a part of one such as {@code A[0]["b"]}. */
  private void noteChange(int target, int value) {
    int name = target;
    while (tree.is(name, "subscript")) {
      name = tree.firstNamed(name);
    }
    String setting = tree.is(name, "identifier") ? text(name) : "";
    Holds holds = SETTINGS.get(setting);
    if (holds != null) {
      for (int part = target; part != name; part = tree.firstNamed(part)) {
        holds = under(tree.lastNamed(part), setting, holds);
      }
      scan(value, setting, holds);
    }
  }

  private Holds under(int key, String setting, Holds outer) {
    return SETTINGS.getOrDefault(setting + "." + text(python.content(key)), outer);
  }

  private void scan(int node, String setting, Holds holds) {
    switch (tree.kind(node)) {
      case "string" -> path(node, holds);
      case "list",
          "tuple",
          "set",
          "expression_list",
          "dictionary",
          "parenthesized_expression",
          "list_splat",
          "binary_operator",
          "boolean_operator" -> {
        for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
          boolean isPiece = tree.is(node, "binary_operator") && tree.is(each, "string");
          scan(isPiece ? NONE : each, setting, holds);
        }
      }
      case "pair" ->
          scan(tree.lastNamed(node), setting, under(tree.firstNamed(node), setting, holds));
      case "conditional_expression" -> {
        scan(tree.firstNamed(node), setting, holds);
        scan(tree.lastNamed(node), setting, holds);
      }
      case "call" -> {
        if (readsOneOf(python.lastName(node), ENVIRONMENT_READS)) {
          scan(python.argumentAt(tree.child(node, "arguments"), 1, "default"), setting, holds);
        }
      }
      case "identifier" -> {
        List<Integer> values = holds == Holds.NOTHING ? null : constants().remove(name(node));
        for (int value : Objects.requireNonNullElse(values, List.<Integer>of())) {
          scan(value, setting, holds);
        }
      }
      default -> {}
    }
  }

  private Map<Integer, List<Integer>> constants() {
    if (constants == null) {
      constants = new HashMap<>();
      for (int node = FlatTree.ROOT;
          node != NONE;
          node = tree.nextDescendant(FlatTree.ROOT, node)) {
        boolean assigns = tree.is(node, "assignment") || tree.is(node, "augmented_assignment");
        if (assigns && python.variables.isUpperCase(tree.first(node))) {
          constants
              .computeIfAbsent(name(tree.first(node)), unused -> new ArrayList<>())
              .add(tree.child(node, "right"));
        }
      }
    }
    return constants;
  }

  /** Makes a string an import, and each of its names a reference. */
  private void path(int string, Holds holds) {
    int content = python.content(string);
    if (holds == Holds.NOTHING || content == NONE || seen.get(content)) {
      return;
    }
    seen.set(content);
    byte[] source = out.source();
    int start = tree.start(content);
    int end = tree.end(content);
    int last = start;
    while (Bytes.wordEnd(source, last) > last
        && Bytes.at(source, Bytes.wordEnd(source, last)) == '.') {
      last = Bytes.wordEnd(source, last) + 1;
    }
    boolean isObject =
        holds == Holds.OBJECTS
            || (holds == Holds.APPS
                && last > start
                && Character.isUpperCase(Bytes.at(source, last)));
    if (last == end || Bytes.wordEnd(source, last) != end || (isObject && last == start)) {
      return;
    }
    out.addMention(
        text(content),
        "",
        EdgeKind.LAZY,
        start,
        end,
        isObject
            ? PythonForm.DJANGO_OBJECT
            : holds == Holds.SETTINGS ? PythonForm.DJANGO_SETTINGS : PythonForm.DJANGO_MODULE);
    int at = Bytes.wordEnd(source, start);
    int value =
        out.markReference(
            out.reference(out.name(start, at), Space.MODULE, start), PythonMark.IMPORT_PATH);
    while (at < end) {
      int from = at + 1;
      at = Bytes.wordEnd(source, from);
      value =
          out.member(
              value, out.name(from, at), isObject && at == end ? Space.VALUE : Space.MODULE, from);
    }
  }
}
