# "Evaluation: accuracy lies": a month of payments, a fraud model, and the scores that judge it.
#
# A row is { ratio, fraud }, a model is { w, b }, and counts are { tp, fp, fn, tn }.
package AccuracyLies;

use v5.36;
use utf8;

use Exporter 'import';
use List::Util qw(reduce zip);

use Numerics qw(EXACT_LIMIT divide exponential fixed to_real);

our @EXPORT_OK = qw(
  accuracy baseline_accuracy cheapest confusion cost count_frauds final_model make_month memorise
  precision probability recall score shuffled_order shuffled_split split_at sweep train
);

# region: parameters
my %PARAMETERS = (
    seed          => 319,
    payments      => 4000,
    train         => 2800,
    rate          => 1,
    epochs        => 1000,
    threshold     => 0.5,
    thresholds    => [0.5, 0.3, 0.1, 0.02],
    missed_cost   => 250,
    blocked_cost  => 10,
    exercise_cost => 60,
);

# endregion: parameters

# region: month
# Most frauds are large, and so are a few honest payments (DATA-2).
sub draw_ratio ($generator, $fraud) {
    my $kind = $generator->draw;
    my $u    = $generator->draw;
    return $kind < 0.85 ? 3 + 9 * $u     : 0.3 + $u if $fraud;
    return $kind < 0.03 ? 2.5 + 3.5 * $u : (0.2 + $u) + $generator->draw;
}

# About one payment in a hundred is a fraud (DATA-1).
sub make_month ($generator, $payments) {
    my @month;
    for (1 .. $payments) {
        my $fraud = $generator->draw < 0.01 ? 1 : 0;
        push @month, { fraud => $fraud, ratio => draw_ratio($generator, $fraud) };
    }
    return \@month;
}

# endregion: month

sub count_frauds ($rows) {
    return scalar grep { $_->{fraud} } @$rows;
}

# DATA-3
sub shuffled_order ($generator, $count) {
    my @order = (0 .. $count - 1);
    for my $i (reverse 1 .. $#order) {
        my $j = int($generator->draw * ($i + 1));
        @order[$i, $j] = @order[$j, $i];
    }
    return \@order;
}

