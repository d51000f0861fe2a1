package dev.coppice.server.language.c;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Cache;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.UseRules;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Nearness;
import dev.coppice.server.resolve.Preference;
import dev.coppice.worker.facts.CFacts;
import dev.coppice.worker.facts.CFacts.CMark;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Joins declarations with their definitions, as the linker would. */
final class Counterparts extends RuleSet implements UseRules {
  /** Of so many files that mention a name, only those that include it are read. Answers say so. */
  private static final int MANY_FILES = 200;

  private final Includes includes;
  private final Likelihoods likelihoods;
  private final SystemNames system;
  private final Cache<Decl, List<Decl>> counterparts = binder.cache(List.of());
  private final Cache<Decl, List<Decl>> definitions = binder.cache(List.of());

  Counterparts(Binder binder, Includes includes, Likelihoods likelihoods, SystemNames system) {
    super(binder);
    this.system = system;
    this.includes = includes;
    this.likelihoods = likelihoods;
  }

  @Override
  public List<Decl> counterparts(Decl decl) {
    return decl.isInLibrary() || decl.name().isEmpty()
        ? List.of(decl)
        : counterparts.get(decl, 0, List.of(decl), () -> find(decl));
  }

  @Override
  public List<Decl> redeclarations(Decl decl) {
    return StubTypes.isReal(decl) ? system.redeclarations(decl) : counterparts(decl);
  }

  @Override
  public List<SourceFile> filesThatSee(List<Decl> subjects, List<SourceFile> files) {
    Predicate<Decl> needsInclude =
        decl ->
            decl.owner().kind().holdsMembers()
                || !(Includes.isHeader(decl.file()) || isLinked(decl) || decl.kind().isClassLike());
    if (files.size() < MANY_FILES
        || subjects.stream().anyMatch(Decl::isInLibrary)
        || !subjects.stream().allMatch(needsInclude)) {
      return files;
    }
    List<SourceFile> kept = includes.thatMayInclude(subjects, files);
    if (kept.size() < files.size()) {
      binder
          .budget()
          .note(
              (files.size() - kept.size())
                  + " of the "
                  + files.size()
                  + " files that mention the name were not searched, as they are not seen to include"
                  + " its declaration");
    }
    return kept;
  }

  /** The definition of a type that is only announced; else the declaration itself. */
  Decl definition(Decl type, SourceFile asker) {
    List<Decl> found =
        !type.has(Flag.BODILESS) || type.isStub()
            ? List.of()
            : definitions.get(type, asker.id(), () -> findDefinitions(type, asker));
    return found.isEmpty() ? type : found.get(0);
  }

  /** Whether another translation unit can name it. */
  static boolean isLinked(Decl decl) {
    boolean anonymous = decl.scope().kind() == Kind.NAMESPACE && decl.scope().name().isEmpty();
    return isObjectOrFunction(decl) && !anonymous && !decl.has(Flag.STATIC | Flag.PRIVATE);
  }

  /** The path of the namespace that a declaration is or is in, past inline and nameless ones. */
  static String namespaceOf(Decl decl) {
    while (!decl.kind().isModule() || decl.has(Flag.TRANSPARENT)) {
      decl = decl.scope();
    }
    return decl.qualifiedName();
  }

  static Comparator<SourceFile> nearestTo(SourceFile from) {
    return Comparator.comparing((SourceFile file) -> -Nearness.shared(file.path(), from.path()))
        .thenComparing(file -> file.path().getNameCount());
  }

  /** A function's constness and the types of its parameters, as they are spelt. */
  static String signature(Decl function) {
    StringBuilder text = new StringBuilder(function.has(CMark.CONST) ? "const" : "");
    for (Decl parameter : function.children(Kind.PARAMETER)) {
      spell(parameter.unit(), parameter.typeExpr(), text.append(','));
    }
    return text.toString();
  }

  private static void spell(Unit unit, int type, StringBuilder text) {
    if (unit.exprs().is(type, Op.APPLY)) {
      spell(unit, unit.exprs().first(type), text);
      for (int argument : unit.exprs().operands(type)) {
        spell(unit, argument, text.append('<'));
      }
    } else if (type >= 0) {
      text.append(unit.nameOf(type));
    }
  }

