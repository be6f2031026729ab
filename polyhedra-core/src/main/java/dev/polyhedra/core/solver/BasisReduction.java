package dev.polyhedra.core.solver;

import dev.polyhedra.core.Budget;
import dev.polyhedra.core.arith.Integers;
import dev.polyhedra.core.arith.Row;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Fits a basis of the integer lattice to the shape of a polytope, by the algorithm of Lenstra,
 * Lenstra and Lovász (1982), in de Weger's form without fractions.
 *
 * <p>The length of a step is measured by how much of each constraint's width it uses up. In that
 * norm the polytope is round, up to a factor that depends only on the number of constraints. So
 * after reduction either it holds many points, or few hyperplanes of the last coordinate meet it.
 */
final class BasisReduction {
  private final Budget budget = Budget.current();
  private final List<Row> steps = new ArrayList<>();
  private final List<Row> images = new ArrayList<>(); // what each step does to the constraints
  private final int rank;

  // With b* the Gram-Schmidt vectors, volumes[k] is the product of |b*|^2 over the first k, and
  // overlaps[k][j] is volumes[j + 1] times the coefficient of b*[j] in image k.
  private final BigInteger[] volumes;
  private final BigInteger[][] overlaps;

  private BasisReduction(List<Row> constraints, List<BigInteger> widths, int width) {
    BigInteger scale = Collections.max(widths).shiftLeft(2);
    for (int column = 1; column < width; column++) {
      BigInteger[] image = new BigInteger[constraints.size()];
      for (int i = 0; i < image.length; i++) {
        image[i] = constraints.get(i).get(column).multiply(scale.divide(widths.get(i)));
      }
      steps.add(Row.unit(column));
      images.add(Row.of(image));
    }
    rank = separateKernel(constraints.size());
    volumes = new BigInteger[rank + 1];
    overlaps = new BigInteger[rank][rank];
  }

  /**
   * Returns the reduced basis for constraints that each range from 0 to a positive width. It leaves
   * out the directions in which no constraint changes.
   */
  static Lattice reduce(List<Row> constraints, List<BigInteger> widths, int width) {
    BasisReduction reduction = new BasisReduction(constraints, widths, width);
    reduction.orthogonalize();
    reduction.reduce();
    Row[] coordinates = new Row[width];
    coordinates[0] = Row.unit(0);
    for (int column = 1; column < width; column++) {
      BigInteger[] form = Row.ZERO.toArray(reduction.rank + 1);
      for (int k = 0; k < reduction.rank; k++) {
        form[k + 1] = reduction.steps.get(k).get(column);
      }
      coordinates[column] = Row.of(form);
    }
    return new Lattice(coordinates);
  }

  private void reduce() {
    int k = 1;
    while (k < rank) {
      shorten(k, k - 1);
      BigInteger overlap = overlaps[k][k - 1];
      BigInteger swapped = volumes[k + 1].multiply(volumes[k - 1]).add(overlap.multiply(overlap));
      if (swapped.shiftLeft(2).compareTo(volumes[k].pow(2).multiply(BigInteger.valueOf(3))) < 0) {
        exchange(k, swapped.divide(volumes[k]));
        k = Math.max(1, k - 1);
      } else {
        for (int j = k - 2; j >= 0; j--) {
          shorten(k, j);
        }
        k++;
      }
    }
  }

  /** Brings the images into echelon form, and returns how many of them are not zero. */
  private int separateKernel(int constraints) {
    int found = 0;
    for (int i = 0; i < constraints && found < images.size(); i++) {
      for (int k = found + 1; k < images.size(); k++) {
        while (images.get(k).sign(i) != 0) {
          subtract(found, images.get(found).get(i).divide(images.get(k).get(i)), k);
          swap(found, k);
        }
      }
      found += Math.abs(images.get(found).sign(i));
    }
    return found;
  }

  private void orthogonalize() {
    volumes[0] = BigInteger.ONE;
    for (int k = 0; k < rank; k++) {
      for (int j = 0; j <= k; j++) {
        BigInteger product = images.get(k).dot(images.get(j));
        for (int i = 0; i < j; i++) {
          BigInteger shared = overlaps[k][i].multiply(overlaps[j][i]);
          product = volumes[i + 1].multiply(product).subtract(shared).divide(volumes[i]);
        }
        overlaps[k][j] = product;
      }
      volumes[k + 1] = overlaps[k][k];
    }
  }

  /** Subtracts from step {@code k} the multiple of step {@code j} that leaves it shortest. */
  private void shorten(int k, int j) {
    BigInteger volume = volumes[j + 1];
    BigInteger multiple = Integers.floorDivide(overlaps[k][j].add(volume.shiftRight(1)), volume);
    if (multiple.signum() != 0) {
      subtract(k, multiple, j);
      overlaps[k][j] = overlaps[k][j].subtract(multiple.multiply(volume));
      for (int i = 0; i < j; i++) {
        overlaps[k][i] = overlaps[k][i].subtract(multiple.multiply(overlaps[j][i]));
      }
    }
  }

  private void exchange(int k, BigInteger newVolume) {
    swap(k, k - 1);
    for (int j = 0; j < k - 1; j++) {
      BigInteger upper = overlaps[k][j];
      overlaps[k][j] = overlaps[k - 1][j];
      overlaps[k - 1][j] = upper;
    }
    BigInteger overlap = overlaps[k][k - 1];
    for (int i = k + 1; i < rank; i++) {
      BigInteger old = overlaps[i][k];
      overlaps[i][k] =
          volumes[k + 1]
              .multiply(overlaps[i][k - 1])
              .subtract(overlap.multiply(old))
              .divide(volumes[k]);
      overlaps[i][k - 1] =
          newVolume.multiply(old).add(overlap.multiply(overlaps[i][k])).divide(volumes[k + 1]);
    }
    volumes[k] = newVolume;
  }

  private void subtract(int target, BigInteger multiple, int source) {
    BigInteger factor = multiple.negate();
    steps.set(target, Row.combine(BigInteger.ONE, steps.get(target), factor, steps.get(source)));
    images.set(target, Row.combine(BigInteger.ONE, images.get(target), factor, images.get(source)));
    budget.spend(8 + steps.get(target).cost() + images.get(target).cost());
  }

  private void swap(int a, int b) {
    Collections.swap(steps, a, b);
    Collections.swap(images, a, b);
    budget.spend(8 + images.get(a).cost() * steps.size());
  }
}
