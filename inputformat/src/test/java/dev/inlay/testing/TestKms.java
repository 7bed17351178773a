package dev.inlay.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.crypto.KeyAccessDeniedException;
import org.apache.parquet.crypto.keytools.KeyToolkit;
import org.apache.parquet.crypto.keytools.KmsClient;
import org.apache.parquet.crypto.keytools.PropertiesDrivenCryptoFactory;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/**
 * A KMS whose master keys are made from their names. Its access token lists those that it gives.
 */
public final class TestKms implements KmsClient {
  /** What a reader sets, apart from its token. */
  public static final Map<String, String> SETTINGS =
      Map.of(
          "parquet.crypto.factory.class", PropertiesDrivenCryptoFactory.class.getName(),
          "parquet.encryption.kms.client.class", TestKms.class.getName());

  public static final String TOKEN = "parquet.encryption.key.access.token";

  private List<String> allowed = List.of();

  @Override
  public void initialize(Configuration conf, String id, String url, String accessToken) {
    allowed = List.of(accessToken.split("\\+", -1));
  }

  @Override
  public String wrapKey(byte[] key, String master) {
    return KeyToolkit.encryptKeyLocally(key, masterKey(master), master.getBytes(UTF_8));
  }

  @Override
  public byte[] unwrapKey(String wrapped, String master) {
    if (!allowed.contains(master)) {
      throw new KeyAccessDeniedException("no access to " + master);
    }
    return KeyToolkit.decryptKeyLocally(wrapped, masterKey(master), master.getBytes(UTF_8));
  }

  private static byte[] masterKey(String name) {
    return Arrays.copyOf(name.getBytes(UTF_8), 16);
  }

  /**
   * Writes 5,000 rows of id, name and tags, in small pages and several row groups. The master keys
   * are footer, ids and names; tags are plain unless one key serves the whole file.
   *
   * @param mode any of the words plain-footer, ctr, external, uniform and v2
   */
  public static Path write(Path file, String mode) throws IOException {
    Configuration conf = new Configuration();
    SETTINGS.forEach(conf::set);
    if (mode.contains("uniform")) {
      conf.set("parquet.encryption.uniform.key", "footer");
    } else {
      conf.set("parquet.encryption.footer.key", "footer");
      conf.set("parquet.encryption.column.keys", "ids:id;names:name");
    }
    conf.setBoolean("parquet.encryption.plaintext.footer", mode.contains("plain-footer"));
    conf.setBoolean("parquet.encryption.key.material.store.internally", !mode.contains("external"));
    conf.set(
        "parquet.encryption.algorithm", mode.contains("ctr") ? "AES_GCM_CTR_V1" : "AES_GCM_V1");
    MessageType schema =
        MessageTypeParser.parseMessageType(
            "message m { required int64 id; optional binary name (STRING); repeated int32 tags; }");
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new org.apache.hadoop.fs.Path(file.toUri()))
            .withConf(conf)
            .withType(schema)
            .withWriterVersion(
                mode.contains("v2") ? WriterVersion.PARQUET_2_0 : WriterVersion.PARQUET_1_0)
            .withCompressionCodec(
                mode.contains("ctr")
                    ? CompressionCodecName.UNCOMPRESSED
                    : CompressionCodecName.GZIP)
            .withPageRowCountLimit(200)
            .withRowGroupSize(9000L)
            .withBloomFilterNDV("id", 2000)
            .withBloomFilterEnabled("id", true)
            .build()) {
      for (long id = 0; id < 5000; id++) {
        Group row = new SimpleGroup(schema).append("id", 2 * id).append("tags", (int) id % 7);
        writer.write(id % 10 == 0 ? row : row.append("name", "n" + id % 100));
      }
    }
    // Hadoop's own checksums would notice a changed byte first.
    Files.deleteIfExists(file.resolveSibling("." + file.getFileName() + ".crc"));
    return file;
  }
}
