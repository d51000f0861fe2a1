package dev.coppice.worker.text;

import static dev.coppice.worker.text.Bytes.isLineBreak;
import static dev.coppice.worker.text.Bytes.isSpace;
import static dev.coppice.worker.text.Bytes.isWordByte;
import static dev.coppice.worker.text.Bytes.lineEnd;
import static dev.coppice.worker.text.Bytes.reads;
import static dev.coppice.worker.text.Bytes.wordEnd;

import dev.coppice.worker.text.Delimiter.Body;
import java.util.Arrays;

/**
 * Finds where the comments, strings and tokens of a text end, by a {@link Lexicon}. It allocates
 * nothing, and a pass over the text takes linear time. What is never closed ends with the text, or
 * with its line if it may not span lines.
 *
 * <p>An offset must be one at which a token may start. A scanner remembers the last heredoc, so in
 * PHP and Ruby it serves one pass from the start.
 */
public final class Scanner {
  private static final String[] BEFORE_OPERAND = {
    "return", "from", "import", "default", "case", "when", "if", "unless", "and", "or"
  };

  /** The C++ standard's bound on the tag of a raw string. */
  private static final int LONGEST_TAG = 16;

  private final Lexicon lexicon;
  private final byte[] text;

  /** The lines that belong to the heredocs that the last such line announced. */
  private int heredocStart;

  private int heredocEnd;

  /** What {@link #afterSpace} last skipped, so that a comment is not taken for the code before. */
  private int gapStart;

  private int gapEnd;

  public Scanner(Lexicon lexicon, byte[] text) {
    this.lexicon = lexicon;
    this.text = text;
  }

  /** Where the first token starts. */
  public int first() {
    int at = Bytes.afterMark(text);
    return afterSpace(lexicon == Lexicon.PHP ? afterCloser(at, "<?") : at);
  }

  /** Where the next token starts, past white space and comments; or the end of the text. */
  public int afterSpace(int at) {
    gapStart = at;
    while (at < text.length) {
      int end = isSpace(text[at]) ? afterBlanks(at + 1) : afterComment(at);
      if (at >= heredocStart && at < heredocEnd) {
        end = heredocEnd;
      } else if (end == at) {
        break;
      }
      at = end;
    }
    gapEnd = at;
    return at;
  }

  /** The end of the string, word or number that starts here, or else the next byte, if any. */
  public int afterToken(int at) {
    if (at >= text.length) {
      return text.length;
    }
    int end = afterString(at);
    if (end > at) {
      return end;
    } else if (lexicon == Lexicon.RUBY && quotesNextByte(at)) {
      return at + 2;
    }
    end = Math.max(at + 1, wordEnd(text, at));
    while (Bytes.isDigit(text[at]) && lexicon == Lexicon.C && peek(end) == '\'') {
      end = wordEnd(text, end + 1); // A separator of digits.
    }
    return end;
  }

  /** The end of the comment that starts here, before any line break; or else this offset. */
  public int afterComment(int at) {
    Delimiter[] candidates = lexicon.comments[text[at] & 0xff];
    return candidates.length == 0 || onlyLooksLikeComment(at) ? at : after(candidates, at);
  }

  /** The end of the string, character or regular expression that starts here, or this offset. */
  public int afterString(int at) {
    Delimiter[] candidates = lexicon.strings[text[at] & 0xff];
    return candidates.length == 0 || isApostrophe(at) ? at : after(candidates, at);
  }

  /** Indentation and blanked code are a large share of all bytes. */
  private int afterBlanks(int at) {
    byte[] bytes = text;
    while (at < bytes.length && bytes[at] == ' ') {
      at++;
    }
    return at;
  }

  /** PHP's attributes, and Ruby's {@code a=begin}. */
  private boolean onlyLooksLikeComment(int at) {
    return lexicon == Lexicon.PHP
        ? reads(text, at, "#[")
        : text[at] == '=' && at > 0 && !isLineBreak(text[at - 1]);
  }

  /** An apostrophe in the text of JSX or of a page. */
  private boolean isApostrophe(int at) {
    return lexicon == Lexicon.SCRIPT
        && text[at] == '\''
        && isWordByte(peek(at - 1))
        && !startsOperand(at);
  }

