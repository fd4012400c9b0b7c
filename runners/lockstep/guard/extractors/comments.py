"""Results in comments: `// => 42`, `// Output:`, or a bare value beside a line that prints."""

import re
from collections.abc import Iterator
from functools import partial

from lockstep.guard.appearance import PLAIN_WORDS
from lockstep.guard.elements import Block
from lockstep.guard.extractors.outline import Outline
from lockstep.guard.extractors.remarks import Claim, bare_claim, body, error_claim, marked_claim
from lockstep.guard.extractors.statements import LexedCode, Remark, Statement, with_probes
from lockstep.guard.labels import Labels
from lockstep.guard.observations import Hit, Observation
from lockstep.guard.page import Certainty, Code, Problem, Shown, Spot
from lockstep.guard.patterns.values import reads_as_value, same_value
from lockstep.guard.slots import Lines
from lockstep.system.endings import SUCCESS

_ANY_RESULT = re.compile(
    r"(?://|#|--|;|%)\s*(?:=>|⇒|(?i:(?:expected )?output):)\s*\S|#> \S"
    r"|(?i:print|console\.log|puts|writeline).*(?://|#|--) *(?:-?[\d.]+|true|false|\[.*\]"
    r"|\".*\") *$"
)
_CHANGES_STATE = re.compile(r"\+\+|--|[-+*/]=|\.(push|unshift|splice|append|add|insert|set|pop)\(")
_A_WORD_OR_TWO = re.compile(r"\w\S*(?: \S+)?")
_CALL_OF_A_FUNCTION = re.compile(r"\w+\(.*\);?")
_NO_VALUE = ("None", "nil", "undefined", "")
_ADVICE = "if it is a result, write it as `=> VALUE`; if it explains, start it with a word"


def extract_comments(outline: Outline, code: Code, block: Block) -> None:
    language = code.language
    if not (language and language.comment):
        _list_results(outline, code, block)
        return
    _add_closing_string(outline, code, block)
    if not any(language.comment in line or "/*" in line for line in code.lines):
        return
    source = LexedCode(code.lines, language)
    numbers: dict[Statement, int] = {}
    for group in _groups(source):
        row = _row_of_code(source, group[0])
        if is_above := _announces_the_next_line(source, group, row, outline.labels):
            row = group[-1].row + 1
        statement = source.statement_ending_in(row) if row >= 0 and language.probe else None
        claim = _claim(group, source, row, statement, outline.labels) if row >= 0 else None
        if claim is None or (statement in numbers and not claim.is_marked):
            continue
        if is_above:
            claim = claim.at_most(Certainty.MAYBE)
        previous = max(numbers.values(), default=None)
        if statement and statement not in numbers:
            numbers[statement] = outline.probes = outline.probes + 1
        is_last = _ends_the_printing(source, group, row)
        if not (statement or (claim.is_marked and is_last)):
            claim = claim.at_most(Certainty.MAYBE)
        shown = _shown(outline, code, block, claim)
        number = numbers[statement] if statement else None
        shown.select = partial(_views, number, previous, claim.remark.row > row, shown.lines)
        outline.page.shown.append(shown)
    code.cells[0].lines = with_probes(code.lines, numbers, language)
    code.cells[0].probes = tuple(numbers.values())


def _list_results(outline: Outline, code: Code, block: Block) -> None:
    """In code that guard cannot look into."""
    why = f"{code.group} has no probe" if code.language else f"unknown language {code.word!r}"
    if code.word in PLAIN_WORDS:
        why = "its code is plain text"
    problem = Problem(
        f"the result in this comment is not compared: {why}", "add `lockstep: skip WHY`"
    )
    for row, line in enumerate(block.lines):
        if _ANY_RESULT.search(line[:500]):
            shown = Shown("comment", block.first_line + row, (line,), group=code.group)
            shown.problem, shown.skip = problem, code.skip
            outline.page.shown.append(shown)


