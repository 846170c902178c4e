"""Checking, solving, analysis, moves, explanations, groups and Nim, against brute force."""

import functools
import itertools
import math
import operator
import pickle

import fifteen
from fifteen import InputError, UnsolvableError

from python_support import ENDLESS, SCRATCH, SIX, PackageTest, best_in_six, replay, rows_of

BOARD, GOAL = "7 2 4/5 0 6/8 3 1", "1 2 3/4 5 6/7 8 0"
NEAR = "1 2 3/0 5 6/4 7 8"


class Solving(PackageTest):
    def test_every_small_board_is_checked(self):
        for tiles in itertools.permutations(range(6)):
            self.assertEqual(bool(fifteen.check(rows_of(tiles))), tiles in SIX)

    def test_every_small_board_is_solved(self):
        solutions = fifteen.solve_many(map(rows_of, SIX))
        for (tiles, distance), solution in zip(SIX.items(), solutions):
            self.assertEqual(solution.board.tiles, tiles)
            self.assertEqual(replay(str(solution.board), solution.moves), ("1 2 3/4 5 0", distance))
            self.assertEqual((solution.length, solution.optimal), (distance, True))
        self.assertEqual(len(solutions), 360)

    def test_each_method_and_notation(self):
        for method in "auto manhattan greedy rows cycles idastar astar".split():
            for notation in "tile", "blank", "numbers", "cells":
                solution = fifteen.solve(BOARD, method=method, notation=notation)
                self.assertEqual(replay(BOARD, solution.moves, notation), (GOAL, solution.length))
                self.assertEqual(str(solution.boards()[-1]), GOAL)
                self.assertEqual(solution.expanded is not None, method.endswith("star"))

    def test_other_options(self):
        every = fifteen.solve("0 3/2 1", all=True).solutions
        self.assertEqual([replay("0 3/2 1", each) for each in set(every)], [("1 2/3 0", 6)] * 2)
        self.assertEqual(fifteen.solve(NEAR, metric="mtm").length, 2)
        self.assertEqual(fifteen.solve(NEAR, tables="none").tables, "none")
        nodes = [fifteen.solve(NEAR, method="astar", heuristic=h).nodes for h in ("none", None)]
        self.assertGreater(*nodes)
        fifteen.solve(NEAR, checkpoint=SCRATCH / "checkpoint")
        self.assertRaises(InputError, fifteen.solve, BOARD, checkpoint=SCRATCH / "checkpoint")

    def test_an_unsolvable_board_raises_its_verdict(self):
        for function in fifteen.solve, fifteen.analyse, fifteen.lesson:
            with self.assertRaisesRegex(UnsolvableError, "cannot reach") as caught:
                function("2 1/3 0")
            self.assertEqual(caught.exception.verdict.repair, (1, 2))

    def test_a_limit_is_an_error_only_if_a_proof_was_demanded(self):
        solution = fifteen.solve(ENDLESS["board"], time=0)
        self.assertFalse(solution.optimal)
        self.assertEqual(replay(ENDLESS["board"], solution.moves)[1], solution.length)
        self.assertIsNone(fifteen.analyse(ENDLESS["board"], time=0).distance)
        for function in fifteen.solve, fifteen.analyse:
            with self.assertRaises(fifteen.TimeLimitError) as caught:
                function(ENDLESS["board"], optimal=True, time=0.01)
            self.assertGreater(caught.exception.lower_bound, 150)
        with self.assertRaisesRegex(fifteen.TimeLimitError, "board 1: "):
            fifteen.solve_many([fifteen.goal("6x6"), ENDLESS["board"]], optimal=True, time=0.1)
        with self.assertRaises(fifteen.MemoryLimitError):
            fifteen.solve(ENDLESS["board"], method="astar", memory=10**6)

    def test_analysis(self):
        for tiles in list(SIX)[::9]:
            analysis = fifteen.analyse(rows_of(tiles))
            self.assertEqual(
                (analysis.distance, analysis.best_moves), (SIX[tiles], best_in_six(tiles))
            )
        analysis = fifteen.analyse(NEAR, "LRULRL2")
        self.assertEqual(analysis.distances, [3, 4, 3, 2, 1, 2, 1, 0])
        self.assertEqual((analysis.mistakes, analysis.better_moves), ([1, 5], ["U", "L"]))


