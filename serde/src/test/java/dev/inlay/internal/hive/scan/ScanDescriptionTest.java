package dev.inlay.internal.hive.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.InlayOption;
import dev.inlay.internal.hive.table.TableDefinition;
import dev.inlay.internal.type.TypeParser;
import dev.inlay.internal.type.Use;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A scan's description, as its splits carry it. */
class ScanDescriptionTest {
  private static final Map<String, String> TABLE =
      Map.of(
          "name",
          "db.é",
          "columns",
          "ok,a b,attrs",
          "columns.types",
          "boolean:array<struct<x:int>>:map<string,int>",
          "inlay.glob",
          " a=*/\\[#!:\n${x}");

  private static ScanDescription scan(String alias, ExprNodeDesc filter, Use... uses)
      throws IOException {
    return new ScanDescription(
        TableDefinition.of(TABLE::get),
        List.of(uses),
        List.of(alias),
        Collections.singletonList(filter),
        Set.of());
  }

  private static ScanDescription carried(ScanDescription scan) throws IOException {
    return ScanDescription.decode(scan.encode());
  }

  private static ExprNodeDesc flag() {
    return new ExprNodeColumnDesc(TypeInfoFactory.booleanTypeInfo, "ok", "t", false);
  }

  @Test
  void aScanThatUsesNothing() throws IOException {
    ScanDescription copy = carried(scan("", null));
    assertThat(copy.uses()).isEmpty();
    assertThat(copy.filter()).isNull();
    assertThat(copy.table().name()).isEqualTo("db.é");
    assertThat(copy.table().columns())
        .isEqualTo(
            TypeParser.parseColumns(
                "ok boolean, `a b` array<struct<x:int>>, attrs map<string,int>"));
    assertThat(copy.table().options().get(InlayOption.GLOB))
        .isEqualTo(TableDefinition.of(TABLE::get).options().get(InlayOption.GLOB))
        .contains("${x}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "k", "K", " k ", "it's", "a,b]", "\\", "\\'", "é😀\n\0", "*", "0", "`"})
  void anyKeyOfAMapStaysText(String key) throws IOException {
    Use copy = carried(scan("t", null, Use.of("attrs").then(new Use.Subscript(key)))).uses().get(0);
    assertThat(((Use.Subscript) copy.steps().get(1)).value).isEqualTo(key);
  }

  @ParameterizedTest
  @ValueSource(longs = {0, -1, Long.MIN_VALUE, Long.MAX_VALUE})
  void anyNumberOfASubscript(long key) throws IOException {
    Use copy = carried(scan("t", null, Use.of("attrs").then(new Use.Subscript(key)))).uses().get(0);
    assertThat(((Use.Subscript) copy.steps().get(1)).value).isEqualTo(key);
  }

  @Test
  void twoScansKeepTheirOwnAliasesAndFilters() throws IOException {
    Use field = Use.of("a b").then(Use.Mark.EACH).then("x").then(Use.Mark.PRESENCE);
    Use size = Use.of("attrs").then(Use.Mark.SIZE);
    ScanDescription copy = carried(scan("q:t,1", flag(), field).and(scan("u", null, size)));
    assertThat(copy.aliases()).containsExactly("q:t,1", "u");
    assertThat(copy.uses()).extracting(Use::steps).containsExactly(field.steps(), size.steps());
    assertThat(copy.filter().isSame(flag())).isTrue();
    assertThat(copy.conditions(new JobConf(false)))
        .extracting(condition -> condition.mayHold(() -> Map.of("ok", false)))
        .containsExactly(false, true);
  }

  @ParameterizedTest
  @EnumSource
  void eachTraitAlone(ScanDescription.Trait trait) throws IOException {
    ScanDescription plain = scan("t", null);
    assertThat(Stream.of(ScanDescription.Trait.values()).filter(carried(plain.with(trait))::is))
        .containsExactly(trait);
    assertThat(plain.is(trait)).isFalse();
  }
}
