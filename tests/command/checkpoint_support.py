"""A reader of checkpoints that follows docs/internals/formats.md, and shares no code with ours."""

import io
import time
from pathlib import Path
from types import SimpleNamespace

from support import PATIENCE

MAGIC = b"fifteen checkpoint\n"

# Without tables, the first takes 9 million nodes, and the second longer than any test lasts.
SLOW, SLOW_LENGTH = "14 8 6 13/11 10 12 3/1 2 15 9/7 4 5 0", 60
ENDLESS = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"


def number(stream):
    value = shift = 0
    while True:
        (byte,) = stream.read(1)
        value |= (byte & 127) << shift
        shift += 7
        if byte < 128:
            return value


def string(stream):
    return stream.read(number(stream))


def read_moves(stream):
    """Directions as bytes, or slides as pairs of cells."""
    if not number(stream):
        return string(stream)
    return [(number(stream), number(stream)) for _ in range(number(stream))]


def read_unit(stream):
    unit = SimpleNamespace(path=string(stream), weight=number(stream), nearest=number(stream))
    unit.nodes = number(stream) if number(stream) else None
    return unit


def read_saved_state(data):
    if not data:
        return None
    stream = io.BytesIO(data)
    board = SimpleNamespace(finished=number(stream), bound=number(stream), nodes=number(stream))
    board.seconds, board.tables = number(stream) / 1e6, string(stream).decode()
    board.solutions = [read_moves(stream) for _ in range(number(stream))]
    board.units = []
    if number(stream):
        board.search_bound, board.growth = number(stream), number(stream) / 1e6
        board.units = [read_unit(stream) for _ in range(number(stream))]
    assert not stream.read()
    return board


def read_checkpoint(path: Path) -> list[SimpleNamespace | None]:
    """Returns each board's saved state, or None for one that has none."""
    stream = io.BytesIO(path.read_bytes()[:-8])
    assert stream.read(len(MAGIC)) == MAGIC and number(stream) == 1
    terms = [number(stream) for _ in range(9)]
    boards = [read_saved_state(string(stream)) for _ in range(terms[0])]
    assert not stream.read()
    return boards


def await_work(path, process, index=0, nodes=1):
    """Waits until the process has saved that many nodes of work on a board."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        has_ended = process.poll() is not None
        board = read_checkpoint(path)[index] if path.exists() else None
        if board and board.nodes >= nodes:
            return board
        assert not has_ended, process.communicate()
        time.sleep(0.01)
    raise AssertionError("no work was saved")
