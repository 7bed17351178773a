package dev.inlay.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.harness.HiveVersion;
import dev.inlay.matrix.programs.Unlinked;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The jar is compiled against one Hive, and must link on all. */
class LinkageTest {
  @ParameterizedTest
  @EnumSource
  void everyReferenceResolves(HiveVersion version) throws Exception {
    // Hive 4.1 moved Kryo, and so ignores the annotations that alone lead to this class.
    boolean kryoMoved = version == HiveVersion.HIVE_4_1 || version == HiveVersion.HIVE_4_2;

    assertThat(unlinked(version, version.classPath()))
        .filteredOn(line -> !(kryoMoved && line.matches(".*SpillSerializer.*kryo.*")))
        .isEmpty();
  }

  @Test
  void checkNoticesWhatIsMissing() throws Exception {
    assertThat(unlinked(HiveVersion.HIVE_4_0, Build.hadoop()))
        .anyMatch(line -> line.contains("VectorizedRowBatch"));
  }

  private static List<String> unlinked(HiveVersion version, String classPath) throws Exception {
    List<String> command =
        Jvm.command(version.jdk(), classPath + ":" + Build.PROGRAMS + ":" + Build.JAR);
    command.addAll(List.of(Unlinked.class.getName(), Build.JAR.toString()));
    return Jvm.run(command).lines();
  }
}
