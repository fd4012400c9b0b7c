import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;

/** A month of card payments, a model that blocks fraud, and why accuracy is the wrong score. */
final class AccuracyLies {
  // region: parameters
  private static final long SEED = 319;
  private static final int PAYMENTS = 4000;
  private static final int TRAIN = 2800;
  private static final double RATE = 1;
  private static final int EPOCHS = 1000;
  private static final double THRESHOLD = 0.5;
  private static final double[] THRESHOLDS = {0.5, 0.3, 0.1, 0.02};
  private static final int MISSED_COST = 250;
  private static final int BLOCKED_COST = 10;
  private static final int EXERCISE_COST = 60;
  // endregion: parameters

  private AccuracyLies() {}

  record Parameters(long seed, int payments, int train, double rate, int epochs, double threshold,
      double[] thresholds, int missedCost, int blockedCost, int exerciseCost) {}

  /** Payments: each has a ratio x, and a label y that is 1 for a fraud and 0 otherwise. */
  record Rows(double[] x, int[] y) {
    int size() {
      return y.length;
    }

    int frauds() {
      return Arrays.stream(y).sum();
    }

    Rows pick(int[] indexes) {
      double[] ratios = Arrays.stream(indexes).mapToDouble(i -> x[i]).toArray();
      int[] labels = Arrays.stream(indexes).map(i -> y[i]).toArray();
      return new Rows(ratios, labels);
    }

    Rows slice(int from, int to) {
      return pick(IntStream.range(from, to).toArray());
    }

    Split splitAt(int train) {
      return new Split(slice(0, train), slice(train, size()));
    }
  }

  record Split(Rows training, Rows test) {}

  // region: month
  /** Makes a month of payments, of which about 1 in 100 is a fraud (DATA-1). */
  static Rows month(Numerics.Generator random, int payments) {
    double[] x = new double[payments];
    int[] y = new int[payments];
    for (int i = 0; i < payments; i++) {
      boolean fraud = random.draw() < 0.01;
      x[i] = ratio(random, fraud);
      y[i] = fraud ? 1 : 0;
    }
    return new Rows(x, y);
  }

  /** Most frauds are large and most honest payments are small, but not all (DATA-2). */
  private static double ratio(Numerics.Generator random, boolean fraud) {
    double kind = random.draw();
    if (fraud) {
      return kind < 0.85 ? 3 + 9 * random.draw() : 0.3 + random.draw();
    }
    return kind < 0.03 ? 2.5 + 3.5 * random.draw() : (0.2 + random.draw()) + random.draw();
  }
  // endregion: month

  /** Shuffles the indexes 0 to n - 1, from the back (DATA-3). */
  static int[] shuffle(Numerics.Generator random, int n) {
    int[] order = IntStream.range(0, n).toArray();
    for (int i = n - 1; i >= 1; i--) {
      int j = (int) (random.draw() * (i + 1));
      int moved = order[i];
      order[i] = order[j];
      order[j] = moved;
    }
    return order;
  }

  /** The month and its shuffle share one generator (DATA-3, DATA-4). */
  static Split split(long seed, int payments, int train) {
    var random = new Numerics.Generator(seed);
    Rows month = month(random, payments);
    return month.pick(shuffle(random, payments)).splitAt(train);
  }

  // region: metrics
  /** The confusion matrix (SCORE-1) and its percentages (SCORE-2). */
  record Confusion(int tp, int fp, int fn, int tn) {
    double accuracy() {
      return percent(tp + tn, tp + fp + fn + tn);
    }

    double precision() {
      return percent(tp, tp + fp);
    }

    double recall() {
      return percent(tp, tp + fn);
    }
  }

  /** Multiplies first (SCORE-2), and in doubles, so that 0 / 0 is NaN and no error (NUM-3). */
  static double percent(int part, int whole) {
    return (100.0 * part) / whole;
  }
  // endregion: metrics

