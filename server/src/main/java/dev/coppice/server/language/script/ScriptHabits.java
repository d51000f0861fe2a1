package dev.coppice.server.language.script;

import dev.coppice.server.imports.Move;
import dev.coppice.server.imports.Neighbours;
import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.Form;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.ScriptFacts.ScriptForm;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How a script names the workspace's files. Where it does not show that, its neighbours do. */
final class ScriptHabits {
  private static final int NO_MODULES =
      Form.bits(ScriptForm.URL, ScriptForm.GLOB, ScriptForm.SASS_IMPORT, ScriptForm.SASS_MODULE);

  /** The specifier by which the script itself imports each file. */
  final Map<Path, String> specifiers = new HashMap<>();

  /** A specifier with the usual ending, or empty. */
  String model = "";

  /** How many more imports from other folders use an alias than go upwards; null if none does. */
  private @Nullable Integer leadOfAliases;

  private boolean namesSiblingsByPath;

  ScriptHabits(ScriptResolver resolver, ScriptSpecifiers spelling, SourceFile from) {
    learn(resolver, spelling, from, specifiers);
    if (model.isEmpty() || leadOfAliases == null) {
      Integer own = leadOfAliases;
      Neighbours.of(resolver.layout(), from)
          .forEach(each -> learn(resolver, spelling, each, new HashMap<>()));
      leadOfAliases = own != null ? own : leadOfAliases;
    }
    if (model.isEmpty() && needsEndings(resolver, from)) {
      model = "a.js";
    }
  }

  boolean prefersAlias(boolean belowOwnFolder) {
    return leadOfAliases != null && leadOfAliases > 0 && !(belowOwnFolder && namesSiblingsByPath);
  }

  private void learn(
      ScriptResolver resolver,
      ScriptSpecifiers spelling,
      SourceFile file,
      Map<Path, String> known) {
    for (Import each : file.summary().imports().get()) {
      String specifier = each.specifier();
      Path target =
          each.implicit() || (each.forms() & NO_MODULES) != 0 || specifier.contains("?")
              ? null
              : Move.targetOf(resolver.layout(), resolver.resolve(file, each));
      if (target == null) {
        continue;
      }
      known.putIfAbsent(target, specifier);
      if (spelling.foreignPackage(file, target) == null) {
        if (model.isEmpty() && ScriptSpecifiers.isScript(target) && !specifier.endsWith("index")) {
          model = specifier;
        }
        if (specifier.startsWith("./")) {
          namesSiblingsByPath = true;
        } else {
          leadOfAliases =
              Objects.requireNonNullElse(leadOfAliases, 0) + (specifier.startsWith(".") ? -1 : 1);
        }
      }
    }
  }

  /** Node.js adds no ending to what an ES module imports. */
  private static boolean needsEndings(ScriptResolver resolver, SourceFile from) {
    List<PackageJson> around = Packages.of(resolver.layout()).around(from.folder());
    boolean isModule =
        from.path().toString().matches(".*\\.m[jt]s")
            || (!around.isEmpty() && around.get(0).field("type").equals("module"));
    return isModule
        && (resolver.configs().of(from).followsNode() || from.language() == Language.JAVASCRIPT);
  }
}
