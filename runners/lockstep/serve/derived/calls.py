"""Slips in a call: its arguments, its function, and the brackets around it."""

import ast
import math
from collections.abc import Sequence

from lockstep.serve.derived import edits as slips
from lockstep.serve.derived.habits import NAME as HABITS
from lockstep.serve.derived.rewrites import (
    SYMBOLS,
    Rewrite,
    Rewrites,
    each_dropped,
    each_swap,
    plus,
    text,
)
from lockstep.serve.derived.scope import Scope, called_name

OTHER_SUMS = {
    "plain_sum": "with no compensation",
    "compensated_sum": "with compensation, as some library sums do",
    "pairwise_sum": "in pairs, as NumPy does",
    "backward_sum": "from the last to the first",
    "float32_sum": "in single precision",
}
SEEDLESS_SUM = "took the first element as it is, as a `reduce` with no start value does"
_FAMILIES = [
    ["min", "max"],
    ["minimum", "maximum"],
    ["argmin", "argmax"],
    ["any", "all"],
    ["sin", "cos", "tan"],
    ["asin", "acos", "atan"],
    ["log", "log2", "log10", "log1p"],
    ["exp", "expm1"],
    ["radians", "degrees"],
    ["sum", "mean"],
    ["mean", "median"],
    ["stdev", "pstdev"],
    ["variance", "pvariance"],
    ["std", "var"],
    ["bisect_left", "bisect_right"],
    ["find", "rfind"],
    ["ljust", "rjust"],
    ["lower", "upper"],
    ["pop", "popleft"],
    ["append", "appendleft"],
]
_WHOLE = {"floor": "rounded {} down", "ceil": "rounded {} up", "trunc": "cut {} toward zero"}


def call_rewrites(node: ast.Call, scope: Scope) -> Rewrites:
    yield from _arguments(node, scope)
    yield from _functions(node, scope)
    yield from _orders(node)
    yield from _closed_early(node)


def closed_late(node: ast.BinOp) -> Rewrites:
    """`sqrt(a / n)` for `sqrt(a) / n`."""
    match node.left:
        case ast.Call(function, [argument], []) if called_name(node.left) != "len":
            inside = f"{text(argument)} {SYMBOLS[type(node.op)]} {text(node.right)}"
            yield Rewrite(slips.BRACKET.rarer(2), f"{text(function)}({inside})")


def _closed_early(node: ast.Call) -> Rewrites:
    """`sqrt(a) / n` for `sqrt(a / n)`."""
    match node.args:
        case [ast.BinOp(left, operator, right), *rest] if called_name(node) != "range":
            function, symbol = text(node.func), SYMBOLS[type(operator)]
            with_left, with_right = (
                _call(function, list(map(text, [part, *rest])), node.keywords)
                for part in (left, right)
            )
            yield Rewrite(slips.BRACKET.rarer(2), f"{with_left} {symbol} {text(right)}")
            yield Rewrite(slips.BRACKET.rarer(2), f"{text(left)} {symbol} {with_right}")


def _call(function: str, arguments: Sequence[str], keywords: Sequence[ast.keyword]) -> str:
    return f"{function}({', '.join([*arguments, *map(ast.unparse, keywords)])})"


def _arguments(node: ast.Call, scope: Scope) -> Rewrites:
    function, arguments, name = text(node.func), list(map(text, node.args)), called_name(node)
    for swapped in each_swap(node.args, scope):
        yield Rewrite(slips.ARGUMENTS, _call(function, swapped, node.keywords))
    for swapped in each_swap(node.args, scope) if len(arguments) < 5 else ():
        # A value is passed in its neighbour's place, and the neighbour's is another's.
        for index, (old, new) in enumerate(zip(node.args, swapped, strict=True)):
            for other in scope.variables if text(old) != new and isinstance(old, ast.Name) else ():
                if scope.could_replace(old, ast.Name(other)):
                    changed = [*swapped[:index], other, *swapped[index + 1 :]]
                    yield Rewrite(slips.ARGUMENTS.rarer(3), _call(function, changed, node.keywords))
    for index in range(len(node.keywords)):
        others = [*node.keywords[:index], *node.keywords[index + 1 :]]
        yield Rewrite(slips.DROPPED.rarer(), _call(function, arguments, others))
    if name in ("min", "max") and len(arguments) > 2:
        for rest in each_dropped(arguments):
            yield Rewrite(slips.DROPPED, _call(function, rest, node.keywords))
    if name in ("min", "max") and len(arguments) == 1:
        from_zero = _call(function, [f"[0, *{arguments[0]}]"], node.keywords)
        yield Rewrite(slips.EXTRA.rarer(-1), from_zero, "started {} from 0")
    if name in ("range", "enumerate"):
        yield from _starts(name, node.args)
    elif name not in ("len", "zip", "print"):
        for argument in arguments[:2]:
            yield Rewrite(slips.DROPPED.rarer(), argument)
    if isinstance(node.func, ast.Attribute) and not arguments:
        yield Rewrite(slips.DROPPED.rarer(), text(node.func.value))


