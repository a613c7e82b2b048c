"""Problems for otimize whose optimum theory gives, each as a program and that optimum."""
import itertools
import math
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from product import compile_program  # noqa: E402


def erlang_c(servers, load):
    if servers <= load:
        return 1.0
    loss = 1.0
    for n in range(1, servers + 1):
        loss = load * loss / (n + load * loss)
    return servers * loss / (servers - load * (1 - loss))


def population(servers, load):
    return load + erlang_c(servers, load) * load / (servers - load) if servers > load else math.inf


def service_level(servers, load, target):
    """With a mean service of 1."""
    return 1 - erlang_c(servers, load) * math.exp(-(servers - load) * target) if servers > load else 0


def agents_for(load, target=0.3, level=0.8):
    return next(k for k in itertools.count(1) if service_level(k, load, target) >= level)


def clear_load(rng, low, high):
    """A load whose best staffing is not a toss-up."""
    while True:
        load = round(rng.uniform(low, high), 1)
        k = agents_for(load)
        if service_level(k, load, 0.3) > 0.82 and service_level(k - 1, load, 0.3) < 0.78:
            return load


@dataclass
class Problem:
    body: str
    regret: Callable  # of the numbers that the program writes: 0 at the optimum, inf if infeasible

    def solve(self, folder, *options):
        compile_program(folder, f"algoritmo problema\n{self.body}\nfimalgoritmo\n")
        run = subprocess.run(["./sim", *options], cwd=folder, capture_output=True, encoding="utf-8",
                             timeout=600)
        assert run.returncode == 0, self.body + run.stderr
        return [float(word) for word in re.split(r"\s+", run.stdout.strip())]


def write_all(name, count):
    return f"para i de 1 ate {count} faca escreva({name}[i]); fimpara"


def series_cost(rng, count=3):
    """Servers at M/M/k centres in series, for the least cost of servers and of waiting."""
    loads = [round(rng.uniform(1, 12), 1) for _ in range(count)]
    prices = [rng.randint(2, 9) for _ in range(count)]

    def cost(i, k):
        return prices[i] * k + 10 * population(int(k), loads[i])
    least = sum(min(cost(i, k) for k in range(1, 41)) for i in range(count))
    return Problem(f"""
        inteiro k[{count}];
        real carga[] <- {loads};
        fonte f {{ taxa 1; }}
        centro c[{count}] {{ servidores k[indice]; servico exponencial(carga[indice]); }}
        rota f -> serie(c);
        defina tempo_de_simulacao 5000; defina aquecimento 300;
        otimize {{
          minimize {" + ".join(f"{p} * k[{i + 1}]" for i, p in enumerate(prices))} + 10 * rede.populacao_media;
          varie k de 1 ate 40;
        }}
        {write_all("k", count)}""", lambda k: sum(cost(i, k[i]) for i in range(count)) / least - 1)


def roster(rng, periods=6):
    """Agents by period. The periods are long, so Erlang C holds in each."""
    loads = [clear_load(rng, 1, 12) for _ in range(periods)]
    return Problem(f"""
        inteiro agentes[{periods}];
        fonte f {{ taxa por_periodo(1000, {loads}); }}
        centro c {{ servidores por_periodo(1000, agentes); servico exponencial(1); meta_de_espera 0.3; }}
        rota f -> c;
        defina tempo_de_simulacao {1000 * periods};
        otimize {{
          minimize soma(agentes);
          varie agentes de 1 ate 30;
          exija c.nivel_de_servico[h] >= 0.8 para h de 1 ate rede.periodos;
        }}
        {write_all("agentes", periods)}""",
                   lambda x: 0 if x == [agents_for(load) for load in loads] else math.inf)


