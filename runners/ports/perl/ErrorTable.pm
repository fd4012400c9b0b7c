# The worked example of three fraud detectors. A detector is its counts, { tp, fp, fn, tn }.
package ErrorTable;

use v5.36;
use utf8;

use Exporter 'import';
use List::Util qw(reduce zip);

use AccuracyLies qw(accuracy cost precision recall);
use Numerics     qw(NAN divide fixed);

our @EXPORT_OK = qw(choose is_feasible percentages totals);

# region: parameters
my %PARAMETERS = (
    detectors => [
        { tp => 0, fp => 0,  fn => 10, tn => 990 },
        { tp => 8, fp => 20, fn => 2,  tn => 970 },
        { tp => 9, fp => 16, fn => 1,  tn => 974 },
    ],
    miss_cost       => 100,
    alarm_cost      => 1,
    high_alarm_cost => 50,
    capacity        => 26,
);

# endregion: parameters

sub flags ($detector) {
    return $detector->{tp} + $detector->{fp};
}

# TABLE-1
sub totals ($detector) {
    my ($tp, $fp, $fn, $tn) = $detector->@{qw(tp fp fn tn)};
    return (
        frauds    => $tp + $fn,
        honest    => $fp + $tn,
        flags     => flags($detector),
        unflagged => $fn + $tn,
        total     => $tp + $fp + $fn + $tn,
    );
}

# TABLE-2
sub percentages ($detector) {
    my %totals = totals($detector);
    return (
        accuracy  => accuracy($detector),
        precision => precision($detector),
        recall    => recall($detector),
        balanced  => (recall($detector) + divide(100 * $detector->{tn}, $totals{honest})) / 2,
        step      => $totals{frauds} ? 100 / $totals{frauds} : NAN,
    );
}

# region: choose
# Every flag is reviewed, so the flags must fit the capacity (TABLE-3).
sub is_feasible ($detector, $capacity) {
    return flags($detector) <= $capacity;
}

# The index of the cheapest feasible detector, or undef if there is none. The earliest wins a tie.
sub choose ($detectors, $miss_cost, $alarm_cost, $capacity) {
    my @costs    = map  { cost($_, $miss_cost, $alarm_cost) } @$detectors;
    my @feasible = grep { is_feasible($detectors->[$_], $capacity) } keys @$detectors;
    return reduce { $costs[$b] < $costs[$a] ? $b : $a } @feasible;
}

# endregion: choose

# The printed lines (TABLE-4).

use constant SECTIONS => qw(matrices scores costs capacity);

sub name_of ($index) {
    return $index == 0 ? 'baseline' : "model $index";
}

sub matrix_lines ($name, $detector) {
    my ($tp, $fp, $fn, $tn) = $detector->@{qw(tp fp fn tn)};
    my %sum = totals($detector);
    return (
        "$name, fraud: $tp flagged, $fn unflagged, $sum{frauds} in all",
        "$name, honest: $fp flagged, $tn unflagged, $sum{honest} in all",
        "$name, total: $sum{flags} flagged, $sum{unflagged} unflagged, $sum{total} in all",
    );
}

sub score_line ($name, $detector) {
    my %scores = percentages($detector);
    return sprintf '%s: accuracy %s%%, precision %s%%, recall %s%%, balanced %s%%',
      $name, map { fixed($_, 1) } @scores{qw(accuracy precision recall balanced)};
}

sub step_line ($detector) {
    my %scores = percentages($detector);
    return sprintf 'one more miss moves recall by %s points', fixed($scores{step}, 1);
}

sub cost_line ($name, $detector, $miss_cost, $alarm_cost) {
    my $cost = cost($detector, $miss_cost, $alarm_cost);
    return "$name: $detector->{fn} × $miss_cost + $detector->{fp} × $alarm_cost = $cost";
}

sub capacity_line ($name, $detector, $capacity) {
    my $verdict = is_feasible($detector, $capacity) ? 'feasible' : 'infeasible';
    return sprintf '%s: %d flags, room for %d → %s', $name, flags($detector), $capacity, $verdict;
}

# The lines of each of the SECTIONS, by name.
sub sections (%given) {
    my $detectors = $given{detectors};
    my @named     = zip [map { name_of($_) } keys @$detectors], $detectors;
    my $choice    = choose($detectors, @given{qw(miss_cost alarm_cost capacity)});
    return (
        matrices => [map { matrix_lines(@$_) } @named],
        scores   => [(map { score_line(@$_) } @named), step_line($detectors->[0])],
        costs    => [
            (map { cost_line(@$_, @given{qw(miss_cost alarm_cost)}) } @named),
            (map { cost_line(@$_, @given{qw(miss_cost high_alarm_cost)}) } @named),
        ],
        capacity => [
            (map { capacity_line(@$_, $given{capacity}) } @named),
            'choice: ' . (defined $choice ? name_of($choice) : 'none'),
        ],
    );
}

sub lesson_lines () {
    my %sections = sections(%PARAMETERS);
    return map { $sections{$_}->@* } SECTIONS;
}

1;
