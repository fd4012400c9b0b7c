"""What could stand in an expression's place, and the means to write it."""

import ast
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from lockstep.serve.derived.edits import SlipKind
from lockstep.serve.derived.scope import Scope, Sort


class Rewrite(NamedTuple):
    slip: SlipKind
    text: str
    as_if: str = ""  # "{}" stands for the expression


Rewrites = Iterator[Rewrite]

SYMBOLS: dict[type[ast.AST], str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"},
    **{ast.Pow: "**", ast.LShift: "<<", ast.RShift: ">>", ast.MatMult: "@"},
    **{ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^"},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="},
    **{ast.In: "in", ast.NotIn: "not in", ast.Is: "is", ast.IsNot: "is not"},
}
# What each operator is taken for, the likeliest first.
CONFUSED = {
    **{"+": ["-", "*"], "-": ["+"], "*": ["/", "+", "**"], "/": ["*", "-"], "//": ["/", "%"]},
    **{"%": ["//", "&"], "**": ["*", "^"], "<<": [">>"], ">>": ["<<"]},
    **{"&": ["|", "%"], "|": ["&", "^"], "^": ["|", "&", "+"]},
    **{"<": ["<=", ">", ">=", "!="], "<=": ["<", ">=", ">", "=="], "==": ["!=", ">=", "<="]},
    **{">": [">=", "<", "<=", "!="], ">=": [">", "<=", "<", "=="], "!=": ["==", ">", "<"]},
    **{"in": ["not in"], "not in": ["in"], "is": ["is not"], "is not": ["is"]},
}


def text(node: ast.AST) -> str:
    """A node as an operand."""
    is_atom = isinstance(node, ast.Name | ast.Constant | ast.Attribute | ast.Subscript | ast.Call)
    return (
        ast.unparse(node) if is_atom or isinstance(node, ast.Starred) else f"({ast.unparse(node)})"
    )


def plus(node: ast.expr, step: int) -> str:
    """`n` for `n + 1` and -1, and not `n + 1 - 1`."""
    match node:
        case ast.Constant(int(value)):
            return str(value + step)
        case ast.UnaryOp(ast.USub(), ast.Constant(int(value))):
            return str(step - value)
        case ast.BinOp(rest, ast.Add() | ast.Sub() as sign, ast.Constant(int(value))):
            node, step = rest, step + (value if isinstance(sign, ast.Add) else -value)
    return f"{text(node)} {'+' if step > 0 else '-'} {abs(step)}" if step else text(node)


def each_dropped(parts: Sequence[str]) -> Iterator[list[str]]:
    return ([*parts[:index], *parts[index + 1 :]] for index in range(len(parts)))


def each_swap(nodes: Sequence[ast.expr], scope: Scope) -> Iterator[list[str]]:
    parts = list(map(text, nodes))
    for one, other in combinations(range(len(nodes)), 2):
        sorts = {scope.sort(nodes[one]), scope.sort(nodes[other])} - {Sort.UNKNOWN}
        if len(sorts) < 2 or all(sort.may_be_number for sort in sorts):
            swapped = parts.copy()
            swapped[one], swapped[other] = parts[other], parts[one]
            yield swapped
