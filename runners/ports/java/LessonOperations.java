import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Adapters from requests to the lessons' functions. */
final class LessonOperations {
  private LessonOperations() {}

  static void register(Protocol protocol) {
    protocol.register("month", LessonOperations::month);
    protocol.register("shuffle", LessonOperations::shuffle);
    protocol.register("split", LessonOperations::split);
    protocol.register("confusion", LessonOperations::confusion);
    protocol.register("metrics", LessonOperations::metrics);
    protocol.register("baseline", LessonOperations::baseline);
    protocol.register("memorise", LessonOperations::memorise);
    protocol.register("probability", LessonOperations::probability);
    protocol.register("train", LessonOperations::train);
    protocol.register("fit", LessonOperations::fit);
    protocol.register("sweep", LessonOperations::sweep);
    protocol.register("cost", LessonOperations::cost);
    protocol.register("accuracy-lies", LessonOperations::accuracyLies);
    protocol.register("grid", LessonOperations::grid);
    protocol.register("time-split", LessonOperations::timeSplit);
    protocol.register("stratified-split", LessonOperations::stratifiedSplit);
    protocol.register("validate", LessonOperations::validate);
    protocol.register("scores", LessonOperations::scores);
    protocol.register("curves", LessonOperations::curves);
    protocol.register("cost-threshold", LessonOperations::costThreshold);
    protocol.register("detector", LessonOperations::detector);
    protocol.register("choose", LessonOperations::choose);
    protocol.register("error-table", LessonOperations::errorTable);
  }

  private static void month(Protocol.Request in, Protocol.Reply out) {
    var random = generator(in);
    var month = AccuracyLies.month(random, in.integer("payments"));
    out.integers("y", month.y());
    out.reals("x", month.x());
    out.integer("frauds", month.frauds());
    out.integer("state", random.state());
  }

  private static void shuffle(Protocol.Request in, Protocol.Reply out) {
    var random = generator(in);
    var month = AccuracyLies.month(random, in.integer("payments"));
    out.integers("order", AccuracyLies.shuffle(random, month.size()));
    out.integer("state", random.state());
  }

  private static void split(Protocol.Request in, Protocol.Reply out) {
    var split = shuffledSplit(in);
    putPart(out, "train", split.training());
    putPart(out, "test", split.test());
  }

  private static void confusion(Protocol.Request in, Protocol.Reply out) {
    putCounts(out, AccuracyLies.confusion(in.integers("y"), in.integers("blocked")));
  }

  private static void metrics(Protocol.Request in, Protocol.Reply out) {
    var counts = counts(in);
    out.real("accuracy", counts.accuracy());
    out.real("precision", counts.precision());
    out.real("recall", counts.recall());
  }

  private static void baseline(Protocol.Request in, Protocol.Reply out) {
    out.real("accuracy", AccuracyLies.baseline(in.integer("payments"), in.integer("frauds")));
  }

  private static void memorise(Protocol.Request in, Protocol.Reply out) {
    var training = new AccuracyLies.Rows(in.reals("train_x"), in.integers("train_y"));
    putCounts(out, AccuracyLies.memorise(training, rows(in)));
  }

  private static void probability(Protocol.Request in, Protocol.Reply out) {
    out.reals("p", Arrays.stream(in.reals("x")).map(model(in)::probability).toArray());
  }

  private static void train(Protocol.Request in, Protocol.Reply out) {
    putHistory(out, history(in, rows(in)));
  }

  private static void fit(Protocol.Request in, Protocol.Reply out) {
    putHistory(out, history(in, shuffledSplit(in).training()));
  }

  private static void sweep(Protocol.Request in, Protocol.Reply out) {
    var sweep = AccuracyLies.sweep(model(in), rows(in), in.reals("thresholds"));
    out.integers("tp", sweep.stream().mapToInt(AccuracyLies.Confusion::tp).toArray());
    out.integers("fp", sweep.stream().mapToInt(AccuracyLies.Confusion::fp).toArray());
    out.integers("fn", sweep.stream().mapToInt(AccuracyLies.Confusion::fn).toArray());
    out.integers("tn", sweep.stream().mapToInt(AccuracyLies.Confusion::tn).toArray());
  }

