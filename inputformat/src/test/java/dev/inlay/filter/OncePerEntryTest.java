package dev.inlay.filter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.type.Dictionaries;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.junit.jupiter.api.Test;

class OncePerEntryTest {
  private final Dictionaries dictionaries = new Dictionaries();
  private final BytesColumnVector vector = new BytesColumnVector();
  private final byte[] page = "ab".getBytes(UTF_8);
  private int tests;
  private final OncePerEntry isA =
      new OncePerEntry(
          (text, slot) -> {
            tests++;
            return ((BytesColumnVector) text).toString(slot).equals("a");
          },
          dictionaries);

  private long countMatches() {
    ValueSet.SlotTest test = isA.on(vector);
    return IntStream.range(0, 100).filter(slot -> test.contains(vector, slot)).count();
  }

  @Test
  void verdictsLastAsLongAsTheirDictionary() {
    IntStream.range(0, 100).forEach(slot -> vector.setRef(slot, page, slot < 70 ? 0 : 1, 1));
    dictionaries.set(vector, new Dictionaries.Text(page));
    assertThat(countMatches()).isEqualTo(70);
    assertThat(countMatches()).isEqualTo(70);
    assertThat(tests).isEqualTo(2);

    // The next row group's dictionary arrives in the same buffer.
    page[0] = 'b';
    page[1] = 'a';
    dictionaries.set(vector, new Dictionaries.Text(page));
    assertThat(countMatches()).isEqualTo(30);

    vector.setRef(0, "a".getBytes(UTF_8), 0, 1);
    vector.setRef(99, page, 1, 0);
    assertThat(countMatches()).as("with a string from elsewhere, and an empty one").isEqualTo(30);
    assertThat(tests).isEqualTo(6);
  }
}
