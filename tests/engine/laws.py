"""Holds random networks to laws that need no oracle. usage: laws.py [COUNT [FIRST_SEED]]"""
import csv
import re
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from networks import Network
from replay import NetworkReplay
from simulation import close, compile_program, run, table

RARER_CASES = ["deadlocks", "orders under SJF", "orders under SRPT", "displacements at a full centre",
               "members passed over", "entries from a process"]


def replay_trace(network, trace, end, checked):
    times = [float(row["tempo"]) for row in trace]
    assert times == sorted(times), "the clock went back"
    needs = defaultdict(dict)
    # Work that is drawn shows only once it is done, so the order by size takes a second pass.
    for _ in range(1 + any(c.discipline in ("SJF", "SRPT") for c in network.centres)):
        replay = NetworkReplay(network, end, needs, checked)
        for row in trace:
            try:
                replay.apply(row)
            except AssertionError as broken:
                raise AssertionError(f"{broken} at {list(row.values())}") from broken
    return replay


def check_against_trace(network, results, trace, checked):
    end = results["*", "*", "duracao"] + network.warmup
    if network.ends_by_itself:
        end = max([end] + [float(row["tempo"]) for row in trace if close(float(row["tempo"]), end)])
    replay = replay_trace(network, trace, end, checked)
    assert not replay.deadlocked(all), "a deadlock was not reported"
    for name, centre in replay.centres.items():
        for metric, expected in centre.metrics().items() if centre.sums["arrivals"] else []:
            got = results.get((name, "*", metric), 0)
            assert close(got, expected), f"{name} {metric}: {got}, but the trace gives {expected}"


def check_deadlock(network, cycle, trace, checked):
    replay = replay_trace(network, trace, network.horizon, checked)
    assert cycle[0] == cycle[-1] and set(cycle) <= replay.deadlocked(any), f"{cycle} is no deadlock"
    for name, following in zip(cycle, cycle[1:]):
        assert any(following in visit.wanted for visit in replay.centres[name].those("blocked"))
    checked["deadlocks"] += 1


def check_totals(network, results):
    for (centre, _, metric), value in results.items():
        assert value >= 0
        if metric.startswith(("prob_", "fracao_")) or metric == "utilizacao":
            assert value <= 1, f"{centre} {metric} is {value}"
    for place in [c.name for c in network.centres] + ["*"]:
        def total(metric):
            return results.get((place, "*", metric), 0)
        assert close(total("clientes"), sum(results.get((place, c, "clientes"), 0) for c in network.classes))
        if not network.ends_by_itself:
            continue
        assert total("clientes") == total("atendidos") + total("perdidos") + total("desistencias"), f"{place} lost count"
        if not total("desistencias") and (place != "*" or not total("perdidos")):
            assert close(total("populacao_media"), total("vazao") * total("resposta_media")), f"Little's law at {place}"


def check(network, folder, checked):
    compile_program(folder, network.text)
    traced, untraced = run(folder, "--trace", "trace.csv"), run(folder)
    if deadlock := re.search(r"impasse por bloqueio .*?: em (.*?),", traced.stderr):
        assert traced.returncode != 0 and "impasse por bloqueio" in untraced.stderr
        # A run that fails leaves no file.
        trace = list(csv.DictReader(run(folder, "--trace", "/dev/stdout").stdout.splitlines()))
        check_deadlock(network, deadlock[1].split(" -> "), trace, checked)
        return
    results, plain = table(traced), table(untraced)
    assert results.keys() == plain.keys() and all(close(results[key], plain[key]) for key in plain)
    check_totals(network, results)
    with open(folder / "trace.csv", newline="") as trace:
        check_against_trace(network, results, list(csv.DictReader(trace)), checked)
    checked["runs to the end"] += 1
    # Deadlock is looked for as a run ends, so shorter runs try that on states that are known to clear.
    for horizon in range(20, network.horizon, 2) if network.crowded and not network.ends_by_itself else []:
        cut = run(folder, "-D", f"horizonte={horizon}")
        assert cut.returncode == 0, f"at horizon {horizon}: {cut.stderr}"


def main(count=100, first=1):
    checked = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(first, first + count):
            network = Network(seed)
            try:
                check(network, Path(folder), checked)
            except AssertionError:
                print(f"seed {seed}:\n{network.text}")
                raise
    print(f"{count} networks obeyed the laws: {dict(checked)}")
    for case in RARER_CASES if count >= 100 else []:
        assert checked[case], f"no network had {case}"
    assert checked["runs to the end"] >= count // 2


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
