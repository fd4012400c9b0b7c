using static Lockstep.Numerics;

namespace Lockstep;

/// <summary>A ratio X and a label Y, which is 1 for a fraud and 0 for an honest payment.</summary>
readonly record struct Payment(double X, int Y)
{
    public bool IsFraud => Y == 1;
}

/// <summary>The confusion matrix (SCORE-1).</summary>
readonly record struct Confusion(int TP, int FP, int FN, int TN)
{
    public int Frauds => TP + FN;
    public int Honest => FP + TN;
    public int Flags => TP + FP;
    public int Unflagged => FN + TN;
    public int Total => TP + FP + FN + TN;

    // region: metrics
    // SCORE-2: multiply first. 100.0 makes the division real, so 0 / 0 is NaN (NUM-3).
    public double Accuracy => 100.0 * (TP + TN) / Total;
    public double Precision => 100.0 * TP / (TP + FP);
    public double Recall => 100.0 * TP / (TP + FN);
    // endregion: metrics

    /// <summary>COST-1.</summary>
    public int Cost(int missedCost, int blockedCost) => FN * missedCost + FP * blockedCost;
}

/// <summary>A logistic model with one weight and a bias.</summary>
readonly record struct Model(double W, double B)
{
    /// <summary>MODEL-1.</summary>
    public double Probability(double x) => 1 / (1 + Exp(-(W * x + B)));
}

/// <summary>Why accuracy is the wrong score for a model that blocks fraud.</summary>
static class AccuracyLies
{
    public sealed record Parameters(
        uint Seed,
        int Payments,
        int Train,
        double Rate,
        int Epochs,
        double Threshold,
        double[] Thresholds,
        int MissedCost,
        int BlockedCost,
        int ExerciseCost);

    // region: parameters
    static readonly Parameters Lesson = new(
        Seed: 319,
        Payments: 4000,
        Train: 2800,
        Rate: 1,
        Epochs: 1000,
        Threshold: 0.5,
        Thresholds: [0.5, 0.3, 0.1, 0.02],
        MissedCost: 250,
        BlockedCost: 10,
        ExerciseCost: 60);
    // endregion: parameters

    // region: month
    /// <summary>DATA-1 and DATA-2. C# evaluates left to right, which orders the draws.</summary>
    public static Payment[] MakeMonth(Generator generator, int payments)
    {
        var month = new Payment[payments];
        for (int i = 0; i < payments; i++)
        {
            bool fraud = generator.Draw() < 0.01;
            double kind = generator.Draw();
            double ratio = (fraud, kind) switch
            {
                (true, < 0.85) => 3 + 9 * generator.Draw(),
                (true, _) => 0.3 + generator.Draw(),
                (false, < 0.03) => 2.5 + 3.5 * generator.Draw(),
                (false, _) => 0.2 + generator.Draw() + generator.Draw(),
            };
            month[i] = new Payment(ratio, fraud ? 1 : 0);
        }
        return month;
    }
    // endregion: month

    /// <summary>DATA-3.</summary>
    public static int[] Shuffle(Generator generator, int count)
    {
        int[] order = [.. Enumerable.Range(0, count)];
        for (int i = count - 1; i >= 1; i--)
        {
            int j = (int)(generator.Draw() * (i + 1));
            (order[i], order[j]) = (order[j], order[i]);
        }
        return order;
    }

    /// <summary>The shuffle goes on from where the month left the generator (DATA-3).</summary>
    public static (Payment[] Month, int[] Order) MakeData(Generator generator, int payments) =>
        (MakeMonth(generator, payments), Shuffle(generator, payments));

    /// <summary>DATA-4.</summary>
    public static (Payment[] Training, Payment[] Test) Split(
        Payment[] month, int[] order, int train)
    {
        Payment[] shuffled = [.. order.Select(i => month[i])];
        return (shuffled[..train], shuffled[train..]);
    }

    public static int CountFrauds(IEnumerable<Payment> rows) => rows.Count(row => row.IsFraud);

    /// <summary>SCORE-1, for labels and blocks of 1 or 0.</summary>
    public static Confusion Tally(IEnumerable<int> labels, IEnumerable<int> blocks)
    {
        var counts = new int[2, 2];
        foreach (var (label, block) in labels.Zip(blocks))
        {
            counts[label, block]++;
        }
        return new(TP: counts[1, 1], FP: counts[0, 1], FN: counts[1, 0], TN: counts[0, 0]);
    }

    /// <summary>Scores a rule that decides from a ratio whether to block.</summary>
    public static Confusion Score(Payment[] rows, Func<double, bool> blocks) =>
        Tally(rows.Select(row => row.Y), rows.Select(row => blocks(row.X) ? 1 : 0));

    /// <summary>MODEL-4.</summary>
    public static Confusion Score(Model model, Payment[] rows, double threshold) =>
        Score(rows, x => model.Probability(x) >= threshold);

    /// <summary>SCORE-3.</summary>
    public static double BaselineAccuracy(int payments, int frauds) =>
        100.0 * (payments - frauds) / payments;

    /// <summary>SCORE-4.</summary>
    public static Confusion Memorise(Payment[] training, Payment[] rows)
    {
        var seen = training.Where(row => row.IsFraud).Select(row => row.X).ToHashSet();
        return Score(rows, seen.Contains);
    }

