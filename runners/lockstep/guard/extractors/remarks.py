"""What a comment says: a marked result, a bare value, or only an explanation."""

import re
from textwrap import dedent
from typing import NamedTuple

from lockstep.guard.extractors.statements import Remark
from lockstep.guard.labels import Labels
from lockstep.guard.page import Certainty
from lockstep.guard.patterns.values import leading_value, reads_as_value
from lockstep.guard.slots import Lines

_MAX_WORDS = 36  # a bare comment with more is taken to explain
_OPENING = re.compile(r"(?:/\*+|//+|#+|--+)[ \t]?")
_ARROW = re.compile(r"\s*(?:=+>|⇒|⟹|(?P<weak>-+>|>>|[→➞←↪👉👇]\ufe0f?))[ \t]*|>(?: |$)")
_ANNOTATION = re.compile(r"\(\d+\)!?|<\d+>|\[!code .*\]|\[[A-Za-z_][\w:]*\]")
# One word that leads up to a value, as in "prints 41" and "Out: 41".
_VERB = re.compile(r"(?:(?:this|it) )?(?:\w+s|(?:will|should) \w+|\w+:)\s+(?=\S)", re.IGNORECASE)
_COUNTS_SOMETHING = re.compile(
    r"(?i)(step|line|example|part|case|test|copy|note|version|option|task|method|python) \d"
)
_NAMES_AN_ERROR = re.compile(
    r"(?:\w+ ){0,2}?((?:Uncaught )?[A-Z]\w*(?:Error|Exception)(?:: .*)?)(?: \w+){0,3}\W?"
)


class Claim(NamedTuple):
    remark: Remark
    readings: tuple[Lines, ...]  # the first is the likeliest
    certainty: Certainty
    is_marked: bool = False
    is_weak: bool = False  # its mark also serves in prose, as `->` does
    lead: int | None = None  # the column where its text starts, if all of it is on one line

    def at_most(self, certainty: Certainty) -> "Claim":
        return self._replace(certainty=max(self.certainty, certainty, key=lambda c: c.value))


def body(remark: Remark) -> str:
    opening = _OPENING.match(remark.text)
    return remark.text[opening.end() if opening else 0 :].removesuffix("*/").rstrip()


def marked_claim(group: list[Remark], labels: Labels) -> Claim | None:
    """From the first comment that starts with `=>`, "Output:" or the like."""
    for index, remark in enumerate(group):
        if found := _after_mark(body(remark), labels):
            return _marked(group[index:], *found, labels)
    return None


def error_claim(remark: Remark) -> Claim | None:
    named = _NAMES_AN_ERROR.fullmatch(body(remark).strip())
    return Claim(remark, ((named[1],),), Certainty.MAYBE) if named else None


def bare_claim(group: list[Remark], code: Lines) -> Claim | None:
    first, text = group[0], body(group[0]).strip()
    if not text or _ANNOTATION.fullmatch(text) or len(text.split()) > _MAX_WORDS:
        return None
    lines = tuple(line for remark in group for line in body(remark).split("\n"))
    if len(lines) > 1 and reads_as_value("\n".join(lines)):
        return Claim(first, (lines,), Certainty.SURE)
    readings = _beginnings(lines)
    if reads_as_value(text):
        is_one_line = len(lines) == 1 and first.text.endswith(text)
        lead = first.column + len(first.text) - len(text) if is_one_line else None
        return Claim(first, readings, Certainty.SURE, lead=lead)
    if re.fullmatch(r"\w+s:", text) and len(lines) > 1:  # as "Logs:"
        return Claim(first, _beginnings(lines[1:]), Certainty.MAYBE, is_marked=True)
    pointed = re.split(r"\s*(?:-+>|=>|→|: |\uff1a)\s*", text)[-1]
    after_verb = _VERB.sub("", text, count=1) if _VERB.match(text) else ""
    values = [leading_value(text), *filter(reads_as_value, (pointed, after_verb))]
    if any(values):
        return Claim(first, (*readings, *((value,) for value in values if value)), Certainty.MAYBE)
    parts = [pointed, after_verb, re.split(r", | - | \(", text)[0]]
    if not _COUNTS_SOMETHING.match(text):
        parts += filter(reads_as_value, text.split(" ", 1)[1:])  # after a verb in any language
    parts += re.findall(r"""[“"`](.+)[”"`]\.?$""", text)
    is_in_a_string = any(re.search(rf"""["']{re.escape(text)}["']""", line) for line in code)
    certainty = Certainty.MAYBE if is_in_a_string else Certainty.IF_ALIKE
    return Claim(first, tuple(dict.fromkeys((*readings, *((p,) for p in parts if p)))), certainty)


