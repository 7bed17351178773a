package dev.inlay.internal.parquet.decode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Levels and ids of every width, as parquet-java encodes them, read in pieces of any size. */
class RunsTest {
  private static final int COUNT = 20_000;

  /** Stretches that are constant, nearly so, or random. */
  private static int[] values(int bound, Random random) {
    int[] values = new int[COUNT];
    for (int i = 0; i < COUNT; ) {
      int usual = random.nextInt(bound);
      int oddOneIn = new int[] {1, 10, 100_000}[random.nextInt(3)];
      for (int end = Math.min(COUNT, i + (1 << random.nextInt(13))); i < end; i++) {
        values[i] = random.nextInt(oddOneIn) == 0 ? random.nextInt(bound) : usual;
      }
    }
    return values;
  }

  /** A page that is followed by as little as a buffer may have, none of it zero. */
  private static Input encode(int width, int[] values) throws IOException {
    var encoder =
        new RunLengthBitPackingHybridEncoder(width, 64, 1 << 20, new HeapByteBufferAllocator());
    for (int value : values) {
      encoder.writeInt(value);
    }
    ByteArrayOutputStream runs = new ByteArrayOutputStream();
    encoder.toBytes().writeAllTo(runs);
    byte[] padded = Arrays.copyOf(runs.toByteArray(), runs.size() + Memory.PADDING);
    Arrays.fill(padded, runs.size(), padded.length, (byte) -1);
    Input page = new Input();
    page.set(padded, 0, runs.size());
    return page;
  }

