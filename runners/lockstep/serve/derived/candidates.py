"""Every edit worth trying in one function, given the lines that a run went through."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations, filterfalse, pairwise
from types import ModuleType

from lockstep.serve.derived import edits as slips
from lockstep.serve.derived.edits import Mutation
from lockstep.serve.derived.expressions import format_rewrites, rewrites
from lockstep.serve.derived.inlining import without_brackets
from lockstep.serve.derived.rewrites import Rewrite, text
from lockstep.serve.derived.scope import Scope, called_name
from lockstep.serve.derived.source import SourceFile, Unit
from lockstep.serve.derived.statements import is_step, statement_edits

Variables = Mapping[int, Mapping[str, object]]  # those seen on each line that ran

_MAX_TERM_LENGTH = 40


class Candidates:
    def __init__(self, source: SourceFile, unit: Unit, variables: Variables) -> None:
        self._source = source
        self._unit = unit
        self._variables = variables
        self._statements = list(self._covered(unit))
        nodes = [node for statement, *_ in self._statements for node in _expressions(statement)]
        self._terms = {
            written: node
            for node in nodes
            if _is_term(node) and len(written := text(node)) <= _MAX_TERM_LENGTH
        }
        for node in list(self._terms.values()):
            if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Name):
                previous = ast.Subscript(
                    node.value, ast.BinOp(node.slice, ast.Sub(), ast.Constant(1))
                )
                self._terms[text(previous)] = previous
        self.constants = [n for n in nodes if isinstance(n, ast.Constant) and _is_number(n.value)]
        self.calls = [node for node in nodes if isinstance(node, ast.Call) and self._is_own(node)]
        self._numbers = list(dict.fromkeys(map(ast.literal_eval, self.constants)))
        self.names = {node.id for node in nodes if isinstance(node, ast.Name)}

    def edits(self) -> Iterator[Mutation]:
        alike: dict[tuple[str, str], list[Mutation]] = {}
        for statement, block, parent in self._statements:
            yield from statement_edits(statement, block, parent)
            for edit, before, after in self._in_expressions(statement):
                if isinstance(edit.node, ast.Subscript) and isinstance(edit.node.slice, ast.Slice):
                    # Lists that belong together are cut alike.
                    owner = re.compile(rf"(?<!\w){re.escape(text(edit.node.value))}(?!\w)")
                    before, after = owner.sub("", before), owner.sub("", after)
                alike.setdefault((before, after), []).append(edit)
                yield edit
        for same in alike.values():
            yield from self._repeated(same)
        yield from self._exchanges(alike)
        yield from self._reused_results()
        yield from self._recomputed()
        yield from self._written_out()

    def compared(self) -> list[float]:
        """Numbers that the function's comparisons met."""
        found: list[object] = []
        for statement, *_ in self._statements:
            scope = Scope(self._seen(statement) or {}, self._source.namespace, {}, ())
            for node in _expressions(statement):
                if isinstance(self._source.parents[node], ast.Compare):
                    value = scope.value(node)
                    found += list(value.flat[:2]) if hasattr(value, "flat") else [value]
        numbers = (float(x) for x in found if isinstance(x, int | float) and abs(x) < 1e300)
        return list(dict.fromkeys(numbers))

    def _covered(self, parent: ast.AST) -> Iterator[tuple[ast.stmt, list[ast.stmt], ast.AST]]:
        for field in ("body", "orelse", "finalbody"):
            block = getattr(parent, field, [])
            for statement in filterfalse(_only_refuses, block):
                if is_step(statement) and self._seen(statement) is not None:
                    yield statement, block, parent
                is_own_unit = isinstance(parent, ast.Module) and not is_step(statement)
                if not is_own_unit:
                    yield from self._covered(statement)

    def _seen(self, statement: ast.stmt) -> dict[str, object] | None:
        """The variables on a statement's own lines, or None if it never ran."""
        body = getattr(statement, "body", None)
        last = max(body[0].lineno - 1, statement.lineno) if body else statement.end_lineno
        lines = range(statement.lineno, (last or statement.lineno) + 1)
        seen = [self._variables[line] for line in lines if line in self._variables]
        return {name: value for one in seen for name, value in one.items()} if seen else None

    def _is_own(self, call: ast.Call) -> bool:
        function = Scope({}, self._source.namespace, {}, ()).value(call.func)
        is_method = isinstance(call.func, ast.Attribute) and called_name(call) in self._source.text
        return hasattr(function, "__code__") or (is_method and not callable(function))

    def _in_expressions(self, statement: ast.stmt) -> Iterator[tuple[Mutation, str, str]]:
        variables = self._seen(statement) or {}
        scope = Scope(variables, self._source.namespace, self._terms, self._numbers)
        for node in _expressions(statement):
            found = self._rewrites(node, scope)
            before = text(node)
            taken = {before, before[1:-1]} if before.startswith("(") else {before}
            for slip, after, as_if in sorted(found, key=lambda rewrite: rewrite.slip.rarity):
                if after not in taken:
                    taken.add(after)
                    yield Mutation(slip, {node: after}, as_if), before, after

    def _rewrites(self, node: ast.expr, scope: Scope) -> Iterable[Rewrite]:
        parent = self._source.parents[node]
        if isinstance(parent, ast.JoinedStr):
            is_format = getattr(self._source.parents[parent], "format_spec", None) is parent
            if is_format and isinstance(node, ast.Constant):
                return format_rewrites(str(node.value))
            return ()
        value = scope.value(node)
        is_data = not callable(value) and not isinstance(value, ModuleType)
        if is_data and not isinstance(node, ast.JoinedStr | ast.Slice | ast.Starred):
            return rewrites(node, parent, scope)
        return ()

    def _repeated(self, same: list[Mutation]) -> Iterator[Mutation]:
        """A porter who gets a value wrong gets it wrong in the whole statement, or function."""
        by_statement: dict[ast.stmt, list[Mutation]] = {}
        for edit in same:
            by_statement.setdefault(self._source.statement(edit.node), []).append(edit)
        groups = list(by_statement.values())
        if len(groups) > 1:
            groups.append(same)
        by_formula: dict[ast.AST, list[Mutation]] = {}
        for edit in same:
            around = [n for n in self._source.lineage(edit.node) if isinstance(n, ast.BinOp)]
            by_formula.setdefault(around[-1] if around else edit.node, []).append(edit)
        groups += [group for group in by_formula.values() if len(group) > 2 and group not in groups]
        for group in by_statement.values():
            if 2 < len(group) < 6:
                groups += map(list, pairwise(group))
        for group in groups:
            if len(group) > 1:
                yield _together(group)

    def _reused_results(self) -> Iterator[Mutation]:
        """A call such as a draw is made once, where it should be made each time."""
        earlier: dict[str, ast.Call] = {}
        for call in sorted(self.calls, key=lambda node: (node.lineno, node.col_offset)):
            if first := earlier.get(text(call)):
                replacements = {call: "_kept", first: f"(_kept := {text(first)})"}
                as_if = "used the value that {} gave last time, and did not call it again"
                yield Mutation(slips.MISSING_STEP, dict(replacements.items()), as_if)
            earlier[text(call)] = call

    def _written_out(self) -> Iterator[Mutation]:
        """A port has a helper's formula in place of the call, and a sum in it lacks brackets."""
        for call in self.calls:
            helper = Scope({}, self._source.namespace, {}, ()).value(call.func)
            for formula in without_brackets(helper, call):
                yield Mutation(slips.BRACKET.rarer(), {call: formula})

    def _recomputed(self) -> Iterator[Mutation]:
        """A value is worked out again, after what it depends on has changed."""
        formulas: dict[str, ast.expr] = {}
        for statement, *_ in self._statements:
            for node in _expressions(statement):
                if isinstance(node, ast.Name) and node.id in formulas:
                    yield Mutation(slips.MOVED_STEP.rarer(), {node: text(formulas[node.id])})
            match statement:
                case ast.Assign([ast.Name(name)], ast.BinOp() | ast.Call() as formula):
                    formulas[name] = formula

    def _exchanges(self, alike: Mapping[tuple[str, str], list[Mutation]]) -> Iterator[Mutation]:
        """Two values that are taken for each other."""
        terms = [*self._terms, *map(repr, self._numbers)]
        for one, other in combinations(terms, 2):
            if (one, other) not in alike or (other, one) not in alike:
                continue
            both = [*alike[one, other], *alike[other, one]]
            if both[0].slip.rarity > slips.VARIABLE.rarity + 1:
                continue
            groups = [both]
            for statement in dict.fromkeys(self._source.statement(edit.node) for edit in both):
                group = [edit for edit in both if self._source.statement(edit.node) is statement]
                if len({text(edit.node) for edit in group}) > 1:
                    groups.append(group)
            for group in groups:
                as_if = f"had `{one}` and `{other}` in each other's place"
                yield _together(group)._replace(slip=slips.EXCHANGE, as_if=as_if, is_repeated=False)


