package dev.inlay.harness;

import org.apache.hadoop.hive.ql.hooks.Redactor;

/** A query redactor that shows every statement as the value of {@code test.redacted.text}. */
public final class TestRedactor extends Redactor {
  @Override
  public String redactQuery(String query) {
    return getConf().get("test.redacted.text", query);
  }
}
