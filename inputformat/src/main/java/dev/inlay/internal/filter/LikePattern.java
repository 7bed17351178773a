package dev.inlay.internal.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.vector.ByteSearch;
import dev.inlay.internal.vector.SlotTest;
import dev.inlay.type.DataType;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;

/** The strings that match a LIKE pattern, or those that do not. It works on UTF-8 bytes. */
public final class LikePattern implements ValueSet {
  private static final int ANY_TEXT = -1;
  private static final int ANY_CHARACTER = -2;

  /** Bytes, from 0 to 255, and wildcards. */
  private final int[] pattern;

  private final boolean matching;

  private LikePattern(int[] pattern, boolean matching) {
    this.pattern = pattern;
    this.matching = matching;
  }

  /** As in Hive, the escape character is special only before a wildcard. */
  public static LikePattern of(String text, char escape) {
    byte[] bytes = text.getBytes(UTF_8);
    IntStream.Builder pattern = IntStream.builder();
    for (int i = 0; i < bytes.length; i++) {
      if (bytes[i] == escape
          && i + 1 < bytes.length
          && (bytes[i + 1] == '%' || bytes[i + 1] == '_')) {
        pattern.add(bytes[++i]);
      } else {
        pattern.add(bytes[i] == '%' ? ANY_TEXT : bytes[i] == '_' ? ANY_CHARACTER : bytes[i] & 0xff);
      }
    }
    return new LikePattern(pattern.build().toArray(), true);
  }

  /** Backtracks only to the last %, so the time is at most the product of the two lengths. */
  public boolean matches(byte[] text, int from, int to) {
    int at = from;
    int next = 0;
    int afterWildcard = -1;
    int retryFrom = 0;
    while (at < to) {
      if (next < pattern.length && pattern[next] == ANY_TEXT) {
        afterWildcard = ++next;
        if (next == pattern.length) {
          return true;
        }
        retryFrom = at;
      } else if (next < pattern.length
          && (pattern[next] == ANY_CHARACTER || pattern[next] == (text[at] & 0xff))) {
        at = pattern[next++] == ANY_CHARACTER ? nextCharacter(text, at, to) : at + 1;
      } else if (afterWildcard >= 0) {
        next = afterWildcard;
        retryFrom =
            pattern[next] < 0
                ? nextCharacter(text, retryFrom, to)
                : ByteSearch.find(text, retryFrom + 1, to, (byte) pattern[next]);
        at = retryFrom;
      } else {
        return false;
      }
    }
    while (next < pattern.length && pattern[next] == ANY_TEXT) {
      next++;
    }
    return next == pattern.length;
  }

  private static int nextCharacter(byte[] text, int at, int to) {
    int next = at + 1;
    while (next < to && (text[next] & 0xc0) == 0x80) {
      next++;
    }
    return next;
  }

  @Override
  public boolean contains(Object value) {
    byte[] text = (byte[]) Ordering.keyOf(value);
    return matches(text, 0, text.length) == matching;
  }

  @Override
  public boolean mayOverlap(Object min, Object max) {
    return !matching
        || (compareWithPrefix((byte[]) Ordering.keyOf(min)) <= 0
            && compareWithPrefix((byte[]) Ordering.keyOf(max)) >= 0);
  }

  /** 0 if the text starts with the pattern's bytes before its first wildcard. */
  private int compareWithPrefix(byte[] text) {
    for (int i = 0; i < pattern.length && pattern[i] >= 0; i++) {
      if (i == text.length || (text[i] & 0xff) != pattern[i]) {
        return i == text.length ? -1 : (text[i] & 0xff) - pattern[i];
      }
    }
    return 0;
  }

  @Override
  public ValueSet complement() {
    return new LikePattern(pattern, !matching);
  }

  @Override
  public boolean isSelective(DataType type) {
    return matching && Arrays.stream(pattern).anyMatch(part -> part >= 0);
  }

  @Override
  public SlotTest bind(DataType type) {
    return (vector, slot) -> {
      BytesColumnVector text = (BytesColumnVector) vector;
      return matches(text.vector[slot], text.start[slot], text.start[slot] + text.length[slot])
          == matching;
    };
  }
}
