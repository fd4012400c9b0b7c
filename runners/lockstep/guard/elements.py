"""What a reader finds on a page, whatever its format."""

from typing import Literal, NamedTuple

MAX_NESTING = 64

Tabs = tuple[tuple[int, int], ...]  # the (group, tab) pairs around an element, outermost first
Lines = tuple[str, ...]


class Slot(NamedTuple):
    """Where a block's text stands in the page's source, and how it is written there."""

    style: Literal["fence", "bare", "html"]
    start: int
    end: int
    prefix: str = ""  # what opens each line: indentation, or the marks of a quote
    fence_at: int = 0


class Block(NamedTuple):
    line: int
    first_line: int  # of its text
    language: str
    lines: Lines
    slot: Slot
    tabs: Tabs = ()
    title: str = ""


class Prose(NamedTuple):
    line: int
    text: str
    kind: Literal["paragraph", "heading", "tab"] = "paragraph"


class Comment(NamedTuple):
    line: int
    text: str
    offset: int  # of its opening mark in the source


Element = Block | Prose | Comment
