"""Builds programs, times whole runs of them in turn, and prints Markdown tables."""

import os
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent


@dataclass
class Cost:
    cpu: float  # seconds, user and system
    elapsed: float
    megabytes: float


class Harness:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.built = {}
        self.baseline = self.build_c("baseline", "-O2", "-march=native")
        self.launcher = self.build_c("measure", "-O2")
        self.cimba = os.path.abspath(os.environ["CIMBA"]) if os.environ.get("CIMBA") else None

    def build_c(self, name, *flags):
        program = self.folder / name
        compiler = shlex.split(os.environ.get("CC", "gcc"))
        subprocess.run([*compiler, *flags, HERE / f"{name}.c", "-o", program, "-lm"], check=True)
        return program

    def simulation(self, source, *options, threads=1, **parameters):
        """The command that runs an algSim program."""
        if source not in self.built:
            program = self.built[source] = self.folder / f"model{len(self.built)}"
            program.with_suffix(".alg").write_text(source, encoding="utf-8")
            compiler = [os.environ["ALGSIMC"], program.with_suffix(".alg"), "-o", program]
            if subprocess.run(compiler, check=False).returncode:
                sys.exit(f"algsimc refused this program:\n{source}")
        settings = [word for item in parameters.items() for word in ("-D", "%s=%s" % item)]
        return [self.built[source], "-j", threads, *settings, *options]

    def run(self, command):
        words = [str(word) for word in command]
        done = subprocess.run(
            [self.launcher, *words], cwd=self.folder, capture_output=True, text=True, check=False
        )
        if done.returncode:
            sys.exit(f"{shlex.join(words)} failed:\n{done.stderr}")
        cpu, elapsed, kibibytes = map(float, done.stdout.split())
        return Cost(cpu, elapsed, kibibytes * 1024 / 1e6)

    def race(self, *commands, rounds=3):
        """Each command's best times and worst memory. They take turns, to share any noise."""
        turns = [[self.run(command) for command in commands] for _ in range(rounds)]
        return [
            Cost(
                min(cost.cpu for cost in costs),
                min(cost.elapsed for cost in costs),
                max(cost.megabytes for cost in costs),
            )
            for costs in zip(*turns)
        ]


def table(title, *columns):
    print(f"\n### {title}\n")
    row(*columns)
    print("|---" * len(columns) + "|", flush=True)


def row(*cells):
    texts = (number(cell) if isinstance(cell, float) else str(cell) for cell in cells)
    print("| " + " | ".join(texts) + " |", flush=True)


def number(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 3 else f"{value:.2f}"


def at_least(value, target):
    return f"≥ {target:.3g}" + ("" if value >= target else " **missed**")


def at_most(value, target, unit=""):
    return f"≤ {target:.3g}{unit}" + ("" if value <= target else " **missed**")
