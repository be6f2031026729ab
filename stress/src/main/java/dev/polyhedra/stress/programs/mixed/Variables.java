package dev.polyhedra.stress.programs.mixed;

import static dev.polyhedra.stress.programs.mixed.Layout.ACCESSOR;
import static dev.polyhedra.stress.programs.mixed.Layout.COLUMNS;
import static dev.polyhedra.stress.programs.mixed.Layout.DESCRIPTOR;
import static dev.polyhedra.stress.programs.mixed.Layout.FIELD;
import static dev.polyhedra.stress.programs.mixed.Layout.FIXED;
import static dev.polyhedra.stress.programs.mixed.Layout.FLAT;
import static dev.polyhedra.stress.programs.mixed.Layout.GLOBAL;
import static dev.polyhedra.stress.programs.mixed.Layout.LOCAL;
import static dev.polyhedra.stress.programs.mixed.Layout.ROWS;
import static dev.polyhedra.stress.programs.mixed.Layout.STRIDED;
import static dev.polyhedra.stress.programs.mixed.Layout.VARIABLE;

import dev.polyhedra.stress.programs.mixed.Node.Kind;
import dev.polyhedra.stress.run.Dice;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Chooses and declares the variables of a sketch. The letter tells the role:
 *
 * <pre>
 * i j k l u v e f t h   counters               n m p q d b   sizes, a distance and a flag
 * w, c                  a declared index, and one that moves on from 0
 * x y z                 declared data          s r, g        data and an integer that live on
 * a                     a factor               capitals      arrays; I holds indices
 * </pre>
 */
final class Variables {
  static final String COUNTERS = "ijkluvefth";

  /**
   * A variable that is no array.
   *
   * @param spelling how its value is written
   * @param origin what a counter holds when its value is 0, or nothing
   * @param isOutside whether a counter is declared before all loops
   */
  record Scalar(Type type, String spelling, String origin, boolean isOutside) {
    Scalar(Type type, String spelling) {
      this(type, spelling, "", false);
    }
  }

  final Signature signature = new Signature();

  /** The type of most data. */
  final Type data;

  private final Map<Character, Scalar> scalars = new HashMap<>();
  private final Map<Character, Storage> storage = new HashMap<>();
  private final Map<String, long[]> rowLengths = new LinkedHashMap<>();
  private final Node sketch;
  private final Sizes sizes;
  private final Dice dice;

  /** Real programs mostly keep to one type of index, and to one layout. */
  private final long style;

  private final boolean hasPlainIndices;
  private final boolean isRestricted;

  Variables(Node sketch, Sizes sizes, Type data, Dice dice) {
    this.sketch = sketch;
    this.sizes = sizes;
    this.data = data;
    this.dice = dice;
    this.style = dice.below(1 << 30);
    this.hasPlainIndices = dice.oneIn(2);
    this.isRestricted = dice.oneIn(5);
    Map<Character, Integer> ranks = new TreeMap<>();
    sketch
        .all()
        .filter(
            node -> node.kind == Kind.VARIABLE || node.kind == Kind.DECLARATION || node.isLoop())
        .forEach(
            n -> ranks.merge(n.letter(), n.kind == Kind.VARIABLE ? n.parts.size() : 0, Math::max));
    ranks.keySet().stream().filter(name -> !isStored(name)).forEach(this::declareScalar);
    ranks.forEach(
        (name, rank) -> {
          if (isStored(name) && !storage.containsKey(name)) {
            declareStored(name, rank);
          }
        });
  }

  static boolean isStored(char name) {
    return Character.isUpperCase(name) || name == 's' || name == 'r';
  }

  Scalar scalar(char name) {
    return Objects.requireNonNull(scalars.get(name));
  }

  Storage storage(char name) {
    return Objects.requireNonNull(storage.get(name));
  }

  private Dice habit() {
    return dice.oneIn(5) ? dice : new Dice(style, 0);
  }

  private Type indexType(long least, long most) {
    return hasPlainIndices ? Type.I32 : Type.holding(least, most, habit());
  }

  private Type dataType(boolean isWritten) {
    if (!dice.oneIn(7)) {
      return data;
    }
    return data.isReal() && (isWritten || dice.oneIn(2)) ? Type.real(dice) : Type.whole(dice);
  }

  private void declareScalar(char letter) {
    String name = Character.toString(letter);
    switch (letter) {
      case 'n', 'm', 'p', 'q', 'd', 'b' -> scalars.put(letter, size(letter));
      case 'x', 'y', 'z' -> scalars.put(letter, new Scalar(dataType(true), name));
      case 'w' -> scalars.put(letter, new Scalar(indexType(-1, 1000), name));
      case 'c', 'g' -> {
        scalars.put(letter, new Scalar(indexType(0, 1 << 20), name));
        signature.locals.add(scalar(letter).type().spelling + " " + name + " = 0;");
        signature.results.addAll(dice.oneIn(4) ? List.of() : List.of("keep(" + name + ");"));
      }
      case 'a' -> {
        scalars.put(letter, new Scalar(data, name));
        signature.pass(name, data.spelling + " a", "double ", data.isReal() ? "0.7" : "3");
      }
      default -> scalars.put(letter, counter(name));
    }
  }

