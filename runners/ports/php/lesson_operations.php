<?php

/** Thin adapters from requests to the lessons' functions. */

declare(strict_types=1);

namespace Lockstep\LessonOperations;

use Lockstep\AccuracyLies as Lies;
use Lockstep\AccuracyLies\Confusion;
use Lockstep\AccuracyLies\Model;
use Lockstep\AccuracyLies\Payment;
use Lockstep\ErrorTable;
use Lockstep\Numerics\Generator;
use Lockstep\Protocol\Request;

/** @return array<string, callable(Request): array> */
function all(): array
{
    return [
        'month' => month(...),
        'shuffle' => shuffle(...),
        'split' => split(...),
        'confusion' => confusion(...),
        'metrics' => metrics(...),
        'baseline' => baseline(...),
        'memorise' => memorise(...),
        'probability' => probability(...),
        'train' => train(...),
        'fit' => fit(...),
        'sweep' => sweep(...),
        'cost' => cost(...),
        'accuracy-lies' => accuracyLies(...),
        'grid' => grid(...),
        'time-split' => timeSplit(...),
        'stratified-split' => stratifiedSplit(...),
        'validate' => validate(...),
        'scores' => scores(...),
        'curves' => curves(...),
        'cost-threshold' => costThreshold(...),
        'detector' => detector(...),
        'choose' => choose(...),
        'error-table' => errorTable(...),
    ];
}

/** @return list<Payment> */
function readRows(Request $in, string $prefix = ''): array
{
    $payment = fn (float $x, int $y): Payment => new Payment($x, $y);
    return array_map($payment, $in->reals("{$prefix}x"), $in->ints("{$prefix}y"));
}

function readModel(Request $in): Model
{
    return new Model($in->real('w'), $in->real('b'));
}

function readMatrix(Request $in): Confusion
{
    return new Confusion($in->int('tp'), $in->int('fp'), $in->int('fn'), $in->int('tn'));
}

/** One output list for each named property of the objects. */
function columns(array $objects, string ...$names): array
{
    $column = fn (string $name): array => array_column($objects, $name);
    return array_combine($names, array_map($column, $names));
}

function month(Request $in): array
{
    $generator = new Generator($in->int('seed'));
    $rows = Lies\month($generator, $in->int('payments'));
    return [
        ...columns($rows, 'y', 'x'),
        'frauds' => Lies\frauds($rows),
        'state' => $generator->state(),
    ];
}

function shuffle(Request $in): array
{
    $generator = new Generator($in->int('seed'));
    $rows = Lies\month($generator, $in->int('payments'));
    $order = Lies\shuffledOrder($generator, count($rows));
    return ['order' => $order, 'state' => $generator->state()];
}

function split(Request $in): array
{
    [$training, $test] = Lies\split($in->int('seed'), $in->int('payments'), $in->int('train'));
    $outputs = [];
    foreach (['train' => $training, 'test' => $test] as $part => $rows) {
        $outputs["{$part}_x"] = array_column($rows, 'x');
        $outputs["{$part}_y"] = array_column($rows, 'y');
        $outputs["{$part}_size"] = count($rows);
        $outputs["{$part}_frauds"] = Lies\frauds($rows);
    }
    return $outputs;
}

function confusion(Request $in): array
{
    return get_object_vars(Lies\confusion($in->ints('y'), $in->ints('blocked')));
}

function metrics(Request $in): array
{
    $matrix = readMatrix($in);
    return [
        'accuracy' => $matrix->accuracy(),
        'precision' => $matrix->precision(),
        'recall' => $matrix->recall(),
    ];
}

function baseline(Request $in): array
{
    return ['accuracy' => Lies\baseline($in->int('payments'), $in->int('frauds'))];
}

function memorise(Request $in): array
{
    return get_object_vars(Lies\memorise(readRows($in, 'train_'), readRows($in)));
}

function probability(Request $in): array
{
    return ['p' => array_map(readModel($in)->probability(...), $in->reals('x'))];
}

function train(Request $in): array
{
    return columns(Lies\train(readRows($in), $in->real('rate'), $in->int('epochs')), 'w', 'b');
}

function fit(Request $in): array
{
    [$training] = Lies\split($in->int('seed'), $in->int('payments'), $in->int('train'));
    return columns(Lies\train($training, $in->real('rate'), $in->int('epochs')), 'w', 'b');
}

function sweep(Request $in): array
{
    $matrices = Lies\sweep(readModel($in), readRows($in), $in->reals('thresholds'));
    return columns($matrices, 'tp', 'fp', 'fn', 'tn');
}

function cost(Request $in): array
{
    $mistakes = fn (int $fp, int $fn): Confusion => new Confusion(fp: $fp, fn: $fn);
    $matrices = array_map($mistakes, $in->ints('fp'), $in->ints('fn'));
    $costs = Lies\costs($matrices, $in->int('missed_cost'), $in->int('blocked_cost'));
    return ['costs' => $costs, 'cheapest' => Lies\cheapest($in->reals('thresholds'), $costs)];
}

