package dev.inlay.internal.table;

import dev.inlay.InlayException;

/** Decides which partitions a walk enters. It is called from one thread. */
public interface DirectoryFilter {
  DirectoryFilter ALL =
      new DirectoryFilter() {
        @Override
        public boolean keeps(Partition partition) {
          return true;
        }

        @Override
        public boolean mayPruneBelow(Partition partition) {
          return false;
        }
      };

  /** Whether rows of a directory may be wanted. Deeper directories may still add fields. */
  boolean keeps(Partition partition) throws InlayException;

  /** Whether listing level by level could save any call below a directory that is kept. */
  default boolean mayPruneBelow(Partition partition) throws InlayException {
    return true;
  }
}
