package dev.coppice.worker.extract.script;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Reads declarations and references off the loose tokens of an error node, as in half-typed code.
 */
final class ScriptWreckage extends Part {
  private final ScriptExtractor script;

  ScriptWreckage(ScriptExtractor script) {
    super(script);
    this.script = script;
  }

  int salvage(int node) {
    int outer = out.scope();
    Receiver outerReceiver = script.receiver;
    int previous = NONE;
    int value = NONE;
    int head = NONE;
    int flags = 0;
    for (int each = tree.first(node); each != NONE; each = tree.next(each)) {
      Kind kind = isWord(each) ? kindAfter(previous, each) : null;
      if (kind != null) {
        int spaces = spacesOf(kind) | flags;
        int end = kind == Kind.VARIABLE ? tree.end(each) : tree.end(node);
        int decl = out.declare(kind, name(each), spaces, tree.start(each), tree.start(each), end);
        head = kind == Kind.VARIABLE ? NONE : decl;
        flags = 0;
      } else if (isWord(each) && (tree.is(previous, ".") || tree.is(previous, "optional_chain"))) {
        value = script.memberAt(value, each);
      } else if (tree.is(each, "export")) {
        flags = Flag.EXPORTED;
      } else if (head != NONE && (tree.is(each, "{") || tree.is(each, "formal_parameters"))) {
        open(head, each);
        head = NONE;
      } else if (tree.is(each, "variable_declarator")) {
        script.variables.declarator(each, each, Kind.VARIABLE, false, JsDoc.NO_COMMENT);
      } else if (tree.isNamed(each) && !tree.is(each, "optional_chain")) {
        value = content(each);
      }
      previous = tree.is(each, "comment") ? previous : each;
    }
    script.receiver = outerReceiver;
    out.enter(outer);
    return value;
  }

  private int content(int node) {
    boolean isMember =
        tree.is(node, "method_definition")
            || tree.is(node, "method_signature")
            || tree.kind(node).endsWith("field_definition")
            || tree.is(node, "property_signature");
    if (!isMember) {
      return visit(node);
    }
    script.classes.member(node);
    return NONE;
  }

  private void open(int decl, int opening) {
    endHead(decl, opening);
    out.enter(decl);
    if (out.kind(decl).isClassLike()) {
      script.receiver = new Receiver(out.self(), NONE, decl, false);
    } else if (tree.is(opening, "formal_parameters")) {
      script.functions.parameters(opening, JsDoc.NO_COMMENT);
    }
  }

  private boolean isWord(int node) {
    return tree.is(node, "identifier")
        || tree.is(node, "type_identifier")
        || tree.is(node, "property_identifier");
  }

  private @Nullable Kind kindAfter(int keyword, int word) {
    return switch (tree.kind(keyword)) {
      case "class" -> Kind.CLASS;
      case "interface" -> Kind.INTERFACE;
      case "enum" -> Kind.ENUM;
      case "namespace" -> Kind.MODULE;
      case "function" -> Kind.FUNCTION;
      case "const", "let", "var" -> Kind.VARIABLE;
      default ->
          out.kind(out.scope()).isClassLike() && tree.is(tree.next(word), "formal_parameters")
              ? Kind.METHOD
              : null;
    };
  }
}
