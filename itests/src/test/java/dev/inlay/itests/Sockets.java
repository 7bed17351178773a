package dev.inlay.itests;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A process's listening TCP sockets, as Linux reports them. */
final class Sockets {
  private static final String LISTEN = "0A";

  private Sockets() {}

  static List<String> listeningAddresses(long pid) throws IOException {
    Path process = Path.of("/proc", Long.toString(pid));
    assumeTrue(Files.isDirectory(process), "needs /proc");
    Set<String> open = new HashSet<>();
    try (Stream<Path> descriptors = Files.list(process.resolve("fd"))) {
      for (Path descriptor : descriptors.toList()) {
        try {
          open.add(Files.readSymbolicLink(descriptor).toString());
        } catch (java.nio.file.NoSuchFileException closed) {
          // It was closed after the listing.
        }
      }
    }
    List<String> addresses = new ArrayList<>();
    for (Path table :
        Stream.of("net/tcp", "net/tcp6").map(process::resolve).filter(Files::exists).toList()) {
      for (String line : Files.readAllLines(table)) {
        String[] fields = line.strip().split("\\s+", -1);
        if (fields[3].equals(LISTEN) && open.contains("socket:[" + fields[9] + "]")) {
          String[] local = fields[1].split(":", -1);
          String host = local[0].matches("(0{16}FFFF0000)?0100007F") ? "127.0.0.1" : local[0];
          addresses.add(host + ":" + Integer.parseInt(local[1], 16));
        }
      }
    }
    return addresses;
  }
}
