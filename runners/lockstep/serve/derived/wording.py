"""Saying what an edit does, in the reference's own words."""

import ast
import re

from lockstep.model.catalogue import Derived
from lockstep.serve.derived.edits import Mutation
from lockstep.serve.derived.habits import NAME as HABITS
from lockstep.serve.derived.source import SourceFile

_MAX_QUOTED = 200


def described(source: SourceFile, edit: Mutation) -> Derived:
    statement = source.statement(edit.node)
    is_expression = isinstance(edit.node, ast.expr)
    nodes = list(edit.replacements) if is_expression else [edit.node]
    lines = sorted({_line(source, node) for node in nodes})
    if not is_expression:
        as_if = edit.as_if
    elif edit.as_if:
        as_if = edit.as_if.replace("{}", f"`{_quoted(source, edit.node)}`", 1)
    else:
        around = edit.node if len(nodes) > 1 else _unambiguous(source, edit.node)
        after = ast.unparse(source.edited(around, edit.replacements, guarded=False))
        as_if = f"had `{_cut(after.replace(f'{HABITS}.', ''))}` for `{_quoted(source, around)}`"
    if edit.is_repeated:
        as_if += f", in {len(nodes)} places"
    columns = 0, _MAX_QUOTED
    if (
        isinstance(node := edit.node, ast.expr)
        and len(nodes) == 1
        and node.lineno == node.end_lineno
    ):
        columns = node.col_offset, node.end_col_offset or 0
    function = source.unit_name(edit.node)
    return Derived(
        edit.slip.name,
        source.name,
        lines,
        columns,
        function,
        as_if,
        _line_of_code(source, statement, lines[0]),
        source.rule(edit.node),
        edit.slip.advice,
        edit.slip.idiom,
    )


def _line(source: SourceFile, node: ast.AST) -> int:
    # Before Python 3.12, a node within an f-string may not know its own line.
    strings = [above for above in source.lineage(node) if isinstance(above, ast.JoinedStr)]
    if not strings:
        return int(vars(node)["lineno"])
    lines = range(strings[-1].lineno, (strings[-1].end_lineno or 0) + 1)
    return next((n for n in lines if ast.unparse(node) in source.lines[n - 1]), lines[0])


def _unambiguous(source: SourceFile, node: ast.AST) -> ast.AST:
    """The smallest expression around a node that its line has only once."""
    line = source.lines[_line(source, node) - 1]
    for around in source.lineage(node):
        if isinstance(around, ast.FormattedValue) or not isinstance(around, ast.expr):
            break
        node = around
        times = len(re.findall(rf"""(?<![\w"']){re.escape(_quoted(source, node))}(?!\w)""", line))
        if not isinstance(node, ast.Slice | ast.Starred) and times <= 1:
            break
    return node


def _quoted(source: SourceFile, node: ast.AST) -> str:
    in_string = any(isinstance(above, ast.JoinedStr) for above in source.lineage(node))
    written = "" if in_string else ast.get_source_segment(source.text, node)
    return _cut(written if written and "\n" not in written else ast.unparse(node))


def _line_of_code(source: SourceFile, statement: ast.stmt, line: int) -> str:
    is_short = not hasattr(statement, "body") and len(ast.unparse(statement)) <= _MAX_QUOTED
    if is_short and statement.end_lineno != statement.lineno:
        return ast.unparse(statement)
    return _cut(source.lines[line - 1].strip())


def _cut(code: str) -> str:
    return code if len(code) <= _MAX_QUOTED else f"{code[:_MAX_QUOTED]}..."
