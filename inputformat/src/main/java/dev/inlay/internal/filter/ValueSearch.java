package dev.inlay.internal.filter;

import dev.inlay.internal.vector.EntryFinder;
import dev.inlay.internal.vector.SlotTest;
import dev.inlay.internal.vector.View;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;

/** Seeks an element of each list, or a key of each map, within a filter's allowance. */
final class ValueSearch {
  /** A finder's tables have an int for each id and each entry, and room to grow by half. */
  private static final int TABLE_BYTES = 6;

  private final EntryFinder finder = new EntryFinder(false);
  private final View keys = new View();
  private final SlotTest test;
  private final Allowance allowance;
  private int mostIds;
  private int mostEntries;

  ValueSearch(SlotTest test, Allowance allowance) {
    this.test = test;
    this.allowance = allowance;
  }

  /** Returns the finder, which holds the first match in each of the lists or maps. */
  EntryFinder in(View collections) {
    if (mayKeepTables((MultiValuedColumnVector) collections.base)) {
      finder.passing(collections, test);
    } else {
      finder.passingOneByOne(collections, test);
    }
    return finder;
  }

  private boolean mayKeepTables(MultiValuedColumnVector collections) {
    keys.of(EntryFinder.keysOf(collections), 0);
    if (keys.dictionary == null) {
      return false;
    }
    int ids = Math.max(mostIds, keys.dictionary.size);
    int entries = Math.max(mostEntries, collections.childCount);
    if (!allowance.take(TABLE_BYTES * ((long) ids - mostIds + entries - mostEntries))) {
      return false;
    }
    mostIds = ids;
    mostEntries = entries;
    return true;
  }
}
