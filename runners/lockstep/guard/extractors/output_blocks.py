"""A block that shows what the code before it prints.

Only the page's structure makes it sure that a block is one. Any other block that follows code is
put to the evidence: it is verified if it equals what the code printed.
"""

import re

from lockstep.guard.appearance import PLAIN_WORDS, is_command, looks_like_code
from lockstep.guard.directives import FOR_OUTPUTS
from lockstep.guard.elements import ProseKind, Trait
from lockstep.guard.extractors.certainty import certainty_of, is_announced, is_labelled, uncommented
from lockstep.guard.extractors.outline import Outline, Part, cell_for, is_passive
from lockstep.guard.extractors.ownership import owners, unanswered_run
from lockstep.guard.extractors.typed_input import typed_in
from lockstep.guard.judging.sections import named_sections
from lockstep.guard.languages import finds
from lockstep.guard.observations import Observation
from lockstep.guard.page import Certainty, Code, Echo, Problem, Shown, Spot
from lockstep.guard.patterns.errors import looks_like_error
from lockstep.guard.patterns.lines import Style
from lockstep.model.errors import LockstepError
from lockstep.system.endings import SUCCESS

# These words only ever hold back a rewrite. They do not decide what is a result.
_SETS_A_TASK = re.compile(r"(?i)\b(bugs?|fix|fixed|exercise|modify|when you have|once you have)\b")
NO_OWNER = Problem(
    "this Output has no owner: no code block before it lacks an Output",
    "put code before it, or `lockstep: skip WHY`; in a lesson, `lockstep: pinned SECTION`",
)


def claim(outline: Outline, part: Part) -> bool:
    certainty = certainty_of(outline, part)
    if certainty is None:
        return False
    block = part.block
    shown = Shown("output", block.line, block.lines, Spot(block, 0, len(block.lines)))
    shown.certainty, shown.other_readings = certainty, (uncommented(outline, block.lines),)
    shown.is_announced = certainty is Certainty.SURE or is_announced(outline, part)
    outline.page.shown.append(shown)
    if not is_labelled(outline, part):
        shown.keep = "its label is not just Output, so it may be an exercise's or another version's"
    language = outline.languages.get(block.word)
    if language and finds(language.prints, block.lines) and looks_like_code(block.lines):
        shown.keep = "it reads as code that prints"
    _apply_directives(outline, part, shown)
    if "pinned" not in part.directives:
        _attach(outline, part, shown)
    if block.problem:
        shown.problem = Problem(f"this Output cannot be read: {block.problem}")
    if shown.certainty is Certainty.IF_ALIKE:  # most likely a command or a listing
        code = outline.new_code(part, block.word)
        shown.name, shown.group = code.name, code.group
    return True


def _apply_directives(outline: Outline, part: Part, shown: Shown) -> None:
    outline.allow_only(part, FOR_OUTPUTS, "an Output")
    if len(part.directives.keys() & {"skip", "section", "pinned"}) > 1:
        raise LockstepError("an Output takes only one of `skip`, `section` and `pinned`")
    shown.skip = part.argument("skip")
    if Trait.IGNORED in part.block.traits:
        shown.skip = "the page marks it as not to be checked"
    is_outside = part.argument("section") == "none" or shown.certainty is Certainty.IF_ALIKE
    shown.in_lesson = bool(outline.page.lesson) and not (is_outside or shown.skip)
    verb = "section" if "section" in part.directives else "pinned"
    if verb in part.directives and not is_outside:
        with outline.at(part.directives[verb].line):
            shown.pinned = named_sections(outline.suite, *outline.in_lesson(part.argument(verb)))


