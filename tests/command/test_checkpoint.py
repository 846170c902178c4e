"""solve --checkpoint."""

import os
import shutil
import signal
import time
from random import Random

from checkpoint_support import ENDLESS, SLOW, SLOW_LENGTH, await_work, read_checkpoint
from support import INTERRUPTED, PATIENCE, ROOT, CommandTest, format_board, random_board, replay

EASY = "8 6 7/2 5 4/3 0 1"
FAIR = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"
PLAIN = ["--optimal", "--tables", "none", "--threads", "1"]


class CheckpointTest(CommandTest):
    def setUp(self):
        self.path = self.scratch / self.id()
        self.solve = ["solve", "--checkpoint", self.path.name]


class Resuming(CheckpointTest):
    def test_a_killed_search_goes_on_from_where_it_was_saved(self):
        nodes = 0
        for threads in ["1", "2"]:
            process = self.start(*self.solve, "--tables", "none", "--threads", threads, ENDLESS)
            await_work(self.path, process, nodes=nodes + 1)
            process.kill()
            process.wait()
            (saved,) = read_checkpoint(self.path)
            nodes = saved.nodes
        record = self.record(*self.solve, "--tables", "none", "--time", "0", ENDLESS)
        self.assertEqual((record["lower_bound"], record["nodes"]), (saved.bound, saved.nodes))
        self.assertGreaterEqual(record["seconds"], saved.seconds - 1e-3)

    def test_a_killed_search_ends_as_one_that_ran_through(self):
        in_pushes = ["--metric", "mtm", "--tables", "mtm-small", "--threads", "1", ENDLESS]
        for arguments in [[*PLAIN, SLOW], in_pushes]:
            self.path.unlink(missing_ok=True)
            whole = self.record("solve", *arguments)
            process = self.start(*self.solve, *arguments)
            await_work(self.path, process)
            process.kill()
            process.wait()
            resumed = self.record(*self.solve, *arguments)
            self.assertEqual({**resumed, "seconds": 0}, {**whole, "seconds": 0})
            if SLOW in arguments:
                self.assert_solves(resumed, SLOW_LENGTH)

    def test_what_is_saved_while_the_beam_goes_backward_solves_the_board(self):
        """At this effort a pass from the goal to the board takes the second million nodes."""
        board = random_board(6, 6, Random(1))
        process = self.start(*self.solve, "--threads", "1", "--effort", "12", board)
        saved = await_work(self.path, process, nodes=10**6)
        process.kill()
        process.wait()
        moves = "".join("ulrd"[direction] for direction in saved.solutions[0])
        self.assertEqual(replay(board, moves, "blank")[0], format_board([*range(1, 36), 0], 6))

    def test_the_tables_in_use_are_saved_with_the_search(self):
        process = self.start(*self.solve, "--tables", "6-6-3", ENDLESS)
        self.assertEqual(await_work(self.path, process).tables, "6-6-3")

    def test_it_is_saved_on_a_signal_and_at_the_time_limit(self):
        record = self.record(*self.solve, *PLAIN, "--time", "0.05", ENDLESS, code=3)
        (saved,) = read_checkpoint(self.path)
        self.assertEqual((saved.finished, saved.bound), (0, record["lower_bound"]))
        for ending, code in [(signal.SIGINT, INTERRUPTED), (signal.SIGTERM, 130)]:
            process = self.start(*self.solve, *PLAIN, ENDLESS)
            before = await_work(self.path, process, nodes=saved.nodes + 1)
            process.send_signal(ending)
            self.assertIn("lower bound", self.finish(process, code).stdout)
            (saved,) = read_checkpoint(self.path)
            self.assertGreater(saved.seconds, before.seconds)

    def test_a_batch_solves_no_board_twice_and_prints_them_all(self):
        large = random_board(6, 6, Random(1))
        boards = [EASY, "1 2 3/4 5 6/8 7 0", "1 1/2 0", large, ENDLESS, "1 2/0 3"]
        arguments = [*self.solve, "--tables", "none", "--time", "0.3"]
        arguments.append(self.write("boards.txt", "\n\n".join(boards)))
        first = self.records(*arguments, code=2)
        finished = [board and board.finished for board in read_checkpoint(self.path)]
        self.assertEqual(finished, [1, None, 1, 0, 1])
        second = self.records(*arguments, code=2)
        self.assertGreater(second[4]["seconds"], first[4]["seconds"] + 0.2)
        for before, after in zip(first[:4] + first[5:], second[:4] + second[5:], strict=True):
            self.assertAlmostEqual(before.pop("seconds", 0), after.pop("seconds", 0), 4)
            self.assertEqual(before, after)
        self.assert_refused(["1" if word == "0.3" else word for word in arguments], "another time")

    def test_input_that_comes_in_many_pieces_is_one_batch(self):
        boards = "1 2/0 3\n" * 9000
        self.assertEqual(len(self.records(*self.solve, input=boards)), 9000)
        self.assertEqual(len(read_checkpoint(self.path)), 9000)

    def test_a_link_is_written_through_and_permissions_are_kept(self):
        target = self.scratch / "elsewhere"
        self.path.symlink_to(target.name)
        self.fifteen(*self.solve, *PLAIN, "--time", "0", FAIR, code=3)
        target.chmod(0o600)
        self.fifteen(*self.solve, *PLAIN, FAIR)
        self.assertTrue(self.path.is_symlink() and read_checkpoint(target)[0].finished)
        self.assertEqual(target.stat().st_mode & 0o777, 0o600)

    def test_a_lesson_is_whole_the_second_time(self):
        first, second = (self.record(*self.solve, "--explain", FAIR) for _ in range(2))
        self.assertEqual(first["stages"], second["stages"])

    def test_a_checkpoint_of_version_1_still_resumes(self):
        """It holds a board that is finished, one that is half searched, and one not yet begun."""
        shutil.copy(ROOT / "tests" / "fixtures" / "checkpoint-1", self.path)
        done, half, fresh = read_checkpoint(self.path)
        self.assertTrue(done.finished and not fresh)
        self.assertEqual({unit.nodes is None for unit in half.units}, {False, True})
        boards = self.write("boards.txt", f"{EASY}\n{FAIR}\n1 2 3/4 5 6/0 7 8\n")
        records = self.records(*self.solve, "--optimal", "--tables", "none", boards)
        for record, length in zip(records, [31, 52, 2], strict=True):
            self.assert_solves(record, length)
        self.assertEqual((records[0]["nodes"], records[0]["tables"]), (done.nodes, done.tables))