    // region: train
    /// <summary>Gradient descent (MODEL-2). Returns the model after each epoch.</summary>
    public static Model[] Train(Payment[] rows, double rate, int epochs)
    {
        var history = new Model[epochs];
        var model = new Model(W: 0, B: 0);
        for (int epoch = 0; epoch < epochs; epoch++)
        {
            // One term at a time, in row order (NUM-2).
            double gw = 0, gb = 0;
            foreach (var (x, y) in rows)
            {
                double error = model.Probability(x) - y;
                gw += error * x;
                gb += error;
            }
            model = new Model(model.W - rate * gw / rows.Length, model.B - rate * gb / rows.Length);
            history[epoch] = model;
        }
        return history;
    }
    // endregion: train

    /// <summary>With no epochs the model stays at zero (MODEL-2).</summary>
    public static Model Final(Model[] history) => history.LastOrDefault(new Model(W: 0, B: 0));

    /// <summary>MODEL-4.</summary>
    public static Confusion[] Sweep(Model model, Payment[] rows, double[] thresholds) =>
        [.. thresholds.Select(threshold => Score(model, rows, threshold))];

    /// <summary>COST-1.</summary>
    public static int[] Costs(Confusion[] sweep, int missedCost, int blockedCost) =>
        [.. sweep.Select(counts => counts.Cost(missedCost, blockedCost))];

    /// <summary>IndexOf finds the first, so the earliest wins a tie (COST-2).</summary>
    public static double Cheapest(double[] thresholds, int[] costs) =>
        thresholds[Array.IndexOf(costs, costs.Min())];

    /// <summary>The printed sections, in order (LINES-1).</summary>
    public static (string Name, IEnumerable<string> Lines)[] Sections(Parameters p)
    {
        var (month, order) = MakeData(new Generator(p.Seed), p.Payments);
        var (training, test) = Split(month, order, p.Train);
        Model model = Final(Train(training, p.Rate, p.Epochs));
        Confusion[] sweep = Sweep(model, test, p.Thresholds);
        return
        [
            ("baseline", BaselineLines(month)),
            ("split", SplitLines(training, test)),
            ("model", ModelLines(model, Score(model, test, p.Threshold))),
            ("quiz", QuizLines()),
            ("sweep", SweepLines(p.Thresholds, sweep)),
            ("cost", CostLines(p.Thresholds, sweep, p.MissedCost, p.BlockedCost)),
            ("exercise", CostLines(p.Thresholds, sweep, p.MissedCost, p.ExerciseCost)),
        ];
    }

    public static void Print(TextWriter output)
    {
        foreach (string line in Sections(Lesson).SelectMany(section => section.Lines))
        {
            output.WriteLine(line);
        }
    }

    static IEnumerable<string> BaselineLines(Payment[] month)
    {
        int frauds = CountFrauds(month);
        string accuracy = Percent(BaselineAccuracy(month.Length, frauds));
        yield return $"payments: {month.Length}, frauds: {frauds}";
        yield return $"“always normal”: accuracy {accuracy}, frauds caught: 0 of {frauds}";
    }

    static IEnumerable<string> SplitLines(Payment[] training, Payment[] test)
    {
        yield return $"training: {training.Length} payments, {CountFrauds(training)} frauds";
        yield return $"test: {test.Length} payments, {CountFrauds(test)} frauds";
        yield return MemoriserLine("training", Memorise(training, training));
        yield return MemoriserLine("test", Memorise(training, test));
    }

    static string MemoriserLine(string part, Confusion counts) =>
        $"memorising on the {part} set: accuracy {Percent(counts.Accuracy)}, "
        + $"caught {counts.TP} of {counts.Frauds}";

    static IEnumerable<string> ModelLines(Model model, Confusion counts)
    {
        yield return $"w = {Fixed(model.W, 4)}, b = {Fixed(model.B, 4)}";
        yield return $"frauds blocked (TP): {counts.TP}";
        yield return $"honest blocked (FP): {counts.FP}";
        yield return $"frauds missed (FN): {counts.FN}";
        yield return $"honest allowed (TN): {counts.TN}";
        yield return $"accuracy {Percent(counts.Accuracy)}, {PrecisionAndRecall(counts)}";
    }

    static IEnumerable<string> QuizLines()
    {
        int[] labels = [1, 0, 0, 1, 0, 0, 0, 1, 0, 0];
        int[] blocks = [1, 1, 0, 0, 0, 1, 0, 1, 0, 0];
        yield return PrecisionAndRecall(Tally(labels, blocks));
    }

    static IEnumerable<string> SweepLines(double[] thresholds, Confusion[] sweep)
    {
        foreach (var (threshold, counts) in thresholds.Zip(sweep))
        {
            yield return $"threshold {Fixed(threshold, 2)}: "
                + $"TP {counts.TP}, FP {counts.FP}, FN {counts.FN} → {PrecisionAndRecall(counts)}";
        }
    }

    static IEnumerable<string> CostLines(
        double[] thresholds, Confusion[] sweep, int missedCost, int blockedCost)
    {
        int[] costs = Costs(sweep, missedCost, blockedCost);
        foreach (var (threshold, counts, cost) in thresholds.Zip(sweep, costs))
        {
            yield return $"threshold {Fixed(threshold, 2)}: "
                + $"{counts.FN} × €{missedCost} + {counts.FP} × €{blockedCost} = €{cost}";
        }
        yield return $"cheapest threshold: {Fixed(Cheapest(thresholds, costs), 2)}";
    }

    static string PrecisionAndRecall(Confusion counts) =>
        $"precision {Percent(counts.Precision)}, recall {Percent(counts.Recall)}";

    static string Percent(double value) => Fixed(value, 2) + "%";
}
