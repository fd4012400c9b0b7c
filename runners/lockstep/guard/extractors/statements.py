"""A block's comments, and the statement that each stands beside."""

import re
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from lockstep.guard.running.transcript import probe_mark
from lockstep.guard.slots import Lines
from lockstep.suite.guard_settings import Language

if TYPE_CHECKING:
    from pygments.lexer import Lexer

_MAX_STATEMENT_ROWS = 60
_OPENS_NO_EXPRESSION = re.compile(
    r"(if|elif|else|elsif|for|foreach|while|until|do|try|except|catch|finally|switch|case|when|default"
    r"|def|class|module|function|async|return|yield|raise|throw|import|from|export|with|assert|del"
    r"|global|nonlocal|pass|break|continue|end|begin|rescue|ensure|unless|const|let|var)\b"
    r"|[{}.@*%?]|![a-z]+ "
)
_PRINTS_LATER = re.compile(r"(=>|\bfunction\b).*\bconsole\.|\bconsole\.log\s*[,)]")
_DECLARATION = re.compile(r"(?:(?:const|let|var) +)?[\w$.\[\]{}, :]+?\s*=(?![=>~])\s*")
_RUNS_ON = re.compile(r"(?:[,(\[\\=.?]|[-+*/%&|<>] *(?<!\+\+)(?<!--)|\b(?:and|or))\s*$")


class Remark(NamedTuple):
    row: int
    column: int
    text: str  # with its comment mark


class Statement(NamedTuple):
    row: int
    column: int
    last_row: int
    end: int
    prints: bool
    is_expression: bool = False  # as opposed to the right side of an assignment


class LexedCode:
    """`skeleton` is the code with its comments blanked, and its strings filled with `_`."""

    def __init__(self, lines: Lines, language: Language) -> None:
        from pygments.token import Comment, String, is_token_subtype

        self.lines, self.language = lines, language
        self._syntax = "python" if language.name == "jupyter" else language.name
        text = "\n".join((*lines, ""))
        characters = list(text)
        self.remarks: list[Remark] = []
        position = row = 0
        for start, kind, token in _lexer(self._syntax).get_tokens_unprocessed(text):
            is_remark = kind in (Comment, Comment.Single, Comment.Multiline)
            if is_remark and token.strip() and start >= position:
                row, position = row + text.count("\n", position, start), start
                column = start - text.rfind("\n", 0, start) - 1
                self.remarks.append(Remark(row, column, token.rstrip()))
            if is_remark or is_token_subtype(kind, String):
                filler = " " if is_remark else "_"
                characters[start : start + len(token)] = re.sub(r"[^\n]", filler, token)
        self.skeleton = [line.rstrip() for line in "".join(characters).split("\n")]

    def prints(self, row: int) -> bool:
        return bool(re.search(rf"{self.language.prints}|\bconsole\.log\b", self.skeleton[row]))

    def statement_ending_in(self, last_row: int) -> Statement | None:
        """None unless it is sure that a probe can go around the statement."""
        rows, row = self.skeleton, last_row
        if self._syntax == "javascript" and _PRINTS_LATER.search(rows[row]):
            return self._call_that_prints(row)
        end = len(rows[last_row].removesuffix(";").rstrip())
        while _depth("\n".join(rows[row : last_row + 1])) < 0 or rows[row].lstrip().startswith(
            (".", "<<")
        ):
            row -= 1
            if row < max(last_row - _MAX_STATEMENT_ROWS, 0):
                return None
        text = "\n".join((*rows[row:last_row], rows[last_row][:end]))
        column = self._start_within(text, rows[row])
        before = next((line for line in reversed(rows[max(row - 5, 0) : row]) if line), "")
        after = next((line for line in rows[last_row + 1 : last_row + 5] if line), "")
        if column is None or _depth(text[column:]) or _RUNS_ON.search(text) or text.endswith(":"):
            return None
        is_in_brackets = _depth("\n".join(rows[:row]), "([") > 0 and not before.endswith(
            ("{", ";", "}")
        )
        is_continued = _RUNS_ON.search(before) and not before.endswith(("|", "?php"))
        if (is_continued or (is_in_brackets and not self.prints(row))) and not rows[row][
            :column
        ].strip():
            return None
        if after.lstrip().startswith((".", "?", "&&", "||")) and not after.lstrip().startswith(
            "?>"
        ):
            return None
        prints = bool(re.search(self.language.prints, text[column:]))
        is_assigned = re.search(
            r"[^=!<>]=[^=>~]|<-", re.sub(r"[(\[{].*", "", text.partition("\n")[0])
        )
        return Statement(row, column, last_row, end, prints, not is_assigned)

    def _call_that_prints(self, row: int) -> Statement | None:
        """A callback may print after its statement has ended, so the probe goes inside."""
        line = self.skeleton[row]
        calls = list(re.finditer(self.language.prints, line))
        for end in range(calls[0].end() + 1, min(len(line), 500) + 1) if len(calls) == 1 else ():
            if _depth(line[calls[0].start() : end]) == 0:
                return Statement(row, calls[0].start(), row, end, prints=True)
        return None

    def _start_within(self, text: str, first_row: str) -> int | None:
        start = len(text) - len(text.lstrip())
        for semicolon in re.finditer(r";\s*", first_row[: len(text)]):
            if _depth(text[: semicolon.start()]) == 0:
                start = semicolon.end()
        printing = re.compile(rf"(?:std::)?(?:{self.language.prints})").search(first_row, start)
        head = text[start : printing.start()] if printing else "?"
        if printing and re.fullmatch(
            r"|(if|else|elif|for|while|case|default)\b.*[):e] +|else +", head
        ):
            return printing.start()
        if "{open}" in self.language.probe:  # this language can probe only what is printed
            return None
        is_expression = self._syntax in ("ruby", "r")
        if not is_expression and (declaration := _DECLARATION.match(text, start)):
            start = declaration.end()
        is_update = self._syntax == "python" and re.match(r"[^(\[{]*[^=!<>]=[^=]", text[start:])
        if start >= len(first_row) or is_update or _OPENS_NO_EXPRESSION.match(text, start):
            return None
        return start


def with_probes(lines: Lines, numbers: dict[Statement, int], language: Language) -> Lines:
    """The code with a probe around each statement, by number. Every line keeps its place."""
    edits = []
    for (row, column, last_row, end, _, _), number in numbers.items():
        probe = language.probe.replace("{number}", str(number))
        probe = probe.replace("{open}", probe_mark(number, "<"))
        before, _, after = probe.replace("{close}", probe_mark(number, ">")).partition("{code}")
        takes_semicolon = "{open}" in language.probe and lines[last_row][end:].startswith(";")
        stop = end + 1 if takes_semicolon else end
        edits += [(row, column, column, before), (last_row, end, stop, after)]
    probed = list(lines)
    for row, start, end, text in sorted(edits, reverse=True):
        probed[row] = probed[row][:start] + text + probed[row][end:]
    return tuple(probed)


def _depth(text: str, opening: str = "([{") -> int:
    closing = opening.translate(str.maketrans("([{", ")]}"))
    return sum(map(text.count, opening)) - sum(map(text.count, closing))


@cache
def _lexer(language: str) -> "Lexer":
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        return get_lexer_by_name(language, startinline=True)
    except ClassNotFound:
        return get_lexer_by_name("text")
