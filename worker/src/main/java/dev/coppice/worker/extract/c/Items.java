package dev.coppice.worker.extract.c;

import static dev.coppice.worker.extract.c.Token.AND;
import static dev.coppice.worker.extract.c.Token.ASM;
import static dev.coppice.worker.extract.c.Token.ATTRIBUTE;
import static dev.coppice.worker.extract.c.Token.ELLIPSIS;
import static dev.coppice.worker.extract.c.Token.ENUM;
import static dev.coppice.worker.extract.c.Token.NAMESPACE;
import static dev.coppice.worker.extract.c.Token.NOISE;
import static dev.coppice.worker.extract.c.Token.OPERATOR;
import static dev.coppice.worker.extract.c.Token.PRIMITIVE;
import static dev.coppice.worker.extract.c.Token.QUALIFIER;
import static dev.coppice.worker.extract.c.Token.SCOPE;
import static dev.coppice.worker.extract.c.Token.STRING;
import static dev.coppice.worker.extract.c.Token.SUFFIX;
import static dev.coppice.worker.extract.c.Token.TAG;
import static dev.coppice.worker.extract.c.Token.TYPEOF;
import static dev.coppice.worker.extract.c.Token.WORD;
import static dev.coppice.worker.facts.Exprs.NONE;

import dev.coppice.worker.extract.c.Edits.Role;
import java.util.Arrays;

/** The names, calls, types and pointers that a {@link Head} is made of. An item is its index. */
final class Items {
  /** The sorts of items that a head is made of. */
  static final int NAME = 0;

  static final int CALL = 1;
  static final int TYPE = 2;
  static final int TYPE_WITH_BODY = 3;
  static final int POINTER = 4;

  /** A declarator in parentheses. */
  static final int GROUP = 5;

  int[] sorts = new int[4];
  int[] starts = new int[4];

  /** The token after each item's name, which for a call opens its arguments. */
  int[] nameEnds = new int[4];

  int count;
  int start;
  boolean isTypedef;
  boolean isStatic;

  /** The token at which the head stopped. */
  int end;

  private final Repairs repairs;
  private final Tokens tokens;
  private final Edits edits;

  Items(Repairs repairs, Tokens tokens, Edits edits) {
    this.repairs = repairs;
    this.tokens = tokens;
    this.edits = edits;
  }

  void read(int from, int to) {
    start = from;
    count = 0;
    isTypedef = false;
    isStatic = false;
    int at = from;
    for (int next = item(at); next > at; next = at < to ? item(at) : at) {
      at = next;
    }
    end = Math.min(at, to);
  }

  /** Reads one item, and returns the token after it; or this one, where the head ends. */
  private int item(int at) {
    int next = tokens.kind(at + 1);
    switch (tokens.kind(at)) {
      case WORD, SCOPE, OPERATOR, '~' -> {
        return name(at);
      }
      case PRIMITIVE -> add(TYPE, at, at + 1);
      case TAG, ENUM -> {
        int after = repairs.tag(at);
        add(tokens.kind(after - 1) == '}' ? TYPE_WITH_BODY : TYPE, at, after);
        return after;
      }
      case TYPEOF -> {
        add(TYPE, at, at + 1);
        int after = repairs.code().typeOf(at);
        return tokens.kind(after) == SCOPE ? tokens.afterName(after) : after;
      }
      case QUALIFIER -> {
        isTypedef |= tokens.reads(at, "typedef");
        isStatic |= tokens.reads(at, "static");
        boolean conditional = next == '(' && tokens.reads(at, "explicit");
        return next == STRING || next == NAMESPACE
            ? at
            : conditional ? tokens.after(at + 1) : at + 1;
      }
      case '*', '&', AND -> add(POINTER, at, at + 1);
      case '(' -> {
        return group(at);
      }
      case SUFFIX -> {
        return next == '(' ? tokens.after(at + 1) : at + 1;
      }
      case ATTRIBUTE, NOISE, ASM, '[' -> {
        return Math.max(repairs.code().decoration(at), tokens.after(at));
      }
      case ELLIPSIS -> {}
      default -> {
        return at;
      }
    }
    return at + 1;
  }

  private int name(int at) {
    int after = Math.max(tokens.afterName(at), at + 1);
    if (tokens.cpp && count > 0 && (tokens.reads(at, "override") || tokens.reads(at, "final"))) {
      if (sorts[count - 1] == CALL || sorts[0] == CALL) {
        return after;
      }
    }
    if (tokens.kind(after - 1) == SCOPE && tokens.kind(after) == '*') {
      add(POINTER, at, after); // To a member.
      return after;
    }
    if (tokens.kind(after) != '(' || isDeclarator(after)) {
      add(NAME, at, after);
      return after;
    }
    int close = tokens.closer(after);
    boolean doubled = tokens.kind(after + 1) == '(' && tokens.closer(after + 1) == close - 1;
    if (doubled
        && count > 1
        && sorts[count - 1] == NAME
        && Looks.likeParameters(tokens, after + 1) > 0) {
      // A macro that hides the parameters from old compilers.
      unwrap(at, after);
      sorts[count - 1] = CALL;
      nameEnds[count - 1] = after + 1;
      return close + 1;
    }
    if (tokens.kind(close + 1) == '(' && close == after + 2 && tokens.kind(after + 1) == WORD) {
      // A macro that makes the name, or parentheses that keep a macro of that name away.
      if (count > 0 && Looks.isMacro(tokens, at)) {
        unwrap(at, after);
      } else {
        add(NAME, at, after);
      }
      add(CALL, after + 1, close + 1);
      return tokens.after(close + 1);
    }
    add(CALL, at, after);
    return close + 1;
  }