def _attach(outline: Outline, part: Part, shown: Shown) -> None:
    block = part.block
    if not outline.promised:
        outline.unanswered = unanswered_run(outline.blocks)
    run = outline.unanswered
    codes = _owners(outline, part, shown, run)
    if not codes:
        shown.problem = NO_OWNER
        return
    typed = typed_in(outline, codes[-1], block.lines, block.typed)
    is_error = Trait.ERROR in block.traits or looks_like_error(block.lines)
    fresh = [code for code in codes if not (code.has_output or code.is_session)]
    if not fresh and not (typed or _is_only_an_error(part)):
        _doubt(shown, NO_OWNER.why)
    elif not fresh and typed and len(part.prose) > 1:
        _doubt(shown, f"this may be another run of the code at line {codes[-1].line}")
    elif codes[-1].topic != part.topic:
        _doubt(shown, f"a heading stands between this Output and the code at line {codes[-1].line}")
    for code in fresh or codes:
        if not code.cells or (code.is_session and len(code.cells) > 1):
            shown.cells.append(code.as_one_cell())
            continue
        shown.cells.append(cell_for(code, typed.stdin if typed else ""))
        if code.language and code.language.echoes and not code.is_session:
            shown.cells[-1].echo = Echo.LAST_VALUE
        code.has_output |= shown.certainty is not Certainty.IF_ALIKE
    if typed:
        shown.lines, shown.other_readings = typed.printed, (block.lines,)
        shown.keep = "it holds typed input"
    shown.neighbours = [code.cells[0] for code in run if len(codes) == 1]
    shown.is_far = any(p.kind is ProseKind.PARAGRAPH for p in part.prose[:-1]) or (
        bool(part.prose) and not outline.labels.is_label(part.last_words)
    )
    if not part.directives and any(_SETS_A_TASK.search(p.text) for p in part.prose):
        why = "the text between it and its code may ask the reader to change that code"
        shown.keep = shown.keep or f"{why}; if not, put `lockstep: output` before it"
    shown.style = _style(outline, part, codes[-1])
    if Trait.ERROR in block.traits:
        shown.select = _the_error_alone
    elif part.following and _is_only_an_error(part.following) and not is_error:
        shown.select = _up_to_the_error


def _is_only_an_error(part: Part) -> bool:
    """Whether a block goes on from the one before it, to show the error alone."""
    return Trait.ERROR in part.block.traits and not part.prose


def _owners(outline: Outline, part: Part, shown: Shown, run: list[Code]) -> list[Code]:
    if shown.certainty is not Certainty.IF_ALIKE and not outline.promised and len(run) > 1:
        outline.promised = _one_for_each_result(outline, part, run)
    if outline.promised and shown.certainty is not Certainty.IF_ALIKE:
        return [outline.promised.pop(0)]
    tabs = part.block.tabs
    if part.prose and part.prose[-1].kind is ProseKind.TAB and shown.is_announced:
        tabs = tabs[:-1]  # a tab named Output speaks for the tabs beside it
    found, program = owners(outline.blocks, tabs), outline.last_program()
    if len(found) != 1 or not is_passive(found[0]) or not (program and program.language):
        return found
    between = found[0]
    if program.has_output and shown.certainty is not Certainty.IF_ALIKE:
        return found
    if not finds(program.language.runs, between.lines[-1:]):
        why = f"the block at line {between.line} stands between this Output and the code before"
        _doubt(shown, f"{why}; if it is that block's, it needs a language that runs, or `run`")
    return [program]


def _one_for_each_result(outline: Outline, part: Part, run: list[Code]) -> list[Code]:
    """Where several results follow as many blocks, the blocks in order. Otherwise nothing."""
    labelled = is_labelled(outline, part)
    count, following = 1, part.following
    while following and count <= len(run) and following.topic == part.topic:
        block = following.block
        is_plain = block.word in PLAIN_WORDS and not is_command(block.lines)
        is_alike = is_labelled(outline, following) if labelled else is_plain
        if not is_alike or block.typed or block.tabs != part.block.tabs:
            break
        if Trait.ERROR not in block.traits:  # that goes with the Output before it
            count += 1
        following = following.following
    codes = run[-count:]
    all_print = all(code.language and finds(code.language.prints, code.lines) for code in codes)
    return codes if 1 < count <= len(run) and (labelled or all_print) else []


def _doubt(shown: Shown, why: str) -> None:
    if shown.certainty is not Certainty.IF_ALIKE:
        shown.certainty, shown.doubt = Certainty.MAYBE, why


def _style(outline: Outline, part: Part, code: Code) -> Style:
    traits = Trait.INLINE_DOTS if "ellipsis" in part.directives else Trait.NONE
    style = outline.style(code, traits | part.block.traits)
    return style._replace(echo_prefixes=("", "=> ")) if code.group == "ruby" else style


def _the_error_alone(seen: Observation) -> list[Observation]:
    return [seen, seen._replace(stdout="", values=())]


def _up_to_the_error(seen: Observation) -> list[Observation]:
    return [seen._replace(ending=SUCCESS) if seen.error else seen]
