package dev.coppice.server.language.c;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.CForms;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Language;
import dev.coppice.worker.facts.Op;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins declarations with their definitions, as the linker would. */
record Counterparts(Globals globals) {
  /** With more files that declare a name, only the nearest are read. */
  private static final int MAX_FILES = 24;

  private static final int MAX_SPELLING_DEPTH = 8;

  List<Decl> of(Decl decl) {
    if (decl.isInLibrary()
        || decl.name().isEmpty()
        || (decl.has(Flag.LOCAL) && !decl.has(Flag.BODILESS))) {
      return List.of(decl);
    }
    if (decl.has(CForms.PRESUMED) || (decl.kind() == Kind.FUNCTION && !decl.has(CForms.ORDINARY))) {
      return decl.owner().kind().isModule() ? ofMacroArgument(decl) : List.of(decl);
    }
    return switch (decl.kind()) {
      case FUNCTION, METHOD, CONSTRUCTOR, VARIABLE, CONSTANT -> linked(decl);
      case FIELD ->
          decl.has(Flag.STATIC) || decl.scope().kind() == Kind.EXTENSION
              ? linked(decl)
              : List.of(decl);
      case CLASS, STRUCT, ENUM -> ofType(decl);
      case TYPE_ALIAS -> {
        Decl tag = namesakeTag(decl);
        yield tag == null ? List.of(decl) : List.of(tag, decl);
      }
      default -> List.of(decl);
    };
  }

  /**
   * The types that a name means, of those that it finds: the definitions of the template itself.
   */
  List<Decl> types(List<Decl> found, SourceFile asker) {
    List<Decl> types = new ArrayList<>(found);
    types.set(0, definition(types.get(0), asker));
    if (!types.get(0).has(Flag.BODILESS)) {
      Globals.dropIfOthers(
          types, decl -> decl.has(Flag.BODILESS) || Globals.isSpecialization(decl));
    }
    return types;
  }

  /** The definition of a type that is only announced; else the declaration itself. */
  Decl definition(Decl type, SourceFile asker) {
    if (!type.has(Flag.BODILESS) || type.isInLibrary()) {
      return type;
    }
    return binder().once("c definition", type, asker.id(), type, () -> findDefinition(type, asker));
  }

  /** The specializations of a class template that stand beside it or are included by the asker. */
  List<Decl> specializations(Decl template, SourceFile asker) {
    return binder()
        .once(
            "c specializations",
            template,
            asker.id(),
            List.of(),
            () -> {
              List<Decl> found = new ArrayList<>(template.owner().declared(template.name()));
              if (template.owner().kind().isModule() && !template.isInLibrary()) {
                String path = template.owner().qualifiedName();
                List<SourceFile> files = globals.declaring(path, template.name());
                files.removeIf(file -> !globals.reach(asker).holds(file));
                found = inNamespace(files, path, template.name());
              }
              found.removeIf(decl -> !Globals.isSpecialization(decl) || decl.has(Flag.BODILESS));
              return found;
            });
  }

  /** The struct of {@code typedef struct x x}, which to its users is the same thing. */
  private @Nullable Decl namesakeTag(Decl alias) {
    return binder().values().writtenType(alias) instanceof Value.Instance object
            && object.type().qualifiedName().equals(alias.qualifiedName())
            && !object.type().isInLibrary()
        ? object.type()
        : null;
  }

  /** What a name that was given to a macro stands for, where something else declares it too. */
  private List<Decl> ofMacroArgument(Decl decl) {
    Site site = new Site(decl.name(), CForms.ORDINARY, decl.scope(), Exprs.NONE, decl.nameAt() + 1);
    Binding named = binder().rules(decl.unit()).names().lookup(site);
    boolean isReal = named.hasDecls() && !named.first().has(CForms.PRESUMED);
    return isReal && decl.has(CForms.PRESUMED) ? of(named.first()) : List.of(decl);
  }

