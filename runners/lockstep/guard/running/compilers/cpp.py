"""C++: programs that open with the same standard includes share them, precompiled."""

import re
from collections import Counter
from pathlib import Path
from threading import Lock

from lockstep.guard.page import Cell
from lockstep.guard.running.compilers import MIN_PROGRAMS
from lockstep.guard.running.compilers.c import QuickLinker
from lockstep.system.build_cache import BUILD_TIMEOUT
from lockstep.system.processes import Command, run

MAX_HEADERS = 8  # each takes tens of megabytes
_OPENING = re.compile(r"(?:\s*+(?:#include *<[\w./+]+>|//[^\n\\]*(?=\n)))*+")


def _includes(text: str) -> tuple[str, ...]:
    opening = _OPENING.match(text)
    return tuple(re.findall(r"(?m)^\s*(#include *<.*?>)", opening[0] if opening else ""))


class SharedHeaders(QuickLinker):
    def __init__(self, programs: list[Cell], folder: Path) -> None:
        super().__init__(programs, folder)
        counts = Counter(_includes("\n".join(cell.lines)) for cell in programs)
        common = [its for its, n in counts.most_common(MAX_HEADERS) if its and n >= MIN_PROGRAMS]
        self._headers = {its: folder / f"{number}.hpp" for number, its in enumerate(common)}
        self._locks = {header: Lock() for header in self._headers.values()}
        self._made_with: dict[Path, list[str]] = {}

    def try_step(self, command: Command) -> bool:
        assert command.cwd
        includes = _includes((command.cwd / "main.cpp").read_text(encoding="utf-8"))
        header = self._headers.get(includes)
        if header is None:
            return super().try_step(command)
        compiler, *options = command.argv[: command.argv.index("main.cpp")]
        with self._locks[header]:
            if header not in self._made_with:
                header.write_text("\n".join((*includes, "")), encoding="utf-8")
                argv = (compiler, *options, "-x", "c++-header", header.name, "-o", f"{header}.gch")
                is_made = run(Command(argv, header.parent, command.env), BUILD_TIMEOUT).succeeded
                self._made_with[header] = options if is_made else []
        if self._made_with[header] != options:
            return False
        return self._built(command, "-include", str(header))


COMPILER = SharedHeaders