  private int after(Delimiter[] candidates, int at) {
    for (Delimiter delimiter : candidates) {
      if (reads(text, at, delimiter.open())) {
        return Math.min(after(delimiter, at), text.length);
      }
    }
    return at;
  }

  private int after(Delimiter delimiter, int start) {
    int body = start + delimiter.open().length();
    return switch (delimiter.body()) {
      case PLAIN -> delimiter.oneLine() ? afterLine(body) : afterCloser(body, delimiter.close());
      case ESCAPED, DOUBLED -> afterBody(delimiter, body);
      case NESTED -> afterNested(delimiter, body);
      case QUOTE_FENCE -> afterQuoteFence(body - 3);
      case HASH_FENCE -> afterHashFence(start, body);
      case TAG_FENCE -> afterTagFence(start, body);
      case CHARACTER -> isCharacter(body) ? afterBody(delimiter, body) : start;
      case REGEX -> startsOperand(start) ? afterRegex(body, delimiter.oneLine()) : start;
      case PERCENT -> afterPercent(start, body);
      case HEREDOC -> afterHeredocTag(start, body);
    };
  }

  private int afterLine(int at) {
    boolean endsAtTag = lexicon == Lexicon.PHP;
    while (at < text.length && !isLineBreak(text[at]) && !(endsAtTag && reads(text, at, "?>"))) {
      at++;
    }
    return at;
  }

  private int afterCloser(int at, String closer) {
    char first = closer.charAt(0);
    at = Bytes.indexOf(text, first, at);
    while (at < text.length && !reads(text, at, closer)) {
      at = Bytes.indexOf(text, first, at + 1);
    }
    // Of more than three quotes, the last three close the string.
    at += first == '"' ? count('"', at + closer.length()) : 0;
    return Math.min(at + closer.length(), text.length);
  }

  private int afterBody(Delimiter delimiter, int at) {
    String close = delimiter.close();
    String hole = delimiter.hole();
    int closeByte = close.isEmpty() ? Integer.MAX_VALUE : close.charAt(0);
    int holeByte = hole.isEmpty() ? Integer.MAX_VALUE : hole.charAt(0);
    boolean doubled = delimiter.body() == Body.DOUBLED;
    boolean oneLine = delimiter.oneLine();
    while (at < text.length) {
      byte next = text[at];
      if (next == '\\' && !doubled) {
        at += reads(text, at + 1, "\r\n") ? 3 : 2;
      } else if (next == closeByte && reads(text, at, close)) {
        if (!doubled || peek(at + 1) != next) {
          return at + close.length();
        }
        at += 2;
      } else if (next == holeByte && reads(text, at, hole)) {
        at = reads(text, at, "{{") ? at + 2 : afterHole(at + hole.length(), oneLine);
      } else if (oneLine && (next == '\n' || next == '\r')) {
        break;
      } else {
        at++;
      }
    }
    return at;
  }

  private int afterHole(int at, boolean oneLine) {
    for (int depth = 1; depth > 0 && at < text.length && !(oneLine && isLineBreak(text[at])); ) {
      depth += text[at] == '{' ? 1 : text[at] == '}' ? -1 : 0;
      // A lone apostrophe may be part of a format, as in C#'s {time:hh'h}.
      boolean lone = lexicon == Lexicon.C_SHARP && text[at] == '\'' && !isCharacter(at + 1);
      at = lone ? at + 1 : afterToken(at);
    }
    return at;
  }

  private int afterNested(Delimiter delimiter, int at) {
    for (int depth = 1; depth > 0 && at < text.length; ) {
      if (reads(text, at, delimiter.close())) {
        depth--;
        at += delimiter.close().length();
      } else if (reads(text, at, delimiter.open())) {
        depth++;
        at += delimiter.open().length();
      } else {
        at++;
      }
    }
    return at;
  }

  private int afterQuoteFence(int fence) {
    int length = count('"', fence);
    int at = fence + length;
    for (int seen = 0; seen < length && at < text.length; at++) {
      seen = text[at] == '"' ? seen + 1 : 0;
    }
    return at;
  }

  private int afterHashFence(int start, int fence) {
    int hashes = count('#', fence);
    if (peek(fence + hashes) != '"') {
      return start;
    }
    int at = fence + hashes + 1;
    while (at < text.length && (text[at] != '"' || count('#', at + 1) < hashes)) {
      at++;
    }
    return at + 1 + hashes;
  }

