package dev.coppice.server.query.rules;

import com.google.gson.stream.JsonToken;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.JsonFile;
import dev.coppice.server.resolve.Problem;
import dev.coppice.worker.facts.EdgeKind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads one {@code .coppice.json} strictly: whatever could make a rule pass by mistake is a
 * problem, with its line. It accepts what {@code coppice.schema.json} describes. For one thread.
 */
final class ConfigReader {
  static final List<String> KEYS = List.of("$schema", "cycles", "brokenImports", "rules");
  static final List<String> RULE_KEYS =
      List.of(
          "layers",
          "forbid",
          "forbidPackages",
          "independent",
          "noCycles",
          "from",
          "name",
          "reason",
          "except",
          "kinds");

  private final Snapshot layout;
  private final JsonFile file;
  private final List<Problem> problems;
  private final List<SourceFile> sources = new ArrayList<>();
  private final List<String> paths = new ArrayList<>();

  ConfigReader(Snapshot layout, JsonFile file, List<Problem> problems) {
    this.layout = layout;
    this.file = file;
    this.problems = problems;
    for (SourceFile source : layout.files()) {
      String path = Selection.below(file.folder(), source);
      if (path != null) {
        sources.add(source);
        paths.add(path);
      }
    }
  }

  void readInto(List<Rule> rules, List<Config.Scope> scopes) {
    Setting root = Setting.of(file);
    checkKeys(root, KEYS);
    readScope(root.get("cycles"), Finding.CYCLE, scopes);
    readScope(root.get("brokenImports"), Finding.BROKEN_IMPORT, scopes);
    Setting list = root.get("rules");
    if (list != null && expect(list, JsonToken.BEGIN_ARRAY, "a list of rules")) {
      for (Setting each : list.children()) {
        int before = problems.size();
        Rule rule = expect(each, JsonToken.BEGIN_OBJECT, "a rule, in braces") ? rule(each) : null;
        if (rule != null && problems.size() == before) {
          rules.add(rule);
        }
      }
    }
  }

  private void readScope(@Nullable Setting setting, String check, List<Config.Scope> scopes) {
    if (setting == null) {
      return;
    }
    Predicate<SourceFile> applies;
    if (setting.type() == JsonToken.BOOLEAN) {
      boolean on = Boolean.parseBoolean(setting.text());
      applies = source -> on && Config.appliesByDefault(check, source);
    } else {
      List<Glob> globs = fileGlobs(setting);
      boolean onlyExcludes = !any(globs, glob -> !glob.excludes());
      Selection selection = select(globs);
      applies =
          source ->
              selection.has(source) && (!onlyExcludes || Config.appliesByDefault(check, source));
    }
    scopes.add(new Config.Scope(check, file.folder(), applies));
  }

  private @Nullable Rule rule(Setting rule) {
    if (!checkKeys(rule, RULE_KEYS)) {
      return null;
    }
    Map<String, Setting> demands = new LinkedHashMap<>();
    for (Setting member : rule.children()) {
      if (RULE_KEYS.indexOf(member.key()) < RULE_KEYS.indexOf("from")) {
        demands.put(member.key().startsWith("forbid") ? "forbid" : member.key(), member);
      }
    }
    if (demands.size() != 1) {
      fault(
          rule,
          "a rule needs exactly one of layers, forbid or forbidPackages, independent and noCycles");
      return null;
    }
    String kind = demands.keySet().iterator().next();
    Setting value = demands.values().iterator().next();
    Setting from = rule.get("from");
    if (from != null && !kind.equals("forbid")) {
      fault(from, "\"from\" goes only with forbid and forbidPackages");
    }
    Rule.Demand demand =
        switch (kind) {
          case "layers" -> layers(value);
          case "independent" -> new Rule.Independent(modules(value));
          case "noCycles" -> new Rule.Acyclic(modules(value));
          default -> forbidden(from, rule.get("forbid"), rule.get("forbidPackages"));
        };
    String name = text(rule.get("name"));
    if (List.of(Finding.CYCLE, Finding.BROKEN_IMPORT, Finding.UNCHECKED).contains(name)) {
      fault(rule, "\"" + name + "\" is the name of a built-in check");
    }
    String reason = text(rule.get("reason"));
    return new Rule(
        name.isBlank() ? kind : name,
        reason.isEmpty() ? "" : ". " + reason,
        selection(rule.get("except")),
        kinds(rule.get("kinds"), demand instanceof Rule.Acyclic),
        demand);
  }

  private Rule.Layers layers(Setting list) {
    int before = problems.size();
    List<Selection> selections = new ArrayList<>();
    for (Setting layer : list.items()) {
      selections.add(selection(layer));
    }
    Rule.Layers layers = new Rule.Layers(selections);
    if (selections.size() < 2) {
      fault(list, "\"layers\" needs a list of at least two layers");
    }
    for (int i = 0; i < selections.size() && problems.size() == before; i++) {
      int index = i;
      if (!any(sources, source -> layers.layerOf(source) == index)) {
        fault(list.items().get(i), "every file of this layer is in a layer above it");
      }
    }
    return layers;
  }

