package dev.inlay.udf;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.compute.row.RowExpressions;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluatorFactory;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentTypeException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.BaseSemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.ParseException;
import org.apache.hadoop.hive.ql.parse.ParseUtils;
import org.apache.hadoop.hive.ql.parse.RowResolver;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.parse.UnparseTranslator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * Has Hive parse and type a lambda.
 *
 * <p>Authorization cannot look inside a string. So a lambda sees only its own names, and calls only
 * functions that anyone may call.
 */
final class LambdaParser {
  private static final String NAME = "\\s*[A-Za-z_]\\w*\\s*";
  private static final Pattern LAMBDA =
      Pattern.compile(
          "(?:(" + NAME + ")|\\s*\\((" + NAME + "(?:," + NAME + ")*+)\\)\\s*)->(.*)",
          Pattern.DOTALL);
  private static final Pattern RUNS_ANY_CODE = Pattern.compile(".*\\.GenericUDF(Reflect2?|InFile)");

  private static final int MAX_LENGTH = 10_000;
  private static final int MAX_DEPTH = 100;
  private static final String TOO_DEEP =
      "it is nested too deeply. Pass a part of it as a further argument";

  private LambdaParser() {}

  /** The body, whose parameters are numbered inputs of the given types. */
  static ExprNodeDesc parse(String text, List<TypeInfo> types, String function)
      throws UDFArgumentException {
    try {
      if (text.length() > MAX_LENGTH) {
        throw new SemanticException(
            "it has more than "
                + MAX_LENGTH
                + " characters. Pass long values as further arguments");
      }
      Matcher lambda = LAMBDA.matcher(text);
      if (!lambda.matches()) {
        throw new SemanticException("write it as 'x -> expression' or '(x, y) -> expression'");
      }
      ASTNode body = expressionOf(lambda.group(3));
      checkCalls(body, 0);
      ExprNodeDesc typed =
          type(body, namesOf(lambda.group(lambda.group(1) == null ? 2 : 1), types));
      checkEvaluable(typed);
      if (!RowExpressions.isDeterministic(typed)) {
        throw new SemanticException(
            "it is not deterministic. Pass that value as a further argument");
      }
      return typed;
    } catch (SemanticException | ParseException | StackOverflowError e) {
      // Hive's parser recurses before there is a tree to measure.
      String reason = e instanceof StackOverflowError ? TOO_DEEP : e.getMessage();
      throw new UDFArgumentTypeException(1, "Cannot use the lambda of " + function + ": " + reason);
    }
  }

  private static RowResolver namesOf(String list, List<TypeInfo> types) throws SemanticException {
    String[] names = list.trim().toLowerCase(Locale.ROOT).split("\\s*,\\s*", -1);
    if (names.length != types.size() || new HashSet<>(Arrays.asList(names)).size() < names.length) {
      throw new SemanticException(
          "it needs "
              + types.size()
              + " distinct names: one for the element, and one for each further argument");
    }
    RowResolver resolver = new RowResolver();
    for (int i = 0; i < names.length; i++) {
      resolver.put(
          "", names[i], new ColumnInfo(RowExpressions.nameOfInput(i), types.get(i), "", false));
    }
    return resolver;
  }

  /** Parsed as a whole statement, since Hive's parser of expressions ignores what follows one. */
  private static ASTNode expressionOf(String text) throws ParseException, SemanticException {
    Tree at;
    try {
      at = ParseUtils.parse("SELECT " + text, null);
    } catch (RuntimeException e) {
      // Only clauses such as UNION need the context of a statement.
      throw new SemanticException("it must be one expression", e);
    }
    for (String expected :
        Arrays.asList("TOK_QUERY:1", "TOK_INSERT:2", "TOK_SELECT:1", "TOK_SELEXPR:1")) {
      if (!expected.equals(at.getText() + ":" + at.getChildCount())) {
        throw new SemanticException("it must be one expression");
      }
      at = at.getChild(at.getChildCount() - 1);
    }
    return (ASTNode) at;
  }

  /** Before typing, which already runs a function whose arguments are constant. */
  private static void checkCalls(Tree node, int depth) throws SemanticException {
    if (depth > MAX_DEPTH) {
      throw new SemanticException(TOO_DEEP);
    }
    if (node.getChildCount() > 0
        && node.getText().matches("TOK_(SUBQUERY.*|WINDOWSPEC|FUNCTION(DI|STAR))")) {
      throw new SemanticException("it cannot hold a subquery or an aggregate");
    }
    if (node.getChildCount() > 0 && node.getText().equals("TOK_FUNCTION")) {
      // This refuses a function that the server blocks. Casts are not found here.
      String name = BaseSemanticAnalyzer.unescapeIdentifier(node.getChild(0).getText());
      FunctionInfo function = FunctionRegistry.getFunctionInfo(name);
      if (function != null && !isOpenToAll(function)) {
        throw new SemanticException(
            "it cannot call "
                + name
                + ". Only Hive's built-in functions and Inlay's are allowed,"
                + " and not reflect, reflect2, java_method or in_file");
      }
    }
    for (int i = 0; i < node.getChildCount(); i++) {
      checkCalls(node.getChild(i), depth + 1);
    }
  }

  /** Hive also types what only a statement can resolve, such as * and ?. */
  private static void checkEvaluable(ExprNodeDesc typed) throws SemanticException {
    try {
      ExprNodeEvaluatorFactory.get(typed.clone());
    } catch (HiveException | RuntimeException e) {
      throw new SemanticException("it may hold only its own names, constants and calls", e);
    }
  }

  private static boolean isOpenToAll(FunctionInfo function) {
    String name = function.getFunctionClass() == null ? "" : function.getFunctionClass().getName();
    return function.isBuiltIn()
        ? !RUNS_ANY_CODE.matcher(name).matches()
        : name.matches("dev\\.inlay\\.udf\\.\\w+");
  }

  /** Hive 4 moved the type checker to another package. */
  private static ExprNodeDesc type(ASTNode body, RowResolver names) throws SemanticException {
    String parse = ASTNode.class.getPackage().getName();
    boolean moved = ASTNode.class.getResource("type/ExprNodeTypeCheck.class") != null;
    try {
      Class<?> contextClass = Class.forName(parse + (moved ? ".type" : "") + ".TypeCheckCtx");
      Object context = contextClass.getConstructor(RowResolver.class).newInstance(names);
      // Hive tells this of each function that is not built in.
      contextClass
          .getMethod("setUnparseTranslator", UnparseTranslator.class)
          .invoke(context, new UnparseTranslator(new Configuration(false)));
      Map<?, ?> typed =
          (Map<?, ?>)
              Class.forName(parse + (moved ? ".type.ExprNodeTypeCheck" : ".TypeCheckProcFactory"))
                  .getMethod("genExprNode", ASTNode.class, contextClass)
                  .invoke(null, body, context);
      if (typed.get(body) == null) {
        throw new SemanticException(
            String.valueOf(contextClass.getMethod("getError").invoke(context)));
      }
      return (ExprNodeDesc) typed.get(body);
    } catch (java.lang.reflect.InvocationTargetException e) {
      throw new SemanticException(String.valueOf(requireNonNull(e.getCause()).getMessage()), e);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Inlay does not support this version of Hive: " + e, e);
    }
  }
}
