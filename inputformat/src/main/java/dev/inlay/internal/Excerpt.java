package dev.inlay.internal;

/** Shortens a user's text for a message, since a filter or a schema can be megabytes long. */
public final class Excerpt {
  private static final int LENGTH = 240;
  private static final String GAP = "...";

  private Excerpt() {}

  /** The text, or its start and its end. */
  public static String of(String text) {
    return of(text, LENGTH);
  }

  /** The text, or about this many characters from its start and its end. */
  public static String of(String text, int length) {
    return text.length() <= length
        ? text
        : text.substring(0, length / 2) + GAP + text.substring(text.length() - length / 2);
  }

  /** The text, or the part of it around a position. */
  public static String around(String text, int position) {
    int from = Math.max(0, Math.min(position - LENGTH / 2, text.length() - LENGTH));
    int to = Math.min(text.length(), from + LENGTH);
    return (from > 0 ? GAP : "") + text.substring(from, to) + (to < text.length() ? GAP : "");
  }
}
