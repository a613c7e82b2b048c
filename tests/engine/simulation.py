"""Compiles a program and reads its results."""
import subprocess
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from product import compile_program, rows_by_metric


def run(folder, *options):
    return subprocess.run(["./sim", "--format", "csv", *options], cwd=folder,
                          capture_output=True, text=True, timeout=300)


def table(result, column="valor"):
    assert result.returncode == 0, result.stderr
    return {key: float(row[column]) for key, row in rows_by_metric(result.stdout).items() if row[column]}


def close(a, b):
    return abs(a - b) <= 1e-7 * max(1, abs(a), abs(b))
