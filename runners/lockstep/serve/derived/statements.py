"""Slips in whole statements: one is left out, moved, or does something near to it."""

import ast
from collections.abc import Iterator, Sequence
from copy import copy

from lockstep.serve.derived import edits as slips
from lockstep.serve.derived.calls import OTHER_SUMS, SEEDLESS_SUM
from lockstep.serve.derived.edits import Mutation, Replacement, SlipKind
from lockstep.serve.derived.habits import NAME as HABITS
from lockstep.serve.derived.rewrites import CONFUSED, SYMBOLS, text

_FURTHEST_MOVE = 4  # statements
_DECLARATIONS = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom | ast.Global
Loop = ast.For | ast.While


def is_step(statement: ast.stmt) -> bool:
    """Whether a statement computes something, as a declaration or a docstring does not."""
    is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return not is_docstring and not isinstance(statement, _DECLARATIONS | ast.Nonlocal | ast.Pass)


def statement_edits(
    statement: ast.stmt, block: Sequence[ast.stmt], parent: ast.AST
) -> Iterator[Mutation]:
    """`block` is the list of statements, within `parent`, that holds this one."""
    yield Mutation(slips.MISSING_STEP, {statement: []}, "were left out")
    yield from _moves(statement, block, parent)
    yield from _with_the_next(statement, block)
    match statement:
        case ast.AugAssign(target, operator, value):
            symbol = SYMBOLS[type(operator)]
            for other in ("", *CONFUSED.get(symbol, ())):
                yield _as(
                    slips.OPERATOR, statement, f"{text(target)} {other}= {ast.unparse(value)}"
                )
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values):
            steps = [f"{text(a)} = {ast.unparse(b)}" for a, b in zip(targets, values, strict=True)]
            yield _as(slips.MOVED_STEP.rarer(-1), statement, "; ".join(steps))
            yield _as(slips.MOVED_STEP, statement, "; ".join(reversed(steps)))
            for index in range(len(steps)):
                yield _as(slips.MISSING_STEP.rarer(), statement, steps[index])
        case ast.Assign([target], value):
            yield from _assignments(statement, target, value, parent)
        case ast.Break():
            yield _as(slips.CONDITION, statement, "continue")
        case ast.Continue():
            yield _as(slips.CONDITION, statement, "break")
        case ast.If():
            yield from _branches(statement)
        case ast.For(target, things, [ast.AugAssign(total, operator, term)]):
            yield from _folds(statement, target, things, total, operator, term)
        case ast.While(test, body):
            yield Mutation(
                slips.BOUNDS, {statement: [ast.If(test, body, [])]}, "had `if` for `while`"
            )
            once_first: list[ast.stmt] = [*_parsed("for _ in [0]: pass"), statement]
            assert isinstance(once_first[0], ast.For)
            once_first[0].body = body
            as_if = "ran its loop once before the first test"
            yield Mutation(slips.BOUNDS.rarer(), {statement: once_first}, as_if)


def _parsed(code: str) -> list[ast.stmt]:
    return ast.parse(code).body


def _as(slip: SlipKind, statement: ast.stmt, code: str) -> Mutation:
    return Mutation(slip, {statement: _parsed(code)}, f"were `{code}`")


def _moves(statement: ast.stmt, block: Sequence[ast.stmt], parent: ast.AST) -> Iterator[Mutation]:
    index = block.index(statement)
    for distance in range(1, _FURTHEST_MOVE + 1):
        slip = slips.MOVED_STEP.rarer(min(distance - 1, 1))
        if index + distance < len(block):
            later = block[index + distance]
            as_if = f"came after {_lines(later)}"
            yield Mutation(slip, {statement: [], later: [later, statement]}, as_if)
            if isinstance(later, Loop):
                inside = copy(later)
                inside.body = [statement, *later.body]
                as_if = f"were inside the loop of line {later.lineno}"
                yield Mutation(slips.MOVED_STEP, {statement: [], later: [inside]}, as_if)
        if distance > 1 and index >= distance:
            earlier = block[index - distance]
            as_if = f"came before line {earlier.lineno}"
            yield Mutation(slip, {statement: [], earlier: [statement, earlier]}, as_if)
    if index and isinstance(previous := block[index - 1], Loop | ast.If):
        longer = copy(previous)
        longer.body = [*previous.body, statement]
        as_if = f"were inside the block of line {previous.lineno}"
        yield Mutation(slips.MOVED_STEP.rarer(), {statement: [], previous: [longer]}, as_if)
    if isinstance(parent, Loop | ast.If) and block is parent.body:
        without = copy(parent)
        without.body = [other for other in block if other is not statement]
        places = {"before": [statement, without], "after": [without, statement]}
        for where, replacement in places.items():
            as_if = f"stood {where} the block of line {parent.lineno}, and not inside it"
            yield Mutation(slips.MOVED_STEP, {statement: [statement], parent: replacement}, as_if)


