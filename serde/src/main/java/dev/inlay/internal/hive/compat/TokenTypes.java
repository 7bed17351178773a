package dev.inlay.internal.hive.compat;

import org.apache.hadoop.hive.ql.parse.HiveParser;

/** The numbers of the parser's tokens differ between versions, and a compiler would inline them. */
public final class TokenTypes {
  private TokenTypes() {}

  public static int of(String token) {
    try {
      return HiveParser.class.getField(token).getInt(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Inlay does not support this version of Hive: " + e, e);
    }
  }
}
