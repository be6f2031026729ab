package dev.polyhedra.cli.plot;

/** There is no picture of what the user asked for. The message says why. */
public final class PlotException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception. */
  public PlotException(String message) {
    super(message);
  }
}
