"""Holds small models with teams, batches and the rest to the steady state of their Markov chains."""
import tempfile
from collections import defaultdict
from pathlib import Path

from simulation import compile_program, run, table


def steady_state(start, moves):
    """By Gauss-Seidel. `moves` gives the (rate, next state) pairs out of a state."""
    into, out, pending = defaultdict(list), {}, [start]
    while pending:
        if (state := pending.pop()) not in out:
            pairs = [(rate, after) for rate, after in moves(*state) if rate > 0 and after != state]
            out[state] = sum(rate for rate, _ in pairs)
            for rate, after in pairs:
                into[after].append((rate, state))
                pending.append(after)
    share = dict.fromkeys(out, 1.0)
    for _ in range(1000):
        for state in share:
            share[state] = (share[state] + sum(rate * share[before] for rate, before in into[state]) / out[state]) / 2
    total = sum(share.values())
    return {state: value / total for state, value in share.items()}


def setups(line, last):
    """One server, which is being set up while the head's class is not its last."""
    yield from ((rate, (line + own, last)) for rate, own in ((0.4, "a"), (0.3, "b")) if len(line) < 4)
    if line:
        yield (2, (line, line[0])) if line[0] != last else (1, (line[1:], last))


def wide_customers(line):
    """Three servers; those at the head of the line who fit are in service."""
    yield from ((rate, (line + (width,),)) for rate, width in ((1, 1), (0.5, 2)) if len(line) < 5)
    yield from ((1, (line[:i] + line[i + 1:],)) for i in range(len(line)) if sum(line[:i + 1]) <= 3)


def kits(bodies, wheels, busy):
    def started(bodies, wheels, busy):
        return (bodies - 1, wheels - 2, 1) if not busy and bodies and wheels >= 2 else (bodies, wheels, busy)
    yield 0.5 * (bodies < 12), started(bodies + 1, wheels, busy)
    yield 1.0 * (wheels < 16), started(bodies, wheels + 1, busy)
    yield bodies / 2, (bodies - 1, wheels, busy)
    yield wheels / 2, (bodies, wheels - 1, busy)
    yield busy, started(bodies, wheels, 0)


def worn(present, broken):
    yield 0.6 * (present < 3), (present + 1, broken)
    yield 1.0 * (present and not broken), (present - 1, 0)
    yield 0.25 * (present and not broken), (present - 1, 1)
    yield 0.5 * broken, (present, 0)


def two_lines(first, second):
    def balanced(first, second):
        move = (first - second >= 3) - (second - first >= 3)
        return first - move, second + move
    yield 1.2 * (first < 5), balanced(first + 1, second)
    yield 0.3 * (second < 5), balanced(first, second + 1)
    yield min(first, 1), balanced(first - 1, second)
    yield min(second, 1), balanced(first, second - 1)


def team_in_repair(first, second, at):
    """One server for two centres; `at` is 0 when idle, and -1 under repair."""
    def started(first, second, at):
        return first, second, at or (1 if first else 2 if second else 0)
    yield 0.3 * (first < 3), started(first + 1, second, at)
    yield 0.4 * (second < 3), started(first, second + 1, at)
    yield {1: 1, 2: 2}.get(at, 0), started(first - (at == 1), second - (at == 2), 0)
    yield (0.5, started(first, second, 0)) if at < 0 else (0.1, (first, second, -1))


def batches(waiting, inside):
    def started(waiting, inside):
        return (waiting - min(waiting, 3), min(waiting, 3)) if not inside and waiting >= 2 else (waiting, inside)
    yield 2.0 * (waiting + inside < 6), started(waiting + 1, inside)
    yield min(inside, 1), started(waiting, 0)


def oven_and_packing(waiting, inside, to_pack, packing):
    """One worker, who prefers the oven, and chooses before its load reaches packing."""
    def started(waiting, to_pack):
        return (waiting - min(waiting, 2), min(waiting, 2), to_pack, 0) if waiting else (0, 0, to_pack, int(to_pack > 0))
    is_idle = not inside and not packing
    yield 0.6 * (waiting + inside < 3), started(1, 0) if is_idle else (waiting + 1, inside, to_pack, packing)
    yield min(inside, 1), started(waiting, min(to_pack + inside, 4))
    yield 2 * packing, started(waiting, to_pack - 1)


def pushed_out(line):
    """First come, first served, where an urgent newcomer takes the last ordinary waiter's place."""
    last = line.rfind("b", 1)
    yield 0.7 * (len(line) < 3), (line + "b",)
    yield 0.5, (line + "a" if len(line) < 3 else line[:last] + line[last + 1:] + "a" if last > 0 else line,)
    yield min(len(line), 1), (line[1:],)


