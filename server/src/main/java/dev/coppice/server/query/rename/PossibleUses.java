package dev.coppice.server.query.rename;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import dev.coppice.server.bind.Answer;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Trait;
import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.rename.Occurrence;
import dev.coppice.server.bind.rename.RenameRules;
import dev.coppice.server.bind.rename.SourceText;
import dev.coppice.server.bind.rename.Word;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.server.query.edit.Changes;
import dev.coppice.server.query.navigation.References;
import dev.coppice.server.query.navigation.Use;
import dev.coppice.worker.facts.Decls;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Lines;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Range;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the places that may be uses of a {@link Family}, though no binding shows it. */
final class PossibleUses {
  private final Search search;
  private final Binder binder;
  private final Family family;
  private final List<Decl> decls;
  private final List<Doubt> found = new ArrayList<>();
  private final Set<Decl> judged = new HashSet<>();
  private final Supplier<Boolean> isCalledUnseen = Suppliers.memoize(this::isCalledUnseen);

  private PossibleUses(Search search, Family family) {
    this.search = search;
    this.binder = search.binder();
    this.family = family;
    this.decls = new ArrayList<>(family.names().keySet());
    decls.removeIf(decl -> decl.kind() == Kind.ALIAS && !decl.equals(family.subject()));
  }

  static List<Doubt> of(Search search, Family family) {
    PossibleUses uses = new PossibleUses(search, family);
    family.others().forEach(uses::judge);
    family.words().forEach(uses::judge);
    Set<String> spellings = new LinkedHashSet<>(family.spellings().keySet());
    for (Decl decl : uses.decls) {
      for (String loose : search.rules(decl).looseSpellings(decl)) {
        if (spellings.add(loose)) {
          search.in(family.filesHolding(loose), loose).words().forEach(uses::judge);
        }
      }
    }
    if (!family.isConfined()) {
      spellings.forEach(uses::searchOutside);
    }
    return uses.found;
  }

  private void judge(Occurrence at) {
    Unit unit = at.unit();
    for (Occurrence.Reference reference : at.references()) {
      String reason = whyPossible(unit, reference);
      if (reason != null) {
        boolean isPlain = at.part() == Occurrence.Part.WHOLE && at.declared().isEmpty();
        found.add(
            new Doubt(unit.file().path(), at.range(), reason, isPlain ? respelled(at.name()) : ""));
        return;
      }
    }
    if (search.rules(unit).hidesKey(unit, at.offset(), at.name())
        && decls.stream().anyMatch(decl -> !search.rules(decl).isConfined(decl))) {
      found.add(new Doubt(unit.file().path(), at.range(), "a shorthand may name it", ""));
    }
    List<Decl> namesakes = new ArrayList<>(at.declared());
    for (Occurrence.Reference reference : at.references()) {
      reference.binding().decls().stream().filter(Decl::isInLibrary).forEach(namesakes::add);
    }
    for (Decl namesake : namesakes) {
      if (judged.add(namesake)
          && decls.stream().anyMatch(decl -> search.rules(decl).mayStandFor(decl, namesake))) {
        found.add(new Doubt(unit.file().path(), at.range(), "a namesake may stand in for it", ""));
        return;
      }
    }
  }

  private @Nullable String whyPossible(Unit unit, Occurrence.Reference reference) {
    Binding binding = reference.binding();
    int expr = reference.expr();
    if (family.hasAny(binding)) {
      return binding.state() == Binding.State.POSSIBLE
          ? "a name may refer to it"
          : "a name may refer to it or to another overload";
    } else if ((binding.hasDecls() && binding.state() != Binding.State.POSSIBLE)
        || binding.value() instanceof Value.Namespace) {
      return null;
    }
    for (Decl decl : decls) {
      if (unit.exprs().is(expr, Op.KEYWORD)) {
        if (mayBeArgument(unit, expr, decl)) {
          return "an argument's name may refer to it";
        }
      } else if (!RenameRules.isLocal(decl) && decl.has(unit.exprs().spaces(expr))) {
        boolean isMember = unit.exprs().is(expr, Op.MEMBER);
        if (isMember
            ? mayBeMember(unit, expr, binding, decl)
            : mayBeBare(unit, expr, binding, decl)) {
          return isMember ? "a receiver's type is unknown" : "an unbound name may refer to it";
        }
      }
    }
    return null;
  }

