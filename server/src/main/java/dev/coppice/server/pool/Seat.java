package dev.coppice.server.pool;

import java.util.concurrent.locks.Condition;
import org.jspecify.annotations.Nullable;

/**
 * A place for one worker, with the thread that feeds it. The seat outlives its workers, and has
 * none until a request needs one. Guarded by the pool's lock.
 */
final class Seat {
  /** Background requests go out in runs, so that the feeding thread wakes once for several. */
  private static final int RUN_LENGTH = 16;

  private static final int RUN_BYTES = 48 * 1024;

  final Condition wake;
  @Nullable Worker worker;

  /** The task that the feeding thread is to send, or is sending. */
  @Nullable Task assigned;

  boolean wantsWorker;
  boolean leaving;

  Seat(Condition wake) {
    this.wake = wake;
  }

  int load() {
    return (worker == null ? 0 : worker.unanswered.size()) + (assigned == null ? 0 : 1);
  }

  /** Whether the seat has a worker, or is about to. */
  boolean isTaken() {
    return worker != null || assigned != null || wantsWorker;
  }

  boolean hasRoomFor(Task task) {
    if (worker == null) {
      return true;
    }
    return !worker.isStalled()
        && (load() < 2
            || (task.priority == Priority.BACKGROUND
                && load() < RUN_LENGTH
                && worker.unansweredBytes < RUN_BYTES));
  }
}
