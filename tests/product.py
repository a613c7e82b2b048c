"""What the Python tests share: the algsimc under test, a place to run it, and its CSV as rows."""
import csv
import io
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ALGSIMC = os.path.abspath(os.environ["ALGSIMC"])
SOURCE = Path(__file__).resolve().parents[1]
SANITIZED = b"san.so" in Path(ALGSIMC).read_bytes()


def compile_program(folder, source, name="sim"):
    """Leaves NAME.alg and the executable NAME in the folder."""
    (folder / f"{name}.alg").write_text(source, encoding="utf-8")
    built = subprocess.run([ALGSIMC, f"{name}.alg", "-o", name], cwd=folder, capture_output=True,
                           encoding="utf-8", timeout=300)
    assert built.returncode == 0, source + built.stderr


def csv_rows(table):
    return list(csv.DictReader(io.StringIO(table)))


def rows_by_metric(table):
    return {(row["centro"], row["classe"], row["metrica"]): row for row in csv_rows(table)}


class ScratchTest(unittest.TestCase):
    """Each test starts in an empty folder of its own."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
