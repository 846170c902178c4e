"""Random moves and heaps in random layouts: each is read as written, and a slip is refused."""

import json
from random import Random

from support import CommandTest

ROUNDS = 60
WORDS = {"U": "Up", "D": "down", "L": "LEFT", "R": "right"}


def spell_number(number, random):
    return random.choice(["{}", "{}", "{}.0", "{:.6e}", "np.int64({})"]).format(number)


def lay_out(items, random):
    """Writes the items as one list, with whatever people and programs put round one."""
    quote = random.choice(["", "", '"', "'"])
    items = [quote + item + quote for item in items]
    shape = random.choice(["row", "column", "brackets", "numbered"])
    if shape == "column":
        lines = random.choice([[], ["item"], ["A report", "", "item"]]) + items
    elif shape == "numbered":
        mark = random.choice(["{}. ", "{}) ", "Step {}: "])
        lines = [mark.format(number) + item for number, item in enumerate(items, 1)]
    else:
        row = random.choice([" ", ",", ", ", ";", "\t"]).join(items) + random.choice(["", ","])
        if shape == "brackets":
            row = random.choice(["[{}]", "({})", "array([{}])"]).format(row)
        label = random.choice(["", "answer=", "my list = ", "Items: "])
        lines = [*random.choice([[], ["A report"], [str(len(items))]]), label + row]
    lines = random.choice([[], ["# 1 2 U"], [""]]) + lines + random.choice([[], [",,"], ["// 3"]])
    return random.choice(["", "\ufeff"]) + random.choice(["\n", "\r\n", "\r"]).join(lines)


class Layouts(CommandTest):
    def check(self, arguments, field, make, seed):
        random = Random(seed)
        for _ in range(ROUNDS):
            items, expected = make(random)
            slipped = random.random() < 0.25
            if slipped:
                place = random.randrange(len(items))
                items[place] = random.choice(
                    ["#N/A", "NaN", items[place] + "?", "-" + items[place]]
                )
            text = lay_out(items, random)
            with self.subTest(text):
                result = self.fifteen(*arguments, "--json", input=text, code=2 if slipped else 0)
                self.assertEqual(
                    json.loads(result.stdout).get(field), None if slipped else expected
                )

    def test_directions(self):
        def make(random):
            ways = random.choices("UDLR", k=random.randint(2, 9))
            return [random.choice([way, WORDS[way]]) for way in ways], "".join(ways).lower()

        self.check(["moves", "convert", "--notation", "blank", "--to", "blank"], "moves", make, 1)

    def test_numbers(self):
        def make(random):
            numbers = random.choices(range(1, 100), k=random.randint(2, 9))
            return [spell_number(number, random) for number in numbers], " ".join(map(str, numbers))

        self.check(["moves", "convert", "--to", "numbers"], "moves", make, 2)
        self.check(["nim"], "position", make, 3)
