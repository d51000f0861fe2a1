package dev.coppice.worker.extract.php;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.coppice.worker.extract.Excerpt;
import dev.coppice.worker.extract.FactsBuilder;
import dev.coppice.worker.extract.SourceRepairs;
import dev.coppice.worker.syntax.FlatTree;
import dev.coppice.worker.syntax.Grammar;
import dev.coppice.worker.syntax.Parser;
import dev.coppice.worker.text.Bytes;
import dev.coppice.worker.text.Lexicon;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The PHP in a Blade template, with every byte at its offset. Each echo, directive and bound
 * attribute becomes a statement. No room may follow one, so the sign that ends it is written over
 * the first byte of the next.
 */
final class BladeTemplate {
  private static final String OPENING = "<?php ";

  /**
   * Blade's directives that take PHP. Any other word counts only if a parenthesis touches it, which
   * tells an application's own directives from prose.
   */
  private static final Set<String> DIRECTIVES =
      words(
          """
          auth aware break can canany cannot case checked choice class component componentfirst
          context continue dd disabled dump each elseauth elsecan elsecanany elsecannot elseguest
          elseif empty env error extends extendsfirst for foreach forelse fragment guest hassection
          if include includefirst includeif includeunless includewhen inject isset js json lang
          livewire method once php prepend prependonce props push pushif pushonce readonly required
          section sectionmissing selected session slot stack style switch unless unset use vite while
          yield\
          """);

  private static final Set<String> CSS_RULES =
      words("container custom import layer media scope supports");

  private static final Pattern COMPONENT = Pattern.compile("<(?:x[-:]|livewire:|flux:)");
  private static final Pattern BOUND_ATTRIBUTE =
      Pattern.compile(":(?:(\\$\\w++)|\\w[\\w.:-]*+=(?:\"([^\"]*+)\"|'([^']*+)'))");
  private static final Pattern USE =
      Pattern.compile(
          "\\(\\s*+['\"]?((?:\\{[^}]*+}|[^'\",)])++)['\"]?\\s*+(?:,\\s*+['\"]?(\\w++))?");
  private static final Pattern INJECT =
      Pattern.compile("\\(\\s*+['\"](\\w++)['\"]\\s*+,\\s*+['\"]?([\\w\\\\]++)");

  private final FactsBuilder out;
  private final byte[] source;

  /** One character for each byte. */
  private final String text;

  private final Excerpt code;

  /** The directives whose blocks are open, innermost first. */
  private final Deque<String> blocks = new ArrayDeque<>();

  private String terminator = ";";
  private boolean inComponentTag;

  private BladeTemplate(FactsBuilder out) {
    this.out = out;
    this.source = out.source();
    this.text = new String(source, ISO_8859_1);
    this.code = new Excerpt(source);
  }

  static FlatTree parse(Parser parser, FactsBuilder out) {
    return new SourceRepairs(Lexicon.PHP)
        .parse(parser, Grammar.PHP, new BladeTemplate(out).program())
        .shiftedBack(OPENING.length())
        .cutAt(out.source().length);
  }

  private byte[] program() {
    for (int at = 0; at < source.length; ) {
      at =
          switch (source[at]) {
            case '{' -> echo(at);
            case '@' -> Bytes.isWordByte(Bytes.at(source, at - 1)) ? at + 1 : directive(at);
            case '<' -> tag(at);
            case ':' -> inComponentTag && Bytes.isSpace(source[at - 1]) ? attribute(at) : at + 1;
            case '>' -> {
              inComponentTag &= !endsTag(at);
              yield at + 1;
            }
            default -> at + 1;
          };
    }
    String end = "\n" + terminator + "}".repeat(blocks.size());
    return (OPENING + new String(code.bytes(), ISO_8859_1) + end).getBytes(ISO_8859_1);
  }

  /** The arrows in an attribute's script do not. */
  private boolean endsTag(int at) {
    return Bytes.at(source, at - 1) != '=' && Bytes.at(source, at - 1) != '-';
  }

  private int echo(int at) {
    if (text.startsWith("{{--", at)) {
      return after("--}}", at + 4);
    }
    if (text.startsWith("{!!", at)) {
      return statements(at, at + 3, "!!}");
    }
    if (text.startsWith("{{{", at)) {
      return statements(at, at + 3, "}}");
    }
    return text.startsWith("{{", at) ? statements(at, at + 2, "}}") : at + 1;
  }

  private int tag(int at) {
    if (text.startsWith("<?php", at) || text.startsWith("<?=", at)) {
      return statements(at, at + (source[at + 2] == '=' ? 3 : 5), "?>");
    }
    if (text.startsWith("<x-", at)) {
      ViewNames.addComponent(out, at + "<x-".length());
    }
    inComponentTag |= matchAt(COMPONENT, at, source.length).lookingAt();
    return at + 1;
  }

  private int attribute(int at) {
    Matcher bound = matchAt(BOUND_ATTRIBUTE, at, source.length);
    if (!bound.lookingAt()) {
      return at + 1;
    }
    int value = bound.start(1) >= 0 ? 1 : bound.start(2) >= 0 ? 2 : 3;
    begin(at, "");
    code.keep(bound.start(value), bound.end(value));
    return bound.end();
  }

