package dev.coppice.server.language.c;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What one pass over a library header's words tells: its includes, and the names that it may
 * declare outside classes and functions. A C++ file reaches hundreds of headers, and scanning them
 * is many times quicker than parsing, so only those that may declare a wanted name are parsed. The
 * scan errs towards more names; only the parsed facts give answers.
 */
final class HeaderScan {
  /** An include, under any condition. */
  record Include(String specifier, boolean quoted, boolean next) {}

  /** An open brace. Its path is that of the namespace that names in it would belong to. */
  private record Brace(String path, boolean declares, boolean isEnum, @Nullable Brace outer) {}

  private record State(Brace brace, int parentheses) {}

  /** The states at a conditional's start and, once it is passed, at the end of its first branch. */
  private record Conditional(State start, @Nullable State firstEnd) {}

  private static final Pattern INCLUDE =
      Pattern.compile("\\s*(?:include|import)(_next)?\\s*(?:<([^>\\n]+)>|\"([^\"\\n]+)\")");
  private static final Pattern DEFINE = Pattern.compile("\\s*define\\s+(\\w+)");
  private static final Pattern OPENS =
      Pattern.compile("namespace\\s+(?:[A-Z_]++\\s+)?(\\w+)[^;{}]{0,200}\\{");

  /** Stand for tokens of more than one character. */
  private static final char WORD = 'w';

  private static final char TAG = 't';
  private static final char LITERAL = '"';
  private static final char SCOPE = 's';

  final List<Include> includes = new ArrayList<>();

  /** The names, by the dotted path of their namespace. */
  final Map<String, Set<String>> names = new HashMap<>();

  /** The namespaces that it opens, by their dotted paths. */
  final Set<String> namespaces = new HashSet<>();

  /** The names of the namespaces that its macros open. */
  final Set<String> openedByMacro = new HashSet<>();

  HeaderScan(String text) {
    new Pass(text).run();
  }

  boolean mayDeclare(String path, String name) {
    return names.getOrDefault(path, Set.of()).contains(name);
  }

  static String qualified(String path, String name) {
    return path.isEmpty() ? name : path + "." + name;
  }

  private void add(String path, String name) {
    names.computeIfAbsent(path, unused -> new HashSet<>()).add(name);
  }

  private final class Pass {
    final String text;
    final char[] chars;

    /**
     * Each branch of a conditional starts as the first did, and only the first one's brackets
     * count.
     */
    final Deque<Conditional> conditionals = new ArrayDeque<>();

    Brace brace = new Brace("", true, false, null);
    int parentheses;
    int at;
    char last = ';';

    /** What the words since the last declaration ended say of the next brace. */
    @Nullable String namespace;

    boolean isInline;
    boolean isUsing;
    boolean isEnum;

    Pass(String text) {
      this.text = text;
      this.chars = text.toCharArray();
    }

    void run() {
      for (char c = peek(); at < chars.length; c = peek()) {
        if (isWordPart(c)) {
          word();
        } else if (c == '#') {
          directive();
        } else if (c == '"' || c == '\'') {
          for (at++; at < chars.length && chars[at] != c && chars[at] != '\n'; at++) {
            at += chars[at] == '\\' ? 1 : 0;
          }
          at++;
          last = LITERAL;
        } else {
          punctuation(c);
        }
      }
    }

    /** Passes blanks and comments, and gives the character after them. */
    char peek() {
      while (at < chars.length) {
        char c = chars[at];
        if (c <= ' ') {
          at++;
        } else if (c == '/' && text.startsWith("/*", at)) {
          at = after("*/", at + 2);
        } else if (c == '/' && text.startsWith("//", at)) {
          at = after("\n", at);
        } else {
          return c;
        }
      }
      return ';';
    }

    int after(String end, int from) {
      int found = text.indexOf(end, from);
      return found < 0 ? chars.length : found + end.length();
    }

    void punctuation(char c) {
      boolean isScope = c == ':' && text.startsWith("::", at);
      at += isScope ? 2 : 1;
      if (c == '(' || c == ')') {
        parentheses = Math.max(0, parentheses + (c == '(' ? 1 : -1));
      } else if (c == '{' || c == '}' || c == ';') {
        if (c == '{') {
          // After a literal, it is the brace of extern "C".
          boolean declares = namespace != null || isEnum || last == LITERAL;
          brace = new Brace(namespace == null ? brace.path : namespace, declares, isEnum, brace);
        } else if (c == '}' && brace.outer != null) {
          brace = brace.outer;
        }
        namespace = null;
        isInline = false;
        isUsing = false;
        isEnum = false;
        parentheses = 0;
      }
      last = isScope ? SCOPE : c;
    }

