"""The package as it is installed: its declarations, its manual and `python -m fifteen`."""

import ctypes
import doctest
import importlib.metadata
import json
import re
import subprocess
import sys
from pathlib import Path

import fifteen
from fifteen import _native

from python_support import ENDLESS, ROOT, SCRATCH, PackageTest, python, replay

HEADERS = "".join(path.read_text("utf-8") for path in (ROOT / "include/fifteen").glob("*.h"))
CODE = re.sub(r"/\*.*?\*/", "", HEADERS, flags=re.S)
SCALARS = {
    "void": None,
    "bool": ctypes.c_bool,
    "double": ctypes.c_double,
    "size_t": ctypes.c_size_t,
    "uint64_t": ctypes.c_uint64,
    "unsigned": ctypes.c_uint,
    **dict.fromkeys(re.findall(r"typedef enum (\w+)", CODE), ctypes.c_int),
}


def kind_in_c(declaration):
    name = declaration.split()[0]
    return "pointer" if "*" in declaration or name.endswith("_function") else SCALARS[name]


def kind_in_python(kind):
    return kind if kind in SCALARS.values() else "pointer"


class Declarations(PackageTest):
    def test_each_function_is_as_its_header_has_it(self):
        for name, signature in _native.SIGNATURES.items():
            result, parameters = re.search(
                rf"^(.*)\bfifteen_{name}\(([^;]*)\);", CODE, re.M
            ).groups()
            declared = [result, *parameters.split(",") * (parameters != "void")]
            self.assertEqual([*map(kind_in_python, signature)], [*map(kind_in_c, declared)], name)

    def test_each_struct_has_the_first_fields_of_its_header(self):
        structs = [_native.Progress, _native.Task, *_native.Sized.__subclasses__()]
        self.assertGreater(len(structs), 12)
        for struct in structs:
            name = "fifteen" + re.sub("[A-Z]", r"_\g<0>", struct.__name__).lower()
            body = re.search(rf"typedef struct {name} \{{(.*?)\}}", CODE, re.S)[1]
            declared = [
                (re.search(r"(\w+)(\)\(|$)", field)[1], kind_in_c(field))
                for field in body.split(";")[: len(struct._fields_)]
            ]
            self.assertEqual(
                [(key, kind_in_python(kind)) for key, kind in struct._fields_], declared
            )

    def test_each_enum_has_its_names_in_order(self):
        for enum, names in {
            "activity": _native.ACTIVITIES,
            "heuristic": ("default", *_native.HEURISTICS[1:]),
            "level": (*_native.LEVELS, "given"),
            "method": _native.METHODS,
            "metric": _native.METRICS,
            "notation": _native.NOTATIONS,
            "product_direction": _native.PRODUCTS,
            "proof": _native.PROOFS,
            "scope": _native.SCOPES,
            "scramble_method": _native.SCRAMBLES,
            "status": [status.name for status in _native.Status],
        }.items():
            body = re.search(rf"typedef enum fifteen_{enum} \{{(.*?)\}}", CODE, re.S)[1]
            prefix = "FIFTEEN_" if enum == "status" else "FIFTEEN_[A-Z]+_"
            ours = [re.sub("[ -]", "_", name).upper() for name in names]
            self.assertEqual(ours, re.findall(prefix + r"(\w+)", body))


class Installation(PackageTest):
    def test_it_is_outside_the_source_with_its_licences(self):
        self.assertNotIn(ROOT, Path(fifteen.__file__).parents)
        self.assertEqual(fifteen.__version__, importlib.metadata.version("libfifteen"))
        files = {path.name: path for path in importlib.metadata.files("libfifteen")}
        self.assertLessEqual({"py.typed", "LICENSE", "LibTomMath.txt"}, set(files))
        self.assertIn("Redistributions in binary form", files["xxHash.txt"].read_text())

    def test_it_needs_only_the_c_library(self):
        library = Path(fifteen.__file__).with_name("libfifteen.so")
        dynamic = subprocess.check_output(["readelf", "--dynamic", library], text=True)
        needed = set(re.findall(r"\(NEEDED\).*\[(?!ld-)(\w+)", dynamic))
        self.assertEqual(needed - {"libm", "libpthread"}, {"libc"})

    def test_numpy_is_imported_only_for_arrays(self):
        program = "import sys; fifteen.solve([[1, 2], [0, 3]]); print('numpy' in sys.modules)"
        self.assertEqual(self.output(program), "False\n")


class Manual(PackageTest):
    def test_the_docstrings(self):
        modules = [
            module for name, module in sys.modules.items() if name.split(".")[0] == "fifteen"
        ]
        results = [
            doctest.testmod(each, extraglobs=vars(fifteen), verbose=False) for each in modules
        ]
        self.assertEqual(sum(result.failed for result in results), 0)
        self.assertGreater(sum(result.attempted for result in results), 20)

    def test_the_page(self):
        page = (ROOT / "docs/python.md").read_text("utf-8")
        examples = "\n".join(re.findall(r"^```pycon\n(.*?)^```", page, re.M | re.S))
        test = doctest.DocTestParser().get_doctest(examples, {}, "python.md", None, 0)
        failed, attempted = doctest.DocTestRunner(verbose=False).run(test)
        self.assertEqual((failed, attempted > 10), (0, True))
        functions = [name for name in fifteen.__all__ if name.islower() and name != "analyze"]
        self.assertEqual([name for name in functions if f"`{name}`" not in page], [])

    def test_the_readme(self):
        (program,) = re.findall(
            r"^```python\n(.*?)^```", (ROOT / "README.md").read_text("utf-8"), re.M | re.S
        )
        self.assertIn("31", self.output(program))


class Command(PackageTest):
    def test_scrambles_are_solved_for_their_goal(self):
        for form in [], ["--json"]:
            dealt = python(
                "-m", "fifteen", "scramble", "3x2", "--goal", "first", "--count", 3, *form
            )
            solved = python("-m", "fifteen", "solve", "--json", text=dealt.stdout)
            records = [json.loads(line) for line in solved.stdout.splitlines()]
            ends = [replay(record["board"], record["moves"]) for record in records]
            self.assertEqual(ends, [("0 1 2/3 4 5", record["length"]) for record in records])
            self.assertEqual(len(ends), 3)

    def test_words_and_files(self):
        (SCRATCH / "board.txt").write_text("1 2\r\n0 3\r\n", "utf-16")
        for words in ["1", "2/0", "3"], ["board.txt"]:
            self.assertEqual(
                python("-m", "fifteen", "solve", *words).stdout, "L\n1 move, shortest\n"
            )

    def test_exit_codes(self):
        for words, code, said in [
            (["check", "1 2/0 3"], 0, "solvable"),
            (["check", "2 1/3 0"], 1, "unsolvable"),
            (["solve", "2 1/3 0"], 1, "unsolvable"),
            (["solve", "1 1/3 0"], 2, "fifteen: line 1: 1 appears twice"),
            (["solve", "1 2 3 4 5 0"], 2, "fifteen: .*give --puzzle"),
            (["scramble", "2x2", "--goal", ""], 2, "fifteen: .*goal"),
            (["solve", ENDLESS["board"], "--optimal", "--time", "0"], 3, "fifteen: the time limit"),
        ]:
            result = python("-m", "fifteen", *words)
            self.assertEqual(result.returncode, code)
            self.assertRegex(result.stdout + result.stderr, f"^{said}")