def cheapest_cover(needs, spans):
    """As a flow between the ends of periods: an agent comes on where the need rises and goes off where
    it falls, forward along a shift at its price, or back over a period in which it is spare."""
    arcs = [[start, start + length, price, 0] for start, length, price in spans]
    arcs += [[h + 1, h, 0, 0] for h in range(len(needs))]
    supply = [now - before for before, now in zip([0, *needs], [*needs, 0])]
    while max(supply):
        paths = {supply.index(max(supply)): (0, [])}
        for _ in supply:
            for arc in arcs:
                for tail, head, sign in [(arc[0], arc[1], 1)] + [(arc[1], arc[0], -1)] * (arc[3] > 0):
                    if tail in paths and paths[tail][0] + sign * arc[2] < paths.get(head, (math.inf,))[0]:
                        paths[head] = paths[tail][0] + sign * arc[2], [*paths[tail][1], (arc, sign)]
        end = min((node for node in paths if supply[node] < 0), key=lambda node: paths[node][0])
        for arc, sign in paths[end][1]:
            arc[3] += sign
        supply[supply.index(max(supply))] -= 1
        supply[end] += 1
    return sum(price * flow for _, _, price, flow in arcs)


def shifts(rng, periods=12, lengths=(4,), prices=(1,)):
    """Agents on overlapping shifts. Each period is a centre of its own, so Erlang C is exact."""
    loads = [clear_load(rng, 1, 12) for _ in range(periods)]
    needs = [agents_for(load) for load in loads]
    spans = [(start, length, price) for length, price in zip(lengths, prices)
             for start in range(periods - length + 1)]

    def regret(roster):
        for h, need in enumerate(needs):
            if sum(n for n, (start, length, _) in zip(roster, spans) if start <= h < start + length) < need:
                return math.inf
        return sum(n * span[2] for n, span in zip(roster, spans)) / cheapest_cover(needs, spans) - 1
    sources = "\n".join(f"fonte f{h} {{ taxa {load}; }} rota f{h} -> c[{h + 1}];" for h, load in enumerate(loads))
    return Problem(f"""
        inteiro turno[{len(spans)}], agentes[{periods}];
        inteiro inicio[] <- {[start + 1 for start, _, _ in spans]};
        inteiro horas[] <- {[length for _, length, _ in spans]};
        inteiro preco[] <- {[price for _, _, price in spans]};
        procedimento escale()
          para t de 1 ate tamanho(turno) faca
            para h de inicio[t] ate inicio[t] + horas[t] - 1 faca agentes[h] <- agentes[h] + turno[t]; fimpara
          fimpara
        fimprocedimento
        funcao custo(): inteiro
          inteiro total;
          para t de 1 ate tamanho(turno) faca total <- total + preco[t] * turno[t]; fimpara
          retorne total;
        fimfuncao
        centro c[{periods}] {{ servidores agentes[indice]; servico exponencial(1); meta_de_espera 0.3; }}
        {sources}
        defina tempo_de_simulacao 220; defina aquecimento 20;
        otimize {{
          minimize custo();
          varie turno de 0 ate 20;
          escale();
          exija agentes[h] >= 1 para h de 1 ate {periods};
          exija c[h].nivel_de_servico >= 0.8 para h de 1 ate {periods};
        }}
        {write_all("turno", len(spans))}""", regret)


def line_throughput(rates, rooms):
    """Of a saturated line of exponential machines, blocking after service. A state has the parts past
    each machine and not yet past the next, a blocked one included."""
    def moves(state):
        limits = [room + 1 for room in rooms]
        for j in reversed(range(len(rooms) - 1)):
            limits[j] -= state[j + 1] >= limits[j + 1]
        for machine, rate in enumerate(rates):
            after = tuple(n + (j == machine) - (j == machine - 1) for j, n in enumerate(state))
            if min(after) >= 0 and (machine == len(rooms) or state[machine] < limits[machine]):
                yield after, rate

    states = list(itertools.product(*(range(room + 2) for room in rooms)))
    inflows = {state: [] for state in states}
    for state in states:
        for after, rate in moves(state):
            inflows[after].append((state, rate))
    outflow = {state: sum(rate for _, rate in moves(state)) for state in states}
    share = dict.fromkeys(states, 1.0)
    for _ in range(300):
        for state in states:
            balanced = sum(share[before] * rate for before, rate in inflows[state]) / outflow[state]
            share[state] += 0.9 * (balanced - share[state])
    return rates[-1] * sum(share[state] for state in states if state[-1]) / sum(share.values())


