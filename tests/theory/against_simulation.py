"""Theory and simulation check each other on seeded random models of each family.

usage: against_simulation.py [MODELS_PER_FAMILY [FIRST_SEED]]
"""
import collections
import math
import random
import re
import statistics
import sys

from harness import Program
from product import csv_rows

REPLICATIONS = 20
BLIND = ["FIFO", "FIFO", "LIFO", "ALEATORIA"]


def general(rng, mean):
    return rng.choice([f"exponencial({mean})", f"uniforme(0, {2 * mean})", f"erlang(3, {mean})",
                       f"gama({mean}, {1.3 * mean})", f"triangular(0, {mean}, {2 * mean})",
                       f"hiperexponencial({mean}, {1.4 * mean})", f"lognormal({mean}, {mean / 2})"])


def sources(rng, rate):
    names = ["a", "b", "d"][:rng.randint(1, 3)]
    weights = [rng.uniform(1, 3) for _ in names]
    return names, "".join(f"fonte {name} {{ taxa {rate * weight / sum(weights)};"
                          f" prioridade {rng.randint(0, 2)}; }}\n"
                          for name, weight in zip(names, weights))


def by_class(rng, names, mean):
    return "".join(f"servico {general(rng, mean * rng.uniform(0.5, 1))} para {n};" for n in names)


def birth_death(rng):
    servers = rng.choice([1, 2, 5])
    room = rng.choice(["", f"capacidade {servers + rng.randint(0, 5)};"])
    patience = rng.choice(["", f"paciencia exponencial({rng.uniform(0.2, 3)});"])
    rate = rng.uniform(0.4, 1.5 if room or patience else 0.8)
    names, text = sources(rng, rate)
    if rng.random() < 0.3:
        size = servers + rng.randint(1, 8)
        names, text = ["a"], f"populacao a {{ tamanho {size}; pausa exponencial({size / rate}); }}"
    return (f"{text} centro c {{ servidores {servers}; servico exponencial({servers}); {room}"
            f"{patience} meta_de_espera 0.5; disciplina {rng.choice(BLIND + ['PRIORIDADE'])}; }}"
            f"rota {', '.join(names)} -> c;")


def general_service(rng):
    names, text = sources(rng, rng.uniform(0.4, 0.8))
    kind = rng.choice([f"disciplina {d};" for d in BLIND + ["PRIORIDADE", "PREEMPTIVA"] * 2] + [
        "disciplina PS;", "disciplina PS; servidores 2; capacidade 3;", "servidores infinito;",
        "servidores 2; capacidade 2;"])
    return f"{text} centro c {{ {by_class(rng, names, 1)} {kind} }} rota {', '.join(names)} -> c;"


def teams(rng):
    """Some miss a condition, and must then have no exact wait."""
    names, text = sources(rng, rng.uniform(0.4, 0.8))
    servers = rng.choice([1, 1, 3])
    for name in names:
        service = general(rng, rng.uniform(0.5, 1)) if rng.random() < 1 / servers ** 2 else f"exponencial({servers})"
        text += f"centro c{name} {{ servico {service}; disciplina {rng.choice(BLIND)}; }} rota {name} -> c{name};"
    served = f"atende {', '.join('c' + name for name in names)};"
    if len(names) == 1 and servers > 1:
        return f"{text} equipe t {{ {served} }} equipe u {{ servidores {servers - 1}; {served} }}"
    choice = rng.choice(["", "escolhe mais_antigo;"]) * (len(names) > 1 or "FIFO" in text)
    return f"{text} equipe t {{ servidores {servers}; {served} {choice} }}"


def bulk_service(rng):
    most = rng.randint(1, 6)
    names, text = sources(rng, most * rng.uniform(0.3, 0.7))
    return (f"{text} centro c {{ servico exponencial(1); lote {rng.choice([most, most, 'infinito'])};"
            f"lote_minimo {rng.randint(1, most)}; disciplina {rng.choice(BLIND)}; }} rota {', '.join(names)} -> c;")


def one_queue(rng):
    servers = rng.choice([1, 1, 3])
    letter = rng.choice(["M", "D", "U", "E2"]) if servers == 1 else "M"
    return (f'modelo m {{"M", "{letter}", {servers}}}; filas q {{"x": 0.3, "y": 0.2, "z": 0.5}};'
            f"defina disciplina q 3 {{{rng.choice(BLIND + ['PS', 'PREEMPTIVA'][:3 - servers])}}};"
            f"defina tempo_entre_chegadas 1.5; defina tempo_de_servico {servers};")


def network(rng, names, mean):
    count, text = rng.randint(2, 4), ""
    for i in range(count):
        servers = rng.choice([1, 1, 2, 3])
        text += f"centro c{i} {{ " + rng.choice([
            f"servidores {servers}; servico exponencial({mean * servers}); meta_de_espera 0.3;"
            f"disciplina {rng.choice(BLIND)};",
            f"servidores {servers}; disciplina PS; {by_class(rng, names, mean * servers)}",
            f"servidores infinito; {by_class(rng, names, mean)}"]) + " }\n"
    way_out = rng.choice(["saida", "saida", "saida: 0.3, perda"])
    for name in names:
        text += f"rota {name} -> c{rng.randrange(count)};\n"
        for i in range(count):
            text += (f"rota c{i} -> {{c{(i + 1) % count}: 0.3, c{rng.randrange(count)}: 0.2,"
                     f" {way_out}: {0.5 if way_out == 'saida' else 0.2}}} para {name};\n")
    return text


