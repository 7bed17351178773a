package dev.inlay.internal.parquet.skip;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.ScanCounter;
import dev.inlay.testing.DuckDb;
import dev.inlay.testing.ParquetJava;
import dev.inlay.testing.RandomTable;
import dev.inlay.testing.RawFile;
import dev.inlay.testing.Scan;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random filters find the same rows with skipping on and off, whichever writer made the table. */
class RandomFiltersTest {
  /** Every value comes from a number, its rank, from minus this to this. */
  private static final int RANKS = 60;

  private static final int NULL = Integer.MIN_VALUE;

  /** How a field is declared, named in a filter, and written and spelled for a rank. */
  private record Field(
      String declaration, String name, ObjIntConsumer<Group> write, IntFunction<Object> literal) {}

  private static final List<Field> FIELDS =
      List.of(
          new Field("optional int32 i;", "i", (row, n) -> row.add("i", n), n -> n),
          new Field(
              "optional int32 u (UINT_32);",
              "u",
              (row, n) -> row.add("u", n),
              Integer::toUnsignedLong),
          new Field("optional double f;", "f", (row, n) -> row.add("f", real(n)), n -> n / 4.0),
          new Field(
              "optional float g;", "g", (row, n) -> row.add("g", (float) real(n)), n -> n / 4.0),
          new Field(
              "optional int32 d (DECIMAL(9,2));",
              "d",
              (row, n) -> row.add("d", 37 * n),
              n -> BigDecimal.valueOf(37L * n, 2)),
          new Field(
              "optional fixed_len_byte_array(16) w (DECIMAL(38,4));",
              "w",
              (row, n) -> row.add("w", sixteenBytes(wide(n))),
              n -> new BigDecimal(wide(n), 4).toPlainString()),
          new Field(
              "optional binary s (STRING);",
              "s",
              (row, n) -> row.add("s", text(n)),
              n -> "'" + text(n) + "'"),
          new Field(
              "optional int32 dt (DATE);",
              "dt",
              (row, n) -> row.add("dt", n),
              n -> "DATE '" + LocalDate.ofEpochDay(n) + "'"),
          new Field(
              "optional group r { optional double x; }",
              "r.x",
              (row, n) -> {
                Group struct = row.addGroup("r");
                if (n % 5 != 0) {
                  struct.add("x", real(n));
                }
              },
              n -> n / 4.0),
          new Field(
              PagedTable.LIST,
              "l",
              (row, n) -> {
                Group list = row.addGroup("l");
                for (int i = 0; i < (n & 3); i++) {
                  Group element = list.addGroup("list");
                  if (i != 1) {
                    element.add("element", n + i);
                  }
                }
              },
              n -> n));

  @TempDir Path directory;

  private static double real(int rank) {
    return switch (rank) {
      case -RANKS -> Double.NEGATIVE_INFINITY;
      case RANKS -> Double.POSITIVE_INFINITY;
      case -1 -> -0.0;
      default -> rank % 11 == 3 ? Double.NaN : rank / 4.0;
    };
  }

  private static BigInteger wide(int rank) {
    return BigInteger.valueOf(rank).pow(15);
  }

  private static Binary sixteenBytes(BigInteger number) {
    byte[] shortest = number.toByteArray();
    byte[] bytes = new byte[16];
    Arrays.fill(bytes, (byte) (number.signum() < 0 ? -1 : 0));
    System.arraycopy(shortest, 0, bytes, 16 - shortest.length, shortest.length);
    return Binary.fromConstantByteArray(bytes);
  }

  /** Some are empty, not ASCII, or long enough that their bounds are truncated. */
  private static String text(int rank) {
    return rank == 0 ? "" : (rank < 0 ? "a" : "é").repeat(rank % 7 == 0 ? 300 : 1) + rank;
  }

  /** Stretches of NULL, of one rank, or of nearby ranks, so that pages differ. */
  private static int[] ranks(int rows, Random random) {
    int[] ranks = new int[rows];
    for (int row = 0; row < rows; ) {
      int centre = random.nextInt(-RANKS, RANKS + 1);
      int spread = new int[] {0, 2, 10}[random.nextInt(3)];
      double nulls = new double[] {0, 0, 0.2, 1}[random.nextInt(4)];
      for (int end = Math.min(rows, row + (4 << random.nextInt(11))); row < end; row++) {
        int rank = Math.max(-RANKS, Math.min(RANKS, centre + random.nextInt(-spread, spread + 1)));
        ranks[row] = random.nextDouble() < nulls ? NULL : rank;
      }
    }
    return ranks;
  }

