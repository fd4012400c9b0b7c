"""The texts that a page may rightly show for one observation."""

import re
from collections.abc import Iterator

from lockstep.guard.observations import Observation
from lockstep.guard.patterns.lines import Style, resembles, tidy
from lockstep.guard.patterns.values import is_string, reads_as_value
from lockstep.guard.slots import Lines

_CAPTION = re.compile(r"[^\W\d][\w ]*?[:=] *")  # a comment may give the 30 of "Mean: 30"
_SAYS_NOTHING = "undefined"  # pages leave out this echo of Node's prompt


def versions(seen: Observation, style: Style) -> list[Lines]:
    """Each is tidy. The first is what a page would most likely show."""
    texts = list(_texts(seen, style))
    if style.language == "r":  # as knitr and reprex write it
        texts += [re.sub(r"(?m)^(?=.)", mark, seen.stdout) for mark in ("## ", "#> ")]
    if style.language == "php":  # as a browser shows it
        texts.append(re.sub(r"<br ?/?>\n?", "\n", seen.stdout))
    if style.in_comment:
        texts += [variant for text in texts for variant in _in_a_comment(text.strip(), seen)]
    return list(dict.fromkeys(tidy([text]) for text in texts))


def closest(shown: Lines, possible: list[Lines]) -> Lines:
    """The version that a stale result most likely once was."""
    alike = [lines for lines in possible if resembles(shown, lines) and len(lines) == len(shown)]
    marked_alike = (
        lines
        for lines in alike
        if shown[0].startswith(("##", "#>")) and lines[0].startswith(shown[0][:2])
    )
    return next(marked_alike, alike[0] if alike else possible[0])


def _texts(seen: Observation, style: Style) -> Iterator[str]:
    value = "\n".join(seen.values)
    echoed = [seen.stdout + prefix + value for prefix in style.echo_prefixes if seen.values]
    if not seen.values or style.echo_is_optional or value == _SAYS_NOTHING:
        is_prompt = style.echo_prefixes != ("",) and "" not in style.echo_prefixes
        if seen.stdout.strip() and not is_prompt:
            echoed.insert(0, seen.stdout)
        else:
            echoed.append(seen.stdout)
    yield from echoed
    if seen.stderr.strip() and not seen.stdout.strip():
        yield seen.stderr
        yield from (seen.stderr + text for text in echoed)


def _in_a_comment(text: str, seen: Observation) -> Iterator[str]:
    yield text
    if listed := re.fullmatch(r"\[([^\[\]]*,[^\[\]]*)\]", text):
        yield " ".join(listed[1].split())
    if not seen.stdout.strip() and seen.values:
        if is_string(text) and not reads_as_value(text[1:-1]):
            yield text[1:-1]
        return
    lines = [line.strip() for line in text.split("\n")]
    yield from (joint.join(lines) for joint in (" ", ", ", ",", "\\n"))
    if (captioned := _CAPTION.match(text)) and reads_as_value(text[captioned.end() :]):
        yield text[captioned.end() :]
    unpadded = seen.stdout.removesuffix("\n")
    yield from (f"{quote}{inside}{quote}" for quote in "'\"" for inside in (text, unpadded))