  private static void cost(Protocol.Request in, Protocol.Reply out) {
    var prices = prices(in);
    int[] fp = in.integers("fp");
    int[] fn = in.integers("fn");
    int[] costs = IntStream.range(0, fp.length).map(i -> prices.cost(fn[i], fp[i])).toArray();
    out.integers("costs", costs);
    out.real("cheapest", AccuracyLies.cheapest(in.reals("thresholds"), costs));
  }

  private static void accuracyLies(Protocol.Request in, Protocol.Reply out) {
    var parameters = new AccuracyLies.Parameters(in.longInteger("seed"), in.integer("payments"),
        in.integer("train"), in.real("rate"), in.integer("epochs"), in.real("threshold"),
        in.reals("thresholds"), in.integer("missed_cost"), in.integer("blocked_cost"),
        in.integer("exercise_cost"));
    AccuracyLies.sections(parameters).forEach(out::lines);
  }

  private static void grid(Protocol.Request in, Protocol.Reply out) {
    out.reals("thresholds", FurtherTasks.grid(in.integer("steps"), in.integer("divisor")));
  }

  private static void timeSplit(Protocol.Request in, Protocol.Reply out) {
    var split =
        FurtherTasks.timeSplit(in.longInteger("seed"), in.integer("payments"), in.integer("train"));
    var history = history(in, split.training());
    var model = AccuracyLies.finalModel(history);
    out.integer("train_frauds", split.training().frauds());
    out.integer("test_frauds", split.test().frauds());
    putHistory(out, history);
    putCounts(out, AccuracyLies.evaluate(model, split.test(), in.real("threshold")));
  }

  private static void stratifiedSplit(Protocol.Request in, Protocol.Reply out) {
    var random = generator(in);
    var month = AccuracyLies.month(random, in.integer("payments"));
    int[] order = AccuracyLies.shuffle(random, month.size());
    var strata = FurtherTasks.stratifiedSplit(month, order, in.integer("train"));
    out.integers("train_rows", strata.trainRows());
    out.integers("test_rows", strata.testRows());
    out.integer("train_frauds", month.pick(strata.trainRows()).frauds());
    out.integer("test_frauds", month.pick(strata.testRows()).frauds());
  }

  private static void validate(Protocol.Request in, Protocol.Reply out) {
    var result = FurtherTasks.validate(
        model(in), rows(in), in.integer("validation"), in.reals("thresholds"), prices(in));
    out.integers("costs", result.costs());
    out.real("cheapest", result.cheapest());
    putCounts(out, result.test());
    out.integer("cost", result.testCost());
  }

  private static void scores(Protocol.Request in, Protocol.Reply out) {
    var counts = counts(in);
    out.real("f1", FurtherTasks.f1(counts));
    out.real("balanced", FurtherTasks.balanced(counts));
  }

  private static void curves(Protocol.Request in, Protocol.Reply out) {
    var curve = FurtherTasks.curve(in.reals("scores"), in.integers("y"));
    out.reals("thresholds", curve.stream().mapToDouble(FurtherTasks.Point::threshold).toArray());
    out.reals("precision", curve.stream().mapToDouble(FurtherTasks.Point::precision).toArray());
    out.reals("recall", curve.stream().mapToDouble(FurtherTasks.Point::recall).toArray());
    out.reals("fpr", curve.stream().mapToDouble(FurtherTasks.Point::fpr).toArray());
    out.real("pr_area", FurtherTasks.prArea(curve));
    out.real("roc_area", FurtherTasks.rocArea(curve));
  }

  private static void costThreshold(Protocol.Request in, Protocol.Reply out) {
    out.real("threshold", FurtherTasks.costThreshold(prices(in)));
  }

