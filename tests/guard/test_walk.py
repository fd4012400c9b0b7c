"""Which pages a folder holds."""

import json

import pytest

from guard.pages import write
from support import lockstep, needs, run

OURS = ["a.md", "docs/b.MDX", "docs/c.html", "docs/kept.draft.md"]
STRANGERS = [".hidden/a.md", "docs/node_modules/x/README.md", "env/lib/README.md", "notes.txt"]
IGNORED = ["site/index.html", "site/deep/a.html", "docs/é.draft.md"]


def walked(folder, *paths):
    done = lockstep("guard", "--format", "json", *paths, cwd=folder)
    assert done.stdout, done.stderr
    return [page["name"] for page in json.loads(done.stdout)["subjects"]]


@pytest.mark.parametrize("repository", [True, False])
def test_the_walk_skips_what_is_not_ours_unless_it_is_named(tmp_path, repository):
    needs("git")
    write(tmp_path, dict.fromkeys([*OURS, *STRANGERS, *IGNORED, "env/pyvenv.cfg"], ""))
    write(tmp_path, {".gitignore": "/site/\n*.draft.md\n!kept.*\n"})
    (tmp_path / "docs/loop").symlink_to(tmp_path)
    (tmp_path / "docs/same.md").symlink_to(tmp_path / "a.md")
    if repository:
        run("git", "init", cwd=tmp_path, check=True)
        assert walked(tmp_path, "docs", "site/deep") == [*OURS[1:], "docs/same.md", IGNORED[1]]
    assert walked(tmp_path, ".", "a.md", "site", STRANGERS[0]) == [
        *OURS,
        *IGNORED[:2],
        STRANGERS[0],
    ]


@pytest.mark.parametrize(("path", "cause"), [("gone", "no such file"), (".", "holds no pages")])
def test_a_path_with_no_pages_is_an_error(tmp_path, path, cause):
    assert cause in lockstep("guard", path, cwd=tmp_path, status=2).stderr
