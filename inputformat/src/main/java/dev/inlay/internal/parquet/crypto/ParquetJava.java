package dev.inlay.internal.parquet.crypto;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.parquet.decode.DecodeException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Calls the parquet-java that the user's key factory was loaded with. A KMS client implements its
 * interfaces, so a relocated copy could not load one.
 */
final class ParquetJava {
  /** In pieces, because relocation rewrites the name where it stands whole. */
  private static final String PACKAGE = String.join(".", "org", "apache", "parquet") + ".";

  private final ClassLoader loader;

  ParquetJava(Class<?> factory) {
    loader = factory.getClassLoader();
  }

  /** Takes the name from below parquet-java's own package. */
  Class<?> type(String name) {
    try {
      return Class.forName(PACKAGE + name, true, loader);
    } catch (ClassNotFoundException | LinkageError e) {
      throw unusable(e);
    }
  }

  Object constant(String type, String name) {
    return requireNonNull(callStatic(type, "valueOf", name));
  }

  @Nullable Object callStatic(String type, String method, Object... arguments) {
    return invoke(type(type), null, method, arguments);
  }

  static @Nullable Object call(Object target, String method, Object... arguments) {
    return invoke(target.getClass(), target, method, arguments);
  }

  /** Calls a method as the named type declares it, since the target's own class may be private. */
  @Nullable Object callAs(String type, Object target, String method, Object... arguments) {
    return invoke(type(type), target, method, arguments);
  }

  private static @Nullable Object invoke(
      Class<?> type, @Nullable Object target, String name, Object[] arguments) {
    try {
      Method method =
          Arrays.stream(type.getDeclaredMethods())
              .filter(each -> each.getName().equals(name) && takes(each, arguments))
              .findAny()
              .orElseThrow(() -> new NoSuchMethodException(type.getName() + "." + name));
      method.setAccessible(true);
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw new Refusal(requireNonNull(e.getCause()));
    } catch (ReflectiveOperationException | LinkageError e) {
      throw unusable(e);
    }
  }

  private static boolean takes(Method method, Object[] arguments) {
    Class<?>[] types = method.getParameterTypes();
    return types.length == arguments.length
        && IntStream.range(0, types.length)
            .allMatch(i -> types[i].isPrimitive() || types[i].isInstance(arguments[i]));
  }

  static DecodeException unusable(Throwable cause) {
    return new DecodeException(
        "it is encrypted, and its key factory cannot be used ("
            + cause
            + "). Put that class, the KMS client and parquet-hadoop 1.12 or later on the class path.");
  }

  /** What parquet-java or the user's classes threw. */
  static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Refusal(Throwable cause) {
      super(cause.toString(), cause);
    }
  }
}
