package dev.coppice.server.language.script;

import com.google.common.base.CharMatcher;
import dev.coppice.server.imports.ImportList;
import dev.coppice.server.imports.Importable;
import dev.coppice.server.imports.NameList;
import dev.coppice.server.imports.Rewrite;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.ScriptFacts.ScriptMark;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Adds to the import statements of a script, with its quotes, semicolons and kind of module. */
final class ScriptStatements {
  private static final Pattern KEYWORD =
      Pattern.compile(
          "(?:^|[;>\\uFEFF])[ \\t]*+(import|export|const|let|var)\\b", Pattern.MULTILINE);
  private static final Pattern BEFORE_SPECIFIER =
      Pattern.compile("(?s)import\\b(.*\\bfrom)?\\s*[\"']|[^;(]*=\\s*require\\(\\s*[\"']");
  private static final Pattern AFTER_SPECIFIER =
      Pattern.compile(
          "[\"'](?:\\s*\\)|\\s*(?:with|assert)\\s*\\{[^}]*})?(;|(?=[ \\t]*(?:$|/)))",
          Pattern.MULTILINE);
  private static final Pattern ONLY_DEFAULT = Pattern.compile("import\\s+[\\w$]+(?=\\s+from\\b)");
  private static final Pattern SCRIPT_TAG =
      Pattern.compile("<script\\b((?:[^>\"']|\"[^\"]*+\"|'[^']*+')*+)>");

  /** A line with a hash bang, a directive, or a comment that documents no declaration. */
  private static final Pattern HEAD =
      Pattern.compile(
          "\\s*+(?:#!.*|[\"']use [\\w ]+[\"'];?|///.*|// *@(?:ts-(?:no)?check|flow|jsx).*"
              + "|(?://.*+(?:(?>\\R)//.*+)*+|/\\*(?>(?s:.*?)\\*/))(?=[ \\t]*(?>\\R)[ \\t]*(?>\\R)))");

  private record Statement(int start, int end, Import source, String beforeSpecifier) {}

  private final Rewrite file;
  private final String text;
  private final TsConfig config;
  private final List<Statement> statements = new ArrayList<>();

  /** The stretch that holds the script; the start is negative in a component that has none. */
  private int start;

  private int end;

  ScriptStatements(Rewrite file, int offset, TsConfig config) {
    this.file = file;
    this.text = file.text();
    this.config = config;
    this.start = file.top();
    this.end = text.length();
    if (file.file().language().isComponent()) {
      findScript(offset);
    }
    int searched = start;
    for (Import each : start < 0 ? List.<Import>of() : file.unit().imports()) {
      int at = file.start(each);
      if (!each.implicit() && each.kind() != EdgeKind.LAZY && at > searched && at < end) {
        read(each, searched);
        searched = file.end(each);
      }
    }
  }

  static boolean isOnlyType(Kind kind) {
    return kind == Kind.INTERFACE || kind == Kind.TYPE_ALIAS;
  }

  boolean add(Importable wanted) {
    if (start < 0) {
      return false;
    }
    boolean asType =
        isOnlyType(wanted.kind())
            && (config.keepsImports()
                || statements.stream().anyMatch(ScriptStatements::takesTypes));
    if (wanted.takes() == Importable.Takes.MEMBER && merge(wanted, asType)) {
      return true;
    }
    ImportList list = new ImportList(file, hasParagraphs());
    // An import for its effects stays where it is, before or after the others.
    boolean anyNames = statements.stream().anyMatch(ScriptStatements::takesNames);
    for (Statement each : statements) {
      if (takesNames(each) || !anyNames) {
        list.note(each.start, each.end, orderOf(anyNames ? each.source.specifier() : ""));
      }
    }
    String statement = statement(wanted, asType);
    if (!list.isEmpty()) {
      list.add(orderOf(wanted.module()), statement);
    } else if (file.file().language().isComponent()) {
      int code =
          start
              + text.substring(start, end).length()
              - text.substring(start, end).stripLeading().length();
      file.insert(
          start, "\n" + file.indent(code) + statement + (file.lineEnd(start) == start ? "" : "\n"));
    } else {
      int head = start;
      for (Matcher each = HEAD.matcher(text); each.region(head, end).lookingAt(); ) {
        head = each.end();
      }
      ImportList.start(file, head, statement);
    }
    return true;
  }

  /** The script around the offset, else the one whose names a template sees. */
  private void findScript(int offset) {
    int best = -1;
    start = -1;
    for (Matcher tag = SCRIPT_TAG.matcher(text); tag.find(); ) {
      int close = text.indexOf("</script", tag.end());
      String attributes = tag.group(1);
      int fit =
          tag.end() <= offset && offset <= close
              ? 2
              : attributes.contains("setup")
                      || (file.file().language() == Language.SVELTE
                          && !attributes.contains("module"))
                  ? 1
                  : -1;
      if (close >= 0 && fit > best) {
        best = fit;
        start = tag.end();
        end = close;
      }
    }
  }

