package dev.polyhedra.core.dependence;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.sets.UnionSet;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * A loop nest for tests, which gives both its polyhedral model and, by running, a trace that owes
 * nothing to the model. Indentation nests the lines, and expressions have no spaces:
 *
 * <pre>
 * for i 0 n-1                  both bounds included; "down i 0 n-1" runs from n-1 to 0
 *   if i-2                     i - 2 >= 0
 *     even i+1                 i + 1 is even
 *       S: A[i] ?B[i/2] = x[]  writes A[i], may write B[floor(i/2)], reads x
 * </pre>
 */
public final class Program {
  /** One execution of a statement, with the elements that it touches, such as {@code A[1, 2]}. */
  public record Instance(
      String statement,
      List<Long> point,
      Set<String> reads,
      Set<String> mustWrites,
      Set<String> mayWrites) {
    public boolean writes(String element) {
      return mustWrites.contains(element) || mayWrites.contains(element);
    }

    public boolean conflictsWith(Instance other) {
      return Stream.of(reads, mustWrites, mayWrites).flatMap(Set::stream).anyMatch(other::writes)
          || other.reads.stream().anyMatch(this::writes);
    }

    @Override
    public String toString() {
      return statement + point;
    }
  }

  private record Line(List<String> words, List<Line> body) {}

  private record Reference(String array, List<Affine> subscripts) {}

  private final String text;
  private final List<Line> lines;
  private final List<IntegerSet> domains = new ArrayList<>();

