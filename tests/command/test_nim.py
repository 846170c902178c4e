"""fifteen nim: known answers, large positions and explanations."""

import functools
import json
import math
import operator
import random
import signal
import sys

from support import INTERRUPTED, CommandTest

if hasattr(sys, "set_int_max_str_digits"):
    sys.set_int_max_str_digits(0)

# Kayles from heap 72 on, as Guy and Smith published it.
KAYLES_CYCLE = [4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7]


def nim_sum(heaps):
    return functools.reduce(operator.xor, heaps, 0)


def numbers(position):
    return [int(heap) for heap in position.split()]


def spelled(heaps):
    return " ".join(map(str, heaps))


def wythoff_pair(n):
    smaller = (n + math.isqrt(5 * n * n)) // 2
    return smaller, smaller + n


class NimTest(CommandTest):
    def nim(self, heaps, rules="normal", *options, **more):
        return self.record("nim", "--rules", rules, *options, "-", input=heaps, **more)

    def prose(self, line):
        """The output of a command line, with white space evened out."""
        return " ".join(self.fifteen("nim", *line.split()).stdout.split())


class KnownAnswers(NimTest):
    def test_the_record(self):
        self.assertEqual(
            self.record("nim", "3", "4", "5"),
            {
                "rules": "normal",
                "position": "3 4 5",
                "winner": "first",
                "nim_sum": "2",
                "winning_moves": ["1 4 5"],
                "truncated": False,
            },
        )

    def test_positions(self):
        for heaps, rules, winner, moves in [
            ("6 2 3", "normal", "first", ["1 2 3"]),
            ("5 2 3", "normal", "first", ["1 2 3"]),
            ("3 4 1", "normal", "first", ["3 2 1"]),
            ("2 4 4", "normal", "first", ["0 4 4"]),
            ("3 4 5", "misere", "first", ["1 4 5"]),
            ("1 1 1", "normal", "first", ["0 1 1", "1 0 1", "1 1 0"]),
            ("1 1 1", "misere", "second", []),
            ("2 1 1 1 1 1", "misere", "first", ["0 1 1 1 1 1"]),
            ("4", "subtract:2,3", "first", ["1"]),
        ]:
            record = self.nim(heaps, rules)
            self.assertEqual((record["winner"], record["winning_moves"]), (winner, moves), heaps)

    def test_binary(self):
        self.assertEqual(self.nim("0b11011011")["position"], "219")
        self.assertIn("heap 1 219 1 1 0 1 1 0 1 1 ones", self.prose("--explain 219"))
        self.assertEqual(self.nim("0b101101 0b00111")["nim_sum"], str(0b101010))
        self.assertEqual(self.nim("0b10111 0b1110 0b111")["nim_sum"], str(0b11110))

    def test_wythoffs_pairs_that_floating_point_gets_wrong(self):
        for n, smaller in [(102334155, 165580140), (10**18, 1618033988749894848)]:
            self.assertEqual(self.nim(f"{smaller} {smaller + n}", "wythoff")["winner"], "second")
            moves = self.nim(f"{smaller + 1} {smaller + n + 1}", "wythoff")["winning_moves"]
            self.assertIn(f"{smaller} {smaller + n}", moves)

    def test_the_empty_position_is_a_finished_game(self):
        for rules in ["normal", "misere", "subtract:1", "kayles", "moore:2", "wythoff"]:
            record = self.record("nim", "--rules", rules, "--explain", input="")
            winner = "first" if rules == "misere" else "second"
            self.assertEqual(
                [record[key] for key in ("position", "winner", "nim_sum", "winning_moves")],
                ["", winner, "0", []],
            )
        self.assertIn("The game is over", self.prose("0 0"))

    def test_moves_in_words(self):
        for line, words in [
            ("3 4 5", "take 2 from heap 1 (3 → 1), leaving 1 4 5"),
            ("--rules kayles 5", "take 1 from heap 1 and split it (5 → 2 + 2), leaving 2 2"),
            ("--rules octal:4.0 2", "split heap 1 (2 → 1 + 1), leaving 1 1"),
            ("--rules moore:2 1 2", "take 1 from heap 1 (1 → 0) and 2 from heap 2 (2 → 0)"),
            ("1 2 3", "The second player wins"),
        ]:
            self.assertIn(words, self.prose(line))


