package dev.coppice.worker.classfile;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.signature.SignatureReader;
import org.objectweb.asm.signature.SignatureVisitor;

/** The signature of a class or method, in Java's spelling. A descriptor is a signature too. */
final class Signature extends SignatureVisitor {
  final List<String> interfaces = new ArrayList<>();
  final List<String> parameters = new ArrayList<>();
  final List<String> exceptions = new ArrayList<>();
  String superclass = "";
  String result = "";

  private final TypeNames names;
  private final StringBuilder variables = new StringBuilder();
  private boolean bounded;

  Signature(String signature, TypeNames names) {
    super(Opcodes.ASM9);
    this.names = names;
    new SignatureReader(signature).accept(this);
  }

  /** Spells the signature of a field. */
  static String type(String signature, TypeNames names) {
    StringBuilder text = new StringBuilder();
    new SignatureReader(signature).acceptType(new TypeText(names, text::append));
    return text.toString();
  }

  /** With their angle brackets; empty if there are none. */
  String typeParameters() {
    return variables.isEmpty() ? "" : "<" + variables + ">";
  }

  @Override
  public void visitFormalTypeParameter(String name) {
    variables.append(variables.isEmpty() ? "" : ", ").append(names.declareVariable(name));
    bounded = false;
  }

  @Override
  public SignatureVisitor visitClassBound() {
    return visitInterfaceBound();
  }

  @Override
  public SignatureVisitor visitInterfaceBound() {
    return new TypeText(
        names,
        bound -> {
          if (!bound.equals(names.of(TypeNames.OBJECT))) {
            variables.append(bounded ? " & " : " extends ").append(bound);
            bounded = true;
          }
        });
  }

  @Override
  public SignatureVisitor visitSuperclass() {
    return new TypeText(names, type -> superclass = type);
  }

  @Override
  public SignatureVisitor visitInterface() {
    return new TypeText(names, interfaces::add);
  }

  @Override
  public SignatureVisitor visitParameterType() {
    return new TypeText(names, parameters::add);
  }

  @Override
  public SignatureVisitor visitReturnType() {
    return new TypeText(names, type -> result = type);
  }

  @Override
  public SignatureVisitor visitExceptionType() {
    return new TypeText(names, exceptions::add);
  }

  /** Spells one type, and hands the text on at its end. */
  private static final class TypeText extends SignatureVisitor {
    private final TypeNames names;
    private final Consumer<String> done;
    private final List<String> arguments = new ArrayList<>();
    private String text = "";

    TypeText(TypeNames names, Consumer<String> done) {
      super(Opcodes.ASM9);
      this.names = names;
      this.done = done;
    }

    @Override
    public void visitBaseType(char descriptor) {
      done.accept(Type.getType(String.valueOf(descriptor)).getClassName());
    }

    @Override
    public void visitTypeVariable(String name) {
      done.accept(TypeNames.safe(name));
    }

    @Override
    public SignatureVisitor visitArrayType() {
      return new TypeText(names, element -> done.accept(element + "[]"));
    }

    @Override
    public void visitClassType(String name) {
      text = names.of(name);
    }

    @Override
    public void visitInnerClassType(String name) {
      text = withArguments() + "." + TypeNames.safe(name);
      arguments.clear();
    }

    @Override
    public void visitTypeArgument() {
      arguments.add("?");
    }

    @Override
    public SignatureVisitor visitTypeArgument(char wildcard) {
      String prefix = wildcard == EXTENDS ? "? extends " : wildcard == SUPER ? "? super " : "";
      return new TypeText(names, argument -> arguments.add(prefix + argument));
    }

    @Override
    public void visitEnd() {
      done.accept(withArguments());
    }

    private String withArguments() {
      return arguments.isEmpty() ? text : text + "<" + String.join(", ", arguments) + ">";
    }
  }
}