    void word() {
      int start = at;
      boolean isNumber = chars[at] <= '9' && chars[at] != '$';
      while (at < chars.length && (isWordPart(chars[at]) || (isNumber && chars[at] == '\''))) {
        at++;
      }
      int end = at;
      char before = last;
      last = WORD;
      if (reads(start, "struct") || reads(start, "class") || reads(start, "union")) {
        last = TAG;
      } else if (reads(start, "enum")) {
        last = TAG;
        isEnum = true;
      } else if (isNumber) {
        return;
      } else if (!brace.declares) {
        // In C, a tag inside a struct belongs to the file.
        if (before == TAG && peek() == '{') {
          add(brace.path, text.substring(start, end));
        }
      } else if (reads(start, "inline")) {
        isInline = true;
      } else if (reads(start, "using")) {
        isUsing = true;
      } else if (reads(start, "namespace")) {
        namespace = brace.path;
        last = TAG;
      } else if (namespace != null) {
        if (!isUsing && (before == TAG || before == SCOPE)) {
          String name = text.substring(start, end);
          add(namespace, name);
          if (peek() != '=') {
            namespaces.add(qualified(namespace, name));
          }
          namespace = isInline ? namespace : qualified(namespace, name);
        }
      } else if (mayBeDeclared(before, peek())) {
        add(brace.path, text.substring(start, end));
        // A macro may stand between the keyword and the tag.
        last = before == TAG && chars[start] < 'a' ? TAG : WORD;
      }
    }

    boolean mayBeDeclared(char before, char next) {
      if (brace.isEnum) {
        return before == '{' || before == ',' || before == ')';
      }
      if (parentheses > 0) {
        // A pointer to a function, or the argument of a macro that declares it.
        return (next == ')' && (before != WORD || precedesParameters()))
            || (next == '(' && before == '*')
            || (next == ',' && (before == '(' || before == ','));
      }
      if (before == SCOPE) {
        return next == ';'; // A using-declaration.
      }
      if (isWordPart(next)) {
        // Only a macro or an attribute can follow a declared name.
        return before == TAG || next < 'a' || text.startsWith("final", at);
      }
      return switch (next) {
        case ';', '=', '(', '[', '{', '#' -> true;
        case ',' -> before != '<';
        case ':' -> !text.startsWith("::", at);
        default -> before == TAG;
      };
    }

    /** Whether another parenthesis opens after the one that is about to close. */
    boolean precedesParameters() {
      int close = at++;
      boolean opens = peek() == '(';
      at = close;
      return opens;
    }

    void directive() {
      int start = ++at;
      while (at < chars.length && chars[at] != '\n') {
        if (chars[at] == '/' && text.startsWith("/*", at)) {
          at = after("*/", at + 2);
        } else if (chars[at] == '"') {
          at = Math.min(after("\"", at + 1), Math.max(at + 1, after("\n", at) - 1));
        } else {
          at += chars[at] != '\\' ? 1 : text.startsWith("\\\r", at) ? 3 : 2;
        }
      }
      at = Math.min(at, chars.length);
      while (start < at && chars[start] <= ' ') {
        start++;
      }
      State now = new State(brace, parentheses);
      if (text.startsWith("if", start)) {
        conditionals.push(new Conditional(now, null));
      } else if (text.startsWith("endif", start) && !conditionals.isEmpty()) {
        resume(Objects.requireNonNullElse(conditionals.pop().firstEnd, now));
      } else if (text.startsWith("el", start) && !conditionals.isEmpty()) {
        Conditional open = conditionals.pop();
        conditionals.push(
            new Conditional(open.start, Objects.requireNonNullElse(open.firstEnd, now)));
        resume(open.start);
        namespace = null;
      } else {
        includeOrDefine(text.substring(start, at));
      }
    }

    void resume(State state) {
      brace = state.brace;
      parentheses = state.parentheses;
    }

    void includeOrDefine(String line) {
      Matcher match = (line.startsWith("d") ? DEFINE : INCLUDE).matcher(line);
      if (!match.lookingAt()) {
        return;
      }
      if (!line.startsWith("d")) {
        boolean quoted = match.group(2) == null;
        includes.add(new Include(match.group(quoted ? 3 : 2), quoted, match.group(1) != null));
        return;
      }
      add("", match.group(1));
      if (line.contains("namespace")) {
        OPENS.matcher(line).results().forEach(opened -> openedByMacro.add(opened.group(1)));
      }
    }

    /** Whether the word that was just passed is this one. */
    boolean reads(int start, String word) {
      return at - start == word.length() && text.startsWith(word, start);
    }
  }

  private static boolean isWordPart(char c) {
    return (c >= 'a' && c <= 'z')
        || c == '_'
        || (c >= 'A' && c <= 'Z')
        || (c >= '0' && c <= '9')
        || c == '$'
        || c > 127;
  }
}
