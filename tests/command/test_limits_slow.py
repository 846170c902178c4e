"""Input past each limit in docs/limits.md is refused within 2 GB, by a message that names it."""

import os
import resource
import struct
import subprocess
import unittest
import zlib

from support import COMMAND, PATIENCE, ROOT, CommandTest

# What the cases' lines of shell may use, besides the files that setUpClass() makes.
PRELUDE = r"""
repeat() { yes "$1" | head -n "$2" | tr -d '\n'; }
endless() { yes "$(repeat "$1" 4000)" | tr -d '\n'; }
deal() { fifteen scramble --seed 1 "$@"; }
small='1 2/3 0'
"""

# The limit as both the message and the page spell it, and a command that passes it.
CASES = [
    ("1,000,000", "fifteen scramble 1001x1000"),
    ("1,000,000", "fifteen scramble 99999999999999999999x99999999999999999999"),
    ("1,000,000", "fifteen group cycle:1000001"),
    ("1,000,000", "seq 0 1000200 | fifteen check"),
    ("1,000,000", "seq -s ' ' 0 1000200 | fifteen check"),
    ("1,000,000", "fifteen check --goal '1000001 1/1 0' '1 1000001/1 0'"),
    ("19", "fifteen scramble $(repeat 2x 19)2"),
    ("19", "fifteen check 1 2 $(repeat / 30) 3 0"),
    ("2,000,000", "yes | fifteen check"),
    ("2,000,000", "yes '' | fifteen nim"),
    ("2,000,000", "yes [ | fifteen solve"),
    ("64 MiB", "endless 1 | fifteen check"),
    ("32 MiB", 'yes 1 | fifteen check --goal - "$small"'),
    ("1,000,000", "echo 1 1000001 | fifteen group -"),
    ("1,000,000", "echo p edge 1000001 0 | fifteen group -"),
    ("250", 'echo "graph { $(repeat a 251) -- b }" | fifteen group -'),
    ("3,000,000", "yes 1 2 | head -n 3000001 | fifteen group -"),
    ("256 MiB", "fifteen group huge.txt"),
    ("999,999", "fifteen moves length R1000000"),
    ("999,999", 'fifteen apply "$small" --moves R$(repeat 9 100)'),
    ("500,000,000", "repeat R999999L999999 251 | fifteen moves length"),
    ("1,024 MiB", "fifteen moves length @huge.txt"),
    ("200", "deal 201x2 | fifteen solve"),
    ("256", "deal 200x57 | fifteen solve --optimal --metric mtm"),
    ("20,000", "deal 28x28x28 | fifteen solve"),
    ("1,024", "deal 11x11x11 | fifteen solve --optimal"),
    ("2,000,000,000", "deal --puzzle dense.txt | fifteen solve"),
    ("20,000,000", "deal graph:600:$(seq -s - 600)-1-3 | fifteen solve"),
    ("5,000,000", 'repeat RL 2500001 | fifteen moves shorten - --board "$small"'),
    ("20,000,000", 'fifteen apply "$(deal 99x99 --distance 2)" --trace --moves $(repeat DU 1100)'),
    ("5,000,000", "deal 200x200 --count 127 | fifteen solve --checkpoint saved"),
    ("1,024", 'fifteen solve "$small" --threads 1025'),
    ("1,000,000,000", 'fifteen solve "$small" --effort 1000000001'),
    ("1,000,000", "fifteen bench --count 1000001"),
    ("640,000", "fifteen bench --count 640001 --puzzle 5x5"),
    ("1,000,000", "fifteen scramble 4x4 --distance 1000001"),
    ("5,000", "fifteen scramble 2x100000 --method walk"),
    ("5,000", "fifteen scramble torus:5001x3 --method walk"),
    ("16 MiB", "repeat '(1 2)   ' 2100000 | fifteen perm"),
    ("1,000,000", "fifteen perm '(1 1000001)'"),
    ("18", 'fifteen perm "(1 2)^$(repeat 9 19)"'),
    ("10", 'fifteen perm "(1 2)$(repeat ^2 11)"'),
    ("20", "repeat '(' 1000000 | fifteen perm"),
    ("10,000", "yes '(1 2)' | head -n 10001 | fifteen group --generators -"),
    ("100,000", 'echo "($(seq -s , 100001))" | fifteen group --generators -'),
    ("10,000", "fifteen group 3x3 --elements"),
    ("10,000,000", "fifteen group --generators '(1 2)' '(1 2 3 1000000)' --elements"),
    ("10,000", "fifteen census cycle:10001"),
    ("1,000,000", "yes 1 | fifteen nim"),
    ("10,000", "endless 1 | fifteen nim"),
    ("10,000,000", "yes $(repeat 9 10000) | fifteen nim"),
    ("64", "fifteen nim 3 --rules octal:0.$(repeat 7 65)"),
    ("10,000", "fifteen nim 3 --rules subtract:$(seq -s , 10001)"),
    ("1,000,000,000", "fifteen nim 3 --rules subtract:1000000001"),
    ("1,000,000,000", "fifteen nim 3 --rules moore:1000000001"),
    ("1,000,000", "fifteen nim --rules kayles --table 1000001"),
    ("1,024", 'fifteen render "$small" -o out.png --size 1025'),
    ("16,384", "deal 17x2 | fifteen render -o out.png --size 1024"),
    ("50,000,000", "deal 8x8 | fifteen render -o out.png --size 1024"),
    ("250,000", "deal 501x500 | fifteen render -o out.svg"),
    ("10,000", 'fifteen render "$small" -o out.svg --moves $(repeat RL 5001)'),
    ("1,000", 'fifteen render "$small" -o out.png --moves $(repeat RL 501)'),
    ("128 MiB", 'fifteen render "$small" -o out.png --image /dev/zero'),
    ("20,000", 'fifteen render "$small" -o out.png --image 20001x1.png'),
    ("64,000,000", 'fifteen render "$small" -o out.png --image 8001x8000.png'),
    ("40,000", "fifteen play 201x200"),
    ("12", "fifteen play nim $(seq 13)"),
    ("255", "fifteen play nim 256"),
]

