package dev.coppice.server.query.assist;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Hierarchy;
import dev.coppice.server.bind.Rules;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.FileGroups;
import dev.coppice.server.index.FileTable;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.query.search.Hit;
import dev.coppice.server.query.search.SymbolSearch;
import dev.coppice.server.resolve.Edges;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.Space;
import dev.coppice.worker.facts.Symbols;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Collects the names that might complete a prefix, nearest first, without asking if they are in
 * reach.
 */
final class Suggestions {
  /** How many names to take from all over the workspace. Typing on brings the others. */
  private static final int FROM_WORKSPACE = 400;

  private static final int FROM_SEARCH = 30;

  private final Binder binder;
  private final Site site;
  private final String prefix;
  private final Predicate<String> completes;
  private final Set<String> names = new LinkedHashSet<>();
  private final Set<Decl> listed = new HashSet<>();

  Suggestions(Binder binder, Site site, String prefix) {
    this.binder = binder;
    this.site = site;
    this.prefix = prefix;
    this.completes = SymbolSearch.byWordStarts(prefix);
  }

  Set<String> names() {
    return names;
  }

  void addInScope() {
    for (Decl scope = site.scope(); ; scope = scope.scope()) {
      if (scope.kind().holdsMembers()) {
        addMembers(new Value.Variable(scope));
      }
      binder
          .rules(site.unit())
          .completion()
          .impliedReceivers(scope, site)
          .forEach(this::addMembers);
      addChildren(scope);
      if (scope.isFile()) {
        break;
      }
    }
    addNearby();
    Unit library = binder.rules(site.unit()).stubs();
    if (library != null && !prefix.isEmpty()) {
      addChildren(library.root());
    }
    if (!prefix.isEmpty()) {
      addFromSearch(prefix);
      binder.rules(site.unit()).completion().globalNames(site, completes).forEach(this::add);
    }
  }

  void addMembers(Value receiver) {
    addDeclaredIn(receiver);
    boolean isObject =
        !(receiver instanceof Value.Module
            || receiver instanceof Value.Namespace
            || receiver instanceof Value.Type);
    if (isObject && receiver.isKnown()) {
      binder.rules(site.unit()).completion().extensionNames(site).forEach(this::add);
    }
  }

  private void addDeclaredIn(Value receiver) {
    if (receiver instanceof Value.Module module) {
      if (!listed.contains(module.scope())) {
        addChildren(module.scope());
        binder
            .rules(site.unit())
            .completion()
            .impliedReceivers(module.scope(), site)
            .forEach(this::addDeclaredIn);
      }
    } else if (receiver instanceof Value.Namespace namespace) {
      addNamespace(namespace);
    } else if (receiver instanceof Value.Union union) {
      union.options().forEach(this::addDeclaredIn);
    } else if (receiver.isKnown()) {
      Rules rules = binder.rules(site.unit());
      Value object = receiver instanceof Value.Type ? receiver.instance() : receiver;
      int before = listed.size();
      for (Hierarchy.Layer layer : binder.hierarchy().of(object, site.unit()).layers()) {
        addChildren(layer.holder());
      }
      if (listed.size() == before) {
        return;
      } // It has been here before, and may be going in a circle.
      if (object != receiver && object instanceof Value.Instance instance) {
        rules.completion().impliedReceivers(instance.type(), site).forEach(this::addDeclaredIn);
      }
      Value next = rules.members().delegate(object, site);
      addDeclaredIn(next == null ? Value.UNKNOWN : next);
    }
  }

  private void addChildren(Decl scope) {
    for (Decl child : listed.add(scope) ? scope.children() : List.<Decl>of()) {
      if (child.kind() == Kind.WILDCARD) {
        addDeclaredIn(binder.values().of(child.unit(), child.valueExpr()));
      } else if (child.kind() != Kind.CONSTRUCTOR
          && !(child.isStub() && child.name().startsWith("$"))) {
        add(child.name());
      }
      if (child.has(Flag.TRANSPARENT)) {
        addChildren(child);
      }
    }
  }

  private void addNamespace(Value.Namespace namespace) {
    List<SourceFile> files = inPackage(namespace.path());
    files.removeIf(file -> namespace.folder() != null && !file.folder().equals(namespace.folder()));
    addTopLevel(files);
    if (files.isEmpty() && namespace.folder() == null) {
      addFromSearch(namespace.path() + "." + prefix);
    }
    Rules rules = binder.rules(site.unit());
    for (FileTable table : rules.names().libraryFiles(namespace, site.asking("", Space.ANY))) {
      table.files().forEach(file -> addInNamespace(binder.unit(file).root(), namespace.path()));
    }
    rules.completion().libraryNames(namespace, site, completes).forEach(this::add);
  }

  /** What a file or one of its namespaces declares in the namespace with this path. */
  private void addInNamespace(Decl scope, String path) {
    String own = scope.qualifiedName();
    if (own.equals(path)) {
      addChildren(scope);
    }
    if (path.startsWith(own)) {
      for (Decl child : scope.children()) {
        if (child.kind() == Kind.NAMESPACE || child.has(Flag.TRANSPARENT)) {
          addInNamespace(child, path);
        }
      }
    }
  }

  /** The files beside this one and those that it imports, whose names may need no import. */
  private void addNearby() {
    List<SourceFile> files = inPackage(site.file().summary().packageName());
    for (int edge : binder.edges().of(site.file())) {
      Optional.ofNullable(binder.snapshot().file(Edges.target(edge))).ifPresent(files::add);
    }
    addTopLevel(files);
  }

  private List<SourceFile> inPackage(String name) {
    return name.isEmpty() ? new ArrayList<>() : FileGroups.inPackage(binder.snapshot(), name);
  }

  private void addTopLevel(List<SourceFile> files) {
    files.sort(Snapshot.BY_PATH);
    for (SourceFile file : files) {
      Symbols symbols = file.summary().symbols();
      for (int row = 0; row < symbols.count() && names.size() < FROM_WORKSPACE; row++) {
        int container = symbols.container(row);
        if (container < 0 || symbols.kind(container) == Kind.NAMESPACE) {
          add(symbols.names().get(row));
        }
      }
    }
  }

  private void addFromSearch(String query) {
    Snapshot snapshot = binder.snapshot();
    List<Hit> hits =
        query.equals(prefix)
            ? SymbolSearch.completing(snapshot, query, FROM_SEARCH, any -> true)
            : SymbolSearch.find(snapshot, query, FROM_WORKSPACE);
    hits.forEach(hit -> add(hit.name()));
  }

  private void add(String name) {
    int wordEnd = name.length() - (name.endsWith("?") || name.endsWith("!") ? 1 : 0);
    if (!name.isEmpty() && Drafts.nameStart(name, wordEnd) <= 1 && completes.test(name)) {
      names.add(name);
    }
  }
}
