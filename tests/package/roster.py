"""examples/escala goes from a log to a roster under make. The fits are held to the model that made
the log, and the roster to Erlang C and to a simulation written here."""
import heapq
import math
import os
import random
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

CALLS = [40, 85, 130, 120, 80, 70, 100, 125, 110, 75, 50, 30]  # by hour, as in gera-registro.alg
DAYS, MEAN, DEVIATION, TARGET, LEVEL, SHIFT = 10, 4, 2.5, 20 / 60, 0.8, 4


def erlang_c_agents(rate):
    load, agents, loss = rate * MEAN, 0, 1
    while True:
        agents += 1
        loss = load * loss / (agents + load * loss)
        waits = agents * loss / (agents - load * (1 - loss))
        if agents > load and 1 - waits * math.exp((load - agents) * TARGET / MEAN) >= LEVEL:
            return agents


def fewest_shifts(needed):
    """Starting each shift as late as possible is optimal."""
    starts = []
    for agents in needed:
        starts.append(max(0, agents - sum(starts[1 - SHIFT:])))
    return sum(starts)


def service_levels(rates, mean, deviation, on_duty, days):
    draw = random.Random(1)
    sigma = math.sqrt(math.log(1 + (deviation / mean) ** 2))
    calls, in_time = [0] * len(rates), [0] * len(rates)
    for _ in range(days):
        start, ends = 0, []
        for hour, rate in enumerate(rates):
            arrival = 60 * hour
            while (arrival := arrival + draw.expovariate(rate)) < 60 * (hour + 1):
                start = max(start, arrival)
                while True:
                    while ends and ends[0] <= start:
                        heapq.heappop(ends)
                    if len(ends) < on_duty[int(start // 60) % len(rates)]:
                        break
                    start = min(ends[0], 60 * (start // 60 + 1))
                heapq.heappush(ends, start + mean * draw.lognormvariate(-sigma**2 / 2, sigma))
                calls[hour] += 1
                in_time[hour] += start - arrival <= TARGET
    return [good / total for good, total in zip(in_time, calls)]


@unittest.skipUnless(shutil.which("gnuplot") and shutil.which("dot"), "needs gnuplot and Graphviz")
class Roster(unittest.TestCase):
    def test_from_log_to_report(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        folder = Path(scratch.name)
        for name in "Makefile", "escala.alg.in", "gera-registro.alg":
            shutil.copy(Path(os.environ["SOURCE"], "examples/escala", name), folder)

        def make(*options):
            done = subprocess.run(["make", *options], cwd=folder, capture_output=True, encoding="utf-8",
                                  env={**os.environ, "MAKEFLAGS": ""}, timeout=300)
            self.assertEqual(done.returncode, 0, done.stderr)

        def read(name):
            return (folder / name).read_text(encoding="utf-8")

        make("-j2")
        make("-q", "relatorio.html", "ajuste.svg")
        self.assertRegex(read("registro.csv"), "^# Dados sintéticos")

        rates = [float(rate) for rate in re.search(r"\[(.*)\]", read("taxas.txt"))[1].split(",")]
        self.assertEqual(len(rates), len(CALLS))
        for rate, calls in zip(rates, CALLS):
            self.assertAlmostEqual(60 * rate, calls, delta=4 * math.sqrt(calls / DAYS))
        mean, deviation = map(float, re.fullmatch(r"lognormal\((.*), (.*)\)\n", read("duracao.txt")).groups())
        self.assertAlmostEqual(mean, MEAN, delta=0.1)  # four standard errors of 10,000 calls
        self.assertAlmostEqual(deviation, DEVIATION, delta=0.15)

        page = read("relatorio.html")
        self.assertIn("<svg", page)
        starts = [int(count) for count in re.findall(r"h entram +(\d+)", page)]
        self.assertEqual(len(starts), len(CALLS) - SHIFT + 1)
        # Erlang C takes each hour as steady and each call as exponential, so it is only near.
        self.assertAlmostEqual(sum(starts), fewest_shifts(map(erlang_c_agents, rates)), delta=2)
        on_duty = [sum(starts[max(0, hour - SHIFT + 1):hour + 1]) for hour in range(len(CALLS))]
        # An hour's level has a standard error of about 0.007 over 400 days.
        self.assertGreater(min(service_levels(rates, mean, deviation, on_duty, 400)), LEVEL - 0.03)

        make("clean")
        self.assertEqual(len(list(folder.iterdir())), 3)


if __name__ == "__main__":
    unittest.main()