def _add_closing_string(outline: Outline, code: Code, block: Block) -> None:
    """Python has no comment of several lines, so authors end a block with a string."""
    if code.group != "python" or not "".join(code.lines[-1:]).endswith(('"""', "'''")):
        return
    text = "\n".join(code.lines)
    start = text.rfind(text[-3:], 0, -3)
    label, _, rest = text[start + 3 : -3].strip().replace(":", "\n", 1).partition("\n")
    if start > 0 and text[start - 1] == "\n" and outline.labels.is_qualified_label(label):
        remark = Remark(text.count("\n", 0, start), 0, text[start:])
        claim = Claim(remark, (tuple(rest.strip().split("\n")),), Certainty.MAYBE)
        outline.page.shown.append(_shown(outline, code, block, claim))


def _announces_the_next_line(
    source: LexedCode, group: list[Remark], row: int, labels: Labels
) -> bool:
    """Whether a marked value stands over a line that prints, and not under one."""
    first, following = group[0].row, group[-1].row + 1
    if row == first or not source.prints(following):
        return False
    claim = marked_claim(group, labels)
    is_under_a_result = row >= 0 and (
        source.prints(row) or (row == first - 1 and not (claim and claim.is_weak))
    )
    return bool(claim and reads_as_value("\n".join(claim.readings[0]))) and not is_under_a_result


def _ends_the_printing(source: LexedCode, group: list[Remark], row: int) -> bool:
    """Whether a comment with no statement of its own can speak for all that the block prints."""
    later = range(group[-1].row + 1, len(source.skeleton))
    if group[0].row > row:
        return not any(map(source.prints, later))
    return not any(source.skeleton[other] for other in later)


def _groups(source: LexedCode) -> Iterator[list[Remark]]:
    """A comment, with the lines of nothing but comment that follow it."""
    group: list[Remark] = []
    for remark in source.remarks:
        if len(source.skeleton[remark.row]) > remark.column:
            continue  # it stands within a line of code
        if group and (source.skeleton[remark.row] or remark.row != group[-1].row + 1):
            yield group
            group = []
        group.append(remark)
    if group:
        yield group


def _row_of_code(source: LexedCode, remark: Remark) -> int:
    row = remark.row
    while row >= 0 and not source.skeleton[row]:
        row -= 1
    return row


def _claim(
    group: list[Remark], source: LexedCode, row: int, statement: Statement | None, labels: Labels
) -> Claim | None:
    """What the comment says, made less sure where its place speaks against that."""
    is_beside, is_close = group[0].row == row, group[0].row <= row + 1
    prints = is_close and (statement.prints if statement else source.prints(row))
    more_code = source.skeleton[group[-1].row + 1].strip() not in (
        "",
        "}",
        "end",
        "})",
        "});",
        "?>",
    )
    heads_next_code = more_code and not is_beside
    changes_state = not prints and bool(_CHANGES_STATE.search(source.skeleton[row]))
    if claim := marked_claim(group, labels):
        if claim.is_weak and not prints and not reads_as_value("\n".join(claim.readings[0])):
            return None
        if (heads_next_code and not is_close) or (claim.is_weak and not prints):
            return claim.at_most(Certainty.IF_ALIKE)
        return claim.at_most(Certainty.MAYBE) if changes_state else claim
    if is_close and not heads_next_code and (claim := error_claim(group[0])):
        return claim
    claim = bare_claim(group, source.lines)
    if claim is None or (prints and (is_beside or claim.is_marked)):
        return claim
    is_value = claim.certainty is Certainty.SURE
    if prints and is_value:
        return claim.at_most(Certainty.MAYBE) if heads_next_code else claim
    has_value = _gives_a_value(source, statement) if statement else not source.language.probe
    if is_value and is_close and has_value and not (changes_state or heads_next_code):
        return claim.at_most(Certainty.MAYBE)
    is_terse = len(group) == 1 and _A_WORD_OR_TWO.fullmatch(body(group[0]).strip())
    if prints and is_terse and not heads_next_code:  # it explains neither that line nor the next
        return claim._replace(certainty=Certainty.MAYBE)
    closes_block = not (is_beside or any(source.skeleton[group[-1].row + 1 :]))
    if (prints and not heads_next_code) or (
        closes_block and any(map(source.prints, range(row + 1)))
    ):
        return claim.at_most(Certainty.MAYBE if is_value else Certainty.IF_ALIKE)
    if is_beside and statement and _CALL_OF_A_FUNCTION.fullmatch(source.skeleton[row]):
        return claim.at_most(Certainty.IF_ALIKE)  # the function may print
    return None


