package dev.coppice.worker.extract.python;

import dev.coppice.worker.extract.Part;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.PythonFacts.PythonMark;
import dev.coppice.worker.facts.Space;

/** Python's classes, functions, lambdas and type aliases. */
final class PythonDefinitions extends Part {
  private static final String[] CLASS_METHODS = {
    "__new__", "__init_subclass__", "__class_getitem__"
  };

  /** The standard library's bases of enums, and Django's. */
  private static final String[] ENUMS = {
    "Enum", "IntEnum", "StrEnum", "Flag", "IntFlag", "TextChoices", "IntegerChoices"
  };

  private static final String[] NONE_TYPES = {"None", "Literal[None]"};

  private final PythonExtractor python;

  PythonDefinitions(PythonExtractor python) {
    super(python);
    this.python = python;
  }

  /** Declares a class or a function, with or without decorators. */
  int define(int node) {
    int definition = tree.is(node, "decorated_definition") ? tree.child(node, "definition") : node;
    if (definition == NONE) {
      return walk(node);
    }
    boolean isClass = tree.is(definition, "class_definition");
    int name = tree.child(definition, "name");
    Kind kind = isClass ? classKind(tree.child(definition, "superclasses")) : functionKind(name);
    int decl = python.variables.define(kind, name, node, 0);
    int colon = tree.childOfKind(definition, ":");
    out.set(decl, Decls.HEAD_END, colon == NONE ? NONE : tree.end(colon));
    boolean receives = kind != Kind.FUNCTION;
    for (int each = tree.firstNamed(node);
        node != definition && each != definition;
        each = tree.nextNamed(each)) {
      decorate(decl, each);
      receives &= !reads(python.lastName(tree.firstNamed(each)), "staticmethod");
    }

    python.pytest.noteDecorators(decl, node);

    int block = out.enter(decl);
    int owner = python.variables.begin(decl, false);
    int receiver = python.variables.receiver;
    int mark = python.conditions.mark();
    if (kind != Kind.FUNCTION) {
      python.variables.receiver = NONE; // Only a nested function sees that of the method around it.
    }
    typeParameters(tree.child(definition, "type_parameters"));
    if (isClass) {
      type(decl, definition);
    } else {
      function(decl, definition, receives);
    }
    python.conditions.release(mark, node);
    python.variables.receiver = receiver;
    python.variables.resume(owner);
    out.enter(block);
    return NONE;
  }

  /** Declares a lambda that stands where the value of {@code context} is expected. */
  int lambda(int node, int context) {
    int lambda = declareLambda(node, context);
    int body = tree.child(node, "body");
    endHead(lambda, body);
    int block = out.enter(lambda);
    int owner = python.variables.begin(lambda, false);
    parameters(tree.child(node, "parameters"), NONE);
    out.value(lambda, visit(body));
    python.variables.resume(owner);
    out.enter(block);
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
    if (yields && !out.has(function, PythonMark.GENERATOR)) {
      out.mark(function, PythonMark.GENERATOR);
      out.value(function, NONE);
    }
    if (yields == out.has(function, PythonMark.GENERATOR)) {
      boolean delegates = yields && tree.has(node, "from");
      out.orValue(function, delegates ? python.item(value) : value);
    }
    return NONE;
  }

