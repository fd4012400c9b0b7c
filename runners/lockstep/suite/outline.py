"""What a suite asks of a port, as a page for the porter."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from lockstep.model.cases import Case, Comparison, ProgramCase
from lockstep.model.checkpoints import MARKER
from lockstep.model.fields import Input, Output
from lockstep.suite.suite import Suite


def outline(suite: Suite) -> str:
    lines = [f"# What a port of {suite.settings.name} has to do"]
    listed: set[str] = set()
    for lesson, group in groupby(suite.cases.values(), lambda case: case.lesson):
        cases = list(group)
        lines += ["", f"## {lesson}"]
        if program := next((case for case in cases if isinstance(case, ProgramCase)), None):
            lines += _program(program, [case for case in cases if case.is_program])
        if parameters := suite.lessons[lesson].parameters:
            values = ", ".join(f"`{name} = {_written(v)}`" for name, v in parameters.items())
            lines += ["", f"The lesson's own values: {values}."]
        rows = []
        for case in cases:
            if not case.is_program and case.operation.name not in listed:
                listed.add(case.operation.name)
                rows.append(_operation(case))
        if rows:
            lines += ["", "| Stage | Operation | Inputs | Outputs |", "|---|---|---|---|"]
            lines += rows
    return "\n".join(lines) + "\n"


def _program(case: ProgramCase, runs: list[Case]) -> Iterator[str]:
    what = "numbers" if case.comparison is Comparison.NUMBERS else "lines"
    yield ""
    yield f"A program that prints the {what} of `lockstep show {case.lesson}`."
    given = [word for run in runs if isinstance(run, ProgramCase) for word in run.arguments]
    names = ", ".join(dict.fromkeys(f"`{word.partition('=')[0]}`" for word in given))
    if case.original and (parameters := _typed(case.operation.inputs) or names):
        yield f"It takes these as NAME=VALUE arguments: {parameters}."
    if case.checkpoints:
        yield ""
        yield "| Checkpoint | Type | Values |"
        yield "|---|---|---|"
    for checkpoint in case.checkpoints:
        name, kind = checkpoint.name, checkpoint.output.type
        yield f"| `{MARKER} {name}` | {kind} | {checkpoint.described} |"


def _operation(case: Case) -> str:
    stage, operation = case.stage.partition("/")[2], case.operation
    cells = [stage, f"`{operation.name}`", _typed(operation.inputs), _typed(operation.outputs)]
    return f"| {' | '.join(cells)} |"


def _written(value: object) -> str:
    return f"[{', '.join(map(str, value))}]" if isinstance(value, list) else str(value)


def _typed(fields: Mapping[str, Input | Output]) -> str:
    return ", ".join(f"`{name}: {field.type}`" for name, field in fields.items())
