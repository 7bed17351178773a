package dev.inlay.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.sandbox.Checkout;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** What is in the one jar. */
class BundleIT {
  private static final int JAVA_8 = 52;

  /** The command line's class path has every library of the jar and of the archive. */
  @Test
  void carriesALicenceForEachLibrary() throws IOException {
    try (ZipFile jar = new ZipFile(Checkout.jar().toFile())) {
      String notice =
          new String(
              jar.getInputStream(jar.getEntry("META-INF/licenses/NOTICE.txt")).readAllBytes(),
              UTF_8);

      assertThat(Checkout.libraries("cli").split(File.pathSeparator, -1))
          .filteredOn(library -> !Path.of(library).startsWith(Checkout.home()))
          .extracting(library -> Path.of(library).getParent().getParent().getFileName().toString())
          .isNotEmpty()
          .allSatisfy(artifact -> assertThat(notice).containsPattern("[( ]" + artifact + "[,)]"));
      assertThat(Pattern.compile("[\\w.-]+\\.txt").matcher(notice).results())
          .allMatch(licence -> jar.getEntry("META-INF/licenses/" + licence.group()) != null);
    }
  }

  @Test
  void holdsOnlyJava8ClassesThatClashWithNoneOfHives() throws IOException {
    try (ZipFile jar = new ZipFile(Checkout.jar().toFile())) {
      List<? extends ZipEntry> classes =
          jar.stream().filter(entry -> entry.getName().endsWith(".class")).toList();
      assertThat(classes)
          .map(ZipEntry::getName)
          .contains(
              "dev/inlay/hive/InlaySerDe.class", "dev/inlay/mapreduce/InlayBatchInputFormat.class")
          .allMatch(name -> name.matches("(dev/inlay|org/xerial/snappy|com/github/luben/zstd)/.*"));
      for (ZipEntry entry : classes) {
        try (DataInputStream in = new DataInputStream(jar.getInputStream(entry))) {
          assertThat((int) in.readLong() & 0xffff).as(entry.getName()).isLessThanOrEqualTo(JAVA_8);
        }
      }
    }
  }
}
