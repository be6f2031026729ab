package dev.polyhedra.testkit;

import dev.polyhedra.testkit.Node.Reference;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The smallest arrays that hold all that a program touches, at any size. */
final class Layout {
  private final Map<String, List<LongSummaryStatistics>> ranges = new TreeMap<>();

  Layout(Model model) {
    for (int n = 0; n <= ProgramSample.MAX_SIZE; n++) {
      for (Instance instance : model.instances(n)) {
        long[] variables = instance.variables(n);
        model
            .statement(instance)
            .assignment()
            .references()
            .forEach(r -> add(Cell.of(r, variables)));
      }
    }
  }

  /** Returns a reference with its subscripts shifted so that the array's least ones are 0. */
  Reference shifted(Reference reference) {
    List<LongSummaryStatistics> range = Objects.requireNonNull(ranges.get(reference.array()));
    return new Reference(
        reference.second(),
        IntStream.range(0, range.size())
            .mapToObj(d -> reference.subscripts().get(d).plus((int) -range.get(d).getMin()))
            .toList());
  }

  /** Returns each array's extents, in the order of the program's parameters. */
  Map<String, List<Integer>> extents() {
    Map<String, List<Integer>> extents = new LinkedHashMap<>();
    ranges.forEach(
        (array, range) ->
            extents.put(
                array, range.stream().map(r -> (int) (r.getMax() - r.getMin() + 1)).toList()));
    return extents;
  }

  /** Returns the cells of each array, in row-major order. */
  List<List<Cell>> cells() {
    List<List<Cell>> arrays = new ArrayList<>();
    extents()
        .forEach(
            (array, extents) -> {
              Stream<List<Long>> places = Stream.of(List.of());
              for (long extent : extents) {
                places =
                    places.flatMap(
                        row ->
                            Stream.iterate(0L, s -> s + 1)
                                .limit(extent)
                                .map(s -> Samples.append(row, s)));
              }
              arrays.add(places.map(place -> new Cell(array, place)).toList());
            });
    return arrays;
  }

  private void add(Cell cell) {
    int rank = cell.subscripts().size();
    List<LongSummaryStatistics> range =
        ranges.computeIfAbsent(
            cell.array(),
            unused -> Stream.generate(LongSummaryStatistics::new).limit(rank).toList());
    for (int d = 0; d < rank; d++) {
      range.get(d).accept(cell.subscripts().get(d));
    }
  }
}
