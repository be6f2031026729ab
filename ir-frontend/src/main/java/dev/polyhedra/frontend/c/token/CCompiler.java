package dev.polyhedra.frontend.c.token;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The user's compiler with their flags. Texts hold one character for each byte. */
public final class CCompiler {
  /** The most bytes of a file, both before and after preprocessing. */
  private static final int MAX_BYTES = 32 << 20;

  private final List<String> command;

  public CCompiler(List<String> command) {
    this.command = List.copyOf(command);
  }

  /** Returns whether the user passes this flag. */
  public boolean hasFlag(String flag) {
    return command.contains(flag);
  }

  /** Returns whether the last of {@code -fNAME} and {@code -fno-NAME} is the first. */
  public boolean enables(String name) {
    return command.lastIndexOf("-f" + name) > command.lastIndexOf("-fno-" + name);
  }

  public boolean hasFlagWithPrefix(String prefix) {
    return valueOf(prefix).isPresent();
  }

  /** Returns what follows the prefix in the last flag that has it. */
  public Optional<String> valueOf(String prefix) {
    for (int k = command.size() - 1; k >= 0; k--) {
      if (command.get(k).startsWith(prefix)) {
        return Optional.of(command.get(k).substring(prefix.length()));
      }
    }
    return Optional.empty();
  }

  /** Returns the preprocessed file, with its macro definitions. */
  public String preprocess(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new CSourceException(file + (Files.exists(file) ? ": not a file" : ": no such file"));
    } else if (file.toFile().length() > MAX_BYTES) {
      throw tooLarge(file + ": the file");
    }
    List<String> call = with(command, "-E", "-dD", operand(file));
    Optional<String> output = output(call, "", MAX_BYTES + 1);
    if (output.isEmpty()) {
      throw new CSourceException(
          errors(call).orElse(file + ": " + command.get(0) + " cannot preprocess it"));
    } else if (output.get().length() > MAX_BYTES) {
      throw tooLarge(file + ": the preprocessed file");
    }
    return output.get();
  }

  private static CSourceException tooLarge(String what) {
    return new CSourceException(what + " has more than " + (MAX_BYTES >> 20) + " MB; split it");
  }

  /**
   * Preprocesses a text as though it were a file beside {@code neighbour}.
   *
   * @return nothing if the preprocessor finds an error
   */
  public Optional<String> preprocess(String text, Path neighbour) {
    List<String> words = new ArrayList<>(command);
    int firstFlag = 1;
    while (firstFlag < words.size() && !words.get(firstFlag).startsWith("-")) {
      firstFlag++;
    }
    Path folder = neighbour.getParent();
    words.addAll(firstFlag, List.of("-iquote", folder == null ? "." : operand(folder)));
    // Given "-" as the file, compilers would look for headers in the working directory first.
    return output(with(words, "-E", "/dev/stdin"), text, Integer.MAX_VALUE);
  }

  /** Throws the compiler's own messages if the file is not valid C. */
  public void requireValid(Path file) {
    Optional<String> errors = errors(with(command, "-fsyntax-only", operand(file)));
    if (errors.isPresent()) {
      throw new CSourceException(errors.get());
    }
  }

  private static String operand(Path path) {
    String name = path.toString();
    return name.startsWith("-") || name.startsWith("@") ? "./" + name : name;
  }

  private static List<String> with(List<String> command, String... more) {
    List<String> words = new ArrayList<>(command);
    words.addAll(List.of("-w", "-x", "c"));
    words.addAll(List.of(more));
    return words;
  }

  /**
   * Returns what a call prints, up to a number of bytes. A preprocessor reads a whole file before
   * it prints much, so one thread can feed and drain.
   */
  private static Optional<String> output(List<String> call, String input, int most) {
    try {
      Process process = new ProcessBuilder(call).redirectError(Redirect.DISCARD).start();
      try (OutputStream in = process.getOutputStream()) {
        in.write(input.getBytes(StandardCharsets.ISO_8859_1));
      }
      String text = new String(drain(process.getInputStream(), most), StandardCharsets.ISO_8859_1);
      return succeeds(process) || text.length() == most ? Optional.of(text) : Optional.empty();
    } catch (IOException e) {
      throw cannotRun(call, e);
    }
  }

  private static Optional<String> errors(List<String> call) {
    try {
      Process process = new ProcessBuilder(call).redirectOutput(Redirect.DISCARD).start();
      process.getOutputStream().close();
      String text =
          new String(drain(process.getErrorStream(), MAX_BYTES), StandardCharsets.UTF_8).strip();
      return succeeds(process) || text.isEmpty() ? Optional.empty() : Optional.of(text);
    } catch (IOException e) {
      throw cannotRun(call, e);
    }
  }

  /** A process that has more to print ends when it finds the stream closed. */
  private static byte[] drain(InputStream stream, int most) throws IOException {
    try (stream) {
      return stream.readNBytes(most);
    }
  }

  private static boolean succeeds(Process process) throws IOException {
    try {
      return process.waitFor() == 0;
    } catch (InterruptedException e) {
      process.destroy();
      Thread.currentThread().interrupt();
      throw new IOException("interrupted", e);
    }
  }

  private static CSourceException cannotRun(List<String> call, IOException e) {
    Throwable cause = e.getCause() == null ? e : e.getCause();
    return new CSourceException("cannot run " + call.get(0) + ": " + cause.getMessage());
  }
}
