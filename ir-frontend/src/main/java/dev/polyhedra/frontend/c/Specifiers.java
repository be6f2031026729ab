package dev.polyhedra.frontend.c;

import dev.polyhedra.frontend.c.typing.CType;

/** What the words before the declarators of a declaration say. */
final class Specifiers {
  final DeclaredAttributes attributes = new DeclaredAttributes();
  CType type = CType.VOID;

  /** {@code typedef}, {@code extern}, {@code static}, {@code register}, or empty. */
  String storageClass = "";

  boolean threadLocal;
  boolean inline;

  /** Whether the type is that of the initialiser, as with {@code __auto_type}. */
  boolean inferred;

  /** Whether they define a structure, a union or an enumeration. */
  boolean defineTag;

  /** Whether they define a structure or a union without a tag. */
  boolean defineAnonymous;

  boolean are(String storage) {
    return storageClass.equals(storage);
  }
}
