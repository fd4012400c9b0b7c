# frozen_string_literal: true

require_relative "numerics"

# "Evaluation: accuracy lies": train a model to block card fraud, and see why accuracy is the
# wrong score for it.
module AccuracyLies
  # region: parameters
  PARAMETERS = {
    seed: 319,
    payments: 4000,
    train: 2800,
    rate: 1.0,
    epochs: 1000,
    threshold: 0.5,
    thresholds: [0.5, 0.3, 0.1, 0.02],
    missed_cost: 250,
    blocked_cost: 10,
    exercise_cost: 60
  }.freeze
  # endregion: parameters

  QUIZ_LABELS = [1, 0, 0, 1, 0, 0, 0, 1, 0, 0].freeze
  QUIZ_BLOCKS = [1, 1, 0, 0, 0, 1, 0, 1, 0, 0].freeze

  # A ratio x and a label y, which is 1 for a fraud and 0 for an honest payment.
  Payment =
    Struct.new(:x, :y) do
      def fraud? = y == 1
    end

  Model =
    Struct.new(:w, :b) do
      # MODEL-1
      def probability(x) = 1.0 / (1.0 + Numerics.exp(-(w * x + b)))
    end

  UNTRAINED = Model.new(0.0, 0.0).freeze

  # region: metrics
  # The four counts of SCORE-1. Percentages multiply by 100 before they divide (SCORE-2).
  Confusion =
    Struct.new(:tp, :fp, :fn, :tn) do
      def frauds = tp + fn
      def honest = fp + tn
      def total = frauds + honest

      def accuracy = Numerics.divide(100 * (tp + tn), total)
      def precision = Numerics.divide(100 * tp, tp + fp)
      def recall = Numerics.divide(100 * tp, frauds)
    end
  # endregion: metrics

  module_function

  # region: month
  # About one payment in a hundred is a fraud (DATA-1).
  def month(random, payments)
    Array.new(payments) do
      fraud = random.draw < 0.01
      kind = random.draw
      Payment.new(ratio(random, fraud, kind), fraud ? 1 : 0)
    end
  end

  # Most frauds are large and most honest payments small, but the two overlap (DATA-2).
  def ratio(random, fraud, kind)
    if fraud
      kind < 0.85 ? 3.0 + 9.0 * random.draw : 0.3 + random.draw
    else
      kind < 0.03 ? 2.5 + 3.5 * random.draw : (0.2 + random.draw) + random.draw
    end
  end
  # endregion: month

  # Array#shuffle makes its own use of a generator, so the swaps are written out (DATA-3).
  def shuffled_order(random, size)
    order = (0...size).to_a
    (size - 1).downto(1) do |i|
      j = (random.draw * (i + 1)).floor
      order[i], order[j] = order[j], order[i]
    end
    order
  end

  # The month and its shuffled order come from one generator (DATA-3).
  def month_and_order(seed, payments)
    random = Numerics::Generator.new(seed)
    [month(random, payments), shuffled_order(random, payments)]
  end

  # The training part and the test part (DATA-4).
  def split(rows, order, train_size)
    [order.take(train_size), order.drop(train_size)].map { |part| part.map { |i| rows[i] } }
  end

  def count_frauds(rows) = rows.count(&:fraud?)

  # Takes a label and a verdict for each payment, where a true verdict blocks it (SCORE-1).
  def confusion(labels, verdicts)
    pairs = labels.zip(verdicts)
    tp = pairs.count([1, true])
    fp = pairs.count([0, true])
    fn = pairs.count([1, false])
    tn = pairs.count([0, false])
    Confusion.new(tp, fp, fn, tn)
  end

  # Blocking nothing is right about every honest payment (SCORE-3).
  def baseline_accuracy(payments, frauds) = Numerics.divide(100 * (payments - frauds), payments)

  # Blocks only the very ratios that it has seen in a fraud (SCORE-4).
  def memorise(training, rows)
    seen = training.select(&:fraud?).map(&:x)
    confusion(rows.map(&:y), rows.map { |row| seen.include?(row.x) })
  end

  # region: train
  # Full-batch gradient descent (MODEL-2). Returns the model after each epoch.
  def train(rows, rate, epochs)
    model = UNTRAINED
    Array.new(epochs) do
      gw = gb = 0.0
      # Array#sum compensates for rounding, so it would give other bits (NUM-2).
      rows.each do |row|
        error = model.probability(row.x) - row.y
        gw += error * row.x
        gb += error
      end
      model = Model.new(model.w - (rate * gw) / rows.size, model.b - (rate * gb) / rows.size)
    end
  end
  # endregion: train

  def final_model(history) = history.last || UNTRAINED

  # A probability at or above the threshold blocks (MODEL-4).
  def score(model, rows, threshold)
    confusion(rows.map(&:y), rows.map { |row| model.probability(row.x) >= threshold })
  end

  def sweep(model, rows, thresholds) = thresholds.map { |threshold| score(model, rows, threshold) }

  # COST-1
  def cost(counts, missed_cost, blocked_cost) = counts.fn * missed_cost + counts.fp * blocked_cost

  # Array#index finds the earliest of equal costs (COST-2).
  def cheapest(thresholds, costs) = thresholds[costs.index(costs.min)]

  # The whole lesson: the lines of each section, in order (LINES-1).
  def sections(
    seed:,
    payments:,
    train:,
    rate:,
    epochs:,
    threshold:,
    thresholds:,
    missed_cost:,
    blocked_cost:,
    exercise_cost:
  )
    rows, order = month_and_order(seed, payments)
    training, test = split(rows, order, train)
    model = final_model(AccuracyLies.train(training, rate, epochs))
    swept = sweep(model, test, thresholds)
    {
      baseline: baseline_lines(rows),
      split: split_lines(training, test),
      model: model_lines(model, score(model, test, threshold)),
      quiz: [precision_and_recall(confusion(QUIZ_LABELS, QUIZ_BLOCKS.map(&:positive?)))],
      sweep: sweep_lines(thresholds, swept),
      cost: cost_lines(thresholds, swept, missed_cost, blocked_cost),
      exercise: cost_lines(thresholds, swept, missed_cost, exercise_cost)
    }
  end

  def baseline_lines(rows)
    frauds = count_frauds(rows)
    accuracy = baseline_accuracy(rows.size, frauds)
    [
      "payments: #{rows.size}, frauds: #{frauds}",
      "“always normal”: accuracy #{percent(accuracy)}, frauds caught: 0 of #{frauds}"
    ]
  end

  def split_lines(training, test)
    [
      "training: #{training.size} payments, #{count_frauds(training)} frauds",
      "test: #{test.size} payments, #{count_frauds(test)} frauds",
      memorising_line("training", memorise(training, training)),
      memorising_line("test", memorise(training, test))
    ]
  end

  def memorising_line(part, counts)
    "memorising on the #{part} set: accuracy #{percent(counts.accuracy)}, " \
      "caught #{counts.tp} of #{counts.frauds}"
  end

  def model_lines(model, counts)
    [
      "w = #{Numerics.fixed(model.w, 4)}, b = #{Numerics.fixed(model.b, 4)}",
      "frauds blocked (TP): #{counts.tp}",
      "honest blocked (FP): #{counts.fp}",
      "frauds missed (FN): #{counts.fn}",
      "honest allowed (TN): #{counts.tn}",
      "accuracy #{percent(counts.accuracy)}, #{precision_and_recall(counts)}"
    ]
  end

  def sweep_lines(thresholds, swept)
    thresholds.zip(swept).map do |threshold, counts|
      "threshold #{Numerics.fixed(threshold, 2)}: " \
        "TP #{counts.tp}, FP #{counts.fp}, FN #{counts.fn} → #{precision_and_recall(counts)}"
    end
  end

  def cost_lines(thresholds, swept, missed_cost, blocked_cost)
    costs = swept.map { |counts| cost(counts, missed_cost, blocked_cost) }
    lines =
      thresholds.zip(swept, costs).map do |threshold, counts, total|
        "threshold #{Numerics.fixed(threshold, 2)}: " \
          "#{counts.fn} × €#{missed_cost} + #{counts.fp} × €#{blocked_cost} = €#{total}"
      end
    lines << "cheapest threshold: #{Numerics.fixed(cheapest(thresholds, costs), 2)}"
  end

  def precision_and_recall(counts)
    "precision #{percent(counts.precision)}, recall #{percent(counts.recall)}"
  end

  def percent(value) = "#{Numerics.fixed(value, 2)}%"
end
