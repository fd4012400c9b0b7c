"""Mistakes in printed lines."""

from collections.abc import Callable

from lockstep.serve.written import Form, Mistake, Variant, each
from lockstep_reference.accuracy_lies import lines
from lockstep_reference.error_table import table

_LOOK_ALIKES = str.maketrans({"“": '"', "”": '"', "→": "->", "×": "x"})


def _rewritten(rewrite: Callable[[str], str]) -> Form:
    def variant(plain: Variant, *arguments: object) -> dict[str, list[str]]:
        return {name: list(map(rewrite, lines)) for name, lines in plain(*arguments).items()}

    return Form({lines.sections: variant, table.sections: variant})


def _transcoded(written_as: str, read_as: str) -> Form:
    return _rewritten(
        lambda line: line.encode(written_as, "replace").decode(read_as, "backslashreplace")
    )


def _exercise_prices_a_miss(plain: Variant, *arguments: object) -> dict[str, list[str]]:
    *rest, _, blocked_cost, exercise_cost = arguments
    mistaken = plain(*rest, exercise_cost, blocked_cost, exercise_cost)
    return {**plain(*arguments), "exercise": mistaken["cost"]}


MISTAKES = [
    Mistake(
        "exercise-prices-a-miss",
        "LINES-1",
        "In the exercise, exercise_cost takes the place of missed_cost.",
        "Keep missed_cost, and put exercise_cost in the place of blocked_cost.",
        each(lines.sections, _exercise_prices_a_miss),
        stage="accuracy-lies/lines",
    ),
    Mistake(
        "mangled-text",
        "TXT-1",
        "Characters outside ASCII are lost or garbled by an encoding other than UTF-8.",
        "Save the source as UTF-8, and write UTF-8 whatever the locale.",
        [
            _transcoded("ascii", "ascii"),
            _transcoded("cp1252", "utf-8"),
            _transcoded("latin-1", "utf-8"),
            _transcoded("utf-8", "latin-1"),
            _transcoded("utf-8", "cp1252"),
            _rewritten(
                lambda line: line.encode().decode("ascii", "replace").replace("\ufffd", "?")
            ),
            _rewritten(lambda line: line.encode().decode("ascii", "replace")),
        ],
        {
            "java": "Compile with -encoding UTF-8, and print through a UTF-8 PrintStream.",
            "csharp": "Write through a StreamWriter with UTF8Encoding(false).",
            "python": 'Call sys.stdout.reconfigure(encoding="utf-8").',
            "perl": "Use both `use utf8` and binmode STDOUT, ':encoding(UTF-8)'.",
        },
        stage="accuracy-lies/lines",
    ),
    Mistake(
        "ascii-look-alikes",
        "TXT-1",
        "Curly quotes, the arrow or the times sign are typed as ASCII look-alikes.",
        "Copy “ ” → × from the spec.",
        [
            _rewritten(lambda line: line.translate(_LOOK_ALIKES)),
            _rewritten(lambda line: line.replace("“", '"').replace("”", '"')),
            _rewritten(lambda line: line.replace("→", "->")),
            _rewritten(lambda line: line.replace("×", "x")),
        ],
        stage="accuracy-lies/lines",
    ),
]
