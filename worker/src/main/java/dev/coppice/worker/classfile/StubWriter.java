package dev.coppice.worker.classfile;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_ANNOTATION;
import static org.objectweb.asm.Opcodes.ACC_DEPRECATED;
import static org.objectweb.asm.Opcodes.ACC_ENUM;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_RECORD;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ACC_VARARGS;

import dev.coppice.worker.wire.Reply;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Writes a top-level type and its member types as Java source without bodies. */
public final class StubWriter {
  private static final String INDENT = "  ";

  /** The classes that are not written yet. */
  private final Map<String, CompiledClass> classes;

  private final TypeNames names;
  private final StringBuilder out = new StringBuilder();

  private StubWriter(CompiledClass top, Map<String, CompiledClass> classes) {
    this.classes = classes;
    this.names = new TypeNames(top.name, classes.values());
  }

  /** Takes the source of a request for a stub. */
  public static Reply answer(byte[] request) {
    try {
      Map<String, CompiledClass> classes = new LinkedHashMap<>();
      for (String line : new String(request, US_ASCII).split("\n", -1)) {
        CompiledClass read = CompiledClass.read(Base64.getDecoder().decode(line));
        classes.putIfAbsent(read.name, read);
      }
      CompiledClass top = classes.values().iterator().next();
      if (!TypeNames.isSpellable(top.name)) {
        return new Reply.Failure("Java cannot spell its name");
      }
      return new Reply.Stub(new StubWriter(top, classes).file(top));
    } catch (RuntimeException | AssertionError e) { // ASM checks nothing ahead.
      return new Reply.Failure("the class file is damaged");
    }
  }

  private String file(CompiledClass top) {
    type(top, TypeNames.simpleName(top.name), top.access, "");
    StringBuilder head =
        new StringBuilder("// Written by Coppice from a class file, as no source was found.\n\n");
    int slash = top.name.lastIndexOf('/');
    if (slash > 0) {
      head.append("package ")
          .append(top.name.substring(0, slash).replace('/', '.'))
          .append(";\n\n");
    }
    for (String each : names.imports()) {
      if (!each.equals("java.lang.Object") || out.indexOf("Object") >= 0) { // Mostly only implied.
        head.append("import ").append(each).append(";\n");
      }
    }
    return head.append('\n').append(out).toString();
  }

  private void type(CompiledClass type, String name, int access, String indent) {
    classes.remove(type.name);
    header(type, name, access, indent);
    String inside = indent + INDENT;
    if (has(access, ACC_ENUM)) {
      for (CompiledClass.Field field : type.fields) {
        if (has(field.access(), ACC_ENUM)) {
          start(field.access(), inside).append(field.name()).append(",\n");
        }
      }
      out.append(inside).append(";\n");
    }
    for (CompiledClass.Field field : type.fields) {
      if (!has(field.access(), ACC_ENUM)) {
        field(field, has(access, ACC_INTERFACE), inside);
      }
    }
    boolean takesOuter = !indent.isEmpty() && !has(access, ACC_STATIC);
    for (CompiledClass.Method method : type.methods) {
      boolean isConstructor = method.name.equals(CompiledClass.Method.CONSTRUCTOR);
      method(type, method, isConstructor ? name : null, isConstructor && takesOuter, inside);
    }
    type.nestings.forEach(
        (inner, nesting) -> {
          CompiledClass member = classes.get(inner);
          if (member != null
              && nesting.outer().equals(type.name)
              && !has(nesting.access(), ACC_SYNTHETIC)
              && TypeNames.isIdentifier(nesting.name())) {
            out.append('\n');
            type(member, nesting.name(), nesting.access(), inside);
          }
        });
    out.append(indent).append("}\n");
  }

