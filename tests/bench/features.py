"""Every discipline, behaviour, distribution and route on the event engine, against plain FIFO."""

import math
import random
from dataclasses import dataclass

from harness import at_most, row, table
from models import crowd, feature, routed

LOADS = (0.3, 0.9, 0.99)
VISITS = 400_000
EVENTS = ("--engine", "events")


@dataclass
class Feature:
    name: str
    source: str
    events: float = 2  # per visit


def slices(quantum):
    """Of an exponential service of mean 1."""
    return 1 / (1 - math.exp(-quantum))


DISCIPLINES = ("FIFO", "LIFO", "ALEATORIA", "SJF", "SRPT", "PRIORIDADE", "PREEMPTIVA", "PS", "RR(1)")


def with_discipline(name):
    ranks = "prioridade inteiro_aleatorio(1, 4);" if name.startswith("PR") else ""
    source = feature(f"taxa carga * k; {ranks}", centre=f"disciplina {name};")
    return Feature(name, source, 1 + slices(1) if name == "RR(1)" else 2)


BEHAVIOURS = (
    Feature("capacidade", feature(centre="capacidade k + 10;")),
    Feature("paciencia", feature(centre="paciencia exponencial(20);")),
    Feature("falhas", feature(centre="falhas exponencial(50); reparo exponencial(0.1);")),
    Feature("meta_de_espera", feature(centre="meta_de_espera 1;")),
    Feature(
        "shifts",
        feature().replace("servidores k;", "servidores por_periodo([20, 1], [k, k + 1]);"),
    ),
    Feature("rate by period", feature("taxa por_periodo(5, [0.8 * carga * k, 1.2 * carga * k]);")),
    Feature("lote", feature("intervalo exponencial(4 / (carga * k)); lote geometrica(4);")),
    Feature(
        "two classes",
        feature("taxa carga * k / 2;", rest="fonte g { taxa carga * k / 2; } rota f, g -> c;"),
    ),
    Feature("atributo", feature("taxa carga * k; atributo w = exponencial(1);", "cliente.w")),
    Feature("expression", feature(service="0.5 + exponencial(0.5)")),
    Feature(
        "ao_sair, medida",
        feature(
            centre="ao_sair { observe(m, relogio() - cliente.entrada); }",
            rest="medida m; rota f -> c;",
        ),
    ),
)

# Each has a mean of 1, or within 0.1% of it.
DISTRIBUTIONS = (
    "constante(1)",
    "uniforme(0, 2)",
    "triangular(0, 0.5, 2.5)",
    "erlang(3, 1)",
    "gama(1, 2)",
    "hiperexponencial(1, 2)",
    "lognormal(1, 1)",
    "normal(1, 0.3)",
    "normal_truncada(1, 1, 0, 2)",
    "weibull(2, 1.128379)",
    "pareto(3, 2 / 3)",
    "inteiro_aleatorio(0, 2)",
    "poisson(1) * 1",
    "geometrica(1.001)",
    "escolha(bernoulli(0.5), 0.5, 1.5)",
    "discreta([0.5, 1, 3], [0.4, 0.5, 0.1])",
    "sequencia([0.5, 2, 0.5])",
    'empirica("tempos.csv", "t")',
    'traco("traco.csv", "t")',
)

ROUTES = (
    Feature("aleatorio", routed("rota f -> aleatorio(c);")),
    Feature("rodizio", routed("rota f -> rodizio(c);")),
    Feature("menor_fila", routed("rota f -> menor_fila(c);")),
    Feature("{...}", routed("rota f -> aleatorio(c) -> {aleatorio(c): 0.5, saida: 0.5};", "carga * k / 2")),
    Feature("se", routed("rota f -> perda se c[1].na_fila > 1e6; rota f -> aleatorio(c);")),
    Feature("para", routed("rota f -> aleatorio(c) para f;")),
    Feature(
        "perdidos",
        routed(
            "centro d { servidores infinito; servico 1; } rota f -> aleatorio(c); rota c.perdidos -> d;",
            centre="capacidade 20;",
        ),
    ),
    Feature("todos", routed("rota f -> todos(c);", "carga")),
)