def _beginnings(lines: Lines) -> tuple[Lines, ...]:
    """All the lines, or all up to one that is a sentence, which may be about the next code."""
    ends = [row for row, line in enumerate(lines[:20]) if row and _is_a_sentence(line)]
    return (*(lines[:end] for end in ends), lines)


def _is_a_sentence(line: str) -> bool:
    return not line.strip() or (len(line.split()) > 1 and not leading_value(line.strip()))


def _after_mark(text: str, labels: Labels) -> tuple[str, bool] | None:
    """What follows the mark, and whether the mark is weak."""
    if arrow := _ARROW.match(text):
        return text[arrow.end() :], bool(arrow["weak"])
    label, colon, _ = text.partition("\n")[0].partition(":")
    rest = text[len(label + colon) :].lstrip(" ")
    if labels.is_label(label) or (colon and labels.is_label(label.strip().removesuffix("s"))):
        return rest, False
    word, _, value = text.partition(" ")
    if labels.is_label(word) and reads_as_value(value):
        return value, False
    if colon and labels.is_qualified_label(label) and "(" not in label:
        return rest, not label.lstrip().lower().startswith("expected")
    return None


def _marked(group: list[Remark], text: str, is_weak: bool, labels: Labels) -> Claim | None:
    first, lines = group[0], text.split("\n")
    rest = [body(remark) for remark in group[1:]]
    while rest and (again := _after_mark(rest[0], labels)):
        lines.append(again[0])
        del rest[0]
    if not text.strip() or text.count("[") + text.count("{") > text.count("]") + text.count("}"):
        lines, rest = [*lines, *rest], []
    if len(lines) > 1:
        lines = [lines[0], *dedent("\n".join(lines[1:])).split("\n")]
    whole = "\n".join(lines).strip()
    if not whole:
        return None
    readings = [(*lines, *more[1:]) for more in _beginnings(("", *rest))]
    if rest:  # the further lines may be lined up under the first
        readings.append((*lines, *(line.strip() for line in rest)))
    value = leading_value(whole)
    aside = re.fullmatch(r"(.+?)\s+(?:\(.*\)|(?:#|//).*)", whole)
    worked_out = whole.rpartition(" = ")[2]  # as the 4 of "0b100 = 4"
    variants = (
        value,
        aside[1] if aside else "",
        worked_out if whole[0].isdigit() and reads_as_value(worked_out) else "",
        whole.removeprefix("=> "),
        _as_node_prints(whole),
    )
    readings += [tuple(other.split("\n")) for other in variants if other not in ("", whole)]
    is_prose = len(lines) == 1 and not value and not error_claim(first._replace(text=whole))
    certainty = Certainty.SURE
    if is_prose and is_weak and len(whole.split()) > 2:
        certainty = Certainty.IF_ALIKE
    elif (
        value != whole and len(lines) == 1 and len(whole.split()) > 3 and _ARROW.match(body(first))
    ):
        certainty = Certainty.MAYBE
    is_one_line = len(readings) == 1 and len(readings[0]) == 1 and first.text.endswith(text)
    lead = first.column + len(first.text) - len(text) if is_one_line else None
    return Claim(first, tuple(readings), certainty, True, is_weak, lead)


def _as_node_prints(text: str) -> str:
    """MDN's console writes `Array [1]`, and quotes each of several strings."""
    plain = re.sub(r"\b(?:Array|Object) (?=[\[{])", "", text)
    if "[" in plain or "{" in plain or len(re.findall(r'"[^"]*"|\S+', plain)) < 2:
        return plain
    return re.sub(r'"([^"]*)"', r"\1", plain) if reads_as_value(plain) else plain
