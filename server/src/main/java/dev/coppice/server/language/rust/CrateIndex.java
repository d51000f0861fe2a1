package dev.coppice.server.language.rust;

import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Disk;
import dev.coppice.server.index.Sources;
import dev.coppice.worker.facts.RustFacts;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Which files of a library's crate hold implementations for a type, or define a macro. Either may
 * stand anywhere in a crate, and to scan its text for their heads costs far less than to parse it
 * all. A match is a candidate and no proof. Immutable.
 */
final class CrateIndex {
  /** The name under which implementations for any type are found. */
  static final String ANY = "*";

  /** A head that is longer is taken for a mention of the word. */
  private static final int LONGEST_HEAD = 2_000;

  private static final Set<String> NOT_COMPILED =
      Set.of("tests", "tests.rs", "benches", "examples", "target");
  private static final Pattern MODIFIERS =
      Pattern.compile("(?:\\s|unsafe|const|default|pub(?:\\([^)]*\\))?)*+");
  private static final Pattern TOKEN = Pattern.compile("//.*|'\\w+|->|\\w+|\\S");

  /** An implementation of a trait, or with an empty name an inherent one. */
  private record Impl(Path file, String trait) {}

  private final Map<String, List<Impl>> impls = new HashMap<>();
  private final Map<String, Set<Path>> types = new HashMap<>();
  private final Map<String, Set<Path>> macros = new HashMap<>();

  CrateIndex(Path library, Path crateRoot, Disk disk, Sources sources, Budget budget) {
    Deque<Path> unread =
        new ArrayDeque<>(List.of(Objects.requireNonNullElse(crateRoot.getParent(), library)));
    Set<Path> seen = new HashSet<>();
    while (!unread.isEmpty()) {
      budget.check();
      Path path = disk.real(unread.remove());
      if (path == null || !path.startsWith(library) || !seen.add(path)) {
        continue;
      }
      if (disk.isFolder(path)) {
        disk.list(path, "").stream()
            .filter(each -> !NOT_COMPILED.contains(String.valueOf(each.getFileName())))
            .forEach(unread::add);
      } else if (path.toString().endsWith(".rs") && disk.isFile(path)) {
        scan(path, Objects.requireNonNullElse(sources.text(path), ""));
      }
    }
  }

  /** The files that extend a type, but not those that declare another of its name. */
  List<Path> extending(String type, Path declaring) {
    Set<Path> others = types.getOrDefault(type, Set.of());
    return files(type, each -> each.file.equals(declaring) || !others.contains(each.file));
  }

  /** The files that implement a trait for a type. */
  List<Path> implementing(String trait, String type) {
    return files(type, each -> each.trait.equals(trait));
  }

  List<Path> definingMacro(String name) {
    return List.copyOf(macros.getOrDefault(name, Set.of()));
  }

  private List<Path> files(String type, Predicate<Impl> wanted) {
    return impls.getOrDefault(type, List.of()).stream()
        .filter(wanted)
        .map(Impl::file)
        .distinct()
        .toList();
  }

  private void scan(Path file, String text) {
    for (String keyword : List.of("struct ", "enum ", "macro_rules!")) {
      for (int at = find(text, keyword, 0); at >= 0; at = find(text, keyword, at + 1)) {
        Matcher name = TOKEN.matcher(text).region(at + keyword.length(), text.length());
        if (name.find()) {
          (keyword.endsWith("!") ? macros : types)
              .computeIfAbsent(name.group(), unused -> new LinkedHashSet<>())
              .add(file);
        }
      }
    }
    for (int at = find(text, "impl", 0); at >= 0; at = find(text, "impl", at + 1)) {
      Matcher tokens = TOKEN.matcher(text).region(at, Math.min(text.length(), at + LONGEST_HEAD));
      if (tokens.find() && tokens.group().equals("impl")) {
        readHead(file, tokens);
      }
    }
  }

  /** The next place where a keyword starts an item. */
  private static int find(String text, String keyword, int from) {
    for (int at = text.indexOf(keyword, from); at >= 0; at = text.indexOf(keyword, at + 1)) {
      int start = at;
      while (start > 0
          && at - start < LONGEST_HEAD
          && "\n{};]".indexOf(text.charAt(start - 1)) < 0) {
        start--;
      }
      String before = text.substring(start, at).strip();
      if (before.isEmpty() || (before.charAt(0) != '/' && MODIFIERS.matcher(before).matches())) {
        return at;
      }
    }
    return -1;
  }

  /** Reads what follows {@code impl}, and names its type as the extractor does. */
  private void readHead(Path file, Matcher tokens) {
    Set<String> generics = new HashSet<>();
    String trait = "";
    String type = "";
    String last = "";
    boolean settled = false;
    for (int depth = 0; tokens.find(); last = tokens.group()) {
      String token = tokens.group();
      boolean isWord = Character.isJavaIdentifierStart(token.charAt(0));
      if (token.equals("<") || token.equals(">")) {
        depth += token.equals("<") ? 1 : -1;
      } else if (depth > 0) {
        if (depth == 1
            && type.isEmpty()
            && trait.isEmpty()
            && (last.equals("<") || last.equals(","))) {
          generics.add(token);
        }
      } else if (token.equals("{") || token.equals("where")) {
        break;
      } else if (token.equals("for")) {
        trait = type;
        settled = false;
      } else if (!settled && (isWord || "[*(+".contains(token))) {
        settled = !isWord;
        type =
            switch (token) {
              case "[" -> RustFacts.SLICE;
              case "*" -> RustFacts.POINTER;
              case "+" -> type;
              default -> token;
            };
      }
    }
    impls
        .computeIfAbsent(generics.contains(type) ? ANY : type, unused -> new ArrayList<>())
        .add(new Impl(file, trait));
  }
}
