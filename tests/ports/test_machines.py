"""The same bits from other locales, compilers, C libraries, CPUs and Pythons."""

import shutil

import pytest

from support import LANGUAGES, ROOT, copy_port, install, lockstep, needs, needs_fma, needs_port, run

pytestmark = pytest.mark.machines
ON_ARM = ("port.yaml", "[./port", "[qemu-aarch64, ./port")


@pytest.mark.parametrize("locale", ["C", "de_DE.UTF-8"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_locales(language, locale):
    needs_port(language)
    environment = {"LC_ALL": locale, "LANG": locale}
    if locale != "C" and run("locale", "decimal_point", env=environment).stdout != ",\n":
        pytest.skip(f"not checked: the locale {locale} is not installed")
    lockstep("check", language, env=environment, status=0)


@pytest.mark.parametrize(
    ("compiler", "flags"),
    [
        ("gcc", "-O3, -march=native"),
        ("clang", "-O3, -march=native"),
        ("musl-gcc", "-O2, -static"),
        ("aarch64-linux-gnu-gcc", "-O2, -static"),
    ],
)
def test_c(compiler, flags, tmp_path):
    edits = [("port.yaml", "[gcc,", f"[{compiler},"), ("port.yaml", "-O2", f"{flags}, -Werror")]
    needs(compiler)
    if "aarch64" in compiler:
        needs("qemu-aarch64")
        edits.append(ON_ARM)
    lockstep("check", copy_port("c", tmp_path, *edits), status=0)


def test_go_where_it_may_fuse():
    needs("go")
    needs_fma()
    lockstep("check", "go", env={"GOAMD64": "v3"}, status=0)


def test_go_on_arm64(tmp_path):
    needs("go", "qemu-aarch64")
    lockstep("check", copy_port("go", tmp_path, ON_ARM), env={"GOARCH": "arm64"}, status=0)


@pytest.mark.parametrize("python", ["python3.11", "python3.15"])
def test_the_reference_on_the_oldest_and_newest_python(python, tmp_path):
    needs(python)
    program = install(ROOT, tmp_path / "venv", shutil.which(python)) / "lockstep"
    lockstep("pin", "--check", program=program, cwd=tmp_path, status=0)
    report = lockstep("check", "python", program=program, cwd=tmp_path, status=0).stdout
    assert f"Python {python.removeprefix('python')}." in report


def test_the_reference_without_newer_vector_instructions():
    from numpy._core._multiarray_umath import __cpu_dispatch__, __cpu_features__

    newer = [feature for feature in __cpu_dispatch__ if __cpu_features__[feature]]
    if not newer:
        pytest.skip("not checked: NumPy uses no newer instructions on this CPU")
    lockstep("pin", "--check", env={"NPY_DISABLE_CPU_FEATURES": " ".join(newer)}, status=0)
