package dev.coppice.worker.extract.python;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.PythonForms;
import dev.coppice.worker.facts.Space;

/** Python's classes, functions, lambdas and type aliases. */
final class PythonDefinitions extends Part {
  /** Beside the flags that decorators give: the function takes no receiver. */
  private static final int UNBOUND = Flag.PRIVATE;

  private final PythonExtractor python;

  PythonDefinitions(PythonExtractor python) {
    super(python);
    this.python = python;
  }

  /** Declares a class or a function, with or without decorators. */
  int define(int node) {
    int definition = node;
    int flags = 0;
    if (tree.is(node, "decorated_definition")) {
      definition = tree.child(node, "definition");
      for (int each = tree.firstNamed(node);
          each != NONE && each != definition;
          each = tree.nextNamed(node, each)) {
        visit(each);
        flags |= decoratorFlags(python.lastName(tree.firstNamed(each)));
      }
    }
    if (tree.is(definition, "class_definition")) {
      type(definition, node);
    } else if (definition != NONE) {
      function(definition, node, flags);
    }
    return NONE;
  }

  /** Declares a lambda that stands where the value of {@code context} is expected. */
  int lambda(int node, int context) {
    int lambda = declare(Kind.FUNCTION, NONE, node, 0);
    int body = tree.child(node, "body");
    out.set(lambda, Decls.CONTEXT, context);
    endHead(lambda, body);
    int block = out.scope();
    int former = python.variables.own(lambda);
    parameters(tree.child(node, "parameters"), NONE);
    out.value(lambda, visit(body));
    leave(former, block);
    return out.declared(lambda);
  }

  int typeAlias(int node) {
    int left = tree.firstNamed(tree.child(node, "left"));
    boolean generic = tree.is(left, "generic_type");
    if (!generic && !tree.is(left, "identifier")) {
      return walk(node); // The grammar takes type(x).y = z for an alias.
    }
    int alias =
        python.variables.define(Kind.TYPE_ALIAS, generic ? tree.first(left) : left, node, 0);
    int block = out.enter(alias);
    typeParameters(generic ? tree.lastNamed(left) : NONE);
    out.type(alias, visit(node, "right"));
    out.enter(block);
    return NONE;
  }

  /** A {@code return} or a {@code yield}. A generator's value is what it yields. */
  int result(int node) {
    int value = visitChildren(node);
    int function = python.variables.owner();
    if (!out.kind(function).isFunction()) {
      return NONE;
    }
    boolean yields = tree.is(node, "yield");
    if (yields && !out.has(function, PythonForms.GENERATOR)) {
      out.flag(function, PythonForms.GENERATOR);
      out.value(function, NONE);
    }
    if (yields == out.has(function, PythonForms.GENERATOR)) {
      boolean delegates = yields && tree.has(node, "from");
      out.orValue(function, delegates ? python.operation(PythonForms.ITEM, value) : value);
    }
    return NONE;
  }

  /** Walks an error node, and declares the names that follow a stray keyword in it. */
  int salvage(int node) {
    int before = NONE;
    for (int each = tree.first(node); each != NONE; each = tree.next(node, each)) {
      boolean isName = tree.is(each, "identifier");
      if (isName && reads(before, "def")) {
        python.variables.define(functionKind(each), each, each, 0);
      } else if (isName && reads(before, "class")) {
        python.variables.define(Kind.CLASS, each, each, 0);
      } else if (isName && tree.is(before, ".")) {
        member(NONE, each, Space.VALUE);
      } else if (tree.isNamed(each)) {
        visit(each);
      }
      before = each;
    }
    return NONE;
  }

  private void type(int node, int whole) {
    int bases = tree.child(node, "superclasses");
    int body = tree.child(node, "body");
    int type = declareDefinition(classKind(bases), node, whole, 0);
    int block = out.scope();
    int former = python.variables.own(type);
    int formerReceiver = python.variables.receive(NONE);
    int mark = python.variables.attributeMark();
    typeParameters(tree.child(node, "type_parameters"));
    int supertypes = out.startList();
    for (int each = tree.firstNamed(bases); each != NONE; each = tree.nextNamed(bases, each)) {
      if (tree.is(each, "keyword_argument")) {
        visit(each, "value");
      } else {
        out.push(python.annotations.type(each));
      }
    }
    out.supertypes(type, out.endList(supertypes));
    visit(tree.childOfKind(node, "ERROR"));
    visit(body);
    python.variables.declareAttributes(mark);
    python.variables.receive(formerReceiver);
    leave(former, block);
  }

