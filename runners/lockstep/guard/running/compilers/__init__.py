"""Quicker ways to do a language's build step, for a run that has many programs to build.

Each program is still compiled by itself. A way that fails leaves the step to the plain command, so
that a failure is always the real compiler's.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol

from lockstep.guard.page import Cell
from lockstep.system.processes import Command

MIN_PROGRAMS = 3  # with fewer, getting ready takes longer than it saves


class Compiler(Protocol):
    def try_step(self, command: Command) -> bool:
        """Make what the command would make, or return False. Several threads may call it."""

    def close(self) -> None: ...


def is_batched(cell: Cell) -> bool:
    return bool(cell.code.language and cell.code.language.batched)


@contextmanager
def compilers_for(cells: Iterable[Cell]) -> Iterator[dict[str, Compiler]]:
    """By language. A `batched` row has a module of its name here, with a COMPILER."""
    by_language: defaultdict[str, list[Cell]] = defaultdict(list)
    for cell in cells:
        by_language[cell.code.group].append(cell)
    with ExitStack() as stack:
        compilers: dict[str, Compiler] = {}
        for name, programs in by_language.items():
            if len(programs) >= MIN_PROGRAMS:
                folder = Path(stack.enter_context(TemporaryDirectory(prefix="lockstep-")))
                compilers[name] = import_module(f"{__name__}.{name}").COMPILER(programs, folder)
                stack.callback(compilers[name].close)
        yield compilers
