namespace Lockstep;

/// <summary>Adapters from requests to the lessons' functions.</summary>
static class LessonOperations
{
    public static void AddTo(Dictionary<string, Operation> operations)
    {
        operations["month"] = Month;
        operations["shuffle"] = Shuffle;
        operations["split"] = Split;
        operations["confusion"] = Tally;
        operations["metrics"] = Metrics;
        operations["baseline"] = Baseline;
        operations["memorise"] = Memorise;
        operations["probability"] = Probability;
        operations["train"] = Train;
        operations["fit"] = Fit;
        operations["sweep"] = Sweep;
        operations["cost"] = Cost;
        operations["accuracy-lies"] = AccuracyLiesLines;
        operations["grid"] = Grid;
        operations["time-split"] = TimeSplit;
        operations["stratified-split"] = StratifiedSplit;
        operations["validate"] = Validate;
        operations["scores"] = Scores;
        operations["curves"] = Curves;
        operations["cost-threshold"] = CostThreshold;
        operations["detector"] = Detector;
        operations["choose"] = Choose;
        operations["error-table"] = ErrorTableLines;
    }

    static void Month(Request request, Reply reply)
    {
        Generator generator = request.Generator();
        Payment[] month = AccuracyLies.MakeMonth(generator, request.Int("payments"));
        reply.Rows("x", "y", month);
        reply.Int("frauds", AccuracyLies.CountFrauds(month));
        reply.Int("state", generator.State);
    }

    static void Shuffle(Request request, Reply reply)
    {
        Generator generator = request.Generator();
        reply.Ints("order", AccuracyLies.MakeData(generator, request.Int("payments")).Order);
        reply.Int("state", generator.State);
    }

    static void Split(Request request, Reply reply)
    {
        var (training, test) = request.Parts();
        foreach (var (name, rows) in new[] { ("train", training), ("test", test) })
        {
            reply.Rows($"{name}_x", $"{name}_y", rows);
            reply.Int($"{name}_size", rows.Length);
            reply.Int($"{name}_frauds", AccuracyLies.CountFrauds(rows));
        }
    }

    static void Tally(Request request, Reply reply) =>
        reply.Counts(AccuracyLies.Tally(request.Ints("y"), request.Ints("blocked")));

    static void Metrics(Request request, Reply reply)
    {
        Confusion counts = request.Counts();
        reply.Real("accuracy", counts.Accuracy);
        reply.Real("precision", counts.Precision);
        reply.Real("recall", counts.Recall);
    }

    static void Baseline(Request request, Reply reply) =>
        reply.Real(
            "accuracy",
            AccuracyLies.BaselineAccuracy(request.Int("payments"), request.Int("frauds")));

    static void Memorise(Request request, Reply reply) =>
        reply.Counts(AccuracyLies.Memorise(request.Rows("train_x", "train_y"), request.Rows()));

    static void Probability(Request request, Reply reply) =>
        reply.Reals("p", request.Reals("x").Select(request.Model().Probability));

    static void Train(Request request, Reply reply) =>
        reply.History(request.TrainOn(request.Rows()));

    static void Fit(Request request, Reply reply) =>
        reply.History(request.TrainOn(request.Parts().Training));

    static void Sweep(Request request, Reply reply)
    {
        Confusion[] sweep =
            AccuracyLies.Sweep(request.Model(), request.Rows(), request.Reals("thresholds"));
        reply.Ints("tp", sweep.Select(counts => counts.TP));
        reply.Ints("fp", sweep.Select(counts => counts.FP));
        reply.Ints("fn", sweep.Select(counts => counts.FN));
        reply.Ints("tn", sweep.Select(counts => counts.TN));
    }

    static void Cost(Request request, Reply reply)
    {
        // Only mistakes have a price, so the request gives no other counts.
        int[] fp = request.Ints("fp"), fn = request.Ints("fn");
        Confusion[] sweep = Matrices(new int[fp.Length], fp, fn, new int[fp.Length]);
        int[] costs =
            AccuracyLies.Costs(sweep, request.Int("missed_cost"), request.Int("blocked_cost"));
        reply.Ints("costs", costs);
        reply.Real("cheapest", AccuracyLies.Cheapest(request.Reals("thresholds"), costs));
    }

    static void AccuracyLiesLines(Request request, Reply reply) =>
        reply.Sections(AccuracyLies.Sections(new(
            Seed: request.UInt("seed"),
            Payments: request.Int("payments"),
            Train: request.Int("train"),
            Rate: request.Real("rate"),
            Epochs: request.Int("epochs"),
            Threshold: request.Real("threshold"),
            Thresholds: request.Reals("thresholds"),
            MissedCost: request.Int("missed_cost"),
            BlockedCost: request.Int("blocked_cost"),
            ExerciseCost: request.Int("exercise_cost"))));

    static void Grid(Request request, Reply reply) =>
        reply.Reals("thresholds", FurtherTasks.Grid(request.Int("steps"), request.Int("divisor")));

    static void TimeSplit(Request request, Reply reply)
    {
        Payment[] month = AccuracyLies.MakeMonth(request.Generator(), request.Int("payments"));
        var (training, test) = FurtherTasks.TimeSplit(month, request.Int("train"));
        Model[] history = request.TrainOn(training);
        Model model = AccuracyLies.Final(history);
        reply.Int("train_frauds", AccuracyLies.CountFrauds(training));
        reply.Int("test_frauds", AccuracyLies.CountFrauds(test));
        reply.History(history);
        reply.Counts(AccuracyLies.Score(model, test, request.Real("threshold")));
    }