def open_network(rng):
    names, text = sources(rng, 0.8)
    return text + network(rng, names, 0.6)


def closed_network(rng):
    names = ["a", "b", "d"][:rng.randint(1, 3)]
    text = "".join(f"populacao {name} {{ tamanho {rng.randint(1, 4)};"
                   f" pausa {rng.choice(['0', '2', general(rng, 3)])}; }}\n" for name in names)
    return text + network(rng, names, 1)


def any_network(rng):
    """Features that may or may not leave a centre its exact values."""
    def mostly(usual, *others):
        return usual if rng.random() < 0.75 else rng.choice(others)

    names, text = ["a", "b"][:rng.randint(1, 2)], ""
    closed = rng.random() < 0.4
    for name in names:
        priority = f"prioridade {rng.randint(0, 1)};"
        if mostly(closed, closed, not closed):
            pause = rng.choice(["0.1", "2", "exponencial(2)"])
            text += f"populacao {name} {{ tamanho {rng.randint(1, 4)}; pausa {pause}; {priority} }}"
        else:
            flow = mostly("taxa 0.3;", "intervalo 3;", "taxa 0.15; lote 2;", "taxa 0;")
            text += f"fonte {name} {{ {flow} {priority} }}"
    for i in range(3):
        service = mostly("servico exponencial(0.7);", "servico 0.7;", by_class(rng, names, 0.9))
        discipline = mostly("FIFO", "LIFO", "PS", "PRIORIDADE", "PREEMPTIVA", "SJF", "RR(0.2)")
        feature = mostly("", "capacidade 2;", "capacidade 4;", "paciencia exponencial(1);")
        text += (f"\ncentro c{i} {{ servidores {mostly(1, 2)}; {service} disciplina {discipline};"
                 f" {'' if discipline == 'PS' and 'pac' in feature else feature} }}")
    for place in names + ["c0", "c1", "c2"]:
        x, y = rng.sample(["c0", "c1", "c2"], 2)
        ahead = {"c0": ["c1", "c2", "saida"], "c1": ["c2", "saida"], "c2": ["saida"]}
        target = mostly(rng.choice(ahead.get(place, ["c0", "c1"])), f"{{{x}: 0.3, saida: 0.7}}",
                        f"{{{x}: 0.2, {y}: 0.1, perda: 0.7}}", f"{x} se {y}.presentes > 1")
        if place in names and not closed:
            target = mostly(target, *(f"{s}({x}, {y})" for s in ("aleatorio", "rodizio", "menor_fila")))
        text += f"\nrota {place} -> {target};" + (f"rota {place} -> c0;" * (" se " in target and place in names))
    return text


def disagreements(rows, replicated, fewest):
    """The margin is six standard errors, worked out here from the replications' own values. The
    printed intervals are checked against it, and have no part in it."""
    compared = 0
    for key, row in rows.items():
        values = replicated.get(key, [])
        if key[2].startswith("estado_"):
            values = values + [0] * (REPLICATIONS - len(values))
        if not (row["exato"] and row["valor"]) or len(values) < REPLICATIONS:
            continue
        exact, value = float(row["exato"]), float(row["valor"])
        error = statistics.stdev(values) / math.sqrt(REPLICATIONS)
        is_percentile = key[2][-3:] in ("p50", "p90", "p95", "p99")
        # What a replication can miss altogether is far from normal; study/estimates.py covers it.
        is_rare = exact not in (0, 1) and (0 in values or 1 in values) and not is_percentile
        slack = 6 * error + (0.01 * exact if is_percentile else 1e-3 if is_rare else 1e-9)
        compared += 1
        if abs(value - exact) > slack:
            yield f"{key}: simulated {value} ± {slack:.3g}, exact {exact}"
        if row["ic_sup"] and error > 1e-9 and not is_percentile and 0 not in values:
            half = max(float(row["ic_sup"]) - value, value - float(row["ic_inf"]))
            if not 1.5 * error < half < 6 * error:
                yield f"{key}: half-width {half:.3g}, standard error {error:.3g}"
    if compared < fewest:
        yield f"only {compared} exact values"


def values_by_replication(program, options):
    values = collections.defaultdict(list)
    for row in csv_rows(program.run("--format", "csv", "--per-replication", *options).stdout):
        if row["valor"]:
            values[row["centro"], row["classe"], row["metrica"]].append(float(row["valor"]))
    return values


def without_idle_priorities(text):
    """A priority that no centre heeds is a compile error."""
    return text if re.search("PRIORIDADE|PREEMPTIVA", text) else re.sub(r"prioridade \d;", "", text)


def main(count=6, first=0):
    failed = 0
    families = (birth_death, general_service, teams, bulk_service, one_queue, open_network, closed_network,
                any_network)
    for family in families:
        for seed in range(first, first + count):
            program = Program(without_idle_priorities(family(random.Random(seed))) +
                              "defina tempo_de_simulacao 2e4; defina aquecimento 500;")
            options = "-r", str(REPLICATIONS), "--states", "--seed", str(seed)
            faults = list(disagreements(program.rows(*options), values_by_replication(program, options),
                                        0 if family in (any_network, teams) else 10))
            if faults:
                failed += 1
                print(family.__name__, seed, program.source, *faults[:8], sep="\n", flush=True)
    print(f"{failed} of {len(families) * count} models disagree")
    return failed > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
