"""Slips in one expression. Each function yields the text that could stand in a node's place."""

import ast
import re
import sys

from lockstep.serve.derived import edits as slips
from lockstep.serve.derived.calls import call_rewrites, closed_late, roundings
from lockstep.serve.derived.constants import miscopied
from lockstep.serve.derived.edits import SlipKind
from lockstep.serve.derived.habits import NAME as HABITS
from lockstep.serve.derived.rewrites import (
    CONFUSED,
    SYMBOLS,
    Rewrite,
    Rewrites,
    each_dropped,
    each_swap,
    plus,
    text,
)
from lockstep.serve.derived.scope import Scope, Sort

_MARGINS = (1e-9, 1e-12, 1e-6, sys.float_info.epsilon)
_LAYOUT = re.compile(r"([<>^]?)(0?)([0-9]*)(,?)(.*)")
_DECIMALS = re.compile(r"\.([0-9]+)([feg%])$")


def rewrites(node: ast.expr, parent: ast.AST, scope: Scope) -> Rewrites:
    match node:
        case ast.Constant(bool(value)):
            yield Rewrite(slips.CONSTANT, str(not value))
        case ast.Constant(int(value) | float(value)):
            yield from _numbers(value, scope)
            if isinstance(parent, ast.Assign):
                yield from _first_elements(scope)
        case ast.BinOp() if scope.sort(node) is not Sort.TEXT:
            yield from _arithmetic(node, scope)
            yield from _brackets(node)
            yield from closed_late(node)
        case ast.UnaryOp(operator, operand):
            yield Rewrite(slips.DROPPED, text(operand))
            if isinstance(operator, ast.USub) and isinstance(operand, ast.BinOp):
                yield Rewrite(slips.BRACKET, f"-{ast.unparse(operand)}")
        case ast.Compare():
            yield from _comparisons(node, scope)
        case ast.BoolOp(operator, values):
            word, other = (" and ", " or ") if isinstance(operator, ast.And) else (" or ", " and ")
            parts = list(map(text, values))
            yield Rewrite(slips.CONDITION, other.join(parts))
            yield from (Rewrite(slips.DROPPED, word.join(rest)) for rest in each_dropped(parts))
        case ast.IfExp(test, body, other_body):
            yield Rewrite(slips.CONDITION, text(body))
            yield Rewrite(slips.CONDITION, text(other_body))
            yield Rewrite(slips.CONDITION, f"{text(other_body)} if {text(test)} else {text(body)}")
        case ast.Call():
            yield from call_rewrites(node, scope)
        case ast.Subscript(owner, ast.Slice() as part):
            yield from _slices(text(owner), part)
        case ast.Subscript(owner, index) if scope.sort(owner) is Sort.LIST:
            yield Rewrite(slips.VARIABLE.rarer(), text(index))
            for end in ("0", "-1"):
                yield Rewrite(slips.VARIABLE.rarer(), f"{text(owner)}[{end}]")
            for other in scope.variables if isinstance(index, ast.Name) else ():
                if scope.sort(ast.Name(other)) is Sort.INTEGER:
                    yield Rewrite(slips.VARIABLE.rarer(2), f"{text(owner)}[{other} - 1]")
        case ast.Tuple(elements) | ast.List(elements) if 1 < len(elements) < 7:
            brackets = "({},)" if isinstance(node, ast.Tuple) else "[{}]"
            slip = slips.ARGUMENTS.rarer(2 if isinstance(parent, ast.Assign) else 0)
            for swapped in each_swap(elements, scope):
                yield Rewrite(slip, brackets.format(", ".join(swapped)))
        case ast.List(elements) if len(elements) < 30:
            parts = list(map(text, elements))
            for i in range(len(parts) - 1):
                swapped = [*parts[:i], parts[i + 1], parts[i], *parts[i + 2 :]]
                yield Rewrite(slips.ARGUMENTS, f"[{', '.join(swapped)}]")
    if isinstance(parent, ast.For | ast.comprehension) and node is parent.iter:
        yield from _walks(node)
    elif isinstance(parent, ast.Expr):
        return
    elif isinstance(parent, ast.comprehension):
        yield Rewrite(slips.CONDITION, "True")
    yield from _other_terms(node, scope)
    if not isinstance(node, ast.Constant):
        yield from _adjustments(node, parent, scope)
    if isinstance(parent, ast.FormattedValue) and parent.format_spec:
        places = _DECIMALS.search(ast.unparse(parent.format_spec)[2:-1])
        if places and places[2] == "f":
            yield from roundings(text(node), f", {places[1]}")


