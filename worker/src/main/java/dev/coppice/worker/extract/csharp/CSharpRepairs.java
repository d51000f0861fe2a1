package dev.coppice.worker.extract.csharp;

import dev.coppice.worker.extract.SourceRepairs;
import dev.coppice.worker.facts.CSharpFacts;
import dev.coppice.worker.syntax.FlatTree;
import dev.coppice.worker.syntax.Grammar;
import dev.coppice.worker.syntax.Parser;
import dev.coppice.worker.text.Bytes;
import dev.coppice.worker.text.Lexicon;

/** Parses a file without its directives, and rewrites syntax that is newer than the grammar. */
final class CSharpRepairs extends SourceRepairs {
  private static final String[] TYPE_KEYWORDS = {"class", "struct", "interface"};
  private static final String[] BEFORE_VALUE = {"=", "(", ",", ":", "=>", "??", " ?", " return"};

  private static final String[] MODIFIERS = {"ref", "out", "in", "scoped", "readonly"};

  private boolean inTypeHead;

  CSharpRepairs() {
    super(Lexicon.C_SHARP);
  }

  FlatTree parse(Parser parser, byte[] source) {
    return parse(parser, Grammar.C_SHARP, Conditionals.flatten(source));
  }

  /** An extension block that holds only methods passes for a constructor with local functions. */
  @Override
  protected boolean isBroken(FlatTree tree, byte[] source) {
    boolean broken = tree.hasErrors();
    for (int at = 0; at < source.length && !broken; at++) {
      if (source[at] == 'x' && Bytes.reads(source, at - 1, CSharpFacts.EXTENSION)) {
        int next = at - 1 + CSharpFacts.EXTENSION.length();
        while (Bytes.isSpace(Bytes.at(source, next))) {
          next++;
        }
        broken = Bytes.at(source, next) == '(' || Bytes.at(source, next) == '<';
      }
    }
    return broken;
  }

  @Override
  protected void rewrite() {
    if (is(CSharpFacts.EXTENSION) && (follows("{") || follows("}") || follows(";"))) {
      extensionBlock();
    } else if (is("?") && isConditionalAccess()) {
      blank(start, end); // a?.b = c
    } else if (isAny(start, MODIFIERS) && (follows("(") || follows(",")) && endsItem(next())) {
      blank(start, end); // (text, out result) => ...
    } else if (is("operator")) {
      compoundOperator();
    } else if (is("allows") && reads(next(), "ref")) {
      blank(end, scanner.afterToken(scanner.afterSpace(next() + "ref".length())));
      write(start, "new() "); // where T : allows ref struct
    } else if (isAny(start, TYPE_KEYWORDS)) {
      inTypeHead |= !follows(":") && !follows(",");
    } else if (inTypeHead && is(";") && end < text.length && Bytes.isSpace(text[end])) {
      write(start, "{}"); // class Marker;
    } else if (reads(start, "[]") && startsValue()) {
      write(start, "\"\""); // int[] none = [];
      end++;
    } else if (is("params") && reads(afterName(next()), "<")) {
      blank(start, end); // params List<int> all
    }
    inTypeHead &= !is("{") && !is(";");
  }

  /** Makes a class of it. A receiver becomes its parameter, or without a name its base. */
  private void extensionBlock() {
    int open = next();
    if (reads(open, "<")) {
      while (open < text.length && !reads(open, ">") && !reads(open, ";")) {
        open = tokenAfter(open);
      }
      open = tokenAfter(open);
    }
    int beforeLast = open;
    int last = open;
    int close = tokenAfter(open);
    for (int depth = 0; depth > 0 || !reads(close, ")"); close = tokenAfter(close)) {
      if (close >= text.length || reads(close, ";") || reads(close, "{")) {
        return;
      }
      depth += reads(close, "(") ? 1 : reads(close, ")") ? -1 : 0;
      beforeLast = last;
      last = close;
    }
    int body = tokenAfter(close);
    if (!reads(open, "(") || last == open || !(reads(body, "{") || reads(body, "where"))) {
      return;
    }
    write(start, "class ");
    boolean named =
        (Bytes.isWordByte(text[last]) || text[last] == '@')
            && beforeLast != open
            && !reads(beforeLast, ".")
            && !reads(beforeLast, ":");
    if (!named) {
      write(open, ":");
      write(close, " ");
    }
  }

  /** It is a plain access for binding, and only that may be assigned to in the grammar. */
  private boolean isConditionalAccess() {
    byte second = Bytes.at(text, end + 1);
    return reads(end, ".")
        ? !Bytes.isDigit(second) && second != '.'
        : reads(end, "[")
            && second != ']'
            && second != ','
            && !Bytes.isSpace(Bytes.at(text, start - 1))
            && !follows("?");
  }

  private boolean endsItem(int word) {
    int after = tokenAfter(word);
    return Bytes.isWordByte(Bytes.at(text, word)) && (reads(after, ",") || reads(after, ")"));
  }

  /** Shows {@code operator +=} as {@code operator +}. */
  private void compoundOperator() {
    int sign = reads(next(), "checked") ? tokenAfter(next()) : next();
    int equals = sign;
    while ("+-*/%&|^<>".indexOf(Bytes.at(text, equals)) >= 0) {
      equals++;
    }
    if (equals > sign && reads(equals, "=") && !reads(sign, "<=") && !reads(sign, ">=")) {
      blank(equals, equals + 1);
    }
  }

  private int tokenAfter(int token) {
    return token >= text.length ? token : scanner.afterSpace(scanner.afterToken(token));
  }

  private boolean startsValue() {
    for (String code : BEFORE_VALUE) {
      if (follows(code)) {
        return true;
      }
    }
    return false;
  }
}
