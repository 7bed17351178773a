import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/** Runs a file of statements, one to a line, on one thread, and prints the seconds of each. */
public final class SparkSql {
  public static void main(String[] file) throws IOException {
    SparkSession spark =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.sql.shuffle.partitions", 1)
            .config("spark.sql.warehouse.dir", Path.of(file[0]).resolveSibling("warehouse").toString())
            // A subscript past the end is then NULL, as it is in Hive.
            .config("spark.sql.ansi.enabled", false)
            .getOrCreate();
    spark.sparkContext().setLogLevel("ERROR");
    for (String statement : Files.readAllLines(Path.of(file[0]))) {
      long start = System.nanoTime();
      spark.sql(statement).collectAsList();
      System.out.println((System.nanoTime() - start) / 1e9);
    }
    spark.stop();
  }
}
