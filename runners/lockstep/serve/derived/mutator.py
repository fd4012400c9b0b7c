"""Watching a reference run, listing its derived mistakes, and making them."""

import ast
import sys
import time
import warnings
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache, lru_cache, partial
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, TypeVar

from msgspec.structs import replace

from lockstep.model.catalogue import (
    AT_CALL,
    DERIVED,
    NO_EDIT,
    WITH_VALUE,
    Derived,
    LeadKind,
    SourceLead,
)
from lockstep.serve.derived import edits as slips
from lockstep.serve.derived.candidates import Candidates
from lockstep.serve.derived.edits import Mutation, Replacement
from lockstep.serve.derived.limits import UNMEASURED, UNTRIED, Allowance, Limits
from lockstep.serve.derived.running import LoadedModule, Script, constants_of
from lockstep.serve.derived.source import SourceFile
from lockstep.serve.derived.wording import described

Outcome = TypeVar("Outcome")
Seen = dict[SourceFile, dict[int, dict[str, object]]]  # the variables on each line that ran

_VISITS_WATCHED = 3  # of each line; a later one shows no new variable
_SLACK = 8  # times the work of the right answer, which an edited run may take
_WITHIN = "_within"


class Mutator:
    def __init__(
        self,
        run: Callable[[str], object],
        is_own: Callable[[Path, str], bool],
        root: Path,
        script: Path | None = None,
    ) -> None:
        """`run` answers a request. `is_own` says, by a module's file and name, if it counts."""
        warnings.simplefilter("ignore")  # edited code earns many
        self._is_own = is_own
        self._root = root
        self._limits = Limits()
        self._files: dict[str, SourceFile] = {}
        self._modules: dict[SourceFile, LoadedModule] = {}
        self._edits: dict[str, tuple[SourceFile, Mutation]] = {}
        self._allowances: dict[str, Allowance] = {}
        self._watch = lru_cache(256)(self._watched)
        self._compile = cache(self._compiled)
        self._run = run
        self._at_call: list[tuple[LoadedModule, dict[str, CodeType]]] = []
        self.script = Script(SourceFile(script, {}, root), self._limits.step) if script else None
        if self.script:
            self._files[str(script)] = self.script.source

    def reach(self, requests: Sequence[str]) -> list[str]:
        """The functions that the requests run, as `file:name`."""
        return [
            f"{source.name}:{name}"
            for source, lines in self._seen(requests).items()
            for name, unit in source.units.items()
            if _ran(unit, lines, is_script=source not in self._modules)
        ]

    def leads(self, requests: Sequence[str], function: str) -> Iterator[SourceLead]:
        """What can be changed in the lines of one function that the requests run."""
        file, _, name = function.rpartition(":")
        source, lines = next(pair for pair in self._seen(requests).items() if pair[0].name == file)
        found = [Candidates(source, source.units[name], lines)]
        edits = list(found[0].edits())
        if source in self._modules:
            used = [s for s in constants_of(source) if _assigns(s) & found[0].names]
            found.append(Candidates(source, source.tree, {s.lineno: {} for s in used}))
            edits += [edit for edit in found[1].edits() if isinstance(edit.node, ast.expr)]
        for edit in edits:
            kind = LeadKind.LAST_BITS if edit.slip.last_bits else LeadKind.EDIT
            yield SourceLead(self._register(source, edit), kind, edit.slip.rarity)
        for node in (node for candidates in found for node in candidates.constants):
            free = self._register(source, Mutation(slips.CONSTANT, {node: "free"}))
            yield SourceLead(free, LeadKind.CONSTANT, 0, repr(node.value))
        for number in found[0].compared():
            yield SourceLead("", LeadKind.COMPARED, 0, repr(number))
        for call in found[0].calls:
            wrapped = f"{_WITHIN}({ast.unparse(call.func)})"
            site = self._register(source, Mutation(slips.FUNCTION, {call.func: wrapped}))
            yield SourceLead(site, LeadKind.CALL)

    def package_of(self, function: str) -> str:
        file = function.rpartition(":")[0]
        source = next(source for source in self._files.values() if source.name == file)
        return str(source.namespace.get("__name__", "")).partition(".")[0]

    def describe(self, mistake: str) -> Derived:
        edit_id, _, call = mistake.partition(AT_CALL)
        words = described(*self._edit(edit_id))
        if not call:
            return words
        source, edit = self._edit(call)
        caller = described(source, edit._replace(as_if="{}"))
        where = f"{caller.as_if} is called on line {caller.lines[0]} of {caller.file}"
        return replace(words, as_if=f"{words.as_if}, but only where {where}")

    def modules_changed(self, mistake: str) -> set[str]:
        sources = [self._edit(part)[0] for part in mistake.split(AT_CALL) if part != NO_EDIT]
        return {source.namespace.get("__name__", "") for source in sources}

    def answer(self, request: str, mistakes: Sequence[str], run: Callable[[], Outcome]) -> Outcome:
        """What `run` gives with these mistakes made, within the work that the request may take."""
        if NO_EDIT in mistakes:
            edits = tuple(mistake for mistake in mistakes if mistake != NO_EDIT)
            with self._making(edits, self._usual_allowance(request)):
                return run()
        if request not in self._allowances:
            started = time.process_time()
            with self._making((), UNMEASURED):
                self._run(request)
            seconds = time.process_time() - started
            allowance = Allowance(self._limits.steps * _SLACK + 1000, seconds * _SLACK + 0.03)
            self._allowances[request] = allowance
        with self._making(tuple(mistakes), self._allowances[request]):
            return run()

    def _usual_allowance(self, request: str) -> Allowance:
        """For inputs on which even the right code may never end."""
        operation = request.partition(" ")[0]
        known = (a for r, a in self._allowances.items() if r.partition(" ")[0] == operation)
        return max(known, default=UNTRIED)

    @contextmanager
    def _making(self, mistakes: tuple[str, ...], allowance: Allowance) -> Iterator[None]:
        changes = self._compile(mistakes)
        with ExitStack() as undo:
            for module in self._modules.values():
                module.enter(undo)
            self._at_call = []
            with self._limits.within(allowance):
                for change in changes:
                    change(undo)
                yield

    def _compiled(self, mistakes: tuple[str, ...]) -> list[Callable[[ExitStack], object]]:
        everywhere = [self._edit(mistake.rpartition(AT_CALL)[2]) for mistake in mistakes]
        changes: list[Callable[[ExitStack], object]] = []
        for source, by_unit in _by_unit(everywhere).items():
            if source not in self._modules:
                continue
            module = self._modules[source]
            if constants := by_unit.pop("", None):
                changes.append(partial(self._reassign, module, constants))
            changes.append(partial(self._use, module, module.codes(dict(by_unit))))
        if script := self.script:
            replacements = {
                n: new
                for s, e in everywhere
                if s is script.source
                for n, new in e.replacements.items()
            }
            changes.append(partial(script.enter, codes=script.codes(replacements)))
        for mistake in mistakes:
            if AT_CALL in mistake:
                source, edit = self._edit(mistake.partition(AT_CALL)[0])
                module = self._modules[source]
                codes = module.codes({source.unit_name(edit.node): edit.replacements})
                changes.append(partial(self._use_at_call, module, codes))
        return changes

    def _reassign(self, module: LoadedModule, constants: Any, _: ExitStack) -> None:
        module.reassign(constants, list(self._modules.values()))

    def _use(self, module: LoadedModule, codes: dict[str, CodeType], _: ExitStack) -> None:
        module.use(codes)

    def _use_at_call(self, module: LoadedModule, codes: dict[str, CodeType], _: ExitStack) -> None:
        self._at_call.append((module, codes))

    def _within(self, function: Callable[..., object]) -> Callable[..., object]:
        """Wraps one call, for a mistake that is made there and nowhere else."""

        def call(*arguments: object, **named: object) -> object:
            with ExitStack() as undo:
                for module, codes in self._at_call:
                    module.use(codes)
                    undo.callback(module.stop_using, codes)
                return function(*arguments, **named)

        return call

    def _register(self, source: SourceFile, edit: Mutation) -> str:
        """An id that is the same in every process."""
        numbers = [source.numbers[node] for node in edit.replacements]
        texts = [new for new in edit.replacements.values() if isinstance(new, str)]
        checksum = zlib.crc32(f"{source.path} {numbers} {texts} {edit.as_if}".encode())
        mistake = f"{DERIVED}{numbers[0]}.{checksum:x}"
        self._edits[mistake] = source, edit
        return mistake

    def _edit(self, mistake: str) -> tuple[SourceFile, Mutation]:
        edit_id, _, value = mistake.partition(WITH_VALUE)
        source, edit = self._edits[edit_id]
        if value:
            number = int(value) if value.lstrip("-").isdigit() else float(value)
            edit = edit._replace(replacements={edit.node: repr(number)})
        return source, edit

    def _seen(self, requests: Sequence[str]) -> Seen:
        merged: Seen = {}
        for request in requests:
            for source, lines in self._watch(request).items():
                for line, variables in lines.items():
                    known = merged.setdefault(source, {}).setdefault(line, {})
                    known.update(variables)
        return merged

    def _watched(self, request: str) -> Seen:
        seen: Seen = {}
        visits: Counter[tuple[CodeType, int]] = Counter()
        namespaces: dict[str, dict[str, Any]] = {}
        variables: dict[str, dict[int, dict[str, object]]] = {}

        def on_call(frame: FrameType, *_: object) -> Any:
            file = frame.f_code.co_filename
            if file not in namespaces:
                namespaces[file] = frame.f_globals
                if self._is_own(Path(file), frame.f_globals.get("__name__", "")):
                    variables[file] = {}
            return on_line if file in variables else None

        def on_line(frame: FrameType, event: str, _: object) -> Any:
            place = frame.f_code, frame.f_lineno
            if event == "line" and visits[place] < _VISITS_WATCHED:
                visits[place] += 1
                named = {k: v for k, v in frame.f_locals.items() if k[0] not in "._"}
                variables[frame.f_code.co_filename].setdefault(frame.f_lineno, {}).update(named)
            return on_line

        self._run(request)  # so that the imports that it makes are neither watched nor refused
        for module in self._modules.values():
            module.clear_caches()
        with self._limits.within(UNMEASURED):
            sys.settrace(on_call)
            try:
                self._run(request)
            finally:
                sys.settrace(None)
        for file, lines in variables.items():
            seen[self._source(file, namespaces[file])] = lines
        return seen

    def _source(self, file: str, namespace: dict[str, Any]) -> SourceFile:
        source = self._files.get(file)
        if source is None:
            source = self._files[file] = SourceFile(Path(file), namespace, self._root)
            namespace[_WITHIN] = self._within
            self._modules[source] = LoadedModule(source, self._limits.step)
            self._allowances.clear()  # their steps were counted without this module's
        return source


def _by_unit(
    edits: Sequence[tuple[SourceFile, Mutation]],
) -> dict[SourceFile, dict[str, dict[ast.AST, Replacement]]]:
    grouped: dict[SourceFile, dict[str, dict[ast.AST, Replacement]]] = {}
    for source, edit in edits:
        by_unit = grouped.setdefault(source, {})
        by_unit.setdefault(source.unit_name(edit.node), {}).update(edit.replacements)
    return grouped


def _ran(unit: ast.FunctionDef | ast.Module, lines: dict[int, Any], is_script: bool) -> bool:
    if isinstance(unit, ast.Module):
        return is_script
    return any(line in lines for line in range(unit.body[0].lineno, (unit.end_lineno or 0) + 1))


def _assigns(statement: ast.stmt) -> set[str]:
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}
