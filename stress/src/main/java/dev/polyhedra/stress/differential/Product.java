package dev.polyhedra.stress.differential;

import dev.polyhedra.cli.Main;
import dev.polyhedra.cli.Streams;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The {@code polyhedra} command. Tests put a faulty one in its place. */
interface Product {
  /** The real command, in this JVM, which stays warm. */
  Product REAL =
      arguments -> {
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        PrintStream stream = new PrintStream(messages, true, StandardCharsets.UTF_8);
        int status =
            Main.run(arguments, new Streams(InputStream.nullInputStream(), stream, stream));
        return messages.toString(StandardCharsets.UTF_8) + (status == 0 ? "" : "status " + status);
      };

  /** Runs the command, and returns its messages. If all is well, there are none. */
  String run(List<String> arguments) throws IOException;
}
