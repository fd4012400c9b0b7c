# Adapters from protocol requests to the functions of the lessons.
package LessonOperations;

use v5.36;

use List::Util qw(mesh zip);

use AccuracyLies qw(
  accuracy baseline_accuracy cheapest confusion cost count_frauds final_model make_month memorise
  precision probability recall score shuffled_order shuffled_split sweep train
);
use ErrorTable   qw(choose is_feasible percentages totals);
use FurtherTasks qw(
  areas balanced_accuracy cost_threshold curve_points f1 grid stratified_split time_split validate
);
use Numerics ();
use Protocol qw(ints lines reals);

use constant COUNTS => qw(tp fp fn tn);

# Requests and replies hold a list for each field, where the lessons hold a hash for each record.
sub records ($fields, @columns) {
    return [map { +{ mesh $fields, $_ } } zip @columns];
}

sub column ($field, $records) {
    return map { $_->{$field} } @$records;
}

sub read_integers ($request, @names) {
    return map { $request->integer($_) } @names;
}

sub read_records ($request, @names) {
    return records(\@names, map { $request->integers($_) } @names);
}

sub read_rows ($request, $x = 'x', $y = 'y') {
    return records([qw(ratio fraud)], $request->reals($x), $request->integers($y));
}

sub read_counts ($request) {
    return { map { $_ => $request->integer($_) } COUNTS };
}

sub read_model ($request) {
    return { w => $request->real('w'), b => $request->real('b') };
}

sub train_as_requested ($request, $rows) {
    return train($rows, $request->real('rate'), $request->integer('epochs'));
}

sub write_counts ($counts) {
    return map { ints($_ => $counts->{$_}) } COUNTS;
}

sub write_history ($history) {
    return map { reals($_ => column($_, $history)) } qw(w b);
}

sub write_part ($name, $rows) {
    return (
        reals("${name}_x" => column(ratio => $rows)),
        ints("${name}_y"      => column(fraud => $rows)),
        ints("${name}_size"   => scalar @$rows),
        ints("${name}_frauds" => count_frauds($rows)),
    );
}

sub answer_month ($request) {
    my $generator = Numerics::Generator->new($request->integer('seed'));
    my $month     = make_month($generator, $request->integer('payments'));
    return (
        ints('y' => column(fraud => $month)),
        reals('x' => column(ratio => $month)),
        ints(frauds => count_frauds($month)),
        ints(state  => $generator->current_state),
    );
}

sub answer_shuffle ($request) {
    my $generator = Numerics::Generator->new($request->integer('seed'));
    my $month     = make_month($generator, $request->integer('payments'));
    my $order     = shuffled_order($generator, scalar @$month);
    return ints(order => @$order), ints(state => $generator->current_state);
}

sub answer_split ($request) {
    my ($training, $test) = shuffled_split(read_integers($request, qw(seed payments train)));
    return write_part(train => $training), write_part(test => $test);
}

sub answer_confusion ($request) {
    return write_counts(confusion($request->integers('y'), $request->integers('blocked')));
}

sub answer_metrics ($request) {
    my $counts = read_counts($request);
    return (
        reals(accuracy  => accuracy($counts)),
        reals(precision => precision($counts)),
        reals(recall    => recall($counts)),
    );
}

sub answer_baseline ($request) {
    return reals(accuracy => baseline_accuracy(read_integers($request, qw(payments frauds))));
}

sub answer_memorise ($request) {
    return write_counts(memorise(read_rows($request, 'train_x', 'train_y'), read_rows($request)));
}

sub answer_probability ($request) {
    my $model = read_model($request);
    return reals(p => map { probability($model->{w}, $model->{b}, $_) } $request->reals('x')->@*);
}

sub answer_train ($request) {
    return write_history(train_as_requested($request, read_rows($request)));
}

sub answer_fit ($request) {
    my ($training) = shuffled_split(read_integers($request, qw(seed payments train)));
    return write_history(train_as_requested($request, $training));
}

sub answer_sweep ($request) {
    my $sweep = sweep(read_model($request), read_rows($request), $request->reals('thresholds'));
    return map { ints($_ => column($_, $sweep)) } COUNTS;
}

sub answer_cost ($request) {
    my @prices   = read_integers($request, qw(missed_cost blocked_cost));
    my @costs    = map { cost($_, @prices) } read_records($request, qw(fp fn))->@*;
    my $cheapest = cheapest($request->reals('thresholds'), \@costs);
    return ints(costs => @costs), reals(cheapest => $cheapest);
}

