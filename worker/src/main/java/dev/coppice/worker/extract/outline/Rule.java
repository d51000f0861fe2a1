package dev.coppice.worker.extract.outline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.syntax.FlatTree;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One pattern of a table: what a node means, where its name is, and when that holds. */
final class Rule {
  enum Action {
    DECLARE,
    /** Opens a scope without a name, in which all is local. */
    SCOPE,
    REFERENCE,
    /** The only action after which further rules are tried. */
    IMPORT,
    /** Names the file's package. Several are joined by dots. */
    PACKAGE,
    /** Passes over the node and all in it. */
    SKIP
  }

  enum Option {
    /** No symbol, wherever it stands. */
    LOCAL,
    /** A symbol, wherever it stands. */
    PUBLIC,
    /** Only its own file can name it. */
    PRIVATE,
    BODILESS,
    /** Goes on with the declaration before it, if that has the same name. */
    CLAUSE,
    /** Declares nothing if its scope has the name already, as with an assignment. */
    ONCE,
    /** Only the first node that the path leads to counts. */
    FIRST,
    LAST,
    /** What precedes the last dot of its text is the name's owner. */
    DOTTED,
    /** A reference that no local answers. */
    MEMBER,
    CALL,
    /** A variable of the file that starts a specifier stands for what was assigned to it. */
    EXPAND
  }

  /** Without a pattern, the path only has to lead somewhere. */
  private record Condition(NodePath path, @Nullable Pattern text, boolean wanted) {
    static Condition parse(String word, boolean wanted) {
      int sign = word.indexOf('=');
      return sign < 0
          ? new Condition(new NodePath(word), null, wanted)
          : new Condition(
              new NodePath(word.substring(0, sign)),
              Pattern.compile(word.substring(sign + 1), Pattern.DOTALL),
              wanted);
    }

    boolean holds(FlatTree tree, byte[] source, int node) {
      return wanted == path.reaches(tree, node, end -> reads(tree, source, end));
    }

    private boolean reads(FlatTree tree, byte[] source, int node) {
      int length = tree.end(node) - tree.start(node);
      return text == null
          || (length <= LONGEST_TEXT
              && text.matcher(new String(source, tree.start(node), length, UTF_8)).matches());
    }
  }

  /** A longer text is neither a name nor a path. */
  static final int LONGEST_TEXT = 1000;

  final Action action;
  final Kind kind;
  final NodePath name;

  /** The table, type or module in which it is declared, where that is written before its name. */
  final @Nullable NodePath owner;

  /** A later sibling that belongs to the declaration, as a body may. */
  final @Nullable NodePath through;

  /** What an import's specifier starts with. */
  final @Nullable NodePath prefix;

  /** Its first group is the name, where that is only a part of a node's text. */
  final @Nullable Pattern match;

  /** A node whose kind has a digit in it: the rank of a heading, which ends at its next peer. */
  final @Nullable NodePath level;

  private final Set<Option> options = EnumSet.noneOf(Option.class);
  private final List<Condition> conditions = new ArrayList<>();

  /** Takes the words after the node's kinds. */
  Rule(Action action, Kind kind, List<String> words) {
    this.action = action;
    this.kind = kind;
    this.name = new NodePath(words.get(0));
    Map<String, String> values = new HashMap<>();
    for (Iterator<String> rest = words.listIterator(1); rest.hasNext(); ) {
      String word = rest.next();
      switch (word) {
        case "if", "unless" -> conditions.add(Condition.parse(rest.next(), word.equals("if")));
        case "owner", "through", "prefix", "level", "match" -> values.put(word, rest.next());
        default -> options.add(Option.valueOf(word.toUpperCase(Locale.ROOT)));
      }
    }
    this.owner = path(values.get("owner"));
    this.through = path(values.get("through"));
    this.prefix = path(values.get("prefix"));
    this.level = path(values.get("level"));
    this.match = values.containsKey("match") ? Pattern.compile(values.get("match")) : null;
  }

  private static @Nullable NodePath path(@Nullable String text) {
    return text == null ? null : new NodePath(text);
  }

  boolean has(Option option) {
    return options.contains(option);
  }

  /** The nodes that hold its names; none where it does not apply. */
  List<Integer> names(FlatTree tree, byte[] source, int node) {
    for (int i = 0; i < conditions.size(); i++) {
      if (!conditions.get(i).holds(tree, source, node)) {
        return List.of();
      }
    }
    List<Integer> names = name.all(tree, node);
    if (names.size() > 1 && (has(Option.FIRST) || has(Option.LAST))) {
      return List.of(names.get(has(Option.FIRST) ? 0 : names.size() - 1));
    }
    return names;
  }
}
