<?php

/** With no argument, serves the protocol. With the name of a lesson, prints that lesson. */

declare(strict_types=1);

namespace Lockstep;

use Lockstep\Protocol\Request;

error_reporting(E_ALL);
ini_set('display_errors', 'stderr');
ini_set('memory_limit', '-1'); // A request can be megabytes long (WIRE-2).

require __DIR__ . '/numerics.php';
require __DIR__ . '/protocol.php';
// region: lessons
require __DIR__ . '/accuracy_lies.php';
require __DIR__ . '/further_tasks.php';
require __DIR__ . '/error_table.php';
require __DIR__ . '/lesson_operations.php';
// endregion: lessons

$operations = [
    'draws' => function (Request $request): array {
        $generator = new Numerics\Generator($request->int('seed'));
        $states = $draws = [];
        for ($left = $request->int('count'); $left > 0; $left--) {
            $draws[] = $generator->draw();
            $states[] = $generator->state();
        }
        return ['states' => $states, 'draws' => $draws];
    },
    'exp' => fn (Request $request): array => [
        'y' => array_map(Numerics\exp(...), $request->reals('x')),
    ],
    'fixed' => fn (Request $request): array => [
        'text' => array_map(
            fn (float $x): string => Numerics\fixed($x, $request->int('digits')),
            $request->reals('x'),
        ),
    ],
];
$lessons = [];

// region: lessons
$operations += LessonOperations\all();
$lessons['accuracy-lies'] = fn (): array => AccuracyLies\lesson(...AccuracyLies\PARAMETERS);
$lessons['error-table'] = fn (): array => ErrorTable\lesson(...ErrorTable\PARAMETERS);
// endregion: lessons

if ($argc === 1) {
    Protocol\serve($operations);
} elseif ($argc === 2 && isset($lessons[$argv[1]])) {
    foreach ($lessons[$argv[1]]() as $section) {
        foreach ($section as $line) {
            echo $line, "\n";
        }
    }
} else {
    fwrite(STDERR, 'unknown lesson: ' . implode(' ', array_slice($argv, 1)) . "\n");
    exit(2);
}
