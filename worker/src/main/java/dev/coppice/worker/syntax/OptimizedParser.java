package dev.coppice.worker.syntax;

import dev.coppice.worker.syntax.FlatTree.Vocabulary;
import dev.coppice.worker.syntax.Vocabularies.Kind;
import dev.coppice.worker.wire.WorkerFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Parses in one call to the C bridge, which exists only where the build could compile it. All
 * grammars share one library, of which the system reads only the pages in use. The bridge has one
 * arena, so the parsers of a process take turns.
 */
final class OptimizedParser implements Parser {
  private record Loaded(long language, Vocabulary vocabulary) {}

  private final @Nullable Loaded[] loaded = new Loaded[Grammar.values().length];

  OptimizedParser() {
    System.load(WorkerFiles.optimizedParser().toString());
  }

  @Override
  public FlatTree parse(Grammar grammar, byte[] source) {
    Loaded known = loaded[grammar.ordinal()];
    if (known == null) {
      known = load(grammar);
      loaded[grammar.ordinal()] = known;
    }
    int[] nodes = nodes(known.language(), source);
    if (nodes == null) {
      throw new IllegalArgumentException("its syntax tree needs too much memory");
    }
    return new FlatTree(nodes, known.vocabulary());
  }

  @Override
  public String name() {
    return "optimized";
  }

  private static Loaded load(Grammar grammar) {
    long language = language(grammar.name().toLowerCase(Locale.ROOT));
    List<Kind> kinds = new ArrayList<>();
    for (String name; (name = kindName(language, kinds.size())) != null; ) {
      kinds.add(new Kind(name, isNamed(language, kinds.size())));
    }
    List<String> fields = new ArrayList<>();
    for (String name; (name = fieldName(language, fields.size() + 1)) != null; ) {
      fields.add(name);
    }
    return new Loaded(language, Vocabularies.of(kinds, fields));
  }

  private static native long language(String name);

  private static native @Nullable String kindName(long language, int kind);

  private static native boolean isNamed(long language, int kind);

  private static native @Nullable String fieldName(long language, int field);

  /** Null where the parse would pass the arena's cap. */
  private static synchronized native int @Nullable [] nodes(long language, byte[] source);
}