class Periods(NimTest):
    def test_games_by_name(self):
        for name, code, period, start in [
            ("kayles", "0.77", 12, 71),
            ("octal:.770", "0.77", 12, 71),
            ("dawson", "0.137", 34, 52),
            ("Dawson's chess", "0.137", 34, 52),
            ("dawsons-kayles", "0.07", 34, 53),
        ]:
            record = self.record("nim", "--rules", name, "--period")
            self.assertEqual(
                (record["rules"], record["period"], record["preperiod"]),
                ("octal:" + code, period, start),
            )

    def test_a_table_and_a_position_share_a_record(self):
        record = self.nim("73", "kayles", "--period", "--table", "1007")
        self.assertEqual(record["values"][72:], KAYLES_CYCLE * 78)
        self.assertEqual((record["period"], record["nim_sum"]), (12, "1"))

    def test_no_period_is_claimed_when_time_or_memory_runs_out(self):
        for code, limit in [("0.6", "--time=0.1"), ("0.007", "--time=0"), ("0.6", "--memory=9kB")]:
            record = self.record("nim", "--rules", "octal:" + code, "--period", limit, code=3)
            self.assertEqual(set(record), {"rules", "searched"})
            self.assertGreater(record["searched"], 0)
        text = self.fifteen("nim", "--rules", "octal:0.6", "--period", "--time=0", code=3).stdout
        self.assertRegex(text, r"No period .* first \d+ heaps")

    def test_a_limit_on_the_period_costs_neither_the_table_nor_the_winner(self):
        arguments = ["nim", "--rules", "octal:0.6", "--table", "9", "3", "4"]
        whole = self.record(*arguments)
        limited = self.record(*arguments, "--period", "--time=0", code=3)
        self.assertEqual(limited, {**whole, "searched": limited["searched"]})
        self.assertEqual(whole["values"], [0, 0, 1, 2, 0, 1, 2, 3, 1, 2])

    def test_without_a_period_only_small_heaps_are_answered(self):
        self.assertEqual(self.nim("2000 2000", "octal:0.6")["winner"], "second")
        record = self.nim(str(10**30), "octal:0.6", "--time=0.1", code=3)
        self.assertEqual(set(record), {"rules", "file", "position", "searched"})


