package dev.inlay.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.inlay.internal.type.Scalars;
import dev.inlay.row.InlayArray;
import dev.inlay.row.InlayMap;
import dev.inlay.row.InlayRow;
import dev.inlay.row.ValueView;
import dev.inlay.type.DataType;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Writes each row as one line of JSON. */
final class JsonLines implements Closeable {
  static final JsonFactory JSON =
      new JsonFactoryBuilder()
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          .rootValueSeparator((String) null)
          .build();

  /** Writes a value that is not NULL. */
  private interface ValueWriter {
    void write(ValueView view, int index) throws IOException;
  }

  private interface StructWriter {
    void write(InlayRow struct) throws IOException;
  }

  private final JsonGenerator json;
  private @Nullable DataType rowType;
  private StructWriter rows = row -> {};

  JsonLines(OutputStream out) throws IOException {
    json = JSON.createGenerator(new java.io.BufferedOutputStream(out, 64 << 10));
  }

  void write(InlayRow row) throws IOException {
    if (!row.type().equals(rowType)) {
      rows = structWriter(row.type());
    }
    rowType = row.type();
    rows.write(row);
    json.writeRaw('\n');
  }

  private StructWriter structWriter(DataType type) {
    SerializedString[] names =
        type.names().stream().map(SerializedString::new).toArray(SerializedString[]::new);
    ValueWriter[] fields = type.children().stream().map(this::writer).toArray(ValueWriter[]::new);
    return struct -> {
      json.writeStartObject();
      for (int i = 0; i < fields.length; i++) {
        json.writeFieldName(names[i]);
        writeOrNull(fields[i], struct, i);
      }
      json.writeEndObject();
    };
  }

  private ValueWriter writer(DataType type) {
    switch (type.kind()) {
      case STRUCT:
        StructWriter struct = structWriter(type);
        return (view, i) -> struct.write(requireNonNull(view.getStruct(i)));
      case ARRAY:
        ValueWriter element = writer(type.child(0));
        return (view, i) -> writeArray(requireNonNull(view.getArray(i)), element);
      case MAP:
        ValueWriter value = writer(type.child(1));
        return (view, i) -> writeMap(requireNonNull(view.getMap(i)), value);
      case STRING:
        return (view, i) -> json.writeString(view.getString(i));
      case DOUBLE:
        return (view, i) -> json.writeNumber(view.getDouble(i));
      case DATE:
      case TIMESTAMP:
        return (view, i) -> json.writeString(Scalars.format(requireNonNull(view.get(i))));
      default:
        // Jackson writes the other numbers, text and booleans itself, and binary as base64.
        return type.kind().isInteger()
            ? (view, i) -> json.writeNumber(view.getLong(i))
            : (view, i) -> json.writeObject(view.get(i));
    }
  }

  private void writeArray(InlayArray array, ValueWriter element) throws IOException {
    json.writeStartArray();
    for (int i = 0; i < array.size(); i++) {
      writeOrNull(element, array, i);
    }
    json.writeEndArray();
  }

  private void writeMap(InlayMap map, ValueWriter value) throws IOException {
    json.writeStartObject();
    for (int i = 0; i < map.size(); i++) {
      Object key = requireNonNull(map.keys().get(i));
      json.writeFieldName(
          key instanceof byte[]
              ? Base64.getEncoder().encodeToString((byte[]) key)
              : Scalars.format(key));
      writeOrNull(value, map.values(), i);
    }
    json.writeEndObject();
  }

  private void writeOrNull(ValueWriter writer, ValueView view, int index) throws IOException {
    if (view.isNull(index)) {
      json.writeNull();
    } else {
      writer.write(view, index);
    }
  }

  @Override
  public void close() throws IOException {
    json.close();
  }
}
