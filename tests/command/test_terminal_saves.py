"""Games and personal bests that outlast a run of `play`."""

import signal

from terminal_support import TerminalTest

FAR = "7 2 4/5 0 6/8 3 1"
MOVED = "7 2 4/5 6 0/8 3 1"
EASY = ["2x1", "--level", "easy"]  # Always one move from the goal.


class Saves(TerminalTest):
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
        pane.wait("later release.*game-1.txt.*later release.*records.txt")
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
