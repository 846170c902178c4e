"""The manual page and the shells' completions agree with --help, and with what is accepted."""

import re
import shutil
import subprocess
import unittest

from support import COMMAND, ROOT, CommandTest

# What a command needs before it looks at its options' values.
OPERANDS = {
    "apply": ["1 2/3 0", "--moves", "D"],
    "bench": ["--count", "1", "--puzzle", "2x2"],
    "census": ["2x2"],
    "explain": ["1 2/3 0"],
    "moves": ["convert", "D"],
    "scramble": ["2x2"],
    "solve": ["1 2/3 0"],
}


class Described(CommandTest):
    def commands(self):
        section = self.fifteen("--help").stdout.split("Commands\n")[1].split("\n\n")[0]
        return [line.split()[0] for line in section.splitlines()]

    def options(self, command):
        """Each with what --help calls its value, or ""."""
        section = self.fifteen(command, "--help").stdout.split("\nOptions\n")[1].split("\n\n")[0]
        options = dict(re.findall(r"^  (?:-\w, )?(--[\w-]+)(?: ([A-Z]+)\b)?", section, re.M))
        self.assertIn("--help", options)
        return options


class Manual(Described):
    def test_it_has_every_command_and_option(self):
        page = self.fifteen("--manual").stdout.replace("\\&", "").replace("\\-", "-")
        sections = {text.split()[0]: text for text in page.split("\n.SS fifteen ")[1:]}
        self.assertEqual(list(sections), self.commands())
        for command, text in sections.items():
            described = set(re.findall(r"^\.B (?:-\w, )?(--[\w-]+)", text, re.M))
            self.assertEqual(described | {"--help"}, set(self.options(command)), command)

    @unittest.skipUnless(shutil.which("groff"), "groff is not installed")
    def test_roff_sets_it_with_no_warning_and_keeps_the_examples_as_typed(self):
        result = subprocess.run(
            ["groff", "-man", "-ww", "-Tutf8", "-P-cbou", "-rLL=200n"],
            input=self.fifteen("--manual").stdout,
            capture_output=True,
            encoding="utf-8",
            check=True,
        )
        self.assertEqual(result.stderr, "")
        for command in self.commands():
            for line in self.fifteen(command, "--help").stdout.split("Examples\n")[1].splitlines():
                self.assertIn(line.lstrip(" #"), result.stdout)


class Completion(Described):
    def complete(self, *words):
        """The words offered, and "FILE" if a file's name fits."""
        process = self.start("--complete", *words)
        offered = [line.split("\t")[0] for line in process.communicate()[0].splitlines()]
        return offered + {0: ["FILE"], 1: []}[process.returncode]

    def choices(self, *arguments):
        """Those that the command lists when it refuses a word."""
        refusal = self.start(*arguments).communicate()[1]
        listed = re.search(r'"zzzzz"; choose (.*)', refusal)
        return listed and re.split(", | or ", listed[1])

    def test_every_command_and_option(self):
        self.assertEqual(self.complete(""), self.commands())
        self.assertEqual(self.complete("help", ""), self.commands())
        for command in self.commands():
            self.assertEqual(self.complete(command, "--"), list(self.options(command)))

    def test_every_value_that_is_one_of_a_list(self):
        compared = 0
        for command, operands in OPERANDS.items():
            for option, value in self.options(command).items():
                is_word = value in ["NAME", "GOAL", "WHO"]
                choices = is_word and self.choices(command, *operands, option, "zzzzz")
                if choices:
                    compared += 1
                    offered = set(self.complete(command, option, "")) - {"FILE"}
                    self.assertEqual(offered, set(choices), f"{command} {option}")
        self.assertGreater(compared, 10)
        for command in ["moves", "tables"]:
            self.assertEqual(self.complete(command, ""), self.choices(command, "zzzzz"))

    def test_what_is_offered_from_an_open_list_is_accepted(self):
        for puzzle in self.complete("scramble", "")[:-1]:
            self.fifteen("scramble", puzzle)
        for rules in self.complete("nim", "--rules", ""):
            self.fifteen("nim", "--rules", rules, "1", "2")

    def test_the_place_in_the_line_counts(self):
        for words, offered in [
            ([], self.commands()),
            (["--v"], ["--version"]),
            (["nonsense", ""], []),
            (["solve", "b"], ["FILE"]),
            (["solve", "--time", ""], []),
            (["solve", "--time", "1", ""], ["FILE"]),
            (["solve", "--goal=s"], ["--goal=snail", "FILE"]),
            (["solve", "--goal=snail", "s"], ["FILE"]),
            (["render", "-o", ""], ["FILE"]),
            (["tables", "--memory", "1G", "b"], ["build"]),
            (["tables", "build", "4"], ["4x4", "FILE"]),
            (["play", "--level", "e"], ["easy"]),
        ]:
            self.assertEqual(self.complete(*words), offered, words)

    def test_bash(self):
        self.write("seven.txt", "")
        # compopt works only under readline.
        script = """source "$0"; compopt() { :; }; COMP_LINE="fifteen $2"; COMP_POINT=${#COMP_LINE}
                    _fifteen "$1" "$3"; echo "${COMPREPLY[@]}" """
        for line, word, offered in [
            ("sc", "sc", "scramble"),
            ("solve --metric ", "", "stm mtm"),
            ("solve --goal=s", "s", "seven.txt snail"),
        ]:
            completions = ROOT / "packaging/completions/fifteen.bash"
            printed = subprocess.check_output(
                ["bash", "-c", script, completions, COMMAND, line, word],
                cwd=self.scratch,
                text=True,
            )
            self.assertEqual(printed.strip(), offered)
