package dev.inlay.internal.parquet.skip;

import dev.inlay.internal.parquet.decode.ValueDecoders;
import dev.inlay.internal.parquet.decode.Values;
import dev.inlay.internal.parquet.variant.KeyDictionary;
import dev.inlay.internal.schema.Binding;
import dev.inlay.internal.schema.VariantPart;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Says whether, in one row group, a part of a VARIANT has all of its values in its typed column.
 */
final class ShreddedFacts {
  private final Function<Binding, @Nullable Chunk> chunks;
  private final Map<VariantPart, Boolean> known = new HashMap<>();

  ShreddedFacts(Function<Binding, @Nullable Chunk> chunks) {
    this.chunks = chunks;
  }

  boolean isWhollyTyped(VariantPart part) throws IOException {
    Boolean verdict = known.get(part);
    if (verdict == null) {
      verdict = hasNoEncodedValue(part);
      for (VariantPart outer = part.parent; verdict && outer != null; outer = outer.parent) {
        verdict = hasNoEncodedValue(outer) || !mayRespell(outer);
      }
      known.put(part, verdict);
    }
    return verdict;
  }

  private boolean hasNoEncodedValue(VariantPart part) {
    Chunk chunk = part.value == null ? null : chunks.apply(part.value);
    return part.value == null || (chunk != null && chunk.summary.isAllNull());
  }

  /** Whether an object's residual may hold a shredded field under a name in another case. */
  private boolean mayRespell(VariantPart object) throws IOException {
    Chunk metadata = chunks.apply(object.metadata);
    return metadata == null
        || DictionaryFilter.mayPass(
            (page, count) -> {
              Values entries = new Values();
              ValueDecoders.readDictionary(page, count, metadata.column.leaf.type(), entries);
              return Arrays.stream(entries.words, 0, count)
                  .mapToObj(
                      slice ->
                          Arrays.copyOfRange(
                              entries.bytes,
                              Values.start(slice),
                              Values.start(slice) + Values.length(slice)))
                  .anyMatch(bytes -> new KeyDictionary(bytes).respells(object.shreddedNames));
            },
            metadata);
  }
}
