package dev.coppice.worker.extract.c;

import static dev.coppice.worker.extract.c.Items.CALL;
import static dev.coppice.worker.extract.c.Items.GROUP;
import static dev.coppice.worker.extract.c.Items.NAME;
import static dev.coppice.worker.extract.c.Items.POINTER;
import static dev.coppice.worker.extract.c.Items.TYPE;
import static dev.coppice.worker.extract.c.Items.TYPE_WITH_BODY;
import static dev.coppice.worker.extract.c.Token.ARROW;
import static dev.coppice.worker.extract.c.Token.END;
import static dev.coppice.worker.extract.c.Token.KEYWORD;
import static dev.coppice.worker.extract.c.Token.OPERATOR;
import static dev.coppice.worker.extract.c.Token.PRIMITIVE;
import static dev.coppice.worker.extract.c.Token.REQUIRES;
import static dev.coppice.worker.extract.c.Token.SCOPE;
import static dev.coppice.worker.extract.c.Token.WORD;
import static dev.coppice.worker.facts.Exprs.NONE;

import dev.coppice.worker.extract.c.Edits.Role;

/**
 * The part of a declaration before its body or its initializer. It has room for one type and one
 * name, so any further word in it is a macro: this finds the likeliest two, and sets the rest
 * aside.
 */
final class Head {
  /** Where a declaration stands. */
  enum Place {
    FILE,
    CLASS,
    BLOCK,
    PARAMETER
  }

  private static final int IMPOSSIBLE = -100;

  /** The parenthesis that opens its parameters, where it declares a function. */
  int parameters;

  private final Repairs repairs;
  private final Tokens tokens;
  private final Edits edits;
  private final Items items;

  /** The name of the class that it is in. */
  private int owner;

  Head(Repairs repairs, Tokens tokens, Edits edits) {
    this.repairs = repairs;
    this.tokens = tokens;
    this.edits = edits;
    this.items = new Items(repairs, tokens, edits);
  }

  /** The token at which it stopped. */
  int end() {
    return items.end;
  }

