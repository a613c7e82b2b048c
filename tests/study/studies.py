"""What these tests share: compiling a program in a scratch folder, and running it as a user would."""
import atexit
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from product import compile_program, csv_rows

FOLDER = Path(tempfile.mkdtemp(prefix="algsim-study-"))
atexit.register(shutil.rmtree, FOLDER)
ENVIRONMENT = {**os.environ, "ALGSIM_LANG": "pt"}

QUEUE = """
  parametro carga = 0.5;
  parametro inteiro k = 1;
  fonte f { taxa carga; }
  centro c { servidores k; servico exponencial(1); }
  rota f -> c;
  defina tempo_de_simulacao 200;
"""
REPORT = "\n  simule; imprimeRelatorio();"


class Program:
    def __init__(self, name, body=None, source=None):
        self.path = FOLDER / name
        text = source.read_text() if source else f"algoritmo {name}\n{body}\nfimalgoritmo\n"
        compile_program(FOLDER, text, name)

    def start(self, *options, **streams):
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": ENVIRONMENT,
                   **streams}
        return subprocess.Popen([self.path, *map(str, options)], cwd=FOLDER, text=True, **streams)

    def run(self, *options, status=0, **streams):
        """The standard output and error of a run that must end with this status."""
        with self.start(*options, **streams) as process:
            try:
                output, errors = process.communicate(timeout=600)
            finally:
                process.kill()
        assert process.returncode == status, (options, process.returncode, errors)
        return output, errors

    def csv(self, *options):
        return self.run("--format", "csv", *options)[0]

    def rows(self, *options, **wanted):
        return select(self.csv(*options), **wanted)

    def refusal(self, *options, status):
        output, errors = self.run(*options, status=status)
        assert not output, output
        return errors


def select(table, **wanted):
    wanted = {"classe": "*", **wanted}
    return [row for row in csv_rows(table) if all(row[column] == value for column, value in wanted.items())]
