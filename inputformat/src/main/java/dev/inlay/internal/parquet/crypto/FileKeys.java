package dev.inlay.internal.parquet.crypto;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.parquet.decode.DecodeException;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.format.AesGcmCtrV1;
import org.apache.parquet.format.AesGcmV1;
import org.apache.parquet.format.ColumnCryptoMetaData;
import org.apache.parquet.format.EncryptionAlgorithm;
import org.apache.parquet.format.EncryptionWithColumnKey;
import org.jspecify.annotations.Nullable;

/** The keys of one file. Each is asked of the user's factory when it is first needed. */
public final class FileKeys {
  public static final String FACTORY = "parquet.crypto.factory.class";

  private final ParquetJava library;

  /** parquet-java's FileDecryptionProperties. */
  private final Object properties;

  private final boolean hasCtrPages;
  private final byte @Nullable [] footerKeyMetadata;
  private final byte[] fileAad;
  private @Nullable Cipher footer;

  private FileKeys(
      Class<?> factory,
      EncryptionAlgorithm algorithm,
      byte @Nullable [] footerKeyMetadata,
      Path file,
      Configuration conf)
      throws ReflectiveOperationException {
    library = new ParquetJava(factory);
    Object given =
        library.callAs(
            "crypto.DecryptionPropertiesFactory",
            factory.getDeclaredConstructor().newInstance(),
            "getFileDecryptionProperties",
            conf,
            file);
    if (given == null) {
      throw noKey("the factory gives none for this file");
    }
    properties = given;
    this.footerKeyMetadata = footerKeyMetadata;
    hasCtrPages = algorithm.isSetAES_GCM_CTR_V1();
    if (hasCtrPages) {
      AesGcmCtrV1 ctr = algorithm.getAES_GCM_CTR_V1();
      fileAad = aadOf(ctr.getAad_prefix(), ctr.supply_aad_prefix, ctr.getAad_file_unique());
    } else if (algorithm.isSetAES_GCM_V1()) {
      AesGcmV1 gcm = algorithm.getAES_GCM_V1();
      fileAad = aadOf(gcm.getAad_prefix(), gcm.supply_aad_prefix, gcm.getAad_file_unique());
    } else {
      throw new DecodeException("it is encrypted by an algorithm newer than Inlay. Rewrite it.");
    }
  }

  public static boolean areConfigured(Configuration conf) {
    return !conf.getTrimmed(FACTORY, "").isEmpty();
  }

  public static FileKeys of(
      EncryptionAlgorithm algorithm,
      byte @Nullable [] footerKeyMetadata,
      Path file,
      Configuration conf) {
    if (!areConfigured(conf)) {
      throw notConfigured();
    }
    try {
      Class<?> factory = conf.getClassByName(conf.getTrimmed(FACTORY));
      if (!new ParquetJava(factory)
          .type("crypto.DecryptionPropertiesFactory")
          .isAssignableFrom(factory)) {
        throw new ClassNotFoundException(factory.getName() + " is no DecryptionPropertiesFactory");
      }
      return new FileKeys(factory, algorithm, footerKeyMetadata, file, conf);
    } catch (ReflectiveOperationException | LinkageError e) {
      throw ParquetJava.unusable(e);
    } catch (ParquetJava.Refusal e) {
      throw noKey(e.getMessage());
    }
  }

  public static DecodeException notConfigured() {
    return new DecodeException(
        "it is encrypted. Set "
            + FACTORY
            + " and the settings of its KMS in the job, or with SET. A table's own properties do not count.");
  }

  private static DecodeException noKey(@Nullable String why) {
    return new DecodeException(
        "it is encrypted, and its key is not available: "
            + why
            + ". Get access to the key, or leave out what it protects.");
  }

  /** A prefix ties the file to its table, so that no other can be put in its place. */
  private byte[] aadOf(byte @Nullable [] stored, boolean mustBeGiven, byte @Nullable [] unique) {
    byte[] given = (byte[]) ParquetJava.call(properties, "getAADPrefix");
    Object verifier = ParquetJava.call(properties, "getAADPrefixVerifier");
    boolean agrees =
        stored == null
            ? mustBeGiven == (given != null) && verifier == null
            : given == null || Arrays.equals(given, stored);
    if (!agrees) {
      throw noKey("the factory's AAD prefix is not the file's");
    }
    if (stored != null && verifier != null) {
      library.callAs("crypto.AADPrefixVerifier", verifier, "verify", (Object) stored);
    }
    ByteArrayOutputStream aad = new ByteArrayOutputStream();
    for (byte[] part : Arrays.asList(stored == null ? given : stored, unique)) {
      if (part != null) {
        aad.write(part, 0, part.length);
      }
    }
    return aad.toByteArray();
  }

  public Cipher ofFooter() {
    if (footer == null) {
      footer = cipher(() -> ParquetJava.call(properties, "getFooterKey"), footerKeyMetadata);
    }
    return footer;
  }

  public Cipher ofColumn(ColumnCryptoMetaData column) {
    if (!column.isSetENCRYPTION_WITH_COLUMN_KEY()) {
      return ofFooter();
    }
    EncryptionWithColumnKey own = column.getENCRYPTION_WITH_COLUMN_KEY();
    Object names = own.path_in_schema.toArray(new String[0]);
    Object path = requireNonNull(library.callStatic("hadoop.metadata.ColumnPath", "get", names));
    return cipher(() -> ParquetJava.call(properties, "getColumnKey", path), own.getKey_metadata());
  }

  /** Whether the factory wants a plain footer's signature checked, as it does by default. */
  public boolean checksSignature() {
    return Boolean.TRUE.equals(ParquetJava.call(properties, "checkFooterIntegrity"));
  }

  private Cipher cipher(Supplier<@Nullable Object> explicitKey, byte @Nullable [] metadata) {
    try {
      Object key = explicitKey.get();
      Object retriever = ParquetJava.call(properties, "getKeyRetriever");
      if (key == null && retriever != null && metadata != null) {
        key =
            library.callAs("crypto.DecryptionKeyRetriever", retriever, "getKey", (Object) metadata);
      }
      if (key == null) {
        throw noKey("the factory has none");
      }
      return new Cipher(library, (byte[]) key, hasCtrPages, fileAad);
    } catch (ParquetJava.Refusal e) {
      throw noKey(e.getMessage());
    }
  }
}