sub split_at ($rows, $size) {
    return [$rows->@[0 .. $size - 1]], [$rows->@[$size .. $#$rows]];
}

# The training part and the test part of a month (DATA-4).
sub shuffled_split ($seed, $payments, $train_size) {
    my $generator = Numerics::Generator->new($seed);
    my $month     = make_month($generator, $payments);
    my $order     = shuffled_order($generator, $payments);
    return split_at([$month->@[@$order]], $train_size);
}

# SCORE-1
sub confusion ($labels, $blocks) {
    my %counts = (tp => 0, fp => 0, fn => 0, tn => 0);
    for my $pair (zip $labels, $blocks) {
        my ($fraud, $blocked) = @$pair;
        if   ($blocked) { $counts{ $fraud ? 'tp' : 'fp' }++ }
        else            { $counts{ $fraud ? 'fn' : 'tn' }++ }
    }
    return \%counts;
}

# region: metrics
# Multiply first, then divide: the other order rounds differently (SCORE-2).
sub accuracy ($counts) {
    my ($tp, $fp, $fn, $tn) = $counts->@{qw(tp fp fn tn)};
    return divide(100 * ($tp + $tn), $tp + $fp + $fn + $tn);
}

sub precision ($counts) {
    return divide(100 * $counts->{tp}, $counts->{tp} + $counts->{fp});
}

sub recall ($counts) {
    return divide(100 * $counts->{tp}, $counts->{tp} + $counts->{fn});
}

# endregion: metrics

# SCORE-3
sub baseline_accuracy ($payments, $frauds) {
    return divide(100 * ($payments - $frauds), $payments);
}

# The keys are bits, because a number used as a hash key keeps only 15 digits (SCORE-4).
sub memorise ($training, $rows) {
    my %seen   = map { pack('d', $_->{ratio}) => 1 } grep { $_->{fraud} } @$training;
    my @blocks = map { exists $seen{ pack 'd', $_->{ratio} } } @$rows;
    return confusion([map { $_->{fraud} } @$rows], \@blocks);
}

# MODEL-1. to_real undoes Perl's integer arithmetic (NUM-1); testing first spares a slow call.
sub probability ($weight, $bias, $x) {
    my $product = $weight * $x;
    $product = to_real($product) if abs($product) >= EXACT_LIMIT;
    return 1 / (1 + exponential(-($product + $bias)));
}

# region: train
# Full-batch gradient descent. Returns the model after each epoch (MODEL-2).
# to_real rounds where Perl might have kept an exact 64-bit integer (NUM-1).
sub train ($rows, $rate, $epochs) {
    my ($weight, $bias) = (0, 0);
    my @history;
    for (1 .. $epochs) {
        my ($gw, $gb) = (0, 0);
        for my $row (@$rows) {
            my $error = probability($weight, $bias, $row->{ratio}) - $row->{fraud};
            $gw += $error * $row->{ratio};
            $gb += $error;
            $gw = to_real($gw) if abs($gw) >= EXACT_LIMIT;
        }
        $weight = to_real($weight - to_real(to_real($rate * $gw) / @$rows));
        $bias   = to_real($bias - to_real(to_real($rate * $gb) / @$rows));
        push @history, { w => $weight, b => $bias };
    }
    return \@history;
}

# endregion: train

sub final_model ($history) {
    return $history->[-1] // { w => 0, b => 0 };
}

# The counts at each threshold (MODEL-4).
sub sweep ($model, $rows, $thresholds) {
    my @labels        = map { $_->{fraud} } @$rows;
    my @probabilities = map { probability($model->{w}, $model->{b}, $_->{ratio}) } @$rows;
    my @counts;
    for my $threshold (@$thresholds) {
        push @counts, confusion(\@labels, [map { $_ >= $threshold } @probabilities]);
    }
    return \@counts;
}

sub score ($model, $rows, $threshold) {
    return sweep($model, $rows, [$threshold])->[0];
}

# COST-1
sub cost ($counts, $missed_cost, $blocked_cost) {
    return $counts->{fn} * $missed_cost + $counts->{fp} * $blocked_cost;
}

# The earliest threshold wins a tie (COST-2).
sub cheapest ($thresholds, $costs) {
    my $best = reduce { $costs->[$b] < $costs->[$a] ? $b : $a } keys @$costs;
    return $thresholds->[$best];
}

# The printed lines (LINES-1).

use constant SECTIONS => qw(baseline split model quiz sweep cost exercise);

sub percent ($value) {
    return fixed($value, 2) . '%';
}

sub precision_and_recall ($counts) {
    return sprintf 'precision %s, recall %s', percent(precision($counts)), percent(recall($counts));
}

sub baseline_lines ($payments, $frauds) {
    my $accuracy = percent(baseline_accuracy($payments, $frauds));
    return (
        "payments: $payments, frauds: $frauds",
        "“always normal”: accuracy $accuracy, frauds caught: 0 of $frauds",
    );
}

sub split_lines ($training, $test) {
    my (@sizes, @scores);
    for my $part ([training => $training], [test => $test]) {
        my ($name, $rows) = @$part;
        my $frauds = count_frauds($rows);
        my $counts = memorise($training, $rows);
        push @sizes, sprintf '%s: %d payments, %d frauds', $name, scalar @$rows, $frauds;
        push @scores, sprintf 'memorising on the %s set: accuracy %s, caught %d of %d',
          $name, percent(accuracy($counts)), $counts->{tp}, $frauds;
    }
    return @sizes, @scores;
}

sub model_lines ($model, $counts) {
    return (
        sprintf('w = %s, b = %s', fixed($model->{w}, 4), fixed($model->{b}, 4)),
        "frauds blocked (TP): $counts->{tp}",
        "honest blocked (FP): $counts->{fp}",
        "frauds missed (FN): $counts->{fn}",
        "honest allowed (TN): $counts->{tn}",
        sprintf('accuracy %s, %s', percent(accuracy($counts)), precision_and_recall($counts)),
    );
}

sub quiz_line () {
    my @labels = (1, 0, 0, 1, 0, 0, 0, 1, 0, 0);
    my @blocks = (1, 1, 0, 0, 0, 1, 0, 1, 0, 0);
    return precision_and_recall(confusion(\@labels, \@blocks));
}

sub sweep_line ($threshold, $counts) {
    return sprintf 'threshold %s: TP %d, FP %d, FN %d → %s',
      fixed($threshold, 2), $counts->@{qw(tp fp fn)}, precision_and_recall($counts);
}

sub cost_lines ($thresholds, $sweep, $missed_cost, $blocked_cost) {
    my @costs = map { cost($_, $missed_cost, $blocked_cost) } @$sweep;
    my @lines;
    for my $i (keys @costs) {
        my ($fn, $fp) = $sweep->[$i]->@{qw(fn fp)};
        push @lines, sprintf 'threshold %s: %d × €%d + %d × €%d = €%d',
          fixed($thresholds->[$i], 2), $fn, $missed_cost, $fp, $blocked_cost, $costs[$i];
    }
    return @lines, 'cheapest threshold: ' . fixed(cheapest($thresholds, \@costs), 2);
}

# The lines of each of the SECTIONS, by name.
sub sections (%given) {
    my ($training, $test) = shuffled_split(@given{qw(seed payments train)});
    my $thresholds = $given{thresholds};
    my $model      = final_model(train($training, @given{qw(rate epochs)}));
    my $sweep      = sweep($model, $test, $thresholds);
    return (
        baseline => [baseline_lines($given{payments}, count_frauds([@$training, @$test]))],
        split    => [split_lines($training, $test)],
        model    => [model_lines($model, score($model, $test, $given{threshold}))],
        quiz     => [quiz_line()],
        sweep    => [map { sweep_line(@$_) } zip $thresholds, $sweep],
        cost     => [cost_lines($thresholds, $sweep, @given{qw(missed_cost blocked_cost)})],
        exercise => [cost_lines($thresholds, $sweep, @given{qw(missed_cost exercise_cost)})],
    );
}

sub lesson_lines () {
    my %sections = sections(%PARAMETERS);
    return map { $sections{$_}->@* } SECTIONS;
}

1;
