#!/usr/bin/env python3
"""Measures how often printed 95% intervals hold the true value: the tables of docs/intervals.md.

usage: ALGSIMC=build/algsimc tests/study/coverage.py [SEEDS [WORD]]

WORD picks the models whose name has it. The true values are worked out here, from the formulas of
Pollaczek and Khinchine and of Erlang. Exits with 1 if a coverage is significantly below 91%.
"""
import math
import sys

from studies import Program, select

FLOOR = 0.91


def mg1(load, mean_square):
    wait = load * mean_square / (2 * (1 - load))
    return {"espera_media": wait, "fila_media": load * wait, "utilizacao": load,
            "prob_espera": load, "servico_medio": 1}


def mm1(load):
    return {**mg1(load, 2), "resposta_p50": math.log(2) / (1 - load),
            "resposta_p90": math.log(10) / (1 - load), "resposta_p99": math.log(100) / (1 - load)}


def mmc(offered, servers):
    blocking = 1.0
    for n in range(1, servers + 1):
        blocking = offered * blocking / (n + offered * blocking)
    waits = blocking / (1 - offered / servers * (1 - blocking))
    wait = waits / (servers - offered)
    return {"espera_media": wait, "fila_media": offered * wait, "utilizacao": offered / servers,
            "prob_espera": waits, "servico_medio": 1}


def pareto(shape):
    least = (shape - 1) / shape
    return f"pareto({shape}, {least!r})", shape * least ** 2 / (shape - 2)


# Name, arrival rate, servers, service of mean 1, true values.
MODELS = [
    ("M/M/1, load 0.3", 0.3, 1, "exponencial(1)", mm1(0.3)),
    ("M/M/1, load 0.8", 0.8, 1, "exponencial(1)", mm1(0.8)),
    ("M/M/1, load 0.95", 0.95, 1, "exponencial(1)", mm1(0.95)),
    ("M/M/10, load 0.5", 5, 10, "exponencial(1)", mmc(5, 10)),
    ("Lognormal, deviation 2, load 0.7", 0.7, 1, "lognormal(1, 2)", mg1(0.7, 5)),
    ("Lognormal, deviation 4, load 0.5", 0.5, 1, "lognormal(1, 4)", mg1(0.5, 17)),
    ("Pareto, shape 3.5, load 0.7", 0.7, 1, pareto(3.5)[0], mg1(0.7, pareto(3.5)[1])),
    ("Pareto, shape 2.5, load 0.7", 0.7, 1, pareto(2.5)[0], mg1(0.7, pareto(2.5)[1])),
]
MEANS = ["espera_media", "fila_media", "prob_espera", "utilizacao", "servico_medio"]
PERCENTILES = ["resposta_p50", "resposta_p90", "resposta_p99"]
SINGLE_RUNS = [(customers, 1) for customers in (1000, 10_000, 30_000, 100_000, 1_000_000)]
REPLICATED = [(10_000, 10), (10_000, 30)]


def cell(rows, truth):
    """The text of a cell, and whether it is acceptable."""
    if truth is None:
        return "", True
    printed = [row for row in rows if row["ic_inf"]]
    held = sum(float(row["ic_inf"]) <= truth <= float(row["ic_sup"]) for row in printed)
    count = len(printed)
    acceptable = held >= FLOOR * count - 3 * math.sqrt(FLOOR * (1 - FLOOR) * count)
    if count < 30:
        return (f"{held} of {count}" if count else "none"), acceptable
    share = "" if count == len(rows) else f" of {count}"
    return f"{100 * held / count:.1f}%{share}", acceptable


def table(models, runs, metrics, seeds):
    print("| Model | Customers | " + " | ".join(f"`{metric}`" for metric in metrics) + " |")
    print("|---" * (len(metrics) + 2) + "|")
    good = True
    for name, rate, servers, service, truths in models:
        program = Program("cobertura", f"""
            fonte f {{ taxa {rate}; }}
            centro c {{ servidores {servers}; servico {service}; }}
            rota f -> c;
            defina tempo_de_simulacao 1;
            simule;""")
        for customers, replications in runs:
            # A single run gets no warm-up, as by default. Replications would add up its bias.
            warmup = 0 if replications == 1 else customers / rate / 2
            output = program.csv("--sweep", f"semente=1:{seeds}", "-r", replications,
                                 "-D", f"tempo_de_simulacao={warmup + customers / rate}",
                                 "-D", f"aquecimento={warmup}")
            rows = select(output, centro="c")
            cells = [cell([row for row in rows if row["metrica"] == metric], truths.get(metric))
                     for metric in metrics]
            size = f"{customers:,}" if replications == 1 else f"{replications} × {customers:,}"
            print(f"| {name} | {size} | " + " | ".join(text for text, _ in cells) + " |", flush=True)
            good &= all(acceptable for _, acceptable in cells)
    print()
    return good


def rare_table(seeds):
    """Losses come in bursts, so a run sees far fewer independent events than lost customers."""
    load, rooms = 0.8, (45, 40, 35, 30, 25, 20)
    program = Program("raro", f"""
        parametro n = 1;
        fonte f {{ taxa {load}; }}
        centro c {{ servico exponencial(1); capacidade n; }}
        rota f -> c;
        defina tempo_de_simulacao 1;
        simule;""")
    truths = [(1 - load) * load ** room / (1 - load ** (room + 1)) for room in rooms]
    print("| Customers | " + " | ".join(f"{truth:.1e}" for truth in truths) + " |")
    print("|---" * (len(rooms) + 1) + "|")
    good = True
    for customers, replications in (10_000, 10), (3000, 30), (1000, 100):
        cells = [cell(program.rows("--sweep", f"semente=1:{seeds}", "-r", replications,
                                   "-D", f"n={room}", "-D", "aquecimento=500",
                                   "-D", f"tempo_de_simulacao={500 + customers / load}",
                                   centro="c", metrica="prob_perda"), truth)
                 for room, truth in zip(rooms, truths)]
        print(f"| {replications} × {customers:,} | " + " | ".join(text for text, _ in cells) + " |", flush=True)
        good &= all(acceptable for _, acceptable in cells)
    return good


def main():
    seeds = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    models = [model for model in MODELS if len(sys.argv) < 3 or sys.argv[2] in model[0]]
    single = table(models, SINGLE_RUNS, MEANS, seeds)
    replicated = table(models, REPLICATED, MEANS[:1] + MEANS[2:4] + PERCENTILES, seeds)
    return 0 if rare_table(seeds) and single and replicated else 1


if __name__ == "__main__":
    sys.exit(main())
