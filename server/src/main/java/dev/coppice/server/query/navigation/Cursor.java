package dev.coppice.server.query.navigation;

import dev.coppice.server.bind.Answer;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Budget;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Gaps;
import dev.coppice.server.index.LibraryStatus;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.language.Languages;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Feature;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Range;
import dev.coppice.worker.facts.Space;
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
  public static Cursor at(Snapshot snapshot, Budget budget, SourceFile file, int line, int column) {
    Binder binder = Languages.binder(snapshot, budget);
    Unit unit = binder.unit(file);
    int offset = unit.lines().offsetOf(line, column);
    if (line >= unit.lines().count()) {
      return new Cursor(binder, unit, offset, Exprs.NONE, null);
    }
    int reference = unit.referenceAt(offset);

    Decl declared =
        offset == 0 && file.language().isComponent() ? unit.root() : unit.declarationAt(offset);
    if (reference < 0 && declared == null && file.language().has(Feature.DOLLAR_VARIABLES)) {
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

  /** Whether the name is one of an outline language, of which no use is exact. */
  public boolean isOutlined() {
    return unit.file().language().has(Feature.OUTLINE)
        || (declared != null && declared.has(Flag.OUTLINED));
  }

  /** Where the name stands, if there is one. */
  public @Nullable Range range() {
    return reference >= 0
        ? unit.rangeOf(reference)
        : declared == null ? null : declared.nameRange();
  }

  /** What the rules bind the name to, without guessing. */
  public Binding binding() {
    Binding used = reference < 0 ? Binding.ABSENT : binder.bind(unit, reference);
    if (used.isExact() || declared == null) {
      return used;
    }
    return declared.kind() == Kind.ALIAS
        ? binder.target(declared, Space.ANY)
        : Binding.of(declared);
  }

  /** The declarations that the name leads to. A stub is none to show. */
  public Answer<Decl> targets() {
    Answer<Decl> all =
        reference >= 0 && declared == null ? binder.resolve(unit, reference) : binding().answer();
    return !all.isEmpty() && all.best().get(0).isStub()
        ? Answer.none()
        : all.filter(decl -> !decl.isStub());
  }

  /** The declarations whose uses are meant: the one under the cursor, before any that it names. */
  public Answer<Decl> subjects() {
    return declared != null && declared.kind() != Kind.ALIAS
        ? Answer.exactly(List.of(declared))
        : targets();
  }

  /** Adds to an answer about this name the causes for which it may lack something. */
  public <T> Answer<T> qualify(Answer<T> answer) {
    if (answer.exact().isEmpty() && reference >= 0 && !binding().isExact()) {
      answer = answer.lacking(Gaps.in(binder.snapshot(), binder.rules(unit)::isKin));
      if (answer.isEmpty() && binder.isUndecided(unit, reference)) {
        answer = answer.lacking(List.of("the receiver's type is unknown"));
      }
    }
    if (answer.isEmpty()
        && reference >= 0
        && binding().isExact()
        && !(binding().value() instanceof Value.Namespace)) {
      for (LibraryStatus each : binder.snapshot().environment().statuses()) {
        if (!each.missing().isEmpty() && binder.rules(unit).isKin(each.language())) {
          answer = answer.lacking(List.of(each.complaint()));
        }
      }
    }
    return answer.lacking(binder.budget().causes());
  }

  /** The constructors of its own that a type's name runs, where that name is called. */
  static Answer<Decl> constructors(Binder binder, Unit unit, int reference, Decl type) {
    int call = unit.exprs().callOf(reference);
    return call < 0 || !type.kind().isType()
        ? Answer.none()
        : binder
            .calls()
            .called(unit, call)
            .answer()
            .filter(each -> each.scope().name().equals(type.name()) && !each.isStub());
  }
}
