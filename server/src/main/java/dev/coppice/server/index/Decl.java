package dev.coppice.server.index;

import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Mark;
import dev.coppice.worker.facts.Range;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One declaration or scope of one file. */
public record Decl(Unit unit, int id) {
  public SourceFile file() {
    return unit.file();
  }

  public boolean isInLibrary() {
    return file().isLibrary();
  }

  public boolean isStub() {
    return file().isStub();
  }

  public String name() {
    return unit.text(unit.decls().name(id));
  }

  public Kind kind() {
    return unit.decls().kind(id);
  }

  /** Whether it has any of these flags or spaces. */
  public boolean has(int bits) {
    return unit.decls().has(id, bits);
  }

  /** The bits of its {@link Space}s. */
  public int spaces() {
    return unit.decls().rows()[id * Decls.STRIDE + Decls.FLAGS] & Space.ANY;
  }

  public boolean has(Mark mark) {
    return unit.decls().has(id, mark);
  }

  public boolean isFile() {
    return id == Decls.FILE;
  }

  /** The scope that it is in. A file is its own. */
  public Decl scope() {
    return isFile() ? this : unit.decl(unit.decls().scope(id));
  }

  /** The scope that it is in, past any transparent ones. */
  public Decl owner() {
    Decl owner = scope();
    while (!owner.isFile() && owner.has(Flag.TRANSPARENT)) {
      owner = owner.scope();
    }
    return owner;
  }

  /** The nearest type, extension or object that it is or is in. */
  public @Nullable Decl enclosingType() {
    Decl scope = this;
    while (!scope.isFile() && !scope.kind().holdsMembers()) {
      scope = scope.scope();
    }
    return scope.isFile() ? null : scope;
  }

  public boolean isInside(Decl ancestor) {
    int scope = id;
    while (scope > ancestor.id) {
      scope = unit.decls().scope(scope);
    }
    return scope == ancestor.id && unit.equals(ancestor.unit);
  }

  public List<Decl> children() {
    return unit.children(id);
  }

  public List<Decl> children(Kind kind) {
    return unit.children(id, kind);
  }

  /** The declarations of a name in this scope, and in the transparent scopes in it. */
  public List<Decl> declared(String name) {
    return unit.declared(id, unit.name(name));
  }

  /** The dotted path of the package, namespaces and types that it is or is in. */
  public String qualifiedName() {
    if (isFile()) {
      return file().summary().packageName();
    }
    String outer = owner().qualifiedName();
    return outer.isEmpty() || name().isEmpty() ? outer + name() : outer + "." + name();
  }

  public int typeExpr() {
    return unit.decls().type(id);
  }

  public int valueExpr() {
    return unit.decls().value(id);
  }

  public int[] supertypeExprs() {
    return unit.exprs().list(unit.decls().supertypes(id));
  }

  public int nameAt() {
    return unit.decls().nameAt(id);
  }

  /** The declaration that it is {@linkplain Flag#GENERATED generated} from; else itself. */
  public Decl origin() {
    Decl written = has(Flag.GENERATED) ? unit.declarationAt(nameAt()) : null;
    return written == null ? this : written;
  }

  /** The members that are generated from it, such as a field's accessors. */
  public List<Decl> generatedMembers() {
    List<Decl> members = new ArrayList<>();
    Decls decls = unit.decls();
    for (int other = id + 1; other < decls.count(); other++) {
      if (decls.has(other, Flag.GENERATED)
          && decls.nameAt(other) == nameAt()
          && decls.kind(decls.scope(other)).holdsMembers()) {
        members.add(unit.decl(other));
      }
    }
    return members;
  }

  /** Where its {@link #origin} has its name. */
  public Range nameRange() {
    Decl origin = origin();
    if (!origin.equals(this)) {
      return origin.nameRange();
    }
    int end = Math.min(nameAt() + name().length(), unit.decls().end(id));
    return unit.lines().range(nameAt(), end);
  }

  public Range range() {
    int written = origin().id;
    return unit.lines().range(unit.decls().start(written), unit.decls().end(written));
  }

  // Written out, as the generated methods take tens of milliseconds to link.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Decl decl && decl.id == id && decl.unit.equals(unit);
  }

  @Override
  public int hashCode() {
    return unit.hashCode() * 8191 + id;
  }

  @Override
  public String toString() {
    return kind().id() + " " + name() + " at " + file() + ":" + (nameRange().line() + 1);
  }
}
