package dev.inlay.internal.parquet.assemble;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.Counts;
import dev.inlay.internal.parquet.convert.Conversion;
import dev.inlay.internal.parquet.convert.Conversions;
import dev.inlay.internal.parquet.decode.Scratch;
import dev.inlay.internal.parquet.page.Decompressor;
import dev.inlay.internal.parquet.page.FileBytes;
import dev.inlay.internal.parquet.page.PageReader;
import dev.inlay.internal.schema.Binding;
import dev.inlay.internal.schema.FileField;
import dev.inlay.internal.schema.LeafColumn;
import dev.inlay.internal.schema.SchemaException;
import dev.inlay.internal.schema.VariantPart;
import dev.inlay.internal.time.TimeRules;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds the nodes and leaves that read some bindings from one file. */
public final class NodeBuilder {

  /** With more leaves than this, idle dictionaries could fill a small heap. */
  private static final int MANY_LEAVES = 32;

  /** Cutting a list short costs about as much as reading this many elements. */
  private static final int CUT_COST = 64;

  /** A deferred column has no say in where a batch ends, so its rows must be small. */
  private static final int MAX_DEFERRED_ROW_BYTES = 4 << 10;

  /** What the nodes need to know of their file. */
  public interface Source {
    FileBytes bytes();

    TimeRules timeRules();

    /** Gets the key of a column that will be read, if it is encrypted. */
    void unlock(LeafColumn column) throws SchemaException;

    boolean believesOffsetIndex(LeafColumn column);

    /** A column's average number of entries in a row, or 0 if its rows must be read whole. */
    double entriesPerRow(LeafColumn column);

    /** The most bytes that an average row of any row group has in a column, uncompressed. */
    long bytesPerRow(LeafColumn column);
  }

  private final Source file;
  private final RowQueue wanted;
  private final TimeRules time;
  private final Decompressor decompressor;
  private final Scratch scratch;
  private final BatchWeight weight;
  private final Counts counts;
  private final List<Leaf> leaves = new ArrayList<>();
  private final VariantBuilder variants;
  private int expectedLeaves;

  public NodeBuilder(
      Source file,
      Decompressor decompressor,
      Scratch scratch,
      BatchWeight weight,
      Counts counts,
      RowQueue wanted) {
    this.file = file;
    this.time = file.timeRules();
    this.decompressor = decompressor;
    this.scratch = scratch;
    this.weight = weight;
    this.counts = counts;
    this.wanted = wanted;
    variants = new VariantBuilder(this, time, weight);
  }

  public Node[] build(List<Binding> columns) throws SchemaException {
    expectedLeaves = Math.max(1, countLeaves(columns));
    return nodes(columns, Nesting.TOP);
  }

  /** The leaves of the nodes built, in the table's order. */
  public Leaf[] leaves() {
    return leaves.toArray(new Leaf[0]);
  }

  private static int countLeaves(List<Binding> bindings) {
    return bindings.stream()
        .mapToInt(each -> each.source() == null ? 0 : Math.max(1, countLeaves(each.children())))
        .sum();
  }

  private Node[] nodes(List<Binding> bindings, Nesting nesting) throws SchemaException {
    Node[] nodes = new Node[bindings.size()];
    for (int i = 0; i < nodes.length; i++) {
      Binding binding = bindings.get(i);
      VariantPart part = binding.part();
      nodes[i] = part == null ? plain(binding, nesting) : variants.build(binding, part, nesting);
    }
    return nodes;
  }

  /** The node that reads a binding's source as an ordinary field. */
  Node plain(Binding binding, Nesting nesting) throws SchemaException {
    FileField source = binding.source();
    if (source == null) {
      return new NullNode();
    }
    return binding.type().kind().isNested()
        ? parent(binding, source, nesting)
        : value(binding, source, nesting, Conversion.NONE, ValueNode::new);
  }

  int leafCount() {
    return leaves.size();
  }

  EncodedColumn encoded(Binding binary, Nesting nesting, boolean seldomNeeded)
      throws SchemaException {
    Node node = plain(binary, nesting);
    Leaf leaf = leaves.get(leaves.size() - 1);
    if (seldomNeeded && file.bytesPerRow(leaf.column()) <= MAX_DEFERRED_ROW_BYTES) {
      leaf.defer();
    }
    return new EncodedColumn(node, leaf);
  }

  /** A struct of no fields, for a group that has this leaf and the leaves from the given one on. */
  Node presence(Binding leafOfGroup, FileField group, Nesting nesting, int firstLeaf)
      throws SchemaException {
    Leaf leaf = shapeLeaf(leafOfGroup, firstLeaf);
    Slots slots = new Slots(leaf.cursor(), nesting, group.definitionLevel());
    SlotNode node = new StructNode(leafOfGroup.name(), slots, weight, new Node[0]);
    leaf.builds(node);
    return node;
  }

