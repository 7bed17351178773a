package dev.inlay.internal.hive.table;

import dev.inlay.InlayException;
import dev.inlay.InlayOption;
import dev.inlay.internal.Options;
import dev.inlay.internal.table.OptionCheck;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.session.SessionState;

/**
 * Refuses an {@code inlay.} property that would be ignored, when a statement sets it. A table that
 * is already stored with one still opens, or it could be neither mended nor dropped.
 */
public final class PropertyCheck {
  private PropertyCheck() {}

  /** Checks what a statement says. That reveals nothing, so it may come before authorization. */
  public static void checkWritten(Statement statement) throws InlayException {
    Map<String, String> written = statement.properties();
    Optional<String> holder = statement.holderWithoutOptions();
    for (String key : written.keySet()) {
      if (holder.isPresent() && OptionCheck.isInlays(key)) {
        throw new InlayException(
            key + " has no effect on a " + holder.get() + ". Inlay's options belong to a table.");
      }
    }
    // Other formats have their own rules for Parquet's option, which Inlay's SerDe checks.
    OptionCheck.check(
        written.entrySet().stream()
            .filter(property -> OptionCheck.isInlays(property.getKey()))
            .collect(Collectors.toList()),
        InlayOption.Place.TABLE);
  }

  /** Checks a table's own properties, among which are its SerDe's. A blank value counts as none. */
  public static void checkAll(Properties table) throws InlayException {
    OptionCheck.check(
        table.stringPropertyNames().stream()
            .filter(key -> !table.getProperty(key).trim().isEmpty())
            .collect(Collectors.toMap(key -> key, table::getProperty))
            .entrySet(),
        InlayOption.Place.TABLE);
  }

  /** The SerDe's check of a table that the current statement opens, which needs no hook. */
  public static void checkOpened(Properties table) throws InlayException {
    Statement statement = CurrentStatement.get();
    SessionState connection = SessionState.get();
    checkWritten(statement);
    Options.from(statement.properties()::get).isOn(InlayOption.COLUMNS_BY_POSITION);
    String name = table.getProperty("name", "");
    try {
      checkAll(table);
    } catch (InlayException e) {
      if (statement.movesToInlay() || statement.creates(name, connection.getCurrentDatabase())) {
        throw e;
      }
      // The statement is not authorized yet, and may have reached the table through a view.
      CurrentStatement.warn(
          connection.getConf().getBoolean("hive.security.authorization.enabled", false)
              ? "A table of this statement has an inlay. property that Inlay cannot use. See SHOW CREATE TABLE."
              : "Table " + name + " has a property that Inlay cannot use: " + e.getMessage());
    }
  }
}
