-- Adapters from requests to the lessons' functions. The protocol has a list for each field and
-- counts from 0, where the lessons have lists of records and count from 1.

local accuracy_lies = require("accuracy_lies")
local error_table = require("error_table")
local further_tasks = require("further_tasks")

local CELLS <const> = { "tp", "fp", "fn", "tn" }

local function map(values, transform)
  local results = {}
  for i, value in ipairs(values) do
    results[i] = transform(value)
  end
  return results
end

local function column(records, field)
  return map(records, function(record)
    return record[field]
  end)
end

local function from_zero(index)
  return index - 1
end

local function to_bit(truth)
  return truth and 1 or 0
end

local function read_month(request)
  return accuracy_lies.month(request:int("seed"), request:int("payments"))
end

local function read_split(request)
  local month, generator = read_month(request)
  return accuracy_lies.split(month, generator, request:int("train"))
end

local function read_rows(request, x_name, y_name)
  local rows, labels = {}, request:ints(y_name)
  for i, x in ipairs(request:reals(x_name)) do
    rows[i] = { x = x, y = labels[i] }
  end
  return rows
end

local function read_model(request)
  return { w = request:real("w"), b = request:real("b") }
end

local function read_counts(request)
  local counts = {}
  for _, cell in ipairs(CELLS) do
    counts[cell] = request:int(cell)
  end
  return counts
end

local function read_list_of_counts(request, cells)
  local list = {}
  for _, cell in ipairs(cells) do
    for i, count in ipairs(request:ints(cell)) do
      list[i] = list[i] or {}
      list[i][cell] = count
    end
  end
  return list
end

local function write_ints(reply, record, names)
  for _, name in ipairs(names) do
    reply:int(name, record[name])
  end
end

local function write_reals(reply, record, names)
  for _, name in ipairs(names) do
    reply:real(name, record[name])
  end
end

