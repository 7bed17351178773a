package dev.inlay.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;

/** Queries that some Hive's optimizer gets wrong, and those that a repair could break. */
public final class OptimizerCases {
  /** A query and its sorted rows. */
  public record Case(String query, List<String> rows) {}

  /** The columns id and value have the names that inline and explode use inside Hive. */
  private static final String ROWS =
      """
      SELECT * FROM (VALUES
        (1, 1, 'a,b', [1, NULL, 3], MAP {'a': 1, 'b': 20}, {p: 1, l: [1]}, [{id: 2, q: 'w'}], [[1], NULL], {c: 'ab'}),
        (2, 20, NULL, [NULL, 5], MAP {'a': 2}, NULL, [{id: 1, q: NULL}, {id: 7, q: 'u'}], [NULL], {c: 'a'}),
        (3, 3, 'c', NULL, NULL, {p: NULL, l: NULL}, [], NULL, NULL),
        (4, 4, '', [], MAP {}, {p: 4, l: []}, [], [[]], {c: 'long'})
      ) t(id, value, txt, a, m, s, items, aa, code)
      """;

  private static final String COLUMNS =
      "(id int, value int, txt string, a array<int>, m map<string,int>, s struct<p:int,l:array<int>>,"
          + " items array<struct<id:int,q:string>>, aa array<array<int>>, code struct<c:char(4)>)";

  /** Each line has a query, an arrow, and its rows with commas between them. */
  private static final String CASES =
      """
      SELECT id, e FROM r LATERAL VIEW explode(a) x AS e WHERE e = 3 OR id = 2 -> 1 3, 2 5, 2 NULL
      SELECT id, i FROM r LATERAL VIEW posexplode(a) x AS i, e WHERE e > id + 2 AND i = 1 AND id < 4 -> 2 1
      SELECT e, f FROM r LATERAL VIEW explode(a) x AS e LATERAL VIEW explode(a) y AS f WHERE e < f -> 1 3
      SELECT id, e FROM r LATERAL VIEW OUTER explode(a) x AS e WHERE e > id + 2 OR (e IS NULL AND id > 2) -> 2 5, 3 NULL, 4 NULL
      WITH c AS (SELECT * FROM exploded_again) SELECT * FROM c WHERE e > id + 2 -> 2 5
      SELECT id, k FROM r LATERAL VIEW explode(m) x AS k, w WHERE w = 20 -> 1 b
      SELECT id, i FROM r LATERAL VIEW inline(items) x AS i, z WHERE i > id -> 1 2, 2 7
      SELECT id, k FROM p LATERAL VIEW explode(m) x AS k, w WHERE dt = '1' AND w = 20 -> 1 b
      SELECT id, dt FROM p LATERAL VIEW explode(m) x AS k, w WHERE w = 20 -> 1 1, 1 2
      SELECT id FROM entries WHERE dt = '2' AND w = 20 ORDER BY id -> 1
      SELECT id FROM entries WHERE w = 20 ORDER BY 1 -> 1, 1
      SELECT id FROM entries WHERE w = 20 AND NOT (2 <=> CASE WHEN id = 2 THEN 2 END) -> 1, 1
      SELECT id, coalesce(6 / (id - 1), -1), (6 / (id - 1)) IS NULL FROM r WHERE id < 3 -> 1 -1.0 true, 2 6.0 false
      SELECT count(*) FROM (SELECT value / (id - 2) AS q FROM r) y WHERE q IS NOT NULL -> 3
      SELECT count(*) FROM (SELECT value / (id - 2) AS q FROM r) y WHERE q >= q -> 3
      SELECT coalesce(value / (id - 2), 0), count(*) FROM r WHERE id < 3 GROUP BY value / (id - 2) -> -1.0 1, 0.0 1
      SELECT coalesce(sum(value) / count(txt), 0) FROM r WHERE id = 2 -> 0.0
      SELECT id FROM quotients WHERE q IS NULL INTERSECT SELECT id FROM r -> 2
      SELECT txt, count(*) FROM r WHERE id < id GROUP BY txt WITH ROLLUP -> NULL 0
      SELECT txt, count(*) FROM r WHERE (id > 1) NOT IN (true, false) GROUP BY CUBE (txt) -> NULL 0
      SELECT id FROM r WHERE code.c = 'ab' -> 1
      SELECT id FROM r WHERE code.c NOT IN ('ab', 'x') -> 2, 4
      SELECT id FROM (SELECT id, code.c FROM r) y WHERE 'ab' <> c AND c BETWEEN 'a' AND 'b' -> 2
      SELECT id FROM r WHERE m IS NOT NULL -> 1, 2, 4
      SELECT id, a FROM r WHERE a IS NULL ORDER BY id -> 3 NULL
      SELECT id FROM r LATERAL VIEW explode(array(1)) x AS e WHERE a IS NULL ORDER BY id -> 3
      SELECT count(a), count(m), count(s), count(s.l), count(aa[0]), count(id) FROM r -> 3 3 3 2 2 4
      SELECT count(DISTINCT a) FROM r -> 3
      SELECT count(DISTINCT a) FROM r INTERSECT SELECT id FROM r -> 3
      SELECT id FROM r GROUP BY id HAVING count(a) = 0 -> 3
      SELECT id, count(a) OVER (ORDER BY id) FROM r -> 1 1, 2 2, 3 2, 4 3
      SELECT a IS NULL, count(*) FROM r GROUP BY a IS NULL -> false 3, true 1
      SELECT id, coalesce(a, array(9))[0], nvl(a, array(8))[0] FROM r WHERE id = 3 -> 3 9 8
      SELECT id FROM r WHERE CASE WHEN id > 1 THEN a END IS NULL -> 1, 3
      SELECT id FROM r WHERE s.l IS NULL AND aa[0] IS NULL -> 2, 3
      SELECT id FROM r WHERE split(txt, ',') IS NULL -> 2
      SELECT id FROM (SELECT id, a AS txt FROM r) z WHERE txt IS NULL -> 3
      SELECT count(*) FROM (SELECT if(id = 1, NULL, items) AS l FROM r) y WHERE l IS NULL -> 1
      SELECT r.id FROM r LEFT JOIN (SELECT id, s FROM r WHERE id < 3) o ON r.id = o.id WHERE o.s IS NULL -> 2, 3, 4
      SELECT r.id FROM r LEFT JOIN (SELECT id, txt FROM r WHERE id < 4) o ON r.id = o.id WHERE o.txt IS NULL -> 2, 4
      SELECT v.x FROM counted v WHERE y = 0 -> 3
      SELECT id FROM with_struct INTERSECT SELECT id FROM r WHERE a IS NOT NULL -> 1, 4
      SELECT id + 1 FROM with_struct ORDER BY 1 -> 2, 4, 5
      SELECT id FROM r WHERE id IN (SELECT id FROM r WHERE a IS NULL) OR id = 1 -> 1, 3
      """;

