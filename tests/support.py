"""What the tests share: running the real command."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).resolve().parents[1]
PORTS = ROOT / "runners" / "ports"
LANGUAGES = sorted(path.parent.name for path in PORTS.glob("*/port.yaml"))
BIN = Path(sys.executable).parent
LOCKSTEP = BIN / "lockstep"


def run(*argv, cwd=ROOT, env=None, **options):
    """Run a program; `.stdout` and `.stderr` are text."""
    return subprocess.run(
        [str(word) for word in argv],
        cwd=cwd,
        env={**os.environ, **(env or {})},
        capture_output=True,
        encoding="utf-8",
        timeout=1200,
        **options,
    )


def lockstep(*arguments, status=None, program=LOCKSTEP, **options):
    """Run `lockstep`, and insist on no traceback of its own and, if given, on the exit status."""
    done = run(program, *arguments, **options)
    assert "Traceback" not in done.stderr, done.stderr
    assert status in (None, done.returncode), f"exit {done.returncode}\n{done.stdout}{done.stderr}"
    return done


def needs(*programs):
    """Skip the test where a program is missing. CI turns every skip into a failure."""
    for program in programs:
        if not shutil.which(program):
            pytest.skip(f"not checked: {program} is not installed")


def edit(path, old, new):
    """Replace text that must be there."""
    text = path.read_text(encoding="utf-8")
    assert old in text, f"{path} lacks {old!r}"
    path.write_text(text.replace(old, new), encoding="utf-8")


def install(source, folder, python=sys.executable):
    """Build a wheel from a folder or a git URL, and install it in a new virtual environment."""
    uv = [BIN / "uv", "--quiet", "--system-certs"]
    steps = [[*uv, "venv", "--python", python, folder]]
    if isinstance(source, Path):
        steps.append([*uv, "build", "--wheel", "--out-dir", folder / "dist", source])
    for step in steps:
        done = run(*step)
        assert done.returncode == 0, done.stderr
    wanted = list(folder.glob("dist/*.whl")) or [source]
    done = run(*uv, "pip", "install", "--compile-bytecode", "--python", folder, *wanted)
    assert done.returncode == 0, done.stderr
    return folder / "bin"


def copy_port(language, folder, *edits):
    """A copy of a bundled port, after edits of the form (file, old, new)."""
    copy = Path(shutil.copytree(PORTS / language, folder / language))
    for name, old, new in edits:
        edit(copy / name, old, new)
    return copy


def needs_port(language):
    """Skip the test where a bundled port's toolchain is missing."""
    settings = yaml.safe_load((PORTS / language / "port.yaml").read_text(encoding="utf-8"))
    needs(*(need["command"][0].replace("{python}", sys.executable) for need in settings["needs"]))


def needs_fma():
    cpu = Path("/proc/cpuinfo")
    if platform.machine() not in ("arm64", "aarch64") and not (
        cpu.exists() and " fma " in cpu.read_text()
    ):
        pytest.skip("not checked: this CPU has no fused multiply-add")


def starting(text, word):
    """The lines of a report that start with a word."""
    return [line for line in text.splitlines() if line.startswith(word)]
