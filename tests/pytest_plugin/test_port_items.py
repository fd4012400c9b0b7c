import shutil

import pytest

from support import PORTS, ROOT, edit, lockstep

READINGS = ["cooling/readings/lesson-readings", "cooling/readings/iced-tea"]
LINES = ["cooling/lines/lesson-lines", "cooling/lines/never-drinkable"]
PROGRAMS = ["doubling/program/program", "cooling/program/program"]
NEW = ["cooling/readings/new:readings", "cooling/lines/new:cooling"]
EVERY = {*READINGS, *LINES, *PROGRAMS, *NEW, "exit"}


@pytest.fixture
def course(tmp_path):
    """The frozen one, as these tests name each of its cases."""
    return shutil.copytree(ROOT / "tests/first_release/course", tmp_path / "course")


@pytest.fixture
def port(course):
    edit(course / "pytest.ini", "lockstep_pages = docs", "")
    return course / "ports" / "python"


def append(path, text):
    path.write_text(f"{path.read_text()}{text}\n")


def count_starts(port):
    edit(port / "main.py", "serve({", "open('starts', 'a').write('x')\nserve({")
    return lambda: len((port / "starts").read_text())


def know(port, case):
    append(port / "port.yaml", f"known_failures: [{{case: {case}, reason: not yet}}]")


def test_each_case_is_an_item_and_the_port_starts_once(port, run_pytest):
    starts = count_starts(port)
    done = run_pytest()
    assert (done.status, set(done.named("passed")), starts()) == (0, EVERY, 1)


def test_collecting_starts_nothing(port, run_pytest):
    count_starts(port)
    assert "ports/python/port.yaml::exit" in run_pytest("--collect-only", "-q").output
    assert not (port / "starts").exists()


@pytest.mark.slow
def test_each_worker_starts_the_port_at_most_once(port, run_pytest):
    starts = count_starts(port)
    edit(port / "doubling.py", "* 2", "* 3")
    done = run_pytest("-n", "2")
    assert done.named("failure") == PROGRAMS[:1]
    assert set(done.outcomes) == EVERY
    assert starts() <= 2


@pytest.mark.slow
def test_a_failure_reads_as_on_the_command_line(course, port, run_pytest):
    starts = count_starts(port)
    edit(port / "cooling.py", "- 0.5", "- 0.25")
    done = run_pytest()
    assert set(done.named("failure")) == {*READINGS, *LINES, PROGRAMS[1]}
    assert starts() == 1
    printed = lockstep("check", cwd=course, status=1).stdout
    (root,) = [name for name, text in done.texts.items() if text in printed]
    assert "rule: COOL-1" in done.texts[root]
    assert f"hint: first mend {root}" in done.texts[LINES[0]]
    assert done.texts[root] not in done.texts[LINES[0]]

    alone = run_pytest("-k", "never-drinkable")
    assert alone.outcomes == {LINES[1]: "failure"}
    assert done.texts[root] in alone.texts[LINES[1]]


@pytest.mark.slow
def test_last_failed_reruns_only_those(port, run_pytest):
    edit(port / "cooling.py", "too hot", "hot")
    assert run_pytest().named("failure") == LINES[1:]
    edit(port / "cooling.py", "still hot", "still too hot")
    assert run_pytest("--lf").outcomes == {LINES[1]: "passed"}


def test_known_failures_are_strict(port, run_pytest):
    know(port, "never-drinkable")
    done = run_pytest()
    assert done.named("failure") == LINES[1:]
    assert "known_failures, but passes" in done.texts[LINES[1]]
    edit(port / "cooling.py", "too hot", "hot")
    done = run_pytest()
    assert (done.status, done.named("xfail")) == (0, LINES[1:])