  private List<Decl> ofType(Decl type) {
    Decl definition = definition(type, type.file());
    List<Decl> found = new ArrayList<>(List.of(definition));
    for (Decl each :
        type.has(Flag.LOCAL) ? List.<Decl>of() : namesakes(definition, type.file(), true)) {
      if (each.kind() == Kind.TYPE_ALIAS && definition.equals(namesakeTag(each))) {
        found.add(each);
      }
    }
    if (!definition.equals(type)) {
      found.add(type);
    }
    return found;
  }

  private Decl findDefinition(Decl type, SourceFile asker) {
    List<Decl> found = namesakes(type, asker, true);
    found.removeIf(decl -> !decl.kind().isClassLike() || decl.has(Flag.BODILESS));
    found.removeIf(decl -> Globals.isSpecialization(decl) != Globals.isSpecialization(type));
    if (found.size() > 1) {
      Globals.dropIfOthers(found, decl -> !globals.reach(asker).holds(decl.file()));
      Globals.dropIfOthers(found, decl -> !globals.reach(decl.file()).holds(type.file()));
    }
    return found.isEmpty() ? type : byLikelihood(found).get(0);
  }

  private List<Decl> linked(Decl decl) {
    List<Decl> found = namesakes(decl, decl.file(), false);
    found.removeIf(
        each ->
            each.kind().isFunction() != decl.kind().isFunction()
                || each.kind().isType()
                || each.kind() == Kind.MACRO
                || each.kind() == Kind.ALIAS
                || each.has(CForms.PRESUMED)
                || each.kind() == Kind.NAMESPACE
                || each.kind() == Kind.ENUM_MEMBER);
    if (decl.kind().isFunction()) {
      keepSameSignature(found, decl);
    }
    if (home(decl) instanceof Value.Namespace) {
      found.removeIf(each -> each.file() != decl.file() && !linksAcrossFiles(decl, each));
      keepConnected(found, decl);
    }
    if (!found.contains(decl)) {
      found.add(0, decl);
    }
    return byLikelihood(found);
  }

  private boolean linksAcrossFiles(Decl one, Decl other) {
    if (Globals.isLinked(one) && Globals.isLinked(other)) {
      return true;
    }
    return one.has(Flag.BODILESS) != other.has(Flag.BODILESS)
        && (globals.reach(one.file()).holds(other.file())
            || globals.reach(other.file()).holds(one.file()));
  }

  /** Of the definitions of separate programs, keeps those that share a header with the subject. */
  private void keepConnected(List<Decl> found, Decl subject) {
    if (found.stream().filter(each -> !each.has(Flag.BODILESS)).count() < 2) {
      return;
    }
    Reach own = globals.reach(subject.file());
    List<Decl> prototypes = new ArrayList<>(found);
    prototypes.removeIf(each -> !each.has(Flag.BODILESS) || !own.holds(each.file()));
    List<Decl> kept = new ArrayList<>(found);
    kept.removeIf(
        each -> {
          Reach reach = globals.reach(each.file());
          return each.file() != subject.file()
              && prototypes.stream().noneMatch(prototype -> reach.holds(prototype.file()));
        });
    if (kept.stream().anyMatch(each -> !each.has(Flag.BODILESS))) {
      found.retainAll(kept);
    }
  }

  private List<Decl> byLikelihood(List<Decl> decls) {
    return globals.likelihoods().sorted(Binding.ofDecls(decls)).decls();
  }

