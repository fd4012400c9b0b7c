"""Telling the prose that announces an Output, or nearly does."""

import re
from collections.abc import Iterable

SHORT = 6  # words

_MARKUP = re.compile(r"<[^<>]*>|\{[#:][^{}]*\}|&nbsp;")
_WORD = re.compile(r"[^\W_]+")
_RELATED = {"print", "prints", "printed", "result", "results", "stdout", "displays", "gives"}


def _words(text: str) -> list[str]:
    return _WORD.findall(_MARKUP.sub(" ", text).casefold())


class Labels:
    def __init__(self, extra: Iterable[str]) -> None:
        self._labels = {" ".join(_words(label)) for label in ("output", *extra)} - {""}

    def is_label(self, text: str) -> bool:
        return len(text) < 500 and " ".join(_words(text)) in self._labels

    def ends_in_label(self, line: str) -> bool:
        """For plain text, where code has no fence: "Output", or "Expected output:"."""
        first, _, rest = line.strip().partition(" ")
        near = first.istitle() and rest.endswith(":") and self.is_label(rest)
        return near or (line.strip(" \t:*#\xa0")[-1:].isalnum() and self.is_label(line))

    def is_inline_output(self, text: str) -> bool:
        """Whether this is "Output: 42", with no block."""
        label, _, rest = text.replace("\n", ":", 1).partition(":")
        rest = rest.strip("*_: \n")
        return bool(rest) and self.is_label(label) and (rest[0] == "`" or not rest[0].isalpha())

    def is_near(self, text: str) -> bool:
        words = _words(text)
        spaced = f" {' '.join(words)} "
        if any(f" {label} " in spaced or f" {label}s " in spaced for label in self._labels):
            return True
        if len(words) <= SHORT or text.rstrip("*_ ").endswith(":"):
            return bool(_RELATED.intersection(words[-SHORT:])) or self._is_misspelt(words)
        return False

    def _is_misspelt(self, words: list[str]) -> bool:
        from difflib import get_close_matches

        return 0 < len(words) <= 2 and bool(get_close_matches(words[-1], self._labels, 1, 0.8))

    def is_sure(self, text: str) -> bool:
        """Whether a near miss is so plainly a label that its block may be rewritten."""
        last_line = text.rpartition("\n")[2]
        return len(_words(last_line)) <= SHORT and self.is_near(last_line)
