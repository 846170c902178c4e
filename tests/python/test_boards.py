"""Boards in each of their forms, scrambles, and pictures."""

import copy
import pickle
from xml.etree import ElementTree

import fifteen
from fifteen import Board, InputError, UnsupportedError

from python_support import SIX, PackageTest

SVG = "{http://www.w3.org/2000/svg}"

# A board of each kind, with what it takes to read it.
KINDS = [
    ("7 2 4/5 0 6/8 3 1", {}),
    ("7 2 4/5 0 6/8 3 1", {"only": [1, 2]}),
    ("7 2 4/5 0 6/8 3 1", {"goal": "rows"}),
    ("7 2 4/5 0 6/8 3 1", {"goal": "rows", "only": "1-4"}),
    ("1 0 2/3 4 5", {"goal": [[0, 1, 2], [3, 4, 5]]}),
    ([[1, 0, 2, 3]], {}),
    ([[1], [0], [2]], {}),
    ([[[1, 2], [3, 4]], [[5, 6], [0, 7]]], {}),
    ([[1, 2, 3], [4, "=", 5], [6, 0, 7]], {}),
    ([[3, "*", 1], ["*", 0, "*"]], {}),
    ("1 0 2/3 0 4", {}),
    ("1 0 2/1 2 1", {"goal": "1 1 1/2 2 0"}),
    ("C A/0 T", {"goal": "C A/T 0"}),
    ("RBB BBB/0 BRB//RBR BBR/RRB RRR", {}),
    ([4, 1, 0, 2, 5, 6, 3], {"puzzle": "theta0"}),
    ([1, 0, 2, 3], {"puzzle": "graph:4:1-2-3-1,3-4"}),
    ([[1, 2, 3], [4, 5, 6], [0, 8, 7]], {"puzzle": "torus:3x3"}),
]


class Forms(PackageTest):
    def test_every_form_is_the_same_board(self):
        board = Board("7 2 4/5 0 6/8 3 1")
        for form in [
            "724506831",
            "[[7, 2, 4], [5, null, 6], [8, 3, 1]]",
            [[7, 2, 4], [5, 0, 6], [8, 3, 1]],
            ((7, 2, 4), (5, None, 6), (8, 3, 1)),
            [[7.0, 2.0, 4.0], [5.0, float("nan"), 6.0], [8.0, 3.0, 1.0]],
            [["7", "2", "4"], ["5", " ", "6"], ["8", "3", "1"]],
            [7, 2, 4, 5, -1, 6, 8, 3, 1],
            board,
        ]:
            self.assertEqual(Board(form).tiles, (7, 2, 4, 5, 0, 6, 8, 3, 1), form)
            self.assertEqual({Board(form)}, {board})

    def test_the_shape_is_that_of_the_lists(self):
        for lists, puzzle, shape in [
            ([[1, 2, 3], [4, 5, 0]], "3x2", (2, 3)),
            ([[1, 2, 3, 0]], "4x1", (1, 4)),
            ([[0, 1, 2], [3, 4, 5], [6, 7, 8]], "3x3", (3, 3)),
            ([[[1, 2, 3], [4, 5, 6]], [[7, 8, 9], [10, 11, 0]]], "3x2x2", (2, 2, 3)),
        ]:
            board = Board(lists)
            self.assertEqual((board.puzzle, board.shape), (puzzle, shape))
            self.assertEqual((board.tolist(), list(board), board[-1]), (lists, lists, lists[-1]))

    def test_every_kind_keeps_its_problem(self):
        for form, keywords in KINDS:
            with self.subTest(form=form, **keywords):
                board = Board(form, **keywords)
                solution = fifteen.solve(form, **keywords)
                self.assertFalse(board.solved)
                self.assertTrue(fifteen.apply(board, solution.moves).solved)
                for again in eval(repr(board)), pickle.loads(pickle.dumps(board)), copy.copy(board):
                    self.assertEqual((again, again.goal), (board, board.goal))
                    self.assertEqual(fifteen.solve(again).length, solution.length)
                self.assertEqual(list(fifteen.distances([board] * 2)), [solution.length] * 2)

    def test_what_was_inferred_is_told(self):
        self.assertEqual(Board([[1, 2], [4, 3]]).note, "the highest number is the blank")
        self.assertIsNone(Board([[1, 2], [0, 3]]).note)

    def test_a_bad_one_names_its_cause(self):
        loop = []
        loop.append(loop)
        for board, exception, cause in [
            (None, TypeError, "not NoneType"),
            (b"1 2/3 0", TypeError, "not bytes"),
            ({1, 2, 3, 0}, TypeError, "not set"),
            ([Board("1 2/3 0")], TypeError, "one board, not a list"),
            ([[True, 2], [3, 0]], TypeError, r"board\[0\]\[0\] .* not bool"),
            ([[1, 2], [3j, 0]], TypeError, r"board\[1\]\[0\] .* not complex"),
            ([[1, 2], [3.5, 0]], InputError, "3.5, which is not a whole number"),
            ([[1, 2], [-3, 0]], InputError, r"board\[1\]\[0\] is negative"),
            ([[1, 2], [2**32 + 3, 0]], InputError, "too high"),
            ([[1, 2], [10**5000, 0]], InputError, "too high"),
            ([[1, 2], [float("inf"), 0]], InputError, "too high"),
            ([[1, 2, 3], [4, 0]], InputError, r"ragged: board\[1\] has length 2, not 3"),
            ([[1, 2], 3], InputError, "ragged"),
            ([1, [2], 3, 0], InputError, "ragged"),
            ([[1, "2/3"], [4, 0]], InputError, "not one tile"),
            ([[]], InputError, "no cells"),
            ([[123], [456], [780]], InputError, "3 cells"),
            ([3, 7, 2, 4, 5, 0, 6, 8, 3, 1], InputError, "one too many"),
            ([1, 2, 3, 4, 5, 0], InputError, "give puzzle="),
            ([[1, 1], [3, 0]], InputError, "1 appears twice"),
            ("1 2/3 0\0 4", InputError, "NUL"),
            ("1 2/3 \ud800", InputError, "not a tile"),
            ("1 2/3 0\n1 2/0 3", InputError, "one board was expected"),
            ("", InputError, "no board"),
            ([[0] * 10**5] * 10**5, UnsupportedError, "1,000,000 cells"),
            (loop, UnsupportedError, "19 dimensions"),
        ]:
            with self.subTest(cause), self.assertRaisesRegex(exception, cause):
                Board(board)

    def test_a_file_of_boards(self):
        boards = fifteen.read_boards("start,target\n1 0 2/3 4 5,first\n1 2/0 3,last\n")
        self.assertEqual(
            [(each.puzzle, each.goal) for each in boards], [("3x2", "first"), ("2x2", "last")]
        )
        with self.assertRaisesRegex(InputError, "line 3: 1 appears twice") as caught:
            fifteen.read_boards("1 2/3 0\n\n1 1/3 0\n")
        self.assertEqual(caught.exception.index, 1)


