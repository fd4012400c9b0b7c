<?php

/** "Evaluation: accuracy lies": a fraud model, and why accuracy is the wrong score for it. */

declare(strict_types=1);

namespace Lockstep\AccuracyLies;

use Lockstep\Numerics\Generator;

use function Lockstep\Numerics\exp;
use function Lockstep\Numerics\fixed;

// region: parameters
const PARAMETERS = [
    'seed' => 319,
    'payments' => 4000,
    'train' => 2800,
    'rate' => 1.0,
    'epochs' => 1000,
    'threshold' => 0.5,
    'thresholds' => [0.5, 0.3, 0.1, 0.02],
    'missedCost' => 250,
    'blockedCost' => 10,
    'exerciseCost' => 60,
];
// endregion: parameters

/** A ratio x, and a label y that is 1 for a fraud and 0 for an honest payment. */
final readonly class Payment
{
    public function __construct(public float $x, public int $y)
    {
    }
}

final readonly class Model
{
    public function __construct(public float $w = 0.0, public float $b = 0.0)
    {
    }

    /** The probability of fraud (MODEL-1), by the imported exp() and not PHP's own. */
    public function probability(float $x): float
    {
        return 1.0 / (1.0 + exp(-($this->w * $x + $this->b)));
    }
}

/** The four counts of SCORE-1. */
final readonly class Confusion
{
    public function __construct(
        public int $tp = 0,
        public int $fp = 0,
        public int $fn = 0,
        public int $tn = 0,
    ) {
    }

    public function total(): int
    {
        return $this->tp + $this->fp + $this->fn + $this->tn;
    }

    // region: metrics
    // SCORE-2. fdiv() always gives a float, and NaN for 0 ÷ 0 where `/` would throw (NUM-3).
    public function accuracy(): float
    {
        return fdiv(100 * ($this->tp + $this->tn), $this->total());
    }

    public function precision(): float
    {
        return fdiv(100 * $this->tp, $this->tp + $this->fp);
    }

    public function recall(): float
    {
        return fdiv(100 * $this->tp, $this->tp + $this->fn);
    }
    // endregion: metrics

    /** COST-1. */
    public function cost(int $missedCost, int $blockedCost): int
    {
        return $this->fn * $missedCost + $this->fp * $blockedCost;
    }
}

// region: month
/** @return list<Payment> a month of card payments (DATA-1, DATA-2) */
function month(Generator $generator, int $payments): array
{
    $rows = [];
    for ($i = 0; $i < $payments; $i++) {
        $isFraud = $generator->draw() < 0.01;
        $kind = $generator->draw();
        $u = $generator->draw();
        if ($isFraud) {
            $x = $kind < 0.85 ? 3.0 + 9.0 * $u : 0.3 + $u;
        } else {
            $x = $kind < 0.03 ? 2.5 + 3.5 * $u : (0.2 + $u) + $generator->draw();
        }
        $rows[] = new Payment($x, (int) $isFraud);
    }
    return $rows;
}
// endregion: month

/** @return list<int> the indexes below $count, shuffled from the back (DATA-3) */
function shuffledOrder(Generator $generator, int $count): array
{
    $order = $count > 0 ? range(0, $count - 1) : []; // range(0, -1) would count down.
    for ($i = $count - 1; $i >= 1; $i--) {
        $j = (int) ($generator->draw() * ($i + 1));
        [$order[$i], $order[$j]] = [$order[$j], $order[$i]];
    }
    return $order;
}

/** @return list<Payment> the rows at those indexes */
function pick(array $rows, array $indexes): array
{
    return array_map(fn (int $i): Payment => $rows[$i], $indexes);
}

/** @return array{list<Payment>, list<Payment>} the first $size rows, and the rest */
function cut(array $rows, int $size): array
{
    return [array_slice($rows, 0, $size), array_slice($rows, $size)];
}

/** @return array{list<Payment>, list<Payment>} the training part and the test part (DATA-4) */
function split(int $seed, int $payments, int $train): array
{
    $generator = new Generator($seed);
    $rows = month($generator, $payments);
    return cut(pick($rows, shuffledOrder($generator, $payments)), $train);
}

/** @param list<Payment> $rows */
function frauds(array $rows): int
{
    return array_sum(array_column($rows, 'y'));
}

/** Counts the labels against the blocks (SCORE-1). */
function confusion(array $labels, array $blocked): Confusion
{
    $tp = $fp = $fn = $tn = 0;
    foreach ($labels as $i => $y) {
        if ($blocked[$i]) {
            $y === 1 ? $tp++ : $fp++;
        } else {
            $y === 1 ? $fn++ : $tn++;
        }
    }
    return new Confusion($tp, $fp, $fn, $tn);
}

/** @param callable(float): bool $blocks whether to block a payment, given its ratio */
function score(array $rows, callable $blocks): Confusion
{
    return confusion(array_column($rows, 'y'), array_map($blocks, array_column($rows, 'x')));
}

/** The accuracy of blocking nothing (SCORE-3). */
function baseline(int $payments, int $frauds): float
{
    return fdiv(100 * ($payments - $frauds), $payments);
}

/** Blocks only the ratios of the training part's frauds (SCORE-4). */
function memorise(array $training, array $rows): Confusion
{
    // A list and not a set, because PHP cuts a float to an int when it is used as a key.
    $seen = array_column(array_filter($training, fn (Payment $row): bool => $row->y === 1), 'x');
    return score($rows, fn (float $x): bool => in_array($x, $seen, strict: true));
}

