package dev.inlay.harness;

import dev.inlay.sandbox.Checkout;
import java.io.IOException;
import java.util.List;

/** The ways to install Inlay. */
public enum SetUp {
  ADD_JAR,
  ADD_JAR_AND_HOOK,
  CLASS_PATH,
  CLASS_PATH_AND_HOOK;

  /** The part of the init script that this set-up runs. */
  List<String> statements(Object jar) throws IOException {
    return Checkout.initScript(jar).stream()
        .filter(sql -> hasHook() || !sql.startsWith("SET"))
        .filter(sql -> !isOnClassPath() || !sql.startsWith("ADD JAR"))
        .toList();
  }

  /** Inlay hands Hive batches only where the hook has prepared the plan for them. */
  public boolean hasHook() {
    return this == ADD_JAR_AND_HOOK || this == CLASS_PATH_AND_HOOK;
  }

  /** Whether the server must be started with the jar. */
  public boolean isOnClassPath() {
    return this == CLASS_PATH || this == CLASS_PATH_AND_HOOK;
  }
}
