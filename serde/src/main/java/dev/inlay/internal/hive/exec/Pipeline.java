package dev.inlay.internal.hive.exec;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.row.Inspectors;
import dev.inlay.internal.compute.step.Step;
import dev.inlay.type.DataType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What one pipeline operator does, as plain data. */
public final class Pipeline implements Serializable {
  private static final long serialVersionUID = 1L;

  /** What the operator is given. */
  public enum Input {
    /** The batches of Inlay's reader. */
    SCAN,
    /** The batches of a vectorized map join. */
    JOINED_BATCHES,
    /** The rows of any other map join. */
    JOINED_ROWS
  }

  final Input input;

  /** Where each column is in the input's batch or row. */
  final List<Column> columns;

  final List<Integer> positions;

  /** The columns that Hive adds beside a scan's batch, under their names there. */
  final List<Column> addedColumns;

  final List<Step> steps;

  /** How many GROUP BYs share the task's memory. */
  final int groupings;

  /** Takes the position of each column in the input. */
  public Pipeline(
      Input input,
      Map<Column, Integer> layout,
      List<Column> addedColumns,
      List<Step> steps,
      int groupings) {
    this.input = input;
    columns = new ArrayList<>(layout.keySet());
    positions = new ArrayList<>(layout.values());
    this.addedColumns = new ArrayList<>(addedColumns);
    this.steps = new ArrayList<>(steps);
    this.groupings = groupings;
  }

  /** Only the hook writes these bytes, and they travel within Hive's own plan. */
  byte[] encode() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new TypeWriter(bytes)) {
      out.writeObject(this);
    }
    return bytes.toByteArray();
  }

  static Pipeline decode(byte[] bytes) throws IOException, ClassNotFoundException {
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return (Pipeline) in.readObject();
    }
  }

  /** Writes each type as its text. */
  private static final class TypeWriter extends ObjectOutputStream {
    TypeWriter(OutputStream out) throws IOException {
      super(out);
      enableReplaceObject(true);
    }

    @Override
    protected Object replaceObject(Object object) {
      return object instanceof DataType ? new TypeText(object.toString()) : object;
    }
  }

  private static final class TypeText implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String text;

    TypeText(String text) {
      this.text = text;
    }

    private Object readResolve() {
      return requireNonNull(Inspectors.typeOf(text), text);
    }
  }
}
