"""Naming the mistakes behind a port's wrong answers, one operation after another."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import takewhile
from typing import NamedTuple, Self

from lockstep.diagnosis.from_answers import REVERSED_BYTES, has_reversed_bytes
from lockstep.diagnosis.inquiry import NO_MISTAKE, Hypothesis, Inquiry, Predictor, TooSlow
from lockstep.diagnosis.investigation import Grasp, Investigation
from lockstep.diagnosis.naming import Naming
from lockstep.diagnosis.probes import SMALL, Closeness, Probe, probe_of, size, spread
from lockstep.diagnosis.questioning import Questioning
from lockstep.fuzzing.oracle import Oracle
from lockstep.model.cases import Case, ProgramCase, Stage
from lockstep.model.errors import LockstepError
from lockstep.model.levels import Level
from lockstep.model.results import Cause
from lockstep.model.values import Values, parse_value
from lockstep.ports.reference import Reference
from lockstep.ports.running import RunningPort
from lockstep.ports.scripts import ScriptReference
from lockstep.suite.suite import Suite

_NO_CAUSE = "no known mistake reproduces these answers; start from the difference above"
_TOO_SLOW = "no diagnosis, because the reference is too slow on these cases; add a smaller one"
_TOO_LARGE = "no diagnosis, because the smallest wrong answer is very long; add a smaller case"
_MAX_VALUES = 10_000
_MAX_PROBES = 200  # of the wrong answers to one operation, and of the right ones
_MAX_HYPOTHESES = 12
# CPU seconds after which the search gives up, for each failure that needs one in turn.
_SEARCH_SECONDS = (3.6, 1.5, 1.0, 0.5, 0.5)


class Explanation(NamedTuple):
    case: Case  # the smallest that is wrong
    causes: tuple[Cause, ...] = ()
    hint: str = ""


class _Failure(NamedTuple):
    case: Case
    grasp: Grasp


def _trouble(error: LockstepError) -> str:
    return f"no diagnosis, because {error.cause.splitlines()[0]}"


class Diagnosis:
    """Give it a port's failing stages in order: later ones are judged by what it has learnt."""

    def __init__(self, suite: Suite, running: RunningPort, level: Level, timeout: float) -> None:
        self._suite = suite
        self._running = running
        self._timeout = timeout
        self._reference = Reference(suite, timeout)
        self._closeness = Closeness.TOLERANT if level.is_tolerant else Closeness.EXACT
        self._naming = Naming(suite.rules, running.port.language)
        self._hypotheses: Sequence[Hypothesis] = [NO_MISTAKE]
        self._failures: list[_Failure] = []
        self._answers: list[Probe] = []
        self._budgets = list(_SEARCH_SECONDS)
        self._reaches: dict[str, frozenset[str]] = {}
        self._trouble = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._reference.__exit__(*error)

    def examine(self, stage: Stage, seen: Sequence[tuple[Case, Values]]) -> list[Explanation]:
        """What is new in a failing stage's answers, for each of its operations."""
        by_operation: dict[str, list[Probe]] = {}
        for case, answer in seen:
            probe = probe_of(case, answer, self._closeness)
            if probe and (self._closeness is Closeness.EXACT or case.level is not Level.EXACT):
                by_operation.setdefault(probe.case.operation.name, []).append(probe)
        failing = [
            probes
            for probes in by_operation.values()
            if any(probe.errors(self._closeness) for probe in probes)
        ]
        if not failing:  # the port gave no answer
            self._failures.append(_Failure(stage.cases[0], Grasp.NONE))
        found = [self._explained(self._sample(probes), stage) for probes in failing]
        return [explanation for explanation in found if explanation]

    def _sample(self, probes: list[Probe]) -> list[Probe]:
        if len(probes) <= _MAX_PROBES:
            return probes
        by_size = sorted(probes, key=lambda probe: probe.size)
        wrong = [probe for probe in by_size if probe.errors(self._closeness)]
        right = [probe for probe in by_size if not probe.errors(self._closeness)]
        return [*spread(wrong, _MAX_PROBES), *spread(right, _MAX_PROBES)]

    def _explained(self, probes: list[Probe], stage: Stage) -> Explanation | None:
        """None if the wrong answers follow from an earlier failure."""
        inquiry = Inquiry(Predictor(self._reference), probes, self._closeness)
        case = inquiry.wrong[0].case
        if inquiry.wrong[0].size[1] > _MAX_VALUES:
            follows = any(f.case.stage in stage.builds_on for f in self._failures)
            self._failures.append(_Failure(case, Grasp.NONE))
            return None if follows else Explanation(case, hint=_TOO_LARGE)
        if isinstance(case, ProgramCase) and case.original:
            return self._of_a_program(probes, case, stage)
        is_echo = all(map(self._was_answered_alike, inquiry.wrong))
        self._answers += probes
        if is_echo or any(failure.grasp is Grasp.EVERYWHERE for failure in self._failures):
            return None
        if has_reversed_bytes(inquiry):
            self._failures.append(_Failure(case, Grasp.EVERYWHERE))
            return Explanation(case, (REVERSED_BYTES,))
        earlier = [f for f in self._failures if f.case.stage in (stage.name, *stage.builds_on)]
        if not self._trouble:
            try:
                return self._after(earlier, inquiry, probes)
            except LockstepError as error:
                self._trouble = _trouble(error)
            except TooSlow:
                self._trouble = _TOO_SLOW
        self._failures.append(_Failure(case, Grasp.NONE))
        return None if earlier else Explanation(case, hint=self._trouble)

    def _of_a_program(self, probes: list[Probe], case: ProgramCase, stage: Stage) -> Explanation:
        """A lesson that is a program stands alone, and is its own reference."""
        try:
            with ScriptReference(self._suite, self._timeout, case) as reference:
                inquiry = Inquiry(Predictor(reference), probes, self._closeness)
                naming = Naming(self._suite.rules, self._running.port.language)
                investigation = self._investigation(
                    inquiry, probes, stage.cases, naming, [NO_MISTAKE]
                )
                causes = investigation.in_full(frozenset, {}, self._budgets).causes
        except LockstepError as error:
            return Explanation(case, hint=_trouble(error))
        except TooSlow:
            return Explanation(case, hint=_TOO_SLOW)
        return Explanation(case, causes)

    def _after(
        self, earlier: list[_Failure], inquiry: Inquiry, probes: list[Probe]
    ) -> Explanation | None:
        case = inquiry.wrong[0].case
        grasps = {failure.grasp for failure in earlier if self._could_spoil(failure.case, case)}
        if Grasp.BUT_FOR_LAST_BITS in grasps:
            probes = [probe for probe in probes if probe.case.level is not Level.EXACT]
            inquiry = Inquiry(inquiry.predictor, probes, Closeness.NEAR)
        if not inquiry.wrong:
            self._failures.append(_Failure(case, Grasp.BUT_FOR_LAST_BITS))
            return None
        case = inquiry.wrong[0].case
        if fitting := inquiry.survivors([known for known in self._hypotheses if known]):
            self._hypotheses = fitting
            self._failures.append(_Failure(case, Grasp.EXACT))
            return None
        operation = inquiry.wrong[0].asked.operation.name
        pinned = [c for c in self._suite.cases.values() if c.operation.name == operation]
        investigation = self._investigation(inquiry, probes, pinned, self._naming, self._hypotheses)
        cleared = partial(self._cleared, case, inquiry.wrong[0].asked)
        lesson = self._lessons_own(case, pinned[0])
        fails_anyway = True
        if Grasp.NONE in grasps:
            conclusion = investigation.behind_an_unknown_mistake()
        elif self._hypotheses[0] and inquiry.is_enough_to_fail(self._hypotheses[0]):
            conclusion = investigation.behind_a_known_mistake(cleared, lesson)
        else:
            conclusion = investigation.in_full(cleared, lesson, self._budgets)
            fails_anyway = conclusion.grasp is not Grasp.NONE
        self._failures.append(_Failure(case, conclusion.grasp))
        self._hypotheses = conclusion.hypotheses[:_MAX_HYPOTHESES] or self._hypotheses
        if conclusion.causes:
            return Explanation(case, conclusion.causes)
        if fails_anyway:
            return None
        if name := investigation.input_at_zero():
            hint = f"no known mistake fits these answers, which are wrong just when `{name}` is 0"
            return Explanation(case, hint=hint)
        return Explanation(case, hint=_NO_CAUSE)

    def _lessons_own(self, case: Case, first: Case) -> Values:
        """The lesson's parameters; for other inputs, the values of the operation's first case."""
        values = {name: first.inputs[name] for name in case.inputs if name in first.inputs}
        for lesson in self._suite.settings.lessons:
            for name in (
                values.keys() & lesson.parameters.keys() if lesson.name == case.lesson else ()
            ):
                with suppress(ValueError):  # the name may mean something else in this operation
                    values[name] = parse_value(
                        case.operation.inputs[name].type, lesson.parameters[name]
                    )
        return values

    def _investigation(
        self,
        inquiry: Inquiry,
        probes: list[Probe],
        pinned: Sequence[Case],
        naming: Naming,
        known: Sequence[Hypothesis],
    ) -> Investigation:
        oracle = Oracle(self._suite, self._timeout, inquiry.reference)
        questioning = Questioning(self._suite, self._running, oracle, inquiry, probes, pinned)
        stages = [stage.name for stage in self._suite.stages]
        later = stages[stages.index(inquiry.wrong[0].case.stage) + 1 :]
        language = self._running.port.language
        return Investigation(inquiry, questioning, naming, language, known, later)

    def _was_answered_alike(self, probe: Probe) -> bool:
        """Whether the port gave this very answer in an earlier stage, as its program will."""
        for other in self._answers:
            is_same_operation = other.case.operation.name == probe.case.operation.name
            if is_same_operation and other.case.inputs == probe.case.inputs:
                return probe.seen(other.answer) == probe.got
        return False

    def _could_spoil(self, failed: Case, case: Case) -> bool:
        """Whether a case runs code that is suspect in an earlier failure, as far as is known."""
        suspects = self._reach(failed) - self._cleared(failed) or self._reach(failed)
        if not suspects or not self._reach(case):
            return True
        return not suspects.isdisjoint(self._reach(case))

    def _cleared(self, failing: Case, asked: Case | None = None) -> frozenset[str]:
        """The functions that the port got right in the stages before a case."""
        failed = {failure.case.operation.name for failure in self._failures}
        failed.add(failing.operation.name)
        models: dict[str, Case] = {}
        for stage in takewhile(lambda stage: stage.name != failing.stage, self._suite.stages):
            small = [case for case in stage.cases if not case.is_program and size(case) < SMALL]
            models |= {case.operation.name: case for case in sorted(small, key=size)}
        if isinstance(asked, ProgramCase):  # it has shown only what its checkpoints hold
            shown = {checkpoint.case.operation.name for checkpoint in asked.checkpoints}
            failed |= models.keys() - shown
        passing = [case for name, case in models.items() if name not in failed]
        return frozenset(function for case in passing for function in self._reach(case))

    def _reach(self, case: Case) -> frozenset[str]:
        if case.full_name not in self._reaches:
            self._reaches[case.full_name] = frozenset(self._reference.reach(case))
        return self._reaches[case.full_name]
