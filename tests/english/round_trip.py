"""Every example and case that compiles goes to the other language and back, and both versions give
the same figures."""
import re
import shlex
import shutil
import tempfile
import unicodedata
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from words import SOURCE, algsimc, portuguese_in

FOLDERS = ["examples", "tests/cases"]
NUMBER = re.compile(r"(?<![\w.])-?\d+(?:\.\d+)?(?:e[-+]?\d+)?")
COLUMN = re.compile(r":\d+(?=: (?:aviso|nota|warning|note):)")
# These say where the seed comes from, or name a word of the language that differs by version.
OWN_OPTIONS = re.compile(r"--(metric|scenarios|smpl|format)|random")
LENGTH = re.compile(r"\b(tempo_de_simulacao|aquecimento|total_de_clientes) ([\d.e]+);")
LONGEST = 20000
# AddressSanitizer says this of a jump out of a very deep recursion.
SANITIZER_NOTICE = re.compile(r"==\d+==WARNING: ASan is ignoring.*\n.*\n.*\n")


def shortened(program):
    """Cases run long to come near theory, but two versions must agree at any length."""
    longest = max((float(value) for _, value in LENGTH.findall(program)), default=0)
    if longest <= LONGEST:
        return program
    return LENGTH.sub(lambda set_: f"{set_[1]} {round(float(set_[2]) * LONGEST / longest)};", program)


def folded(text):
    return "".join(c for c in unicodedata.normalize("NFD", text.lstrip("\ufeff").lower())
                   if not unicodedata.combining(c))


def check(path):
    """What is wrong with the program's round trip, or None."""
    if algsimc(path.parent, "--check", path.name).returncode:
        return None
    original = path.read_text(encoding="utf-8")
    if shortened(original) != original:
        original = shortened(original)
        path.write_text(original, encoding="utf-8")
    is_english = re.search(r"^algorithm\b", original, re.M)
    there = algsimc(path.parent, f"--translate={'pt' if is_english else 'en'}", path.name)
    if there.returncode:
        return there.stderr
    other = path.with_suffix(".other.alg")
    other.write_text(there.stdout, encoding="utf-8")
    back = algsimc(path.parent, f"--translate={'en' if is_english else 'pt'}", other.name)
    renamed = re.findall(r"(?:passa a ser|becomes) '(\w+?)(_+)'", there.stderr)
    returned = back.stdout
    for name, mark in renamed:
        returned = re.sub(rf"\b{name}{mark}\b", name, returned)
    if folded(returned) != folded(original):
        return "it came back changed:\n" + back.stdout + back.stderr
    if renamed:
        return None

    options = re.search(r"// run: (.*)", original)
    options = shlex.split(options[1]) if options and not OWN_OPTIONS.search(options[1]) else []
    if any(portuguese_in(option, "") for option in options):
        options = []
    first, second = (algsimc(path.parent, "--run", version.name, "--", "--format", "csv", "-j", "1",
                             *options) for version in (path, other))
    if first.returncode != second.returncode:
        return first.stderr + second.stderr
    if NUMBER.findall(first.stdout) != NUMBER.findall(second.stdout):
        return "the figures differ"
    said = [NUMBER.findall(COLUMN.sub("", run.stderr)) for run in (first, second)]
    if not first.returncode and said[0] != said[1]:
        return "what it prints differs:\n" + first.stderr + second.stderr
    left = not is_english and portuguese_in(second.stdout + SANITIZER_NOTICE.sub("", second.stderr),
                                            re.sub(r"(?m)^//.*", "", there.stdout) + " " + path.name)
    return f"still in Portuguese: {left}" if left else None


class RoundTrip(unittest.TestCase):
    maxDiff = None

    def test_every_example_and_case(self):
        with tempfile.TemporaryDirectory() as scratch:
            for folder in FOLDERS:
                shutil.copytree(SOURCE / folder, Path(scratch, folder), copy_function=shutil.copyfile)
            for folder in Path(scratch).glob("**/"):
                folder.chmod(0o700)
            programs = sorted(Path(scratch).glob("**/*.alg"))
            self.assertGreater(len(programs), 200)
            with ThreadPoolExecutor(2) as pool:
                faults = [f"{path.relative_to(scratch)}: {fault}"
                          for path, fault in zip(programs, pool.map(check, programs)) if fault]
        self.assertFalse(faults, "\n".join(faults))


if __name__ == "__main__":
    unittest.main()