def nanoseconds(harness, sources, size, load, options=EVENTS):
    """Per visit, for programs whose servers together see load * size visits per time unit."""
    horizon = VISITS / (load * size)
    commands = [
        harness.simulation(source, *options, carga=load, k=size, tempo_de_simulacao=horizon)
        for source in sources
    ]
    return [cost.cpu * 1e9 / VISITS for cost in harness.race(*commands, rounds=2)]


def compare(harness, title, features, sizes, what):
    """The first feature is the reference."""
    cases = [(size, load) for size in sizes for load in LOADS]
    times = [nanoseconds(harness, [f.source for f in features], *case) for case in cases]
    table(
        f"{title}: ns per visit on the event engine, by {what} and load",
        "Feature",
        *(f"{size:,} at {load}" for size, load in cases),
        f"Worst cost per event ÷ {features[0].name}",
        "Target",
    )
    for i, item in enumerate(features):
        worst = max(case[i] / item.events / (case[0] / features[0].events) for case in times)
        row(f"`{item.name}`", *(case[i] for case in times), worst, at_most(worst, 3))


def disciplines(harness):
    features = [with_discipline(name) for name in DISCIPLINES]
    compare(harness, "Disciplines", features, (1, 100), "servers")


def behaviours(harness):
    compare(harness, "Behaviours", [with_discipline("FIFO"), *BEHAVIOURS], (1, 100), "servers")


def distributions(harness):
    # Reading a trace is part of its cost, so the resampled file is a short one.
    draw = random.Random(1).random
    for name, rows in (("tempos.csv", 1000), ("traco.csv", VISITS * 5 // 4)):
        halves = (f"{x:.3f}\n{2 - x:.3f}\n" for x in (2 * draw() for _ in range(rows // 2)))
        (harness.folder / name).write_text("t\n" + "".join(halves))
    features = [
        Feature(text.split("(")[text.startswith("escolha")], feature(service=text))
        for text in ("exponencial(1)", *DISTRIBUTIONS)
    ]
    compare(harness, "Distributions", features, (1, 100), "servers")


def routes(harness):
    compare(harness, "Routes", ROUTES, (4, 100), "centres")
    blocking = "rota f -> serie(c);"
    lines = (
        Feature("serie", routed(blocking, "carga")),
        Feature("bloqueia", routed(blocking, "carga", "capacidade 200; quando_cheio bloqueia;")),
    )
    compare(harness, "Lines", lines, (4, 20), "centres")


def outputs(harness):
    options = {
        "text": (),
        "--format csv": ("--format", "csv"),
        "--format json": ("--format", "json"),
        "--states": ("--states",),
        "--trace": ("--trace", "eventos.csv"),
    }
    cases = [(size, load) for size in (1, 100) for load in LOADS]
    table(
        "Outputs: ns per visit on the event engine, by servers and load",
        "Output",
        *(f"{size:,} at {load}" for size, load in cases),
        "Worst ÷ text",
        "Target",
    )
    text = None
    for name, words in options.items():
        times = [nanoseconds(harness, [feature()], *case, EVENTS + words)[0] for case in cases]
        text = text or times
        worst = max(time / reference for time, reference in zip(times, text))
        row(f"`{name}`", *times, worst, at_most(worst, 3))


def scale(harness):
    """A hundred times the size would cost a hundred times as much per visit if a step were linear."""
    table(
        "Scale: ns per visit on the event engine",
        "Discipline",
        "1,000 present",
        "100,000 present",
        "100 servers",
        "10,000 servers",
    )
    total = 1_000_000
    for name in DISCIPLINES:
        crowds = [harness.simulation(crowd(name), *EVENTS, n=n, total=total) for n in (1000, 100_000)]
        wide = [
            harness.simulation(
                with_discipline(name).source, *EVENTS, k=k, tempo_de_simulacao=total / (0.9 * k)
            )
            for k in (100, 10_000)
        ]
        row(f"`{name}`", *(cost.cpu * 1e9 / total for cost in harness.race(*crowds, *wide, rounds=1)))
