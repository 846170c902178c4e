"""The part of the C API that this package calls, declared for ctypes.

The headers in include/fifteen/ describe it all, and a test holds these declarations to them.
"""

import ctypes
import sys
from ctypes import (
    CFUNCTYPE,
    POINTER,
    Structure,
    c_bool,
    c_char_p,
    c_double,
    c_int,
    c_size_t,
    c_uint,
    c_uint64,
    c_void_p,
)
from enum import IntEnum
from pathlib import Path
from types import SimpleNamespace
from typing import Any

Handle = c_void_p  # A pointer to one of the library's objects.

#: Among a board's tiles, a cell that nothing can enter. In text it is "=".
WALL = 0x7FFFFFFF
#: Among a board's tiles, one that does not matter. In text it is "*".
ANY_TILE = 0x100000


class Status(IntEnum):
    OK = 0
    END = 1
    UNSOLVABLE = 2
    BAD_INPUT = 3
    UNSUPPORTED = 4
    TIME_LIMIT = 5
    MEMORY_LIMIT = 6
    CANCELLED = 7
    NO_MEMORY = 8
    IO_ERROR = 9


# The other enums, as the names of their values in order.
ACTIVITIES = ("building tables", "verifying tables", "searching", "counting", "generating")
HEURISTICS = (None, "none", "misplaced", "manhattan", "linear-conflict")
LEVELS = ("easy", "medium", "hard")
METHODS = ("auto", "manhattan", "greedy", "rows", "cycles", "beam", "idastar", "astar")
METRICS = ("stm", "mtm")
NOTATIONS = ("tile", "blank", "numbers", "cells", "transpositions", "tile-transpositions")
PRODUCTS = ("right-to-left", "left-to-right")
PROOFS = ("permutation", "inversions", "snake", "cycles")
SCOPES = ("best moves", "distance", "estimates")
SCRAMBLES = ("uniform", "walk", "loop", "direct", "mixed")


class Sized(Structure):
    """A struct that begins with its own size. Fields that are not given are zero."""

    def __init__(self, **fields: Any) -> None:
        super().__init__(struct_size=ctypes.sizeof(self), **fields)


def sized(**fields: Any) -> list[tuple[str, Any]]:
    return [("struct_size", c_size_t), *fields.items()]


class Progress(Structure):
    _fields_ = [
        ("activity", c_int),
        ("seconds", c_double),
        ("fraction", c_double),
        ("nodes", c_uint64),
        ("lower_bound", c_uint64),
        ("best_length", c_uint64),
    ]


class Task(Structure):
    _fields_ = [("board", Handle), ("goal", Handle)]


NoteFunction = CFUNCTYPE(None, c_void_p, c_char_p)
ProgressFunction = CFUNCTYPE(None, c_void_p, POINTER(Progress))
ResultFunction = CFUNCTYPE(c_bool, c_void_p, c_size_t, c_int, Handle)


class ContextOptions(Sized):
    _fields_ = sized(
        cache_directory=c_char_p,
        kernel=c_char_p,
        threads=c_uint,
        reallocate=c_void_p,
        on_note=NoteFunction,
        user=c_void_p,
    )


class Limits(Sized):
    _fields_ = sized(seconds=c_double, memory=c_uint64, on_progress=ProgressFunction)


class ReaderOptions(Sized):
    _fields_ = sized(
        puzzle=Handle,
        goal=c_char_p,
        keep_moves=c_bool,
        column=c_char_p,
        pairs=c_bool,
        only=c_char_p,
    )


class MovesOptions(Sized):
    _fields_ = sized(notation=c_int, board=Handle)


class SolveOptions(Sized):
    _fields_ = sized(
        method=c_int,
        optimal=c_bool,
        all=c_bool,
        tables=c_char_p,
        effort=c_uint64,
        metric=c_int,
        checkpoint=c_char_p,
        heuristic=c_int,
    )


class AnalysisOptions(Sized):
    _fields_ = sized(scope=c_int, metric=c_int, optimal=c_bool, explain=c_bool, tables=c_char_p)


class AnalysisArrays(Sized):
    _fields_ = sized(
        misplaced=c_void_p,
        manhattan=c_void_p,
        linear_conflict=c_void_p,
        pattern_database=c_void_p,
        distances=c_void_p,
        best_directions=c_void_p,
        notation=c_int,
    )


class ScrambleOptions(Sized):
    _fields_ = sized(
        seed=c_uint64,
        method=c_int,
        unsolvable=c_bool,
        distance=c_uint64,
        metric=c_int,
        max_distance=c_uint64,
        has_level=c_bool,
        level=c_int,
    )


class ReviewOptions(Sized):
    _fields_ = sized(effort=c_uint64, metric=c_int, goal=Handle)


class WorkingOptions(Sized):
    _fields_ = sized(proof=c_int)


class PictureOptions(Sized):
    _fields_ = sized(moves=Handle)


class TablesOptions(Sized):
    _fields_ = sized(name=c_char_p, metric=c_int)


