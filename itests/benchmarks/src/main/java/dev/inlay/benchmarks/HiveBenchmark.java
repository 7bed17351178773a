package dev.inlay.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.inlay.harness.HiveServer;
import dev.inlay.harness.Session;
import dev.inlay.harness.SetUp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** Whole queries on local Tez, over Inlay, over STORED AS PARQUET and over an ORC copy. */
final class HiveBenchmark {
  private static final int SMALL_FILES = 5000;

  /** A query over some copies of a workload: enough of them to take the stock reader 30 s. */
  private record Query(String name, Workload workload, int copies, String sql) {}

  private static final List<Query> QUERIES =
      List.of(
          new Query(
              "nested aggregate",
              Workloads.EVENTS,
              32,
              "SELECT who.geo.country, sum(items[0].qty), max(attrs['key_1']), sum(size(tags)) FROM %s GROUP BY who.geo.country"),
          new Query(
              "explode",
              Workloads.EVENTS,
              40,
              "SELECT item.qty, count(*), max(item.price) FROM %s LATERAL VIEW explode(items) x AS item GROUP BY item.qty"),
          new Query(
              "flat aggregate",
              Workloads.FLAT,
              80,
              "SELECT flag, status, sum(quantity), sum(price), max(discount), count(*) FROM %s WHERE shipped <= DATE '1998-09-02' GROUP BY flag, status"),
          new Query(
              "subscripts",
              Workloads.SEED,
              140,
              "SELECT _1[10], _2[20], _3[30], _4._1[5], _4._2[5] FROM %s"
                  .replaceAll("_\\d", "`$0`")),
          new Query(
              "array_sum", Workloads.SEED, 20, "SELECT count(*), sum(array_sum(`_1`)) FROM %s"),
          new Query(
              "partition_value",
              Workloads.EVENTS,
              4,
              "SELECT count(partition_value(INPUT__FILE__NAME, 'dt')), sum(id) FROM %s"),
          new Query(
              "5,000 files",
              Workloads.SMALL_FILE,
              SMALL_FILES,
              "SELECT count(*), sum(items[0].qty) FROM %s"));

  private final Session sql;
  private final Path work;
  private final Set<Long> answers = new HashSet<>();

  private HiveBenchmark(Session sql, Path work) {
    this.sql = sql;
    this.work = work;
  }

  /** Takes the starts of the names of the queries to run, or none for all. */
  static void run(List<String> names) throws Exception {
    Path work = Files.createTempDirectory(Runner.data(), "hive");
    // Unlike a test's, this server lives long enough to need the optimizing compiler.
    List<String> optimizing = List.of("-XX:TieredStopAtLevel=4");
    try (HiveServer hive =
            HiveServer.start(work.resolve("server"), launcher -> launcher.jvmOptions(optimizing));
        Session sql = hive.connect(SetUp.ADD_JAR_AND_HOOK, "tez")) {
      // Only the making of the ORC copies would gather them.
      sql.run("SET hive.stats.column.autogather=false");
      sql.run("SET hive.fetch.task.conversion=none");
      Report.header(
          "Whole queries on Tez, seconds", "Query", "Inlay", "Stock", "ORC", "vs stock", "vs ORC");
      for (Query query : QUERIES) {
        if (names.isEmpty() || names.stream().anyMatch(query.name::startsWith)) {
          new HiveBenchmark(sql, work.resolve("q" + QUERIES.indexOf(query))).compare(query);
        }
      }
    } finally {
      FileUtils.deleteQuietly(work.toFile());
    }
  }

  /** A directory of links to some files. */
  static Path copies(List<Path> files, int count, Path directory) throws IOException {
    Files.createDirectories(directory);
    for (int i = 0; i < count * files.size(); i++) {
      Files.deleteIfExists(directory.resolve("f" + i));
      Files.createLink(directory.resolve("f" + i), files.get(i % files.size()));
    }
    return directory;
  }

  private void compare(Query query) throws Exception {
    List<Path> parquet = List.of(query.workload.file(Runner.data()));
    create("source", Session.INLAY, copies(parquet, 1, work.resolve("source")));
    sql.run("DROP TABLE IF EXISTS converted");
    sql.run(
        "CREATE EXTERNAL TABLE converted STORED AS ORC LOCATION '"
            + work
            + "/converted' AS SELECT * FROM source");
    List<Path> orc;
    try (Stream<Path> written = Files.list(work.resolve("converted"))) {
      orc = written.filter(file -> !file.toFile().isHidden()).toList();
    }

    double inlay = time(query, Session.INLAY, parquet);
    double stock = time(query, "STORED AS PARQUET", parquet);
    double asOrc = time(query, "STORED AS ORC", orc);
    Report.row(
        query.name + (answers.size() == 1 ? "" : " (answers differ)"),
        Report.number(inlay),
        Report.number(stock),
        Report.number(asOrc),
        Report.ratio(stock, inlay),
        Report.ratio(asOrc, inlay));
  }

  /** Times the query once, after a run over one copy has warmed its code. */
  private double time(Query query, String format, List<Path> files) throws Exception {
    StringJoiner columns = new StringJoiner(", ", "(", ") ");
    for (String described : sql.run("DESCRIBE source")) {
      String[] column = described.split("\t", -1);
      columns.add("`" + column[0] + "` " + column[1].replaceAll("(\\w+):", "`$1`:"));
    }
    double seconds = 0;
    for (int count : List.of(1, query.copies)) {
      create("t", columns + format, copies(files, count, Files.createTempDirectory(work, "dt=")));
      long start = System.nanoTime();
      // The clock stops before the rows travel to this client.
      try (ResultSet rows = sql.stream(query.sql.formatted("t"))) {
        seconds = (double) (System.nanoTime() - start) / 1e9;
        long answer = 0;
        while (rows.next()) {
          answer += (rows.getString(1) + " " + rows.getString(2)).hashCode();
        }
        if (count == query.copies) {
          answers.add(answer);
        }
      }
    }
    return seconds;
  }

  private void create(String table, String definition, Path location) throws SQLException {
    sql.run("DROP TABLE IF EXISTS " + table);
    sql.run("CREATE EXTERNAL TABLE " + table + " " + definition + " LOCATION '" + location + "'");
  }

  /** The same small files through the input formats alone, with planning. */
  static void smallFilesInMapReduce() throws IOException, InterruptedException {
    Path table = smallFiles();
    double inlay =
        requireNonNull(Runner.run("inlay-mapreduce-rows", List.of(table)).get(table)).millis();
    double stock = requireNonNull(Runner.run("stock-rows", List.of(table)).get(table)).millis();
    Report.header(
        "5,000 files of 100 rows in MapReduce, every value visited, CPU ms",
        "InlayRow",
        "Stock rows",
        "Ratio");
    Report.row(Report.number(inlay), Report.number(stock), Report.ratio(stock, inlay));
  }

  static Path smallFiles() throws IOException, InterruptedException {
    return copies(
        List.of(Workloads.SMALL_FILE.file(Runner.data())),
        SMALL_FILES,
        Runner.data().resolve("small-files"));
  }
}
