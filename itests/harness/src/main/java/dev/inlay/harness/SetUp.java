package dev.inlay.harness;

import dev.inlay.sandbox.Checkout;
import java.io.IOException;
import java.util.List;

/** The three ways to install Inlay. */
public enum SetUp {
  ADD_JAR,
  ADD_JAR_AND_HOOK,
  /** The jar is on the server's class path, and there is no hook. */
  CLASS_PATH;

  /** The part of the init script that this set-up runs. */
  List<String> statements(Object jar) throws IOException {
    return Checkout.initScript(jar).stream()
        .filter(sql -> hasHook() || !sql.startsWith("SET"))
        .filter(sql -> this != CLASS_PATH || !sql.startsWith("ADD JAR"))
        .toList();
  }

  /** Inlay hands Hive batches only where the hook has prepared the plan for them. */
  public boolean hasHook() {
    return this == ADD_JAR_AND_HOOK;
  }
}
