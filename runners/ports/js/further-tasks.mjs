// The tasks that accuracy-lies sets or mentions in passing. They print nothing.

import {
  compareCosts,
  cost,
  countFrauds,
  makeMonth,
  scoreModel,
  shuffledMonth,
  sweep,
} from "./accuracy-lies.mjs";
import { Generator } from "./numerics.mjs";

/** Divides for each threshold, since adding up a step would drift (MORE-1). */
export function grid(steps, divisor) {
  return Array.from({ length: steps }, (_, i) => (i + 1) / divisor);
}

/** The earlier payments train and the later ones test (MORE-2). */
export function timeSplit(seed, payments, trainSize) {
  const month = makeMonth(new Generator(seed), payments);
  return { training: month.slice(0, trainSize), test: month.slice(trainSize) };
}

/** Gives both parts the month's share of frauds, as indexes into the month (MORE-3). */
export function stratifiedSplit(seed, payments, trainSize) {
  const { month, order } = shuffledMonth(new Generator(seed), payments);
  const frauds = countFrauds(month);
  const trainFrauds = Math.floor((2 * frauds * trainSize + payments) / (2 * payments));
  const roomByLabel = [trainSize - trainFrauds, trainFrauds];
  const trainRows = [];
  const testRows = [];
  for (const index of order) {
    const { y } = month[index];
    if (roomByLabel[y] > 0) {
      roomByLabel[y]--;
      trainRows.push(index);
    } else {
      testRows.push(index);
    }
  }
  return { trainRows, testRows, trainFrauds, testFrauds: frauds - trainFrauds };
}

/** Picks the threshold on the first rows, so that the test part is used only once (MORE-4). */
export function validate(model, rows, validationSize, thresholds, missedCost, blockedCost) {
  const results = sweep(model, rows.slice(0, validationSize), thresholds);
  const { costs, cheapest } = compareCosts(results, missedCost, blockedCost);
  const counts = scoreModel(model, rows.slice(validationSize), cheapest);
  return { costs, cheapest, counts, testCost: cost(counts, missedCost, blockedCost) };
}

/** F1 and balanced accuracy, as fractions and not percentages (MORE-5). */
export function scores({ tp, fp, fn, tn }) {
  const precision = tp / (tp + fp);
  const recall = tp / (tp + fn);
  const specificity = tn / (tn + fp);
  return {
    f1: (2 * precision * recall) / (precision + recall),
    balanced: (recall + specificity) / 2,
  };
}

/** One point for each distinct score among the rows { score, y }, highest first (MORE-6). */
export function curvePoints(rows) {
  const frauds = countFrauds(rows);
  const honest = rows.length - frauds;
  const ranked = [...rows].sort((a, b) => b.score - a.score);
  const points = [];
  let tp = 0;
  let fp = 0;
  for (const [i, { score, y }] of ranked.entries()) {
    if (y === 1) tp++;
    else fp++;
    // Tied rows move together, so only the last of them makes a point.
    if (ranked[i + 1]?.score === score) continue;
    points.push({ score, precision: tp / (tp + fp), recall: tp / frauds, fpr: fp / honest });
  }
  return points;
}

/** Steps under the precision-recall curve, and trapezoids under the ROC curve (MORE-7). */
export function curveAreas(points) {
  let prArea = 0;
  let rocArea = 0;
  let before = { recall: 0, fpr: 0 };
  for (const point of points) {
    prArea += (point.recall - before.recall) * point.precision;
    rocArea += ((point.fpr - before.fpr) * (point.recall + before.recall)) / 2;
    before = point;
  }
  return { prArea, rocArea };
}

/** The probability above which blocking is cheaper, on average, than allowing (MORE-8). */
export function costThreshold(missedCost, blockedCost) {
  return blockedCost / (blockedCost + missedCost);
}
