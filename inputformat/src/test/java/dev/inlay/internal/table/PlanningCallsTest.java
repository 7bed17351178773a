package dev.inlay.internal.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.testing.Scan;
import dev.inlay.testing.SyntheticTree;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What planning costs on a tree of 100,000 leaves. */
class PlanningCallsTest {
  private static final String TREE = "tree://100-50-20-0/t";

  private static Scan scan(String input, String filter) {
    Scan scan = Scan.of(input).schema("id int, a int, b int, c int").with("inlay.filter", filter);
    SyntheticTree.register(scan.conf());
    SyntheticTree.CALLS.clear();
    return scan;
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "/*/*"})
  void equalityOnEveryKeyListsOnePath(String glob) throws IOException {
    assertThat(scan(TREE + glob, "a = 7 AND b = 8 AND c = 9 AND id > 0").splits()).hasSize(1);
    assertThat(SyntheticTree.CALLS)
        .filteredOn(call -> call.startsWith("list"))
        .containsExactly("list /t", "list /t/a=7", "list /t/a=7/b=8", "list /t/a=7/b=8/c=9");
    assertThat(SyntheticTree.CALLS).hasSizeLessThan(6);
  }

  @Test
  void guardAddsOneCall() throws IOException {
    assertThat(
            scan(TREE, "a = 7 AND b = 8 AND c = 9")
                .with("inlay.require.partition.filter", true)
                .splits())
        .hasSize(1);
    assertThat(SyntheticTree.CALLS).hasSize(5);
  }

  @Test
  void guardRefusesAfterOnePath() {
    assertThatThrownBy(scan(TREE, "id = 1").with("inlay.require.partition.filter", true)::splits)
        .hasMessageContaining("a, b, c");
    assertThat(SyntheticTree.CALLS).hasSize(4);
  }

  @Test
  void rangeListsOnlyWhatItKeeps() throws IOException {
    assertThat(scan(TREE, "a BETWEEN 9 AND 11 AND (b < 2 OR c = 0 AND b = 49)").splits())
        .hasSize(3 * (2 * 20 + 1));
    assertThat(SyntheticTree.CALLS)
        .hasSize(1 + 3 + 3 * 3 + 3 * 41)
        .allMatch(call -> call.matches("list /t(/a=(9|10|11)(/b=[01].*|/b=49(/c=0)?)?)?"));
  }

  @Test
  void objectStoreListsATreeOnceNothingMoreCanBePruned() throws IOException {
    assertThat(scan("flat://4-5-6-0/t", "").splits()).hasSize(120);
    assertThat(SyntheticTree.CALLS).containsExactly("tree /t");
    assertThat(scan("flat://4-5-6-0/t", "a IN (1, 3)").splits()).hasSize(60);
    assertThat(SyntheticTree.CALLS)
        .containsExactlyInAnyOrder("list /t", "tree /t/a=1", "tree /t/a=3");
  }

  @Test
  void ozoneIsListedByDirectoriesAtOnce() throws IOException {
    assertThat(scan("ofs://2-2-2-0/t", "").splits()).hasSize(8);
    assertThat(SyntheticTree.CALLS).hasSize(15).allMatch(call -> call.startsWith("list"));
  }

  @Test
  void sizeComesFromAFewDirectoriesOfEachLevel() throws IOException {
    SizeEstimate size = SizeEstimate.of(new Path(TREE), scan(TREE, "").conf());

    assertThat(size.files()).isEqualTo(100_000);
    assertThat(size.bytes()).isEqualTo(100_000_000);
    assertThat(SyntheticTree.CALLS).hasSizeLessThan(100);
  }
}
