import java.io.PrintStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Three fraud detectors, compared by their errors, their costs and the reviews they need. */
final class ErrorTable {
  // region: parameters
  private static final int[] TP = {0, 8, 9};
  private static final int[] FP = {0, 20, 16};
  private static final int[] FN = {10, 2, 1};
  private static final int[] TN = {990, 970, 974};
  private static final int MISS_COST = 100;
  private static final int ALARM_COST = 1;
  private static final int HIGH_ALARM_COST = 50;
  private static final int CAPACITY = 26;
  // endregion: parameters

  private ErrorTable() {}

  record Parameters(
      List<Detector> detectors, int missCost, int alarmCost, int highAlarmCost, int capacity) {}

  /** A detector's counts, with their totals (TABLE-1) and scores (TABLE-2). */
  record Detector(int tp, int fp, int fn, int tn) {
    int frauds() {
      return tp + fn;
    }

    int honest() {
      return fp + tn;
    }

    int flags() {
      return tp + fp;
    }

    int unflagged() {
      return fn + tn;
    }

    int total() {
      return tp + fp + fn + tn;
    }

    // region: metrics
    double accuracy() {
      return AccuracyLies.percent(tp + tn, total());
    }

    double precision() {
      return AccuracyLies.percent(tp, flags());
    }

    double recall() {
      return AccuracyLies.percent(tp, frauds());
    }

    double balanced() {
      return (recall() + AccuracyLies.percent(tn, honest())) / 2;
    }

    /** How far one more miss moves recall. */
    double step() {
      return frauds() == 0 ? Double.NaN : 100.0 / frauds();
    }
    // endregion: metrics
  }

  static List<Detector> detectors(int[] tp, int[] fp, int[] fn, int[] tn) {
    return IntStream.range(0, tp.length)
        .mapToObj(i -> new Detector(tp[i], fp[i], fn[i], tn[i]))
        .toList();
  }

  // region: choose
  static int cost(Detector detector, int missCost, int alarmCost) {
    return detector.fn() * missCost + detector.fp() * alarmCost;
  }

  /** Every flag is reviewed, whether it is right or wrong. */
  static boolean feasible(Detector detector, int capacity) {
    return detector.flags() <= capacity;
  }

  /** The index of the cheapest feasible detector, if any. The earliest wins a tie (TABLE-3). */
  static OptionalInt choose(List<Detector> detectors, int missCost, int alarmCost, int capacity) {
    OptionalInt choice = OptionalInt.empty();
    int lowest = 0;
    for (int i = 0; i < detectors.size(); i++) {
      int cost = cost(detectors.get(i), missCost, alarmCost);
      if (feasible(detectors.get(i), capacity) && (choice.isEmpty() || cost < lowest)) {
        choice = OptionalInt.of(i);
        lowest = cost;
      }
    }
    return choice;
  }
  // endregion: choose

  /** The lesson's lines, by section, in the order printed (TABLE-4). */
  static Map<String, List<String>> sections(Parameters p) {
    Map<String, List<String>> sections = new LinkedHashMap<>();
    sections.put("matrices", matrixLines(p.detectors()));
    sections.put("scores", scoreLines(p.detectors()));
    sections.put("costs", costLines(p));
    sections.put("capacity", capacityLines(p));
    return sections;
  }

  private static List<String> matrixLines(List<Detector> detectors) {
    String row = "%s, %s: %d flagged, %d unflagged, %d in all";
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < detectors.size(); i++) {
      Detector d = detectors.get(i);
      lines.add(Numerics.format(row, name(i), "fraud", d.tp(), d.fn(), d.frauds()));
      lines.add(Numerics.format(row, name(i), "honest", d.fp(), d.tn(), d.honest()));
      lines.add(Numerics.format(row, name(i), "total", d.flags(), d.unflagged(), d.total()));
    }
    return lines;
  }

  private static List<String> scoreLines(List<Detector> detectors) {
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < detectors.size(); i++) {
      Detector d = detectors.get(i);
      lines.add(Numerics.format("%s: accuracy %s, precision %s, recall %s, balanced %s", name(i),
          percentText(d.accuracy()), percentText(d.precision()), percentText(d.recall()),
          percentText(d.balanced())));
    }
    String step = Numerics.fixed(detectors.get(0).step(), 1);
    lines.add("one more miss moves recall by " + step + " points");
    return lines;
  }

  private static List<String> costLines(Parameters p) {
    List<String> lines = new ArrayList<>();
    for (int alarmCost : List.of(p.alarmCost(), p.highAlarmCost())) {
      for (int i = 0; i < p.detectors().size(); i++) {
        Detector d = p.detectors().get(i);
        lines.add(Numerics.format("%s: %d × %d + %d × %d = %d", name(i), d.fn(), p.missCost(),
            d.fp(), alarmCost, cost(d, p.missCost(), alarmCost)));
      }
    }
    return lines;
  }

  private static List<String> capacityLines(Parameters p) {
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < p.detectors().size(); i++) {
      Detector d = p.detectors().get(i);
      String verdict = feasible(d, p.capacity()) ? "feasible" : "infeasible";
      lines.add(Numerics.format(
          "%s: %d flags, room for %d → %s", name(i), d.flags(), p.capacity(), verdict));
    }
    OptionalInt choice = choose(p.detectors(), p.missCost(), p.alarmCost(), p.capacity());
    lines.add("choice: " + (choice.isPresent() ? name(choice.getAsInt()) : "none"));
    return lines;
  }

  private static String name(int index) {
    return index == 0 ? "baseline" : "model " + index;
  }

  private static String percentText(double percent) {
    return Numerics.fixed(percent, 1) + "%";
  }

  /** The lesson program. */
  static void print(PrintStream out) {
    var parameters =
        new Parameters(detectors(TP, FP, FN, TN), MISS_COST, ALARM_COST, HIGH_ALARM_COST, CAPACITY);
    sections(parameters).values().forEach(lines -> lines.forEach(out::println));
  }
}
