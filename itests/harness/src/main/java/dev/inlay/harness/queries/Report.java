package dev.inlay.harness.queries;

import static java.nio.file.StandardOpenOption.APPEND;

import dev.inlay.harness.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What a {@link Comparison} has seen. Its file has every finding, and every refused query. */
public final class Report {
  /** The least share of the compared queries that must run in Inlay's pipeline. */
  private static final double LEAST_IN_PIPELINE = 0.75;

  /** Beyond these shares, the generator tests much less than it seems to. */
  private static final double MOST_REFUSED = 0.1;

  private static final double MOST_EMPTY = 0.2;

  /** A shorter run, such as one that repeats a finding, says little about shares. */
  private static final int ENOUGH_FOR_SHARES = 40;

  private static final int ENOUGH_FOR_RULES = 180;

  private final Path file;
  private final List<Long> wrongSeeds = new ArrayList<>();
  private int refused;
  private final Map<Rule, Integer> rules = new EnumMap<>(Rule.class);
  private int compared;
  private int empty;
  private int inPipeline;

  Report(Path file) throws IOException {
    Files.createDirectories(file.toAbsolutePath().getParent());
    this.file = Files.writeString(file, "");
    for (Rule rule : Rule.values()) {
      rules.put(rule, 0);
    }
  }

  /** Lets the run pass though this rule never applies. */
  void excuse(Rule rule) {
    rules.remove(rule);
  }

  void note(String line) throws IOException {
    Files.writeString(file, line + "\n\n", APPEND);
  }

  void refused(String who, long seed, Query query, String reason) throws IOException {
    refused++;
    write("No finding: " + who + " refuses seed " + seed, query, reason);
  }

  void compared(boolean hasNoRows, String plan) {
    rules.replaceAll((rule, count) -> rule.showsIn(plan) ? count + 1 : count);
    compared++;
    empty += hasNoRows ? 1 : 0;
    inPipeline += plan.contains(Session.PIPELINE) ? 1 : 0;
  }

  void found(long seed, String where, Query query, String fault) throws IOException {
    wrongSeeds.add(seed);
    write("FINDING: seed " + seed + " on " + where, query, fault);
  }

  private void write(String heading, Query query, String detail) throws IOException {
    String entry = "== %s%n%s;%n%s%n%n".formatted(heading, query.sql(SampleTables.USUAL), detail);
    Files.writeString(file, entry, APPEND);
  }

  void finish() throws IOException {
    Files.writeString(file, this + "\n", APPEND);
  }

  /** Why the run fails. It passes if there is nothing here. */
  public List<String> complaints() {
    List<String> complaints = new ArrayList<>();
    if (!wrongSeeds.isEmpty()) {
      complaints.add("The hook's answer is not plain row mode's for the seeds " + wrongSeeds);
    }
    if (compared >= ENOUGH_FOR_RULES && rules.containsValue(0)) {
      complaints.add("Some rule of the pipeline never applied: " + rules);
    }
    if (compared == 0) {
      complaints.add("No query was compared");
    }
    if (refused + compared >= ENOUGH_FOR_SHARES) {
      if (refused > MOST_REFUSED * (refused + compared)) {
        complaints.add("Hive refused too many queries");
      }
      if (empty > MOST_EMPTY * compared) {
        complaints.add("Too many queries had no rows");
      }
      if (inPipeline < LEAST_IN_PIPELINE * compared) {
        complaints.add("Too few queries ran in the pipeline");
      }
    }
    return complaints;
  }

  @Override
  public String toString() {
    return "%d compared, %d in the pipeline, %d without rows, %d wrong; %d refused by Hive itself. Rules: %s. See %s"
        .formatted(compared, inPipeline, empty, wrongSeeds.size(), refused, rules, file);
  }
}
