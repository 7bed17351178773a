package dev.inlay.internal.parquet.variant;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.parquet.decode.DecodeException;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A VARIANT's metadata: the names that its encoded objects refer to by number. */
public final class KeyDictionary {
  private static final int VERSION = 1;

  private final byte[] bytes;
  private final int width;
  private final @Nullable Key[] keys;
  private final IdentityHashMap<Set<String>, Boolean> respelt = new IdentityHashMap<>(2);

  /** Takes over the bytes. */
  public KeyDictionary(byte[] bytes) {
    this.bytes = bytes;
    int header = EncodedVariant.unsigned(bytes, 0, 1, bytes.length);
    if ((header & 0xf) != VERSION) {
      throw new DecodeException(
          "it has version "
              + (header & 0xf)
              + " of the VARIANT encoding, and Inlay reads version 1. Rewrite the file.");
    }
    width = (header >>> 6) + 1;
    int count = EncodedVariant.unsigned(bytes, 1, width, bytes.length);
    if (1 + (count + 2L) * width > bytes.length) {
      throw EncodedVariant.broken();
    }
    keys = new Key[count];
  }

  Key get(int id) {
    if (id >= keys.length) {
      throw EncodedVariant.broken();
    }
    Key key = keys[id];
    if (key == null) {
      int names = 1 + (keys.length + 2) * width;
      int from = EncodedVariant.unsigned(bytes, 1 + (id + 1) * width, width, names);
      int to = EncodedVariant.unsigned(bytes, 1 + (id + 2) * width, width, names);
      if (from > to || to > bytes.length - names) {
        throw EncodedVariant.broken();
      }
      key = new Key(new String(bytes, names + from, to - from, UTF_8));
      keys[id] = key;
    }
    return key;
  }

  /** Whether it has one of the names in another case. Pass the same set each time. */
  public boolean respells(Set<String> names) {
    return respelt.computeIfAbsent(
        names,
        unseen -> {
          Set<String> lowerCase =
              names.stream().map(name -> name.toLowerCase(Locale.ROOT)).collect(Collectors.toSet());
          return IntStream.range(0, keys.length)
              .mapToObj(this::get)
              .anyMatch(key -> lowerCase.contains(key.lowerCase) && !names.contains(key.text));
        });
  }
}
