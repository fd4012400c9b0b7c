"""Rules that teach markdown-it the syntax of documentation sites."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.parser_block import RuleFuncBlockType
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from lockstep.guard.elements import MAX_NESTING
from lockstep.guard.formats.code_tags import enclosed_code, opening_tag
from lockstep.guard.formats.output_tags import tag_traits
from lockstep.guard.formats.sphinx import CODE_DIRECTIVES, OPTION

MAX_TAG_LINES = 40
MAX_TAGGED_LINES = 2000  # between a tag of a template or a course, and its closing tag

_CONTAINER = re.compile(r'(===[+!]{0,2}(?= +")|!!!|\?\?\?\+?) *(?=[\w"])([^"]*)(?:"(.*)")?\s*')
_COLONS = re.compile(r"(?::{3,}|/{3,})(.*)")
_BLOCK_OPTION = re.compile(r"\s{4,}[\w-]+:.*")
_MYST = re.compile(r"(`{3,}|~{3,}|:{3,})\{([\w:-]+)\}\s*(.*)")
_MYST_CONTAINER = re.compile(
    r"admonition|attention|caution|danger|error|hint|important|note|seealso|tip|warning|margin"
    r"|sidebar|topic|dropdown|toggle|container|div|only|card|grid.*|tab.*|group-tab|exercise.*"
    r"|solution.*|prf:.*"
)
_MDX_FENCE = re.compile(r"(`{3,}|~{3,}) *mdx-code-block\s*")
_TEMPLATE_TAG = re.compile(r"(?:\{%-?|\{\{[<%])\s*(/?[\w-]+)(.*?)(?:-?%\}|[>%]\}\})\s*")
_INCLUDE = re.compile(r"""<<<\s+\S.*|-+8<-+\s+["'].*|\{\{\s*#\w+\s.*\}\}\s*|<!--\s*@include:.*""")
_ATTRIBUTES = re.compile(r"\{:([^{}]*)\}\s*")
_OPENING_TAG = re.compile(r"<([A-Za-z][\w.-]*)([^<>]*)>")
_TAG = r"""</?[A-Za-z][\w.-]*+(?:\s(?:"[^"]*+"|'[^']*+'|[^<>"'])*+)?/?>"""
_ONLY_TAGS = re.compile(rf"(?:{_TAG}\s*+)++")
_UNFINISHED_TAB = re.compile(r"<Tab(s|Item)?\b")
_RAW_HTML = re.compile(r"<!--|<(script|style)\b|(?=<)[^`]*<pre[\s>]|<pre$", re.IGNORECASE)
_COMMENT_START = re.compile(r"<!--|\{ */\*")
_COMMENT_ENDS = {"<": re.compile("-->"), "{": re.compile(r"\*/ *\}")}
_PLAIN_FENCE = re.compile(r"`{3,}\w*")
_FIRST_CHARACTERS = frozenset("=!?:/`~{<-")


@cache
def parser(mdx: bool) -> MarkdownIt:
    """A parser of blocks alone; a paragraph is parsed further only if it may hold a directive."""
    markdown = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING + 4}).disable("inline")
    interrupts = ["paragraph", "reference", "blockquote"]
    markdown.block.ruler.before("fence", "site_syntax", _site_syntax, {"alt": interrupts})
    markdown.inline.ruler.before("text", "comment", _inline_comment)
    return markdown.disable(["html_block", "code"] if mdx else "html_block")


