package dev.polyhedra.codegen.gpu.promote;

import dev.polyhedra.codegen.gpu.Level;
import dev.polyhedra.codegen.gpu.MappedKernel;
import dev.polyhedra.codegen.gpu.promote.Occurrence.Role;
import dev.polyhedra.codegen.gpu.promote.Occurrence.Step;
import dev.polyhedra.codegen.gpu.promote.Overrun.Home;
import dev.polyhedra.codegen.gpu.promote.Promotion.Space;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Walks a kernel's body from the block down to its phases, and gives each group of references the
 * outermost scope at which it gains from a buffer that fits. A group waits for the next scope if
 * that makes its buffer smaller or shorter-lived and copies no more.
 */
final class Promoter {
  private final Scop scop;
  private final MappedKernel kernel;
  private final Buffers buffers;
  private final Registers registers;
  private final Map<String, List<Promotion>> scopes = new LinkedHashMap<>();
  private final Map<String, List<Promotion>> ahead = new HashMap<>();
  private final Map<String, IntegerSet> widened = new HashMap<>();
  private final Set<String> placed = new HashSet<>();

  /** The buffers of the scopes around the walk, by the addresses of their accesses. */
  private final Map<Variable, Home> homes = new HashMap<>();

  /** The shared memory that those take. */
  private long sharedBytes;

  Promoter(Scop scop, MappedKernel kernel, Map<String, List<Integer>> orders) {
    this.scop = scop;
    this.kernel = kernel;
    this.buffers = new Buffers(scop, kernel, orders);
    this.registers = new Registers(scop, kernel);
  }

  /** Asks for a second block if it surely fits: it works while the first one waits. */
  Promotions promote(Level block) {
    ScheduleNode body = scope(kernel.body(), block);
    return new Promotions(body, scopes, ahead, widened, registers.peakFitsTwice() ? 2 : 1);
  }

  private ScheduleNode scope(ScheduleNode node, Level level) {
    if (node instanceof Filter filter) {
      return new Filter(filter.instances(), scope(filter.child(), level.among(filter)));
    }
    if (node instanceof Mark mark && !mark.label().equals(MappedKernel.PHASE)) {
      return new Mark(mark.label(), scope(mark.child(), level));
    }
    long sharedOutside = sharedBytes;
    List<Occurrence> occurrences = Occurrence.below(node, level, scop);
    List<Promotion> chosen = new ArrayList<>();
    for (Group group : groups(occurrences)) {
      Promotion promotion =
          waits(group) ? null : buffers.choose(group, registers.free(), sharedBytes);
      if (promotion != null) {
        chosen.add(promotion);
        settle(new Home(promotion, group));
      }
    }
    ScheduleNode inside = descend(node, level, occurrences);
    sharedBytes = sharedOutside;
    for (Promotion promotion : chosen) {
      homes.keySet().removeAll(promotion.accesses().keySet());
      registers.take(-promotion.words());
    }
    if (chosen.isEmpty()) {
      return inside;
    }
    String label = "promote " + (scopes.size() + 1);
    scopes.put(label, chosen);
    return new Mark(label, inside);
  }

  private ScheduleNode descend(ScheduleNode node, Level level, List<Occurrence> occurrences) {
    if (node instanceof Sequence sequence) {
      List<Filter> children = new ArrayList<>();
      for (Filter child : sequence.children()) {
        children.add((Filter) scope(child, level));
      }
      return new Sequence(children, sequence.ordered());
    }
    if (node instanceof Band band && !band.members().isEmpty()) {
      List<Member> first = band.members().subList(0, 1);
      List<Member> others = band.members().subList(1, band.members().size());
      ScheduleNode rest =
          others.isEmpty() ? band.child() : new Band(others, band.permutable(), band.child());
      return fetchingAhead(new Band(first, band.permutable(), scope(rest, level.inside(first))));
    }
    return phase(node, level, occurrences);
  }

  private ScheduleNode phase(ScheduleNode node, Level level, List<Occurrence> occurrences) {
    for (Occurrence occurrence : occurrences) {
      String name = occurrence.statement().name();
      IntegerSet wide = placed.add(name) ? Overrun.widen(occurrence, level, homes) : null;
      if (wide == null) {
        widened.remove(name);
      } else {
        widened.put(name, wide);
      }
    }
    for (Home home : homes.values()) {
      if (home.promotion().space() == Space.REGISTERS && home.promotion().layout().size() > 1) {
        return RegisterTile.writeOut(node, level.domains());
      }
    }
    return node;
  }

  /**
   * Marks a loop whose threads can hold their shares of the next tiles while they compute. A second
   * block hides the wait as well, and so comes first.
   */
  private ScheduleNode fetchingAhead(Band loop) {
    String inside = loop.child() instanceof Mark mark ? mark.label() : "";
    List<Promotion> early = new ArrayList<>();
    long needed = 0;
    long held = 0;
    for (Promotion promotion : scopes.getOrDefault(inside, List.of())) {
      needed += promotion.words();
      if (promotion.canBeFetchedEarly() && promotion.shareWords() <= Buffers.READ_ONLY_WORDS) {
        early.add(promotion);
        held += promotion.shareWords();
      }
    }
    if (early.isEmpty() || !registers.canSpare(needed, held)) {
      return loop;
    }
    registers.take(needed + held); // for the peak
    registers.take(-needed - held);
    String label = inside + " ahead";
    ahead.put(label, early);
    return new Mark(label, loop);
  }

  /** Groups the references that have no buffer yet. Writers come first, to get the registers. */
  private List<Group> groups(List<Occurrence> occurrences) {
    Map<String, List<Reference>> byArray = new LinkedHashMap<>();
    for (Occurrence occurrence : occurrences) {
      for (Access access : occurrence.statement().accesses()) {
        String array = access.array().name();
        if (buffers.isGlobal(access.array()) && !homes.containsKey(access.address())) {
          Reference reference = Reference.of(occurrence, access);
          if (reference != null) {
            byArray.computeIfAbsent(array, name -> new ArrayList<>()).add(reference);
          }
        }
      }
    }
    List<Group> groups = new ArrayList<>();
    for (List<Reference> references : byArray.values()) {
      groups.addAll(Group.of(references));
    }
    groups.sort((a, b) -> Boolean.compare(b.writes(), a.writes()));
    return groups;
  }

  /** Returns whether a group lies in one child of a sequence, or moves with a loop over tiles. */
  private static boolean waits(Group group) {
    Step first = group.references().get(0).occurrence().inner().get(0);
    return first.role() == Role.POSITION
        ? group.all(r -> r.occurrence().inner().get(0).value().equals(first.value()))
        : group.all(r -> r.isTiledFurther());
  }

  private void settle(Home home) {
    Promotion promotion = home.promotion();
    for (Variable address : promotion.accesses().keySet()) {
      homes.put(address, home);
    }
    registers.take(promotion.words());
    sharedBytes += promotion.sharedBytes();
  }
}
