# frozen_string_literal: true

require_relative "accuracy_lies"
require_relative "numerics"

# A worked example: three detectors judge 1,000 transactions, 10 of them fraud.
module ErrorTable
  # region: parameters
  PARAMETERS = {
    tp: [0, 8, 9],
    fp: [0, 20, 16],
    fn: [10, 2, 1],
    tn: [990, 970, 974],
    miss_cost: 100,
    alarm_cost: 1,
    high_alarm_cost: 50,
    capacity: 26
  }.freeze
  # endregion: parameters

  # A confusion matrix with the rest of its totals (TABLE-1) and two more scores (TABLE-2).
  class Detector < AccuracyLies::Confusion
    def flags = tp + fp
    def unflagged = fn + tn
    def balanced = (recall + Numerics.divide(100 * tn, honest)) / 2.0

    # How far one more miss moves recall. Left alone, 100.0 / 0 would be Infinity.
    def step = frauds.zero? ? Float::NAN : Numerics.divide(100, frauds)
  end

  module_function

  # Takes a list for each count, in the order tp, fp, fn, tn.
  def detectors(*lists) = lists.transpose.map { |counts| Detector.new(*counts) }

  # region: choose
  def cost(detector, miss_cost, alarm_cost) = detector.fn * miss_cost + detector.fp * alarm_cost

  # Every flag is reviewed, the true ones too.
  def feasible?(detector, capacity) = detector.flags <= capacity

  # The index of the cheapest feasible detector, the earliest on a tie, or nil (TABLE-3).
  def choose(detectors, miss_cost, alarm_cost, capacity)
    candidates = detectors.each_index.select { |i| feasible?(detectors[i], capacity) }
    candidates.min_by { |i| [cost(detectors[i], miss_cost, alarm_cost), i] }
  end
  # endregion: choose

  # The whole lesson: the lines of each section, in order (TABLE-4).
  def sections(tp:, fp:, fn:, tn:, miss_cost:, alarm_cost:, high_alarm_cost:, capacity:)
    all = detectors(tp, fp, fn, tn)
    {
      matrices: matrix_lines(all),
      scores: score_lines(all),
      costs: cost_lines(all, miss_cost, alarm_cost) + cost_lines(all, miss_cost, high_alarm_cost),
      capacity: capacity_lines(all, capacity, choose(all, miss_cost, alarm_cost, capacity))
    }
  end

  def matrix_lines(detectors)
    detectors.each_with_index.flat_map do |d, i|
      [
        "#{label(i)}, fraud: #{d.tp} flagged, #{d.fn} unflagged, #{d.frauds} in all",
        "#{label(i)}, honest: #{d.fp} flagged, #{d.tn} unflagged, #{d.honest} in all",
        "#{label(i)}, total: #{d.flags} flagged, #{d.unflagged} unflagged, #{d.total} in all"
      ]
    end
  end

  def score_lines(detectors)
    lines =
      detectors.map.with_index do |d, i|
        "#{label(i)}: accuracy #{percent(d.accuracy)}, precision #{percent(d.precision)}, " \
          "recall #{percent(d.recall)}, balanced #{percent(d.balanced)}"
      end
    lines << "one more miss moves recall by #{Numerics.fixed(detectors.first.step, 1)} points"
  end

  def cost_lines(detectors, miss_cost, alarm_cost)
    detectors.map.with_index do |d, i|
      total = cost(d, miss_cost, alarm_cost)
      "#{label(i)}: #{d.fn} × #{miss_cost} + #{d.fp} × #{alarm_cost} = #{total}"
    end
  end

  def capacity_lines(detectors, capacity, choice)
    lines =
      detectors.map.with_index do |d, i|
        verdict = feasible?(d, capacity) ? "feasible" : "infeasible"
        "#{label(i)}: #{d.flags} flags, room for #{capacity} → #{verdict}"
      end
    lines << "choice: #{choice ? label(choice) : "none"}"
  end

  def label(index) = index.zero? ? "baseline" : "model #{index}"

  def percent(value) = "#{Numerics.fixed(value, 1)}%"
end
