package dev.inlay.internal.table;

import dev.inlay.InlayException;
import dev.inlay.InlayOption;
import dev.inlay.internal.ColonPaths;
import dev.inlay.internal.Excerpt;
import dev.inlay.internal.Options;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.jspecify.annotations.Nullable;

/** How the directories of one table are read as fields. */
public final class PathRules {
  private static final Pattern LAYOUT_NAME = Pattern.compile("\\{([^{}=/]+)}");

  private final boolean hasFields;
  private final @Nullable String root;
  private final List<String> layout;
  private final String nullMarker;
  private final PathFilter admitted;

  private PathRules(
      boolean hasFields,
      @Nullable String root,
      List<String> layout,
      String nullMarker,
      PathFilter admitted) {
    this.hasFields = hasFields;
    this.root = root;
    this.layout = layout;
    this.nullMarker = nullMarker;
    this.admitted = admitted;
  }

  /**
   * Rules for a table whose directories mean nothing, such as one that the metastore partitions.
   */
  public static PathRules withoutFields() {
    return new PathRules(false, null, Collections.emptyList(), "", path -> true);
  }

  public static PathRules from(Options options, Configuration conf) throws InlayException {
    String nullMarker = PathNames.nullMarker(conf);
    return new PathRules(
        true,
        options.get(InlayOption.ROOT),
        parseLayout(options.get(InlayOption.LAYOUT)),
        nullMarker,
        path -> true);
  }

  /** These rules, for a job that has an input path filter. */
  public PathRules admitting(PathFilter filter) {
    return new PathRules(hasFields, root, layout, nullMarker, filter);
  }

  /** Whether the job's input path filter, if there is one, accepts a file or directory. */
  boolean admits(Path path) {
    return admitted.accept(path);
  }

  /** Why an entry of a listing is not part of the table's data, or null if it is. */
  @Nullable String reasonToSkip(FileStatus entry) {
    return PathNames.reasonToSkip(entry.getPath().getName(), hasFields && entry.isDirectory());
  }

  static List<String> parseLayout(@Nullable String template) throws InlayException {
    List<String> names = new ArrayList<>();
    for (String part :
        template == null ? new String[0] : template.replaceAll("^/|/$", "").split("/", -1)) {
      Matcher name = LAYOUT_NAME.matcher(part.trim());
      if (!name.matches()) {
        throw new InlayException(
            InlayOption.LAYOUT.key()
                + " is '"
                + Excerpt.of(String.valueOf(template))
                + "'. Give one name for each directory, as in {year}/{month}.");
      }
      names.add(name.group(1).trim().toLowerCase(Locale.ROOT));
    }
    return names;
  }

  /** The partition of an input directory, or of the directory that holds an input file. */
  Partition locate(Path directory, Path input, FileSystem fs) throws InlayException {
    if (!hasFields) {
      return Partition.atRoot(directory);
    }
    Path top = root == null ? PathNames.climb(directory) : declaredRoot(root, fs);
    if (top.equals(input)) {
      return Partition.atRoot(directory);
    }
    Deque<Path> below = new ArrayDeque<>();
    for (Path at = directory; !top.equals(at); at = at.getParent()) {
      if (at == null) {
        throw new InlayException(
            InlayOption.ROOT.key()
                + " is "
                + top
                + ", which is not "
                + input
                + " or a directory above it. Correct it, or leave it unset.");
      }
      below.push(at);
    }
    Partition partition = Partition.atRoot(top);
    for (Path step : below) {
      partition = enter(partition, step, root == null);
    }
    return partition;
  }

  /** Only compared with the input's ancestors, and never opened. */
  private static Path declaredRoot(String text, FileSystem fs) throws InlayException {
    try {
      return fs.makeQualified(ColonPaths.parse(text));
    } catch (IllegalArgumentException e) {
      throw new InlayException(
          InlayOption.ROOT.key()
              + " is "
              + text
              + ", which is not a path on "
              + fs.getUri()
              + ". Correct it, or leave it unset.",
          e);
    }
  }

  /** The partition of a child directory. A plain one belongs to its parent's. */
  Partition enter(Partition parent, Path child, boolean climbed) throws InlayException {
    String name = child.getName();
    String key =
        !hasFields ? null : PathNames.isField(name) ? PathNames.key(name) : nextLayoutName(parent);
    return key == null
        ? parent
        : parent.with(child, key, PathNames.value(name, nullMarker), climbed);
  }

  /** Whether a plain directory that a glob matches is the root of a table of its own. */
  boolean climbsFromMatches() {
    return root == null && layout.isEmpty();
  }

  /** Refuses a file that lies above the layout's last directory. */
  void checkDepth(Partition partition, Path file) throws InlayException {
    String missing = nextLayoutName(partition);
    if (missing != null) {
      throw new InlayException(
          "The file "
              + file
              + " has no directory for the field "
              + missing
              + " of "
              + InlayOption.LAYOUT.key()
              + " below the root "
              + partition.root()
              + ". Move it, or set "
              + InlayOption.ROOT.key()
              + " to the table's root.");
    }
  }

  private @Nullable String nextLayoutName(Partition partition) {
    return layout.stream()
        .filter(name -> !partition.keys().contains(name))
        .findFirst()
        .orElse(null);
  }
}