def _gives_a_value(source: LexedCode, statement: Statement) -> bool:
    """Beside `limit = 30`, another value is more likely one to try than a result."""
    written = source.lines[statement.row][statement.column : statement.end]
    return statement.is_expression or not reads_as_value(written)


def _shown(outline: Outline, code: Code, block: Block, claim: Claim) -> Shown:
    row, is_as_written = claim.remark.row, block.is_as_written and not code.origin
    line = block.first_line + row if is_as_written else block.line
    shown = Shown("comment", line, claim.readings[0], cells=[code.cells[0]], stands_alone=True)
    shown.other_readings, shown.certainty = claim.readings[1:], claim.certainty
    shown.style = outline.style(code)._replace(as_values=True, in_comment=True)
    shown.doubt, shown.advice = "this comment may be a result", _ADVICE
    if claim.lead is not None and is_as_written and block.lines[row] == code.lines[row]:
        shown.spot = Spot(block, row, row + 1, block.lines[row][: claim.lead])
    return shown


def _views(
    number: int | None, previous: int | None, is_below: bool, text: Lines, seen: Observation
) -> list[Observation]:
    """What its statement gave. Below its code, a comment may show all since the last result."""
    hits = seen.hits.get(number, []) if number else []
    if hits and not hits[-1].finished and seen.ending != SUCCESS:
        return [seen._replace(stdout=hits[-1].printed, values=())]
    views = _of_passes(hits, text[0].strip(), len(text) == 1, seen)
    if number is None or is_below:
        start = max((_end(hit) for hit in seen.hits.get(previous or 0, [])), default=0)
        end = _end(hits[-1]) if hits else None
        wider = [seen.stdout[start:end], seen.stdout[:end]]
        if hits and not hits[-1].printed and number == max(seen.hits):  # a callback prints later
            wider.append(seen.stdout[start:])
        views += [Observation(printed) for printed in wider if printed]
    if seen.ending != SUCCESS and not hits:
        return [seen._replace(stdout=""), *views]
    return views


def _of_passes(
    hits: list[Hit], text: str, is_one_line: bool, seen: Observation
) -> list[Observation]:
    """Nothing, if the comment cannot be told right or wrong."""
    passes = list(dict.fromkeys((hit.printed, hit.value) for hit in hits))
    together = Observation("".join(hit.printed or f"{hit.value}\n" for hit in hits))
    if len(passes) != 1:
        given = (one for printed, value in passes for one in (printed.strip(), value) if one)
        is_one_of_them = is_one_line and any(same_value(text, one) for one in given)
        return [together] if passes and not is_one_of_them else []
    [(printed, value)] = passes
    views = [Observation(printed)] if printed else []
    if value is not None and (value not in _NO_VALUE or text in _NO_VALUE):
        views.insert(0, Observation(values=(value,)))
    elif printed.strip().count("\n") and reads_as_value(text):
        views.append(Observation(printed.strip().rpartition("\n")[2]))  # what it calls prints too
    if len(hits) > 1:
        views.append(together)
    return views or [Observation(line) for line in seen.stderr.splitlines()]  # as console.error


def _end(hit: Hit) -> int:
    return hit.start + len(hit.printed)
