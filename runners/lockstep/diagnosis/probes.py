"""A port's answer beside the right one, and how near another answer comes to it."""

import math
import re
from enum import Enum, auto
from functools import cached_property
from typing import TypeVar

from msgspec.structs import replace

from lockstep.compare.answers import Mismatch, comparable, output_of
from lockstep.compare.checkpoints import Reading, as_answer, earliest_wrong, readings
from lockstep.compare.tolerance import within_tolerance
from lockstep.model.cases import CHECKPOINTS, PRINTED, Case, Comparison, ProgramCase
from lockstep.model.checkpoints import parse_checkpoints
from lockstep.model.fields import Output
from lockstep.model.text import first_difference
from lockstep.model.values import Values, element_kind, from_bits, readable

SMALL = False, 200  # the size of a case that is cheap to run

Item = TypeVar("Item")

_NEAR = 1e-9
_FAR = 1e-6
_NEGLIGIBLE = 1e-13
_MAX_PAIRS = 30
_STEPS_PAST_DIVERGENCE = 10
_UNDEFINED = re.compile(r"\b(nan|inf|infinity)\b", re.IGNORECASE)
_TOKEN = re.compile(r"-?[0-9.]+|\w+|\S")


class Closeness(Enum):
    """When two reals count as the same."""

    EXACT = auto()
    TOLERANT = auto()  # as at level `close`
    NEAR = auto()  # also where two ways of writing one formula could account for the difference


def size(case: Case, answer: Values | None = None) -> tuple[bool, int]:
    return case.slow, sum(map(len, (*case.inputs.values(), *(answer or case.expected).values())))


def spread(items: list[Item], most: int) -> list[Item]:
    """At most so many, taken evenly."""
    return items[:: math.ceil(len(items) / most) or 1]


class Probe:
    def __init__(
        self, case: Case, answer: Values, asked: Case | None = None, is_new: bool = False
    ) -> None:
        self.case = case  # as the reference is asked it
        self.asked = asked or case  # as the port was: for a checkpoint, its program
        self.answer = answer
        self.is_new = is_new  # asked by the diagnosis itself
        self.right, self.got = comparable(case, answer)
        self._checkpoints: dict[str, Output] = {}
        self._errors: dict[Closeness, frozenset[Mismatch]] = {}
        if isinstance(case, ProgramCase) and case.original:
            found = _legible(case, answer)
            self._checkpoints = {reading.name: reading.output for reading in found}
            self.right = {**{reading.name: reading.expected for reading in found}, **self.right}
            self.got = {**{reading.name: reading.actual for reading in found}, **self.got}

    @cached_property
    def size(self) -> tuple[bool, int]:
        return size(self.case, self.right)

    def output(self, field: str) -> Output:
        return self._checkpoints.get(field) or output_of(self.case, field)

    def kind(self, field: str) -> str:
        return element_kind(self.output(field).type)

    def has_only_numbers(self, field: str) -> bool:
        """Whether a field is a program's output, cut down to its numbers."""
        by_numbers = (
            isinstance(self.case, ProgramCase) and self.case.comparison is Comparison.NUMBERS
        )
        return by_numbers and field == PRINTED

    def seen(self, prediction: Values) -> Values | None:
        """An answer of the reference, in the fields that the port's is compared in."""
        fields = dict(comparable(self.case, self.answer, prediction)[0])
        try:
            printed = parse_checkpoints(prediction.get(CHECKPOINTS, ()))
            for name, output in self._checkpoints.items():
                fields[name] = printed[name].value(output.type) if name in printed else ()
        except (ValueError, OverflowError):
            return None
        return fields

    def errors(self, closeness: Closeness) -> frozenset[Mismatch]:
        """Where the port is wrong."""
        if closeness not in self._errors:
            self._errors[closeness] = self.gaps(self.right, closeness)
        return self._errors[closeness]

    def gaps(self, other: Values, closeness: Closeness) -> frozenset[Mismatch]:
        """Where another answer is unlike the port's."""
        return self.between(other, self.got, closeness)

    def between(self, one: Values, other: Values, closeness: Closeness) -> frozenset[Mismatch]:
        found = []
        for field, value in one.items():
            if value == other[field]:
                continue
            is_lenient = closeness is not Closeness.EXACT and self.kind(field) == "real"
            for position, (a, b) in enumerate(zip(value, other[field], strict=False)):
                if a != b and not (is_lenient and self._is_close(field, a, b, closeness)):
                    found.append(Mismatch(field, position))
            if len(value) != len(other[field]):
                found.append(Mismatch(field, min(len(value), len(other[field]))))
        return frozenset(found)

    def is_far(self, other: Values, gap: Mismatch) -> bool:
        """Whether a gap is too wide for last bits to have grown into it."""
        field, position = gap
        if self.kind(field) != "real" or position >= min(len(other[field]), len(self.got[field])):
            return True
        return not _is_within(other[field][position], self.got[field][position], _FAR)

    def is_undefined(self, other: Values, gap: Mismatch) -> bool:
        """Whether a gap has NaN or an infinity on one side, as degenerate inputs give."""
        field, position = gap
        tokens = [
            token for one in (other, self.got) for token in one[field][position : position + 1]
        ]
        if self.kind(field) == "real":
            return not all(math.isfinite(from_bits(token)) for token in tokens)
        return self.kind(field) == "text" and any(map(_UNDEFINED.search, tokens))

    @property
    def is_far_off(self) -> bool:
        return any(self.is_far(self.right, gap) for gap in self.errors(Closeness.NEAR))

    def wrong_pairs(self, closeness: Closeness) -> set[tuple[str, str]]:
        """Each right value beside the port's, as a person reads them. Lines are cut into words."""
        pairs = set()
        for field, position in sorted(self.errors(closeness))[:_MAX_PAIRS]:
            right, got = (
                readable(self.kind(field), values[field][position])
                if position < len(values[field])
                else ""
                for values in (self.right, self.got)
            )
            words, others = _TOKEN.findall(right), _TOKEN.findall(got)
            if len(words) == len(others) and words != others:
                pairs |= {pair for pair in zip(words, others, strict=True) if pair[0] != pair[1]}
            else:
                pairs.add((right, got))
        return pairs

    def preview(self, closeness: Closeness) -> "Probe | None":
        """A slow case with few steps or none, to rule most mistakes out cheaply."""
        case, steps = self.case, self.case.operation.steps
        if not (case.slow and steps):
            return None
        if PRINTED in self.answer or any(o.before_steps for o in case.operation.outputs.values()):
            early = tuple(n for n in case.compared if case.operation.outputs[n].before_steps)
            if not early or case.sections:
                return None
            short = replace(case, inputs={**case.inputs, steps: ("0",)}, sections=early)
            return Probe(short, self.answer)
        count = min(gap.position for gap in self.errors(closeness)) + _STEPS_PAST_DIVERGENCE
        is_whole = all(len(self.got[name]) == len(value) for name, value in self.right.items())
        if not is_whole or count >= int(case.inputs[steps][0]):
            return None
        expected = {name: value[:count] for name, value in case.expected.items()}
        short = replace(case, inputs={**case.inputs, steps: (str(count),)}, expected=expected)
        return Probe(short, {name: value[:count] for name, value in self.answer.items()})

    def _is_close(self, field: str, one: str, other: str, closeness: Closeness) -> bool:
        if closeness is Closeness.NEAR and _is_within(one, other, _NEAR):
            return True
        return within_tolerance(self.output(field), one, other)