def _site_syntax(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    text = _text(state, row)
    if text[:1] not in _FIRST_CHARACTERS or _PLAIN_FENCE.fullmatch(text):
        return False
    return any(rule(state, row, end, silent) for rule in _RULES)


def _text(state: StateBlock, row: int) -> str:
    if state.is_code_block(row):
        return ""
    return state.src[state.bMarks[row] + state.tShift[row] : state.eMarks[row]]


def _whole(state: StateBlock, row: int) -> str:
    return state.src[state.bMarks[row] : state.eMarks[row]]


def _push(state: StateBlock, kind: str, row: int, end: int, content: str, info: str = "") -> Token:
    token = state.push(kind, "", 0)
    token.map, token.content, token.info, state.line = [row, end], content, info, end
    return token


def _closing_row(state: StateBlock, first: int, end: int, closing: str) -> int | None:
    rows = range(first, min(end, first + MAX_TAGGED_LINES))
    return next((row for row in rows if re.search(closing, _whole(state, row))), None)


def _container(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    """A MkDocs tab or note, whose content is indented by four."""
    opening = _CONTAINER.fullmatch(_text(state, row))
    if opening and not silent:
        kind = "tab" if opening[1].startswith("=") else "note"
        token = state.push(f"{kind}_open", "", 1)
        token.map, token.markup = [row, row + 1], opening[1]
        token.content = opening[3] or opening[2]
        outer, state.blkIndent, state.line = state.blkIndent, state.sCount[row] + 4, row + 1
        state.md.block.tokenize(state, row + 1, end)
        state.blkIndent = outer
        state.push(f"{kind}_close", "", -1)
    return bool(opening)


def _myst(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    """A MyST directive that holds code, or one in backticks that holds more Markdown."""
    opening = _MYST.fullmatch(_text(state, row))
    if not opening:
        return False
    fence, name, argument = opening.groups()
    if name not in CODE_DIRECTIVES and (fence[0] == ":" or not _MYST_CONTAINER.fullmatch(name)):
        return False
    last = _closing_row(state, row + 1, end, rf"^\s*{fence}+\s*$")
    if last is None or silent:
        return last is not None
    options, first = _options(state, row + 1, last)
    if name in CODE_DIRECTIVES:
        body = state.getLines(first, last, state.sCount[row], True)
        token = _push(state, "directive", row, last + 1, body, name)
        token.markup, token.meta = fence, {"argument": argument, "options": options, "first": first}
        return True
    _push(state, "div", row, first, f"{{{name}}} {argument}")
    _read_within(state, first, last)
    _push(state, "div", last, last + 1, "")
    return True


def _options(state: StateBlock, row: int, end: int) -> tuple[dict[str, str], int]:
    """The `:name: value` lines or the YAML from `row`, and the row where the body starts."""
    options = {}
    if row < end and _text(state, row).strip() == "---":
        last = _closing_row(state, row + 1, end, r"^\s*---\s*$") or row
        for line in (_whole(state, inside) for inside in range(row + 1, last)):
            name, _, value = line.partition(":")
            options[name.strip()] = value.strip()
        row = last + 1
    while row < end and (option := OPTION.fullmatch(_whole(state, row))):
        options[option[1]] = option[2] or ""
        row += 1
    if options and row < end and state.isEmpty(row):
        row += 1
    return options, row


def _div(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    """The first or last line of a note or tab between `:::` or `///`, with its options."""
    line = _COLONS.fullmatch(_text(state, row))
    if line and not silent:
        option = _BLOCK_OPTION if line[0].startswith("/") else OPTION
        stop = row + 1
        while line[1].strip() and stop < end and option.fullmatch(_whole(state, stop)):
            stop += 1
        token = _push(state, "div", row, stop, line[1].strip(": "))
        options = (_whole(state, inside).split() for inside in range(row + 1, stop))
        token.meta["starts_group"] = ["new:", "true"] in options
    return bool(line)


def _template_tag(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    """A line that is one of Jekyll's or Hugo's tags."""
    tag = _TEMPLATE_TAG.fullmatch(_text(state, row))
    if tag and not silent:
        _push(state, "template", row, row + 1, tag[2], tag[1])
        if tag[1] in ("tabpane", "/tabpane"):
            state.env["tabpane"] = tag[2]
    return bool(tag)


def _enclosed_code(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    """Code between two tags, which need not have lines of their own."""
    opening = opening_tag(_text(state, row), state.env.get("tabpane", ""))
    last = _closing_row(state, row, end, opening.closing) if opening else None
    if opening is None or last is None:
        return False
    text = state.getLines(row, last + 1, state.sCount[row], False).lstrip()
    code = enclosed_code(opening, text)
    if code and not silent:
        _push(state, "template", row, last + 1, opening.arguments, opening.name).meta["code"] = code
    return bool(code)


def _mdx_code_block(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    """Docusaurus takes this fence away, and reads what is in it as more of the page."""
    opening = _MDX_FENCE.fullmatch(_text(state, row))
    last = _closing_row(state, row + 1, end, rf"^\s*{opening[1]}+\s*$") if opening else None
    if last is not None and not silent:
        _read_within(state, row + 1, last)
        state.line = last + 1
    return last is not None


def _read_within(state: StateBlock, first: int, last: int) -> None:
    state.level += 1
    outer, state.lineMax = state.lineMax, last
    state.md.block.tokenize(state, first, last)
    state.level, state.lineMax = state.level - 1, outer


def _one_line(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    """An include, or kramdown's attributes for the block before."""
    text = _text(state, row)
    for kind, pattern in (("include", _INCLUDE), ("attributes", _ATTRIBUTES)):
        if pattern.fullmatch(text):
            if not silent:
                _push(state, kind, row, row + 1, text)
            return True
    return False


def _output_tag(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    """A tag that is named for output, such as <sample-output>, with all that it encloses."""
    opening = _OPENING_TAG.match(_text(state, row))
    if not opening or opening[1].lower() == "pre":
        return False
    classes = re.search(r"""\bclass(?:Name)?=["']([^"']*)""", opening[2])
    traits = tag_traits(opening[1], classes[1].split() if classes else (), state.env["labels"])
    if traits and not silent:
        last = _closing_row(state, row, end, rf"</{re.escape(opening[1])}\s*>")
        stop = (row if last is None else last) + 1
        text = state.getLines(row, stop, state.sCount[row], False)
        if "```" in text or "~~~" in text:  # the fence is read as usual, and the tag labels it
            text, stop = "", row + 1
        token = _push(state, "output_tag", row, stop, text, opening[1])
        token.meta = {"traits": traits}
    return bool(traits)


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


_RULES: list[RuleFuncBlockType] = [
    *(_container, _myst, _mdx_code_block, _div, _enclosed_code, _template_tag, _one_line),
    *(_mdx_comment, _output_tag, _raw_html, _tags),
]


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
