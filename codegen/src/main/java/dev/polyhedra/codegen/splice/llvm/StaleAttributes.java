package dev.polyhedra.codegen.splice.llvm;

import dev.polyhedra.codegen.splice.Edits;
import dev.polyhedra.frontend.llvm.syntax.Global;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import dev.polyhedra.frontend.llvm.syntax.LlvmModule;
import dev.polyhedra.frontend.llvm.syntax.MalformedModule;
import dev.polyhedra.frontend.llvm.syntax.Mentions;
import dev.polyhedra.frontend.llvm.syntax.Mentions.Keyword;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Withdraws the attributes that a call of generated code makes untrue: it touches memory of its
 * own, frees buffers and waits for threads. They go from each function that may now reach such a
 * call, and from the calls of those functions. A group of attributes may serve others too, so it
 * stays, and a smaller copy is added.
 */
final class StaleAttributes {
  private static final Set<String> BROKEN =
      Set.of(
          "memory",
          "readnone",
          "readonly",
          "writeonly",
          "argmemonly",
          "inaccessiblememonly",
          "inaccessiblemem_or_argmemonly",
          "nofree",
          "nosync",
          "speculatable");

  private final LlvmModule module;
  private final Mentions mentions;
  private final Edits edits;
  private final Map<Integer, String> replacements = new HashMap<>();
  private final StringBuilder newGroups = new StringBuilder();
  private int nextGroup;

  private StaleAttributes(LlvmModule module, Edits edits) {
    this.module = module;
    this.mentions = new Mentions(module);
    this.edits = edits;
    this.nextGroup = mentions.firstFreeGroup();
  }

  /** Edits the module for these changed functions, and returns the groups to add to it. */
  static String withdraw(LlvmModule module, Collection<Global> changed, Edits edits) {
    StaleAttributes promises = new StaleAttributes(module, edits);
    Set<Global> affected = promises.withCallers(changed);
    for (Global function : module.definitions()) {
      if (affected.contains(function)) {
        promises.withdraw(promises.mentions.attributesOf(function));
        promises.withdrawFromCalls(function, affected);
      }
    }
    return promises.newGroups.toString();
  }

  /** Whatever mentions a function counts as its caller, and so does an alias of it. */
  private Set<Global> withCallers(Collection<Global> changed) {
    Map<String, List<Global>> callers = new HashMap<>();
    for (List<Global> globals : List.of(module.definitions(), module.aliases())) {
      for (Global caller : globals) {
        for (String name : mentions.globalsIn(caller)) {
          callers.computeIfAbsent(name, unused -> new ArrayList<>()).add(caller);
        }
      }
    }
    Set<Global> affected = new HashSet<>(changed);
    List<Global> queue = new ArrayList<>(changed);
    for (int next = 0; next < queue.size(); next++) {
      for (Global caller : callers.getOrDefault(queue.get(next).toString(), List.of())) {
        if (affected.add(caller)) {
          queue.add(caller);
        }
      }
    }
    return affected;
  }

  private void withdrawFromCalls(Global caller, Set<Global> affected) {
    List<Instruction> instructions;
    try {
      instructions = module.body(caller).instructions();
    } catch (MalformedModule e) {
      return; // what its calls promise still holds of all that the program can observe
    }
    for (Instruction instruction : instructions) {
      if (affected.contains(instruction.callee())) {
        withdraw(mentions.attributesOf(instruction));
      }
    }
  }

  private void withdraw(List<Keyword> attributes) {
    for (Keyword attribute : attributes) {
      if (attribute.group() >= 0) {
        edits.replace(attribute.start(), attribute.end(), replacement(attribute));
      } else if (BROKEN.contains(attribute.name())) {
        edits.replace(attribute.start(), attribute.end(), "");
      }
    }
  }

  /** Returns a reference to the part of a group that stays true; nothing if none does. */
  private String replacement(Keyword reference) {
    String replacement = replacements.get(reference.group());
    if (replacement == null) {
      List<Keyword> members = mentions.attributesOf(reference.group());
      List<String> kept = new ArrayList<>();
      for (Keyword member : members) {
        if (!BROKEN.contains(member.name())) {
          kept.add(module.text().substring(member.start(), member.end()));
        }
      }
      if (kept.size() == members.size()) {
        replacement = reference.name();
      } else if (kept.isEmpty()) {
        replacement = "";
      } else {
        replacement = "#" + nextGroup++;
        newGroups.append("attributes " + replacement + " = { " + String.join(" ", kept) + " }\n");
      }
      replacements.put(reference.group(), replacement);
    }
    return replacement;
  }
}
