package dev.coppice.server.pool;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coppice.worker.wire.Frames;
import java.io.BufferedReader;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One forked process and the requests that it has not answered. One thread writes to it and another
 * reads, since either pipe may fill while the other is being served.
 */
final class Worker {
  /** What a worker's reading thread reports. */
  interface Listener {
    void greeted(Worker worker, String greeting);

    void replied(Worker worker, byte[] reply);

    void ended(Worker worker, Ending ending, String detail);
  }

  enum Ending {
    /** It exited or aborted by itself, or wrote something that is no reply. */
    CRASHED,
    /** It used up the CPU time of its oldest request. */
    OVERRAN,
    /** It was killed from outside, or stood still. */
    INTERRUPTED
  }

  private static final int KILLED = 128 + 9;
  private static final int TERMINATED = 128 + 15;
  private static final int INTERRUPTED = 128 + 2;
  private static final int LONGEST_COMPLAINT = 300;

  final Seat seat;
  private final Process process;
  private final DataOutputStream requests;
  private volatile String complaint = "";
  private volatile @Nullable Ending verdict;

  // Guarded by the pool's lock.
  final ArrayDeque<Task> unanswered = new ArrayDeque<>();
  long unansweredBytes;
  boolean up;
  private int ticksOnRequest;
  private int silentTicks;
  private long cpuAtRequest;
  private long cpuAtTick;

  Worker(List<String> command, Seat seat) throws IOException {
    this.seat = seat;
    process = new ProcessBuilder(command).start();
    requests = new DataOutputStream(process.getOutputStream());
  }

  static Thread daemon(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  void listen(Listener listener) {
    Thread errors = daemon("coppice-worker-errors", this::drainErrors);
    daemon("coppice-worker-replies", () -> readReplies(listener, errors));
  }

  long pid() {
    return process.pid();
  }

  void expect(Task task) {
    unanswered.addLast(task);
    unansweredBytes += task.requestBytes;
  }

  void send(byte[] request) {
    try {
      Frames.write(requests, request);
    } catch (IOException e) {
      // The reading thread sees the same end, and finds out why.
    }
  }

  /** Takes the request that a reply belongs to. */
  @Nullable Task answered() {
    Task task = unanswered.pollFirst();
    unansweredBytes -= task == null ? 0 : task.requestBytes;
    ticksOnRequest = 0;
    return task;
  }

  /** Whether the oldest request has taken so long that others should not wait behind it. */
  boolean isStalled() {
    return up && ticksOnRequest > 2;
  }

  /** Kills the process if it has overrun its request's CPU time or has stopped running. */
  void tick(Patience patience) {
    Task oldest = unanswered.peekFirst();
    if (oldest == null && up) {
      return;
    }
    // Where the system does not tell CPU time, ticks stand in for it.
    long cpu =
        process
            .info()
            .totalCpuDuration()
            .map(Duration::toNanos)
            .orElse(cpuAtTick + patience.tick().toNanos());
    if (ticksOnRequest++ == 0) {
      cpuAtRequest = cpu;
      silentTicks = 0;
    }
    // An idle JVM still uses a trace of CPU.
    if (cpu - cpuAtTick > patience.tick().toNanos() * patience.silentTicks() / 100) {
      cpuAtTick = cpu;
      silentTicks = 0;
    }
    if (cpu - cpuAtRequest > patience.cpuNanosFor(oldest == null ? 0 : oldest.requestBytes)) {
      kill(Ending.OVERRAN);
    } else if (++silentTicks > patience.silentTicks()) {
      kill(Ending.INTERRUPTED);
    }
  }

  void greeted() {
    up = true;
    ticksOnRequest = 0;
  }

  void kill(Ending reason) {
    if (verdict == null) {
      verdict = reason;
    }
    // Through the handle, since Process would also close pipes that other threads are blocked on.
    process.toHandle().destroyForcibly();
  }

  void terminate() {
    process.toHandle().destroy();
  }

  /** Waits for the process to end, and ends it by force at the deadline. */
  void awaitEnd(long deadlineNanos) {
    try {
      if (!process.waitFor(deadlineNanos - System.nanoTime(), TimeUnit.NANOSECONDS)) {
        kill(Ending.CRASHED);
        process.waitFor(5, TimeUnit.SECONDS);
      }
    } catch (InterruptedException e) {
      kill(Ending.INTERRUPTED);
      Thread.currentThread().interrupt();
    }
  }

  private void readReplies(Listener listener, Thread errors) {
    try (DataInputStream replies = new DataInputStream(process.getInputStream())) {
      listener.greeted(this, new String(Frames.read(replies), UTF_8));
      while (true) {
        listener.replied(this, Frames.read(replies));
      }
    } catch (IOException e) {
      // However the pipe ended, the exit status says more.
    } catch (OutOfMemoryError e) {
      kill(Ending.INTERRUPTED); // No room for the reply here, which is not the request's fault.
    } finally {
      awaitEnd(System.nanoTime() + TimeUnit.SECONDS.toNanos(2));
      try {
        errors.join(1000);
        requests.close();
      } catch (IOException | InterruptedException e) {
        // Nothing is left to send or to wait for.
      }
      int status = process.isAlive() ? KILLED : process.exitValue();
      listener.ended(
          this, ending(status), complaint.isEmpty() ? "exit status " + status : complaint);
    }
  }

  private Ending ending(int status) {
    Ending known = verdict;
    if (known != null) {
      return known;
    }
    return status == KILLED || status == TERMINATED || status == INTERRUPTED
        ? Ending.INTERRUPTED
        : Ending.CRASHED;
  }

  /** Keeps the last line that is not part of a stack trace, to say why the process ended. */
  private void drainErrors() {
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(process.getErrorStream(), UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (!line.isBlank() && !line.startsWith("\t")) {
          complaint = line.substring(0, Math.min(line.length(), LONGEST_COMPLAINT));
        }
      }
    } catch (IOException e) {
      // The process is gone.
    }
  }
}
