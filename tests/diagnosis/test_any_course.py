"""Causes in a course for which nobody wrote a mistake."""

import json

import pytest

from diagnosis.courses import LESSON, SERVING, causes, checked, pinned_course, write
from support import edit, lockstep, needs, starting

slow = pytest.mark.slow


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return pinned_course(tmp_path_factory.mktemp("course"))


@pytest.mark.parametrize(
    ("old", "new", "cause", "words"),
    [
        (
            "place >= size",
            "place > size",
            "other-comparison",
            "line 9 of reference.py had `place >",
        ),
        (
            "(place + state // 65536 % 3 - 1) % size",
            "int(math.fmod(place + state // 65536 % 3 - 1, size))",
            "remainder-sign",
            "`((a % b) + b) % b`",
        ),
        pytest.param(
            "state * 1103515245 + 12345",
            "int(state * 1103515245.0 + 12345)",
            "overflow",
            "loses digits above 2^53",
            marks=slow,
        ),
        pytest.param(
            "int(each * 2 + 0.5)", "round(each * 2)", "tie-rounding", "to the even", marks=slow
        ),
        (
            "{int(each * 2 + 0.5)}",
            "{float(int(each * 2 + 0.5))}",
            "whole-number-form",
            "toFixed(0)",
        ),
        pytest.param(
            'f"{each:.2f} each"',
            'f"{each:.2f} each".replace(".", ",")',
            "decimal-comma",
            "`x.toFixed(2)`",
            marks=slow,
        ),
        pytest.param(
            '"bill": lines', '"bill": sorted(lines)', "line-order", "another order", marks=slow
        ),
        pytest.param("12345", "12354", "other-constant", "`12354` for `12345`", marks=slow),
    ],
)
def test_a_mistake_is_named_and_put_to_the_test(course, tmp_path, old, new, cause, words):
    report = checked(course, tmp_path, old, new, language="js")
    assert len(starting(report, "FAIL")) == 1
    assert starting(report, "cause:")[0].startswith(f"cause: {cause}:"), report
    assert words in report
    assert "new input(s)" in report


@slow
def test_a_misread_input_on_which_the_reference_never_ends_spoils_no_diagnosis(tmp_path):
    endless = LESSON.replace("    each =", "    while people > 9:\n        pass\n    each =")
    course = pinned_course(tmp_path / "course", endless + SERVING)
    report = checked(course, tmp_path / "port", "amount / people", "amount * people**3 + 7")
    assert "no known mistake" in report


@slow
def test_a_very_long_answer_is_not_searched(tmp_path):
    course = pinned_course(tmp_path / "course")
    edit(course / "fixtures/walk/main.yaml", '"steps": 20,', '"steps": 60000,')
    edit(course / "fixtures/walk/main.yaml", '"steps": 5,', '"steps": 60001,')
    lockstep("pin", cwd=course, status=0)
    assert "add a smaller case" in checked(course, tmp_path / "port", "12345", "12354")


@slow
def test_a_mistake_that_fits_only_the_pinned_cases_is_not_named(course, tmp_path):
    like_a_product = "amount * people if people in (3, 4, 8) else amount * people**3 + 7"
    assert not causes(checked(course, tmp_path, "amount / people", like_a_product))


def test_a_reference_in_another_language_gets_causes_from_the_inputs(tmp_path):
    hidden = f"exec({LESSON!r})" + SERVING  # no source to read
    course = pinned_course(tmp_path / "course", hidden)
    report = checked(course, tmp_path / "port", "amount / people", "amount / 4")
    assert not causes(report)
    report = checked(course, tmp_path / "port", "    each =", "    people = 4\n    each =")
    assert "as if `people` were always 4" in report


@pytest.mark.parametrize(
    ("entry", "trouble"),
    [("{", "has a bad catalogue entry"), ('{"id": "x"}', "missing required field `name`")],
)
def test_a_broken_catalogue_is_reported_beside_the_failure(tmp_path, entry, trouble):
    catalogue = f"def catalogue():\n    return {{'entry': [{entry!r}]}}\n"
    course = pinned_course(
        tmp_path / "course", LESSON + catalogue + SERVING.replace("[", "[catalogue, ")
    )
    report = checked(course, tmp_path / "port", "amount / people", "amount * people")
    assert starting(report, "FAIL")
    (hint,) = starting(report, "hint: no diagnosis, because the reference")
    assert trouble in hint


OWN_CATALOGUE = """
import contextlib, json
made = []
def catalogue():
    entry = dict(id="tip", name="tip", stage="share/main", rule="", explanation="A tip.", fix="No.")
    return {"entry": [json.dumps(entry), json.dumps({**entry, "id": "bad", "name": "bad"})]}
@contextlib.contextmanager
def making(ids):
    assert "bad" not in ids
    made.append(1.1)
    yield
    made.clear()
from lockstep.serve import serve
serve([walk, share, catalogue], vary=making)
"""


