"""Judging how a cell ended, and telling a failure from those that only follow from it."""

import re
from pathlib import PurePath

from lockstep.guard.appearance import PLAIN_WORDS
from lockstep.guard.elements import Trait
from lockstep.guard.judging.checks import Judgement
from lockstep.guard.judging.names import Lineage
from lockstep.guard.languages import finds
from lockstep.guard.observations import NotBuilt, NotRun, Observation, Raised
from lockstep.guard.page import Cell, Certainty, Code, Echo, Page
from lockstep.guard.patterns.lines import Style, agrees, resembles, tidy
from lockstep.guard.running.runs import Runs
from lockstep.guard.running.schedule import NO_RESULT
from lockstep.model.results import Kind, Status
from lockstep.model.text import line_diff
from lockstep.system.endings import SUCCESS, Exited

ALONE_HINT = "put `lockstep: alone` before the block, or set `alone: true` for the course"
_INPUT_HINT = "give it input with `lockstep: stdin TEXT`, or show the typing after its prompt"
_SKETCH_HINT = "mend it or, if it is not meant to run, add `lockstep: skip WHY`"
_FORETOLD_HINT = "give the error in the comment, as in `TypeError: MESSAGE`, or as an Output"
_BLANK = r"(?<![\w\"'])_{3,}(?![\w\"'])"
_ONE_CALL = r"\A.*\w\(.*\);?\Z"
_LEAVES_OUT = r"\.\.\.|…|\A(except|finally|elif|else|catch|rescue|case)\b"
_AN_ERROR = re.compile(r"(?i)\b(error|exception)\b")
_NOT_PARSED = re.compile(
    r"\A(Syntax|Indentation|Tab|Parse)Error|\A.*(syntax error|expected.* near)"
)
_NO_SUCH_NAME = re.compile(r"NameError|ReferenceError|NoMethodError: .* for main")
# Signs of a form: a header with no body, a type for "any list", two ways to declare one name.
_ONLY_A_FORM = re.compile(
    r"\AIndentationError: expected an indented block|\ATypeError: (unbound method|descriptor ')"
    r"|\AImportError: attempted relative import|bad argument #\d .* got nil\)"
    r"|\ASyntaxError: Identifier .* has already been declared"
)
_OUR_FILE = re.compile(r"\S*lockstep-\w+-\d+\.\w+:\d+: ")
_STDERR_KEPT = 4000
_COMPILER_LINES = 12


def ended_well(cell: Cell, seen: Observation) -> bool:
    code = cell.code
    if not (code.traits or code.exit_status):
        return seen.ending == SUCCESS
    is_unbuilt = isinstance(seen.ending, NotBuilt)
    if Trait.MUST_NOT_BUILD in code.traits:
        return is_unbuilt
    has_failed = isinstance(seen.ending, Raised | Exited) and seen.ending != SUCCESS
    if code.traits & (Trait.MUST_FAIL | Trait.MAY_FAIL) and has_failed:
        return True
    is_last = cell is code.cells[-1] or not code.is_session
    return Trait.MUST_FAIL not in code.traits and seen.ended_with(
        code.exit_status if is_last else 0
    )


def reads_without_input(cell: Cell) -> bool:
    language = cell.code.language
    return bool(language and finds(language.reads, cell.lines)) and not cell.stdin


def lacks_input(cell: Cell, seen: Observation) -> bool:
    return reads_without_input(cell) or seen.error.startswith("EOFError")


def not_run(page: Page, code: Code, what: str) -> Judgement:
    """For a result whose code is idle."""
    why, hint = (
        code.idle or "the block is plain text",
        "name its language, or add `lockstep: skip WHY`",
    )
    if code.language and code.language.only_when_asked:
        why, hint = "no `run` directive asks for it", "put `lockstep: run` before the block"
    elif code.language and (Trait.IGNORED in code.traits or (code.block and code.block.problem)):
        hint = "add `lockstep: skip WHY`, or record it with --baseline"
    elif code.language:
        hint = "show a whole program, or an `excerpt` with an Output tied to a `section`"
    elif code.word not in PLAIN_WORDS:
        why = f"unknown language {code.word!r}"
        hint = "correct the name, add the language to suite.yaml, or add `lockstep: skip WHY`"
    elif PurePath(page.path).suffix.lower() in (".html", ".htm"):
        hint = "give the block a class such as language-python; in MkDocs, set pygments_lang_class"
    return Judgement(Status.ERROR, f"{what} could not be checked: {why}", hint, line=code.line)