// region: train
/**
 * Full-batch gradient descent (MODEL-2).
 *
 * @param list<Payment> $rows
 * @return list<Model> the model after each epoch
 */
function train(array $rows, float $rate, int $epochs): array
{
    $n = count($rows);
    $model = new Model(0.0, 0.0);
    $history = [];
    for ($epoch = 1; $epoch <= $epochs; $epoch++) {
        $gw = $gb = 0.0;
        foreach ($rows as $row) {
            $error = $model->probability($row->x) - $row->y;
            $gw += $error * $row->x;
            $gb += $error;
        }
        $model = new Model($model->w - ($rate * $gw) / $n, $model->b - ($rate * $gb) / $n);
        $history[] = $model;
    }
    return $history;
}
// endregion: train

/** With no epochs, the model is still w = b = 0 (MODEL-2). */
function finalModel(array $history): Model
{
    return $history[count($history) - 1] ?? new Model();
}

/** A probability at or above the threshold blocks (MODEL-4). */
function evaluate(Model $model, array $rows, float $threshold): Confusion
{
    return score($rows, fn (float $x): bool => $model->probability($x) >= $threshold);
}

/** @return list<Confusion> one for each threshold */
function sweep(Model $model, array $rows, array $thresholds): array
{
    return array_map(fn (float $t): Confusion => evaluate($model, $rows, $t), $thresholds);
}

/** @return list<int> the cost of each confusion matrix */
function costs(array $matrices, int $missedCost, int $blockedCost): array
{
    return array_map(fn (Confusion $m): int => $m->cost($missedCost, $blockedCost), $matrices);
}

/** array_search() finds the first match, so the earliest wins a tie (COST-2). */
function cheapest(array $thresholds, array $costs): float
{
    return $thresholds[array_search(min($costs), $costs, strict: true)];
}

function percent(float $value, int $digits = 2): string
{
    return fixed($value, $digits) . '%';
}

function precisionAndRecall(Confusion $matrix): string
{
    return 'precision ' . percent($matrix->precision()) . ', recall ' . percent($matrix->recall());
}

function baselineLines(int $payments, int $frauds): array
{
    $accuracy = percent(baseline($payments, $frauds));
    return [
        "payments: {$payments}, frauds: {$frauds}",
        "“always normal”: accuracy {$accuracy}, frauds caught: 0 of {$frauds}",
    ];
}

function splitLines(array $training, array $test): array
{
    $sizes = $scores = [];
    foreach (['training' => $training, 'test' => $test] as $name => $rows) {
        $size = count($rows);
        $frauds = frauds($rows);
        $matrix = memorise($training, $rows);
        $accuracy = percent($matrix->accuracy());
        $sizes[] = "{$name}: {$size} payments, {$frauds} frauds";
        $scores[] = "memorising on the {$name} set: accuracy {$accuracy}, "
            . "caught {$matrix->tp} of {$frauds}";
    }
    return [...$sizes, ...$scores];
}

function modelLines(Model $model, Confusion $matrix): array
{
    return [
        'w = ' . fixed($model->w, 4) . ', b = ' . fixed($model->b, 4),
        "frauds blocked (TP): {$matrix->tp}",
        "honest blocked (FP): {$matrix->fp}",
        "frauds missed (FN): {$matrix->fn}",
        "honest allowed (TN): {$matrix->tn}",
        'accuracy ' . percent($matrix->accuracy()) . ', ' . precisionAndRecall($matrix),
    ];
}

function quizLines(): array
{
    $labels = [1, 0, 0, 1, 0, 0, 0, 1, 0, 0];
    $blocked = [1, 1, 0, 0, 0, 1, 0, 1, 0, 0];
    return [precisionAndRecall(confusion($labels, $blocked))];
}

function sweepLines(array $thresholds, array $matrices): array
{
    $lines = [];
    foreach ($matrices as $i => $m) {
        $lines[] = 'threshold ' . fixed($thresholds[$i], 2)
            . ": TP {$m->tp}, FP {$m->fp}, FN {$m->fn} → " . precisionAndRecall($m);
    }
    return $lines;
}

function costLines(array $thresholds, array $matrices, int $missedCost, int $blockedCost): array
{
    $costs = costs($matrices, $missedCost, $blockedCost);
    $lines = [];
    foreach ($matrices as $i => $m) {
        $lines[] = 'threshold ' . fixed($thresholds[$i], 2)
            . ": {$m->fn} × €{$missedCost} + {$m->fp} × €{$blockedCost} = €{$costs[$i]}";
    }
    $lines[] = 'cheapest threshold: ' . fixed(cheapest($thresholds, $costs), 2);
    return $lines;
}

/** @return array<string, list<string>> the lines of each section, in order (LINES-1) */
function lesson(
    int $seed,
    int $payments,
    int $train,
    float $rate,
    int $epochs,
    float $threshold,
    array $thresholds,
    int $missedCost,
    int $blockedCost,
    int $exerciseCost,
): array {
    [$training, $test] = split($seed, $payments, $train);
    $model = finalModel(train($training, $rate, $epochs));
    $matrices = sweep($model, $test, $thresholds);
    return [
        'baseline' => baselineLines($payments, frauds($training) + frauds($test)),
        'split' => splitLines($training, $test),
        'model' => modelLines($model, evaluate($model, $test, $threshold)),
        'quiz' => quizLines(),
        'sweep' => sweepLines($thresholds, $matrices),
        'cost' => costLines($thresholds, $matrices, $missedCost, $blockedCost),
        'exercise' => costLines($thresholds, $matrices, $missedCost, $exerciseCost),
    ];
}
