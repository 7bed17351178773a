package dev.inlay.harness;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** Carries a {@link Session}'s statements to a server. */
interface Link extends AutoCloseable {
  /** The result in Hive's order, with tabs between values. */
  List<String> run(String statement) throws SQLException;

  @Override
  void close() throws IOException, SQLException;
}
