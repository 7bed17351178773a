package dev.inlay.harness;

import java.util.List;

/** Who shapes a query's plan. Each value sets every switch, so a session can go back and forth. */
public enum Planning {
  /** Hive's defaults, and the hook. */
  HOOK,
  HOOK_WITHOUT_PIPELINE,
  /** Hive's defaults. */
  NO_HOOK,
  /** The meaning of every query: no hook, no vectors and no cost-based optimizer. */
  PLAIN_ROWS;

  List<String> settings() {
    boolean hook = this == HOOK || this == HOOK_WITHOUT_PIPELINE;
    return List.of(
        "hive.semantic.analyzer.hook=" + (hook ? "dev.inlay.hive.InlayHook" : ""),
        "inlay.pipeline=" + (this != HOOK_WITHOUT_PIPELINE),
        "hive.vectorized.execution.enabled=" + (this != PLAIN_ROWS),
        "hive.cbo.enable=" + (this != PLAIN_ROWS));
  }
}
