package dev.inlay.benchmarks;

import dev.inlay.internal.parquet.decode.DictionaryIds;
import dev.inlay.internal.parquet.decode.Input;
import dev.inlay.internal.parquet.decode.Levels;
import dev.inlay.internal.parquet.decode.Memory;
import dev.inlay.internal.parquet.decode.Scratch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Nanoseconds for each level and each dictionary id. There are too many for the CPU to learn their
 * branches.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(KernelBenchmark.COUNT)
@Fork(1)
@Warmup(iterations = 2, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 300, timeUnit = TimeUnit.MILLISECONDS)
public class KernelBenchmark {
  static final int COUNT = 1024 * Levels.WINDOW;

  /** The width of a level. Ids are five times as wide. */
  @Param({"1", "2", "3"})
  public int width = 1;

  private final Scratch scratch = new Scratch();
  private final Input page = new Input();
  private byte[] levels = {};
  private byte[] ids = {};

  @Setup
  public void encode() throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    int max = (1 << width) - 1;
    levels = encode(width, () -> random.nextInt(5) == 0 ? random.nextInt(max) : max);
    ids = encode(5 * width, () -> random.nextInt(1 << 5 * width));
  }

  /** The width in one byte, then the runs, then padding. */
  private static byte[] encode(int bits, java.util.function.IntSupplier values) throws IOException {
    var encoder =
        new RunLengthBitPackingHybridEncoder(bits, 1024, 1 << 20, new HeapByteBufferAllocator());
    for (int i = 0; i < COUNT; i++) {
      encoder.writeInt(values.getAsInt());
    }
    byte[] runs = encoder.toBytes().toByteArray();
    return ByteBuffer.allocate(1 + runs.length + Memory.PADDING).put((byte) bits).put(runs).array();
  }

  @Benchmark
  public long[] levelsToMasks() {
    Levels decoder = new Levels((1 << width) - 1, scratch);
    long[] defined = decoder.atLeast(decoder.max());
    page.set(levels, 1, levels.length - Memory.PADDING);
    decoder.start(page);
    for (int done = 0; done < COUNT; done += Levels.WINDOW) {
      decoder.read(Levels.WINDOW);
    }
    return defined;
  }

  @Benchmark
  public long[] dictionaryIds() {
    long[] table = new long[1 << 5 * width];
    DictionaryIds decoder = new DictionaryIds();
    page.set(ids, 0, ids.length - Memory.PADDING);
    decoder.start(page);
    for (int done = 0; done < COUNT; done += Levels.WINDOW) {
      decoder.lookUp(table, 0, scratch.values.words, Levels.WINDOW);
    }
    return scratch.values.words;
  }
}
