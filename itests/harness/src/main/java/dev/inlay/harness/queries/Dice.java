package dev.inlay.harness.queries;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The choices of one seed. */
final class Dice {
  private final SplittableRandom random;
  private final boolean fieldsOfLists;
  private int names;

  Dice(long seed, boolean fieldsOfLists) {
    this.fieldsOfLists = fieldsOfLists;
    random = new SplittableRandom(seed);
  }

  /** Both ends are included. */
  int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  boolean oneIn(int cases) {
    return random.nextInt(cases) == 0;
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  @SafeVarargs
  final <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  <T> List<T> several(int least, int most, Supplier<T> each) {
    return Stream.generate(each).limit(between(least, most)).toList();
  }

  /** The routes that there are to choose from. */
  List<Route> routesFrom(List<Value> columns) {
    return Route.all(columns).stream()
        .filter(route -> fieldsOfLists || !route.takesFieldOfList())
        .toList();
  }

  /** A name that is new in this query. */
  String name(String prefix) {
    return prefix + ++names;
  }
}
