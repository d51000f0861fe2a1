package dev.coppice.worker.extract.script;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.ScriptFacts.ScriptForm;

/** The template and the stylesheets that Angular's {@code @Component} names. */
final class AngularFiles extends Part {
  private final ScriptExtractor script;

  AngularFiles(ScriptExtractor script) {
    super(script);
    this.script = script;
  }

  void decorator(int node) {
    int call = tree.firstNamed(node);
    int options = tree.firstNamed(tree.child(call, "arguments"));
    if (!tree.is(options, "object")) {
      return;
    }
    for (int pair = tree.firstNamed(options); pair != NONE; pair = tree.nextNamed(pair)) {
      int key = script.word(tree.child(pair, "key"));
      if ((reads(key, "templateUrl") || reads(key, "styleUrl") || reads(key, "styleUrls"))
          && isComponent(text(tree.child(call, "function")))) {
        link(tree.child(pair, "value"));
      }
    }
  }

  private boolean isComponent(String decorator) {
    String source = new String(out.source(), ISO_8859_1);
    return source.contains("@angular/core")
        && (decorator.equals("Component")
            || decorator.endsWith(".Component")
            || source.contains("Component as " + decorator));
  }

  private void link(int value) {
    int word = script.word(value);
    if (tree.is(value, "array")) {
      for (int each = tree.firstNamed(value); each != NONE; each = tree.nextNamed(each)) {
        link(each);
      }
    } else if (tree.is(word, "string_fragment") && tree.nextNamed(word) == NONE) {
      String path = text(word);
      out.addImport(
          path.startsWith(".") || path.startsWith("/") ? path : "./" + path,
          "",
          "",
          EdgeKind.IMPORT,
          tree.start(word),
          tree.end(word),
          ScriptForm.URL);
    }
  }
}
