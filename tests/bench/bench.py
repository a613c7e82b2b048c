"""make bench: whole runs, side by side with baseline.c, as Markdown tables.

usage: ALGSIMC=build/algsimc [CIMBA=MM1_single] bench.py [section...]
"""

import os
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import decisions
import features
import models
import operations
from harness import HERE, Harness, at_least, at_most, row, table

PROCESSADOR = (HERE.parents[1] / "examples" / "processador.alg").read_text(encoding="utf-8")
CIMBA_CUSTOMERS = 1_000_000
SPEED_COLUMNS = ("Model", "ns per visit", "Baseline", "Times as fast", "Target", "MB")


def against_baseline(harness, name, target, visits, *options, centres=1, servers=1, feedback=False):
    """Every centre is at load 0.9. Returns the nanoseconds per visit."""
    visits_each = 10 if feedback else centres
    gap = visits_each / centres
    service, horizon = 0.9 * servers, visits / visits_each * gap
    ours = harness.simulation(
        models.FEEDBACK if feedback else models.SERIES,
        *options,
        centros=centres,
        k=servers,
        entre=gap,
        dura=service,
        tempo_de_simulacao=horizon,
    )
    plain = [harness.baseline, centres, servers, gap, service, horizon, 0.9, int(feedback)]
    cost, baseline = harness.race(ours, plain)
    ratio = baseline.cpu / cost.cpu
    times = (cost.cpu * 1e9 / visits, baseline.cpu * 1e9 / visits)
    row(name, *times, ratio, at_least(ratio, target) if target else "", cost.megabytes)
    return times[0]


def cimba_nanoseconds(harness):
    return harness.race([harness.cimba], rounds=9)[0].cpu * 1e9 / CIMBA_CUSTOMERS


def vector_levels():
    has_avx512 = "avx512dq" in Path("/proc/cpuinfo").read_text()
    return ("avx512", "avx2", "sse2")[not has_avx512 :]


def queues(harness):
    table("One queue at load 0.9", *SPEED_COLUMNS)
    times = [against_baseline(harness, f"M/M/{k}", 12, 2e7, servers=k) for k in (1, 2, 3, 4)]
    against_baseline(harness, "M/M/64", 5, 1e7, servers=64)
    against_baseline(harness, "M/M/10000", None, 1e7, servers=10_000)
    against_baseline(harness, "M/M/1, `--engine events`", 2, 2e7, *features.EVENTS)
    if harness.cimba:
        cimba = cimba_nanoseconds(harness)
        table("Against Cimba's M/M/1", "ns per customer", "Cimba", "Times as fast", "Target")
        row(times[0], cimba, cimba / times[0], at_least(cimba / times[0], 20))


def everyday(harness):
    """Each model of everyday/ beside its twin in by_hand.c, at each vector level."""
    by_hand = harness.build_c("by_hand", "-O2", "-march=native")
    levels, ratios = vector_levels(), []
    table("Everyday models: times as fast as C written by hand", "Model", *levels, "Target")
    for path in sorted((HERE / "everyday").glob("*.alg")):
        source = path.read_text(encoding="utf-8")
        end = re.search(r"tempo_de_simulacao (\S+);", source)[1]
        ours = (["env", f"ALGSIM_SIMD={level}", *harness.simulation(source)] for level in levels)
        twin, *costs = harness.race([by_hand, path.stem, end], *ours)
        ratios.append([twin.cpu / cost.cpu for cost in costs])
        row(path.stem, *ratios[-1], at_least(ratios[-1][0], 1.5))
    means = [statistics.geometric_mean(level) for level in zip(*ratios)]
    row("Geometric mean", *means, at_least(means[0], 5))


def choices(harness):
    table("What some choices cost on M/M/1", "Choice", "Times as slow", "Target")
    long, short = {"tempo_de_simulacao": 2e7}, {"tempo_de_simulacao": 4e6}
    srpt = models.feature(centre="disciplina SRPT;")
    for name, plain, other in (
        (
            "`--states`",
            harness.simulation(models.feature(), **long),
            harness.simulation(models.feature(), "--states", **long),
        ),
        (
            "`SRPT` for `FIFO`, on the event engine",
            harness.simulation(models.feature(), *features.EVENTS, **short),
            harness.simulation(srpt, *features.EVENTS, **short),
        ),
    ):
        before, after = harness.race(plain, other)
        row(name, after.cpu / before.cpu, at_most(after.cpu / before.cpu, 2))


def networks(harness):
    table("Networks at load 0.9", *SPEED_COLUMNS)
    against_baseline(harness, "10 centres in series", 8, 2e7, centres=10)
    against_baseline(harness, "10 centres with feedback", 3, 2e7, centres=10, feedback=True)
    against_baseline(harness, "1,000 centres with feedback", 2, 2e7, centres=1000, feedback=True)
    for centres in (10, 1000):
        name = f"{centres:,} centres with feedback, `--engine events`"
        against_baseline(harness, name, None, 1e7, *features.EVENTS, centres=centres, feedback=True)


