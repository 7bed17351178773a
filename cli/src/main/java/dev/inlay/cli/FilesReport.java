package dev.inlay.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.inlay.internal.parquet.FileSummary;
import dev.inlay.internal.parquet.trust.Claim;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** What {@code describe --files} adds: the kept files' footers, one by one and summed up. */
final class FilesReport {
  private final Map<Path, FileSummary> files = new LinkedHashMap<>();
  private final Map<String, FileSummary.Leaf> leaves = new LinkedHashMap<>();

  void add(Path path, FileSummary file) {
    files.put(path, file);
    file.leaves.forEach(
        (name, leaf) -> leaves.computeIfAbsent(name, key -> new FileSummary.Leaf()).add(leaf));
    // Only the sums are shown, and many files would hold many of these.
    file.leaves.clear();
  }

  private long sum(ToLongFunction<FileSummary> figure) {
    return files.values().stream().mapToLong(figure).sum();
  }

  void write(DescriptionText text, boolean filtered) {
    Map<String, Long> writers = new TreeMap<>();
    files.values().forEach(file -> writers.merge(file.writer, 1L, Long::sum));
    text.section(
        "Writers",
        writers.entrySet().stream()
            .map(
                each ->
                    (each.getKey().isEmpty() ? "unnamed" : each.getKey())
                        + ": "
                        + DescriptionText.count(each.getValue(), "file")),
        "none");
    text.listing(
        "Files",
        files.entrySet(),
        each ->
            String.join(
                ", ",
                each.getKey() + ": " + DescriptionText.count(each.getValue().rows, "row"),
                DescriptionText.count(each.getValue().rowGroups, "row group"),
                String.join(" and ", each.getValue().codecs)));
    long bytes = leaves.values().stream().mapToLong(leaf -> leaf.bytes).sum();
    text.section(
        "Leaves",
        leaves.entrySet().stream()
            .map(
                each ->
                    String.format(
                        Locale.ROOT,
                        "%5.1f%% %s: %s",
                        100.0 * (double) each.getValue().bytes / (double) Math.max(1, bytes),
                        each.getKey(),
                        claimsOf(each.getValue()))),
        "none");
    if (filtered) {
      text.section(
          "Would skip",
          Stream.of(
              share(file -> file.rowGroupsSkipped, file -> file.rowGroups, "row group"),
              share(file -> file.pagesSkipped, file -> file.pages, "indexed page")
                  + " in the other row groups",
              share(file -> file.rowsSkipped, file -> file.rows, "row")),
          "");
    }
  }

  private String share(
      ToLongFunction<FileSummary> part, ToLongFunction<FileSummary> whole, String noun) {
    return String.format(Locale.ROOT, "%,d of ", sum(part))
        + DescriptionText.count(sum(whole), noun);
  }

  private static String claimsOf(FileSummary.Leaf leaf) {
    return leaf.present.isEmpty()
        ? "no statistics"
        : leaf.present.entrySet().stream()
            .map(each -> nameOf(each.getKey()) + limitsOf(leaf, each.getKey(), each.getValue()))
            .collect(Collectors.joining(", "));
  }

  private static String limitsOf(FileSummary.Leaf leaf, Claim claim, long present) {
    long believed = leaf.believed.getOrDefault(claim, 0L);
    if (believed == leaf.chunks) {
      return "";
    }
    return believed == 0
        ? " (not believed)"
        : String.format(
            Locale.ROOT,
            " (in %,d of %,d chunks, believed in %,d)",
            present,
            leaf.chunks,
            believed);
  }

  private static String nameOf(Claim claim) {
    return claim.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  void write(JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("files");
    for (Map.Entry<Path, FileSummary> each : files.entrySet()) {
      FileSummary file = each.getValue();
      json.writeStartObject();
      json.writeStringField("path", each.getKey().toString());
      json.writeStringField("writer", file.writer);
      DescriptionJson.strings("codecs", file.codecs, json);
      writeShare("rows", file.rows, file.rowsSkipped, json);
      writeShare("rowGroups", file.rowGroups, file.rowGroupsSkipped, json);
      writeShare("pages", file.pages, file.pagesSkipped, json);
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeArrayFieldStart("leaves");
    for (Map.Entry<String, FileSummary.Leaf> each : leaves.entrySet()) {
      FileSummary.Leaf leaf = each.getValue();
      json.writeStartObject();
      json.writeStringField("name", each.getKey());
      json.writeNumberField("bytes", leaf.bytes);
      json.writeNumberField("chunks", leaf.chunks);
      json.writeArrayFieldStart("statistics");
      for (Map.Entry<Claim, Long> claim : leaf.present.entrySet()) {
        DescriptionJson.object(
            json,
            "kind",
            nameOf(claim.getKey()),
            "present",
            claim.getValue(),
            "believed",
            leaf.believed.get(claim.getKey()));
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void writeShare(String name, long all, long skipped, JsonGenerator json)
      throws IOException {
    json.writeNumberField(name, all);
    json.writeNumberField(name + "Skipped", skipped);
  }
}