  /** Counts the four outcomes, where 1 means blocked (SCORE-1). */
  static Confusion confusion(int[] y, int[] blocked) {
    int[][] counts = new int[2][2];
    for (int i = 0; i < y.length; i++) {
      counts[y[i]][blocked[i]]++;
    }
    return new Confusion(counts[1][1], counts[0][1], counts[1][0], counts[0][0]);
  }

  /** Scores a rule that says which ratios to block. */
  private static Confusion score(Rows rows, DoublePredicate blocks) {
    int[] blocked = Arrays.stream(rows.x()).mapToInt(x -> blocks.test(x) ? 1 : 0).toArray();
    return confusion(rows.y(), blocked);
  }

  /** The accuracy of blocking nothing (SCORE-3). */
  static double baseline(int payments, int frauds) {
    return percent(payments - frauds, payments);
  }

  /** Blocks only the ratios of the frauds seen in training (SCORE-4). */
  static Confusion memorise(Rows training, Rows rows) {
    Set<Double> seen = new HashSet<>();
    for (int i = 0; i < training.size(); i++) {
      if (training.y()[i] == 1) {
        seen.add(training.x()[i]);
      }
    }
    return score(rows, seen::contains);
  }

  record Model(double w, double b) {
    static final Model UNTRAINED = new Model(0, 0);

    /** The probability of fraud (MODEL-1). */
    double probability(double x) {
      double z = w * x + b;
      return 1 / (1 + Numerics.exp(-z));
    }
  }

  // region: train
  /** Full-batch gradient descent. Returns the model after each epoch (MODEL-2). */
  static List<Model> train(Rows rows, double rate, int epochs) {
    double[] x = rows.x();
    int[] y = rows.y();
    int n = rows.size();
    List<Model> history = new ArrayList<>();
    Model model = Model.UNTRAINED;
    for (int epoch = 1; epoch <= epochs; epoch++) {
      double gw = 0;
      double gb = 0;
      // A plain loop, because DoubleStream.sum compensates for rounding (NUM-2).
      for (int i = 0; i < n; i++) {
        double error = model.probability(x[i]) - y[i];
        gw += error * x[i];
        gb += error;
      }
      model = new Model(model.w() - (rate * gw) / n, model.b() - (rate * gb) / n);
      history.add(model);
    }
    return history;
  }
  // endregion: train

  static Model finalModel(List<Model> history) {
    return history.isEmpty() ? Model.UNTRAINED : history.get(history.size() - 1);
  }

  /** A probability at or above the threshold blocks (MODEL-4). */
  static Confusion evaluate(Model model, Rows rows, double threshold) {
    return score(rows, x -> model.probability(x) >= threshold);
  }

  static List<Confusion> sweep(Model model, Rows rows, double[] thresholds) {
    return Arrays.stream(thresholds).mapToObj(t -> evaluate(model, rows, t)).toList();
  }

  /** What each kind of mistake costs (COST-1). */
  record Prices(int missed, int blocked) {
    int cost(int fn, int fp) {
      return fn * missed + fp * blocked;
    }

    int[] costs(List<Confusion> sweep) {
      return sweep.stream().mapToInt(c -> cost(c.fn(), c.fp())).toArray();
    }
  }

  /** The threshold with the lowest cost. The earliest wins a tie (COST-2). */
  static double cheapest(double[] thresholds, int[] costs) {
    int best = 0;
    for (int i = 1; i < costs.length; i++) {
      if (costs[i] < costs[best]) {
        best = i;
      }
    }
    return thresholds[best];
  }