  private static void detector(Protocol.Request in, Protocol.Reply out) {
    var detector = new ErrorTable.Detector(
        in.integer("tp"), in.integer("fp"), in.integer("fn"), in.integer("tn"));
    out.integer("frauds", detector.frauds());
    out.integer("honest", detector.honest());
    out.integer("flags", detector.flags());
    out.integer("unflagged", detector.unflagged());
    out.integer("total", detector.total());
    out.real("accuracy", detector.accuracy());
    out.real("precision", detector.precision());
    out.real("recall", detector.recall());
    out.real("balanced", detector.balanced());
    out.real("step", detector.step());
  }

  private static void choose(Protocol.Request in, Protocol.Reply out) {
    int[] tp = in.integers("tp");
    // The request leaves out TN, which plays no part in the choice (TABLE-3).
    int[] tn = new int[tp.length];
    var all = ErrorTable.detectors(tp, in.integers("fp"), in.integers("fn"), tn);
    int miss = in.integer("miss_cost");
    int alarm = in.integer("alarm_cost");
    int capacity = in.integer("capacity");
    int[] costs = all.stream().mapToInt(d -> ErrorTable.cost(d, miss, alarm)).toArray();
    int[] feasible = all.stream().mapToInt(d -> ErrorTable.feasible(d, capacity) ? 1 : 0).toArray();
    out.integers("costs", costs);
    out.integers("feasible", feasible);
    out.integer("choice", ErrorTable.choose(all, miss, alarm, capacity).orElse(-1));
  }

  private static void errorTable(Protocol.Request in, Protocol.Reply out) {
    var detectors = ErrorTable.detectors(
        in.integers("tp"), in.integers("fp"), in.integers("fn"), in.integers("tn"));
    var parameters = new ErrorTable.Parameters(detectors, in.integer("miss_cost"),
        in.integer("alarm_cost"), in.integer("high_alarm_cost"), in.integer("capacity"));
    ErrorTable.sections(parameters).forEach(out::lines);
  }

  private static Numerics.Generator generator(Protocol.Request in) {
    return new Numerics.Generator(in.longInteger("seed"));
  }

  private static AccuracyLies.Split shuffledSplit(Protocol.Request in) {
    return AccuracyLies.split(in.longInteger("seed"), in.integer("payments"), in.integer("train"));
  }

  private static AccuracyLies.Rows rows(Protocol.Request in) {
    return new AccuracyLies.Rows(in.reals("x"), in.integers("y"));
  }

  private static AccuracyLies.Model model(Protocol.Request in) {
    return new AccuracyLies.Model(in.real("w"), in.real("b"));
  }

  private static AccuracyLies.Prices prices(Protocol.Request in) {
    return new AccuracyLies.Prices(in.integer("missed_cost"), in.integer("blocked_cost"));
  }

  private static AccuracyLies.Confusion counts(Protocol.Request in) {
    return new AccuracyLies.Confusion(
        in.integer("tp"), in.integer("fp"), in.integer("fn"), in.integer("tn"));
  }

  private static List<AccuracyLies.Model> history(Protocol.Request in, AccuracyLies.Rows rows) {
    return AccuracyLies.train(rows, in.real("rate"), in.integer("epochs"));
  }

  private static void putPart(Protocol.Reply out, String part, AccuracyLies.Rows rows) {
    out.reals(part + "_x", rows.x());
    out.integers(part + "_y", rows.y());
    out.integer(part + "_size", rows.size());
    out.integer(part + "_frauds", rows.frauds());
  }

  private static void putCounts(Protocol.Reply out, AccuracyLies.Confusion counts) {
    out.integer("tp", counts.tp());
    out.integer("fp", counts.fp());
    out.integer("fn", counts.fn());
    out.integer("tn", counts.tn());
  }

  private static void putHistory(Protocol.Reply out, List<AccuracyLies.Model> history) {
    out.reals("w", history.stream().mapToDouble(AccuracyLies.Model::w).toArray());
    out.reals("b", history.stream().mapToDouble(AccuracyLies.Model::b).toArray());
  }
}
