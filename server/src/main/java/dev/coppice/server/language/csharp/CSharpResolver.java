package dev.coppice.server.language.csharp;

import dev.coppice.server.bind.Binder;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.server.resolve.Resolver;
import dev.coppice.worker.facts.Import;
import java.util.function.Supplier;

public final class CSharpResolver implements Resolver {
  public CSharpResolver(Snapshot layout, Supplier<Binder> binders) {}

  @Override
  public Resolution resolve(SourceFile from, Import wanted) {
    return Resolution.NOTHING;
  }
}
