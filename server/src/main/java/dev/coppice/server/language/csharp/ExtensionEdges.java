package dev.coppice.server.language.csharp;

import com.google.common.base.Suppliers;
import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Binding;
import dev.coppice.server.index.Decl;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Context;
import dev.coppice.server.resolve.Convention;
import dev.coppice.server.resolve.Edges;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.worker.facts.CSharpFacts.CSharpForm;
import dev.coppice.worker.facts.CSharpFacts.Content;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Form;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Keys;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Range;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes a file depend on those that declare the extension members which it uses. */
final class ExtensionEdges implements Convention {
  private record Name(String text, int hash, List<SourceFile> declarers) {}

  private final Supplier<List<Name>> names;
  private final Function<Context, Binder> binders;

  ExtensionEdges(Snapshot layout, Function<Context, Binder> binders) {
    this.names = Suppliers.memoize(() -> namesIn(layout));
    this.binders = binders;
  }

  @Override
  public List<Edges.Link> links(SourceFile from, Context context) {
    List<Edges.Link> links = new ArrayList<>();
    for (Name name : names.get()) {
      if (from.summary().mentions().mayHold(name.hash)) {
        addLinks(name.text, from, binders.apply(context), links);
      }
    }
    return links;
  }

  /** The files with an extension member whose name a file mentions, on whatever receiver. */
  List<SourceFile> possibleTargets(SourceFile from) {
    return names.get().stream()
        .filter(name -> from.summary().mentions().mayHold(name.hash))
        .flatMap(name -> name.declarers.stream())
        .toList();
  }

  private static void addLinks(String name, SourceFile from, Binder binder, List<Edges.Link> to) {
    Unit unit = binder.unit(from);
    Set<SourceFile> linked = new HashSet<>(List.of(from));
    for (int reference : unit.references(name)) {
      SourceFile file =
          unit.exprs().is(reference, Op.MEMBER) ? declarer(binder.bind(unit, reference)) : null;
      if (file != null && linked.add(file)) {
        int at = unit.exprs().offset(reference);
        Range range = unit.lines().range(at, at + name.length());
        int forms = Form.bits(CSharpForm.EXTENSION_MEMBER);
        Import use = new Import(name, "", "", forms, EdgeKind.IMPORT, true, range);
        to.add(new Edges.Link(use, Resolution.of(file, use)));
      }
    }
  }

  /** Overloads that cannot be told apart still give an edge, if one file has them all. */
  private static @Nullable SourceFile declarer(Binding binding) {
    if (!binding.hasDecls() || binding.state() == Binding.State.POSSIBLE) {
      return null;
    }
    SourceFile file = binding.first().file();
    List<Decl> meant = binding.isExact() ? List.of(binding.first()) : binding.decls();
    boolean sure =
        meant.stream()
            .allMatch(each -> each.file() == file && ExtensionMethods.receiverOf(each) != null);
    return sure && !file.isLibrary() ? file : null;
  }

  private static List<Name> namesIn(Snapshot layout) {
    Map<String, List<SourceFile>> names = new TreeMap<>();
    for (SourceFile file : layout.declaring(Content.EXTENSION_METHODS.key())) {
      for (Import each : file.summary().imports().get()) {
        if (each.is(CSharpForm.EXTENSION_MEMBER)) {
          names.computeIfAbsent(each.specifier(), unused -> new ArrayList<>()).add(file);
        }
      }
    }
    return names.entrySet().stream()
        .map(each -> new Name(each.getKey(), Keys.hash(each.getKey()), each.getValue()))
        .toList();
  }
}
