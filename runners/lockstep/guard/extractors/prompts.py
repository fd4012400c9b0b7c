"""Sessions at the prompt of Python, IPython, irb, Node or R."""

import re
from functools import partial

from lockstep.guard.appearance import DATA_WORDS, looks_like_code
from lockstep.guard.directives import FOR_CODE
from lockstep.guard.elements import Block, Trait
from lockstep.guard.extractors.entries import PROMPTS, Prompt, PromptEntry, entries_of, line_pattern
from lockstep.guard.extractors.outline import Outline, Part
from lockstep.guard.extractors.typed_input import note_prompts, typed_in
from lockstep.guard.formats.fence_info import traits_of
from lockstep.guard.languages import finds
from lockstep.guard.observations import Observation
from lockstep.guard.page import Cell, Code, Echo, Problem, Shown, Spot
from lockstep.guard.patterns.errors import looks_like_error
from lockstep.guard.patterns.lines import Style, agrees, tidy
from lockstep.guard.patterns.versions import versions
from lockstep.guard.slots import Lines

_STARTS_CODE = re.compile(r"(def|class|import|from|for|while|try|with|if)\b|@\w|[\w, ]+ = ")
_PLACEHOLDER = re.compile(r"\?+|\.\.\. .* \.\.\.")
_LEAVES = re.compile(r"\.?(exit|quit|q)(\(\))?\s*")
_DOCTEST_OPTION = re.compile(r"#\s*doctest:(.*)")


def claim(outline: Outline, part: Part) -> bool:
    block = part.block
    if part.directives.keys() & {"excerpt", "output", "section", "pinned"} or block.problem:
        return False
    prompt = next((prompt for prompt in PROMPTS if _fits(outline, block, prompt)), None)
    if prompt is None or not outline.languages[prompt.language].echoes:
        return False
    outline.allow_only(part, FOR_CODE, "a session")
    code = outline.new_code(part, prompt.language)
    code.is_session = True
    if Trait.IGNORED in block.traits:
        code.skip = code.skip or "the page marks it as not to be run"
    outline.page.codes.append(code)
    entries = list(entries_of(block.lines, prompt))
    is_docstring = _is_in_a_string(block.lines, entries[0].row)
    opening = block.lines if is_docstring else block.lines[: entries[0].row]
    if block.word in outline.languages and _is_code(opening):
        _add_plain_cell(outline, code, opening, block.first_line)
    keep = ""
    if any("(" in p.text and outline.labels.is_near_label(p.text) for p in part.prose[-1:]):
        keep = "its label has an aside, which may name another version"
    for entry in entries:
        _add_entry(outline, code, block, prompt, entry, is_docstring, keep)
    return True


def _fits(outline: Outline, block: Block, prompt: Prompt) -> bool:
    opens = line_pattern(prompt.first)
    row = next((row for row, line in enumerate(block.lines) if opens.match(line)), None)
    if row is None or outline.is_printed_by_code(block.lines[row].split()[0]):
        return False
    language = outline.languages.get(block.word)
    is_own = bool(language and language.name == prompt.language)
    remarks = ("#", "//", "$ ", "Welcome to", "Type ")
    is_first = all(not line.strip() or line.startswith(remarks) for line in block.lines[:row])
    if not prompt.sign:
        is_other_code = language and not language.only_when_asked
        return is_own or is_first or not (is_other_code or block.word in DATA_WORDS)
    if is_own or block.word in DATA_WORDS:
        return is_own and is_first
    return is_first and bool(re.search(prompt.sign, "\n".join(block.lines)))


def _is_in_a_string(lines: Lines, row: int) -> bool:
    before = "\n".join(lines[:row])
    return before.count('"""') % 2 == 1 or before.count("'''") % 2 == 1


def _is_code(lines: Lines) -> bool:
    statements = tuple(line for line in lines if not line.lstrip().startswith(("#", "//", "$ ")))
    is_banner = any(re.match(r"Python \d|Welcome to|Type [\"']", line) for line in statements)
    return looks_like_code(statements) and not is_banner


def _add_plain_cell(outline: Outline, code: Code, lines: Lines, first_line: int) -> None:
    code.cells.append(Cell(code, lines, first_line))
    note_prompts(outline, code, lines)


