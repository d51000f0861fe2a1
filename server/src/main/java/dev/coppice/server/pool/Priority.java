package dev.coppice.server.pool;

/** The order in which queued tasks start; within one priority, the oldest goes first. */
public enum Priority {
  /** A request is waiting for the result. */
  AWAITED,
  /** A file that the user has open or has just saved. */
  EDITED,
  BACKGROUND
}
