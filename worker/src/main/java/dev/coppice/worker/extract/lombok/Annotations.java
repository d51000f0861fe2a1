package dev.coppice.worker.extract.lombok;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.syntax.FlatTree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells which annotations are Lombok's, by a file's imports, and reads their options. */
final class Annotations extends Part {
  static final String ROOT = "lombok.";

  /** What {@link #access} gives for {@code AccessLevel.NONE}. */
  static final int NO_ACCESS = -1;

  /** The qualified name of each that is imported, whether from Lombok or not. */
  private final Map<String, String> imported = new HashMap<>();

  private final List<String> onDemand = new ArrayList<>();

  /** Takes the names from a file's imports. */
  Annotations(Part whole) {
    super(whole);
    for (int each = tree.firstNamed(FlatTree.ROOT); each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "import_declaration")) {
        String path = text(tree.firstNamed(each));
        if (tree.has(each, "asterisk")) {
          onDemand.add(path + ".");
        } else {
          imported.put(path.substring(path.lastIndexOf('.') + 1), path);
        }
      }
    }
  }

  /**
   * A declaration's annotation by its name below {@code lombok}, such as {@code Builder.Default}.
   */
  int on(int declaration, String name) {
    int modifiers = tree.childOfKind(declaration, "modifiers");
    for (int each = tree.firstNamed(modifiers); each != NONE; each = tree.nextNamed(each)) {
      if (names(tree.child(each, "name"), name)) {
        return each;
      }
    }
    return NONE;
  }

  boolean has(int declaration, String name) {
    return on(declaration, name) != NONE;
  }

  /** A member's annotation, or else its class's. */
  int nearest(int member, int type, String name) {
    return has(member, name) ? on(member, name) : on(type, name);
  }

  /** Whether a type's name in the text stands for this one below {@code lombok}. */
  boolean names(int node, String name) {
    String written = text(node);
    String wanted = ROOT + name;
    if (written.isEmpty() || !wanted.endsWith(written)) {
      return false;
    }
    String first = written.substring(0, (written + ".").indexOf('.'));
    String known = imported.get(first);
    String before = wanted.substring(0, wanted.length() - written.length());
    return before.isEmpty()
        || (known == null ? onDemand.contains(before) : known.equals(before + first));
  }

  /** The node of an option's value, if it is given. */
  int option(int annotation, String name) {
    int arguments = tree.child(annotation, "arguments");
    for (int each = tree.firstNamed(arguments); each != NONE; each = tree.nextNamed(each)) {
      boolean named = tree.is(each, "element_value_pair");
      if (named ? reads(tree.child(each, "key"), name) : name.equals("value")) {
        return named ? tree.child(each, "value") : each;
      }
    }
    return NONE;
  }

  boolean isSet(int annotation, String option, boolean byDefault) {
    int value = option(annotation, option);
    return value == NONE ? byDefault : tree.is(value, "true");
  }

  String string(int annotation, String option, String byDefault) {
    List<String> given = strings(annotation, option);
    return given.isEmpty() ? byDefault : given.get(0);
  }

  /** The string literals in an option, which may be an array. */
  List<String> strings(int annotation, String option) {
    List<String> strings = new ArrayList<>();
    int value = option(annotation, option);
    for (int each = value; each != NONE; each = tree.nextDescendant(value, each)) {
      if (tree.is(each, "string_literal")) {
        strings.add(text(each).replace("\"", ""));
      }
    }
    return strings;
  }

  /** The {@link Flag}s for an option that is an {@code AccessLevel}, or {@link #NO_ACCESS}. */
  int access(int annotation, String option) {
    String level = text(option(annotation, option));
    return switch (level.substring(level.lastIndexOf('.') + 1)) {
      case "NONE" -> NO_ACCESS;
      case "PRIVATE" -> Flag.PRIVATE;
      case "PACKAGE", "MODULE" -> 0;
      default -> Flag.EXPORTED;
    };
  }
}
