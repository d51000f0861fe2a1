package dev.coppice.server.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Asks the user's own {@code git} about a repository that JGit cannot read. The repository is not
 * trusted, so git only resolves revisions and lists trees and the index, none of which runs a
 * filter. What a configuration could still start from there is turned off: the file system monitor,
 * hooks, the pager, and the fetch of objects that a partial clone lacks. Immutable.
 */
public final class UserGit {
  /** A file, link or submodule: its mode, the name of its object, and its path from the top. */
  public record Entry(int mode, String id, String path) {}

  /** There is no git that may be run. */
  public static final class Absent extends IOException {
    private static final long serialVersionUID = 1;

    private Absent() {
      super("there is no git on the PATH outside the workspace");
    }
  }

  /** A configuration can include a named pipe, on which git would wait for ever. */
  private static final int PATIENCE_SECONDS = 30;

  private static final int LARGEST_OUTPUT = 1 << 28;
  private static final boolean WINDOWS = File.separatorChar == '\\';

  /** What git needs in order to start at all. Any other variable might name a program. */
  private static final Set<String> KEPT_VARIABLES = Set.of("SYSTEMROOT", "DEVELOPER_DIR");

  private static final Map<String, String> VARIABLES =
      Map.of(
          "GIT_CONFIG_NOSYSTEM", "1",
          "GIT_OPTIONAL_LOCKS", "0",
          "GIT_TERMINAL_PROMPT", "0",
          "GIT_NO_LAZY_FETCH", "1",
          // For a git too old to know the last. This outweighs any protocol.*.allow.
          "GIT_ALLOW_PROTOCOL", "");

  /** A file's state, mode, object and path, and on the lines below its time and its size. */
  private static final Pattern STAGED =
      Pattern.compile(
          "\\G(\\S) (\\d+) (\\w+) \\d\\t([^\\x00]*+)\\x00.*\\n  mtime: (\\d+):(\\d+)\\n.*\\n.*\\n"
              + "  size: (\\d+).*\\n");

  private final Path program;
  private final GitFolders git;

  private UserGit(Path program, GitFolders git) {
    this.program = program;
    this.git = git;
  }

  /** Takes the first {@code git} on the {@code PATH} that is not the workspace's or checkout's. */
  public static UserGit find(GitFolders git, List<Path> workspace) throws IOException {
    return find(git, workspace, String.valueOf(System.getenv("PATH")));
  }

  static UserGit find(GitFolders git, List<Path> workspace, String searchPath) throws IOException {
    List<Path> untrusted = new ArrayList<>(List.of(git.top()));
    workspace.forEach(root -> untrusted.add(Folders.real(root)));
    for (String written : Splitter.on(File.pathSeparatorChar).split(searchPath)) {
      try {
        Path folder = Path.of(written);
        Path program = folder.resolve(WINDOWS ? "git.exe" : "git");
        if (folder.isAbsolute()
            && Files.isRegularFile(program)
            && Files.isExecutable(program)
            && untrusted.stream().noneMatch(Folders.real(folder)::startsWith)
            && untrusted.stream().noneMatch(Folders.real(program)::startsWith)) {
          return new UserGit(program, git);
        }
      } catch (InvalidPathException e) {
        // The system passes over such an entry too.
      }
    }
    throw new Absent();
  }

  List<GitIndex.Entry> index() throws IOException {
    List<GitIndex.Entry> entries = new ArrayList<>();
    Matcher each = STAGED.matcher(run("ls-files", "--stage", "-t", "--debug", "-z"));
    while (each.find()) {
      Entry file = new Entry(Integer.parseInt(each.group(2), 8), each.group(3), each.group(4));
      Instant modified =
          Instant.ofEpochSecond(Long.parseLong(each.group(5)), Long.parseLong(each.group(6)));
      entries.add(
          new GitIndex.Entry(
              file, each.group(1).equals("S"), Long.parseLong(each.group(7)), modified));
    }
    if (entries.isEmpty() && !run("ls-files", "-z").isEmpty()) {
      throw new IOException("git lists its index in an unknown form");
    }
    return entries;
  }

  /** The best common ancestors of two commits, which are given by their names. */
  List<String> mergeBases(String one, String other) throws IOException {
    return run("rev-parse", resolve(one) + "..." + resolve(other))
        .lines()
        .filter(line -> line.startsWith("^"))
        .map(line -> line.substring(1))
        .toList();
  }

  /** The name of the object that a revision means. */
  public String resolve(String revision) throws IOException {
    if (revision.startsWith("-")) {
      throw new IOException(revision + " is not a revision");
    }
    String id = run("rev-parse", "--verify", "--quiet", revision).strip();
    if (!id.matches("\\p{XDigit}+")) {
      throw new IOException(revision + " is not one revision");
    }
    return id;
  }

  /** All files of a revision. */
  public List<Entry> tree(String revision) throws IOException {
    String listing = run("ls-tree", "-r", "-z", "--full-tree", resolve(revision));
    List<Entry> entries = new ArrayList<>();
    for (String line : Splitter.on('\0').omitEmptyStrings().split(listing)) {
      int tab = line.indexOf('\t');
      String[] columns = line.substring(0, tab).split(" ", -1);
      entries.add(new Entry(Integer.parseInt(columns[0], 8), columns[2], line.substring(tab + 1)));
    }
    return entries;
  }

  private String run(String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(program.toString(), "--no-pager"));
    command.addAll(List.of("-C", git.top().toString()));
    command.addAll(List.of("--git-dir=" + git.own(), "--work-tree=" + git.top()));
    // Empty, since an old git would take "false" for the name of a program.
    command.addAll(List.of("-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null"));
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            // Windows looks for libraries in the folder where a program starts.
            .directory(program.toFile().getParentFile())
            .redirectError(Redirect.DISCARD);
    Map<String, String> environment = builder.environment();
    environment.keySet().removeIf(name -> !KEPT_VARIABLES.contains(name.toUpperCase(Locale.ROOT)));
    environment.putAll(VARIABLES);
    Process process = builder.start();
    CompletableFuture.delayedExecutor(PATIENCE_SECONDS, TimeUnit.SECONDS)
        .execute(process::destroyForcibly);
    try (InputStream output = process.getInputStream()) {
      process.getOutputStream().close();
      byte[] bytes = output.readNBytes(LARGEST_OUTPUT);
      if (bytes.length == LARGEST_OUTPUT || process.waitFor() != 0) {
        throw new IOException("git " + arguments[0] + " failed");
      }
      return new String(bytes, UTF_8);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    } finally {
      process.destroyForcibly();
    }
  }
}