  private void function(int node, int whole, int flags) {
    int name = tree.child(node, "name");
    Kind kind = functionKind(name);
    if (kind != Kind.FUNCTION
        && (reads(name, "__new__")
            || reads(name, "__init_subclass__")
            || reads(name, "__class_getitem__"))) {
      flags |= Flag.STATIC;
    }
    flags |= tree.is(tree.first(node), "async") ? PythonForms.ASYNC : 0;
    int function = declareDefinition(kind, node, whole, flags & ~UNBOUND);
    int block = out.scope();
    int former = python.variables.own(function);
    int mark = python.narrowing.mark();
    typeParameters(tree.child(node, "type_parameters"));
    int self = kind == Kind.FUNCTION || (flags & UNBOUND) != 0 ? NONE : out.self();
    int receiver =
        parameters(
            tree.child(node, "parameters"), (flags & Flag.STATIC) != 0 ? out.typeOf(self) : self);
    out.type(function, visit(node, "return_type"));
    int formerReceiver = python.variables.receive(receiver);
    if (kind == Kind.FUNCTION) {
      python.variables.receive(formerReceiver); // A nested function sees the method's.
    }
    visit(tree.childOfKind(node, "ERROR"));
    visit(node, "body");
    python.variables.receive(formerReceiver);
    python.narrowing.release(mark);
    leave(former, block);
  }

  private int declareDefinition(Kind kind, int node, int whole, int flags) {
    int decl = python.variables.define(kind, tree.child(node, "name"), whole, flags);
    int colon = tree.childOfKind(node, ":");
    if (colon != NONE) {
      out.set(decl, Decls.HEAD_END, tree.end(colon));
    }
    return decl;
  }

  private void leave(int formerOwner, int block) {
    python.variables.own(formerOwner);
    out.enter(block);
  }

  /**
   * Declares parameters, the first as holding {@code self} if given, and returns that one's name.
   */
  private int parameters(int list, int self) {
    int receiver = NONE;
    for (int each = tree.firstNamed(list); each != NONE; each = tree.nextNamed(list, each)) {
      boolean plain = tree.is(each, "identifier");
      int pattern = plain || isSplat(each) ? each : tree.firstNamed(each);
      int name = isSplat(pattern) ? tree.firstNamed(pattern) : pattern;
      if (!tree.is(name, "identifier")) {
        continue;
      }
      int initial = plain ? NONE : tree.child(each, "value");
      boolean receives = self != NONE && !isSplat(pattern);
      int flags = (isSplat(pattern) ? Flag.VARIADIC : 0) | (initial == NONE ? 0 : Flag.OPTIONAL);
      int parameter =
          python.variables.define(Kind.PARAMETER, name, each, receives ? Flag.RECEIVER : flags);
      int type = plain ? NONE : visit(each, "type");
      int value = receives ? self : visit(initial);
      if (tree.is(pattern, "dictionary_splat_pattern")) {
        out.flag(parameter, Flag.OPTIONAL); // Which tells it from one that gathers a tuple.
        value = out.literal("dict");
      } else if (isSplat(pattern)) {
        value = out.literal("tuple");
      }
      out.type(parameter, type);
      out.value(parameter, value);
      receiver = receives ? name(name) : receiver;
      self = NONE;
    }
    return receiver;
  }

  private boolean isSplat(int node) {
    return tree.is(node, "list_splat_pattern") || tree.is(node, "dictionary_splat_pattern");
  }

  private void typeParameters(int list) {
    boolean isDefault = false; // The grammar has no defaults, so they come after an error.
    for (int each = tree.first(list); each != NONE; each = tree.next(list, each)) {
      int inner = tree.firstNamed(each);
      if (!tree.isNamed(each)) {
        isDefault &= !tree.is(each, ",");
      } else if (isDefault || (tree.is(each, "ERROR") && tree.is(tree.first(each), "="))) {
        visit(each);
      } else {
        int name = inner;
        while (name != NONE && !tree.is(name, "identifier")) {
          name = tree.firstNamed(name);
        }
        int parameter = declare(Kind.TYPE_PARAMETER, name, each, 0);
        if (tree.is(inner, "constrained_type")) {
          out.supertypes(parameter, out.listOf(visit(tree.lastNamed(inner))));
        }
        isDefault = true;
      }
    }
  }

  private Kind functionKind(int name) {
    if (!out.kind(python.variables.owner()).isClassLike()) {
      return Kind.FUNCTION;
    }
    return reads(name, "__init__") ? Kind.CONSTRUCTOR : Kind.METHOD;
  }

  private Kind classKind(int bases) {
    for (int each = tree.firstNamed(bases); each != NONE; each = tree.nextNamed(bases, each)) {
      String base = text(python.lastName(tree.is(each, "subscript") ? tree.first(each) : each));
      switch (base) {
        case "Enum", "IntEnum", "StrEnum", "Flag", "IntFlag", "TextChoices", "IntegerChoices" -> {
          return Kind.ENUM;
        }
        case "Protocol" -> {
          return Kind.INTERFACE;
        }
        default -> {}
      }
    }
    return Kind.CLASS;
  }

  private int decoratorFlags(int name) {
    String decorator = text(name);
    return switch (decorator) {
      case "staticmethod" -> UNBOUND;
      case "classmethod" -> Flag.STATIC;
      case "overload" -> Flag.BODILESS;
      case "contextmanager", "asynccontextmanager" -> PythonForms.MANAGER;
      case "getter", "setter", "deleter", "reify", "cached_attribute" -> Flag.GETTER;
      default -> decorator.endsWith("roperty") ? Flag.GETTER : 0;
    };
  }
}
