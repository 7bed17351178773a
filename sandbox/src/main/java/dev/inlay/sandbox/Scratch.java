package dev.inlay.sandbox;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.apache.commons.io.FileUtils;

/**
 * A temporary directory that only its owner can enter.
 *
 * <p>Its process holds a lock in it, which the system frees however the process ends. So each new
 * one can tell which directories killed runs have left, and removes them.
 */
public final class Scratch implements AutoCloseable {
  private static final String PREFIX = "inlay-scratch-";
  private static final String LOCK = "lock";

  /** Ours are never tried: closing any channel to a file frees the process's lock on it. */
  private static final Set<Path> OURS = new HashSet<>();

  private final Path path;
  private final FileChannel lock;

  private Scratch(Path path, FileChannel lock) {
    this.path = path;
    this.lock = lock;
  }

  public static synchronized Scratch create() throws IOException {
    Path path = Files.createTempDirectory(PREFIX);
    OURS.add(path);
    // The file gets its name once it is locked, so that no other run finds it free.
    Path unnamed = path.resolve(LOCK + ".new");
    FileChannel lock = FileChannel.open(unnamed, CREATE_NEW, WRITE);
    lock.lock();
    Files.move(unnamed, path.resolve(LOCK));

    try (DirectoryStream<Path> all = Files.newDirectoryStream(path.getParent(), PREFIX + "*")) {
      for (Path other : all) {
        if (!OURS.contains(other) && isAbandoned(other, path)) {
          delete(other);
        }
      }
    }
    return new Scratch(path, lock);
  }

  private static boolean isAbandoned(Path other, Path ours) {
    try {
      if (!Files.isDirectory(other, NOFOLLOW_LINKS)
          || !Files.getOwner(other, NOFOLLOW_LINKS).equals(Files.getOwner(ours))) {
        return false;
      }
      try (FileChannel lock = FileChannel.open(other.resolve(LOCK), WRITE)) {
        return lock.tryLock() != null;
      }
    } catch (IOException beingMadeOrRemoved) {
      return false;
    }
  }

  /** The lock goes last, so that the next run finishes a removal that was cut short. */
  private static void delete(Path directory) {
    File[] contents = directory.toFile().listFiles((parent, name) -> !name.equals(LOCK));
    if (contents != null) {
      Arrays.stream(contents).forEach(FileUtils::deleteQuietly);
    }
    FileUtils.deleteQuietly(directory.toFile());
  }

  public Path path() {
    return path;
  }

  @Override
  public void close() throws IOException {
    delete(path);
    lock.close();
  }
}
