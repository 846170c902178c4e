"""A call into the library: the context that it borrows, and the objects that it makes.

One thread at a time may use a context, so each call has one to itself, and puts it back for the
next. That keeps the tables loaded, and makes calls safe from threads and from callbacks. No pointer
outlives its call, so results hold nothing to free, and nothing that a fork or a pickle could break.
"""

from __future__ import annotations

import ctypes
import json
import logging
import os
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, TypeVar

from . import _native as c
from ._errors import Cancelled, decode_message, error_for
from ._native import Handle, Status, lib

T = TypeVar("T")
Record = dict[str, Any]  # One of the JSON records that docs/records.md describes.


class Settings(NamedTuple):
    """What is fixed when a context is made. The defaults serve calls that need no tables."""

    cache_directory: bytes | None = None
    kernel: bytes | None = None
    threads: int = 1


def variable(name: str) -> bytes | None:
    return os.fsencode(os.environ.get(name, "")) or None


def cache_directory() -> bytes | None:
    """Where the command keeps its tables."""
    if own := variable("FIFTEEN_CACHE"):
        return own
    shared = variable("LOCALAPPDATA" if os.name == "nt" else "XDG_CACHE_HOME")
    if shared and os.path.isabs(shared):
        return os.path.join(shared, b"fifteen")
    home = variable("HOME")
    return home and os.path.join(home, b".cache", b"fifteen")


def settings_for_search(threads: int) -> Settings:
    return Settings(cache_directory(), variable("FIFTEEN_KERNEL"), threads)


# The library's notes wait here, so that no handler of a log runs inside a call from C.
notes: deque[bytes] = deque()
ON_NOTE = c.NoteFunction(lambda _user, note: notes.append(note))


def drain(pop: Callable[[], T]) -> Iterator[T]:
    """Empties a list that other threads may be emptying too."""
    with suppress(IndexError):
        while True:
            yield pop()


def log_notes() -> None:
    for note in drain(notes.popleft):
        logging.getLogger("fifteen").info("%s", decode_message(note))


# The contexts that no call is using. Each operation on these is atomic, so they need no lock, which
# a fork could leave held.
idle_contexts: dict[Settings, list[Handle]] = {}


def borrow_context(settings: Settings) -> Handle:
    with suppress(IndexError):
        return idle_contexts.setdefault(settings, []).pop()
    options = c.ContextOptions(**settings._asdict(), on_note=ON_NOTE)
    context = Handle()
    if status := lib.context_create(options, context):
        cause = b"" if status == Status.NO_MEMORY else b"FIFTEEN_KERNEL: "
        raise error_for(status, cause + lib.context_create_error(options))
    return context


def free_tables() -> None:
    """Frees the pattern databases that earlier calls left in memory. Stored ones stay on disk."""
    for contexts in list(idle_contexts.values()):
        for context in drain(contexts.pop):
            lib.context_free(context)


class Call:
    """A context manager that borrows a context, and at its end frees all that was made in it."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.context = Handle()
        self.is_cancelled = False
        self._settings = settings or Settings()
        self._owned: list[tuple[str, Handle]] = []
        self._cancelling = threading.Lock()  # So that a request cannot reach the next borrower.

    def __enter__(self) -> Call:
        self.open()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
        log_notes()

    def open(self) -> None:
        self.context = borrow_context(self._settings)

    def close(self) -> None:
        self._free_from(0)
        with self._cancelling:
            context, self.context = self.context, Handle()
        lib.context_withdraw_cancel(context)
        idle_contexts[self._settings].append(context)

    def _free_from(self, first: int) -> None:
        while len(self._owned) > first:
            kind, handle = self._owned.pop()
            getattr(lib, f"{kind}_free")(handle)

    def free_now(self, kind: str, handle: Handle) -> None:
        """Frees an object early. The handle is cleared first, so Ctrl-C cannot free it twice."""
        address, handle.value = handle.value, None
        getattr(lib, f"{kind}_free")(address)

    def cancel(self) -> None:
        """Asks the call to stop. This alone is for another thread."""
        with self._cancelling:
            self.is_cancelled = True
            if self.context:
                lib.context_cancel(self.context)

    @contextmanager
    def step(self) -> Iterator[None]:
        """One turn of a loop, which can be cancelled, and frees what it makes."""
        if self.is_cancelled:
            raise Cancelled
        first = len(self._owned)
        yield
        self._free_from(first)

    def error(self, status: int) -> BaseException:
        return error_for(status, lib.context_error(self.context))

    def require(self, status: int) -> None:
        if status != Status.OK:
            raise self.error(status)

    def output(self, kind: str) -> Handle:
        """Returns a place for the library to store an object of this kind."""
        handle = Handle()
        self._owned.append((kind, handle))
        return handle

    def create(self, kind: str, function: Callable[..., int], *arguments: object) -> Handle:
        """Calls a function whose last parameter gets an object."""
        handle = self.output(kind)
        self.require(function(*arguments, handle))
        return handle

    def text(self, function: Callable[..., int], *arguments: object) -> str:
        """Calls a function whose last parameter gets a text."""
        address = Handle()
        try:
            self.require(function(*arguments, address))
            return ctypes.string_at(address).decode()
        finally:
            lib.text_free(self.context, address)

    def record(self, write: Callable[..., int | None], *arguments: object) -> Record:
        """Calls a function that writes a record."""
        with self.step():
            writer = self.create("writer", lib.writer_create, self.context, None, None)
            lib.record_begin(writer)
            self.require(write(writer, *arguments) or lib.record_end(writer))
            record: Record = json.loads(lib.writer_text(writer))
        return record
