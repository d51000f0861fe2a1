package dev.coppice.server.bind;

import dev.coppice.server.index.Decl;
import dev.coppice.server.index.FileTable;
import dev.coppice.server.index.Unit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where an object's members come from. {@link Members} and {@link Hierarchy} have the steps. */
public interface MemberRules extends Hooks {
  default Binding member(Value receiver, Site site) {
    return binder().members().of(receiver, site);
  }

  /** Whether a site may use a member. One that it may not use hides nothing. */
  default boolean isAccessible(Decl member, Site site) {
    return true;
  }

  /** The next receiver to try for a member that this one lacks, as through a smart pointer. */
  default @Nullable Value delegate(Value receiver, Site site) {
    return null;
  }

  /** The supertypes of a type or an extension, or the bounds of a variable, implied ones too. */
  default List<Value> supertypes(Decl decl) {
    return binder().hierarchy().writtenSupertypes(decl);
  }

  /** The other declarations of a type that is declared in parts. Each counts as an extension. */
  default List<Decl> otherParts(Decl type) {
    return List.of();
  }

  /**
   * The library files that may hold extensions which bear a name, for code in {@code asker}. It is
   * asked for each lookup, so the tables should be kept.
   */
  default List<FileTable> libraryExtensions(String name, Unit asker) {
    return List.of();
  }

  /** Further library files that may extend a type, whoever asks, such as those of its package. */
  default List<FileTable> libraryExtensions(Decl type) {
    return List.of();
  }

  /** Whether an extension that bears a type's name extends that very type. */
  default boolean isExtensionOf(Decl extension, Decl type) {
    return binder().hierarchy().inside(extension) instanceof Value.Instance extended
        && extended.type().equals(type);
  }

  /**
   * The few members to offer for a reference whose receiver is unknown, the likeliest first. They
   * are only ever shown as possible, and those that {@link Guesses#mayMean} rules out are dropped.
   */
  default List<Decl> guess(Unit unit, int reference) {
    return binder().guesses().nearby(unit, reference);
  }
}
