package dev.inlay.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.sandbox.Checkout;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Starts each reader in a process of its own, on one core, and collects what it measured. */
final class Runner {
  /** What {@link Timing} printed for one file. */
  record Result(double millis, double firstMillis, long rows, String checksum) {}

  private static final Path MODULE = Checkout.home().resolve("itests/benchmarks");
  private static final List<String> JVM =
      List.of("-Xms3g", "-Xmx3g", "-XX:+UseSerialGC", "-XX:+AlwaysPreTouch", "-Duser.timezone=UTC");

  private static final List<String> OPENED =
      List.of(
          "--add-opens=java.base/java.lang.invoke=ALL-UNNAMED",
          "--add-opens=java.base/java.net=ALL-UNNAMED",
          "--add-opens=java.base/java.nio=ALL-UNNAMED",
          "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
          "--add-opens=java.base/sun.util.calendar=ALL-UNNAMED");

  private Runner() {}

  /** Where the generated tables are kept. */
  static Path data() throws IOException {
    return Files.createDirectories(
        Path.of(System.getenv().getOrDefault("BENCHMARK_DATA", MODULE + "/target/data")));
  }

  /** A command of peers/native.py, which needs the interpreter that PYTHON names. */
  static Optional<List<String>> python(String... arguments) {
    return Optional.ofNullable(System.getenv("PYTHON"))
        .map(
            python ->
                Stream.concat(
                        Stream.of(python, MODULE + "/peers/native.py"), Arrays.stream(arguments))
                    .toList());
  }

  /** The results by file. A file that the reader failed on has none. */
  static Map<Path, Result> run(String reader, List<Path> files, String... jvmOptions)
      throws IOException, InterruptedException {
    Map<Path, Result> results = new HashMap<>();
    List<String> program = command(reader, jvmOptions);
    if (program.isEmpty() || files.isEmpty()) {
      return results;
    }
    List<String> command = new ArrayList<>(List.of("taskset", "-c", "0"));
    command.addAll(program);
    files.forEach(file -> command.add(file.toString()));
    Matcher line =
        Pattern.compile("RESULT (.*) (\\S+) (\\S+) (\\S+) (\\S+)").matcher(output(reader, command));
    while (line.find()) {
      results.put(
          Path.of(line.group(1)),
          new Result(
              Double.parseDouble(line.group(2)),
              Double.parseDouble(line.group(3)),
              Long.parseLong(line.group(4)),
              line.group(5)));
    }
    return results;
  }

  /** The seconds that Spark SQL takes for each line of a script. */
  static List<String> sparkSql(Path script) throws IOException, InterruptedException {
    List<String> command = command("spark");
    command.set(command.size() - 1, "SparkSql");
    command.add(script.toString());
    return output("spark", command).lines().filter(line -> line.matches("[\\d.E-]+")).toList();
  }

  private static String output(String program, List<String> command)
      throws IOException, InterruptedException {
    Path log = data().resolve(program + ".log");
    ProcessBuilder builder = new ProcessBuilder(command).redirectError(log.toFile());
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(program + " failed. See " + log);
    }
    return output;
  }

  private static List<String> command(String reader, String... jvmOptions) throws IOException {
    if (reader.equals("pyarrow") || reader.equals("polars")) {
      return python(reader).orElse(List.of());
    }
    if (reader.equals("inlay-jdk8")) {
      return onJava8();
    }
    boolean ownClassPath = reader.equals("trino") || reader.equals("spark");
    List<String> command =
        new ArrayList<>(
            List.of(
                (ownClassPath ? System.getenv("JDK25") : System.getProperty("java.home"))
                    + "/bin/java"));
    command.addAll(JVM);
    command.addAll(OPENED);
    command.addAll(List.of(jvmOptions));
    if (ownClassPath) {
      Path built = MODULE.resolve("target/peers").resolve(reader);
      command.addAll(
          List.of(
              "--add-modules=jdk.incubator.vector",
              "-cp",
              String.join(
                  File.pathSeparator,
                  built.toString(),
                  MODULE + "/target/classes",
                  Files.readString(built.resolve("classpath.txt"))),
              reader.equals("trino") ? "TrinoScan" : "SparkScan"));
    } else {
      command.addAll(
          List.of("-cp", System.getProperty("java.class.path"), Readers.class.getName(), reader));
    }
    return command;
  }

  private static List<String> onJava8() {
    String home = System.getenv("JDK8");
    String classes =
        MODULE + "/target/peers/java8" + File.pathSeparator + System.getProperty("java.class.path");
    return home == null
        ? List.of()
        : Stream.of(List.of(home + "/bin/java"), JVM, List.of("-cp", classes, "Java8Scan"))
            .flatMap(List::stream)
            .toList();
  }
}
