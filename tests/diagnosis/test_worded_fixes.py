"""Each fix that is worded for one language passes the fixtures when a port follows it."""

import pytest

from lockstep.model.idioms import CODE, Idiom
from lockstep.ports.reference import Reference
from lockstep.suite.suite import Suite
from support import PORTS, ROOT, copy_port, lockstep, needs_port

# The bundled ports are exact, so a fix passes if one of them follows it.
# Words of the fix: {language: the code in its port that follows them}
FOLLOWED = {
    "`% 2 ** 32` or": {"js": "1013904223) % 4294967296"},
    "mask it with": {"java": "1013904223) & 0xffffffffL"},
    "Use uint32_t": {"c": "uint32_t state"},
    "Use std::uint32_t": {"cpp": "std::uint32_t state_"},
    "an unchecked block": {"csharp": "unchecked(State * 1664525"},
    "Use uint32.": {"go": "state uint32"},
    "wrapping_mul": {"rust": "self.state.wrapping_mul("},
    "draw in separate statements": {
        "c": "double kind = draw(generator);",
        "cpp": "const double kind = generator.draw();",
    },
    "Call StrictMath.exp": {"java": "return StrictMath.exp(x)"},
    "-ffp-contract=off": dict.fromkeys(("c", "cpp"), "-ffp-contract=off, -o"),
    "Convert each product": {"go": "float64(m.w*x) + m.b"},
    "not mul_add": {"rust": "self.w * ratio + self.b"},
    "Use a loop with +=": dict.fromkeys(("python", "ruby", "java"), "gw += error * "),
    "Use double": dict.fromkeys(("c", "cpp", "java", "csharp"), "double gw = 0"),
    "Use float64": {"go": "var gw, gb float64"},
    "Use f64": {"rust": "w: f64"},
    "Use plain numbers": {"js": "let gw = 0"},
    "Use /, not //": {"python": "numerator / denominator", "lua": "(100 * part) / whole"},
    "to_f first": {"ruby": "numerator.to_f / denominator"},
    "key on its bytes": {"perl": "pack('d', $_->{ratio}) => 1"},
    "round the text up yourself": {"lua": "decimals(size, digits + 1)"},
    "Pass Locale.ROOT": {"java": "rounded.toPlainString()"},
    "Pass CultureInfo": {"csharp": ".ToString(CultureInfo.InvariantCulture)"},
    "UTF-8 PrintStream": {"java": "new PrintStream(System.out, true, UTF_8)"},
    "UTF8Encoding(false)": {"csharp": "new UTF8Encoding(encoderShouldEmitUTF8Identifier: false)"},
    "sys.stdout.reconfigure": {"python": 'reconfigure(encoding="utf-8")'},
    "binmode STDOUT": {"perl": "binmode STDOUT, ':encoding(UTF-8)'"},
}
# Likewise, with code that the port must not have.
AVOIDED = {"Leave LC_NUMERIC": {"c": "setlocale(", "cpp": "locale("}}

# With one more decimal a tie ends in 25 or 75, but for a half.
C_TIES = """int digits) {
    if (isfinite(x)) {
        char text[400];
        int is_tie = fmod(ldexp(fabs(x), digits + 1), 2) == 1, more = is_tie && digits;
        double size = fabs(x) + (is_tie && !digits ? 0.5 : 0);
        int end = snprintf(text, 400, "%s%.*f", x < 0 ? "-" : "", digits + more, size);
        if (more) { text[end - 1] = 0; text[end - 2]++; }
        return RESULT;
    }
"""
PERL_TIES = """my $tie = POSIX::fmod(ldexp(abs $x, $digits + 1), 2) == 1;
    return $sign . sprintf('%.*f', $digits, abs($x) + $tie / 2) unless $tie && $digits;
    return $sign . sprintf('%.*f', $digits + 1, abs $x) =~ s/(.)5$/$1 + 1/er;
    my ($fraction,"""
RUST_TIES = """if digits == 0 {
        return format!("{sign}{:.0}", size + 0.5);
    } else if digits > 0 {
        let exact = format!("{sign}{size:.*}", digits + 1);
        let last = if exact.ends_with("25") { 3 } else { 8 };
        return format!("{}{last}", &exact[..exact.len() - 2]);
    }
    let n = (scaled"""
PHP_KEYS = "isset(array_flip(array_map(fn ($s) => pack('e', $s), $seen))[pack('e', $x)])"
# Words of the fix: {language: an edit that makes its port follow them}
EDITS = {
    "round the text up yourself": {
        "c": ("numerics.c", "int digits) {", C_TIES.replace("RESULT", 'formatted("%s", text)')),
        "cpp": (
            "numerics.hpp",
            "double x, int digits) {",
            "double x, " + C_TIES.replace("RESULT", "text").replace("isfinite", "std::isfinite"),
        ),
        "perl": ("Numerics.pm", "my ($fraction,", PERL_TIES),
        "rust": ("numerics.rs", "let n = (scaled", RUST_TIES),
    },
    "key on its bytes": {
        "php": ("accuracy_lies.php", "in_array($x, $seen, strict: true)", PHP_KEYS)
    },
    "`>>> 0`": {"js": ("numerics.mjs", "1013904223) % 4294967296", "1013904223) >>> 0")},
    "Use fdiv": {
        "ruby": ("numerics.rb", "numerator.to_f / denominator", "numerator.fdiv(denominator)")
    },
}


def rows(table):
    return [(words, language) for words, by_language in table.items() for language in by_language]


def test_every_worded_fix_is_tried_here():
    with Reference(Suite(ROOT), 60) as reference:
        fixes = {pair for entry in reference.written for pair in entry.fixes.items()}
    idioms = CODE[Idiom.HALF_UP].values()  # test_fixes.py runs these
    tried = [*rows(FOLLOWED), *rows(AVOIDED), *rows(EDITS)]
    untried = [
        (language, fix)
        for language, fix in fixes
        if not any(code in fix for code in idioms)
        and not any(its == language and words in fix for words, its in tried)
    ]
    assert fixes and not untried


def test_the_bundled_ports_follow_their_fixes():
    def has(language, code):
        files = (path for path in (PORTS / language).iterdir() if path.is_file())
        return any(code.encode() in path.read_bytes() for path in files)

    assert [row for row in rows(FOLLOWED) if not has(row[1], FOLLOWED[row[0]][row[1]])] == []
    assert [row for row in rows(AVOIDED) if has(row[1], AVOIDED[row[0]][row[1]])] == []


@pytest.mark.slow
@pytest.mark.parametrize(("words", "language"), rows(EDITS))
def test_a_port_that_is_edited_to_follow_a_fix_passes(words, language, tmp_path):
    needs_port(language)
    lockstep("check", copy_port(language, tmp_path, EDITS[words][language]), status=0)
