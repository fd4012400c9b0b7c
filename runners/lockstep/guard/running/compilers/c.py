"""C: the quicker linker of binutils, where it is installed. Linking is half of a small build."""

import shutil
from pathlib import Path

from lockstep.guard.page import Cell
from lockstep.system.build_cache import BUILD_TIMEOUT
from lockstep.system.processes import Command, run


class QuickLinker:
    def __init__(self, programs: list[Cell], folder: Path) -> None:
        self._options = ("-pipe", "-fuse-ld=gold") if shutil.which("ld.gold") else ()

    def try_step(self, command: Command) -> bool:
        return bool(self._options) and self._built(command)

    def _built(self, command: Command, *options: str) -> bool:
        compiler, *rest = command.argv
        argv = (compiler, *self._options, *options, *rest)
        return run(command._replace(argv=argv), BUILD_TIMEOUT).succeeded

    def close(self) -> None:
        pass


COMPILER = QuickLinker
