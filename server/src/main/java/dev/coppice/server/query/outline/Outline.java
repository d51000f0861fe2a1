package dev.coppice.server.query.outline;

import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a file's outline. Its name is never blank and its range always holds that name, as
 * editors drop a whole outline for one entry that breaks either rule.
 *
 * @param detail a function's parameter names, which tell overloads apart; else empty
 * @param children by position
 */
public record Outline(
    String name, Kind kind, String detail, Range range, Range nameRange, List<Outline> children) {
  /** Deeper entries are listed at this depth, so that whoever prints the tree may recurse. */
  private static final int MAX_DEPTH = 64;

  /** A file's outermost entries, by position. */
  public static List<Outline> of(Unit unit) {
    Decls decls = unit.decls();
    List<Outline> top = new ArrayList<>();
    // For each scope, the entry that takes what is declared in it.
    @Nullable Outline[] holders = new Outline[decls.count()];
    int[] depths = new int[decls.count()];
    for (int id = Decls.FILE + 1; id < decls.count(); id++) {
      Outline holder = holders[decls.scope(id)];
      holders[id] = holder;
      depths[id] = depths[decls.scope(id)];
      if (isListed(decls, id) && !unit.decl(id).name().isBlank()) {
        Outline entry = entry(unit.decl(id));
        (holder == null ? top : holder.children).add(entry);
        if (depths[id] < MAX_DEPTH) {
          holders[id] = entry;
          depths[id]++;
        }
      }
    }
    tidy(top);
    return top;
  }

  /** An outline language lists its local functions and types too, as nothing else finds them. */
  private static boolean isListed(Decls decls, int id) {
    Kind kind = decls.kind(id);
    return decls.has(id, Flag.SYMBOL)
        || kind == Kind.EXTENSION
        || (decls.has(id, Flag.OUTLINED)
            && (kind.isFunction() || kind.isType() || kind.isModule()));
  }

  private static Outline entry(Decl decl) {
    Decls decls = decl.unit().decls();
    int start = Math.min(decls.start(decl.id()), decl.nameAt());
    int end = Math.max(decls.end(decl.id()), decl.nameAt());
    int nameEnd = Math.min(end, decl.nameAt() + decl.name().length());
    return new Outline(
        decl.name(),
        decl.kind(),
        decl.kind().isFunction() ? parameters(decl) : "",
        decl.unit().lines().range(start, end),
        decl.unit().lines().range(decl.nameAt(), nameEnd),
        new ArrayList<>());
  }

  private static String parameters(Decl function) {
    StringJoiner names = new StringJoiner(", ", "(", ")");
    for (Decl parameter : function.children(Kind.PARAMETER)) {
      if (!parameter.has(Flag.RECEIVER)) {
        names.add(parameter.name().isEmpty() ? "_" : parameter.name());
      }
    }
    return names.toString();
  }

  private static void tidy(List<Outline> entries) {
    entries.removeIf(entry -> entry.kind == Kind.EXTENSION && entry.children.isEmpty());
    for (int i = 0; i < entries.size(); i++) {
      tidy(entries.get(i).children);
      entries.set(i, entries.get(i).unwrapped());
    }
    entries.sort(
        (a, b) ->
            a.nameRange.line() != b.nameRange.line()
                ? a.nameRange.line() - b.nameRange.line()
                : a.nameRange.column() - b.nameRange.column());
  }

  /** A member that names its own type, as a Go method does, is one entry: {@code Type.member}. */
  private Outline unwrapped() {
    if (kind != Kind.EXTENSION || children.size() != 1) {
      return this;
    }
    Outline only = children.get(0);
    return only.range.touches(nameRange.line(), nameRange.column())
        ? new Outline(
            name + "." + only.name,
            only.kind,
            only.detail,
            only.range,
            only.nameRange,
            only.children)
        : this;
  }
}
