import json
import shutil

import pytest
import yaml

from lockstep.commands import init
from support import BIN, PORTS, edit, lockstep, needs, run

WORKFLOW = ".github/workflows/lockstep.yml"
COMMIT = "0123456789abcdef0123456789abcdef01234567"
JS_REFERENCE = """
import { Generator, exp, fixed } from "./numerics.mjs";
import { serve } from "./protocol.mjs";

function read(request) {
  const generator = new Generator(request.int("seed"));
  const [start, room, rate] = ["start", "room", "rate"].map((name) => request.real(name));
  const at = (_, i) => room + (start - room) * exp(-rate * (i + 1)) + (generator.draw() - 0.5);
  return Array.from({ length: request.int("minutes") }, at);
}

await serve({
  readings: (request, reply) => reply.reals("degrees", read(request)),
  cooling(request, reply) {
    const degrees = read(request);
    const t = degrees.findIndex((d) => d <= request.real("drinkable")) + 1;
    reply.lines("table", degrees.map((d, i) => `minute ${i + 1}: ${fixed(d, 1)} degrees`));
    reply.text("verdict", t ? `drinkable at minute ${t}` : "still too hot");
  },
});
"""


def recorded(url, **more):
    return json.dumps({"url": url, "vcs_info": {"vcs": "git", "commit_id": COMMIT}, **more})


@pytest.fixture
def course(tmp_path):
    lockstep("init", "my course: 1", cwd=tmp_path, status=0)
    return tmp_path / "my course: 1"


@pytest.mark.slow
def test_every_command_passes_in_a_course_as_made(course):
    assert "suite: my course- 1 " in lockstep("check", cwd=course / "docs", status=0).stdout
    for command in ("guard .", "pin --check", "audit", "fuzz python --cases 40 --seed 1"):
        lockstep(*command.split(), cwd=course, status=0)
    assert "minute 1: 79.3 " in lockstep("show", "cooling", "room=15", cwd=course, status=0).stdout
    done = run(BIN / "pytest", "-q", cwd=course)
    assert done.returncode == 0 and "skipped" not in done.stdout, done.stdout


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "pytest.ini").write_text("mine")
    assert "pytest.ini" in lockstep("init", ".", cwd=tmp_path, status=2).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["pytest.ini"]
    assert (tmp_path / "pytest.ini").read_text() == "mine"


def test_two_functions_of_one_name_are_refused(course):
    (course / "reference" / "other.py").write_text("def readings(): pass")
    said = lockstep("pin", cwd=course, status=2).stderr
    assert "readings is in reference.cooling and reference.other" in said


@pytest.mark.slow
def test_a_reference_in_another_language_gives_the_same_fixtures(course):
    needs("node")
    shutil.rmtree(course / "reference")
    for name in ("numerics.mjs", "protocol.mjs"):
        shutil.copy(PORTS / "js" / name, course)
    (course / "reference.mjs").write_text(JS_REFERENCE)
    edit(course / "fixtures/suite.yaml", '"{python}", -B, -m, reference', "node, reference.mjs")
    for command in ("pin --check", "audit", "fuzz python --cases 40 --seed 1", "show cooling"):
        lockstep(*command.split(), cwd=course, status=0)
    edit(course / "reference.mjs", "still too hot", "too hot")
    lockstep("pin", cwd=course, status=0)
    assert "FAIL python cooling/lines" in lockstep("check", cwd=course, status=1).stdout


@pytest.mark.parametrize(
    ("record", "source"),
    [
        (None, ""),
        ('{"url": "file:///src", "dir_info": {"editable": true}}', ""),
        (recorded("file:///src"), ""),
        (recorded("https://example.org/a.git"), f"git+https://example.org/a.git@{COMMIT}"),
        (recorded("https://me:word@example.org/a"), f"git+https://example.org/a@{COMMIT}"),
        (
            recorded("ssh://git@example.org/it's", subdirectory="tool"),
            f"git+ssh://git@example.org/it%27s@{COMMIT}#subdirectory=tool",
        ),
    ],
)
def test_only_a_remote_git_url_is_a_source(record, source):
    assert init.git_source(record) == source


@pytest.mark.parametrize("source", ["", f"git+https://example.org/a@{COMMIT}#subdirectory=tool"])
def test_the_workflow_passes_actionlint(tmp_path, monkeypatch, source):
    needs("actionlint")
    monkeypatch.setattr(init, "git_source", lambda record: source)
    assert ("set the repository variable" in init.init_course(str(tmp_path))) == (not source)
    assert f"|| '{source}' }}}}" in (tmp_path / WORKFLOW).read_text()
    done = run("actionlint", WORKFLOW, cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_workflow_installs_only_from_a_source_and_its_commands_pass(course):
    needs("bash", "git")
    steps = yaml.safe_load((course / WORKFLOW).read_text())["jobs"]["lockstep"]["steps"]
    install, *checks = [step["run"] for step in steps if "run" in step]
    echoed = f'python() {{ echo "$@"; }}; {install}'
    done = run("bash", "-c", echoed, env={"LOCKSTEP_SOURCE": ""})
    assert (done.returncode != 0, done.stdout) == (True, "")
    done = run("bash", "-c", echoed, env={"LOCKSTEP_SOURCE": "git+URL"})
    assert done.stdout == "-m pip install lesson-lockstep @ git+URL\n"
    assert len(checks) == 3
    for command in checks:
        lockstep(*command.split()[1:], cwd=course, status=0)


@pytest.mark.slow
def test_new_lists_a_courses_own_operations_and_works_before_it_is_pinned(course):
    lockstep("new", "js", "one", cwd=course, status=0)
    assert "`minutes: int` | `degrees: reals` |" in (course / "one/LESSONS.md").read_text()
    assert "own values: `seed = " in (course / "one/LESSONS.md").read_text()
    (course / "fixtures/cooling/readings.pinned.yaml").unlink()
    assert "lockstep pin" in lockstep("new", "js", "two", cwd=course, status=0).stdout
    assert (course / "two/protocol.mjs").is_file()
