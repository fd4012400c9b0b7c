# The request loop, and the tokens of requests and replies (WIRE-1 to WIRE-6).
package Protocol;

use v5.36;

use Exporter 'import';
our @EXPORT_OK = qw(ints lines reals serve);

# A request's inputs, by name. The methods for lists return array references.
package Protocol::Request {

    sub new ($class, @words) {
        my %inputs;
        for my $word (@words) {
            my ($name, $value) = $word =~ /\A([^=]+)=(.*)\z/ or die "not NAME=VALUE: $word\n";
            $inputs{$name} = $value;
        }
        return bless \%inputs, $class;
    }

    # Perl would take any text for a number, so each token is checked first.
    my sub parse_integer ($token) {
        $token =~ /\A-?[0-9]+\z/ or die "not an int: $token\n";
        return 0 + $token;
    }

    my sub parse_real ($token) {
        $token =~ /\A[0-9a-fA-F]{16}\z/ or die "not a real: $token\n";
        return unpack 'd>', pack 'H16', $token;
    }

    sub input   ($self, $name) { return $self->{$name} // die "missing input: $name\n" }
    sub tokens  ($self, $name) { return split /,/, $self->input($name), -1 }
    sub integer ($self, $name) { return parse_integer($self->input($name)) }
    sub real    ($self, $name) { return parse_real($self->input($name)) }

    sub integers ($self, $name) {
        return [map { parse_integer($_) } $self->tokens($name)];
    }

    sub reals ($self, $name) {
        return [map { parse_real($_) } $self->tokens($name)];
    }
}

# Each of these three makes the reply lines of one output. A single number is a list of one.
sub ints ($name, @values) {
    return join ' ', $name, @values;
}

sub reals ($name, @values) {
    return join ' ', $name, map { unpack 'H16', pack 'd>', $_ } @values;
}

sub lines ($name, @texts) {
    return map { "$name $_" } @texts;
}

sub answer ($operations, $name = '', @words) {
    return 'version 1', join ' ', 'operations', sort keys %$operations if $name eq 'hello';
    my $operation = $operations->{$name} or die "unknown operation: $name\n";
    return $operation->(Protocol::Request->new(@words));
}

# An operation takes a request and returns its reply lines. If it dies, the reply is `error`.
sub serve (%operations) {
    binmode STDIN, ':encoding(UTF-8)';
    while (my $line = <STDIN>) {
        my ($id, @words) = split ' ', $line;
        next if !defined $id;

        my @reply = eval { (answer(\%operations, @words), 'end') };
        @reply = join ' ', 'error', split ' ', $@ if !@reply;
        say "\@lockstep $id $_" for @reply;
        STDOUT->flush;    # WIRE-4
    }
    return;
}

1;
