// Accuracy lies: make a month of card payments, train a model to block fraud, and score it.
// A row is a payment { x, y }: its ratio, and a label that is 1 for a fraud and 0 otherwise.

import { Generator, exp, fixed } from "./numerics.mjs";

// region: parameters
export const PARAMETERS = {
  seed: 319,
  payments: 4000,
  trainSize: 2800,
  rate: 1,
  epochs: 1000,
  threshold: 0.5,
  thresholds: [0.5, 0.3, 0.1, 0.02],
  missedCost: 250,
  blockedCost: 10,
  exerciseCost: 60,
};
// endregion: parameters

// region: month
/** Most frauds are unusually large, but so are a few honest payments (DATA-2). */
function drawRatio(generator, isFraud) {
  const kind = generator.draw();
  if (isFraud) {
    return kind < 0.85 ? 3 + 9 * generator.draw() : 0.3 + generator.draw();
  }
  return kind < 0.03 ? 2.5 + 3.5 * generator.draw() : 0.2 + generator.draw() + generator.draw();
}

/** About one payment in a hundred is a fraud (DATA-1). */
export function makeMonth(generator, payments) {
  return Array.from({ length: payments }, () => {
    const isFraud = generator.draw() < 0.01;
    return { x: drawRatio(generator, isFraud), y: isFraud ? 1 : 0 };
  });
}
// endregion: month

/** Makes the month, then shuffles its indexes with the same generator (DATA-3). */
export function shuffledMonth(generator, payments) {
  const month = makeMonth(generator, payments);
  const order = [...month.keys()];
  for (let i = payments - 1; i >= 1; i--) {
    const j = Math.floor(generator.draw() * (i + 1));
    [order[i], order[j]] = [order[j], order[i]];
  }
  return { month, order };
}

/** The first rows of the shuffled order train, and the rest test (DATA-4). */
export function split(seed, payments, trainSize) {
  const { month, order } = shuffledMonth(new Generator(seed), payments);
  const rows = order.map((index) => month[index]);
  return { month, training: rows.slice(0, trainSize), test: rows.slice(trainSize) };
}

export function countFrauds(rows) {
  return rows.filter(({ y }) => y === 1).length;
}

/** Counts the four outcomes. `blocked` holds a truthy value for each blocked row (SCORE-1). */
export function confusion(labels, blocked) {
  const counts = { tp: 0, fp: 0, fn: 0, tn: 0 };
  for (const [i, y] of labels.entries()) {
    if (blocked[i] && y === 1) counts.tp++;
    else if (blocked[i]) counts.fp++;
    else if (y === 1) counts.fn++;
    else counts.tn++;
  }
  return counts;
}

/** The confusion matrix of a rule that decides from the ratio alone. */
function scoreRule(rows, blocks) {
  const labels = rows.map(({ y }) => y);
  const blocked = rows.map(({ x }) => blocks(x));
  return confusion(labels, blocked);
}

// region: metrics
/** Percentages multiply before they divide (SCORE-2), and 0 / 0 is NaN (NUM-3). */
export function metrics({ tp, fp, fn, tn }) {
  return {
    accuracy: (100 * (tp + tn)) / (tp + fp + fn + tn),
    precision: (100 * tp) / (tp + fp),
    recall: (100 * tp) / (tp + fn),
  };
}
// endregion: metrics

/** Blocking nothing is right about every honest payment (SCORE-3). */
export function baselineAccuracy(payments, frauds) {
  return (100 * (payments - frauds)) / payments;
}

/** Scores a rule that blocks only the very ratios it has seen in a fraud (SCORE-4). */
export function scoreMemoriser(training, rows) {
  const seen = new Set(training.filter(({ y }) => y === 1).map(({ x }) => x));
  return scoreRule(rows, (x) => seen.has(x));
}

/** The sigmoid of MODEL-1. */
export function probability(w, b, x) {
  return 1 / (1 + exp(-(w * x + b)));
}

// region: train
/** Full-batch gradient descent. Returns the model, and w and b after each epoch (MODEL-2). */
export function train(rows, rate, epochs) {
  let w = 0;
  let b = 0;
  const history = [];
  for (let epoch = 1; epoch <= epochs; epoch++) {
    let gw = 0;
    let gb = 0;
    for (const { x, y } of rows) {
      const error = probability(w, b, x) - y;
      gw += error * x;
      gb += error;
    }
    w -= (rate * gw) / rows.length;
    b -= (rate * gb) / rows.length;
    history.push({ w, b });
  }
  return { model: { w, b }, history };
}
// endregion: train

