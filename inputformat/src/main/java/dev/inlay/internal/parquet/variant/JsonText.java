package dev.inlay.internal.parquet.variant;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import dev.inlay.internal.parquet.decode.ByteSink;
import dev.inlay.internal.parquet.decode.DecodeException;
import dev.inlay.internal.parquet.decode.Values;
import dev.inlay.internal.schema.Projection;
import dev.inlay.internal.schema.StoredType;
import dev.inlay.internal.schema.StoredType.Meaning;
import dev.inlay.internal.schema.VariantTypes;
import dev.inlay.internal.time.TimeRules;
import dev.inlay.type.DataType;
import dev.inlay.type.DataType.Kind;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Spells variants as JSON. Members come in the order of their names and decimals have no trailing
 * zeros, so that the text does not depend on how a file was shredded.
 */
public final class JsonText {
  /** As deep as Jackson, and so Spark and Hive, parse. */
  private static final int MAX_DEPTH = 1000;

  private static final JsonFactory JSON =
      new JsonFactoryBuilder()
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .recyclerPool(JsonRecyclerPools.nonRecyclingPool())
          .rootValueSeparator((String) null)
          .build();

  private final ByteSink text = new ByteSink();
  private final Values scalar = new Values();
  private final ScalarConverter toText;
  private @Nullable JsonGenerator generator;

  public JsonText(TimeRules time) {
    toText = new ScalarConverter(DataType.of(Kind.STRING), time);
    scalar.reserve(1);
  }

  /** Makes the text of the used members the first of the values, until the next call. */
  public void load(Variant value, Projection used, Values into) {
    text.clear();
    try {
      if (generator == null) {
        generator = JSON.createGenerator(new Appender());
      }
      write(value, used, 1, generator);
      generator.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    into.words[0] = Values.slice(0, text.extend(0));
    into.bytes = text.bytes();
  }

  private void write(@Nullable Variant value, Projection used, int depth, JsonGenerator json)
      throws IOException {
    if (value == null || value.shape() == Variant.Shape.NULL) {
      json.writeNull();
    } else if (value.shape() == Variant.Shape.SCALAR) {
      writeScalar(value.load(scalar), json);
    } else if (depth > MAX_DEPTH) {
      throw new DecodeException(
          "a VARIANT is nested deeper than the limit of "
              + MAX_DEPTH
              + " levels. Declare a type for the parts that you need.");
    } else if (value.shape() == Variant.Shape.ARRAY) {
      json.writeStartArray();
      for (int i = 0, size = value.size(); i < size; i++) {
        write(value.child(i), used, depth + 1, json);
      }
      json.writeEndArray();
    } else {
      json.writeStartObject();
      for (int index : Key.order(value)) {
        Key key = value.key(index);
        Projection usedOfMember = used.member(key.text);
        Variant member = usedOfMember == null ? null : value.child(index);
        if (usedOfMember != null && member != null) {
          json.writeFieldName(key.json());
          write(member, usedOfMember, depth + 1, json);
        }
      }
      json.writeEndObject();
    }
  }

  private void writeScalar(StoredType type, JsonGenerator json) throws IOException {
    long word = scalar.words[0];
    if (type.equals(VariantTypes.INTEGER)) {
      json.writeNumber(word);
    } else if (type.meaning() == Meaning.TEXT) {
      json.writeUTF8String(scalar.bytes, Values.start(word), Values.length(word));
    } else if (type.physical() == Type.DOUBLE) {
      json.writeNumber(Double.longBitsToDouble(word));
    } else if (type.physical() == Type.FLOAT) {
      json.writeNumber((float) Double.longBitsToDouble(word));
    } else if (type.physical() == Type.BOOLEAN) {
      json.writeBoolean(word != 0);
    } else if (type.meaning() == Meaning.PHYSICAL) {
      json.writeBinary(scalar.bytes, Values.start(word), Values.length(word));
    } else {
      toText.apply(type, scalar);
      String spelt =
          new String(
              scalar.bytes, Values.start(scalar.words[0]), Values.length(scalar.words[0]), UTF_8);
      if (type.meaning() == Meaning.DECIMAL) {
        json.writeNumber(spelt);
      } else {
        json.writeString(spelt);
      }
    }
  }

  /** The sink refuses text past the limit, which values that share their bytes can reach. */
  private final class Appender extends OutputStream {
    @Override
    public void write(int oneByte) {
      write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int count) {
      text.append(bytes, from, count);
    }
  }
}
