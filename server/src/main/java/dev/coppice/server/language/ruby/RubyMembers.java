package dev.coppice.server.language.ruby;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Found;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Substitution;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Nearness;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Kind;
import dev.coppice.worker.facts.RubyForms;
import dev.coppice.worker.facts.Space;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds constants, methods and instance variables along a class's ancestors, for one binder. */
final class RubyMembers {
  /** A call that more classes than this might answer says too little. */
  private static final int MAX_HOSTS = 12;

  private final Binder binder;
  private final RubyResolver resolver;
  private final Constants constants;

  RubyMembers(Binder binder, RubyResolver resolver) {
    this.binder = binder;
    this.resolver = resolver;
    this.constants = resolver.constants();
  }

  /** The paths of the constants that a declaration is or is in, innermost first. */
  List<String> nesting(Decl decl) {
    StringBuilder within = new StringBuilder();
    for (Decl at = decl; !at.isFile(); at = at.scope()) {
      if (at.kind().isClassLike() || at.kind() == Kind.CONSTANT) {
        String qualifier = at.scope().kind() == Kind.EXTENSION ? at.scope().name() : "";
        within.insert(0, " " + Constants.written(qualifier, at.name()));
      }
    }
    return within.length() > RubyForms.MAX_NESTING
        ? List.of()
        : constants.nesting(within.toString());
  }

  String pathOf(Decl decl) {
    List<String> nesting = nesting(decl);
    return nesting.isEmpty() ? "" : nesting.get(0);
  }

  /** Whose methods a value has, if that is known. */
  Constants.@Nullable Side sideOf(Value value) {
    Value object = value instanceof Value.Type ? value.instance() : value;
    boolean singleton = value instanceof Value.Type;
    if (object instanceof Value.Instance instance) {
      return new Constants.Side(pathOf(instance.type()), singleton);
    }
    if (object instanceof Value.Variable receiver) {
      return new Constants.Side(pathOf(receiver.of()), singleton);
    }
    if (object instanceof Value.Namespace module) {
      return new Constants.Side(module.path(), true);
    }
    return object instanceof Value.External outside
        ? new Constants.Side(outside.name(), singleton)
        : null;
  }

  /** The constant at a path. */
  Binding constant(@Nullable String path, Site site) {
    if (path == null || Core.CLASSES.contains(path)) {
      boolean core = Core.CLASSES.contains(site.name());
      return Binding.to(new Value.External(core ? site.name() : "", "").asType());
    }
    SourceFile home = resolver.home(path, site.file());
    List<Decl> found = home == null ? List.of() : declarations(home, path);
    return found.isEmpty() ? Binding.to(new Value.Namespace(path)) : Binding.of(found.get(0));
  }

  List<Decl> declarations(SourceFile known, String path) {
    SourceFile file = binder.snapshot().file(known.id());
    String name = path.substring(path.lastIndexOf(':') + 1);
    List<Decl> found = file == null ? new ArrayList<>() : binder.unit(file).named(name);
    found.removeIf(
        decl ->
            !decl.has(Space.TYPE) || decl.kind() == Kind.EXTENSION || !pathOf(decl).equals(path));
    return found;
  }

  /** The first member along a side's chain, or along what follows {@code after} in it. */
  Binding inherited(Value receiver, Constants.Side side, Site site, boolean after) {
    List<Constants.Side> chain = new ArrayList<>(constants.chain(side));
    if (after) {
      chain.subList(0, chain.indexOf(side) + 1).clear();
    }
    if (side.singleton() && !after) {
      // What a mixin declares for itself may be meant for its hosts, as in an included block.
      for (Constants.Side mixin : constants.chain(new Constants.Side(side.path(), false))) {
        chain.add(new Constants.Side(mixin.path(), true));
      }
    }
    for (String root : side.singleton() ? List.of("Class", "Module") : List.<String>of()) {
      chain.add(new Constants.Side(root, false));
    }
    chain.add(new Constants.Side("Object", false));
    chain.add(new Constants.Side("Kernel", false));
    for (Constants.Side each : chain) {
      List<Decl> found = declared(each, site);
      if (!found.isEmpty()) {
        return seenOn(receiver, found);
      }
    }
    return Binding.ABSENT;
  }

  /** A member that only the classes below a side have, as where a mixin calls its host's method. */
  Binding ofHeirs(Value receiver, Constants.Side side, boolean singleton, Site site) {
    Set<Decl> found = new LinkedHashSet<>();
    for (Constants.Side heir : constants.heirs(side)) {
      Constants.Side asked = singleton ? new Constants.Side(heir.path(), true) : heir;
      found.addAll(inherited(receiver, asked, site, false).decls());
      if (found.size() > MAX_HOSTS) {
        return Binding.ABSENT;
      }
    }
    List<Decl> sorted = new ArrayList<>(found);
    Path from = site.file().path();
    sorted.sort(
        Comparator.comparing((Decl decl) -> -Nearness.shared(decl.file().path(), from))
            .thenComparing(decl -> decl.file().path())
            .thenComparing(Decl::id));
    return seenOn(receiver, sorted);
  }

  /** An assignment calls {@code name=}, which an attribute declares as {@code name}. */
  static List<String> spellings(Site site) {
    return site.spaces() == RubyForms.WRITER
        ? List.of(site.name() + "=", site.name())
        : List.of(site.name());
  }

  private static Binding seenOn(Value receiver, List<Decl> members) {
    List<Found> found = new ArrayList<>();
    for (Decl decl : members) {
      found.add(new Found(decl, Substitution.EMPTY.plus(decl.scope(), receiver.instance()), true));
    }
    return Binding.of(found);
  }

  /** What one side declares, in any of the files that reopen it; the asker's own file first. */
  private List<Decl> declared(Constants.Side side, Site site) {
    List<Decl> found = new ArrayList<>();
    List<SourceFile> parts = constants.files(side.path());
    for (String name : spellings(site)) {
      Set<Integer> declaring = parts.isEmpty() ? Set.of() : declaring(name);
      for (SourceFile part : parts) {
        boolean own = part.id() == site.file().id();
        SourceFile file = own ? site.file() : binder.snapshot().file(part.id());
        if (file != null && (own || declaring.contains(part.id()))) {
          found.addAll(own ? 0 : found.size(), declaredIn(binder.unit(file), name, side, site));
        }
      }
    }
    return found;
  }

  private List<Decl> declaredIn(Unit unit, String name, Constants.Side side, Site site) {
    List<Decl> found = unit.named(name);
    found.removeIf(
        decl ->
            !decl.has(site.spaces())
                || !decl.has(Flag.SYMBOL)
                || decl.has(Flag.MEMBER_ONLY)
                || !decl.scope().kind().isClassLike()
                || (decl.has(Flag.STATIC) != side.singleton() && !decl.has(RubyForms.BOTH_SIDES))
                || !pathOf(decl.scope()).equals(side.path()));
    Collections.reverse(found); // A later definition replaces an earlier one.
    return found;
  }

  private Set<Integer> declaring(String name) {
    return binder.once(
        "declaring",
        name,
        0,
        Set.of(),
        () -> {
          Set<Integer> ids = new HashSet<>();
          for (SourceFile file : binder.snapshot().declaring(Keys.member(Keys.hash(name)))) {
            ids.add(file.id());
          }
          return ids;
        });
  }
}
