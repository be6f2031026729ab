package dev.polyhedra.cli.system;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.util.List;

/** The form of warnings, and the words for failures. */
public final class Messages {
  private Messages() {}

  /** Prints some warnings. */
  public static void warn(List<String> messages, PrintStream err) {
    for (String message : messages) {
      warn(message, err);
    }
  }

  /** Prints a warning. */
  public static void warn(String message, PrintStream err) {
    err.println("polyhedra: warning: " + message);
  }

  /** Returns one line that tells the user what went wrong. */
  public static String describe(Throwable failure) {
    if (failure instanceof FileSystemException e) {
      return e.getFile() + ": " + cause(e);
    } else if (failure instanceof IOException e) {
      return cause(e);
    } else if (failure instanceof InvalidPathException e) {
      return e.getInput() + ": this locale has no such file name";
    } else if (failure instanceof OutOfMemoryError) {
      return "out of memory; POLYHEDRA_JAVA_OPTIONS=-Xmx4g allows more";
    } else if (failure instanceof NoClassDefFoundError
        && String.valueOf(failure.getMessage()).startsWith("java/")) {
      return "this Java runtime has no " + failure.getMessage() + "; it needs the module java.sql";
    }
    StackTraceElement[] trace = failure.getStackTrace();
    return "internal error: " + failure + (trace.length == 0 ? "" : " in " + trace[0]);
  }

  /** Returns why an operation on a file failed, which Java leaves out for the commonest causes. */
  static String cause(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "No such file or directory";
    } else if (failure instanceof AccessDeniedException) {
      return "Permission denied";
    } else if (failure instanceof FileSystemException e && e.getReason() != null) {
      return e.getReason();
    }
    return String.valueOf(failure.getMessage());
  }
}
