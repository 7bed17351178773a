package dev.inlay.benchmarks;

import java.util.List;

/**
 * A query in Hive's SQL, which Spark also runs, and in DuckDB's, whose lists count from 1.
 *
 * @param spark Spark's form, which differs only for Inlay's own functions
 */
record WholeQuery(String name, String hive, String duckDb, String spark) {
  private static final String REVENUE =
      "SELECT flag, status, sum(quantity), sum(price * (1 - discount)), max(tax), count(*) FROM flat"
          + " WHERE shipped <= DATE '1998-09-02' GROUP BY flag, status";

  static final List<WholeQuery> ALL =
      List.of(
          new WholeQuery(
              "Group by a struct's field",
              "SELECT who.geo.country, count(*), sum(who.id) FROM events GROUP BY who.geo.country"),
          new WholeQuery(
              "Subscripts and a map lookup",
              "SELECT who.geo.country, sum(items[0].qty), max(attrs['key_1']) FROM events GROUP BY who.geo.country",
              "SELECT who.geo.country, sum(items[1].qty), max(attrs['key_1']) FROM events GROUP BY who.geo.country"),
          new WholeQuery(
              "Explode a list of structs",
              "SELECT i.qty, count(*), sum(i.qty * i.price) FROM events LATERAL VIEW explode(items) x AS i GROUP BY i.qty",
              "SELECT i.qty, count(*), sum(i.qty * i.price) FROM (SELECT unnest(items) i FROM events) GROUP BY i.qty"),
          new WholeQuery(
              "Explode a map",
              "SELECT k, count(v) FROM events LATERAL VIEW explode(attrs) x AS k, v GROUP BY k",
              "SELECT e.key, count(e.value) FROM (SELECT unnest(map_entries(attrs)) e FROM events) GROUP BY e.key"),
          new WholeQuery(
              "Explode two levels",
              "SELECT size(s.b), count(*) FROM deep LATERAL VIEW explode(d) x AS e LATERAL VIEW explode(e.a) y AS s"
                  + " WHERE s.b IS NOT NULL GROUP BY size(s.b)",
              "SELECT cardinality(s.b), count(*) FROM (SELECT unnest(e.a) s FROM (SELECT unnest(d) e FROM deep))"
                  + " WHERE s.b IS NOT NULL GROUP BY 1"),
          new WholeQuery(
              "A lambda over a list",
              "SELECT count(*) FROM events WHERE array_exists(items, 'i -> i.qty > 8 AND i.price > 190')",
              "SELECT count(*) FROM events WHERE len(list_filter(items, lambda i: i.qty > 8 AND i.price > 190)) > 0",
              "SELECT count(*) FROM events WHERE exists(items, i -> i.qty > 8 AND i.price > 190)"),
          new WholeQuery(
              "A regular expression",
              "SELECT regexp_extract(t, '_(.)', 1), count(*) FROM events LATERAL VIEW explode(tags) x AS t"
                  + " GROUP BY regexp_extract(t, '_(.)', 1)",
              "SELECT regexp_extract(t, '_(.)', 1), count(*) FROM (SELECT unnest(tags) t FROM events) GROUP BY 1"),
          new WholeQuery(
              "A join, then a subscript",
              "SELECT c.region, sum(items[0].price) FROM events e JOIN countries c ON e.who.geo.country = c.code GROUP BY c.region",
              "SELECT c.region, sum(items[1].price) FROM events e JOIN countries c ON e.who.geo.country = c.code GROUP BY c.region"),
          new WholeQuery("Count distinct", "SELECT count(DISTINCT who.id) FROM events"),
          new WholeQuery("Flat decimal aggregates", REVENUE));

  WholeQuery(String name, String everywhere) {
    this(name, everywhere, everywhere);
  }

  WholeQuery(String name, String hive, String duckDb) {
    this(name, hive, duckDb, hive);
  }
}
