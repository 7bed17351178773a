package dev.inlay.internal.compute.expr;

import dev.inlay.internal.compute.store.Grouper;
import dev.inlay.internal.compute.store.Store;
import dev.inlay.internal.vector.Dictionary;
import dev.inlay.internal.vector.Positions;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/**
 * Computes a deterministic expression once for each distinct input that a live row has, so an entry
 * of a dictionary that no such row uses costs nothing and can raise no error.
 *
 * <p>An input with dictionary ids needs no hashing. Other inputs are hashed only for Hive's row
 * evaluator, which costs far more. The results form a dictionary themselves. Where inputs barely
 * repeat, this stands aside for ever longer stretches.
 */
final class OncePerEntry implements Kernel {
  private static final int MAX_INPUTS = 3;
  private static final int MAX_WEIGHT = 256;
  private static final int WINDOW = 1 << 16;
  private static final long MAX_BYTES = 8 << 20;

  private final Scope scope;
  private final List<DataType> inputTypes;
  private final Kernel[] inputs;
  private final View[] inputValues;
  private final boolean hashes;
  private final Selection unknown;
  private final Kernel body;
  private final Store results;
  private final View out = new View();

  /** The dictionary or the grouper whose numbers the known results go by. */
  private @Nullable Object numbering;

  private @Nullable Grouper grouper;
  private Dictionary dictionary;

  /** For each number, the id of its result; 0 until it is known. */
  private int[] known = {};

  private boolean anyNull;
  private int[] ids = {};
  private int[] targets = {};

  private long rowsInWindow;
  private long computedInWindow;
  private long rowsToPass;
  private long stretch = WINDOW;

  private OncePerEntry(Expr expr, List<Expr> keys, boolean hashes, Scope scope)
      throws HiveException {
    this.scope = scope;
    this.hashes = hashes;
    inputTypes = Expr.typesOf(keys);
    inputs = scope.kernels(keys);
    inputValues = new View[inputs.length];
    unknown = new Selection(scope);
    if (keys.size() == 1) {
      unknown.scope.distinct.addAll(keys);
    }
    body = expr.compile(unknown.scope);
    results = Store.lasting(expr.type);
    dictionary = new Dictionary(results.vector(), 0);
  }

  /** The expression's kernel, within one of these if that may pay. */
  static Kernel compile(Expr expr, Scope scope) throws HiveException {
    if (expr.weight > MAX_WEIGHT || expr instanceof Literal || !expr.isDeterministic()) {
      return expr.compile(scope);
    }
    Set<Expr> found = new LinkedHashSet<>();
    addInputs(expr, found);
    boolean callsHive = expr.nodes().anyMatch(RowCall.class::isInstance);
    List<Expr> keys =
        found.size() > 1 && expr instanceof RowCall ? expr.arguments : new ArrayList<>(found);
    // A test for NULL is cheaper than looking its result up.
    boolean pays =
        callsHive
            ? keys.size() <= (expr instanceof RowCall ? MAX_INPUTS : 1)
            : keys.size() == 1 && keys.get(0).type.kind().isText() && expr.readsValues();
    return pays
            && !keys.contains(expr)
            && keys.stream().noneMatch(key -> key.type.kind().isNested())
            && (found.isEmpty() ? expr instanceof RowCall : !scope.distinct.containsAll(found))
        ? new OncePerEntry(expr, keys, callsHive, scope)
        : expr.compile(scope);
  }

  private static void addInputs(Expr expr, Set<Expr> found) {
    if (expr instanceof Column || expr.isExtraction()) {
      found.add(expr);
    } else {
      expr.arguments.forEach(argument -> addInputs(argument, found));
      found.removeIf(input -> !Collections.disjoint(input.columns(), expr.parameters()));
    }
  }

  @Override
  public View evaluate() throws HiveException {
    int rows = scope.size();
    Scope.evaluate(inputs, inputValues);
    Dictionary given = inputs.length == 1 ? inputValues[0].dictionary : null;
    if (rowsToPass > 0 || (given == null && !hashes)) {
      rowsToPass -= Math.min(rows, rowsToPass);
      unknown.choose(rows, rows);
      return body.evaluate();
    }
    if (results.bytes() + (grouper == null ? 0 : grouper.bytes()) > MAX_BYTES) {
      forget();
    }
    int[] numbers;
    if (given != null) {
      follow(given, given.size);
      numbers = inputValues[0].slots;
    } else {
      Grouper groups = grouper == null || numbering != grouper ? new Grouper(inputTypes) : grouper;
      grouper = groups;
      numbers = groups.group(inputValues, rows);
      follow(groups, groups.size());
    }
    lookUp(numbers, rows);
    return out.ofIds(dictionary, ids, anyNull, rows);
  }

  private void forget() {
    numbering = null;
    grouper = null;
  }

  private void follow(Object current, int numbers) {
    if (current != numbering) {
      numbering = current;
      Arrays.fill(known, 0);
      results.reset(1);
      results.setNull(0);
      dictionary = new Dictionary(results.vector(), 1);
      anyNull = false;
    }
    known = Positions.grow(known, numbers);
  }

  private void lookUp(int[] numbers, int rows) throws HiveException {
    ids = Positions.grow(ids, rows);
    int[] newRows = unknown.buffer(rows);
    int first = dictionary.size;
    int count = 0;
    for (int i = 0; i < rows; i++) {
      int id = known[numbers[i]];
      if (id == 0) {
        id = first + count;
        known[numbers[i]] = id;
        newRows[count++] = i;
      }
      ids[i] = id;
    }
    if (count > 0) {
      compute(first, count, rows);
    }
    watch(rows, count);
  }

  private void compute(int first, int count, int rows) throws HiveException {
    Object current = numbering;
    // If the body fails, the ids just given out have no results.
    numbering = null;
    unknown.choose(count, rows);
    View computed = body.evaluate();
    numbering = current;
    targets = Positions.grow(targets, count);
    for (int i = 0; i < count; i++) {
      targets[i] = first + i;
      anyNull |= computed.isNull[i];
    }
    dictionary.size = first + count;
    results.reserve(dictionary.size);
    results.scatter(computed, targets);
  }

  private void watch(int rows, int computed) {
    rowsInWindow += rows;
    computedInWindow += computed;
    if (rowsInWindow >= WINDOW) {
      boolean barelyRepeats = computedInWindow > rowsInWindow * 7 / 8;
      stretch = barelyRepeats ? stretch * 8 : WINDOW;
      rowsToPass = barelyRepeats ? stretch : 0;
      rowsInWindow = 0;
      computedInWindow = 0;
    }
  }
}
