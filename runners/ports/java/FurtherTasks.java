import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The further tasks of the fraud-model lesson. They print nothing. */
final class FurtherTasks {
  private FurtherTasks() {}

  /** Divides for each threshold, since adding up steps would add up their errors (MORE-1). */
  static double[] grid(int steps, int divisor) {
    return IntStream.rangeClosed(1, steps).mapToDouble(k -> (double) k / divisor).toArray();
  }

  /** The earlier payments train, and the later ones test (MORE-2). */
  static AccuracyLies.Split timeSplit(long seed, int payments, int train) {
    return AccuracyLies.month(new Numerics.Generator(seed), payments).splitAt(train);
  }

  /** Indexes into the month. */
  record Strata(int[] trainRows, int[] testRows) {}

  /** Gives both parts the month's share of frauds, as nearly as whole rows allow (MORE-3). */
  static Strata stratifiedSplit(AccuracyLies.Rows month, int[] order, int train) {
    int quota = (int) ((2L * month.frauds() * train + month.size()) / (2L * month.size()));
    int[] roomByLabel = {train - quota, quota};
    var trainRows = IntStream.builder();
    var testRows = IntStream.builder();
    for (int row : order) {
      int label = month.y()[row];
      if (roomByLabel[label] > 0) {
        roomByLabel[label]--;
        trainRows.add(row);
      } else {
        testRows.add(row);
      }
    }
    return new Strata(trainRows.build().toArray(), testRows.build().toArray());
  }

  record Validation(int[] costs, double cheapest, AccuracyLies.Confusion test, int testCost) {}

  /** Picks the threshold on a validation part, so that the test part is used once (MORE-4). */
  static Validation validate(AccuracyLies.Model model, AccuracyLies.Rows heldOut,
      int validationSize, double[] thresholds, AccuracyLies.Prices prices) {
    var validation = heldOut.slice(0, validationSize);
    var test = heldOut.slice(validationSize, heldOut.size());
    int[] costs = prices.costs(AccuracyLies.sweep(model, validation, thresholds));
    double cheapest = AccuracyLies.cheapest(thresholds, costs);
    var result = AccuracyLies.evaluate(model, test, cheapest);
    return new Validation(costs, cheapest, result, prices.cost(result.fn(), result.fp()));
  }

  /** The harmonic mean of precision and recall, as a fraction (MORE-5). */
  static double f1(AccuracyLies.Confusion c) {
    double precision = fraction(c.tp(), c.tp() + c.fp());
    double recall = fraction(c.tp(), c.tp() + c.fn());
    return ((2 * precision) * recall) / (precision + recall);
  }

  /** The mean of the two classes' recalls, as a fraction (MORE-5). */
  static double balanced(AccuracyLies.Confusion c) {
    return (fraction(c.tp(), c.tp() + c.fn()) + fraction(c.tn(), c.tn() + c.fp())) / 2;
  }

  record Point(double threshold, double precision, double recall, double fpr) {}

  /** One point for each distinct score, from the highest down (MORE-6). */
  static List<Point> curve(double[] scores, int[] y) {
    // Grouping by score makes tied rows move together.
    NavigableMap<Double, int[]> groups = new TreeMap<>();
    for (int i = 0; i < scores.length; i++) {
      int[] rowsByLabel = groups.computeIfAbsent(scores[i], score -> new int[2]);
      rowsByLabel[y[i]]++;
    }
    int frauds = IntStream.of(y).sum();
    int honest = y.length - frauds;
    List<Point> points = new ArrayList<>();
    int tp = 0;
    int fp = 0;
    for (double score : groups.descendingKeySet()) {
      int[] rowsByLabel = groups.get(score);
      tp += rowsByLabel[1];
      fp += rowsByLabel[0];
      points.add(
          new Point(score, fraction(tp, tp + fp), fraction(tp, frauds), fraction(fp, honest)));
    }
    return points;
  }

  /** The step-wise area under the precision-recall curve (MORE-7). */
  static double prArea(List<Point> curve) {
    double area = 0;
    double lastRecall = 0;
    for (Point point : curve) {
      area += (point.recall() - lastRecall) * point.precision();
      lastRecall = point.recall();
    }
    return area;
  }

  /** The area under the ROC curve, as a sum of trapezoids (MORE-7). */
  static double rocArea(List<Point> curve) {
    double area = 0;
    double lastRecall = 0;
    double lastFpr = 0;
    for (Point point : curve) {
      area += ((point.fpr() - lastFpr) * (point.recall() + lastRecall)) / 2;
      lastRecall = point.recall();
      lastFpr = point.fpr();
    }
    return area;
  }

  /** The probability at which blocking and allowing cost the same on average (MORE-8). */
  static double costThreshold(AccuracyLies.Prices prices) {
    return fraction(prices.blocked(), prices.blocked() + prices.missed());
  }

  /** Divides as doubles, so that 0 / 0 is NaN and no error (NUM-3). */
  private static double fraction(int part, int whole) {
    return (double) part / whole;
  }
}
