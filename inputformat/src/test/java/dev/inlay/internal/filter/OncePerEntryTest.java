package dev.inlay.internal.filter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.vector.Dictionary;
import dev.inlay.internal.vector.View;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.junit.jupiter.api.Test;

class OncePerEntryTest {
  /** 70 rows have the first entry, 20 have the second, and 10 are NULL. */
  private static final int[] IDS =
      IntStream.range(0, 100).map(row -> row < 70 ? 1 : row < 90 ? 2 : 0).toArray();

  private final Allowance allowance = new Allowance();
  private int tests;
  private final OncePerEntry isA =
      new OncePerEntry(
          (text, slot) -> {
            tests++;
            return ((BytesColumnVector) text).toString(slot).equals("a");
          },
          allowance);

  private static Dictionary dictionary(String letters) {
    BytesColumnVector entries = new BytesColumnVector(letters.length() + 1);
    entries.noNulls = false;
    entries.isNull[0] = true;
    for (int i = 0; i < letters.length(); i++) {
      entries.setRef(i + 1, letters.getBytes(UTF_8), i, 1);
    }
    return new Dictionary(entries, letters.length() + 1);
  }

  private long countMatches(Dictionary dictionary) {
    boolean[] matches = new boolean[IDS.length];
    isA.test(new View().ofIds(dictionary, IDS, true, IDS.length), matches);
    return IntStream.range(0, IDS.length).filter(row -> matches[row]).count();
  }

  @Test
  void verdictsLastAsLongAsTheirDictionary() {
    Dictionary first = dictionary("abc");
    assertThat(countMatches(first)).isEqualTo(70);
    assertThat(countMatches(first)).isEqualTo(70);
    assertThat(tests).as("only the entries that rows have").isEqualTo(2);

    assertThat(countMatches(dictionary("ba"))).isEqualTo(20);
    assertThat(tests).isEqualTo(4);
  }

  @Test
  void pastTheAllowanceEachRowIsTested() {
    assertThat(allowance.take(Allowance.BYTES - 3)).isTrue();
    assertThat(countMatches(dictionary("ab"))).isEqualTo(70);
    assertThat(tests).isEqualTo(2);

    assertThat(countMatches(dictionary("bac"))).isEqualTo(20);
    assertThat(tests).isEqualTo(2 + 90);
  }
}
