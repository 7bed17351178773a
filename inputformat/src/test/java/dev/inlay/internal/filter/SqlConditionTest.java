package dev.inlay.internal.filter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.InlayException;
import dev.inlay.testing.DuckDb;
import dev.inlay.testing.Scan;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Hive's coercions and SQL's three-valued logic, through {@code inlay.filter}. */
class SqlConditionTest {
  @TempDir static Path table;

  @BeforeAll
  static void writeTable() throws SQLException {
    try (DuckDb duckDb = new DuckDb()) {
      duckDb.execute(
          """
          COPY (SELECT id, n::BIGINT AS n, f::FLOAT AS f, p::DECIMAL(30,2) AS p, txt, d::DATE AS d, t::TIMESTAMP AS t, flag, s, a, m FROM (VALUES
            (1, 1, '0.1', 1.5, '04', '2020-01-01', '2020-01-01 00:00:00', true, {k: 1}, [1, 2], map(['x'], [1])),
            (2, 9007199254740993, 'nan', -2, 'it''s 5%', '2020-01-02', '1969-12-31 23:59:59.5', false, {k: NULL}, [NULL], map(['y'], [1])),
            (3, -5, '-0.0', 0, 'é😀', '2021-01-01', '2020-01-01 00:00:00.000001', true, NULL, [], map()),
            (4, NULL, NULL, NULL, NULL, NULL, NULL, NULL, {k: 4}, NULL, NULL)) v(id, n, f, p, txt, d, t, flag, s, a, m)) TO '"""
              + table
              + "/f' (FORMAT parquet)");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      n = 9007199254740993                  | 2
      n = '9007199254740992'                | ~~
      n > 0.5 AND N < 1e1                   | 1
      n < 99999999999999999999999           | 123
      NOT n = 'abc'                         | ~~
      -5 >= n                               | 3
      n == 1                                | 1
      n <> 1                                | 23
      n IN (1, NULL)                        | 1
      n NOT IN (1, NULL)                    | ~~
      n NOT BETWEEN -5 AND 1                | 2
      NOT (n = 1 AND id = 9)                | 1234
      NOT (n = 1 OR id = 9)                 | 23
      n = id                                | 1
      (n) = ((1)) AND(id) IN ((1), 2)       | 1
      NOT(n BETWEEN(-5)AND(1))              | 2
      (s.k) IS NULL AND (txt) LIKE ('i%')   | 2
      array_contains((a), (2)) AND (flag)   | 1
      id IN /* ( */ (1, 2) -- why? )        | 12
      txt = '?0)' OR (m[('x')] = 1)         | 1
      p < n OR f = p                        | 23
      f = 0.1                               | 1
      f = 0                                 | 3
      f > 1e30                              | 2
      p = '1.500'                           | 1
      txt = 4                               | 1
      NOT txt = 4                           | ~~
      txt = '4'                             | ~~
      txt > 'z'                             | 3
      txt = 'it\\'s 5%' AND txt = "it's 5%" AND txt = 'it''s 5%' | 2
      txt LIKE '__'                         | 13
      txt LIKE '%5\\%'                      | 2
      txt NOT LIKE '%s%'                    | 13
      n LIKE '9%3'                          | 2
      d = '2020-1-2'                        | 2
      d > TIMESTAMP '2020-01-01 00:00:01'   | 23
      t = DATE '2020-01-01'                 | 1
      t < '1969-12-31 23:59:59.500000001'   | 2
      t > d                                 | ~~
      flag                                  | 13
      NOT flag OR flag IS NULL              | 24
      s.k IS NULL                           | 23
      s IS NULL                             | 3
      `s`.K >= 1                            | 14
      a[1] = 2                              | 1
      m['x'] IS NULL                        | 234
      NOT array_contains(a, 2)              | 234
      1 = '1.0' AND NULL IS NULL            | 1234
      """)
  void keepsExactlyTheseIds(String filter, String ids) throws IOException {
    Scan scan = Scan.of(table).with("inlay.filter", filter);

    assertThat(
            scan.rowsFromBatches(3).stream()
                .map(row -> ((List<?>) row).get(0).toString())
                .collect(Collectors.joining()))
        .isEqualTo(ids);
    assertThat(scan.with("inlay.columns", "id").text().replaceAll("\\D", "")).isEqualTo(ids);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      nope = 1           | no column nope. Choose from id, n
      start = 1          | no column start
      s.z = 1            | no column s.z. Choose from k
      id = 1 id          | Unexpected id
      id = (1            | not closed
      id =\u00a01      | (160)
      id = 1)            | Unexpected )
      id = ()            | Cannot read the filter
      (id = 1) OR ?0     | Unexpected ?
      (id) + 1 = 2       | (...) + 1 is not supported
      id = 1 /* open     | Cannot read the filter
      id + 1 = 2         | id + 1 is not supported
      flag = 1           | flag is boolean
      a = 1              | a is array<int>
      d = DATE '2021-02-30' | not a valid date
      id                 | as a condition
      """)
  void saysWhatItCannotRead(String filter, String message) {
    assertThatThrownBy(Scan.of(table).with("inlay.filter", filter)::splits)
        .isInstanceOf(InlayException.class)
        .hasMessageContaining(message);
  }

  @Test
  @Timeout(30)
  void longListsAndChains() throws IOException {
    String list =
        IntStream.range(3, 20_000).mapToObj(Integer::toString).collect(Collectors.joining(","));

    assertThat(Scan.of(table).with("inlay.filter", "id IN (" + list + ")").rows()).hasSize(2);
    assertThat(Scan.of(table).with("inlay.filter", "id = " + list.replace(",", " OR id = ")).rows())
        .hasSize(2);
    assertThatThrownBy(
            Scan.of(table)
                    .with("inlay.filter", "NOT (".repeat(20_000) + "flag" + ")".repeat(20_000))
                ::rows)
        .isInstanceOf(InlayException.class);
  }
}
