package dev.inlay.internal.parquet.skip;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.filter.Condition;
import dev.inlay.internal.filter.Evidence;
import dev.inlay.internal.filter.FieldPath;
import dev.inlay.internal.filter.FieldTest;
import dev.inlay.internal.parquet.assemble.ColumnException;
import dev.inlay.internal.parquet.assemble.RowQueue;
import dev.inlay.internal.parquet.decode.DecodeException;
import dev.inlay.internal.schema.Binding;
import dev.inlay.internal.schema.VariantPart;
import dev.inlay.internal.time.TimeRules;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Finds the rows of a file's row groups that their metadata does not rule out. */
public final class Candidates {
  private final Condition filter;
  private final Map<String, @Nullable Object> constants;
  private final Map<String, Binding> columns = new HashMap<>();
  private final Map<Binding, StoredColumn> leaves = new HashMap<>();
  private final Chunks chunks;
  private final TimeRules time;

  /** Takes the path fields that the filter may rely on, and the bindings of its other columns. */
  public Candidates(
      Condition filter,
      Map<String, @Nullable Object> constants,
      List<Binding> bindings,
      TimeRules time,
      Chunks chunks) {
    this.filter = filter;
    this.constants = constants;
    this.chunks = chunks;
    this.time = time;
    bindings.forEach(binding -> columns.put(binding.name(), binding));
  }

  /** Adds the candidate rows of a row group to the queue. Without {@code byPage}, all or none. */
  public void find(int rowGroup, boolean byPage, RowQueue rows) throws ColumnException {
    RowGroup group = chunks.footer.row_groups.get(rowGroup);
    try {
      GroupEvidence evidence = new GroupEvidence(rowGroup);
      if (!filter.mayHold(evidence)) {
        return;
      }
      evidence.byPage = byPage;
      // The verdict at a row holds until the next page of a column that was asked about.
      for (; evidence.row < group.num_rows; evidence.row = evidence.nextChange) {
        evidence.nextChange = group.num_rows;
        if (filter.mayHold(evidence)) {
          rows.add(evidence.row, evidence.nextChange);
        }
      }
    } catch (Unreadable e) {
      throw e.reason;
    }
  }

  /** Carries a failure out through {@link Condition#mayHold}. */
  private static final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final ColumnException reason;

    Unreadable(ColumnException reason) {
      this.reason = reason;
    }
  }

  /** The binding that holds a field; one with no source if the file lacks it or a parent. */
  private @Nullable Binding bindingOf(FieldPath field) {
    FieldPath parent = field.parent();
    Binding outer = parent == null ? columns.get(field.column()) : bindingOf(parent);
    if (parent == null || outer == null || outer.source() == null) {
      return outer;
    }
    if (outer.isComputed()) {
      return null;
    }
    DataType type = outer.type();
    return outer
        .children()
        .get(type.kind() == Kind.STRUCT ? type.indexOf(field.name()) : type.children().size() - 1);
  }

  private StoredColumn columnOf(Binding leaf) {
    return leaves.computeIfAbsent(leaf, key -> new StoredColumn(leaf, time, chunks.trust));
  }

  private final class GroupEvidence implements Evidence {
    private final int rowGroup;
    private final Map<FieldTest, ChunkFacts> facts = new HashMap<>();
    private final Map<FieldTest, FieldTest> keyTests = new HashMap<>();
    private final ShreddedFacts shredded;
    boolean byPage;
    long row;
    long nextChange;

    GroupEvidence(int rowGroup) {
      this.rowGroup = rowGroup;
      shredded = new ShreddedFacts(binding -> chunks.get(rowGroup, columnOf(binding)));
    }

    @Override
    public Map<String, @Nullable Object> constants() {
      return constants;
    }

    @Override
    public boolean mayPass(FieldTest test) {
      Binding binding = bindingOf(test.field());
      if (binding == null || binding.source() == null) {
        return binding == null || test.passesNull();
      }
      // A map's value is NULL unless its key is there.
      FieldPath parent = test.field().parent();
      if (parent != null && parent.type().kind() == Kind.MAP && !test.passesNull()) {
        FieldTest hasKey = keyTests.computeIfAbsent(test, FieldTest::keyTest);
        if (!leafMayPass(hasKey, requireNonNull(bindingOf(parent)).children().get(0))) {
          return false;
        }
      }
      return binding.type().kind().isNested() || leafMayPass(test, binding);
    }

    private boolean leafMayPass(FieldTest test, Binding binding) {
      if (binding.source() == null || binding.isComputed()) {
        return true;
      }
      StoredColumn column = columnOf(binding);
      try {
        VariantPart part = binding.part();
        if (part != null && !shredded.isWhollyTyped(part)) {
          return true;
        }
        ChunkFacts known = facts.get(test);
        if (known == null) {
          Chunk chunk = chunks.get(rowGroup, column);
          if (chunk == null) {
            return true;
          }
          known = new ChunkFacts(test, chunk);
          facts.put(test, known);
        }
        if (byPage) {
          known.readPageIndex();
          nextChange = Math.min(nextChange, known.nextChange(row));
        }
        return known.mayPassAt(row);
      } catch (IOException | DecodeException e) {
        throw new Unreadable(new ColumnException(column.leaf.path(), e));
      }
    }
  }
}