def probe_of(
    case: Case, answer: Values, closeness: Closeness, like: Probe | None = None
) -> Probe | None:
    """A wrong checkpoint of a lesson with stages is taken as an answer to the case that pins it.

    The answer to a new input is taken in the same way as the probe that it is `like`.
    """
    is_new = like is not None
    if not isinstance(case, ProgramCase) or case.original:
        return Probe(case, answer, is_new=is_new)
    found = _legible(case, answer)
    if like is None:
        slip = earliest_wrong(found, closeness is not Closeness.EXACT)
        pinning = slip.reading.checkpoint.case.id if slip else None
    else:
        pinning = None if like.case.is_program else like.case.id
    if pinning is None:
        return Probe(case, {PRINTED: answer[PRINTED]}, is_new=is_new)
    source = next((r.checkpoint.case for r in found if r.checkpoint.case.id == pinning), None)
    return Probe(*as_answer(found, source), case, is_new) if source else None


def _legible(case: ProgramCase, answer: Values) -> list[Reading]:
    """The checkpoints, less any whose values all differ only for want of digits."""
    try:
        found = readings(case, answer)
    except ValueError:
        return []
    return [r for r in found if r.wrong(tolerant=False) or not r.differing(tolerant=False)]


def _is_within(one: str, other: str, relative: float) -> bool:
    a, b = from_bits(one), from_bits(other)
    return a != b and math.isclose(a, b, rel_tol=relative, abs_tol=_NEGLIGIBLE)


def surprise(pairs: set[tuple[str, str]]) -> int:
    """Roughly how many digits a guess must get right to give these wrong values."""
    digits = 0
    for right, got in pairs:
        rest = got[first_difference(right, got) :]
        digits += max(1, len(re.findall("[0-9]", rest.rstrip("0"))))
    return digits