function accuracyLies(Request $in): array
{
    return Lies\lesson(
        seed: $in->int('seed'),
        payments: $in->int('payments'),
        train: $in->int('train'),
        rate: $in->real('rate'),
        epochs: $in->int('epochs'),
        threshold: $in->real('threshold'),
        thresholds: $in->reals('thresholds'),
        missedCost: $in->int('missed_cost'),
        blockedCost: $in->int('blocked_cost'),
        exerciseCost: $in->int('exercise_cost'),
    );
}

function grid(Request $in): array
{
    return ['thresholds' => Lies\grid($in->int('steps'), $in->int('divisor'))];
}

function timeSplit(Request $in): array
{
    [$training, $test] = Lies\timeSplit($in->int('seed'), $in->int('payments'), $in->int('train'));
    $history = Lies\train($training, $in->real('rate'), $in->int('epochs'));
    $matrix = Lies\evaluate(Lies\finalModel($history), $test, $in->real('threshold'));
    return [
        'train_frauds' => Lies\frauds($training),
        'test_frauds' => Lies\frauds($test),
        ...columns($history, 'w', 'b'),
        ...get_object_vars($matrix),
    ];
}

function stratifiedSplit(Request $in): array
{
    $generator = new Generator($in->int('seed'));
    $rows = Lies\month($generator, $in->int('payments'));
    $order = Lies\shuffledOrder($generator, count($rows));
    [$training, $test] = Lies\stratifiedSplit($rows, $order, $in->int('train'));
    return [
        'train_rows' => $training,
        'test_rows' => $test,
        'train_frauds' => Lies\frauds(Lies\pick($rows, $training)),
        'test_frauds' => Lies\frauds(Lies\pick($rows, $test)),
    ];
}

function validate(Request $in): array
{
    $prices = [$in->int('missed_cost'), $in->int('blocked_cost')];
    [$costs, $cheapest, $matrix] = Lies\validate(
        readModel($in),
        readRows($in),
        $in->int('validation'),
        $in->reals('thresholds'),
        ...$prices,
    );
    return [
        'costs' => $costs,
        'cheapest' => $cheapest,
        ...get_object_vars($matrix),
        'cost' => $matrix->cost(...$prices),
    ];
}

function scores(Request $in): array
{
    $matrix = readMatrix($in);
    return ['f1' => Lies\f1($matrix), 'balanced' => Lies\balancedAccuracy($matrix)];
}

function curves(Request $in): array
{
    $points = Lies\curve($in->reals('scores'), $in->ints('y'));
    [$prArea, $rocArea] = Lies\areas($points);
    return [
        'thresholds' => array_column($points, 'threshold'),
        ...columns($points, 'precision', 'recall', 'fpr'),
        'pr_area' => $prArea,
        'roc_area' => $rocArea,
    ];
}

function costThreshold(Request $in): array
{
    return ['threshold' => Lies\costThreshold($in->int('missed_cost'), $in->int('blocked_cost'))];
}

function detector(Request $in): array
{
    $detector = new ErrorTable\Detector(readMatrix($in));
    return [
        'frauds' => $detector->frauds,
        'honest' => $detector->honest,
        'flags' => $detector->flags,
        'unflagged' => $detector->unflagged,
        'total' => $detector->matrix->total(),
        ...metrics($in),
        'balanced' => $detector->balanced(),
        'step' => $detector->step(),
    ];
}

function choose(Request $in): array
{
    $tp = $in->ints('tp');
    $tn = array_fill(0, count($tp), 0); // The request has none, as the choice does not use them.
    $detectors = ErrorTable\detectors($tp, $in->ints('fp'), $in->ints('fn'), $tn);
    $missCost = $in->int('miss_cost');
    $alarmCost = $in->int('alarm_cost');
    $capacity = $in->int('capacity');
    $isFeasible = fn (ErrorTable\Detector $detector): bool => $detector->isFeasible($capacity);
    return [
        'costs' => Lies\costs(array_column($detectors, 'matrix'), $missCost, $alarmCost),
        'feasible' => array_map($isFeasible, $detectors),
        'choice' => ErrorTable\choose($detectors, $missCost, $alarmCost, $capacity) ?? -1,
    ];
}

function errorTable(Request $in): array
{
    return ErrorTable\lesson(
        tp: $in->ints('tp'),
        fp: $in->ints('fp'),
        fn: $in->ints('fn'),
        tn: $in->ints('tn'),
        missCost: $in->int('miss_cost'),
        alarmCost: $in->int('alarm_cost'),
        highAlarmCost: $in->int('high_alarm_cost'),
        capacity: $in->int('capacity'),
    );
}
