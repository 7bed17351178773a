package dev.inlay.internal.compute.expr;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.internal.compute.testing.Plain;
import dev.inlay.internal.compute.testing.SqlTable;
import dev.inlay.internal.vector.Dictionary;
import dev.inlay.internal.vector.View;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How often a user's function is called. */
class OncePerEntryTest {
  private static final SqlTable TABLE = new SqlTable("s string");
  private static final List<String> CALLS = new ArrayList<>();

  private final Scope scope = Scope.root(null);
  private final View column = new View();

  @SuppressWarnings("deprecation") // Many users' functions still extend this class.
  public static class Shout extends UDF {
    public String evaluate(String text) {
      CALLS.add(text);
      if ("poison".equals(text)) {
        throw new IllegalArgumentException(text);
      }
      return text + "!";
    }
  }

  @UDFType(deterministic = false)
  public static final class Fickle extends Shout {}

  @BeforeEach
  void start() {
    SqlTable.register("shout", Shout.class);
    SqlTable.register("fickle", Fickle.class);
    CALLS.clear();
    scope.define(TABLE.column("s"), () -> column);
  }

  private static Dictionary dictionary(List<String> values) {
    BytesColumnVector entries = new BytesColumnVector(values.size() + 1);
    entries.noNulls = false;
    entries.isNull[0] = true;
    for (int i = 0; i < values.size(); i++) {
      byte[] bytes = values.get(i).getBytes(UTF_8);
      entries.setRef(i + 1, bytes, 0, bytes.length);
    }
    return new Dictionary(entries, values.size() + 1);
  }

  private List<Object> run(Kernel kernel, Dictionary dictionary, int... ids) throws HiveException {
    column.ofIds(dictionary, ids, true, ids.length);
    scope.start(ids.length);
    return Plain.values(kernel.evaluate(), DataType.of(Kind.STRING));
  }

  @Test
  void onceForEachUsedEntryOfEachDictionary() throws Exception {
    Kernel kernel = scope.kernel(TABLE.translate("shout(s)"));
    Dictionary first = dictionary(List.of("a", "poison", "b", "c"));
    assertThat(run(kernel, first, 3, 1, 3, 0, 0))
        .containsExactly("b!", "a!", "b!", "null!", "null!");
    assertThat(run(kernel, first, 1, 4, 0)).containsExactly("a!", "c!", "null!");
    assertThat(run(kernel, dictionary(List.of("z")), 1, 1)).containsExactly("z!", "z!");
    assertThat(CALLS).containsExactly("b", "a", null, "c", "z");
  }

  @ParameterizedTest
  @ValueSource(strings = {"s in ('a', 'b')", "split(s, '/')[1]", "upper(s) is null"})
  void kernelsOfADictionaryGiveADictionary(String sql) throws Exception {
    Kernel kernel = scope.kernel(TABLE.translate(sql));
    column.ofIds(dictionary(List.of("a", "b/c")), new int[] {1, 2, 1, 2}, true, 4);
    scope.start(4);

    assertThat(kernel.evaluate().dictionary.size).isEqualTo(3);
  }

  @Test
  void neverForAnEntryThatTakesAnotherBranch() throws Exception {
    Kernel kernel = scope.kernel(TABLE.translate("if(s = 'poison', 'no', shout(s))"));
    assertThat(run(kernel, dictionary(List.of("a", "poison")), 2, 1, 2, 1))
        .containsExactly("no", "a!", "no", "a!");
    assertThat(CALLS).containsExactly("a");
  }

  @Test
  void aFailureIsNotRememberedAsAResult() throws Exception {
    Kernel kernel = scope.kernel(TABLE.translate("shout(s)"));
    Dictionary entries = dictionary(List.of("a", "poison"));
    assertThatThrownBy(() -> run(kernel, entries, 1, 2)).isInstanceOf(HiveException.class);
    assertThatThrownBy(() -> run(kernel, entries, 2)).isInstanceOf(HiveException.class);
    assertThat(run(kernel, entries, 1)).containsExactly("a!");
  }

  @Test
  void forEveryRowIfItIsNotDeterministic() throws Exception {
    run(
        scope.kernel(TABLE.translate("concat(fickle(s), fickle(s))")),
        dictionary(List.of("a")),
        1,
        1,
        1);
    assertThat(CALLS).hasSize(6);
  }

  @Test
  void forEveryRowOnceEntriesBarelyRepeat() throws Exception {
    Kernel kernel = scope.kernel(TABLE.translate("shout(s)"));
    Dictionary unique =
        dictionary(IntStream.range(0, 70 * 1024).mapToObj(Integer::toString).toList());
    for (int first = 1; first < unique.size; first += 1024) {
      assertThat(run(kernel, unique, IntStream.range(first, first + 1024).toArray()))
          .startsWith((first - 1) + "!");
    }
    CALLS.clear();
    assertThat(run(kernel, unique, 1, 1, 1)).containsExactly("0!", "0!", "0!");
    assertThat(CALLS).hasSize(3);
  }
}