  /** The lesson's lines, by section, in the order printed (LINES-1). */
  static Map<String, List<String>> sections(Parameters p) {
    Rows month = month(new Numerics.Generator(p.seed()), p.payments());
    Split split = split(p.seed(), p.payments(), p.train());
    Model model = finalModel(train(split.training(), p.rate(), p.epochs()));
    List<Confusion> sweep = sweep(model, split.test(), p.thresholds());
    var prices = new Prices(p.missedCost(), p.blockedCost());
    var exercisePrices = new Prices(p.missedCost(), p.exerciseCost());

    Map<String, List<String>> sections = new LinkedHashMap<>();
    sections.put("baseline", baselineLines(month));
    sections.put("split", splitLines(split.training(), split.test()));
    sections.put("model", modelLines(model, evaluate(model, split.test(), p.threshold())));
    sections.put("quiz", quizLines());
    sections.put("sweep", sweepLines(p.thresholds(), sweep));
    sections.put("cost", costLines(p.thresholds(), sweep, prices));
    sections.put("exercise", costLines(p.thresholds(), sweep, exercisePrices));
    return sections;
  }

  private static List<String> baselineLines(Rows month) {
    int frauds = month.frauds();
    String accuracy = percentText(baseline(month.size(), frauds));
    return List.of("payments: " + month.size() + ", frauds: " + frauds,
        "“always normal”: accuracy " + accuracy + ", frauds caught: 0 of " + frauds);
  }

  private static List<String> splitLines(Rows training, Rows test) {
    return List.of("training: " + training.size() + " payments, " + training.frauds() + " frauds",
        "test: " + test.size() + " payments, " + test.frauds() + " frauds",
        memoriserLine("training", memorise(training, training)),
        memoriserLine("test", memorise(training, test)));
  }

  private static String memoriserLine(String part, Confusion c) {
    return Numerics.format("memorising on the %s set: accuracy %s, caught %d of %d", part,
        percentText(c.accuracy()), c.tp(), c.tp() + c.fn());
  }

  private static List<String> modelLines(Model model, Confusion c) {
    return List.of("w = " + Numerics.fixed(model.w(), 4) + ", b = " + Numerics.fixed(model.b(), 4),
        "frauds blocked (TP): " + c.tp(), "honest blocked (FP): " + c.fp(),
        "frauds missed (FN): " + c.fn(), "honest allowed (TN): " + c.tn(),
        "accuracy " + percentText(c.accuracy()) + ", " + precisionAndRecall(c));
  }

  private static List<String> quizLines() {
    int[] labels = {1, 0, 0, 1, 0, 0, 0, 1, 0, 0};
    int[] blocked = {1, 1, 0, 0, 0, 1, 0, 1, 0, 0};
    return List.of(precisionAndRecall(confusion(labels, blocked)));
  }

  private static List<String> sweepLines(double[] thresholds, List<Confusion> sweep) {
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < thresholds.length; i++) {
      Confusion c = sweep.get(i);
      lines.add(Numerics.format("threshold %s: TP %d, FP %d, FN %d → %s",
          Numerics.fixed(thresholds[i], 2), c.tp(), c.fp(), c.fn(), precisionAndRecall(c)));
    }
    return lines;
  }

  private static List<String> costLines(double[] thresholds, List<Confusion> sweep, Prices prices) {
    int[] costs = prices.costs(sweep);
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < thresholds.length; i++) {
      Confusion c = sweep.get(i);
      lines.add(Numerics.format("threshold %s: %d × €%d + %d × €%d = €%d",
          Numerics.fixed(thresholds[i], 2), c.fn(), prices.missed(), c.fp(), prices.blocked(),
          costs[i]));
    }
    lines.add("cheapest threshold: " + Numerics.fixed(cheapest(thresholds, costs), 2));
    return lines;
  }

  private static String precisionAndRecall(Confusion c) {
    return "precision " + percentText(c.precision()) + ", recall " + percentText(c.recall());
  }

  private static String percentText(double percent) {
    return Numerics.fixed(percent, 2) + "%";
  }

  /** The lesson program. */
  static void print(PrintStream out) {
    var parameters = new Parameters(SEED, PAYMENTS, TRAIN, RATE, EPOCHS, THRESHOLD, THRESHOLDS,
        MISSED_COST, BLOCKED_COST, EXERCISE_COST);
    sections(parameters).values().forEach(lines -> lines.forEach(out::println));
  }
}
