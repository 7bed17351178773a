package dev.inlay.itests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.sandbox.Checkout;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ClassUtils;
import org.junit.jupiter.api.Test;

/**
 * The jar still has every name that the user docs have given out, as documented-names.txt lists
 * them. Users' programs and stored tables hold these names.
 */
class DocumentedNamesIT {
  private static final Pattern FUNCTION =
      Pattern.compile("CREATE TEMPORARY FUNCTION (\\w+) AS '(.*)'");

  @Test
  void noneIsGoneOrChanged() throws Exception {
    List<String> promised =
        Files.readAllLines(Checkout.home().resolve("bundle/documented-names.txt")).stream()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .toList();
    Set<String> present = new TreeSet<>(functions());
    try (URLClassLoader jar = jarBesideHive()) {
      for (String line : promised) {
        if (line.startsWith("class ")) {
          present.addAll(describe(jar, line.substring("class ".length())));
        }
      }
      present.addAll(optionsAndCounters(jar));
    }
    // To promise something new, copy its lines from here.
    Files.write(Checkout.home().resolve("itests/target/present-names.txt"), present);

    assertThat(promised).isNotEmpty().filteredOn(line -> !present.contains(line)).isEmpty();
  }

  /** This test's own class path has Inlay's modules, which would hide the jar's classes. */
  private static URLClassLoader jarBesideHive() throws IOException {
    List<URL> urls = new ArrayList<>(List.of(Checkout.jar().toUri().toURL()));
    for (String library : Checkout.libraries("sandbox").split(File.pathSeparator, -1)) {
      urls.add(Path.of(library).toUri().toURL());
    }
    return new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }

  private static List<String> functions() throws IOException {
    return FUNCTION
        .matcher(String.join("\n", Checkout.initScript("")))
        .results()
        .map(function -> "function " + function.group(1) + " " + function.group(2))
        .toList();
  }

  private static List<String> optionsAndCounters(ClassLoader jar)
      throws ReflectiveOperationException {
    List<String> lines = new ArrayList<>();
    Class<?> options = jar.loadClass("dev.inlay.InlayOption");
    for (Object option : options.getEnumConstants()) {
      lines.add("option " + options.getMethod("key").invoke(option));
    }
    Class<?> counters = jar.loadClass("dev.inlay.ScanCounter");
    for (Object counter : counters.getEnumConstants()) {
      lines.add("counter " + counters.getField("GROUP").get(null) + " " + counter);
    }
    return lines;
  }

  /** Inherited members count as the class's own, so that they are free to move to a superclass. */
  private static List<String> describe(ClassLoader jar, String name) {
    Class<?> type;
    try {
      type = jar.loadClass(name);
    } catch (ClassNotFoundException gone) {
      return List.of();
    }
    if (!Modifier.isPublic(type.getModifiers())) {
      return List.of();
    }
    List<String> members = new ArrayList<>();
    ClassUtils.getAllSuperclasses(type).forEach(parent -> members.add("is " + parent.getName()));
    ClassUtils.getAllInterfaces(type).forEach(parent -> members.add("is " + parent.getName()));
    if (!Modifier.isAbstract(type.getModifiers())) {
      Arrays.stream(type.getConstructors()).forEach(each -> members.add("new" + parameters(each)));
    }
    for (Method method : type.getMethods()) {
      members.add(
          (Modifier.isStatic(method.getModifiers()) ? "static " : "")
              + method.getGenericReturnType().getTypeName()
              + " "
              + method.getName()
              + parameters(method));
    }
    for (Field field : type.getFields()) {
      members.add("field " + field.getType().getName() + " " + field.getName());
    }
    List<String> lines = new ArrayList<>(List.of("class " + name));
    members.forEach(member -> lines.add(name + ": " + member));
    return lines;
  }

  /** With the exceptions, since a caller's catch clauses depend on them. */
  private static String parameters(Executable code) {
    return names(code.getGenericParameterTypes(), "(", code.isVarArgs() ? "...)" : ")")
        + (code.getExceptionTypes().length == 0
            ? ""
            : names(code.getExceptionTypes(), " throws ", ""));
  }

  private static String names(Type[] types, String before, String after) {
    return Arrays.stream(types).map(Type::getTypeName).collect(joining(", ", before, after));
  }
}
