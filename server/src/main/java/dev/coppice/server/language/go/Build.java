package dev.coppice.server.language.go;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.coppice.server.index.Unit;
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
  private static final int MAX_CONSTRAINT = 2_000;
  private static final Splitter TAGS =
      Splitter.on(CharMatcher.anyOf(" \t!&|()")).omitEmptyStrings();

  /** This machine's build if that has the file, else the first found that does. */
  static Build of(Unit unit) {
    String constraint = constraintOf(unit);
    Build host = host();
    List<String> systems = new ArrayList<>(List.of(host.system));
    List<String> processors = new ArrayList<>(List.of(host.processor));
    Set<String> tags = new LinkedHashSet<>(List.of(""));
    systems.addAll(UNIX);
    systems.addAll(OTHER_SYSTEMS);
    processors.addAll(PROCESSORS);
    for (String tag : TAGS.split(constraint)) {
      if (!systems.contains(tag) && !processors.contains(tag) && tags.size() < 8) {
        tags.add(tag);
      }
    }
    for (String system : systems) {
      for (String processor : processors) {
        for (String tag : tags) {
          Build build = new Build(system, processor, tag);
          if (build.meets(constraint)) {
            return build;
          }
        }
      }
    }
    return host;
  }

  boolean includes(Unit unit) {
    return meets(constraintOf(unit));
  }

  private boolean meets(String constraint) {
    return constraint.isEmpty() || new Evaluation(constraint).either();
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

  /** A file's {@code go:build} line, with what the end of its name adds. */
  private static String constraintOf(Unit unit) {
    int line = unit.root().valueExpr();
    String written = line < 0 ? "" : unit.nameOf(line);
    List<String> parts = new ArrayList<>();
    if (!written.isEmpty() && written.length() <= MAX_CONSTRAINT) {
      parts.add("(" + written + ")");
    }
    String name = String.valueOf(unit.file().path().getFileName());
    List<String> words =
        Splitter.on('_').splitToList(name.substring(0, Math.max(0, name.indexOf('.'))));
    int last = words.size() - (GoResolver.isTest(unit.file()) ? 2 : 1);
    if (last > 0 && PROCESSORS.contains(words.get(last))) {
      parts.add(words.get(last--));
    }
    if (last > 0 && (UNIX.contains(words.get(last)) || OTHER_SYSTEMS.contains(words.get(last)))) {
      parts.add(words.get(last));
    }
    return String.join("&&", parts);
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
    private int at;

    Evaluation(String constraint) {
      text = CharMatcher.whitespace().removeFrom(constraint);
    }

    boolean either() {
      boolean result = both();
      while (skip("||")) {
        result |= both();
      }
      return result;
    }

    private boolean both() {
      boolean result = term();
      while (skip("&&")) {
        result &= term();
      }
      return result;
    }

    private boolean term() {
      if (skip("!")) {
        return !term();
      }
      if (skip("(")) {
        boolean inner = either();
        return skip(")") && inner;
      }
      int start = at;
      while (at < text.length() && "!&|()".indexOf(text.charAt(at)) < 0) {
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