def format_rewrites(specification: str) -> Rewrites:
    """For the text after the colon in an f-string."""
    if _DECIMALS.search(specification):
        for other in range(7):
            changed = _DECIMALS.sub(rf".{other}\2", specification)
            yield Rewrite(slips.FORMAT, repr(changed), f"had the format `{changed}`")
    if layout := _LAYOUT.fullmatch(specification):
        side, zero, width, comma, rest = layout.groups()
        for changed in (
            side + width + comma + rest,
            comma + rest,
            side + zero + width + rest,
            (">" if side == "<" else "<") + width + comma + rest,
        ):
            how = f"had `{changed}` for" if changed else "lacked"
            yield Rewrite(
                slips.FORMAT,
                repr(changed),
                f"{how} the format `{specification}`",
            )


def _numbers(value: float, scope: Scope) -> Rewrites:
    if abs(value) < 1e300:
        for other, rarer in miscopied(value):
            yield Rewrite(slips.CONSTANT.rarer(rarer), repr(other))
    for other in scope.numbers:
        yield Rewrite(slips.CONSTANT.rarer(), repr(other))


def _first_elements(scope: Scope) -> Rewrites:
    """A running value starts from the data, and not from its constant."""
    for name in scope.variables:
        first = ast.Subscript(ast.Name(name), ast.Constant(0))
        if scope.sort(first).is_scalar:
            yield Rewrite(slips.VARIABLE.rarer(), text(first))


def _arithmetic(node: ast.BinOp, scope: Scope) -> Rewrites:
    left, symbol, right = text(node.left), SYMBOLS[type(node.op)], text(node.right)
    for rarer, other in enumerate(CONFUSED.get(symbol, ())):
        yield Rewrite(slips.OPERATOR.rarer(rarer), f"{left} {other} {right}")
    yield Rewrite(slips.DROPPED, left)
    yield Rewrite(slips.DROPPED, f"-{right}" if symbol == "-" else right)
    if symbol not in "+*&|^" or scope.sort(node) is Sort.LIST:
        yield Rewrite(slips.ARGUMENTS, f"{right} {symbol} {left}")
    may_be_whole = {scope.sort(node.left), scope.sort(node.right)} <= {Sort.INTEGER, Sort.UNKNOWN}
    if symbol == "/":
        slip = slips.INTEGER_DIVISION if may_be_whole else slips.INTEGER_DIVISION.rarer(3)
        yield Rewrite(slip, f"float({HABITS}.quotient({left}, {right}))", "divided {} as integers")
        yield Rewrite(slip.rarer(), f"float({left} // {right})", "rounded {} down")
        yield Rewrite(slips.REGROUPED.rarer(2), f"{left} * (1 / {right})")
    if symbol == "//":
        cut = f"{HABITS}.quotient({left}, {right})"
        yield Rewrite(slips.OPERATOR, cut, "cut {} toward zero, and did not round it down")
        yield from roundings(f"{left} / {right}", "", is_to_even=False)
    if symbol == "**" and scope.sort(node.right) is Sort.INTEGER:
        as_if = "worked out {} by multiplying again and again"
        yield Rewrite(slips.REGROUPED.rarer(), f"{HABITS}.math.prod([{left}] * {right})", as_if)
    if symbol == "**" and isinstance(node.left, ast.Constant):
        yield Rewrite(slips.FUNCTION.rarer(), f"{HABITS}.math.exp({right})")
    if symbol == "%":
        as_if = "gave {} the sign of its left side"
        yield Rewrite(slips.REMAINDER, f"{HABITS}.remainder({left}, {right})", as_if)
    if may_be_whole and symbol != "/":
        yield from _overflows(node)


