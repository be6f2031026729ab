package dev.polyhedra.frontend.c.typing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The ordinary identifiers and the tags of a file, a parameter list or a block. */
public final class NameScope {
  private final @Nullable NameScope outer;
  private final Map<String, Symbol> symbols = new HashMap<>();
  private final Map<String, CType> tags = new HashMap<>();
  private final List<String> declared = new ArrayList<>(0);

  /** The ordinary identifiers of all scopes of one function, which share the set. */
  private final Set<String> inFunction;

  public NameScope(@Nullable NameScope outer) {
    this.outer = outer;
    this.inFunction = outer == null || outer.outer == null ? new HashSet<>() : outer.inFunction;
  }

  /** Returns whether the function that this scope is in declares the name, in any scope. */
  public boolean declaresAnywhere(String name) {
    return inFunction.contains(name);
  }

  public @Nullable Symbol find(String name) {
    for (NameScope scope = this; scope != null; scope = scope.outer) {
      Symbol symbol = scope.symbols.get(name);
      if (symbol != null) {
        return symbol;
      }
    }
    return null;
  }

  public void declare(Symbol symbol) {
    Symbol hidden = outer == null ? null : outer.find(symbol.name);
    if (hidden != null && hidden != symbol) {
      hidden.shadowed = true;
    }
    symbols.put(symbol.name, symbol);
    declared.add(symbol.name);
    if (outer != null) {
      inFunction.add(symbol.name);
    }
  }

  public @Nullable CType findTag(String tag) {
    CType type = tags.get(tag);
    return type != null || outer == null ? type : outer.findTag(tag);
  }

  public @Nullable CType ownTag(String tag) {
    return tags.get(tag);
  }

  public void declareTag(String tag, CType type) {
    tags.put(tag, type);
    declared.add(tag);
  }

  /** Returns the identifiers and tags that were declared since the last call. */
  public List<String> takeDeclaredNames() {
    List<String> names = new ArrayList<>(declared);
    declared.clear();
    return names;
  }
}
