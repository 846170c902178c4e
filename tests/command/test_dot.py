"""Seeded random DOT files, read by the command and by Graphviz."""

import shutil
import subprocess
import unittest
from decimal import Decimal
from itertools import pairwise
from random import Random

from support import CommandTest

WORDS = ["a", "b", "ab", "_c", "n2", "é", "New York", "node", 'say "x"', "x--y", "//", "}"]
NUMERALS = ["1", "2", "10", "0", "-1", "-12", ".5", "2.25", "-.75", "007"]
# For gvpr: each graph's vertices in order of first mention, and then its edges.
LISTING = (
    'BEG_G { $tvtype = TV_ne; } N { printf("%s\\n", name); }'
    ' E { printf("%s\\t%s\\n", tail.name, head.name); } END_G { printf("\\f"); }'
)


class Writer:
    def __init__(self, random):
        self.random = random
        self.names = random.choice([WORDS, NUMERALS, WORDS + NUMERALS])

    def gap(self):
        return self.random.choice([" ", " ", "\n", "\t", " /* a -- b */ ", " // {\n", "\n# }\n"])

    def vertex(self):
        name = self.random.choice(self.names)
        cut = self.random.randrange(len(name) + 1)
        head, tail = (part.replace('"', '\\"') for part in (name[:cut], name[cut:]))
        spellings = [f'"{head}{tail}"', f'"{head}" +{self.gap()}"{tail}"', f'"{head}\\\n{tail}"']
        bare = name in NUMERALS or (name.isidentifier() and name != "node")
        spellings += [f"<{name}>"] + [name] * 4 * bare
        return self.random.choice(spellings) + self.random.choice(["", "", "", ":n", ':"p":sw'])

    def operand(self, depth, is_at_end):
        kind = self.random.random()
        if kind < 0.35 / (depth + 1):
            title = self.random.choice(
                ["", "subgraph ", "subgraph s ", 'SubGraph "s"', "subgraph t"]
            )
            return title + self.body(depth + 1, self.random.randrange(3))
        return self.vertex() + (f", {self.vertex()}" if kind > 0.9 and is_at_end else "")

    def statement(self, depth):
        if self.random.random() < 0.15:
            return self.random.choice(
                ["rank=same", "node [shape=box]", 'label="a" + "b"', "w=-1.5"]
            )
        count = self.random.randint(1, 3)
        operands = [self.operand(depth, i in (0, count - 1)) for i in range(count)]
        edge = self.random.choice(["--", f"{self.gap()}--{self.gap()}"])
        return edge.join(operands) + self.random.choice(["", "", ' [label="]", w=-2][len=.5]'])

    def body(self, depth, count):
        ends = [self.random.choice(["", ";"]) + self.gap() for _ in range(count)]
        return "{" + "".join(self.statement(depth) + end for end in ends) + "}"


@unittest.skipUnless(shutil.which("gvpr"), "Graphviz is not installed")
class Graphviz(CommandTest):
    def compare(self, seeds):
        texts = ["graph " + Writer(Random(seed)).body(0, 5) + "\n" for seed in seeds]
        listings = subprocess.run(
            ["gvpr", LISTING],
            input="".join(texts),
            capture_output=True,
            encoding="utf-8",
            check=True,
        ).stdout.split("\f")[:-1]
        for text, listing in zip(texts, listings, strict=True):
            lines = [line.split("\t") for line in listing.splitlines()]
            names = [line[0] for line in lines if len(line) == 1]
            if set(names) <= set(NUMERALS):
                names.sort(key=Decimal)
            if len(names) < 2:
                continue
            wanted = {frozenset(names.index(name) + 1 for name in line) for line in lines}
            board = " ".join(map(str, [*range(1, len(names)), 0]))
            with self.subTest(text):
                puzzle = self.record("check", "--puzzle", "-", board, input=text)["puzzle"]
                paths = [map(int, path.split("-")) for path in puzzle.split(":")[2].split(",")]
                found = {frozenset(edge) for path in paths for edge in pairwise(path)}
                self.assertEqual(found, {edge for edge in wanted if len(edge) == 2})

    def test_random_files_have_the_same_edges(self):
        self.compare(range(60))
