"""What a rewrite would cost a page: text that it would lose, or text that does not belong there."""

import os
import re
import time

from lockstep.guard.observations import SCRATCH
from lockstep.guard.page import Shown
from lockstep.guard.patterns.lines import is_dots, resembles
from lockstep.guard.slots import Lines

_DAY = 86_400  # seconds
_CONTROL = re.compile(r"[\0\r\x07\x08\x1b\x1e\udc80-\udcff]")
_OUR_FILES = re.compile(
    rf"{SCRATCH}|lockstep[-_](block|value|prompt|probe|main|cells)|drivers[/\\]"
)
_PATH = re.compile(r"(?<![\w.:/])(?:/[\w.+-]+){2,}")
_DOTS = re.compile(r"\.\.\.|…")
_SITE_MARKUP = re.compile(r"\{\{.*\}\}|\{%.*%\}|\[!code \w+|\(\d+\)!|<(mark|b|kbd)>|<\d+>$|-8<-")
_REMARK = re.compile(r"(^|\s)(#|//|<-+|←) |^\s*(\$|[A-Z]:\\.*>|PS .*>) |^\(.* .*\)$")
_PLACEHOLDER = re.compile(r"<[A-Za-z][A-Za-z _-]*>")
_PROMPT = re.compile(r"\s*(>|\$ |\.\.\.|#)")


def harm_of(shown: Shown, fresh: Lines) -> str:
    """Why the page must not get these lines, or "" if it may."""
    assert shown.spot
    coming = [line for line in fresh if line not in shown.lines]
    going = [line for line in shown.lines if line not in fresh]
    if any(map(_CONTROL.search, coming)):
        return "a page cannot hold a carriage return, an escape or a NUL within a line"
    if shown.noun in ("prompt", "command") and any(map(_PROMPT.match, coming)):
        return "a new line would read as a prompt"
    if not shown.known and (why := _misfit("\n".join(coming)) or _loss(shown, going, coming)):
        return why
    if shown.noun == "comment" and _shape(shown.lines) != _shape(fresh):
        return "a comment is rewritten only where its digits alone are stale"
    return shown.spot.block.slot.obstacle(shown.spot.block.lines, shown.spot.filled(fresh))


def _misfit(text: str) -> str:
    if _OUR_FILES.search(text):
        return "it holds the name of a scratch file"
    if any(os.path.lexists(path) for path in _PATH.findall(text)[:100]):
        return "it holds a path of this machine"
    if _mentions_now(text):
        return "it seems to hold today's date or the time, so it varies"
    return ""


def _loss(shown: Shown, going: list[str], coming: list[str]) -> str:
    def only_goes(pattern: re.Pattern[str]) -> bool:
        return any(map(pattern.search, going)) and not any(map(pattern.search, coming))

    if any(map(_SITE_MARKUP.search, going)):
        return "that would replace the site's own markup"
    if only_goes(_DOTS) and not any(map(is_dots, going)):
        return "its dots may stand for text left out; `lockstep: ellipsis` reads them so"
    if only_goes(_REMARK) or only_goes(_PLACEHOLDER):
        return "that would drop a remark or a placeholder"
    if len(going) > len(coming) and any(" ... " in line for line in coming):
        return "the code shortens what the page shows in full, as pandas does in a terminal"
    strays = [
        line for line in going[:50] if not any(resembles((line,), (new,)) for new in coming[:50])
    ]
    if len(going) > len(coming) and any(map(str.strip, strays)) and not shown.in_lesson:
        return "the page has more lines, which may be an editor's or the goal of an exercise"
    if going and len(coming) > len(going) + 2 and len(going) < len(shown.lines):
        return "the page may have shortened it"
    return ""


def _shape(lines: Lines) -> str:
    """The same for two texts that differ in their digits, unless one has fewer decimals."""
    text = re.sub(r"(?<=\d\.)\d+", lambda decimals: "_" * len(decimals[0]), "\n".join(lines))
    return re.sub(r"-?\d+", "0", text)


def _mentions_now(text: str) -> bool:
    now = time.time()
    clocks = (time.strftime("%H:%M", moment) for moment in (time.localtime(now), time.gmtime(now)))
    if any(clock in text for clock in clocks):
        return True
    stamps = (float(digits[:10]) for digits in re.findall(r"\b[0-9]{10}(?:[0-9]{3})*\b", text))
    has_year = re.search(rf"(?<![\d.]){time.gmtime(now).tm_year}(?!\d)", text)
    return bool(has_year) or any(abs(stamp - now) < _DAY for stamp in stamps)