def _add_entry(
    outline: Outline,
    code: Code,
    block: Block,
    prompt: Prompt,
    entry: PromptEntry,
    is_docstring: bool,
    keep: str,
) -> None:
    comment = code.language.comment if code.language else "#"
    end = _end_of_result(entry.result, prompt, is_docstring)
    readings = _readings(entry.result[:end], comment)
    options = _DOCTEST_OPTION.findall("\n".join(entry.source))
    traits = traits_of(re.findall(r"[\w+]+", " ".join(options)))
    style = outline.style(code, traits)._replace(
        as_values=not re.search(r"\b(print|puts|console)\b", "\n".join(entry.source)),
        echo_prefixes=(prompt.echo_prefix,),
        echo_is_optional=prompt.runs_on,
    )
    cell = Cell(code, entry.source, block.first_line + entry.row, Echo.AS_A_PROMPT)
    line = block.first_line + entry.result_row
    shown = Shown("prompt", line, readings[0], cells=[cell], style=style, keep=keep)
    shown.other_readings = readings[1:]
    if readings[0] == entry.result[: len(readings[0])]:
        shown.spot = Spot(
            block, entry.result_row, entry.result_row + len(readings[0]), entry.margin
        )
    note_prompts(outline, code, entry.source)
    if typed := typed_in(outline, code, shown.lines):
        cell.stdin, shown.lines, shown.keep = typed.stdin, typed.printed, "it holds typed input"
    elif readings[0] and code.language and finds(code.language.reads, entry.source):
        count = _count_typed(readings[0], prompt, prints=not style.as_values)
        cell.stdin = "".join(f"{text}\n" for text in readings[0][:count])
        shown.lines, shown.keep = readings[0][count:], "it holds typed input"
        shown.other_readings = readings
    is_blank = all(text.lstrip()[: len(comment)] in ("", comment) for text in entry.source)
    if _PLACEHOLDER.fullmatch("\n".join(shown.lines).strip()):
        shown.problem = Problem(
            "the page leaves this result for the reader to find",
            "show it, or add `lockstep: skip WHY`",
        )
    if is_blank:
        shown.problem = Problem(
            "the prompt before this result has no code",
            "show the code, or add `lockstep: skip WHY`",
        )
    if _LEAVES.fullmatch(entry.source[0]) and "".join(shown.lines).startswith("$ "):
        shown.problem = Problem(
            "shell commands follow the session's end", "move them to a block of their own"
        )
    if re.match(r"[%!]\w", entry.source[0]) and prompt.language == "python":
        shown.problem = Problem(
            "IPython's magics run only in a notebook", "add `lockstep: skip WHY`"
        )
    elif Trait.IGNORED in traits:
        shown.skip = "the page marks it as not to be run"
    elif not is_blank:
        code.cells.append(cell)
    if tidy(shown.lines):
        outline.page.shown.append(shown)
    else:
        remark = entry.source[-1].partition(f" {comment}")[2].strip(" =>-")
        cell.unshown = partial(_unshown, (*readings, (remark,)), style)
    if not is_docstring and end < len(entry.result):
        _add_plain_cell(outline, code, entry.result[end:], line + end)


def _count_typed(result: Lines, prompt: Prompt, prints: bool) -> int:
    """Where code reads with no question: one line, or all before the value if it prints nothing."""
    if not prompt.echo_prefix:
        return 1
    echoes = (row for row, line in enumerate(result) if line.startswith(prompt.echo_prefix))
    before_the_value = next(echoes, 1)
    return min(before_the_value, 1) if prints else before_the_value


def _end_of_result(result: Lines, prompt: Prompt, is_docstring: bool) -> int:
    """A docstring goes on after its example, and a session may turn into plain code."""
    for row, line in enumerate(result):
        if is_docstring and (not line.strip() or line.lstrip().startswith(('"""', "'''"))):
            return row
        after_gap = row > 0 and (not result[row - 1].strip() or result[row - 1].startswith("#"))
        is_code = prompt.first == ">>>" and after_gap and _STARTS_CODE.match(line)
        if is_code and not looks_like_error(result[row:]):
            return row
    return len(result)


def _readings(result: Lines, comment: str) -> tuple[Lines, ...]:
    """The result without the remarks after it; then without any remark; then all of it."""
    end = len(result)
    remarks = (comment, "$ #")
    while end and (not result[end - 1].strip() or result[end - 1].lstrip().startswith(remarks)):
        end -= 1
    plain = tuple(re.sub(r"^Out ?\[\d+\]: ?|^<BLANKLINE>$", "", line) for line in result[:end])
    bare = (re.sub(rf"\s+{comment}.*", "", line) for line in plain if not line.startswith(comment))
    with_more = (result[:stop] for stop in range(end + 1, min(len(result), end + 20) + 1))
    return tuple(dict.fromkeys((plain, tuple(bare), *with_more)))


def _unshown(readings: tuple[Lines, ...], style: Style, seen: Observation) -> str:
    possible = versions(seen._replace(stderr=""), style)
    if any(agrees(tidy(lines), given, style) for lines in readings for given in possible):
        return ""
    return "\n".join(possible[0])
