package dev.polyhedra.frontend.c.typing;

import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.ir.Variable.Storage;
import dev.polyhedra.frontend.ir.Variable.Trait;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an ordinary identifier stands for. Later declarations and uses add to what is known. */
public final class Symbol {
  public enum Kind {
    OBJECT,
    FUNCTION,
    TYPEDEF,
    ENUMERATOR
  }

  public final String name;
  public final Kind kind;
  public CType type;
  public Storage storage = Storage.LOCAL;

  /** Of an enumerator, or of a {@code const} integer with a constant initialiser. */
  public @Nullable BigInteger value;

  /** Whether an object is assigned after its initialisation, or has its address taken. */
  public boolean modified;

  /** The last token that names an object. */
  public int lastUse;

  /** Whether an inner declaration hides the name somewhere. */
  public boolean shadowed;

  /** Whether a system header declares the function. */
  public boolean declaredBySystem;

  /** Whether the user defines the function, makes it static, or binds it to another name. */
  public boolean ownedByUser;

  /** Whether it is declared {@code static} at file scope. */
  public boolean internal;

  /** The names of the attributes in all declarations of a function. */
  public final List<String> attributes = new ArrayList<>(0);

  private final List<Trait> traits = new ArrayList<>(0);
  private @Nullable Variable variable;

  public Symbol(String name, Kind kind, CType type) {
    this.name = name;
    this.kind = kind;
    this.type = type;
  }

  public void mark(Trait trait) {
    if (!is(trait)) {
      traits.add(trait);
    }
    if (variable != null) {
      variable.mark(trait);
    }
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  /** Returns the object in the IR. */
  public Variable variable() {
    if (variable == null) {
      variable = new Variable(name, type.machine, storage);
      // A structure may end in an array that its initialiser gives a length.
      if (type.is(CType.Kind.ARRAY) && type.size() > 0) {
        variable.setBytes(type.size());
      }
      for (Trait trait : traits) {
        variable.mark(trait);
      }
      if (type.has(CType.VOLATILE)) {
        variable.mark(Trait.VOLATILE);
      } else if (type.has(CType.CONST)) {
        variable.mark(Trait.CONSTANT);
      }
      if (type.is(CType.Kind.POINTER) && type.has(CType.RESTRICT)) {
        variable.mark(Trait.RESTRICT);
      }
    }
    return variable;
  }
}
