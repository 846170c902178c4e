"""Groups: the largest, and many against GAP. FIFTEEN_THOROUGH=1 tries many more."""

import os
import random
import re
import shutil
import subprocess
import unittest

from support import CommandTest

ROUNDS = 1500 if os.environ.get("FIFTEEN_THOROUGH") == "1" else 40
FAMILIES = {"A": "AlternatingGroup({})", "S": "SymmetricGroup({})", "C": "CyclicGroup({})"}


def shuffled(points, chance):
    return chance.sample(points, len(points))


def random_generators(chance):
    """Each acts on several orbits, within blocks and between them, and some orbits act alike."""
    shapes = [(chance.randint(1, 12), chance.randint(1, 4)) for _ in range(chance.randint(1, 3))]
    copied = chance.random() < 0.2
    generators = []
    for _ in range(chance.randint(1, 4)):
        images = []
        for size, blocks in shapes:
            first, turn = len(images), chance.randrange(size)
            for block in shuffled(range(blocks), chance):
                turned = [(point + turn) % size for point in range(size)]
                within = chance.choice([turned, turned[::-1], shuffled(turned, chance)])
                images += [first + block * size + point for point in within]
        images += [len(images) + image for image in images] if copied else []
        generators.append([image + 1 for image in images])
    return generators


def random_graph(chance):
    """A tree with a few more edges."""
    cells = chance.randint(3, 30)
    edges = [(chance.randint(max(1, cell - 3), cell - 1), cell) for cell in range(2, cells + 1)]
    edges += [tuple(chance.sample(range(1, cells + 1), 2)) for _ in range(chance.randint(0, 4))]
    return cells, edges


def round_trips(cells, edges):
    """What the blank does on its way from the last cell, over each edge, and back by a tree."""
    paths = {cells: [cells]}
    while len(paths) < cells:
        for a, b in edges + [edge[::-1] for edge in edges]:
            if a in paths and b not in paths:
                paths[b] = paths[a] + [b]
    for a, b in edges:
        tiles, walk = list(range(cells + 1)), paths[a] + paths[b][::-1]
        for blank, tile in zip(walk, walk[1:]):
            tiles[blank], tiles[tile] = tiles[tile], tiles[blank]
        yield tiles[1:]


def gap_group(generators):
    return "Group(" + ",".join(f"PermList({images})" for images in generators) + ")"


def named_group(name):
    """A group to compare with, for a name that is made of the commonest families."""
    factors = [re.fullmatch(r"([ASCD])(\d+)(?:\^(\d+))?", part) for part in name.split(" x ")]
    if not all(factors):
        return None
    models = []
    for family, degree, power in (factor.groups() for factor in factors):
        model = FAMILIES.get(family, "DihedralGroup(IsPermGroup,2*{})").format(degree)
        models += [model.replace("CyclicGroup(", "CyclicGroup(IsPermGroup,")] * int(power or 1)
    return "DirectProduct(" + ",".join(models) + ")"


class Limits(CommandTest):
    def test_a_chain_past_the_limit_is_refused(self):
        turn = str([*range(2, 100001), 1])
        self.assert_refused(["group", "--generators", "-"], "limit of 256 MB", input=turn)


@unittest.skipUnless(shutil.which("gap"), "GAP is not installed")
class AgainstGap(CommandTest):
    def assert_gap_agrees(self, claims):
        script = "".join(f'Print({claim}, "\\n");\n' for claim in claims)
        gap = subprocess.run(
            ["gap", "-q", "-A", "--bare"], input=script, capture_output=True, text=True, check=True
        )
        answers = gap.stdout.split()[-len(claims) :]
        self.assertEqual(len(answers), len(claims), gap.stderr)
        for claim, answer in zip(claims, answers):
            self.assertEqual(answer, "true", claim)

    def claims_about(self, group, record):
        yield f"Size({group}) = {record['order']}"
        model = named_group(record["name"] or "")
        if model:
            yield f"Size({model}) = {record['order']}"
            yield f"AbelianInvariants({group}) = AbelianInvariants({model})"

    def test_generators(self):
        chance, claims = random.Random(1), []
        for _ in range(ROUNDS):
            generators = random_generators(chance)
            candidate = [generators[0][image - 1] for image in generators[-1]]
            if len(candidate) > 2 and chance.random() < 0.7:
                first = chance.randrange(len(candidate) - 2)
                candidate[first : first + 3] = shuffled(candidate[first : first + 3], chance)
            operands = [str(images) for images in generators]
            process = self.start("group", "--generators", *operands, "--contains", str(candidate))
            process.communicate()
            self.assertIn(process.returncode, (0, 1))
            group = gap_group(generators)
            claims += self.claims_about(group, self.record("group", "--generators", *operands))
            contains = "true" if process.returncode == 0 else "false"
            claims.append(f"(PermList({candidate}) in {group}) = {contains}")
        self.assert_gap_agrees(claims)

    def test_puzzles(self):
        chance, claims = random.Random(2), []
        for _ in range(ROUNDS):
            cells, edges = random_graph(chance)
            puzzle = f"graph:{cells}:" + ",".join(f"{a}-{b}" for a, b in edges)
            group = gap_group(round_trips(cells, edges))
            claims += self.claims_about(group, self.record("group", puzzle))
        self.assert_gap_agrees(claims)
