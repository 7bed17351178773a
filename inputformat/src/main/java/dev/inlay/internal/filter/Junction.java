package dev.inlay.internal.filter;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** AND or OR. */
final class Junction extends Condition {
  private final boolean and;
  private final List<Condition> parts;

  private Junction(boolean and, List<Condition> parts) {
    this.and = and;
    this.parts = parts;
  }

  static Condition of(boolean and, List<Condition> given) {
    Condition neutral = and ? TRUE : FALSE;
    // A set, since a long list may give NULL or UNKNOWN many times.
    Set<Condition> others = new LinkedHashSet<>();
    Map<Object, List<FieldTest>> ranges = new LinkedHashMap<>();
    for (Condition each : given) {
      boolean sameKind = each instanceof Junction && ((Junction) each).and == and;
      for (Condition part : sameKind ? ((Junction) each).parts : Collections.singletonList(each)) {
        if (part == neutral.negate()) {
          return part;
        }
        Object key = part instanceof FieldTest ? ((FieldTest) part).comparisonKey() : null;
        if (key != null) {
          ranges.computeIfAbsent(key, first -> new ArrayList<>()).add((FieldTest) part);
        } else if (part != neutral) {
          others.add(part);
        }
      }
    }
    // One set of ranges for each field makes IN fast, and shows that "a < 1 OR a >= 1" keeps all.
    List<Condition> parts = new ArrayList<>(others);
    ranges.values().forEach(tests -> parts.add(0, FieldTest.combine(and, tests)));
    return parts.isEmpty() ? neutral : parts.size() == 1 ? parts.get(0) : new Junction(and, parts);
  }

  @Override
  public Condition negate() {
    return of(!and, parts.stream().map(Condition::negate).collect(Collectors.toList()));
  }

  @Override
  public boolean mayHold(Evidence evidence) {
    for (Condition part : parts) {
      if (part.mayHold(evidence) != and) {
        return !and;
      }
    }
    return and;
  }

  @Override
  public boolean confines(Collection<String> columns) {
    return and
        ? parts.stream().anyMatch(part -> part.confines(columns))
        : parts.stream().allMatch(part -> part.confines(columns)) && !keepsAllTogether(columns);
  }

  /** As in "dt &lt; 5 AND id = 1 OR dt &gt;= 5", of which each part confines. */
  private boolean keepsAllTogether(Collection<String> columns) {
    return fieldsAmong(columns).stream()
            .anyMatch(key -> !alwaysKept(key, columns).isSelective(key.type()))
        || (isComputed() && SamplePartitions.areAllKept(this, columns));
  }

  @Override
  Ranges alwaysKept(FieldPath key, Collection<String> columns) {
    return Ranges.combine(
        and,
        parts.stream().map(part -> part.alwaysKept(key, columns)).collect(Collectors.toList()));
  }

  @Override
  boolean isComputed() {
    return parts.stream().anyMatch(Condition::isComputed);
  }

  @Override
  public boolean isUndecidableOn(Collection<String> columns) {
    return parts.stream().anyMatch(part -> part.isUndecidableOn(columns));
  }

  @Override
  public boolean partlyConfines(Collection<String> columns) {
    return parts.stream().anyMatch(part -> part.partlyConfines(columns));
  }

  @Override
  public boolean isOpen() {
    return parts.stream().anyMatch(Condition::isOpen);
  }

  @Override
  public void addFields(Collection<FieldPath> fields) {
    parts.forEach(part -> part.addFields(fields));
  }

  @Override
  public void addRowFields(Collection<FieldPath> fields) {
    parts.forEach(part -> part.addRowFields(fields));
  }

  @Override
  RowTest bind(FieldViews views) {
    RowTest[] tests = parts.stream().map(part -> part.bind(views)).toArray(RowTest[]::new);
    boolean[] other = new boolean[VectorizedRowBatch.DEFAULT_SIZE];
    return (rows, matches) -> {
      tests[0].test(rows, matches);
      for (int part = 1; part < tests.length; part++) {
        tests[part].test(rows, other);
        for (int row = 0; and && row < rows; row++) {
          matches[row] &= other[row];
        }
        for (int row = 0; !and && row < rows; row++) {
          matches[row] |= other[row];
        }
      }
    };
  }
}
