"""Which code an Output belongs to."""

from collections.abc import Collection, Sequence

from lockstep.guard.elements import Tabs
from lockstep.guard.page import Code, Output


def owners(codes: Sequence[Code], tabs: Tabs) -> list[Code]:
    """The block before an Output that stands in `tabs`, or the last of each tab before it."""
    if not codes:
        return []
    last = _tabs(codes[-1])
    shared = 0
    while shared < min(len(last), len(tabs)) and last[shared] == tabs[shared]:
        shared += 1
    if shared == len(last):
        return [] if codes[-1].has_output else [codes[-1]]
    group = last[shared][0]
    if shared < len(tabs) and tabs[shared][0] == group:
        return []  # the code is in another tab of the Output's own group
    found: list[Code] = []
    for code in reversed(codes):
        path = _tabs(code)
        if len(path) <= shared or path[shared][0] != group:
            break
        if not found or not _nested(path, _tabs(found[-1])):
            found.append(code)
    return [code for code in reversed(found) if not code.has_output]


def awaits_output(codes: Sequence[Code], languages: Collection[str]) -> bool:
    """Whether the last block is code that could run, or has a slip in its language's name."""
    if not codes or (last := codes[-1]).has_output or last.skip:
        return False
    if last.language and last.language.only_when_asked and not last.asked:
        return awaits_output(codes[-2:-1], languages)  # it may be the command that runs that code
    if last.language:
        return True
    from difflib import get_close_matches

    return len(last.word) > 3 and bool(get_close_matches(last.word, languages, 1, 0.8))


def is_beside(tabs: Tabs, output: Output) -> bool:
    """Whether `tabs` is a further tab of a group that follows the code of the Output in it."""
    its = output.block.tabs
    if not (tabs and its and output.owners) or tabs[-1] == its[-1]:
        return False
    return tabs[-1][0] == its[-1][0] and its[-1] not in _tabs(output.owners[-1])


def _tabs(code: Code) -> Tabs:
    return code.block.tabs if code.block else ()


def _nested(first: Tabs, second: Tabs) -> bool:
    return all(a == b for a, b in zip(first, second, strict=False))