  /** Any leaf below a parent has its shape in its levels. The shallowest has the fewest. */
  private Leaf shapeLeaf(Binding parent, int firstLeaf) throws SchemaException {
    Optional<Leaf> shallowest =
        leaves.subList(firstLeaf, leaves.size()).stream()
            .filter(leaf -> !leaf.isDeferred())
            .min(Comparator.comparingInt(Leaf::depth));
    return shallowest.isPresent() ? shallowest.get() : addLeaf(parent.shapeColumn(), null);
  }

  private Node parent(Binding binding, FileField source, Nesting nesting) throws SchemaException {
    Kind kind = binding.type().kind();
    Nesting inside = kind == Kind.STRUCT ? nesting : nesting.inside(source);
    int firstLeaf = leaves.size();
    Set<Object> used = binding.used().keys();
    Object[] keys =
        used == null
                || binding.children().get(0).source() == null
                || binding.children().get(0).part() != null
            ? null
            : KeyedMapNode.stored(used);
    Node[] children =
        keys == null ? nodes(binding.children(), inside) : keyedEntries(binding, inside, keys);
    Leaf leaf = shapeLeaf(binding, firstLeaf);
    ColumnCursor cursor = leaf.cursor();
    Slots slots = new Slots(cursor, nesting, source.definitionLevel());
    SlotNode node;
    if (kind == Kind.STRUCT) {
      node = new StructNode(binding.name(), slots, weight, children);
    } else if (keys != null) {
      node =
          new KeyedMapNode(
              binding.name(),
              slots,
              weight,
              cursor,
              inside,
              keys,
              (UsedKeysNode) children[0],
              children[1]);
    } else if (kind == Kind.MAP) {
      node = new MapNode(binding.name(), slots, weight, cursor, inside, children[0], children[1]);
    } else {
      int limit = binding.used().elementLimit();
      node = new ListNode(binding.name(), slots, weight, cursor, inside, limit, children);
      if (file.entriesPerRow(leaf.column()) > 2.0 * limit + CUT_COST) {
        // Many short lists within another can make as many entries, and are not worth cutting.
        int depth = nesting.repetitionLevel();
        int kept = depth == 0 ? limit : Math.max(limit, CUT_COST);
        leaves.subList(firstLeaf, leaves.size()).forEach(below -> below.limitElements(depth, kept));
      }
    }
    leaf.builds(node);
    return node;
  }

  /** The keys and the values of a map of which only these keys are used. */
  private Node[] keyedEntries(Binding map, Nesting inside, Object[] used) throws SchemaException {
    Binding key = map.children().get(0);
    Binding value = map.children().get(1);
    UsedKeysNode keys =
        value(
            key,
            requireNonNull(key.source()),
            inside,
            UsedKeysNode.numbering(used),
            UsedKeysNode::new);
    FileField source = value.source();
    if (source == null || value.type().kind().isNested() || value.part() != null) {
      return new Node[] {keys, nodes(Collections.singletonList(value), inside)[0]};
    }
    Node values =
        value(
            value,
            source,
            inside,
            Conversion.NONE,
            (binding, slots, batch, cursor, shared) ->
                new PickedValuesNode(binding, slots, batch, cursor, shared, keys));
    leaves.get(leaves.size() - 1).follow(leaves.get(leaves.size() - 2));
    return new Node[] {keys, values};
  }

  private interface ValueNodeFactory<N extends ValueNode> {
    N create(
        Binding binding, Slots slots, BatchWeight weight, ColumnCursor cursor, Scratch scratch);
  }

  private <N extends ValueNode> N value(
      Binding binding,
      FileField source,
      Nesting nesting,
      Conversion last,
      ValueNodeFactory<N> factory)
      throws SchemaException {
    LeafColumn column = source.column();
    DataType type = binding.type();
    Conversion conversion;
    try {
      conversion = Conversions.between(column.type(), type, time);
    } catch (DateTimeException e) {
      throw new SchemaException(
          "column "
              + binding.name()
              + " was written in a time zone that this JVM does not know ("
              + e.getMessage()
              + "). Update the JVM's time zone data.");
    }
    if (conversion == null) {
      throw Binding.mismatch(binding.name(), source, type);
    }
    Leaf leaf =
        addLeaf(
            column,
            new PageValues(
                column.type(), conversion.then(last), scratch, expectedLeaves > MANY_LEAVES));
    Slots slots = new Slots(leaf.cursor(), nesting, column.maxDefinition());
    N node = factory.create(binding, slots, weight, leaf.cursor(), scratch);
    leaf.builds(node);
    return node;
  }

  private Leaf addLeaf(LeafColumn column, @Nullable PageValues values) throws SchemaException {
    file.unlock(column);
    PageReader pages = new PageReader(file.bytes(), decompressor);
    ColumnCursor cursor =
        new ColumnCursor(column, file.believesOffsetIndex(column), pages, values, scratch, counts);
    Leaf leaf = new Leaf(column, cursor, wanted);
    leaves.add(leaf);
    return leaf;
  }
}
