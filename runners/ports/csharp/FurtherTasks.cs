using static Lockstep.AccuracyLies;

namespace Lockstep;

/// <summary>One point of the PR and ROC curves (MORE-6).</summary>
readonly record struct CurvePoint(double Threshold, double Precision, double Recall, double Fpr);

/// <summary>What the fraud lesson sets as tasks or mentions in passing.</summary>
static class FurtherTasks
{
    /// <summary>MORE-1. Adding a step over and over would gather rounding errors.</summary>
    public static double[] Grid(int steps, int divisor) =>
        [.. Enumerable.Range(1, steps).Select(k => Divide(k, divisor))];

    /// <summary>MORE-2.</summary>
    public static (Payment[] Training, Payment[] Test) TimeSplit(Payment[] month, int train) =>
        (month[..train], month[train..]);

    /// <summary>MORE-3. Returns indexes into the month.</summary>
    public static (List<int> Training, List<int> Test) StratifiedSplit(
        Payment[] month, int[] order, int train)
    {
        int frauds = (int)((2L * CountFrauds(month) * train + month.Length) / (2L * month.Length));
        int[] roomByLabel = [train - frauds, frauds];
        List<int> training = [], test = [];
        foreach (int i in order)
        {
            if (roomByLabel[month[i].Y] > 0)
            {
                roomByLabel[month[i].Y]--;
                training.Add(i);
            }
            else
            {
                test.Add(i);
            }
        }
        return (training, test);
    }

    /// <summary>MORE-4. The test part has no say in the threshold.</summary>
    public static (int[] Costs, double Cheapest, Confusion Test, int Cost) Validate(
        Model model,
        Payment[] heldOut,
        int validation,
        double[] thresholds,
        int missedCost,
        int blockedCost)
    {
        Confusion[] sweep = Sweep(model, heldOut[..validation], thresholds);
        int[] costs = Costs(sweep, missedCost, blockedCost);
        double cheapest = Cheapest(thresholds, costs);
        Confusion test = Score(model, heldOut[validation..], cheapest);
        return (costs, cheapest, test, test.Cost(missedCost, blockedCost));
    }

    /// <summary>MORE-5. These are fractions, not percentages.</summary>
    public static (double F1, double Balanced) Scores(Confusion counts)
    {
        double precision = Divide(counts.TP, counts.Flags);
        double recall = Divide(counts.TP, counts.Frauds);
        double specificity = Divide(counts.TN, counts.Honest);
        return (2 * precision * recall / (precision + recall), (recall + specificity) / 2);
    }

    /// <summary>MORE-6. Here a row's X is its score, and tied rows move together.</summary>
    public static List<CurvePoint> Curve(Payment[] rows)
    {
        int frauds = CountFrauds(rows), honest = rows.Length - frauds;
        int tp = 0, fp = 0;
        List<CurvePoint> points = [];
        foreach (var tied in rows.GroupBy(row => row.X).OrderByDescending(tied => tied.Key))
        {
            tp += tied.Count(row => row.IsFraud);
            fp += tied.Count(row => !row.IsFraud);
            points.Add(new(tied.Key, Divide(tp, tp + fp), Divide(tp, frauds), Divide(fp, honest)));
        }
        return points;
    }

    /// <summary>MORE-7.</summary>
    public static (double Pr, double Roc) Areas(List<CurvePoint> points)
    {
        double pr = 0, roc = 0;
        CurvePoint before = default;
        foreach (CurvePoint point in points)
        {
            pr += (point.Recall - before.Recall) * point.Precision;
            roc += (point.Fpr - before.Fpr) * (point.Recall + before.Recall) / 2;
            before = point;
        }
        return (pr, roc);
    }

    /// <summary>MORE-8.</summary>
    public static double CostThreshold(int missedCost, int blockedCost) =>
        Divide(blockedCost, blockedCost + missedCost);

    // Dividing two ints would drop the fraction, and throw on 0 / 0 (NUM-1, NUM-3).
    static double Divide(double part, double whole) => part / whole;
}
