package dev.inlay.internal.compute.function;

import dev.inlay.internal.compute.expr.Expr;
import dev.inlay.internal.compute.expr.Kernel;
import dev.inlay.internal.compute.expr.Literal;
import dev.inlay.internal.compute.expr.RowCall;
import dev.inlay.internal.compute.expr.Scope;
import dev.inlay.internal.compute.expr.Uses;
import dev.inlay.internal.type.Use;
import dev.inlay.type.DataType.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/**
 * The text that get_json_object is given. It is that text itself, of which only one member is used,
 * so that the reader of a VARIANT spells no more.
 */
final class JsonMember extends Expr {
  private static final long serialVersionUID = 1L;

  /** A step that Hive takes for the name of a member, with any subscripts after it. */
  private static final Pattern STEP = Pattern.compile("(\\w+)(\\[.*)?");

  private final ArrayList<String> names;

  private JsonMember(Expr text, List<String> names) {
    super(text.type, text);
    this.names = new ArrayList<>(names);
  }

  /** Hive's own function still computes the call. */
  static @Nullable Expr bind(Call call) {
    Object path = Literal.valueOf(call.argument(1));
    if (call.kindOf(0) != Kind.STRING
        || !(path instanceof String)
        || !((String) path).startsWith("$.")) {
      return null;
    }
    List<String> names = new ArrayList<>();
    for (String text : ((String) path).substring(2).split("\\.", -1)) {
      Matcher step = STEP.matcher(text);
      if (step.matches()) {
        names.add(step.group(1));
      }
      if (!step.matches() || step.group(2) != null) {
        break;
      }
    }
    Expr text = new JsonMember(call.argument(0), names);
    return new RowCall(call.type, call.onRows(), Arrays.asList(text, call.argument(1)));
  }

  @Override
  public Kernel compile(Scope scope) throws HiveException {
    return scope.kernel(argument(0));
  }

  @Override
  public void use(List<Object> part, Uses uses) {
    List<Object> steps = new ArrayList<>(Collections.singleton(Use.Mark.JSON));
    names.forEach(name -> steps.add(new Use.Subscript(name)));
    argument(0).use(steps, uses);
  }

  @Override
  protected Expr with(List<Expr> others) {
    return new JsonMember(others.get(0), names);
  }

  @Override
  protected String name() {
    return "member";
  }

  @Override
  protected Object detail() {
    return names;
  }

  /** So that no rewrite computes it apart from the call. */
  @Override
  public boolean isSafe() {
    return false;
  }

  @Override
  public boolean readsValues() {
    return false;
  }

  @Override
  public String toString() {
    return argument(0).toString();
  }
}
