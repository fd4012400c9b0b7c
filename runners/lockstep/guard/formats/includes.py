"""Text that a site pulls in from other files."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from textwrap import dedent

from lockstep.guard.elements import Block
from lockstep.guard.formats import format_of
from lockstep.guard.slots import Lines, ReadOnly
from lockstep.model.errors import LockstepError
from lockstep.model.text import output_lines
from lockstep.system.files import MAX_FILE_BYTES, read_text

INCLUDED = ReadOnly("its text comes from another file; edit that file")
_MDBOOK = re.compile(r"(?<!\\)\{\{\s*#(include|rustdoc_include|playground)\s+([^\s}]+)[^}]*\}\}")
_SNIPPET = re.compile(r"""(\s*)-+8<-+\s+(["'])(.+)\2\s*""")
_SNIPPET_LIST = re.compile(r"(?ms)^[ \t]*-+8<-+[ \t]*\n(.*?)^[ \t]*-+8<-+[ \t]*$")
# Quarto's, Jekyll's and VitePress's, each of a whole file beside the page.
_WHOLE_FILE = re.compile(
    r"\{\{< ?include ([\w./-]+) ?>\}\}|\{%-? ?include_relative ([\w./-]+) ?-?%\}"
    r"|<!-- ?@include: ?([\w./-]+?) ?-->"
)
_SITE_ROOT_HOLDS = ("mkdocs.yml", "mkdocs.yaml", ".vitepress", "conf.py")
_MARKER = re.compile(r"ANCHOR(_END)?:\s*[\w-]+|-+8<-+ \[(start|end):|# ?(end)?region\b")
# What a site would expand, and guard does not.
_UNRESOLVED = re.compile(
    r"\s*(-+8<-+\s*|\{[{%][-<%]?\s*#?(include|readfile|code_snippet).*|\{!.*!\}"
    r"|<!--\s*@include:.*)"
)


def with_includes(block: Block, page: Path) -> Block:
    """The block as the built site shows it, or with the reason why that is not known."""
    text = "\n".join(block.lines)
    if not ("{" in text or "8<" in text or "@include" in text):
        return block
    lines = tuple(_SNIPPET_LIST.sub(_one_snippet_a_line, text).split("\n"))
    if _MDBOOK.search(text) or _WHOLE_FILE.search(text) or any(map(_SNIPPET.fullmatch, lines)):
        return included(block, lambda: _expanded(lines, page))
    if any(map(_UNRESOLVED.fullmatch, lines)):
        return replace(block, slot=INCLUDED, problem="it has an include that guard cannot resolve")
    return block


def _one_snippet_a_line(listing: re.Match[str]) -> str:
    names = (line.strip() for line in listing[1].split("\n"))
    return "\n".join(f'--8<-- "{name}"' for name in names if name and not name.startswith(";"))


def included(block: Block, read: Callable[[], Lines]) -> Block:
    try:
        return replace(block, lines=read(), slot=INCLUDED)
    except LockstepError as error:
        name = f"{error.file.name}: " if error.file else ""
        problem = f"its include cannot be resolved: {name}{error.cause}"
        return replace(block, slot=INCLUDED, problem=problem)


def unguarded_markdown(include: str, page: Path) -> str:
    """The file that a line includes, if it has fences and its ending makes it no page."""
    named = re.search(r"[\w./-]*\w\.\w+", include)
    if named is None or format_of(Path(named[0])) == "markdown":
        return ""
    with suppress(LockstepError):
        lines = _read(named[0].lstrip("/"), page, from_root=True)
        return named[0] if any(line.lstrip().startswith(("```", "~~~")) for line in lines) else ""
    return ""


def vitepress_snippet(target: str, page: Path) -> Lines:
    """`<<< @/path#region`, where `@` is the site's root."""
    name, _, region = target.partition("#")
    lines = _read(name.removeprefix("@/"), page, from_root=name.startswith("@"))
    if not region:
        return lines
    return _dedented(_between(lines, rf"# ?region\s+{re.escape(region)}\b", "# ?endregion", region))


def literal_include(name: str, options: Mapping[str, str], page: Path) -> Lines:
    """Sphinx's `literalinclude`, where a leading slash is the root of the sources."""
    lines = _read(name.lstrip("/"), page, from_root=name.startswith("/"))
    if unsupported := options.keys() & {"pyobject", "diff", "prepend", "append"}:
        raise LockstepError(f"the option {min(unsupported)} is not supported")
    for key, after in (("start-after", 1), ("start-at", 0)):
        if key in options:
            lines = lines[_row_with(lines, options[key]) + after :]
    for key, after in (("end-before", 0), ("end-at", 1)):
        if key in options:
            lines = lines[: _row_with(lines, options[key]) + after]
    if "lines" in options:
        ranges = options["lines"].replace(" ", "").split(",")
        lines = tuple(line for span in ranges for line in _rows(lines, span, "-"))
    return _dedented(lines) if "dedent" in options else lines


def _expanded(lines: Lines, page: Path) -> Lines:
    expanded: list[str] = []
    size = 0
    for line in lines:
        text = line
        if snippet := _SNIPPET.fullmatch(line):
            text = "\n".join(snippet[1] + part for part in _mkdocs_snippet(snippet[3], page))
        elif mdbook := _MDBOOK.search(line):
            pulled = "\n".join(_mdbook_include(mdbook[1], mdbook[2], page))
            text = line[: mdbook.start()] + pulled + line[mdbook.end() :]
        elif whole := _WHOLE_FILE.search(line):
            name = "".join(whole.groups(""))
            pulled = "\n".join(_read(name.lstrip("/"), page, from_root=name.startswith("/")))
            text = line[: whole.start()] + pulled + line[whole.end() :]
        size += len(text)
        if size > MAX_FILE_BYTES:
            raise LockstepError(f"together they pass the limit of {MAX_FILE_BYTES >> 20} MiB")
        expanded += text.split("\n")
    return tuple(expanded)


def _mdbook_include(verb: str, target: str, page: Path) -> Lines:
    name, _, part = target.partition(":")
    lines = _read(name, page, from_root=False)
    if verb != "include" or not part:  # the other verbs only hide the rest of the file
        return lines
    if re.fullmatch(r"[0-9:]+", part):
        return _rows(lines, part, ":")
    anchor = rf":\s*{re.escape(part)}(?![\w-])"
    return _between(lines, f"ANCHOR{anchor}", f"ANCHOR_END{anchor}", part)


def _mkdocs_snippet(target: str, page: Path) -> Lines:
    name, _, part = target.partition(":")
    lines = _read(name, page, from_root=True)
    if re.fullmatch(r"[0-9:,]+", part):
        return tuple(line for span in part.split(",") for line in _rows(lines, span, ":"))
    if part:
        section = re.escape(part)
        return _between(lines, rf"\[start:{section}\]", rf"\[end:{section}\]", part)
    return tuple(line for line in lines if not re.search(r"-+8<-+ \[(start|end):", line))


def _read(name: str, page: Path, from_root: bool) -> Lines:
    """The site's root is the folder of its settings, or else the nearest one with the file."""
    folders = page.resolve().parents
    roots = (f for f in folders if any((f / settings).exists() for settings in _SITE_ROOT_HOLDS))
    for folder in (*roots, *folders) if from_root else folders[:1]:
        if (folder / name).is_file():
            return tuple(output_lines(read_text(folder / name).encode()))
    raise LockstepError(f"there is no file {name}")


def _rows(lines: Lines, span: str, separator: str) -> Lines:
    """`3`, or a range such as `3:5` of which either end may be missing. Rows count from 1."""
    if not re.fullmatch(rf"[0-9]{{0,9}}({separator}[0-9]{{0,9}})?", span):
        raise LockstepError(f"{span!r} is not a range of lines")
    first, is_range, last = span.partition(separator)
    start = max(int(first or 1), 1) - 1
    return lines[start : int(last or len(lines))] if is_range else lines[start : start + 1]


def _between(lines: Lines, opening: str, closing: str, name: str) -> Lines:
    inside: list[str] | None = None
    for line in lines:
        if inside is None:
            inside = [] if re.search(opening, line) else None
        elif re.search(closing, line):
            break
        elif not _MARKER.search(line):
            inside.append(line)
    if inside is None:
        raise LockstepError(f"the file has no part named {name!r}")
    return tuple(inside)


def _row_with(lines: Lines, text: str) -> int:
    for row, line in enumerate(lines):
        if text in line:
            return row
    raise LockstepError(f"no line of the file holds {text!r}")


def _dedented(lines: Lines) -> Lines:
    return tuple(dedent("\n".join(lines)).split("\n"))