  private boolean mayBeBare(Unit unit, int expr, Binding binding, Decl decl) {
    if (RenameRules.isMember(decl)) {
      return search.rules(unit).reachesMembers(Site.of(unit, expr))
          && Target.aliasOf(unit, expr) == null;
    }
    // An import is judged where it stands.
    return Target.aliasOf(unit, expr) == null && binding.origin().isEmpty();
  }

  private boolean mayBeMember(Unit unit, int expr, Binding binding, Decl decl) {
    int first = unit.exprs().first(expr);
    Value receiver = binder.values().of(unit, first);
    boolean isPath = isPath(unit, first);
    if (receiver instanceof Value.External outside && isPath && !isOwnPackage(outside)) {
      return false;
    }
    boolean isTyped = binder.rules(unit).has(Trait.STATIC_TYPES);
    boolean isModule = receiver instanceof Value.Module || receiver instanceof Value.Namespace;
    if (RenameRules.isMember(decl)) {
      return !isModule
          && search.rules(decl).mayHaveObjectWith(decl, unit)
          && (!isTyped || !decl.kind().isFunction() || mayCall(unit, expr, decl));
    } else if (search.rules(decl).isConfined(decl)) {
      return false;
    }
    return isModule
        ? !binding.isExact()
        : !receiver.isKnown() && (isPath || !isTyped || binder.guesses().mayMean(unit, expr, decl));
  }

  private boolean mayCall(Unit unit, int expr, Decl method) {
    int call = unit.exprs().callOf(expr);
    if (call < 0) {
      return true;
    }
    int count = unit.exprs().operands(call).length;
    return binder.overloads().takes(new Found(method, Substitution.EMPTY, true), count)
        || binder.overloads().takes(new Found(method), count);
  }

  /** Whether a library that is not installed bears the name of a folder around the subject. */
  private boolean isOwnPackage(Value.External outside) {
    return qualifies(outside.origin().substring(outside.origin().lastIndexOf('/') + 1));
  }

  /** Whether an expression is a chain of names that starts at no variable, as a package's is. */
  private boolean isPath(Unit unit, int expr) {
    Exprs exprs = unit.exprs();
    while (exprs.is(expr, Op.MEMBER)) {
      expr = exprs.first(expr);
    }
    if (exprs.is(expr, Op.NAME)) {
      Binding head = binder.bind(unit, expr);
      return !head.hasDecls() || head.first().kind().isModule();
    }
    return exprs.is(expr, Op.IMPORT) || exprs.is(expr, Op.NAMESPACE);
  }

  private boolean mayBeArgument(Unit unit, int keyword, Decl decl) {
    if (decl.kind() != Kind.PARAMETER) {
      return RenameRules.isMember(decl) && !decl.kind().isFunction();
    }
    Exprs exprs = unit.exprs();
    int call = exprs.second(keyword);
    int callee = call < 0 ? Exprs.NONE : exprs.first(call);
    return !family.isConfined()
        && ((callee >= 0 && unit.nameOf(callee).equals(decl.scope().name()))
            || isCalledUnseen.get());
  }