class Refusing(CheckpointTest):
    def assert_left_alone(self, arguments, phrase):
        before = self.path.read_bytes()
        self.assert_refused([*self.solve, *arguments], self.path.name, phrase)
        self.assertEqual(self.path.read_bytes(), before)

    def test_a_checkpoint_for_other_work(self):
        self.fifteen(*self.solve, EASY)
        self.assert_left_alone(["6 4 7/8 5 0/3 2 1"], "another board")
        self.assert_left_alone([self.write("two.txt", f"1 1/2 0\n{EASY}\n{EASY}\n")], "number of")
        self.assert_left_alone(["--goal", "first", EASY], "another goal")
        self.assert_left_alone(["--method", "manhattan", EASY], "another method")
        self.assert_left_alone(["--metric", "mtm", EASY], "another metric")
        self.assert_left_alone(["--all", EASY], '"all"')
        self.assert_left_alone(["--optimal", EASY], '"optimal"')
        self.fifteen(*self.solve, "--threads", "2", "--time", "9", "--notation", "blank", EASY)

    def test_a_damaged_checkpoint_or_another_file(self):
        self.fifteen(*self.solve, EASY)
        sound = self.path.read_bytes()
        for place in range(19, len(sound), 9):
            flipped = sound[:place] + bytes([sound[place] ^ 1]) + sound[place + 1 :]
            for damaged in [sound[:place], flipped]:
                self.path.write_bytes(damaged)
                self.assert_left_alone([EASY], "damaged or cut short")
        for other, phrase in [(b"", "is empty"), (EASY.encode() * 9, "is not a checkpoint")]:
            self.path.write_bytes(other)
            self.assert_left_alone([EASY], phrase)

    def test_a_checkpoint_that_is_in_use_under_any_name(self):
        arguments = [*PLAIN, ENDLESS]
        first = self.start(*self.solve, *arguments)
        saved = await_work(self.path, first)
        (self.scratch / "symbolic").symlink_to(self.path.name)
        os.link(self.path, self.scratch / "hard")
        await_work(self.path, first, nodes=saved.nodes + 1)
        for name in [self.path.name, str(self.path), "symbolic", "hard"]:
            self.assert_refused(["solve", "--checkpoint", name, *arguments], name, "in use")
        first.kill()
        first.wait()
        record = self.record(*self.solve, *arguments, "--time", "0", code=3)
        self.assertGreater(record["nodes"], saved.nodes)

    def test_one_of_many_that_start_at_once_makes_the_checkpoint(self):
        rivals = [self.start(*self.solve, *PLAIN, ENDLESS) for _ in range(5)]
        deadline = time.monotonic() + PATIENCE
        while len(running := [rival for rival in rivals if rival.poll() is None]) > 1:
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)
        (winner,) = running
        await_work(self.path, winner)
        winner.kill()
        for rival in set(rivals) - {winner}:
            self.assertIn("in use", self.finish(rival, 2).stderr)

    def test_what_is_no_plain_file(self):
        os.mkfifo(self.path)
        for name in [self.path.name, "."]:
            self.assert_refused(["solve", "--checkpoint", name, EASY], "not a plain file")

    def test_a_place_that_cannot_be_written_is_named_before_the_search(self):
        result = self.fifteen("solve", "--checkpoint", "missing/file", *PLAIN, ENDLESS, code=4)
        self.assertIn("cannot write the checkpoint missing/file", result.stderr)
