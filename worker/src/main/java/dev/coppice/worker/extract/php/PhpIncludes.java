package dev.coppice.worker.extract.php;

import dev.coppice.worker.extract.Guards;
import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.PhpFacts.PhpForm;

/** Reads the path of a {@code require} or an {@code include}, as far as it is constant. */
final class PhpIncludes extends Part {
  final Guards guards = new Guards(this);

  /** What has been read since the file's own folder or the last computed part. */
  private final StringBuilder path = new StringBuilder();

  private PhpForm form = PhpForm.SEARCHED_PATH;
  private int lastString = NONE;

  PhpIncludes(PhpExtractor php) {
    super(php);
  }

  int include(int node) {
    lastString = NONE;
    restart(PhpForm.SEARCHED_PATH);
    read(tree.firstNamed(node));
    boolean hasName = form == PhpForm.PATH_END ? path.lastIndexOf(".") > 0 : !path.isEmpty();
    if (lastString != NONE && hasName) {
      String specifier = path.toString();
      if (form == PhpForm.RELATIVE_PATH) {
        specifier = specifier.startsWith("/../") ? specifier.substring(1) : "." + specifier;
      }
      EdgeKind kind = out.enclosingFunction() == NONE ? EdgeKind.IMPORT : EdgeKind.LAZY;
      out.addImport(specifier, "", "", kind, tree.start(lastString), tree.end(lastString), form);
    }
    return walk(node);
  }

  private void read(int node) {
    switch (tree.is(node, "binary_expression") && !tree.has(node, ".") ? "" : tree.kind(node)) {
      case "parenthesized_expression",
          "argument",
          "binary_expression",
          "string",
          "encapsed_string" -> {
        for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(each)) {
          read(each);
        }
      }
      case "string_content" -> {
        lastString = node;
        path.append(text(node));
      }
      case "function_call_expression" -> readCall(node);
      default -> {
        if (reads(node, "DIRECTORY_SEPARATOR") || reads(node, "\\DIRECTORY_SEPARATOR")) {
          path.append('/');
        } else {
          restart(reads(node, "__DIR__") ? PhpForm.RELATIVE_PATH : PhpForm.PATH_END);
        }
      }
    }
  }

  private void readCall(int call) {
    String function = text(tree.child(call, "function")).replace("\\", "");
    int arguments = tree.child(call, "arguments");
    int first = tree.firstNamed(arguments);
    int second = tree.nextNamed(first);
    int levels = second == NONE ? 1 : out.source()[Math.max(0, tree.end(second) - 1)] - '0';
    if (function.equals("realpath")) {
      read(first);
    } else if (!function.equals("dirname") || levels < 1 || levels > 9) {
      restart(PhpForm.PATH_END);
    } else if (reads(first, "__FILE__")) {
      restart(PhpForm.RELATIVE_PATH);
      path.append("/..".repeat(levels - 1));
    } else {
      read(first);
      path.append("/..".repeat(levels));
      if (form == PhpForm.PATH_END) {
        restart(form);
      }
    }
  }

  private void restart(PhpForm start) {
    form = start;
    path.setLength(0);
  }
}
