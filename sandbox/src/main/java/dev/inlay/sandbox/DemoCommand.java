package dev.inlay.sandbox;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** One query from a table's root and from a leaf, through Inlay and through the stock reader. */
@Command(
    name = "demo",
    description = "Writes a small table and queries it in Hive, beside the stock reader.")
final class DemoCommand implements Callable<Integer> {
  private static final String INLAY =
      "ROW FORMAT SERDE 'dev.inlay.hive.InlaySerDe' STORED AS"
          + " INPUTFORMAT 'dev.inlay.hive.InlayInputFormat' OUTPUTFORMAT 'dev.inlay.hive.InlayOutputFormat'";
  private static final String WITH_DT = "(" + DemoTable.COLUMNS + ", dt string) ";
  private static final int RUNS = 3;

  private final PrintStream out = System.out;

  @Override
  public Integer call() throws IOException, SQLException {
    try (Scratch scratch = Scratch.create()) {
      Path work = scratch.path();
      Path root = work.resolve("orders");
      out.printf(
          "Writing %,d orders in %d dt= directories: %s%n",
          DemoTable.ORDERS_PER_DAY * DemoTable.DAYS.size(),
          DemoTable.DAYS.size(),
          DemoTable.COLUMNS);
      List<String> written = DemoTable.write(root);
      out.println("Starting HiveServer2 4.0.1 on 127.0.0.1");
      try (EmbeddedHive hive = new HiveLauncher().start(work.resolve("hive"));
          Connection connection = hive.connect();
          Statement sql = connection.createStatement()) {
        for (String statement : hive.setUp()) {
          sql.execute(statement);
        }
        return compare(sql, root, written) ? 0 : 1;
      }
    }
  }

  /** Returns whether Inlay's answers were right. */
  private boolean compare(Statement sql, Path root, List<String> written) throws SQLException {
    Path leaf = root.resolve("dt=" + DemoTable.DAYS.get(0));
    create(sql, "inlay_root", WITH_DT + INLAY, root);
    create(sql, "inlay_leaf", WITH_DT + INLAY, leaf);
    create(
        sql,
        "stock_root",
        "(" + DemoTable.COLUMNS + ") PARTITIONED BY (dt string) STORED AS PARQUET",
        root);
    sql.execute("MSCK REPAIR TABLE stock_root");
    create(sql, "stock_leaf", WITH_DT + "STORED AS PARQUET", leaf);

    out.printf(
        "%n%s%nEach time is the best of %d runs on local Tez.%n",
        DemoTable.QUERY.formatted("orders"), RUNS);
    out.printf("%nLOCATION is the root, %s%n", root.getFileName());
    boolean right = show(sql, "Inlay", "inlay_root", written);
    show(sql, "Stock reader, after MSCK REPAIR", "stock_root", written);
    out.printf("%nLOCATION is a leaf, %s/%s%n", root.getFileName(), leaf.getFileName());
    right &= show(sql, "Inlay", "inlay_leaf", written.subList(0, 1));
    show(sql, "Stock reader", "stock_leaf", written.subList(0, 1));
    return right;
  }

  private static void create(Statement sql, String name, String definition, Path location)
      throws SQLException {
    String literal = location.toString().replace("\\", "\\\\").replace("'", "\\'");
    sql.execute("CREATE EXTERNAL TABLE " + name + " " + definition + " LOCATION '" + literal + "'");
  }

  private boolean show(Statement sql, String reader, String table, List<String> written)
      throws SQLException {
    List<String> answer = new ArrayList<>();
    long best = Long.MAX_VALUE;
    for (int run = 0; run < RUNS; run++) {
      answer.clear();
      long start = System.nanoTime();
      try (ResultSet rows = sql.executeQuery(DemoTable.QUERY.formatted(table))) {
        while (rows.next()) {
          answer.add(
              Objects.requireNonNullElse(rows.getString(1), "NULL")
                  + "  "
                  + rows.getString(2)
                  + "  "
                  + rows.getString(3));
        }
      }
      best = Math.min(best, System.nanoTime() - start);
    }
    boolean right = answer.equals(written);
    out.printf(
        Locale.ROOT,
        "  %s: %.2f s, %s%n",
        reader,
        best / 1e9,
        right ? "and the answer is right" : "but the answer is WRONG");
    answer.forEach(row -> out.println("    " + row));
    return right;
  }
}
