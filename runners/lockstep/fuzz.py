"""`lockstep fuzz`: a port against the reference, on inputs that no fixture holds."""

import random
import shlex
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

import hypothesis
from hypothesis.configuration import set_hypothesis_home_dir
from msgspec.structs import replace

from lockstep.cases import Case
from lockstep.check import CANNOT_RUN, cannot_run
from lockstep.diagnosis import Diagnosis
from lockstep.differences import failure
from lockstep.errors import LockstepError
from lockstep.generating import inputs_of, is_ranged
from lockstep.judging import holds, rules_of, suite_option
from lockstep.options import Options
from lockstep.pinned import field_lines, fingerprint
from lockstep.ports import AnyPort, BareCommand, find_port
from lockstep.reference import Reference
from lockstep.results import Report, Result, Status, Subject
from lockstep.running import RunningPort
from lockstep.selection import Selection
from lockstep.session import Fault, Reply
from lockstep.suite import Suite
from lockstep.values import Values

DEFAULT_SECONDS = 10.0
_SHRINK_SECONDS = 15.0
_FIRST_ROUND, _LARGEST_ROUND = 12, 200  # examples for each operation
_MARGIN = 100  # at `close`, harmless variations must stay this many times inside the tolerance


class Budget(NamedTuple):
    seed: int | None
    seconds: float | None
    cases: int | None


class _Stop(BaseException):
    """Leaves Hypothesis at once; it would take an Exception for a failure to shrink."""


class _Differs(Exception):
    pass


def fuzz(
    suite: Suite,
    options: Options,
    selection: Selection,
    name: str | None,
    command: Sequence[str],
    budget: Budget,
) -> Report:
    if bool(name) == bool(command):
        raise LockstepError("name one port, or give a command after `--`")
    port: AnyPort = find_port(suite, name) if name else BareCommand(command)
    # The first case of each operation lends its stage and rules to the generated ones.
    models: dict[str, Case] = {}
    for case in selection._replace(level="exact").pick(suite, lesson_programs=False):
        models.setdefault(case.operation.name, case)
    seed = random.randrange(10**6) if budget.seed is None else budget.seed
    try:
        with (
            RunningPort(port, options.timeout) as running,
            Reference(suite, options.timeout) as reference,
            tempfile.TemporaryDirectory() as scratch,
        ):
            set_hypothesis_home_dir(scratch)
            run = _Run(suite, options, selection, running, reference, budget._replace(seed=seed))
            results = tuple(run.results(list(models.values())))
    except CANNOT_RUN as error:
        return Report("fuzz", str(suite), (Subject(port.name, (cannot_run(port, error),)),))
    notes = [f"seed {seed}: {run.compared.total():,} cases compared, {run.discarded:,} discarded"]
    if bare := [f"{r.name} ({r.message})" for r in results if r.status == Status.SKIPPED]:
        notes.append(f"not fuzzed: {', '.join(bare)}")
    subject = Subject(port.name, results, toolchain=running.programs.toolchain)
    return Report("fuzz", str(suite), (subject,), selection.level, (*notes, *run.addition))