  private void header(CompiledClass type, String name, int access, String indent) {
    boolean isInterface = has(access, ACC_INTERFACE);
    boolean isEnum = has(access, ACC_ENUM);
    boolean isRecord = has(type.access, ACC_RECORD);
    boolean isClass = !isInterface && !isEnum && !isRecord;
    boolean isSealed = !isEnum && !type.permitted.isEmpty();
    if (type.functional) {
      out.append(indent).append('@').append(names.of("java/lang/FunctionalInterface")).append('\n');
    }
    start(type.access, indent);
    modifiers(access & Modifier.classModifiers() & ~(isClass ? 0 : ACC_ABSTRACT | ACC_FINAL));
    out.append(isSealed ? "sealed " : "").append(has(access, ACC_ANNOTATION) ? "@" : "");
    out.append(isInterface ? "interface " : isEnum ? "enum " : isRecord ? "record " : "class ");
    Signature signature = new Signature(type.signature, names);
    out.append(name).append(signature.typeParameters());
    if (isRecord) {
      StringJoiner components = new StringJoiner(", ", "(", ")");
      for (CompiledClass.Field each : type.components) {
        components.add(Signature.type(each.type(), names) + " " + TypeNames.safe(each.name()));
      }
      out.append(components);
    }
    if (isClass && !signature.superclass.equals(names.of(TypeNames.OBJECT))) {
      out.append(" extends ").append(signature.superclass);
    }
    if (!has(access, ACC_ANNOTATION)) {
      clause(isInterface ? " extends " : " implements ", signature.interfaces);
    }
    if (isSealed) {
      clause(" permits ", spelt(type.permitted));
    }
    out.append(" {\n");
  }

  private void field(CompiledClass.Field field, boolean needsValue, String indent) {
    start(field.access(), indent);
    modifiers(field.access() & Modifier.fieldModifiers());
    out.append(Signature.type(field.type(), names)).append(' ').append(field.name());
    if (field.constant() != null) {
      out.append(" = ").append(Literals.ofField(field.type(), field.constant(), names));
    } else if (needsValue) {
      out.append(" = /* compiled code */ null");
    }
    out.append(";\n");
  }

  private void method(
      CompiledClass owner,
      CompiledClass.Method method,
      @Nullable String constructed,
      boolean takesOuter,
      String indent) {
    Signature signature =
        new Signature(Objects.requireNonNullElse(method.signature, method.descriptor), names);
    if (takesOuter && method.signature == null && !signature.parameters.isEmpty()) {
      signature.parameters.remove(0); // Only the descriptor lists the enclosing instance.
    }
    out.append('\n');
    start(method.access, indent);
    int modifiers = method.access & Modifier.methodModifiers();
    if (has(owner.access, ACC_INTERFACE)) {
      out.append(has(modifiers, ACC_ABSTRACT | ACC_STATIC) ? "" : "default ");
      modifiers &= ACC_STATIC;
    }
    modifiers(modifiers);
    if (!signature.typeParameters().isEmpty()) {
      out.append(signature.typeParameters()).append(' ');
    }
    out.append(constructed != null ? constructed : signature.result + " " + method.name);
    parameters(method, signature.parameters);
    clause(
        " throws ",
        signature.exceptions.isEmpty() ? spelt(method.exceptions) : signature.exceptions);
    if (method.defaultValue != null) {
      out.append(" default ").append(Literals.of(method.defaultValue, names));
    }
    out.append(has(method.access, ACC_ABSTRACT | ACC_NATIVE) ? ";\n" : " {}\n");
  }

  private void parameters(CompiledClass.Method method, List<String> types) {
    List<@Nullable String> known = method.parameterNames();
    StringJoiner text = new StringJoiner(", ", "(", ")");
    for (int i = 0; i < types.size(); i++) {
      String type = types.get(i);
      if (i == types.size() - 1 && has(method.access, ACC_VARARGS) && type.endsWith("[]")) {
        type = type.substring(0, type.length() - 2) + "...";
      }
      int place = i + known.size() - types.size(); // The compiler's own parameters come first.
      String name = place < 0 ? null : known.get(place);
      text.add(type + " " + (name != null && TypeNames.isIdentifier(name) ? name : "arg" + i));
    }
    out.append(text);
  }

  /** Starts the line of a declaration. */
  private StringBuilder start(int access, String indent) {
    if (has(access, ACC_DEPRECATED)) {
      out.append(indent).append('@').append(names.of("java/lang/Deprecated")).append('\n');
    }
    return out.append(indent);
  }

  private void modifiers(int flags) {
    if (flags != 0) {
      out.append(Modifier.toString(flags)).append(' ');
    }
  }

  private void clause(String keyword, List<String> types) {
    if (!types.isEmpty()) {
      out.append(keyword).append(String.join(", ", types));
    }
  }

  private List<String> spelt(List<String> types) {
    List<String> spelt = new ArrayList<>();
    types.forEach(type -> spelt.add(names.of(type)));
    return spelt;
  }

  private static boolean has(int flags, int any) {
    return (flags & any) != 0;
  }
}
