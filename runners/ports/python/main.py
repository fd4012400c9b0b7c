"""With no argument, serve the protocol. With the name of a lesson, print that lesson."""

import io
import sys
from collections.abc import Callable

from numerics import Generator, exp, fixed
from protocol import Lines, Operation, Reply, Request, serve


def answer_draws(request: Request) -> Reply:
    generator = Generator(request.integer("seed"))
    states, draws = [], []
    for _ in range(request.integer("count")):
        draws.append(generator.draw())
        states.append(generator.state)
    return {"states": states, "draws": draws}


def answer_exp(request: Request) -> Reply:
    return {"y": [exp(x) for x in request.reals("x")]}


def answer_fixed(request: Request) -> Reply:
    digits = request.integer("digits")
    return {"text": Lines([fixed(x, digits) for x in request.reals("x")])}


def main(arguments: list[str]) -> int:
    # TXT-1: Python would otherwise take the encoding from the locale.
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")

    operations: dict[str, Operation] = {
        "draws": answer_draws,
        "exp": answer_exp,
        "fixed": answer_fixed,
    }
    programs: dict[str, Callable[[], None]] = {}
    # region: lessons
    import accuracy_lies
    import error_table
    import lesson_operations

    operations |= lesson_operations.OPERATIONS
    programs |= {"accuracy-lies": accuracy_lies.main, "error-table": error_table.main}
    # endregion: lessons

    match arguments:
        case []:
            serve(operations)
        case [name] if name in programs:
            programs[name]()
        case _:
            print("unknown lesson:", *arguments, file=sys.stderr)
            return 2
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