def _starts(name: str, arguments: Sequence[ast.expr]) -> Rewrites:
    match name, arguments:
        case "enumerate", [things, *start]:
            yield Rewrite(slips.BOUNDS, f"enumerate({text(things)}, {0 if start else 1})")
        case "range", [end]:
            yield Rewrite(slips.BOUNDS, f"range(1, {text(end)})")
            yield Rewrite(slips.BOUNDS, f"range(1, {plus(end, 1)})")
        case "range", [first, end, *step]:
            for shift in (1, -1):
                shifted = [plus(first, shift), plus(end, shift), *map(text, step)]
                yield Rewrite(slips.BOUNDS, _call(name, shifted, ()))
            yield Rewrite(slips.BOUNDS.rarer(), f"range({text(end)})")
            yield Rewrite(slips.BOUNDS.rarer(), f"range({text(first)}, {text(end)})")


def _functions(node: ast.Call, scope: Scope) -> Rewrites:
    name, arguments = called_name(node), list(map(text, node.args))
    owner = text(node.func).removesuffix(name)
    function = scope.value(node.func)
    others = [other for family in _FAMILIES if name in family for other in family if other != name]
    for other in scope.functions_like(function):
        yield Rewrite(slips.FUNCTION.rarer(), _call(other, arguments, node.keywords))
    for other in others:
        if not owner and other not in scope.module and hasattr(math, other):
            other = f"{HABITS}.math.{other}"
        yield Rewrite(slips.FUNCTION, _call(owner + other, arguments, node.keywords))
    if arguments and (name in ("round", "int") or name in _WHOLE):
        digits = f", {arguments[1]}" if len(arguments) > 1 else ""
        yield from roundings(arguments[0], digits, is_to_even=name == "round")
    match node.args:
        case [ast.BinOp(number, ast.Add(), ast.Constant(0.5))] if name in ("int", "floor"):
            as_if = "rounded {} with a tie going to the even integer"
            yield Rewrite(slips.EVEN_TIE, f"round({text(number)})", as_if)
    if name in ("sum", "fsum", "total") and len(arguments) == 1:
        as_if = "kept only the last term of {}, as with `=` for `+=`"
        yield Rewrite(slips.OPERATOR, f"{HABITS}.plain_sum(list({arguments[0]})[-1:])", as_if)
        for way, how in OTHER_SUMS.items():
            yield Rewrite(slips.SUM, f"{HABITS}.{way}({arguments[0]})", f"added up {{}} {how}")
    match node.args:
        case [ast.GeneratorExp(term, [ast.comprehension(target, things, [])])] if name == "sum":
            rest = f"sum({text(term)} for {text(target)} in {text(things)}[1:])"
            yield Rewrite(slips.SEEDLESS, f"{text(things)}[0] + {rest}", SEEDLESS_SUM)
    if name == "append" and len(arguments) == 1:
        yield Rewrite(slips.FUNCTION.rarer(), f"{owner}insert(0, {arguments[0]})")
    if name == "pop":
        yield Rewrite(slips.FUNCTION, f"{owner}pop({'' if arguments else 0})")


def roundings(number: str, digits: str, is_to_even: bool = True) -> Rewrites:
    nearest = slips.TIE if is_to_even else slips.FUNCTION
    how = "with a tie going" if is_to_even else "to the nearest, with a tie going"
    yield Rewrite(nearest, f"{HABITS}.half_up({number}{digits})", f"rounded {{}} {how} away from 0")
    scaled = ", after scaling it by a power of ten" if digits else ""
    as_if = f"rounded {{}} {how} up{scaled}"
    yield Rewrite(nearest.rarer(), f"{HABITS}.scaled_round({number}{digits})", as_if)
    yield Rewrite(slips.FUNCTION.rarer(), f"round({number}{digits})")
    for way, as_if in _WHOLE.items():
        scale = f"10 ** ({digits[1:]})"
        whole = f"(({number}) * {scale}) / {scale}" if digits else f"({number})"
        yield Rewrite(slips.FUNCTION, f"{HABITS}.{way}{whole}", as_if)


def _orders(node: ast.Call) -> Rewrites:
    """Other ways to sort, and to break a tie."""
    name, function, arguments = called_name(node), text(node.func), list(map(text, node.args))
    keywords = {keyword.arg: text(keyword.value) for keyword in node.keywords}
    if name in ("sorted", "sort"):
        if arguments:
            yield Rewrite(slips.DROPPED, f"list({arguments[0]})", "left its list unsorted in {}")
        if "reverse" not in keywords:
            yield Rewrite(
                slips.FUNCTION, _call(function, [*arguments, "reverse=True"], node.keywords)
            )
        if "key" not in keywords:
            as_text = _call(function, [*arguments, f"key={HABITS}.as_text"], node.keywords)
            as_if = "sorted {} as text, as JavaScript does with no comparison function"
            yield Rewrite(slips.FUNCTION, as_text, as_if)
        else:
            others = [keyword for keyword in node.keywords if keyword.arg != "key"]
            key = f"key=lambda one: {HABITS}.as_text({keywords['key']}(one))"
            as_if = "sorted {} as text"
            yield Rewrite(slips.FUNCTION.rarer(), _call(function, [*arguments, key], others), as_if)
    if name in ("sorted", "min", "max") and "key" in keywords and len(arguments) == 1:
        backwards = _call(function, [f"list({arguments[0]})[::-1]"], node.keywords)
        yield Rewrite(slips.COMPARISON, backwards, "let the last of a tie win in {}")
    if name == "index" and isinstance(node.func, ast.Attribute) and len(arguments) == 1:
        things = text(node.func.value)
        last = f"len({things}) - 1 - {things}[::-1].index({arguments[0]})"
        yield Rewrite(slips.COMPARISON, last, "took the last match in {}, and not the first")
