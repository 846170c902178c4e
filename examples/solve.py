"""Solves a board from Python, by calling the shared library through ctypes.

    python3 solve.py '7 2 4/5 0 6/8 3 1'

If the library is not where the system looks, name its directory in LD_LIBRARY_PATH.
"""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from ctypes import CDLL, POINTER, byref, c_char_p, c_int, c_size_t, c_void_p, string_at
from typing import Any

library = CDLL("libfifteen.so.0")
Handle, Out = c_void_p, POINTER(c_void_p)


def declare(name: str, result: type | None, *arguments: type) -> Callable[..., Any]:
    """Left to guess the types, ctypes would cut pointers down to ints."""
    function = library[f"fifteen_{name}"]
    function.restype, function.argtypes = result, arguments
    return function


context_create = declare("context_create", c_int, Handle, Out)
context_error = declare("context_error", c_char_p, Handle)
context_free = declare("context_free", None, Handle)
board_parse = declare("board_parse", c_int, Handle, c_char_p, Handle, Out, Out)
board_notation = declare("board_notation", c_int, Handle)
board_free = declare("board_free", None, Handle)
solve_board = declare("solve", c_int, Handle, Handle, Handle, Handle, Out)
solution_moves = declare("solution_moves", Handle, Handle, c_size_t)
solution_free = declare("solution_free", None, Handle)
moves_format = declare("moves_format", c_int, Handle, Handle, c_int, Out)
text_free = declare("text_free", None, Handle, Handle)


class FifteenError(Exception):
    """A call failed, for the reason that the library gives."""


def solve(board_text: str) -> str:
    """Returns the moves that solve a board."""
    context, board, goal, solution, text = (Handle() for _ in range(5))

    def check(status: int) -> None:
        if status != 0:
            raise FifteenError(context_error(context).decode(errors="replace"))

    if context_create(None, byref(context)) != 0:
        raise MemoryError
    with ExitStack() as cleanup:
        # These run last to first, and freeing what was never made does nothing.
        cleanup.callback(context_free, context)
        cleanup.callback(board_free, board)
        cleanup.callback(board_free, goal)
        cleanup.callback(solution_free, solution)
        cleanup.callback(text_free, context, text)

        check(board_parse(context, board_text.encode(), None, byref(board), byref(goal)))
        check(solve_board(board, goal, None, None, byref(solution)))
        check(moves_format(solution_moves(solution, 0), board, board_notation(board), byref(text)))
        moves = string_at(text).decode()
    return moves


if __name__ == "__main__":
    try:
        print(solve(" ".join(sys.argv[1:]) or "8 6 7/2 5 4/3 0 1"))
    except FifteenError as error:
        sys.exit(f"solve.py: {error}")
