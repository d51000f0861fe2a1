package dev.coppice.server.language.script;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.bind.rename.Occurrence;
import dev.coppice.server.bind.rename.RenameRules;
import dev.coppice.server.bind.rename.SerializedTypes;
import dev.coppice.server.bind.rename.SourceText;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.ScriptFacts;
import dev.coppice.worker.facts.Space;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells whether objects with some member may come from, or go to, code that is not renamed. */
final class ObjectFlows {
  private static final Set<String> SERIALIZERS = Set.of("stringify", "json", "postMessage");

  private final Binder binder;
  private final RenameRules rules;

  ObjectFlows(Binder binder, RenameRules rules) {
    this.binder = binder;
    this.rules = rules;
  }

  /** Why other code may read or write a member; null if the workspace does all of both. */
  @Nullable String whyOpen(Decl member, List<Occurrence> uses) {
    Decl holder = member.scope();
    boolean isData = holder.kind() == Kind.INTERFACE || holder.kind() == Kind.OBJECT;
    if (isData && uses.stream().noneMatch(this::gives) && isUsed(uses)) {
      return "is never set in the workspace, so its objects come from outside";
    } else if (isData
        && uses.stream().anyMatch(this::gives)
        && uses.stream().noneMatch(this::reads)) {
      return "is never read in the workspace, so other code may read it";
    } else if (!member.kind().isFunction()
        && SerializedTypes.include(binder, holder, SERIALIZERS, Set.of())) {
      return "is serialized under its name";
    }
    Set<Unit> units = new LinkedHashSet<>();
    uses.forEach(use -> units.add(use.unit()));
    if (!holder.name().isEmpty()) {
      binder.snapshot().mentioning(holder.name()).forEach(file -> units.add(binder.unit(file)));
    }
    return units.stream().anyMatch(unit -> handsOver(unit, member))
        ? "may be read by a library that is given its object"
        : null;
  }

  private static boolean isUsed(List<Occurrence> uses) {
    return uses.stream().anyMatch(Occurrence::isUse);
  }

  /** Whether it gives the member a value: in a literal, a class, an assignment or an attribute. */
  private boolean gives(Occurrence use) {
    return use.declared().stream()
            .anyMatch(
                decl ->
                    decl.scope().kind() == Kind.CLASS
                        || decl.scope().has(ScriptFacts.ScriptMark.LITERAL))
        || (use.isUse() && !reads(use));
  }

  private boolean reads(Occurrence use) {
    Exprs exprs = use.unit().exprs();
    if (!use.declared().isEmpty()
        || use.references().isEmpty()
        || exprs.isWrite(use.references().get(0).expr())) {
      return false;
    }
    SourceText text = rules.text(use.unit());
    // An attribute follows a tag's name or another attribute; a pattern's key, a brace or a comma.
    int before = text.previous(use.offset());
    return use.part() == Occurrence.Part.KEY
        || text.at(use.end()) == ':'
        || text.at(before) == '.'
        || text.literalAt(use.offset()) != null
        || use.unit().file().language().isComponent();
  }

  /**
   * Whether a call gives such an object to a function that is unknown, or that wants the member.
   */
  private boolean handsOver(Unit unit, Decl member) {
    Exprs exprs = unit.exprs();
    Site site = Site.hidden(member.name(), Space.VALUE, unit.root());
    for (int call = 0; call < exprs.count(); call++) {
      int[] arguments = exprs.is(call, Op.CALL) ? exprs.operands(call) : new int[0];
      for (int i = 0; i < arguments.length; i++) {
        boolean isObject =
            exprs.is(arguments[i], Op.NAME)
                || exprs.is(arguments[i], Op.MEMBER)
                || exprs.is(arguments[i], Op.CALL)
                || exprs.is(arguments[i], Op.NARROWED);
        if (isObject
            && memberOf(binder.values().of(unit, arguments[i]), site).decls().contains(member)
            && (binder.calls().targets(unit, call).isEmpty()
                || memberOf(binder.calls().expected(unit, call, i), site).decls().stream()
                    .anyMatch(Decl::isInLibrary))) {
          return true;
        }
      }
    }
    return false;
  }

  /** The member of an object, or of the items of an array. */
  private Binding memberOf(Value object, Site site) {
    Binding own = binder.member(object, site);
    List<Value> items = binder.values().typeArguments(object);
    return own.hasDecls() || items.size() != 1 ? own : binder.member(items.get(0), site);
  }
}
