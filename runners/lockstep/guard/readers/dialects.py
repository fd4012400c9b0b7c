"""Rules that teach markdown-it the syntax of MkDocs, MDX and Docusaurus."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.parser_block import RuleFuncBlockType
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.rules_inline import StateInline

from lockstep.guard.elements import MAX_NESTING

MAX_TAG_LINES = 40

_CONTAINER = re.compile(r'(===[+!]{0,2}(?= +")|!!!|\?\?\?\+?) *(?=[\w"])([^"]*)(?:"(.*)")?\s*')
_COLONS = re.compile(r"(?::{3,}|/{3,}) *\{?([\w-]*)\}?(.*)")
_TAG = r"""</?[A-Za-z][\w.-]*+(?:\s(?:"[^"]*+"|'[^']*+'|[^<>"'])*+)?/?>"""
_ONLY_TAGS = re.compile(rf"(?:{_TAG}\s*+)++")
_UNFINISHED_TAB = re.compile(r"<Tab(s|Item)?\b")
_RAW_HTML = re.compile(r"<!--|<(script|style)\b|(?=<)[^`]*<pre[\s>]|<pre$", re.IGNORECASE)
_COMMENT_START = re.compile(r"<!--|\{ */\*")
_COMMENT_ENDS = {"<": re.compile("-->"), "{": re.compile(r"\*/ *\}")}


@cache
def parser(mdx: bool) -> MarkdownIt:
    """A parser of blocks alone; a paragraph is parsed further only if it may hold a directive."""
    markdown = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING + 4}).disable("inline")
    rules: list[RuleFuncBlockType] = [_container, _colons, _mdx_comment, _raw_html, _tags]
    for rule in rules:
        interrupts = ["paragraph", "reference", "blockquote"]
        markdown.block.ruler.before("html_block", rule.__name__, rule, {"alt": interrupts})
    markdown.inline.ruler.before("text", "comment", _inline_comment)
    return markdown.disable(["html_block", "code"] if mdx else "html_block")


def _text(state: StateBlock, row: int) -> str:
    if state.is_code_block(row):
        return ""
    return state.src[state.bMarks[row] + state.tShift[row] : state.eMarks[row]]


def _push(state: StateBlock, kind: str, row: int, end: int, content: str) -> None:
    token = state.push(kind, "", 0)
    token.map, token.content, state.line = [row, end], content, end


def _container(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    """A MkDocs tab or note, whose content is indented by four."""
    opening = _CONTAINER.fullmatch(_text(state, row))
    if opening and not silent:
        kind = "tab" if opening[1].startswith("=") else "note"
        token = state.push(f"{kind}_open", "", 1)
        token.map, token.markup, token.content = (
            [row, row + 1],
            opening[1],
            opening[3] or opening[2],
        )
        outer, state.blkIndent, state.line = state.blkIndent, state.sCount[row] + 4, row + 1
        state.md.block.tokenize(state, row + 1, end)
        state.blkIndent = outer
        state.push(f"{kind}_close", "", -1)
    return bool(opening)


def _colons(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    """The first or last line of a note or tab between `:::` or `///`."""
    line = _COLONS.fullmatch(_text(state, row))
    if line and not silent:
        _push(state, "title", row, row + 1, line[2].strip(" []|"))
        state.tokens[-1].info = line[1]
    return bool(line)


def _mdx_comment(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    text = _text(state, row)
    if not text.startswith("{") or not _COMMENT_START.match(text):
        return False
    if not silent:
        rows = (r for r in range(row, end) if _COMMENT_ENDS["{"].search(_whole(state, r)))
        last = next(rows, None)
        kind, stop = ("unclosed", end) if last is None else ("comments", last + 1)
        _push(state, kind, row, stop, state.getLines(row, stop, state.blkIndent, False))
    return True


def _whole(state: StateBlock, row: int) -> str:
    return state.src[state.bMarks[row] : state.eMarks[row]]


def _raw_html(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    """Only these are HTML blocks. Any other would swallow a fence that MDX shows as code."""
    return bool(_RAW_HTML.match(_text(state, row))) and html_block(state, row, end, silent)


def _tags(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    """Lines of nothing but tags, such as <TabItem value="js">."""
    text, stop = _text(state, row), row + 1
    if _UNFINISHED_TAB.match(text):
        while not _ONLY_TAGS.match(text) and stop < min(end, row + MAX_TAG_LINES):
            text, stop = f"{text}\n{_whole(state, stop)}", stop + 1
    found = bool(_ONLY_TAGS.fullmatch(text))
    if found and not silent:
        _push(state, "tags", row, stop, text)
    return found


def _inline_comment(state: StateInline, silent: bool) -> bool:
    """Note each comment that is outside code spans, with its position."""
    opening = _COMMENT_START.match(state.src, state.pos)
    if not opening:
        return False
    closing = _COMMENT_ENDS[opening[0][0]].search(state.src, opening.end())
    if not silent and state.src is state.env["text"]:
        text = state.src[opening.end() : closing.start()] if closing else None
        state.env["comments"].append((state.pos, opening[0], text))
    state.pos = closing.end() if closing else state.posMax
    return True
