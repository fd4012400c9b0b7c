# With no argument, serves the Lockstep protocol. With a lesson's name, prints that lesson.
use v5.36;

use FindBin;
use lib $FindBin::RealBin;

use Numerics qw(exponential fixed);
use Protocol qw(ints lines reals serve);

# region: lessons
use AccuracyLies     ();
use ErrorTable       ();
use LessonOperations ();

# endregion: lessons

sub answer_draws ($request) {
    my $generator = Numerics::Generator->new($request->integer('seed'));
    my (@states, @draws);
    for (1 .. $request->integer('count')) {
        push @draws,  $generator->draw;
        push @states, $generator->current_state;
    }
    return ints(states => @states), reals(draws => @draws);
}

sub answer_exp ($request) {
    return reals(y => map { exponential($_) } $request->reals('x')->@*);
}

sub answer_fixed ($request) {
    my $digits = $request->integer('digits');
    return lines(text => map { fixed($_, $digits) } $request->reals('x')->@*);
}

my %operations = (draws => \&answer_draws, exp => \&answer_exp, fixed => \&answer_fixed);
my %programs;

# region: lessons
%operations = (%operations, LessonOperations::operations());
%programs   = (
    'accuracy-lies' => \&AccuracyLies::lesson_lines,
    'error-table'   => \&ErrorTable::lesson_lines,
);

# endregion: lessons

binmode STDOUT, ':encoding(UTF-8)';    # under every locale (TXT-1)

if (!@ARGV) {
    serve(%operations);
}
elsif (@ARGV == 1 && $programs{ $ARGV[0] }) {
    say for $programs{ $ARGV[0] }->();
}
else {
    say STDERR "unknown argument: @ARGV";
    exit 2;
}
