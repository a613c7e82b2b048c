"""A folder of its own for each test, and algsimc run in it."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ALGSIMC = os.environ["ALGSIMC"]


class CompilerTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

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

    def is_sanitized(self):
        return b"san.so" in Path(ALGSIMC).read_bytes()
