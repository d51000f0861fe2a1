package dev.coppice.server.language.web;

import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.Context;
import dev.coppice.server.resolve.Convention;
import dev.coppice.server.resolve.Edges;
import dev.coppice.server.resolve.PackedEdges;
import dev.coppice.server.resolve.Problem;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.server.resolve.Resolver;
import dev.coppice.worker.facts.Import;
import dev.coppice.worker.facts.ScriptFacts.ScriptForm;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * For files that may hold both: URLs go to the {@link WebResolver}, Sass's rules to the {@link
 * SassResolver}, and the rest to the scripts'.
 */
public record PageResolver(Snapshot layout, Resolver scripts, List<Convention> conventions)
    implements Resolver {
  @Override
  public Resolution resolve(SourceFile from, Import wanted) {
    if (wanted.is(ScriptForm.SASS_MODULE) || wanted.is(ScriptForm.SASS_IMPORT)) {
      return new SassResolver(layout, () -> scripts).resolve(from, wanted);
    }
    return (wanted.is(ScriptForm.URL) ? new WebResolver(layout) : scripts).resolve(from, wanted);
  }

  @Override
  public Resolution refine(SourceFile from, Import wanted, Resolution located, Context context) {
    return scripts.refine(from, wanted, located, context);
  }

  @Override
  public @Nullable Resolution behind(SourceFile from, Import wanted, Resolution.Files declared) {
    return scripts.behind(from, wanted, declared);
  }

  @Override
  public List<Edges.Link> broken(SourceFile from, PackedEdges edges, Context context) {
    return scripts.broken(from, edges, context);
  }

  @Override
  public List<Problem> problems() {
    return scripts.problems();
  }
}
