package dev.polyhedra.codegen;

/** A file cannot be read or preprocessed. The message is for the user, and names the position. */
public final class SourceException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  SourceException(Throwable cause) {
    super(cause.getMessage(), cause);
  }
}
