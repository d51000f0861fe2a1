package dev.coppice.server.language.script;

import com.google.common.collect.Iterables;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.CompletionRules;
import dev.coppice.server.bind.Hierarchy.Layer;
import dev.coppice.server.bind.RuleSet;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Unit;
import dev.coppice.worker.facts.Exprs;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.ScriptFacts;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The names to complete that no scope or supertype lists: globals, merged and mapped ones. */
final class ScriptCompletion extends RuleSet implements CompletionRules {
  private final TypeSystem types;
  private final ScriptNames names;
  private final Globals globals;

  ScriptCompletion(TypeSystem types, ScriptNames names, Globals globals) {
    super(types.binder());
    this.types = types;
    this.names = names;
    this.globals = globals;
  }

  /** Before anything is typed, thousands of globals would only crowd out the names nearby. */
  @Override
  public List<String> globalNames(Site site, Predicate<String> wanted) {
    return wanted.test("") ? List.of() : globals.names(site.unit());
  }

  /** The namespaces that merge with a scope, and what a module exports as a whole. */
  @Override
  public List<Value> impliedReceivers(Decl scope, Site site) {
    List<Value> found = new ArrayList<>();
    Binding whole = names.whole(scope, Space.ANY);
    for (Decl each : Iterables.concat(types.merging.parts(scope), whole.decls())) {
      if (each.kind() == Kind.MODULE && !each.equals(scope)) {
        found.add(new Value.Module(each));
      }
    }
    found.add(values.of(whole));
    return found;
  }

  @Override
  public List<String> extensionNames(Site site) {
    Exprs exprs = site.unit().exprs();
    Set<Decl> holders = new LinkedHashSet<>();
    if (exprs.is(site.reference(), Op.MEMBER)) {
      addHolders(values.of(site.unit(), exprs.first(site.reference())), site.unit(), holders);
    }
    return holders.stream().flatMap(holder -> holder.children().stream()).map(Decl::name).toList();
  }

  @Override
  public boolean isOffered(Decl decl, Site site) {
    return !decl.name().equals(ScriptFacts.INDEXED);
  }

  /** Adds the scopes whose members a value may have, through any number of mapped types. */
  private void addHolders(Value value, Unit asker, Set<Decl> holders) {
    if (!binder.budget().enter()) {
      return;
    }
    for (Value option : types.computed.apparent(value).options()) {
      if (option instanceof Value.Callable function) {
        holders.addAll(types.merging.parts(function.overloads().get(0).decl()));
      }
      for (Layer layer : types.ancestry(option, asker).layers()) {
        holders.add(layer.holder());
        if (MappedTypes.isMapped(layer)) {
          addHolders(types.mapped.source(layer.holder(), layer.with()), asker, holders);
        }
      }
    }
    binder.budget().leave();
  }
}
