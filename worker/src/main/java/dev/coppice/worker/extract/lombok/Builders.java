package dev.coppice.worker.extract.lombok;

import dev.coppice.worker.extract.GeneratedMembers;
import dev.coppice.worker.extract.Part;
import dev.coppice.worker.extract.lombok.AnnotatedClass.Field;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.JvmFacts;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Declares a builder's class and methods. Those for a field or a parameter lead to that. */
final class Builders extends Part {
  /** Endings of English plurals with those of their singulars. The first that fits counts. */
  private static final List<Map.Entry<String, String>> PLURALS =
      List.of(
          Map.entry("hildren", "hild"),
          Map.entry("ndices", "ndex"),
          Map.entry("tatuses", "tatus"),
          Map.entry("liases", "lias"),
          Map.entry("ookies", "ookie"),
          Map.entry("ovies", "ovie"),
          Map.entry("aches", "ache"),
          Map.entry("ies", "y"),
          Map.entry("sses", "ss"),
          Map.entry("ches", "ch"),
          Map.entry("shes", "sh"),
          Map.entry("xes", "x"),
          Map.entry("s", ""));

  /**
   * A builder that is being declared.
   *
   * @param written its class, if a part of that is written by hand
   * @param prefix what the names of its setters start with
   */
  private record Builder(int decl, @Nullable AnnotatedClass written, String prefix) {
    boolean lacks(String method) {
      return written == null || !written.hasMethod(method, NONE);
    }
  }

  private static final int PUBLIC = Flag.EXPORTED;

  private final Annotations annotations;
  private final GeneratedMembers generated;

  Builders(Annotations annotations) {
    super(annotations);
    this.annotations = annotations;
    generated = new GeneratedMembers(out);
  }

  void generate(AnnotatedClass type) {
    int inheriting = annotations.on(type.node, "experimental.SuperBuilder");
    int annotation = inheriting == NONE ? annotations.on(type.node, "Builder") : inheriting;
    if (annotation != NONE) {
      Builder builder = declare(type, annotation, NONE);
      for (Field field : type.fields) {
        if (field.isAssignable()) {
          setters(
              builder,
              field.decl(),
              field.node(),
              field.property().isEmpty() ? generated.nameOf(field.decl()) : field.property());
        }
      }
      if (inheriting != NONE && builder.written == null) {
        inherit(builder, type);
      }
    }
    for (int member : type.members) {
      int parameters = tree.child(member, "parameters");
      if (annotations.has(member, "Builder")
          && out.kind(Math.max(type.declOf(member), 0)).isFunction()) {
        Builder builder = declare(type, annotations.on(member, "Builder"), member);
        int node = tree.firstNamed(parameters);
        for (int parameter : generated.children(type.declOf(member), Kind.PARAMETER)) {
          setters(builder, parameter, node, generated.nameOf(parameter));
          node = node == NONE ? NONE : tree.nextNamed(node);
        }
      }
    }
  }

  /** Declares the builder for a class, or for one of its constructors or methods. */
  private Builder declare(AnnotatedClass type, int annotation, int member) {
    boolean ofMethod = tree.is(member, "method_declaration");
    int generic = ofMethod ? type.declOf(member) : type.decl;
    String product =
        ofMethod
            ? simpleName(out.get(generic, Decls.TYPE)).replace("$", "")
            : generated.nameOf(type.decl);
    String name =
        annotations.string(annotation, "builderClassName", Lombok.capitalized(product) + "Builder");
    AnnotatedClass written = type.nested(name);
    int decl = written == null ? newClass(type.decl, name, generic) : written.decl;
    Builder builder =
        new Builder(decl, written, annotations.string(annotation, "setterPrefix", ""));

    String start = annotations.string(annotation, "builderMethodName", "builder");
    if (!start.isEmpty() && !type.hasMethod(start, 0)) {
      int method = generated.method(type.decl, start, PUBLIC | Flag.STATIC, type.decl, NONE);
      copyTypeParameters(generic, method);
      out.type(method, generated.appliedTo(decl, method));
    }
    if (annotations.isSet(annotation, "toBuilder", false) && !type.hasMethod("toBuilder", 0)) {
      generated.method(
          type.decl, "toBuilder", PUBLIC, type.decl, generated.appliedTo(decl, type.decl));
    }
    String build = annotations.string(annotation, "buildMethodName", "build");
    if (builder.lacks(build)) {
      generated.method(
          decl,
          build,
          PUBLIC,
          type.decl,
          ofMethod ? out.get(generic, Decls.TYPE) : generated.appliedTo(type.decl, decl));
    }
    return builder;
  }

