#!/usr/bin/env python3
"""Measures how often printed 95% intervals miss the true mean wait: the table of docs/intervals.md.

usage: ALGSIMC=build/algsimc tests/study/coverage.py [SEEDS [WORD]]

WORD picks the models whose name has it. The true values are worked out here, from the formulas of
Pollaczek and Khinchine, of Erlang, and of Avi-Itzhak and Naor. Each model runs at lengths around the
one that its own report advises, since misses are likeliest where intervals first appear. Exits with
1 if significantly over 10% of the runs print an interval that misses.
"""
import math
import re
import sys
from dataclasses import dataclass

from studies import Program

MOST_MISSED = 0.10
SHARES = 0.3, 0.8, 1, 3  # of the advised length


def mg1_wait(rate, mean, mean_square):
    return rate * mean_square / (2 * (1 - rate * mean))


def mm1(load):
    wait = mg1_wait(load, 1, 2)
    return {"espera_media": wait, "fila_media": load * wait, "utilizacao": load,
            "prob_espera": load, "servico_medio": 1,
            **{f"resposta_p{p}": math.log(100 / (100 - p)) / (1 - load) for p in (50, 90, 99)}}


def mmc_wait(offered, servers):
    blocking = 1.0
    for n in range(1, servers + 1):
        blocking = offered * blocking / (n + offered * blocking)
    return blocking / (1 - offered / servers * (1 - blocking)) / (servers - offered)


def wait_with_failures(rate, uptime, repair, repair_square):
    """M/M/1 of mean service 1, where repairs stretch each service."""
    stretch = 1 + repair / uptime
    return (mg1_wait(rate, stretch, 2 * stretch ** 2 + repair_square / uptime) + stretch - 1 +
            repair_square / (2 * uptime * stretch))


def wait_from_empty(rate, uptime, repair, time):
    """The same, for the arrivals of a window that starts empty, with a fixed repair. The chain is
    stepped in time; a repair's arrivals are counted in one go, and land when it ends."""
    step, most = 0.25, int(4 * rate * repair)
    delay, stretch = round(repair / step), 1 + repair / uptime
    arrivals = [math.exp(n * math.log(rate * repair) - rate * repair - math.lgamma(n + 1)) for n in range(most)]
    up, failed, total = [1.0] + [0.0] * most, [], 0
    for now in range(round(time / step)):
        mass, present = sum(up), sum(n * p for n, p in enumerate(up))
        total += present * stretch + mass * (stretch - 1)
        for age, (chance, queue_then) in enumerate(reversed(failed[-delay:])):
            total += chance * ((queue_then + rate * age * step + 1) * stretch - 1 + repair - age * step)
        failed.append((mass * step / uptime, present / mass))
        come, go, stay = rate * step, step, 1 - step / uptime
        up = [stay * ((up[n - 1] * come if n else up[0] * go) + up[n] * (1 - come - go) +
                      (up[n + 1] * go if n < most else 0)) for n in range(most + 1)]
        if now >= delay:
            chance, queue_then = failed[now - delay]
            for n, share in enumerate(arrivals[:most - round(queue_then)], round(queue_then)):
                up[n] += chance * share
    return total / round(time / step)


def wait_with_batches(rate, size, size_square):
    """Services are exponential, of mean 1. A customer waits for its batch, and then within it."""
    return mg1_wait(rate, size, size_square + size) + (size_square / size - 1) / 2


@dataclass
class Model:
    name: str
    text: str
    wait: float
    warmup: float  # for replications, which would add up the bias of starting empty
    owner: str = "c"

    @property
    def is_quick(self):
        """Whether `make check` runs it: one of each kind."""
        return self.name in ("Failures, fixed repair", "A rare class", "A rare branch", "A rare large batch",
                             "A rare case in an expression", "A rare case in a process", "Lognormal service",
                             "A rare comparison behind a semaphore")

    def lengths(self, program):
        """The total time that the report of a short run advises, for one run and for ten."""
        text = " ".join(program.run("-D", "tempo_de_simulacao=500")[0].split())
        replications, length = re.search(r"Use -r (\d+), ou tempo_de_simulacao (\d+)", text).groups()
        return (1, float(length)), (10, 500 * int(replications))

    def program(self):
        return Program("cobertura", self.text + " defina tempo_de_simulacao 1; simule; imprimeRelatorio();")


def queue(name, source, centre, wait, warmup):
    return Model(name, f"fonte f {{ {source} }} centro c {{ {centre} }} rota f -> c;", wait, warmup)


def general(name, rate, service, mean, mean_square, warmup):
    return queue(name, f"taxa {rate};", f"servico {service};", mg1_wait(rate, mean, mean_square), warmup)


def failing(name, rate, uptime, repair, mean, mean_square):
    return queue(name, f"taxa {rate};",
                 f"servico exponencial(1); falhas exponencial({uptime}); reparo {repair};",
                 wait_with_failures(rate, uptime, mean, mean_square), 20 * mean)


def pareto(shape, rate):
    least = (shape - 1) / shape
    return general(f"Pareto service, shape {shape}", rate, f"pareto({shape}, {least!r})", 1,
                   shape * least ** 2 / (shape - 2), 2000)


