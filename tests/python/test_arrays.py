"""Batches, with NumPy and without."""

import fifteen
from fifteen import InputError, UnsolvableError, UnsupportedError

from python_support import (
    ENDLESS,
    ROOT,
    SCRATCH,
    SIX,
    PackageTest,
    as_lists,
    best_in_six,
    distances_to,
    format_board,
    numpy,
    python,
    rows_of,
)

BOARDS = [rows_of(tiles) for tiles in SIX]
DISTANCES = list(SIX.values())


def manhattan(tiles):
    homes = [(cell, tile - 1) for cell, tile in enumerate(tiles) if tile]
    return sum(abs(cell // 3 - home // 3) + abs(cell % 3 - home % 3) for cell, home in homes)


def mask(tiles):
    return [letter in best_in_six(tiles) for letter in fifteen.DIRECTIONS]


class Lists(PackageTest):
    def test_every_small_board(self):
        labels = fifteen.label(BOARDS)
        self.assertEqual(as_lists(labels.distances), DISTANCES)
        self.assertEqual(as_lists(labels.best_moves), list(map(mask, SIX)))
        self.assertEqual(as_lists(labels.estimates.manhattan), list(map(manhattan, SIX)))
        blanks = fifteen.best_moves(BOARDS, notation="blank")
        self.assertEqual(as_lists(blanks), [mask(tiles)[::-1] for tiles in SIX])

    def test_any_iterable_of_any_form(self):
        texts = [format_board(tiles, 3) for tiles in SIX]
        for boards in texts, map(fifteen.Board, texts), [fifteen.Board(texts[0]), *BOARDS[1:]]:
            self.assertEqual(as_lists(fifteen.distances(boards)), DISTANCES)
        self.assertEqual(as_lists(fifteen.label([]).best_moves), [])

    def test_another_goal(self):
        expected = distances_to((0, 1, 2, 3, 4, 5), 3)
        boards = [fifteen.Board(rows_of(tiles)) for tiles in expected]
        self.assertEqual(as_lists(fifteen.distances(boards, goal="first")), [*expected.values()])

    def test_estimates_need_no_solvable_board(self):
        found = fifteen.estimates(["1 2 3/4 0 5/7 8 6", "2 1 3/4 5 6/7 8 0"])
        columns = found.misplaced, found.manhattan, found.linear_conflict, found.pattern_database
        self.assertEqual(list(map(as_lists, columns)), [[2, 2], [2, 2], [2, 4], [2, -1]])

    def test_what_is_not_proved_in_time_is_marked(self):
        labels = fifteen.label([ENDLESS["board"]], time=0.01)
        self.assertEqual(
            (as_lists(labels.distances), as_lists(labels.best_moves)), ([-1], [[False] * 4])
        )

    def test_a_bad_board_is_named_before_any_is_searched(self):
        hard = fifteen.Board(ENDLESS["board"])
        for board, exception, cause in [
            (None, TypeError, "not NoneType"),
            ([[1, 2], [3]], InputError, "ragged"),
            (format_board([2, 1, *range(3, 36), 0], 6), UnsolvableError, "cannot reach"),
        ]:
            for function in (
                fifteen.distances,
                lambda boards: fifteen.solve_many(boards, optimal=True),
            ):
                with self.assertRaisesRegex(exception, f"^board 2: .*{cause}") as caught:
                    function([hard, hard, board])
                self.assertEqual(caught.exception.index, 2)

    def test_a_batch_has_one_puzzle_and_one_goal(self):
        for other, cause in [
            ("1 2/3 4/5 0", "one puzzle"),
            (fifteen.Board("1 2 3/4 5 0", goal="first"), "one goal"),
            (fifteen.Board("1 2 3/4 0 0"), "one goal"),
        ]:
            with self.assertRaisesRegex(InputError, f"board 1: a batch has {cause}"):
                fifteen.distances([fifteen.Board("1 2 3/4 5 0"), other])
        self.assertRaisesRegex(UnsupportedError, "flat grid", fifteen.best_moves, ["1 2 3/4 0 0"])
        for one in "1 2/3 0", fifteen.Board("1 2/3 0"):
            self.assertRaisesRegex(TypeError, "a list of boards", fifteen.distances, one)


class Arrays(PackageTest):
    def test_a_board_is_an_array_and_an_array_a_board(self):
        boards = fifteen.scramble("4x3", 5, seed=7)
        array = numpy.array(boards)
        self.assertEqual((array.shape, numpy.asarray(boards[0]).shape), ((5, 3, 4), (3, 4)))
        self.assertEqual([fifteen.Board(each) for each in array], boards)
        self.assertEqual(fifteen.Board(list(array[0].astype("f4"))), boards[0])
        walled = fifteen.Board("1 2 3/4 = 5/6 0 7")
        self.assertEqual(fifteen.distances(numpy.array([walled])).tolist(), [1])

    def test_every_type_and_layout(self):
        array = numpy.array(BOARDS)
        read_only = array.astype("u4")
        read_only.flags.writeable = False
        for boards in [
            *(
                array.astype(kind)
                for kind in ["i1", "u1", ">i2", ">u4", "u8", "f2", ">f8", "O", "U1"]
            ),
            numpy.asfortranarray(array),
            numpy.repeat(array, 2, axis=2)[:, :, ::2],
            numpy.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape),
            read_only,
            numpy.where(array == 0, 6, array),
            numpy.where(array == 0, numpy.nan, array),
            numpy.ma.masked_equal(numpy.where(array == 0, 99, array), 99),
            list(array),
        ]:
            self.assertEqual(fifteen.distances(boards).tolist(), DISTANCES)
        self.assertEqual(fifteen.distances(array[::-1]).tolist(), DISTANCES[::-1])
        self.assertEqual(fifteen.distances(array.reshape(-1, 6), puzzle="3x2").tolist(), DISTANCES)

    def test_a_data_frame_gives_its_rows_and_not_its_headings(self):
        class Frame:
            def __array__(self, dtype=None, copy=None):
                return numpy.array([[1, 2, 0, 3], [1, 2, 3, 0]])

            def __iter__(self):
                return iter(range(4))

        self.assertEqual([each.length for each in fifteen.solve_many(Frame())], [1, 0])
        self.assertEqual(fifteen.distances(Frame()).tolist(), [1, 0])
        self.assertRaisesRegex(TypeError, r"heaps\[0\] must be an integer", fifteen.nim, Frame())

    def test_the_results_are_ordinary_arrays(self):
        for count in 0, 3:
            labels = fifteen.label(numpy.array(BOARDS)[:count])
            self.assertEqual((labels.distances.shape, labels.distances.dtype), ((count,), "int64"))
            self.assertEqual((labels.best_moves.shape, labels.best_moves.dtype), ((count, 4), bool))
            self.assertTrue(labels.distances.flags.writeable)

    def test_more_boards_than_the_library_takes_at_once(self):
        array = numpy.tile(BOARDS, (150, 1, 1))
        self.assertEqual(fifteen.estimates(array).manhattan.tolist(), [*map(manhattan, SIX)] * 150)
        array[50_000, 0, 0] = 2_000_000
        self.assertRaisesRegex(InputError, "board 50000: .*too high", fifteen.estimates, array)

    def test_a_bad_tile_is_never_wrapped_or_rounded(self):
        for tile, cause in [
            (2**32 + 1, "too high"),
            (1 - 2**32, "negative"),
            (1.5, "not a whole number"),
            (numpy.inf, "too high"),
            (2, "2 appears twice"),
            (fifteen.WALL, "one puzzle"),
            (fifteen.ANY_TILE, "one goal"),
        ]:
            boards = numpy.array([BOARDS[0]] * 7 + [[[tile, 2, 3], [4, 5, 0]]])
            for function in fifteen.distances, fifteen.estimates:
                with self.subTest(tile), self.assertRaisesRegex(InputError, f"board 7: .*{cause}"):
                    function(boards)

    def test_a_partial_goal_lets_no_bad_board_through(self):
        boards = numpy.array([BOARDS[0], [[1, 2, 3], [4, 4, 0]]])
        self.assertRaisesRegex(
            InputError, "board 1: 4 appears", fifteen.distances, boards, only=[1]
        )

    def test_other_bad_arrays(self):
        for boards, exception, cause in [
            (numpy.ones((2, 2, 2), bool), TypeError, "not bool"),
            (numpy.ones((2, 2, 2), complex), TypeError, "not complex"),
            (numpy.array(5), TypeError, "not int"),
            (numpy.arange(4), TypeError, "board 0: "),
            (numpy.zeros((2, 0, 3)), InputError, "no cells"),
            (numpy.array(BOARDS[0]), InputError, "board 0: "),
            (numpy.broadcast_to(0, (2, 10**6, 10**6)), UnsupportedError, "1,000,000 cells"),
            (numpy.broadcast_to(BOARDS[0], (10**15, 2, 3)), MemoryError, ""),
        ]:
            with self.subTest(cause), self.assertRaisesRegex(exception, cause):
                fifteen.distances(boards)

    def test_the_example(self):
        result = python(ROOT / "examples/label.py", "3x2", 50, "set.npz")
        self.assertIn("50 boards in set.npz", result.stdout)
        with numpy.load(SCRATCH / "set.npz") as saved:
            boards = [tuple(board.flat) for board in saved["boards"]]
            self.assertEqual(saved["distances"].tolist(), [SIX[tiles] for tiles in boards])
            self.assertEqual(saved["best_moves"].tolist(), list(map(mask, boards)))


if numpy is None:  # The checks run this file with NumPy too.
    del Arrays
