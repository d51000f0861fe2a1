package dev.coppice.server.language.go;

import dev.coppice.server.resolve.Problem;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A {@code go.mod} or a {@code go.work}, which have one syntax.
 *
 * @param path the module's own path, or empty
 * @param replaced for each module that is replaced by a folder, that folder
 * @param used the folders of a workspace's modules
 * @param problem the first thing wrong with it; the other lines still count
 */
record ModuleFile(
    Path folder,
    String path,
    List<String> required,
    Map<String, Path> replaced,
    List<Path> used,
    @Nullable Problem problem) {

  static ModuleFile parse(Path file, String text) {
    return new Reader(file).read(text);
  }

  private static final class Reader {
    private final Path file;
    private final Path folder;
    private final List<String> required = new ArrayList<>();
    private final Map<String, Path> replaced = new LinkedHashMap<>();
    private final List<Path> used = new ArrayList<>();
    private String path = "";
    private @Nullable Problem problem;

    Reader(Path file) {
      this.file = file;
      this.folder = Objects.requireNonNull(file.getParent());
    }

    ModuleFile read(String text) {
      String block = "";
      int blockLine = 0;
      List<String> lines = text.lines().toList();
      for (int line = 0; line < lines.size(); line++) {
        List<String> words = words(lines.get(line));
        if (words.isEmpty()) {
          continue;
        }
        if (words.get(0).equals(")")) {
          block = "";
        } else if (words.size() > 1 && words.get(1).equals("(")) {
          block = words.contains(")") ? "" : words.get(0);
          blockLine = line;
        } else if (block.isEmpty()) {
          directive(words.get(0), words.subList(1, words.size()), line);
        } else {
          directive(block, words, line);
        }
      }
      if (!block.isEmpty()) {
        report(blockLine, "this " + block + " block is not closed");
      }
      if (path.isEmpty() && file.endsWith("go.mod") && !required.isEmpty()) {
        report(0, "there is no module line");
      }
      return new ModuleFile(folder, path, required, replaced, used, problem);
    }

    private void directive(String verb, List<String> words, int line) {
      if (words.isEmpty()) {
        report(line, verb + " needs a value");
        return;
      }
      try {
        switch (verb) {
          case "module" -> path = words.get(0);
          case "require" -> required.add(words.get(0));
          case "use" -> used.add(folder.resolve(words.get(0)).normalize());
          case "replace" -> replace(words, line);
          case "go", "toolchain", "godebug", "exclude", "retract", "tool", "ignore" -> {}
          default -> report(line, "unknown directive " + verb);
        }
      } catch (InvalidPathException e) {
        report(line, e.getReason());
      }
    }

    private void replace(List<String> words, int line) {
      int arrow = words.indexOf("=>");
      if (arrow < 1 || arrow == words.size() - 1) {
        report(line, "replace needs a module, => and its replacement");
      } else if (arrow == words.size() - 2) { // Only a folder has no version.
        replaced.put(
            words.get(0), folder.resolve(words.get(arrow + 1).replace('\\', '/')).normalize());
      }
    }

    private void report(int line, String message) {
      problem = problem == null ? new Problem(file, line, message) : problem;
    }

    private static List<String> words(String line) {
      List<String> words = new ArrayList<>();
      int at = 0;
      while (at < line.length() && !line.startsWith("//", at)) {
        char first = line.charAt(at);
        int end = at + 1;
        if (first == '"' || first == '`') {
          int close = line.indexOf(first, end);
          words.add(line.substring(end, close < 0 ? line.length() : close));
          end = close < 0 ? line.length() : close + 1;
        } else if (first == '(' || first == ')') {
          words.add(String.valueOf(first));
        } else if (first > ' ') {
          while (end < line.length()
              && " \t()".indexOf(line.charAt(end)) < 0
              && !line.startsWith("//", end)) {
            end++;
          }
          words.add(line.substring(at, end));
        }
        at = end;
      }
      return words;
    }
  }
}
