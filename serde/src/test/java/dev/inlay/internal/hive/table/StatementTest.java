package dev.inlay.internal.hive.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.parse.ParseException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatementTest {
  private static Statement of(String text) throws ParseException {
    return Statement.of(new ParseDriver().parse(text).getTree().getChild(0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          LOAD             | /* select */ load data inpath '/x' overwrite into table t
          LOAD             | explain analyze import from '/x'
          CREATE           | /* as select */ create table t (tok_query int)
          CREATE_AS_SELECT | explain extended create table t as with c as (select 1) select * from c
          CREATE_AS_SELECT | create materialized view t as select 1
          ALTER            | alter table t rename to u
          OTHER            | /* load */ select /*+ mapjoin(t) */ tok_load from t
          OTHER            | create view v as select * from t
          """)
  void kindComesFromTheTree(Statement.Kind kind, String text) throws ParseException {
    assertThat(of(text).kind()).isEqualTo(kind);
  }

  @Test
  void createsOnlyItsTarget() throws ParseException {
    Statement statement = of("create table `T` location '/a b' as select * from d.source");

    assertThat(statement.creates("d.t", "D")).isTrue();
    assertThat(statement.creates("d.t", "other")).isFalse();
    assertThat(statement.creates("d.source", "d")).isFalse();
    assertThat(statement.location()).contains("/a b");
  }

  @Test
  void movesOnlyWhereAClauseNamesTheClass() throws ParseException {
    String serde = "'dev.inlay.hive.InlaySerDe'";

    assertThat(of("alter table t partition (p=1) set serde " + serde).movesToInlay()).isTrue();
    assertThat(
            of("alter table t set serde 'x' with serdeproperties ('was'=" + serde + ")")
                .movesToInlay())
        .isFalse();
    assertThat(of("alter table t /* " + serde + " */ set fileformat orc").movesToInlay()).isFalse();
  }

  @Test
  void propertiesAreThoseThatGetAValue() throws ParseException {
    assertThat(
            of("create table t row format serde 'x' with serdeproperties ('a'='1') tblproperties ('b'=\"2\", 'c'='') as select * from u ('d'='4')")
                .properties())
        .isEqualTo(Map.of("a", "1", "b", "2"));
    assertThat(of("alter table t unset tblproperties ('a')").properties()).isEmpty();
  }
}
