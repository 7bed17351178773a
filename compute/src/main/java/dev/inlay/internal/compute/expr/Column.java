package dev.inlay.internal.compute.expr;

import dev.inlay.internal.filter.FieldPath;
import dev.inlay.type.DataType;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A value that the input or an earlier step supplies. Each object is a column of its own. */
public final class Column extends Expr {
  private static final long serialVersionUID = 1L;

  private final String name;
  private final boolean inFiles;

  /** The name is only shown. */
  public Column(String name, DataType type) {
    this(name, type, false);
  }

  private Column(String name, DataType type, boolean inFiles) {
    super(type);
    this.name = name;
    this.inFiles = inFiles;
  }

  /** A column that a scan's filter can name. */
  public static Column ofTable(String name, DataType type) {
    return new Column(name, type, true);
  }

  @Override
  public Kernel compile(Scope scope) {
    throw new IllegalStateException("No step supplies the column " + name);
  }

  @Override
  protected Expr with(List<Expr> others) {
    return this;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  protected void addColumns(Set<Column> found) {
    found.add(this);
  }

  @Override
  public void use(List<Object> part, Uses uses) {
    uses.add(this, part);
  }

  @Override
  public @Nullable FieldPath asPath() {
    return inFiles ? FieldPath.column(name, type) : null;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(this);
  }

  @Override
  public String toString() {
    return name;
  }
}
