package dev.coppice.worker.extract.php;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.PhpForms;

/** Reads the path of a {@code require} or an {@code include}, as far as it is constant. */
final class PhpIncludes extends Part {
  /** In a path: the file's own folder, and a part that is computed. */
  private static final String HERE = "\1";

  private static final String COMPUTED = "\2";
  private static final int MAX_DEPTH = 32;

  private int lastString = NONE;

  PhpIncludes(PhpExtractor php) {
    super(php);
  }

  int include(int node) {
    lastString = NONE;
    String path = path(tree.firstNamed(node), 0);
    int computed = path.lastIndexOf(COMPUTED);
    int here = path.lastIndexOf(HERE);
    int form = computed > here ? PhpForms.ENDING : here >= 0 ? PhpForms.BESIDE : PhpForms.SOUGHT;
    path = path.substring(Math.max(computed, here) + 1);
    boolean whole = form != PhpForms.ENDING || path.lastIndexOf('.') > 0;
    if (lastString != NONE && !path.isEmpty() && whole) {
      out.addImport(
          form == PhpForms.BESIDE ? besides(path) : path,
          "",
          "",
          form,
          out.enclosingFunction() == NONE ? EdgeKind.IMPORT : EdgeKind.LAZY,
          tree.start(lastString),
          tree.end(lastString));
    }
    return walk(node);
  }

  private static String besides(String path) {
    return path.startsWith("/../") ? path.substring(1) : "." + path;
  }

  private String path(int node, int depth) {
    return switch (depth < MAX_DEPTH ? tree.kind(node) : "") {
      case "parenthesized_expression", "argument" -> path(tree.firstNamed(node), depth + 1);
      case "string_content" -> {
        lastString = node;
        yield text(node);
      }
      case "binary_expression", "string", "encapsed_string" -> {
        StringBuilder joined = new StringBuilder();
        for (int each = tree.firstNamed(node); each != NONE; each = tree.nextNamed(node, each)) {
          joined.append(path(each, depth + 1));
        }
        yield tree.is(node, "binary_expression") && !tree.has(node, ".")
            ? COMPUTED
            : joined.toString();
      }
      case "name", "qualified_name" ->
          switch (text(tree.is(node, "name") ? node : tree.lastNamed(node))) {
            case "__DIR__" -> HERE;
            case "DIRECTORY_SEPARATOR", "DS" -> "/";
            default -> COMPUTED;
          };
      case "function_call_expression" -> called(node, depth);
      default -> COMPUTED;
    };
  }

  private String called(int call, int depth) {
    String function = text(tree.child(call, "function")).replace("\\", "");
    int arguments = tree.child(call, "arguments");
    int first = tree.firstNamed(arguments);
    if (function.equals("realpath")) {
      return path(first, depth + 1);
    }
    int second = tree.nextNamed(arguments, first);
    int levels = second == NONE ? 1 : out.source()[Math.max(0, tree.end(second) - 1)] - '0';
    if (!function.equals("dirname") || levels < 1 || levels > 9) {
      return COMPUTED;
    }
    if (reads(first, "__FILE__")) {
      return HERE + "/..".repeat(levels - 1);
    }
    String inner = path(first, depth + 1);
    return inner.contains(COMPUTED) ? COMPUTED : inner + "/..".repeat(levels);
  }
}
