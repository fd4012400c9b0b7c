-- The lesson "accuracy lies" (spec/accuracy-lies.md).
--
-- A row is a payment: { x = its ratio, y = 1 for a fraud or 0 for an honest one }. Lists count from
-- 1, as Lua does, where the spec counts from 0.

local numerics = require("numerics")

local exp, fixed = numerics.exp, numerics.fixed

local lesson = {}

-- region: parameters
lesson.parameters = {
  seed = 319,
  payments = 4000,
  train = 2800,
  rate = 1.0,
  epochs = 1000,
  threshold = 0.5,
  thresholds = { 0.5, 0.3, 0.1, 0.02 },
  missed_cost = 250,
  blocked_cost = 10,
  exercise_cost = 60,
}
-- endregion: parameters

-- region: month
-- DATA-2
local function draw_ratio(generator, is_fraud)
  local kind = generator:draw()
  if is_fraud and kind < 0.85 then
    return 3 + 9 * generator:draw()
  elseif is_fraud then
    return 0.3 + generator:draw()
  elseif kind < 0.03 then
    return 2.5 + 3.5 * generator:draw()
  end
  local first = generator:draw()
  local second = generator:draw()
  return (0.2 + first) + second
end

-- DATA-1. Also returns the generator, since the shuffle carries on with it.
function lesson.month(seed, payments)
  local generator = numerics.generator(seed)
  local month = {}
  for i = 1, payments do
    local is_fraud = generator:draw() < 0.01
    month[i] = { x = draw_ratio(generator, is_fraud), y = is_fraud and 1 or 0 }
  end
  return month, generator
end
-- endregion: month

function lesson.count_frauds(rows)
  local frauds = 0
  for _, row in ipairs(rows) do
    frauds = frauds + row.y
  end
  return frauds
end

-- DATA-3, with both places one higher than in the spec.
function lesson.shuffled_order(generator, n)
  local order = {}
  for i = 1, n do
    order[i] = i
  end
  for i = n, 2, -1 do
    local j = math.floor(generator:draw() * i) + 1
    order[i], order[j] = order[j], order[i]
  end
  return order
end