  /** Reads, must-writes and may-writes. */
  private final List<List<IntegerMap>> accesses =
      List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());

  private final Schedule original;

  public Program(String text) {
    this.text = text;
    lines = parse(new ArrayDeque<>(text.lines().toList()), 0);
    ScheduleNode root = model(lines, List.of(), List.of());
    original = new Schedule(UnionSet.of(domains), root);
  }

  public Schedule original() {
    return original;
  }

  public UnionMap reads() {
    return UnionMap.of(accesses.get(0));
  }

  public UnionMap mustWrites() {
    return UnionMap.of(accesses.get(1));
  }

  public Dependences dependences(IntegerSet context) {
    return Dependences.of(original, reads(), mustWrites(), UnionMap.of(accesses.get(2)), context);
  }

  /** Returns the instances in the order in which they run, for a value of {@code n}. */
  public List<Instance> trace(long n) {
    List<Instance> trace = new ArrayList<>();
    run(lines, List.of(), List.of(), n, trace);
    return trace;
  }

  /** Returns the value of an expression at a point, when all parameters are {@code n}. */
  public static long evaluate(Affine value, List<Long> point, long n) {
    return value
        .evaluate(
            a -> BigInteger.valueOf(a instanceof Atom.Dimension d ? point.get(d.position()) : n))
        .longValueExact();
  }

  @Override
  public String toString() {
    return "\n" + text;
  }

  private static List<Line> parse(Deque<String> rest, int indent) {
    List<Line> block = new ArrayList<>();
    while (!rest.isEmpty() && rest.peek().startsWith(" ".repeat(indent))) {
      List<String> words = List.of(rest.pop().strip().split(" +"));
      block.add(new Line(words, parse(rest, indent + 2)));
    }
    return block;
  }

  private ScheduleNode model(List<Line> block, List<String> counters, List<Constraint> bounds) {
    List<Filter> children = new ArrayList<>();
    for (Line line : block) {
      int first = domains.size();
      ScheduleNode child = model(line, counters, bounds);
      Stream<IntegerSet> inside = domains.stream().skip(first);
      children.add(
          new Filter(UnionSet.of(inside.map(d -> IntegerSet.universe(d.tuple())).toList()), child));
    }
    return children.size() == 1 ? children.get(0).child() : new Sequence(children);
  }

  private ScheduleNode model(Line line, List<String> counters, List<Constraint> bounds) {
    List<String> words = line.words();
    String keyword = words.get(0);
    if (keyword.endsWith(":")) {
      Tuple tuple = Tuple.of(keyword.replace(":", ""), counters.size());
      domains.add(IntegerSet.of(tuple, bounds));
      for (int role = 0; role < 3; role++) {
        for (Reference reference : references(words, role, counters)) {
          Tuple array = Tuple.of(reference.array(), reference.subscripts().size());
          accesses.get(role).add(IntegerMap.function(tuple, array, reference.subscripts()));
        }
      }
      return new Leaf();
    }
    if (words.size() == 2) {
      Affine value = affine(words.get(1), counters);
      Constraint test =
          keyword.equals("if") ? Constraint.nonNegative(value) : Constraint.zero(value.modulo(2));
      return model(line.body(), counters, append(bounds, test));
    }
    Affine counter = Affine.dimension(counters.size());
    Constraint lower = counter.atLeast(affine(words.get(2), counters));
    Constraint upper = counter.atMost(affine(words.get(3), counters));
    int first = domains.size();
    ScheduleNode body =
        model(line.body(), append(counters, words.get(1)), append(append(bounds, lower), upper));
    Map<String, Affine> values = new LinkedHashMap<>();
    for (IntegerSet domain : domains.subList(first, domains.size())) {
      values.put(domain.tuple().name(), keyword.equals("for") ? counter : counter.negate());
    }
    return new Band(List.of(Member.of(values)), false, body);
  }

  private static void run(
      List<Line> block, List<String> counters, List<Long> point, long n, List<Instance> trace) {
    for (Line line : block) {
      List<String> words = line.words();
      String keyword = words.get(0);
      if (keyword.endsWith(":")) {
        List<Set<String>> touched = new ArrayList<>();
        for (int role = 0; role < 3; role++) {
          touched.add(new TreeSet<>());
          for (Reference reference : references(words, role, counters)) {
            Stream<Long> at = reference.subscripts().stream().map(s -> evaluate(s, point, n));
            touched.get(role).add(reference.array() + at.toList());
          }
        }
        String name = keyword.replace(":", "");
        trace.add(new Instance(name, point, touched.get(0), touched.get(1), touched.get(2)));
      } else if (words.size() == 2) {
        long value = evaluate(affine(words.get(1), counters), point, n);
        if (keyword.equals("if") ? value >= 0 : value % 2 == 0) {
          run(line.body(), counters, point, n, trace);
        }
      } else {
        long low = evaluate(affine(words.get(2), counters), point, n);
        long high = evaluate(affine(words.get(3), counters), point, n);
        for (long k = low; k <= high; k++) {
          long value = keyword.equals("for") ? k : low + high - k;
          run(line.body(), append(counters, words.get(1)), append(point, value), n, trace);
        }
      }
    }
  }

  /** Returns a statement's reads (role 0), must-writes (1) or may-writes (2). */
  private static List<Reference> references(List<String> words, int role, List<String> counters) {
    List<Reference> references = new ArrayList<>();
    int equals = words.indexOf("=");
    for (String word :
        role == 0 ? words.subList(equals + 1, words.size()) : words.subList(1, equals)) {
      if (word.startsWith("?") == (role == 2)) {
        List<String> parts = List.of(word.replace("?", "").split("[\\[,\\]]"));
        Stream<Affine> subscripts = parts.stream().skip(1).map(part -> affine(part, counters));
        references.add(new Reference(parts.get(0), subscripts.toList()));
      }
    }
    return references;
  }

  private static Affine affine(String text, List<String> counters) {
    String[] fraction = text.split("/", -1);
    Affine sum = Affine.ZERO;
    for (String term : fraction[0].split("(?=[+-])", -1)) {
      String name = term.replaceAll("[-+0-9]", "");
      String number = term.substring(0, term.length() - name.length());
      Affine factor =
          name.isEmpty()
              ? Affine.constant(1)
              : counters.contains(name)
                  ? Affine.dimension(counters.indexOf(name))
                  : Affine.parameter(name);
      sum = sum.plus(factor.times(Long.parseLong(number.matches(".*\\d") ? number : number + "1")));
    }
    return fraction.length == 1 ? sum : sum.floorDivide(Long.parseLong(fraction[1]));
  }

  private static <T> List<T> append(List<T> list, T last) {
    return Stream.concat(list.stream(), Stream.of(last)).toList();
  }
}
