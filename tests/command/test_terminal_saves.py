"""Games and personal bests that outlast a run of `play`."""

import re
import shutil
import signal

from support import ROOT
from terminal_support import TerminalTest, wait_until

FAR = "7 2 4/5 0 6/8 3 1"
MOVED = "7 2 4/5 6 0/8 3 1"
EASY = ["2x1", "--level", "easy"]  # Always one move from the goal.


class SavesTest(TerminalTest):
    def begin_a_game(self):
        pane = self.play(FAR)
        pane.wait("Moves")
        pane.keys("Left")
        pane.wait_for_board(MOVED)
        return pane

    def plant(self, name, text):
        self.saved.mkdir(parents=True, exist_ok=True)
        (self.saved / name).write_bytes(text)

    def win(self):
        pane = self.play(*EASY)
        pane.wait("Moves")
        pane.keys("Left")
        pane.wait("solved!.*Best known")
        return pane

    def plant_fixtures(self, **names):
        self.saved.mkdir(parents=True, exist_ok=True)
        for name, fixture in names.items():
            target = self.saved / f"{name.replace('_', '-')}.txt"
            shutil.copy(ROOT / "tests" / "fixtures" / fixture, target)

    def manage(self, *arguments, code=0):
        env = {"XDG_STATE_HOME": str(self.saved.parent)}
        return self.fifteen("play", *arguments, code=code, env=env)

    def listed(self, *arguments):
        """The first three columns of --list."""
        lines = self.manage(*arguments, "--list").stdout.splitlines()
        return [tuple(re.split("  +", line)[:3]) for line in lines]


