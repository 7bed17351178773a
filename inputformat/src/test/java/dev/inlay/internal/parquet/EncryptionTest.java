package dev.inlay.internal.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.InlayException;
import dev.inlay.ScanCounter;
import dev.inlay.testing.ParquetJava;
import dev.inlay.testing.RawFile;
import dev.inlay.testing.Scan;
import dev.inlay.testing.TestKms;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.crypto.DecryptionPropertiesFactory;
import org.apache.parquet.crypto.FileDecryptionProperties;
import org.apache.parquet.crypto.FileEncryptionProperties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class EncryptionTest {
  private static final String ALL_KEYS = "footer+ids+names";

  @TempDir Path directory;

  static Stream<String> modes() {
    return Stream.of(
        "",
        "plain-footer",
        "ctr",
        "ctr plain-footer v2",
        "external",
        "uniform",
        "uniform plain-footer",
        "v2");
  }

  private static Scan scan(Path input, String keys) {
    Scan scan = Scan.of(input).with(TestKms.TOKEN, keys);
    TestKms.SETTINGS.forEach(scan::with);
    return scan;
  }

  private static List<Object> written(IntPredicate kept) {
    return IntStream.range(0, 5000)
        .filter(kept)
        .<Object>mapToObj(
            i -> Arrays.asList(2L * i, i % 10 == 0 ? null : "n" + i % 100, List.of((long) i % 7)))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("modes")
  void readsAndSkips(String mode) throws IOException {
    TestKms.write(directory.resolve("t.parquet"), mode);
    Scan scan = scan(directory, ALL_KEYS);

    assertThat(scan.rows()).isEqualTo(written(i -> true));
    assertThat(scan.with("inlay.filter", "id BETWEEN 7000 AND 7010").rows())
        .isEqualTo(written(i -> i >= 3500 && i <= 3505));
    assertThat(scan.count(ScanCounter.ROW_GROUPS_SKIPPED)).isPositive();
    assertThat(scan.count(ScanCounter.PAGES_SKIPPED)).isPositive();
    // Only the bloom filter and the dictionary can rule these out.
    for (String absent : List.of("id = 7001", "name = 'n5x'")) {
      assertThat(scan.with("inlay.filter", absent).count(ScanCounter.ROW_GROUPS_READ)).isZero();
    }
    assertThat(
            scan.with("inlay.filter", "name = 'n7'")
                .with("mapreduce.input.fileinputformat.split.maxsize", 9000)
                .rows())
        .isEqualTo(written(i -> i % 100 == 7));
    assertThat(scan.splits()).hasSizeGreaterThan(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "plain-footer"})
  void onlyTheColumnsThatAreReadNeedKeys(String mode) throws IOException {
    Path file = TestKms.write(directory.resolve("t.parquet"), mode);

    assertThat(scan(file, "footer+ids").with("inlay.columns", "id,tags").rows()).hasSize(5000);
    assertThatThrownBy(scan(file, "footer+ids")::rows)
        .hasMessageContainingAll(file.toString(), "column name", "no access to names");
    assertThatThrownBy(scan(file, "ids+names")::rows).hasMessageContaining("no access to footer");
    assertThatThrownBy(Scan.of(file)::rows)
        .hasMessageContaining("Set parquet.crypto.factory.class");
    assertThatThrownBy(Scan.of(file).with("parquet.crypto.factory.class", "java.lang.String")::rows)
        .hasMessageContaining("key factory cannot be used");
  }

  @Test
  void aPlainColumnUnderAPlainFooterNeedsNoSettings() throws IOException {
    Path file = TestKms.write(directory.resolve("t.parquet"), "plain-footer");

    assertThat(Scan.of(file).with("inlay.columns", "tags").rows()).hasSize(5000);
  }

  /** Gives keys of its own, and the prefix that the file does not store. */
  public static final class Explicit implements DecryptionPropertiesFactory {
    static final byte[] KEY = "sixteen byte key".getBytes(UTF_8);

    @Override
    public FileDecryptionProperties getFileDecryptionProperties(
        Configuration conf, org.apache.hadoop.fs.Path file) {
      return FileDecryptionProperties.builder()
          .withFooterKey(KEY)
          .withAADPrefix(file.getName().getBytes(UTF_8))
          .build();
    }
  }

  @Test
  void aFactoryOfTheUsersOwn() throws IOException {
    FileEncryptionProperties encryption =
        FileEncryptionProperties.builder(Explicit.KEY)
            .withAADPrefix("first".getBytes(UTF_8))
            .withoutAADPrefixStorage()
            .build();
    Path file =
        ParquetJava.write(
            directory.resolve("first"),
            "required int32 id;",
            builder -> builder.withEncryption(encryption),
            List.of(row -> row.add("id", 7)));
    Scan scan = Scan.of(directory).with("parquet.crypto.factory.class", Explicit.class.getName());

    assertThat(scan.text()).isEqualTo("[7]");
    Files.move(file, directory.resolve("second"));
    assertThatThrownBy(scan::rows).hasMessageContaining("does not decrypt");
  }

  /** A byte that the scan does not read, such as one of an index, can change nothing. */
  @ParameterizedTest
  @ValueSource(strings = {"uniform", "uniform plain-footer", "uniform v2", "uniform ctr"})
  void aChangedByteNeverChangesARow(String mode) throws IOException {
    Path file = TestKms.write(directory.resolve("t.parquet"), mode);
    byte[] whole = Files.readAllBytes(file);
    List<Object> rows = written(i -> true);
    Random random = new Random(mode.length());
    Scan scan = scan(file, "footer");

    int refused = 0;
    for (int mutant = 0; mutant < 80; mutant++) {
      byte[] changed = whole.clone();
      int from = mutant % 2 == 0 ? 0 : RawFile.footerStart(whole);
      changed[from + random.nextInt(whole.length - from)] ^= (byte) (1 << random.nextInt(8));
      Files.write(file, changed);
      try {
        assertThat(scan.rows().equals(rows)).as("mutant %d", mutant).isTrue();
      } catch (InlayException refusal) {
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(50);
  }
}
