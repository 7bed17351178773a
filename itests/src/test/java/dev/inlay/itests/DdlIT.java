package dev.inlay.itests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What bin/inlay ddl prints runs in Beeline as it is. */
class DdlIT {
  @TempDir Path lake;

  @ParameterizedTest
  @ValueSource(strings = {"", "/*", "/select=04/f [1]"})
  void oddNamesAndPathsStayText(String below) throws Exception {
    Path root = lake.resolve("it's; \"$x\" -- é, 50%");
    Files.createDirectories(root.resolve("select=04"));
    Files.move(
        Tables.write("SELECT 7 AS \"from `x`\", {\"a b\": 1} AS s", lake.resolve("f")),
        root.resolve("select=04/f [1]"));
    Output ddl = Output.inlay("", "ddl", root + below);
    assertThat(ddl.status()).as(ddl.err()).isZero();

    try (Hive hive = new Hive()) {
      Path script =
          Files.writeString(
              lake.resolve("create.sql"), "USE " + hive.database() + ";\n" + ddl.out());
      Output beeline =
          Output.of(
              Hive.server().beeline(Hive.server().initScript(), List.of("-f", script.toString())),
              "");

      assertThat(beeline.status()).as(beeline.err()).isZero();
      assertThat(hive.rows("SELECT * FROM `" + hive.rows("SHOW TABLES").get(0) + "`"))
          .containsExactly("7 {\"a b\":1} 04");
    }
  }
}
