package dev.inlay.internal.schema;

/** A schema that is malformed or does not fit the table. The caller adds the file's path. */
public final class SchemaException extends Exception {
  private static final long serialVersionUID = 1L;

  public SchemaException(String message) {
    super(message);
  }
}
