package dev.inlay.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.inlay.sandbox.Checkout;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The sample tables in ../shared/cases, if they are there, as Hive tables through Beeline. */
class SharedCasesIT {
  private static final Path CASES = Checkout.home().resolve("../shared/cases").normalize();
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
  private static final String MARK = "case:";

  @TempDir static Path directory;

  /** One Beeline runs them all. Its errors are told apart by a marker that is itself an error. */
  @TestFactory
  Stream<DynamicTest> sameResults() throws Exception {
    assumeTrue(Files.isDirectory(CASES));
    List<Path> cases;
    try (Stream<Path> listing = Files.list(CASES);
        Hive hive = new Hive()) {
      cases = listing.sorted().toList();
      StringBuilder script = new StringBuilder("USE " + hive.database() + ";\n");
      for (Path folder : cases) {
        script.append(statements(folder));
      }
      Files.writeString(directory.resolve("cases.sql"), script);
    }
    Output output =
        Output.of(
            Hive.server()
                .beeline(
                    Hive.server().initScript(),
                    List.of(
                        "--force=true",
                        "--silent=true",
                        "--outputformat=tsv2",
                        "--showHeader=false",
                        "-f",
                        directory + "/cases.sql")),
            "");
    return cases.stream()
        .map(
            folder ->
                DynamicTest.dynamicTest(
                    folder.getFileName().toString(), () -> check(folder, output)));
  }

  private static String tableOf(Path folder) {
    return folder.getFileName().toString().replace('-', '_');
  }

  private static JsonNode spec(Path folder) throws IOException {
    return JSON.readTree(folder.resolve("case.json").toFile());
  }

  private static String statements(Path folder) throws IOException {
    JsonNode spec = spec(folder);
    List<String> inputs = elements(spec.get("inputs")).map(JsonNode::asText).toList();
    Map<String, String> options = new TreeMap<>(Map.of("comment", ""));
    spec.path("options")
        .fields()
        .forEachRemaining(
            each ->
                options.put(
                    each.getKey(), each.getValue().asText().replace("{case}", folder.toString())));
    Path location = folder.resolve(inputs.get(0));
    if (inputs.size() > 1 || !Files.isDirectory(location)) {
      options.put(
          "inlay.glob",
          inputs.stream()
              .map(input -> Path.of(input).getFileName().toString())
              .collect(Collectors.joining(",", "{", "}")));
      location = location.getParent();
    }
    return """
        SELECT '%2$s%1$s';
        SELECT `%2$s%1$s`;
        CREATE EXTERNAL TABLE `%1$s` %3$s %4$s LOCATION '%5$s' TBLPROPERTIES (%6$s);
        SELECT * FROM `%1$s` WHERE %7$s;
        """
        .formatted(
            tableOf(folder),
            MARK,
            spec.has("schema") ? "(" + spec.get("schema").asText() + ")" : "",
            Hive.INLAY,
            location,
            options.entrySet().stream()
                .map(each -> "'" + each.getKey() + "'='" + each.getValue() + "'")
                .collect(Collectors.joining(", ")),
            spec.path("where").asText("true"));
  }

  private static void check(Path folder, Output output) throws IOException {
    JsonNode spec = spec(folder);
    String errors = section(output.err(), folder);
    List<String> lines =
        section(output.out(), folder).lines().filter(line -> !line.isBlank()).toList();
    if (spec.has("error")) {
      assertThat(errors.replace(folder.getFileName().toString(), ""))
          .containsIgnoringCase(spec.get("error").asText());
      return;
    }
    assertThat(errors).doesNotContain("Exception java", "InlayException");
    Path plain = folder.resolve("rows.jsonl");
    List<String> expected = new ArrayList<>();
    try (InputStream in =
        Files.exists(plain)
            ? Files.newInputStream(plain)
            : new GZIPInputStream(Files.newInputStream(Path.of(plain + ".gz")))) {
      for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
        expected.add(
            elements(JSON.readTree(line))
                .map(SharedCasesIT::canonical)
                .collect(Collectors.joining("\t")));
      }
    }
    assertThat(lines.stream().map(SharedCasesIT::canonical).sorted().toList())
        .isEqualTo(expected.stream().sorted().toList());
  }

  /** The lines after a case's marker, up to the next marker. */
  private static String section(String text, Path folder) {
    Matcher section =
        Pattern.compile(
                "(?s)" + MARK + tableOf(folder) + "\\b[^\\n]*\\n(.*?)(?:[^\\n]*" + MARK + "|\\z)")
            .matcher(text);
    assertThat(section.find()).as(text).isTrue();
    return section.group(1);
  }

  private static Stream<JsonNode> elements(JsonNode node) {
    return StreamSupport.stream(node.spliterator(), false);
  }

  private static String canonical(JsonNode value) {
    return value.isNull()
        ? "NULL"
        : value.isContainerNode() ? value.toString() : canonical(value.asText());
  }

  /** Hive pads decimals, and spells doubles in its own way. */
  private static String canonical(String line) {
    return Arrays.stream(line.split("\t", -1))
        .map(
            cell -> {
              try {
                return cell.matches("[\\[{].*")
                    ? JSON.readTree(cell).toString()
                    : cell.matches("-?\\d+\\.\\d+")
                        ? new BigDecimal(cell).stripTrailingZeros().toPlainString()
                        : cell;
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            })
        .collect(Collectors.joining("\t"));
  }
}
