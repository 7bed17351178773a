package dev.inlay.internal.parquet;

import dev.inlay.internal.parquet.crypto.Cipher;
import dev.inlay.internal.parquet.crypto.FileKeys;
import dev.inlay.internal.parquet.page.EncryptedChunk;
import dev.inlay.internal.parquet.page.FileBytes;
import dev.inlay.internal.parquet.page.Thrift;
import java.util.BitSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileCryptoMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Decrypts a file's footer, and the metadata of those columns that are asked for. */
final class Decryption {
  private final Path path;
  private final Configuration conf;

  /** Null if the file is plain, or if its footer is and no factory is set. */
  private @Nullable FileKeys keys;

  private final BitSet unlocked = new BitSet();

  Decryption(Path path, Configuration conf) {
    this.path = path;
    this.conf = conf;
  }

  /** The footer itself, from what an encrypted file has in its place. */
  byte[] footerIn(byte[] stored) {
    if (!FileKeys.areConfigured(conf)) {
      throw FileKeys.notConfigured();
    }
    FileCryptoMetaData header = new FileCryptoMetaData();
    int size = Thrift.read(header, null, stored, 0, stored.length, "the footer");
    if (size == Thrift.INCOMPLETE) {
      throw Cipher.changed();
    }
    keys = FileKeys.of(header.encryption_algorithm, header.getKey_metadata(), path, conf);
    return keys.ofFooter().decrypt(Cipher.Part.FOOTER, stored, size, stored.length);
  }

  /** Without a factory, the plain columns can be read as by any reader that has no keys. */
  void verify(FileMetaData plainFooter, byte[] stored, int size) {
    if (plainFooter.isSetEncryption_algorithm() && FileKeys.areConfigured(conf)) {
      keys =
          FileKeys.of(
              plainFooter.encryption_algorithm,
              plainFooter.getFooter_signing_key_metadata(),
              path,
              conf);
      if (size + Cipher.SIGNATURE != stored.length) {
        throw Cipher.changed();
      }
      if (keys.checksSignature()) {
        keys.ofFooter().verify(stored);
      }
    }
  }

  /** Gives a column's chunks their whole metadata, and has the file decrypt their pages. */
  void unlock(int column, FileMetaData footer, FileBytes file) {
    if (unlocked.get(column)) {
      return;
    }
    Cipher cipher = null;
    for (int index = 0; index < footer.row_groups.size(); index++) {
      RowGroup group = footer.row_groups.get(index);
      ColumnChunk chunk = group.num_rows == 0 ? null : group.columns.get(column);
      if (chunk == null || chunk.crypto_metadata == null) {
        continue;
      }
      if (keys == null) {
        throw FileKeys.areConfigured(conf) ? Cipher.changed() : FileKeys.notConfigured();
      }
      cipher = cipher == null ? keys.ofColumn(chunk.crypto_metadata) : cipher;
      int ordinal = group.isSetOrdinal() ? group.ordinal : index;
      byte[] hidden = chunk.getEncrypted_column_metadata();
      if (hidden != null) {
        byte[] plain =
            cipher.decrypt(Cipher.Part.COLUMN_METADATA, hidden, 0, hidden.length, ordinal, column);
        chunk.meta_data = new ColumnMetaData();
        Thrift.read(chunk.meta_data, null, plain, 0, plain.length, "a column's metadata");
      }
      if (chunk.meta_data != null) {
        file.decrypt(chunk.meta_data, new EncryptedChunk(cipher, ordinal, column, chunk.meta_data));
      }
    }
    unlocked.set(column);
  }
}
