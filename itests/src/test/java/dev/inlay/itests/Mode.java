package dev.inlay.itests;

import dev.inlay.harness.Planning;
import java.util.List;

/**
 * The ways in which Hive runs a scan. Hive fetches from small tables without a task, so the modes
 * with tasks turn that off, which gives the plans of a large table.
 */
enum Mode {
  FETCH("tez", "more", Planning.HOOK),
  TEZ_VECTORS("tez", "none", Planning.HOOK),
  TEZ_ROWS("tez", "none", Planning.NO_HOOK),
  MR_VECTORS("mr", "none", Planning.HOOK),
  MR_ROWS("mr", "none", Planning.NO_HOOK),
  /** Where expected answers come from, if not from the writer. */
  PLAIN_ROWS("tez", "none", Planning.PLAIN_ROWS);

  private final String engine;
  private final String fetchConversion;
  private final Planning planning;

  Mode(String engine, String fetchConversion, Planning planning) {
    this.engine = engine;
    this.fetchConversion = fetchConversion;
    this.planning = planning;
  }

  /** Whether Inlay hands Hive batches. */
  boolean hasBatches() {
    return this == TEZ_VECTORS || this == MR_VECTORS;
  }

  Planning planning() {
    return planning;
  }

  List<String> settings() {
    return List.of(
        "SET hive.execution.engine=" + engine, "SET hive.fetch.task.conversion=" + fetchConversion);
  }
}