# These must read much before they pass their limits.
LONG_CASES = [
    ("64 MiB", '(printf \'{"board": "\'; endless 1) | fifteen apply'),
    ("128 MiB", "yes | fifteen perm"),
    ("20,000,000", "seq 9000 | paste - - | sed 's/.*/(&)/' | fifteen group --generators -"),
    ("100,000,000", "yes '(1 1000000)' | head -n 101 | fifteen group --generators -"),
    ("2,000,000", "yes 1 | fifteen check"),
    ("2,000,000", "yes '# a comment' | fifteen check"),
    ("2,000,000", "(echo '{\"other\":'; yes [) | fifteen check"),
    ("64 MiB", "endless '1 ' | fifteen check"),
    ("64 MiB", "endless [ | fifteen check"),
    ("64 MiB", "endless ' ' | fifteen nim"),
    ("64 MiB", "yes $(repeat 9 100) | fifteen nim"),
    ("10,000,000", "yes 0b$(repeat 1 33000) | fifteen nim"),
    ("1 GiB", '(printf \'{"board": "1 2/3 0", "moves": "\'; endless RL) | fifteen apply'),
    ("256 MiB", "yes | fifteen group -"),
    ("1,024 MiB", "yes | fifteen moves length"),
]


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))


def png_header(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, [header, b"IDAT", b"IEND"]))


class Limits(CommandTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        (cls.scratch / "fifteen").symlink_to(COMMAND)
        with open(cls.scratch / "huge.txt", "wb") as sparse:
            sparse.truncate(2**30 + 1)
        for width, height in [(20001, 1), (8001, 8000)]:
            (cls.scratch / f"{width}x{height}.png").write_bytes(png_header(width, height))
        edges = (f"{a + 1} {(a + gap) % 20000 + 1}\n" for a in range(20000) for gap in range(1, 7))
        (cls.scratch / "dense.txt").write_text("".join(edges))

    def shell(self, line):
        return subprocess.run(
            ["bash", "-c", PRELUDE + line],
            cwd=self.scratch,
            env={"PATH": f"{self.scratch}:{os.environ['PATH']}", "HOME": str(self.scratch)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
            preexec_fn=cap_memory,
        )

    def assert_all_refused(self, cases):
        page = (ROOT / "docs" / "limits.md").read_text()
        for limit, line in cases:
            with self.subTest(line):
                result = self.shell(line)
                alone = rf"(?<![\d,]){limit}(?!,?\d)"
                self.assertEqual(result.returncode, 2, result.stderr)
                self.assertRegex(result.stderr, alone)
                self.assertRegex(page, alone)

    def test_each_limit(self):
        self.assert_all_refused(CASES)

    @unittest.skipUnless(os.environ.get("FIFTEEN_THOROUGH"), "FIFTEEN_THOROUGH is not set")
    def test_limits_that_take_long_to_reach(self):
        self.assert_all_refused(LONG_CASES)

    def test_the_default_memory_fits_the_limits_of_the_process(self):
        for kind in ["-v", "-d"]:
            result = self.shell(f"ulimit {kind} 200000; fifteen census 4x4 --threads 1")
            self.assertEqual(result.returncode, 3, result.stderr)
            self.assertRegex(result.stderr, r"the limit is 1[0-5]\d MB")

    def test_zeros_are_not_text(self):
        for command in ["check", "check 1/0 --goal", "nim", "group", "moves length", "perm"]:
            result = self.shell(f"fifteen {command} - </dev/zero")
            self.assertEqual((result.returncode, "not text" in result.stderr), (2, True), command)

    def test_the_limits_on_an_entry_start_afresh_with_each(self):
        result = self.shell(
            'for _ in 1 2; do yes "" | head -n 1500000; echo "$small"; done | fifteen check --json'
        )
        self.assertEqual((result.returncode, result.stdout.count("\n")), (0, 2))

    def test_a_record_may_outgrow_other_entries(self):
        result = self.shell(
            '(printf \'{"board": "1 2/3 0", "trace": "\'; endless 1 | head -c 68000000; echo \'"}\')'
            " | fifteen check"
        )
        self.assertEqual((result.returncode, result.stderr), (0, ""))