  private static int piece(int done, Random random) {
    return Math.min(
        COUNT - done, Math.min(Levels.WINDOW, 1 + random.nextInt(2 << random.nextInt(13))));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 5, 7, 8, 15, 20, 40, 100, 200, 255})
  void masksShowWhichLevelsReachEachThreshold(int max) throws IOException {
    Random random = new Random(max);
    int[] written = values(max + 1, random);
    Levels levels = new Levels(max, new Scratch());
    long[][] masks = IntStream.rangeClosed(1, max).mapToObj(levels::atLeast).toArray(long[][]::new);
    levels.start(encode(Integer.SIZE - Integer.numberOfLeadingZeros(max), written));
    int[] read = new int[COUNT];
    for (int done = 0, count; done < COUNT; done += count) {
      count = piece(done, random);
      if (random.nextInt(3) == 0) {
        int level = written[done];
        int mostCounted = random.nextBoolean() ? count : random.nextInt(count);
        int passed = levels.pass(count, level, mostCounted);
        assertThat(levels.counted())
            .isEqualTo(
                Arrays.stream(written, done, done + passed).filter(each -> each == level).count())
            .isLessThanOrEqualTo(mostCounted);
        assertThat(passed == count || (mostCounted < count && levels.counted() > mostCounted - 64))
            .as("stops only near the limit")
            .isTrue();
        System.arraycopy(written, done, read, done, passed);
        count = passed;
        continue;
      }
      levels.read(count);
      for (long[] mask : masks) {
        for (int i = 0; i < count; i++) {
          read[done + i] += (int) (mask[i / 64] >>> i & 1);
        }
      }
    }
    assertThat(Arrays.mismatch(read, written)).isEqualTo(-1);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 4, 5, 6, 9, 20, 100, 254})
  void aLevelTooHighIsRefusedWherePassed(int max) throws IOException {
    int width = Integer.SIZE - Integer.numberOfLeadingZeros(max);
    for (int place = 0; place < 70; place++) {
      int[] written = IntStream.range(0, 70).map(i -> max - i % 3).toArray();
      written[place] = place % 2 == 0 ? max + 1 : (1 << width) - 1;
      Levels levels = new Levels(max, new Scratch());
      levels.start(encode(width, written));
      assertThat(levels.pass(place, 0, 70)).isEqualTo(place);
      levels.start(encode(width, written));
      assertThatThrownBy(() -> levels.pass(70, 0, 70)).hasMessageContaining("higher than");
    }
  }

  @ParameterizedTest
  @CsvSource({"2,3", "3,3", "3,4", "3,5", "7,100", "15,9", "32,1000"})
  void anIdPastTheDictionaryIsRefusedWhereOthersAreSought(int width, int size) throws IOException {
    char[] distances = new char[70];
    long[] found = new long[70];
    for (int place = 0; place < 70; place++) {
      int[] written = IntStream.range(0, 70).map(i -> size - 1 - i % 3).toArray();
      written[place] = place % 2 == 0 ? size : (int) ((1L << width) - 1);
      int[] sought = place % 3 == 0 ? new int[0] : new int[] {0};
      DictionaryIds ids = new DictionaryIds();
      ids.start(encode(width, written), width);
      assertThat(ids.find(size, sought, place, distances, found))
          .isEqualTo(Arrays.stream(written, 0, place).filter(id -> id < sought.length).count());
      assertThatThrownBy(() -> ids.find(size, sought, 1, distances, found))
          .hasMessageContaining("past the end of the dictionary");
    }
  }

  static IntStream widths() {
    return IntStream.rangeClosed(1, 32);
  }

  @ParameterizedTest
  @MethodSource("widths")
  void idsSelectTheirEntries(int width) throws IOException {
    Random random = new Random(width);
    int size = 1 << Math.min(width, 18);
    int[] written = values(size, random);
    long[] table = LongStream.range(-3, size).toArray();
    DictionaryIds ids = new DictionaryIds();
    ids.start(encode(width, written), width);
    long[] read = Arrays.stream(written).asLongStream().toArray();
    for (int done = 0, count; done < COUNT; done += count) {
      count = piece(done, random);
      if (random.nextInt(4) == 0) {
        long[] last = new long[1];
        ids.pick(table, 3, last, 1, new char[] {(char) (count - 1)});
        read[done + count - 1] = last[0];
      } else {
        long[] piece = new long[count];
        ids.lookUp(table, 3, piece, count);
        System.arraycopy(piece, 0, read, done, count);
      }
    }
    assertThat(Arrays.mismatch(read, Arrays.stream(written).asLongStream().toArray()))
        .isEqualTo(-1);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 15, 16, 28, 29})
  void anIdJustPastTheDictionaryIsRefusedAnywhereInARun(int width) throws IOException {
    for (int place = 0; place < 19; place++) {
      int[] written = IntStream.range(0, 19).map(i -> i % 3).toArray();
      written[place] = 3;
      DictionaryIds ids = new DictionaryIds();
      ids.start(encode(width, written), width);
      assertThatThrownBy(() -> ids.lookUp(new long[5], 2, new long[19], 19))
          .hasMessageContaining("past the end of the dictionary");
    }
  }

  @ParameterizedTest
  @MethodSource("widths")
  void soughtIdsAreFoundWhilePacked(int width) throws IOException {
    Random random = new Random(width);
    int[] written = values(1 << Math.min(width, 9), random);
    // The last is too wide for most pages, and has the low bits of the first.
    int[] sought = {written[0], written[COUNT / 2], written[0] + (1 << Math.min(width, 30))};
    Arrays.sort(sought);
    DictionaryIds ids = new DictionaryIds();
    ids.start(encode(width, written), width);
    char[] distances = new char[Levels.WINDOW];
    long[] found = new long[Levels.WINDOW];
    int[] read = new int[COUNT];
    Arrays.fill(read, -1);
    for (int done = 0, count; done < COUNT; done += count) {
      count = piece(done, random);
      for (int i = ids.find(Integer.MAX_VALUE, sought, count, distances, found) - 1; i >= 0; i--) {
        read[done + distances[i]] = (int) found[i];
      }
    }
    int[] expected =
        Arrays.stream(written).map(id -> id == sought[0] || id == sought[1] ? id : -1).toArray();
    assertThat(Arrays.mismatch(read, expected)).isEqualTo(-1);
  }
}
