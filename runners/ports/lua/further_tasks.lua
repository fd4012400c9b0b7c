-- The further tasks of "accuracy lies" (spec/accuracy-lies.md). They print nothing.

local lesson = require("accuracy_lies")

local tasks = {}

-- MORE-1: divide, since a loop with a real step would gather rounding errors.
function tasks.grid(steps, divisor)
  local thresholds = {}
  for k = 1, steps do
    thresholds[k] = k / divisor
  end
  return thresholds
end

-- MORE-2
function tasks.time_split(month, train, rate, epochs, threshold)
  local training, test = lesson.cut(month, train)
  local model, history = lesson.train(training, rate, epochs)
  return {
    train_frauds = lesson.count_frauds(training),
    test_frauds = lesson.count_frauds(test),
    history = history,
    counts = lesson.score(model, test, threshold),
  }
end

-- MORE-3: the training part and the test part, each as indexes into the month and a fraud count.
function tasks.stratified_split(month, generator, train)
  local quota = (2 * lesson.count_frauds(month) * train + #month) // (2 * #month)
  local room = { [0] = train - quota, [1] = quota } -- by label
  local training, test = { indexes = {}, frauds = 0 }, { indexes = {}, frauds = 0 }
  for _, index in ipairs(lesson.shuffled_order(generator, #month)) do
    local y = month[index].y
    local part = test
    if room[y] > 0 then
      room[y] = room[y] - 1
      part = training
    end
    table.insert(part.indexes, index)
    part.frauds = part.frauds + y
  end
  return training, test
end

-- MORE-4
function tasks.validate(model, held_out, size, thresholds, missed_cost, blocked_cost)
  local validation, test = lesson.cut(held_out, size)
  local costs = lesson.costs(lesson.sweep(model, validation, thresholds), missed_cost, blocked_cost)
  local cheapest = lesson.cheapest(thresholds, costs)
  local counts = lesson.score(model, test, cheapest)
  return {
    costs = costs,
    cheapest = cheapest,
    counts = counts,
    cost = lesson.cost(counts, missed_cost, blocked_cost),
  }
end

-- MORE-5
function tasks.scores(counts)
  local precision = counts.tp / (counts.tp + counts.fp)
  local recall = counts.tp / (counts.tp + counts.fn)
  local specificity = counts.tn / (counts.tn + counts.fp)
  return {
    f1 = ((2 * precision) * recall) / (precision + recall),
    balanced = (recall + specificity) / 2,
  }
end

-- MORE-6, where each row's x is its score. Tied rows move together, so the sort need not be stable.
function tasks.curve(rows)
  local ranked = table.move(rows, 1, #rows, 1, {})
  table.sort(ranked, function(a, b)
    return a.x > b.x
  end)

  local frauds = lesson.count_frauds(rows)
  local honest = #rows - frauds
  local points, tp = {}, 0
  for blocked, row in ipairs(ranked) do
    tp = tp + row.y
    if blocked == #ranked or ranked[blocked + 1].x ~= row.x then
      table.insert(points, {
        threshold = row.x,
        precision = tp / blocked,
        recall = tp / frauds,
        fpr = (blocked - tp) / honest,
      })
    end
  end
  return points
end

-- MORE-7: the PR area and the ROC area.
function tasks.areas(points)
  local pr_area, roc_area = 0.0, 0.0
  local before = { recall = 0.0, fpr = 0.0 }
  for _, point in ipairs(points) do
    pr_area = pr_area + (point.recall - before.recall) * point.precision
    roc_area = roc_area + ((point.fpr - before.fpr) * (point.recall + before.recall)) / 2
    before = point
  end
  return pr_area, roc_area
end

-- MORE-8
function tasks.cost_threshold(missed_cost, blocked_cost)
  return blocked_cost / (blocked_cost + missed_cost)
end

return tasks
