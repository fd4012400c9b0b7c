"""Markdown and MDX, with the tabs of MkDocs and Docusaurus."""

import re
from collections.abc import Iterator

from markdown_it.token import Token

from lockstep.guard.elements import MAX_NESTING, Block, Comment, Element, Prose, Slot, Tabs
from lockstep.guard.labels import Labels
from lockstep.guard.readers.dialects import parser
from lockstep.guard.readers.source import Source

MAX_MARKED_PARAGRAPH = 100_000  # characters; inline parsing is not linear on every input

_USES_JSX = re.compile(r"^\ufeff? {0,3}<Tabs\b", re.MULTILINE)
_TAB_TAG = re.compile(r"<(/?)(Tabs|CodeGroup|TabItem|(?:Tabs\.)?Tab)(?![\w.-])([^>]*)")
_TAB_LABEL = re.compile(r"""\b(?:label|title)=["']([^"']*)""")
_LANGUAGE = re.compile(r"(?:\{[ .]*(?:code-(?:block|cell)\} *)?)?([\w+#-]*)")
_TITLE = re.compile(r"""\b(?:title|filename)=(?:["']([^"']*)|([^\s}]*))""")
_FRONT_MATTER = re.compile(r"---\n[\w-]+:.*?\n---(?=\n|\Z)", re.DOTALL)


def read_markdown(source: Source, labels: Labels) -> list[Element]:
    return list(_Reader(source, labels).elements())