def _overflows(node: ast.BinOp) -> Rewrites:
    def in_type(operand: ast.expr, narrowed: str) -> str:
        """Every step of the integer arithmetic is narrowed, as it is in the other language."""
        if not isinstance(operand, ast.BinOp):
            return text(operand)
        left, right = in_type(operand.left, narrowed), in_type(operand.right, narrowed)
        if isinstance(operand.op, ast.Mod):
            return f"{HABITS}.remainder({left}, {text(operand.right)})"
        return narrowed.format(f"{left} {SYMBOLS[type(operand.op)]} {right}")

    types = {
        "binary64, which loses digits above 2^53": f"{HABITS}.as_real({{}})",
        "signed 32-bit integers, which overflow at 2^31": f"{HABITS}.signed({{}}, 32)",
        "signed 64-bit integers, which overflow at 2^63": f"{HABITS}.signed({{}}, 64)",
        "unsigned 32-bit integers, which overflow at 2^32": "(({}) % 4294967296)",
    }
    grows_fast = any(isinstance(one, ast.Mult | ast.Pow | ast.LShift) for one in ast.walk(node))
    slip = slips.OVERFLOW if grows_fast else slips.OVERFLOW.rarer()
    if not isinstance(node.op, ast.Sub | ast.FloorDiv):
        for name, narrowed in types.items():
            yield Rewrite(slip, in_type(node, narrowed), f"computed {{}} in {name}")


def _brackets(node: ast.BinOp) -> Rewrites:
    left, symbol, right = node.left, SYMBOLS[type(node.op)], node.right

    def slip(inner: ast.BinOp) -> SlipKind:
        pair = f"{SYMBOLS[type(inner.op)]} {symbol}"
        keeps_value = (
            ("+ +", "* *", "+ -", "* /") if inner is left else ("+ +", "* *", "- +", "/ *")
        )
        return slips.REGROUPED if pair in keeps_value else slips.BRACKET

    if isinstance(right, ast.BinOp):
        yield Rewrite(slip(right), f"{text(left)} {symbol} {ast.unparse(right)}")
        first, inner, second = text(right.left), SYMBOLS[type(right.op)], text(right.right)
        yield Rewrite(slip(right).rarer(), f"({text(left)} {symbol} {first}) {inner} {second}")
    if isinstance(left, ast.BinOp):
        yield Rewrite(slip(left), f"{ast.unparse(left)} {symbol} {text(right)}")
        first, inner, second = text(left.left), SYMBOLS[type(left.op)], text(left.right)
        yield Rewrite(slip(left).rarer(), f"{first} {inner} ({second} {symbol} {text(right)})")
        is_level = {inner, symbol} <= {"+", "-"} or {inner, symbol} <= {"*", "/"}
        moved = slips.REGROUPED.rarer() if is_level else slips.BRACKET.rarer(2)
        yield Rewrite(moved, f"({first} {symbol} {text(right)}) {inner} {second}")
    if isinstance(left, ast.BinOp) and isinstance(right, ast.BinOp):
        yield Rewrite(slips.BRACKET.rarer(), f"{ast.unparse(left)} {symbol} {ast.unparse(right)}")


def _comparisons(node: ast.Compare, scope: Scope) -> Rewrites:
    operands = [text(operand) for operand in (node.left, *node.comparators)]
    symbols = [SYMBOLS[type(operator)] for operator in node.ops]
    for index, symbol in enumerate(symbols):
        for rarer, other in enumerate(CONFUSED[symbol]):
            changed = [*symbols[:index], other, *symbols[index + 1 :], ""]
            words = (word for pair in zip(operands, changed, strict=True) for word in pair)
            yield Rewrite(slips.COMPARISON.rarer(min(rarer, 2)), " ".join(words))
        if len(symbols) > 1:
            yield Rewrite(slips.DROPPED, f"{operands[index]} {symbol} {operands[index + 1]}")
    if len(symbols) == 1 and scope.sort(node.left).is_scalar:
        as_if = "compared the numbers in {} as text"
        as_text = f" {symbols[0]} ".join(f"{HABITS}.as_text({operand})" for operand in operands)
        yield Rewrite(slips.COMPARISON.rarer(3), as_text, as_if)
    if len(symbols) == 2:
        unchained = f"({operands[0]} {symbols[0]} {operands[1]}) {symbols[1]} {operands[2]}"
        as_if = "compared the truth of the first test in {} with the last value"
        yield Rewrite(slips.UNCHAINED, unchained, as_if)
    if len(symbols) == 1:
        yield from _loose_tests(node.left, symbols[0], node.comparators[0], scope)