# The model, its chain, a state of that, and for some metrics their value in a state.
CHAINS = [
    ("fonte a { taxa 0.4; } fonte b { taxa 0.3; } rota a, b -> c;"
     "centro c { servico exponencial(1); preparo exponencial(0.5); capacidade 4; }", setups, ("", "a"),
     {"c * populacao_media": lambda line, last: len(line), "c * utilizacao": lambda line, last: bool(line),
      "c * fila_media": lambda line, last: len(line) - (line[:1] == last)}),
    ("fonte a { taxa 1; } fonte b { taxa 0.5; } rota a, b -> c;"
     "centro c { servico exponencial(1); servidores 3; ocupa 2 para b; capacidade 5; }", wide_customers, ((),),
     {"c b populacao_media": lambda line: line.count(2), "c * prob_perda": lambda line: len(line) == 5,
      "c * utilizacao": lambda line: sum(w for i, w in enumerate(line) if sum(line[:i + 1]) <= 3) / 3}),
    ("fonte a { taxa 0.5; } fonte b { taxa 1; } rota a, b -> c;"
     "centro c { monta {a: 1, b: 2}; servico exponencial(1); paciencia exponencial(2); }", kits, (0, 0, 0),
     {"c b fila_media": lambda bodies, wheels, busy: wheels, "c a vazao": lambda bodies, wheels, busy: busy}),
    ("fonte a { taxa 0.6; } rota a -> c; centro c { servico exponencial(1); capacidade 3;"
     "falhas_em_servico exponencial(4); reparo exponencial(2); interrompido perde; }", worn, (0, 0),
     {"c * fracao_em_reparo": lambda present, broken: broken,
      "c * vazao": lambda present, broken: bool(present and not broken)}),
    ("fonte a { taxa 1.5; } rota a -> {c[1]: 0.8, c[2]: 0.2};"
     "centro c[2] { servico exponencial(1); capacidade 5; troca_de_fila 3; }", two_lines, (0, 0),
     {"* * populacao_media": lambda first, second: first + second, "c[2] * utilizacao": lambda first, second: second > 0,
      "c[1] * populacao_media": lambda first, second: first}),
    ("fonte a { taxa 0.3; } fonte b { taxa 0.4; } rota a -> c; rota b -> d;"
     "centro c { servico exponencial(1); capacidade 3; } centro d { servico exponencial(0.5); capacidade 3; }"
     "equipe t { atende c, d; falhas exponencial(10); reparo exponencial(2); }", team_in_repair, (0, 0, 0),
     {"d * populacao_media": lambda first, second, at: second, "t * utilizacao": lambda first, second, at: at > 0,
      "t * fracao_em_reparo": lambda first, second, at: at < 0, "c * prob_ocioso": lambda first, second, at: at == 0}),
    ("fonte a { taxa 2; } rota a -> c; centro c { servico exponencial(1); lote 3; lote_minimo 2; capacidade 6; }",
     batches, (0, 0), {"c * fila_media": lambda waiting, inside: waiting, "c * vazao": lambda waiting, inside: inside}),
    ("fonte a { taxa 0.6; } rota a -> c -> d; centro c { servico exponencial(1); lote 2; capacidade 3; }"
     "centro d { servico exponencial(0.5); capacidade 4; } equipe t { atende c, d; }", oven_and_packing, (0, 0, 0, 0),
     {"c * fila_media": lambda waiting, *rest: waiting, "d * populacao_media": lambda *state: state[2]}),
    ("fonte a { taxa 0.5; prioridade 1; } fonte b { taxa 0.7; } rota a, b -> c;"
     "centro c { servico exponencial(1); capacidade 3; quando_cheio expulsa; }", pushed_out, ("",),
     {"c a populacao_media": lambda line: line.count("a"), "c b vazao": lambda line: line[:1] == "b"}),
]


def check(folder, model, chain, start, metrics):
    compile_program(folder, f"algoritmo cadeia {model} defina tempo_de_simulacao 3e4; defina aquecimento 100;"
                    "defina replicacoes 30; defina confianca 0.9999; simule; imprimeRelatorio(); fimalgoritmo")
    result, shares = run(folder), steady_state(start, chain)
    lows, highs = table(result, "ic_inf"), table(result, "ic_sup")
    assert not table(result, "exato"), f"{chain.__name__} shows exact values of a simpler model"
    for name, value_in in metrics.items():
        key, expected = tuple(name.split()), sum(share * value_in(*state) for state, share in shares.items())
        assert lows[key] <= expected <= highs[key] < 1.06 * lows[key], (chain.__name__, name, expected, lows[key], highs[key])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for case in CHAINS:
            check(Path(scratch), *case)
