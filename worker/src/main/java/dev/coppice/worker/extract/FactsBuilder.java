package dev.coppice.worker.extract;

import static dev.coppice.worker.facts.Exprs.NONE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Extraction;
import dev.coppice.worker.facts.FileFacts;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Form;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Mark;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Operation;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.text.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Collects one file's facts. Names, declarations, expressions and lists are ints, with -1 for none,
 * and places are byte offsets. An operation on an unknown operand mostly gives an unknown result,
 * so extractors need not check. Several extractors can share one builder, as for scripts in HTML.
 */
public final class FactsBuilder {
  private final byte[] source;
  private final Offsets offsets;
  private final NameTable names = new NameTable();
  private final Map<String, Integer> literalNames = new HashMap<>();
  private final Map<String, Integer> builtins = new HashMap<>();
  private final Map<String, Integer> literals = new HashMap<>();
  private final ScopedNames constants = new ScopedNames();
  private final Ints decls = new Ints(64 * Decls.STRIDE);
  private final Ints exprs = new Ints(256 * Exprs.STRIDE);
  private final Ints lists = new Ints(256);
  private final Ints pending = new Ints();
  private final BitSet guarded = new BitSet();
  private final List<Import> imports = new ArrayList<>();
  private String packageName = "";
  private boolean truncated;
  private int signature;
  private int scope = NONE;

  /** A byte order mark counts in the facts' positions, but no extractor sees it. */
  public FactsBuilder(byte[] text) {
    int start = Bytes.afterMark(text);
    this.source = start > 0 ? Arrays.copyOfRange(text, start, text.length) : text;
    this.offsets = new Offsets(source, start > 0);
    scope = declare(Kind.FILE, NONE, Space.ANY, 0, 0, source.length);
  }

  /** The file's bytes, which must not be changed. */
  public byte[] source() {
    return source;
  }

  Offsets offsets() {
    return offsets;
  }

  public int name(int start, int end) {
    return start < end ? names.intern(source, start, end) : NONE;
  }

  /** A name that does not stand in the text as it is. */
  public int name(String text) {
    Integer known = literalNames.get(text);
    if (known == null) {
      byte[] bytes = text.getBytes(UTF_8);
      known = bytes.length == 0 ? NONE : names.intern(bytes, 0, bytes.length);
      literalNames.put(text, known);
    }
    return known;
  }

  public String text(int name) {
    return name < 0 ? "" : names.text(name);
  }

  /** Where declarations and references now go. */
  public int scope() {
    return scope;
  }

  /** Makes a declaration the current scope, and returns the one to enter again afterwards. */
  public int enter(int decl) {
    int outer = scope;
    scope = decl;
    return outer;
  }

  /**
   * Adds a declaration to the current scope.
   *
   * @param flags its {@link Space}s and {@link Flag}s
   */
  public int declare(Kind kind, int name, int flags, int nameAt, int start, int end) {
    boolean inCode = scope >= 0 && (kind(scope).isFunction() || kind(scope) == Kind.BLOCK);
    if (inCode || (scope >= 0 && has(scope, Flag.LOCAL))) {
      flags |= Flag.LOCAL;
    } else if (name >= 0 && kind.canBeSymbol()) {
      flags |= Flag.SYMBOL;
    }
    int at = decls.grow(Decls.STRIDE);
    int[] row = decls.values;
    row[at + Decls.NAME] = name;
    row[at + Decls.KIND] = kind.ordinal();
    row[at + Decls.FLAGS] = flags;
    row[at + Decls.SCOPE] = scope;
    row[at + Decls.NAME_AT] = nameAt;
    row[at + Decls.START] = Math.min(start, nameAt);
    row[at + Decls.HEAD_END] = NONE;
    row[at + Decls.END] = Math.max(end, nameAt);
    row[at + Decls.TYPE] = NONE;
    row[at + Decls.VALUE] = NONE;
    row[at + Decls.SUPERTYPES] = NONE;
    row[at + Decls.CONTEXT] = NONE;
    row[at + Decls.MARKS] = 0;
    return at / Decls.STRIDE;
  }

  /** Declares what the text only implies, with an empty range at a byte. */
  public int declareAt(Kind kind, int name, int flags, int at) {
    return declare(kind, name, flags, at, at, at);
  }

  /** Declares something else with a declaration's name, range and type. */
  public int declareTwin(int decl, Kind kind, int flags) {
    int nameAt = get(decl, Decls.NAME_AT);
    int twin =
        declare(
            kind,
            get(decl, Decls.NAME),
            flags,
            nameAt,
            get(decl, Decls.START),
            get(decl, Decls.END));
    type(twin, get(decl, Decls.TYPE));
    return twin;
  }

