"""From data to a decision: results by period, large files, fitting and the search for a roster."""

import os
import random
from datetime import datetime, timedelta
from pathlib import Path

from harness import Harness, at_most, row, table

QUEUE = """algoritmo fila
  parametro lambda = 0.8; parametro inteiro k = 1;
  fonte f { taxa lambda; }
  centro c { servidores k; servico exponencial(0.8 * k / lambda); }
  rota f -> c;
  defina tempo_de_simulacao 1440;
  simule; imprimeRelatorio();
fimalgoritmo"""

READER = """algoritmo leitura
  fonte f { %s }
  centro c { servico %s; }
  rota f -> c;
  defina total_de_clientes 10;
  simule; imprimeRelatorio();
fimalgoritmo"""

ROSTER = """algoritmo escala
  inteiro agentes[24];
  real chamadas[] <- [10, 6, 4, 4, 6, 14, 40, 90, 150, 190, 185, 160,
                      130, 140, 165, 170, 150, 120, 90, 65, 45, 30, 21, 15];
  fonte f { taxa por_periodo(60, chamadas) / 60; }
  centro c { servidores por_periodo(60, agentes); servico lognormal(5, 4); meta_de_espera 1 / 3; }
  rota f -> c;
  defina tempo_de_simulacao 1440;
  otimize {
    minimize soma(agentes);
    varie agentes de 1 ate 40;
    exija c.nivel_de_servico[h] >= 0.8 para h de 1 ate 24;
  }
  imprimeRelatorio();
fimalgoritmo"""


def periods(harness: Harness) -> None:
    table("24 periods, against none", "Model", "Run", "More time, %", "Target", "With `--periods`, %")
    by_hour = ("-D", "periodo=60", "-D", "ciclo=1440")
    for rate, servers in (0.8, 1), (5, 1), (1.4, 7), (10, 50):
        days = round(2e7 / (1440 * rate))
        for name, length in ("long", ("-D", f"tempo_de_simulacao={1440 * days}")), ("days", ("-r", days)):
            command = harness.simulation(QUEUE, *length, "--format", "csv", k=servers, **{"lambda": rate})
            plain, *others = harness.race(
                command, [*command, *by_hour], [*command, *by_hour, "--periods"], rounds=5
            )
            more, shown = (100 * (cost.cpu / plain.cpu - 1) for cost in others)
            row(f"M/M/{servers}, {60 * rate:.0f} an hour", name, more, at_most(more, 15, "%"), shown)


def write_log(path: Path, rows: int) -> None:
    """One day of calls, repeated on later dates."""
    chance = random.Random(1)
    seconds = sorted(chance.randrange(86400) for _ in range(20000))
    tails = [
        f" {timedelta(seconds=second)},{timedelta(seconds=chance.randrange(300))}" for second in seconds
    ]
    with path.open("w", encoding="utf-8") as file:
        file.write("chegada,duracao\n")
        for day in range(rows // len(tails)):
            date = f"{datetime(2024, 1, 1) + timedelta(days=day):%F}"
            file.write(date + f"\n{date}".join(tails) + "\n")


def data_files(harness: Harness) -> None:
    table("Data files", "Task", "CPU s", "MB", "Target")
    chance = random.Random(1)
    million = "".join(f"{chance.expovariate(1):.4f},{chance.lognormvariate(1, 0.5):.4f}\n" for _ in range(10**6))
    (harness.folder / "million.csv").write_text("a,b\n" + million, encoding="utf-8")
    (harness.folder / "numbers.csv").write_text("a,b\n" + 10 * million, encoding="utf-8")
    write_log(harness.folder / "log.csv", 10**7)
    fit = Path(os.environ["ALGSIMC"]).with_name("algsim-fit")
    readers = {
        "numbers": ("taxa 0.1;", 'empirica("numbers.csv", "b")'),
        "durations": ("taxa 0.1;", 'empirica("log.csv", "duracao")'),
        "timestamps": ('instantes traco("log.csv", "chegada");', "0.01"),
    }
    tasks = [(f"Reading 10⁷ {kind}", harness.simulation(READER % parts), 1.2) for kind, parts in readers.items()]
    for name, command, target in [*tasks, ("`algsim-fit` on 10⁶ values", [fit, "million.csv", "b"], 2)]:
        (cost,) = harness.race(command)
        row(name, cost.cpu, cost.megabytes, at_most(cost.cpu, target, " s"))


def roster(harness: Harness) -> None:
    table("Optimisation", "Problem", "Elapsed s, two threads", "Target")
    (cost,) = harness.race(harness.simulation(ROSTER, threads=2), rounds=1)
    row("24 periods, 2,000 calls a day", cost.elapsed, at_most(cost.elapsed, 30, " s"))