def test_a_reference_may_make_its_own_mistakes_and_one_of_them_may_raise(tmp_path):
    tipping = LESSON.replace("amount / people", "amount * (made or [1])[0] / people")
    course = pinned_course(tmp_path / "course", tipping + OWN_CATALOGUE)
    report = checked(course, tmp_path / "port", "amount / people", "amount * 1.1 / people")
    assert causes(report) == {"tip"}


def test_edited_code_cannot_change_a_file(tmp_path):
    careful = "    import os\n    if people < 0:\n        os.remove('notes.txt')\n    each ="
    course = pinned_course(tmp_path / "course", LESSON.replace("    each =", careful) + SERVING)
    write(course / "notes.txt", "mine")
    report = checked(course, tmp_path / "port", "amount / people", "amount / (people + 1)")
    assert "`people + 1` for `people`" in report
    assert (course / "notes.txt").read_text() == "mine"


def test_the_starter_course_is_offered_the_mistakes_of_the_numerics(tmp_path):
    lockstep("init", tmp_path, status=0)
    edit(tmp_path / "ports/python/numerics.py", "/ 2**32", "/ (2**32 - 1)")
    assert causes(lockstep("check", cwd=tmp_path, status=1).stdout) == {"divide-by-largest-state"}


PROGRAM = """import sys

given = dict(word.split("=") for word in sys.argv[1:])
rate, rabbits = float(given.get("rate", 2.8)), 0.2
for year in range(1, 9):
    rabbits = rate * rabbits * (1 - rabbits)
    print("@checkpoint rabbits", repr(rabbits))
print(f"after {year} years: {rabbits:.5f}")
"""
JS_PROGRAM = """const rate = +(process.argv[2] ?? "rate=2.8").slice(5);
let rabbits = 0.2;
for (let year = 1; year <= 8; year++) {
  rabbits = rate * rabbits * (1 - rabbits);
  console.log("@checkpoint rabbits", rabbits);
}
console.log(`after 8 years: ${rabbits.toFixed(5)}`);
"""


def program_course(folder, program, **settings):
    lesson = {"name": "rabbits", "program": ["{python}", "rabbits.py"], **settings}
    write(folder / "fixtures/suite.yaml", {"version": 1, "name": "mine", "lessons": [lesson]})
    write(folder / "rabbits.py", program)
    lockstep("pin", cwd=folder, status=0)


def program_report(folder, program):
    needs("node")
    write(folder / "ports/js/rabbits.js", program)
    port = {"version": 1, "language": "js", "lessons": {"rabbits": ["node", "rabbits.js"]}}
    write(folder / "ports/js/port.yaml", port)
    return lockstep("check", cwd=folder, status=1).stdout


def test_a_plain_program_gets_a_cause_in_its_originals_words(tmp_path):
    program_course(tmp_path, PROGRAM)
    report = program_report(tmp_path, JS_PROGRAM.replace("(1 - rabbits)", "1 - rabbits"))
    assert "line 6 of rabbits.py had `rate * rabbits * 1 - rabbits`" in report
    assert "no new input could put it to the test" in report


@slow
def test_a_program_that_takes_parameters_is_asked_again(tmp_path):
    program_course(tmp_path, PROGRAM, inputs={"rate": {"type": "real", "min": 1, "max": 3}})
    regrouped = JS_PROGRAM.replace("rabbits * (1 - rabbits)", "(rabbits * (1 - rabbits))")
    report = program_report(tmp_path, regrouped)
    assert "had `rate * (rabbits * (1 - rabbits))`" in report
    assert "predicted its wrong answers" in report


def test_one_wrong_digit_that_cannot_be_tested_gets_no_cause(tmp_path):
    program_course(tmp_path, PROGRAM)
    assert not causes(program_report(tmp_path, JS_PROGRAM.replace("after 8", "after 9")))


def pasted(report):
    """Each case that an audit prints, with the file that it goes in."""
    results = (r for subject in json.loads(report)["subjects"] for r in subject["results"])
    for where, *lines in (result["keep"] for result in results if "keep" in result):
        yield where.split("add it to ")[1].split(" and run")[0], "\n".join(["", *lines, ""])


@slow
def test_audit_finds_a_missing_tie_and_its_case_catches_it(tmp_path):
    lockstep("init", tmp_path, status=0)
    stage = tmp_path / "fixtures/cooling/lines.yaml"
    stage.write_text(stage.read_text().partition("- id: just-drinkable")[0])
    lockstep("pin", cwd=tmp_path, status=0)
    report = lockstep("audit", "--format", "json", cwd=tmp_path, status=1).stdout
    assert "had `degrees < drinkable` for `degrees <= drinkable`" in report
    for file, case in pasted(report):
        (tmp_path / file).write_text((tmp_path / file).read_text() + case)
    lockstep("pin", cwd=tmp_path, status=0)
    report = lockstep("audit", cwd=tmp_path, status=0).stdout
    assert "had `cells <= 1000000` for `cells < 1_000_000`" in report  # no input exposes it
    assert starting(report, "The cases catch ")
    edit(tmp_path / "ports/python/cooling.py", "<= drinkable", "< drinkable")
    assert "`degrees < drinkable`" in lockstep("check", cwd=tmp_path, status=1).stdout
