package dev.inlay.internal.compute.function;

/** Something in a plan that Inlay leaves to Hive. The message says what, for EXPLAIN. */
public final class NotUnderstood extends Exception {
  private static final long serialVersionUID = 1L;

  public NotUnderstood(String what) {
    super(what, null, false, false);
  }

  public NotUnderstood(String what, Throwable cause) {
    super(what + ": " + cause, cause, false, false);
  }
}
