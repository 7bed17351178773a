package dev.inlay.internal.compute.row;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.jspecify.annotations.Nullable;

/**
 * One of Hive's objects that keep state, such as a function, as it was when it was planned. Hive's
 * own plans carry such objects the same way, so each user of one gets a fresh copy.
 */
public final class Frozen<T extends Serializable> implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Class<T> type;
  private transient @Nullable T original;
  private @Nullable String serialized;

  public Frozen(Class<T> type, T original) {
    this.type = type;
    this.original = original;
  }

  /** The object, only to look at. */
  public T peek() {
    if (original == null) {
      original = copy();
    }
    return original;
  }

  public T copy() {
    return SerializationUtilities.deserializeObject(serialized(), type);
  }

  private String serialized() {
    if (serialized == null) {
      serialized = SerializationUtilities.serializeObject(requireNonNull(original));
    }
    return serialized;
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    serialized = serialized();
    out.defaultWriteObject();
  }
}
