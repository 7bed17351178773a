package dev.inlay;

import dev.inlay.internal.Excerpt;
import java.io.IOException;

/** A table that Inlay cannot read. The message names the path, the cause and the remedy. */
public final class InlayException extends IOException {
  private static final long serialVersionUID = 1L;

  /** A message may quote a name or a type of any length. Past this, it loses its middle. */
  private static final int MAX_LENGTH = 4000;

  public InlayException(String message) {
    super(Excerpt.of(message, MAX_LENGTH));
  }

  public InlayException(String message, Throwable cause) {
    super(Excerpt.of(message, MAX_LENGTH), cause);
  }
}
