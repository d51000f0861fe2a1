package dev.coppice.worker.extract.web;

import dev.coppice.worker.extract.Extractor;
import dev.coppice.worker.extract.FactsBuilder;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.WebForms;
import dev.coppice.worker.syntax.FlatTree;
import dev.coppice.worker.syntax.Grammar;
import dev.coppice.worker.syntax.Parser;
import java.util.Locale;

/** A page's links and named elements. Its styles go through their own extractor. */
public final class HtmlExtractor extends Extractor {
  private final Parser parser;
  private final Excerpt styles;
  private String base = "";

  public HtmlExtractor(Parser parser, FactsBuilder out) {
    super(parser.parse(Grammar.HTML, out.source()), out);
    this.parser = parser;
    this.styles = new Excerpt(out.source());
  }

  /** Pages nest without limit where tags are left open, so the tree is read as a list. */
  @Override
  public void extract() {
    for (int node = FlatTree.ROOT; node != NONE; node = tree.nextDescendant(FlatTree.ROOT, node)) {
      visit(node);
    }
    if (!styles.isEmpty()) {
      new CssExtractor(parser, out, styles.bytes()).extract();
    }
  }

  @Override
  public int spacesOf(Kind kind) {
    return 0;
  }

  @Override
  protected int visitNode(int node) {
    if (tree.is(node, "start_tag") || tree.is(node, "self_closing_tag")) {
      tag(node);
    } else if (tree.is(node, "style_element")) {
      int text = tree.childOfKind(node, "raw_text");
      String dialect = lowerCase(attribute(tree.first(node), "lang"));
      if (text != NONE && (dialect.isEmpty() || dialect.endsWith("css"))) {
        styles.keep(tree.start(text), tree.end(text));
      }
    }
    return NONE;
  }

  private void tag(int tag) {
    int id = attribute(tag, "id");
    if (id != NONE && text(id).chars().noneMatch(c -> c <= ' ' || c == '{' || c == '<')) {
      declare(Kind.SELECTOR, id, tag, Flag.PRIVATE);
    }
    switch (lowerCase(tree.childOfKind(tag, "tag_name"))) {
      case "base" -> base = text(attribute(tag, "href"));
      case "script", "style" -> link(attribute(tag, "src"));
      case "link" -> {
        String relation = lowerCase(attribute(tag, "rel"));
        String as = lowerCase(attribute(tag, "as"));
        if (relation.contains("stylesheet")
            || relation.contains("modulepreload")
            || as.equals("style")
            || as.equals("script")) {
          link(attribute(tag, "href"));
        }
      }
      default -> {}
    }
  }

  private void link(int url) {
    if (url != NONE) {
      String written = text(url).strip().replace("&amp;", "&");
      out.addImport(written, "", base, WebForms.URL, EdgeKind.IMPORT, tree.start(url), tree.end(url));
    }
  }

  /** The value of a tag's attribute. */
  private int attribute(int tag, String name) {
    for (int each = tree.firstNamed(tag); each != NONE; each = tree.nextNamed(tag, each)) {
      int key = tree.first(each);
      if (tree.end(key) - tree.start(key) == name.length() && lowerCase(key).equals(name)) {
        return valueOf(each);
      }
    }
    return NONE;
  }

  private int valueOf(int attribute) {
    int quoted = tree.childOfKind(attribute, "quoted_attribute_value");
    return tree.childOfKind(quoted == NONE ? attribute : quoted, "attribute_value");
  }

  private String lowerCase(int node) {
    return text(node).toLowerCase(Locale.ROOT);
  }
}