class Saves(SavesTest):
    def test_a_puzzle_survives_being_killed(self):
        pane = self.begin_a_game()
        pane.signal(signal.SIGKILL)
        pane.wait("exit 137")
        pane = self.play()
        pane.wait(r"Moves +1.*Resumed")
        pane.wait_for_board(MOVED)
        pane.keys("u")
        pane.wait_for_board(FAR)

    def test_nim_survives_being_killed(self):
        pane = self.play("nim", "5", "9", "--opponent", "human")
        pane.wait("Player 1 to move")
        pane.keys("3", "Enter")
        pane.wait("Player 2 to move")
        pane.signal(signal.SIGKILL)
        pane.wait("exit 137")
        self.play("nim").wait(r"Player 2 to move.*A +2.*B +9")

    def test_two_runs_keep_a_game_each(self):
        first = self.begin_a_game()
        second = self.play()
        second.wait("4x4.*Another terminal")
        self.quit(second)
        self.quit(first)
        self.play().wait_for_board(MOVED)
        self.play().wait("4x4.*Resumed")

    def test_a_new_game_leaves_an_unfinished_one_alone(self):
        self.quit(self.begin_a_game())
        self.quit(self.win())
        self.play().wait_for_board(MOVED)

    def test_bests_are_kept(self):
        pane = self.win()
        pane.wait("A new personal best")
        pane.keys("u", "r")
        self.quit(pane)
        self.play().wait(r"2x1 · easy.*Your best.*Moves +0 +1.*Wins +1")

    def test_a_beaten_time_is_shown_in_full(self):
        circuit = ["Left", "Up", "Right", "Down"]
        slow = self.play("2x2", "--level", "easy", "--seed", "1")
        slow.wait("Moves")
        slow.keys(*circuit)
        slow.wait(r"Time +0:0[1-9]")
        slow.keys(*circuit * 3)
        slow.wait("solved")
        self.quit(slow)
        quick = self.play("2x2", "--level", "easy", "--seed", "1")
        quick.wait("Moves")
        quick.keys(*circuit * 4)
        quick.wait(r"was 0:\d\d\.\d")

    def test_damaged_files_are_set_aside(self):
        self.quit(self.begin_a_game())
        sound = (self.saved / "game-1.txt").read_bytes()
        forms = [sound[:-9], sound.replace(b"played 1", b"played 0"), sound + b"\0", b""]
        for number, damaged in enumerate(forms, 1):
            self.plant("game-1.txt", damaged)
            pane = self.play()
            pane.wait("4x4.*damaged file was set aside")
            self.quit(pane)
            pane.wait(f"game-1.txt.damaged-{number}")
        for number, damaged in enumerate(forms, 1):
            self.assertEqual((self.saved / f"game-1.txt.damaged-{number}").read_bytes(), damaged)

    def test_damaged_bests_are_set_aside(self):
        self.plant("records.txt", b"\xff rubbish")
        self.win().wait("A new personal best")
        self.assertEqual((self.saved / "records.txt.damaged-1").read_bytes(), b"\xff rubbish")

    def test_files_from_a_later_release_are_left_alone(self):
        files = {"game-1.txt": b"fifteen game 2\n", "records.txt": b"fifteen record list 2\n"}
        for name, text in files.items():
            self.plant(name, text)
        pane = self.win()
        self.quit(pane)
        pane.wait("later release.*records.txt.*later release.*game-1.txt")
        for name, text in files.items():
            self.assertEqual((self.saved / name).read_bytes(), text)

    def test_play_goes_on_where_nothing_can_be_written(self):
        self.saved.parent.write_text("a file, where a directory should be")
        pane = self.play(*EASY)
        pane.wait("not saved.*Cannot save")
        pane.keys("Left")
        pane.wait("solved")
        pane.keys("q")
        self.assert_ends(pane, 4)

    def test_a_full_disk_gives_exit_4_and_keeps_the_last_save(self):
        self.quit(self.begin_a_game())
        before = {path: path.read_bytes() for path in self.saved.iterdir()}
        pane = self.play(before="prlimit --fsize=20")
        pane.wait("Moves +1")
        pane.keys("u")
        pane.wait("not saved.*Moves +0")
        pane.keys("q")
        self.assert_ends(pane, 4)
        self.assertEqual({path: path.read_bytes() for path in self.saved.iterdir()}, before)

    def test_the_default_place(self):
        self.play("nim", XDG_STATE_HOME="").wait("Your move")
        self.assertTrue((self.scratch / ".local/state/fifteen/nim-1.txt").exists())

    def test_links_are_written_through_and_permissions_are_kept(self):
        self.saved.mkdir(parents=True)
        (self.saved / "game-1.txt").symlink_to("missing/disk")
        for name in ["game-2.txt", "records.txt"]:
            (self.saved / name).symlink_to(f"../{name}")
        self.quit(self.win())
        for name in ["game-2.txt", "records.txt"]:
            (self.saved.parent / name).chmod(0o600)
        self.quit(self.win())
        for name in ["game-2.txt", "records.txt"]:
            self.assertTrue((self.saved / name).is_symlink())
            self.assertEqual((self.saved.parent / name).stat().st_mode & 0o777, 0o600)
        self.assertIn("= 2 1 1", (self.saved.parent / "records.txt").read_text())

    def test_a_file_that_is_removed_or_replaced_during_play_costs_no_game(self):
        pane = self.begin_a_game()
        shutil.rmtree(self.saved)
        pane.keys("u")
        pane.wait_for_board(FAR)
        (self.saved / "game-1.txt").unlink()
        self.plant_fixtures(game_1="game-1.txt")
        pane.keys("r")
        self.quit(pane)
        self.assertCountEqual(
            self.listed(),
            [("game-1", "3x3, easy", "5 moves"), ("game-2", "3x3, your board", "1 move")],
        )

    def test_closing_the_terminal_in_a_dialog_keeps_the_game_and_frees_it(self):
        pane = self.begin_a_game()
        pane.keys("u", "o")
        pane.wait("Unfinished games")
        pane.ask("respawn-pane", "-k", "cat")
        wait_until(lambda: "open" not in self.manage("--list").stdout, lambda: "it stayed open")
        self.assertEqual(self.listed(), [("game-1", "3x3, your board", "0 moves")])


