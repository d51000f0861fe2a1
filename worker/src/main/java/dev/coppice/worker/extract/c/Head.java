package dev.coppice.worker.extract.c;

import static dev.coppice.worker.extract.c.Token.*;
import static dev.coppice.worker.facts.Exprs.NONE;

import dev.coppice.worker.extract.c.Edits.Role;
import java.util.Arrays;

/**
 * The part of a declaration before its body or its initializer. It has room for one type and one
 * name, so any further word in it is a macro: this finds the likeliest two, and sets the rest
 * aside. One instance is used again for all heads at one depth.
 */
final class Head {
  /** Where a declaration stands. */
  enum Place {
    FILE,
    CLASS,
    BLOCK,
    PARAMETER
  }

  /** The sorts of items that a head is made of. */
  private static final int NAME = 0;

  private static final int CALL = 1;
  private static final int TYPE = 2;
  private static final int TYPE_WITH_BODY = 3;
  private static final int POINTER = 4;

  /** A declarator in parentheses. */
  private static final int GROUP = 5;

  private static final int IMPOSSIBLE = -100;

  /** The token at which the head stopped. */
  int end;

  /** The parenthesis that opens its parameters, where it declares a function. */
  int parameters;

  private final Repairs repairs;
  private final Tokens tokens;
  private final Edits edits;
  private int[] sorts = new int[16];
  private int[] starts = new int[16];

  /** The token after each item's name, which for a call opens its arguments. */
  private int[] nameEnds = new int[16];

  private int count;
  private int start;
  private boolean isTypedef;
  private boolean isStatic;

  /** The name of the class that it is in. */
  private int owner;

  Head(Repairs repairs, Tokens tokens, Edits edits) {
    this.repairs = repairs;
    this.tokens = tokens;
    this.edits = edits;
  }

  void repair(int from, int to, Place place, int className) {
    owner = className;
    parameters = NONE;
    read(from, to);
    int stop = end < to ? tokens.kind(end) : END;
    if (place != Place.PARAMETER
        && (stop == END || (stop >= WORD && stop != REQUIRES))
        && !hasType(count)) {
      setAsideAllBut(NONE, NONE, count); // Macros that need no semicolon.
      return;
    }
    int function = place == Place.PARAMETER ? NONE : function(place);
    if (function == NONE) {
      variable(place);
    } else if (isInvocation(function, place)) {
      invocation(function, place, to);
    } else {
      parameters = nameEnds[function];
      setAsideAllBut(isSpecial(function) ? NONE : typeBefore(function, true), function, function);
      int first = tokens.kind(parameters + 1);
      boolean prototype =
          isTypedef || first == ')' || Looks.isTypeKeyword(first) || tokens.kind(end) != ';';
      boolean constructs =
          place == Place.BLOCK
              || (place == Place.FILE && Looks.likeParameters(tokens, parameters) < 0);
      if (!constructs || !tokens.cpp || prototype) {
        repairs.parameters(parameters);
      } else {
        // In braces, a constructor's arguments cannot be taken for parameters.
        repairs.code().arguments(parameters);
        edits.overwrite(parameters, '{');
        edits.overwrite(tokens.closer(parameters), '}');
      }
    }
  }