def buffers(rng, machines=4, total=12):
    """Room in front of the machines of a saturated line, for the most throughput."""
    rates = [round(rng.uniform(0.8, 1.6), 1) for _ in range(machines)]
    count = machines - 1
    most = max(line_throughput(rates, rooms) for rooms in itertools.product(range(1, total), repeat=count)
               if sum(rooms) == total)
    centres = "\n".join(f"centro m{i} {{ servico exponencial(1 / {rates[i]}); capacidade b[{i}]; quando_cheio bloqueia; }}"
                        for i in range(1, machines))
    return Problem(f"""
        inteiro b[{count}];
        fonte f {{ taxa 1.7; }}
        centro m0 {{ servico exponencial(1 / {rates[0]}); }}
        {centres}
        rota f -> {" -> ".join(f"m{i}" for i in range(machines))};
        defina tempo_de_simulacao 2100; defina aquecimento 100;
        otimize {{
          maximize rede.vazao;
          varie b de 1 ate {total};
          exija {" + ".join(f"b[{i + 1}]" for i in range(count))} = {total};
        }}
        {write_all("b", count)}""",
                   lambda b: 1 - line_throughput(rates, [int(n) for n in b]) / most if sum(b) == total else math.inf)


def speeds(rng, count=2):
    """Real rates of M/M/1 centres in series: the cheapest for a mean response (Kleinrock's problem).
    A design is charged for a response above the bound at its price at the optimum."""
    prices = [rng.randint(1, 6) for _ in range(count)]
    roots = sum(math.sqrt(price) for price in prices)
    least = sum(prices) + roots ** 2 / 2

    def regret(rates):
        excess = max(sum(1 / (rate - 1) for rate in rates) - 2, 0)
        return (sum(p * rate for p, rate in zip(prices, rates)) + excess * roots ** 2 / 2) / least - 1
    return Problem(f"""
        real mi[{count}];
        fonte f {{ taxa 1; }}
        centro c[{count}] {{ servico exponencial(1 / mi[indice]); }}
        rota f -> serie(c);
        defina tempo_de_simulacao 5000; defina aquecimento 100;
        otimize {{
          minimize {" + ".join(f"{p} * mi[{i + 1}]" for i, p in enumerate(prices))};
          varie mi de 0.5 ate 10 passo 0.01;
          exija rede.resposta_media <= 2;
        }}
        {write_all("mi", count)}""", regret)


def loss_system(rng):
    """Servers and lines of an M/M/k/N, for the most profit under two requirements."""
    def figures(k, n):
        weights = [load ** i / math.factorial(min(i, k)) / k ** max(i - k, 0) for i in range(n + 1)]
        loss = weights[-1] / sum(weights)
        wait = sum(max(i - k, 0) * w for i, w in enumerate(weights)) / sum(weights) / (load * (1 - loss))
        return 10 * load * (1 - loss) - 6 * k - 0.3 * n, max(loss / 0.03, wait / 0.2)

    def best(tolerance):
        return max((figures(k, n)[0], k, n) for k in range(1, 31) for n in range(k, 61)
                   if figures(k, n)[1] <= tolerance)
    while True:
        load = round(rng.uniform(5, 16), 1)
        if best(0.97) == best(1.03):
            break
    return Problem(f"""
        inteiro k, n;
        fonte f {{ taxa {load}; }}
        centro c {{ servidores k; capacidade n; servico exponencial(1); }}
        rota f -> c;
        defina tempo_de_simulacao 1000; defina aquecimento 20;
        otimize {{
          maximize 10 * c.vazao - 6 * k - 0.3 * n;
          varie k de 1 ate 30;
          varie n de 1 ate 60;
          exija n >= k;
          exija c.prob_perda <= 0.03 e 0.2 >= c.espera_media;
        }}
        escreva(k, " ", n);""",
                   lambda x: 1 - figures(*map(int, x))[0] / best(1)[0] if figures(*map(int, x))[1] <= 1 else math.inf)
