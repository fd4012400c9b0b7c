// The error table: compare fraud detectors by their mistakes, their cost and the work they make.
// A detector is its confusion matrix { tp, fp, fn, tn }.

import { cost, metrics } from "./accuracy-lies.mjs";
import { fixed } from "./numerics.mjs";

// region: parameters
export const PARAMETERS = {
  detectors: [
    { tp: 0, fp: 0, fn: 10, tn: 990 },
    { tp: 8, fp: 20, fn: 2, tn: 970 },
    { tp: 9, fp: 16, fn: 1, tn: 974 },
  ],
  missCost: 100,
  alarmCost: 1,
  highAlarmCost: 50,
  capacity: 26,
};
// endregion: parameters

/** The margins of the matrix (TABLE-1). */
export function totals({ tp, fp, fn, tn }) {
  return {
    frauds: tp + fn,
    honest: fp + tn,
    flags: tp + fp,
    unflagged: fn + tn,
    total: tp + fp + fn + tn,
  };
}

/** Percentages. `step` is how far one more miss moves recall (TABLE-2). */
export function scores(detector) {
  const { frauds, honest } = totals(detector);
  const { accuracy, precision, recall } = metrics(detector);
  const balanced = (recall + (100 * detector.tn) / honest) / 2;
  const step = frauds === 0 ? NaN : 100 / frauds;
  return { accuracy, precision, recall, balanced, step };
}

// region: choose
/** The cheapest detector whose flags can all be reviewed, or -1 if there is none (TABLE-3). */
export function choose(detectors, missCost, alarmCost, capacity) {
  const costs = detectors.map((detector) => cost(detector, missCost, alarmCost));
  const feasible = detectors.map(({ tp, fp }) => tp + fp <= capacity);
  let choice = -1;
  for (const i of detectors.keys()) {
    // Only a strictly lower cost wins, so the earliest keeps a tie.
    if (feasible[i] && (choice === -1 || costs[i] < costs[choice])) choice = i;
  }
  return { costs, feasible, choice };
}
// endregion: choose

function name(index) {
  return index === 0 ? "baseline" : `model ${index}`;
}

function matrixLines(detectors) {
  return detectors.flatMap((detector, i) => {
    const { tp, fp, fn, tn } = detector;
    const { frauds, honest, flags, unflagged, total } = totals(detector);
    return [
      `${name(i)}, fraud: ${tp} flagged, ${fn} unflagged, ${frauds} in all`,
      `${name(i)}, honest: ${fp} flagged, ${tn} unflagged, ${honest} in all`,
      `${name(i)}, total: ${flags} flagged, ${unflagged} unflagged, ${total} in all`,
    ];
  });
}

function scoreLines(detectors) {
  const allScores = detectors.map(scores);
  const lines = allScores.map(
    ({ accuracy, precision, recall, balanced }, i) =>
      `${name(i)}: accuracy ${fixed(accuracy, 1)}%, precision ${fixed(precision, 1)}%, ` +
      `recall ${fixed(recall, 1)}%, balanced ${fixed(balanced, 1)}%`,
  );
  return [...lines, `one more miss moves recall by ${fixed(allScores[0].step, 1)} points`];
}

function costLines(detectors, missCost, alarmCost) {
  return detectors.map((detector, i) => {
    const sum = `${detector.fn} × ${missCost} + ${detector.fp} × ${alarmCost}`;
    return `${name(i)}: ${sum} = ${cost(detector, missCost, alarmCost)}`;
  });
}

function capacityLines(detectors, missCost, alarmCost, capacity) {
  const { feasible, choice } = choose(detectors, missCost, alarmCost, capacity);
  const lines = detectors.map((detector, i) => {
    const verdict = feasible[i] ? "feasible" : "infeasible";
    return `${name(i)}: ${totals(detector).flags} flags, room for ${capacity} → ${verdict}`;
  });
  return [...lines, `choice: ${choice === -1 ? "none" : name(choice)}`];
}

/** The whole lesson, as its four sections in the order they print (TABLE-4). */
export function sections({ detectors, missCost, alarmCost, highAlarmCost, capacity }) {
  return {
    matrices: matrixLines(detectors),
    scores: scoreLines(detectors),
    costs: [alarmCost, highAlarmCost].flatMap((price) => costLines(detectors, missCost, price)),
    capacity: capacityLines(detectors, missCost, alarmCost, capacity),
  };
}
