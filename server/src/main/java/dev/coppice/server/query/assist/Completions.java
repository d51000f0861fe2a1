package dev.coppice.server.query.assist;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.imports.Rewrite;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.server.query.edit.TextEdit;
import dev.coppice.server.query.navigation.Cursor;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Range;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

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
   * @param module where its import leads, or empty if it needs none
   * @param edits add that import
   */
  public record Item(String name, Kind kind, String detail, String module, List<TextEdit> edits) {
    Item(String name, Kind kind, String detail) {
      this(name, kind, detail, "", List.of());
    }
  }

  /** The names that are in reach already. */
  public static Completions at(Cursor typed) {
    return at(typed, null);
  }

  /**
   * Those, and after them the ones that an import would bring.
   *
   * @param patience how long after its start the first listing of a project's libraries is waited
   *     for. Past that they are left out, and typing on asks again
   */
  public static Completions withImports(Cursor typed, Duration patience) {
    return at(typed, patience);
  }

  private static Completions at(Cursor typed, @Nullable Duration patience) {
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
    if (cursor == null && member && patience != null) {
      cursor = Drafts.reference(typed, text, start, FILLERS, Completions::isMember);
    }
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
    Rewrite file = Rewrite.of(typed.unit(), text);
    Unimported unimported =
        file == null || patience == null ? null : new Unimported(binder, site, file, patience);
    Unimported.Offer through = unimported != null && member ? unimported.receiver() : null;
    if (unimported != null && through != null) {
      receiver = unimported.valueOf(through.importable());
    }
    Set<String> inReach = new HashSet<>();
    Set<String> guessed = new HashSet<>();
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
          // A library's global, such as the browser's Request, leaves room for the workspace's.
          if (!decl.isInLibrary()) {
            (found.state() == Binding.State.POSSIBLE ? guessed : inReach).add(name);
          }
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
    if (through != null) {
      items.replaceAll(item -> imported(item.name, item.kind, item.detail, through));
    } else if (unimported != null && !member && !isInImport(unit, start)) {
      Set<String> listed = items.stream().map(Item::name).collect(Collectors.toSet());
      for (Unimported.Offer offer : unimported.completing(text.substring(start, end))) {
        String name = offer.importable().name();
        if (!inReach.contains(name) && !(offer.edits().isEmpty() && listed.contains(name))) {
          items.removeIf(
              item -> item.module.isEmpty() && item.name.equals(name) && guessed.contains(name));
          items.add(imported(name, offer.importable().kind(), "", offer));
        }
      }
    }
    return new Completions(replaced, items);
  }

  private static Item imported(String name, Kind kind, String detail, Unimported.Offer offer) {
    return new Item(name, kind, detail, offer.importable().module(), offer.edits());
  }

  private static boolean isInImport(Unit unit, int offset) {
    int line = unit.lines().lineOf(offset);
    return unit.imports().stream()
        .anyMatch(
            each ->
                !each.implicit() && each.kind() != EdgeKind.LAZY && each.range().line() == line);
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