  /** All that is declared under the same name for the same class or namespace. */
  private List<Decl> namesakes(Decl decl, SourceFile asker, boolean definitionsOnly) {
    Value home = home(decl);
    String name = decl.name();
    List<Decl> found = new ArrayList<>();
    String holder = "";
    if (home instanceof Value.Instance object) {
      found.addAll(object.type().declared(name));
      holder = object.type().name();
    } else if (home instanceof Value.Namespace namespace) {
      List<SourceFile> files = globals.declaring(namespace.path(), name);
      if (decl.has(Flag.PRIVATE)) {
        files.removeIf(file -> !Globals.isHeader(file));
      }
      files = definitionsOnly ? Globals.defining(files, name) : files;
      files = new ArrayList<>(Globals.nearest(files, asker, MAX_FILES));
      files.remove(decl.file());
      files.add(0, decl.file());
      found = inNamespace(files, namespace.path(), name);
      holder = namespace.path().substring(namespace.path().lastIndexOf('.') + 1);
    }
    if (!holder.isEmpty()) {
      List<SourceFile> files = globals.declaring(Keys.extension(Keys.hash(holder)));
      files.retainAll(globals.declaring(Keys.member(Keys.hash(name))));
      for (SourceFile file : files) {
        for (Decl each : binder().unit(file).named(name)) {
          if (each.scope().kind() == Kind.EXTENSION && isSameHome(home(each), home)) {
            found.add(each);
          }
        }
      }
    }
    return found;
  }

  private List<Decl> inNamespace(List<SourceFile> files, String path, String name) {
    List<Decl> found = new ArrayList<>();
    for (SourceFile file : files) {
      found.addAll(binder().scopes().inNamespace(binder().unit(file), path, name));
    }
    return found;
  }

  /** An object of the class that a declaration belongs to, or its namespace. */
  private Value home(Decl decl) {
    Decl owner = decl.owner();
    if (owner.kind().holdsMembers()) {
      return binder().hierarchy().inside(owner);
    }
    while (!owner.kind().isModule()) {
      owner = owner.owner();
    }
    return new Value.Namespace(owner.qualifiedName());
  }

  private static boolean isSameHome(Value one, Value other) {
    if (one instanceof Value.Instance object && other instanceof Value.Instance known) {
      return object.type().equals(known.type())
          || (Globals.isSpecialization(known.type())
              && object.type().qualifiedName().equals(known.type().qualifiedName()));
    }
    return one instanceof Value.Namespace first
        && other instanceof Value.Namespace second
        && first.path().equals(second.path());
  }

  /** Types are compared as they are spelt; where that finds no partner, by their number. */
  private static void keepSameSignature(List<Decl> found, Decl function) {
    if (function.file().language() == Language.C) {
      return;
    }
    String signature = signature(function);
    List<String> own = new ArrayList<>();
    for (Decl each : found) {
      if (each.has(Flag.BODILESS) == function.has(Flag.BODILESS)) {
        own.add(signature(each));
      }
    }
    boolean matched =
        found.stream()
            .anyMatch(
                each ->
                    each.has(Flag.BODILESS) != function.has(Flag.BODILESS)
                        && signature(each).equals(signature));
    int count = function.children(Kind.PARAMETER).size();
    found.removeIf(
        each -> {
          String other = signature(each);
          boolean spare =
              !matched
                  && !each.scope().equals(function.scope())
                  && each.has(CForms.CONST) == function.has(CForms.CONST)
                  && !own.contains(other)
                  && each.children(Kind.PARAMETER).size() == count
                  && (each.has(Flag.BODILESS) || function.has(Flag.BODILESS));
          return !other.equals(signature) && !spare && each.file().language() != Language.C;
        });
  }

  static String signature(Decl function) {
    StringBuilder text = new StringBuilder(function.has(CForms.CONST) ? "const" : "");
    for (Decl parameter : function.children(Kind.PARAMETER)) {
      spell(parameter.unit(), parameter.typeExpr(), text.append(','), 0);
    }
    return text.toString();
  }

  private static void spell(Unit unit, int type, StringBuilder text, int depth) {
    Exprs exprs = unit.exprs();
    if (type < 0 || depth > MAX_SPELLING_DEPTH) {
      return;
    }
    if (exprs.op(type) != Op.APPLY) {
      text.append(unit.nameOf(type));
      return;
    }
    spell(unit, exprs.first(type), text, depth + 1);
    for (int argument : exprs.operands(type)) {
      spell(unit, argument, text.append('<'), depth + 1);
    }
  }

  private Binder binder() {
    return globals.binder();
  }
}
