"""A program and its data as Windows and word processors save them: the same result, or the cause."""
import subprocess
import unicodedata
import unittest

from support import ALGSIMC, ENVIRONMENT, FOLDER

PROGRAM = """algoritmo estação
  fonte f { intervalo 1; limite 2; }
  centro balcão { servico traco("dia.csv", "serviço"); }
  rota f -> balcão;
  simule;
  escreva("ação ", balcão.espera_media - 1);
fimalgoritmo
"""
DATA = "serviço\n2.5\n1\n"
EXPECTED = "ação -0.25\n"  # the second customer waits for 1.5


def run(program=PROGRAM.encode(), data=DATA.encode()):
    (FOLDER / "p.alg").write_bytes(program)
    (FOLDER / "dia.csv").write_bytes(data)
    return subprocess.run([ALGSIMC, "--run", "p.alg"], cwd=FOLDER, env=ENVIRONMENT, capture_output=True,
                          encoding="utf-8")


def harmless(text):
    return ["\ufeff" + text.replace("\n", "\r\n"), text.replace("\n", "\r"), text.rstrip(),
            unicodedata.normalize("NFD", text)]


class SavedAs(unittest.TestCase):
    def assert_cause(self, done, cause):
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn(cause, done.stderr)

    def test_line_ends_marks_and_accents(self):
        for program, data in zip(harmless(PROGRAM), harmless(DATA)):
            done = run(program.encode(), data.encode())
            self.assertEqual(unicodedata.normalize("NFC", done.stdout), EXPECTED, done.stderr)

    def test_other_encodings(self):
        for encoding in "utf-16", "utf-16-be", "cp1252":
            self.assert_cause(run(program=PROGRAM.encode(encoding)), "UTF-8")
            self.assert_cause(run(data=DATA.encode(encoding)), "UTF-8")

    def test_typography(self):
        for plain, fancy, cause in (" - ", " – ", "'-'"), ("->", "→", "'->'"):
            self.assert_cause(run(PROGRAM.replace(plain, fancy).encode()), cause)

    def test_curly_quotes_and_no_break_spaces(self):
        self.assertEqual(run(PROGRAM.replace('"ação "', "“ação ”").encode()).stdout, EXPECTED)
        self.assertEqual(run(PROGRAM.replace("  ", "\u00a0 ").encode()).stdout, EXPECTED)


if __name__ == "__main__":
    unittest.main()
