package dev.coppice.server.language.go;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Unit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * One choice of system, processor and tags, which tells apart the files that declare one name for
 * different builds.
 *
 * @param flipped a tag that is set although it is off by default, or the reverse; or empty
 */
record Build(String system, String processor, String flipped) {
  private static final List<String> UNIX =
      List.of(
          "linux",
          "darwin",
          "freebsd",
          "netbsd",
          "openbsd",
          "dragonfly",
          "solaris",
          "illumos",
          "aix",
          "android",
          "ios",
          "hurd");
  private static final List<String> OTHER_SYSTEMS =
      List.of("windows", "plan9", "js", "wasip1", "zos", "nacl");
  private static final List<String> PROCESSORS =
      List.of(
          "amd64",
          "arm64",
          "386",
          "arm",
          "wasm",
          "riscv64",
          "ppc64",
          "ppc64le",
          "s390x",
          "loong64",
          "mips",
          "mipsle",
          "mips64",
          "mips64le",
          "sparc64");

  private static final String OPERATORS = "!&|()";
  private static final Splitter TAGS = Splitter.on(CharMatcher.anyOf(OPERATORS)).omitEmptyStrings();

  /** This machine's build if it includes the file, else the first other build that does. */
  static Build of(Unit unit, Budget budget) {
    String constraint = constraintOf(unit);
    Build host = host();
    Set<String> tags = new LinkedHashSet<>(List.of(""));
    for (String tag : TAGS.split(constraint)) {
      if (!isSystem(tag) && !PROCESSORS.contains(tag)) {
        tags.add(tag);
      }
    }
    for (String system : Iterables.concat(List.of(host.system), UNIX, OTHER_SYSTEMS)) {
      for (String processor : Iterables.concat(List.of(host.processor), PROCESSORS)) {
        for (String tag : tags) {
          Build build = new Build(system, processor, tag);
          if (build.meets(constraint, budget)) {
            return build;
          }
        }
      }
    }
    return host;
  }

  boolean includes(Unit unit, Budget budget) {
    return meets(constraintOf(unit), budget);
  }

  /** Whether the end of a file's name, such as {@code _linux.go}, lets it into this build. */
  boolean allows(Path file, Budget budget) {
    return meets(String.join("&&", tagsInName(file)), budget);
  }

  /** Whether a file is kept out of its package by the customary tag. */
  static boolean isIgnored(Unit unit) {
    return TAGS.splitToList(constraintOf(unit)).contains("ignore");
  }

  private boolean meets(String constraint, Budget budget) {
    return constraint.isEmpty() || new Evaluation(constraint, budget).either();
  }

  private static boolean isSystem(String tag) {
    return UNIX.contains(tag) || OTHER_SYSTEMS.contains(tag);
  }

  private boolean has(String tag) {
    boolean usual =
        tag.equals(system)
            || tag.equals(processor)
            || tag.equals("gc")
            || tag.equals("cgo")
            || tag.startsWith("go1.")
            || (tag.equals("unix") && UNIX.contains(system))
            || (tag.equals("linux") && system.equals("android"))
            || (tag.equals("darwin") && system.equals("ios"))
            || (tag.equals("solaris") && system.equals("illumos"));
    return usual != tag.equals(flipped);
  }

  /** A file's {@code go:build} line without spaces, and what the end of its name adds. */
  private static String constraintOf(Unit unit) {
    int line = unit.root().valueExpr();
    List<String> parts = new ArrayList<>();
    if (line >= 0 && !unit.nameOf(line).isEmpty()) {
      parts.add("(" + CharMatcher.whitespace().removeFrom(unit.nameOf(line)) + ")");
    }
    parts.addAll(tagsInName(unit.file().path()));
    return String.join("&&", parts);
  }

  private static List<String> tagsInName(Path file) {
    String name = String.valueOf(file.getFileName());
    List<String> parts = new ArrayList<>();
    List<String> words =
        Splitter.on('_').splitToList(name.substring(0, Math.max(0, name.indexOf('.'))));
    int last = words.size() - (name.endsWith("_test.go") ? 2 : 1);
    if (last > 0 && PROCESSORS.contains(words.get(last))) {
      parts.add(words.get(last--));
    }
    if (last > 0 && isSystem(words.get(last))) {
      parts.add(words.get(last));
    }
    return parts;
  }

  private static Build host() {
    String name = System.getProperty("os.name", "");
    String system =
        name.startsWith("Windows") ? "windows" : name.startsWith("Mac") ? "darwin" : "linux";
    return new Build(
        system, "aarch64".equals(System.getProperty("os.arch")) ? "arm64" : "amd64", "");
  }

  /** Reads a constraint and works it out in one pass. */
  private final class Evaluation {
    private final String text;
    private final Budget budget;
    private int at;

    Evaluation(String text, Budget budget) {
      this.text = text;
      this.budget = budget;
    }

    boolean either() {
      boolean result = both();
      while (skip("||")) {
        result |= both();
      }
      return result;
    }

    private boolean both() {
      boolean result = budget.nested(false, this::term);
      while (skip("&&")) {
        result &= budget.nested(false, this::term);
      }
      return result;
    }

    private boolean term() {
      if (skip("!")) {
        return !budget.nested(true, this::term);
      }
      if (skip("(")) {
        boolean inner = either();
        return skip(")") && inner;
      }
      int start = at;
      while (at < text.length() && OPERATORS.indexOf(text.charAt(at)) < 0) {
        at++;
      }
      return has(text.substring(start, at));
    }

    private boolean skip(String token) {
      boolean found = text.startsWith(token, at);
      at += found ? token.length() : 0;
      return found;
    }
  }
}