def _loose_tests(left: ast.expr, symbol: str, right: ast.expr, scope: Scope) -> Rewrites:
    one, other = text(left), text(right)
    if symbol in ("==", "!=") and Sort.REAL in (scope.sort(left), scope.sort(right)):
        as_if = "took values that are nearly equal for equal in {}"
        for margin in _MARGINS:
            near = f"(abs({one} - {other}) < {margin}) {symbol} True"
            yield Rewrite(slips.TOLERANCE, near, as_if)
    if symbol == "==" and other == "(-1)":
        yield Rewrite(slips.FALSE_ZERO.rarer(-1), f"{one} <= 0", "took 0 for nothing too in {}")
    if symbol in ("<", ">") and isinstance(right, ast.Name | ast.Subscript):
        as_if = f"let {{}} hold whenever `{other}` is 0"
        yield Rewrite(slips.FALSE_ZERO.rarer(), f"not {other} or {one} {symbol} {other}", as_if)
    if symbol == "in" and scope.sort(right) is Sort.LIST and scope.sort(left) is Sort.INTEGER:
        as_if = "looked for an index in {}, and not for a value, as JavaScript's `in` does"
        yield Rewrite(slips.FUNCTION.rarer(), f"0 <= {one} < len({other})", as_if)


def _slices(things: str, part: ast.Slice) -> Rewrites:
    start, end = (text(bound) if bound else "" for bound in (part.lower, part.upper))
    yield Rewrite(slips.DROPPED.rarer(), things)
    if part.step:
        return
    if not start:
        yield Rewrite(slips.OFF_BY_ONE, f"{things}[1:{end}]")
    if not end:
        yield Rewrite(slips.OFF_BY_ONE, f"{things}[{start}:-1]")
    if start and end:
        for shift in ("+ 1", "- 1"):
            yield Rewrite(slips.OFF_BY_ONE, f"{things}[{start} {shift}:{end} {shift}]")
    else:
        yield Rewrite(slips.ARGUMENTS, f"{things}[{end}:{start}]")
    if start and not end:
        as_if = "took {} by a count from the end, where a count of 0 gives everything"
        yield Rewrite(slips.FALSE_ZERO, f"{things}[{start} - len({things}):]", as_if)
        last = f"{things}[max(len({things}) - {start}, 0):]"
        yield Rewrite(slips.FUNCTION.rarer(), last, f"took the last `{start}` elements for {{}}")
    if end:
        as_if = "took everything for {} when its end is 0"
        yield Rewrite(slips.FALSE_ZERO, f"{things}[{start}:{end} or None]", as_if)
    if start and end:
        as_if = "took the end of {} for a length"
        yield Rewrite(slips.OFF_BY_ONE.rarer(), f"{things}[{start}:{start} + {end}]", as_if)


def _walks(node: ast.expr) -> Rewrites:
    things = f"list({text(node)})"
    yield Rewrite(slips.BOUNDS.rarer(), f"{things}[1:]", "skipped the first of {}")
    yield Rewrite(slips.BOUNDS.rarer(), f"{things}[:-1]", "skipped the last of {}")
    yield Rewrite(slips.BOUNDS.rarer(), f"{things}[::-1]", "went through {} backwards")
    yield Rewrite(slips.BOUNDS.rarer(2), f"sorted({text(node)})")
    as_if = "went through the indexes of {}, and not its values, as JavaScript's `for...in` does"
    yield Rewrite(slips.BOUNDS.rarer(), f"range(len({things}))", as_if)
    match node:
        case ast.Call(ast.Name("range"), [end]):
            endless = f"range(2 * {text(end)} + 100)"
        case ast.Subscript(owner, ast.Slice(None, ast.expr() as end, None)):
            endless = text(owner)
        case _:
            return
    if not isinstance(end, ast.Name | ast.Constant):
        as_if = "worked out the end of {} afresh in each round"
        each_round = f"{HABITS}.while_below({endless}, lambda: {text(end)})"
        yield Rewrite(slips.BOUNDS.rarer(), each_round, as_if)


