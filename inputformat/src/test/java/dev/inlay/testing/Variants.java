package dev.inlay.testing;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.variant.VariantBuilder;
import org.apache.parquet.variant.VariantObjectBuilder;
import org.apache.parquet.variant.VariantValueWriter;

/** Writes {@link Outline}'s documents as VARIANTs, encoded and shredded by parquet-java. */
public final class Variants {
  private static final List<String> SCALARS =
      List.of(
          "int64 typed_value;",
          "int32 typed_value;",
          "int32 typed_value (INTEGER(8,true));",
          "int64 typed_value (DECIMAL(18,2));",
          "fixed_len_byte_array(16) typed_value (DECIMAL(30,3));",
          "double typed_value;",
          "boolean typed_value;",
          "int32 typed_value (DATE);",
          "binary typed_value (STRING);");

  private Variants() {}

  /** The fields of a VARIANT's group, in parquet-java's schema language. */
  public static String randomShredding(Outline outline, Random random) {
    return "required binary metadata; " + columns(outline, random);
  }

  /** Most typed columns suit the documents, and the others get no value or only a few. */
  private static String columns(Outline given, Random random) {
    Outline outline = random.nextInt(7) == 0 ? Outline.random(1, random) : given;
    String typed =
        switch (outline.kind()) {
          case INTEGER -> SCALARS.get(random.nextInt(3));
          case DECIMAL -> SCALARS.get(3 + random.nextInt(2));
          case DOUBLE -> SCALARS.get(5);
          case BOOLEAN -> SCALARS.get(6);
          case DATE -> SCALARS.get(7);
          case ANY -> SCALARS.get(8);
          case LIST ->
              "group typed_value (LIST) { repeated group list { required group element { %s } } }"
                  .formatted(columns(outline.element(), random));
          case MAP ->
              "group typed_value { required group a { %s } }"
                  .formatted(columns(outline.element(), random));
          case STRUCT ->
              outline.parts().entrySet().stream()
                  .filter(field -> field.getKey().equals("a") || random.nextInt(4) > 0)
                  .map(
                      field ->
                          "required group %s { %s }"
                              .formatted(field.getKey(), columns(field.getValue(), random)))
                  .collect(Collectors.joining(" ", "group typed_value { ", " }"));
        };
    return "optional binary value; " + (random.nextInt(7) == 0 ? "" : "optional " + typed);
  }

  /** Fills a VARIANT's group. */
  public static void fill(Group variant, Object document) {
    VariantBuilder builder = new VariantBuilder();
    append(builder, document);
    VariantValueWriter.write(new GroupFiller(variant), variant.getType(), builder.build());
  }

  private static void append(VariantBuilder builder, Object document) {
    if (document instanceof Map<?, ?> members) {
      VariantObjectBuilder object = builder.startObject();
      members.forEach(
          (key, value) -> {
            object.appendKey((String) key);
            append(object, value);
          });
      builder.endObject();
    } else if (document instanceof List<?> elements) {
      VariantBuilder array = builder.startArray();
      elements.forEach(element -> append(array, element));
      builder.endArray();
    } else if (document instanceof Long number) {
      appendNarrowly(builder, number);
    } else if (document instanceof BigDecimal number) {
      builder.appendDecimal(number);
    } else if (document instanceof Double number) {
      builder.appendDouble(number);
    } else if (document instanceof Boolean flag) {
      builder.appendBoolean(flag);
    } else if (document instanceof LocalDate date) {
      builder.appendDate((int) date.toEpochDay());
    } else if (document instanceof String text) {
      builder.appendString(text);
    } else {
      builder.appendNull();
    }
  }

  /** parquet-java shreds a number only into a column of its own width. Negative ones are narrow. */
  private static void appendNarrowly(VariantBuilder builder, long number) {
    if (number >= 0) {
      builder.appendLong(number);
    } else if (number == (byte) number) {
      builder.appendByte((byte) number);
    } else if (number == (short) number) {
      builder.appendShort((short) number);
    } else if (number == (int) number) {
      builder.appendInt((int) number);
    } else {
      builder.appendLong(number);
    }
  }

  /** Puts what a writer emits for one group into a group of the example model. */
  private static final class GroupFiller extends RecordConsumer {
    private final Group root;
    private final Deque<Group> groups = new ArrayDeque<>();
    private final Deque<String> fields = new ArrayDeque<>();

    GroupFiller(Group root) {
      this.root = root;
    }

    @Override
    public void startMessage() {}

    @Override
    public void endMessage() {}

    @Override
    public void startField(String field, int index) {
      fields.push(field);
    }

    @Override
    public void endField(String field, int index) {
      fields.pop();
    }

    @Override
    public void startGroup() {
      groups.push(groups.isEmpty() ? root : groups.element().addGroup(fields.element()));
    }

    @Override
    public void endGroup() {
      groups.pop();
    }

    @Override
    public void addInteger(int value) {
      groups.element().add(fields.element(), value);
    }

    @Override
    public void addLong(long value) {
      groups.element().add(fields.element(), value);
    }

    @Override
    public void addBoolean(boolean value) {
      groups.element().add(fields.element(), value);
    }

    @Override
    public void addBinary(Binary value) {
      groups.element().add(fields.element(), value);
    }

    @Override
    public void addFloat(float value) {
      groups.element().add(fields.element(), value);
    }

    @Override
    public void addDouble(double value) {
      groups.element().add(fields.element(), value);
    }
  }
}
