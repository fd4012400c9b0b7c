"""Following the tabs that are open, in each site's way of writing them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lockstep.guard.elements import Prose, ProseKind, Tabs

TAB_TAG = re.compile(r"<(/?)(Tabs|CodeGroup|TabItem|(?:Tabs\.)?Tab)(?![\w.-])([^>]*)")
TAB_LABEL = re.compile(r"""\b(?:label|title|header|name)=["']([^"']*)""")
_TAB_VALUE = re.compile(r"""\bvalue=["']([^"']*)""")
_DIV = re.compile(r"[{\s.]*([\w-]*)\}?(.*)")
_BETWEEN_TABS = -1


class _Div(NamedTuple):
    is_in_path: bool
    is_tabset: bool = False  # Quarto's, where each heading opens a tab


class OpenTabs:
    """A group is known by where it opens, and a tab likewise."""

    def __init__(self) -> None:
        self.path: Tabs = ()
        self.just_closed: int | None = None  # the group that a tab opening now would continue
        self._code_groups: set[int] = set()  # where each block is a tab
        self._divs: list[_Div] = []
        self._tab_headings: dict[int, str] = {}  # the rank of heading that opens a group's tabs

    def of_block(self, row: int, is_output: bool) -> Tabs:
        if is_output and self.path and self.path[-1][0] in self._code_groups:
            return self.path[:-1]  # a tab named Output speaks for the tabs beside it
        return tuple(
            (group, row if group in self._code_groups else tab) for group, tab in self.path
        )

    def open_tab(self, row: int, title: str, starts_group: bool = False) -> Prose:
        group = row if starts_group or self.just_closed is None else self.just_closed
        self.path += ((group, row),)
        self.just_closed = None
        return Prose(row + 1, title, ProseKind.TAB)

    def close(self) -> None:
        if self.path:
            self.just_closed, self.path = self.path[-1][0], self.path[:-1]

    def div(self, row: int, text: str, starts_group: bool) -> Iterator[Prose]:
        """A `:::` or `///` line."""
        if not text:
            if self._divs and self._divs.pop().is_in_path:
                self.close()
            return
        parts = _DIV.fullmatch(text)
        name, title = (parts[1], parts[2].strip(" []|")) if parts else ("", "")
        is_tabset, is_tab = "panel-tabset" in text, name in ("tab", "tab-item", "group-tab")
        self._divs.append(_Div(is_tab or is_tabset or name == "code-group", is_tabset))
        if is_tab:
            yield self.open_tab(row, title, starts_group)
            return
        self.just_closed = None
        if self._divs[-1].is_in_path:
            self._open_group(row, each_block_a_tab=not is_tabset)
        elif name in ("output", "cell-output") or name.startswith("cell-output-std"):
            yield Prose(row + 1, "Output", ProseKind.CAPTION)
        elif title and not text.startswith(("{.", "{#")):
            yield Prose(row + 1, title, ProseKind.CAPTION)

    def heading(self, row: int, text: str, rank: str) -> Prose:
        if self._divs and self._divs[-1].is_tabset and self.path:
            group = self.path[-1][0]
            if self._tab_headings.setdefault(group, rank) == rank:
                self._next_tab(row)
                return Prose(row + 1, text, ProseKind.TAB)
        return Prose(row + 1, text, ProseKind.HEADING)

    def components(self, row: int, offset: int, text: str) -> Iterator[Prose]:
        """The <Tabs> of Docusaurus and Mintlify."""
        for tag in TAB_TAG.finditer(text):
            closes, name, attributes = tag.groups()
            number = offset + tag.start()
            if name in ("Tabs", "CodeGroup") and closes:
                self.path = self.path[:-1]
            elif name in ("Tabs", "CodeGroup"):
                self._open_group(-number - 1, each_block_a_tab=name == "CodeGroup")
            elif not closes:
                self._next_tab(number)
                label = TAB_LABEL.search(attributes) or _TAB_VALUE.search(attributes)
                yield Prose(row + 1, label[1] if label else "", ProseKind.TAB)

    def template(self, row: int, name: str, arguments: str) -> Iterator[Prose]:
        """The tags of Hugo's themes and of jekyll-tabs."""
        if name in ("tabs", "tabpane"):
            self._open_group(row, each_block_a_tab=False)
        elif name in ("/tabs", "/tabpane", "endtabs"):
            self.path = self.path[:-1]
        elif name == "tab":
            self._next_tab(row)
            label = TAB_LABEL.search(arguments)
            title = label[1] if label else arguments.strip().rpartition(" ")[2]
            yield Prose(row + 1, title, ProseKind.TAB)

    def _open_group(self, group: int, each_block_a_tab: bool) -> None:
        self.path += ((group, _BETWEEN_TABS),)
        if each_block_a_tab:
            self._code_groups.add(group)

    def _next_tab(self, tab: int) -> None:
        if self.path:
            self.path = (*self.path[:-1], (self.path[-1][0], tab))