  private Rule.Forbidden forbidden(
      @Nullable Setting from, @Nullable Setting files, @Nullable Setting packages) {
    return new Rule.Forbidden(
        from == null ? select(List.of(Glob.of("**"))) : selection(from),
        selection(files),
        packages == null ? List.of() : packageGlobs(packages));
  }

  private Selection modules(Setting setting) {
    int before = problems.size();
    Selection selection = selection(setting);
    Set<String> found = new HashSet<>();
    boolean several =
        any(
            sources,
            source ->
                selection.has(source) && found.add(selection.module(source)) && found.size() > 1);
    if (!several && problems.size() == before) {
      fault(
          setting,
          "\""
              + setting.key()
              + "\" needs at least two modules; \"src/*\" makes one of each folder in src");
    }
    return selection;
  }

  private Set<EdgeKind> kinds(@Nullable Setting setting, boolean aboutCycles) {
    if (setting == null) {
      return aboutCycles ? EnumSet.of(EdgeKind.IMPORT) : EnumSet.allOf(EdgeKind.class);
    }
    Set<EdgeKind> kinds = EnumSet.noneOf(EdgeKind.class);
    for (Setting item : strings(setting, "import, lazy or type")) {
      switch (item.text()) {
        case "import" -> kinds.add(EdgeKind.IMPORT);
        case "lazy" -> kinds.add(EdgeKind.LAZY);
        case "type" -> kinds.add(EdgeKind.TYPE);
        default -> fault(item, "expected import, lazy or type");
      }
    }
    return kinds;
  }

  private Selection selection(@Nullable Setting setting) {
    int before = problems.size();
    Selection selection = select(setting == null ? List.of() : fileGlobs(setting));
    if (setting != null && problems.size() == before && !any(sources, selection::has)) {
      fault(setting, "these patterns exclude every file that they match");
    }
    return selection;
  }

  /** Patterns that start by excluding do so from everything. */
  private Selection select(List<Glob> globs) {
    List<Glob> all = new ArrayList<>(globs);
    if (!all.isEmpty() && all.get(0).excludes()) {
      all.add(0, Glob.of("**"));
    }
    return new Selection(layout, file.folder(), all);
  }

  private List<Glob> fileGlobs(Setting setting) {
    List<Glob> globs = new ArrayList<>();
    for (Setting item : strings(setting, "a pattern")) {
      Glob glob = Glob.of(item.text());
      globs.add(glob);
      if (!any(paths, path -> glob.match(path) != null)) {
        fault(item, "the pattern \"" + item.text() + "\" matches no source file");
      }
    }
    return globs;
  }

  private List<Glob> packageGlobs(Setting setting) {
    List<Glob> globs = new ArrayList<>();
    for (Setting item : strings(setting, "a package's name")) {
      Glob glob = Glob.of(item.text());
      globs.add(glob);
      if (glob.matcher().isEmpty() || (glob.excludes() && globs.size() == 1)) {
        fault(item, "the pattern \"" + item.text() + "\" can match no package");
      }
    }
    return globs;
  }

  private static <T> boolean any(List<T> items, Predicate<T> test) {
    for (T item : items) {
      if (test.test(item)) {
        return true;
      }
    }
    return false;
  }

  private List<Setting> strings(Setting setting, String what) {
    if (setting.items().isEmpty()) {
      fault(setting, "the list is empty");
    }
    List<Setting> strings = new ArrayList<>(setting.items());
    strings.removeIf(item -> !expect(item, JsonToken.STRING, what + ", in quotes"));
    return strings;
  }

  private String text(@Nullable Setting setting) {
    return setting != null && expect(setting, JsonToken.STRING, "text, in quotes")
        ? setting.text()
        : "";
  }

  private boolean checkKeys(Setting object, List<String> known) {
    int before = problems.size();
    Set<String> seen = new HashSet<>();
    for (Setting member : object.children()) {
      if (!known.contains(member.key())) {
        fault(
            member,
            "unknown key \"" + member.key() + "\"; the keys here are " + String.join(", ", known));
      } else if (!seen.add(member.key())) {
        fault(member, "\"" + member.key() + "\" is given twice");
      }
    }
    return problems.size() == before;
  }

  private boolean expect(Setting setting, JsonToken type, String what) {
    if (setting.type() != type) {
      fault(setting, "expected " + what);
    }
    return setting.type() == type;
  }

  private void fault(Setting setting, String message) {
    problems.add(new Problem(file.path(), setting.line(), message));
  }
}
