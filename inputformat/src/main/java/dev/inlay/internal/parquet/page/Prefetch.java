package dev.inlay.internal.parquet.page;

import dev.inlay.internal.parquet.decode.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnMetaData;

/**
 * Decides how a row group's chunks are fetched. Within a budget, the smallest are fetched whole,
 * with nearby ones merged into one read. The others share what is left as their read-ahead.
 */
public final class Prefetch {
  private static final int LOCAL_BUDGET = 8 << 20;

  /** An eighth of the heap, up to a usual row group. */
  private static final int REMOTE_BUDGET = Math.min(144 << 20, Limits.MAX_BYTES / 2);

  private static final int REMOTE_READ_AHEAD = 16 << 20;
  private static final int SPARSE_READ_AHEAD = 256 << 10;
  private static final int MIN_READ_AHEAD = 16 << 10;

  /** Each chunk has a buffer of its read-ahead. Thousands of chunks share this much. */
  private static final int MIN_READ_AHEAD_OF_ALL = 16 << 20;

  /** A gap that takes less time to read than a new request does. */
  private static final int LOCAL_GAP = 4 << 10;

  private static final int REMOTE_GAP = 1 << 20;

  /** Which chunks may be fetched whole. */
  public enum Mode {
    ALL,
    /** Most pages will be skipped. */
    SMALL_CHUNKS,
    /** Another reader of the same row group has done the fetching, and will follow this one. */
    NONE
  }

  private Prefetch() {}

  /** Fetches the chunks that are read whole, and returns the read-ahead of each chunk. */
  public static int[] start(FileBytes file, List<ColumnMetaData> chunks, Mode mode)
      throws IOException {
    boolean eager = file.isRemote() && mode == Mode.ALL;
    long budget = eager ? REMOTE_BUDGET : LOCAL_BUDGET;
    List<Integer> bySize =
        IntStream.range(0, chunks.size())
            .boxed()
            .sorted(Comparator.comparingLong(i -> chunks.get(i).total_compressed_size))
            .collect(Collectors.toList());
    int[] readAhead = new int[chunks.size()];
    int least = Math.min(MIN_READ_AHEAD, MIN_READ_AHEAD_OF_ALL / Math.max(1, chunks.size()));
    List<long[]> whole = new ArrayList<>();
    for (int rank = 0; rank < bySize.size(); rank++) {
      ColumnMetaData chunk = chunks.get(bySize.get(rank));
      long start = PageReader.startOf(chunk);
      long size = chunk.total_compressed_size;
      long share = budget / (bySize.size() - rank);
      if (size > 0
          && size <= (eager ? share : MIN_READ_AHEAD)
          && size <= budget
          && size <= file.length() - start) {
        whole.add(new long[] {start, start + size});
        budget -= size;
        readAhead[bySize.get(rank)] = least;
      } else {
        // A local read is cheap, and a page read on its own stays in the cache.
        long ahead =
            file.isRemote() ? Math.min(share, eager ? REMOTE_READ_AHEAD : SPARSE_READ_AHEAD) : 0;
        budget -= ahead;
        readAhead[bySize.get(rank)] = (int) Math.max(least, ahead);
      }
    }
    if (mode != Mode.NONE) {
      file.hold(merge(whole, file.isRemote() ? REMOTE_GAP : LOCAL_GAP, budget));
    }
    return readAhead;
  }

  /** The read-ahead of a chunk of which little may be read. */
  public static int sparseReadAhead(FileBytes file) {
    return file.isRemote() ? SPARSE_READ_AHEAD : 0;
  }

  private static List<long[]> merge(List<long[]> ranges, long maxGap, long spareBytes) {
    ranges.sort(Comparator.comparingLong(range -> range[0]));
    List<long[]> merged = new ArrayList<>();
    long spare = spareBytes;
    for (long[] range : ranges) {
      long[] last = merged.isEmpty() ? null : merged.get(merged.size() - 1);
      if (last != null && range[0] - last[1] <= Math.min(maxGap, spare)) {
        spare -= Math.max(0, range[0] - last[1]);
        last[1] = Math.max(last[1], range[1]);
      } else {
        merged.add(range);
      }
    }
    return merged;
  }
}
