package dev.inlay.internal.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.InlayException;
import dev.inlay.testing.Outline;
import dev.inlay.testing.ParquetJava;
import dev.inlay.testing.RandomField;
import dev.inlay.testing.RandomTable;
import dev.inlay.testing.RawFile;
import dev.inlay.testing.Scan;
import dev.inlay.testing.Variants;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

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

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void skippingSurvivesAnyDamage(int seed) throws IOException {
    Random random = new Random(seed);
    Consumer<Group> fill =
        row -> {
          Group map = row.append("k", random.nextInt(500)).addGroup("m");
          for (int key = random.nextInt(40); key < 30; key++) {
            Group entry = map.addGroup("key_value").append("key", "k" + key);
            if (random.nextInt(9) > 0) {
              entry.add("value", random.nextInt(4));
            }
          }
        };
    Path file =
        ParquetJava.write(
            directory.resolve("t"),
            "required int32 k; optional group m (MAP) { repeated group key_value { required binary key (STRING); optional int32 value; } }",
            builder -> builder.withPageWriteChecksumEnabled(false).withPageRowCountLimit(700),
            Collections.nCopies(1500, fill));
    byte[] whole = Files.readAllBytes(file);
    Scan scan = Scan.of(file).with("inlay.filter", "k < " + seed).with("inlay.columns", "m['k20']");
    int refused = 0;
    for (int mutant = 0; mutant < MUTANTS; mutant++) {
      Files.write(file, mutate(whole, RawFile.footerStart(whole), random));
      try {
        scan.rows();
      } catch (InlayException refusal) {
        refused++;
      }
    }
    assertThat(refused).isBetween(1, MUTANTS - 1);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void variantsSurviveAnyDamage(int seed) throws IOException {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    Outline outline = Outline.of(Outline.Kind.STRUCT, 2, random);
    Consumer<Group> fill = row -> Variants.fill(row.addGroup("v"), outline.document(random));
    Path file =
        ParquetJava.write(
            directory.resolve("t"),
            "optional group v (VARIANT(1)) { " + Variants.randomShredding(outline, random) + " }",
            builder -> builder.withPageWriteChecksumEnabled(false),
            Collections.nCopies(60, fill));
    byte[] whole = Files.readAllBytes(file);

    int refused = 0;
    for (int mutant = 0; mutant < MUTANTS / 3; mutant++) {
      refused += WholeFile.isReadable(mutate(whole, RawFile.footerStart(whole), random)) ? 0 : 1;
    }
    assertThat(refused).isBetween(1, MUTANTS / 3 - 1);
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
