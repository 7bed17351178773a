package dev.inlay.harness.queries;

import dev.inlay.harness.HiveServer;
import dev.inlay.harness.Planning;
import dev.inlay.harness.Session;
import dev.inlay.harness.SetUp;
import dev.inlay.harness.queries.Query.Output;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * Runs generated queries with the hook and in plain row mode.
 *
 * <table>
 *   <caption>System properties</caption>
 *   <tr><td>{@code queries}<td>How many to run
 *   <tr><td>{@code seed}<td>The first one's seed; each later one takes the next
 *   <tr><td>{@code shrink}<td>{@code true} cuts each finding down to few of its columns
 * </table>
 */
public final class Comparison {
  private static final int USUAL_QUERIES = 200;
  private static final int PROGRESS_EVERY = 100;

  private final Session hive;
  private final Report report;
  private final boolean fieldsOfLists;

  private Comparison(Session hive, Report report) throws IOException, SQLException {
    this.hive = hive;
    this.report = report;
    // From 4.1, Hive's optimizer takes items.qty for one value, on a table of any format.
    fieldsOfLists = compiles("SELECT size(items.qty) FROM facts");
    if (!fieldsOfLists) {
      report.note("This Hive cannot compile size(items.qty), so no query takes a field of a list.");
    }
    // That is Hive 3's default, and its joins take rows.
    if (String.join("", hive.run("SET hive.mapjoin.hybridgrace.hashtable")).endsWith("=true")) {
      report.excuse(Rule.JOIN_OF_BATCHES);
    }
  }

  /** Whether Hive takes a query under its default settings, with the hook or without. */
  private boolean compiles(String query) throws SQLException {
    return plan(query, Planning.HOOK).isPresent() || plan(query, Planning.NO_HOOK).isPresent();
  }

  private Optional<String> plan(String query, Planning planning) throws SQLException {
    hive.use(planning);
    try {
      return Optional.of(hive.explain(query));
    } catch (SQLException refused) {
      return Optional.empty();
    }
  }

  /**
   * Creates the tables on a server that has none, and runs the queries.
   *
   * @param lake an empty directory for the tables
   * @param reportFile gets each finding as it is made
   * @param firstSeed unless the property {@code seed} is set
   */
  public static Report run(HiveServer server, Path lake, Path reportFile, long firstSeed)
      throws IOException, SQLException {
    long first = Long.getLong("seed", firstSeed);
    long end = first + Integer.getInteger("queries", USUAL_QUERIES);
    Report report = new Report(reportFile);
    // One session, since two local Tez sessions in one JVM can mix up their results.
    try (Session hive = server.connect(SetUp.ADD_JAR_AND_HOOK, "tez")) {
      SampleTables.create(hive, lake);
      Comparison comparison = new Comparison(hive, report);
      for (long seed = first; seed < end; seed++) {
        comparison.compare(seed);
        if ((seed + 1 - first) % PROGRESS_EVERY == 0 && seed + 1 < end) {
          System.out.println("So far " + report);
        }
      }
    }
    report.finish();
    return report;
  }

  private void compare(long seed) throws IOException, SQLException {
    Query query = Queries.of(seed, fieldsOfLists);
    String engine = Queries.engine(seed);
    Answer expected;
    try {
      expected = expected(query);
    } catch (SQLException refusal) {
      report.refused("plain row mode", seed, query, RootCause.of(refusal, hive));
      return;
    }
    Optional<String> fault = fault(query, expected, engine, Planning.HOOK);
    String sql = query.sql(SampleTables.USUAL);
    if (fault.isPresent() && !compiles(sql)) {
      report.refused("even without the hook, Hive's optimizer", seed, query, fault.get());
      return;
    }
    report.compared(expected.isEmpty(), plan(sql, Planning.HOOK).orElse(""));
    if (fault.isEmpty()) {
      return;
    }
    if (Boolean.getBoolean("shrink")) {
      query = shrink(query, engine);
      expected = expected(query);
      fault = fault(query, expected, engine, Planning.HOOK);
    }
    boolean hivesOwn = fault(query, expected, engine, Planning.NO_HOOK).isPresent();
    report.found(
        seed,
        engine + (hivesOwn ? ", and also wrong without the hook" : ""),
        query,
        fault.orElse("It went wrong once, and was right when it ran again."));
  }

  /** Tez is quicker, but Hive 4's top-N filter there loses rows whose keys are nested. */
  private Answer expected(Query query) throws SQLException {
    return answer(
        query, SampleTables.UNSKIPPED, query.ordered() ? "mr" : "tez", Planning.PLAIN_ROWS);
  }

  private Answer answer(Query query, String database, String engine, Planning planning)
      throws SQLException {
    hive.use(planning);
    hive.run("SET hive.execution.engine=" + engine);
    return new Answer(query, hive.run(query.sql(database)));
  }

  private Optional<String> fault(Query query, Answer expected, String engine, Planning planning) {
    try {
      return answer(query, SampleTables.USUAL, engine, planning).differenceFrom(expected);
    } catch (SQLException failure) {
      return Optional.of(RootCause.of(failure, hive));
    }
  }

  /** Halves the columns for as long as one half still goes wrong. */
  private Query shrink(Query query, String engine) {
    List<Output> others = query.others();
    if (others.size() < 2) {
      return query;
    }
    int middle = others.size() / 2;
    for (List<Output> half :
        List.of(others.subList(0, middle), others.subList(middle, others.size()))) {
      Query smaller = query.with(half);
      if (goesWrong(smaller, engine)) {
        return shrink(smaller, engine);
      }
    }
    return query;
  }

  private boolean goesWrong(Query query, String engine) {
    try {
      return fault(query, expected(query), engine, Planning.HOOK).isPresent();
    } catch (SQLException refused) {
      return false;
    }
  }
}
