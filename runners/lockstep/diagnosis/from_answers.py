"""Causes that a port's answers show by themselves, for any reference."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from lockstep.diagnosis.from_catalogue import wrong_reals
from lockstep.diagnosis.from_numbers import Column, number_causes
from lockstep.diagnosis.from_text import causes_in_texts
from lockstep.diagnosis.inquiry import Inquiry
from lockstep.model.results import Cause
from lockstep.model.text import visible
from lockstep.model.values import from_bits

_WORD = re.compile(r"[0-9]+|[^\W\d]+|.")
_MAX_REWORDINGS = 4
_MAX_LINE_LENGTH = 1000

Lines = Sequence[tuple[str, str]]  # each right line, and the port's

# A slip in the protocol loop, which no lesson's code could show.
REVERSED_BYTES = Cause(
    "reversed-bytes",
    "Reals are written with their least significant byte first.",
    "Read and write the 16 hex digits most significant first, big-endian (WIRE-1).",
    "every wrong value is the right one with its 8 bytes reversed",
)


def has_reversed_bytes(inquiry: Inquiry) -> bool:
    pairs = wrong_reals(inquiry)
    return bool(pairs) and all(bytes.fromhex(a) == bytes.fromhex(b)[::-1] for a, b in pairs)


def patterns(inquiry: Inquiry, language: str, may_reword: bool) -> tuple[Cause, ...]:
    """Causes that fit every answer, or none. `may_reword` lets a word stand for another."""
    fields = {gap.field for probe in inquiry.wrong for gap in probe.errors(inquiry.closeness)}
    texts = []
    columns: dict[str, list[Column]] = {}
    for probe in inquiry.probes:
        for field in (field for field in probe.right if field in fields):
            right, got = probe.right[field], probe.got[field]
            if probe.has_only_numbers(field):
                column = Column(list(map(_number, right)), list(map(_number, got)))
                columns.setdefault("the output", []).append(column)
            elif probe.kind(field) == "text":
                texts.append((right, got))
            else:
                number = int if probe.kind(field) == "int" else from_bits
                column = Column(list(map(number, right)), list(map(number, got)))
                columns.setdefault(f"`{field}`", []).append(column)
    in_texts = causes_in_texts(texts, language)
    if texts and not in_texts and all(len(right) == len(got) for right, got in texts):
        lines = [pair for right, got in texts for pair in zip(right, got, strict=True)]
        in_texts = _rewordings(lines, may_reword)
    in_numbers = number_causes(columns, language)
    if (texts and not in_texts) or (columns and not in_numbers):
        return ()
    return (*in_texts, *in_numbers)


def _number(text: str) -> float:
    return int(text) if text.lstrip("-").isdigit() and len(text) < 100 else float(text)


def _rewordings(lines: Lines, may_reword: bool) -> tuple[Cause, ...]:
    """A few replacements of fixed text that turn every right line into the port's."""
    causes: list[Cause] = []
    for _ in range(_MAX_REWORDINGS + 1):
        wrong = [(right, got) for right, got in lines if right != got]
        if not wrong:
            return tuple(causes)
        for old, new in _replacements(*wrong[0]):
            changes_letters = _letters(old) != _letters(new)
            # Words that the lesson prints elsewhere were chosen by its logic, and not mistyped.
            is_lessons_own = any(new.strip() in right for right, _ in lines) and new not in old
            if changes_letters and (is_lessons_own or not may_reword):
                continue
            if all(
                got.count(new) >= right.count(old) and _gains(right, got, old, new)
                for right, got in lines
            ):
                lines = [(right.replace(old, new), got) for right, got in lines]
                how = f"writes `{visible(new)}` for" if new else "leaves out"
                explanation = f"The port {how} `{visible(old)}`."
                causes.append(Cause("other-wording", explanation, "Copy the lesson's text.", ""))
                break
        else:
            break
    return ()


def _gains(right: str, got: str, old: str, new: str) -> bool:
    """Whether a replacement brings a line nearer the port's, if it applies to it."""
    if old not in right:
        return True
    changed = right.replace(old, new)
    return changed == got or _likeness(changed, got) > _likeness(right, got)


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one[:_MAX_LINE_LENGTH], other[:_MAX_LINE_LENGTH]).ratio()


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text)).lower()


def _replacements(right: str, got: str) -> Iterator[tuple[str, str]]:
    """The first difference, with more and more of the words around it, but no number."""
    ones, others = (_WORD.findall(line[:_MAX_LINE_LENGTH]) for line in (right, got))
    differences = SequenceMatcher(None, ones, others, autojunk=False).get_opcodes()
    for kind, start, end, other_start, other_end in differences:
        if kind == "equal":
            continue
        for before, after in ((0, 0), (1, 0), (0, 1), (2, 0), (0, 2), (2, 2), (4, 0), (0, 4)):
            head, tail = ones[max(start - before, 0) : start], ones[end : end + after]
            old = "".join([*head, *ones[start:end], *tail])
            new = "".join([*head, *others[other_start:other_end], *tail])
            is_sign = old.replace("-", "") == new.replace("-", "")
            if old.strip() and not is_sign and not re.search("[0-9]", old + new):
                yield old, new
        return
