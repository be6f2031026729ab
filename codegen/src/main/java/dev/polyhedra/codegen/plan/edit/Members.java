package dev.polyhedra.codegen.plan.edit;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.core.schedule.Member;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Makes the members of bands, and searches lists of them. Two members may be equal, so in a list
 * they go by identity.
 */
@SuppressWarnings("ReferenceEquality")
public final class Members {
  private Members() {}

  /** Returns the serial loop in which some statements all have the same value. */
  public static Member of(Collection<String> statements, Affine value) {
    Map<String, Affine> values = new LinkedHashMap<>();
    for (String statement : statements) {
      values.put(statement, value);
    }
    return Member.of(values);
  }

  /** Returns a loop as one that is known to be parallel, and that threads share. */
  public static Member onThreads(Member loop) {
    return loop.withCoincident(true).withExecution(Execution.THREADS);
  }

  /** Returns a loop as one that is known to be parallel, and that runs in vectors. */
  public static Member inVectors(Member loop) {
    return loop.withCoincident(true).withExecution(Execution.VECTOR);
  }

  /** Returns {@code floor(value / size)}, as a serial loop. */
  public static Member quotient(Member member, int size) {
    return each(member, value -> value.floorDivide(size));
  }

  /** Returns {@code value mod size}, as a serial loop. */
  public static Member remainder(Member member, int size) {
    return each(member, value -> value.modulo(size));
  }

  /** Returns {@code -value}, as a serial loop. */
  public static Member negation(Member member) {
    return each(member, value -> value.negate());
  }

  /** Returns {@code value - amount}, as a serial loop. */
  public static Member less(Member member, int amount) {
    return each(member, value -> value.plus(-amount));
  }

  /** Returns one loop for the statements of two. */
  public static Member joined(Member first, Member second) {
    Map<String, Affine> values = new LinkedHashMap<>(first.values());
    values.putAll(second.values());
    return Member.of(values);
  }

  /** Returns the members that carry no dependence. */
  public static List<Member> coincident(List<Member> band) {
    List<Member> coincident = new ArrayList<>();
    for (Member member : band) {
      if (member.coincident()) {
        coincident.add(member);
      }
    }
    return coincident;
  }

  private static Member each(Member member, Function<Affine, Affine> change) {
    Map<String, Affine> values = new LinkedHashMap<>(member.values());
    values.replaceAll((statement, value) -> change.apply(value));
    return Member.of(values);
  }

  /** Returns the position of a member, or -1. */
  public static int indexOf(List<Member> members, Member wanted) {
    int position = members.size() - 1;
    while (position >= 0 && members.get(position) != wanted) {
      position--;
    }
    return position;
  }

  /** Returns whether a member is in a list. */
  public static boolean contains(List<Member> members, Member wanted) {
    return indexOf(members, wanted) >= 0;
  }

  /** Returns a list less one member. */
  public static List<Member> without(List<Member> members, Member unwanted) {
    List<Member> rest = new ArrayList<>();
    for (Member member : members) {
      if (member != unwanted) {
        rest.add(member);
      }
    }
    return rest;
  }

  /** Returns a list less some members. */
  public static List<Member> without(List<Member> members, List<Member> unwanted) {
    List<Member> rest = members;
    for (Member member : unwanted) {
      rest = without(rest, member);
    }
    return rest;
  }
}
