"""The code in a fix does what the fix says, in the real language."""

import math

import pytest

from lockstep.model.idioms import CODE, Idiom, with_idiom
from lockstep.model.values import from_bits
from lockstep.suite.suite import Suite
from support import ROOT, lockstep, needs_port

C_LIKE = "{{ double x = {x}; int d = {d}, a = {a}, b = {b}, m = {m}; "
# language: (a program around "BODY", a statement that sets the variables and prints "CODE")
PROGRAMS = {
    "c": (
        "#include <stdint.h>\n#include <stdio.h>\nint main(void) {\nBODY\n}",
        C_LIKE + 'printf("%.17g\\n", (double) (CODE)); }}',
    ),
    "csharp": (
        "using System;\nusing System.Globalization;\nBODY",
        C_LIKE + "int[] xs = {{1, 2}}; Console.WriteLine(CODE); }}",
    ),
    "go": (
        'package main\nimport ("fmt"; "math/big")\nvar _ big.Rat\nfunc main() {\nBODY\n}',
        "{{ x, d, a, b, m := float64({x}), {d}, {a}, {b}, {m}; _, _, _, _, _ = x, d, a, b, m\n"
        "fmt.Println(CODE) }}",
    ),
    "java": (
        "import java.math.*;\nimport java.util.*;\n"
        "public class Main { public static void main(String[] words) {\nBODY\n} }",
        C_LIKE + "System.out.println(CODE); }}",
    ),
    "javascript": (
        "BODY",
        "{{ const x = {x}, d = {d}, a = {a}, b = {b}, m = {m}, xs = [1, 2]; console.log(CODE); }}",
    ),
    "lua": ("BODY", "x, a, b, xs = {x}, {a}, {b}, {{1, 2}}; print(CODE)"),
    "perl": ("BODY", '($x, $a, $b, @xs) = ({x}, {a}, {b}, 1, 2); print((CODE) . "\\n");'),
    "php": ("<?php\nBODY", '[$x, $a, $b, $xs] = [{x}, {a}, {b}, [1, 2]]; echo CODE, "\\n";'),
    "python": (
        "from decimal import *\nBODY",
        "x, d, a, b, xs = {x}, {d}, {a}, {b}, [1, 2]; print(CODE)",
    ),
    "r": ("BODY", 'x <- {x}; a <- {a}L; b <- {b}L; xs <- 1:2; cat(CODE, "\\n", sep = "")'),
    "ruby": ("BODY", "x, d, a, b, xs = {x}, {d}, {a}, {b}, [1, 2]; puts(CODE)"),
    "rust": (
        "#![allow(unused)]\nfn main() {\nBODY\n}",
        "{{ let (x, a, b, m): (f64, i32, i32, i32) = ({x}, {a}, {b}, {m}); "
        'println!("{{}}", CODE); }}',
    ),
}
PROGRAMS["cpp"] = PROGRAMS["c"]


def trials(idiom):
    """The variables to set, and what must be printed."""
    if idiom is Idiom.HALF_UP:
        for case in Suite(ROOT).cases.values():
            if case.operation.name == "fixed":
                for bits, text in zip(case.inputs["x"], case.expected["text"], strict=True):
                    if math.isfinite(x := abs(from_bits(bits))):
                        yield {"x": x, "d": case.inputs["digits"][0]}, text.lstrip("-")
    else:
        yield from {
            Idiom.DECIMALS: [({"x": 2.5}, "2.50"), ({"x": 1e15}, "1000000000000000.00")],
            Idiom.DIVISION: [({"a": 7, "b": 2}, "3.5")],
            Idiom.REMAINDER: [({"a": -1, "b": 3}, "2"), ({"a": 7, "b": 3}, "1")],
            Idiom.WIDE_PRODUCT: [({"a": 2**31 - 1, "b": 1103515245, "m": 1000}, "515")],
            Idiom.JOINED: [({}, "1, 2")],
        }[idiom]


@pytest.mark.slow
@pytest.mark.parametrize("language", sorted(set().union(*CODE.values())))
def test_each_idiom_prints_what_it_should(language, tmp_path):
    needs_port({"javascript": "js"}.get(language, language))
    program, statement = PROGRAMS[language]
    statements, lines = [], []
    for idiom in (idiom for idiom in Idiom if language in CODE[idiom]):
        code = with_idiom("", idiom, language, decimals=2).removeprefix(", as in `")[:-2]
        for variables, line in trials(idiom):
            filled = statement.format(**{"x": 0.5, "d": 0, "a": 1, "b": 1, "m": 1, **variables})
            if code.startswith("printf"):
                filled = filled.replace('printf("%.17g\\n", (double) (CODE))', 'CODE; puts("")')
            statements.append(filled.replace("CODE", code))
            lines.append(line)
    source, output = program.replace("BODY", "\n".join(statements)), "\n".join(lines)
    (tmp_path / "page.md").write_text(
        f"```{language}\n{source}\n```\n\nOutput\n\n```text\n{output}\n```\n"
    )
    assert " 1 verified" in lockstep("guard", "page.md", cwd=tmp_path, status=0).stdout
