package dev.inlay.internal.hive.compat;

import java.lang.reflect.InvocationTargetException;
import java.util.Map;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.RowResolver;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.jspecify.annotations.Nullable;

/** Hive's translation of parse trees into expressions, which moved to other classes in Hive 4. */
public final class TypeChecker {
  private static final String PACKAGE =
      "org.apache.hadoop.hive.ql.parse." + (HiveVersions.IS_HIVE_3 ? "" : "type.");
  private static final String CHECKER =
      HiveVersions.IS_HIVE_3 ? "TypeCheckProcFactory" : "ExprNodeTypeCheck";

  private TypeChecker() {}

  /** Null if Hive refuses the expression, as when it names something other than these columns. */
  public static @Nullable ExprNodeDesc translate(Tree expression, RowResolver columns) {
    try {
      Class<?> context = Class.forName(PACKAGE + "TypeCheckCtx");
      Object translated =
          Class.forName(PACKAGE + CHECKER)
              .getMethod("genExprNode", ASTNode.class, context)
              .invoke(
                  null, expression, context.getConstructor(RowResolver.class).newInstance(columns));
      return (ExprNodeDesc) ((Map<?, ?>) translated).get(expression);
    } catch (InvocationTargetException refused) {
      return null;
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Inlay does not support this version of Hive: " + e, e);
    }
  }
}
