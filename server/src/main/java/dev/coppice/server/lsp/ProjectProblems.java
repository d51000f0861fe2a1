package dev.coppice.server.lsp;

import com.google.common.collect.Iterables;
import dev.coppice.server.engine.Need;
import dev.coppice.server.index.Memo;
import dev.coppice.server.index.Snapshot;
import dev.coppice.server.language.Languages;
import dev.coppice.server.query.rules.Config;
import dev.coppice.server.resolve.Problem;
import java.lang.ref.WeakReference;
import java.util.HashSet;
import java.util.Set;

/** Shows each fault of a project file once, and again only if it was mended in between. */
final class ProjectProblems {
  private final Session session;
  private WeakReference<Memo> checkedLayout = new WeakReference<>(null);
  private Set<String> shown = Set.of();

  ProjectProblems(Session session) {
    this.session = session;
  }

  /** For one thread. */
  @SuppressWarnings("FutureReturnValueIgnored") // The next layout is checked anew.
  void showNew() {
    Memo layout = session.engine().snapshot().layoutMemo();
    if (layout != checkedLayout.get()) {
      checkedLayout = new WeakReference<>(layout);
      session.engine().query(Need.COMPLETE, (snapshot, cancellation) -> show(snapshot));
    }
  }

  private synchronized Set<String> show(Snapshot snapshot) {
    Set<String> present = new HashSet<>();
    for (Problem problem :
        Iterables.concat(Languages.problems(snapshot), Config.of(snapshot).problems())) {
      String key = problem.file() + "\n" + problem.message();
      if (present.add(key) && !shown.contains(key)) {
        String place = snapshot.relative(problem.file()) + ":" + (problem.line() + 1);
        session.warn(place + ": " + problem.message());
      }
    }
    shown = present;
    return present;
  }
}
