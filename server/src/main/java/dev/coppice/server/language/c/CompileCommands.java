package dev.coppice.server.language.c;

import com.google.gson.stream.JsonReader;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.resolve.Nearness;
import dev.coppice.server.resolve.Problem;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The include paths and macros in a workspace's compilation databases. Immutable once it is made.
 */
final class CompileCommands {
  private static final List<String> OPTIONS =
      List.of("-iquote", "-I", "/I", "-isystem", "-idirafter");

  /** Programs that run the compiler which follows them. */
  private static final Set<String> LAUNCHERS = Set.of("ccache", "sccache", "distcc", "icecc");

  /** The workspace's folders that a command searches, and what it says of libraries. */
  private record Folders(List<Path> quoted, List<Path> angled, Invocation invocation) {}

  private final Snapshot layout;

  /** A file's search path. A folder has that of the first command at or below it, for headers. */
  private final Map<Path, Folders> byPath = new HashMap<>();

  private final Map<Folders, Folders> distinct = new HashMap<>();
  private final Set<Invocation> distinctInvocations = new LinkedHashSet<>();
  private final List<Invocation> invocations;
  private final Set<String> macros = new HashSet<>();
  private final Map<Path, List<String>> responseFiles = new HashMap<>();
  private final Map<Path, Path> realFolders = new HashMap<>();
  private final List<Problem> problems = new ArrayList<>();

  private CompileCommands(Snapshot layout) {
    this.layout = layout;
    Set<Path> databases = new LinkedHashSet<>(BuildFolders.databases(layout));
    for (Path file : layout.projectFiles()) {
      if (file.endsWith(BuildFolders.DATABASE)) {
        databases.add(file);
      }
    }
    for (Path database : databases) {
      String text = layout.consult(database);
      if (text != null) {
        read(database, text);
      }
    }
    invocations = List.copyOf(distinctInvocations);
  }

  static CompileCommands of(Snapshot layout) {
    return layout.layoutMemo().get(CompileCommands.class, () -> new CompileCommands(layout));
  }

  /** The distinct ones, in the order of their first commands. */
  List<Invocation> invocations() {
    return invocations;
  }

  Invocation invocation(Path file) {
    Folders found = byPath.isEmpty() ? null : Nearness.above(byPath, file);
    return found == null ? Invocation.USUAL : found.invocation;
  }

  List<Problem> problems() {
    return problems;
  }

  boolean defines(String macro) {
    return macros.contains(macro);
  }

  boolean lists(Path file) {
    return byPath.containsKey(file);
  }

  List<Path> searchPath(Path file, boolean quoted) {
    Folders found = byPath.isEmpty() ? null : Nearness.above(byPath, file);
    return found == null ? List.of() : quoted ? found.quoted : found.angled;
  }

  private void read(Path database, String text) {
    JsonReader json = new JsonReader(new StringReader(text));
    try {
      json.beginArray();
      while (json.hasNext()) {
        readCommand(json, Objects.requireNonNull(database.getParent()));
      }
      json.endArray();
    } catch (IOException | IllegalStateException | InvalidPathException e) {
      Matcher line = Pattern.compile("line (\\d+)").matcher(json.toString());
      problems.add(
          new Problem(
              database,
              line.find() ? Integer.parseInt(line.group(1)) - 1 : 0,
              "not a JSON array of compile commands; those after this line are not used"));
    }
  }

  private void readCommand(JsonReader json, Path databaseFolder) throws IOException {
    Path folder = databaseFolder;
    String file = null;
    List<String> arguments = new ArrayList<>();
    json.beginObject();
    while (json.hasNext()) {
      switch (json.nextName()) {
        case "directory" -> folder = databaseFolder.resolve(json.nextString());
        case "file" -> file = json.nextString();
        case "command" -> split(json.nextString(), arguments);
        case "arguments" -> {
          json.beginArray();
          while (json.hasNext()) {
            arguments.add(json.nextString());
          }
          json.endArray();
        }
        default -> json.skipValue();
      }
    }
    json.endObject();
    if (file != null) {
      List<String> expanded = new ArrayList<>();
      expand(arguments, folder, new HashSet<>(), expanded);
      add(indexed(folder.resolve(file)), foldersOf(expanded, folder));
      for (String definition : valuesOf("-D", expanded)) {
        if (!definition.endsWith("=0")) {
          macros.add(definition.split("=", -1)[0]);
        }
      }
    }
  }

