package dev.inlay.internal.parquet.crypto;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.parquet.decode.DecodeException;
import dev.inlay.internal.parquet.decode.Memory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.util.Arrays;

/** Decrypts the modules that one key protects. Each module starts with its length. */
public final class Cipher {
  /** The kinds of module, with the numbers that the format gives them. */
  public enum Part {
    FOOTER(0),
    COLUMN_METADATA(1),
    DATA_PAGE(2),
    DICTIONARY_PAGE(3),
    DATA_PAGE_HEADER(4),
    DICTIONARY_PAGE_HEADER(5),
    COLUMN_INDEX(6),
    OFFSET_INDEX(7),
    BLOOM_FILTER_HEADER(8),
    BLOOM_FILTER_BITSET(9);

    private final byte number;

    Part(int number) {
      this.number = (byte) number;
    }
  }

  private static final int NONCE = 12;
  private static final int TAG = 16;

  /** A plain footer is followed by the nonce and the tag of its encryption. */
  public static final int SIGNATURE = NONCE + TAG;

  private final ParquetJava library;
  private final byte[] key;
  private final byte[] fileAad;
  private final Object ofMetadata;
  private final Object ofPages;

  Cipher(ParquetJava library, byte[] key, boolean hasCtrPages, byte[] fileAad) {
    this.library = library;
    this.key = key;
    this.fileAad = fileAad;
    ofMetadata = create("getDecryptor", "GCM");
    ofPages = hasCtrPages ? create("getDecryptor", "CTR") : ofMetadata;
  }

  private Object create(String method, String mode) {
    return requireNonNull(
        library.callStatic(
            "crypto.ModuleCipherFactory", method, library.constant("crypto.AesMode", mode), key));
  }

  /**
   * The plain bytes of the module in {@code bytes[from, to)}.
   *
   * @param place its row group, its column and its data page, as far as it has them
   */
  public byte[] decrypt(Part module, byte[] bytes, int from, int to, int... place) {
    if (to - from < Integer.BYTES || Memory.getInt(bytes, from) != to - from - Integer.BYTES) {
      throw changed();
    }
    boolean isPage = module == Part.DATA_PAGE || module == Part.DICTIONARY_PAGE;
    try {
      return (byte[])
          requireNonNull(
              ParquetJava.call(
                  isPage ? ofPages : ofMetadata,
                  "decrypt",
                  bytes,
                  from + Integer.BYTES,
                  to - from - Integer.BYTES,
                  aadOf(module, place)));
    } catch (ParquetJava.Refusal e) {
      throw changed();
    }
  }

  /** Checks a plain footer, which its signature follows. */
  public void verify(byte[] signed) {
    int end = signed.length - SIGNATURE;
    byte[] encrypted =
        (byte[])
            requireNonNull(
                ParquetJava.call(
                    create("getEncryptor", "GCM"),
                    "encrypt",
                    false,
                    Arrays.copyOf(signed, end),
                    Arrays.copyOfRange(signed, end, end + NONCE),
                    aadOf(Part.FOOTER)));
    if (!MessageDigest.isEqual(
        Arrays.copyOfRange(encrypted, encrypted.length - TAG, encrypted.length),
        Arrays.copyOfRange(signed, end + NONCE, signed.length))) {
      throw changed();
    }
  }

  /** What a module's tag also covers, so that it cannot be moved. */
  private byte[] aadOf(Part module, int... place) {
    ByteBuffer aad = ByteBuffer.allocate(fileAad.length + 1 + Short.BYTES * place.length);
    aad.order(ByteOrder.LITTLE_ENDIAN).put(fileAad).put(module.number);
    Arrays.stream(place).forEach(ordinal -> aad.putShort((short) ordinal));
    return aad.array();
  }

  public static DecodeException changed() {
    return new DecodeException(
        "it does not decrypt, so either the key is wrong or the file was changed. Check the key, or restore the file.");
  }
}
