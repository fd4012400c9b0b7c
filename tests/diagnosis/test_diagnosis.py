import re

import pytest

from diagnosis import real_mistakes as real
from diagnosis.courses import causes
from support import copy_port, lockstep, needs, needs_fma, needs_port, starting

QUICK = {"forward", "two-apart", "precision"}


def sampled(table):
    return [pytest.param(name, marks=[] if name in QUICK else pytest.mark.slow) for name in table]


@pytest.mark.parametrize("name", sampled(real.MISTAKES))
def test_a_real_mistake_is_named(name, tmp_path):
    language, expected, edits = real.MISTAKES[name]
    needs_port(language)
    if "fused" in name:
        needs_fma()
    if "clang" in name:
        needs("clang")
    report = lockstep("check", copy_port(language, tmp_path, *edits), status=1).stdout
    assert causes(report) == expected, report
    assert "cause: or" not in report
    if len(expected) == 1:
        assert len(starting(report, "FAIL")) == 1, report
        assert len(report.splitlines()) <= 40, report


@pytest.mark.parametrize("name", sampled(real.SLIPS))
def test_a_slip_is_named_at_its_stage(name, tmp_path):
    needs_port("js")
    stage, words, *edits = real.SLIPS[name]
    report = lockstep("check", copy_port("js", tmp_path, *edits), status=1).stdout
    (failure,) = starting(report, "FAIL")
    assert f" accuracy-lies/{stage} " in failure
    assert words in starting(report, "cause")[0], report
    assert "new input" in report and "no new input" not in report


@pytest.mark.parametrize("name", sampled(real.UNKNOWN))
def test_an_unknown_mistake_gets_its_stage_and_no_cause(name, tmp_path):
    needs_port("js")
    stage, slip = real.UNKNOWN[name]
    report = lockstep("check", copy_port("js", tmp_path, slip), status=1).stdout
    (failure,) = starting(report, "FAIL")
    assert f" accuracy-lies/{stage} " in failure
    assert not causes(report), report
    assert "no known mistake" in report


@pytest.mark.slow
def test_rounded_weights_found_by_fuzzing_are_not_taken_for_a_lost_sign(tmp_path):
    needs_port("js")
    rounding = (
        real.JS,
        "const results = sweep(model,",
        "model.w = +fixed(model.w, 4); model.b = +fixed(model.b, 4); const results = sweep(model,",
    )
    port = copy_port("js", tmp_path, rounding)
    report = lockstep(
        "fuzz", port, "--stage", "accuracy-lies/lines", "--seed", 1, "--cases", 5000, status=1
    ).stdout
    assert causes(report) <= {"rounded-early"}, report


@pytest.mark.slow
def test_a_failure_that_runs_none_of_an_earlier_ones_code_does_not_follow_from_it(tmp_path):
    needs_port("js")
    by_steps = (real.FURTHER, "(i + 1) / divisor", "(i + 1) * (1 / divisor)")
    report = lockstep("check", copy_port("js", tmp_path, real.NODE_EXP, by_steps), status=1).stdout
    assert len(starting(report, "FAIL")) == 2
    assert causes(report) == {"inexact-exp", "grid-by-steps"}


@pytest.mark.slow
def test_the_python_port_on_math_exp_is_close_and_not_exact(tmp_path):
    port = copy_port("python", tmp_path, real.PYTHON_EXP)
    report = lockstep("check", port, status=1).stdout
    assert " accuracy-lies/exp " in starting(report, "FAIL")[0]
    assert causes(report) == {"platform-exp"}
    assert re.search(r"python +close ", report)


@pytest.mark.slow
def test_a_close_port_passes_check_and_fuzz_at_close(tmp_path):
    needs_port("c")
    port = copy_port("c", tmp_path, real.C_EXP)
    assert re.search(r"c +close ", lockstep("check", "--level", "close", port, status=0).stdout)
    lockstep("fuzz", port, "--level", "close", "--seed", 1, "--cases", 3000, status=0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("expected", "edits"),
    [
        ({"decimal-comma"}, [real.COMMA]),
        ({"shuffle-excludes-own-place"}, real.MISTAKES["u-times-i"][2]),
        ({"decimal-comma", "ascii-look-alikes"}, [real.COMMA, (real.JS, "→", "->")]),
        ({"other-parameter"}, [(real.JS, "seed: 319", "seed: 391")]),
    ],
)
def test_printed_lines_alone_are_diagnosed(expected, edits, tmp_path):
    needs_port("js")
    program = ["node", copy_port("js", tmp_path, *edits) / "main.mjs", "accuracy-lies"]
    done = lockstep(
        "check", "--level", "lines", "--lesson", "accuracy-lies", "--", *program, status=1
    )
    assert causes(done.stdout) == expected, done.stdout


@pytest.mark.slow
def test_a_full_training_shows_its_first_diverging_epoch(tmp_path):
    needs_port("c")
    port = copy_port("c", tmp_path, real.C_EXP)
    report = lockstep("check", port, "--case", "lesson-model", status=1).stdout
    assert "first differs at epoch 91" in report
    assert causes(report) == {"platform-exp"}


def test_one_case_that_fits_a_mistake_by_chance_gets_no_cause(tmp_path):
    needs_port("js")
    port = copy_port("js", tmp_path, (real.JS_NUMERICS, "x.toFixed", "(x - x * 1e-9).toFixed"))
    report = lockstep("check", port, "--case", "fixed-exact-ties", status=1).stdout
    assert starting(report, "FAIL")[0].endswith(" fixed-exact-ties")
    assert not causes(report), report


def test_mistakes_that_fit_the_same_evidence_are_all_listed(tmp_path):
    tie = (
        real.PY_NUMERICS,
        "2 * remainder >= denominator",
        "(2 * remainder, n % 2) > (denominator, 0)",
    )
    port = copy_port("python", tmp_path, tie)
    report = lockstep("check", port, "--stage", "error-table/lines", status=1).stdout
    assert causes(report) == {"half-even-rounding", "near-tie-to-even"}
    assert "cause: or " in report


@pytest.mark.slow
def test_a_lesson_program_that_alone_is_wrong_is_told_so(tmp_path):
    needs_port("js")
    port = copy_port("js", tmp_path, (real.JS, "blockedCost: 10", "blockedCost: 11"))
    report = lockstep("check", port, status=1).stdout
    assert starting(report, "FAIL")[0].endswith("accuracy-lies/program program")
    assert "the lesson program's own parameters" in report
