package dev.coppice.server.bind;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One binder's results for one kind of question. Where computing a result leads back to the same
 * question, the inner call gets the fallback, so code that recurses through a cache always ends.
 */
public final class Cache<K, V> {
  private record Key<K>(K subject, int detail) {
    // Written out, as the generated methods take tens of milliseconds to link.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key<?> key && key.detail == detail && key.subject.equals(subject);
    }

    @Override
    public int hashCode() {
      return subject.hashCode() * 92821 + detail;
    }
  }

  private final Questions questions;
  private final V fallback;
  private final Map<Key<K>, Questions.Entry<V>> entries = new HashMap<>();

  Cache(Questions questions, V fallback) {
    this.questions = questions;
    this.fallback = fallback;
  }

  public V get(K subject, Supplier<V> compute) {
    return get(subject, 0, compute);
  }

  /** For a question with a second part, such as an expression of a unit or a set of spaces. */
  public V get(K subject, int detail, Supplier<V> compute) {
    return get(subject, detail, fallback, compute);
  }

  /** With a fallback that depends on the subject. */
  public V get(K subject, int detail, V ownFallback, Supplier<V> compute) {
    return questions.ask(entries, new Key<>(subject, detail), ownFallback, compute);
  }
}
