package dev.inlay.internal.vector;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.junit.jupiter.api.Test;

/** Searching by words finds what searching a string does, wherever the range is in its array. */
class ByteSearchTest {
  private static final String LETTERS = "aaaaaabbbbbb`c \u001f\u0000\u007f\u0080ÿ";

  private final Random random = new Random(1);

  private String text(int length) {
    int letters = random.nextBoolean() ? 15 : LETTERS.length();
    StringBuilder text = new StringBuilder();
    random.ints(length, 0, letters).forEach(letter -> text.append(LETTERS.charAt(letter)));
    return text.toString();
  }

  @Test
  void agreesWithStrings() {
    for (int run = 0; run < 20_000; run++) {
      String before = text(random.nextInt(3));
      String own = text(random.nextInt(25));
      byte[] bytes = (before + own + text(random.nextInt(10))).getBytes(ISO_8859_1);
      int from = before.length();
      String sought = text(1 + random.nextInt(3));
      BytesColumnVector vector = new BytesColumnVector(1);
      vector.setRef(0, bytes, from, own.length());
      int least = random.nextBoolean() ? 0 : ' ';

      assertThat(
              ByteSearch.find(
                  bytes,
                  from,
                  from + own.length(),
                  sought.getBytes(ISO_8859_1),
                  0,
                  sought.length()))
          .isEqualTo(from + (own.contains(sought) ? own.indexOf(sought) : own.length()));
      assertThat(ByteSearch.hasByteBelow(least, new View().of(vector, 1), 0))
          .isEqualTo(own.chars().anyMatch(letter -> letter < least || letter > 127));
    }
  }
}
