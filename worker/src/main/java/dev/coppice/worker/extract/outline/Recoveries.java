package dev.coppice.worker.extract.outline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.syntax.FlatTree;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;

/**
 * Adds the declarations that a tree with errors lacks, by the look of their lines. Their ends are
 * unknown, so each is one line long.
 */
final class Recoveries extends Part {
  /** The bytes at which no further name may start: comments, strings and declared names. */
  private final BitSet settled = new BitSet();

  private final NavigableMap<Integer, Integer> typesByStart = new TreeMap<>();

  Recoveries(Part whole) {
    super(whole);
  }

  void add(List<Patterns.Recovery> recoveries) {
    survey();
    String text = new String(out.source(), ISO_8859_1);
    for (Patterns.Recovery recovery : recoveries) {
      for (Matcher line = recovery.text().matcher(text); line.find(); ) {
        int at = line.start(1);
        if (!settled.get(at)) {
          settled.set(at);
          int outer = out.enter(typeAround(at));
          boolean isMethod =
              recovery.kind() == Kind.FUNCTION && out.kind(out.scope()).holdsMembers();
          int end = line.end(1);
          while (end < text.length() && "\r\n".indexOf(text.charAt(end)) < 0) {
            end++;
          }
          out.declare(
              isMethod ? Kind.METHOD : recovery.kind(),
              out.name(at, line.end(1)),
              Space.ANY | Flag.OUTLINED,
              at,
              line.start(),
              end);
          out.enter(outer);
        }
      }
    }
  }

  private void survey() {
    int root = FlatTree.ROOT;
    int done = 0;
    for (int node = root; node != NONE; node = tree.nextDescendant(root, node)) {
      String kind = tree.kind(node);
      if (tree.end(node) > done
          && (kind.endsWith("comment") || kind.contains("string") || isTokenOfLines(node))) {
        done = tree.end(node);
        settled.set(tree.start(node), done);
      }
    }
    for (int decl = 1; decl < out.declCount(); decl++) {
      if (out.has(decl, Flag.OUTLINED | Flag.SYMBOL)) {
        settled.set(out.get(decl, Decls.NAME_AT));
        if (out.kind(decl).holdsMembers() || out.kind(decl).isModule()) {
          typesByStart.put(out.get(decl, Decls.START), decl);
        }
      }
    }
  }

  /** Whatever a grammar calls such a token, it is a comment or a string. */
  private boolean isTokenOfLines(int node) {
    boolean isToken = tree.first(node) == NONE && !tree.is(node, "ERROR");
    return isToken && text(node).strip().indexOf('\n') >= 0;
  }

  private int typeAround(int at) {
    Map.Entry<Integer, Integer> before = typesByStart.floorEntry(at);
    int scope = before == null ? Decls.FILE : before.getValue();
    while (scope != Decls.FILE && out.get(scope, Decls.END) <= at) {
      scope = out.get(scope, Decls.SCOPE);
    }
    return scope;
  }
}
