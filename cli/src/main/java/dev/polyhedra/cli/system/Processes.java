package dev.polyhedra.cli.system;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Runs other programs. Neither they nor their children outlive this JVM, if it gets a signal. */
public final class Processes {
  private static final Set<Process> RUNNING = ConcurrentHashMap.newKeySet();
  private static boolean isEnding;

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(Processes::stopAll));
  }

  private Processes() {}

  /** Runs a program to its end, and returns its status. */
  public static int run(ProcessBuilder builder) throws IOException {
    return await(start(builder));
  }

  /** Starts a program, which must then be {@linkplain #await awaited}. */
  public static synchronized Process start(ProcessBuilder builder) throws IOException {
    if (isEnding) {
      throw new InterruptedIOException("interrupted");
    }
    Process process = builder.start();
    RUNNING.add(process);
    return process;
  }

  /** Waits for a program, and returns its status. */
  public static int await(Process process) throws IOException {
    try {
      return process.waitFor();
    } catch (InterruptedException e) {
      stop(process);
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while waiting for a program");
    } finally {
      RUNNING.remove(process);
    }
  }

  private static synchronized void stopAll() {
    isEnding = true;
    RUNNING.forEach(Processes::stop);
  }

  private static void stop(Process process) {
    process.descendants().forEach(ProcessHandle::destroy);
    process.destroy();
  }
}
