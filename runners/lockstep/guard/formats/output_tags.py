"""Tags and classes that are named for output, such as a course's own <sample-output>."""

import re
from collections.abc import Iterable

from lockstep.guard.elements import Block, Tabs, Trait
from lockstep.guard.labels import Labels, words_of
from lockstep.guard.slots import ReadOnly

_SITE_MARKUP = ReadOnly("the site renders this text as markup")
_TYPED = re.compile(r"(.*?)(?:(?<![\\*])\*\*([^*]+)\*\*|<(?:b|strong|kbd)>(.*)</\w+>)\s*")
_TAG = re.compile(r"</?(?:pre|code|samp|span|p|div|b|strong|kbd|i|em|br)\b[^<>]*>")
_NAMED_FOR_A_RESULT = re.compile(r"(?:.*[-_])?(?:results?|stdout|stderr)|.*output|terminal")
_ESCAPE = re.compile(r"\\([^\w\s])")


def tag_traits(tag: str, classes: Iterable[str], labels: Labels) -> Trait:
    names = {name.lower() for name in (tag, *classes)}
    if names & labels.tags:
        return Trait.OUTPUT
    names = {name for name in names if "search" not in words_of(name)}  # a theme's search box
    if any(labels.is_mentioned(name) or _NAMED_FOR_A_RESULT.fullmatch(name) for name in names):
        return Trait.PERHAPS_OUTPUT
    return Trait.NONE


def tagged_block(text: str, row: int, tabs: Tabs, traits: Trait) -> Block:
    """The text between a tag and its closing tag in Markdown, where typed input is in bold."""
    from html import unescape

    inside = re.sub(r"</[\w.-]+\s*>\s*\Z", "", text.partition(">")[2])
    is_preformatted = "<pre" in inside

    def plain(marked: str) -> str:
        marked = _TAG.sub("", marked)
        return unescape(marked if is_preformatted else _ESCAPE.sub(r"\1", marked))

    lines: list[str] = []
    typed = []
    for line in inside.split("\n"):
        if bold := _TYPED.fullmatch(line):
            prompt = plain(bold[1])
            typed.append((len(lines), len(prompt)))
            lines.append(prompt + plain(bold[2] or bold[3] or ""))
        else:
            lines.append(plain(line))
    return Block(
        row + 1, row + 1, "", tuple(lines), _SITE_MARKUP, tabs, "", traits, "", tuple(typed)
    )