  public int declCount() {
    return decls.size / Decls.STRIDE;
  }

  /** Reads one of the columns that {@link Decls} names. */
  public int get(int decl, int column) {
    return decls.values[decl * Decls.STRIDE + column];
  }

  public void set(int decl, int column, int value) {
    decls.values[decl * Decls.STRIDE + column] = value;
  }

  public Kind kind(int decl) {
    return Kind.of(get(decl, Decls.KIND));
  }

  public boolean has(int decl, int flags) {
    return (get(decl, Decls.FLAGS) & flags) != 0;
  }

  public boolean has(int decl, Mark mark) {
    return (get(decl, Decls.MARKS) & mark.bit()) != 0;
  }

  /** Marks a declaration, and returns it. */
  public int mark(int decl, Mark mark) {
    return mark(decl, mark, true);
  }

  public int mark(int decl, Mark mark, boolean holds) {
    int marks = get(decl, Decls.MARKS);
    set(decl, Decls.MARKS, holds ? marks | mark.bit() : marks & ~mark.bit());
    return decl;
  }

  public void flag(int decl, int flags) {
    set(decl, Decls.FLAGS, get(decl, Decls.FLAGS) | flags);
  }

  public void unflag(int decl, int flags) {
    set(decl, Decls.FLAGS, get(decl, Decls.FLAGS) & ~flags);
  }

  public void type(int decl, int expr) {
    set(decl, Decls.TYPE, expr);
  }

  public void value(int decl, int expr) {
    set(decl, Decls.VALUE, expr);
  }

  /** Adds a value to fall back on where nothing is known of the earlier ones. */
  public void orValue(int decl, int expr) {
    value(decl, first(get(decl, Decls.VALUE), expr));
  }

  public void supertypes(int decl, int list) {
    set(decl, Decls.SUPERTYPES, list);
  }

  /** The innermost function around the current scope, or -1. */
  public int enclosingFunction() {
    int decl = scope;
    while (decl >= 0 && !kind(decl).isFunction()) {
      decl = get(decl, Decls.SCOPE);
    }
    return decl;
  }

  /** A reference by a bare name; at offset -1 it is hidden, and is no use of what it names. */
  public int reference(int name, int spaces, int offset) {
    return name < 0 ? NONE : add(Op.NAME, spaces, name, NONE, NONE, offset, scope);
  }

  public int member(int receiver, int name, int spaces, int offset) {
    boolean idle = name < 0 || (receiver < 0 && offset < 0);
    return idle ? NONE : add(Op.MEMBER, spaces, name, receiver, NONE, offset, scope);
  }

  /** A member that the text does not name. */
  public int hidden(int receiver, String member) {
    return member(receiver, name(member), Space.ANY, NONE);
  }

  /** A call, without arguments, of a method that the text does not name. */
  public int hiddenCall(int receiver, String method) {
    return receiver < 0 ? NONE : call(hidden(receiver, method));
  }

  public int keyword(int call, int name, int offset, int value) {
    return name < 0 ? value : add(Op.KEYWORD, Space.ANY, name, value, call, offset, scope);
  }

  /** Starts a call, so that its arguments can ask what is {@link #expected} of them. */
  public int call(int callee) {
    int call = add(Op.CALL, 0, NONE, callee, NONE, NONE, scope);
    int named = plain(op(callee) == Op.APPLY ? operand(callee, Exprs.FIRST) : callee);
    if (op(named) == Op.NAME || op(named) == Op.MEMBER) {
      exprs.values[named * Exprs.STRIDE + Exprs.SECOND] = call;
    }
    return call;
  }

  public int arguments(int call, int list) {
    exprs.values[call * Exprs.STRIDE + Exprs.SECOND] = list;
    return call;
  }

  public int expected(int call, int index) {
    return link(Op.EXPECTED, call, index);
  }

  public int apply(int generic, int typeArguments) {
    return typeArguments < 0 ? generic : link(Op.APPLY, generic, typeArguments);
  }

  public int instance(int type) {
    return link(Op.INSTANCE, type, NONE);
  }

  public int typeOf(int value) {
    return link(Op.TYPE_OF, value, NONE);
  }

  public int self() {
    return add(Op.SELF, 0, NONE, NONE, NONE, NONE, scope);
  }

  public int superSelf() {
    return add(Op.SUPER, 0, NONE, NONE, NONE, NONE, scope);
  }

  public int declared(int decl) {
    return link(Op.DECLARED, decl, NONE);
  }

