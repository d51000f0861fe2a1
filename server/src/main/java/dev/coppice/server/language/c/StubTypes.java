package dev.coppice.server.language.c;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.CFacts;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the real standard library with its stubs. The real headers compute a container's types
 * through allocators and traits, which only a compiler can follow. So they supply the declarations,
 * and where a stub has the same declaration, it supplies the type.
 */
final class StubTypes extends RuleSet {
  private static final String STANDARD = "std";

  private final SystemNames system;

  StubTypes(Binder binder, SystemNames system) {
    super(binder);
    this.system = system;
  }

  /** Whether it is declared in a real library. */
  static boolean isReal(Decl decl) {
    return decl.isInLibrary() && !decl.isStub();
  }

  /** The real type that a stub's class stands for; unknown if it is not installed. */
  Value realType(Decl stub) {
    return stub.kind().isClassLike() && stub.scope().name().equals(STANDARD) && !isHelper(stub)
        ? values.of(system.find(STANDARD, Site.hidden(stub.name(), Space.TYPE, stub.unit().root())))
        : Value.UNKNOWN;
  }

  /** What the stubs say that a real function returns, or a real typedef or constant is. */
  Value typeOf(Decl real) {
    Decl owner = real.owner();
    Found stub = owner.kind().isClassLike() ? member(real, owner) : global(real);
    if (stub == null
        || stub.decl().kind().isClassLike()
        || stub.decl().kind().isFunction() != real.kind().isFunction()) {
      return Value.UNKNOWN;
    }
    Value type = stub.with().apply(binder, values.writtenType(stub.decl()));
    return type instanceof Value.External
        ? Value.UNKNOWN
        : variables(stub.decl(), real).apply(binder, type);
  }

  /** A pack holds one argument here, so the stub's parameters hold the others, as of a tuple. */
  List<Decl> typeParameters(Decl real) {
    List<Decl> own = real.children(Kind.TYPE_PARAMETER);
    boolean packed = !own.isEmpty() && own.get(own.size() - 1).has(Flag.VARIADIC);
    Found stub = packed && real.kind().isClassLike() ? global(real) : null;
    return stub == null
        ? own
        : Stream.concat(
                own.stream(), stub.decl().children(Kind.TYPE_PARAMETER).stream().skip(own.size()))
            .toList();
  }

  /** The type arguments that the stub of a real class derives from, as a function's signature. */
  List<Value> argumentBases(Decl real) {
    Found stub = global(real);
    return stub == null
        ? List.of()
        : Arrays.stream(stub.decl().supertypeExprs())
            .filter(base -> stub.decl().unit().exprs().is(base, Op.NAME))
            .mapToObj(base -> values.of(stub.decl().unit(), base).instance())
            .filter(Value.Variable.class::isInstance)
            .map(base -> variables(stub.decl(), real).apply(binder, base))
            .toList();
  }

  private @Nullable Found member(Decl real, Decl owner) {
    Found type = owner.has(CFacts.CMark.SPECIALIZATION) ? null : global(owner);
    if (type == null || !type.decl().kind().isClassLike()) {
      return null;
    }
    Binding found =
        members.inherited(
            new Value.Instance(type.decl(), variables(type.decl(), owner)),
            true,
            Site.hidden(real.name(), CFacts.ORDINARY, type.decl()));
    return found.hasDecls() ? found.found().get(0) : null;
  }

  private @Nullable Found global(Decl real) {
    Unit stubs = Objects.requireNonNull(binder.rules(real.unit()).stubs());
    if (!real.owner().kind().isModule()) {
      return null;
    }
    String path = real.owner().qualifiedName();
    List<Decl> found = scopes.inNamespace(stubs, path, real.name());
    if (found.isEmpty() && path.isEmpty() && !real.children(Kind.TYPE_PARAMETER).isEmpty()) {
      found = scopes.inNamespace(stubs, STANDARD, real.name()); // A macro may open the namespace.
    }
    return found.isEmpty() ? null : new Found(found.get(0));
  }

  /** Puts the type parameters of a real declaration for those of its stub. */
  private Substitution variables(Decl stub, Decl real) {
    List<Decl> theirs = stub.children(Kind.TYPE_PARAMETER);
    List<Decl> own = real.children(Kind.TYPE_PARAMETER);
    Substitution with = Substitution.EMPTY;
    for (int i = 0; i < Math.min(theirs.size(), own.size()); i++) {
      with = with.plus(theirs.get(i), new Value.Variable(own.get(i)));
    }
    return with;
  }

  private static boolean isHelper(Decl stub) {
    return stub.name().startsWith("$");
  }
}
