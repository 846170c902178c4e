"""scripts/check-layers passes a small sound tree, and names each fault that is put into it."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "scripts/check-layers"
PAGE = """# Architecture

## Layers

| Directory | Holds |
|---|---|
| `include/fifteen/` | |
| `src/platform/` | |
| `src/ida/` | |
| `src/solve/` | |
| `apps/cli/` | |
| `apps/terminal/`, `apps/mpi/` | |
| `apps/cli/commands/` | |

| Place | May also include | Because |
|---|---|---|
| `apps/mpi/` | `src/solve/remote/remote.h` | |
"""
SOUND = {
    "docs/internals/architecture.md": PAGE,
    "include/fifteen/fifteen.h": "typedef struct fifteen_limits { int seconds; } fifteen_limits;",
    "src/platform/clock.h": "#include <time.h>\nstruct clock { int ticks; };",
    "src/platform/wasm/clock.c": "struct clock { int none; };",
    "src/ida/ida.h": '#include "platform/clock.h"\n#include "ida/a/a.h"\nenum stage { ONE };',
    "src/ida/a/a.h": '#include "ida/b/b.h"',
    "src/ida/b/b.h": '/* Not an enum stage { ONE }, and no\n#include "solve/job.h"\n */',
    "src/solve/job.h": '#include "ida/ida.h"\nstruct job { struct clock clock; };',
    "src/solve/remote/remote.h": '#include "solve/job.h"',
    "apps/cli/app.h": "#include <fifteen/fifteen.h>\n#include <unistd.h>",
    "apps/terminal/play.h": '#include "app.h"',
    "apps/cli/commands/play.c": '#include "app.h"\n#include "terminal/play.h"',
    "apps/mpi/main.h": '#include "solve/remote/remote.h"',
}


def check(additions):
    with tempfile.TemporaryDirectory() as root:
        for name, text in {**SOUND, **additions}.items():
            path = Path(root, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text + "\n")
        command = [sys.executable, SCRIPT, root]
        return subprocess.run(command, capture_output=True, text=True, check=False)


class Layers(unittest.TestCase):
    def assert_fault(self, path, text, phrase):
        result = check({path: text})
        self.assertEqual(result.returncode, 1)
        self.assertIn(phrase, result.stderr)

    def test_a_sound_tree_passes(self):
        result = check({})
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_nothing_includes_a_later_layer(self):
        for path, header in [
            ("src/ida/x.c", "solve/job.h"),
            ("src/ida/b/x.c", "solve/remote/remote.h"),
            ("src/ida/x.c", "../solve/job.h"),
            ("apps/cli/x.c", "terminal/play.h"),
            ("apps/terminal/x.c", "mpi/main.h"),
        ]:
            fault = f"{path} may not include {header}: it is not in an earlier layer"
            self.assert_fault(path, f'#include "{header}"', fault)

    def test_a_parent_and_its_child_do_not_include_each_other(self):
        fault = "src/solve/ and src/solve/remote/ include each other"
        self.assert_fault("src/solve/x.c", '#include "solve/remote/remote.h"', fault)

    def test_two_subfolders_do_not_include_each_other(self):
        fault = "src/ida/a/ and src/ida/b/ include each other"
        self.assert_fault("src/ida/b/x.c", '#include "ida/a/a.h"', fault)

    def test_a_longer_cycle_is_found(self):
        fault = "src/ida/ and src/ida/a/ and src/ida/b/ include each other"
        self.assert_fault("src/ida/b/x.c", '#include "ida/ida.h"', fault)

    def test_an_exception_is_for_one_place_and_one_header(self):
        fault = "it is not in the public API"
        self.assert_fault("apps/mpi/x.c", '#include "solve/job.h"', fault)
        self.assert_fault("apps/cli/x.c", '#include "solve/remote/remote.h"', fault)

    def test_only_the_platform_calls_the_system(self):
        self.assert_fault("src/ida/x.c", "#include <pthread.h>", "only src/platform/")
        self.assert_fault("src/ida/x.c", "#include <windows.h>", "only src/platform/")

    def test_the_library_does_not_follow_the_locale(self):
        self.assert_fault("src/ida/x.c", "#include <ctype.h>", "it follows the locale")

    def test_every_folder_and_header_is_known(self):
        self.assert_fault("src/new/x.c", "", "src/new/ is not among the layers")
        self.assert_fault("src/ida/x.c", '#include "gone.h"', "there is no such file")

    def test_a_type_name_is_defined_once(self):
        for path, text, name in [
            ("src/ida/x.c", "struct job { int id; };", "job"),
            ("apps/cli/x.c", "union stage\n{ int id; };", "stage"),
            ("tools/fit/x.c", "enum clock { FAST };", "clock"),
        ]:
            self.assert_fault(path, text, f"the type name {name} is defined in")
