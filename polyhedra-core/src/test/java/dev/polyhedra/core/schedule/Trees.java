package dev.polyhedra.core.schedule;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.sets.UnionSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Builds schedule trees from text, for tests. */
public final class Trees {
  private Trees() {}

  /** Returns a member for each output of functions such as {@code { S[i, j] -> [i + j, j] }}. */
  public static List<Member> members(String functions) {
    List<Map<String, Affine>> values = new ArrayList<>();
    for (IntegerMap function : UnionMap.parse(functions).maps()) {
      List<Affine> outputs = function.lexMinFunction().pieces().get(0).values();
      for (int k = 0; k < outputs.size(); k++) {
        if (k == values.size()) {
          values.add(new LinkedHashMap<>());
        }
        values.get(k).put(function.domainTuple().name(), outputs.get(k));
      }
    }
    return values.stream().map(Member::of).toList();
  }

  /** Returns a band whose members are all of one kind. */
  public static Band band(String functions, LoopKind kind, ScheduleNode child) {
    return new Band(members(functions).stream().map(m -> m.withKind(kind)).toList(), true, child);
  }

  /** Returns a band of default members. */
  public static Band band(String functions, ScheduleNode child) {
    return band(functions, LoopKind.DEFAULT, child);
  }

  /** Returns a sequence of leaves. */
  public static Sequence sequence(String... filters) {
    return new Sequence(
        Arrays.stream(filters).map(f -> new Filter(UnionSet.parse(f), new Leaf())).toList());
  }

  /** Returns constant tile sizes. */
  public static List<TileSize> sizes(long... sizes) {
    return Arrays.stream(sizes).mapToObj(TileSize::of).toList();
  }
}
