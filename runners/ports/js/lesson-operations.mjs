// Adapters from requests to the lessons. The wire holds a list for each column, and the lessons
// hold an object for each row.

import * as lesson from "./accuracy-lies.mjs";
import * as table from "./error-table.mjs";
import * as tasks from "./further-tasks.mjs";
import { Generator } from "./numerics.mjs";

const COUNTS = ["tp", "fp", "fn", "tn"];

/** Turns { x: [1, 2], y: [3, 4] } into [{ x: 1, y: 3 }, { x: 2, y: 4 }]. */
function toRows(columns) {
  const entries = Object.entries(columns);
  const [first] = Object.values(columns);
  if (entries.some(([, values]) => values.length !== first.length)) {
    throw new Error("lists of the same rows differ in length");
  }
  return first.map((_, i) => Object.fromEntries(entries.map(([key, values]) => [key, values[i]])));
}

function column(rows, key) {
  return rows.map((row) => row[key]);
}

function readRows(request, prefix = "") {
  return toRows({ x: request.reals(`${prefix}x`), y: request.ints(`${prefix}y`) });
}

function readModel(request) {
  return { w: request.real("w"), b: request.real("b") };
}

function readCounts(request) {
  return Object.fromEntries(COUNTS.map((name) => [name, request.int(name)]));
}

function readDetectors(request, names) {
  return toRows(Object.fromEntries(names.map((name) => [name, request.ints(name)])));
}

function readSplitSettings(request) {
  return [request.int("seed"), request.int("payments"), request.int("train")];
}

function writeRows(reply, rows, prefix = "") {
  reply.reals(`${prefix}x`, column(rows, "x"));
  reply.ints(`${prefix}y`, column(rows, "y"));
}

function writeEachInt(reply, outputs) {
  for (const [name, value] of Object.entries(outputs)) reply.int(name, value);
}

function writeEachReal(reply, outputs) {
  for (const [name, value] of Object.entries(outputs)) reply.real(name, value);
}

function writeSections(reply, sections) {
  for (const [name, lines] of Object.entries(sections)) reply.lines(name, lines);
}

/** Trains as the request says, writes w and b after each epoch, and returns the model. */
function trainAndWrite(request, reply, rows) {
  const { model, history } = lesson.train(rows, request.real("rate"), request.int("epochs"));
  reply.reals("w", column(history, "w"));
  reply.reals("b", column(history, "b"));
  return model;
}