  /** Walks an error node, and declares the names that follow a stray keyword in it. */
  int salvage(int node) {
    int before = NONE;
    for (int each = tree.first(node); each != NONE; each = tree.next(each)) {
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

  private void decorate(int decl, int decorator) {
    int value = visitChildren(decorator);
    if (!out.kind(decl).isFunction()) {
      return;
    }
    switch (text(python.lastName(tree.firstNamed(decorator)))) {
      case "staticmethod", "abstractmethod", "override", "final" -> {}
      case "classmethod" -> out.flag(decl, Flag.STATIC);
      case "overload" -> out.flag(decl, Flag.BODILESS);
      case "contextmanager", "asynccontextmanager" -> out.mark(decl, PythonMark.CONTEXT_MANAGER);
      case "property", "cached_property", "abstractproperty", "getter", "setter", "deleter" ->
          out.flag(decl, Flag.GETTER);
      default -> {
        int outer = out.enter(decl);
        int at = tree.start(decorator);
        out.value(
            out.mark(out.declare(Kind.BLOCK, NONE, 0, at, at, at), PythonMark.DECORATOR), value);
        out.enter(outer);
      }
    }
  }

  private void type(int type, int node) {
    int bases = tree.child(node, "superclasses");
    int supertypes = out.startList();
    for (int each = tree.firstNamed(bases); each != NONE; each = tree.nextNamed(each)) {
      if (tree.is(each, "keyword_argument")) {
        int given = visit(each, "value");
        if (reads(tree.first(each), "metaclass")) {
          out.type(type, given);
        }
      } else {
        out.push(python.annotations.type(each));
      }
    }
    out.supertypes(type, out.endList(supertypes));
    visitError(node);
    python.variables.visitClassBody(tree.child(node, "body"));
  }

  private void function(int function, int node, boolean receives) {
    if (out.kind(function) == Kind.METHOD && readsOneOf(tree.child(node, "name"), CLASS_METHODS)) {
      out.flag(function, Flag.STATIC);
    }
    out.mark(function, PythonMark.ASYNC, tree.is(tree.first(node), "async"));
    int self = receives ? out.self() : NONE;
    parameters(
        tree.child(node, "parameters"), out.has(function, Flag.STATIC) ? out.typeOf(self) : self);
    python.pytest.noteParameters(function, node, receives);
    out.type(function, visit(node, "return_type"));
    visitError(node);
    visit(node, "body");
  }

  /** Declares parameters. If {@code self} is given, the first is the receiver and holds it. */
  private void parameters(int list, int self) {
    boolean namedOnly = false;
    for (int each = tree.firstNamed(list); each != NONE; each = tree.nextNamed(each)) {
      boolean plain = tree.is(each, "identifier");
      int pattern = plain || isSplat(each) ? each : tree.firstNamed(each);
      int name = isSplat(pattern) ? tree.firstNamed(pattern) : pattern;
      namedOnly |= tree.is(each, "keyword_separator");
      if (!tree.is(name, "identifier")) {
        continue;
      }
      int initial = plain ? NONE : tree.child(each, "value");
      boolean receives = self != NONE && !isSplat(pattern);
      int flags = (isSplat(pattern) ? Flag.VARIADIC : 0) | (initial == NONE ? 0 : Flag.OPTIONAL);
      int parameter =
          python.variables.define(Kind.PARAMETER, name, each, receives ? Flag.RECEIVER : flags);
      boolean keywords = tree.is(pattern, "dictionary_splat_pattern");
      out.mark(parameter, PythonMark.KEYWORDS, keywords);
      out.mark(parameter, PythonMark.NAMED_ONLY, namedOnly);
      namedOnly |= isSplat(pattern);
      int written = plain ? NONE : tree.child(each, "type");
      out.mark(parameter, PythonMark.ONLY_NONE, readsOneOf(written, NONE_TYPES));
      out.type(parameter, visit(written));
      int gathered = isSplat(pattern) ? out.literal(keywords ? "dict" : "tuple") : NONE;
      out.value(parameter, receives ? self : out.first(gathered, visit(initial)));
      python.variables.receiver = receives ? name(name) : python.variables.receiver;
      self = NONE;
    }
  }

  private boolean isSplat(int node) {
    return tree.is(node, "list_splat_pattern") || tree.is(node, "dictionary_splat_pattern");
  }

  private void typeParameters(int list) {
    int parameter = NONE;
    boolean isDefault = false;
    for (int each = tree.first(list); each != NONE; each = tree.next(each)) {
      int inner = tree.firstNamed(each);
      if (!tree.isNamed(each)) {
        isDefault = parameter != NONE && reads(each, "="); // It was parsed as a comma.
      } else if (isDefault) {
        out.type(parameter, visit(each));
      } else {
        int name = inner;
        while (name != NONE && !tree.is(name, "identifier")) {
          name = tree.firstNamed(name);
        }
        boolean variadic = tree.is(inner, "splat_type") && tree.has(inner, "*");
        parameter = declare(Kind.TYPE_PARAMETER, name, each, variadic ? Flag.VARIADIC : 0);
        if (tree.is(inner, "constrained_type")) {
          out.supertypes(parameter, out.listOf(visit(tree.lastNamed(inner))));
        }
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
    for (int each = tree.firstNamed(bases); each != NONE; each = tree.nextNamed(each)) {
      int base = python.lastName(tree.is(each, "subscript") ? tree.first(each) : each);
      if (reads(base, "Protocol")) {
        return Kind.INTERFACE;
      } else if (readsOneOf(base, ENUMS)) {
        return Kind.ENUM;
      }
    }
    return Kind.CLASS;
  }
}
