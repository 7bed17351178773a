package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/** A struct of some values. It is never NULL. */
public final class StructOf extends Expr {
  private static final long serialVersionUID = 1L;

  public StructOf(DataType type, List<Expr> fields) {
    super(type, fields);
  }

  static @Nullable Expr bind(Call call) {
    int stride = call.function.equals("GenericUDFNamedStruct") ? 2 : 1;
    List<Expr> fields = new ArrayList<>();
    for (int i = stride - 1; i < call.arguments.size(); i += stride) {
      fields.add(call.argument(i));
    }
    return !fields.isEmpty() && typesOf(fields).equals(call.type.children())
        ? new StructOf(call.type, fields)
        : null;
  }

  @Override
  public Kernel compile(Scope scope) throws HiveException {
    Kernel[] kernels = scope.kernels(arguments);
    View[] fields = new View[kernels.length];
    StructColumnVector structs = new StructColumnVector(0, fields);
    View out = new View();
    return () -> {
      Scope.evaluate(kernels, fields);
      structs.isNull = Positions.none(scope.size());
      return out.of(structs, scope.size());
    };
  }

  @Override
  protected Expr with(List<Expr> others) {
    return new StructOf(type, others);
  }

  @Override
  protected String name() {
    return "struct";
  }
}
