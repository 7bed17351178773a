package dev.inlay.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.InlayException;
import dev.inlay.testing.RandomField;
import dev.inlay.testing.RandomTable;
import dev.inlay.testing.RawFile;
import dev.inlay.testing.Scan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Damaged files give rows or Inlay's own error, in bounded time and a 256 MB heap. */
@Timeout(60)
class MutationTest {
  private static final int MUTANTS = 150;
  private static final byte[] EDGES = {0, 1, 0x7f, (byte) 0x80, (byte) 0xff};

  @TempDir Path directory;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 60));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void decodersSurviveAnyDamage(int seed) throws IOException {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    // Without checksums, and mostly without a codec, the damage reaches the decoders.
    RandomTable table =
        write(
            random,
            builder ->
                (seed % 4 == 0
                        ? builder
                        : builder.withCompressionCodec(CompressionCodecName.UNCOMPRESSED))
                    .withPageWriteChecksumEnabled(false));
    byte[] whole = Files.readAllBytes(table.file());
    int refused = 0;
    for (int mutant = 0; mutant < MUTANTS; mutant++) {
      refused += WholeFile.isReadable(mutate(whole, whole.length, random)) ? 0 : 1;
    }
    assertThat(refused).isBetween(1, MUTANTS - 1);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void checksumsLeaveNoWrongRow(int seed) throws IOException {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    RandomTable table = write(random, builder -> builder.withPageWriteChecksumEnabled(true));
    byte[] whole = Files.readAllBytes(table.file());
    Scan scan = Scan.of(table.file());

    for (int mutant = 0; mutant < 10; mutant++) {
      Files.write(table.file(), mutate(whole, RawFile.footerStart(whole), random));
      try {
        assertThat(scan.rows().equals(table.rows()))
            .as("mutant %d of %s", mutant, table.schema())
            .isTrue();
      } catch (InlayException refusal) {
        assertThat(refusal).hasMessageContainingAll(table.file().toString(), "row group", "column");
      }
    }
  }

  private RandomTable write(Random random, UnaryOperator<ExampleParquetWriter.Builder> settings)
      throws IOException {
    return RandomTable.write(
        directory.resolve("t.parquet"),
        RandomField.fields(2, 3, true, random),
        80,
        builder -> settings.apply(RandomTable.randomize(builder, random)),
        random);
  }

  private static byte[] mutate(byte[] whole, int limit, Random random) {
    byte[] mutant = whole.clone();
    for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
      int at = random.nextInt(limit);
      mutant[at] =
          random.nextBoolean()
              ? (byte) (mutant[at] ^ 1 << random.nextInt(8))
              : EDGES[random.nextInt(EDGES.length)];
    }
    return mutant;
  }
}