  private void read(Import each, int searched) {
    int keyword = -1;
    Matcher found = KEYWORD.matcher(text).region(Math.max(0, searched - 1), file.start(each));
    while (found.find()) {
      keyword = found.start(1);
    }
    boolean nested =
        keyword >= 0 && !file.file().language().isComponent() && !file.indent(keyword).isEmpty();
    Matcher after = AFTER_SPECIFIER.matcher(text).region(file.end(each), end);
    String before = keyword < 0 ? "" : text.substring(keyword, file.start(each));
    if (!nested && BEFORE_SPECIFIER.matcher(before).matches() && after.lookingAt()) {
      statements.add(new Statement(keyword, after.end(), each, before));
    }
  }

  /** Adds the name to a statement that has the module, preferably one of the same sort. */
  private boolean merge(Importable wanted, boolean asType) {
    List<Statement> same = new ArrayList<>(statements);
    same.removeIf(
        each -> !each.source.specifier().equals(wanted.module()) || (takesTypes(each) && !asType));
    same.sort(Comparator.comparing(each -> takesTypes(each) != asType));
    for (Statement each : same) {
      String item = (asType && !takesTypes(each) ? "type " : "") + wanted.name();
      int open = each.beforeSpecifier.indexOf('{');
      int close = each.beforeSpecifier.lastIndexOf('}');
      Matcher onlyDefault = ONLY_DEFAULT.matcher(each.beforeSpecifier);
      if (open >= 0 && close > open && !each.beforeSpecifier.contains(":")) {
        NameList names = NameList.in(file, each.start + open, each.start + close);
        if (names.items().isEmpty()) {
          file.replace(each.start + open, each.start + close + 1, braced(item));
        } else {
          names.add(wanted.name(), item);
        }
        return true;
      } else if (onlyDefault.lookingAt()) {
        file.insert(each.start + onlyDefault.end(), ", " + braced(item));
        return true;
      }
    }
    return false;
  }

  private String statement(Importable wanted, boolean asType) {
    String quote = String.valueOf(quote());
    String module = quote + wanted.module() + quote;
    boolean semicolon =
        statements.isEmpty()
            ? text.indexOf(';', start) >= 0 || text.substring(start, end).lines().count() < 4
            : text.charAt(statements.get(0).end - 1) == ';';
    String taken =
        wanted.takes() == Importable.Takes.MEMBER ? braced(wanted.name()) : wanted.name();
    String whole = wanted.takes() == Importable.Takes.WHOLE ? "* as " : "";
    return (usesRequire()
            ? "const " + taken + " = require(" + module + ")"
            : "import " + (asType ? "type " : "") + whole + taken + " from " + module)
        + (semicolon ? ";" : "");
  }

  private char quote() {
    if (!statements.isEmpty()) {
      return text.charAt(file.start(statements.get(0).source) - 1);
    }
    String script = text.substring(start, end);
    return CharMatcher.is('"').countIn(script) > CharMatcher.is('\'').countIn(script) ? '"' : '\'';
  }

  private String braced(String item) {
    boolean tight =
        statements.stream()
            .map(Statement::beforeSpecifier)
            .filter(each -> each.contains("{") && !each.contains("\n"))
            .findFirst()
            .map(each -> !each.contains("{ "))
            .orElse(false);
    return tight ? "{" + item + "}" : "{ " + item + " }";
  }

  private boolean usesRequire() {
    return file.file().language() == Language.JAVASCRIPT
        && !file.unit().root().has(ScriptMark.ES_MODULE)
        && (!statements.isEmpty()
            || text.contains("module.exports")
            || file.file().path().toString().endsWith(".cjs"));
  }

  private boolean hasParagraphs() {
    return statements.size() > 1
        && statements.subList(0, statements.size() - 1).stream()
            .anyMatch(each -> file.isBlankLine(file.nextLine(each.end)));
  }

  private static boolean takesTypes(Statement statement) {
    return statement.beforeSpecifier.matches("(?s)import\\s+type\\s*[{*\\w].*\\bfrom\\b.*");
  }

  private static boolean takesNames(Statement statement) {
    return !statement.beforeSpecifier.matches("import\\s*.");
  }

  /** Packages, then aliases, then parent folders, then the file's own. */
  private static ImportList.Order orderOf(String specifier) {
    int section =
        specifier.startsWith("..")
            ? 2
            : specifier.startsWith(".") ? 3 : specifier.matches("(@/|[~#$]).*") ? 1 : 0;
    return new ImportList.Order(section, specifier);
  }
}
