package dev.inlay.matrix;

import dev.inlay.harness.HiveVersion;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

@ParameterizedClass(name = "{0} on {1}")
@CsvSource({"ADD_JAR, tez", "ADD_JAR_AND_HOOK, tez", "CLASS_PATH, tez"})
class Hive42Test extends SqlSuite {
  Hive42Test() {
    super(HiveVersion.HIVE_4_2);
  }
}
