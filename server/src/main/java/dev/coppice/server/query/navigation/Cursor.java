package dev.coppice.server.query.navigation;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.Languages;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Range;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The name at a position, with a binder to ask about it. It may be both a reference and a
 * declaration, as in an import or a shorthand property.
 *
 * @param reference an expression of the unit, or -1
 */
public record Cursor(Binder binder, Unit unit, int offset, int reference, @Nullable Decl declared) {
  /** Takes a 0-based line and UTF-16 column. */
  public static Cursor at(Snapshot snapshot, SourceFile file, int line, int column) {
    Binder binder = Languages.binder(snapshot);
    Unit unit = binder.unit(file);
    int offset = unit.lines().offsetOf(line, column);
    if (line >= unit.lines().count()) {
      return new Cursor(binder, unit, offset, Exprs.NONE, null);
    }
    int reference = unit.referenceAt(offset);

    Decl declared =
        offset == 0 && file.language().isComponent() ? unit.root() : unit.declarationAt(offset);
    if (reference < 0 && declared == null && file.language().hasDollarSigns()) {
      // A variable's name starts after its dollar sign.
      int next = unit.referenceAt(offset + 1);
      Decl nextDeclared = unit.declarationAt(offset + 1);
      boolean isVariable =
          next >= 0 && unit.exprs().op(next) == Op.NAME && unit.exprs().spaces(next) == Space.VALUE;
      reference = isVariable ? next : Exprs.NONE;
      declared = nextDeclared != null && nextDeclared.has(Space.VALUE) ? nextDeclared : null;
    }
    if (reference >= 0 && declared != null) {
      // Between two names, the cursor belongs to the one that starts there.
      int referenceAt = unit.exprs().offset(reference);
      reference = referenceAt < declared.nameAt() ? Exprs.NONE : reference;
      declared = referenceAt > declared.nameAt() ? null : declared;
    }
    return new Cursor(binder, unit, offset, reference, declared);
  }

  /** Where the name stands, if there is one. */
  public @Nullable Range range() {
    return reference >= 0
        ? unit.rangeOf(reference)
        : declared == null ? null : declared.nameRange();
  }

  /** What the name leads to. */
  public Binding binding() {
    Binding used = reference < 0 ? Binding.ABSENT : binder.bindOrGuess(unit, reference);
    if (used.state() == Binding.State.BOUND || declared == null) {
      return used;
    }
    return declared.kind() == Kind.ALIAS
        ? binder.target(declared, Space.ANY)
        : Binding.of(declared);
  }

  /** The workspace's declarations that the name leads to. */
  public List<Decl> targets() {
    Binding binding = binding();
    List<Decl> decls = binding.decls();
    if (!decls.isEmpty() && decls.get(0).isOutside()) {
      return List.of();
    }
    decls.removeIf(Decl::isOutside);
    return decls;
  }

  /** The declarations whose uses are meant: the one under the cursor, before any that it names. */
  public List<Decl> subjects() {
    if (declared != null && declared.kind() != Kind.ALIAS) {
      return List.of(declared);
    }
    List<Decl> targets = targets();
    if (binding().state() == Binding.State.GUESSED && targets.size() > 1) {
      return List.of();
    }
    return targets;
  }

  /** The constructors of its own that a type's name runs, where that name is called. */
  public static List<Decl> constructors(Binder binder, Unit unit, int reference, Decl type) {
    List<Decl> own = new ArrayList<>();
    int call = unit.exprs().second(reference);
    if (call >= 0 && type.kind().isType()) {
      for (Found target : binder.calls().targets(unit, call)) {
        if (target.decl().scope().name().equals(type.name()) && !target.decl().isOutside()) {
          own.add(target.decl());
        }
      }
    }
    return own;
  }
}
