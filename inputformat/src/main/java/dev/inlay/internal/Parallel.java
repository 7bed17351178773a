package dev.inlay.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs slow file-system calls side by side. No thread outlives the call. */
public final class Parallel {
  /** The calls wait on a network, not on a core. */
  private static final int THREADS = 32;

  /** One call. */
  public interface Call<T, R> {
    R apply(T item) throws IOException;
  }

  private Parallel() {}

  /** The results in the items' order, or the failure of the first item that has one. */
  public static <T, R> List<R> map(List<T> items, Call<T, R> call) throws IOException {
    List<R> results = new ArrayList<>(items.size());
    if (items.size() <= 1) {
      for (T item : items) {
        results.add(call.apply(item));
      }
      return results;
    }
    ExecutorService pool =
        Executors.newFixedThreadPool(Math.min(THREADS, items.size()), Parallel::daemon);
    try {
      List<Future<R>> futures = new ArrayList<>(items.size());
      for (T item : items) {
        futures.add(pool.submit(() -> call.apply(item)));
      }
      for (Future<R> future : futures) {
        results.add(future.get());
      }
      return results;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while planning a scan");
    } catch (ExecutionException e) {
      Throwable failure = requireNonNull(e.getCause());
      if (failure instanceof Error) {
        throw (Error) failure;
      }
      if (failure instanceof RuntimeException) {
        throw (RuntimeException) failure;
      }
      throw (IOException) failure;
    } finally {
      pool.shutdownNow();
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "inlay-planner");
    thread.setDaemon(true);
    return thread;
  }
}
