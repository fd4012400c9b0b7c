<?php

/** The request loop and the tokens of the port protocol. */

declare(strict_types=1);

namespace Lockstep\Protocol;

use InvalidArgumentException;
use Throwable;

/** The inputs of one request, read by name and type (WIRE-2). */
final class Request
{
    /** @var array<string, string> */
    private array $values = [];

    /** @param list<string> $words each of the form NAME=VALUE */
    public function __construct(array $words)
    {
        foreach ($words as $word) {
            if (!str_contains($word, '=')) {
                throw new InvalidArgumentException("expected NAME=VALUE, not '{$word}'");
            }
            [$name, $value] = explode('=', $word, 2);
            $this->values[$name] = $value;
        }
    }

    public function int(string $name): int
    {
        return parseInt($this->value($name));
    }

    public function real(string $name): float
    {
        return parseReal($this->value($name));
    }

    public function text(string $name): string
    {
        return rawurldecode($this->value($name));
    }

    /** @return list<int> */
    public function ints(string $name): array
    {
        return array_map(parseInt(...), $this->tokens($name));
    }

    /** @return list<float> */
    public function reals(string $name): array
    {
        return array_map(parseReal(...), $this->tokens($name));
    }

    private function value(string $name): string
    {
        return $this->values[$name] ?? throw new InvalidArgumentException("missing input {$name}");
    }

    /** @return list<string> */
    private function tokens(string $name): array
    {
        // explode() makes one token of an empty string, and empty() would take "0" for no list.
        $value = $this->value($name);
        return $value === '' ? [] : explode(',', $value);
    }
}

function parseInt(string $token): int
{
    if (preg_match('/^-?[0-9]{1,18}$/', $token) !== 1) {
        throw new InvalidArgumentException("not an int: '{$token}'");
    }
    return (int) $token;
}

/** A real travels as its bits (WIRE-1). The format E is a big-endian binary64. */
function parseReal(string $token): float
{
    if (preg_match('/^[0-9a-fA-F]{16}$/', $token) !== 1) {
        throw new InvalidArgumentException("not a real: '{$token}'");
    }
    return unpack('E', hex2bin($token))[1];
}

function token(int|float|bool $value): string
{
    return is_float($value) ? bin2hex(pack('E', $value)) : (string) (int) $value;
}

/**
 * The reply lines for outputs by name (WIRE-3). The PHP type picks the form: a float is a real,
 * an int or a bool is an int, and a string is a line of text. An empty list is left out.
 *
 * @return list<string>
 */
function replyLines(array $outputs): array
{
    $lines = [];
    foreach ($outputs as $name => $output) {
        $values = is_array($output) ? $output : [$output];
        if ($values === []) {
            continue;
        }
        $texts = is_string($values[0]) ? $values : [implode(' ', array_map(token(...), $values))];
        foreach ($texts as $text) {
            $lines[] = "{$name} {$text}";
        }
    }
    return $lines;
}

/**
 * Answers requests until standard input ends (WIRE-4).
 *
 * @param array<string, callable(Request): array> $operations
 */
function serve(array $operations): void
{
    $hello = ['version' => 1, 'operations' => implode(' ', array_keys($operations))];
    $operations['hello'] = fn (): array => $hello;

    while (($line = fgets(STDIN)) !== false) {
        $line = trim($line);
        if ($line === '') {
            continue;
        }
        $words = explode(' ', $line);
        $id = array_shift($words);
        $name = array_shift($words) ?? '';
        try {
            $operation = $operations[$name]
                ?? throw new InvalidArgumentException("unknown operation '{$name}'");
            $reply = [...replyLines($operation(new Request($words))), 'end'];
        } catch (Throwable $error) {
            $reply = ["error {$error->getMessage()}"]; // WIRE-6
        }
        foreach ($reply as $text) {
            fwrite(STDOUT, "@lockstep {$id} {$text}\n");
        }
        fflush(STDOUT);
    }
}
