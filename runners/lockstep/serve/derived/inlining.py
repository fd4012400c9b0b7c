"""A helper's formula, written out where it is called."""

import ast
import inspect
import re
from collections.abc import Iterator
from textwrap import dedent
from types import FunctionType

from lockstep.serve.derived.rewrites import text


def without_brackets(helper: object, call: ast.Call) -> Iterator[str]:
    """For each argument that is a sum, the formula with no brackets around that sum."""
    sums = [one for one in call.args if isinstance(getattr(one, "op", None), ast.Add | ast.Sub)]
    if not (sums and isinstance(helper, FunctionType)):
        return
    formula = _formula(helper)
    if formula is None:
        return
    code = helper.__code__
    for bare in sums:
        values = (ast.unparse(one) if one is bare else text(one) for one in call.args)
        arguments = dict(zip(code.co_varnames[: code.co_argcount], values, strict=False))
        yield _substituted(ast.unparse(formula), arguments)


def _substituted(formula: str, arguments: dict[str, str]) -> str:
    return re.sub(r"(?<![\w.])\w+", lambda word: arguments.get(word[0], word[0]), formula)


def _formula(helper: FunctionType) -> ast.expr | None:
    """What a function of one `return` gives, less any guard for a special case."""
    try:
        (definition,) = ast.parse(dedent(inspect.getsource(helper))).body
    except (OSError, SyntaxError, ValueError):
        return None
    match definition:
        case ast.FunctionDef(
            body=[ast.Expr(ast.Constant()), ast.Return(value)] | [ast.Return(value)]
        ):
            return value.body if isinstance(value, ast.IfExp) else value
    return None
