package dev.coppice.server.language.script;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.bind.Site;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.index.Unit;
import dev.coppice.server.resolve.Context;
import dev.coppice.server.resolve.Convention;
import dev.coppice.server.resolve.Edges;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.worker.facts.EdgeKind;
import dev.coppice.worker.facts.Form;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.Op;
import dev.coppice.worker.facts.Space;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Makes a file depend on those that {@link AutoImports} finds for its names. */
public record AutoImportEdges(ScriptResolver resolver, Function<Context, Binder> binders)
    implements Convention {
  @Override
  public List<Edges.Link> links(SourceFile from, Context context) {
    if (!AutoImports.appliesTo(from, resolver.layout(), context.snapshot())) {
      return List.of();
    }
    Binder binder = binders.apply(context);
    Unit unit = binder.unit(from);
    AutoImports imports =
        new AutoImports(binder, (ScriptNames) binder.rules(unit).names(), resolver);
    List<Edges.Link> links = new ArrayList<>();
    Set<List<Object>> seen = new HashSet<>();
    for (int expr = 0; expr < unit.exprs().count(); expr++) {
      if (!unit.exprs().is(expr, Op.NAME) || unit.exprs().offset(expr) < 0) {
        continue;
      }
      Site site = Site.of(unit, expr);
      AutoImports.Provided found = imports.provided(site);
      EdgeKind kind =
          found.lazy() ? EdgeKind.LAZY : site.wants(Space.VALUE) ? EdgeKind.IMPORT : EdgeKind.TYPE;
      if (!found.files().isEmpty() && seen.add(List.of(site.name(), kind))) {
        Import implied =
            new Import(site.name(), "", "", Form.bits(), kind, true, unit.rangeOf(expr));
        links.add(new Edges.Link(implied, Resolution.of(found.files(), implied)));
      }
    }
    return links;
  }
}
