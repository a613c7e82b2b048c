"""Compiles and runs small programs for the tests of this folder."""
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from product import compile_program, rows_by_metric


class Program:
    def __init__(self, body):
        self.scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self.scratch.name)
        ending = "simule m;" if "modelo m" in body else "simule;"
        self.source = f"algoritmo t\n{body}\n{ending}\nimprimeRelatorio();\nfimalgoritmo\n"
        compile_program(self.folder, self.source)

    def __del__(self):
        self.scratch.cleanup()

    def run(self, *options):
        return subprocess.run(["./sim", "--lang", "en", "-j", "1", *options], cwd=self.folder,
                              capture_output=True, text=True, timeout=600)

    def rows(self, *options):
        result = self.run("--format", "csv", *options)
        assert result.returncode == 0, self.source + result.stderr
        return rows_by_metric(result.stdout)

    def exact(self, *options):
        """Exact values need no more than the shortest of runs."""
        rows = self.rows("-D", "tempo_de_simulacao=1", *options)
        return {key: float(row["exato"]) for key, row in rows.items() if row["exato"]}
