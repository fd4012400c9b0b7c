# The tasks that "accuracy lies" sets or mentions in passing (MORE-1 to MORE-8).
package FurtherTasks;

use v5.36;

use Exporter 'import';

use AccuracyLies qw(cheapest cost count_frauds make_month score shuffled_order split_at sweep);
use Numerics     qw(divide);

our @EXPORT_OK = qw(
  areas balanced_accuracy cost_threshold curve_points f1 grid stratified_split time_split validate
);

# Dividing each time keeps rounding errors from adding up (MORE-1).
sub grid ($steps, $divisor) {
    return map { $_ / $divisor } 1 .. $steps;
}

# MORE-2
sub time_split ($seed, $payments, $train_size) {
    return split_at(make_month(Numerics::Generator->new($seed), $payments), $train_size);
}

# Returns the month, and the indexes into it of the training part and the test part (MORE-3).
sub stratified_split ($seed, $payments, $train_size) {
    my $generator = Numerics::Generator->new($seed);
    my $month     = make_month($generator, $payments);
    my $quota     = do {
        use integer;
        (2 * count_frauds($month) * $train_size + $payments) / (2 * $payments);
    };
    my @room = ($train_size - $quota, $quota);    # by label
    my (@training, @test);
    for my $index (shuffled_order($generator, $payments)->@*) {
        if   ($room[$month->[$index]{fraud}]-- > 0) { push @training, $index }
        else                                        { push @test,     $index }
    }
    return $month, \@training, \@test;
}

# The validation part picks the threshold, so the test part is used only once (MORE-4).
sub validate ($model, $held_out, $validation_size, $thresholds, $missed_cost, $blocked_cost) {
    my ($validation, $test) = split_at($held_out, $validation_size);
    my $sweep     = sweep($model, $validation, $thresholds);
    my @costs     = map { cost($_, $missed_cost, $blocked_cost) } @$sweep;
    my $threshold = cheapest($thresholds, \@costs);
    my $counts    = score($model, $test, $threshold);
    return (
        costs    => \@costs,
        cheapest => $threshold,
        counts   => $counts,
        cost     => cost($counts, $missed_cost, $blocked_cost),
    );
}

sub share ($part, $rest) {
    return divide($part, $part + $rest);
}

# MORE-5
sub f1 ($counts) {
    my $precision = share($counts->@{qw(tp fp)});
    my $recall    = share($counts->@{qw(tp fn)});
    return divide(2 * $precision * $recall, $precision + $recall);
}

sub balanced_accuracy ($counts) {
    return (share($counts->@{qw(tp fn)}) + share($counts->@{qw(tn fp)})) / 2;
}

# One point for each distinct score, highest first (MORE-6).
sub curve_points ($scores, $labels) {
    my $frauds = grep { $_ } @$labels;
    my $honest = @$labels - $frauds;
    my @order  = sort { $scores->[$b] <=> $scores->[$a] } keys @$scores;
    my ($tp, $fp) = (0, 0);
    my @points;
    while (defined(my $row = shift @order)) {
        if   ($labels->[$row]) { $tp++ }
        else                   { $fp++ }
        next if @order && $scores->[$order[0]] == $scores->[$row];    # ties move together
        my %point = (
            threshold => $scores->[$row],
            precision => share($tp, $fp),
            recall    => divide($tp, $frauds),
            fpr       => divide($fp, $honest),
        );
        push @points, \%point;
    }
    return @points;
}

# Steps under the PR curve, and trapezoids under the ROC curve (MORE-7).
sub areas (@points) {
    my ($pr_area, $roc_area) = (0, 0);
    my $before = { recall => 0, fpr => 0 };
    for my $point (@points) {
        $pr_area  += ($point->{recall} - $before->{recall}) * $point->{precision};
        $roc_area += ($point->{fpr} - $before->{fpr}) * ($point->{recall} + $before->{recall}) / 2;
        $before = $point;
    }
    return $pr_area, $roc_area;
}

# MORE-8
sub cost_threshold ($missed_cost, $blocked_cost) {
    return share($blocked_cost, $missed_cost);
}

1;
