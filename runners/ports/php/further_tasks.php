<?php

/** The further tasks of "Evaluation: accuracy lies". They print nothing. */

declare(strict_types=1);

namespace Lockstep\AccuracyLies;

use Lockstep\Numerics\Generator;

/** @return list<float> thresholds made by division, since repeated addition drifts (MORE-1) */
function grid(int $steps, int $divisor): array
{
    $thresholds = [];
    for ($k = 1; $k <= $steps; $k++) {
        $thresholds[] = fdiv($k, $divisor); // 50 / 50 would be the int 1.
    }
    return $thresholds;
}

/** @return array{list<Payment>, list<Payment>} the month's start and its end (MORE-2) */
function timeSplit(int $seed, int $payments, int $train): array
{
    return cut(month(new Generator($seed), $payments), $train);
}

/** @return array{list<int>, list<int>} the indexes of the training and the test part (MORE-3) */
function stratifiedSplit(array $rows, array $order, int $train): array
{
    $quota = intdiv(2 * frauds($rows) * $train + count($rows), 2 * count($rows));
    $roomByLabel = [$train - $quota, $quota];
    $training = $test = [];
    foreach ($order as $i) {
        if ($roomByLabel[$rows[$i]->y] > 0) {
            $roomByLabel[$rows[$i]->y]--;
            $training[] = $i;
        } else {
            $test[] = $i;
        }
    }
    return [$training, $test];
}

/**
 * Picks the threshold on the validation part, so that the test part is used once (MORE-4).
 *
 * @return array{list<int>, float, Confusion} the costs, the threshold and its test score
 */
function validate(
    Model $model,
    array $heldOut,
    int $validationSize,
    array $thresholds,
    int $missedCost,
    int $blockedCost,
): array {
    [$validation, $test] = cut($heldOut, $validationSize);
    $costs = costs(sweep($model, $validation, $thresholds), $missedCost, $blockedCost);
    $threshold = cheapest($thresholds, $costs);
    return [$costs, $threshold, evaluate($model, $test, $threshold)];
}

/** A fraction, and NaN whenever TP is 0 (MORE-5). */
function f1(Confusion $m): float
{
    $precision = fdiv($m->tp, $m->tp + $m->fp);
    $recall = fdiv($m->tp, $m->tp + $m->fn);
    return fdiv((2.0 * $precision) * $recall, $precision + $recall);
}

/** A fraction (MORE-5). */
function balancedAccuracy(Confusion $m): float
{
    return (fdiv($m->tp, $m->tp + $m->fn) + fdiv($m->tn, $m->tn + $m->fp)) / 2.0;
}

final readonly class CurvePoint
{
    public function __construct(
        public float $threshold,
        public float $precision,
        public float $recall,
        public float $fpr,
    ) {
    }
}

/** @return list<CurvePoint> one for each distinct score, from the highest down (MORE-6) */
function curve(array $scores, array $labels): array
{
    $frauds = array_sum($labels);
    $honest = count($labels) - $frauds;
    // array_unique() would compare 14-digit strings, so ties are found by sorting.
    array_multisort($scores, SORT_DESC, SORT_NUMERIC, $labels);
    $tp = $fp = 0;
    $points = [];
    foreach ($scores as $i => $score) {
        $labels[$i] === 1 ? $tp++ : $fp++;
        if ($score !== ($scores[$i + 1] ?? null)) {
            $points[] = new CurvePoint(
                threshold: $score,
                precision: fdiv($tp, $tp + $fp),
                recall: fdiv($tp, $frauds),
                fpr: fdiv($fp, $honest),
            );
        }
    }
    return $points;
}

/** @return array{float, float} the step-wise PR area and the ROC area of trapezoids (MORE-7) */
function areas(array $points): array
{
    $prArea = $rocArea = $lastRecall = $lastFpr = 0.0;
    foreach ($points as $point) {
        $prArea += ($point->recall - $lastRecall) * $point->precision;
        $rocArea += (($point->fpr - $lastFpr) * ($point->recall + $lastRecall)) / 2.0;
        $lastRecall = $point->recall;
        $lastFpr = $point->fpr;
    }
    return [$prArea, $rocArea];
}

/** The probability at which blocking and allowing cost the same (MORE-8). */
function costThreshold(int $missedCost, int $blockedCost): float
{
    return fdiv($blockedCost, $blockedCost + $missedCost);
}
