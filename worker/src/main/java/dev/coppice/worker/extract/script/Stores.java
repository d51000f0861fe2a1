package dev.coppice.worker.extract.script;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Makes symbols of the members of the literals from which Zustand and Pinia make a store. */
final class Stores extends Part {
  private final ScriptExtractor script;

  /** The nodes of those literals. */
  private final BitSet literals = new BitSet();

  private @Nullable Boolean usesZustand;

  Stores(ScriptExtractor script) {
    super(script);
    this.script = script;
  }

  /** Looks at a call before its arguments are visited. */
  void call(int node, int function) {
    int factory = tree.is(function, "call_expression") ? tree.firstNamed(function) : function;
    if (reads(factory, "defineStore")) {
      int last = tree.lastNamed(tree.child(node, "arguments"));
      if (tree.is(last, "object")) {
        options(last);
      } else {
        find(last);
      }
    } else if ((reads(factory, "create")
            || reads(factory, "createStore")
            || reads(factory, "createWithEqualityFn"))
        && usesZustand()) {
      find(node);
    }
  }

  /** Lists the members of a literal that was just declared, if it is a store's. */
  void list(int node, int object) {
    if (!literals.get(node)) {
      return;
    }
    for (int member = object + 1; member < out.declCount(); member++) {
      int name = out.get(member, Decls.NAME);
      if (out.get(member, Decls.SCOPE) == object && name != NONE) {
        // A shorthand for a function would list it twice.
        int named = script.visible.of(out.get(member, Decls.VALUE));
        if (named == NONE || !out.has(named, Flag.SYMBOL) || out.get(named, Decls.NAME) != name) {
          out.flag(member, Flag.SYMBOL);
        }
      }
    }
  }

  private void options(int object) {
    for (int each = tree.firstNamed(object); each != NONE; each = tree.nextNamed(each)) {
      int key = tree.firstNamed(each);
      if (reads(key, "state") || reads(key, "getters") || reads(key, "actions")) {
        find(tree.lastNamed(each));
      }
    }
  }

  /** Finds the literal that a node gives, through functions and the middleware around them. */
  private void find(int node) {
    if (node == NONE) {
      return;
    }
    switch (tree.kind(node)) {
      case "object" -> literals.set(node);
      case "arrow_function", "function_expression" -> find(tree.child(node, "body"));
      case "parenthesized_expression",
          "return_statement",
          "as_expression",
          "satisfies_expression" ->
          find(tree.firstNamed(node));
      case "statement_block" -> find(tree.childOfKind(node, "return_statement"));
      case "call_expression" -> {
        int first = tree.firstNamed(tree.child(node, "arguments"));
        find(first);
        if (reads(tree.firstNamed(node), "combine")) {
          find(tree.nextNamed(first));
        }
      }
      default -> {}
    }
  }

  private boolean usesZustand() {
    if (usesZustand == null) {
      String source = new String(out.source(), ISO_8859_1);
      usesZustand = source.contains("\"zustand") || source.contains("'zustand");
    }
    return usesZustand;
  }
}