class Scrambles(PackageTest):
    def test_a_seed_gives_the_boards_of_the_command(self):
        self.assertEqual(
            [str(each) for each in fifteen.scramble("3x3", count=2, seed=7)],
            ["6 5 1/2 4 8/0 3 7", "7 8 2/5 0 6/3 1 4"],
        )
        self.assertNotEqual(fifteen.scramble("5x5"), fifteen.scramble("5x5"))

    def test_distances(self):
        for distance, allowed in [(9, {9}), ((4, 6), {4, 5, 6}), (range(4, 6), {4, 5})]:
            boards = fifteen.scramble("3x2", 40, seed=1, distance=distance)
            self.assertEqual({SIX[board.tiles] for board in boards}, allowed)

    def test_other_options(self):
        self.assertFalse(
            {each.tiles for each in fifteen.scramble("3x2", 20, unsolvable=True)} & set(SIX)
        )
        self.assertEqual(fifteen.scramble("3x2", blanks=2)[0].tiles.count(0), 2)
        self.assertLess(fifteen.solve(fifteen.scramble("3x3", level="easy")[0]).length, 8)
        self.assertEqual(fifteen.scramble("3x3", 0), [])

    def test_a_board_is_solved_for_the_goal_that_it_was_dealt_for(self):
        (board,) = fifteen.scramble("3x3", goal="first", method="walk")
        self.assertEqual(fifteen.solve(board).boards()[-1], fifteen.goal("3x3", "first"))


class Pictures(PackageTest):
    def test_a_board_draws_its_tiles(self):
        picture = ElementTree.fromstring(Board("3 1/0 2")._repr_svg_())
        self.assertEqual(sorted(text.text for text in picture.iter(f"{SVG}text")), ["1", "2", "3"])

    def test_a_solution_moves_the_tiles_that_slide(self):
        picture = ElementTree.fromstring(fifteen.solve("1 2 3/0 5 6/4 7 8")._repr_svg_())
        moving = [
            g for g in picture.iter(f"{SVG}g") if g.find(f"{SVG}animateTransform") is not None
        ]
        self.assertEqual({g.findtext(f"{SVG}text") for g in moving} - {None}, {"4", "7", "8"})

    def test_a_label_is_not_drawn_as_markup(self):
        board = Board("<script>go()</script>: 1 2/0 3")
        self.assertNotIn("script", board._repr_svg_() + fifteen.solve(board)._repr_svg_())

    def test_what_is_too_large_is_left_to_its_text(self):
        solution = fifteen.solve(fifteen.scramble("30x30", seed=1)[0], method="greedy")
        self.assertIsNone(solution._repr_svg_())
        self.assertRaises(UnsupportedError, solution.svg)
