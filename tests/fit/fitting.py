"""Runs algsim-fit on columns that a test writes."""
import os
import re
import subprocess
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from product import ALGSIMC, ScratchTest, compile_program, csv_rows

FIT = Path(ALGSIMC).with_name("algsim-fit")


def numbers(expression):
    return [float(text) for text in re.findall(r"-?\d[\d.]*(?:e[+-]\d+)?", expression)]


class FitTest(ScratchTest):
    def write(self, cells, heading="x"):
        (self.folder / "d.csv").write_text("\n".join([heading, *map(str, cells)]) + "\n", encoding="utf-8")

    def call(self, *arguments, status=0):
        done = subprocess.run([FIT, *arguments], cwd=self.folder, capture_output=True, encoding="utf-8",
                              env={**os.environ, "ALGSIM_LANG": "en"}, timeout=120)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def fits(self, values):
        self.write(values)
        table = self.call("d.csv", "x", "--format", "csv", "--lang", "pt").stdout
        return {row["distribuicao"]: row for row in csv_rows(table)}

    def best(self, values, *options):
        """The expression, and the notes."""
        self.write(values)
        done = self.call("d.csv", "x", "--best", *options)
        return done.stdout.strip(), done.stderr

    def run_program(self, body):
        compile_program(self.folder, f"algorithm fit\n{body}\nendalgorithm\n")
        return subprocess.run(["./sim"], cwd=self.folder, capture_output=True, encoding="utf-8", check=True,
                              timeout=120).stdout
