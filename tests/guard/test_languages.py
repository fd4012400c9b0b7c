"""Every language runs, prints UTF-8, and has its errors placed on the page."""

import pytest

from guard.pages import fence, guard, output
from support import needs

# language: (toolchain, blocks). Line 2 of the last block holds `six`, which a test then breaks.
LANGUAGES = {
    "ruby": ("ruby", "six = 1\nf = -> { 7 }", "six = 6", '\nputs "€#{six * f.call}"'),
    "php": (
        "php",
        "<?php $n = 6; function six() { global $n; return $n; }",
        '\necho "€", six() * 7;',
    ),
    "lua": (
        "lua5.4",
        "local six = 4\nlocal function more() six = six + 1 end",
        "more(); six = six + 1",
        '\nprint("€" .. six * 7)',
    ),
    "perl": ("perl", "use strict; my $six = 5;", "$six++;", '\nprint "€", $six * 7, "\\n";'),
    "c": ("gcc", '#include <stdio.h>\nint main(void) { int six = 6; printf("€%d", six * 7); }'),
    "c++": ("g++", '#include <cstdio>\nint main() { int six = 6; std::printf("€%d", six * 7); }'),
    "java": (
        "javac",
        "class Help { static int six = 6; }\npublic class Sum { static int n = Help.six * 7;\n"
        '  public static void main(String[] a) { System.out.println("€" + n); } }',
    ),
    "csharp": ("dotnet", 'var six = 6;\nConsole.WriteLine($"€{six * 7}");'),
    "go": ("go", 'package main; import "fmt"\nfunc main() { six := 6; fmt.Print("€", six * 7) }'),
    "rust": ("rustc", 'fn main() { let six = 6;\nprintln!("€{}", six * 7); }'),
}
QUICK = ("ruby", "php", "lua", "perl", "c")


@pytest.mark.parametrize(
    "language",
    [name if name in QUICK else pytest.param(name, marks=pytest.mark.slow) for name in LANGUAGES],
)
def test_language(tmp_path, language):
    toolchain, *earlier, last = LANGUAGES[language]
    needs(toolchain)
    start = "".join(fence(language, block) for block in earlier)
    broken = "nine".join(last.rsplit("six", 1))
    pages = {
        "right.md": start + fence(language, last) + output("€42"),
        "wrong.md": start + fence(language, last) + output("€41"),
        "broken.md": start + fence(language, broken) + output("€42"),
    }
    guarded = guard(tmp_path, pages, env={"LC_ALL": "C"}, status=1)
    guarded["right.md"].assert_passes()
    assert "+ €42" in guarded["wrong.md"].failures[0]["diff"]
    guarded["broken.md"].assert_fails("failed", start.count("\n") + 3, "nine")