class MovesAndExplanations(PackageTest):
    def test_moves_in_each_form(self):
        for moves in "UL2", "4 7 8", [4, 7, 8], ["U", "L", "L"], "7-4 8-7 9-8":
            self.assertEqual(str(fifteen.apply(NEAR, moves)), GOAL)
            self.assertEqual(fifteen.count_moves(moves, board=NEAR, metric="mtm"), 2)
            self.assertEqual(
                str(fifteen.apply(GOAL, fifteen.invert_moves(moves, board=NEAR))), NEAR
            )
        self.assertRaisesRegex(InputError, "move 2", fifteen.apply, NEAR, "UU")
        self.assertRaisesRegex(InputError, "board=", fifteen.count_moves, "4 7 8", metric="mtm")

    def test_pieces_of_moves_remember_their_notation(self):
        moves = fifteen.convert_moves("UL2", "blank")
        self.assertEqual(str(fifteen.apply(NEAR, moves[:1])), "1 2 3/4 5 6/0 7 8")
        for same in moves[:1] + moves[1:], "" + moves, moves + "", list(moves), moves.split():
            self.assertEqual(str(fifteen.apply(NEAR, same)), GOAL)
        stages = fifteen.lesson(BOARD, notation="blank").stages
        self.assertTrue(fifteen.apply(BOARD, (stage.moves for stage in stages)).solved)
        other = fifteen.invert_moves("L")
        self.assertEqual(moves + " then " + other, "drr then R")
        for mixed in moves + other, [moves, other]:
            self.assertRaisesRegex(InputError, "mix the notations", fifteen.apply, NEAR, mixed)

    def test_a_message_advises_no_option_of_the_command(self):
        self.assertRaisesRegex(InputError, r"\(0b011\)$", fifteen.nim, "011 100")

    def test_moves_remember_their_notation(self):
        moves = pickle.loads(pickle.dumps(fifteen.convert_moves("UL2", "blank")))
        self.assertEqual((moves, str(fifteen.apply(NEAR, moves))), ("drr", GOAL))

    def test_a_trace_and_a_shortening(self):
        moves = fifteen.solve(BOARD, method="rows", notation="blank").moves
        replayed = [replay(BOARD, moves[:count], "blank")[0] for count in range(len(moves) + 1)]
        self.assertEqual(list(map(str, fifteen.trace(BOARD, moves))), replayed)
        shorter = fifteen.shorten(BOARD, moves)
        self.assertEqual(replay(BOARD, shorter.moves, "blank"), (GOAL, 20))
        self.assertEqual((shorter.length, shorter.original_length), (20, len(moves)))

    def test_proofs(self):
        for method in "permutation", "inversions", "snake", "cycles":
            explanation = fifteen.explain(BOARD, method=method)
            self.assertEqual((explanation.solvable, explanation.inversions), (True, 16))
            self.assertNotIn("None", str(explanation))
            for step in explanation.steps:
                self.assertIn(step.title, str(explanation))
                for item in step.items:
                    self.assertIn(item.value or "", str(explanation))
            self.assertFalse(fifteen.explain("2 1 3/4 5 6/7 8 0", method=method).solvable)

    def test_a_lessons_stages_lead_to_the_goal(self):
        for method in "rows", "cycles":
            board = BOARD
            for stage in fifteen.lesson(BOARD, method=method).stages:
                board = replay(board, stage.moves)[0]
                self.assertEqual(str(stage.board), board)
            self.assertEqual(board, GOAL)


class Groups(PackageTest):
    def test_a_puzzles_group(self):
        group = fifteen.group("3x2")
        self.assertEqual((group.name, group.order, group.states, group.classes), ("A5", 60, 360, 2))
        for images in itertools.permutations(range(1, 6)):
            self.assertEqual(images in group, (*images, 0) in SIX)
        for generator in group.generators():
            board = fifteen.permutation(generator.cycles).board("3x2")
            self.assertEqual(replay("1 2 3/4 5 0", generator.moves)[0], str(board))

    def test_large_orders_are_exact(self):
        self.assertTrue(fifteen.group("50x50").order == math.factorial(2499) // 2)
        group = fifteen.group("101x101")
        self.assertIn("A10200", repr(group))
        self.assertRaisesRegex(OverflowError, "10200!/2", lambda: group.order)

    def test_generated_and_named_groups(self):
        generated = fifteen.group(["(1 2 3)", [1, 3, 4, 2]])
        self.assertEqual(sorted(generated.elements()), sorted(fifteen.group("A4").elements()))
        self.assertEqual(len(set(generated.elements())), 12)
        self.assertRaisesRegex(InputError, "generator 1: ", fifteen.group, ["(1 2)", "(1 1"])

    def test_a_products_direction(self):
        self.assertEqual(fifteen.permutation("(1 2)(2 3)").images, (2, 3, 1))
        self.assertEqual(
            fifteen.permutation("(1 2)(2 3)", direction="left-to-right").images, (3, 1, 2)
        )


class Nim(PackageTest):
    def test_every_small_position(self):
        for heaps in itertools.product(range(4), range(5), range(3)):
            after = [
                (*heaps[:i], left, *heaps[i + 1 :]) for i in range(3) for left in range(heaps[i])
            ]
            winning = {each for each in after if not functools.reduce(operator.xor, each)}
            analysis = fifteen.nim(heaps)
            self.assertEqual((analysis.heaps, set(analysis.winning_moves)), (heaps, winning))
            self.assertEqual(analysis.winner, "first" if winning else "second")

    def test_heaps_of_any_size(self):
        huge = 10**9000
        self.assertTrue(fifteen.nim([huge, 5]).nim_sum == huge ^ 5)
        self.assertEqual(fifteen.nim([]).winner, "second")
        self.assertRaises(fifteen.UnsupportedError, fifteen.nim, [10**10001])
        self.assertRaisesRegex(InputError, r"heaps\[1\] is negative", fifteen.nim, [1, -2])

    def test_other_rules_and_text(self):
        self.assertEqual(fifteen.nim("1 1", rules="misere").winner, "first")
        self.assertEqual(fifteen.nim([8], rules="subtract:1,2,3").winner, "second")
        self.assertTrue(fifteen.nim([1, 1, 1], most_moves=2).truncated)


class Pickling(PackageTest):
    def test_results(self):
        functions = fifteen.check, fifteen.solve, fifteen.analyse, fifteen.explain, fifteen.lesson
        others = fifteen.nim([1, 2]), fifteen.permutation("(1 2)"), fifteen.shorten(NEAR, "LRU")
        for result in [*(function(NEAR) for function in functions), *others]:
            self.assertEqual(pickle.loads(pickle.dumps(result)), result)
        self.assertIn("(1 2 3)", pickle.loads(pickle.dumps(fifteen.group("3x3"))))

    def test_errors(self):
        with self.assertRaises(UnsolvableError) as caught:
            fifteen.solve_many([NEAR, "2 1/3 0"])
        again = pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual((again.index, again.verdict.repair), (1, (1, 2)))
        self.assertEqual(str(again), str(caught.exception))
