"""Markdown, with MDX, MyST, Quarto, R Markdown and the dialects of documentation sites."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

from markdown_it.token import Token

from lockstep.guard.elements import (
    MAX_NESTING,
    Block,
    Comment,
    Element,
    Prose,
    ProseKind,
    Trait,
    Unread,
)
from lockstep.guard.formats.fence_info import parse_info, traits_of
from lockstep.guard.formats.includes import (
    INCLUDED,
    included,
    unguarded_markdown,
    vitepress_snippet,
    with_includes,
)
from lockstep.guard.formats.markdown_rules import parser
from lockstep.guard.formats.markdown_tabs import TAB_LABEL, TAB_TAG, OpenTabs
from lockstep.guard.formats.output_tags import tagged_block
from lockstep.guard.formats.site_marks import without_marks
from lockstep.guard.formats.source import PageSource
from lockstep.guard.formats.sphinx import directive_block
from lockstep.guard.labels import Labels
from lockstep.guard.slots import Bare, Fence, Lines, ReadOnly, Slot

MAX_MARKED_PARAGRAPH = 100_000  # characters; inline parsing is not linear on every input

_USES_JSX = re.compile(r"^\ufeff? {0,3}<Tabs\b", re.MULTILINE)
_FRONT_MATTER = re.compile(r"---\n[\w-]+:.*?\n---(?=\n|\Z)", re.DOTALL)
_IMAGE = re.compile(r"\[?!\[|<img\b")
_SECTION_TAG = re.compile(r"(?i)</?[\w-]*(exercise|challenge|quiz)[\w-]*[\s>]|<h[1-6][\s>]")
_CHUNK_OPTION = re.compile(r"(?:#|//)\|\s*([\w-]+):\s*(\w+)")
_SNIPPET = re.compile(r"<<<\s+([^\s{]+)(?:\{[\d,\s-]*([\w#+]*)[^}]*\})?(.*)")
_PROMPT_IN_PROSE = re.compile(r"\s*>>> \S")
_AMONG_TAGS = ReadOnly("its text is set among the site's tags")
_KEEPS_A_GROUP_OPEN = ("html_block", "comments", "tab_open", "tab_close", "div")


def read(source: PageSource, labels: Labels) -> list[Element]:
    return _MarkdownReader(source, labels).read()


class _MarkdownReader:
    def __init__(self, source: PageSource, labels: Labels) -> None:
        self._source, self._labels = source, labels
        self._parser = parser(source.path.suffix.lower() == ".mdx" or _uses_jsx(source))
        self._tabs = OpenTabs()
        self._elements: list[Element] = []
        self._attributes_before: tuple[int | None, str] = (None, "")  # a row, and its text

    def read(self) -> list[Element]:
        text = _without_front_matter("\n".join(self._source.lines))
        heading, row = "", 0
        for token in self._parser.parse(text, {"labels": self._labels}):
            row, end = token.map or (row, row)
            if max(token.level, len(self._tabs.path)) > MAX_NESTING:
                raise self._source.error(f"is nested deeper than the limit of {MAX_NESTING}", row)
            if token.type == "inline":
                self._prose(token.content, row, heading)
            else:
                self._token(token, row, end)
            heading = token.tag if token.type == "heading_open" else ""
            if token.type not in _KEEPS_A_GROUP_OPEN:
                self._tabs.just_closed = None
        return self._elements

    def _token(self, token: Token, row: int, end: int) -> None:
        source, elements = self._source, self._elements
        match token.type:
            case "fence":
                self._fence(token, row, end)
            case "directive":
                self._directive(token, row, end)
            case "code_block":
                lines = _lines(token.content)
                prefix = source.prefix(row, len(source.lines[row]) - len(lines[0]))
                self._block(
                    row, row, "", lines, Bare(source.starts[row], source.starts[end], prefix)
                )
            case "template":
                self._template(token, row, end)
            case "include":
                self._include(token.content, row)
            case "attributes":
                self._attributes(token.content, row)
            case "output_tag":
                self._output_tag(token, row)
            case "unclosed":
                raise source.error("this comment is never closed", row)
            case "comments":
                self._comments(token.content, row)
            case "html_block":
                from lockstep.guard.formats.html import read_lines

                lines = _lines(token.content)
                elements += read_lines(source, self._labels, lines, row, self._tabs.path)
            case "tags":
                self._tags(token.content, row)
            case "note_open" if token.content:
                elements.append(Prose(row + 1, token.content, ProseKind.CAPTION))
            case "div":
                elements += self._tabs.div(
                    row, token.content, token.meta.get("starts_group", False)
                )
            case "tab_open":
                elements.append(self._tabs.open_tab(row, token.content, "!" in token.markup))
            case "tab_close":
                self._tabs.close()

    def _prose(self, text: str, row: int, heading: str) -> None:
        self._comments(text, row)
        if heading:
            self._elements.append(self._tabs.heading(row, text, heading))
        elif _PROMPT_IN_PROSE.match(self._source.lines[row]) and "\n" in text:
            why = "this session is not in a code block"
            self._elements.append(Unread(row + 1, text, why, "put a fence around it"))
        else:
            kind = ProseKind.IMAGE if _IMAGE.match(text) else ProseKind.PARAGRAPH
            self._elements.append(Prose(row + 1, text, kind))
        if "<" in text:
            self._tags(re.sub(r"`[^`]*`", "", text), row, within_prose=True)

    def _tags(self, text: str, row: int, within_prose: bool = False) -> None:
        self._elements += self._tabs.components(row, self._source.starts[row], text)
        if _SECTION_TAG.search(text) and not within_prose:
            self._elements.append(Prose(row + 1, "", ProseKind.HEADING))
        elif _IMAGE.search(text) and not within_prose:
            self._elements.append(Prose(row + 1, text, ProseKind.IMAGE))
        elif text.startswith("<") and not TAB_TAG.search(text):  # <Accordion title="Output">
            titles = filter(self._labels.is_label, TAB_LABEL.findall(text))
            self._elements += [Prose(row + 1, title) for title in titles]

    def _block(self, row: int, first: int, info: str, lines: Lines, slot: Slot) -> Block:
        word, title, traits = parse_info(info, self._labels)
        if Trait.IS_RUN in traits:
            traits |= traits_of((), dict(_CHUNK_OPTION.findall("\n".join(lines))))
        tabs = self._tabs.of_block(row, Trait.OUTPUT in traits)
        block = Block(row + 1, first + 1, word, lines, slot, tabs, title, traits)
        block = without_marks(with_includes(block, self._source.path))
        if self._attributes_before[0] == row - 1:
            block = self._with_attributes(block, self._attributes_before[1])
        self._elements.append(block)
        return block

    def _body(self, row: int, first: int, last: int, mark: str) -> Bare:
        source = self._source
        prefix = source.prefix(row, source.lines[row].index(mark))
        return Bare(source.starts[first], source.starts[last], prefix)

    def _fence_slot(self, row: int, first: int, last: int, mark: str) -> Fence:
        opening = self._source.starts[row] + self._source.lines[row].index(mark)
        return Fence(self._body(row, first, last, mark), opening)

    def _fence(self, token: Token, row: int, end: int) -> None:
        lines = _lines(token.content)
        reopens = any(line.startswith(token.markup) for line in lines)
        if len(lines) != end - row - 2:
            self._elements.append(Unread(row + 1, token.content, "this fence is never closed"))
        elif reopens and any(map(self._labels.is_label, lines)):
            why = "this fence is not closed before the next one opens"
            self._elements.append(Unread(row + 1, token.content, why))
        else:
            slot = self._fence_slot(row, row + 1, end - 1, token.markup)
            self._block(row, row + 1, token.info, lines, slot)

    def _directive(self, token: Token, row: int, end: int) -> None:
        first, argument, options = (token.meta[key] for key in ("first", "argument", "options"))
        slot = self._fence_slot(row, first, end - 1, token.markup)
        body = self._block(row, first, "", _lines(token.content), slot)
        page = self._source.path
        self._elements[-1] = directive_block(
            body, token.info, argument, options, page, self._labels
        )

    def _template(self, token: Token, row: int, end: int) -> None:
        self._elements += self._tabs.template(row, token.info, token.content)
        if code := token.meta.get("code"):
            slot = self._body(row, row + 1, end - 1, "{") if code.is_as_written else _AMONG_TAGS
            block = self._block(row, row + 1, code.info, _lines(code.text), slot)
            self._elements[-1] = replace(block, problem=block.problem or code.problem)
        elif re.search("include|readfile|code|gist", token.info):
            self._unseen(row, token.info + token.content)

    def _include(self, text: str, row: int) -> None:
        snippet = _SNIPPET.fullmatch(text)
        if snippet is None:
            self._unseen(row, text)
            return
        target, word, rest = snippet.groups()
        word = word or PurePosixPath(target.partition("#")[0]).suffix.removeprefix(".")
        block = self._block(row, row, f"{word} {rest}", (), INCLUDED)
        self._elements[-1] = included(block, lambda: vitepress_snippet(target, self._source.path))

    def _unseen(self, row: int, text: str) -> None:
        """More page, which may hold code: an Output after it must not go to the code before."""
        block = self._block(row, row, "", (text,), INCLUDED)
        self._elements[-1] = replace(block, problem="it is in an include that guard does not read")
        if name := unguarded_markdown(text, self._source.path):
            why = f"the blocks in {name} are not checked, as its ending makes it no page"
            self._elements.append(Unread(row + 1, text, why, "give it the ending .md"))

    def _attributes(self, text: str, row: int) -> None:
        """kramdown's `{: .language-python}` or `{: .output}`, for the block that it touches."""
        block = self._elements[-1] if self._elements else None
        before, after = (
            "".join(self._source.lines[other : other + 1]).strip("> \t")
            for other in (row - 1, row + 1)
        )
        if after and not before:
            self._attributes_before = row, text
        elif isinstance(block, Block):
            self._elements[-1] = self._with_attributes(block, text)

    def _with_attributes(self, block: Block, text: str) -> Block:
        word, title, traits = parse_info(text.replace("{:", "{"), self._labels)
        return replace(
            block,
            word=block.word or word,
            title=block.title or title,
            traits=block.traits | (traits & ~Trait.IS_RUN),
        )

    def _output_tag(self, token: Token, row: int) -> None:
        traits = token.meta["traits"]
        if token.content:
            self._elements.append(tagged_block(token.content, row, self._tabs.path, traits))
        else:
            label = "Output" if Trait.OUTPUT in traits else token.info
            self._elements.append(Prose(row + 1, label, ProseKind.CAPTION))

    def _comments(self, text: str, row: int) -> None:
        if "lockstep" not in text.lower() or not ("<!--" in text or "/*" in text):
            return
        if len(text) > MAX_MARKED_PARAGRAPH:
            cause = f"this paragraph is longer than the limit of {MAX_MARKED_PARAGRAPH} characters"
            raise self._source.error(cause, row)
        found: list[tuple[int, str, str | None]] = []
        self._parser.inline.parse(text, self._parser, {"text": text, "comments": found}, [])
        for position, opening, comment in found:
            at = row + text.count("\n", 0, position)
            if comment is None:
                raise self._source.error("this comment is never closed", at)
            # The parser drops the line's margin, so count openings to find the column.
            earlier = text.count(opening, text.rfind("\n", 0, position) + 1, position)
            line = self._source.lines[at]
            column = len(line) - len(line.split(opening, earlier + 1)[-1]) - len(opening)
            self._elements.append(Comment(at + 1, comment, self._source.starts[at] + column))


def _without_front_matter(text: str) -> str:
    matter = _FRONT_MATTER.match(text)
    if matter is None or "\n```" in matter[0]:  # that would be a page between two rules
        return text
    return "\n" * matter[0].count("\n") + text[matter.end() :]


def _uses_jsx(source: PageSource) -> bool:
    """Docusaurus reads .md as MDX, where indentation does not make a code block."""
    return "<Tabs" in source.text and bool(_USES_JSX.search(source.text))


def _lines(content: str) -> Lines:
    return tuple(content.removesuffix("\n").split("\n")) if content else ()
