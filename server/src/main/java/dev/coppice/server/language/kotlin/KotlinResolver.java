package dev.coppice.server.language.kotlin;

import dev.coppice.server.index.Snapshot;
import dev.coppice.server.index.SourceFile;
import dev.coppice.server.resolve.Resolution;
import dev.coppice.server.resolve.Resolver;
import dev.coppice.worker.facts.Import;

public final class KotlinResolver implements Resolver {
  public KotlinResolver(Snapshot layout) {}

  @Override
  public Resolution resolve(SourceFile from, Import wanted) {
    return Resolution.NOTHING;
  }
}
