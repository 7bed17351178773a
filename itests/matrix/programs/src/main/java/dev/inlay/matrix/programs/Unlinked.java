package dev.inlay.matrix.programs;

import java.io.DataInputStream;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/**
 * Prints each member of Hadoop, Hive or the JDK that Inlay's classes in a jar name, and that this
 * JVM lacks. A query would find only those on its own path.
 */
public final class Unlinked {
  private static final int UTF8 = 1;
  private static final int LONG = 5;
  private static final int DOUBLE = 6;
  private static final int CLASS = 7;
  private static final int STRING = 8;
  private static final int FIELD = 9;
  private static final int INTERFACE_METHOD = 11;
  private static final int METHOD_HANDLE = 15;
  private static final int METHOD_TYPE = 16;

  private final int[] tags;
  private final int[] first;
  private final int[] second;
  private final String[] texts;

  public static void main(String[] args) throws IOException {
    try (JarFile jar = new JarFile(args[0])) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().matches("dev/inlay/(?!shaded/).*\\.class")) {
          new Unlinked(new DataInputStream(jar.getInputStream(entry))).print(entry.getName());
        }
      }
    }
  }

  /** Reads a class file's constant pool. */
  private Unlinked(DataInputStream in) throws IOException {
    in.readLong();
    tags = new int[in.readUnsignedShort()];
    first = new int[tags.length];
    second = new int[tags.length];
    texts = new String[tags.length];
    for (int i = 1; i < tags.length; i++) {
      int tag = in.readUnsignedByte();
      tags[i] = tag;
      if (tag == UTF8) {
        texts[i] = in.readUTF();
      } else if (tag == LONG || tag == DOUBLE) {
        in.readLong();
        i++;
      } else if (tag == CLASS || tag == STRING || tag == METHOD_TYPE) {
        first[i] = in.readUnsignedShort();
      } else {
        first[i] = tag == METHOD_HANDLE ? in.readUnsignedByte() : in.readUnsignedShort();
        second[i] = in.readUnsignedShort();
      }
    }
  }

  private void print(String user) {
    for (int i = 1; i < tags.length; i++) {
      if (tags[i] >= FIELD && tags[i] <= INTERFACE_METHOD) {
        String owner = texts[first[first[i]]].replace('/', '.');
        String member = texts[first[second[i]]] + texts[second[second[i]]];
        try {
          Class<?> type = Class.forName(owner, false, ClassLoader.getSystemClassLoader());
          if (!has(type, member, !owner.startsWith("dev.inlay."))) {
            System.out.println(user + " needs " + owner + "." + member);
          }
        } catch (ClassNotFoundException | LinkageError e) {
          System.out.println(user + " needs " + owner + ": " + e);
        }
      }
    }
  }

  private static boolean has(Class<?> type, String member, boolean foreign) {
    for (Constructor<?> each : type.getDeclaredConstructors()) {
      if (member.equals("<init>" + descriptor(void.class, each.getParameterTypes()))) {
        return isVisible(each.getModifiers(), foreign);
      }
    }
    for (Method each : type.getDeclaredMethods()) {
      if (member.equals(
          each.getName() + descriptor(each.getReturnType(), each.getParameterTypes()))) {
        return isVisible(each.getModifiers(), foreign);
      }
    }
    for (Field each : type.getDeclaredFields()) {
      if (member.equals(each.getName() + descriptor(each.getType()).substring("()".length()))) {
        return isVisible(each.getModifiers(), foreign);
      }
    }
    if (member.startsWith("<init>") || type == Object.class) {
      return false;
    }
    for (Class<?> parent : type.getInterfaces()) {
      if (has(parent, member, foreign)) {
        return true;
      }
    }
    return has(type.isInterface() ? Object.class : type.getSuperclass(), member, foreign);
  }

  private static boolean isVisible(int modifiers, boolean foreign) {
    return !foreign || Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }

  private static String descriptor(Class<?> result, Class<?>... parameters) {
    return MethodType.methodType(result, parameters).toMethodDescriptorString();
  }
}
