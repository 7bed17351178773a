package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.expr.Uses;
import dev.inlay.internal.filter.FieldPath;
import dev.inlay.internal.type.Use;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/** A field of a struct, or the list of that field of a list's structs. */
public final class Field extends Expr {
  private static final long serialVersionUID = 1L;

  private final String name;
  private final int index;

  private Field(Expr outer, DataType struct, int index) {
    super(
        outer.type.kind() == Kind.ARRAY ? DataType.array(struct.child(index)) : struct.child(index),
        outer);
    name = struct.names().get(index);
    this.index = index;
  }

  static Expr of(Expr outer, String name) throws NotUnderstood {
    int index = structOf(outer).indexOf(name);
    if (index < 0) {
      throw new NotUnderstood("the field " + name + " of " + outer.type);
    }
    return of(outer, index);
  }

  public static Expr of(Expr outer, int index) {
    return outer instanceof StructOf && outer.isSafe()
        ? outer.argument(index)
        : new Field(outer, structOf(outer), index);
  }

  private static DataType structOf(Expr outer) {
    return outer.type.kind() == Kind.ARRAY ? outer.type.child(0) : outer.type;
  }

  private boolean isOfList() {
    return argument(0).type.kind() == Kind.ARRAY;
  }

  @Override
  public Kernel compile(Scope scope) throws HiveException {
    Kernel outer = scope.kernel(argument(0));
    View out = new View();
    if (!isOfList()) {
      return () -> out.field(outer.evaluate(), index);
    }
    View structs = new View();
    View fields = new View();
    SharedLists result = new SharedLists();
    return () -> {
      View lists = outer.evaluate();
      ListColumnVector base = (ListColumnVector) lists.base;
      fields.field(structs.of(base.child, base.childCount), index);
      return out.alongside(lists, result.like(base, fields));
    };
  }

  @Override
  public void use(List<Object> part, Uses uses) {
    if (!isOfList()) {
      argument(0).use(Uses.within(part, name), uses);
    } else if (part.isEmpty()) {
      uses.each(argument(0), Uses.within(part, name));
    } else if (part.get(0) == Use.Mark.SIZE || part.get(0) == Use.Mark.PRESENCE) {
      argument(0).use(part, uses);
    } else {
      argument(0).use(Uses.within(part.subList(1, part.size()), part.get(0), name), uses);
    }
  }

  @Override
  public @Nullable FieldPath asPath() {
    FieldPath outer = argument(0).asPath();
    return outer == null || isOfList() ? null : outer.field(name);
  }

  @Override
  protected Expr with(List<Expr> others) {
    return of(others.get(0), index);
  }

  @Override
  protected String name() {
    return name;
  }

  @Override
  public String toString() {
    return argument(0) + "." + name;
  }
}
