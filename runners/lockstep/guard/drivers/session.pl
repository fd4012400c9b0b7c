# Runs a page's Perl blocks. Arguments: the mark, then a file per block.
# Each block ends by evaluating the next, which therefore sees its `my` variables.
package Lockstep;
($mark, @files) = splice @ARGV;
$| = 1;
open $stdout, ">&", STDOUT;
open $stderr, ">&", STDERR;

sub next_block {
    local ($/, $_, $.);
    if ($started++) { STDOUT->flush unless $|; syswrite $_, "$mark\n" for $stdout, $stderr }
    my $file = shift @files // return "";
    open my $source, "<", $file or die "$file: $!";
    my $code = <$source> =~ s/^__END__\b.*//msr;
    utf8::decode($code) if $utf8 ||= $code =~ /^\s*use utf8\b/m;
    return qq{#line 1 "$file"\n$code\n;eval Lockstep::next_block(); Lockstep::check();};
}

sub check { if ($@) { print STDERR $@; exit 1 } }

package main;
eval Lockstep::next_block();
Lockstep::check();
