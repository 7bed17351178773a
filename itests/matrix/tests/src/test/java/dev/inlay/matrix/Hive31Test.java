package dev.inlay.matrix;

import dev.inlay.harness.HiveVersion;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

@ParameterizedClass(name = "{0} on {1}")
@CsvSource({
  "ADD_JAR, mr",
  "ADD_JAR_AND_HOOK, tez",
  "ADD_JAR_AND_HOOK, mr",
  "CLASS_PATH, tez",
  "CLASS_PATH_AND_HOOK, tez"
})
class Hive31Test extends SqlSuite {
  Hive31Test() {
    super(HiveVersion.HIVE_3_1);
  }
}
