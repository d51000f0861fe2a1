package dev.coppice.server.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jgit.errors.ConfigInvalidException;
import org.eclipse.jgit.ignore.FastIgnoreRule;
import org.eclipse.jgit.lib.Config;
import org.jspecify.annotations.Nullable;

/**
 * What git's configuration says about a checkout's files.
 *
 * @param excludes the lines of {@code core.excludesFile}, then those of {@code info/exclude}
 */
record GitSettings(String excludes, boolean ignoresCase, boolean isBare) {
  /** Reads the system's, the user's and the repository's files, each through {@code texts}. */
  static GitSettings read(
      GitFolders git, Map<String, String> environment, Function<Path, String> texts) {
    return new Reader(git, environment, texts).read();
  }

  private static final class Reader {
    private static final Pattern CONDITION =
        Pattern.compile("(?i)\\[includeIf\\s+\"gitdir(/i)?:([^\"\\n]*)\"]");

    private final GitFolders git;
    private final Map<String, String> environment;
    private final Function<Path, String> texts;
    private final Path home;
    private final Set<Path> included = new HashSet<>();

    private @Nullable Path excludesFile;
    private boolean ignoresCase;
    private boolean isBare;

    Reader(GitFolders git, Map<String, String> environment, Function<Path, String> texts) {
      this.git = git;
      this.environment = environment;
      this.texts = texts;
      home = Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")));
    }

    GitSettings read() {
      Path user = variable("XDG_CONFIG_HOME", home.resolve(".config")).resolve("git");
      excludesFile = user.resolve("ignore");
      if (!environment.containsKey("GIT_CONFIG_NOSYSTEM")) {
        apply(variable("GIT_CONFIG_SYSTEM", Path.of("/etc/gitconfig").toAbsolutePath()));
      }
      apply(variable("GIT_CONFIG_GLOBAL", user.resolve("config")));
      apply(variable("GIT_CONFIG_GLOBAL", home.resolve(".gitconfig")));
      apply(git.common().resolve("config"));
      apply(git.own().resolve("config.worktree"));
      String excludes = excludesFile == null ? "" : texts.apply(excludesFile);
      String local = texts.apply(git.common().resolve("info").resolve("exclude"));
      return new GitSettings(excludes + '\n' + local, ignoresCase, isBare);
    }

    private void apply(Path file) {
      String text = texts.apply(file);
      if (!mayMatter(text)) {
        return;
      }
      included.clear();
      Config config =
          new Config() {
            @Override
            protected byte @Nullable [] readIncludedConfig(String written) {
              Path path = expand(folderOf(file), written);
              return path != null && included.add(Folders.real(path))
                  ? withConditionsDecided(path, texts.apply(path)).getBytes(UTF_8)
                  : null;
            }
          };
      try {
        config.fromText(withConditionsDecided(file, text));
        if (config.getNames("core").contains("excludesFile")) {
          String written = config.getString("core", null, "excludesFile");
          excludesFile = written == null || written.isEmpty() ? null : expand(git.top(), written);
        }
        ignoresCase = config.getBoolean("core", "ignoreCase", ignoresCase);
        isBare = config.getBoolean("core", "bare", isBare);
      } catch (ConfigInvalidException | IllegalArgumentException e) {
        // Git itself refuses to work until that is mended, and so tells the user.
      }
    }

    /** Most files say nothing on these matters, and a start then need not load their parser. */
    private static boolean mayMatter(String text) {
      String lower = text.toLowerCase(Locale.ROOT).replace("bare = false", "");
      return lower.contains("excludesfile")
          || lower.contains("ignorecase")
          || lower.contains("include")
          || lower.contains("bare");
    }

    /**
     * JGit follows only plain includes, so each whose {@code gitdir} condition holds becomes one.
     */
    private String withConditionsDecided(Path file, String text) {
      return CONDITION
          .matcher(text)
          .replaceAll(
              found -> holds(file, found) ? "[include]" : Matcher.quoteReplacement(found.group()));
    }

    private boolean holds(Path file, MatchResult condition) {
      String written = condition.group(2);
      String pattern = written.endsWith("/") ? written + "**" : written;
      if (pattern.startsWith("~/") || pattern.startsWith("./")) {
        Path base = pattern.startsWith("~") ? home : folderOf(file);
        pattern = slashed(Folders.real(base)) + pattern.substring(1);
      } else if (!pattern.startsWith("/")) {
        pattern = "**/" + pattern;
      }
      String folder = slashed(git.own());
      return condition.group(1) == null
          ? new FastIgnoreRule(pattern).isMatch(folder, true, true)
          : new FastIgnoreRule(pattern.toLowerCase(Locale.ROOT))
              .isMatch(folder.toLowerCase(Locale.ROOT), true, true);
    }

    private static Path folderOf(Path file) {
      return Objects.requireNonNullElse(file.getParent(), file);
    }

    private static String slashed(Path path) {
      return path.toString().replace(File.separatorChar, '/');
    }

    private Path variable(String name, Path otherwise) {
      String value = environment.getOrDefault(name, "");
      return value.isEmpty()
          ? otherwise
          : Objects.requireNonNullElse(expand(git.top(), value), otherwise);
    }

    private @Nullable Path expand(Path base, String written) {
      if (written.replace('\\', '/').startsWith("//")) {
        return null; // On Windows that names another machine.
      }
      try {
        return written.startsWith("~/")
            ? home.resolve(written.substring(2))
            : base.resolve(written);
      } catch (InvalidPathException e) {
        return null;
      }
    }
  }
}
