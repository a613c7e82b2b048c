"""Holds random networks to laws that need no oracle. usage: laws.py [COUNT [FIRST_SEED]]"""
import csv
import sys
import tempfile
from pathlib import Path

from networks import Network
from replay import Replay
from simulation import close, compile_program, run, table


def check_against_trace(network, results, trace):
    end = results["*", "*", "duracao"] + network.warmup
    if network.ends_by_itself:
        end = max([end] + [float(row["tempo"]) for row in trace if close(float(row["tempo"]), end)])
    replays = {c.name: Replay(c, network.priorities, network.warmup, end) for c in network.centres}
    times = [float(row["tempo"]) for row in trace]
    assert times == sorted(times), "the clock went back"
    for row in trace:
        try:
            replays[row["centro"]].apply(row)
        except AssertionError as broken:
            raise AssertionError(f"{broken} at {list(row.values())}") from broken
    for name, replay in replays.items():
        for metric, expected in replay.metrics().items() if replay.sums["arrivals"] else []:
            got = results.get((name, "*", metric), 0)
            assert close(got, expected), f"{name} {metric}: {got}, but the trace gives {expected}"


def check_totals(network, results):
    for (centre, _, metric), value in results.items():
        assert value >= 0
        if metric.startswith(("prob_", "fracao_")) or metric == "utilizacao":
            assert value <= 1, f"{centre} {metric} is {value}"
    for place in [c.name for c in network.centres] + ["*"]:
        def total(metric):
            return results.get((place, "*", metric), 0)
        assert close(total("clientes"), sum(results.get((place, c, "clientes"), 0) for c in network.priorities))
        if not network.ends_by_itself:
            continue
        assert total("clientes") == total("atendidos") + total("perdidos") + total("desistencias"), f"{place} lost count"
        if not total("desistencias") and (place != "*" or not total("perdidos")):
            assert close(total("populacao_media"), total("vazao") * total("resposta_media")), f"Little's law at {place}"


def check(seed, folder):
    """False for a network that deadlocks, as some with blocking and feedback must."""
    network = Network(seed)
    try:
        compile_program(folder, network.text)
        traced = run(folder, "--trace", "trace.csv")
        if "impasse por bloqueio" in traced.stderr:
            assert network.text.count("bloqueia") >= 2
            return False
        results, plain = table(traced), table(run(folder))
        assert results.keys() == plain.keys() and all(close(results[key], plain[key]) for key in plain)
        check_totals(network, results)
        with open(folder / "trace.csv", newline="") as trace:
            check_against_trace(network, results, list(csv.DictReader(trace)))
    except AssertionError:
        print(f"seed {seed}:\n{network.text}")
        raise
    return True


def main(count=80, first=1):
    with tempfile.TemporaryDirectory() as folder:
        finished = sum(check(seed, Path(folder)) for seed in range(first, first + count))
    print(f"{finished} networks obeyed the laws, and {count - finished} deadlocked")
    assert finished >= 0.8 * count


main(*map(int, sys.argv[1:]))
