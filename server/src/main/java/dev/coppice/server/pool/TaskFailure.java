package dev.coppice.server.pool;

/** Why a task got no reply. */
public final class TaskFailure extends Exception {
  private static final long serialVersionUID = 1;

  private final boolean blamed;

  TaskFailure(String reason, boolean blamed) {
    super(reason, null, false, false);
    this.blamed = blamed;
  }

  /** Whether the request itself is at fault, so that sending it again would fail again. */
  public boolean blamed() {
    return blamed;
  }
}
