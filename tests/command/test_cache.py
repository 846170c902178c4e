"""Whatever befalls the cache, the answer is right."""

import hashlib
import os
import resource
import shutil

from support import CommandTest

BOARD, LENGTH = "0 11 10/9 8 7/6 5 4/3 1 2", 49
NAME = "3x4-0fc0-003f.table"


class Cache(CommandTest):
    def setUp(self):
        self.cache = self.scratch / "cache"
        shutil.rmtree(self.cache, ignore_errors=True)

    def solve(self, **options):
        """Checks the answer, and returns the notes."""
        result = self.fifteen("solve", BOARD, **options)
        self.assertIn(f"{LENGTH} moves, shortest", result.stdout)
        return result.stderr

    def stored(self):
        return {path.name: path.read_bytes() for path in self.cache.iterdir()}

    def test_the_first_run_builds_and_says_so_and_the_second_does_not(self):
        self.assertIn("building the 5-6 tables", self.solve())
        self.assertEqual(self.solve(), "")

    def test_every_kind_of_damage_is_named_and_mended(self):
        self.solve()
        sound = self.stored()
        good = sound[NAME]
        other = next(data for name, data in sound.items() if name != NAME)
        for cause, content in [
            ("cut short", b""),
            ("cut short", good[:20]),
            ("cut short", good[:-1]),
            ("too long", good + b"\0"),
            ("not a table", bytes(len(good))),
            ("version", good[:8] + b"\2" + good[9:]),
            ("does not match", other),
            ("checksum", good[:-9] + bytes([good[-9] ^ 4]) + good[-8:]),
            ("checksum", good[:48] + bytes(len(good) - 48)),
        ]:
            with self.subTest(cause):
                (self.cache / NAME).write_bytes(content)
                self.assertIn(cause, self.solve())
                self.assertEqual(self.stored(), sound)

    def test_something_else_in_a_tables_place(self):
        for make in [os.mkdir, os.mkfifo]:
            shutil.rmtree(self.cache, ignore_errors=True)
            self.cache.mkdir()
            make(self.cache / NAME)
            self.solve()

    def test_a_half_written_table_is_cleared_away(self):
        self.cache.mkdir()
        partial = self.cache / f"{NAME}.partial-1-0"
        partial.write_bytes(b"fifteenT")
        self.solve()
        self.assertFalse(partial.exists())

    def test_processes_building_at_once(self):
        processes = [self.start("solve", BOARD) for _ in range(4)]
        for process in processes:
            self.assertIn(f"{LENGTH} moves, shortest", self.finish(process).stdout)
        records = self.records("tables", "verify")
        self.assertEqual({record["state"] for record in records}, {"sound"})
        self.assertEqual(len(records), len(self.stored()))

    def test_a_full_disk(self):
        def fill():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        self.assertIn("cannot store", self.solve(preexec_fn=fill))
        self.fifteen("tables", "build", "3x4", preexec_fn=fill, code=4)
        self.assertEqual(self.stored(), {})

    def test_nothing_past_256_megabytes_is_stored_unasked(self):
        self.cache.mkdir()
        with open(self.cache / "4x4-ff00-00ff.table", "wb") as sparse:
            sparse.truncate(256_000_000)
        self.assertIn("256 MB", self.solve())
        self.assertFalse((self.cache / NAME).exists())
        self.fifteen("tables", "build", "3x4")
        self.assertTrue((self.cache / NAME).exists())

    def test_a_search_with_a_checkpoint_stores_past_that_and_says_so(self):
        self.cache.mkdir()
        with open(self.cache / "4x4-ff00-00ff.table", "wb") as sparse:
            sparse.truncate(256_000_000)
        notes = self.fifteen("solve", "--checkpoint", "saved", BOARD).stderr
        self.assertEqual(notes.count("fifteen tables remove"), 1)
        self.assertTrue((self.cache / NAME).exists())

    def test_one_set_serves_the_goals_last_and_first_either_way_round(self):
        self.fifteen("tables", "build", "3x4")
        for goal, board in [
            ("first", "1 0 2/3 4 5/6 7 8/9 10 11"),
            ("last", "1 2 3 4/5 6 7 8/9 10 0 11"),
        ]:
            self.assertEqual(self.fifteen("solve", "--goal", goal, board).stderr, "")

    def test_format_version_1_is_written_byte_for_byte(self):
        self.fifteen("tables", "build", "3x4")
        digest = hashlib.sha256((self.cache / NAME).read_bytes()).hexdigest()
        self.assertEqual(digest[:16], "5a74735f6e00678f")
