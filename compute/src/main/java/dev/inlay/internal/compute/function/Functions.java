package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.type.DataType.Kind;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBridge;
import org.jspecify.annotations.Nullable;

/** Which of Hive's functions have kernels. They go by name, as not every Hive has each class. */
final class Functions {
  private static final Pattern KNOWN_PACKAGES =
      Pattern.compile(
          "(?:org\\.apache\\.hadoop\\.hive\\.ql\\.udf\\.(?:generic\\.)?|dev\\.inlay\\.udf\\.)(\\w+)");

  /** Returns our form of a call, or null to leave it to Hive's row evaluator. */
  interface Binder {
    @Nullable Expr bind(Call call);
  }

  private Functions() {}

  /** The simple name of a function's class if Hive or Inlay defines it, and otherwise "". */
  static String nameOf(GenericUDF function) {
    Matcher name =
        KNOWN_PACKAGES.matcher(
            function instanceof GenericUDFBridge
                ? ((GenericUDFBridge) function).getUdfClassName()
                : function.getClass().getName());
    return name.matches() ? name.group(1) : "";
  }

  /** Our form of a call, or null to leave it to Hive's row evaluator. */
  static @Nullable Expr bind(Call call) {
    switch (call.function) {
      case "GenericUDFIndex":
        return call.kindOf(0) == Kind.MAP ? MapLookup.bind(call) : Subscript.bind(call);
      case "GenericUDFSize":
        return call.kindOf(0).isNested() ? new Size(call.argument(0)) : null;
      case "GenericUDFMapKeys":
        return new MapSide(call.argument(0), true);
      case "GenericUDFMapValues":
        return new MapSide(call.argument(0), false);
      case "GenericUDFArrayContains":
        return ArrayContains.bind(call);
      case "GenericUDFStruct":
      case "GenericUDFNamedStruct":
        return StructOf.bind(call);
      case "ArraySum":
      case "ArrayAvg":
        return new ListTotal(call.type, call.argument(0), call.function.equals("ArrayAvg"));
      case "ArrayTransform":
      case "ArrayFilter":
      case "ArrayExists":
        return Lambda.bind(call);
      case "Flatten":
        return new Flatten(call.argument(0));
      case "MapFromEntries":
        return new MapFromEntries(call.type, call.arguments, call.onRows());
      case "GenericUDFOPNull":
        return new IsNull(call.argument(0));
      case "GenericUDFOPNotNull":
        return new Not(new IsNull(call.argument(0)));
      case "GenericUDFOPNot":
        return call.kindOf(0) == Kind.BOOLEAN ? new Not(call.argument(0)) : null;
      case "GenericUDFOPAnd":
      case "GenericUDFOPOr":
        return Junction.bind(call);
      case "GenericUDFIf":
      case "GenericUDFWhen":
        return Conditional.bindCase(call);
      case "GenericUDFCoalesce":
      case "GenericUDFNvl":
        return Conditional.bindCoalesce(call);
      case "GenericUDFBetween":
        return Compare.bindBetween(call);
      case "GenericUDFIn":
        return In.bind(call);
      case "UDFLike":
        return Like.bind(call);
      case "GenericUDFSplit":
        return Split.bind(call);
      case "UDFRegExpExtract":
        return RegexExtract.bind(call);
      case "UDFJson":
        return JsonMember.bind(call);
      case "GenericUDFRound":
        return Round.bind(call);
      default:
        return Stream.<Binder>of(
                Compare::bind,
                Arithmetic::bind,
                Convert::bind,
                MathFunction::bind,
                HiveMath::bind,
                TextFunction::bind,
                TimePart::bind)
            .map(binder -> binder.bind(call))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    }
  }
}
