package dev.inlay.internal.compute.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.type.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Seeded plain values: Boolean, Long, Double, BigDecimal with no trailing zeros, String,
 * ByteBuffer, LocalDate, LocalDateTime, Map, and List for arrays and structs.
 */
public final class RandomValues {
  private static final double[] DOUBLES = {
    0.0,
    -0.0,
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    Double.MAX_VALUE,
    Double.MIN_VALUE,
    0.1,
    -2.5,
    1e10,
    -1e19,
    0x1p31,
    0x1p53,
    16_777_217,
    300.7
  };
  private static final List<String> USUAL = List.of("a", "b", "ab", "abc", "", "B", "1", "2");
  private static final List<String> UNUSUAL =
      List.of(
          " a ",
          "a ",
          "  ",
          "é",
          "straße",
          "İ",
          "a😀b",
          "\uffff",
          "a\nb",
          "ab\n",
          "a%",
          "a_c",
          "@AZ[`az{",
          "\ta",
          "1.50",
          "-1",
          "abcabcabc abcabcabc");
  private static final List<String> TIMES =
      List.of(
          "0001-01-01T00:00:00",
          "1582-10-10T12:00:00",
          "1899-12-31T23:59:59.999999999",
          "1900-01-01T00:00:00",
          "1969-12-31T23:59:59.5",
          "1970-01-01T00:00:00.000000001",
          "2021-03-14T02:30:00",
          "2024-02-29T23:59:59.999",
          "9999-12-31T23:59:59.999999");

  private final Random random;
  private final double nulls;
  private final double extremes;

  /** Each source has its own share of NULLs and extremes, as kernels choose a path by the batch. */
  public RandomValues(Random random) {
    this.random = random;
    nulls = new double[] {0, 0, 0.1, 0.2, 0.2, 0.6}[random.nextInt(6)];
    extremes = new double[] {0, 0.05, 0.5}[random.nextInt(3)];
  }

  public Object next(DataType type) {
    return random.nextDouble() < nulls ? null : present(type);
  }

  private Object present(DataType type) {
    boolean extreme = random.nextDouble() < extremes;
    return switch (type.kind()) {
      case BOOLEAN -> random.nextBoolean();
      case TINYINT, SMALLINT, INT, BIGINT ->
          extreme ? extreme(type.maxValue()) : random.nextLong(-2, 6);
      case FLOAT -> (double) (float) floating(extreme);
      case DOUBLE -> floating(extreme);
      case DECIMAL -> decimal(type, extreme).stripTrailingZeros();
      case STRING -> text(extreme, Integer.MAX_VALUE);
      case VARCHAR -> text(extreme, type.precision());
      case CHAR -> text(extreme, type.precision()).replaceAll(" +\\z", "");
      case BINARY -> ByteBuffer.wrap(text(extreme, 9).getBytes(UTF_8));
      case DATE -> time(extreme).toLocalDate();
      case TIMESTAMP -> time(extreme);
      case ARRAY ->
          Stream.generate(() -> next(type.child(0)))
              .limit(random.nextInt(extreme ? 9 : 4))
              .toList();
      case MAP -> map(type);
      default -> type.children().stream().map(this::next).toList();
    };
  }

  private long extreme(long max) {
    return new long[] {max, -max - 1, -max, random.nextLong(-max, max)}[random.nextInt(4)];
  }

  private double floating(boolean extreme) {
    return extreme ? DOUBLES[random.nextInt(DOUBLES.length)] : random.nextInt(-4, 12) / 2.0;
  }

  private BigDecimal decimal(DataType type, boolean extreme) {
    BigInteger limit = BigInteger.TEN.pow(type.precision());
    BigInteger digits =
        switch (random.nextInt(3) + (extreme ? 3 : 0)) {
          case 0 ->
              BigInteger.valueOf(random.nextInt(4)).multiply(BigInteger.TEN.pow(type.scale()));
          case 1, 2 -> BigInteger.valueOf(5L * random.nextInt(400));
          case 3 -> limit.subtract(BigInteger.ONE);
          case 4 -> BigInteger.ONE.shiftLeft(random.nextInt(60, 64));
          default -> new BigInteger(random.nextInt(1, 127), random);
        };
    BigDecimal value = new BigDecimal(digits.mod(limit), type.scale());
    return random.nextInt(3) == 0 ? value.negate() : value;
  }

  private String text(boolean extreme, int most) {
    String text = oneOf(extreme ? UNUSUAL : USUAL);
    return text.substring(
        0, text.offsetByCodePoints(0, Math.min(most, text.codePointCount(0, text.length()))));
  }

  private LocalDateTime time(boolean extreme) {
    return extreme
        ? LocalDateTime.parse(oneOf(TIMES))
        : LocalDateTime.of(2024, 2, 27, 0, 0).plusSeconds(30_011L * random.nextInt(12));
  }

  private Map<Object, Object> map(DataType type) {
    Map<Object, Object> map = new LinkedHashMap<>();
    for (int left = random.nextInt(5); left > 0; left--) {
      map.put(present(type.child(0)), next(type.child(1)));
    }
    return map;
  }

  private String oneOf(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