  private List<Decl> find(Decl decl) {
    if (decl.has(CMark.PRESUMED) && !decl.owner().kind().holdsMembers()) {
      // The macro may only use what something else declares.
      Site site =
          new Site(decl.name(), CFacts.ORDINARY, decl.scope(), Exprs.NONE, decl.nameAt() + 1);
      Binding named = binder.rules(decl.unit()).names().lookup(site);
      return counterparts(named.hasDecls() ? named.first() : decl);
    }
    if (decl.has(Flag.LOCAL) && !decl.has(Flag.BODILESS)) {
      return List.of(decl);
    }
    if (decl.kind().isClassLike()) {
      return ofType(decl);
    }
    Decl tag = namesakeTag(decl);
    if (tag != null) {
      return List.of(tag, decl);
    }
    boolean ofEachObject =
        decl.kind() == Kind.FIELD
            && !decl.has(Flag.STATIC)
            && decl.scope().kind() != Kind.EXTENSION;
    return isObjectOrFunction(decl) && !ofEachObject ? linked(decl) : List.of(decl);
  }

  private static boolean isObjectOrFunction(Decl decl) {
    Kind kind = decl.kind();
    // The function that a macro begins is in no space, as its real name is not known.
    boolean named =
        kind == Kind.CONSTRUCTOR || (decl.has(Space.VALUE) && !decl.has(CMark.PRESUMED));
    return named
        && (kind.isFunction()
            || kind == Kind.VARIABLE
            || kind == Kind.CONSTANT
            || kind == Kind.FIELD);
  }

  /** The struct of {@code typedef struct x x}, which to its users is the same thing. */
  private @Nullable Decl namesakeTag(Decl alias) {
    return alias.kind() == Kind.TYPE_ALIAS
            && values.writtenType(alias) instanceof Value.Instance object
            && object.type().qualifiedName().equals(alias.qualifiedName())
            && !object.type().isInLibrary()
        ? object.type()
        : null;
  }

  private List<Decl> ofType(Decl type) {
    Decl definition = definition(type, type.file());
    List<Decl> found =
        type.has(Flag.LOCAL) || definition.isInLibrary()
            ? new ArrayList<>()
            : namesakes(definition, type.file());
    found.removeIf(each -> !definition.equals(namesakeTag(each)));
    found.add(0, definition);
    if (!definition.equals(type)) {
      found.add(type);
    }
    return found;
  }

  private List<Decl> findDefinitions(Decl type, SourceFile asker) {
    List<Decl> found = type.isInLibrary() ? new ArrayList<>() : namesakes(type, asker);
    found.removeIf(
        decl ->
            !decl.kind().isClassLike()
                || decl.has(Flag.BODILESS)
                || decl.has(CMark.SPECIALIZATION) != type.has(CMark.SPECIALIZATION));
    if (found.size() > 1) {
      Preference.keep(found, decl -> includes.reaches(asker, decl.file()));
      Preference.keep(found, decl -> includes.reaches(decl.file(), type.file()));
      Preference.keep(found, decl -> binder.guesses().canLoad(asker, decl.file()));
      found.sort(likelihoods.order());
    }
    return found.isEmpty() ? List.of(system.definition(type, asker)) : found;
  }

  private List<Decl> linked(Decl decl) {
    List<Decl> found = namesakes(decl, decl.file());
    found.removeIf(
        each -> !isObjectOrFunction(each) || each.kind().isFunction() != decl.kind().isFunction());
    if (decl.kind().isFunction() && decl.file().language() != Language.C) {
      keepSameSignature(found, decl);
    }
    if (home(decl) instanceof Value.Namespace) {
      found.removeIf(each -> each.file() != decl.file() && !linksAcrossFiles(decl, each));
      keepConnected(found, decl);
    }
    if (!found.contains(decl)) {
      found.add(0, decl);
    }
    found.sort(likelihoods.order());
    return found;
  }

  private boolean linksAcrossFiles(Decl one, Decl other) {
    return (isLinked(one) && isLinked(other))
        || (one.has(Flag.BODILESS) != other.has(Flag.BODILESS)
            && (includes.reaches(one.file(), other.file())
                || includes.reaches(other.file(), one.file())));
  }

