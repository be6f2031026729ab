package dev.polyhedra.cli.usage;

/** The command line makes no sense. The message is for the user. */
public final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Takes a phrase without a full stop. */
  public UsageException(String message) {
    super(message);
  }
}
