package dev.coppice.server.language.java;

import dev.coppice.server.imports.ImportList;
import dev.coppice.server.imports.Rewrite;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Language;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The package line and the imports in the text of a Java or a Kotlin file. */
final class JvmStatements {
  private static final Pattern PACKAGE =
      Pattern.compile(
          "//.*+|/\\*(?s:.*?)\\*/|\"(?:\\\\.|[^\"\\\\\\n])*+\"|\\bpackage\\s+([\\p{L}\\p{N}_$.`]+)(?:\\s*;)?");
  private static final Pattern KEYWORD = Pattern.compile("import\\s+(static\\s+)?");
  private static final Pattern TAIL =
      Pattern.compile("(?:\\s*\\.\\s*\\*)?(?:[ \\t]+as[ \\t]+\\S+?\\b)?(?:[ \\t]*;)?");

  /** A licence, and Kotlin's annotations of the file. */
  private static final Pattern HEAD =
      Pattern.compile("\\s*+(?:#!.*|@file:.*|/\\*(?!\\*)(?s:.*?)\\*/)");

  record Statement(int start, int end, Import source, boolean isStatic) {}

  private final Rewrite file;
  private final String semicolon;
  private final List<Statement> statements = new ArrayList<>();
  private final @Nullable MatchResult packageLine;

  JvmStatements(Rewrite file) {
    this.file = file;
    this.semicolon = file.file().language() == Language.JAVA ? ";" : "";
    String text = file.text();
    for (Import each : file.unit().imports()) {
      if (!each.implicit()) {
        int at = file.start(each);
        Matcher keyword =
            KEYWORD
                .matcher(text)
                .region(Math.max(0, text.lastIndexOf("import", at - "import".length())), at);
        Matcher tail = TAIL.matcher(text).region(file.end(each), text.length());
        if (keyword.matches() && tail.lookingAt()) {
          statements.add(
              new Statement(keyword.start(), tail.end(), each, keyword.group(1) != null));
        }
      }
    }
    this.packageLine =
        file.file().summary().packageName().isEmpty()
            ? null
            : PACKAGE
                .matcher(text)
                .results()
                .filter(each -> each.group(1) != null)
                .findFirst()
                .orElse(null);
  }

  List<Statement> all() {
    return statements;
  }

  boolean holds(int offset) {
    return !statements.isEmpty()
        && offset >= statements.get(0).start
        && offset < statements.get(statements.size() - 1).end;
  }

  void setPackage(String name) {
    if (packageLine == null) {
      ImportList.start(file, headEnd(), "package " + name + semicolon);
    } else if (name.isEmpty()) {
      file.remove(packageLine.start(), packageLine.end());
    } else {
      file.replace(packageLine.start(1), packageLine.end(1), name);
    }
  }

  /** Imports some full names. Call it once, after any removal. */
  void add(SortedSet<String> names) {
    ImportList list = new ImportList(file, true);
    boolean staticsFirst = !statements.isEmpty() && statements.get(0).isStatic;
    boolean setsJdkApart = setsJdkApart();
    for (Statement each : statements) {
      ImportList.Order order = orderOf(each.source.specifier(), setsJdkApart);
      list.note(
          each.start,
          each.end,
          each.isStatic ? new ImportList.Order(staticsFirst ? -1 : 2, order.key()) : order);
    }
    if (!list.isEmpty()) {
      names.forEach(name -> list.add(orderOf(name, setsJdkApart), statement(name)));
    } else if (!names.isEmpty()) {
      ImportList.start(
          file,
          packageLine == null || file.isRemoved(packageLine.start())
              ? headEnd()
              : packageLine.end(),
          names.stream().map(this::statement).collect(Collectors.joining("\n")));
    }
  }

  private String statement(String name) {
    return "import " + name + semicolon;
  }

  private static ImportList.Order orderOf(String name, boolean setsJdkApart) {
    return new ImportList.Order(setsJdkApart && !name.startsWith("java") ? 1 : 0, name);
  }

  private boolean setsJdkApart() {
    List<Statement> plain = statements.stream().filter(each -> !each.isStatic).toList();
    return plain.size() > 1
        && plain.subList(0, plain.size() - 1).stream()
            .anyMatch(each -> file.isBlankLine(file.nextLine(each.end)));
  }

  private int headEnd() {
    int end = file.top();
    for (Matcher each = HEAD.matcher(file.text());
        each.region(end, file.text().length()).lookingAt(); ) {
      end = each.end();
    }
    return end;
  }
}