def _with_the_next(statement: ast.stmt, block: Sequence[ast.stmt]) -> Iterator[Mutation]:
    """Two assignments in a row are often one step in a port, as for x and y."""
    index = block.index(statement)
    pair = list(block[index : index + 2])
    if len(pair) < 2 or not all(isinstance(one, ast.Assign | ast.AugAssign) for one in pair):
        return
    gone: dict[ast.AST, Replacement] = {one: [] for one in pair}
    both = f"and line {pair[1].lineno}"
    yield Mutation(slips.MISSING_STEP.rarer(), gone, f"{both} were left out")
    for later in block[index + 2 : index + _FURTHEST_MOVE]:
        as_if = f"{both} came after {_lines(later)}"
        yield Mutation(slips.MOVED_STEP.rarer(), gone | {later: [later, *pair]}, as_if)


def _folds(
    loop: ast.stmt,
    target: ast.expr,
    things: ast.expr,
    total: ast.expr,
    operator: ast.operator,
    term: ast.expr,
) -> Iterator[Mutation]:
    """A loop that only adds or multiplies, which a port may leave to a library."""
    step = f"{text(total)} {SYMBOLS[type(operator)]}= "
    if isinstance(operator, ast.Mult):
        power = _parsed(f"{step}{text(term)} ** len({text(things)})")
        yield Mutation(slips.REGROUPED, {loop: power}, "raised to a power, in place of its loop")
    rest = f"for {text(target)} in {text(things)}[1:]: {step}{text(term)}"
    seedless = _parsed(f"{text(total)} = {text(things)}[0]\n{rest}")
    yield Mutation(slips.SEEDLESS, {loop: seedless}, SEEDLESS_SUM)


def _lines(statement: ast.stmt) -> str:
    if statement.end_lineno == statement.lineno:
        return f"line {statement.lineno}"
    return f"lines {statement.lineno} to {statement.end_lineno}"


def _assignments(
    statement: ast.stmt, target: ast.expr, value: ast.expr, parent: ast.AST
) -> Iterator[Mutation]:
    name = ast.unparse(target)
    if isinstance(target, ast.Tuple | ast.List):
        return
    yield _as(slips.OPERATOR.rarer(), statement, f"{name} += {ast.unparse(value)}")
    if isinstance(parent, Loop) and isinstance(value, ast.Call):
        for argument in (one for one in value.args if isinstance(one, ast.Name)):
            code = f"{name} = {argument.id} = {ast.unparse(value)}"
            yield _as(slips.VARIABLE.rarer(), statement, code)
    if isinstance(value, ast.Constant) and value.value == 0:
        for way, how in OTHER_SUMS.items():
            total = _parsed(f"{name} = {HABITS}.running_total({HABITS}.{way})")
            yield Mutation(
                slips.SUM.rarer(), {statement: total}, f"began a sum that is added {how}"
            )
    elif isinstance(parent, Loop) and isinstance(target, ast.Name):
        carried = _parsed(f"{name} = {name} + {text(value)}")
        replacements = {statement: carried, parent: [*_parsed(f"{name} = 0"), parent]}
        as_if = f"added to the `{name}` of the round before, which is never reset"
        yield Mutation(slips.MISSING_STEP.rarer(), dict(replacements.items()), as_if)


def _branches(statement: ast.If) -> Iterator[Mutation]:
    test, body, otherwise = statement.test, statement.body, statement.orelse
    yield Mutation(slips.CONDITION, {statement: body}, "had a condition that always held")
    negated = ast.If(ast.UnaryOp(ast.Not(), test), body, otherwise)
    yield Mutation(slips.CONDITION.rarer(), {statement: [negated]}, "had the opposite condition")
    if otherwise:
        yield Mutation(slips.CONDITION, {statement: otherwise}, "had a condition that never held")
        apart: list[ast.stmt] = [ast.If(test, body, []), *otherwise]
        yield Mutation(slips.CONDITION, {statement: apart}, "did not keep its `else` from running")
        yield Mutation(slips.MISSING_STEP, {statement: apart[:1]}, "had no `else`")
    if len(otherwise) == 1 and isinstance(second := otherwise[0], ast.If):
        swapped = ast.If(second.test, second.body, [ast.If(test, body, second.orelse)])
        as_if = f"were tested after line {second.lineno}"
        yield Mutation(slips.MOVED_STEP, {statement: [swapped]}, as_if)
    elif not otherwise:
        repeated = ast.While(test, body, [])
        yield Mutation(slips.CONDITION.rarer(2), {statement: [repeated]}, "had `while` for `if`")
