package dev.coppice.server.language.ruby;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.bind.Site;
import dev.coppice.server.bind.Value;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.language.ruby.Constants.Side;
import dev.coppice.server.resolve.PathProbe;
import dev.coppice.worker.facts.Flag;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.RubyFacts;
import dev.coppice.worker.facts.RubyFacts.RubyMark;
import dev.coppice.worker.facts.Space;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Finds constants and methods in gems and the standard library. {@link RubyMembers} asks it only
 * for what the workspace lacks, so a question about the workspace parses no gem.
 */
final class GemMembers {
  private final Binder binder;
  private final RubyResolver resolver;
  private final RubyMembers members;
  private final Map<SourceFile, Optional<Gems>> byFile = new HashMap<>();
  private final Map<LoadPath, Gems> byLoadPath = new HashMap<>();

  GemMembers(Binder binder, RubyResolver resolver, RubyMembers members) {
    this.binder = binder;
    this.resolver = resolver;
    this.members = members;
  }

  /** The constants that a file sees, with those of its libraries. */
  ConstantTable table(SourceFile from) {
    return gems(from).map(ConstantTable.class::cast).orElse(resolver.constants());
  }

  boolean declares(String path, SourceFile from) {
    return gems(from).filter(gems -> gems.isInLibrary(path)).isPresent();
  }

  /** The declaration that stands for a constant, if a library has it. */
  List<Decl> home(String path, SourceFile from) {
    List<Decl> found = declarations(gems(from).map(gems -> gems.home(path)), path);
    return found.subList(0, Math.min(1, found.size()));
  }

  /** The libraries' declarations that give a constant members. */
  List<Decl> parts(String path, SourceFile from) {
    return declarations(gems(from).map(gems -> gems.parts(path)), path);
  }

  Set<String> namesIn(String path, SourceFile from, Predicate<String> wanted) {
    return gems(from).map(gems -> gems.namesIn(path, wanted)).orElse(Set.of());
  }

  /** The library's file that a {@code require} or a library's {@code require_relative} loads. */
  List<SourceFile> required(SourceFile from, Import wanted) {
    LoadPath loadPath = gems(from).map(Gems::loadPath).orElse(null);
    if (loadPath == null) {
      return List.of();
    }
    String written = RubyResolver.pathOf(wanted);
    Path path =
        wanted.is(RubyFacts.RubyForm.RELATIVE)
            ? PathProbe.join(from.folder(), written)
            : loadPath.required(written);
    return path == null ? List.of() : loadPath.read(List.of(path), binder.budget());
  }

  /** Where a side's methods are sought: its ancestors, and those of what it hands calls on to. */
  List<Side> chain(Side side, SourceFile from) {
    List<Side> chain = new ArrayList<>(table(from).chain(side));
    chain.addAll(delegates(chain, from));
    return chain;
  }

  /** The method that a side has, once its libraries are known. */
  Binding inherited(Value receiver, Side side, Site site) {
    if (side.path().isEmpty()) {
      return Binding.ABSENT;
    }
    ConstantTable table = table(site.file());
    List<Side> chain = table.chain(side);
    return firstIn(chain, receiver, site, decl -> true)
        .or(
            () ->
                side.singleton()
                    ? firstIn(
                        RubyMembers.singletons(table.chain(new Side(side.path(), false))),
                        receiver,
                        site,
                        decl -> decl.has(RubyMark.IN_BLOCK))
                    : Binding.ABSENT)
        .or(
            () ->
                firstIn(
                    delegates(chain, site.file()),
                    Value.UNKNOWN,
                    site,
                    decl -> !decl.has(Flag.PRIVATE) && !decl.has(RubyMark.BOTH_SIDES)))
        .or(() -> ofRoots(receiver, side, site));
  }

  /** What libraries add to all objects. */
  Binding ofRoots(Value receiver, Side side, Site site) {
    if (site.spaces() == Space.VALUE) {
      return Binding.ABSENT;
    }
    List<Side> roots = new ArrayList<>();
    Core.roots(side).forEach(root -> roots.addAll(table(site.file()).chain(root)));
    return firstIn(roots, receiver, site, decl -> true);
  }

  /** The members of the first of some sides that has any, in the workspace or in a library. */
  Binding firstIn(List<Side> chain, Value receiver, Site site, Predicate<Decl> accepted) {
    Gems gems = gems(site.file()).orElse(null);
    return gems == null
        ? Binding.ABSENT
        : members.firstIn(
            chain,
            receiver,
            accepted,
            side -> {
              List<Decl> found = members.declared(side, site);
              for (String name :
                  found.isEmpty() ? RubyMembers.spellings(site) : List.<String>of()) {
                int key = Keys.member(Keys.hash(name));
                for (SourceFile part : gems.parts(side.path())) {
                  if (part.summary().hasKey(key)) {
                    found.addAll(members.declaredIn(binder.unit(part), name, side, site));
                  }
                }
              }
              return found;
            });
  }

  private List<Side> delegates(List<Side> chain, SourceFile from) {
    if (chain.contains(new Side(Core.MODEL, true))) {
      return table(from).chain(new Side(Core.RELATION, false));
    }
    boolean migrates = chain.stream().anyMatch(side -> side.path().equals(Core.MIGRATION));
    return migrates ? table(from).chain(new Side(Core.SCHEMA, false)) : List.of();
  }

  private List<Decl> declarations(Optional<List<SourceFile>> files, String path) {
    List<Decl> found = new ArrayList<>();
    files.orElse(List.of()).forEach(file -> found.addAll(members.declarations(file, path)));
    return found;
  }

  private Optional<Gems> gems(SourceFile from) {
    return byFile.computeIfAbsent(
        from,
        unused ->
            Optional.ofNullable(RubyProjects.of(binder.snapshot().environment()).loadPathOf(from))
                .map(
                    loadPath ->
                        byLoadPath.computeIfAbsent(
                            loadPath, same -> new Gems(binder, resolver, loadPath))));
  }
}
