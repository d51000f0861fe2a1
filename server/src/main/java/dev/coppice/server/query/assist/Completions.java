package dev.coppice.server.query.assist;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.server.query.navigation.Cursor;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Range;
import java.util.ArrayList;
import java.util.List;

/**
 * The names that may stand at a cursor, nearest first. {@link Suggestions} lists names generously,
 * and each is kept only if the language's own lookup finds it, so no rule of scoping is repeated
 * here.
 *
 * @param replaced the part of the name that is already typed
 */
public record Completions(Range replaced, List<Item> items) {
  /** How many names of a scope or a package to offer at once. Typing on brings the others. */
  private static final int PAGE = 200;

  /** The same for an object's members, which cost no further files to describe. */
  private static final int PAGE_OF_MEMBERS = 2_000;

  private static final List<String> FILLERS = List.of("x_", "x_;", "x_();");

  /**
   * One name.
   *
   * @param detail its signature, or empty for what lies outside the workspace
   */
  public record Item(String name, Kind kind, String detail) {}

  public static Completions at(Cursor typed) {
    Excerpts excerpts = new Excerpts(typed.binder().snapshot());
    String text = excerpts.text(typed.unit().file());
    int end = Math.min(typed.offset(), text.length());
    int word = Drafts.nameStart(text, end);
    Rules rules = typed.binder().rules(typed.unit());
    int start = Math.min(rules.completion().nameStart(text, word), end);
    Range replaced = typed.unit().lines().range(start, end);
    boolean member = followsAccess(text, Math.min(word, start));
    // An editor also asks after the > of a comparison and after a lone colon.
    boolean stray =
        !member && start == end && (text.startsWith(">", end - 1) || text.startsWith(":", end - 1));
    Cursor cursor =
        stray
            ? null
            : Drafts.reference(typed, text, start, FILLERS, found -> !member || hasReceiver(found));
    List<Item> items = new ArrayList<>();
    if (cursor == null) {
      return new Completions(replaced, items);
    }
    Binder binder = cursor.binder();
    Unit unit = cursor.unit();
    Site site = Site.of(unit, cursor.reference());
    Suggestions suggestions = new Suggestions(binder, site, text.substring(start, end));
    // A member without a dot is a key in a literal, which the rules may take for a plain name.
    boolean key = !member && isMember(cursor);
    Value receiver = member || key ? receiverOf(cursor) : Value.UNKNOWN;
    suggestions.addMembers(receiver);
    if (!member) {
      suggestions.addInScope();
    }
    boolean ofObject =
        member && !(receiver instanceof Value.Namespace || receiver instanceof Value.Module);
    for (String name : suggestions.names()) {
      binder.budget().check();
      Site asked =
          site.asking(name, key ? site.spaces() : rules.completion().completedSpaces(site, member));
      Binding found =
          member || key ? binder.member(receiver, asked) : binder.rules(unit).names().lookup(asked);
      if (found.hasDecls()) {
        Decl decl = found.first();
        boolean written = !decl.isStub() && !decl.isFile();
        String detail = written ? excerpts.oneLine(Drafts.original(typed, decl)) : "";
        if (rules.completion().isOffered(decl, site)) {
          items.add(new Item(name, decl.kind(), detail));
        }
      } else if (found.value() instanceof Value.Namespace
          && (!member || receiver instanceof Value.Namespace)) {
        items.add(new Item(name, Kind.MODULE, ""));
      } else if (!found.origin().isEmpty() && !member) {
        items.add(new Item(name, Kind.MODULE, "from " + found.origin()));
      }
      if (items.size() == (ofObject ? PAGE_OF_MEMBERS : PAGE)) {
        break;
      }
    }
    return new Completions(replaced, items);
  }

  private static boolean isMember(Cursor cursor) {
    return cursor.unit().exprs().op(cursor.reference()) == Op.MEMBER;
  }

  /**
   * Before the next line, {@code a.b} may read as a type's name, and then a names nothing known.
   */
  private static boolean hasReceiver(Cursor cursor) {
    return isMember(cursor)
        && !(receiverOf(cursor) instanceof Value.External outside
            && cursor.binder().hierarchy().of(outside, cursor.unit()).layers().isEmpty());
  }

  private static Value receiverOf(Cursor member) {
    return member
        .binder()
        .values()
        .of(member.unit(), member.unit().exprs().first(member.reference()));
  }

  private static boolean followsAccess(String text, int start) {
    return (text.startsWith(".", start - 1) && !text.startsWith("..", start - 2))
        || text.startsWith("->", start - 2)
        || text.startsWith("::", start - 2);
  }
}
