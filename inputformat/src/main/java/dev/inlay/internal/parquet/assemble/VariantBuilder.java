package dev.inlay.internal.parquet.assemble;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.schema.Binding;
import dev.inlay.internal.schema.SchemaException;
import dev.inlay.internal.schema.VariantPart;
import dev.inlay.internal.time.TimeRules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Builds the nodes of VARIANTs, around those that a {@link NodeBuilder} makes for their columns.
 */
final class VariantBuilder {
  private final NodeBuilder columns;
  private final TimeRules time;
  private final BatchWeight weight;

  /** A parent finds its children's nodes here, once they have been built with its own. */
  private final Map<Binding, Node> built = new HashMap<>();

  VariantBuilder(NodeBuilder columns, TimeRules time, BatchWeight weight) {
    this.columns = columns;
    this.time = time;
    this.weight = weight;
  }

  Node build(Binding binding, VariantPart part, Nesting nesting) throws SchemaException {
    int firstLeaf = columns.leafCount();
    Node node = part(binding, part, nesting);
    built.put(binding, node);
    if (part.parent != null) {
      return node;
    }
    Node presence = columns.presence(part.metadata, part.group, nesting, firstLeaf);
    EncodedColumn metadata = columns.encoded(part.metadata, nesting, /* seldomNeeded= */ true);
    return new VariantNode(binding.name(), presence, metadata, (DeclaredPart) node);
  }

  private Node part(Binding binding, VariantPart part, Nesting nesting) throws SchemaException {
    if (part.mode == VariantPart.Mode.RESIDUAL) {
      return new NullNode();
    }
    if (part.mode == VariantPart.Mode.REBUILT) {
      Binding stored = binding.children().get(0);
      Node node = build(stored, requireNonNull(stored.part()), nesting);
      return new RebuiltPart((StoredPart) node, stored.type(), writer(binding, part));
    }
    Node typed = columns.plain(binding, nesting);
    boolean isDirect = part.mode == VariantPart.Mode.DIRECT;
    boolean isNeeded =
        isDirect ? DirectPart.needsResidual(binding) : StoredPart.needsEncoded(binding);
    EncodedColumn encoded =
        part.value == null ? null : columns.encoded(part.value, nesting, !isNeeded);
    if (!isDirect) {
      List<StoredPart> children = new ArrayList<>();
      binding
          .children()
          .forEach(child -> children.add((StoredPart) requireNonNull(built.get(child))));
      return new StoredPart(binding, typed, encoded, children);
    }
    Map<Integer, DeclaredPart> children = new LinkedHashMap<>();
    for (int i = 0; i < binding.children().size(); i++) {
      Node child = built.get(binding.children().get(i));
      if (child instanceof DeclaredPart) {
        children.put(i, (DeclaredPart) child);
      }
    }
    return new DirectPart(binding, typed, encoded, children, writer(binding, part));
  }

  private VariantWriter writer(Binding binding, VariantPart part) {
    return new VariantWriter(binding, part.parent == null, time, weight);
  }
}