  private OptimizerCases() {}

  public static List<Case> all() {
    return CASES
        .lines()
        .map(line -> line.split(" -> ", -1))
        .map(
            parts ->
                new Case(
                    parts[0],
                    Arrays.stream(parts[1].split(", ", -1))
                        .map(row -> row.replace(' ', '\t'))
                        .toList()))
        .toList();
  }

  /** Creates the table r, the table p with the same rows in each of two partitions, and views. */
  public static void createTables(Session hive, Path lake) throws IOException, SQLException {
    try (DuckDb duckDb = new DuckDb()) {
      for (String directory : List.of("r", "p/dt=1", "p/dt=2")) {
        duckDb.copy(
            "(" + ROWS + ")",
            Files.createDirectories(lake.resolve(directory)).resolve("f.parquet"),
            "FORMAT parquet");
      }
    }
    // Hive's default, which the embedded server leaves off.
    hive.run("SET hive.query.results.cache.enabled=true");
    hive.create("r " + COLUMNS, lake.resolve("r"));
    hive.create("p " + COLUMNS + " PARTITIONED BY (dt string)", lake.resolve("p"));
    for (String statement :
        List.of(
            "ALTER TABLE p ADD PARTITION (dt='1') PARTITION (dt='2')",
            "CREATE VIEW exploded AS SELECT id, e FROM r LATERAL VIEW explode(a) x AS e",
            "CREATE VIEW exploded_again AS SELECT * FROM exploded",
            "CREATE VIEW entries AS SELECT id, dt, w FROM p LATERAL VIEW explode(m) x AS k, w",
            "CREATE VIEW quotients AS SELECT id, value / (id - 2) AS q FROM r",
            "CREATE VIEW with_struct AS SELECT id FROM r WHERE s IS NOT NULL",
            "CREATE VIEW counted (x, y) AS WITH c AS (SELECT id, m FROM r) SELECT id, count(m) FROM c GROUP BY id")) {
      hive.run(statement);
    }
  }
}