  private static String filter(int depth, int[][] ranks, Random random) {
    if (depth > 0 && random.nextInt(3) == 0) {
      return (random.nextInt(4) == 0 ? "NOT (" : "(")
          + filter(depth - 1, ranks, random)
          + (random.nextBoolean() ? " AND " : " OR ")
          + filter(depth - 1, ranks, random)
          + ")";
    }
    int column = random.nextInt(FIELDS.size());
    Field field = FIELDS.get(column);
    int present = ranks[column][random.nextInt(ranks[column].length)];
    Object one = field.literal.apply(present == NULL ? 0 : present);
    Object other = field.literal.apply(random.nextInt(-RANKS, RANKS + 2));
    if (field.name.equals("l")) {
      return "array_contains(l, " + one + ")";
    }
    return field.name
        + List.of(
                " = @",
                " = #",
                " <> @",
                " < @",
                " <= #",
                " > @",
                " >= #",
                " IN (@, #)",
                " BETWEEN @ AND #",
                " IS NULL",
                " IS NOT NULL")
            .get(random.nextInt(11))
            .replace("@", one.toString())
            .replace("#", other.toString());
  }

  private Path writeWithParquetJava(int rows, int[][] ranks, Random random) throws IOException {
    int[] next = {0};
    Consumer<Group> fill =
        row -> {
          int id = next[0]++;
          row.add("id", id);
          for (int column = 0; column < ranks.length; column++) {
            if (ranks[column][id] != NULL) {
              FIELDS.get(column).write.accept(row, ranks[column][id]);
            }
          }
        };
    return ParquetJava.write(
        directory.resolve("java.parquet"),
        FIELDS.stream()
            .map(Field::declaration)
            .collect(Collectors.joining(" ", "required int32 id;", "")),
        builder ->
            RandomTable.randomize(builder, random)
                .withRowGroupRowCountLimit(random.nextBoolean() ? 700 : 3000)
                .withBloomFilterEnabled(random.nextBoolean())
                .withMaxBloomFilterBytes(1024),
        Collections.nCopies(rows, fill));
  }

  private Path copyWithDuckDb(Path source, Random random) throws SQLException {
    Path copy = directory.resolve("duckdb.parquet");
    try (DuckDb duckDb = new DuckDb()) {
      duckDb.execute(
          "CREATE TABLE t AS FROM '%s'; COPY t TO '%s' (ROW_GROUP_SIZE 2048, PARQUET_VERSION V%d, DICTIONARY_SIZE_LIMIT %d)"
              .formatted(source, copy, 1 + random.nextInt(2), random.nextBoolean() ? 20 : 2000));
    }
    return copy;
  }

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 4));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void sameRowsWithSkippingOnAndOff(int seed) throws IOException, SQLException {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    int rows = 4200 + random.nextInt(2000);
    int[][] ranks = FIELDS.stream().map(field -> ranks(rows, random)).toArray(int[][]::new);
    Path java = writeWithParquetJava(rows, ranks, random);
    Path unknown =
        RawFile.editFooter(
            Files.copy(java, directory.resolve("unknown.parquet")),
            footer -> footer.setCreated_by("some writer"));

    for (Path file : List.of(java, copyWithDuckDb(java, random), unknown)) {
      assertThat(Scan.of(file).with("inlay.filter", "id = 4100").count(ScanCounter.ROWS_READ))
          .as("rows decoded from %s", file)
          .isEqualTo(1);
      for (int query = 0; query < 15; query++) {
        String filter = filter(2, ranks, random);
        Scan scan = Scan.of(file).with("inlay.filter", filter);
        List<Object> skipping = scan.rows();

        assertThat(skipping.equals(scan.with("inlay.skipping", false).rows()))
            .as("the same rows of %s where %s", file.getFileName(), filter)
            .isTrue();
      }
    }
  }
}
