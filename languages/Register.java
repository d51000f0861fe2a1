import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes every list of the outline languages from their tables. The build runs it first. The lists
 * are committed, as Neovim's plugin has no build, and so that no start has to read a table.
 */
public final class Register {
  private static final String MARK = "Written by languages/Register.java.";

  private final Path root;

  /** By language, and then by key. */
  private final Map<String, Map<String, List<String>>> tables = new TreeMap<>();

  private Register(Path root) throws IOException {
    this.root = root;
    try (Stream<Path> folders = Files.list(root.resolve("languages"))) {
      for (Path folder : folders.filter(Files::isDirectory).toList()) {
        Map<String, List<String>> table = new HashMap<>();
        for (String line : Files.readAllLines(folder.resolve("table.txt"))) {
          List<String> words = List.of(line.split(" +"));
          table.putIfAbsent(words.get(0), words.subList(1, words.size()));
        }
        tables.put(folder.getFileName().toString(), table);
      }
    }
  }

  /** Takes the project's folder. */
  public static void main(String[] args) throws IOException {
    Register all = new Register(Path.of(args[0]));
    all.writeEnum();
    all.writeNeovim();
    all.writeVsCode();
  }

  private void writeEnum() throws IOException {
    List<String> constants = new ArrayList<>();
    for (String id : tables.keySet()) {
      String features =
          (tables.get(id).containsKey("document") ? ", Feature.DOCUMENT" : "")
              + (tables.get(id).containsKey("headers") ? ", Feature.SHARES_HEADERS" : "");
      constants.add(
          "  %s(\"%s\", \"%s\", \"\", OUTLINE%s)"
              .formatted(
                  id.toUpperCase(Locale.ROOT),
                  id,
                  String.join(" ", words(id, "endings")),
                  features));
    }
    replace(
        "worker/src/main/java/dev/coppice/worker/facts/Language.java",
        Pattern.quote(MARK) + "\n(.*?);\n",
        String.join(",\n", constants));
  }

  private void writeNeovim() throws IOException {
    replace(
        "nvim-client/lsp/coppice.lua",
        Pattern.quote(MARK) + "\n(.*?)\n  },",
        joined(all("neovim"), "    '%s',", "\n"));
  }

  private void writeVsCode() throws IOException {
    Map<String, String> rivals = new TreeMap<>();
    for (String id : tables.keySet()) {
      for (String name : words(id, "vscode")) {
        rivals.put(name, joined(words(id, "dedicated"), "'%s'", ", "));
      }
    }
    List<String> endings = all("endings");
    String source = "vscode-client/src/outlined.ts";
    replace(
        source,
        "= \\{\n(.*?)\n};",
        
            rivals.entrySet().stream()
                .map(each -> "  '%s': [%s],".formatted(each.getKey(), each.getValue()))
                .collect(Collectors.joining("\n")));
    replace(source, "'\\*\\*/\\*\\.\\{(.*?)}'", String.join(",", endings));
    // JSON has no comments, so the entries for these languages are found by their places.
    String manifest = "vscode-client/package.json";
    replace(
        manifest,
        "\"onLanguage:vue\"(.*?)\n  ]",
        
            ",\n    \"workspaceContains:**/*.{%s}\",\n".formatted(String.join(",", code()))
                + joined(List.copyOf(rivals.keySet()), "    \"onLanguage:%s\"", ",\n"));
    replace(
        manifest,
        "script\\(react\\)\\?\\)\\$/([^\"]*)\"",
        " || resourceScheme == file && resourceExtname =~ /^[.](%s)$/"
            .formatted(String.join("|", code())));
  }

  /** The endings of the languages whose files are indexed. */
  private List<String> code() {
    return tables.keySet().stream()
        .filter(id -> !tables.get(id).containsKey("document"))
        .flatMap(id -> words(id, "endings").stream())
        .sorted()
        .toList();
  }

  private List<String> words(String id, String key) {
    return tables.get(id).getOrDefault(key, List.of());
  }

  private List<String> all(String key) {
    TreeSet<String> all = new TreeSet<>();
    tables.keySet().forEach(id -> all.addAll(words(id, key)));
    return List.copyOf(all);
  }

  private static String joined(List<String> words, String format, String separator) {
    return words.stream().map(format::formatted).collect(Collectors.joining(separator));
  }

  /** Replaces the first group of each match. A file that is up to date is not touched. */
  private void replace(String name, String place, String text)
      throws IOException {
    Path file = root.resolve(name);
    String old = Files.readString(file).replace("\r\n", "\n");
    Matcher match = Pattern.compile(place, Pattern.DOTALL).matcher(old);
    StringBuilder fresh = new StringBuilder();
    int done = 0;
    while (match.find()) {
      fresh.append(old, done, match.start(1)).append(text);
      done = match.end(1);
    }
    if (done == 0) {
      throw new IllegalStateException(name + " has no place for the outline languages");
    }
    if (!old.contentEquals(fresh.append(old, done, old.length()))) {
      Files.writeString(file, fresh);
    }
  }
}
