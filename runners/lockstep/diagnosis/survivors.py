"""Which of the likely mistakes the pinned cases miss, and an input that would catch each."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from lockstep.compare.answers import holds
from lockstep.diagnosis.probes import SMALL, size, spread
from lockstep.diagnosis.questioning import inputs_of
from lockstep.fuzzing.generator import generate
from lockstep.fuzzing.neighbours import Neighbourhood, is_in_range, usual_ranges
from lockstep.fuzzing.oracle import Oracle
from lockstep.fuzzing.ranges import is_ranged
from lockstep.fuzzing.shrinking import simpler_inputs
from lockstep.model.cases import Case
from lockstep.model.catalogue import COMMON, Derived, LeadKind
from lockstep.model.levels import Level
from lockstep.model.values import Values
from lockstep.ports.conversation import Fault
from lockstep.ports.reference import Reference

_WATCHED = 16  # pinned cases of an operation, and as many new ones
_NEW_INPUTS = 64  # for each operation
_NEAREST = 2  # operations, of those that run a function, whose inputs are searched
_BOUNDARIES = 60  # inputs that are set to a value which the function compares
_MAX_TRIED = 200  # pinned cases, for a mistake that is not known to change any answer
_SHRINKS = 60


class Fate(Enum):
    CAUGHT = auto()
    BROKEN = auto()  # it only makes the reference raise an error
    EXPOSED = auto()
    UNEXPOSED = auto()


class Outcome(NamedTuple):
    mistake: str
    fate: Fate
    words: Derived | None = None  # of a derived mistake that survives
    exposing: Case | None = None


class Ground(NamedTuple):
    """One operation, or one lesson that is a program."""

    pinned: Sequence[Case]
    new: Sequence[Case]  # answered by the reference
    functions: Sequence[str]  # that those run

    @property
    def watched(self) -> list[Case]:
        small = [case for case in self.pinned if size(case) < SMALL]
        return [*(small or self.pinned[:1])[-_WATCHED:], *self.new[:_WATCHED]]


def surveyed(reference: Reference, oracle: Oracle, pinned: Sequence[Case]) -> Ground:
    pinned = sorted(pinned, key=size)
    operation = pinned[0].operation
    known = [inputs_of(case) for case in pinned]
    centres = [inputs_of(case) for case in pinned if size(case) < SMALL]
    batch: list[Values] = []
    if is_ranged(operation):
        with suppress(ValueError):  # the commands that depend on ranges report a bad one
            batch = generate(operation, "audit", _NEW_INPUTS * 2 // 3)
    near = Neighbourhood(operation, known, "audit").near(centres, _NEW_INPUTS - len(batch), 3)
    ground = Ground(pinned, _answered(oracle, pinned[0], [*batch, *near]), ())
    return ground._replace(functions=reference.reach(*ground.watched))


def by_function(grounds: Sequence[Ground]) -> dict[str, list[Ground]]:
    """The grounds that run each function, from the one that runs least else."""
    found: dict[str, list[Ground]] = {}
    for ground in sorted(grounds, key=lambda ground: len(ground.functions)):
        for function in ground.functions:
            found.setdefault(function, []).append(ground)
    return found


class Sweep:
    """Tries mistakes on the grounds that they can affect."""

    def __init__(self, reference: Reference, oracle: Oracle, grounds: Sequence[Ground]) -> None:
        self._reference = reference
        self._oracle = oracle
        self._grounds = grounds

    def of_function(self, function: str) -> list[Outcome]:
        nearest = self._grounds[:_NEAREST]
        watched = [case for ground in nearest for case in ground.watched]
        leads = self._reference.leads(function, *watched)
        edits = [lead for lead in leads if lead.kind in (LeadKind.EDIT, LeadKind.LAST_BITS)]
        mistakes = list(dict.fromkeys(lead.id for lead in edits if lead.rarity <= COMMON))
        outcomes = self.of_mistakes(mistakes, nearest, function)
        return [
            outcome._replace(words=self._reference.describe(outcome.mistake))
            if outcome.fate in (Fate.EXPOSED, Fate.UNEXPOSED)
            else outcome
            for outcome in outcomes
        ]

    def of_mistakes(
        self, mistakes: Sequence[str], searched: Sequence[Ground], function: str = ""
    ) -> list[Outcome]:
        pinned = [case for ground in self._grounds for case in ground.pinned]
        # The larger of the small cases run more of the code, so they settle more at once.
        near = [c for ground in searched for c in reversed(ground.pinned) if size(c) < SMALL]
        near = spread(near, _MAX_TRIED)
        tried = {case.full_name for case in near}
        far = sorted((case for case in pinned if case.full_name not in tried), key=size)
        fates = self._settled(near, mistakes)
        outcomes = [Outcome(mistake, fate) for mistake, fate in fates.items()]
        alive = [mistake for mistake in mistakes if mistake not in fates]
        for case in self._new_cases(searched, function) if alive else ():
            exposed = [m for m, fate in self._fates(case, alive).items() if fate is Fate.CAUGHT]
            # Only a mistake that is known to change an answer is worth the time of the far cases.
            fates = self._settled(far, exposed)
            outcomes += [Outcome(mistake, fate) for mistake, fate in fates.items()]
            if missed := [mistake for mistake in exposed if mistake not in fates]:
                smaller = self._shrunk(case, missed)
                outcomes += [Outcome(mistake, Fate.EXPOSED, None, smaller) for mistake in missed]
            alive = [mistake for mistake in alive if mistake not in exposed]
            if not alive:
                break
        rest = [case for case in searched[0].pinned if case.full_name not in tried]
        fates = self._settled(spread(rest, _MAX_TRIED), alive)
        return outcomes + [Outcome(m, fates.get(m, Fate.UNEXPOSED)) for m in alive]

    def _settled(self, cases: Sequence[Case], mistakes: Sequence[str]) -> dict[str, Fate]:
        """Each mistake's fate in the first case whose answer it changes."""
        fates: dict[str, Fate] = {}
        for case in cases:
            if len(fates) == len(mistakes):
                break
            fates |= self._fates(case, [mistake for mistake in mistakes if mistake not in fates])
        return fates

    def _fates(self, case: Case, mistakes: Sequence[str]) -> Mapping[str, Fate]:
        """Of the mistakes that change the answer to a case."""
        replies = self._reference.replies([(case, [mistake]) for mistake in mistakes])
        return {
            mistake: Fate.BROKEN if isinstance(reply, Fault) else Fate.CAUGHT
            for mistake, reply in zip(mistakes, replies, strict=True)
            if not holds(case, reply, Level.EXACT)
        }

    def _new_cases(self, grounds: Sequence[Ground], function: str) -> Iterator[Case]:
        for ground in grounds:
            yield from ground.new
        for ground in grounds if function else ():
            batch = islice(self._on_boundaries(ground, function), _BOUNDARIES)
            yield from _answered(self._oracle, ground.pinned[0], batch)

    def _on_boundaries(self, ground: Ground, function: str) -> Iterator[Values]:
        """Chance seldom makes an input equal to a computed value, so such values are fed back."""
        operation = ground.pinned[0].operation
        ranges = usual_ranges(operation, [inputs_of(case) for case in ground.pinned])
        for case in ground.watched if operation.inputs else ():
            if function not in self._reference.reach(case):
                continue
            inputs = inputs_of(case)
            for lead in self._reference.leads(function, case):
                if lead.kind is LeadKind.COMPARED:
                    number = float(lead.value)
                    for name, value in reversed(list(inputs.items())):
                        allowed = ranges[name]
                        fits = allowed.kind == "real" or number.is_integer()
                        is_free = not operation.inputs[name].at_most
                        if value and fits and is_free and allowed.holds(number):
                            yield {**inputs, name: (allowed.token(number), *value[1:])}

    def _shrunk(self, case: Case, mistakes: Sequence[str]) -> Case:
        """A simpler input that exposes them all, if one is soon found."""
        if not is_ranged(case.operation):
            return case
        candidates = simpler_inputs(case.operation, case.inputs)
        for _ in range(_SHRINKS):
            for simpler in _answered(self._oracle, case, islice(candidates, 1)):
                if list(self._fates(simpler, mistakes).values()) == [Fate.CAUGHT] * len(mistakes):
                    case, candidates = simpler, simpler_inputs(simpler.operation, simpler.inputs)
        return case


def _answered(oracle: Oracle, model: Case, batch: Iterable[Values]) -> list[Case]:
    unique = {tuple(inputs.items()): inputs for inputs in batch}
    # Ports need not handle a mix of a pinned case's unusual values with others.
    usual = [inputs for inputs in unique.values() if is_in_range(model.operation, inputs)]
    answered = oracle.answered(model, usual)
    return [case for case in answered if not isinstance(case, Fault)]
