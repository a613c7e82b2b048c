"""Waiters on random comparisons must go on when, and in the order that, a plain model of aguarde says."""
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from simulation import compile_program

RELATIONS = {"=": "==", "<>": "!=", "<": "<", "<=": "<=", ">": ">", ">=": ">="}
SIDES = ["a", "b", "x", "s.valor", "a + K", "K - a", "x - K", "K + x", "a + b", "x + 0.1", "v[2]"]


def comparison(rng):
    sides = [rng.choice(SIDES), rng.choice(["K", "K", "K", "K + 0.1", "b"])]
    rng.shuffle(sides)
    relation = rng.choice(list(RELATIONS))
    left, right = (side.replace("K", str(rng.randint(0, 5))) for side in sides)
    return f"{left} {relation} {right}", f"{left} {RELATIONS[relation]} {right}"


def condition(rng):
    ours, python = comparison(rng)
    for _ in range(rng.choice([0, 0, 1, 2])):
        (more, more_python), (word, python_word) = comparison(rng), rng.choice([("e", "and"), ("ou", "or")])
        ours, python = f"({ours}) {word} {more}", f"({python}) {python_word} {more_python}"
    return ours, python.replace("s.valor", "s").replace("v[2]", "v")


def change(rng):
    name, step = rng.choice(["a", "b", "x", "v[2]", "s"]), rng.choice([-2, -1, 1, 2])
    if name == "s":
        return "sinalize(s);", "s += 1"
    return f"{name} <- {name} + ({step});", f"{name[0]} += {step}"


def expected(waiters, changes):
    state, waiting, lines = {"a": 0, "b": 0, "x": 0.0, "v": 0, "s": 0}, [], []
    for time in range(1, len(changes) + 1):
        if time <= len(waiters):
            waiting.append(time - 1)
        for half, action in ((0, "pass"), (0.5, changes[time - 1][1])):
            exec(action, {}, state)
            while (ready := next((i for i in waiting if eval(waiters[i][0][1], {}, state)), None)) is not None:
                waiting.remove(ready)
                lines.append(f"{time + half:g} {ready}")
                exec(waiters[ready][1][1], {}, state)
    return lines


def check(folder, seed):
    rng = random.Random(seed)
    waiters = [(condition(rng), change(rng)) for _ in range(60)]
    changes = [change(rng) for _ in range(120)]
    lines = ["algoritmo m inteiro a, b, v[2]; real x; semaforo s = 0;"]
    for i, ((test, _), (action, _)) in enumerate(waiters):
        lines.append(f'processo p{i}() espere({i + 1}); aguarde({test}); escreva(relogio(), " {i}"); {action} '
                     f"fimprocesso ative p{i}();")
    lines += ["processo muda() espere(0.5);", *(f"espere(1); {action}" for action, _ in changes),
              "fimprocesso ative muda(); simule; fimalgoritmo"]
    compile_program(folder, "\n".join(lines))
    printed = subprocess.run([folder / "sim"], capture_output=True, text=True, check=True).stdout.splitlines()
    assert printed == expected(waiters, changes), f"seed {seed}"
    return len(printed)


def main(count=40):
    with tempfile.TemporaryDirectory() as folder:
        woken = sum(check(Path(folder), seed) for seed in range(count))
    assert woken > 20 * count
    print(f"{woken} waiters went on in order")


main(*map(int, sys.argv[1:]))