  private boolean isDeclarator(int open) {
    int close = tokens.closer(open);
    int following = tokens.kind(close + 1);
    if (following != '(' && following != '[') {
      return false;
    }
    return Looks.isPointer(tokens.kind(open + 1))
        || (following == '(' && tokens.kind(close - 2) == '*' && tokens.kind(close - 3) == SCOPE)
        || (following == '(' && tokens.kind(open + 2) == '*' && Looks.isMacro(tokens, open + 1));
  }

  private int group(int open) {
    if (count > 0 && (sorts[count - 1] == GROUP || sorts[count - 1] == CALL)) {
      repairs.parameters(open);
      return tokens.after(open);
    }
    int close = tokens.closer(open);
    int star = tokens.find('*', open + 1, close);
    for (int at = open + 1; at < close - 1; at = tokens.after(at)) {
      int next = tokens.kind(at + 1);
      boolean extra = at < star ? next == '*' && star < close - 1 : next == WORD;
      if (tokens.kind(at) == WORD && (extra || (next == WORD && Looks.isMacro(tokens, at)))) {
        edits.setAside(at, at + 1);
      }
    }
    add(GROUP, open, open + 1);
    return close + 1;
  }

  /** The name that looks least like a macro. A tie goes to the last word, or the first macro. */
  int plainest(int from, int to, int except) {
    int best = NONE;
    int bestLooks = Integer.MAX_VALUE;
    for (int item = from; item < to; item++) {
      if (sorts[item] == NAME && item != except) {
        int looks = to - from == 1 ? 0 : Math.max(looks(item), Looks.PLAIN);
        if (looks < bestLooks || (looks == bestLooks && looks == Looks.PLAIN)) {
          best = item;
          bestLooks = looks;
        }
      }
    }
    return best;
  }

  /** The item that is the type, where no keyword is. A macro that is chosen loses its arguments. */
  int typeBefore(int limit, boolean mayWrap) {
    int best = NONE;
    int call = NONE;
    for (int item = 0; item < limit && sorts[item] != POINTER; item++) {
      if (sorts[item] == TYPE || sorts[item] == TYPE_WITH_BODY) {
        return NONE;
      }
      if (sorts[item] == CALL) {
        call = call == NONE || Looks.likeParameters(tokens, nameEnds[item]) >= 0 ? item : call;
      } else if (best == NONE
          || looks(item) < looks(best)
          || (looks(item) == looks(best) && looks(item) != Looks.CAPITALS)) {
        best = item; // In DWORD WINAPI, the type is the first word; in MY_API MY_TYPE, the last.
      }
    }
    if (call == NONE || (best != NONE && looks(best) < Looks.LIKE_A_MACRO)) {
      return best;
    }
    int open = nameEnds[call];
    int close = tokens.closer(open);
    boolean wraps = close > open + 1 && tokens.endOfItem(open + 1, close) == close;
    if (wraps && Looks.likeParameters(tokens, open) >= 0 && mayWrap) {
      unwrap(starts[call], open);
    } else if (best == NONE || Looks.likeParameters(tokens, open) >= 0) {
      edits.setAside(open, close + 1);
    } else {
      return best;
    }
    return call;
  }

  /** Sets the macros aside. A leading one on a line of its own may be a declaration itself. */
  void setAsideAllBut(int type, int name, int limit) {
    for (int item = 0; item < count; item++) {
      if (sorts[item] <= CALL && item != type && item != name) {
        int after = sorts[item] == CALL ? tokens.after(nameEnds[item]) : nameEnds[item];
        boolean alone = tokens.startsLine(starts[item]) && tokens.startsLine(after);
        boolean leads = item < limit || item < name;
        edits.setAside(starts[item], after, alone && leads ? Role.INVOCATION : Role.USES);
      }
    }
  }

  void unwrap(int macro, int open) {
    edits.setAside(macro, open);
    edits.blank(open, open + 1);
    edits.blank(tokens.closer(open), tokens.after(open));
  }

  boolean hasType(int limit) {
    for (int item = 0; item < limit; item++) {
      if (sorts[item] >= TYPE) {
        return true;
      }
    }
    return false;
  }

  int looks(int item) {
    boolean qualified =
        tokens.kind(starts[item]) != WORD
            || tokens.kind(starts[item] + 1) == SCOPE
            || tokens.kind(starts[item] + 1) == '<';
    return qualified && nameEnds[item] > starts[item] + 1
        ? Looks.QUALIFIED
        : Looks.of(tokens, starts[item]);
  }

  private void add(int sort, int from, int nameEnd) {
    if (count == sorts.length) {
      sorts = Arrays.copyOf(sorts, count * 2);
      starts = Arrays.copyOf(starts, count * 2);
      nameEnds = Arrays.copyOf(nameEnds, count * 2);
    }
    sorts[count] = sort;
    starts[count] = from;
    nameEnds[count++] = nameEnd;
    repairs.sawCpp |= sort == POINTER && tokens.kind(from) == '&';
  }
}