def _other_terms(node: ast.expr, scope: Scope) -> Rewrites:
    """Another variable, field or element, or another expression of the same function."""
    is_term = isinstance(node, ast.Name | ast.Attribute | ast.Subscript)
    if not is_term and not scope.sort(node).may_be_number:
        return
    if isinstance(node, ast.Attribute):
        for field in scope.fields(node.value):
            if scope.could_replace(node, ast.Attribute(node.value, field)):
                yield Rewrite(slips.VARIABLE, f"{text(node.value)}.{field}")
    others = {**{name: ast.Name(name) for name in scope.variables}, **scope.terms}
    for other_text, other in others.items():
        is_a_draw = isinstance(other, ast.Call) and not other.args and scope.sort(node).is_scalar
        if is_a_draw or scope.could_replace(node, other):
            rarer = 0 if is_term and type(other) is type(node) else 2
            if isinstance(other, ast.BinOp) and not isinstance(node, ast.BinOp):
                rarer = 4
            if scope.sort(node) not in (scope.sort(other), Sort.UNKNOWN):
                rarer += 1
            yield Rewrite(slips.VARIABLE.rarer(rarer), other_text)


def _adjustments(node: ast.expr, parent: ast.AST, scope: Scope) -> Rewrites:
    """A value that is off, rounded or rescaled."""
    sort, value = scope.sort(node), text(node)
    is_whole_value = not isinstance(parent, ast.BinOp | ast.UnaryOp | ast.Attribute)
    if sort.may_be_number:
        step = slips.OFF_BY_ONE if sort is Sort.INTEGER else slips.EXTRA
        yield from (Rewrite(step, plus(node, 1)), Rewrite(step, plus(node, -1)))
        yield Rewrite(slips.EXTRA, f"-{value}")
        yield Rewrite(slips.EXTRA, f"abs({value})")
        for constant in ("0", "1", "0.5") if sort is Sort.REAL else ("0", "1"):
            yield Rewrite(slips.CONSTANT.rarer(), constant)
    if sort is Sort.TRUTH and isinstance(node, ast.Name | ast.Subscript):
        as_if = "took {} for true even when it is false, as Ruby and Lua take 0"
        yield Rewrite(slips.CONDITION.rarer(), "True", as_if)
    is_a_test = isinstance(node, ast.Compare) or (
        isinstance(node, ast.Call) and sort is Sort.UNKNOWN
    )
    if is_a_test and isinstance(parent, ast.Return | ast.Assign):
        for truth, how in ((False, "never"), (True, "always")):
            fixed = f"{HABITS}.always({truth}, {value})"
            yield Rewrite(slips.CONDITION.rarer(-1), fixed, f"{how} found {{}} true")
    if sort is Sort.LIST and isinstance(parent, ast.Assign):
        yield Rewrite(slips.CONSTANT.rarer(), f"[0] * len({value})")
    if sort.may_be_number and is_whole_value:
        for extra in ("* 2", "/ 2", "* 100", "/ 100", "** 2"):
            yield Rewrite(slips.EXTRA.rarer(), f"{value} {extra}")
        yield Rewrite(slips.EXTRA.rarer(), f"1 - {value}")
        yield Rewrite(slips.EXTRA.rarer(), f"max({value}, 0)")
    if sort in (Sort.LIST, Sort.ARRAY) and isinstance(parent, ast.Call):
        for part in ("[1:]", "[:-1]", "[::-1]"):
            yield Rewrite(slips.BOUNDS.rarer(), value + part)
        yield Rewrite(slips.EXTRA, f"sorted({value})")
    if sort not in (Sort.INTEGER, Sort.TEXT, Sort.TRUTH) and not isinstance(node, ast.Starred):
        # Where a value is stored or passed on is where a porter would narrow it.
        rarer = 0 if isinstance(parent, ast.stmt) else 1 if is_whole_value else 3
        as_if = "held {} in single precision"
        yield Rewrite(slips.FLOAT32.rarer(rarer), f"{HABITS}.float32({value})", as_if)
        as_if = "dropped the fraction of {}"
        yield Rewrite(slips.ROUNDED.rarer(rarer), f"{HABITS}.truncated({value})", as_if)
        for digits in (0, 1, 2, 3, 4, 6) if is_whole_value else ():
            as_if = f"rounded {{}} to {digits} decimal(s)"
            slip = slips.ROUNDED.rarer(rarer)._replace(last_bits=digits > 3)
            yield Rewrite(slip, f"{HABITS}.rounded({value}, {digits})", as_if)