sub answer_accuracy_lies ($request) {
    my @integers = qw(seed payments train epochs missed_cost blocked_cost exercise_cost);
    my %sections = AccuracyLies::sections(
        (map { $_ => $request->integer($_) } @integers),
        rate       => $request->real('rate'),
        threshold  => $request->real('threshold'),
        thresholds => $request->reals('thresholds'),
    );
    return map { lines($_ => $sections{$_}->@*) } AccuracyLies::SECTIONS;
}

sub answer_grid ($request) {
    return reals(thresholds => grid(read_integers($request, qw(steps divisor))));
}

sub answer_time_split ($request) {
    my ($training, $test) = time_split(read_integers($request, qw(seed payments train)));
    my $history = train_as_requested($request, $training);
    return (
        ints(train_frauds => count_frauds($training)),
        ints(test_frauds  => count_frauds($test)),
        write_history($history),
        write_counts(score(final_model($history), $test, $request->real('threshold'))),
    );
}

sub answer_stratified_split ($request) {
    my ($month, $training, $test) =
      stratified_split(read_integers($request, qw(seed payments train)));
    return (
        ints(train_rows   => @$training),
        ints(test_rows    => @$test),
        ints(train_frauds => count_frauds([$month->@[@$training]])),
        ints(test_frauds  => count_frauds([$month->@[@$test]])),
    );
}

sub answer_validate ($request) {
    my %result = validate(
        read_model($request), read_rows($request),
        $request->integer('validation'),
        $request->reals('thresholds'),
        read_integers($request, qw(missed_cost blocked_cost)),
    );
    return (
        ints(costs => $result{costs}->@*),
        reals(cheapest => $result{cheapest}),
        write_counts($result{counts}),
        ints(cost => $result{cost}),
    );
}

sub answer_scores ($request) {
    my $counts = read_counts($request);
    return reals(f1 => f1($counts)), reals(balanced => balanced_accuracy($counts));
}

sub answer_curves ($request) {
    my @points = curve_points($request->reals('scores'), $request->integers('y'));
    my ($pr_area, $roc_area) = areas(@points);
    return (
        reals(thresholds => column(threshold => \@points)),
        (map { reals($_ => column($_, \@points)) } qw(precision recall fpr)),
        reals(pr_area  => $pr_area),
        reals(roc_area => $roc_area),
    );
}

sub answer_cost_threshold ($request) {
    my @prices = read_integers($request, qw(missed_cost blocked_cost));
    return reals(threshold => cost_threshold(@prices));
}

sub answer_detector ($request) {
    my $detector = read_counts($request);
    my %totals   = totals($detector);
    my %scores   = percentages($detector);
    return (
        (map { ints($_ => $totals{$_}) } sort keys %totals),
        (map { reals($_ => $scores{$_}) } sort keys %scores),
    );
}

sub answer_choose ($request) {
    my $detectors = read_records($request, qw(tp fp fn));
    my @prices    = read_integers($request, qw(miss_cost alarm_cost));
    my $capacity  = $request->integer('capacity');
    return (
        ints(costs    => map { cost($_, @prices) } @$detectors),
        ints(feasible => map { is_feasible($_, $capacity) ? 1 : 0 } @$detectors),
        ints(choice   => choose($detectors, @prices, $capacity) // -1),
    );
}

sub answer_error_table ($request) {
    my %sections = ErrorTable::sections(
        detectors => read_records($request, COUNTS),
        map { $_ => $request->integer($_) } qw(miss_cost alarm_cost high_alarm_cost capacity),
    );
    return map { lines($_ => $sections{$_}->@*) } ErrorTable::SECTIONS;
}

sub operations () {
    return (
        'month'            => \&answer_month,
        'shuffle'          => \&answer_shuffle,
        'split'            => \&answer_split,
        'confusion'        => \&answer_confusion,
        'metrics'          => \&answer_metrics,
        'baseline'         => \&answer_baseline,
        'memorise'         => \&answer_memorise,
        'probability'      => \&answer_probability,
        'train'            => \&answer_train,
        'fit'              => \&answer_fit,
        'sweep'            => \&answer_sweep,
        'cost'             => \&answer_cost,
        'accuracy-lies'    => \&answer_accuracy_lies,
        'grid'             => \&answer_grid,
        'time-split'       => \&answer_time_split,
        'stratified-split' => \&answer_stratified_split,
        'validate'         => \&answer_validate,
        'scores'           => \&answer_scores,
        'curves'           => \&answer_curves,
        'cost-threshold'   => \&answer_cost_threshold,
        'detector'         => \&answer_detector,
        'choose'           => \&answer_choose,
        'error-table'      => \&answer_error_table,
    );
}

1;
