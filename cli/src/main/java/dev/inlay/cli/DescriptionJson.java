package dev.inlay.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.inlay.type.DataType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A {@link Description} for programs. */
final class DescriptionJson {
  private DescriptionJson() {}

  static void write(Description table, OutputStream out) throws IOException {
    try (JsonGenerator json = JsonLines.JSON.createGenerator(out)) {
      json.writeStartObject();
      strings("roots", table.roots, json);
      json.writeBooleanField("partitioned", !table.fields.isEmpty());
      json.writeArrayFieldStart("fields");
      for (Map.Entry<String, FieldValues> field : table.fields.entrySet()) {
        List<String> range = field.getValue().range();
        object(
            json,
            "name",
            field.getKey(),
            "values",
            field.getValue().count(),
            "min",
            range.isEmpty() ? null : range.get(0),
            "max",
            range.isEmpty() ? null : range.get(1),
            "hasNull",
            field.getValue().hasNull());
      }
      json.writeEndArray();
      amount("kept", table.kept, json);
      amount("pruned", table.pruned, json);
      json.writeArrayFieldStart("skipped");
      for (Map.Entry<Path, String> skipped : table.skipped.entrySet()) {
        object(json, "path", skipped.getKey().toString(), "reason", skipped.getValue());
      }
      json.writeEndArray();
      strings("conflicts", table.conflicts, json);
      json.writeArrayFieldStart("columns");
      for (Map.Entry<String, DataType> column : table.columns.fields().entrySet()) {
        json.writeStartObject();
        json.writeStringField("name", column.getKey());
        json.writeStringField("type", column.getValue().toString());
        DataType shredded = table.shredded.get(column.getKey());
        if (shredded != null) {
          json.writeStringField("shredded", shredded.toString());
        }
        json.writeEndObject();
      }
      json.writeEndArray();
      if (table.files != null) {
        table.files.write(json);
      }
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }

  private static void amount(String name, Description.Amount amount, JsonGenerator json)
      throws IOException {
    json.writeFieldName(name);
    object(json, "partitions", amount.partitions, "files", amount.files, "bytes", amount.bytes);
  }

  static void strings(String name, Collection<String> values, JsonGenerator json)
      throws IOException {
    json.writeFieldName(name);
    json.writeArray(values.toArray(new String[0]), 0, values.size());
  }

  static void object(JsonGenerator json, @Nullable Object... namesAndValues) throws IOException {
    json.writeStartObject();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      json.writeObjectField((String) namesAndValues[i], namesAndValues[i + 1]);
    }
    json.writeEndObject();
  }
}
