package dev.coppice.worker.extract.web;

import dev.coppice.worker.extract.Excerpt;
import dev.coppice.worker.extract.Extractor;
import dev.coppice.worker.extract.FactsBuilder;
import dev.coppice.worker.extract.Ints;
import dev.coppice.worker.extract.script.ScriptExtractor;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.ScriptFacts.ScriptForm;
import dev.coppice.worker.facts.ScriptFacts.ScriptMark;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.syntax.FlatTree;
import dev.coppice.worker.syntax.Grammar;
import dev.coppice.worker.syntax.Parser;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * A page or a component: its links and named elements. Scripts and styles go to their extractors.
 */
public final class HtmlExtractor extends Extractor {
  private static final Set<String> SCRIPT_TYPES =
      Set.of("", "module", "text/javascript", "application/javascript", "text/babel", "text/jsx");

  private final Language language;
  private final Parser parser;
  private final Template template;
  private final Excerpt scripts;
  private final Excerpt styles;
  private final Map<Language, Excerpt> sassStyles = new EnumMap<>(Language.class);
  private final Ints components = new Ints();
  private final Ints refs = new Ints();
  private Language dialect = Language.JAVASCRIPT;
  private String base = "";

  public HtmlExtractor(Language language, Parser parser, FactsBuilder out) {
    this(language, parser, out, new Template(language, out.source()));
  }

  private HtmlExtractor(Language language, Parser parser, FactsBuilder out, Template template) {
    super(parser.parse(Grammar.HTML, template.markup), out);
    this.language = language;
    this.template = template;
    this.scripts = new Excerpt(out.source());
    this.parser = parser;
    this.styles = new Excerpt(out.source());
  }

  /** Pages nest without limit where tags are left open, so the tree is read as a list. */
  @Override
  public void extract() {
    for (int node = FlatTree.ROOT; node != NONE; node = tree.nextDescendant(FlatTree.ROOT, node)) {
      visit(node);
    }
    if (language == Language.SVELTE) {
      SvelteSyntax.rewrite(template.text, scripts);
      SvelteSyntax.rewrite(template.text, template.script);
    }
    if (!scripts.isEmpty()) {
      new ScriptExtractor(dialect, parser, out, scripts.bytes()).extract();
    }
    if (language == Language.VUE) {
      new VueInstance(this).enterTemplate(refs);
    }
    for (int i = 0; i < components.size(); i++) {
      component(components.get(i));
    }
    if (!template.script.isEmpty()) {
      int first = out.declCount();
      new ScriptExtractor(Language.TYPESCRIPT, parser, out, template.script.bytes()).extract();
      declareLoopIndexes(first);
    }
    out.enter(Decls.FILE);
    // Nothing of a component is global, even if its script imports nothing.
    for (int decl = 1; language.isComponent() && decl < out.declCount(); decl++) {
      if (out.get(decl, Decls.SCOPE) == Decls.FILE && !out.has(decl, Flag.EXPORTED)) {
        out.flag(decl, Flag.PRIVATE);
      }
    }
    if (!styles.isEmpty()) {
      new CssExtractor(parser, out, styles.bytes()).extract();
    }
    sassStyles.forEach(
        (syntax, sass) -> new SassExtractor(syntax, parser, out, sass.bytes()).extract());
  }

  @Override
  public int spacesOf(Kind kind) {
    return 0;
  }

  @Override
  protected int visitNode(int node) {
    if (tree.is(node, "start_tag") || tree.is(node, "self_closing_tag")) {
      tag(node);
    } else if (tree.is(node, "element") && language.isComponent()) {
      componentElement(node);
    } else if (tree.is(node, "script_element")) {
      script(node);
    } else if (tree.is(node, "style_element")) {
      int text = tree.childOfKind(node, "raw_text");
      String lang = lowerCase(attribute(tree.first(node), "lang"));
      if (text != NONE && (lang.isEmpty() || lang.equals("css") || lang.equals("postcss"))) {
        styles.keep(tree.start(text), tree.end(text));
      } else if (text != NONE && (lang.equals("scss") || lang.equals("sass"))) {
        sassStyles
            .computeIfAbsent(
                lang.equals("scss") ? Language.SCSS : Language.SASS,
                unused -> new Excerpt(out.source()))
            .keep(tree.start(text), tree.end(text));
      }
    }
    return NONE;
  }

  /** Declares each index beside its loop's item. Both come in the order of the text. */
  private void declareLoopIndexes(int firstDecl) {
    int item = firstDecl;
    int count = out.declCount();
    for (Template.LoopIndex index : template.loopIndexes) {
      while (item < count && out.get(item, Decls.NAME_AT) < index.itemAt()) {
        item++;
      }
      if (item < count && out.get(item, Decls.NAME_AT) < index.start()) {
        int at = index.start();
        out.enter(out.get(item, Decls.SCOPE));
        out.declare(Kind.VARIABLE, out.name(at, index.end()), Space.VALUE, at, at, index.end());
      }
    }
  }

  private void script(int element) {
    int text = tree.childOfKind(element, "raw_text");
    String lang = lowerCase(attribute(tree.first(element), "lang"));
    if (text == NONE || !SCRIPT_TYPES.contains(lowerCase(attribute(tree.first(element), "type")))) {
      return;
    }
    switch (lang) {
      case "ts", "typescript" -> dialect = Language.TYPESCRIPT;
      case "tsx" -> dialect = Language.TSX;
      case "", "js", "jsx", "javascript" -> {}
      default -> {
        return;
      }
    }
    scripts.keep(tree.start(text), tree.end(text));
    scripts.glue(tree.end(text), "\n;");
  }

  /** A tag that is capitalized or holds a hyphen names a component. */
  private void component(int nameNode) {
    StringBuilder name = new StringBuilder();
    String written = text(nameNode).split("\\.", 2)[0];
    for (String word : written.split("-", -1)) {
      name.append(word.isEmpty() ? "" : Character.toUpperCase(word.charAt(0)) + word.substring(1));
    }
    if (written.contains("-") || written.contentEquals(name)) {
      out.markReference(
          out.reference(out.name(name.toString()), Space.VALUE, tree.start(nameNode)),
          ScriptMark.TAG);
    }
  }

  private void componentElement(int element) {
    int tag = tree.first(element);
    components.add(tree.childOfKind(tag, "tag_name"));
    for (int each = tree.firstNamed(tag); each != NONE; each = tree.nextNamed(each)) {
      int value = tree.has(each, "quoted_attribute_value") ? valueOf(each) : NONE;
      if (value != NONE && reads(tree.first(each), "ref")) {
        refs.add(value);
      } else if (value != NONE && language == Language.VUE) {
        template.directive(
            text(tree.first(each)), tree.start(value), tree.end(value), tree.end(element));
      }
    }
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
        List<String> relation = List.of(lowerCase(attribute(tag, "rel")).split("\\s+", -1));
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
      out.addImport(
          written, "", base, EdgeKind.IMPORT, tree.start(url), tree.end(url), ScriptForm.URL);
    }
  }

  /** The value of a tag's attribute. */
  private int attribute(int tag, String name) {
    for (int each = tree.firstNamed(tag); each != NONE; each = tree.nextNamed(each)) {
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