  /**
   * Of the definitions of separate programs, keeps those that share a header with the subject. A
   * test's stand-in is none of production code's.
   */
  private void keepConnected(List<Decl> found, Decl subject) {
    if (found.stream().filter(each -> !each.has(Flag.BODILESS)).count() < 2) {
      return;
    }
    SourceFile own = subject.file();
    List<Decl> prototypes =
        found.stream()
            .filter(each -> each.has(Flag.BODILESS) && includes.reaches(own, each.file()))
            .toList();
    Predicate<Decl> connected =
        each ->
            each.file() == own
                || (binder.guesses().canLoad(own, each.file())
                    && prototypes.stream()
                        .anyMatch(shared -> includes.reaches(each.file(), shared.file())));
    if (found.stream().anyMatch(connected.and(each -> !each.has(Flag.BODILESS)))) {
      found.removeIf(connected.negate());
    }
  }

  /** All that is declared under the same name for the same class or namespace. */
  private List<Decl> namesakes(Decl decl, SourceFile asker) {
    Value home = home(decl);
    String name = decl.name();
    List<Decl> found = new ArrayList<>();
    String holder = "";
    if (home instanceof Value.Instance object) {
      found.addAll(object.type().declared(name));
      holder = object.type().name();
    } else if (home instanceof Value.Namespace namespace) {
      List<SourceFile> files = includes.declaring(namespace.path(), name);
      files.removeIf(file -> decl.has(Flag.PRIVATE) && !Includes.isHeader(file));
      if (includes.modules().isUnit(decl.file())) {
        files.removeIf(file -> includes.modules().isForeign(file, decl.file()));
      }
      if (decl.kind().isClassLike()) {
        Includes.preferDefining(files, name);
      }
      files.remove(decl.file());
      files.sort(nearestTo(asker));
      files.add(0, decl.file());
      files.forEach(
          file -> found.addAll(scopes.inNamespace(binder.unit(file), namespace.path(), name)));
      holder = namespace.path().substring(namespace.path().lastIndexOf('.') + 1);
    }
    if (!holder.isEmpty()) {
      List<SourceFile> files = includes.declaring(Keys.extension(Keys.hash(holder)));
      files.retainAll(includes.declaring(Keys.member(Keys.hash(name))));
      files.stream()
          .flatMap(file -> binder.unit(file).named(name).stream())
          .filter(each -> each.scope().kind() == Kind.EXTENSION && isSameHome(home(each), home))
          .forEach(found::add);
    }
    return found;
  }

  /** An object of the class that a declaration belongs to, or its namespace. */
  private Value home(Decl decl) {
    return decl.owner().kind().holdsMembers()
        ? hierarchy.inside(decl.owner())
        : new Value.Namespace(namespaceOf(decl.scope()));
  }

  private static boolean isSameHome(Value one, Value other) {
    if (one instanceof Value.Instance object && other instanceof Value.Instance known) {
      return object.type().equals(known.type())
          || (known.type().has(CMark.SPECIALIZATION)
              && object.type().qualifiedName().equals(known.type().qualifiedName()));
    }
    return one instanceof Value.Namespace first
        && other instanceof Value.Namespace second
        && first.path().equals(second.path());
  }

  /** Types are compared as they are spelt; where that finds no partner, by their number. */
  private static void keepSameSignature(List<Decl> found, Decl function) {
    String signature = signature(function);
    Map<Boolean, Set<String>> byBodiless =
        found.stream()
            .collect(
                Collectors.partitioningBy(
                    each -> each.has(Flag.BODILESS),
                    Collectors.mapping(Counterparts::signature, Collectors.toSet())));
    boolean bodiless = function.has(Flag.BODILESS);
    Predicate<Decl> isSpare =
        each ->
            !byBodiless.getOrDefault(!bodiless, Set.of()).contains(signature)
                && !byBodiless.getOrDefault(bodiless, Set.of()).contains(signature(each))
                && !each.scope().equals(function.scope())
                && each.has(CMark.CONST) == function.has(CMark.CONST)
                && each.children(Kind.PARAMETER).size() == function.children(Kind.PARAMETER).size();
    found.removeIf(
        each ->
            each.file().language() != Language.C
                && !signature(each).equals(signature)
                && !isSpare.test(each));
  }
}
