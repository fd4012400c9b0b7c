"""Running and judging many pages at once. The first ones run while the rest are being read."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import count
from typing import TypeVar

from lockstep.guard.page import Cell, Page
from lockstep.guard.running.compilers import Compiler, compilers_for, is_batched
from lockstep.guard.running.runs import Runs
from lockstep.guard.running.scratch import Setting
from lockstep.model.options import Options
from lockstep.system.processes import side_by_side

Verdict = TypeVar("Verdict")
Task = Callable[[], None]


def run_and_judge(
    pages: Iterable[Page],
    total: int,
    setting_of: Callable[[Page], Setting],
    judge: Callable[[Page, Runs], Verdict],
    options: Options,
) -> dict[Page, Verdict]:
    """In the order of `pages`. A page is judged by the job that ends its last session."""
    read: list[Page] = []
    verdicts: dict[Page, Verdict] = {}
    compilers: dict[str, Compiler] = {}
    judged = count(1)

    def work(page: Page, runs: Runs, session: int | None, to_come: Iterator[int]) -> None:
        if session is not None:
            runs.start(session)
        if next(to_come) == 0:
            verdicts[page] = judge(page, runs)
            options.progress("pages", next(judged), total)

    def tasks(stack: ExitStack) -> Iterator[Task]:
        held: list[Task] = []  # a shared compiler must first know all of its programs
        programs: list[Cell] = []
        for page in pages:
            read.append(page)
            runs = Runs(page, setting_of(page)._replace(compilers=compilers))
            sessions = [] if page.errors else page.sessions
            to_come = reversed(range(max(len(sessions), 1)))
            if not sessions:
                yield partial(work, page, runs, None, to_come)
            for number, cells in enumerate(sessions):
                task = partial(work, page, runs, number, to_come)
                if is_batched(cells[0]):
                    held.append(task)
                    programs += cells
                else:
                    yield task
        compilers.update(stack.enter_context(compilers_for(programs)))
        yield from held

    with ExitStack() as stack:
        side_by_side(lambda task: task(), tasks(stack), options.jobs)
    return {page: verdicts[page] for page in read}