  /** Keeps the code up to a closing text, and returns the offset after that. */
  private int statements(int at, int start, String closing) {
    int close = text.indexOf(closing, start);
    int end = close < 0 ? source.length : close;
    begin(at, "");
    code.keep(start, end);
    code.glue(end, "\n"); // It ends a line comment.
    return end + closing.length();
  }

  private int directive(int at) {
    if (text.startsWith("@@", at)) {
      return at + 2;
    }
    if (text.startsWith("@{{", at) || text.startsWith("@{!!", at)) {
      return after(source[at + 2] == '{' ? "}}" : "!!}", at + 3);
    }
    int nameEnd = Bytes.wordEnd(source, at + 1);
    String name = text.substring(at + 1, nameEnd).toLowerCase(Locale.ROOT);
    int open = nameEnd;
    while (DIRECTIVES.contains(name)
        && (text.startsWith(" ", open) || text.startsWith("\t", open))) {
      open++;
    }
    if (name.length() < 2 || CSS_RULES.contains(name) || !text.startsWith("(", open)) {
      return withoutArguments(name, at, nameEnd);
    }
    int end = afterArguments(open);
    switch (name) {
      case "use" -> use(at, matchAt(USE, open, end));
      case "inject" -> inject(at, matchAt(INJECT, open, end));
      default -> {
        code.keep(open, end);
        withArguments(name, at);
        ViewNames.inDirective(out, name, open + 1);
      }
    }
    return end;
  }

  private int withoutArguments(String name, int at, int end) {
    switch (name) {
      case "verbatim" -> {
        return after("@endverbatim", end);
      }
      case "php" -> {
        return statements(at, end, "@endphp");
      }
      case "else" -> begin(at, isIn("if") ? "}{" : "");
      case "empty", "endforelse" -> close(at, "forelse");
      case "endif", "endforeach" -> close(at, name.substring("end".length()));
      default -> {}
    }
    return end;
  }

  /** Conditions and loops become blocks, in which variables have their narrower types. */
  private void withArguments(String name, int at) {
    switch (name) {
      case "if", "foreach", "forelse" -> {
        begin(at, name.equals("if") ? name : "foreach");
        blocks.push(name);
        terminator = "{";
      }
      case "elseif" -> {
        begin(at, isIn("if") ? "}if" : "");
        terminator = isIn("if") ? "{" : ";";
      }
      case "for" -> begin(at, name);
      case "php" -> begin(at, "");
      default -> begin(at, "[]"); // A callee that names nothing.
    }
  }

  /** There may be no room for {@code as}, so an alias follows a comma: see {@link PhpNames#use}. */
  private void use(int at, Matcher arguments) {
    if (arguments.lookingAt()) {
      begin(at, "use");
      code.keep(arguments.start(1), arguments.end(1));
      if (arguments.start(2) >= 0) {
        code.keep(arguments.start(2), arguments.end(2));
        code.glue(arguments.start(2) - 1, ",");
      }
    }
  }

  /** There is no room for {@code new}, so the class is assigned: see {@link #isInjection}. */
  private void inject(int at, Matcher arguments) {
    if (arguments.lookingAt()) {
      begin(at, "");
      code.keep(arguments.start(1), arguments.end(1));
      code.keep(arguments.start(2), arguments.end(2));
      code.glue(arguments.start(1) - 1, "$");
      code.glue(arguments.end(1), "=");
    }
  }

  /** Whether the assignment at an offset stands for {@code @inject}: its dollar sign is a quote. */
  static boolean isInjection(byte[] source, int start) {
    return Bytes.at(source, start) == '\'' || Bytes.at(source, start) == '"';
  }

  private boolean isIn(String block) {
    return block.equals(blocks.peek());
  }

  private void close(int at, String block) {
    if (isIn(block)) {
      blocks.pop();
      begin(at, "}");
    }
  }

  /** Ends the statement before, and starts one with some glue. */
  private void begin(int at, String glue) {
    code.keep(at, at);
    code.glue(at, terminator + glue);
    terminator = ";";
  }

  private int afterArguments(int open) {
    int depth = 0;
    byte quote = 0;
    for (int at = open; at < source.length; at++) {
      byte each = source[at];
      if (quote != 0) {
        at += each == '\\' ? 1 : 0;
        quote = each == quote ? 0 : quote;
      } else if (each == '\'' || each == '"') {
        quote = each;
      } else if (text.startsWith("//", at)) {
        at = Bytes.lineEnd(source, at);
      } else if (text.startsWith("/*", at)) {
        at = after("*/", at + 2) - 1;
      } else if (each == '(') {
        depth++;
      } else if (each == ')' && --depth == 0) {
        return at + 1;
      }
    }
    return source.length;
  }

  private int after(String closing, int from) {
    int close = text.indexOf(closing, from);
    return close < 0 ? source.length : close + closing.length();
  }

  private Matcher matchAt(Pattern pattern, int start, int end) {
    return pattern.matcher(text).region(start, end);
  }

  private static Set<String> words(String all) {
    return Set.of(all.split("\\s+"));
  }
}
