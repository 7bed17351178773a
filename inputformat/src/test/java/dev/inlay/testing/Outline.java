package dev.inlay.testing;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What some random documents have in common: a type that holds them all. A document is made of
 * sorted maps, lists, nulls, Longs, BigDecimals, Doubles, Booleans, Strings and LocalDates.
 *
 * @param parts an object's fields by their usual spelling, or the one outline of all elements
 */
public record Outline(Kind kind, Map<String, Outline> parts) {
  /** ANY is declared as a string, and holds every kind of value. */
  public enum Kind {
    INTEGER,
    DECIMAL,
    DOUBLE,
    BOOLEAN,
    DATE,
    ANY,
    LIST,
    MAP,
    STRUCT
  }

  private static final List<String> NAMES = List.of("a", "userId", "zeta", "b2", "Tag");
  private static final List<String> TEXTS =
      List.of("", "x", "é\"\\\n😀", "null", "a long text, ".repeat(7));

  public static Outline random(int depth, Random random) {
    return of(Kind.values()[random.nextInt(depth > 0 ? Kind.values().length : 6)], depth, random);
  }

  public static Outline of(Kind kind, int depth, Random random) {
    Map<String, Outline> parts = new LinkedHashMap<>();
    if (kind == Kind.STRUCT) {
      NAMES
          .subList(0, 1 + random.nextInt(NAMES.size()))
          .forEach(name -> parts.put(name, random(depth - 1, random)));
    } else if (kind == Kind.LIST || kind == Kind.MAP) {
      parts.put("", random(depth - 1, random));
    }
    return new Outline(kind, parts);
  }

  /** A struct without dates and decimals, which do not survive a trip through JSON. */
  public static Outline ofPlainJson(Random random) {
    Outline outline = of(Kind.STRUCT, 2, random);
    return outline.type().matches(".*(date|decimal).*") ? ofPlainJson(random) : outline;
  }

  /** DuckDB 1.5 parses decimals as doubles, and drops a member if it shreds another spelling. */
  public static boolean suitsDuckDb(Object document) {
    if (document instanceof Map<?, ?> members) {
      return members.keySet().stream()
              .allMatch(key -> NAMES.contains(key) || key.toString().startsWith("extra"))
          && members.values().stream().allMatch(Outline::suitsDuckDb);
    }
    return document instanceof List<?> elements
        ? elements.stream().allMatch(Outline::suitsDuckDb)
        : !(document instanceof BigDecimal);
  }

  Outline element() {
    return parts.get("");
  }

  public String type() {
    return switch (kind) {
      case INTEGER -> "bigint";
      case DECIMAL -> "decimal(24,3)";
      case ANY -> "string";
      case LIST -> "array<" + element().type() + ">";
      case MAP -> "map<string," + element().type() + ">";
      case STRUCT ->
          parts.entrySet().stream()
              .map(field -> field.getKey() + ":" + field.getValue().type())
              .collect(Collectors.joining(",", "struct<", ">"));
      default -> kind.name().toLowerCase(Locale.ROOT);
    };
  }

  /** A document, in which fields are missing, undeclared, or now and then spelt in capitals. */
  public Object document(Random random) {
    if (random.nextInt(8) == 0) {
      return null;
    }
    if ((kind == Kind.DECIMAL || kind == Kind.DOUBLE) && random.nextInt(4) == 0) {
      return (long) random.nextInt(99);
    }
    return switch (kind) {
      case INTEGER -> random.nextLong() >> random.nextInt(64);
      case DECIMAL ->
          BigDecimal.valueOf((random.nextLong() >> random.nextInt(64)) | 1, 1 + random.nextInt(3));
      case DOUBLE -> random.nextInt(999) + 0.5;
      case BOOLEAN -> random.nextBoolean();
      case DATE -> LocalDate.ofEpochDay(random.nextInt(40_000) - 9000);
      case ANY ->
          random.nextInt(3) > 0
              ? TEXTS.get(random.nextInt(TEXTS.size()))
              : random(random.nextInt(2), random).document(random);
      case LIST ->
          IntStream.range(0, random.nextInt(4)).mapToObj(i -> element().document(random)).toList();
      case MAP, STRUCT -> members(random);
    };
  }

  private Map<String, Object> members(Random random) {
    Map<String, Object> members = new TreeMap<>();
    if (kind == Kind.MAP) {
      for (int left = random.nextInt(4); left > 0; left--) {
        members.put(NAMES.get(random.nextInt(NAMES.size())), element().document(random));
      }
      return members;
    }
    parts.forEach(
        (name, field) -> {
          if (random.nextInt(6) > 0) {
            members.put(random.nextInt(50) == 0 ? upperCase(name) : name, field.document(random));
          }
        });
    if (random.nextInt(4) == 0) {
      members.put("extra" + random.nextInt(3), random(0, random).document(random));
    }
    return members;
  }

  private static String upperCase(Object name) {
    return name.toString().toUpperCase(Locale.ROOT);
  }

  /** A document as its type, in the plain form of {@link Scan}. */
  public Object typed(Object document) {
    if (document == null) {
      return null;
    }
    Map<Object, Object> members = new LinkedHashMap<>();
    return switch (kind) {
      case DECIMAL -> new BigDecimal(document.toString()).setScale(3, RoundingMode.UNNECESSARY);
      case DOUBLE -> ((Number) document).doubleValue();
      case ANY ->
          document instanceof String || document instanceof LocalDate
              ? document.toString()
              : json(document);
      case LIST -> ((List<?>) document).stream().map(element()::typed).toList();
      case MAP -> {
        ((Map<?, ?>) document).forEach((key, value) -> members.put(key, element().typed(value)));
        yield members;
      }
      case STRUCT -> {
        ((Map<?, ?>) document).forEach((key, value) -> members.put(upperCase(key), value));
        yield parts.entrySet().stream()
            .map(field -> field.getValue().typed(members.get(upperCase(field.getKey()))))
            .toList();
      }
      default -> document;
    };
  }

  /** The document whose JSON a reader of this type takes as it is. */
  public Object asDeclared(Object document) {
    return withNames(typed(document));
  }

  private Object withNames(Object typed) {
    Map<Object, Object> members = new LinkedHashMap<>();
    if (typed instanceof Map<?, ?> entries) {
      entries.forEach((key, value) -> members.put(key, element().withNames(value)));
    } else if (typed instanceof List<?> values && kind == Kind.STRUCT) {
      parts.forEach(
          (name, field) ->
              members.put(
                  name.toLowerCase(Locale.ROOT), field.withNames(values.get(members.size()))));
    } else {
      return typed instanceof List<?> values
          ? values.stream().map(element()::withNames).toList()
          : typed;
    }
    return members;
  }

  public static String json(Object document) {
    if (document instanceof Map<?, ?> members) {
      return members.entrySet().stream()
          .map(member -> json(member.getKey()) + ":" + json(member.getValue()))
          .collect(Collectors.joining(",", "{", "}"));
    }
    if (document instanceof List<?> elements) {
      return elements.stream().map(Outline::json).collect(Collectors.joining(",", "[", "]"));
    }
    if (document instanceof String || document instanceof LocalDate) {
      String text = document.toString();
      return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }
    return document instanceof BigDecimal number
        ? number.stripTrailingZeros().toPlainString()
        : String.valueOf(document);
  }
}