    static void StratifiedSplit(Request request, Reply reply)
    {
        var (month, order) = AccuracyLies.MakeData(request.Generator(), request.Int("payments"));
        var (training, test) = FurtherTasks.StratifiedSplit(month, order, request.Int("train"));
        foreach (var (name, rows) in new[] { ("train", training), ("test", test) })
        {
            reply.Ints($"{name}_rows", rows);
            reply.Int($"{name}_frauds", AccuracyLies.CountFrauds(rows.Select(i => month[i])));
        }
    }

    static void Validate(Request request, Reply reply)
    {
        var (costs, cheapest, test, cost) = FurtherTasks.Validate(
            request.Model(),
            request.Rows(),
            request.Int("validation"),
            request.Reals("thresholds"),
            request.Int("missed_cost"),
            request.Int("blocked_cost"));
        reply.Ints("costs", costs);
        reply.Real("cheapest", cheapest);
        reply.Counts(test);
        reply.Int("cost", cost);
    }

    static void Scores(Request request, Reply reply)
    {
        var (f1, balanced) = FurtherTasks.Scores(request.Counts());
        reply.Real("f1", f1);
        reply.Real("balanced", balanced);
    }

    static void Curves(Request request, Reply reply)
    {
        List<CurvePoint> points = FurtherTasks.Curve(request.Rows("scores", "y"));
        var (prArea, rocArea) = FurtherTasks.Areas(points);
        reply.Reals("thresholds", points.Select(point => point.Threshold));
        reply.Reals("precision", points.Select(point => point.Precision));
        reply.Reals("recall", points.Select(point => point.Recall));
        reply.Reals("fpr", points.Select(point => point.Fpr));
        reply.Real("pr_area", prArea);
        reply.Real("roc_area", rocArea);
    }

    static void CostThreshold(Request request, Reply reply) =>
        reply.Real(
            "threshold",
            FurtherTasks.CostThreshold(request.Int("missed_cost"), request.Int("blocked_cost")));

    static void Detector(Request request, Reply reply)
    {
        Confusion detector = request.Counts();
        reply.Int("frauds", detector.Frauds);
        reply.Int("honest", detector.Honest);
        reply.Int("flags", detector.Flags);
        reply.Int("unflagged", detector.Unflagged);
        reply.Int("total", detector.Total);
        Metrics(request, reply);
        reply.Real("balanced", ErrorTable.Balanced(detector));
        reply.Real("step", ErrorTable.Step(detector));
    }

    static void Choose(Request request, Reply reply)
    {
        // TN plays no part in the choice, so the request leaves it out.
        int[] tp = request.Ints("tp"), fp = request.Ints("fp"), fn = request.Ints("fn");
        Confusion[] detectors = Matrices(tp, fp, fn, new int[tp.Length]);
        int missCost = request.Int("miss_cost"), alarmCost = request.Int("alarm_cost");
        int capacity = request.Int("capacity");
        reply.Ints("costs", AccuracyLies.Costs(detectors, missCost, alarmCost));
        reply.Ints("feasible", detectors.Select(d => ErrorTable.IsFeasible(d, capacity) ? 1 : 0));
        reply.Int("choice", ErrorTable.Choose(detectors, missCost, alarmCost, capacity) ?? -1);
    }

    static void ErrorTableLines(Request request, Reply reply) =>
        reply.Sections(ErrorTable.Sections(new(
            Detectors: Matrices(
                request.Ints("tp"), request.Ints("fp"), request.Ints("fn"), request.Ints("tn")),
            MissCost: request.Int("miss_cost"),
            AlarmCost: request.Int("alarm_cost"),
            HighAlarmCost: request.Int("high_alarm_cost"),
            Capacity: request.Int("capacity"))));

    // Inputs that several operations share.

    static Generator Generator(this Request request) => new(request.UInt("seed"));

    static Model Model(this Request request) => new(request.Real("w"), request.Real("b"));

    static Confusion Counts(this Request request) =>
        new(request.Int("tp"), request.Int("fp"), request.Int("fn"), request.Int("tn"));

    static Payment[] Rows(this Request request, string xName = "x", string yName = "y") =>
        [.. request.Reals(xName).Zip(request.Ints(yName), (x, y) => new Payment(x, y))];

    static (Payment[] Training, Payment[] Test) Parts(this Request request)
    {
        var (month, order) = AccuracyLies.MakeData(request.Generator(), request.Int("payments"));
        return AccuracyLies.Split(month, order, request.Int("train"));
    }

    static Model[] TrainOn(this Request request, Payment[] rows) =>
        AccuracyLies.Train(rows, request.Real("rate"), request.Int("epochs"));

    static Confusion[] Matrices(int[] tp, int[] fp, int[] fn, int[] tn) =>
        [.. Enumerable.Range(0, tp.Length).Select(i => new Confusion(tp[i], fp[i], fn[i], tn[i]))];

    // Outputs that several operations share.

    static void Rows(this Reply reply, string xName, string yName, Payment[] rows)
    {
        reply.Reals(xName, rows.Select(row => row.X));
        reply.Ints(yName, rows.Select(row => row.Y));
    }

    static void Counts(this Reply reply, Confusion counts)
    {
        reply.Int("tp", counts.TP);
        reply.Int("fp", counts.FP);
        reply.Int("fn", counts.FN);
        reply.Int("tn", counts.TN);
    }

    static void History(this Reply reply, Model[] history)
    {
        reply.Reals("w", history.Select(model => model.W));
        reply.Reals("b", history.Select(model => model.B));
    }

    static void Sections(this Reply reply, (string Name, IEnumerable<string> Lines)[] sections)
    {
        foreach (var (name, lines) in sections)
        {
            reply.Lines(name, lines);
        }
    }
}