  private Scalar size(char letter) {
    String name = Character.toString(letter);
    long[] values = sizes.of(letter);
    if (sizes.isConstant(letter)) {
      return new Scalar(Type.I32, Long.toString(values[0]));
    }
    LongSummaryStatistics range = Arrays.stream(values).summaryStatistics();
    Type type = indexType(range.getMin(), range.getMax());
    switch (dice.below(24)) {
      case 0 -> {
        signature.globals.add(type.spelling + " kernel_" + name + ";");
        signature.setUp.add("kernel_" + name + " = " + Signature.pick(values) + ";");
        return new Scalar(type, "kernel_" + name);
      }
      case 1 -> {
        String pair = "&(struct pair_%s) {0, %s}".formatted(type, Signature.pick(values));
        signature.pass(name, "struct pair_" + type + " *" + name, "void *", pair);
        return new Scalar(type, name + "->y");
      }
      default -> {
        signature.pass(name, type, values);
        rowLengths.put(name, values);
        return new Scalar(type, name);
      }
    }
  }

  private Scalar counter(String name) {
    long least = 0;
    long most = 0;
    for (Node loop : sketch.all().filter(n -> n.isLoop() && n.text.equals(name)).toList()) {
      boolean passesZero = loop.kind == Kind.DOWN && !loop.part(2).text.equals("1");
      least = Math.min(least, Math.min(loop.part(0).least, loop.part(1).least));
      least = passesZero ? Math.min(least, -1) : least;
      most = Math.max(most, Math.max(loop.part(0).most, loop.part(1).most));
    }
    Type type = indexType(least, most);
    boolean isOutside = habit().oneIn(3);
    if (isOutside) {
      signature.locals.add(type.spelling + " " + name + " = 77;");
      signature.results.addAll(dice.oneIn(2) ? List.of() : List.of("keep(" + name + ");"));
    }
    if ((type != Type.I32 && type != Type.I64) || !dice.oneIn(12)) {
      return new Scalar(type, name, "", isOutside);
    }
    String origin = dice.oneIn(2) ? "1" : name + "0";
    if (!origin.equals("1")) {
      long limit = type == Type.I32 ? Integer.MAX_VALUE : dice.pick(1L << 47, Long.MAX_VALUE);
      List<Long> origins = List.of(0L, -5L, 1000L, limit - most - 3, -limit - least + 3);
      signature.pass(
          origin, type, Arrays.stream(sizes.of('n')).map(n -> dice.pick(origins)).toArray());
    }
    return new Scalar(type, "(" + name + " - " + origin + ")", origin, isOutside);
  }

  private void declareStored(char name, int rank) {
    String arrays =
        sketch
            .all(Kind.SWAP)
            .map(swap -> swap.parts.stream().map(part -> part.text).collect(Collectors.joining()))
            .filter(pair -> pair.indexOf(name) >= 0)
            .findFirst()
            .orElse(Character.toString(name));
    Type type =
        name == 'I' ? dice.pick(Type.I32, Type.U8, Type.I64) : dataType(sketch.writes(name));
    Storage chosen = new Storage(arrays, rank, type, layout(arrays, rank), sizes, dice);
    chosen.declare(signature, rowLengths, isRestricted);
    arrays.chars().forEach(array -> storage.put((char) array, chosen));
  }

  private Layout layout(String arrays, int rank) {
    if (arrays.equals("I") || arrays.equals("L")) {
      return arrays.equals("I") ? FLAT : LOCAL;
    } else if (rank == 0) {
      return dice.pick(LOCAL, LOCAL, LOCAL, LOCAL, GLOBAL, FLAT);
    } else if (arrays.equals("W") && dice.oneIn(3)) {
      return LOCAL;
    }
    Layout layout =
        habit()
            .pick(
                FIXED,
                FIXED,
                FIXED,
                VARIABLE,
                VARIABLE,
                VARIABLE,
                FLAT,
                FLAT,
                FLAT,
                FLAT,
                GLOBAL,
                GLOBAL,
                ROWS,
                ROWS,
                COLUMNS,
                STRIDED,
                FIELD,
                DESCRIPTOR,
                ACCESSOR);
    boolean suits =
        switch (layout) {
          case ROWS, ACCESSOR -> rank == 2;
          case DESCRIPTOR -> rank < 3;
          case GLOBAL -> arrays.length() == 1 && rank < 3;
          case FIXED -> rank < 3;
          default -> true;
        };
    return suits ? layout : dice.pick(FLAT, VARIABLE);
  }
}
