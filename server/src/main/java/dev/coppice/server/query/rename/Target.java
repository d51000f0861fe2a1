package dev.coppice.server.query.rename;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Library;
import dev.coppice.server.index.Unit;
import dev.coppice.server.query.navigation.Cursor;
import dev.coppice.server.query.navigation.Place;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What is to be renamed: declarations of one name, or an alias that has a name of its own.
 *
 * @param decls several where they are overloads or parts of one thing
 */
public record Target(Binder binder, List<Decl> decls) {
  /**
   * What the name under a cursor stands for.
   *
   * @throws Refusal if that is nothing that can be renamed
   */
  public static Target at(Cursor cursor) {
    Decl declared = cursor.declared();
    Unit unit = cursor.unit();
    if (declared == null && cursor.reference() < 0) {
      throw new Refusal("there is no name here");
    }
    String name = declared == null ? unit.nameOf(cursor.reference()) : declared.name();
    if (cursor.isOutlined()) {
      throw outlined(name);
    }
    int variable = variableAt(cursor, name);
    Binding binding = variable < 0 ? cursor.binding() : cursor.binder().bind(unit, variable);
    Decl alias = variable < 0 ? declared : aliasOf(unit, variable);
    if (alias != null && hasOwnName(alias)) {
      return of(cursor.binder(), List.of(alias));
    }
    boolean isInShorthand = declared != null && declared.scope().kind() == Kind.OBJECT;
    if (declared != null && declared.kind() != Kind.ALIAS && !(isInShorthand && variable >= 0)) {
      return of(cursor.binder(), List.of(declared));
    }
    if (!binding.hasDecls() && binding.isExact()) {
      throw new Refusal(
          name
              + (binding.value() instanceof Value.Namespace
                  ? " names a package or a namespace"
                  : " is not declared in the workspace"));
    } else if (!binding.isExact()) {
      throw new Refusal("it is not known what " + name + " refers to here");
    }
    Decl first = binding.first();
    if (!first.isInLibrary() && !first.isFile() && !first.origin().name().equals(name)) {
      throw new Refusal(
          name + " stands for " + first.origin().name() + "; rename it where it is declared",
          Place.of(first));
    }
    return of(cursor.binder(), binding.decls().subList(0, 1));
  }

  /**
   * Takes declarations of one name.
   *
   * @throws Refusal if they cannot be renamed, whatever the new name
   */
  public static Target of(Binder binder, List<Decl> decls) {
    List<Decl> meant = new ArrayList<>();
    for (Decl decl : decls) {
      requireOwn(decl);
      boolean bearsTypesName =
          decl.kind() == Kind.CONSTRUCTOR && decl.name().equals(decl.scope().name());
      meant.add(bearsTypesName ? Overrides.typeOf(binder, decl.scope()) : decl.origin());
    }
    return new Target(binder, meant);
  }

  public String name() {
    return decls.get(0).name();
  }

  /** Refuses what the workspace's text does not declare by a name. */
  static void requireOwn(Decl decl) {
    if (decl.has(Flag.OUTLINED)) {
      throw outlined(decl.name());
    } else if (decl.isInLibrary()) {
      Library library = Objects.requireNonNull(decl.file().library());
      throw new Refusal(
          (decl.isFile() ? decl.file().stem() : decl.qualifiedName())
              + " is declared by "
              + (decl.isStub() ? "a library" : "the library " + library.name()));
    } else if (decl.isFile()) {
      throw new Refusal(decl.file().stem() + " is named after its file; move the file instead");
    } else if (decl.kind() == Kind.NAMESPACE || decl.kind() == Kind.SELECTOR) {
      throw new Refusal("the uses of a " + decl.kind().id() + " are not known", Place.of(decl));
    } else if (decl.name().isEmpty() || decl.origin().has(Flag.GENERATED)) {
      throw new Refusal(decl.name() + " is implied by the language or by a framework");
    }
  }

  private static Refusal outlined(String name) {
    return new Refusal("in this language the uses of " + name + " are only matched by name");
  }

  /** The alias that a bare name reaches first in the scopes around it, if it reaches one. */
  static @Nullable Decl aliasOf(Unit unit, int reference) {
    Decl found = nearest(unit, reference);
    return found != null && found.kind() == Kind.ALIAS ? found : null;
  }

  /** The nearest declaration of a bare name in the scopes around it, aliases too. */
  static @Nullable Decl nearest(Unit unit, int reference) {
    Site site = Site.of(unit, reference);
    for (Decl scope = site.scope(); ; scope = scope.scope()) {
      boolean reaches = !scope.kind().holdsMembers();
      for (Decl decl : reaches ? scope.declared(site.name()) : List.<Decl>of()) {
        if (decl.has(site.spaces())
            && !decl.has(Flag.MEMBER_ONLY)
            && decl.kind() != Kind.NARROWING
            && !(decl.has(Flag.AFTER_NAME | Flag.AFTER_END) && decl.nameAt() > site.offset())) {
          return decl;
        }
      }
      if (scope.isFile()) {
        return null;
      }
    }
  }

  /** Whether it is an alias whose name is not at once a reference, as the b of {@code a as b}. */
  static boolean hasOwnName(Decl decl) {
    Unit unit = decl.unit();
    return decl.kind() == Kind.ALIAS
        && Arrays.stream(unit.references(decl.name()))
            .noneMatch(reference -> unit.exprs().offset(reference) == decl.nameAt());
  }

  /** The bare name under a cursor, or -1. In a shorthand, the variable is meant and not the key. */
  private static int variableAt(Cursor cursor, String name) {
    Exprs exprs = cursor.unit().exprs();
    for (int each : cursor.reference() < 0 ? new int[0] : cursor.unit().references(name)) {
      if (exprs.is(each, Op.NAME) && exprs.offset(each) == exprs.offset(cursor.reference())) {
        return each;
      }
    }
    return Exprs.NONE;
  }
}
