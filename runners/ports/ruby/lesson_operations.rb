# frozen_string_literal: true

require_relative "accuracy_lies"
require_relative "error_table"
require_relative "further_tasks"
require_relative "numerics"

# Thin adapters from requests to the lessons. The operation time-split is the method time_split.
module LessonOperations
  NAMES = %w[
    month
    shuffle
    split
    confusion
    metrics
    baseline
    memorise
    probability
    train
    fit
    sweep
    cost
    accuracy-lies
    grid
    time-split
    stratified-split
    validate
    scores
    curves
    cost-threshold
    detector
    choose
    error-table
  ].freeze

  module_function

  def register(server)
    NAMES.each { |name| server.on(name, &method(name.tr("-", "_"))) }
  end

  def month(request)
    random = Numerics::Generator.new(request.int(:seed))
    rows = AccuracyLies.month(random, request.int(:payments))
    { **columns(rows, :y, :x), frauds: AccuracyLies.count_frauds(rows), state: random.state }
  end

  def shuffle(request)
    random = Numerics::Generator.new(request.int(:seed))
    rows = AccuracyLies.month(random, request.int(:payments))
    order = AccuracyLies.shuffled_order(random, rows.size)
    { order:, state: random.state }
  end

  def split(request)
    training, test = AccuracyLies.split(*month_and_order(request), request.int(:train))
    {
      train_x: training.map(&:x),
      train_y: training.map(&:y),
      test_x: test.map(&:x),
      test_y: test.map(&:y),
      train_size: training.size,
      test_size: test.size,
      **fraud_counts(training, test)
    }
  end

  def confusion(request)
    AccuracyLies.confusion(request.ints(:y), request.ints(:blocked).map(&:positive?)).to_h
  end

  def metrics(request)
    fields(AccuracyLies::Confusion.new(*read_counts(request)), :accuracy, :precision, :recall)
  end

  def baseline(request)
    { accuracy: AccuracyLies.baseline_accuracy(request.int(:payments), request.int(:frauds)) }
  end

  def memorise(request)
    AccuracyLies.memorise(read_rows(request, :train_x, :train_y), read_rows(request)).to_h
  end

  def probability(request)
    model = read_model(request)
    { p: request.reals(:x).map { |x| model.probability(x) } }
  end

  def train(request)
    columns(history(read_rows(request), request), :w, :b)
  end

  def fit(request)
    training, _test = AccuracyLies.split(*month_and_order(request), request.int(:train))
    columns(history(training, request), :w, :b)
  end

  def sweep(request)
    swept = AccuracyLies.sweep(read_model(request), read_rows(request), request.reals(:thresholds))
    columns(swept, :tp, :fp, :fn, :tn)
  end

  def cost(request)
    prices = [request.int(:missed_cost), request.int(:blocked_cost)]
    costs =
      [request.ints(:fp), request.ints(:fn)].transpose.map do |fp, fn|
        AccuracyLies.cost(AccuracyLies::Confusion.new(nil, fp, fn, nil), *prices)
      end
    { costs:, cheapest: AccuracyLies.cheapest(request.reals(:thresholds), costs) }
  end

  def accuracy_lies(request)
    AccuracyLies.sections(
      **request.read(seed: :int, payments: :int, train: :int, rate: :real, epochs: :int),
      **request.read(threshold: :real, thresholds: :reals),
      **request.read(missed_cost: :int, blocked_cost: :int, exercise_cost: :int)
    )
  end

  def grid(request)
    { thresholds: FurtherTasks.grid(request.int(:steps), request.int(:divisor)) }
  end

  def time_split(request)
    rows = AccuracyLies.month(Numerics::Generator.new(request.int(:seed)), request.int(:payments))
    training, test = FurtherTasks.time_split(rows, request.int(:train))
    models = history(training, request)
    counts = AccuracyLies.score(AccuracyLies.final_model(models), test, request.real(:threshold))
    { **fraud_counts(training, test), **columns(models, :w, :b), **counts.to_h }
  end

  def stratified_split(request)
    rows, order = month_and_order(request)
    train_rows, test_rows = FurtherTasks.stratified_split(rows, order, request.int(:train))
    training, test = [train_rows, test_rows].map { |part| part.map { |i| rows[i] } }
    { train_rows:, test_rows:, **fraud_counts(training, test) }
  end

  def validate(request)
    FurtherTasks.validate(
      read_model(request),
      read_rows(request),
      **request.read(validation: :int, thresholds: :reals, missed_cost: :int, blocked_cost: :int)
    )
  end

  def scores(request)
    FurtherTasks.scores(AccuracyLies::Confusion.new(*read_counts(request)))
  end

  def curves(request)
    points = FurtherTasks.curve(request.reals(:scores), request.ints(:y))
    {
      thresholds: points.map(&:threshold),
      **columns(points, :precision, :recall, :fpr),
      **FurtherTasks.areas(points)
    }
  end

  def cost_threshold(request)
    threshold = FurtherTasks.cost_threshold(request.int(:missed_cost), request.int(:blocked_cost))
    { threshold: }
  end

  def detector(request)
    detector = ErrorTable::Detector.new(*read_counts(request))
    {
      **fields(detector, :frauds, :honest, :flags, :unflagged, :total),
      **fields(detector, :accuracy, :precision, :recall, :balanced, :step)
    }
  end

  def choose(request)
    detectors = ErrorTable.detectors(request.ints(:tp), request.ints(:fp), request.ints(:fn))
    prices = [request.int(:miss_cost), request.int(:alarm_cost)]
    capacity = request.int(:capacity)
    {
      costs: detectors.map { |detector| ErrorTable.cost(detector, *prices) },
      feasible: detectors.map { |detector| ErrorTable.feasible?(detector, capacity) ? 1 : 0 },
      choice: ErrorTable.choose(detectors, *prices, capacity) || -1
    }
  end

  def error_table(request)
    ErrorTable.sections(
      **request.read(tp: :ints, fp: :ints, fn: :ints, tn: :ints),
      **request.read(miss_cost: :int, alarm_cost: :int, high_alarm_cost: :int, capacity: :int)
    )
  end

  # What the adapters share.

  def read_rows(request, x = :x, y = :y)
    [request.reals(x), request.ints(y)].transpose.map { |pair| AccuracyLies::Payment.new(*pair) }
  end

  def read_model(request) = AccuracyLies::Model.new(request.real(:w), request.real(:b))

  def read_counts(request) = %i[tp fp fn tn].map { |name| request.int(name) }

  def month_and_order(request)
    AccuracyLies.month_and_order(request.int(:seed), request.int(:payments))
  end

  def history(rows, request) = AccuracyLies.train(rows, request.real(:rate), request.int(:epochs))

  def fraud_counts(training, test)
    {
      train_frauds: AccuracyLies.count_frauds(training),
      test_frauds: AccuracyLies.count_frauds(test)
    }
  end

  # An output for each named value of one record.
  def fields(record, *names) = names.to_h { |name| [name, record.public_send(name)] }

  # A list output for each named value of many records.
  def columns(records, *names) = names.to_h { |name| [name, records.map(&name)] }
end
