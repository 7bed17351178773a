package dev.inlay.internal.table;

import dev.inlay.InlayException;
import dev.inlay.InlayOption;
import dev.inlay.internal.type.Scalars;
import dev.inlay.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A directory's place in its table: the root, and the path fields from the root down to it. */
public final class Partition {
  private final Path root;
  private final Path directory;
  private final List<String> keys;
  private final List<@Nullable String> values;
  private final int climbedKeys;

  public Partition(
      Path root,
      Path directory,
      List<String> keys,
      List<@Nullable String> values,
      int climbedKeys) {
    this.root = root;
    this.directory = directory;
    this.keys = Collections.unmodifiableList(keys);
    this.values = Collections.unmodifiableList(values);
    this.climbedKeys = climbedKeys;
  }

  static Partition atRoot(Path root) {
    return new Partition(root, root, Collections.emptyList(), Collections.emptyList(), 0);
  }

  Partition with(Path child, String key, @Nullable String value, boolean climbed)
      throws InlayException {
    if (keys.contains(key)) {
      throw new InlayException(
          "The path "
              + child
              + " gives the field "
              + key
              + " twice. Rename a directory, or set "
              + InlayOption.ROOT.key()
              + " below the first.");
    }
    List<String> moreKeys = new ArrayList<>(keys);
    List<@Nullable String> moreValues = new ArrayList<>(values);
    moreKeys.add(key);
    moreValues.add(value);
    return new Partition(root, child, moreKeys, moreValues, climbedKeys + (climbed ? 1 : 0));
  }

  public Path root() {
    return root;
  }

  /** The directory that gives the last field, or the root if there is none. */
  public Path directory() {
    return directory;
  }

  /** The lower-case field names, from the root down. */
  public List<String> keys() {
    return keys;
  }

  /** The decoded text of each field; null for NULL. */
  public List<@Nullable String> values() {
    return values;
  }

  /**
   * How many of the first keys were found only by climbing from an input. Such a directory may just
   * be the table's name, so its value must agree with a file column of the same name.
   */
  public int climbedKeys() {
    return climbedKeys;
  }

  /** A field's value as one of {@link Scalars}' objects, or null for NULL. */
  public @Nullable Object value(int index, DataType type) throws InlayException {
    String text = values.get(index);
    Object value = text == null ? null : Scalars.parse(text, type);
    if (text != null && value == null) {
      throw new InlayException(
          "The directory "
              + directory
              + " gives the field "
              + keys.get(index)
              + " a value that does not fit its type, "
              + type
              + ". Rename the directory, or declare the field as string.");
    }
    return value;
  }
}
