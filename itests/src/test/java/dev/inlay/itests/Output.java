package dev.inlay.itests;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.sandbox.Checkout;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** What a process did. */
record Output(int status, String out, String err) {
  static Output of(ProcessBuilder command, String input) throws IOException, InterruptedException {
    Path out = Files.createTempFile("inlay-test", ".out");
    Path err = Files.createTempFile("inlay-test", ".err");
    try {
      Process process = command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
      try (OutputStream in = process.getOutputStream()) {
        in.write(input.getBytes(UTF_8));
      }
      if (!process.waitFor(10, TimeUnit.MINUTES)) {
        process.destroyForcibly();
      }
      return new Output(process.waitFor(), Files.readString(out), Files.readString(err));
    } finally {
      Files.delete(out);
      Files.delete(err);
    }
  }

  /** Runs bin/inlay on what this build has made. */
  static Output inlay(String input, Object... arguments) throws IOException, InterruptedException {
    return of(inlayCommand(arguments), input);
  }

  static ProcessBuilder inlayCommand(Object... arguments) {
    ProcessBuilder command = new ProcessBuilder(Checkout.home().resolve("bin/inlay").toString());
    Arrays.stream(arguments).forEach(argument -> command.command().add(argument.toString()));
    command.environment().put("INLAY_SKIP_BUILD", "1");
    return command;
  }

  List<String> lines() {
    return out.lines().toList();
  }
}
