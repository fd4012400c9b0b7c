"""The table of prompts, and a session's text cut into entries and what follows each."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from lockstep.guard.slots import Lines

_MAX_UNPROMPTED_LINES = 200
_OPENS_A_SUITE = re.compile(r"@|(if|for|while|def|class|with|try|async)\b|.*:\s*(#.*)?$")
_IN_A_SUITE = re.compile(r"\s+\S|(else|elif|except|finally)\b.*:")
_TEXT_OR_COMMENT = re.compile(
    r"""(?s)('''|\"\"\").*?(?:\1|(?P<unclosed>\Z))|(["'])(?:\\.|(?!\3)[^\n\\])*\3|#[^\n]*"""
)


class Prompt(NamedTuple):
    language: str
    first: str
    more: str  # opens the further lines of an entry
    sign: str = ""  # for a prompt that others use too: what else a session must have in it
    echo_prefix: str = ""
    runs_on: bool = False  # `first` also continues an entry, as in the old irb


PROMPTS = (
    Prompt("python", r">>>", r"\.\.\."),
    Prompt("python", r"In \[\d*\]:", r"\.{3,}:"),
    Prompt(
        "ruby",
        r"irb\(.*?\)[:\d]*>|irb>|\[\d+\] pry\(\w+\)>|\d\.\d[\w.]* :\d+ ?>",
        r"irb\(.*?\)[:\d]*[*\"'\]/]|\[\d+\] pry\(\w+\)\*|\d\.\d[\w.]* :\d+ ?\?>",
        "",
        "=> ",
        True,
    ),
    Prompt("ruby", r">>", r"""[?"'*\]/]>""", r"(?m)^\s*=> ", "=> ", True),
    Prompt("r", r">", r"\+", r"(?m)^\s*\[1\] "),
    Prompt(
        "javascript",
        r">",
        r"\.{3,}|\|",
        r"(?m)^\s*undefined$|\$ node$|Node\.js v|\b(const|let) \w+ =|console\.log|===",
    ),
)


class PromptEntry(NamedTuple):
    row: int
    source: Lines
    result_row: int
    result: Lines
    margin: str


@cache
def line_pattern(prompt: str) -> re.Pattern[str]:
    return re.compile(rf"(\s*)(?:{prompt})(?: |$)(.*)")


def entries_of(lines: Lines, prompt: Prompt) -> Iterator[PromptEntry]:
    opens = line_pattern(f"{prompt.first}|{prompt.more}" if prompt.runs_on else prompt.first)
    more = opens if prompt.runs_on else line_pattern(prompt.more)
    row = 0
    while row < len(lines):
        opening, start = opens.match(lines[row]), row
        row += 1
        if not opening:
            continue
        margin, source = opening[1], [opening[2]]
        while row < len(lines):
            further = more.match(lines[row])
            if prompt.language == "python":
                text = _more_python(source, lines[row].removeprefix(margin), further, opens)
            elif further:
                text = further[2] if further[2].strip() or len(source) > 1 else None
            else:
                text = _unprompted(source, lines[row].removeprefix(margin))
            if text is None:
                break
            source.append(text)
            row += 1
        result_row = row
        while row < len(lines) and not opens.match(lines[row]):
            row += 1
        result = tuple(line.removeprefix(margin) for line in lines[result_row:row])
        yield PromptEntry(start, tuple(source), result_row, result, margin)


def _unprompted(source: list[str], line: str) -> str | None:
    """Authors leave out the prompt of the indented lines that finish an open bracket."""
    is_indented = re.match(r"\s+(?!=> )\S", line)
    return line if is_indented and _is_unfinished(source[:1]) else None


def _more_python(
    source: list[str], line: str, further: re.Match[str] | None, opens: re.Pattern[str]
) -> str | None:
    """The line's code if it continues the entry. IDLE shows no `...`, and authors leave it out."""
    statements = [text for text in source if not text.lstrip().startswith("#")]
    is_in_a_suite = bool(statements and _OPENS_A_SUITE.match(statements[0]))
    if further:
        goes_on = is_in_a_suite or not statements or _is_unfinished(source)
        return further[2] if goes_on else None
    if len(source) > _MAX_UNPROMPTED_LINES or re.match(r'\s*(File "|Traceback)', line):
        return None
    prompted = opens.match(line)
    text = prompted[2] if prompted else line
    follows_a_decorator = source[-1].startswith("@")
    if is_in_a_suite and source[-1].strip() and (follows_a_decorator or _IN_A_SUITE.match(text)):
        return text
    return text if not prompted and _is_unfinished(source) else None


def _is_unfinished(source: list[str]) -> bool:
    code = "\n".join(source)
    if any(text["unclosed"] is not None for text in _TEXT_OR_COMMENT.finditer(code)):
        return True
    bare = _TEXT_OR_COMMENT.sub("", code)
    is_open = sum(map(bare.count, "([{")) > sum(map(bare.count, ")]}"))
    return is_open or bare.endswith("\\")
