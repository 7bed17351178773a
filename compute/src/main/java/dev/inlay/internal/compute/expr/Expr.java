package dev.inlay.internal.compute.expr;

import dev.inlay.internal.filter.Comparison;
import dev.inlay.internal.filter.Condition;
import dev.inlay.internal.filter.FieldPath;
import dev.inlay.internal.filter.FieldTest;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/**
 * A typed expression, which means what Hive's row mode means by it. It is plain, immutable data.
 *
 * <p>A subclass is the one place for a function: its kernel, the parts of its arguments that it
 * uses, and its form as a filter that a scan can apply.
 */
public abstract class Expr implements Serializable {
  private static final long serialVersionUID = 1L;

  public final DataType type;
  public final List<Expr> arguments;

  /** The nodes of the tree, counting a shared one each time. */
  public final int weight;

  private transient int hash;
  private transient @Nullable Set<Column> columns;

  protected Expr(DataType type, List<Expr> arguments) {
    this.type = type;
    this.arguments = Collections.unmodifiableList(new ArrayList<>(arguments));
    weight = 1 + arguments.stream().mapToInt(argument -> argument.weight).sum();
  }

  protected Expr(DataType type, Expr... arguments) {
    this(type, Arrays.asList(arguments));
  }

  /** Builds the kernel. Call {@link Scope#kernel} instead, which shares and remembers results. */
  public abstract Kernel compile(Scope scope) throws HiveException;

  /** The same function of other arguments, of the same types. */
  protected abstract Expr with(List<Expr> others);

  /** The function's name. */
  protected abstract String name();

  /** What tells this from others of its class with equal arguments and type. */
  protected Object detail() {
    return name();
  }

  public final Expr argument(int index) {
    return arguments.get(index);
  }

  /**
   * Declares which parts of the arguments are needed for a part of the result.
   *
   * @param part the steps of a {@link dev.inlay.internal.type.Use} into the result; none for all of
   *     it
   */
  public void use(List<Object> part, Uses uses) {
    arguments.forEach(uses::whole);
  }

  /** The field of the table that this merely picks out, or null. */
  public @Nullable FieldPath asPath() {
    return null;
  }

  /**
   * This test as a scan can apply it to statistics and rows: {@link Condition#UNKNOWN} where it
   * cannot.
   *
   * @param parts converts an argument that is a test itself
   */
  public Condition asCondition(Function<Expr, Condition> parts) {
    FieldPath flag = asPath();
    return flag == null || type.kind() != Kind.BOOLEAN
        ? Condition.UNKNOWN
        : FieldTest.compare(flag, Comparison.EQUAL, true);
  }

  /** Whether it cannot fail and has no effect, so that it may be computed for any row, or never. */
  public boolean isSafe() {
    return arguments.stream().allMatch(Expr::isSafe);
  }

  public boolean isDeterministic() {
    return arguments.stream().allMatch(Expr::isDeterministic);
  }

  /** Whether this takes a value out of a nested column, and is safe. */
  public final boolean isExtraction() {
    return readsNestedColumn() && isSafe();
  }

  private boolean readsNestedColumn() {
    return arguments.stream()
        .anyMatch(
            argument ->
                argument.type.kind().isNested()
                    && (argument instanceof Column || argument.readsNestedColumn()));
  }

  /** Whether it asks more of its inputs than whether they are NULL. */
  public boolean readsValues() {
    return true;
  }

  /** This node and all below it. */
  public final Stream<Expr> nodes() {
    List<Expr> nodes = new ArrayList<>(Collections.singletonList(this));
    for (int i = 0; i < nodes.size(); i++) {
      nodes.addAll(nodes.get(i).arguments);
    }
    return nodes.stream();
  }

  /** The columns that it takes from the steps before it. */
  public final Set<Column> columns() {
    if (columns == null) {
      Set<Column> found = new LinkedHashSet<>();
      addColumns(found);
      columns = Collections.unmodifiableSet(found);
    }
    return columns;
  }

  /** The columns that it binds itself, for a lambda among its arguments. */
  public List<Column> parameters() {
    return Collections.emptyList();
  }

  protected void addColumns(Set<Column> found) {
    arguments.forEach(argument -> found.addAll(argument.columns()));
    parameters().forEach(found::remove);
  }

  /** This function of what the change makes of each argument. */
  public final Expr mapArguments(UnaryOperator<Expr> change) {
    return arguments.isEmpty() ? this : with(map(arguments, change));
  }

  public static List<Expr> map(List<Expr> expressions, UnaryOperator<Expr> change) {
    return expressions.stream().map(change).collect(Collectors.toList());
  }

  public static List<DataType> typesOf(List<? extends Expr> expressions) {
    return expressions.stream().map(each -> each.type).collect(Collectors.toList());
  }

  /** The expressions' texts, with commas between them. */
  public static String join(List<?> expressions) {
    return expressions.stream().map(Object::toString).collect(Collectors.joining(", "));
  }

  @SuppressWarnings("EqualsGetClass") // Each class is another function.
  @Override
  public boolean equals(@Nullable Object other) {
    if (this == other || other == null || other.getClass() != getClass()) {
      return this == other;
    }
    Expr that = (Expr) other;
    return hashCode() == that.hashCode()
        && type.equals(that.type)
        && detail().equals(that.detail())
        && arguments.equals(that.arguments);
  }

  @Override
  public int hashCode() {
    if (hash == 0) {
      hash = Objects.hash(type.kind(), detail(), arguments);
    }
    return hash;
  }

  @Override
  public String toString() {
    return name() + "(" + join(arguments) + ")";
  }
}
