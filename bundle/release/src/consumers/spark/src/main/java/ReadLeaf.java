import dev.inlay.mapreduce.InlayRowInputFormat;
import dev.inlay.row.InlayRow;
import org.apache.hadoop.io.NullWritable;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** Prints the rows of its input, as Spark reads them. */
public final class ReadLeaf {
  public static void main(String[] args) {
    SparkConf conf =
        new SparkConf()
            .setAppName("Read a leaf")
            .setMaster("local[1]")
            .set("spark.driver.bindAddress", "127.0.0.1")
            .set("spark.driver.host", "127.0.0.1")
            .set("spark.ui.enabled", "false");
    try (JavaSparkContext spark = new JavaSparkContext(conf)) {
      spark
          .newAPIHadoopFile(
              args[0],
              InlayRowInputFormat.class,
              NullWritable.class,
              InlayRow.class,
              spark.hadoopConfiguration())
          .map(pair -> pair._2().toString())
          .collect()
          .forEach(System.out::println);
    }
  }
}
