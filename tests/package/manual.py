"""The manual is true: its programs compile and run, its links resolve, its manual pages are well
formed, and they name every option, word and function that the product has."""
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from links import FENCE, dead_links, pages, read

SOURCE = Path(os.environ["SOURCE"])
ALGSIMC = os.environ["ALGSIMC"]
os.environ.pop("ALGSIM_LANG", None)  # as for a reader, each program reports in its own language
PAGES = pages(SOURCE)
MANUALS = sorted(SOURCE.glob("man/*.[1-9]"))
# The commands of these pages are run too, in order, beside the page's programs.
WALKED = ["README.md", "LEIAME.md", "tutorial.md", "from-smpl-and-simpy.md", "recipes.md", "watching.md"]


def without_roff(text):
    for escape, plain in [(r"\-", "-"), (r"\(dq", '"'), (r"\&", ""), (r"\e", "\\")]:
        text = text.replace(escape, plain)
    return re.sub(r"\\\[u([0-9A-F]{4})\]", lambda code: chr(int(code[1], 16)), text)


def steady_lines(output):
    """Without what changes from run to run, or marks a cut."""
    lines = (line.rstrip() for line in output.splitlines())
    return [line for line in lines if line.strip(". ") and not re.search("máquina|[Mm]achine", line)]


class Manual(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        (self.folder / "examples").symlink_to(SOURCE / "examples")
        (self.folder / "build").symlink_to(Path(ALGSIMC).parent)

    def shell(self, commands):
        path = f"{Path(ALGSIMC).parent}:{os.environ['PATH']}"
        done = subprocess.run(["bash", "-ec", commands], cwd=self.folder, capture_output=True,
                              encoding="utf-8", env={**os.environ, "PATH": path}, timeout=300)
        self.assertEqual(done.returncode, 0, f"{commands}\n{done.stderr}")
        return done.stdout

    def run_program(self, text):
        """Saves it under its own name, as the pages ask."""
        name = re.search(r"^\s*algorit(?:mo|hm) (\w+)", text, re.M | re.I)[1]
        (self.folder / f"{name}.alg").write_text(text, encoding="utf-8")
        return self.shell(f"algsimc -Werror --run {name}.alg")

    def test_pages(self):
        """A ```text block shows lines of the output of the block before it."""
        programs = 0
        for page in PAGES:
            walked, output = page.name in WALKED, ""
            for kind, text in FENCE.findall(read(page)):
                with self.subTest(page=page.name, block=text[:60]):
                    if kind == "algsim":
                        output = self.run_program(text)
                        programs += 1
                    elif walked and kind == "sh" and "quickstart" not in text:
                        if re.search("--(plot|html|diagram)", text) and not (
                                shutil.which("gnuplot") and shutil.which("dot")):
                            self.skipTest("needs gnuplot and Graphviz")
                        output = self.shell(text)
                    elif walked and kind == "text":
                        for line in steady_lines(text):
                            self.assertIn(line, steady_lines(output))
        self.assertGreater(programs, 0)

    def test_programs_of_manual_pages(self):
        text = "".join(without_roff(read(page)) for page in MANUALS)
        programs = re.findall(r"^\.(?:EX|nf)\n(\s*algorit(?:(?!^\.).)*?^\s*(?:fimalgoritmo|endalgorithm)\n)",
                              text, re.S | re.M)
        self.assertTrue(programs)
        for program in programs:
            with self.subTest(program=program[:40]):
                self.run_program(program)

    def test_links(self):
        self.assertEqual(dead_links(SOURCE), [])

    def test_both_readmes_lead_to_every_page(self):
        for readme in PAGES[:2]:
            missing = [page.name for page in SOURCE.glob("docs/**/*.md")
                       if f"({page.relative_to(SOURCE)})" not in read(readme)]
            self.assertEqual(missing, [], readme.name)

    def test_both_indexes_list_every_example(self):
        examples = [path.name for path in SOURCE.glob("examples/*") if path.suffix in ("", ".alg")]
        for index in "README.md", "LEIAME.md":
            linked = re.findall(r"\]\(([^)/]+)", read(SOURCE / "examples" / index))
            self.assertEqual(set(examples) - set(linked), set(), index)

    @unittest.skipUnless(shutil.which("mandoc"), "needs mandoc")
    def test_manual_pages_are_well_formed(self):
        for page in MANUALS:
            with self.subTest(page=page.name):
                done = subprocess.run(["mandoc", "-Tlint", "-Wwarning", page], capture_output=True)
                self.assertEqual(done.stdout + done.stderr, b"")

    def assert_named(self, names, page):
        self.assertTrue(names)
        known = set(re.findall(r"[\w-]+", re.sub(r"\\f[BIRP]", " ", without_roff(read(SOURCE / page)))))
        self.assertEqual(set(names) - known, set(), f"missing from {page}")

    def test_manual_pages_are_complete(self):
        usage = self.shell("algsimc --run examples/processador.alg -- --help")
        self.assert_named(re.findall(r"--[a-z-]+", usage), "man/algsim.7")
        tables = read(SOURCE / "include/algsim/tables.h")
        self.assert_named(re.findall(r'X\(\w+,\s*"\w+",\s*"(\w+)"', tables), "man/algsim.7")
        headers = "".join(read(header) for header in SOURCE.glob("include/algsim/*.h"))
        self.assert_named(re.findall(r"\b(algsim_\w+)\(", headers), "man/libalgsim.3")


if __name__ == "__main__":
    unittest.main()
