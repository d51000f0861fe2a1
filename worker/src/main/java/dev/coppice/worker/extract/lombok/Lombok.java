package dev.coppice.worker.extract.lombok;

import dev.coppice.worker.extract.GeneratedMembers;
import dev.coppice.worker.extract.Part;
import dev.coppice.worker.extract.lombok.AnnotatedClass.Field;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.text.Bytes;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Declares the members that Lombok generates. An accessor leads to its field, and all else to the
 * class. Facts depend on one file alone, so {@code lombok.config} is not read.
 */
public final class Lombok extends Part {
  /** The type of {@code log}, for each annotation that adds one. */
  private static final List<Map.Entry<String, String>> LOGGERS =
      List.of(
          Map.entry("extern.slf4j.Slf4j", "org.slf4j.Logger"),
          Map.entry("extern.slf4j.XSlf4j", "org.slf4j.ext.XLogger"),
          Map.entry("extern.java.Log", "java.util.logging.Logger"),
          Map.entry("extern.log4j.Log4j", "org.apache.log4j.Logger"),
          Map.entry("extern.log4j.Log4j2", "org.apache.logging.log4j.Logger"),
          Map.entry("extern.apachecommons.CommonsLog", "org.apache.commons.logging.Log"),
          Map.entry("extern.jbosslog.JBossLog", "org.jboss.logging.Logger"),
          Map.entry("extern.flogger.Flogger", "com.google.common.flogger.FluentLogger"));

  private final Annotations annotations;
  private final GeneratedMembers generated;
  private final Builders builders;

  /** For a file that has shown {@link #isEvidence}. */
  public Lombok(Part whole) {
    super(whole);
    annotations = new Annotations(whole);
    generated = new GeneratedMembers(out);
    builders = new Builders(annotations);
  }

  /**
   * Whether the name of an import, an annotation or a type, which starts at a byte, is Lombok's.
   */
  public static boolean isEvidence(byte[] source, int start) {
    return Bytes.reads(source, start, Annotations.ROOT);
  }

  /** Whether a variable's type is {@code val} or {@code var}, and so that of its value. */
  public boolean isInferred(int type) {
    return annotations.names(type, "val") || annotations.names(type, "var");
  }

  /** Adds to a type whose written members have been declared. */
  public void generate(int node, int decl) {
    AnnotatedClass type = new AnnotatedClass(annotations, node, decl);
    for (Field field : type.fields) {
      if (!field.property().isEmpty()) {
        accessors(type, field);
      }
    }
    constructors(type);
    builders.generate(type);
    objectMethods(type);
    logger(type);
    fieldNames(type);
  }

  private void accessors(AnnotatedClass type, Field field) {
    int style = annotations.nearest(field.node(), type.node, "experimental.Accessors");
    boolean fluent = annotations.isSet(style, "fluent", false);
    boolean isBoolean = tree.is(tree.child(field.node(), "type"), "boolean_type");
    String name = field.property();
    boolean startsWithIs =
        isBoolean
            && name.length() > 2
            && name.startsWith("is")
            && !Character.isLowerCase(name.charAt(2));
    String word = startsWithIs ? name.substring(2) : capitalized(name);
    int flags = field.isStatic() ? Flag.STATIC : 0;

    int access = accessOf(type, field, "Getter", "Data", "Value");
    String getter = fluent ? name : (isBoolean ? "is" : "get") + word;
    if (access != Annotations.NO_ACCESS
        && !type.hasMethod(getter, 0)
        && (fluent || !type.hasMethod("get" + word, 0))) {
      generated.method(
          type.decl, getter, access | flags, field.decl(), out.get(field.decl(), Decls.TYPE));
    }

    access = accessOf(type, field, "Setter", "Data");
    String setter = fluent ? name : "set" + word;
    if (access != Annotations.NO_ACCESS && !field.isFinal() && !type.hasMethod(setter, 1)) {
      boolean chains = annotations.isSet(style, "chain", fluent);
      int method =
          generated.method(
              type.decl, setter, access | flags, field.decl(), chains ? ownType(type) : NONE);
      // Code that uses the result of any other setter has turned chaining on in lombok.config.
      out.value(method, chains ? NONE : out.instance(ownType(type)));
      generated.parameterFor(method, field.decl());
    }

    access = accessOf(type, field, "With");
    if (access != Annotations.NO_ACCESS
        && field.isAssignable()
        && !type.hasMethod("with" + word, 1)) {
      generated.parameterFor(
          generated.method(type.decl, "with" + word, access, field.decl(), ownType(type)),
          field.decl());
    }
  }

