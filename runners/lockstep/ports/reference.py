"""Asking the suite's reference: for right answers, and for those of known mistakes."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import cached_property
from queue import LifoQueue
from typing import Self

import msgspec

from lockstep.model.cases import Case, Operation
from lockstep.model.catalogue import (
    CATALOGUE,
    DESCRIBE,
    EFFORT,
    LEADS,
    REACH,
    Derived,
    Entry,
    SourceLead,
)
from lockstep.model.errors import LockstepError
from lockstep.model.options import Options
from lockstep.model.values import Value, Values, from_bits
from lockstep.model.wire import VARIATIONS, request_text
from lockstep.ports.conversation import Fault, NoHandshake, Reply, Request, Session
from lockstep.suite.suite import Suite
from lockstep.system.processes import CannotStart, Item, Outcome, side_by_side

_MIN_TIMEOUT = 60.0  # --timeout is meant for the program under test


class Reference:
    """Started on first use."""

    def __init__(self, suite: Suite, timeout: float) -> None:
        self._suite = suite
        self._timeout = max(timeout, _MIN_TIMEOUT)
        self._command = suite.reference if suite.settings.reference else None

    @property
    def exists(self) -> bool:
        return self._command is not None

    @property
    def derives(self) -> bool:
        """Whether it derives mistakes from its source."""
        return self._offers(LEADS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if "_session" in vars(self):
            self._session.stop()

    @cached_property
    def _session(self) -> Session:
        try:
            return Session(self._command or self._suite.reference, self._timeout)
        except CannotStart as error:
            raise self._error(Fault(f"cannot start: {error.cause}")) from None
        except NoHandshake as failure:
            raise self._error(failure.fault) from None

    @cached_property
    def written(self) -> list[Entry]:
        """Every written mistake. One with no stage comes from a library that the reference uses."""
        if not self._offers(CATALOGUE):
            return []
        try:
            return [msgspec.json.decode(entry, type=Entry) for entry in self._ask(CATALOGUE)]
        except msgspec.DecodeError as error:
            raise self._error(Fault(f"has a bad catalogue entry: {error}")) from None

    @property
    def catalogue(self) -> list[Entry]:
        """The mistakes that were written for this suite's stages."""
        return [entry for entry in self.written if entry.stage]

    def reach(self, *cases: Case) -> list[str]:
        """The functions that answering the cases runs, or none if the reference cannot tell."""
        if not self._offers(REACH):
            return []
        reply = self._session.ask(REACH, {"request": (self._requests(cases),)})
        return [] if isinstance(reply, Fault) else list(reply["function"])

    def leads(self, function: str, *cases: Case) -> list[SourceLead]:
        """What can be changed in a function that the cases reach."""
        lines = self._ask(LEADS, request=self._requests(cases), function=function)
        return msgspec.json.decode(f"[{','.join(lines)}]", type=list[SourceLead])

    def describe(self, mistake: str) -> Derived:
        return msgspec.json.decode(self._ask(DESCRIBE, mistake=mistake)[0], type=Derived)

    def effort(self) -> float:
        """A clock for budgets that a busy machine does not shorten: CPU seconds, on both sides."""
        if not self._offers(EFFORT):
            return time.monotonic()
        return time.thread_time() + from_bits(self._ask(EFFORT)[0])

    def answer(self, case: Case) -> Values:
        """The right answer. Anything else is an error that names the case."""
        (reply,) = self.replies([(case, ())])
        if isinstance(reply, Fault):
            raise self._error(reply, f", on the case {case.full_name} ({case.locate()}),")
        return reply

    def replies(self, questions: Sequence[tuple[Case, Sequence[str]]]) -> list[Reply]:
        """For each case, the reply of a port that makes the mistakes with those ids."""
        if not questions:
            return []
        requests = []
        for case, ids in questions:
            operation, inputs = self._request(case)
            if operation.name not in self._session.operations:
                raise self._error(Fault(f"does not offer the operation {operation.name!r}"))
            requests.append((operation, {**inputs, VARIATIONS: tuple(ids)} if ids else inputs))
        replies = self._session.ask_all(requests)
        for reply, (case, _) in zip(replies, questions, strict=True):
            if isinstance(reply, Fault) and reply.broke:
                raise self._error(reply, f", on the case {case.full_name},")
        return replies

    def _offers(self, operation: Operation) -> bool:
        return self.exists and operation.name in self._session.operations

    def _request(self, case: Case) -> Request:
        return case.operation, case.inputs

    def _requests(self, cases: Sequence[Case]) -> str:
        return "\n".join(request_text(*self._request(case)) for case in cases)

    def _ask(self, operation: Operation, **texts: str) -> Value:
        """The one output of an operation that is about the reference itself."""
        reply = self._session.ask(operation, {name: (text,) for name, text in texts.items()})
        if isinstance(reply, Fault):
            raise self._error(reply)
        (value,) = reply.values()
        return value

    def _error(self, fault: Fault, during: str = "") -> LockstepError:
        return self._suite.file.error(f"the reference{during} {fault.with_stderr}", "reference")


def each_with_a_reference(
    suite: Suite,
    options: Options,
    work: Callable[[Reference, Item], Outcome],
    items: Sequence[Item],
) -> list[Outcome]:
    """Map `work` over `items`, with as many references as there are jobs."""
    with ExitStack() as running:
        idle: LifoQueue[Reference] = LifoQueue()
        for _ in range(min(options.jobs, len(items))):
            idle.put(running.enter_context(Reference(suite, options.timeout)))

        def with_an_idle_one(item: Item) -> Outcome:
            reference = idle.get()
            try:
                return work(reference, item)
            finally:
                idle.put(reference)

        return side_by_side(with_an_idle_one, items, options.jobs)