  private int afterTagFence(int start, int tag) {
    int body = tag;
    while (peek(body) != '(') {
      if (++body - tag > LONGEST_TAG) {
        return start;
      }
    }
    int length = body - tag;
    for (int at = body + 1; at + length + 1 < text.length; at++) {
      if (text[at] == ')'
          && text[at + length + 1] == '"'
          && Arrays.equals(text, tag, body, text, at + 1, at + 1 + length)) {
        return at + length + 2;
      }
    }
    return text.length;
  }

  private boolean isCharacter(int body) {
    return peek(body) == '\\' || peek(Math.max(wordEnd(text, body), body + 1)) == '\'';
  }

  /** Whether an operand is due here, so that a sign starts a literal and is no operator. */
  private boolean startsOperand(int at) {
    int end = at == gapEnd ? gapStart : Bytes.spaceStart(text, at);
    if (!isWordByte(peek(end - 1))) {
      return end == 0
          || "(,=:[&|?;~".indexOf(text[end - 1]) >= 0
          || peek(at - 1) == '!'
          || reads(text, end - 2, "=>")
          || (lexicon == Lexicon.RUBY && end < at && !isSpace(peek(at + 1)));
    }
    int word = Bytes.wordStart(text, end);
    for (String keyword : BEFORE_OPERAND) {
      if (keyword.length() == end - word && reads(text, word, keyword)) {
        return true;
      }
    }
    // Ruby reads `split /,/` as a call with an argument.
    return lexicon == Lexicon.RUBY && end < at && !isSpace(peek(at + 1)) && peek(at + 1) != '=';
  }

  private int afterRegex(int at, boolean oneLine) {
    for (boolean inClass = false; at < text.length && !(oneLine && isLineBreak(text[at])); at++) {
      if (text[at] == '/' && !inClass) {
        return at + 1;
      }
      inClass = text[at] == '[' || (inClass && text[at] != ']');
      at += text[at] == '\\' ? 1 : 0;
    }
    return at;
  }

  private int afterPercent(int start, int body) {
    int at = "qQwWiIrsx".indexOf(peek(body)) >= 0 ? body + 1 : body;
    byte opener = peek(at);
    int kind = "([{<|!/".indexOf(opener);
    if (kind < 0 || !startsOperand(start)) {
      return start;
    }
    char closer = ")]}>|!/".charAt(kind);
    int depth = 1;
    for (at++; depth > 0 && at < text.length; at += text[at] == '\\' ? 2 : 1) {
      depth += text[at] == closer ? -1 : text[at] == opener ? 1 : 0;
    }
    return at;
  }

  /** Ruby's {@code $'} and {@code ?(}. */
  private boolean quotesNextByte(int at) {
    return "'\"`/#()[]{}".indexOf(peek(at + 1)) >= 0
        && (text[at] == '$' || (text[at] == '?' && isSpace(peek(at - 1))));
  }

  /** Reads the tag, and notes the lines up to its repetition for {@link #afterSpace} to skip. */
  private int afterHeredocTag(int start, int body) {
    int tag = peek(body) == '~' || peek(body) == '-' ? body + 1 : body;
    boolean quoted = peek(tag) == '"' || peek(tag) == '\'';
    tag += quoted ? 1 : 0;
    int tagEnd = wordEnd(text, tag);
    boolean shift = tag == start + 2 && !Character.isUpperCase(peek(tag));
    if (tagEnd == tag || shift || Bytes.isDigit(text[tag])) {
      return start;
    }
    if (start >= heredocStart) {
      heredocStart = lineEnd(text, tagEnd);
      heredocEnd = heredocStart;
    }
    for (boolean found = false; !found && heredocEnd < text.length; ) {
      int word = Bytes.spaceEnd(text, lineEnd(text, heredocEnd));
      heredocEnd = wordEnd(text, word);
      found = Arrays.equals(text, tag, tagEnd, text, word, heredocEnd);
    }
    return quoted ? tagEnd + 1 : tagEnd;
  }

  private int count(char wanted, int from) {
    int at = from;
    while (peek(at) == wanted) {
      at++;
    }
    return at - from;
  }

  private byte peek(int at) {
    return Bytes.at(text, at);
  }
}