class _Run:
    def __init__(
        self,
        suite: Suite,
        options: Options,
        selection: Selection,
        running: RunningPort,
        reference: Reference,
        budget: Budget,
    ) -> None:
        self.suite, self.options, self.selection = suite, options, selection
        self.running, self.reference, self.budget = running, reference, budget
        self.seconds = budget.seconds or (float("inf") if budget.cases else DEFAULT_SECONDS)
        self.started = time.monotonic()
        self.seen: set[str] = set()
        self.compared: Counter[str] = Counter()
        self.discarded = 0
        self.smallest: tuple[Case, Reply] | None = None
        self.shrink_until = 0.0
        self.addition: list[str] = []

    def results(self, models: list[Case]) -> Iterator[Result]:
        offered = [model for model in models if self.running.offers(model)]
        with suppress(_Stop):
            self._explore([model for model in offered if is_ranged(model.operation)])
        for model in models:
            name = model.operation.name
            if self.smallest and self.smallest[0].operation.name == name:
                yield self._failure(*self.smallest)
            elif model not in offered:
                yield Result(model.stage, name, Status.MISSING, "the port does not offer it")
            elif self.compared[name]:
                yield Result(model.stage, name, Status.PASSED, f"{self.compared[name]} cases")
            else:
                why = (
                    "no case was compared"
                    if is_ranged(model.operation)
                    else "an input has no range"
                )
                yield Result(model.stage, name, Status.SKIPPED, why)

    def _explore(self, models: list[Case]) -> None:
        """Rounds over the operations, in stage order. The seed alone fixes their sequence."""
        for round_number in count():
            examples = min(_FIRST_ROUND << round_number, _LARGEST_ROUND)
            before = len(self.seen)
            for model in models:
                self._try_operation(model, examples, f"{self.budget.seed} {round_number}")
                if self.smallest:
                    return
            if len(self.seen) == before:
                return

    def _try_operation(self, model: Case, examples: int, seed: str) -> None:
        try:
            strategy = inputs_of(model.operation)
        except ValueError as error:
            cause = f"the operation {model.operation.name!r}: {error}"
            raise LockstepError(cause, Path(model.locate().file)) from None
        trouble: list[LockstepError] = []

        @hypothesis.seed(f"{seed} {model.operation.name}")
        @hypothesis.settings(
            max_examples=examples,
            database=None,
            deadline=None,
            derandomize=False,
            phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
            report_multiple_bugs=False,
            suppress_health_check=list(hypothesis.HealthCheck),
            verbosity=hypothesis.Verbosity.quiet,
        )
        @hypothesis.given(strategy)
        def agrees(inputs: Values) -> None:
            try:
                self._try(replace(model, inputs=inputs, why="", slow=False, published={}))
            except LockstepError as error:
                trouble.append(error)
                raise _Stop from None

        try:
            with suppress(_Differs, hypothesis.errors.Flaky):
                agrees()
        finally:
            if trouble:
                raise trouble[0]

    def _try(self, case: Case) -> None:
        key = fingerprint(case)
        if self.smallest and time.monotonic() > self.shrink_until:
            raise _Stop
        if not self.smallest:
            self._spend()
            if key in self.seen:
                return
            self.seen.add(key)
        (expected,) = self.reference.replies([(case, ())])
        if isinstance(expected, Fault):
            self.discarded += 1
            return
        case = replace(case, id=f"fuzz-{key}", expected=expected, level="close")
        assert self.running.session
        self.running.session.forgive()
        reply = self.running.session.ask(case.operation, case.inputs)
        agreed = holds(case, reply, self.selection.level)
        if not agreed and self.selection.level == "close" and self._is_sensitive(case):
            self.discarded += 1
            return
        self.compared[case.operation.name] += not self.smallest
        if not agreed:
            self.shrink_until = self.shrink_until or time.monotonic() + _SHRINK_SECONDS
            self.smallest = case, reply
            raise _Differs

    def _spend(self) -> None:
        by_cases = self.compared.total() / self.budget.cases if self.budget.cases else 0
        spent = max(by_cases, (time.monotonic() - self.started) / self.seconds)
        self.options.progress(f"fuzzing {self.running.port.name}", spent, 1)
        if spent >= 1:
            raise _Stop

    def _is_sensitive(self, case: Case) -> bool:
        """Whether honest binary64 arithmetic could fail this case at `close`."""
        outputs = case.operation.outputs.items()
        tighter = {name: replace(o, absolute=o.absolute / _MARGIN) for name, o in outputs}
        strict = replace(case, operation=replace(case.operation, outputs=tighter))
        harmless = [m.id for m in self.reference.catalogue if m.kind == "harmless"]
        replies = self.reference.replies([(case, [mistake]) for mistake in harmless])
        return not all(holds(strict, reply, "close") for reply in replies)

    def _failure(self, case: Case, reply: Reply) -> Result:
        level, port = self.selection.level, self.running.port
        result = failure(case, reply, tolerant=level != "exact")
        if isinstance(reply, dict):
            # One small case can fit a mistake by chance, so the stage's fixtures testify too.
            stage = next(stage for stage in self.suite.stages if stage.name == case.stage)
            siblings = [sibling for sibling in stage.cases if not sibling.slow]
            replies = self.running.replies(siblings)
            seen = [(c, r) for c in siblings if isinstance(r := replies.get(c.full_name), dict)]
            with Diagnosis(self.suite, self.options.timeout, port.language, level) as diagnosis:
                if finding := diagnosis.examine([(case, reply), *seen], stage.builds_on, True):
                    result = replace(result, causes=finding.causes, hint=finding.hint)
        words = ["lockstep", "fuzz", *suite_option(self.suite), "--level", level]
        words += ["--seed", str(self.budget.seed), "--cases", str(self.compared.total())]
        words += [word for stage in self.selection.stages for word in ("--stage", stage)]
        self.addition = list(self._as_fixture(case))
        rerun = f"{shlex.join(words)} {port.arguments}"
        return replace(result, place=None, rules=rules_of(self.suite, case), rerun=rerun)

    def _as_fixture(self, case: Case) -> Iterator[str]:
        yield f"To keep this case, add it to {case.locate().file} and run `lockstep pin`:"
        yield f"- id: {case.id}"
        yield f"  operation: {case.operation.name}"
        yield f"  rules: [{', '.join(case.rules)}]"
        if self._is_sensitive(case):
            yield "  level: exact"
        yield "  inputs:"
        for name, value in case.inputs.items():
            yield from field_lines(f"    {name}:", case.operation.inputs[name].type, value)
