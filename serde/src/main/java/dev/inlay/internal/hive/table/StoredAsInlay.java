package dev.inlay.internal.hive.table;

import org.antlr.runtime.tree.Tree;

/** Spells out {@code STORED AS INLAY} and {@code SET FILEFORMAT INLAY} in a parse tree. */
public final class StoredAsInlay {
  private static final String PARQUET_WRITER =
      "org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat";

  private StoredAsInlay() {}

  public static void expand(Tree statement) {
    Tree root = Syntax.withoutExplain(statement);
    // A table that moves keeps Hive's writer, so that INSERT goes on working.
    boolean moves = Syntax.is(root, "TOK_ALTERTABLE");
    if (!moves && !Syntax.is(root, "TOK_CREATETABLE")) {
      return;
    }
    for (Tree format : Syntax.findAll(root, "TOK_FILEFORMAT_GENERIC")) {
      if (Syntax.identifier(format.getChild(0)).equals("inlay")) {
        format
            .getParent()
            .setChild(
                format.getChildIndex(),
                Syntax.node(
                    "TOK_TABLEFILEFORMAT",
                    literal(TableDefinition.INPUT_FORMAT),
                    literal(moves ? PARQUET_WRITER : TableDefinition.OUTPUT_FORMAT),
                    literal(TableDefinition.SERDE)));
      }
    }
  }

  private static Tree literal(String className) {
    return Syntax.leaf("StringLiteral", "'" + className + "'");
  }
}