def _only_refuses(statement: ast.stmt) -> bool:
    """Whether a statement is a check on the inputs, which a port need not have."""
    if isinstance(statement, ast.If) and not statement.orelse:
        return isinstance(statement.body[0], ast.Raise)
    return isinstance(statement, ast.Assert)


def _together(edits: list[Mutation]) -> Mutation:
    replacements = {node: new for edit in edits for node, new in edit.replacements.items()}
    return edits[0]._replace(replacements=replacements, is_repeated=True)


def _expressions(node: ast.AST) -> Iterator[ast.expr]:
    """The expressions whose values a statement reads, less those of the statements within it."""
    for field, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if not isinstance(child, ast.AST) or isinstance(child, ast.stmt | ast.pattern):
                continue
            if (
                field in ("annotation", "returns", "exc", "msg")
                or getattr(child, "arg", "") == "strict"
            ):
                continue
            is_read = not isinstance(getattr(child, "ctx", None), ast.Store | ast.Del)
            if isinstance(child, ast.expr) and is_read and field != "func":
                yield child
            yield from _expressions(child)


def _is_number(value: object) -> bool:
    return type(value) in (int, float)


def _is_term(node: ast.expr) -> bool:
    if isinstance(node, ast.Call):
        return called_name(node) == "len" or not node.args
    return isinstance(node, ast.Name | ast.Attribute | ast.Subscript | ast.BinOp)
