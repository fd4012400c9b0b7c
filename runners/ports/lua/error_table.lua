-- The lesson "error table" (spec/error-table.md). A detector is its counts: { tp, fp, fn, tn }.

local accuracy_lies = require("accuracy_lies")
local numerics = require("numerics")

local cost, percent, fixed = accuracy_lies.cost, accuracy_lies.percent, numerics.fixed

local NAN <const> = 0 / 0

local lesson = {}

-- region: parameters
lesson.parameters = {
  detectors = {
    { tp = 0, fp = 0, fn = 10, tn = 990 },
    { tp = 8, fp = 20, fn = 2, tn = 970 },
    { tp = 9, fp = 16, fn = 1, tn = 974 },
  },
  miss_cost = 100,
  alarm_cost = 1,
  high_alarm_cost = 50,
  capacity = 26,
}
-- endregion: parameters

local function flags(detector)
  return detector.tp + detector.fp
end

-- TABLE-1
function lesson.totals(detector)
  return {
    frauds = detector.tp + detector.fn,
    honest = detector.fp + detector.tn,
    flags = flags(detector),
    unflagged = detector.fn + detector.tn,
    total = detector.tp + detector.fp + detector.fn + detector.tn,
  }
end

-- TABLE-2
function lesson.scores(detector)
  local totals = lesson.totals(detector)
  local scores = accuracy_lies.metrics(detector)
  scores.balanced = (scores.recall + percent(detector.tn, totals.honest)) / 2
  scores.step = totals.frauds > 0 and 100 / totals.frauds or NAN
  return scores
end

-- region: choose
-- TABLE-3: each cost, whether each detector is feasible, and the chosen index or nil.
function lesson.choose(detectors, miss_cost, alarm_cost, capacity)
  local costs, feasible, choice = {}, {}, nil
  for i, detector in ipairs(detectors) do
    costs[i] = cost(detector, miss_cost, alarm_cost)
    feasible[i] = flags(detector) <= capacity
    if feasible[i] and (choice == nil or costs[i] < costs[choice]) then
      choice = i
    end
  end
  return costs, feasible, choice
end
-- endregion: choose

-- The printed lines (TABLE-4)

local function name(index)
  return index == 1 and "baseline" or ("model %d"):format(index - 1)
end

local function matrix_lines(detectors)
  local template = "%s, %s: %d flagged, %d unflagged, %d in all"
  local lines = {}
  for i, detector in ipairs(detectors) do
    local sum = lesson.totals(detector)
    table.insert(lines, template:format(name(i), "fraud", detector.tp, detector.fn, sum.frauds))
    table.insert(lines, template:format(name(i), "honest", detector.fp, detector.tn, sum.honest))
    table.insert(lines, template:format(name(i), "total", sum.flags, sum.unflagged, sum.total))
  end
  return lines
end

local function score_lines(detectors)
  local lines = {}
  for i, detector in ipairs(detectors) do
    local scores = lesson.scores(detector)
    lines[i] = ("%s: accuracy %s%%, precision %s%%, recall %s%%, balanced %s%%"):format(
      name(i),
      fixed(scores.accuracy, 1),
      fixed(scores.precision, 1),
      fixed(scores.recall, 1),
      fixed(scores.balanced, 1)
    )
  end
  local step = lesson.scores(detectors[1]).step
  table.insert(lines, ("one more miss moves recall by %s points"):format(fixed(step, 1)))
  return lines
end

local function cost_lines(detectors, miss_cost, alarm_costs)
  local template = "%s: %d × %d + %d × %d = %d"
  local lines = {}
  for _, alarm_cost in ipairs(alarm_costs) do
    for i, detector in ipairs(detectors) do
      local total = cost(detector, miss_cost, alarm_cost)
      local line = template:format(name(i), detector.fn, miss_cost, detector.fp, alarm_cost, total)
      table.insert(lines, line)
    end
  end
  return lines
end

local function capacity_lines(detectors, miss_cost, alarm_cost, capacity)
  local template = "%s: %d flags, room for %d → %s"
  local _, feasible, choice = lesson.choose(detectors, miss_cost, alarm_cost, capacity)
  local lines = {}
  for i, detector in ipairs(detectors) do
    local verdict = feasible[i] and "feasible" or "infeasible"
    lines[i] = template:format(name(i), flags(detector), capacity, verdict)
  end
  table.insert(lines, "choice: " .. (choice and name(choice) or "none"))
  return lines
end

-- The whole lesson, for the parameters p.
function lesson.sections(p)
  local detectors, alarm_costs = p.detectors, { p.alarm_cost, p.high_alarm_cost }
  return {
    { name = "matrices", lines = matrix_lines(detectors) },
    { name = "scores", lines = score_lines(detectors) },
    { name = "costs", lines = cost_lines(detectors, p.miss_cost, alarm_costs) },
    { name = "capacity", lines = capacity_lines(detectors, p.miss_cost, p.alarm_cost, p.capacity) },
  }
end

return lesson
