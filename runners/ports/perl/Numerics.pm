# Arithmetic that gives the same bits in every language: the generator, exp and fixed decimals.
package Numerics;

use v5.36;

use Exporter 'import';
use Math::BigInt;
use POSIX qw(INFINITY NAN frexp isinf isnan ldexp);

our @EXPORT_OK = qw(EXACT_LIMIT NAN divide exponential fixed to_real);

# When both operands happen to be whole, Perl silently works in 64-bit integers, which breaks
# NUM-1 in two ways. Past EXACT_LIMIT the result keeps bits that a real would lose: to_real rounds
# them away. And integers have no -0.0, so 0.0 * -1.0 is 0: do not rely on a computed zero's sign.
use constant EXACT_LIMIT => 2**53;

sub to_real ($number) {
    return unpack 'd', pack 'd', $number;
}

# Perl dies on any division by zero, but 0 / 0 must be NaN (NUM-3).
sub divide ($numerator, $denominator) {
    return $numerator == 0 && $denominator == 0 ? NAN : $numerator / $denominator;
}

package Numerics::Generator {
    use constant MODULUS => 4_294_967_296;

    sub new ($class, $seed) {
        return bless { state => $seed }, $class;
    }

    sub current_state ($self) {
        return $self->{state};
    }

    # GEN-1, GEN-2
    sub draw ($self) {
        $self->{state} = ($self->{state} * 1_664_525 + 1_013_904_223) % MODULUS;
        return $self->{state} / MODULUS;
    }
}

sub from_bits ($hex) {
    return unpack 'd>', pack 'H16', $hex;
}

use constant {
    OVERFLOW  => 709.782712893384,
    UNDERFLOW => -745.1332191019411,
    TINY      => 2**-28,
    NEAR      => from_bits('3fd62e4300000000'),
    FAR       => from_bits('3ff0a2b200000000'),
    INV       => from_bits('3ff71547652b82fe'),
    LN2HI     => from_bits('3fe62e42fee00000'),
    LN2LO     => from_bits('3dea39ef35793c76'),
    P1        => from_bits('3fc555555555553e'),
    P2        => from_bits('bf66c16c16bebd93'),
    P3        => from_bits('3f11566aaf25de2c'),
    P4        => from_bits('bebbbd41c5d26bf1'),
    P5        => from_bits('3e66376972bea4d0'),
};

# The built-in exp is the platform's, whose last bit varies (EXP-1, EXP-2).
sub exponential ($x) {
    my $size = abs $x;
    if (!($size <= OVERFLOW)) {    # one test for the rare cases, NaN among them
        return NAN      if isnan($x);
        return INFINITY if $x > OVERFLOW;
        return 0        if $x < UNDERFLOW;
    }
    return 1 + $x if $size < TINY;

    my $sign = $x < 0 ? -1 : 1;
    my $k =
        $size < NEAR ? 0
      : $size < FAR  ? $sign
      :                int($x * INV + 0.5 * $sign);
    my $hi = $x - $k * LN2HI;
    my $lo = $k * LN2LO;
    my $r  = $hi - $lo;
    my $t  = $r * $r;
    my $c  = $r - $t * (P1 + $t * (P2 + $t * (P3 + $t * (P4 + $t * P5))));
    return ldexp(1 - (($lo - ($r * $c) / (2 - $c)) - $hi), $k);
}

# sprintf sends ties to even, so the rounding is done in big integers (FIX-1, FIX-2).
sub fixed ($x, $digits) {
    return 'NaN' if isnan($x);
    my $sign = $x < 0 ? '-' : '';
    return "${sign}Infinity" if isinf($x);

    # |x| * 10**digits is exactly $scaled * 2**$shift.
    my ($fraction, $exponent) = frexp(abs $x);
    my $scaled = Math::BigInt->new(sprintf '%.0fe%d', ldexp($fraction, 53), $digits);
    my $shift  = $exponent - 53;
    my $n      = $shift >= 0 ? $scaled << $shift : (($scaled >> (-$shift - 1)) + 1) >> 1;

    my $text = sprintf '%0*s', $digits + 1, $n->bstr;
    substr($text, -$digits, 0, '.') if $digits > 0;
    return $sign . $text;
}

1;
