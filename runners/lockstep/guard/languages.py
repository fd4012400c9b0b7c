"""The table of languages: the built-in rows, changed and extended by the suite's."""

import re
import shutil
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from msgspec import Struct, structs, to_builtins

from lockstep.model.languages import ALIASES
from lockstep.suite.guard_settings import Language
from lockstep.suite.suite import Suite
from lockstep.suite.yaml_file import YamlFile

_FOLDER = Path(__file__).resolve().parent
_PATTERN_KEYS = ("program", "prints", "reads", "declares", "lacks", "runs")
# The built-in keys that no longer hold once a suite changes another.
_OUTDATES: dict[str, dict[str, object]] = {
    "driver": {"echoes": False, "probe": "", "plain": None},
    "run": {"plain": None},
    "build": {"or_build": [], "batched": False},
    "files": {"batched": False},
}


class _TableFile(Struct):
    version: int
    languages: list[Language]


@cache
def language_table(suite: Suite) -> dict[str, Language]:
    """Each language, under every word that a page may use for it."""
    built_in = YamlFile(_FOLDER / "languages.yaml", _TableFile).content.languages
    rows = {row.name: _located(row, _FOLDER) for row in built_in}
    if not shutil.which(rows["lua"].command) and shutil.which("lua"):  # Homebrew's name for it
        rows["lua"] = structs.replace(rows["lua"], command="lua")
    words = {w: r.name for r in built_in for w in (r.name, *r.aliases, *ALIASES.get(r.name, ()))}
    for index, given in enumerate(suite.settings.guard.languages):
        name = words.get(given.name.lower(), given.name.lower())
        changes = {**to_builtins(_located(given, suite.root)), "name": name}
        for key in changes.keys() & _OUTDATES.keys():
            changes = _OUTDATES[key] | changes
        row = structs.replace(rows.get(name, Language(name, extension=name)), **changes)
        if fault := _fault(row):
            raise suite.file.error(f"the language {name!r} {fault}", "guard", "languages", index)
        rows[name] = row
        words |= {word.lower(): name for word in (name, *row.aliases)}
    return {word: rows[name] for word, name in words.items()}


def _located(row: Language, folder: Path) -> Language:
    """Code runs in a scratch folder, so a row's relative paths are made absolute."""
    return structs.replace(
        row,
        driver=row.driver and str(folder / row.driver),
        command=str(folder / row.command) if "/" in row.command else row.command,
    )


def _fault(row: Language) -> str:
    if not row.run:
        return "needs `run`"
    if row.build and not row.version:
        return "has `build`, so it needs `version`, which tells when a cached build is stale"
    if row.batched and row.name not in ("c", "cpp", "csharp", "java"):
        return "cannot be `batched`"
    if row.driver and not Path(row.driver).is_file():
        return f"has a driver that does not exist: {row.driver}"
    if not all(re.fullmatch(r"\w[\w.+#-]*", name) for name in (row.extension, *row.files)):
        return "needs plain names, with no folder, in `extension` and `files`"
    for key in _PATTERN_KEYS:
        try:
            re.compile(getattr(row, key))
        except re.error as error:
            return f"has a `{key}` that is not a regular expression: {error}"
    return ""


def finds(pattern: str, lines: Sequence[str]) -> bool:
    """Whether one of a row's patterns is in the code. A row without the pattern finds nothing."""
    return bool(pattern and re.search(pattern, "\n".join(lines)))