-- The first `count` rows, and the rest.
function lesson.cut(rows, count)
  return table.move(rows, 1, count, 1, {}), table.move(rows, count + 1, #rows, 1, {})
end

-- DATA-4: the training part and the test part.
function lesson.split(month, generator, train)
  local shuffled = {}
  for place, index in ipairs(lesson.shuffled_order(generator, #month)) do
    shuffled[place] = month[index]
  end
  return lesson.cut(shuffled, train)
end

-- SCORE-1, where is_blocked(row) gives the verdict.
function lesson.confusion(rows, is_blocked)
  local counts = { tp = 0, fp = 0, fn = 0, tn = 0 }
  for _, row in ipairs(rows) do
    local cell
    if is_blocked(row) then
      cell = row.y == 1 and "tp" or "fp"
    else
      cell = row.y == 1 and "fn" or "tn"
    end
    counts[cell] = counts[cell] + 1
  end
  return counts
end

-- SCORE-1, for verdicts that are already made. 0 is true in Lua, so compare with 1.
function lesson.confusion_of_lists(labels, blocks)
  local rows = {}
  for i, y in ipairs(labels) do
    rows[i] = { y = y, blocked = blocks[i] == 1 }
  end
  return lesson.confusion(rows, function(row)
    return row.blocked
  end)
end

-- region: metrics
-- SCORE-2: multiply first. `/` divides as reals, so 0 / 0 is NaN (NUM-3).
function lesson.percent(part, whole)
  return (100 * part) / whole
end

function lesson.metrics(counts)
  local tp, fp, fn, tn = counts.tp, counts.fp, counts.fn, counts.tn
  return {
    accuracy = lesson.percent(tp + tn, tp + fp + fn + tn),
    precision = lesson.percent(tp, tp + fp),
    recall = lesson.percent(tp, tp + fn),
  }
end
-- endregion: metrics

-- SCORE-3
function lesson.baseline(payments, frauds)
  return lesson.percent(payments - frauds, payments)
end

-- SCORE-4
function lesson.memorise(training, rows)
  local seen_in_fraud = {}
  for _, row in ipairs(training) do
    if row.y == 1 then
      seen_in_fraud[row.x] = true
    end
  end
  return lesson.confusion(rows, function(row)
    return seen_in_fraud[row.x]
  end)
end

-- MODEL-1
function lesson.probability(w, b, x)
  return 1.0 / (1.0 + exp(-(w * x + b)))
end

-- region: train
-- MODEL-2: the final model, and the model after each epoch.
function lesson.train(rows, rate, epochs)
  local probability, n = lesson.probability, #rows
  local w, b = 0.0, 0.0
  local history = {}
  for epoch = 1, epochs do
    local gw, gb = 0.0, 0.0
    for i = 1, n do
      local row = rows[i]
      local e = probability(w, b, row.x) - row.y
      gw = gw + e * row.x
      gb = gb + e
    end
    w = w - (rate * gw) / n
    b = b - (rate * gb) / n
    history[epoch] = { w = w, b = b }
  end
  return { w = w, b = b }, history
end
-- endregion: train

-- MODEL-4
function lesson.score(model, rows, threshold)
  return lesson.confusion(rows, function(row)
    return lesson.probability(model.w, model.b, row.x) >= threshold
  end)
end

function lesson.sweep(model, rows, thresholds)
  local sweep = {}
  for i, threshold in ipairs(thresholds) do
    sweep[i] = lesson.score(model, rows, threshold)
  end
  return sweep
end

-- COST-1
function lesson.cost(counts, missed_cost, blocked_cost)
  return counts.fn * missed_cost + counts.fp * blocked_cost
end

function lesson.costs(sweep, missed_cost, blocked_cost)
  local costs = {}
  for i, counts in ipairs(sweep) do
    costs[i] = lesson.cost(counts, missed_cost, blocked_cost)
  end
  return costs
end

-- COST-2: only a strictly lower cost wins, so the earliest keeps a tie.
function lesson.cheapest(thresholds, costs)
  local best = 1
  for i, cost in ipairs(costs) do
    if cost < costs[best] then
      best = i
    end
  end
  return thresholds[best]
end

-- The printed lines (LINES-1)

local function baseline_lines(month)
  local frauds = lesson.count_frauds(month)
  local accuracy = fixed(lesson.baseline(#month, frauds), 2)
  return {
    ("payments: %d, frauds: %d"):format(#month, frauds),
    ("“always normal”: accuracy %s%%, frauds caught: 0 of %d"):format(accuracy, frauds),
  }
end

local function memorising_line(name, training, rows)
  local counts = lesson.memorise(training, rows)
  local accuracy = fixed(lesson.metrics(counts).accuracy, 2)
  local template = "memorising on the %s set: accuracy %s%%, caught %d of %d"
  return template:format(name, accuracy, counts.tp, lesson.count_frauds(rows))
end

local function split_lines(training, test)
  return {
    ("training: %d payments, %d frauds"):format(#training, lesson.count_frauds(training)),
    ("test: %d payments, %d frauds"):format(#test, lesson.count_frauds(test)),
    memorising_line("training", training, training),
    memorising_line("test", training, test),
  }
end

local function precision_and_recall(counts)
  local scores = lesson.metrics(counts)
  return ("precision %s%%, recall %s%%"):format(fixed(scores.precision, 2), fixed(scores.recall, 2))
end

local function model_lines(model, counts)
  local accuracy = fixed(lesson.metrics(counts).accuracy, 2)
  return {
    ("w = %s, b = %s"):format(fixed(model.w, 4), fixed(model.b, 4)),
    ("frauds blocked (TP): %d"):format(counts.tp),
    ("honest blocked (FP): %d"):format(counts.fp),
    ("frauds missed (FN): %d"):format(counts.fn),
    ("honest allowed (TN): %d"):format(counts.tn),
    ("accuracy %s%%, %s"):format(accuracy, precision_and_recall(counts)),
  }
end

local function quiz_lines()
  local labels = { 1, 0, 0, 1, 0, 0, 0, 1, 0, 0 }
  local blocks = { 1, 1, 0, 0, 0, 1, 0, 1, 0, 0 }
  return { precision_and_recall(lesson.confusion_of_lists(labels, blocks)) }
end

local function sweep_lines(thresholds, sweep)
  local template = "threshold %s: TP %d, FP %d, FN %d → %s"
  local lines = {}
  for i, counts in ipairs(sweep) do
    local threshold, scores = fixed(thresholds[i], 2), precision_and_recall(counts)
    lines[i] = template:format(threshold, counts.tp, counts.fp, counts.fn, scores)
  end
  return lines
end

local function cost_lines(thresholds, sweep, missed_cost, blocked_cost)
  local template = "threshold %s: %d × €%d + %d × €%d = €%d"
  local costs = lesson.costs(sweep, missed_cost, blocked_cost)
  local lines = {}
  for i, counts in ipairs(sweep) do
    local threshold = fixed(thresholds[i], 2)
    lines[i] = template:format(threshold, counts.fn, missed_cost, counts.fp, blocked_cost, costs[i])
  end
  table.insert(lines, "cheapest threshold: " .. fixed(lesson.cheapest(thresholds, costs), 2))
  return lines
end

-- The whole lesson, for the parameters p.
function lesson.sections(p)
  local month, generator = lesson.month(p.seed, p.payments)
  local training, test = lesson.split(month, generator, p.train)
  local model = lesson.train(training, p.rate, p.epochs)
  local sweep = lesson.sweep(model, test, p.thresholds)
  return {
    { name = "baseline", lines = baseline_lines(month) },
    { name = "split", lines = split_lines(training, test) },
    { name = "model", lines = model_lines(model, lesson.score(model, test, p.threshold)) },
    { name = "quiz", lines = quiz_lines() },
    { name = "sweep", lines = sweep_lines(p.thresholds, sweep) },
    { name = "cost", lines = cost_lines(p.thresholds, sweep, p.missed_cost, p.blocked_cost) },
    { name = "exercise", lines = cost_lines(p.thresholds, sweep, p.missed_cost, p.exercise_cost) },
  }
end

return lesson