  void repair(int from, int to, Place place, int className) {
    owner = className;
    parameters = NONE;
    items.read(from, to);
    int stop = items.end < to ? tokens.kind(items.end) : END;
    if (place != Place.PARAMETER
        && (stop == END || (stop >= WORD && stop != REQUIRES))
        && !items.hasType(items.count)) {
      items.setAsideAllBut(NONE, NONE, items.count); // Macros that need no semicolon.
      return;
    }
    int function = place == Place.PARAMETER ? NONE : function(place);
    if (function == NONE) {
      variable(place);
    } else if (isInvocation(function, place)) {
      invocation(function, place, to);
    } else {
      parameters = items.nameEnds[function];
      items.setAsideAllBut(
          isSpecial(function) ? NONE : items.typeBefore(function, true), function, function);
      int first = tokens.kind(parameters + 1);
      boolean prototype =
          items.isTypedef
              || first == ')'
              || Looks.isTypeKeyword(first)
              || tokens.kind(items.end) != ';';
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

  /**
   * The call that most likely is a function's name with its parameters, or a macro in its place.
   */
  private int function(Place place) {
    int best = NONE;
    int bestScore = IMPOSSIBLE;
    int lastTyping = NONE;
    for (int item = 0; item < items.count; item++) {
      if (items.sorts[item] == GROUP) {
        return NONE;
      }
      boolean refersThis = items.sorts[item] == POINTER && item == items.count - 1;
      lastTyping = items.sorts[item] >= TYPE && !refersThis ? item : lastTyping;
    }
    int names = 0;
    for (int item = 0; item < items.count; item++) {
      if (items.sorts[item] == CALL && item > lastTyping) {
        int score = score(item, names + (lastTyping == NONE ? 0 : 1), place);
        boolean untyped = lastTyping == NONE && names == 0;
        if (score > bestScore || (score == bestScore && score > IMPOSSIBLE && untyped)) {
          best = item;
          bestScore = score;
        }
      }
      names +=
          items.sorts[item] == NAME
                  && item > lastTyping
                  && (items.looks(item) < Looks.LIKE_A_MACRO
                      || tokens.kind(items.nameEnds[item]) == '[')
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
    int looks = items.looks(item);
    int arguments = Looks.likeParameters(tokens, items.nameEnds[item]);
    if (looks >= Looks.CAPITALS && (arguments <= 0 || place == Place.BLOCK)) {
      boolean precedesName =
          item + 1 < items.count
              && items.sorts[items.count - 1] == NAME
              && items.looks(items.count - 1) < Looks.LIKE_A_MACRO;
      boolean follows =
          before >= 1
              && item >= 2
              && items.sorts[item - 1] == NAME
              && Looks.isReserved(tokens, items.starts[item])
              && arguments < 0;
      if (precedesName
          || follows
          || items.sorts[0] == TYPE_WITH_BODY
          || (before >= 2 && tokens.kind(items.end) != '{')) {
        return IMPOSSIBLE;
      }
    }
    boolean onlyDecorated =
        item + 2 == items.count
            && items.sorts[item + 1] == NAME
            && Looks.isReserved(tokens, items.starts[item + 1]);
    if (onlyDecorated && looks >= Looks.CAPITALS && items.isStatic) {
      return 0;
    }
    if (looks >= Looks.CAPITALS && before == 0 && item + 1 < items.count) {
      return IMPOSSIBLE; // It wraps or makes the type.
    }
    if (before == 0
        && item + 1 < items.count
        && items.sorts[item + 1] == NAME
        && tokens.kind(items.end) != '{') {
      return IMPOSSIBLE;
    }
    int name = looks < Looks.CAPITALS ? 5 : Looks.isReserved(tokens, items.starts[item]) ? 1 : 0;
    return name + arguments + Math.min(before, 1);
  }

  /** Whether it is a constructor, a destructor or a conversion, which have no type. */
  private boolean isSpecial(int item) {
    int first = items.starts[item];
    int last = items.nameEnds[item] - 1;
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
    if (isSpecial(item) || items.hasType(item) || items.looks(item) == Looks.QUALIFIED) {
      return false;
    }
    boolean plain = Looks.likeParameters(tokens, items.nameEnds[item]) <= 0;
    boolean macro = items.looks(item) >= Looks.CAPITALS;
    for (int before = 0; before < item; before++) {
      boolean decorates = items.sorts[before] == CALL || items.looks(before) >= Looks.LIKE_A_MACRO;
      if (!decorates || !macro || !plain) {
        return false;
      }
    }
    return macro || place != Place.FILE || tokens.kind(items.end) != '{' || tokens.cpp;
  }

  private void invocation(int item, Place place, int limit) {
    int after = tokens.after(items.nameEnds[item]);
    int stop = tokens.kind(items.end);
    items.setAsideAllBut(NONE, item, item);
    if (stop == '{' && place == Place.CLASS) {
      parameters = items.nameEnds[item];
      edits.setAside(parameters + 1, after - 1);
      return;
    }
    edits.blank(items.start, items.end);
    if (stop == '{') {
      parameters = items.nameEnds[item];
      edits.setAside(items.starts[item], after, namesTest(parameters) ? Role.TEST : Role.HEAD);
      return;
    }
    boolean defines =
        place != Place.CLASS && (items.isStatic || stop == '=' || place == Place.BLOCK);
    edits.setAside(items.starts[item], after, defines ? Role.DEFINITION : Role.INVOCATION);
    if (stop == '=' || stop == ARROW || stop == '.') {
      // Where macros hold an initializer's braces, no semicolon comes before the next declaration.
      int last = items.end + 1;
      while (last < limit && tokens.kind(last) != ';' && !followsClosingMacro(last)) {
        last = tokens.after(last);
      }
      edits.setAside(items.end, last);
      items.end = last;
    }
    if (tokens.kind(items.end) == ';') {
      edits.blank(items.end, items.end + 1);
    }
  }

  private boolean followsClosingMacro(int token) {
    return tokens.startsLine(token)
        && tokens.startsLine(token - 1)
        && tokens.kind(token) >= WORD
        && Looks.isMacro(tokens, token - 1);
  }

  /** Whether a macro takes two words, and the body after it uses the second as no variable. */
  private boolean namesTest(int open) {
    int second = open + 3;
    if (tokens.closer(open) != open + 4
        || tokens.kind(open + 1) != WORD
        || tokens.kind(open + 2) != ','
        || tokens.kind(second) != WORD) {
      return false;
    }
    int last = tokens.source[tokens.start(second)] >= 'a' ? tokens.closer(items.end) : items.end;
    for (int at = items.end; at < last; at++) {
      int before = tokens.kind(at - 1);
      boolean bare =
          before != '.'
              && before != ARROW
              && before != SCOPE
              && before != WORD
              && before != PRIMITIVE;
      if (bare && tokens.kind(at + 1) != '(' && tokens.same(at, second)) {
        return false;
      }
    }
    return true;
  }

  private void variable(Place place) {
    int first = 0;
    int group = NONE;
    for (int item = 0; item < items.count && group == NONE; item++) {
      group = items.sorts[item] == GROUP ? item : NONE;
      first = items.sorts[item] >= TYPE ? item + 1 : first;
    }
    if (group != NONE) {
      items.setAsideAllBut(items.typeBefore(group, true), NONE, NONE);
      return;
    }
    int name = items.plainest(first, items.count, NONE);
    if (first == 0 && name != NONE) {
      // Both the type and the name are words, or the type is what a macro makes.
      int other = items.plainest(0, items.count, name);
      boolean madeType =
          name > 0 && items.sorts[name - 1] == CALL && (other == NONE || other > name);
      name = madeType ? name : other == NONE ? NONE : Math.max(name, other);
    } else if (name != NONE && items.sorts[first - 1] == TYPE_WITH_BODY && isLayout(name)) {
      name = NONE;
    }
    if (name == NONE
        && place == Place.PARAMETER
        && items.count > 0
        && items.sorts[items.count - 1] == CALL) {
      int call = items.count - 1; // A function, or a macro around the parameter's name.
      if (items.count > 1
          && Looks.isMacro(tokens, items.starts[call])
          && tokens.closer(items.nameEnds[call]) == items.nameEnds[call] + 2) {
        items.unwrap(items.starts[call], items.nameEnds[call]);
        items.count--;
      } else if (items.count > 1) {
        name = call;
      }
    }
    if (name == NONE
        && place == Place.CLASS
        && tokens.kind(items.end) == ':'
        && tokens.kind(items.end + 2) == ';') {
      items.end += 2;
      edits.setAside(items.start, items.end + 1); // A bit-field without a name.
      return;
    }
    items.setAsideAllBut(items.typeBefore(name == NONE ? items.count : name, false), name, NONE);
  }

  /** Whether a word after the body of a type says how it is laid out, and so names nothing. */
  private boolean isLayout(int item) {
    int word = items.starts[item];
    boolean tagged = tokens.kind(items.starts[0] + 1) == WORD;
    return !items.isTypedef
        && items.looks(item) == Looks.LIKE_A_MACRO
        && ((tagged && (tokens.kind(word + 1) == ';' || Looks.isReserved(tokens, word)))
            || tokens.reads(word, "__packed"));
  }
}
