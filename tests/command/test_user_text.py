"""Text from outside the program stays text, on a terminal, in JSON and in Markdown."""

import json
import re
import string
import unicodedata

from support import CommandTest

EASY = "1 2 3/4 5 6/7 0 8"
EXPLICIT = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
MARKS = ["LEFT-TO-RIGHT MARK", "RIGHT-TO-LEFT MARK", "ARABIC LETTER MARK"]
CONTROLS = "".join(
    character
    for character in map(chr, range(1, 0x3000))
    if unicodedata.category(character) in ("Cc", "Zl", "Zp")
    or unicodedata.bidirectional(character) in EXPLICIT
    or unicodedata.name(character, "") in MARKS
)
HOSTILE = f"é{CONTROLS}\udcffя"  # The surrogate stands for a byte that is not UTF-8.
SHOWN = "é" + "".join(" " if c in string.whitespace else "\ufffd" for c in CONTROLS) + "\ufffdя"


class Terminal(CommandTest):
    def assert_shown(self, *arguments, **options):
        result = self.fifteen(*arguments, **options)
        printed = result.stdout + result.stderr
        self.assertIn(SHOWN, printed, arguments)
        self.assertFalse(set(printed) & set(CONTROLS + "\udcff") - {"\n"}, arguments)

    def test_names_of_files(self):
        names = [self.write(HOSTILE + ".txt", "1 2/0 3"), self.write("plain.txt", "1 2/0 3")]
        for command in ["check", "solve", "solve --explain", "explain", "apply --moves L"]:
            self.assert_shown(*command.split(), *names)
        self.assert_shown("explain", "--format", "text", HOSTILE + ".missing", code=2)
        self.assert_shown("nim", self.write(HOSTILE + ".nim", "3 4"), self.write("b.nim", "1"))

    def test_the_column_of_files_lines_up(self):
        names = [self.write(name, EASY) for name in ["żółć\u202e.txt", "plain.txt"]]
        rows = self.fifteen("check", *names).stdout.splitlines()[1:3]
        self.assertEqual(len({row.index("solvable") for row in rows}), 1)

    def test_words_and_values(self):
        self.assert_shown(HOSTILE, code=2)
        self.assert_shown("scramble", "3x3", HOSTILE, code=2)
        for option in ["--time", "--method", "--threads"]:
            self.assert_shown("solve", option, HOSTILE, EASY, code=2)

    def test_the_environment(self):
        self.assert_shown("solve", EASY, env={"FIFTEEN_KERNEL": HOSTILE}, code=2)
        self.assert_shown("tables", "list", env={"FIFTEEN_CACHE": HOSTILE})

    def test_a_message_of_any_length_is_one_line(self):
        message = self.fifteen("solve", "--time", "\n→" * 9000, code=2).stderr
        self.assertRegex(message, r"\Afifteen: --time takes [^\n\udc80-\udcff]*\.\.\.\n\Z")


class Documents(CommandTest):
    def test_json_escapes_controls_and_loses_none(self):
        name = f"é{CONTROLS}.txt"
        line = self.fifteen("check", "--json", name, code=2).stdout
        self.assertEqual(json.loads(line)["file"], name)
        self.assertFalse(set(line[:-1]) & set(CONTROLS))

    def heading(self, name):
        self.write(name, f"{EASY}\n{EASY}\n")
        return self.fifteen("explain", "--format", "markdown", name).stdout.split("\n")[0]

    def test_markdown(self):
        self.assertEqual(self.heading("week-1.txt"), "# week-1.txt, line 1")
        self.assertEqual(self.heading(HOSTILE + ".txt"), f"# {SHOWN}.txt, line 1")
        self.assertEqual(
            self.heading("<b>&*a*[b](c)`d` www.e.txt"),
            r"# &lt;b&gt;&amp;\*a\*\[b\]\(c\)\`d\` www\.e.txt, line 1",
        )
        heading = self.heading(string.punctuation.replace("/", "") + ".txt")
        self.assertEqual(re.sub(r"\\.|&\w+;", "", heading), "# ,-..txt, line 1")
