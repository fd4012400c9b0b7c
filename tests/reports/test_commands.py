"""The formats through the real command."""

import json
import os
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from reports.samples import FORMATS
from support import LOCKSTEP, ROOT, lockstep

TRAINING = ("--suite", ROOT, "--stage", "training")


def annotations(output):
    return re.findall(r"^::error file=([^,]*),line=(\d+),title=(.*?)::(.*)", output, re.MULTILINE)


@pytest.mark.slow
def test_one_real_failure_fits_a_screen(drifting_port):
    lines = lockstep("check", drifting_port, status=1).stdout.splitlines()
    assert len([line for line in lines if line.startswith("FAIL ") and "port" in line]) == 1
    assert len(lines) <= 40


def test_check_as_json(drifting_port):
    done = lockstep("check", drifting_port, *TRAINING, "--format", "json", status=1)
    document = json.loads(done.stdout)
    [failed] = [r for r in document["subjects"][0]["results"] if r["status"] == "failed"]
    assert document["exit_status"] == 1
    assert failed["series"][0]["expected"] != failed["series"][0]["actual"]


def test_check_as_junit_in_a_file_beside_the_text_report(drifting_port, tmp_path):
    path = tmp_path / "reports" / "junit.xml"
    done = lockstep("check", drifting_port, *TRAINING, "--format=junit", "--output", path, status=1)
    assert ElementTree.parse(path).find(".//failure[@type='failed']").text in done.stdout


def test_check_annotates_the_case_that_failed(drifting_port):
    place = {"cwd": ROOT / "spec", "env": {"GITHUB_WORKSPACE": str(ROOT)}}
    done = lockstep("check", drifting_port, *TRAINING, "--format", "github", status=1, **place)
    [(file, line, title, _)] = annotations(done.stdout)
    assert file == "fixtures/accuracy-lies/training.yaml"
    case = title.split()[-1]
    assert Path(ROOT, file).read_text().splitlines()[int(line) - 1] == f"- id: {case}"


def test_guard_annotates_the_stale_output(stale_page, tmp_path):
    place = {"cwd": stale_page.parent, "env": {"GITHUB_WORKSPACE": str(tmp_path)}}
    done = lockstep("guard", ".", "--format", "github", status=1, **place)
    [(file, line, _, message)] = annotations(done.stdout)
    assert file == "docs/café%2C one.md"
    assert 17 <= int(line) <= 19
    assert "+ ::error::→ <b>100%25</b> <ESC>[2J" in message
    assert len(re.findall(r"^\s*::", done.stdout, re.MULTILINE)) == 1


def test_guard_as_json_and_junit(stale_page):
    counts = json.loads(lockstep("guard", stale_page, "--format=json", status=1).stdout)["counts"]
    root = ElementTree.fromstring(lockstep("guard", stale_page, "--format=junit", status=1).stdout)
    assert (counts["passed"], counts["failed"]) == (1, 1)
    assert (root.get("tests"), root.get("failures")) == ("2", "1")
    assert "<b>100%</b> <ESC>[2J" in root.find(".//failure").text


@pytest.mark.parametrize("report_format", FORMATS)
def test_a_terminal_that_is_not_utf8(stale_page, report_format):
    argv = [LOCKSTEP, "guard", stale_page, "--format", report_format]
    env = {**os.environ, "PYTHONIOENCODING": "latin-1"}
    done = subprocess.run(argv, env=env, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (1, b"")
    arrow = rb"\u2192" if report_format in ("text", "json") else "→".encode()
    assert arrow in done.stdout


@pytest.mark.parametrize("report_format", FORMATS)
def test_a_closed_pipe_keeps_the_verdict(stale_page, report_format):
    # Exit status 2, because Python's own for a broken pipe is 1.
    stale_page.write_text("No Output here.\n")
    reader, writer = os.pipe()
    os.close(reader)
    argv = [LOCKSTEP, "guard", stale_page, "--format", report_format]
    done = subprocess.run(argv, stdout=writer, stderr=subprocess.PIPE, timeout=120)
    os.close(writer)
    assert (done.returncode, done.stderr) == (2, b"")
