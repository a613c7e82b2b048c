"""The optimiser removes and moves checks. Random loops that stray just past the ends of arrays and
integers must print the same, and fail on the same line, as without it.

usage: checks.py [FIRST_SEED COUNT]
"""
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

BATCH = 150
EDGES = ["9223372036854775805", "(-9223372036854775805)", "3074457345618258602"]
# A `ref` may be any of these variables, so none may be kept in a register past a store to it.
SHARED = """algoritmo limites
parametro inteiro caso = 0;
parametro inteiro um = 1;
inteiro v[4] <- [1, 2, 3, 4], g <- 1, h <- 2;
funcao desce(inteiro i, inteiro v[]): inteiro
se i < 1 entao retorne g; fimse
se v[i] mod 2 = 0 entao retorne desce(i - 1, v); fimse
h <- h + 1;
retorne v[i - 1] + desce(i - 2, v);
fimfuncao
"""


def number(rng, names, depth=1):
    if depth == 0 or rng.random() < 0.5:
        return rng.choice(names + names[-1:] * 4 + ["1", "2", "tamanho(v)"])
    a, b = number(rng, names, depth - 1), number(rng, names, depth - 1)
    return rng.choice([f"({a} + {b})", f"({a} - {b})", f"({a} + 1)", f"({a} - 1)", f"({a} * {b})",
                       f"({a} mod 3)", f"({a} mod 3 + 1)", f"({a} div 2)"])


def statement(rng, names, depth):
    def n():
        return number(rng, names)

    kind = rng.random()
    if depth and kind < 0.15:
        j, (start, test, step) = f"j{depth}_{rng.getrandbits(30)}", rng.choice([
            ("1", "<= tamanho(v)", "+ 1"), (n(), "< n", "+ 2"), (n(), ">= 1", "- 1"),
            ("tamanho(v) - 1", ">= 0", "- 1"), (f"{names[-1]} - 1", "> 0", "+ (-1)")])
        turn = [block(rng, names + [j], depth - 1), f"{j} <- {j} {step};"]
        rng.shuffle(turn)
        return f"inteiro {j} <- {start};\nenquanto {j} {test} faca\n{turn[0]}\n{turn[1]}\nfimenquanto"
    if depth and kind < 0.45:
        i = f"i{depth}"
        low, high = rng.choice(["1", "1", n()]), rng.choice(["n", "3", "tamanho(v)", n()])
        heading = rng.choice([f"{low} ate {high}"] * 2 + [f"{high} ate {low} passo -1",
                                                          f"{low} ate {high} passo 2",
                                                          f"{low} ate {high} passo {rng.choice(names)} - {n()}"])
        return f"para {i} de {heading} faca\n{block(rng, names + [i], depth - 1)}\nfimpara"
    if depth and kind < 0.7:
        return (f"se {names[-1]} {rng.choice(['<', '<=', '>', '>=', '='])} {n()} entao\n"
                f"{block(rng, names, depth - 1)}\nsenao\n{block(rng, names, depth - 1)}\nfimse")
    return rng.choice([f"s <- s + v[{n()}];", f"w[{n()}] <- v[{n()}] + 1;", f"u[{n()}] <- s;",
                       f"s <- s + m[{n()}][{n()}];", f"k <- {n()} mod 5;", f"n <- {n()} mod 6;",
                       f"g <- (g + r + {n()}) mod 4;", f"r <- (r + h + {n()}) mod 4;", "h <- h + u[g];",
                       f"mexe({rng.choice(['g', 's', 'r', f'v[{n()}]'])});", f"s <- s + desce({n()}, v);",
                       f"se {n()} mod 2 = 0 entao escreva(g, r); retorne; fimse",
                       f"s <- ({rng.choice(EDGES)} {rng.choice('+-*')} {n()}) mod 7;"])


def block(rng, names, depth):
    return "\n".join(statement(rng, names, depth) for _ in range(rng.randint(1, 2)))


def case(seed):
    rng = random.Random(seed)
    return (f"procedimento p{seed}(inteiro v[], inteiro k, inteiro n, ref inteiro r)\n"
            f"inteiro s, w[n], u[3], m[n][3];\n"
            f"procedimento mexe(ref inteiro x) x <- (x + k + g) mod 5; fimprocedimento\n{block(rng, ['n', 'k'], 3)}\n"
            f"escreva(s, k, n, u[1], w[1]);\nfimprocedimento\n"
            f"se caso = {seed} entao p{seed}(v, um * {rng.randint(0, 3)}, um * {rng.randint(2, 4)}, "
            f"{rng.choice(['g', 'h', 'v[2]'])}); escreva(g, h, v[2]); fimse\n")


def outcome(simulation, seed):
    done = subprocess.run([simulation, "-D", f"caso={seed}"], capture_output=True, timeout=60, check=False)
    return done.returncode, done.stdout, re.findall(rb"alg:(\d+)", done.stderr)


def main():
    first, count = map(int, sys.argv[1:] or (1, BATCH))
    failed = different = 0
    with tempfile.TemporaryDirectory() as folder:
        source, levels = Path(folder, "checks.alg"), ("-O0", "-O1")
        for start in range(first, first + count, BATCH):
            seeds = range(start, min(start + BATCH, first + count))
            source.write_text(f"{SHARED}{''.join(map(case, seeds))}fimalgoritmo\n")
            for level in levels:
                subprocess.run([os.environ["ALGSIMC"], level, source, "-o", Path(folder, level)], check=True)
            for seed in seeds:
                plain, optimised = (outcome(Path(folder, level), seed) for level in levels)
                failed += plain[0] == 1
                if plain != optimised or plain[0] not in (0, 1):
                    different += 1
                    print(f"{case(seed)}-O0: {plain}\n-O1: {optimised}")
    print(f"{count} programs, {failed} failed a check, {different} differed")
    return 1 if different or not 0 < failed < count else 0


if __name__ == "__main__":
    sys.exit(main())
