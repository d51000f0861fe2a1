package dev.coppice.server.engine;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The engine's executors. Their threads are daemons, and start when first needed. */
final class Threads {
  /** Binding recurses as deep as expressions nest. Only the pages that it touches cost memory. */
  private static final long QUERY_STACK_BYTES = 64L << 20;

  private Threads() {}

  /** Drops what it is given after its shutdown. */
  static ScheduledExecutorService single(String name) {
    ScheduledThreadPoolExecutor executor =
        new ScheduledThreadPoolExecutor(
            1, factory(name, 0), new ThreadPoolExecutor.DiscardPolicy());
    executor.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    return executor;
  }

  static ExecutorService unbounded(String name) {
    return Executors.newCachedThreadPool(factory(name, 0));
  }

  static ExecutorService forQueries() {
    int count = Math.max(4, Runtime.getRuntime().availableProcessors());
    ThreadPoolExecutor executor =
        new ThreadPoolExecutor(
            count,
            count,
            1,
            TimeUnit.MINUTES,
            new LinkedBlockingQueue<>(),
            factory("coppice-query", QUERY_STACK_BYTES));
    executor.allowCoreThreadTimeOut(true);
    return executor;
  }

  /** For work whose failure no caller would see. */
  static void runReporting(Runnable work) {
    try {
      work.run();
    } catch (RuntimeException | Error e) {
      warn("internal error: " + e);
    }
  }

  static void warn(String message) {
    System.err.println("coppice: " + message);
  }

  private static ThreadFactory factory(String name, long stackBytes) {
    return work -> {
      Thread thread = new Thread(null, work, name, stackBytes);
      thread.setDaemon(true);
      return thread;
    };
  }
}