  public int builtin(String name) {
    Integer known = builtins.get(name);
    if (known == null) {
      known = add(Op.BUILTIN, 0, name(name), NONE, NONE, NONE, NONE);
      builtins.put(name, known);
    }
    return known;
  }

  /** A library type with type arguments, such as an array of something. */
  public int builtin(String name, int... typeArguments) {
    return apply(builtin(name), listOf(typeArguments));
  }

  /** An object of a library type. */
  public int literal(String type) {
    Integer known = literals.get(type);
    if (known == null) {
      known = instance(builtin(type));
      literals.put(type, known);
    }
    return known;
  }

  /** The constant with some text, such as a string's content, of a library type. */
  public int constant(int text, String type) {
    int of = builtin(type);
    int known = constants.get(of, text);
    if (known == NONE) {
      known = add(Op.CONSTANT, 0, text, of, NONE, NONE, NONE);
      constants.put(of, text, known);
    }
    return known;
  }

  /** An object of a library type, such as a list or a promise, that holds a value. */
  public int holding(String type, int value) {
    return instance(builtin(type, typeOf(value)));
  }

  public int imported(int importIndex) {
    return link(Op.IMPORT, importIndex, NONE);
  }

  public int tuple(int list) {
    return add(Op.TUPLE, 0, NONE, NONE, list, NONE, NONE);
  }

  public int nth(int tuple, int index) {
    return link(Op.NTH, tuple, index);
  }

  public int union(int list) {
    return list < 0 ? NONE : add(Op.UNION, 0, NONE, NONE, list, NONE, NONE);
  }

  public int first(int preferred, int otherwise) {
    if (preferred < 0 || otherwise < 0 || preferred == otherwise) {
      return Math.max(preferred, otherwise);
    }
    return link(Op.FIRST, preferred, otherwise);
  }

  /** The union of two values, or the one that is known. */
  public int either(int one, int other) {
    return one < 0 || other < 0 || one == other ? Math.max(one, other) : union(listOf(one, other));
  }

  /** A value where it is, or is not, an object like another. */
  public int is(int value, int object, boolean holds) {
    return add(holds ? Op.IS : Op.IS_NOT, 0, NONE, value, object, NONE, NONE);
  }

  int narrowed(int use, int value, int variable) {
    return add(Op.NARROWED, 0, NONE, use, listOf(value, variable), NONE, NONE);
  }

  /** A use as it would be if no test had narrowed it. */
  public int plain(int expr) {
    return op(expr) == Op.NARROWED ? operand(expr, Exprs.FIRST) : expr;
  }

  public int operation(Operation operation, int... operands) {
    return add(Op.OPERATION, 0, NONE, operation.ordinal(), listOf(operands), NONE, scope);
  }

  /** An operation on one operand, of which nothing is known if nothing is of that. */
  public int derived(Operation operation, int operand) {
    return operand < 0 ? NONE : operation(operation, operand);
  }

  /** An operation that takes a name too, such as a label. */
  public int operation(Operation operation, String name, int... operands) {
    return namedOperation(operation, name(name), operands);
  }

  public int namedOperation(Operation operation, int name, int... operands) {
    return add(Op.OPERATION, 0, name, operation.ordinal(), listOf(operands), NONE, scope);
  }

  /** The namespace with a dotted path; with an empty one, the global namespace. */
  public int namespace(String path) {
    return add(Op.NAMESPACE, 0, name(path), NONE, NONE, NONE, NONE);
  }

  /** Marks a reference, and returns it. */
  public int markReference(int expr, Mark mark) {
    if (op(plain(expr)).isReference()) {
      exprs.values[plain(expr) * Exprs.STRIDE + Exprs.HEAD] |= mark.bit() << Exprs.MARK_SHIFT;
    }
    return expr;
  }

  /** Marks a reference as assigned to. */
  public int written(int expr) {
    if (op(plain(expr)).isReference()) {
      exprs.values[plain(expr) * Exprs.STRIDE + Exprs.HEAD] |= Exprs.WRITE << Exprs.OP_BITS;
    }
    return expr;
  }

  public int exprCount() {
    return exprs.size / Exprs.STRIDE;
  }

  /** The op of an expression; for none it is {@link Op#OPERATION}, of which nothing is assumed. */
  public Op op(int expr) {
    return expr < 0 ? Op.OPERATION : Op.of(operand(expr, Exprs.HEAD) & ((1 << Exprs.OP_BITS) - 1));
  }

  public int spaces(int expr) {
    return operand(expr, Exprs.HEAD) >> Exprs.OP_BITS & Space.ANY;
  }

