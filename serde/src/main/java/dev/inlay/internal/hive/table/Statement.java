package dev.inlay.internal.hive.table;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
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
  private boolean namesInlay;
  private boolean updatesColumns;
  private boolean hasQuery;
  private final Map<String, String> properties = new LinkedHashMap<>();
  private @Nullable String holderWithoutOptions;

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
      statement.namesInlay = namesInlay(root);
    } else if (Syntax.is(root, "TOK_ALTERTABLE")) {
      statement.kind = Kind.ALTER;
      statement.namesInlay = namesInlay(root);
      statement.updatesColumns =
          root.getChild(1).getText().equals("TOK_ALTERTABLE_UPDATECOLUMNS")
              && !clause(root, "TOK_PARTSPEC").isPresent();
      statement.target = statement.updatesColumns ? Syntax.tableName(root.getChild(0)) : null;
    }
    statement.hasQuery = !Syntax.findAll(root, "TOK_TABREF").isEmpty();
    statement.findProperties(root);
    return statement;
  }

  private void findProperties(Tree root) {
    if (Syntax.is(root, "TOK_CREATEDATABASE", "TOK_ALTERDATABASE_PROPERTIES")) {
      holderWithoutOptions = "database";
    } else if (Syntax.is(root, "TOK_CREATEVIEW", "TOK_ALTERVIEW")) {
      holderWithoutOptions = "view";
    } else if (kind == Kind.ALTER && clause(root, "TOK_PARTSPEC").isPresent()) {
      holderWithoutOptions = "partition";
    } else if (kind == Kind.LOAD || kind == Kind.OTHER) {
      return;
    }
    for (Tree clause : Syntax.children(root)) {
      if (Syntax.is(clause, "TOK_QUERY")) {
        continue;
      }
      for (Tree property : Syntax.findAll(clause, "TOK_TABLEPROPERTY")) {
        // An UNSET gives a key the value TOK_NULL, which has no quotes and so reads as blank.
        String value = Syntax.literal(property.getChild(1));
        if (!value.trim().isEmpty()) {
          properties.put(Syntax.literal(property.getChild(0)), value);
        }
      }
    }
  }

  private static Optional<Tree> clause(Tree statement, String token) {
    return Syntax.children(statement, token).stream().findAny();
  }

  private static boolean namesInlay(Tree statement) {
    return Syntax.findAll(
            statement,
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
    return target != null && kind != Kind.ALTER && table.equalsIgnoreCase(target(currentDatabase));
  }

  /** The {@code database.table} that it creates, or whose columns it updates. */
  public String target(String currentDatabase) {
    return requireNonNull(target).contains(".") ? target : currentDatabase + "." + target;
  }

  /** Whether it is an ALTER TABLE ... UPDATE COLUMNS of a whole table. */
  public boolean updatesColumns() {
    return updatesColumns;
  }

  /** Whether it reads from any table or view. */
  boolean hasQuery() {
    return hasQuery;
  }

  /** Whether it gives a table or a partition Inlay's input format or SerDe. */
  public boolean namesInlay() {
    return namesInlay;
  }

  /** The LOCATION clause of a CREATE, as written. */
  Optional<String> location() {
    return Optional.ofNullable(location);
  }

  /** The table, SerDe or database properties to which it gives a value. */
  Map<String, String> properties() {
    return properties;
  }

  /** What kind of thing gets those properties, unless it is a table. */
  Optional<String> holderWithoutOptions() {
    return Optional.ofNullable(holderWithoutOptions);
  }

  public boolean movesToInlay() {
    return kind == Kind.ALTER && namesInlay;
  }
}
