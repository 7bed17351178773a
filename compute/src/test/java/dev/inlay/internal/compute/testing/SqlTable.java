package dev.inlay.internal.compute.testing;

import dev.inlay.InlayException;
import dev.inlay.internal.compute.expr.Column;
import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Uses;
import dev.inlay.internal.compute.function.HiveExpressions;
import dev.inlay.internal.compute.function.NotUnderstood;
import dev.inlay.internal.compute.row.Inspectors;
import dev.inlay.internal.schema.Projection;
import dev.inlay.internal.schema.SchemaException;
import dev.inlay.internal.type.TypeParser;
import dev.inlay.internal.type.Use;
import dev.inlay.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluator;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluatorFactory;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.parse.ParseException;
import org.apache.hadoop.hive.ql.parse.RowResolver;
import org.apache.hadoop.hive.ql.parse.UnparseTranslator;
import org.apache.hadoop.hive.ql.parse.type.ExprNodeTypeCheck;
import org.apache.hadoop.hive.ql.parse.type.TypeCheckCtx;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

/** Some columns, over which Hive parses, types and evaluates SQL. */
public final class SqlTable {
  private static final HiveConf SETTINGS = new HiveConf();
  private static final SessionState CONNECTION = new SessionState(SETTINGS);

  static {
    // Hive 4 would refuse comparisons that Hive 3 runs, and that users may allow.
    SETTINGS.setBoolean("hive.strict.checks.type.safety", false);
  }

  public final DataType type;
  public final List<Column> columns = new ArrayList<>();

  public SqlTable(String columnsText) {
    try {
      type = TypeParser.parseColumns(columnsText);
    } catch (InlayException e) {
      throw new IllegalArgumentException(e);
    }
    type.fields().forEach((name, each) -> columns.add(Column.ofTable(name, each)));
  }

  /** Gives this thread the state of a connection, with no server behind it. */
  public static void connect() {
    SessionState.setCurrentSessionState(CONNECTION);
  }

  public static void register(String name, Class<?> function) {
    connect();
    FunctionRegistry.registerTemporaryUDF(name, function);
  }

  public Column column(String name) {
    return columns.get(type.indexOf(name));
  }

  public ExprNodeDesc parse(String sql) throws HiveException {
    connect();
    RowResolver names = new RowResolver();
    for (Column column : columns) {
      names.put(
          "t",
          column.name(),
          new ColumnInfo(column.name(), Inspectors.typeInfoOf(column.type), "t", false));
    }
    try {
      ASTNode tree = new ParseDriver().parseExpression("(" + sql + ")");
      TypeCheckCtx context = new TypeCheckCtx(names);
      context.setUnparseTranslator(new UnparseTranslator(SETTINGS));
      return Objects.requireNonNull(
          ExprNodeTypeCheck.genExprNode(tree, context).get(tree), context::getError);
    } catch (ParseException e) {
      throw new IllegalArgumentException(sql, e);
    }
  }

  public HiveExpressions expressions() {
    return new HiveExpressions(this::column);
  }

  public Expr translate(String sql) throws HiveException, NotUnderstood {
    return expressions().translate(parse(sql));
  }

  /** Random rows, in which only the given columns have values. Some flat columns repeat. */
  public List<List<Object>> rows(Random random, int count, Collection<Column> wanted) {
    List<List<Object>> rows =
        Stream.generate(() -> Arrays.asList(new Object[columns.size()])).limit(count).toList();
    for (Column column : wanted) {
      RandomValues values = new RandomValues(random);
      Object first = values.next(column.type);
      boolean repeats = random.nextInt(10) == 0;
      int index = columns.indexOf(column);
      rows.forEach(row -> row.set(index, repeats ? first : values.next(column.type)));
    }
    return rows;
  }

  /** The parts of the columns that something declares. */
  public Projection projection(Consumer<Uses> user) throws SchemaException {
    List<Use> found = new ArrayList<>();
    Uses uses = new Uses();
    for (Column column : columns) {
      uses.define(
          column,
          part -> found.add(part.stream().reduce(Use.of(column.name()), Use::then, (a, b) -> b)));
    }
    user.accept(uses);
    return Projection.of(type, found);
  }

  public RowMode rowMode(String sql) throws HiveException {
    return new RowMode(parse(sql));
  }

  /** Hive's row evaluator, over its own standard objects. */
  public final class RowMode {
    public final ObjectInspector inspector;
    private final ExprNodeEvaluator<?> evaluator;

    private RowMode(ExprNodeDesc node) throws HiveException {
      evaluator = ExprNodeEvaluatorFactory.get(node, SETTINGS);
      inspector = evaluator.initialize(HiveObjects.inspector(type));
    }

    public Object object(List<?> row) throws HiveException {
      return evaluator.evaluate(HiveObjects.of(row, type));
    }

    public Object value(List<?> row) throws HiveException {
      return HiveObjects.plain(object(row), inspector);
    }
  }
}