  /** Reads one of the columns that {@link Exprs} names. */
  public int operand(int expr, int column) {
    return exprs.values[expr * Exprs.STRIDE + column];
  }

  /** Starts a list. Lists nest: finish an inner one before pushing to the outer again. */
  public int startList() {
    return pending.size;
  }

  public void push(int expr) {
    pending.add(expr);
  }

  public int endList(int start) {
    int count = pending.size - start;
    pending.size = start;
    return addList(pending.values, start, count);
  }

  /** An item of a finished list; none past its end. */
  public int item(int list, int index) {
    return list < 0 || index >= lists.values[list] ? NONE : lists.values[list + 1 + index];
  }

  public int listOf(int... items) {
    return addList(items, 0, items.length);
  }

  /** Adds an {@link Import} whose specifier stands at the given bytes, and returns its index. */
  public int addImport(
      String specifier,
      String member,
      String within,
      EdgeKind kind,
      int start,
      int end,
      Form... forms) {
    int bits = Form.bits(forms) | (guarded.get(Math.max(0, start)) ? Import.GUARDED : 0);
    imports.add(
        new Import(specifier, member, within, bits, kind, false, offsets.range(start, end)));
    return imports.size() - 1;
  }

  /** Marks the imports that are yet to be added in some bytes as {@link Import#isGuarded}. */
  public void guard(int start, int end) {
    if (start >= 0 && start < end && !(guarded.get(start) && guarded.get(end - 1))) {
      guarded.set(start, end);
    }
  }

  /** Adds an implicit import: a name that makes the file depend on whichever file declares it. */
  public void addMention(String name, String within, int start, int end, Form... forms) {
    addMention(name, within, EdgeKind.IMPORT, start, end, forms);
  }

  /** The same with another kind of edge, as for a string that a framework loads later. */
  public void addMention(
      String name, String within, EdgeKind kind, int start, int end, Form... forms) {
    imports.add(
        new Import(name, "", within, Form.bits(forms), kind, true, offsets.range(start, end)));
  }

  /** Gives an import a member and one more form, once the rest of the file has shown them. */
  public void reviseImport(int index, String member, Form form) {
    Import old = imports.get(index);
    imports.set(
        index,
        new Import(
            old.specifier(),
            member,
            old.within(),
            old.forms() | Form.bits(form),
            old.kind(),
            old.implicit(),
            old.range()));
  }

  /** Says that a part of the file is passed over, so that answers say they may lack something. */
  public int truncate() {
    truncated = true;
    return NONE;
  }

  public void packageName(String dotted) {
    packageName = dotted;
  }

  /**
   * Notes a fact that resolvers use for other files' imports, so that a change of it renews all
   * edges. The package and the names of types and namespaces are noted without this.
   */
  public void addToSignature(String fact) {
    signature = signature * 31 + fact.hashCode();
  }

  public Extraction finish() {
    int[] declRows = decls.toArray();
    for (int column = Decls.NAME_AT; column <= Decls.END; column++) {
      offsets.convert(declRows, column, Decls.STRIDE);
    }
    int[] exprRows = exprs.toArray();
    offsets.convert(exprRows, Exprs.OFFSET, Exprs.STRIDE);
    FileFacts facts =
        new FileFacts(
            names.finish(),
            offsets.lines(),
            new Decls(declRows),
            new Exprs(exprRows, lists.toArray()));
    return new Extraction(
        new Summarizer(facts, names)
            .summarize(packageName, truncated, signature, imports, source, offsets.isUtf8(source)),
        facts);
  }

  private int addList(int[] items, int from, int count) {
    if (count == 0) {
      return NONE;
    }
    int list = lists.grow(count + 1);
    lists.values[list] = count;
    System.arraycopy(items, from, lists.values, list + 1, count);
    return list;
  }

  private int link(Op op, int first, int second) {
    return first < 0 ? NONE : add(op, 0, NONE, first, second, NONE, NONE);
  }

  private int add(Op op, int spaces, int name, int first, int second, int offset, int inScope) {
    int at = exprs.grow(Exprs.STRIDE);
    int[] row = exprs.values;
    row[at + Exprs.HEAD] = op.ordinal() | spaces << Exprs.OP_BITS;
    row[at + Exprs.NAME] = name;
    row[at + Exprs.FIRST] = first;
    row[at + Exprs.SECOND] = second;
    row[at + Exprs.OFFSET] = offset;
    row[at + Exprs.SCOPE] = inScope;
    return at / Exprs.STRIDE;
  }
}
