"""Long calls, which run on a thread of their own while the caller waits.

Python handles a signal only on the main thread, and only between its own instructions. A caller
that merely waits can take Ctrl-C at once and cancel the call, and can run a progress function
without any exception having to pass through C.
"""

from __future__ import annotations

import _thread
import atexit
import ctypes
import os
import threading
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from time import monotonic, sleep
from typing import Any, ClassVar, Generic, Optional, TypeVar

from . import _arguments as arguments
from . import _native as c
from ._call import Call, log_notes, settings_for_search
from ._errors import Cancelled, Error

T = TypeVar("T")

SECONDS_BETWEEN_REPORTS = 0.1


@dataclass(frozen=True)
class Progress:
    """How a long call is going."""

    #: Spent so far.
    seconds: float
    #: How many of the call's boards are done, and how many there are.
    done: int
    total: int
    #: Such as "searching" or "building tables"; "working" until the library has said.
    activity: str
    #: Of the table, or of this iteration of the search; None if unknown.
    fraction: float | None
    #: Of the search: nodes generated, a length that no solution is below, and the best so far.
    nodes: int
    lower_bound: int
    best_length: int | None


ProgressFunction = Optional[Callable[[Progress], object]]


class LongCall(Call):
    """A call with tables, threads and limits."""

    def __init__(
        self,
        time: float | None,
        memory: int | None,
        threads: int | None,
        progress: ProgressFunction,
        total: int = 1,
    ) -> None:
        count = 0 if threads is None else arguments.bounded("threads", threads, 1, 1024)
        super().__init__(settings_for_search(count))
        self.limits = c.Limits(
            seconds=arguments.seconds(time),
            memory=0 if memory is None else arguments.bounded("memory", memory, 1),
        )
        if progress is not None:
            if not callable(progress):
                raise arguments.wrong_type("progress", "a function", progress)
            self.limits.on_progress = c.ProgressFunction(self._keep_report)
        self.done = ctypes.c_size_t()
        self._total = total
        self._progress = progress
        self._report: c.Progress | None = None

    def _keep_report(self, _user: object, report: Any) -> None:
        self._report = c.Progress.from_buffer_copy(report.contents)

    def _progress_at(self, seconds: float) -> Progress:
        report = self._report or c.Progress(fraction=-1)
        return Progress(
            seconds=seconds,
            done=self.done.value,
            total=self._total,
            activity=c.ACTIVITIES[report.activity] if self._report else "working",
            fraction=report.fraction if report.fraction >= 0 else None,
            nodes=report.nodes,
            lower_bound=report.lower_bound,
            best_length=report.best_length or None,
        )

    def run(self, work: Callable[[], T]) -> T:
        """Does the work inside this call, and returns or raises as it does."""
        worker = Worker(self, work)
        started = monotonic()
        try:
            worker.start()
            while not worker.wait():
                log_notes()
                if self._progress is not None:
                    self._progress(self._progress_at(monotonic() - started))
        except BaseException:
            worker.stop()
            raise
        log_notes()
        return worker.outcome()


class Worker(Generic[T]):
    """It borrows the context and frees what it makes, so it is safe even if its caller leaves.

    It has a bare thread and a bare lock, as Ctrl-C can be lost inside a threading.Thread or Event,
    or leave one stuck.
    """

    running: ClassVar[set[Worker[Any]]] = set()
    is_exiting: ClassVar[bool] = False

    def __init__(self, call: Call, work: Callable[[], T]) -> None:
        self._call = call
        self._work = work
        self._process = os.getpid()
        self._is_for_daemon = threading.current_thread().daemon
        self._result: T
        self._error: BaseException | None = Error("a call does not go on in the child of a fork")
        self._busy = threading.Lock()
        self._busy.acquire()

    def _run(self) -> None:
        Worker.running.add(self)
        try:
            self._call.open()
            with closing(self._call):
                if self._call.is_cancelled or (Worker.is_exiting and self._is_for_daemon):
                    raise Cancelled
                self._result = self._work()
            self._error = None
        except BaseException as error:
            self._error = error
        finally:
            Worker.running.discard(self)
            self._busy.release()

    def start(self) -> None:
        try:
            _thread.start_new_thread(self._run, ())
        except RuntimeError:  # There are no more threads, as in a handler of atexit.
            self._run()

    def wait(self) -> bool:
        """Returns whether the work has ended, or False when it is time for a report."""
        return self._busy.acquire(timeout=SECONDS_BETWEEN_REPORTS) or self._process != os.getpid()

    def stop(self) -> None:
        if self._process == os.getpid():
            self._call.cancel()
            while self in Worker.running:
                sleep(0.001)

    def outcome(self) -> T:
        if isinstance(self._error, Cancelled):
            raise SystemExit  # The interpreter is exiting, and this ends a daemon thread quietly.
        if self._error is not None:
            raise self._error
        return self._result


@atexit.register
def stop_workers() -> None:
    """Keeps the library from calling back into an interpreter that has gone."""
    Worker.is_exiting = True
    for worker in Worker.running.copy():
        worker.stop()
