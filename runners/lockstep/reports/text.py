"""The report for people. Colour is stripped when the output is not a terminal."""

from collections import Counter
from collections.abc import Iterator

from click import style

from lockstep.reports.summary import GroupTable, cell_text, count_text, verdict
from lockstep.results import Report, Result, Status
from lockstep.text import clipped, printable

MAX_QUOTED_LINES = 12
_HEADINGS = {
    Status.FAILED: "FAIL",
    Status.MISSING: "MISSING",
    Status.ERROR: "ERROR",
    Status.UPDATED: "UPDATED",
    Status.KNOWN: "KNOWN",
}
_COLOURS = {"FAIL": "red", "ERROR": "red", "UPDATED": "green"}
_DIFF_COLOURS = {"-": "red", "+": "green", "@": "cyan"}


def render(report: Report) -> str:
    lines = [style(printable(f"suite: {report.suite}"), dim=True)]
    for subject in report.subjects:
        for result in subject.results:
            if result.status in _HEADINGS and (result.status != Status.MISSING or result.message):
                lines += ["", *describe(subject.name, result)]
        if subject.stray:
            lines += ["", printable(f"{subject.name} printed lines that are no part of a reply:")]
            lines += _quoted(subject.stray)
    if report.command == "check":
        lines += ["", *_stage_table(report), *_port_table(report)]
    if report.notes:
        lines += ["", *map(printable, report.notes)]
    if report.command != "show":
        colour = "red" if report.exit_status else "green"
        lines += ["", style(verdict(report), fg=colour, bold=True)]
    return "\n".join(lines) + "\n"


def describe(subject: str, result: Result) -> Iterator[str]:
    """The lines that tell of one result. Every other format and pytest show these too."""
    word = _HEADINGS.get(result.status, "FAIL" if result.status.failing else result.status.upper())
    at = str(result.place) if result.place else ""
    title = at if result.place and result.place.file == subject else subject
    names = printable(" ".join(filter(None, (title, result.group, result.name))))
    yield f"{style(word, fg=_COLOURS.get(word, 'yellow'), bold=True)} {style(names, bold=True)}"
    for line in (result.message, *result.details):
        if line:
            yield printable(f"  {line}")
    for line in result.diff:
        yield style(printable(f"  {line}"), fg=_DIFF_COLOURS.get(line[:1]))
    if result.stderr.strip():
        yield "  stderr ends with:"
        yield from _quoted(tuple(result.stderr.strip("\r\n").splitlines()[-MAX_QUOTED_LINES:]))
    if at and at != title:
        yield _labelled("at", at)
    for rule in result.rules:
        yield _labelled("rule", f"{rule.id} {rule.title} ({rule.place})")
    for cause in result.causes:
        either = "or " if cause.alternative else ""
        cited = f" (rule {cause.rule.id})" if cause.rule else ""
        yield _labelled("cause", f"{either}{cause.name}: {cause.explanation}{cited}")
        yield printable(f"  evidence: {cause.evidence}")
        yield printable(f"  fix: {cause.fix}")
    for label, text in (("hint", result.hint), ("rerun", result.rerun)):
        if text:
            yield _labelled(label, text)


def _labelled(label: str, text: str) -> str:
    return f"{style(label + ':', bold=True)} {printable(text)}"


def _quoted(lines: tuple[str, ...]) -> list[str]:
    return [printable(f"  | {clipped(line)}") for line in lines]


def _stage_table(report: Report) -> list[str]:
    table = GroupTable(report)
    if not table.groups:
        return []
    rows = [["", *table.subjects]]
    rows += [[group, *map(cell_text, table.row(group))] for group in table.groups]
    return [*_aligned(rows), ""]


def _port_table(report: Report) -> list[str]:
    rows = [["port", "level", "cases", "toolchain"]]
    unchecked = []
    for subject in report.subjects:
        if subject.level:
            counts: Counter[Status] = subject.counts()
            rows.append([subject.name, subject.level, count_text(counts), subject.toolchain])
        else:
            why = subject.results[0]
            hint = f"; {why.hint}" if why.hint else ""
            unchecked.append(printable(f"not checked: {subject.name}: {why.message}{hint}"))
    return [*(_aligned(rows) if rows[1:] else []), *unchecked]


def _aligned(rows: list[list[str]]) -> list[str]:
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
