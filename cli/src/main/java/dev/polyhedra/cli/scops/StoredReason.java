package dev.polyhedra.cli.scops;

import dev.polyhedra.codegen.Reason;

/** As much of a {@link Reason} as profiles and JSON hold. */
public record StoredReason(
    String code, String file, int line, int column, String message, String remedy) {
  static StoredReason of(Reason reason) {
    return new StoredReason(
        reason.code(),
        reason.file(),
        reason.line(),
        reason.column(),
        reason.message(),
        reason.remedy());
  }
}