class ManyGames(SavesTest):
    def test_new_games_replace_no_unfinished_one(self):
        for stem, fixture, start in [("game", "game-1.txt", "3x3"), ("nim", "nim-game-1.txt", "7")]:
            self.plant_fixtures(**{f"{stem}_{number}": fixture for number in range(1, 9)})
            before = {path: path.read_bytes() for path in self.saved.glob("*.txt")}
            pane = self.play(*["nim"] * (stem == "nim"), start)
            pane.wait("q quit")
            pane.keys("n", "Enter", "n", "Enter")
            pane.wait("last game is kept")
            self.quit(pane)
            pane.wait(f"saved as {stem}-11")
            self.assertEqual({path: path.read_bytes() for path in before}, before)
        self.assertEqual((len(self.listed()), len(self.listed("nim"))), (22, 11))

    def test_finished_games_do_not_pile_up(self):
        pane = self.win()
        pane.keys("n", "Enter", "Left", "n", "Enter", "Left")
        self.quit(pane)
        self.assertEqual([path.name for path in self.saved.glob("game*")], ["game-1.txt"])
        self.assertEqual(self.listed(), [])

    def test_going_back_to_a_game_and_deleting_one(self):
        pane = self.begin_a_game()
        pane.keys("n", "Right", "Enter", "o")
        pane.wait(r"game-2 +4x4, hard +0 moves[^\n]*this game.*game-1 +3x3, your board +1 move")
        pane.click_text("game-1")
        pane.wait_for_board(MOVED)
        pane.keys("o", "Down", "d", "n", "Up", "Enter", "u")
        pane.wait_for_board(FAR)
        self.assertEqual(len(self.listed()), 2)
        pane.keys("o", "Down", "d")
        pane.wait("Delete game-2")
        pane.keys("y", "q")
        self.quit(pane)
        self.assertEqual(self.listed(), [("game-1", "3x3, your board", "0 moves")])

    def test_deleting_the_game_on_the_screen_deals_another(self):
        pane = self.play("nim", "200", "100", "--rules", "misere")
        pane.wait("Your move")
        pane.keys("o", "d", "y")
        pane.wait("no unfinished games")
        pane.keys("Enter")
        self.quit(pane)
        ((_, title, _),) = self.listed()
        self.assertRegex(title, r"^Nim (?!200).*misere$")

    def test_the_games_of_the_first_release_are_listed_resumed_and_deleted(self):
        self.plant_fixtures(game_3="game-1.txt", game_8="game-1-graph.txt", nim_2="nim-game-1.txt")
        self.assertCountEqual(
            self.listed(),
            [
                ("game-3", "3x3, easy", "5 moves"),
                ("game-8", "torus:3x2, your board", "1 move"),
                ("nim-2", "Nim 3 4 200, misere", "3 moves"),
            ],
        )
        for arguments, shown in [
            (["--resume", "game-3"], r"3x3 · easy.*Moves +5"),
            (["--resume", "8"], r"torus:3x2.*Resumed game-8"),
            (["--resume", "nim-2"], "misère.*Resumed nim-2"),
            (["nim", "--resume", "2"], "Resumed nim-2"),
        ]:
            pane = self.play(*arguments)
            pane.wait(shown)
            self.quit(pane)
        self.assertIn("deleted game-3", self.manage("--delete", "game-3").stderr)
        self.assertIn("no unfinished game game-3", self.manage("--delete", "3", code=2).stderr)
        self.assertEqual([name for name, *_ in self.listed()], ["game-8", "nim-2"])

    def test_an_open_game_can_be_neither_resumed_nor_deleted_elsewhere(self):
        self.begin_a_game()
        self.assertIn("open elsewhere", self.manage("--list").stdout)
        self.assertIn("open in another terminal", self.manage("--delete", "1", code=2).stderr)
        self.play("--resume", "1").wait(r"open in another terminal.*exit 2\.")
        second = self.play("4x4")
        second.wait("Moves")
        for keys in [["Enter"], ["d", "y"]]:
            second.keys("o", "Down", *keys)
            second.wait("game-1 is open in another terminal")
            second.keys("q")
            second.wait("Moves")
        self.assertEqual(len(self.listed()), 2)

    def test_a_game_that_changed_since_it_was_listed_is_not_deleted(self):
        self.plant_fixtures(game_1="game-1.txt")
        pane = self.play("4x4")
        pane.wait("Moves")
        pane.keys("o", "Down", "d")
        pane.wait("Delete game-1")
        self.manage("--delete", "1")
        self.quit(self.begin_a_game())
        pane.keys("y")
        pane.wait("game-1 has just been changed")
        self.assertIn(("game-1", "3x3, your board", "1 move"), self.listed())

    def test_a_game_that_cannot_be_saved_is_left_only_if_the_player_agrees(self):
        self.saved.parent.write_text("a file, where a directory should be")
        pane = self.begin_a_game()
        pane.keys("n", "Enter")
        pane.wait("Leave it anyway")
        pane.keys("n")
        pane.wait_for_board(MOVED)
        self.saved.parent.unlink()
        self.quit(pane)
        self.assertEqual(self.listed(), [("game-1", "3x3, your board", "1 move")])
