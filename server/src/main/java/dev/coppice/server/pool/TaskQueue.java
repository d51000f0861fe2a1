package dev.coppice.server.pool;

import java.util.ArrayDeque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Waiting tasks by priority. A task that moves up leaves a stale entry behind, which is skipped
 * later, so every operation takes constant time. Not thread-safe.
 */
final class TaskQueue {
  private static final Priority[] PRIORITIES = Priority.values();

  private final Map<Priority, ArrayDeque<Task>> lanes = new EnumMap<>(Priority.class);
  private final Map<Object, Task> unstarted = new HashMap<>();
  private int size;

  int size() {
    return size;
  }

  /** The task for a key whose source has not been asked yet. */
  @Nullable Task unstarted(Object key) {
    return unstarted.get(key);
  }

  void add(Task task) {
    unstarted.put(task.key, task);
    task.queued = true;
    size++;
    lane(task.priority).addLast(task);
  }

  /** Puts a task that was started before at the front of its priority. */
  void retry(Task task) {
    if (!task.queued && !task.settled) {
      task.queued = true;
      size++;
      lane(task.priority).addFirst(task);
    }
  }

  void promote(Task task, Priority priority) {
    if (priority.compareTo(task.priority) < 0) {
      task.priority = priority;
      lane(priority).addLast(task);
    }
  }

  void remove(Task task) {
    if (task.queued) {
      task.queued = false;
      size--;
      unstarted.remove(task.key, task);
    }
  }

  @Nullable Task peek() {
    for (Priority priority : PRIORITIES) {
      ArrayDeque<Task> lane = lane(priority);
      for (Task task = lane.peekFirst(); task != null; task = lane.peekFirst()) {
        if (task.queued) {
          return task;
        }
        lane.removeFirst();
      }
    }
    return null;
  }

  private ArrayDeque<Task> lane(Priority priority) {
    return lanes.computeIfAbsent(priority, unused -> new ArrayDeque<>());
  }
}