  /** Whether a parameter's function may get arguments from elsewhere than its own calls. */
  private boolean isCalledUnseen() {
    for (Decl decl : decls) {
      Decl function = decl.scope();
      if (decl.kind() != Kind.PARAMETER || binder.rules(decl.unit()).has(Trait.STATIC_TYPES)) {
        continue;
      } else if (function.kind() == Kind.CONSTRUCTOR || function.name().isEmpty()) {
        return true;
      }
      Answer<Use> uses = References.of(binder, Answer.exactly(List.of(function)));
      for (Use use : Iterables.concat(uses.exact(), uses.possible())) {
        if (use.role() == Use.Role.READ || (use.role() == Use.Role.CALL && spreads(use))) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean spreads(Use call) {
    String text = search.text(call.file()).text();
    int at =
        binder.unit(call.file()).lines().offsetOf(call.range().line(), call.range().endColumn());
    for (int depth = 0; at < text.length() && (depth > 0 || text.charAt(at) != '\n'); at++) {
      if (text.startsWith("**", at) || text.startsWith("...", at)) {
        return true;
      }
      depth += text.charAt(at) == '(' ? 1 : text.charAt(at) == ')' ? -1 : 0;
    }
    return false;
  }

  private void judge(Word word) {
    Unit unit = Objects.requireNonNull(word.unit());
    List<Decl> inReach = new ArrayList<>(decls);
    inReach.removeIf(decl -> !reaches(decl, word, unit));
    if (inReach.isEmpty()) {
      return;
    }
    Range range = unit.lines().range(word.offset(), word.end());
    Predicate<Decl> mayBeMeant =
        isImported(unit, range) && word.text().text().startsWith(word.name(), word.offset())
            // A path names a file, and a dotted name packages and types.
            ? decl ->
                word.isInString()
                    ? search.rules(decl).namesItsFile(decl)
                    : decl.kind().isType() || decl.kind().isModule()
            : decl -> mayName(decl, word, unit);
    if (inReach.stream().anyMatch(mayBeMeant) && !isPartOfOtherName(word, unit)) {
      add(
          word,
          range,
          (word.isInString() ? "a string" : "code that is not bound") + " may name it");
    }
  }

  private static boolean isImported(Unit unit, Range range) {
    return unit.imports().stream()
        .anyMatch(each -> !each.implicit() && each.range().touches(range.line(), range.column()));
  }

  private boolean mayName(Decl decl, Word word, Unit unit) {
    boolean mayBeArgument =
        decl.kind() == Kind.PARAMETER && !family.isConfined() && word.isNameInString();
    return (mayBeArgument && isCalledUnseen.get()) || search.rules(unit).mayName(decl, word);
  }

  private boolean reaches(Decl decl, Word word, Unit unit) {
    if (RenameRules.isMember(decl)) {
      return search.rules(decl).mayHaveObjectWith(decl, unit);
    } else if (!RenameRules.isLocal(decl) || !search.rules(decl).isConfined(decl)) {
      return true;
    }
    Decls rows = unit.decls();
    int scope = decl.scope().id();
    return unit.equals(decl.unit())
        && rows.start(scope) <= word.offset()
        && word.offset() < rows.end(scope);
  }

  /** Whether it is in a longer name, such as {@code #name} or {@code name$}. */
  private static boolean isPartOfOtherName(Word word, Unit unit) {
    int reference = unit.referenceAt(word.offset());
    Decl decl = unit.declarationAt(word.offset());
    return (reference >= 0 && covers(unit.exprs().offset(reference), unit.nameOf(reference), word))
        || (decl != null && covers(decl.nameAt(), decl.name(), word));
  }

  private static boolean covers(int start, String name, Word word) {
    return name.length() > word.name().length()
        && start + name.length() >= word.end()
        && word.text().text().startsWith(name, start);
  }

  private void searchOutside(String spelling) {
    RenameRules rules = search.rules(family.subject());
    Set<String> templates = rules.templateEndings();
    List<Decl> visible = decls.stream().filter(decl -> !RenameRules.isLocal(decl)).toList();
    Path file = null;
    Lines lines = null;
    for (Word word : visible.isEmpty() ? List.<Word>of() : search.outside(spelling)) {
      boolean isTemplate = templates.contains(word.ending());
      if (search.seesLanguage(word.file())
          || visible.stream()
              .anyMatch(
                  decl ->
                      isTemplate ? rules.mayNameInTemplate(decl, word) : configures(decl, word))) {
        lines =
            lines != null && word.file().equals(file) ? lines : Changes.linesOf(word.text().text());
        file = word.file();
        add(word, lines.range(word.offset(), word.end()), "a file that is not bound may name it");
      }
    }
  }

  /** A member counts beside its type's name, and anything after a name that qualifies it. */
  private boolean configures(Decl decl, Word word) {
    String type = RenameRules.isMember(decl) ? decl.scope().name() : "";
    if (!type.isEmpty()) {
      return !word.ending().equals("json") && !word.text().find(type, false).isEmpty();
    }
    // Android's manifest leaves the package out, and keeps the dot.
    return qualifies(word.qualifier())
        || (decl.kind().isType() && word.text().text().startsWith("\".", word.offset() - 2));
  }

  private boolean qualifies(String name) {
    Decl subject = family.subject();
    String names =
        binder.snapshot().relative(subject.file().path()) + "/" + subject.scope().qualifiedName();
    return !name.isEmpty() && !new SourceText(names, null).find(name, false).isEmpty();
  }

  private void add(Word word, Range range, String reason) {
    found.add(new Doubt(word.file(), range, reason, respelled(word.name())));
  }

  private String respelled(String name) {
    return family.spellings().getOrDefault(name, "");
  }
}
