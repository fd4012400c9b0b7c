"""Ways to misread a request. They need only a reference that answers, in any language."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations, permutations
from typing import NamedTuple

from lockstep.diagnosis.inquiry import Misreading
from lockstep.fuzzing.neighbours import usual_ranges
from lockstep.fuzzing.ranges import Range
from lockstep.model.cases import Operation
from lockstep.model.values import (
    LIST_KINDS,
    Value,
    Values,
    element_kind,
    from_bits,
    readable,
    single,
    to_bits,
)
from lockstep.serve.derived.constants import miscopied
from lockstep.serve.derived.habits import half_up

ZEROS = "0", to_bits(0.0)
_FURTHEST = 1000  # times an input's usual size; beyond it the reference might never finish


class Misread(NamedTuple):
    name: str
    as_if: str  # follows "The port answers as if"
    fix: str
    change: Misreading
    rarity: int = 3
    is_slight: bool = False  # it moves a value so little that any tie could tip


def misreads(operation: Operation, known: Sequence[Values], lesson: Values) -> list[Misread]:
    """`lesson` holds the lesson's own values, which a porter may have built in."""
    ranges = usual_ranges(operation, known)
    found = [
        *_mix_ups(operation),
        *_built_in(operation, lesson),
        *_narrowed(operation),
        *_rearranged(operation),
    ]
    return [one._replace(change=partial(_if_safe, ranges, one.change)) for one in found]


def mistyped(
    operation: Operation, inputs: Values, printed: Sequence[str]
) -> Iterator[list[Misread]]:
    """For each of a program's parameters, its typos, and the numbers that the program printed."""
    ranges = usual_ranges(operation, [inputs])
    for name, value in inputs.items():
        allowed = ranges[name]
        for index, token in enumerate(value if allowed.kind != "text" and len(value) < 9 else ()):
            right, was = allowed.number(token), readable(allowed.kind, token)
            if not math.isfinite(right):
                continue
            which = f"`{name}`" if len(value) == 1 else f"element {index} of `{name}`"
            numbers = [right / 2, *map(float, printed), *(n for n, _ in miscopied(right))]
            typos = []
            for other in dict.fromkeys(map(allowed.token, numbers)):
                new = (*value[:index], other, *value[index + 1 :])
                as_if = f"{which} were {readable(allowed.kind, other)}, and not {was}"
                change = partial(_if_safe, ranges, partial(_with, {name: new}))
                typos.append(Misread("other-parameter", as_if, f"Set it to {was}.", change, 1))
            yield typos


def _with(changes: Values, inputs: Values) -> Values:
    return {**inputs, **changes}


def _taking(sources: Mapping[str, str], inputs: Values) -> Values:
    return _with({name: inputs[source] for name, source in sources.items()}, inputs)


def _each(names: Sequence[str], change: Callable[[str], str], inputs: Values) -> Values:
    return _with({name: tuple(map(change, inputs[name])) for name in names}, inputs)


def _mix_ups(operation: Operation) -> Iterator[Misread]:
    types = {name: declared.type for name, declared in operation.inputs.items()}
    for one, other in combinations(types, 2):
        if types[one] == types[other]:
            swap = partial(_taking, {one: other, other: one})
            fix = "Check the order in which they are read and passed on."
            yield Misread("inputs-swapped", f"`{one}` and `{other}` were swapped", fix, swap, 2)
    for one, other in permutations(types, 2):
        if types[one] == types[other]:
            as_if = f"it used `{other}` for `{one}` throughout"
            yield Misread("other-input", as_if, f"Use `{one}`.", partial(_taking, {one: other}))
    for name in (name for name in types if types[name] == "int"):
        for step, way in ((1, "more"), (-1, "less")):
            moved = partial(_each, [name], partial(_plus, step))
            fix = f"Check where the count of `{name}` starts and ends."
            yield Misread("off-by-one", f"`{name}` were 1 {way}", fix, moved)


def _plus(step: int, token: str) -> str:
    return str(int(token) + step)


