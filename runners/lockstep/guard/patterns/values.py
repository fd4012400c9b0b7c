"""Values as people write them: `[1, 2]` and `[ 1, 2 ]` are the same one."""

import re

_STRING = r"""[bu]?(?:'(?:\\.|[^'\\\n])*+'|"(?:\\.|[^"\\\n])*+")"""
_NUMBER = r"[-+]?(?:0[xb][0-9a-fA-F]+|[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?[nj]?)(?!\w)"
_CONSTANT = r"(?:-?Infinity|NaN|[Tt]rue|[Ff]alse|TRUE|FALSE|None|null|NULL|nil|undefined)\b"
_TOKEN = re.compile(rf"{_STRING}|[\w.+-]+|=>|\S")
_SCALAR = re.compile(rf"{_STRING}|{_NUMBER}|{_CONSTANT}|:\w+|#?<[^<>\n]+>")
_OPENING = re.compile(r"[\[{(]")
_CLOSERS = {"[": "]", "{": "}", "(": ")"}
_CONTAINER = re.compile(r"(?:(?:[A-Z]\w*(?:\(\d+\))? ?|\(\d+\) )(?=[\[{]))?[\[{(]")
_SEPARATOR = re.compile(r",?\s*")
_BROWSER_HOLES = re.compile(r"\bempty [x×] (\d+)(?=[,\]])")
_MATCH_PROPERTIES = re.compile(rf",\s+index: \d+,\s+input: {_STRING},\s+groups: undefined")
_MAX_DEPTH = 100


def same_value(shown: str, given: str, sets_have_no_order: bool = False) -> bool:
    """Whether the texts differ only in quotes, and in the spacing within brackets."""
    if is_string(shown) and is_string(given):
        return _plain_token(shown) == _plain_token(given)
    shown = re.sub(r"^\(\d+\) (?=\[)", "", shown)  # a browser's console gives the length
    shown = _BROWSER_HOLES.sub(_holes_as_in_node, shown)
    if "index:" not in shown:  # pages give what a pattern matched without its properties
        given = _MATCH_PROPERTIES.sub("", given)
    return _spelling(shown, sets_have_no_order) == _spelling(given, sets_have_no_order)


def _holes_as_in_node(holes: re.Match[str]) -> str:
    return f"<{holes[1]} empty items>"


def is_string(text: str) -> bool:
    return bool(re.fullmatch(_STRING, text))


def leading_value(text: str) -> str:
    """The values that open the text: "20" of "20, the largest"."""
    end = position = 0
    while position < len(text):
        if scalar := _SCALAR.match(text, position):
            end = scalar.end()
        elif (opening := _CONTAINER.match(text, position)) and (
            group := _bracketed(text, opening.end() - 1, False, 0)
        ):
            if _is_an_aside(text[position : group[1]]):
                break
            end = group[1]
        else:
            break
        gap = _SEPARATOR.match(text, end)
        position = gap.end() if gap else end
        if position == end:
            break
    return text[:end]


def reads_as_value(text: str) -> bool:
    return bool(text.strip()) and leading_value(text.strip()) == text.strip()


def _is_an_aside(text: str) -> bool:
    """Words in round brackets, as opposed to a tuple."""
    if text[0] != "(" or not text[1:-1]:
        return False
    inside = text.lstrip("([{ ")
    first = _SCALAR.match(inside)
    return not (first and "," in inside) or bool(re.match(" [a-z]", inside[first.end() :]))


def _spelling(text: str, sorts_sets: bool) -> list[object]:
    parts: list[object] = []
    position = 0
    while opening := _OPENING.search(text, position):
        group = _bracketed(text, opening.start(), sorts_sets, 0)
        if group is None:
            break
        parts += [text[position : opening.start()], group[0]]
        position = group[1]
    return [*parts, text[position:]]


def _bracketed(text: str, start: int, sorts_sets: bool, depth: int) -> tuple[str, int] | None:
    """One spelling for the brackets that open at `start`, and their end. None if unbalanced."""
    items: list[list[str]] = [[]]
    position = start + 1
    while depth < _MAX_DEPTH and (token := _TOKEN.search(text, position)):
        word, position = token[0], token.end()
        if word == _CLOSERS[text[start]]:
            return _joined(text[start], items, sorts_sets), position
        if word in _CLOSERS:
            inner = _bracketed(text, token.start(), sorts_sets, depth + 1)
            if inner is None:
                return None
            word, position = inner
            items[-1].append(word)
        elif word == ",":
            items.append([])
        else:
            items[-1].append(_plain_token(word))
    return None


def _joined(opening: str, items: list[list[str]], sorts_sets: bool) -> str:
    if not items[-1] and len(items) > 1 and opening != "(":  # (1,) is not (1)
        items.pop()
    for item in items:
        if item[:1] == [":"] and item[2:3] == ["=>"]:  # Ruby's {:a=>1} is {a: 1}
            item[:3] = [item[1], ":"]
        elif item[1:2] == [":"] and not sorts_sets and re.fullmatch(r"'[A-Za-z_]\w*'", item[0]):
            item[0] = item[0][1:-1]
    spelt = [" ".join(item) for item in items]
    if sorts_sets and opening == "{" and not any(":" in item for item in items):
        spelt.sort()
    return opening + ", ".join(spelt) + _CLOSERS[opening]


def _plain_token(token: str) -> str:
    if not is_string(token):
        return token
    prefix = token[: token.index(token[-1])]
    inside = re.sub(r"""\\(\\|['"])""", r"\1", token[len(prefix) + 1 : -1].replace("\\\\", "\0"))
    return f"{prefix}'{inside}'"
