"""Runs random programs at -O0, at -O1 and as C under gcc, and wants the three outputs equal.

usage: differential.py [FIRST_SEED COUNT]
"""
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import generator
import object_generator

BATCH = 20  # programs per file, since starting the tools costs more than one program does


def run(command):
    done = subprocess.run(command, capture_output=True, timeout=600, check=False)
    if done.returncode != 0:
        return done.stdout + b"failed: " + done.stderr[-2000:]
    return done.stdout


def program(seed):
    """One seed in four is about records, lists and atomic blocks."""
    return (generator if seed % 4 else object_generator).program(seed)


def disagreement(seeds, folder):
    programs = [program(seed) for seed in seeds]
    source, c_source, native = folder / "random.alg", folder / "random.c", folder / "native"
    source.write_text("algoritmo aleatorio\n" + "\n".join(alg for alg, _ in programs)
                      + "\nfimalgoritmo\n", encoding="utf-8")
    c_source.write_text(generator.C_PRELUDE
                        + "".join(f"void p{i}(void) {c}\n" for i, (_, c) in enumerate(programs))
                        + f"int main(void) {{ {''.join(f'p{i}(); ' for i in range(len(programs)))}}}\n",
                        encoding="utf-8")
    subprocess.run(["gcc", "-w", "-fno-builtin", "-o", native, c_source, "-lm"], check=True)
    expected = run([native])
    assert expected.count(b"seed ") == len(seeds) and b"failed" not in expected, expected[-500:]
    for level in ("-O0", "-O1"):
        output = run([os.environ["ALGSIMC"], level, "--run", source])
        if output != expected:
            pairs = zip(output.splitlines() + [b"(end)"], expected.splitlines() + [b"(end)"])
            got, wanted = next(pair for pair in pairs if pair[0] != pair[1])
            return f"{level} printed {got.decode()[:600]}\n  gcc printed {wanted.decode()[:600]}"
    return None


def main():
    if not shutil.which("gcc"):
        return 77
    first, count = map(int, sys.argv[1:] or (1, 140))
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        for start in range(first, first + count, BATCH):
            seeds = range(start, min(start + BATCH, first + count))
            if not disagreement(seeds, Path(folder)):
                continue
            failures += 1
            alone = ((seed, disagreement([seed], Path(folder))) for seed in seeds)
            seed, problem = next((found for found in alone if found[1]), (seeds, "only together"))
            print(f"seed {seed}: {problem}", flush=True)
    print(f"{count} programs, {failures} batches disagreed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
