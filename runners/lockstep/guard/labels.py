"""Telling the prose that announces an Output, or nearly does."""

import re
from collections.abc import Iterable

SHORT = 6  # words

_MARKUP = re.compile(r"<[^<>]*>|\{[#:][^{}]*\}|&nbsp;")
_WORD = re.compile(r"[^\W_]+")
_SENTENCE_END = re.compile(r"[.!?]\s+(?=\S)")
_ASIDE = re.compile(r"\([^()]*\)")
_RELATED = {"print", "prints", "printed", "result", "results", "stdout", "displays", "gives"}
# Whole sentences that can announce nothing but what was printed.
_ANNOUNCEMENT = re.compile(
    r"(?:(?:and|so|now|then|here is|here s) )*"
    r"(?:(?:the |its )?(?:(?:expected|example|sample|program|console|terminal|standard|printed) )?"
    r"(?:outputs?|results?|stdout)(?: is| are| (?:will|should) (?:be|look like))?"
    r"|(?:(?:running )?(?:this|it|that|which|the)(?: code| program| script)? )?"
    r"(?:(?:will|should) (?:print|output|log|show|display)"
    r"|prints|outputs|logs|displays|gives|produces)(?: out)?"
    r"|(?:you|we) (?:will |should |ll )?(?:see|get))"
    r"(?: this| the following| as follows)?(?: output)?"
)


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
        leads_on = rest.rstrip("*_ \n").endswith(":")
        rest = rest.strip("*_: \n")
        is_value = bool(rest) and not (rest[0].isalpha() and leads_on)
        return is_value and (self.is_label(label) or self.is_expected_label(label))

    def is_expected_label(self, text: str) -> bool:
        first, *rest = _words(text) or [""]
        return first == "expected" and self.is_label(" ".join(rest))

    def is_near(self, text: str) -> bool:
        """Whether the text speaks of output at all."""
        words = _words(text)
        if self._holds_label(words) or self.is_sure(text):
            return True
        leads_on = len(words) <= SHORT or text.rstrip("*_ ").endswith(":")
        related = leads_on and bool(_RELATED.intersection(words[-SHORT:]))
        return related or (len(words) == 2 and self._resembles_label(words[1:]))

    def is_caption(self, text: str) -> bool:
        """Whether this is like "JSON output:", and not like "To see the output, run:"."""
        words = _words(text.rpartition("\n")[2])
        return len(words) <= SHORT and "run" not in words and self._holds_label(words)

    def is_sure(self, text: str) -> bool:
        """Whether a near miss so plainly ends in a label that its block may be rewritten."""
        text = _ASIDE.sub("", text)
        endings = (_SENTENCE_END.split(text)[-1], text.rpartition("\n")[2])
        return any(
            _ANNOUNCEMENT.fullmatch(" ".join(words)) or self._resembles_label(words)
            for words in map(_words, endings)
        )

    def _holds_label(self, words: list[str]) -> bool:
        spaced = f" {' '.join(words)} "
        return any(f" {label} " in spaced or f" {label}s " in spaced for label in self._labels)

    def _resembles_label(self, words: list[str]) -> bool:
        if not 0 < len(words) <= 2:
            return False
        from difflib import get_close_matches

        word = words[-1] if words[0] == "expected" else " ".join(words)
        return bool(get_close_matches(word, self._labels, 1, 0.8))
