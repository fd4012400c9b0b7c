"""Jupyter notebooks, read with their offsets so that an update keeps every other byte."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from lockstep.guard.elements import Block, Comment, Element, Trait, Unread
from lockstep.guard.formats.fence_info import traits_of
from lockstep.guard.formats.source import PageSource
from lockstep.guard.labels import Labels
from lockstep.guard.slots import JsonText, Lines, ReadOnly
from lockstep.model.text import output_lines

_BETWEEN_VALUES = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder()
_CELL_COMMENT = re.compile(r"(?m)^\s*#\s*(NBVAL_\w+)")
_DIRECTIVE = re.compile(r"<!--(.*?)-->")
_PROMPT = re.compile(r"(?m)^\s*>>> \S.*\n\s*(?!>>>|\.\.\.|```)\S")
# The text that stands in for HTML, a widget or a script, and says nothing of it.
RICH_OBJECT = re.compile(r"<IPython\.[\w.]+( object)?( at \w+)?>|<Figure .*>|")
_CODE = ReadOnly("--update changes only a notebook's outputs")
_IN_SEVERAL_PLACES = ReadOnly("the output is stored in several pieces or forms; run the notebook")


class _Node:
    """A JSON value that knows where it stands."""

    def __init__(self, text: str, start: int) -> None:
        self._text, self.start = text, start
        self.value: Any
        self.value, self.end = _DECODER.raw_decode(text, start)

    @cached_property
    def parts(self) -> list["_Node"]:
        """The elements of a list, or the keys and values of a mapping in turn."""
        parts: list[_Node] = []
        position = self.start + 1
        while gap := _BETWEEN_VALUES.match(self._text, position):
            if gap.end() >= self.end - 1:
                break
            parts.append(_Node(self._text, gap.end()))
            position = parts[-1].end
        return parts

    def __getitem__(self, key: str) -> "_Node":
        keys = (part.value for part in self.parts[::2])
        return dict(zip(keys, self.parts[1::2], strict=True))[key]


def read(source: PageSource, labels: Labels) -> list[Element]:
    text = source.text
    try:
        json.loads(text.removeprefix("\ufeff"))
        return list(_NotebookReader(source, labels, _Node(text, text.index("{"))).elements())
    except json.JSONDecodeError as error:
        raise source.error(f"is not valid JSON: {error.msg}", error.lineno - 1) from None
    except (KeyError, TypeError, AttributeError, ValueError, RecursionError) as error:
        lacks = f"it lacks {error}" if isinstance(error, KeyError) else "a value has the wrong type"
        raise source.error(f"is not a notebook of format 4: {lacks}", 0) from None


class _NotebookReader:
    def __init__(self, source: PageSource, labels: Labels, book: _Node) -> None:
        self._source, self._labels, self._book = source, labels, book
        metadata = book.value.get("metadata", {})
        language = metadata.get("kernelspec", {}).get("language")
        language = (language or metadata.get("language_info", {}).get("name", "python")).lower()
        self._word = "jupyter" if language.startswith("python") else language

    def elements(self) -> Iterator[Element]:
        for cell in self._book["cells"].parts:
            text, line = "".join(cell.value["source"]), self._line(cell["source"])
            if cell.value["cell_type"] == "code":
                yield from self._code(cell, text, line)
            elif cell.value["cell_type"] == "markdown":
                yield from (Comment(line, found, 0) for found in _DIRECTIVE.findall(text))
                if _PROMPT.search(text) or (
                    "```" in text and any(map(self._labels.is_qualified_label, text.split("\n")))
                ):
                    why = "code in a Markdown cell is not run"
                    yield Unread(line, text, why, "move it to a code cell")

    def _code(self, cell: _Node, text: str, line: int) -> Iterator[Block]:
        comments = (word.replace("_", "-") for word in _CELL_COMMENT.findall(text))
        tags = cell.value.get("metadata", {}).get("tags", [])
        said = traits_of([*tags, *comments]) & ~(Trait.OUTPUT | Trait.ERROR)
        traits = Trait.CELL | Trait.IS_RUN | said
        if cell.value.get("execution_count") is None and not cell.value["outputs"]:
            traits |= Trait.NOT_COMPARED  # it was saved without being run
        yield Block(line, line + 1, self._word, _lines(text), _CODE, traits=traits)
        streams: dict[str, list[_Node]] = {}
        for output in cell["outputs"].parts:
            if output.value["output_type"] == "stream":
                streams.setdefault(output.value["name"], []).append(output["text"])
            else:
                yield self._output(output)
        for name, pieces in streams.items():
            yield self._text(pieces, Trait.STDERR if name == "stderr" else Trait.STDOUT)

    def _output(self, output: _Node) -> Block:
        line = self._line(output)
        if output.value["output_type"] == "error":
            name, message = output.value["ename"], output.value["evalue"]
            if name in ("SyntaxError", "IndentationError"):
                message = re.sub(r" \([^()]*, line \d+\)$", "", message)
            lines = _lines(f"{name}: {message}" if message else name)
            return Block(line, line, "", lines, _CODE, traits=Trait.ERROR)
        forms = output.value["data"]
        is_image = any(form.startswith("image/") for form in forms)
        if is_image or RICH_OBJECT.fullmatch("".join(forms.get("text/plain", ""))):
            return Block(line, line, "", (), _CODE, traits=Trait.IMAGE)
        block = self._text([output["data"]["text/plain"]], Trait.VALUE)
        return block if len(forms) == 1 else replace(block, slot=_IN_SEVERAL_PLACES)

    def _text(self, pieces: list[_Node], traits: Trait) -> Block:
        first, line = pieces[0], self._line(pieces[0])
        slot = JsonText(first.start, first.end) if len(pieces) == 1 else _IN_SEVERAL_PLACES
        text = "".join("".join(piece.value) for piece in pieces)
        return Block(line, line + 1, "", _lines(text), slot, traits=traits)

    def _line(self, node: _Node) -> int:
        return bisect_right(self._source.starts, node.start)


def _lines(text: str) -> Lines:
    return tuple(output_lines(text.encode(errors="backslashreplace")))
