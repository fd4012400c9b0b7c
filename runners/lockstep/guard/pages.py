"""Guarding pages: read each, run its sessions, judge, and update or hold to the baseline."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lockstep.guard.debts import BASELINE_CHECK, against, debts_of, strictness, subject_of
from lockstep.guard.extractors import load_page
from lockstep.guard.judging.checks import Check, Finding, checks_of
from lockstep.guard.judging.judge import judge
from lockstep.guard.labels import Labels
from lockstep.guard.page import Page
from lockstep.guard.running.pipeline import run_and_judge
from lockstep.guard.running.runs import Runs
from lockstep.guard.running.scratch import Setting
from lockstep.model.options import Options
from lockstep.model.results import Subject
from lockstep.suite.baseline import Baseline, Debt, find_baseline
from lockstep.suite.suite import Suite
from lockstep.system.files import shown_path


class GuardRequest(NamedTuple):
    lesson: str | None = None
    update: bool = False
    record_baseline: bool = False


class Guard:
    """The baseline is the nearest at or above `folder`."""

    def __init__(self, suite: Suite, options: Options, request: GuardRequest, folder: Path) -> None:
        self._suite, self._options, self._request = suite, options, request
        self._baseline: Baseline = find_baseline(folder, folder if suite.installed else suite.root)
        self._data = _data(suite)
        if request.lesson is not None:
            suite.sections(request.lesson)  # an unknown lesson is bad usage, not each page's fault

    def checks(self, path: Path) -> list[Check]:
        """What guarding the page gives a result for, in order. Nothing runs."""
        checks = checks_of(load_page(self._suite, path, self._request.lesson))
        return [*checks, BASELINE_CHECK] if self._debts(path) else checks

    def guard(self, paths: Sequence[Path], folders: Sequence[Path] = ()) -> tuple[Subject, ...]:
        """`folders` are those that were walked: the baseline may list pages that are gone."""
        pages = (load_page(self._suite, path, self._request.lesson) for path in paths)
        judged = run_and_judge(pages, len(paths), self._setting, self._judge, self._options)
        changed: dict[str, list[Debt]] = {}
        subjects = []
        for page, findings in judged.items():
            name = subject_of(self._baseline, page.path)
            if self._request.update:
                findings = self._update(page, findings)
            debts = self._debts(page.path)
            if self._request.record_baseline:
                debts = changed[name] = debts_of(page, findings)
            findings, paid = against(page, findings, debts)
            if paid:
                changed[name] = [debt for debt in debts if not any(debt is p for p in paid)]
            subjects.append(Subject(shown_path(page.path), tuple(f.result for f in findings)))
        for name, path in self._gone(folders):
            if self._request.record_baseline:
                changed[name] = []
            else:
                subjects.append(Subject(shown_path(path), (strictness(path, self._debts(path)),)))
        if any(changed.values()) or (changed and self._baseline.path.exists()):
            self._baseline.record("pages", changed)
        return tuple(subjects)

    def _setting(self, page: Page) -> Setting:
        return Setting(page.path, self._options.timeout, self._data, page.files)

    def _judge(self, page: Page, runs: Runs) -> list[Finding]:
        return judge(self._suite, page, runs, self._request.record_baseline)

    def _update(self, page: Page, findings: list[Finding]) -> list[Finding]:
        from lockstep.guard.update import update_page

        settings = self._suite.settings.guard
        return update_page(page, Labels(settings.output_words, settings.output_tags), findings)

    def _debts(self, path: Path) -> list[Debt]:
        debts = self._baseline.debts["pages"]
        return debts.get(subject_of(self._baseline, path), []) if debts else []

    def _gone(self, folders: Sequence[Path]) -> list[tuple[str, Path]]:
        root = self._baseline.path.parent
        listed = ((name, (root / name).resolve()) for name in self._baseline.debts["pages"])
        return [
            (name, path)
            for name, path in listed
            if not path.exists() and any(path.is_relative_to(f.resolve()) for f in folders)
        ]


def _data(suite: Suite) -> list[Path]:
    paths = [suite.root / name for name in suite.settings.guard.data]
    for index, path in enumerate(paths):
        if not path.exists():
            cause = (
                f"there is no file or folder {suite.settings.guard.data[index]!r} in {suite.root}"
            )
            raise suite.file.error(cause, "guard", "data", index)
    return paths
