using static Lockstep.Numerics;

namespace Lockstep;

/// <summary>Three detectors judge the same transactions. Which one should be used?</summary>
static class ErrorTable
{
    public sealed record Parameters(
        Confusion[] Detectors, int MissCost, int AlarmCost, int HighAlarmCost, int Capacity);

    // region: parameters
    static readonly Parameters Lesson = new(
        Detectors:
        [
            new(TP: 0, FP: 0, FN: 10, TN: 990),
            new(TP: 8, FP: 20, FN: 2, TN: 970),
            new(TP: 9, FP: 16, FN: 1, TN: 974),
        ],
        MissCost: 100,
        AlarmCost: 1,
        HighAlarmCost: 50,
        Capacity: 26);
    // endregion: parameters

    /// <summary>Balanced accuracy, as a percentage (TABLE-2).</summary>
    public static double Balanced(Confusion detector) =>
        (detector.Recall + 100.0 * detector.TN / detector.Honest) / 2;

    /// <summary>How far one more miss moves recall (TABLE-2).</summary>
    public static double Step(Confusion detector) =>
        detector.Frauds == 0 ? double.NaN : 100.0 / detector.Frauds;

    // region: choose
    /// <summary>Every flag is reviewed, so the flags must fit the capacity (TABLE-3).</summary>
    public static bool IsFeasible(Confusion detector, int capacity) => detector.Flags <= capacity;

    /// <summary>The index of the cheapest feasible detector, or null if there is none.</summary>
    public static int? Choose(Confusion[] detectors, int missCost, int alarmCost, int capacity)
    {
        int[] costs = AccuracyLies.Costs(detectors, missCost, alarmCost);
        int? choice = null;
        for (int i = 0; i < detectors.Length; i++)
        {
            // Strictly cheaper, so that the earliest wins a tie.
            bool cheaper = choice is null || costs[i] < costs[choice.Value];
            if (cheaper && IsFeasible(detectors[i], capacity))
            {
                choice = i;
            }
        }
        return choice;
    }
    // endregion: choose

    /// <summary>The printed sections, in order (TABLE-4).</summary>
    public static (string Name, IEnumerable<string> Lines)[] Sections(Parameters p) =>
    [
        ("matrices", MatrixLines(p.Detectors)),
        ("scores", ScoreLines(p.Detectors)),
        ("costs", CostLines(p, p.AlarmCost).Concat(CostLines(p, p.HighAlarmCost))),
        ("capacity", CapacityLines(p)),
    ];

    public static void Print(TextWriter output)
    {
        foreach (string line in Sections(Lesson).SelectMany(section => section.Lines))
        {
            output.WriteLine(line);
        }
    }

    static IEnumerable<string> MatrixLines(Confusion[] detectors)
    {
        foreach (var (name, d) in Named(detectors))
        {
            yield return $"{name}, fraud: {Row(d.TP, d.FN, d.Frauds)}";
            yield return $"{name}, honest: {Row(d.FP, d.TN, d.Honest)}";
            yield return $"{name}, total: {Row(d.Flags, d.Unflagged, d.Total)}";
        }
    }

    static IEnumerable<string> ScoreLines(Confusion[] detectors)
    {
        foreach (var (name, detector) in Named(detectors))
        {
            yield return $"{name}: accuracy {Fixed(detector.Accuracy, 1)}%, "
                + $"precision {Fixed(detector.Precision, 1)}%, "
                + $"recall {Fixed(detector.Recall, 1)}%, "
                + $"balanced {Fixed(Balanced(detector), 1)}%";
        }
        yield return $"one more miss moves recall by {Fixed(Step(detectors[0]), 1)} points";
    }

    static IEnumerable<string> CostLines(Parameters p, int alarmCost)
    {
        foreach (var (name, detector) in Named(p.Detectors))
        {
            yield return $"{name}: {detector.FN} × {p.MissCost} + {detector.FP} × {alarmCost} "
                + $"= {detector.Cost(p.MissCost, alarmCost)}";
        }
    }

    static IEnumerable<string> CapacityLines(Parameters p)
    {
        foreach (var (name, detector) in Named(p.Detectors))
        {
            string verdict = IsFeasible(detector, p.Capacity) ? "feasible" : "infeasible";
            yield return $"{name}: {detector.Flags} flags, room for {p.Capacity} → {verdict}";
        }
        int? choice = Choose(p.Detectors, p.MissCost, p.AlarmCost, p.Capacity);
        yield return $"choice: {(choice is int index ? Name(index) : "none")}";
    }

    static string Row(int flagged, int unflagged, int all) =>
        $"{flagged} flagged, {unflagged} unflagged, {all} in all";

    static string Name(int index) => index == 0 ? "baseline" : $"model {index}";

    static IEnumerable<(string Name, Confusion Detector)> Named(Confusion[] detectors) =>
        detectors.Select((detector, index) => (Name(index), detector));
}