class CodeJudge:
    """Ask it about cells in page order: it remembers which failed, and which were meant to."""

    def __init__(self, page: Page, runs: Runs) -> None:
        self._runs = runs
        sure = [shown for shown in page.shown if shown.certainty is Certainty.SURE]
        self._with_sure_results = {cell for shown in sure for cell in shown.cells}
        outputs = (shown for shown in sure if shown.noun == "output")
        self._with_outputs = {cell.code.group for shown in outputs for cell in shown.cells}
        self._missing_names: dict[str, Cell] = {}  # by the error that says so
        self.meant_to_fail: set[Cell] = set()  # the page shows their error
        self._failures = Lineage(runs, self.has_failed)
        self._explained: set[NotRun] = set()

    def has_failed(self, cell: Cell) -> bool:
        seen = self._runs.first(cell)
        return seen is not None and cell not in self.meant_to_fail and not ended_well(cell, seen)

    def leans_on_a_failure(self, cell: Cell) -> Judgement | None:
        source = self._failures.source_of(cell)
        seen = source and self._runs.first(source)
        if not (source and seen):
            return None
        where = f"{'code' if source.code.block else 'set-up'} at line {source.line}"
        if lacks_input(source, seen):
            message = f"it needs the {where}, which asked for input and got none"
            return Judgement(Status.ERROR, message, _INPUT_HINT)
        return Judgement(Status.FOLLOWS, f"it needs the {where}, which failed")

    def crash(self, cell: Cell, seen: Observation) -> Judgement:
        """For a cell that did not end as the page says."""
        ending, code = seen.ending, cell.code
        if isinstance(ending, NotRun):
            status = Status.FOLLOWS if ending in self._explained else Status.ERROR
            self._explained.add(ending)
            return Judgement(status, ending.why, ending.hint, line=code.line)
        trace = seen.trace[-_STDERR_KEPT:]
        if isinstance(ending, NotBuilt):
            trace = "\n".join(seen.trace.split("\n")[:_COMPILER_LINES])
        message = f"the code {ending}{'' if ended_well(cell, seen) else _expectation(code)}"
        message = _OUR_FILE.sub("", message)
        verdict = Judgement(Status.FAILED, message, stderr=trace, line=seen.line or cell.line)
        if code.language and re.search(code.language.lacks or "(?!)", seen.error):
            hint = "it needs something that is not here: install that, or add `lockstep: skip WHY`"
            return verdict._replace(status=Status.ERROR, hint=hint)
        is_parsed = not (isinstance(ending, NotBuilt) or _NOT_PARSED.search(seen.error))
        if is_parsed and lacks_input(cell, seen):
            message = "the code asks for input, and the page gives none"
            return verdict._replace(status=Status.ERROR, message=message, hint=_INPUT_HINT)
        if follows := is_parsed and self.leans_on_a_failure(cell):
            return follows
        if self._may_be_a_sketch(cell, seen):
            message = f"this block may be only a sketch: {message}"
            return verdict._replace(status=Status.ERROR, message=message, hint=_SKETCH_HINT)
        if _is_foretold(cell, seen):
            message = f"its comment speaks of an error, but does not name it: {message}"
            return verdict._replace(status=Status.ERROR, message=message, hint=_FORETOLD_HINT)
        if _NO_SUCH_NAME.match(seen.error) and code.is_session:
            first = self._missing_names.setdefault(seen.error.partition("\n")[0], cell)
            if first is not cell:
                return Judgement(Status.FOLLOWS, f"{message}, as at line {first.line}")
        return verdict

    def _may_be_a_sketch(self, cell: Cell, seen: Observation) -> bool:
        """Whether the code may only illustrate a form, with blanks or names that stand for any."""
        code = cell.code
        if code.asked or code.block is None or Trait.IS_RUN in code.traits:
            return False
        if finds(_BLANK, cell.lines):
            return True
        has_result = cell in self._with_sure_results or cell.echo is Echo.AS_A_PROMPT
        if has_result:
            return False
        is_trusted = code.group in self._with_outputs
        if _ONLY_A_FORM.search(seen.error) or "Undefined variable $" in seen.stderr:
            return True
        if _NO_SUCH_NAME.match(seen.error):
            prints = code.language and finds(code.language.prints, cell.lines)
            return not is_trusted or (finds(_ONE_CALL, cell.lines) and not prints)
        is_incomplete = isinstance(seen.ending, NotBuilt) or _NOT_PARSED.search(seen.error)
        return bool(is_incomplete) and (not is_trusted or finds(_LEAVES_OUT, cell.lines))

    def check(self, code: Code, cells: list[Cell]) -> Judgement:
        """For code that only has to run. `cells` are those that no result speaks for."""
        if as_output := self._as_output(code):
            return as_output
        if not code.cells:
            return Judgement(Status.SKIPPED, "no entry of the session runs", kind=Kind.CODE)
        if code.idle or not code.is_required:
            return Judgement(Status.SKIPPED, code.idle or NO_RESULT, kind=Kind.CODE)
        verdicts = [self._check_cell(cell) for cell in cells]
        for status in (Status.FAILED, Status.ERROR, Status.FOLLOWS, Status.SKIPPED):
            if worst := next((verdict for verdict in verdicts if verdict.status is status), None):
                return worst._replace(kind=Kind.CODE)
        return Judgement(Status.PASSED, kind=Kind.CODE)

    def _check_cell(self, cell: Cell) -> Judgement:
        seen = self._runs.first(cell)
        assert seen is not None
        if seen.error.startswith("EOFError") and not cell.code.asked:
            return Judgement(Status.SKIPPED, "it asks for input, and shows no result")
        if self.has_failed(cell):
            verdict = self.crash(cell, seen)
            if verdict.status is Status.FAILED and isinstance(seen.ending, Raised | Exited):
                alone = self._runs.alone(cell)
                if alone and ended_well(cell, alone):
                    return verdict._replace(hint=f"it would pass alone: {ALONE_HINT}")
                hint = "show the error as its Output, or add `lockstep: skip WHY`"
                return verdict._replace(hint=hint if cell.code.block else "")
            return verdict
        if seen.left_early and seen.ending == SUCCESS:
            message = "the code exited early, with more of the page to come"
            return Judgement(Status.FAILED, message, line=cell.line)
        if unshown := cell.unshown(seen):
            message = "the code gives a result (+) that the page does not show"
            diff = line_diff((), tidy([unshown]))
            failure = Judgement(Status.FAILED, message, diff=diff, line=cell.line)
            return self.leans_on_a_failure(cell) or failure
        return Judgement(Status.PASSED)

    def _as_output(self, code: Code) -> Judgement | None:
        """A block in the fence of a language may still be what the block before it printed."""
        seen = code.may_be_output_of and self._runs.first(code.may_be_output_of)
        if not (seen and seen.stdout.strip()) or code.has_output or code.skip or code.asked:
            return None
        lines, printed = tidy(code.lines), tidy([seen.stdout])
        if agrees(lines, printed, Style(code.group)):
            self.meant_to_fail.update(code.cells)
            return Judgement(Status.PASSED)
        prints = code.language and finds(code.language.prints, code.lines)
        if not prints and len(lines) == len(printed) and resembles(lines, printed):
            message = "this block (-) is much like what the code before it prints (+)"
            hint = "label it Output if it is that; if it is code, put `lockstep: run` before it"
            return Judgement(Status.ERROR, message, hint, line_diff(lines, printed))
        return None


def _is_foretold(cell: Cell, seen: Observation) -> bool:
    """Whether the line that failed, or any if that is not known, has a comment about an error."""
    code = cell.code
    if not (code.block and code.language and code.language.comment):
        return False
    row = seen.line - code.block.first_line
    lines = code.lines[row : row + 1] if row >= 0 else code.lines
    remarks = (line.partition(f" {code.language.comment}")[2] for line in lines)
    return isinstance(seen.ending, Raised | Exited) and any(map(_AN_ERROR.search, remarks))


def _expectation(code: Code) -> str:
    if Trait.MUST_NOT_BUILD in code.traits:
        return ", but the page says that it does not compile"
    if Trait.MUST_FAIL in code.traits:
        return ", where the page says that it panics"
    return f", where status {code.exit_status} was expected" if code.exit_status else ""