  private void read(int from, int to) {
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
        return typeOf(at);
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

  private int typeOf(int at) {
    add(TYPE, at, at + 1);
    if (tokens.kind(at + 1) != '(') {
      return at + 1;
    }
    if (!tokens.reads(at, "decltype")) {
      edits.setAside(at + 1, tokens.after(at + 1));
    }
    int after = tokens.after(at + 1);
    return tokens.kind(after) == SCOPE ? tokens.afterName(after) : after;
  }

  /**
   * The call that most likely is a function's name with its parameters, or a macro in its place.
   */
  private int function(Place place) {
    int best = NONE;
    int bestScore = IMPOSSIBLE;
    int lastTyping = NONE;
    for (int item = 0; item < count; item++) {
      if (sorts[item] == GROUP) {
        return NONE;
      }
      boolean refersThis = sorts[item] == POINTER && item == count - 1;
      lastTyping = sorts[item] >= TYPE && !refersThis ? item : lastTyping;
    }
    int names = 0;
    for (int item = 0; item < count; item++) {
      if (sorts[item] == CALL && item > lastTyping) {
        int score = score(item, names + (lastTyping == NONE ? 0 : 1), place);
        boolean untyped = lastTyping == NONE && names == 0;
        if (score > bestScore || (score == bestScore && score > IMPOSSIBLE && untyped)) {
          best = item;
          bestScore = score;
        }
      }
      names +=
          sorts[item] == NAME
                  && item > lastTyping
                  && (looks(item) < Looks.LIKE_A_MACRO || tokens.kind(nameEnds[item]) == '[')
              ? 1
              : 0;
    }
    return best;
  }

  /** Scores a call as the declarator, given how many likely types and names stand before it. */
  private int score(int item, int before, Place place) {
    if (isSpecial(item)) {
      return 20;
    }
    int looks = looks(item);
    int arguments = Looks.likeParameters(tokens, nameEnds[item]);
    if (looks >= Looks.CAPITALS && (arguments <= 0 || place == Place.BLOCK)) {
      boolean precedesName =
          item + 1 < count && sorts[count - 1] == NAME && looks(count - 1) < Looks.LIKE_A_MACRO;
      boolean follows =
          before >= 1
              && item >= 2
              && sorts[item - 1] == NAME
              && Looks.isReserved(tokens, starts[item])
              && arguments < 0;
      if (precedesName
          || follows
          || sorts[0] == TYPE_WITH_BODY
          || (before >= 2 && tokens.kind(end) != '{')) {
        return IMPOSSIBLE;
      }
    }
    boolean onlyDecorated =
        item + 2 == count && sorts[item + 1] == NAME && Looks.isReserved(tokens, starts[item + 1]);
    if (onlyDecorated && looks >= Looks.CAPITALS && Looks.declares(tokens, starts[item])) {
      return 0;
    }
    if (looks >= Looks.CAPITALS && before == 0 && item + 1 < count) {
      return IMPOSSIBLE; // It wraps or makes the type.
    }
    if (before == 0 && item + 1 < count && sorts[item + 1] == NAME && tokens.kind(end) != '{') {
      return IMPOSSIBLE;
    }
    int name = looks < Looks.CAPITALS ? 5 : Looks.isReserved(tokens, starts[item]) ? 1 : 0;
    return name + arguments + Math.min(before, 1);
  }

  /** Whether it is a constructor, a destructor or a conversion, which have no type. */
  private boolean isSpecial(int item) {
    int first = starts[item];
    int last = nameEnds[item] - 1;
    if (!tokens.cpp || tokens.kind(last - 1) == '~' || first == last) {
      return tokens.cpp && (first < last || tokens.same(first, owner));
    }
    for (int at = first; at < last; at++) {
      if (tokens.kind(at) == OPERATOR) {
        return tokens.kind(at + 1) >= WORD && tokens.kind(at + 1) != KEYWORD;
      }
      if (tokens.same(at, last) && tokens.afterAngles(at + 1) == last - 1) {
        return true;
      }
    }
    return false;
  }

  private boolean isInvocation(int item, Place place) {
    if (isSpecial(item) || hasType(item) || looks(item) == Looks.QUALIFIED) {
      return false;
    }
    boolean plain = Looks.likeParameters(tokens, nameEnds[item]) <= 0;
    boolean macro = looks(item) >= Looks.CAPITALS;
    for (int before = 0; before < item; before++) {
      boolean decorates = sorts[before] == CALL || looks(before) >= Looks.LIKE_A_MACRO;
      if (!decorates || !macro || !plain) {
        return false;
      }
    }
    return macro || place != Place.FILE || tokens.kind(end) != '{' || tokens.cpp;
  }

  private void invocation(int item, Place place, int limit) {
    int after = tokens.after(nameEnds[item]);
    int stop = tokens.kind(end);
    setAsideAllBut(NONE, item, item);
    if (stop == '{' && place == Place.CLASS) {
      parameters = nameEnds[item];
      edits.setAside(parameters + 1, after - 1);
      return;
    }
    edits.blank(start, end);
    if (stop == '{') {
      parameters = nameEnds[item];
      edits.setAside(starts[item], after, Role.HEAD);
      return;
    }
    boolean defines = place != Place.CLASS && (isStatic || stop == '=' || place == Place.BLOCK);
    edits.setAside(starts[item], after, defines ? Role.DEFINITION : Role.INVOCATION);
    if (stop == '=' || stop == ARROW || stop == '.') {
      int last = tokens.find(';', end, limit);
      edits.setAside(end, last);
      end = last;
    }
    if (tokens.kind(end) == ';') {
      edits.blank(end, end + 1);
    }
  }

  private void variable(Place place) {
    int first = 0;
    int group = NONE;
    for (int item = 0; item < count && group == NONE; item++) {
      group = sorts[item] == GROUP ? item : NONE;
      first = sorts[item] >= TYPE ? item + 1 : first;
    }
    if (group != NONE) {
      setAsideAllBut(typeBefore(group, true), NONE, NONE);
      return;
    }
    int name = plainest(first, count, NONE);
    if (first == 0 && name != NONE) {
      // Both the type and the name are words, or the type is what a macro makes.
      int other = plainest(0, count, name);
      boolean madeType = name > 0 && sorts[name - 1] == CALL && (other == NONE || other > name);
      name = madeType ? name : other == NONE ? NONE : Math.max(name, other);
    } else if (name != NONE && sorts[first - 1] == TYPE_WITH_BODY && isLayout(name)) {
      name = NONE;
    }
    if (name == NONE && place == Place.PARAMETER && count > 0 && sorts[count - 1] == CALL) {
      int call = count - 1; // A function, or a macro around the parameter's name.
      if (count > 1
          && Looks.isMacro(tokens, starts[call])
          && tokens.closer(nameEnds[call]) == nameEnds[call] + 2) {
        unwrap(starts[call], nameEnds[call]);
        count--;
      } else if (count > 1) {
        name = call;
      }
    }
    if (name == NONE
        && place == Place.CLASS
        && tokens.kind(end) == ':'
        && tokens.kind(end + 2) == ';') {
      end += 2;
      edits.setAside(start, end + 1); // A bit-field without a name.
      return;
    }
    setAsideAllBut(typeBefore(name == NONE ? count : name, false), name, NONE);
  }

  /** Whether a word after the body of a type says how it is laid out, and so names nothing. */
  private boolean isLayout(int item) {
    int word = starts[item];
    return !isTypedef
        && looks(item) >= Looks.CAPITALS
        && (tokens.contains(word, "pack")
            || tokens.contains(word, "PACK")
            || tokens.contains(word, "align")
            || tokens.contains(word, "ALIGN")
            || (Looks.isReserved(tokens, word) && tokens.kind(starts[0] + 1) == WORD));
  }

  /** Of some names the least like a macro; of equal ones the last, unless they are like macros. */
  private int plainest(int from, int to, int except) {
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
  private int typeBefore(int limit, boolean mayWrap) {
    int best = NONE;
    int call = NONE;
    for (int item = 0; item < limit && sorts[item] != POINTER; item++) {
      if (sorts[item] == TYPE || sorts[item] == TYPE_WITH_BODY) {
        return NONE;
      }
      if (sorts[item] == CALL) {
        call = call == NONE || Looks.likeParameters(tokens, nameEnds[item]) >= 0 ? item : call;
      } else if (best == NONE || looks(item) <= looks(best)) {
        best = item;
      }
    }
    if (call == NONE || (best != NONE && looks(best) < Looks.LIKE_A_MACRO)) {
      return best;
    }
    int open = nameEnds[call];
    int close = tokens.closer(open);
    boolean wraps = close > open + 1 && tokens.endOfItem(open + 1, close) == close;
    if (wraps
        && Looks.likeParameters(tokens, open) >= 0
        && (mayWrap || Looks.of(tokens, open - 1) == Looks.LIKE_AN_ATTRIBUTE)) {
      unwrap(starts[call], open);
    } else if (best == NONE || Looks.likeParameters(tokens, open) >= 0) {
      edits.setAside(open, close + 1);
    } else {
      return best;
    }
    return call;
  }

  /** Sets the macros aside. One before the limit that ends its line may be a declaration itself. */
  private void setAsideAllBut(int type, int name, int limit) {
    for (int item = 0; item < count; item++) {
      if (sorts[item] <= CALL && item != type && item != name) {
        int after = sorts[item] == CALL ? tokens.after(nameEnds[item]) : nameEnds[item];
        boolean alone = tokens.startsLine(starts[item]) && tokens.startsLine(after);
        boolean leads = item < limit || item < name;
        edits.setAside(starts[item], after, alone && leads ? Role.INVOCATION : Role.USES);
      }
    }
  }

  private void unwrap(int macro, int open) {
    edits.setAside(macro, open);
    edits.blank(open, open + 1);
    edits.blank(tokens.closer(open), tokens.after(open));
  }

  private boolean hasType(int limit) {
    for (int item = 0; item < limit; item++) {
      if (sorts[item] >= TYPE) {
        return true;
      }
    }
    return false;
  }

  private int looks(int item) {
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
