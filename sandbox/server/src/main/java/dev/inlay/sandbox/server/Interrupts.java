package dev.inlay.sandbox.server;

import sun.misc.Signal;

/** Ctrl-C reaches every process of the terminal. It is meant for Beeline, to cancel a query. */
public final class Interrupts {
  private Interrupts() {}

  public static void ignore() {
    Signal.handle(new Signal("INT"), signal -> {});
  }
}
