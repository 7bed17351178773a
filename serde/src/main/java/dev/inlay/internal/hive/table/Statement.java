package dev.inlay.internal.hive.table;

import java.util.Optional;
import java.util.stream.Stream;
import org.antlr.runtime.tree.Tree;
import org.jspecify.annotations.Nullable;

/**
 * What a statement does to a table's definition and files, by its parse tree. An EXPLAIN counts as
 * the statement that it explains. Hive edits the tree during analysis, so none of it is kept.
 */
public final class Statement {
  /** The kinds that Inlay tells apart. */
  public enum Kind {
    CREATE,
    CREATE_AS_SELECT,
    ALTER,
    /** LOAD DATA and IMPORT, which move files into a table without asking its SerDe for a row. */
    LOAD,
    OTHER
  }

  static final Statement UNKNOWN = new Statement();

  private Kind kind = Kind.OTHER;
  private @Nullable String target;
  private @Nullable String location;
  private boolean movesToInlay;

  private Statement() {}

  public static Statement of(Tree tree) {
    Tree root = Syntax.withoutExplain(tree);
    Statement statement = new Statement();
    if (Syntax.is(root, "TOK_LOAD", "TOK_IMPORT")) {
      statement.kind = Kind.LOAD;
    } else if (Syntax.is(root, "TOK_CREATETABLE", "TOK_CREATE_MATERIALIZED_VIEW")) {
      statement.kind = clause(root, "TOK_QUERY").isPresent() ? Kind.CREATE_AS_SELECT : Kind.CREATE;
      statement.target = Syntax.tableName(root.getChild(0));
      statement.location =
          clause(root, "TOK_TABLELOCATION").map(at -> Syntax.literal(at.getChild(0))).orElse(null);
    } else if (Syntax.is(root, "TOK_ALTERTABLE")) {
      statement.kind = Kind.ALTER;
      statement.movesToInlay = namesInlay(root);
    }
    return statement;
  }

  private static Optional<Tree> clause(Tree statement, String token) {
    return Syntax.children(statement, token).stream().findAny();
  }

  private static boolean namesInlay(Tree alter) {
    return Syntax.findAll(
            alter,
            "TOK_TABLEFILEFORMAT",
            "TOK_ALTERTABLE_SERIALIZER",
            "TOK_ALTERPARTITION_SERIALIZER")
        .stream()
        .flatMap(clause -> Syntax.children(clause).stream())
        .map(Syntax::literal)
        .anyMatch(
            name ->
                Stream.of(TableDefinition.INPUT_FORMAT, TableDefinition.SERDE)
                    .anyMatch(name::equals));
  }

  public Kind kind() {
    return kind;
  }

  /** Whether it creates the given {@code database.table}. */
  public boolean creates(String table, String currentDatabase) {
    return target != null
        && table.equalsIgnoreCase(target.contains(".") ? target : currentDatabase + "." + target);
  }

  /** The LOCATION clause of a CREATE, as written. */
  Optional<String> location() {
    return Optional.ofNullable(location);
  }

  /** Whether it is an ALTER that gives a table or a partition Inlay's input format or SerDe. */
  public boolean movesToInlay() {
    return movesToInlay;
  }
}
