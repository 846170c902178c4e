"""The Varikon box, against a model of coloured cubes in space that knows nothing of tiles."""

import itertools
import random
import re

from support import CommandTest

# x runs to the right, y up, and z towards the viewer. A box maps each filled corner to its block,
# and a block is the set of the directions in which it shows blue.
CORNERS = [(x, y, z) for z in (1, -1) for y in (1, -1) for x in (-1, 1)]
RIGHT, UP, FORWARD = (1, 0, 0), (0, 1, 0), (0, 0, 1)
WAYS = {"right": RIGHT, "up": UP, "forward": FORWARD}
WAYS |= {"left": (-1, 0, 0), "down": (0, -1, 0), "back": (0, 0, -1)}


def outward(corner):
    return frozenset(way for way in WAYS.values() if sum(a * b for a, b in zip(way, corner)) > 0)


def turned(box, turn):
    return {turn(*corner): frozenset(turn(*way) for way in block) for corner, block in box.items()}


def assembled(rng):
    """A solved box is taken apart, put together at random, and then picked up any way round."""
    blocks = [outward(corner) for corner in CORNERS[:7]]
    box = dict(zip(rng.sample(CORNERS, 7), blocks))
    for _ in range(20):
        box = turned(box, rng.choice([lambda x, y, z: (y, -x, z), lambda x, y, z: (x, z, -y)]))
    return box


def colours(block):
    return "".join("B" if way in block else "R" for way in (RIGHT, UP, FORWARD))


def as_text(box):
    return "{} {}/{} {}//{} {}/{} {}".format(*(colours(box[c]) if c in box else 0 for c in CORNERS))


def colour_outside(box):
    if all(block == outward(corner) for corner, block in box.items()):
        return "blue"
    return None if any(block & outward(corner) for corner, block in box.items()) else "red"


def slid(box, corner, way):
    target = tuple(a + 2 * b for a, b in zip(corner, way))
    if target not in CORNERS or target in box:
        return None
    return {target if at == corner else at: block for at, block in box.items()}


def distances_to_colours(box):
    found, seen, level = {}, {frozenset(box.items())}, [box]
    for depth in itertools.count():
        found |= {colour_outside(each): depth for each in level if colour_outside(each)}
        following = []
        for each in level:
            (gap,) = set(CORNERS) - set(each)
            for way in outward(gap):
                moved = slid(each, tuple(a - 2 * b for a, b in zip(gap, way)), way)
                if frozenset(moved.items()) not in seen:
                    seen.add(frozenset(moved.items()))
                    following.append(moved)
        if not following:
            return found
        level = following


class Varikon(CommandTest):
    def follow(self, box, words):
        for sentence in words:
            depth, height, side, name, way = re.fullmatch(
                r"Slide the (front|rear) (top|bottom) (left|right) block \((...)\) (\w+)", sentence
            ).groups()
            place = (side, height, depth)
            corner = tuple(1 if word in ("right", "top", "front") else -1 for word in place)
            self.assertEqual(colours(box[corner]), name)
            box = slid(box, corner, WAYS[way])
        return box

    def test_the_words_solve_any_box_however_it_is_held(self):
        rng = random.Random(1)
        boxes = [assembled(rng) for _ in range(100)]
        records = self.records("solve", input="\n".join(map(as_text, boxes)))
        for box, record in zip(boxes, records, strict=True):
            self.assertEqual(record["blocks"], as_text(box))
            self.assertEqual(colour_outside(self.follow(box, record["words"])), record["colour"])
            self.assertTrue(record["optimal"])
        self.assertEqual({record["colour"] for record in records}, {"blue", "red"})

    def test_only_one_colour_is_in_reach(self):
        box = assembled(random.Random(2))
        record = self.record("solve", as_text(box))
        self.assertEqual(distances_to_colours(box), {record["colour"]: record["length"]})
        other = "red" if record["colour"] == "blue" else "blue"
        refusal = self.record("check", as_text(box), "--goal", other, code=1)
        self.assertEqual(refusal["other_goals"], [record["colour"]])

    def test_text_names_the_colour_and_the_moves(self):
        box = "RBB BBB/RRB BRB//RBR BBR/0 RRR"
        self.assertIn("solvable in blue", self.fifteen("check", box).stdout)
        self.assertIn("rear bottom right block (RRR) left", self.fifteen("solve", box).stdout)
        self.assertEqual(
            self.fifteen("apply", box, "--moves", "8-7").stdout,
            "RBB BBB/RRB BRB//RBR BBR/RRR 0\n# Solved in blue after 1 move\n",
        )

    def test_no_real_box_has_two_blocks_alike(self):
        self.assert_refused(["solve", "RBB BBB/RRB BRB//RBR BBR/RBB 0"], "no real box", "RBB")
