"""The hooks, installed and run by pre-commit itself."""

import shutil

import pytest

from support import BIN, ROOT, edit, needs, run

PACKAGE = ["runners", "reference", "spec", "fixtures", "pyproject.toml", "README.md"]
CONFIG = """\
repos:
- repo: {repository}
  rev: {revision}
  hooks:
  - {{id: lockstep-guard, args: [docs]}}
  - {{id: lockstep-pin-check}}
"""


def commit(folder, *names):
    """Make `folder` a repository that holds these parts of the project."""
    folder.mkdir(exist_ok=True)
    for name in names:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "Start"]):
        run("git", *words, cwd=folder, check=True)
    return run("git", "rev-parse", "HEAD", cwd=folder).stdout.strip()


@pytest.mark.slow
def test_the_hooks_stop_a_stale_page_and_stale_fixtures(stale_page, tmp_path, tmp_path_factory):
    needs("git")
    repository = tmp_path_factory.mktemp("hooks")
    revision = commit(repository, *PACKAGE, ".gitignore", ".pre-commit-hooks.yaml")
    config = CONFIG.format(repository=repository, revision=revision)
    (tmp_path / ".pre-commit-config.yaml").write_text(config)
    commit(tmp_path, "fixtures", "reference", "spec", ".gitignore")
    env = {"PRE_COMMIT_HOME": str(tmp_path_factory.mktemp("pre-commit"))}

    def hook(name):
        return run(BIN / "pre-commit", "run", name, "--all-files", cwd=tmp_path, env=env)

    stale = hook("lockstep-guard")
    assert stale.returncode == 1
    assert "FAIL docs/café, one.md" in stale.stdout, stale.stdout
    stale_page.write_text("```python\nprint(2)\n```\n\n```output\n2\n```\n")
    assert hook("lockstep-guard").returncode == 0

    assert hook("lockstep-pin-check").returncode == 0
    edit(tmp_path / "fixtures" / "accuracy-lies" / "training.yaml", "rate: 0.3", "rate: 0.4")
    drifted = hook("lockstep-pin-check")
    assert drifted.returncode == 1
    assert "FAIL fixtures accuracy-lies/training" in drifted.stdout, drifted.stdout
