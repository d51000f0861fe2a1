package dev.coppice.worker.extract.ruby;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.RubyFacts.RubyForm;

/** Rails's calls that name a view, or that give views more to call. */
final class ViewCalls extends Part {
  private final RubyExtractor ruby;
  private final RubyDefinitions definitions;

  ViewCalls(RubyExtractor ruby, RubyDefinitions definitions) {
    super(ruby);
    this.ruby = ruby;
    this.definitions = definitions;
  }

  /** Looks at a call without a receiver. */
  void read(int method, int arguments) {
    if (reads(method, "render") || reads(method, "render_to_string")) {
      rendered(tree.firstNamed(arguments));
    } else if (reads(method, "helper")) {
      offered(arguments, RubyForm.HELPER);
    } else if (reads(method, "helper_method")) {
      offered(arguments, RubyForm.HELPER_METHOD);
    }
  }

  private void rendered(int first) {
    addView(first, RubyForm.VIEW);
    for (int each = first; each != NONE; each = tree.nextNamed(each)) {
      switch (ruby.keyOf(each)) {
        case "partial" -> addView(tree.child(each, "value"), RubyForm.PARTIAL);
        case "template", "action" -> addView(tree.child(each, "value"), RubyForm.TEMPLATE);
        default -> {}
      }
    }
  }

  private void addView(int node, RubyForm form) {
    int name =
        tree.is(node, "string") || tree.is(node, "simple_symbol") ? ruby.literalName(node) : NONE;
    if (name != NONE) {
      int end = tree.end(tree.is(node, "string") ? tree.firstNamed(node) : node);
      out.addImport(out.text(name), "", "", EdgeKind.LAZY, ruby.literalStart(node), end, form);
    }
  }

  private void offered(int arguments, RubyForm form) {
    for (int each = tree.firstNamed(arguments); each != NONE; each = tree.nextNamed(each)) {
      boolean isModule = form == RubyForm.HELPER;
      if (isModule ? ruby.isConstantPath(each) : tree.is(each, "simple_symbol")) {
        String name = isModule ? text(each) : out.text(ruby.literalName(each));
        out.addMention(name, definitions.home().nesting, tree.start(each), tree.end(each), form);
        out.addToSignature(form + name);
      } else if (isModule && tree.is(each, "simple_symbol") && !definitions.isInMethod()) {
        definitions.mentionImplied(
            Inflections.camelCase(out.text(ruby.literalName(each))) + "Helper", each);
      }
    }
  }
}
