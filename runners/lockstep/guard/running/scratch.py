"""The folder that cells run in, and the commands that run there."""

import os
import re
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lockstep.guard.observations import SCRATCH, NotBuilt, Observation, Raised
from lockstep.guard.page import Cell
from lockstep.guard.running.compilers import Compiler
from lockstep.suite.guard_settings import Language
from lockstep.suite.suite import command
from lockstep.system.endings import SUCCESS
from lockstep.system.files import shown_path
from lockstep.system.processes import Command, Finished, Wiring, run

MAX_CELL_OUTPUT = 8 * 2**20
_NO_LOCALE = {"LC_ALL": "C.UTF-8", "LANG": "C.UTF-8", "LANGUAGE": "", "COLUMNS": "80"}
_LINE_NUMBER = r'(?:(", line |:? line | on line |:|\()([0-9]{1,9}))?'


class Setting(NamedTuple):
    """What all the runs of a page have in common."""

    page: Path
    timeout: float
    data: Sequence[Path] = ()
    files: Mapping[str, str] = {}
    compilers: Mapping[str, Compiler] = {}
    env: Mapping[str, str] = {}
    merged: bool = False  # both streams go to one terminal


def filled(argv: Sequence[str], words: Mapping[str, str]) -> tuple[str, ...]:
    done = [re.sub(r"\{(\w+)\}", lambda key: words.get(key[1], key[0]), word) for word in argv]
    return command(done, None, {}).argv


class Scratch:
    def __init__(self, folder: Path, setting: Setting, language: Language) -> None:
        self.folder, self.setting, self.language = folder, setting, language
        self.words = {"command": language.command, "driver": language.driver}
        self._cells: dict[str, Cell] = {}  # by the name of their file
        (folder / "work").mkdir()
        for source in setting.data:
            copy = shutil.copytree if source.is_dir() else shutil.copy
            copy(source, folder / "work" / source.name)
        for name, text in setting.files.items():
            (folder / "work" / name).write_bytes(text.encode())

    def write(self, name: str, text: str, cell: Cell | None = None) -> str:
        if cell:
            self._cells[name] = cell
        file = f"{self.folder}{os.sep}{name}"
        with open(file, "wb") as stream:  # noqa: PTH123 (a Path for each cell takes longer)
            stream.write(text.encode())
        return file

    def run(self, argv: Sequence[str], stdin: str, mark: str = "") -> tuple[str, Finished]:
        """Standard output as text, and the rest."""
        setting = self.setting
        env = {
            "TMPDIR": str(self.folder),
            "LOCKSTEP_PAGE_DIR": str(setting.page.resolve().parent),
            **_NO_LOCALE,
            **setting.env,
            **self.language.env,
        }
        wiring = Wiring(
            stdin.encode(),
            on_terminal=setting.merged or bool(self.language.on_terminal),
            merged=setting.merged,
            output_limit=MAX_CELL_OUTPUT,
            stderr_kept=8 * MAX_CELL_OUTPUT,
            lap_mark=mark.encode(),
        )
        finished = run(Command(tuple(argv), self.folder / "work", env), setting.timeout, wiring)
        stdout = finished.stdout.decode("utf-8-sig", "surrogateescape")
        return self._plain(stdout), finished._replace(stderr=self._plain(finished.stderr))

    def _plain(self, text: str) -> str:
        return text.replace("\r\n", "\n").replace(str(self.folder), SCRATCH)

    def located(self, seen: Observation) -> Observation:
        """In the report of an error, put the page's name and lines in place of the files'."""
        ending = seen.ending
        if ending == SUCCESS:
            return seen
        text, line = self._relocated(ending.trace if isinstance(ending, Raised) else seen.error)
        if isinstance(ending, Raised):
            return seen._replace(ending=replace(ending, trace=text), line=line)
        if isinstance(ending, NotBuilt):
            return seen._replace(ending=replace(ending, compiler_output=text), line=line)
        return seen._replace(stderr=text, line=line)

    def _relocated(self, text: str) -> tuple[str, int]:
        page, lines = shown_path(self.setting.page), []

        def relocate(mention: re.Match[str]) -> str:
            name, joint, number = mention.groups()
            cell = self._cells.get(name)
            if cell is None:
                return mention[0]
            if cell.code.block is None:
                return f"{cell.code.origin}{joint or ''}{number or ''}"
            if not number:
                return page
            last = cell.code.block.first_line + len(cell.code.block.lines) - 1
            lines.append(min(cell.first_line + int(number) - 1, last))
            if not cell.code.block.is_as_written:
                lines[-1] = cell.code.line
            return f"{page}{joint}{lines[-1]}"

        for folder in (self.words.get("build"), f"{SCRATCH}{os.sep}work", SCRATCH, "."):
            if folder:
                text = re.sub(rf"(?:file://)?(?<![\w.]){re.escape(folder + os.sep)}", "", text)
        text = re.sub(r"(?:\.\.\.\S*/)?(?<![\w-])([\w-]+\.\w+)\b" + _LINE_NUMBER, relocate, text)
        innermost = lines[-1:] if "most recent call last" in text else lines[:1]
        return text, innermost[0] if innermost else 0
