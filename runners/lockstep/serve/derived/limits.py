"""What keeps edited code from looping, filling the memory, or changing anything outside itself."""

import math
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

STEP = "_step"  # the name by which edited code counts its steps

_SPARE_MEMORY = 512 * 2**20
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC
_FAMILIES_REFUSED = ("socket", "subprocess", "shutil", "sqlite3", "ctypes", "webbrowser", "_thread")
_HARMLESS = {"os.listdir", "os.scandir", "os.walk"}


class Stopped(BaseException):
    """Not an Exception, so that the reference's own handlers let it pass."""


class Allowance(NamedTuple):
    steps: float
    seconds: float  # of CPU time, for work within one step, such as a huge power


UNMEASURED = Allowance(math.inf, 3.0)
UNTRIED = Allowance(10**6, 3.0)


class Limits:
    """There is one for each process, since an audit hook cannot be removed."""

    def __init__(self) -> None:
        self.steps = 0
        self._allowance: Allowance | None = None
        self._most_steps = math.inf
        sys.dont_write_bytecode = True
        sys.addaudithook(self._refuse_effects)
        if sys.platform == "linux":
            import psutil

            self._memory = psutil.Process().memory_info().vms + _SPARE_MEMORY
            signal.signal(signal.SIGPROF, self._out_of_time)

    def step(self) -> bool:
        self.steps += 1
        if self.steps > self._most_steps:
            raise Stopped("it took too many steps")
        return True

    @contextmanager
    def within(self, allowance: Allowance) -> Iterator[None]:
        """Raises RuntimeError if the code inside is stopped."""
        self.steps, self._most_steps = 0, allowance.steps
        try:
            with self._system_limits(allowance.seconds):
                self._allowance = allowance
                yield
        except (Stopped, SystemExit) as stop:
            raise RuntimeError(f"stopped: {stop}") from None
        finally:
            self._allowance, self._most_steps = None, math.inf

    @contextmanager
    def _system_limits(self, seconds: float) -> Iterator[None]:
        if sys.platform != "linux":
            yield
            return
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if soft == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_AS, (self._memory, hard))
        signal.setitimer(signal.ITIMER_PROF, seconds)
        try:
            yield
        finally:
            self._allowance = None
            signal.setitimer(signal.ITIMER_PROF, 0)
            resource.setrlimit(resource.RLIMIT_AS, (soft, hard))

    def _out_of_time(self, *_: object) -> None:
        if self._allowance:
            raise Stopped("it took too long")

    def _refuse_effects(self, event: str, arguments: tuple[Any, ...]) -> None:
        if self._allowance is None:
            return
        if event == "open":
            is_refused = bool(arguments[2] & _WRITING) or isinstance(arguments[0], int)
        elif event.startswith("os."):
            is_refused = event not in _HARMLESS
        else:
            is_refused = event.startswith(_FAMILIES_REFUSED)
        if is_refused:
            raise Stopped(f"edited code may only compute, and this is {event}")
