"""One shown result against what one cell gave."""

import re
from collections.abc import Iterator

from lockstep.guard.judging.checks import Judgement
from lockstep.guard.judging.code import ALONE_HINT, CodeJudge, ended_well, lacks_input, not_run
from lockstep.guard.judging.proof import Proof
from lockstep.guard.observations import NotRun, Observation, Raised
from lockstep.guard.page import Cell, Certainty, Page, Shown
from lockstep.guard.patterns.errors import looks_like_error, shows_error
from lockstep.guard.patterns.lines import Style, agrees, is_dots, resembles, tidy
from lockstep.guard.patterns.versions import closest, versions
from lockstep.guard.running.runs import Runs
from lockstep.guard.slots import Lines
from lockstep.model.results import Kind, Status
from lockstep.model.text import line_diff
from lockstep.system.endings import SUCCESS, Exited, Flooded

_SET_OF_TEXTS = re.compile(r"\{[^{}:\n]*'[^{}:\n]*\}")
_NO_RESULT = {"comment": "the comment explains", "output": "the block is no result"}


class Comparer:
    def __init__(
        self, page: Page, runs: Runs, judge: CodeJudge, proof: Proof, shown: Shown, cell: Cell
    ) -> None:
        self._page, self._runs, self._judge = page, runs, judge
        self._proof, self._shown, self._cell = proof, shown, cell
        self._readings = [tidy(lines) for lines in (shown.lines, *shown.other_readings)]
        self._style = shown.style._replace(language=cell.code.group)

    def verdict(self) -> Judgement:
        shown, cell = self._shown, self._cell
        seen = self._runs.first(cell)
        if seen is None:
            return self._idle()
        self._style = _for_values(self._style, cell, seen)
        given = self._agreeing(self._as_far_as_shown(seen))
        if given is None and seen.stdout and seen.stderr:
            given = self._agreeing_on_a_terminal(seen)
        if given is None and ended_well(cell, seen):
            given = self._agreeing_with_neighbours(seen)
        if given is not None:
            return Judgement(Status.PASSED, given=given)
        views = shown.select(seen)
        is_another_error = views and views[0].error and looks_like_error(self._readings[0])
        if is_another_error or (views and not self._ended_well(views[0])):
            return self._crashed(seen)
        if not views or isinstance(seen.ending, NotRun):
            why = "not compared: its line did not run, gave nothing, or gave several things in turn"
            hint = "move it to a line that gives just this, or start it with a word"
            return self._unless_no_result(Judgement(Status.ERROR, why, hint))
        return self._differs(seen, views)

    def passed_by_luck(self) -> bool:
        again = self._runs.again(self._cell)
        seen = self._runs.first(self._cell)
        return again != seen and bool(seen and self._agreeing(seen)) and not self._agreeing(again)

    def _varies(self, given: Lines) -> bool:
        again = self._shown.select(self._runs.again(self._cell))
        possible = [lines for view in again for lines in versions(view, self._style)]
        return not any(agrees(given, lines, self._style) for lines in possible)

    def _ended_well(self, view: Observation) -> bool:
        is_a_part = self._shown.stands_alone and view.ending == SUCCESS
        return is_a_part or ended_well(self._cell, view)

    def _agreeing(self, seen: Observation) -> Lines | None:
        """The version of what the cell gave that the page shows, if there is one."""
        for view in self._shown.select(seen):
            possible = versions(view, self._style)
            for lines in self._readings:
                if view.error and shows_error(lines, view, possible, self._style):
                    if seen is self._runs.first(self._cell):
                        self._judge.meant_to_fail.add(self._cell)
                    return lines
                for given in possible if self._ended_well(view) else ():
                    if agrees(lines, given, self._style):
                        return given
        return None

    def _as_far_as_shown(self, seen: Observation) -> Observation:
        """A page may show the start of an endless loop's output, and then dots."""
        lines = self._readings[0]
        if isinstance(seen.ending, Flooded) and lines and is_dots(lines[-1]):
            start = seen.stdout.split("\n", len(lines))[: len(lines)]
            return Observation("\n".join(start))
        return seen

    def _shows_stderr(self, seen: Observation) -> bool:
        complaints = tidy([seen.stderr])[:20]
        return any(
            resembles((line,), (complaint,))
            for line in self._readings[0][:200]
            for complaint in complaints
        )

    def _on_a_terminal(self, seen: Observation) -> Observation:
        both = self._runs.on_terminal(self._cell)
        is_a_crash = isinstance(seen.ending, Exited) and seen.ending != SUCCESS
        return both._replace(stderr=seen.stderr if is_a_crash else "")

    def _agreeing_on_a_terminal(self, seen: Observation) -> Lines | None:
        if self._shown.stands_alone or not self._shows_stderr(seen):
            return None
        return self._agreeing(self._on_a_terminal(seen))

    def _agreeing_with_neighbours(self, seen: Observation) -> Lines | None:
        """One Output may serve several blocks, and an unlabelled one may be an earlier block's."""
        for text in self._texts_with_neighbours(seen):
            if text.strip() and agrees(self._readings[0], tidy([text]), self._style):
                return tidy([text])
        return None

    def _texts_with_neighbours(self, seen: Observation) -> Iterator[str]:
        text = seen.stdout
        for neighbour in reversed(self._shown.neighbours):
            other = self._runs.first(neighbour)
            if other is None or not ended_well(neighbour, other):
                return
            if neighbour.first_line < self._cell.first_line and seen.stdout.strip():
                text = other.stdout + text
                yield text
            if self._shown.certainty is not Certainty.SURE:
                yield other.stdout

    def _unless_no_result(self, verdict: Judgement) -> Judgement:
        if self._shown.certainty is Certainty.IF_ALIKE:
            return Judgement(Status.SKIPPED, _NO_RESULT[self._shown.noun], kind=Kind.CODE)
        return verdict

    def _idle(self) -> Judgement:
        shown, code = self._shown, self._cell.code
        is_compared_otherwise = (
            shown.pinned
            or (shown.in_lesson and self._page.lesson)
            or any(self._runs.first(cell) for cell in shown.cells)
        )
        if (
            code.skip
            or (code.origin and is_compared_otherwise)
            or (self._page.is_copy and not code.language)
        ):
            return self._unless_no_result(Judgement(Status.SKIPPED, code.idle))
        noun = "Output" if shown.noun == "output" else "result"
        return self._unless_no_result(not_run(self._page, code, f"the {noun} at line {shown.line}"))

    def _crashed(self, seen: Observation) -> Judgement:
        if self._shown.certainty is Certainty.IF_ALIKE:
            return self._unless_no_result(Judgement(Status.FOLLOWS))
        if self._shown.stands_alone and not self._judge.has_failed(self._cell):
            return Judgement(
                Status.ERROR, "not compared: an error ended the block before this line"
            )
        if self._shown.stands_alone:
            return Judgement(Status.FOLLOWS, f"the code at line {self._cell.line} failed")
        verdict = self._judge.crash(self._cell, seen)
        first_line = "".join(self._readings[0][:1])
        if isinstance(seen.ending, Flooded) and seen.stdout.startswith(f"{first_line}\n"):
            hint = "if it never ends, show its first lines and then a line of dots"
            return verdict._replace(status=Status.ERROR, hint=hint)
        if verdict.status is Status.FAILED and looks_like_error(self._readings[0]):
            verdict = verdict._replace(message=f"the page shows another error: {verdict.message}")
        if verdict.status is not Status.FAILED or not isinstance(seen.ending, Raised | Exited):
            return verdict
        return self._if_it_passes_alone(verdict) or verdict

    def _if_it_passes_alone(self, verdict: Judgement) -> Judgement | None:
        alone = self._runs.alone(self._cell)
        if alone is None or self._agreeing(alone) is None:
            return None
        return verdict._replace(
            hint=f"it would pass alone, without the blocks before: {ALONE_HINT}"
        )

    def _differs(self, seen: Observation, views: list[Observation]) -> Judgement:
        shown, cell, lines = self._shown, self._cell, self._readings[0]
        possible = [version for view in views for version in versions(view, self._style)]
        given = closest(lines, possible)
        is_alike = any(resembles(one, other) for one in self._readings for other in possible[:8])
        starts_alike = len(lines) > 1 and len(given) > 1 and lines[0] == given[0]
        if shown.certainty is Certainty.IF_ALIKE and not (is_alike or starts_alike):
            return self._unless_no_result(Judgement(Status.ERROR))
        if lines and all(is_dots(line) or not line for line in lines):
            hint = "show a line or two, or add `lockstep: skip WHY`"
            return Judgement(Status.ERROR, "a result that is all dots verifies nothing", hint)
        if "\udc80" <= max("".join(given), default="") <= "\udcff":
            return Judgement(
                Status.FAILED, "the code printed bytes that are not UTF-8", line=cell.line
            )
        only_defines = shown.noun == "prompt" and cell.lines[0].startswith(("def ", "class "))
        if lacks_input(cell, seen) and not only_defines:
            return self._judge.crash(cell, seen)._replace(stderr="", line=0)
        if follows := self._judge.leans_on_a_failure(cell):
            return follows
        varies = self._varies(given)
        if seen.stdout and seen.stderr and not shown.stands_alone and self._shows_stderr(seen):
            given = tidy([self._on_a_terminal(seen).stdout])
        message = f"the page (-) differs from what the code prints (+) in {cell.code.group}"
        verdict = Judgement(Status.FAILED, message, diff=line_diff(lines, given), given=given)
        verdict = verdict._replace(line=self._first_wrong_line(given))
        if shown.certainty is not Certainty.SURE:
            message = f"{shown.doubt}; it (-) differs from what the code prints (+)"
            verdict = verdict._replace(
                status=Status.ERROR, message=message, hint=shown.advice, line=0
            )
        if varies:
            message = f"{verdict.message}, and that varies from run to run"
            hint = "make it repeat, as with a seed; or add `lockstep: skip WHY`"
            return verdict._replace(message=message, hint=hint, varies=True)
        verdict = verdict._replace(varies=self._proof.may_vary(cell))
        if alone := self._if_it_passes_alone(verdict):
            return alone
        if verdict.status is Status.ERROR:
            return verdict
        return self._proof.rewrite(verdict, shown, cell, self._style)

    def _first_wrong_line(self, given: Lines) -> int:
        spot, lines = self._shown.spot, self._readings[0]
        if spot is None or not spot.block.is_as_written or self._shown.stands_alone:
            return 0
        if self._shown.keep or not lines:
            return 0
        rows = range(len(lines))
        row = next(
            (r for r in rows if not agrees(lines[r : r + 1], given[r : r + 1], self._style)),
            rows[-1],
        )
        blank = next(r for r, line in enumerate(self._shown.lines) if tidy([line]))
        return spot.block.first_line + spot.start + blank + row


def _for_values(style: Style, cell: Cell, seen: Observation) -> Style:
    """A browser's console and Node's space an array differently, and Python shuffles a set."""
    is_inspected = any(opening in seen.stdout for opening in ("[ ", "{ ", "[\n", "{\n"))
    if style.language == "javascript" and is_inspected and "stringify" not in "".join(cell.lines):
        return style._replace(as_values=True)
    if style.language in ("python", "jupyter") and _SET_OF_TEXTS.search(seen.stdout[:100_000]):
        return style._replace(as_values=True)
    return style