  /** Replaces each {@code @file}, and nvcc's {@code --options-file}, with the arguments in it. */
  private void expand(List<String> arguments, Path folder, Set<Path> seen, List<String> into) {
    String previous = "";
    for (String argument : arguments) {
      boolean marked = argument.startsWith("@");
      if (!marked && !previous.equals("--options-file")) {
        into.add(argument);
      } else if (!argument.endsWith(
          ".modmap")) { // CMake writes one for each source, without paths.
        Path file = folder.resolve(argument.substring(marked ? 1 : 0)).normalize();
        if (seen.add(file)) {
          expand(responseFiles.computeIfAbsent(file, this::readResponseFile), folder, seen, into);
        }
      }
      previous = argument;
    }
  }

  /** A command may name any path, so only a file inside the workspace is read. */
  private List<String> readResponseFile(Path file) {
    Path real = layout.disk().isFile(file) ? layout.disk().real(file) : null;
    String text = real == null || layout.rootOf(real) == null ? null : layout.consult(real);
    List<String> arguments = new ArrayList<>();
    split(text == null ? "" : text, arguments);
    return arguments;
  }

  /** A build that was started through a link to the workspace spells its paths that way. */
  private Path indexed(Path written) {
    Path path = written.normalize();
    return layout.rootOf(path) != null
        ? path
        : Objects.requireNonNullElse(layout.disk().real(path), path);
  }

  private void add(Path file, Folders made) {
    Folders path = distinct.computeIfAbsent(made, same -> same);
    distinctInvocations.add(path.invocation);
    Path at = layout.file(file) == null ? null : file;
    while (at != null && byPath.putIfAbsent(at, path) == null) {
      at = at.getParent();
    }
  }

  private Folders foldersOf(List<String> arguments, Path folder) {
    Set<Path> quoted = new LinkedHashSet<>();
    Set<Path> angled = new LinkedHashSet<>();
    for (String option : OPTIONS) {
      for (String value : valuesOf(option, arguments)) {
        Path path = indexed(folder.resolve(value));
        if (layout.rootOf(path) != null) {
          path = realFolders.computeIfAbsent(path, this::real);
          quoted.add(path);
          if (!option.equals("-iquote")) {
            angled.add(path);
          }
        }
      }
    }
    return new Folders(List.copyOf(quoted), List.copyOf(angled), invocationOf(arguments, folder));
  }

  private Path real(Path folder) {
    return Objects.requireNonNullElse(layout.disk().real(folder), folder);
  }

  private static Invocation invocationOf(List<String> arguments, Path folder) {
    Path compiler =
        arguments.stream()
            .map(Path::of)
            .filter(each -> !LAUNCHERS.contains(String.valueOf(each.getFileName())))
            .findFirst()
            .orElse(Path.of(Invocation.USUAL.compiler()));
    List<Path> sysroots = pathsOf(arguments, folder, "--sysroot", "-isysroot");
    boolean standard = !arguments.contains("-nostdinc");
    return new Invocation(
        (compiler.getParent() == null ? compiler : folder.resolve(compiler).normalize()).toString(),
        pathsOf(arguments, folder, "-iquote", "-I", "/I", "-isystem"),
        pathsOf(arguments, folder, "-idirafter"),
        sysroots.isEmpty() ? null : sysroots.get(sysroots.size() - 1),
        standard,
        standard && !arguments.contains("-nostdinc++"),
        arguments.contains("-stdlib=libc++"));
  }

  private static List<Path> pathsOf(List<String> arguments, Path folder, String... options) {
    List<Path> paths = new ArrayList<>();
    for (String option : options) {
      for (String value : valuesOf(option, arguments)) {
        boolean assigned = option.startsWith("--") && value.startsWith("=");
        paths.add(folder.resolve(assigned ? value.substring(1) : value).normalize());
      }
    }
    return paths;
  }

  /** An option's value is attached to it, or is the next argument. */
  private static List<String> valuesOf(String option, List<String> arguments) {
    List<String> values = new ArrayList<>();
    for (int at = 0; at < arguments.size(); at++) {
      if (arguments.get(at).startsWith(option)) {
        String attached = arguments.get(at).substring(option.length());
        values.add(
            attached.isEmpty() && at + 1 < arguments.size() ? arguments.get(at + 1) : attached);
      }
    }
    return values;
  }

  /** Splits as a shell does, but keeps the backslashes of Windows paths. */
  private static void split(String command, List<String> arguments) {
    StringBuilder word = new StringBuilder();
    char quote = 0;
    for (int at = 0; at <= command.length(); at++) {
      char c = at < command.length() ? command.charAt(at) : ' ';
      if (c == '\\' && at + 1 < command.length() && " \"'".indexOf(command.charAt(at + 1)) >= 0) {
        word.append(command.charAt(++at));
      } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
        quote = quote == 0 ? c : 0;
      } else if (!Character.isWhitespace(c) || quote != 0) {
        word.append(c);
      } else if (!word.isEmpty()) {
        arguments.add(word.toString());
        word.setLength(0);
      }
    }
  }
}
