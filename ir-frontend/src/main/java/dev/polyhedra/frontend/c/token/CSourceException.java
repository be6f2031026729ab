package dev.polyhedra.frontend.c.token;

/** A file is not valid C, or cannot be preprocessed. The message is meant for the user. */
public final class CSourceException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Makes an exception whose message names the file. */
  public CSourceException(String message) {
    super(message);
  }
}