def test_what_a_port_lacks_fails(port, run_pytest):
    edit(port / "main.py", '"readings": readings, ', "")
    edit(port / "port.yaml", "  doubling:", "  # doubling:")
    done = run_pytest()
    assert done.named("failure") == [PROGRAMS[0], *READINGS]
    assert "does not offer the operation `readings`" in done.texts[READINGS[1]]


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ("""build: [["{python}", -c, "exit('no' + 'pe')"]]""", "| nope"),
        ("needs: [{command: [no-such-compiler]}]", "'no-such-compiler' was not found"),
    ],
)
def test_a_port_that_cannot_run_fails_even_its_known_failures(
    port, run_pytest, monkeypatch, tmp_path, setting, said
):
    monkeypatch.setenv("LOCKSTEP_CACHE", str(tmp_path / "cache"))
    know(port, "iced-tea")
    append(port / "port.yaml", setting)
    done = run_pytest()
    assert set(done.named("failure")) == EVERY
    assert all(said in text for text in done.texts.values())


def test_a_port_with_no_handshake_is_tried_once(port, run_pytest):
    starts = count_starts(port)
    edit(port / "main.py", "serve({", "exit({")
    done = run_pytest()
    assert set(done.named("failure")) >= {*READINGS, *LINES, "exit"}
    assert starts() == 1


@pytest.mark.slow
def test_a_crash_fails_only_its_case(port, run_pytest):
    edit(port / "cooling.py", 'return "still too hot"', "exit(5)")
    done = run_pytest()
    assert done.named("failure") == LINES[1:]
    assert "exited with status 5" in done.texts[LINES[1]]


@pytest.mark.slow
def test_a_bad_exit_fails_whatever_is_selected(port, run_pytest):
    append(port / "main.py", "exit(3)")
    done = run_pytest()
    assert (done.named("failure"), done.named("error")) == (["exit"], [])
    assert run_pytest("--lf").outcomes == {"exit": "failure"}
    done = run_pytest("-k", "iced-tea")
    assert done.status == 1
    assert "exited with status 3 when its input ended" in done.output


@pytest.mark.slow
def test_the_level_sets_the_cases_and_the_tolerance(port, run_pytest):
    edit(port / "cooling.py", "+ error", "+ error + 1e-12")
    assert run_pytest().named("failure") == READINGS
    assert set(run_pytest("-o", "lockstep_level=close").named("passed")) == EVERY
    assert run_pytest("-o", "lockstep_level=lines").outcomes == dict.fromkeys(PROGRAMS, "passed")


def test_stale_fixtures_are_a_collection_error(course, port, run_pytest):
    edit(course / "fixtures" / "suite.yaml", "seed: 7", "seed: 8")
    done = run_pytest()
    assert done.status == 2
    assert "readings.pinned.yaml:4" in done.output
    assert "run `lockstep pin`" in done.output
    assert "LockstepError" not in done.output


@pytest.mark.slow
def test_one_selected_case_gets_the_diagnosis_of_a_whole_check(tmp_path, run_pytest):
    shutil.copytree(PORTS / "python", tmp_path / "mine")
    edit(tmp_path / "mine" / "accuracy_lies.py", ">= threshold", "> threshold")
    (tmp_path / "pytest.ini").write_text("[pytest]\nlockstep_ports = mine")
    printed = lockstep("check", "mine", cwd=tmp_path, status=1).stdout
    _, _, stage, case = next(line for line in printed.splitlines() if "FAIL mine" in line).split()
    (text,) = run_pytest(f"mine/port.yaml::{stage}/{case}", cwd=tmp_path).texts.values()
    assert "\ncause: " in text
    assert text in printed


@pytest.mark.slow
@pytest.mark.parametrize(("seconds", "told"), [(600, "did not exit within 5 s"), (1.5, "status 3")])
def test_a_port_that_lingers_fails_its_exit(port, run_pytest, seconds, told):
    append(port / "main.py", f"import time\ntime.sleep({seconds})\nexit(3)")
    done = run_pytest("-o", "lockstep_timeout=5")
    assert done.named("failure") == ["exit"] and told in done.texts["exit"]