  /**
   * An accessor's flags, by its annotation on the field, else on the class, else by a shorthand.
   */
  private int accessOf(AnnotatedClass type, Field field, String name, String... shorthands) {
    int nearest = annotations.nearest(field.node(), type.node, name);
    boolean applies =
        annotations.has(field.node(), name)
            || (!field.isStatic() && (nearest != NONE || hasAny(type, shorthands)));
    return applies ? annotations.access(nearest, "value") : Annotations.NO_ACCESS;
  }

  private void constructors(AnnotatedClass type) {
    Predicate<Field> required =
        field ->
            !field.initialized() && (field.isFinal() || annotations.has(field.node(), "NonNull"));
    constructor(type, "NoArgsConstructor", "staticName", field -> false);
    constructor(type, "RequiredArgsConstructor", "staticName", required);
    constructor(type, "AllArgsConstructor", "staticName", field -> true);
    if (type.hasConstructor()
        || hasAny(type, "NoArgsConstructor", "RequiredArgsConstructor", "AllArgsConstructor")) {
      return;
    }
    constructor(type, "Value", "staticConstructor", field -> true);
    constructor(type, "Data", "staticConstructor", required);
    if (!annotations.has(type.node, "Value")) {
      constructor(type, "Builder", "staticName", field -> true);
    }
  }

  /**
   * Adds a constructor, and the static method that an option may name, if the class asks for it.
   */
  private void constructor(
      AnnotatedClass type, String name, String option, Predicate<Field> takes) {
    int annotation = annotations.on(type.node, name);
    int access = annotations.access(annotation, "access");
    if (annotation == NONE || access == Annotations.NO_ACCESS) {
      return;
    }
    String factory = annotations.string(annotation, option, "");
    int[] functions =
        factory.isEmpty()
            ? new int[] {generated.constructor(type.decl, access)}
            : new int[] {
              generated.constructor(type.decl, Flag.PRIVATE),
              generated.method(type.decl, factory, access | Flag.STATIC, type.decl, ownType(type))
            };
    for (int function : functions) {
      for (Field field : type.fields) {
        if (field.isAssignable() && takes.test(field)) {
          generated.parameterFor(function, field.decl());
        }
      }
    }
  }

  private void objectMethods(AnnotatedClass type) {
    if (hasAny(type, "Data", "Value", "ToString")) {
      generated.toStringOf(type.decl);
    }
    if (hasAny(type, "Data", "Value", "EqualsAndHashCode")
        && !type.hasMethod("equals", 1)
        && !type.hasMethod("hashCode", 0)) {
      generated.equalityOf(type.decl);
    }
  }

  private void logger(AnnotatedClass type) {
    int logger = NONE;
    for (Map.Entry<String, String> each : LOGGERS) {
      if (annotations.has(type.node, each.getKey())) {
        String name = each.getValue();
        int dot = name.lastIndexOf('.');
        logger =
            out.member(
                out.namespace(name.substring(0, dot)),
                out.name(name.substring(dot + 1)),
                Space.TYPE,
                NONE);
      }
    }
    if ((logger != NONE || hasAny(type, "CustomLog"))
        && type.fields.stream().noneMatch(field -> generated.nameOf(field.decl()).equals("log"))) {
      generated.add(
          type.decl,
          Kind.CONSTANT,
          "log",
          Space.VALUE | Flag.STATIC | Flag.PRIVATE,
          type.decl,
          logger);
    }
  }

  /** The class {@code Fields}, with a constant for the name of each field. */
  private void fieldNames(AnnotatedClass type) {
    int annotation = annotations.on(type.node, "experimental.FieldNameConstants");
    String name = annotations.string(annotation, "innerTypeName", "Fields");
    if (annotation == NONE || type.nested(name) != null) {
      return;
    }
    int flags = Flag.STATIC | Flag.EXPORTED;
    int holder = generated.add(type.decl, Kind.CLASS, name, Space.TYPE | flags, type.decl, NONE);
    int constant = annotations.isSet(annotation, "asEnum", false) ? NONE : out.builtin("String");
    for (Field field : type.fields) {
      if (!field.isStatic()) {
        generated.add(
            holder,
            Kind.CONSTANT,
            generated.nameOf(field.decl()),
            Space.VALUE | flags,
            field.decl(),
            constant);
      }
    }
  }

  private boolean hasAny(AnnotatedClass type, String... names) {
    return Arrays.stream(names).anyMatch(name -> annotations.has(type.node, name));
  }

  private int ownType(AnnotatedClass type) {
    return generated.appliedTo(type.decl, type.decl);
  }

  static String capitalized(String name) {
    return name.isEmpty() ? name : Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }
}
