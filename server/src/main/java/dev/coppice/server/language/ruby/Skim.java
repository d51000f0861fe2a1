package dev.coppice.server.language.ruby;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.io.MoreFiles;
import dev.coppice.server.bind.Guesses;
import dev.coppice.worker.facts.RubyFacts;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which of some files declare each constant, told from the indentation of their lines. That costs a
 * small part of a parse, and only chooses the files to parse. Unchanged once it is filled.
 */
final class Skim {
  static final Skim NOTHING = new Skim();

  private static final Pattern HEAD =
      Pattern.compile("(?:class|module) ++((?:::)?[A-Z][\\w:]*+)( *+<)?");
  private static final Pattern ASSIGNMENT =
      Pattern.compile("([A-Z][\\w:]*+) *+(?:\\|\\|)?=(?![=~>])");
  private static final Pattern CLOSED = Pattern.compile("[; ]end\\s*+(?:#|$)");

  /** A class or a module that has not ended yet. */
  private record Open(String path, int indent) {}

  /** The files that give a constant a value, a superclass or members. */
  private final SetMultimap<String, Path> parts = LinkedHashMultimap.create();

  /** For each constant its likeliest home, though that may only hold other classes. */
  private final Map<String, Path> homes = new HashMap<>();

  private final SetMultimap<String, String> children = LinkedHashMultimap.create();

  boolean has(String path) {
    return homes.containsKey(path);
  }

  /** The file that is named after a constant, else the first that says something of it. */
  @Nullable Path home(String path) {
    return homes.get(path);
  }

  Set<Path> parts(String path) {
    return Collections.unmodifiableSet(parts.get(path));
  }

  /** The names of the constants directly in one. */
  Set<String> namesIn(String path) {
    return Collections.unmodifiableSet(children.get(path));
  }

  void add(Path file, String text) {
    Deque<Open> open = new ArrayDeque<>();
    Matcher head = HEAD.matcher(text);
    Matcher assignment = ASSIGNMENT.matcher(text);
    String noted = "";
    for (int start = 0, end; start < text.length(); start = end + 1) {
      end = text.indexOf('\n', start);
      end = end < 0 ? text.length() : end;
      int at = start;
      while (at < end && text.charAt(at) <= ' ') {
        at++;
      }
      char first = at < end ? text.charAt(at) : '#';
      int indent = at - start;
      if (text.startsWith("=begin", start)) {
        end = text.indexOf("\n=end", start);
        end = end < 0 ? text.length() : end + 1;
      } else if (first == 'e' && isEnd(text, at)) {
        closeFrom(open, indent + 1);
        if (!open.isEmpty() && open.peek().indent == indent) {
          open.pop();
        }
      } else if ((first == 'c' || first == 'm') && head.region(at, end).lookingAt()) {
        closeFrom(open, indent + 1);
        String path = pathOf(open, head.group(1));
        boolean closed = CLOSED.matcher(text).region(at, end).find();
        note(path, file, closed || head.group(2) != null);
        if (!closed) {
          open.push(new Open(path, indent));
        }
      } else if (!open.isEmpty() && text.startsWith("class_methods do", at)) {
        note(Constants.join(open.peek().path, RubyFacts.CLASS_METHODS), file, true);
      } else if (first != '#') {
        if (first >= 'A' && first <= 'Z' && assignment.region(at, end).lookingAt()) {
          note(pathOf(open, assignment.group(1)), file, true);
        } else if (!open.isEmpty() && !open.peek().path.equals(noted)) {
          noted = open.peek().path;
          note(noted, file, true);
        }
      }
    }
  }

  private static boolean isEnd(String text, int at) {
    return text.startsWith("end", at)
        && (at + 3 == text.length() || text.charAt(at + 3) <= ' ' || text.charAt(at + 3) == '#');
  }

  private static void closeFrom(Deque<Open> open, int indent) {
    while (!open.isEmpty() && open.peek().indent >= indent) {
      open.pop();
    }
  }

  private static String pathOf(Deque<Open> open, String written) {
    List<String> nesting = open.stream().map(Open::path).toList();
    return Constants.declaredPath(nesting, written, unused -> false);
  }

  private void note(String path, Path file, boolean hasContent) {
    Path known = homes.get(path);
    if (known == null
        || rank(path, file, hasContent) > rank(path, known, parts.containsEntry(path, known))) {
      homes.put(path, file);
    }
    if (hasContent) {
      parts.put(path, file);
    }
    children.put(path.substring(0, Math.max(0, path.lastIndexOf("::"))), Constants.lastName(path));
  }

  /** How likely a file is a constant's home: by its whole path, its name, and what it holds. */
  private static int rank(String path, Path file, boolean hasContent) {
    String spelt = Guesses.plain(file.toString());
    boolean named =
        Guesses.plain(MoreFiles.getNameWithoutExtension(file))
            .equals(Guesses.plain(Constants.lastName(path)));
    return (named && spelt.endsWith(Guesses.plain(path) + "rb") ? 4 : 0)
        + (named ? 2 : 0)
        + (hasContent ? 1 : 0);
  }
}