export const lessonOperations = {
  month(request, reply) {
    const generator = new Generator(request.int("seed"));
    const month = lesson.makeMonth(generator, request.int("payments"));
    writeRows(reply, month);
    reply.int("frauds", lesson.countFrauds(month));
    reply.int("state", generator.state);
  },

  shuffle(request, reply) {
    const generator = new Generator(request.int("seed"));
    reply.ints("order", lesson.shuffledMonth(generator, request.int("payments")).order);
    reply.int("state", generator.state);
  },

  split(request, reply) {
    const { training, test } = lesson.split(...readSplitSettings(request));
    writeRows(reply, training, "train_");
    writeRows(reply, test, "test_");
    reply.int("train_size", training.length);
    reply.int("train_frauds", lesson.countFrauds(training));
    reply.int("test_size", test.length);
    reply.int("test_frauds", lesson.countFrauds(test));
  },

  confusion(request, reply) {
    writeEachInt(reply, lesson.confusion(request.ints("y"), request.ints("blocked")));
  },

  metrics(request, reply) {
    writeEachReal(reply, lesson.metrics(readCounts(request)));
  },

  baseline(request, reply) {
    reply.real("accuracy", lesson.baselineAccuracy(request.int("payments"), request.int("frauds")));
  },

  memorise(request, reply) {
    writeEachInt(reply, lesson.scoreMemoriser(readRows(request, "train_"), readRows(request)));
  },

  probability(request, reply) {
    const { w, b } = readModel(request);
    const probabilities = request.reals("x").map((x) => lesson.probability(w, b, x));
    reply.reals("p", probabilities);
  },

  train(request, reply) {
    trainAndWrite(request, reply, readRows(request));
  },

  fit(request, reply) {
    trainAndWrite(request, reply, lesson.split(...readSplitSettings(request)).training);
  },

  sweep(request, reply) {
    const thresholds = request.reals("thresholds");
    const results = lesson.sweep(readModel(request), readRows(request), thresholds);
    for (const name of COUNTS) reply.ints(name, column(results, name));
  },

  cost(request, reply) {
    const results = toRows({
      threshold: request.reals("thresholds"),
      fp: request.ints("fp"),
      fn: request.ints("fn"),
    });
    const { costs, cheapest } = lesson.compareCosts(
      results,
      request.int("missed_cost"),
      request.int("blocked_cost"),
    );
    reply.ints("costs", costs);
    reply.real("cheapest", cheapest);
  },

  "accuracy-lies"(request, reply) {
    const sections = lesson.sections({
      seed: request.int("seed"),
      payments: request.int("payments"),
      trainSize: request.int("train"),
      rate: request.real("rate"),
      epochs: request.int("epochs"),
      threshold: request.real("threshold"),
      thresholds: request.reals("thresholds"),
      missedCost: request.int("missed_cost"),
      blockedCost: request.int("blocked_cost"),
      exerciseCost: request.int("exercise_cost"),
    });
    writeSections(reply, sections);
  },

  grid(request, reply) {
    reply.reals("thresholds", tasks.grid(request.int("steps"), request.int("divisor")));
  },

  "time-split"(request, reply) {
    const { training, test } = tasks.timeSplit(...readSplitSettings(request));
    reply.int("train_frauds", lesson.countFrauds(training));
    reply.int("test_frauds", lesson.countFrauds(test));
    const model = trainAndWrite(request, reply, training);
    writeEachInt(reply, lesson.scoreModel(model, test, request.real("threshold")));
  },

  "stratified-split"(request, reply) {
    const parts = tasks.stratifiedSplit(...readSplitSettings(request));
    reply.ints("train_rows", parts.trainRows);
    reply.ints("test_rows", parts.testRows);
    reply.int("train_frauds", parts.trainFrauds);
    reply.int("test_frauds", parts.testFrauds);
  },

  validate(request, reply) {
    const { costs, cheapest, counts, testCost } = tasks.validate(
      readModel(request),
      readRows(request),
      request.int("validation"),
      request.reals("thresholds"),
      request.int("missed_cost"),
      request.int("blocked_cost"),
    );
    reply.ints("costs", costs);
    reply.real("cheapest", cheapest);
    writeEachInt(reply, counts);
    reply.int("cost", testCost);
  },

  scores(request, reply) {
    writeEachReal(reply, tasks.scores(readCounts(request)));
  },

  curves(request, reply) {
    const rows = toRows({ score: request.reals("scores"), y: request.ints("y") });
    const points = tasks.curvePoints(rows);
    const { prArea, rocArea } = tasks.curveAreas(points);
    reply.reals("thresholds", column(points, "score"));
    for (const name of ["precision", "recall", "fpr"]) reply.reals(name, column(points, name));
    reply.real("pr_area", prArea);
    reply.real("roc_area", rocArea);
  },

  "cost-threshold"(request, reply) {
    const threshold = tasks.costThreshold(request.int("missed_cost"), request.int("blocked_cost"));
    reply.real("threshold", threshold);
  },

  detector(request, reply) {
    const detector = readCounts(request);
    writeEachInt(reply, table.totals(detector));
    writeEachReal(reply, table.scores(detector));
  },

  choose(request, reply) {
    const { costs, feasible, choice } = table.choose(
      readDetectors(request, ["tp", "fp", "fn"]),
      request.int("miss_cost"),
      request.int("alarm_cost"),
      request.int("capacity"),
    );
    reply.ints("costs", costs);
    reply.ints("feasible", feasible.map(Number));
    reply.int("choice", choice);
  },

  "error-table"(request, reply) {
    const sections = table.sections({
      detectors: readDetectors(request, COUNTS),
      missCost: request.int("miss_cost"),
      alarmCost: request.int("alarm_cost"),
      highAlarmCost: request.int("high_alarm_cost"),
      capacity: request.int("capacity"),
    });
    writeSections(reply, sections);
  },
};
