package dev.coppice.worker.extract.lombok;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A class as Lombok reads it: its fields, and the written members that keep it from adding one. */
final class AnnotatedClass extends Part {
  /**
   * A field, or a record's component.
   *
   * @param node the declaration that has its modifiers and its type
   * @param property its name without the prefix of {@code @Accessors}; empty if it lacks that
   */
  record Field(
      int decl, int node, String property, boolean isStatic, boolean isFinal, boolean initialized) {
    /** Whether a constructor can assign it. */
    boolean isAssignable() {
      return !isStatic && !(isFinal && initialized);
    }
  }

  final int node;
  final int decl;
  final List<Field> fields = new ArrayList<>();

  /** The nodes of its members. */
  final List<Integer> members = new ArrayList<>();

  private final Annotations annotations;
  private final Map<Integer, Integer> declsByName = new HashMap<>();

  AnnotatedClass(Annotations annotations, int node, int decl) {
    super(annotations);
    this.annotations = annotations;
    this.node = node;
    this.decl = decl;
    for (int each = decl + 1; each < out.declCount(); each++) {
      if (out.get(each, Decls.SCOPE) == decl) {
        declsByName.putIfAbsent(out.get(each, Decls.NAME_AT), each);
      }
    }
    int body = tree.child(node, "body");
    read(tree.child(node, "parameters"));
    read(tree.is(body, "enum_body") ? tree.childOfKind(body, "enum_body_declarations") : body);
  }

  /** The declaration of a member or of a field's declarator. */
  int declOf(int member) {
    return declsByName.getOrDefault(tree.start(tree.child(member, "name")), NONE);
  }

  /**
   * Whether a method is written that has this name, in any case, and so many parameters, or any.
   */
  boolean hasMethod(String name, int parameters) {
    for (int member : members) {
      if (tree.is(member, "method_declaration")
          && text(tree.child(member, "name")).equalsIgnoreCase(name)
          && (parameters == NONE || parameters == count(tree.child(member, "parameters")))
          && !annotations.has(member, "experimental.Tolerate")) {
        return true;
      }
    }
    return false;
  }

  boolean hasConstructor() {
    return tree.is(node, "record_declaration")
        || members.stream()
            .anyMatch(
                member ->
                    tree.is(member, "constructor_declaration")
                        && !annotations.has(member, "experimental.Tolerate"));
  }

  /** The nested class of a name, if one is written. */
  @Nullable AnnotatedClass nested(String name) {
    for (int member : members) {
      if (tree.is(member, "class_declaration")
          && text(tree.child(member, "name")).equals(name)
          && declOf(member) != NONE) {
        return new AnnotatedClass(annotations, member, declOf(member));
      }
    }
    return null;
  }

  private void read(int list) {
    for (int member = tree.firstNamed(list); member != NONE; member = tree.nextNamed(member)) {
      members.add(member);
      if (tree.is(member, "formal_parameter")) {
        addField(member, member);
      } else if (tree.is(member, "field_declaration")) {
        for (int each = tree.firstNamed(member); each != NONE; each = tree.nextNamed(each)) {
          if (tree.is(each, "variable_declarator")) {
            addField(member, each);
          }
        }
      }
    }
  }

  private void addField(int member, int declarator) {
    int field = declOf(declarator);
    String name = text(tree.child(declarator, "name"));
    if (field == NONE || name.startsWith("$")) {
      return;
    }
    boolean madeFinal =
        annotations.has(node, "Value")
            || annotations.isSet(
                annotations.on(node, "experimental.FieldDefaults"), "makeFinal", false);
    fields.add(
        new Field(
            field,
            member,
            withoutPrefix(
                name,
                annotations.strings(
                    annotations.nearest(member, node, "experimental.Accessors"), "prefix")),
            out.has(field, Flag.STATIC),
            tree.has(tree.childOfKind(member, "modifiers"), "final")
                || (madeFinal && !annotations.has(member, "experimental.NonFinal")),
            tree.child(declarator, "value") != NONE
                && !annotations.has(member, "Builder.Default")));
  }

  /** A prefix that ends in a letter must be a word of its own, as in {@code mName}. */
  private static String withoutPrefix(String name, List<String> prefixes) {
    for (String prefix : prefixes) {
      if (prefix.isEmpty()) {
        return name;
      }
      String rest = name.startsWith(prefix) ? name.substring(prefix.length()) : "";
      if (!rest.isEmpty()
          && !(Character.isLetter(prefix.charAt(prefix.length() - 1))
              && Character.isLowerCase(rest.charAt(0)))) {
        return Character.toLowerCase(rest.charAt(0)) + rest.substring(1);
      }
    }
    return prefixes.isEmpty() ? name : "";
  }

  private int count(int parameters) {
    int count = 0;
    for (int each = tree.firstNamed(parameters); each != NONE; each = tree.nextNamed(each)) {
      count++;
    }
    return count;
  }
}
