package dev.coppice.worker.classfile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.RecordComponentVisitor;
import org.objectweb.asm.Type;

/**
 * What one class file declares. Names are in the JVM's form, such as {@code java/util/Map$Entry}.
 */
final class CompiledClass extends ClassVisitor {
  private static final int MAJOR_VERSION_OFFSET = 6;

  /** A field or a record's component. Its type is a signature. */
  record Field(int access, String name, String type, @Nullable Object constant) {}

  /** Where a member type is declared, and under which simple name. */
  record Nesting(String outer, String name, int access) {}

  int access;
  String name = "";

  /** The type parameters and supertypes. */
  String signature = "";

  boolean functional;
  final List<String> permitted = new ArrayList<>();
  final List<Field> components = new ArrayList<>();
  final List<Field> fields = new ArrayList<>();
  final List<Method> methods = new ArrayList<>();

  /** Of every member type that the class declares or names. */
  final Map<String, Nesting> nestings = new LinkedHashMap<>();

  private CompiledClass() {
    super(Opcodes.ASM9);
  }

  /** Overwrites the version in {@code bytes}. */
  static CompiledClass read(byte[] bytes) {
    // ASM refuses a version newer than itself, though declarations are still written the same way.
    bytes[MAJOR_VERSION_OFFSET] = 0;
    bytes[MAJOR_VERSION_OFFSET + 1] = (byte) Opcodes.V17;
    CompiledClass type = new CompiledClass();
    new ClassReader(bytes).accept(type, ClassReader.SKIP_FRAMES);
    return type;
  }

  @Override
  public void visit(
      int version,
      int access,
      String name,
      @Nullable String signature,
      @Nullable String superName,
      String[] interfaces) {
    this.access = access;
    this.name = name;
    StringBuilder erased =
        new StringBuilder("L" + Objects.requireNonNullElse(superName, TypeNames.OBJECT) + ";");
    for (String each : interfaces) {
      erased.append('L').append(each).append(';');
    }
    this.signature = signature != null ? signature : erased.toString();
  }

  @Override
  public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
    functional |= descriptor.equals("Ljava/lang/FunctionalInterface;");
    return null;
  }

  @Override
  public void visitPermittedSubclass(String subclass) {
    permitted.add(subclass);
  }

  @Override
  public void visitInnerClass(
      String inner, @Nullable String outer, @Nullable String simple, int flags) {
    if (outer != null && simple != null) {
      nestings.put(inner, new Nesting(outer, simple, flags));
    }
  }

  @Override
  public @Nullable RecordComponentVisitor visitRecordComponent(
      String component, String descriptor, @Nullable String generic) {
    components.add(new Field(0, component, Objects.requireNonNullElse(generic, descriptor), null));
    return null;
  }

  @Override
  public @Nullable FieldVisitor visitField(
      int flags,
      String field,
      String descriptor,
      @Nullable String generic,
      @Nullable Object value) {
    if (isWritten(flags, field)) {
      fields.add(new Field(flags, field, Objects.requireNonNullElse(generic, descriptor), value));
    }
    return null;
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int flags,
      String method,
      String descriptor,
      @Nullable String generic,
      String @Nullable [] exceptions) {
    // A private constructor stays, or the class would seem to have a default one.
    boolean wanted =
        method.equals(Method.CONSTRUCTOR)
            ? (flags & Opcodes.ACC_SYNTHETIC) == 0 && (access & Opcodes.ACC_ENUM) == 0
            : isWritten(flags, method) && (flags & Opcodes.ACC_BRIDGE) == 0;
    if (!wanted) {
      return null;
    }
    Method read =
        new Method(
            flags,
            method,
            descriptor,
            generic,
            exceptions == null ? List.of() : List.of(exceptions));
    methods.add(read);
    return read;
  }

  /** Whether other classes can name a member in Java. */
  private static boolean isWritten(int flags, String member) {
    return (flags & (Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC)) == 0
        && TypeNames.isIdentifier(member);
  }

  /** A method or constructor. */
  static final class Method extends MethodVisitor {
    static final String CONSTRUCTOR = "<init>";

    final int access;
    final String name;
    final String descriptor;
    final @Nullable String signature;
    final List<String> exceptions;

    /** An annotation element's default; {@link Unwritten} unless it is a constant. */
    @Nullable Object defaultValue;

    private final List<@Nullable String> parameters = new ArrayList<>();
    private final Map<Integer, String> locals = new HashMap<>();

    /** A value that the stub does not spell out. */
    record Unwritten() {}

    /** An enum's constant. */
    record Constant(Type type, String name) {}

    Method(
        int access,
        String name,
        String descriptor,
        @Nullable String signature,
        List<String> exceptions) {
      super(Opcodes.ASM9);
      this.access = access;
      this.name = name;
      this.descriptor = descriptor;
      this.signature = signature;
      this.exceptions = exceptions;
    }

    /** The name of each parameter in the descriptor; null where the compiler kept none. */
    List<@Nullable String> parameterNames() {
      Type[] types = Type.getArgumentTypes(descriptor);
      if (parameters.size() == types.length && !parameters.contains(null)) {
        return parameters;
      }
      List<@Nullable String> names = new ArrayList<>();
      int slot = (access & Opcodes.ACC_STATIC) == 0 ? 1 : 0;
      for (Type type : types) {
        names.add(locals.get(slot));
        slot += type.getSize();
      }
      return names;
    }

    @Override
    public void visitParameter(@Nullable String parameter, int flags) {
      parameters.add(parameter);
    }

    @Override
    public void visitLocalVariable(
        String local, String type, @Nullable String generic, Label start, Label end, int slot) {
      locals.putIfAbsent(slot, local);
    }

    @Override
    public AnnotationVisitor visitAnnotationDefault() {
      defaultValue = new Unwritten();
      return new AnnotationVisitor(Opcodes.ASM9) {
        @Override
        public void visit(@Nullable String unnamed, Object value) {
          defaultValue = value;
        }

        @Override
        public void visitEnum(@Nullable String unnamed, String type, String constant) {
          defaultValue = new Constant(Type.getType(type), constant);
        }

        @Override
        public AnnotationVisitor visitArray(@Nullable String unnamed) {
          List<Object> items = new ArrayList<>();
          defaultValue = items;
          return new AnnotationVisitor(Opcodes.ASM9) {
            @Override
            public void visit(@Nullable String none, Object value) {
              items.add(value);
            }

            @Override
            public void visitEnum(@Nullable String none, String type, String constant) {
              items.add(new Constant(Type.getType(type), constant));
            }
          };
        }
      };
    }
  }
}
