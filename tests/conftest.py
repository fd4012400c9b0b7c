import compileall
import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

from support import ROOT, install, lockstep

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
os.environ.pop("GITHUB_STEP_SUMMARY", None)  # the tests' failures on purpose stay out of a real one


def pytest_sessionstart():
    """Where Python is told to keep no bytecode, each run of the command would compile it anew."""
    for package in ("runners/lockstep", "reference"):
        compileall.compile_dir(ROOT / package, quiet=1, rx=re.compile("templates"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("LOCKSTEP_TESTS_REQUIRE_ALL"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session")
def installed(tmp_path_factory, worker_id):
    """The bin folder of a fresh virtual environment that holds the built wheel."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "installed"
    with FileLock(f"{folder}.lock"):
        if not (folder / "bin" / "lockstep").exists():
            install(ROOT, folder)
    return folder / "bin"


@pytest.fixture(scope="session")
def pinned_toy(tmp_path_factory):
    suite = Path(shutil.copytree(ROOT / "tests/toy", tmp_path_factory.mktemp("toy") / "suite"))
    lockstep("pin", cwd=suite, status=0)
    return suite


@pytest.fixture
def toy(pinned_toy, tmp_path):
    """A small pinned suite of one's own to spoil, at a path with a space and an accent."""
    return Path(shutil.copytree(pinned_toy, tmp_path / "my café"))


@pytest.fixture
def unruly(toy):
    """Checks the toy port, told to misbehave in some way when it is asked to halve 2."""

    def check(behaviour, *options, status):
        command = [sys.executable, "ports/toy/port.py", behaviour]
        return lockstep("check", *options, "--", *command, cwd=toy, status=status).stdout

    return check
