package dev.coppice.server.resolve;

import dev.coppice.server.index.SourceFile;
import dev.coppice.worker.facts.Import;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The edges that a framework adds to those of its language. It lives as long as the {@link
 * Resolver} that lists it, under the same rules, and answers only where it sees evidence that the
 * framework is in use.
 */
public interface Convention {
  /**
   * Where an import leads, if the framework decides that, as for its aliases and for the strings
   * that it loads. With null the next convention is asked, and last the resolver.
   */
  default @Nullable Resolution resolve(SourceFile from, Import wanted, Context context) {
    return null;
  }

  /**
   * What a file depends on though none of its imports says so. Each link has a made-up, implicit
   * import, whose range is the place to show. Every file is asked, so rule most out cheaply.
   */
  default List<Edges.Link> links(SourceFile from, Context context) {
    return List.of();
  }
}