M = "servico exponencial(1);"
MODELS = [
    queue("M/M/1, load 0.8", "taxa 0.8;", M, mmc_wait(0.8, 1), 500),
    failing("Rare failures", 0.5, 10000, "exponencial(240)", 240, 2 * 240 ** 2),
    failing("Rare failures, fixed repair", 0.5, 10000, "240", 240, 240 ** 2),
    Model("A rare class", """fonte f { taxa 0.5; } fonte g { taxa 0.001; } rota f, g -> c;
          centro c { servico exponencial(1) para f; servico exponencial(100) para g; }""",
          mg1_wait(0.501, 0.6 / 0.501, 21 / 0.501), 3000),
    queue("Geometric batches, load 0.8", "taxa 0.04; lote geometrica(20);", M,
          wait_with_batches(0.04, 20, 780), 8000),
    queue("M/M/3, load 0.8", "taxa 2.4;", M + "servidores 3;", mmc_wait(2.4, 3), 200),
    failing("Failures, fixed repair", 0.5, 1000, "60", 60, 3600),
    failing("Short failures", 0.3, 500, "exponencial(20)", 20, 800),
    failing("Failures that add little", 0.5, 20000, "30", 30, 900),
    failing("Lognormal repairs", 0.6, 300, "lognormal(15, 15)", 15, 450),
    Model("A rare branch", """fonte f { taxa 1; } centro c { servico exponencial(0.3); }
          centro d { servico exponencial(150); } rota f -> {c: 0.998, d: 0.002};""",
          0.998 * mg1_wait(0.998, 0.3, 0.18) + 0.002 * mg1_wait(0.002, 150, 45000), 4000, "*"),
    queue("A rare large batch", "taxa 0.4; lote discreta([1, 100], [0.998, 0.002]);", M,
          wait_with_batches(0.4, 1.198, 20.998), 2000),
    general("A rare case in an expression", 0.5, "escolha(bernoulli(0.002), 80, exponencial(1))",
            1.158, 14.796, 1500),
    Model("A rare case in a process", """fonte f { taxa 0.5; } centro c { } rota f -> p;
          processo p() requisite(c);
            se bernoulli(0.002) entao espere(80); senao espere(exponencial(1)); fimse
          libere(c); fimprocesso""", mg1_wait(0.5, 1.158, 14.796), 1500),
    Model("A rare comparison in a process", """fonte f { taxa 0.5; } centro c { } rota f -> p;
          processo p() requisite(c);
            se uniforme(0, 1) >= 0.002 entao espere(exponencial(1)); senao espere(80); fimse
          libere(c); fimprocesso""", mg1_wait(0.5, 1.158, 14.796), 1500),
    general("A rare comparison beside a state", 0.5,
            "escolha(inteiro_aleatorio(1, 500) = 1, 80, exponencial(1)) + 0 * c.na_fila", 1.158, 14.796, 1500),
    Model("A rare comparison behind a semaphore", """fonte f { taxa 0.5; } semaforo c = 1; rota f -> p;
          processo p() adquira(c);
            espere(escolha(uniforme(0, 1) < 0.002, 80, exponencial(1)));
          sinalize(c); fimprocesso""", mg1_wait(0.5, 1.158, 14.796), 1500),
    general("A tail in an expression", 0.4, "0.5 + lognormal(1, 2)", 1.5, 6.25, 2000),
    queue("A tail in an attribute", "taxa 0.5; atributo peso = hiperexponencial(2, 10);",
          "servico cliente.peso / 2;", mg1_wait(0.5, 1, 26), 2000),
    general("Hyperexponential service", 0.5, "hiperexponencial(1, 5)", 1, 26, 2000),
    general("Lognormal service", 0.7, "lognormal(1, 2)", 1, 5, 2000),
    general("Weibull service", 0.5, "weibull(0.5, 0.5)", 1, 6, 1000),
    pareto(3.5, 0.7),
]


def count(rows, truth):
    """How many of the rows have an interval, and how many of those miss."""
    printed = [row for row in rows if row["ic_inf"]]
    return len(printed), sum(not float(row["ic_inf"]) <= truth <= float(row["ic_sup"]) for row in printed)


def is_too_many(missed, runs, share=MOST_MISSED):
    """Whether the share is exceeded by more than chance, in a one-sided test at 1%."""
    return missed > share * runs + 2.33 * math.sqrt(share * (1 - share) * runs)


def measure(model, program, seeds, time, replications):
    warmup = model.warmup if replications > 1 else 0
    rows = program.rows("--sweep", f"semente=1:{seeds}", "-r", replications,
                        "-D", f"aquecimento={warmup}",
                        "-D", f"tempo_de_simulacao={warmup + time / replications}",
                        centro=model.owner, metrica="espera_media")
    return count(rows, model.wait)


def main():
    seeds = int(sys.argv[1]) if len(sys.argv) > 1 else 500
    print("| Model | Advised time | One run | Ten replications |\n|---|--:|--:|--:|")
    good = True
    for model in MODELS:
        if len(sys.argv) > 2 and sys.argv[2] not in model.name:
            continue
        program = model.program()
        lengths = model.lengths(program)
        worst = [max(measure(model, program, seeds, share * time, runs)[1] for share in SHARES)
                 for runs, time in lengths]
        good &= not is_too_many(max(worst), seeds)
        print(f"| {model.name} | {lengths[0][1]:,.0f} | " +
              " | ".join(f"{missed / seeds:.1%}" for missed in worst) + " |", flush=True)
    return 0 if good else 1


if __name__ == "__main__":
    sys.exit(main())