local function write_part(reply, name, rows)
  reply:reals(name .. "_x", column(rows, "x"))
  reply:ints(name .. "_y", column(rows, "y"))
  reply:int(name .. "_size", #rows)
  reply:int(name .. "_frauds", accuracy_lies.count_frauds(rows))
end

local function write_history(reply, history)
  reply:reals("w", column(history, "w"))
  reply:reals("b", column(history, "b"))
end

local function write_sections(reply, sections)
  for _, section in ipairs(sections) do
    reply:lines(section.name, section.lines)
  end
end

local operations = {}

function operations.month(request, reply)
  local month, generator = read_month(request)
  reply:ints("y", column(month, "y"))
  reply:reals("x", column(month, "x"))
  reply:int("frauds", accuracy_lies.count_frauds(month))
  reply:int("state", generator.state)
end

function operations.shuffle(request, reply)
  local month, generator = read_month(request)
  reply:ints("order", map(accuracy_lies.shuffled_order(generator, #month), from_zero))
  reply:int("state", generator.state)
end

function operations.split(request, reply)
  local training, test = read_split(request)
  write_part(reply, "train", training)
  write_part(reply, "test", test)
end

function operations.confusion(request, reply)
  local counts = accuracy_lies.confusion_of_lists(request:ints("y"), request:ints("blocked"))
  write_ints(reply, counts, CELLS)
end

function operations.metrics(request, reply)
  local scores = accuracy_lies.metrics(read_counts(request))
  write_reals(reply, scores, { "accuracy", "precision", "recall" })
end

function operations.baseline(request, reply)
  reply:real("accuracy", accuracy_lies.baseline(request:int("payments"), request:int("frauds")))
end

function operations.memorise(request, reply)
  local training = read_rows(request, "train_x", "train_y")
  write_ints(reply, accuracy_lies.memorise(training, read_rows(request, "x", "y")), CELLS)
end

function operations.probability(request, reply)
  local model = read_model(request)
  local p = map(request:reals("x"), function(x)
    return accuracy_lies.probability(model.w, model.b, x)
  end)
  reply:reals("p", p)
end

function operations.train(request, reply)
  local rows = read_rows(request, "x", "y")
  local _, history = accuracy_lies.train(rows, request:real("rate"), request:int("epochs"))
  write_history(reply, history)
end

function operations.fit(request, reply)
  local training = read_split(request)
  local _, history = accuracy_lies.train(training, request:real("rate"), request:int("epochs"))
  write_history(reply, history)
end

function operations.sweep(request, reply)
  local rows = read_rows(request, "x", "y")
  local sweep = accuracy_lies.sweep(read_model(request), rows, request:reals("thresholds"))
  for _, cell in ipairs(CELLS) do
    reply:ints(cell, column(sweep, cell))
  end
end

function operations.cost(request, reply)
  local sweep = read_list_of_counts(request, { "fp", "fn" })
  local costs = accuracy_lies.costs(sweep, request:int("missed_cost"), request:int("blocked_cost"))
  reply:ints("costs", costs)
  reply:real("cheapest", accuracy_lies.cheapest(request:reals("thresholds"), costs))
end

operations["accuracy-lies"] = function(request, reply)
  local sections = accuracy_lies.sections({
    seed = request:int("seed"),
    payments = request:int("payments"),
    train = request:int("train"),
    rate = request:real("rate"),
    epochs = request:int("epochs"),
    threshold = request:real("threshold"),
    thresholds = request:reals("thresholds"),
    missed_cost = request:int("missed_cost"),
    blocked_cost = request:int("blocked_cost"),
    exercise_cost = request:int("exercise_cost"),
  })
  write_sections(reply, sections)
end

function operations.grid(request, reply)
  reply:reals("thresholds", further_tasks.grid(request:int("steps"), request:int("divisor")))
end

operations["time-split"] = function(request, reply)
  local month = read_month(request)
  local result = further_tasks.time_split(
    month,
    request:int("train"),
    request:real("rate"),
    request:int("epochs"),
    request:real("threshold")
  )
  write_ints(reply, result, { "train_frauds", "test_frauds" })
  write_history(reply, result.history)
  write_ints(reply, result.counts, CELLS)
end

operations["stratified-split"] = function(request, reply)
  local month, generator = read_month(request)
  local training, test = further_tasks.stratified_split(month, generator, request:int("train"))
  reply:ints("train_rows", map(training.indexes, from_zero))
  reply:ints("test_rows", map(test.indexes, from_zero))
  reply:int("train_frauds", training.frauds)
  reply:int("test_frauds", test.frauds)
end

function operations.validate(request, reply)
  local result = further_tasks.validate(
    read_model(request),
    read_rows(request, "x", "y"),
    request:int("validation"),
    request:reals("thresholds"),
    request:int("missed_cost"),
    request:int("blocked_cost")
  )
  reply:ints("costs", result.costs)
  reply:real("cheapest", result.cheapest)
  write_ints(reply, result.counts, CELLS)
  reply:int("cost", result.cost)
end

function operations.scores(request, reply)
  write_reals(reply, further_tasks.scores(read_counts(request)), { "f1", "balanced" })
end

function operations.curves(request, reply)
  local points = further_tasks.curve(read_rows(request, "scores", "y"))
  local pr_area, roc_area = further_tasks.areas(points)
  reply:reals("thresholds", column(points, "threshold"))
  reply:reals("precision", column(points, "precision"))
  reply:reals("recall", column(points, "recall"))
  reply:reals("fpr", column(points, "fpr"))
  reply:real("pr_area", pr_area)
  reply:real("roc_area", roc_area)
end

operations["cost-threshold"] = function(request, reply)
  local missed_cost, blocked_cost = request:int("missed_cost"), request:int("blocked_cost")
  reply:real("threshold", further_tasks.cost_threshold(missed_cost, blocked_cost))
end

function operations.detector(request, reply)
  local detector = read_counts(request)
  local totals, scores = error_table.totals(detector), error_table.scores(detector)
  write_ints(reply, totals, { "frauds", "honest", "flags", "unflagged", "total" })
  write_reals(reply, scores, { "accuracy", "precision", "recall", "balanced", "step" })
end

function operations.choose(request, reply)
  local costs, feasible, choice = error_table.choose(
    read_list_of_counts(request, { "tp", "fp", "fn" }),
    request:int("miss_cost"),
    request:int("alarm_cost"),
    request:int("capacity")
  )
  reply:ints("costs", costs)
  reply:ints("feasible", map(feasible, to_bit))
  reply:int("choice", choice and from_zero(choice) or -1)
end

operations["error-table"] = function(request, reply)
  local sections = error_table.sections({
    detectors = read_list_of_counts(request, CELLS),
    miss_cost = request:int("miss_cost"),
    alarm_cost = request:int("alarm_cost"),
    high_alarm_cost = request:int("high_alarm_cost"),
    capacity = request:int("capacity"),
  })
  write_sections(reply, sections)
end

return operations
