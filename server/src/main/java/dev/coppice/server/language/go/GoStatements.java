package dev.coppice.server.language.go;

import dev.coppice.server.imports.ImportList;
import dev.coppice.server.imports.Rewrite;
import dev.coppice.worker.facts.Import;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The package clause and the imports in the text of a Go file. */
final class GoStatements {
  private static final Pattern PACKAGE =
      Pattern.compile("//.*+|/\\*(?s:.*?)\\*/|\\bpackage\\s+([\\p{L}\\p{N}_]+)");
  private static final Pattern BEFORE_PATH =
      Pattern.compile("(\\bimport[ \\t]*)?(([\\p{L}\\p{N}_]+|\\.)[ \\t]*)?[\"`]$");

  /**
   * One import.
   *
   * @param start where its keyword stands, or within brackets its name or path
   * @param name empty if it gives none
   */
  record Spec(Import source, int start, int end, String name, boolean inBrackets) {}

  private final Rewrite file;
  private final List<Spec> specs = new ArrayList<>();
  private final @Nullable MatchResult clause;

  GoStatements(Rewrite file) {
    this.file = file;
    String text = file.text();
    clause =
        PACKAGE
            .matcher(text)
            .results()
            .filter(each -> each.group(1) != null)
            .findFirst()
            .orElse(null);
    for (Import each : file.unit().imports()) {
      Matcher before =
          BEFORE_PATH.matcher(text).region(file.lineStart(file.start(each)), file.start(each));
      if (!each.implicit() && before.find()) {
        String name = Objects.requireNonNullElse(before.group(3), "");
        specs.add(
            new Spec(each, before.start(), file.end(each) + 1, name, before.group(1) == null));
      }
    }
  }

  List<Spec> all() {
    return specs;
  }

  void setPackage(String name) {
    if (clause != null) {
      file.replace(clause.start(1), clause.end(1), name);
    }
  }

  /** Gives an import another path, and another name or none. */
  void replace(Spec spec, String name, String path) {
    file.replace(spec.start, spec.end, (spec.inBrackets ? "" : "import ") + textOf(name, path));
  }

  /** Adds imports, each a path and a name or none. Call it once, after any other edit. */
  boolean add(SortedMap<String, String> names) {
    // The comment above cgo's import is its C code.
    List<Spec> kept =
        specs.stream()
            .filter(each -> !file.isRemoved(each.start) && !each.source.specifier().equals("C"))
            .toList();
    boolean inBrackets = kept.stream().anyMatch(Spec::inBrackets);
    ImportList list = new ImportList(file, inBrackets);
    for (Spec each : kept) {
      if (each.inBrackets == inBrackets) {
        list.note(each.start, each.end, orderOf(each.source.specifier()));
      }
    }
    List<String> texts = new ArrayList<>();
    names.forEach((path, name) -> texts.add(textOf(name, path)));
    if (!list.isEmpty()) {
      names.forEach(
          (path, name) ->
              list.add(orderOf(path), (inBrackets ? "" : "import ") + textOf(name, path)));
    } else if (clause != null && !texts.isEmpty()) {
      file.insert(
          file.after(clause.end()),
          "\n\nimport "
              + (texts.size() == 1 ? texts.get(0) : "(\n\t" + String.join("\n\t", texts) + "\n)"));
    }
    return clause != null;
  }

  private static String textOf(String name, String path) {
    return (name.isEmpty() ? "" : name + " ") + '"' + path + '"';
  }

  /** The standard library comes first. */
  private static ImportList.Order orderOf(String path) {
    return new ImportList.Order(path.matches("[^/]*\\..*") ? 1 : 0, path);
  }
}