  /** Several constructors or methods may share one builder. */
  private int newClass(int owner, String name, int generic) {
    for (int known : generated.children(owner, Kind.CLASS)) {
      if (generated.nameOf(known).equals(name)) {
        return known;
      }
    }
    int decl =
        generated.add(owner, Kind.CLASS, name, Space.TYPE | PUBLIC | Flag.STATIC, owner, NONE);
    copyTypeParameters(generic, decl);
    return decl;
  }

  private void copyTypeParameters(int from, int to) {
    for (int each : generated.children(from, Kind.TYPE_PARAMETER)) {
      generated.add(to, Kind.TYPE_PARAMETER, generated.nameOf(each), Space.TYPE, each, NONE);
    }
  }

  /** With {@code @SuperBuilder}, the superclass has a builder too, which this one extends. */
  private void inherit(Builder builder, AnnotatedClass type) {
    if (tree.has(type.node, "superclass")) {
      int parent = out.item(out.get(type.decl, Decls.SUPERTYPES), 0);
      int name = out.name(simpleName(parent) + "Builder");
      out.supertypes(builder.decl, out.listOf(out.member(parent, name, Space.TYPE, NONE)));
    }
  }

  private void setters(Builder builder, int origin, int node, String name) {
    int whole = setter(builder, origin, withPrefix(builder, name));
    if (whole != NONE) {
      generated.parameter(
          whole,
          name,
          out.has(origin, Flag.VARIADIC)
              ? out.builtin(JvmFacts.ARRAY, out.get(origin, Decls.TYPE))
              : out.get(origin, Decls.TYPE));
    }
    int singular = annotations.on(node, "Singular");
    if (singular == NONE) {
      return;
    }
    setter(builder, origin, "clear" + Lombok.capitalized(name));
    String item = annotations.string(singular, "value", singularOf(name));
    int single = setter(builder, origin, withPrefix(builder, item));
    int type = out.get(origin, Decls.TYPE);
    int arguments = out.op(type) == Op.APPLY ? out.operand(type, Exprs.SECOND) : NONE;
    if (single != NONE && simpleName(type).endsWith("Map")) {
      generated.parameter(single, "key", out.item(arguments, 0));
      generated.parameter(single, "value", out.item(arguments, 1));
    } else if (single != NONE) {
      generated.parameter(single, item, out.item(arguments, 0));
    }
  }

  /** It returns its receiver, so a parent's setter keeps the type of a subclass's builder. */
  private int setter(Builder builder, int origin, String name) {
    if (!builder.lacks(name)) {
      return NONE;
    }
    int method = generated.method(builder.decl, name, PUBLIC, origin, NONE);
    int outer = out.enter(builder.decl);
    out.value(method, out.self());
    out.enter(outer);
    return method;
  }

  private String simpleName(int type) {
    int named = out.op(type) == Op.APPLY ? out.operand(type, Exprs.FIRST) : type;
    return named == NONE ? "" : out.text(out.operand(named, Exprs.NAME));
  }

  private static String withPrefix(Builder builder, String name) {
    return builder.prefix.isEmpty() ? name : builder.prefix + Lombok.capitalized(name);
  }

  private static String singularOf(String plural) {
    for (Map.Entry<String, String> each : PLURALS) {
      if (plural.endsWith(each.getKey())) {
        return plural.substring(0, plural.length() - each.getKey().length()) + each.getValue();
      }
    }
    return plural;
  }
}
