"""Ordinary inputs that are easy to misread give the right answer, or a refusal or note if allowed."""

import json
import subprocess

from support import PATIENCE, ROOT, CommandTest


class Misreads(CommandTest):
    def run_case(self, case):
        name = self.write("input.txt", case["text"])
        arguments = [argument.replace("FILE", name) for argument in case["args"]]
        process = self.start(*arguments, "--json")
        text = case["text"] if arguments == case["args"] else ""
        stdout, stderr = process.communicate(text, timeout=PATIENCE)
        return subprocess.CompletedProcess(arguments, process.returncode, stdout, stderr)

    def test_each_case(self):
        for line in (ROOT / "tests/cases/misreads.jsonl").read_text("utf-8").splitlines():
            case = json.loads(line)
            with self.subTest(case["note"]):
                result = self.run_case(case)
                records = [json.loads(line) for line in result.stdout.splitlines()]
                refused = result.returncode == 2 and all("error" in record for record in records)
                if refused and (case["want"] is None or case.get("else") == "refusal"):
                    self.assertIn("fifteen: ", result.stderr)
                elif case.get("else") == "note" and "read as" in result.stderr:
                    self.assertIn(result.returncode, (0, 1))
                else:
                    self.assertEqual(len(records), len(case["want"]), result)
                    for record, wanted in zip(records, case["want"]):
                        self.assertEqual({key: record.get(key) for key in wanted}, wanted)
