package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.InlayException;
import dev.inlay.internal.Excerpt;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Runs a command. An error is one message on standard error and a non-zero exit status. */
@Command(name = "inlay", description = "Reads partitioned, nested Parquet tables.")
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  /** Made in advance, while there is memory for it. */
  private static final String OUT_OF_MEMORY =
      "inlay: out of memory, with a heap of "
          + (Runtime.getRuntime().maxMemory() >> 20)
          + " MB. Read fewer columns or paths, or raise the heap, as with INLAY_JAVA_OPTS=-Xmx4g.";

  private static final int MAX_MESSAGE = 1000;

  private Main() {}

  public static void main(String[] args) {
    // Memory may run out on any thread, and a plan would wait for a thread that has died.
    Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> halt(failure));
    // Not System.out, which would hide a closed pipe or a full disk.
    System.exit(run(args, new FileOutputStream(FileDescriptor.out), System.err));
  }

  /** Only the first thread to fail gets to report. */
  private static synchronized void halt(Throwable failure) {
    try {
      report(failure, System.err);
    } finally {
      Runtime.getRuntime().halt(CommandLine.ExitCode.SOFTWARE);
    }
  }

  static int run(String[] args, OutputStream out, PrintStream err) {
    return new CommandLine(new Main())
        .addSubcommand(new CatCommand(out))
        .addSubcommand(new DescribeCommand(out, err))
        .addSubcommand(new DdlCommand(out, err))
        .setExpandAtFiles(false)
        .setErr(
            new PrintWriter(
                new java.io.BufferedWriter(new java.io.OutputStreamWriter(err, UTF_8)), true))
        .setParameterExceptionHandler(
            (failure, arguments) -> {
              err.println(
                  "inlay: " + Excerpt.of(String.valueOf(failure.getMessage())) + ". See --help.");
              return CommandLine.ExitCode.USAGE;
            })
        .setExecutionExceptionHandler((failure, command, parsed) -> report(failure, err))
        .execute(args);
  }

  private static int report(Throwable failure, PrintStream err) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof OutOfMemoryError) {
        err.println(OUT_OF_MEMORY);
        return CommandLine.ExitCode.SOFTWARE;
      }
    }
    if (String.valueOf(failure.getMessage()).equals("Broken pipe")) {
      // Whoever read the output, such as head, has had enough.
      return CommandLine.ExitCode.OK;
    }
    err.println(
        "inlay: "
            + (failure instanceof InlayException
                ? failure.getMessage()
                : Excerpt.of(failure.toString(), MAX_MESSAGE)));
    return CommandLine.ExitCode.SOFTWARE;
  }
}
