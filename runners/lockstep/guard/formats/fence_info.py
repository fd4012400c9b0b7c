"""What the words after a fence, or a directive's options, say of a block."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from lockstep.guard.elements import Trait
from lockstep.guard.labels import Labels

_LANGUAGE = re.compile(r"[{\s.]*(?:language-)?([\w+#-]*)(?![\w+#-]*=)")
_SETTING = re.compile(r"""([\w.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\{[^}]*\}|[^\s,}]*))""")
_IDENTIFIER = re.compile(r"(?<=[{\s])#[\w-]+")
_LANGUAGE_CLASS = re.compile(r"""(?<=[."' ])language-([\w+#-]+)""")
_TITLE_IN_WORDS = re.compile(r"\s+[A-Z]\w* \w")  # Mintlify's, as in `python Error handling`
_TITLE_KEYS = ("title", "filename", "caption", "file")
# Bare words and classes: mdBook's, nbval's, Jupyter Book's and the Carpentries'.
_WORDS = {
    "output": Trait.OUTPUT,
    "stdout": Trait.OUTPUT,
    "stderr": Trait.OUTPUT | Trait.ERROR,
    "error": Trait.OUTPUT | Trait.ERROR,
    "ignore": Trait.IGNORED,
    "no_run": Trait.BUILD_ONLY,
    "should_panic": Trait.MUST_FAIL,
    "compile_fail": Trait.MUST_NOT_BUILD,
    "does_not_compile": Trait.MUST_NOT_BUILD,
    "panics": Trait.MAY_FAIL,
    "raises-exception": Trait.MAY_FAIL,
    "nbval-raises-exception": Trait.MAY_FAIL,
    "skip-execution": Trait.IGNORED,
    "nbval-skip": Trait.IGNORED,
    "nbval-ignore-output": Trait.NOT_COMPARED,
    "+skip": Trait.IGNORED,
    "+ellipsis": Trait.INLINE_DOTS,
    "+normalize_whitespace": Trait.LOOSE_SPACES,
}
# knitr's and Quarto's chunk options.
_SETTINGS = {
    ("eval", "false"): Trait.IGNORED,
    ("eval", "f"): Trait.IGNORED,
    ("error", "true"): Trait.MAY_FAIL,
    ("error", "t"): Trait.MAY_FAIL,
}


class FenceInfo(NamedTuple):
    word: str
    title: str
    traits: Trait


def traits_of(words: Iterable[str], settings: Mapping[str, str] = {}) -> Trait:
    traits = Trait.NONE
    for word in words:
        traits |= _WORDS.get(word.lower(), Trait.NONE)
    for key, value in settings.items():
        traits |= _SETTINGS.get((key, value.lower()), Trait.NONE)
    return traits


def option_traits(options: Mapping[str, str]) -> Trait:
    """For the `:name: value` lines of a Sphinx or MyST directive."""
    listed = " ".join(options.get(key, "") for key in ("class", "tags", "options"))
    return traits_of(re.findall(r"[\w+-]+", listed))


def settings_in(text: str) -> dict[str, str]:
    return {found[1]: "".join(found.groups("")[1:]) for found in _SETTING.finditer(text)}


@lru_cache(maxsize=64)
def parse_info(info: str, labels: Labels) -> FenceInfo:
    info = _IDENTIFIER.sub("", info.strip()[:1000])
    language = _LANGUAGE.match(info)
    word, rest = (language[1].lower(), info[language.end() :]) if language else ("", info)
    if by_class := _LANGUAGE_CLASS.search(info):
        word, rest = by_class[1].lower(), info.replace(by_class[0], "")
    word = word.removesuffix("-vue")
    settings = settings_in(rest)
    rest = _SETTING.sub(" ", rest)
    title = next((settings[key] for key in _TITLE_KEYS if key in settings), "")
    if named := re.search(r"\[([^\]]+)\]|([\w./-]+\.[A-Za-z]\w*)", rest):
        title = title or named[1] or named[2]
        rest = rest.replace(named[0], " ")
    bare_words = re.findall(r"[\w-]+", rest)
    if labels.is_label(rest):
        title = title or rest
    elif _TITLE_IN_WORDS.match(rest):
        bare_words = []
    traits = traits_of([word, *bare_words], settings)
    if labels.is_label(word) or labels.is_label(title):
        traits |= Trait.OUTPUT
    if re.match(r"\{[A-Za-z]", info):  # an executable chunk, as in {r} or {python}
        traits |= Trait.IS_RUN
    return FenceInfo(word, title, traits)