def vectors(harness):
    levels, customers = vector_levels(), 5e7
    has_avx512 = "avx512" in levels
    verdict = ("avx2's share of the speed", "Target") if has_avx512 else ()
    table("Vector levels: ns per customer", "Model", *levels, *verdict)
    for k in (1, 4):
        run = harness.simulation(models.SERIES, k=k, dura=0.9 * k, tempo_de_simulacao=customers)
        costs = harness.race(*(["env", f"ALGSIM_SIMD={level}", *run] for level in levels))
        share = costs[0].cpu / costs[1].cpu
        verdict = (share, at_least(share, 2 / 3)) if has_avx512 else ()
        row(f"M/M/{k}", *(cost.cpu * 1e9 / customers for cost in costs), *verdict)


def processes(harness):
    customers = 5_000_000
    plain = [harness.baseline, 1, 1, 1 / 0.9, 1, customers / 0.9, 0, 0]
    cimba = cimba_nanoseconds(harness) if harness.cimba else None
    table("M/M/1 as processes", "Model", "ns per customer", "Times as fast as", "Ratio", "Target")
    for name, source, targets in (
        ("Two processes and a channel", models.CHANNEL, (1.3, 2)),
        ("A process per customer", models.PROCESS_PER_CUSTOMER, (0.65, 1.5)),
    ):
        cost, baseline = harness.race(harness.simulation(source, n=customers), plain)
        time, ratio = cost.cpu * 1e9 / customers, baseline.cpu / cost.cpu
        row(name, time, "the baseline", ratio, at_least(ratio, targets[0]))
        if cimba:
            row(name, time, "Cimba", cimba / time, at_least(cimba / time, targets[1]))

    table("Processes left in `aguarde`", "Waiting", "ns per unrelated event")
    counts, events = (0, 1, 10_000), 20_000_000
    costs = harness.race(*(harness.simulation(models.WATCHERS, vigias=v, n=events) for v in counts))
    for count, cost in zip(counts, costs):
        row(f"{count:,}", cost.cpu * 1e9 / events)


def memory(harness):
    table("Peak memory", "Run", "Seconds", "MB", "Target")
    billion = {"tempo_de_simulacao": 1e9}
    for name, command, target in (
        ("M/M/1, a billion customers", harness.simulation(models.SERIES, **billion), 16),
        ("The same at load 1.01", harness.simulation(models.SERIES, dura=1.01, **billion), 16),
        ("A million waiting processes", harness.simulation(models.SLEEPERS), 300),
    ):
        cost = harness.run(command)
        row(name, cost.cpu, cost.megabytes, at_most(cost.megabytes, target))


def studies(harness):
    table("Studies of `processador.alg` on one core", "Study", "Seconds", "Target", "MB")
    sweep = ("--sweep", "tempo_de_servico=0.0005:5:0.0005", "--format", "csv")
    for name, options, target in (
        ("A million replications", ("-r", 1_000_000), 2),
        ("10,000 scenarios, as CSV", sweep, 10),
    ):
        (cost,) = harness.race(harness.simulation(PROCESSADOR, *options))
        row(name, cost.cpu, at_most(cost.cpu, target), cost.megabytes)


def threads(harness):
    """Two separate processes share nothing, so they show what the machine allows."""
    columns = ("Replications", "One", "Two", "Speed-up", "Target", "Speed-up of two processes")
    table("Two threads: elapsed seconds", *columns)
    for name, source, options in (
        ("256 of a million customers", models.SERIES, ("-r", 256, "-D", "tempo_de_simulacao=1e6")),
        ("A million of `processador.alg`", PROCESSADOR, ("-r", 1_000_000)),
    ):
        runs = [harness.simulation(source, *options, threads=j) for j in (1, 2)]
        one, two, apart = harness.race(*runs, ["sh", "-c", '"$@" & "$@"; wait', "sh", *runs[0]])
        gain = one.elapsed / two.elapsed
        ceiling = 2 * one.elapsed / apart.elapsed
        row(name, one.elapsed, two.elapsed, gain, at_least(gain, 1.8), ceiling)


def compiler(_harness):
    print(flush=True)
    subprocess.run([sys.executable, "-B", HERE / "compiler.py"], check=True)


SECTIONS = {
    section.__name__: section
    for section in (
        queues,
        everyday,
        choices,
        networks,
        vectors,
        processes,
        memory,
        studies,
        threads,
        features.disciplines,
        features.behaviours,
        features.distributions,
        features.routes,
        features.outputs,
        features.scale,
        operations.operations,
        operations.teams,
        operations.objects,
        decisions.periods,
        decisions.data_files,
        decisions.roster,
        compiler,
    )
}


def main():
    names = sys.argv[1:] or list(SECTIONS)
    if not set(names) <= set(SECTIONS):
        sys.exit("the sections are: " + " ".join(SECTIONS))
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())[1]
    print(f"{processor}, {len(os.sched_getaffinity(0))} cores, load {os.getloadavg()[0]:.1f}")
    with tempfile.TemporaryDirectory() as folder:
        harness = Harness(folder)
        for name in names:
            SECTIONS[name](harness)


main()
