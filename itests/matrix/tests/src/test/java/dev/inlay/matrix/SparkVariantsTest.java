package dev.inlay.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.ScanCounter;
import dev.inlay.harness.HiveServer;
import dev.inlay.harness.HiveVersion;
import dev.inlay.harness.Session;
import dev.inlay.harness.SetUp;
import dev.inlay.sandbox.Checkout;
import dev.inlay.sandbox.Jdk;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A table of VARIANTs that Spark wrote, shredded as it does by default and not, on Java 8. */
class SparkVariantsTest {
  private static final String ROWS =
      "SELECT id, parse_json(concat('{\"n\":', if(id % 100 = 7, '\"seven\"', id % 9), ',\"price\":', id / 4,"
          + " ',\"tags\":[\"a\",null,\"t', id % 3, '\"]', if(id % 2 = 0, ',\"user\":{\"userId\":' || id || '}', ''),"
          + " if(id % 500 = 0, ',\"rare\":true', ''), '}')) v FROM range(3000)";

  @Test
  void hiveAgreesWithSpark() throws Exception {
    Path lake = Build.newDirectory("spark");
    String write = "INSERT OVERWRITE DIRECTORY '" + lake + "/%s' USING %s %s";
    spark(
        lake,
        write.formatted("t/shredded=true", "parquet", ROWS),
        "SET spark.sql.variant.writeShredding.enabled=false",
        write.formatted("t/shredded=false", "parquet", ROWS),
        write.formatted(
            "text", "text", "SELECT id || '\\t' || to_json(v) FROM (%s)".formatted(ROWS)),
        write.formatted(
            "parts",
            "text",
            "SELECT concat_ws('\\t', v:n::string, count(*), sum(v:price::decimal(9,2)), nvl(sum(v:user.userId::bigint), 0),"
                + " count(v:rare::boolean), max(v:tags[2]::string)) FROM (%s) GROUP BY v:n::string"
                    .formatted(ROWS)));

    try (HiveServer server = Build.hive(HiveVersion.HIVE_3_1, launcher -> launcher);
        Session hive = server.connect(SetUp.ADD_JAR_AND_HOOK, "tez")) {
      hive.create("as_text", lake.resolve("t"));
      hive.create(
          "typed (v struct<n:string,price:decimal(9,2),tags:array<string>,`user`:struct<userid:bigint>,rare:boolean>, shredded string)",
          lake.resolve("t"));
      List<Long> pages = new ArrayList<>();
      for (String shredded : List.of("true", "false")) {
        String files = " WHERE shredded = '" + shredded + "'";
        assertThat(hive.rows("SELECT id, v FROM as_text" + files))
            .isEqualTo(linesIn(lake.resolve("text")));
        assertThat(
                hive.rows(
                    "SELECT v.n, count(*), sum(v.price), nvl(sum(v.`user`.userid), 0), count(v.rare), max(v.tags[2]) FROM typed"
                        + files
                        + " GROUP BY v.n"))
            .isEqualTo(linesIn(lake.resolve("parts")));
        pages.add(hive.counters().get(ScanCounter.PAGES_READ));
      }
      assertThat(pages.get(0))
          .as("the shredded files have more columns")
          .isGreaterThan(pages.get(1));
    }
  }

  private static void spark(Path directory, String... statements) throws Exception {
    List<String> command =
        Jvm.command(Jdk.CURRENT, Checkout.libraries("itests/matrix/stacks/spark"));
    command.addAll(
        List.of(
            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
            "--add-opens=java.base/java.lang.invoke=ALL-UNNAMED",
            Build.HOME + "/itests/benchmarks/peers/SparkSql.java",
            Files.write(directory.resolve("statements"), List.of(statements)).toString()));
    Jvm.run(command);
  }

  private static List<String> linesIn(Path directory) throws IOException {
    List<String> lines = new ArrayList<>();
    try (DirectoryStream<Path> parts = Files.newDirectoryStream(directory, "part-*")) {
      for (Path part : parts) {
        lines.addAll(Files.readAllLines(part));
      }
    }
    assertThat(lines).isNotEmpty();
    return lines.stream().sorted().toList();
  }
}