class _Reader:
    def __init__(self, source: Source, labels: Labels) -> None:
        self._source, self._labels = source, labels
        self._parser = parser(source.path.suffix.lower() == ".mdx" or _uses_jsx(source))
        self._tabs: Tabs = ()
        self._closed_group = 0
        self._code_groups: set[int] = set()  # where each fence is a tab
        self._marked: list[bool] = []  # for each open `:::` or `///`, whether it is in `_tabs`

    def elements(self) -> Iterator[Element]:
        previous, row = "", 0
        for token in self._parser.parse(_without_front_matter("\n".join(self._source.lines))):
            row, end = token.map or (row, row)
            if max(token.level, len(self._tabs)) > MAX_NESTING:
                raise self._source.error(f"is nested deeper than the limit of {MAX_NESTING}", row)
            match token.type:
                case "fence" if (
                    token.info.strip() == "mdx-code-block" and "```" not in token.content
                ):
                    yield from self._jsx_tabs(token.content, row + 1)
                case "fence":
                    yield self._fence(token, row, end)
                case "code_block":
                    yield self._indented(token, row, end)
                case "inline":
                    yield from self._comments(token.content, row)
                    is_heading = previous == "heading_open"
                    yield Prose(row + 1, token.content, "heading" if is_heading else "paragraph")
                    yield from self._jsx_tabs(token.content, row, within_prose=True)
                    yield from self._titles(token.content, row)
                case "unclosed":
                    raise self._source.error("this comment is never closed", row)
                case "comments":
                    yield from self._comments(token.content, row)
                case "html_block":
                    yield from self._html(token.content, row)
                case "tags":
                    yield from self._jsx_tabs(token.content, row)
                    yield from self._titles(token.content, row)
                case "note_open" if token.content:
                    yield Prose(row + 1, token.content, "heading")
                case "title":
                    yield from self._mark(token, row, previous == "tab_close")
                case "tab_open":
                    continues = previous == "tab_close" and "!" not in token.markup
                    yield self._open_tab(token, row, continues)
                case "tab_close":
                    self._close_tab()
            if token.type not in ("html_block", "comments"):
                previous = token.type

    def _open_tab(self, token: Token, row: int, continues: bool) -> Prose:
        self._tabs += ((self._closed_group if continues else row, row),)
        return Prose(row + 1, token.content, "tab")

    def _close_tab(self) -> None:
        if self._tabs:
            self._closed_group, self._tabs = self._tabs[-1][0], self._tabs[:-1]

    def _mark(self, token: Token, row: int, after_tab: bool) -> Iterator[Prose]:
        """A `:::` or `///` line. One that closes a tab is retyped, so the next can follow it."""
        if not (token.info or token.content):
            if self._marked and self._marked.pop():
                self._close_tab()
                token.type = "tab_close"
            return
        self._marked.append(token.info in ("tab", "tab-item", "code-group"))
        if token.info == "code-group":
            self._code_groups.add(row)
            self._tabs += ((row, -1),)
        elif self._marked[-1]:
            yield self._open_tab(token, row, after_tab)
        elif token.content:
            yield Prose(row + 1, token.content, "heading")

    def _fence(self, token: Token, row: int, end: int) -> Block:
        source, lines = self._source, _lines(token)
        if len(lines) != end - row - 2:
            raise source.error("this fence is never closed", row)
        column = source.lines[row].index(token.markup)
        start, stop = source.starts[row + 1], source.starts[end - 1]
        slot = Slot("fence", start, stop, source.prefix(row, column), source.starts[row] + column)
        language, title = _LANGUAGE.match(token.info.strip()), _TITLE.search(token.info)
        word = language[1].lower() if language else ""
        word = "" if title and word == "title" else word
        rest = token.info.strip()[language.end() if language else 0 :]
        name = (title[1] or title[2] or "") if title else rest * self._labels.is_label(rest)
        tabs = tuple(
            (group, row if group in self._code_groups else tab) for group, tab in self._tabs
        )
        if (
            tabs
            and tabs[-1][0] in self._code_groups
            and any(map(self._labels.is_label, (word, name)))
        ):
            tabs = tabs[:-1]  # a tab named Output speaks for the tabs beside it
        return Block(row + 1, row + 2, word, lines, slot, tabs, name)

    def _titles(self, text: str, row: int) -> Iterator[Prose]:
        """A label that is an attribute, as in <Accordion title="Output">."""
        if text.startswith("<") and not _TAB_TAG.search(text):
            for title in filter(self._labels.is_label, _TAB_LABEL.findall(text)):
                yield Prose(row + 1, title)

    def _indented(self, token: Token, row: int, end: int) -> Block:
        source, lines = self._source, _lines(token)
        prefix = source.prefix(row, len(source.lines[row]) - len(lines[0]))
        slot = Slot("bare", source.starts[row], source.starts[end], prefix)
        return Block(row + 1, row + 1, "", lines, slot, self._tabs)

    def _html(self, content: str, row: int) -> list[Element]:
        from lockstep.guard.readers.html import read_html

        return read_html(self._source, content.removesuffix("\n").split("\n"), row, self._tabs)

    def _comments(self, text: str, row: int) -> Iterator[Comment]:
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
            yield Comment(at + 1, comment, self._source.starts[at] + column)

    def _jsx_tabs(self, text: str, row: int, within_prose: bool = False) -> Iterator[Prose]:
        if within_prose and "Tab" in text:
            text = re.sub(r"`[^`]*`", "", text)
        for tag in _TAB_TAG.finditer(text):
            closes, name, attributes = tag.groups()
            number = self._source.starts[row] + tag.start()
            if name == "CodeGroup":
                self._code_groups.add(-number - 1)
            if name in ("Tabs", "CodeGroup"):
                self._tabs = self._tabs[:-1] if closes else (*self._tabs, (-number - 1, -1))
            elif not closes and self._tabs:
                self._tabs = (*self._tabs[:-1], (self._tabs[-1][0], number))
                label = _TAB_LABEL.search(attributes)
                yield Prose(row + 1, label[1] if label else "", "tab")


def _without_front_matter(text: str) -> str:
    matter = _FRONT_MATTER.match(text)
    if matter is None or "\n```" in matter[0]:  # that would be a page between two rules
        return text
    return "\n" * matter[0].count("\n") + text[matter.end() :]


def _uses_jsx(source: Source) -> bool:
    """Docusaurus reads .md as MDX, where indentation does not make a code block."""
    return "<Tabs" in source.text and bool(_USES_JSX.search(source.text))


def _lines(token: Token) -> tuple[str, ...]:
    return tuple(token.content.removesuffix("\n").split("\n")) if token.content else ()