/** A probability at or above the threshold blocks (MODEL-4). */
export function scoreModel({ w, b }, rows, threshold) {
  return scoreRule(rows, (x) => probability(w, b, x) >= threshold);
}

export function sweep(model, rows, thresholds) {
  return thresholds.map((threshold) => ({ threshold, ...scoreModel(model, rows, threshold) }));
}

/** Each mistake has a price (COST-1). */
export function cost({ fp, fn }, missedCost, blockedCost) {
  return fn * missedCost + fp * blockedCost;
}

/** Prices each result of a sweep. The earliest threshold wins a tie (COST-2). */
export function compareCosts(results, missedCost, blockedCost) {
  const costs = results.map((result) => cost(result, missedCost, blockedCost));
  let best = 0;
  for (let i = 1; i < costs.length; i++) {
    if (costs[i] < costs[best]) best = i;
  }
  return { costs, cheapest: results[best].threshold };
}

function percent(value) {
  return `${fixed(value, 2)}%`;
}

function precisionAndRecall(counts) {
  const { precision, recall } = metrics(counts);
  return `precision ${percent(precision)}, recall ${percent(recall)}`;
}

function baselineLines(month) {
  const frauds = countFrauds(month);
  const accuracy = baselineAccuracy(month.length, frauds);
  return [
    `payments: ${month.length}, frauds: ${frauds}`,
    `“always normal”: accuracy ${percent(accuracy)}, frauds caught: 0 of ${frauds}`,
  ];
}

function memoriserLine(name, training, rows) {
  const counts = scoreMemoriser(training, rows);
  const accuracy = percent(metrics(counts).accuracy);
  const caught = `${counts.tp} of ${countFrauds(rows)}`;
  return `memorising on the ${name} set: accuracy ${accuracy}, caught ${caught}`;
}

function splitLines(training, test) {
  return [
    `training: ${training.length} payments, ${countFrauds(training)} frauds`,
    `test: ${test.length} payments, ${countFrauds(test)} frauds`,
    memoriserLine("training", training, training),
    memoriserLine("test", training, test),
  ];
}

function modelLines(model, test, threshold) {
  const counts = scoreModel(model, test, threshold);
  return [
    `w = ${fixed(model.w, 4)}, b = ${fixed(model.b, 4)}`,
    `frauds blocked (TP): ${counts.tp}`,
    `honest blocked (FP): ${counts.fp}`,
    `frauds missed (FN): ${counts.fn}`,
    `honest allowed (TN): ${counts.tn}`,
    `accuracy ${percent(metrics(counts).accuracy)}, ${precisionAndRecall(counts)}`,
  ];
}

function quizLines() {
  const labels = [1, 0, 0, 1, 0, 0, 0, 1, 0, 0];
  const blocked = [1, 1, 0, 0, 0, 1, 0, 1, 0, 0];
  return [precisionAndRecall(confusion(labels, blocked))];
}

function sweepLines(results) {
  return results.map((result) => {
    const counts = `TP ${result.tp}, FP ${result.fp}, FN ${result.fn}`;
    return `threshold ${fixed(result.threshold, 2)}: ${counts} → ${precisionAndRecall(result)}`;
  });
}

function costLines(results, missedCost, blockedCost) {
  const { costs, cheapest } = compareCosts(results, missedCost, blockedCost);
  const lines = results.map(({ threshold, fp, fn }, i) => {
    const sum = `${fn} × €${missedCost} + ${fp} × €${blockedCost}`;
    return `threshold ${fixed(threshold, 2)}: ${sum} = €${costs[i]}`;
  });
  return [...lines, `cheapest threshold: ${fixed(cheapest, 2)}`];
}

/** The whole lesson, as its seven sections in the order they print (LINES-1). */
export function sections(parameters) {
  const { seed, payments, trainSize, rate, epochs } = parameters;
  const { threshold, thresholds, missedCost, blockedCost, exerciseCost } = parameters;
  const { month, training, test } = split(seed, payments, trainSize);
  const { model } = train(training, rate, epochs);
  const results = sweep(model, test, thresholds);
  return {
    baseline: baselineLines(month),
    split: splitLines(training, test),
    model: modelLines(model, test, threshold),
    quiz: quizLines(),
    sweep: sweepLines(results),
    cost: costLines(results, missedCost, blockedCost),
    exercise: costLines(results, missedCost, exerciseCost),
  };
}