class LargePositions(NimTest):
    def test_nim_with_ten_thousand_digits(self):
        generator = random.Random(1)
        heaps = [generator.randrange(10**10000) for _ in range(4)] + [10**10000 - 1, 7]
        total = nim_sum(heaps)
        moves = [
            spelled(heaps[:i] + [heap ^ total] + heaps[i + 1 :])
            for i, heap in enumerate(heaps)
            if heap ^ total < heap
        ]
        for text in spelled(heaps), spelled(map(bin, heaps)):
            record = self.nim(text, "normal", "--explain")
            self.assertEqual((record["nim_sum"], record["winning_moves"]), (str(total), moves))
            self.assertLess(len(record["explanation"]), 3000)

    def test_kayles_with_huge_heaps(self):
        table = self.nim("0", "kayles", "--table", "71")["values"]

        def value(size):
            return table[size] if size < 72 else KAYLES_CYCLE[size % 12]

        for heap in 2**62 - 1, 2**62, 2**64 - 1, 2**64, 10**400 + 7:
            moves = [
                spelled([part, heap - taken - part] if part else [heap - taken])
                for taken in (1, 2)
                for part in range(2000)
                if value(part) == value(heap - taken - part)
            ]
            record = self.nim(str(heap), "kayles")
            self.assertEqual(record["nim_sum"], str(value(heap)))
            self.assertEqual((record["winning_moves"], record["truncated"]), (moves[:100], True))

    def test_moores_nim_with_huge_heaps(self):
        generator = random.Random(2)
        heaps = [generator.getrandbits(300) for _ in range(12)]
        moves = self.nim(spelled(heaps), "moore:5")["winning_moves"]
        self.assertEqual(len(set(moves)), 100)
        for left in map(numbers, moves):
            self.assertTrue(all(new <= old for new, old in zip(left, heaps)))
            self.assertLessEqual(sum(new < old for new, old in zip(left, heaps)), 5)
            for place in range(300):
                self.assertEqual(sum(heap >> place & 1 for heap in left) % 6, 0)

    def test_wythoffs_game_with_huge_heaps(self):
        smaller, larger = wythoff_pair(3 * 10**9999)
        self.assertEqual(self.nim(f"{larger} {smaller}", "wythoff")["winner"], "second")
        for heaps in (smaller + 1, larger), (smaller, larger + 5), (smaller + 9, larger + 9):
            moves = self.nim(spelled(heaps), "wythoff")["winning_moves"]
            self.assertIn(f"{smaller} {larger}", moves)
            for a, b in map(numbers, moves):
                self.assertEqual((min(a, b), max(a, b)), wythoff_pair(abs(a - b)))

    def test_a_million_heaps_and_no_more(self):
        heaps = "1 " * 999_999
        self.assertEqual(self.nim(heaps + "6")["winning_moves"], [heaps + "1"])
        self.assert_refused(["nim"], "1,000,000 heaps", input=heaps + "1 1")

    def test_the_list_stops_at_a_hundred_unless_all_are_wanted(self):
        for count, options, listed in [(100, [], 100), (102, [], 100), (102, ["--all"], 102)]:
            record = self.nim("1 " * count, "misere", *options)
            self.assertEqual(len(record["winning_moves"]), listed)
            self.assertEqual(record["truncated"], listed < count)
            text = self.prose(spelled(["--rules", "misere", *options] + [1] * count))
            self.assertEqual((text.count("take 1"), "--all" in text), (listed, listed < count))

    def test_an_endless_list_ends_cleanly_when_interrupted(self):
        process = self.start("nim", "--rules", "kayles", "--all", "--json", str(10**30))
        start = process.stdout.read(1)
        process.send_signal(signal.SIGINT)
        self.assertTrue(json.loads(start + process.stdout.read())["truncated"])
        self.assertEqual(process.wait(), INTERRUPTED)


class Explanations(NimTest):
    def assert_explains(self, line, *phrases):
        text = self.prose("--explain " + line)
        for phrase in phrases:
            self.assertIn(phrase, text)

    def test_nim(self):
        self.assert_explains(
            "6 2 3",
            "ones 1 3 1",
            "is odd",
            "top bit of the nim-sum is 2²",
            "6 ⊕ 7 = 1",
            "B³",
            "E³",
            "(6, 2, 3) ⊕ (1, 2, 3) = (7, 0, 0)",
            "7, not the 5 taken",
        )
        self.assert_explains("1 2 3", "ones 2 2", "is even", "lies in it")

    def test_where_misere_play_differs(self):
        self.assert_explains("--rules misere 3 4 5", "does not differ yet")
        self.assert_explains("--rules misere 2 1 1 1 1 1", "reduce it to 1; reduce it to 0 instead")
        self.assert_explains("--rules misere 1 1 1", "reversed", "takes the last and loses")

    def test_the_relatives(self):
        self.assert_explains("--rules kayles 5", "heap 1 5 4 1 0 0", "heaps of 2 and 2")
        self.assert_explains("--rules moore:2 3 5 6 9", "remainder 1 2 2 0", "heap 4 to 7")
        self.assert_explains("--rules wythoff 10 12", "difference is (3, 5)", "pair (10, 6)")

    def test_a_wide_table_shows_the_top_bit(self):
        self.assert_explains(f"{2**200} {2**200 + 2**100}", "columns 2¹⁰⁰ down", "nim-sum ... 1 0")
        self.assert_explains(f"{2**200} {2**200 + 1}", "down to 2⁰")