# Each function's result and parameters. ctypes takes the address of what is passed for a POINTER.
status, enum, size, u64, text, obj = c_int, c_int, c_size_t, c_uint64, c_char_p, Handle
out, limits, P = POINTER(Handle), POINTER(Limits), POINTER
SIGNATURES: dict[str, tuple[Any, ...]] = {
    "analyse": (status, obj, obj, P(AnalysisOptions), limits, out),
    "analyse_moves": (status, obj, obj, obj, P(AnalysisOptions), limits, out),
    "analyse_tiles": (
        status, obj, obj, size, P(AnalysisOptions), limits, P(AnalysisArrays), P(size)
    ),
    "board_blanks": (size, obj),
    "board_format": (status, obj, out),
    "board_meets": (c_bool, obj, obj),
    "board_notation": (enum, obj),
    "board_play": (status, obj, obj, u64, u64),
    "board_puzzle": (obj, obj),
    "board_tiles": (obj, obj),
    "check": (status, obj, obj, out),
    "context_cancel": (None, obj),
    "context_create": (status, P(ContextOptions), out),
    "context_create_error": (text, P(ContextOptions)),
    "context_error": (text, obj),
    "context_withdraw_cancel": (c_bool, obj),
    "goal_identify": (status, obj, P(text)),
    "goal_is_partial": (c_bool, obj),
    "goal_parse": (status, obj, text, size, out),
    "group_contains": (status, obj, obj, P(c_bool)),
    "group_from_generators": (status, obj, out, size, limits, out),
    "group_from_goal": (status, obj, out),
    "group_from_name": (status, obj, text, limits, out),
    "group_is_name": (c_bool, text),
    "group_classes": (text, obj),
    "group_states": (text, obj),
    "lesson_create": (status, obj, obj, obj, out),
    "moves_find_notation": (c_bool, text, size, P(enum)),
    "moves_format": (status, obj, obj, enum, out),
    "moves_invert": (None, obj),
    "moves_length": (u64, obj, enum),
    "moves_parse": (status, obj, text, size, P(MovesOptions), out),
    "moves_simplify": (None, obj),
    "nim_analysis_create": (status, obj, obj, limits, out),
    "nim_analysis_explain": (status, obj, out),
    "nim_position_parse": (status, obj, text, out),
    "nim_rules_create": (status, obj, text, out),
    "nim_rules_name": (text, obj),
    "permutation_board": (status, obj, obj, out),
    "permutation_degree": (size, obj),
    "permutation_parse": (status, obj, text, size, enum, out),
    "picture_create": (status, obj, obj, P(PictureOptions), out),
    "picture_svg": (status, obj, obj, size, out),
    "puzzle_cells": (size, obj),
    "puzzle_create": (status, obj, text, out),
    "puzzle_name": (text, obj),
    "puzzle_side": (size, obj, c_uint),
    "reader_from_text": (status, obj, text, P(ReaderOptions), out),
    "reader_line": (u64, obj),
    "reader_next": (status, obj, out, out),
    "reader_note": (text, obj),
    "record_analysis": (None, obj, obj, obj, obj, P(AnalysisOptions), status, enum),
    "record_begin": (None, obj),
    "record_end": (status, obj),
    "record_group": (None, obj, obj),
    "record_group_elements": (None, obj, obj),
    "record_group_generators": (None, obj, obj, obj, size, enum, limits),
    "record_lesson": (None, obj, obj, obj, enum),
    "record_nim": (status, obj, obj, obj, text, u64),
    "record_permutation": (None, obj, obj, enum),
    "record_solution": (None, obj, obj, obj, obj, P(SolveOptions), status, enum),
    "record_verdict": (None, obj, obj, obj, obj),
    "record_working": (None, obj, obj, obj, obj, enum, enum),
    "review_create": (status, obj, obj, P(ReviewOptions), limits, out),
    "review_moves": (obj, obj),
    "review_optimal": (c_bool, obj),
    "scrambler_create": (status, obj, P(ScrambleOptions), out),
    "scrambler_deal": (status, obj, u64, limits, out, out),
    "solve": (status, obj, obj, P(SolveOptions), limits, out),
    "solve_batch": (status, P(Task), size, P(SolveOptions), limits, ResultFunction, obj),
    "tables_build_with": (status, obj, P(TablesOptions), limits, P(text)),
    "text_free": (None, obj, obj),
    "verdict_solvable": (c_bool, obj),
    "version": (text,),
    "working_create": (status, obj, obj, P(WorkingOptions), out),
    "writer_create": (status, obj, obj, obj, out),
    "writer_text": (text, obj),
}  # fmt: skip

# The kinds of object, each of which has a function to free it.
KINDS = (
    "analysis board context group lesson moves nim_analysis nim_position nim_rules permutation "
    "picture puzzle reader review scrambler solution verdict working writer"
).split()
SIGNATURES.update({f"{kind}_free": (None, obj) for kind in KINDS})


def load() -> SimpleNamespace:
    """Returns the functions by their names without "fifteen_". Each releases the GIL."""
    suffix = {"darwin": "dylib", "win32": "dll"}.get(sys.platform, "so")
    library = ctypes.CDLL(str(Path(__file__).with_name(f"libfifteen.{suffix}")))
    return SimpleNamespace(
        **{
            name: CFUNCTYPE(*signature)((f"fifteen_{name}", library))
            for name, signature in SIGNATURES.items()
        }
    )


lib = load()
