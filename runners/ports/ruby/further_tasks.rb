# frozen_string_literal: true

require_relative "accuracy_lies"
require_relative "numerics"

# What "accuracy lies" sets as tasks, or mentions in passing.
module FurtherTasks
  Point = Struct.new(:threshold, :precision, :recall, :fpr)

  module_function

  # Each threshold is one division: adding up steps would drift (MORE-1).
  def grid(steps, divisor) = (1..steps).map { |k| Numerics.divide(k, divisor) }

  # The past trains and the future tests (MORE-2).
  def time_split(rows, train_size) = [rows.take(train_size), rows.drop(train_size)]

  # The indexes of the two parts, each with its share of the frauds (MORE-3).
  def stratified_split(rows, order, train_size)
    quota = (2 * AccuracyLies.count_frauds(rows) * train_size + rows.size).div(2 * rows.size)
    room = { 1 => quota, 0 => train_size - quota }
    order.partition do |i|
      room[rows[i].y] -= 1
      room[rows[i].y] >= 0
    end
  end

  # The validation part picks the threshold, so the test part is used only once (MORE-4).
  def validate(model, held_out, validation:, thresholds:, missed_cost:, blocked_cost:)
    swept = AccuracyLies.sweep(model, held_out.take(validation), thresholds)
    costs = swept.map { |counts| AccuracyLies.cost(counts, missed_cost, blocked_cost) }
    cheapest = AccuracyLies.cheapest(thresholds, costs)
    test = AccuracyLies.score(model, held_out.drop(validation), cheapest)
    { costs:, cheapest:, **test.to_h, cost: AccuracyLies.cost(test, missed_cost, blocked_cost) }
  end

  # F1 and balanced accuracy, as fractions (MORE-5).
  def scores(counts)
    precision = Numerics.divide(counts.tp, counts.tp + counts.fp)
    recall = Numerics.divide(counts.tp, counts.frauds)
    specificity = Numerics.divide(counts.tn, counts.honest)
    f1 = ((2.0 * precision) * recall) / (precision + recall)
    { f1:, balanced: (recall + specificity) / 2.0 }
  end

  # One point for each distinct score, highest first, so tied rows move together (MORE-6).
  def curve(scores, labels)
    frauds = labels.count(1)
    honest = labels.count(0)
    ties = scores.zip(labels).group_by(&:first)
    tp = fp = 0
    ties.keys.sort.reverse.map do |threshold|
      tied_labels = ties[threshold].map(&:last)
      tp += tied_labels.count(1)
      fp += tied_labels.count(0)
      precision = Numerics.divide(tp, tp + fp)
      Point.new(threshold, precision, Numerics.divide(tp, frauds), Numerics.divide(fp, honest))
    end
  end

  # Steps under the precision-recall curve, and trapezoids under the ROC curve (MORE-7).
  def areas(points)
    pr_area = roc_area = recall = fpr = 0.0
    points.each do |point|
      pr_area += (point.recall - recall) * point.precision
      roc_area += ((point.fpr - fpr) * (point.recall + recall)) / 2.0
      recall = point.recall
      fpr = point.fpr
    end
    { pr_area:, roc_area: }
  end

  # Above this probability, blocking is expected to cost less than allowing (MORE-8).
  def cost_threshold(missed_cost, blocked_cost)
    Numerics.divide(blocked_cost, blocked_cost + missed_cost)
  end
end
