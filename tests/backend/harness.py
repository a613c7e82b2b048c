"""A folder of its own for each test, and algsimc run in it."""
import subprocess
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from product import ALGSIMC, SANITIZED, ScratchTest


class CompilerTest(ScratchTest):
    def write(self, body, name="p.alg"):
        """The body starts on line 2."""
        (self.folder / name).write_text(f"algoritmo teste\n{body}\nfimalgoritmo\n", encoding="utf-8")

    def call(self, *command, **options):
        options.setdefault("stdout", subprocess.PIPE)
        return subprocess.run(command, cwd=self.folder, stderr=subprocess.PIPE, encoding="utf-8",
                              errors="replace", timeout=120, check=False, **options)

    def algsimc(self, *arguments, status=0, **options):
        done = self.call(ALGSIMC, *arguments, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())