def _built_in(operation: Operation, lesson: Values) -> Iterator[Misread]:
    for name, value in lesson.items():
        kind = operation.inputs[name].type
        if len(value) == 1 or (kind in LIST_KINDS and len(value) < 9):
            as_if = f"`{name}` were always {', '.join(readable(kind, token) for token in value)}"
            fix = f"Use the `{name}` that is asked for, and not a constant."
            yield Misread("ignored-input", as_if, fix, partial(_with, {name: value}), 2)
        if kind in ("int", "real"):
            as_if = f"`{name}` were {readable(kind, value[0])} whenever it is 0"
            fix = "0 is a value like any other: use no `||` or `or` to supply a default."
            yield Misread("zero-taken-for-missing", as_if, fix, partial(_if_zero, name, value), 1)


def _if_zero(name: str, default: Value, inputs: Values) -> Values:
    return _with({name: default}, inputs) if inputs[name][0] in ZEROS else inputs


def _rearranged(operation: Operation) -> Iterator[Misread]:
    for name, declared in operation.inputs.items():
        if declared.type not in ("ints", "reals"):
            continue
        number = int if declared.type == "ints" else from_bits
        ways: dict[str, Callable[[Value], Iterable[str]]] = {
            "were sorted": partial(sorted, key=number),
            "were sorted from the largest": partial(sorted, key=number, reverse=True),
            "were reversed": reversed,
            "had no repeats": dict.fromkeys,
        }
        for how, way in ways.items():
            change = partial(_from_list, name, name, way)
            yield Misread("list-rearranged", f"`{name}` {how}", "Take it as it is given.", change)
        for other, field in operation.inputs.items():
            if field.type == element_kind(declared.type):
                change = partial(_from_list, other, name, lambda value: value[:1])
                as_if = f"it used the first of `{name}` for `{other}`"
                yield Misread("other-input", as_if, f"Use `{other}`.", change)


def _from_list(
    name: str, source: str, way: Callable[[Value], Iterable[str]], inputs: Values
) -> Values:
    return _with({name: tuple(way(inputs[source]))}, inputs) if inputs[source] else inputs


def _narrowed(operation: Operation) -> Iterator[Misread]:
    reals = [name for name, field in operation.inputs.items() if field.type in ("real", "reals")]
    scalars = [name for name in reals if operation.inputs[name].type == "real"]
    groups = [[name] for name in reals] + [list(pair) for pair in combinations(scalars[:4], 2)]
    if len(reals) > 1 and reals not in groups:
        groups.append(reals)
    ways: list[tuple[str, str, Callable[[float], float], bool]] = [
        ("float32", "held in single precision", single, True),
        ("rounded-early", "cut to a whole number", math.trunc, False),
    ]
    for digits in (2, 3, 4, 6):
        how = f"rounded to {digits} decimals"
        ways.append(("rounded-early", how, partial(half_up, digits=digits), digits > 3))
    for names in groups:
        for name, how, narrow, is_slight in ways:
            as_if = f"{' and '.join(f'`{name}`' for name in names)} were {how}"
            change = partial(_each, names, partial(_narrow, narrow))
            yield Misread(
                name, as_if, "Compute with the full binary64 value.", change, 3, is_slight
            )


def _narrow(narrow: Callable[[float], float], token: str) -> str:
    number = from_bits(token)
    return to_bits(narrow(number)) if math.isfinite(number) else token


def _if_safe(ranges: Mapping[str, Range], change: Misreading, inputs: Values) -> Values | None:
    changed = change(inputs)
    if changed is None:
        return None
    for name, value in changed.items():
        if value != inputs[name] and not _is_safe(ranges[name], inputs[name], value):
            return None
    return changed


def _is_safe(allowed: Range, old: Value, new: Value) -> bool:
    if allowed.kind == "text":
        return True
    sizes = [abs(allowed.number(token)) for token in old] + list(map(abs, allowed.bounds or ()))
    limit = max(sizes, default=0) * (10 if allowed.kind == "int" else _FURTHEST) + 10
    lowest = min([*map(allowed.number, old), *(allowed.bounds or ())], default=0)
    for number in map(allowed.number, new):
        loses_sign = (lowest > 0 and number <= 0) or (lowest == 0 and number < 0)
        if abs(number) > limit or loses_sign:
            return False
    return True
