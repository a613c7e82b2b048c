"""Compiles a program and reads its results."""
import csv
import io
import os
import subprocess


def compile_program(folder, source):
    (folder / "m.alg").write_text(source)
    built = subprocess.run([os.environ["ALGSIMC"], "m.alg", "-o", "sim"], cwd=folder,
                           capture_output=True, text=True)
    assert built.returncode == 0, built.stderr


def run(folder, *options):
    return subprocess.run(["./sim", "--format", "csv", *options], cwd=folder,
                          capture_output=True, text=True, timeout=300)


def table(result, column="valor"):
    assert result.returncode == 0, result.stderr
    return {(r["centro"], r["classe"], r["metrica"]): float(r[column])
            for r in csv.DictReader(io.StringIO(result.stdout)) if r[column]}


def close(a, b):
    return abs(a - b) <= 1e-7 * max(1, abs(a), abs(b))
