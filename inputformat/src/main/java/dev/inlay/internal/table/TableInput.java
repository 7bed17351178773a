package dev.inlay.internal.table;

import dev.inlay.InlayException;
import dev.inlay.InlayOption;
import dev.inlay.internal.Excerpt;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.jspecify.annotations.Nullable;

/** A file or directory to scan, and a glob for each of the levels below it. */
public final class TableInput {
  private static final Pattern GLOB_CHARACTER = Pattern.compile("[*?\\[{\\\\]");

  /** A pair of braces, with no other inside, whose alternatives span directories. */
  private static final Pattern BRACES_WITH_SLASH = Pattern.compile("(?<!\\\\)\\{([^{}]*/[^{}]*)}");

  /** A level such as *, dt=* or *=*, which leaves out no value of its field. */
  private static final Pattern MATCHES_ALL = Pattern.compile("([^=]*=)?[*?]+");

  final Path base;
  final List<PathFilter> levels;
  private final List<String> patterns;

  /** The input as the user gave it if it must exist; null if a missing one is just empty. */
  final @Nullable Path required;

  private TableInput(Path base, List<String> patterns, @Nullable Path required)
      throws InlayException {
    this.base = base;
    this.patterns = patterns;
    this.required = required;
    levels = new ArrayList<>();
    for (String pattern : patterns) {
      try {
        levels.add(new GlobFilter(pattern));
      } catch (IOException e) {
        throw new InlayException(
            "Cannot read the glob '"
                + Excerpt.of(pattern)
                + "' below "
                + base
                + ": "
                + Excerpt.of(String.valueOf(e.getMessage())),
            e);
      }
    }
  }

  /** The part of the input above any glob. */
  public Path base() {
    return base;
  }

  /** Whether this input, in which the leaf was found, names or matches only some partitions. */
  boolean confines(LeafDirectory leaf) {
    Partition partition = leaf.partition();
    int baseDepth = base.depth();
    int firstField = partition.directory().depth() - partition.keys().size();
    int fieldLevels = Math.min(patterns.size(), partition.directory().depth() - baseDepth);
    return baseDepth > firstField
        || IntStream.range(firstField - baseDepth, fieldLevels)
            .anyMatch(level -> !MATCHES_ALL.matcher(patterns.get(level)).matches());
  }

  /** A job's input, which is a glob unless a file has that very name, and must match something. */
  public static List<TableInput> ofJob(Path given, Configuration conf) throws IOException {
    Path input = given.getFileSystem(conf).makeQualified(given);
    Path base = input;
    for (Path at = input; at != null; at = at.getParent()) {
      base = GLOB_CHARACTER.matcher(at.getName()).find() ? at.getParent() : base;
    }
    if (base.equals(input) || input.getFileSystem(conf).exists(input)) {
      return Collections.singletonList(new TableInput(input, Collections.emptyList(), input));
    }
    return below(base, input.toUri().getPath().substring(base.toUri().getPath().length()), input);
  }

  /**
   * A Hive table's location, which is never a glob and need not exist, and its {@code inlay.glob}.
   */
  public static List<TableInput> ofLocation(Path location, @Nullable String glob)
      throws InlayException {
    if (glob == null) {
      return Collections.singletonList(new TableInput(location, Collections.emptyList(), null));
    }
    if (glob.startsWith("/")
        || glob.contains(":/")
        || Arrays.asList(glob.split("[/{},]", -1)).contains("..")) {
      throw new InlayException(
          InlayOption.GLOB.key()
              + " is '"
              + Excerpt.of(glob)
              + "'. Give a pattern below the table's location, with no .. or absolute part.");
    }
    return below(location, glob, null);
  }

  /** A sentence to add to a message about a location that looks like a glob; otherwise "". */
  public static String adviceIfGlob(Path location) {
    return GLOB_CHARACTER.matcher(location.toUri().getPath()).find()
        ? " A LOCATION is never a glob: give the directory above the pattern, and put the pattern in the table property "
            + InlayOption.GLOB.key()
            + "."
        : "";
  }

  private static List<TableInput> below(Path base, String glob, @Nullable Path required)
      throws InlayException {
    List<TableInput> inputs = new ArrayList<>();
    Matcher braces = BRACES_WITH_SLASH.matcher(glob);
    if (braces.find()) {
      for (String choice : braces.group(1).split(",", -1)) {
        inputs.addAll(
            below(
                base,
                glob.substring(0, braces.start()) + choice + glob.substring(braces.end()),
                required));
      }
      return inputs;
    }
    List<String> patterns =
        Arrays.stream(glob.split("/", -1))
            .filter(level -> !level.isEmpty() && !level.equals("."))
            .collect(Collectors.toList());
    inputs.add(new TableInput(base, patterns, required));
    return inputs;
  }
}
