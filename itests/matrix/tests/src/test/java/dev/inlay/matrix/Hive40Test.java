package dev.inlay.matrix;

import dev.inlay.harness.HiveVersion;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

@ParameterizedClass(name = "{0} on {1}")
@CsvSource({"ADD_JAR, tez", "ADD_JAR_AND_HOOK, mr", "CLASS_PATH, mr"})
class Hive40Test extends SqlSuite {
  Hive40Test() {
    super(HiveVersion.HIVE_4_0);
  }
}
