package dev.coppice.server.pool;

import java.time.Duration;

/**
 * How long the pool waits. Nothing here is read off the wall clock, so a suspended or overloaded
 * machine blames no request.
 *
 * @param tick how often busy workers are looked at
 * @param cpu the CPU time that any request may take
 * @param cpuPerMegabyte the CPU time added for each megabyte of the request
 * @param silentTicks how long a busy worker may use no CPU before it is replaced
 * @param idleTicks how long the pool is idle before all workers but one retire
 */
public record Patience(
    Duration tick, Duration cpu, Duration cpuPerMegabyte, int silentTicks, int idleTicks) {
  public static final Patience DEFAULT =
      new Patience(Duration.ofMillis(250), Duration.ofSeconds(5), Duration.ofSeconds(4), 20, 8);

  long cpuNanosFor(int requestBytes) {
    return cpu.toNanos() + (long) (cpuPerMegabyte.toNanos() * (requestBytes / 1e6));
  }
}
