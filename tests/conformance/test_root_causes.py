"""Which failures are listed, and which only follow."""

import json

import pytest

from support import copy_port, lockstep, needs_port

LESSON = "accuracy-lies.mjs"
WRONG_GENERATOR = "numerics.mjs", "1013904223", "1013904222"
WRONG_BASELINE = (
    LESSON,
    "(100 * (payments - frauds)) / payments",
    "(99 * (payments - frauds)) / payments",
)
WRONG_STEP = LESSON, "b -= (rate * gb)", "b += (rate * gb)"


@pytest.fixture
def results(tmp_path):
    needs_port("js")

    def results(stages, *edits):
        options = [word for stage in stages.split() for word in ("--stage", stage)]
        port = copy_port("js", tmp_path, *edits)
        done = lockstep("check", port, "--format", "json", *options, status=1)
        return json.loads(done.stdout)["subjects"][0]["results"]

    return results


def stages_with(status, results):
    groups = [result["group"].partition("/")[2] for result in results if result["status"] == status]
    return groups if status == "failed" else list(dict.fromkeys(groups))


def test_one_mistake_is_listed_once_and_what_builds_on_it_follows(results):
    found = results("generator month shuffle confusion", WRONG_GENERATOR)
    assert stages_with("failed", found) == ["generator"]
    assert stages_with("follows", found) == ["generator", "month", "shuffle"]
    assert {r["status"] for r in found if r["group"].endswith("confusion")} == {"passed"}


def test_stages_that_do_not_build_on_each_other_are_each_listed(results):
    found = results("generator metrics", WRONG_GENERATOR, WRONG_BASELINE)
    assert stages_with("failed", found) == ["generator", "metrics"]


@pytest.mark.slow
def test_a_long_run_is_plotted_only_under_the_failure_that_it_builds_on(results):
    found = results("metrics training fit", WRONG_BASELINE, WRONG_STEP)
    plots = {
        result["group"].partition("/")[2]: [series["name"] for series in result.get("series", ())]
        for result in found
        if result["status"] == "failed"
    }
    assert plots["metrics"] == []
    assert "b of lesson-model" in plots["training"]
