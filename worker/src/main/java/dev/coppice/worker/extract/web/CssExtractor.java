package dev.coppice.worker.extract.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.worker.extract.Extractor;
import dev.coppice.worker.extract.FactsBuilder;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.ScriptFacts.ScriptForm;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.syntax.Grammar;
import dev.coppice.worker.syntax.Parser;
import dev.coppice.worker.text.Bytes;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A stylesheet's imports, selectors, keyframes and custom properties. */
public final class CssExtractor extends Extractor {

  /** The grammar fails on unquoted URLs and newer conditions, so the rule is read as text. */
  private static final Pattern IMPORT =
      Pattern.compile(
          "@import\\s*(?:\"([^\"\\n]*)\"|'([^'\\n]*)'"
              + "|url\\(\\s*(?:\"([^\"\\n]*)\"|'([^'\\n]*)'|([^)\\s]*))\\s*\\))",
          Pattern.CASE_INSENSITIVE);

  /** One character for each byte, made for the first rule that needs it. */
  private String text = "";

  public CssExtractor(Parser parser, FactsBuilder out) {
    this(parser, out, out.source());
  }

  /** Takes the file's bytes with all that is not CSS blanked. */
  CssExtractor(Parser parser, FactsBuilder out, byte[] css) {
    super(parser.parse(Grammar.CSS, css), out);
  }

  /** Only custom properties are referred to, and no script can have a name like theirs. */
  @Override
  public int spacesOf(Kind kind) {
    return kind == Kind.VARIABLE ? Space.VALUE : 0;
  }

  @Override
  protected int visitNode(int node) {
    switch (tree.kind(node)) {
      case "rule_set" -> rule(node);
      case "keyframes_statement" ->
          declare(Kind.FUNCTION, tree.childOfKind(node, "keyframes_name"), node, 0);
      case "declaration" -> declaration(node);
      case "plain_value" -> {
        if (isCustom(node)) {
          reference(node, Space.VALUE);
        }
      }
      default -> {
        for (int part = tree.first(node); part != NONE; part = tree.next(part)) {
          if (tree.is(part, "@import")
              || (tree.is(part, "at_keyword") && text(part).equalsIgnoreCase("@import"))) {
            addImport(part);
          } else if (tree.isNamed(part)) {
            visit(part);
          }
        }
      }
    }
    return NONE;
  }

  /** Each class and id of a rule is a symbol; a rule without one goes by its first selector. */
  private void rule(int node) {
    int selectors = tree.childOfKind(node, "selectors");
    int block = tree.childOfKind(node, "block");
    int before = out.declCount();
    int previous = NONE;
    for (int part = selectors; part != NONE; part = tree.nextDescendant(selectors, part)) {
      if (tree.is(part, "id_name") || (tree.is(part, "class_name") && tree.is(previous, "."))) {
        endHead(declare(Kind.SELECTOR, part, node, 0), block);
      }
      previous = part;
    }
    int first = tree.firstNamed(selectors);
    if (out.declCount() == before && first != NONE && text(first).indexOf('\n') < 0) {
      endHead(declare(Kind.SELECTOR, first, node, 0), block);
    }
    visit(block);
  }

  private void declaration(int node) {
    int property = tree.childOfKind(node, "property_name");
    if (isCustom(property)) {
      declare(Kind.VARIABLE, property, node, 0);
    }
    walk(node);
  }

  private boolean isCustom(int name) {
    return tree.end(name) - tree.start(name) > 2
        && Bytes.reads(out.source(), tree.start(name), "--");
  }

  private void addImport(int keyword) {
    text = text.isEmpty() ? new String(out.source(), ISO_8859_1) : text;
    Matcher rule = IMPORT.matcher(text).region(tree.start(keyword), text.length());
    for (int group = rule.lookingAt() ? rule.groupCount() : 0; group > 0; group--) {
      int from = rule.start(group);
      int to = rule.end(group);
      if (from < to) {
        String url = new String(out.source(), from, to - from, UTF_8);
        out.addImport(url, "", "", EdgeKind.IMPORT, from, to, ScriptForm.URL);
      }
    }
  }
}
