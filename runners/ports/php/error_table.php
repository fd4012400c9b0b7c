<?php

/** The worked example of three detectors: their matrices, scores and costs, and the choice. */

declare(strict_types=1);

namespace Lockstep\ErrorTable;

use Lockstep\AccuracyLies\Confusion;

use function Lockstep\AccuracyLies\percent;
use function Lockstep\Numerics\fixed;

// region: parameters
const PARAMETERS = [
    'tp' => [0, 8, 9],
    'fp' => [0, 20, 16],
    'fn' => [10, 2, 1],
    'tn' => [990, 970, 974],
    'missCost' => 100,
    'alarmCost' => 1,
    'highAlarmCost' => 50,
    'capacity' => 26,
];
// endregion: parameters

/** A confusion matrix with its totals (TABLE-1) and further scores (TABLE-2). */
final readonly class Detector
{
    public int $frauds;
    public int $honest;
    public int $flags;
    public int $unflagged;

    public function __construct(public Confusion $matrix)
    {
        $this->frauds = $matrix->tp + $matrix->fn;
        $this->honest = $matrix->fp + $matrix->tn;
        $this->flags = $matrix->tp + $matrix->fp;
        $this->unflagged = $matrix->fn + $matrix->tn;
    }

    public function balanced(): float
    {
        return ($this->matrix->recall() + fdiv(100 * $this->matrix->tn, $this->honest)) / 2.0;
    }

    /** How far one more miss moves recall. */
    public function step(): float
    {
        return $this->frauds === 0 ? NAN : 100.0 / $this->frauds;
    }

    /** Every flag is reviewed, so the flags must fit the capacity (TABLE-3). */
    public function isFeasible(int $capacity): bool
    {
        return $this->flags <= $capacity;
    }
}

/** @return list<Detector> one for each place in the lists */
function detectors(array $tp, array $fp, array $fn, array $tn): array
{
    $detector = fn (int ...$counts): Detector => new Detector(new Confusion(...$counts));
    return array_map($detector, $tp, $fp, $fn, $tn);
}

// region: choose
/** The index of the cheapest feasible detector, if any. The earliest wins a tie (TABLE-3). */
function choose(array $detectors, int $missCost, int $alarmCost, int $capacity): ?int
{
    $costs = [];
    foreach ($detectors as $i => $detector) {
        if ($detector->isFeasible($capacity)) {
            $costs[$i] = $detector->matrix->cost($missCost, $alarmCost);
        }
    }
    return $costs === [] ? null : array_search(min($costs), $costs, strict: true);
}
// endregion: choose

function name(int $index): string
{
    return $index === 0 ? 'baseline' : "model {$index}";
}

function matrixLines(array $detectors): array
{
    $lines = [];
    foreach ($detectors as $i => $d) {
        $table = [
            'fraud' => [$d->matrix->tp, $d->matrix->fn, $d->frauds],
            'honest' => [$d->matrix->fp, $d->matrix->tn, $d->honest],
            'total' => [$d->flags, $d->unflagged, $d->matrix->total()],
        ];
        foreach ($table as $row => [$flagged, $unflagged, $all]) {
            $lines[] = name($i)
                . ", {$row}: {$flagged} flagged, {$unflagged} unflagged, {$all} in all";
        }
    }
    return $lines;
}

function scoreLines(array $detectors): array
{
    $lines = [];
    foreach ($detectors as $i => $detector) {
        $lines[] = name($i)
            . ': accuracy ' . percent($detector->matrix->accuracy(), 1)
            . ', precision ' . percent($detector->matrix->precision(), 1)
            . ', recall ' . percent($detector->matrix->recall(), 1)
            . ', balanced ' . percent($detector->balanced(), 1);
    }
    $lines[] = 'one more miss moves recall by ' . fixed($detectors[0]->step(), 1) . ' points';
    return $lines;
}

function costLines(array $detectors, int $missCost, int $alarmCost): array
{
    $lines = [];
    foreach (array_column($detectors, 'matrix') as $i => $m) {
        $cost = $m->cost($missCost, $alarmCost);
        $lines[] = name($i) . ": {$m->fn} × {$missCost} + {$m->fp} × {$alarmCost} = {$cost}";
    }
    return $lines;
}

function capacityLines(array $detectors, int $missCost, int $alarmCost, int $capacity): array
{
    $lines = [];
    foreach ($detectors as $i => $detector) {
        $verdict = $detector->isFeasible($capacity) ? 'feasible' : 'infeasible';
        $lines[] = name($i) . ": {$detector->flags} flags, room for {$capacity} → {$verdict}";
    }
    $choice = choose($detectors, $missCost, $alarmCost, $capacity);
    $lines[] = 'choice: ' . ($choice === null ? 'none' : name($choice));
    return $lines;
}

/** @return array<string, list<string>> the lines of each section, in order (TABLE-4) */
function lesson(
    array $tp,
    array $fp,
    array $fn,
    array $tn,
    int $missCost,
    int $alarmCost,
    int $highAlarmCost,
    int $capacity,
): array {
    $detectors = detectors($tp, $fp, $fn, $tn);
    return [
        'matrices' => matrixLines($detectors),
        'scores' => scoreLines($detectors),
        'costs' => [
            ...costLines($detectors, $missCost, $alarmCost),
            ...costLines($detectors, $missCost, $highAlarmCost),
        ],
        'capacity' => capacityLines($detectors, $missCost, $alarmCost, $capacity),
    ];
}
