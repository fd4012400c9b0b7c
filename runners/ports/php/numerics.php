<?php

/** The generator, exp and fixed decimals. For 0 ÷ 0 (NUM-3), PHP has fdiv() where `/` throws. */

declare(strict_types=1);

namespace Lockstep\Numerics;

// The constants of EXP-1 and EXP-2. Each decimal reads back as exactly the bits in the spec.
const OVERFLOW = 709.782712893384;
const UNDERFLOW = -745.1332191019411;
const TINY = 1.0 / (1 << 28);
const NEAR = 0.3465735912322998;
const FAR = 1.0397205352783203;
const INV = 1.4426950408889634;
const LN2HI = 0.6931471803691238;
const LN2LO = 1.9082149292705877e-10;
const P1 = 0.16666666666666602;
const P2 = -0.0027777777777015593;
const P3 = 6.613756321437934e-05;
const P4 = -1.6533902205465252e-06;
const P5 = 4.1381367970572385e-08;

final class Generator
{
    public function __construct(private int $state)
    {
    }

    /** One step, then a real in [0, 1) (GEN-1, GEN-2). The product fits a 64-bit int. */
    public function draw(): float
    {
        $this->state = ($this->state * 1664525 + 1013904223) & 0xffffffff;
        return $this->state / 4294967296.0;
    }

    public function state(): int
    {
        return $this->state;
    }
}

/** The exponential of EXP-1 and EXP-2. PHP's own differs between platforms in the last bit. */
function exp(float $x): float
{
    if (is_nan($x)) {
        return NAN;
    }
    if ($x > OVERFLOW) {
        return INF;
    }
    if ($x < UNDERFLOW) {
        return 0.0;
    }
    $sign = $x < 0.0 ? -1 : 1;
    $size = $sign * $x;
    if ($size < TINY) {
        return 1.0 + $x;
    }
    $k = match (true) {
        $size < NEAR => 0,
        $size < FAR => $sign,
        default => (int) (INV * $x + 0.5 * $sign),
    };
    $hi = $x - $k * LN2HI;
    $lo = $k * LN2LO;
    $r = $hi - $lo;
    $t = $r * $r;
    $c = $r - $t * (P1 + $t * (P2 + $t * (P3 + $t * (P4 + $t * P5))));
    return scale(1.0 - (($lo - ($r * $c) / (2.0 - $c)) - $hi), $k);
}

/** y × 2^k, rounded once (EXP-2). PHP has no ldexp(). */
function scale(float $y, int $k): float
{
    if ($k > -63 && $k < 63) {
        // The usual case, where a shift is much quicker than unpacking bits.
        return $k >= 0 ? $y * (1 << $k) : $y / (1 << -$k);
    }
    return match (true) {
        $k < -1021 => ($y * powerOfTwo($k + 1000)) * powerOfTwo(-1000),
        $k === 1024 => ($y * 2.0) * powerOfTwo(1023),
        default => $y * powerOfTwo($k),
    };
}

/** 2^k for k from -1022 to 1023, made from its bits so as not to rely on the platform's pow(). */
function powerOfTwo(int $k): float
{
    return unpack('E', pack('J', ($k + 1023) << 52))[1];
}

/** FIX-1 and FIX-2. round() and number_format() will not do: they turn 1.005 into 1.01. */
function fixed(float $x, int $digits): string
{
    if (is_nan($x)) {
        return 'NaN';
    }
    $sign = $x < 0.0 ? '-' : '';
    return $sign . (is_infinite($x) ? 'Infinity' : unsignedFixed(abs($x), $digits));
}

/** %F rounds the exact value and, unlike %f, ignores the locale. Only ties need our help. */
function unsignedFixed(float $x, int $digits): string
{
    $isTie = fmod($x * (2 << $digits), 2.0) === 1.0;
    if (!$isTie) {
        return sprintf('%.*F', $digits, $x);
    }
    if ($digits === 0) {
        return sprintf('%.0F', ceil($x));
    }
    // One more decimal shows a tie in full. It ends in 25 or 75, so rounding up never carries.
    $exact = sprintf('%.*F', $digits + 1, $x);
    return substr($exact, 0, -2) . (str_ends_with($exact, '25') ? '3' : '8');
}
