package org.apache.tez.common;

import java.net.URL;
import java.net.URLClassLoader;
import org.apache.hadoop.conf.Configuration;

/**
 * Shadows Tez's class of this name, so that local tasks see the jars of ADD JAR.
 *
 * <p>YARN puts those jars on a container's class path. Local mode has no containers, and Tez would
 * give each task a loader that has only the server's classes.
 */
public final class TezClassLoader extends URLClassLoader {
  private static final TezClassLoader INSTANCE = new TezClassLoader();

  private TezClassLoader() {
    super(new URL[0], ClassLoader.getSystemClassLoader());
  }

  public static TezClassLoader getInstance() {
    return INSTANCE;
  }

  /** A task's thread descends from its connection's, and so has that connection's loader. */
  public static void setupForConfiguration(Configuration task) {
    task.setClassLoader(Thread.currentThread().getContextClassLoader());
  }

  /** Tez would replace the thread's loader here. */
  public static void setupTezClassLoader() {}

  /** Public, because Tez adds a DAG's resources through it. */
  @Override
  public void addURL(URL resource) {
    super.addURL(resource);
  }
}
