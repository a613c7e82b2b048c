"""Random programs that keep shelves of records in a monitor, an actor or atomic blocks, held to the
same shelves in Python. Some workers are cancelled. usage: sharing.py [COUNT [FIRST_SEED]]"""
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from simulation import compile_program

SHELVES = 3
ITEM = "registro Item inteiro numero; texto nome; lista de inteiro donos; fimregistro"
PUT = "insira(x.donos, x.numero); insira(itens, x);"
STYLES = {
    "monitor": f"""
        monitor estante[{SHELVES}]
            lista de Item itens; condicao tem;
            procedimento ponha(Item x) {PUT} sinalize(tem); fimprocedimento
            funcao tire(): Item se tamanho(itens) = 0 entao aguarde(tem); fimse retorne retire(itens); fimfuncao
        fimmonitor""",
    "actor": f"""
        ator Estante()
            lista de Item itens;
            comportamento vazia aceita ponha;
            comportamento com_itens aceita ponha, tire;
            procedimento ponha(Item x) {PUT} assuma(com_itens); fimprocedimento
            funcao tire(): Item se tamanho(itens) = 1 entao assuma(vazia); fimse retorne retire(itens); fimfuncao
        fimator
        Estante estante[{SHELVES}];
        para i de 1 ate {SHELVES} faca estante[i] <- ative Estante(); fimpara""",
    "atomic": f"""
        registro Estante
            lista de Item itens;
            procedimento ponha(Item x) atomico {PUT} exija(falso); ou_entao {PUT} fimatomico fimprocedimento
            funcao tire(): Item atomico exija(tamanho(itens) > 0); retorne retire(itens); fimatomico fimfuncao
        fimregistro
        Estante estante[{SHELVES}];""",
}


def schedule(rng):
    """Calls, each by a worker of its own, at the times 1, 2, ...: (kind, shelf or the worker to cancel)."""
    calls = []
    for _ in range(rng.randint(20, 60)):
        kind = rng.choices(["put", "take", "move", "cancel"], [4, 3, 2, 1 if calls else 0])[0]
        calls.append((kind, rng.randint(1, len(calls) if kind == "cancel" else SHELVES)))
    return calls


def source(style, calls):
    body = "".join(f"espere(1); t[{time}] <- ative {kind}({f't[{what}]' if kind == 'cancel' else what}, {time});\n"
                   for time, (kind, what) in enumerate(calls, 1))
    return f"""algoritmo estantes {ITEM} {STYLES[style]}
        processo put(inteiro s, inteiro n) estante[s].ponha(Item(n, "it" + "em")); fimprocesso
        processo take(inteiro s, inteiro n)
            texto antes <- "t" + "omou";
            Item x <- estante[s].tire();
            escreva(relogio(), " ", n, " ", antes, " ", x.nome, " ", x.numero, " ", tamanho(x.donos));
        fimprocesso
        processo move(inteiro s, inteiro n) estante[1 + s mod {SHELVES}].ponha(estante[s].tire()); fimprocesso
        processo cancel(tarefa t, inteiro n) cancele(t); fimprocesso
        processo agenda() tarefa t[{len(calls)}]; {body} fimprocesso
        ative agenda(); simule; fimalgoritmo"""


def expected(calls):
    items, waiters = ({shelf: [] for shelf in range(1, SHELVES + 1)} for _ in range(2))
    for time, (kind, shelf) in enumerate(calls, 1):
        if kind == "cancel":
            waiters = {own: [worker for worker in line if worker != shelf] for own, line in waiters.items()}
            continue
        items[shelf].append((time, 1)) if kind == "put" else waiters[shelf].append(time)
        while items[shelf] and waiters[shelf]:
            (number, owners), worker = items[shelf].pop(0), waiters[shelf].pop(0)
            if calls[worker - 1][0] == "take":
                yield f"{time} {worker} tomou item {number} {owners}"
            else:
                shelf = 1 + shelf % SHELVES
                items[shelf].append((number, owners + 1))


def main(count=15, first=1):
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(first, first + count):
            calls = schedule(random.Random(seed))
            for style in STYLES:
                text = source(style, calls)
                compile_program(Path(folder), text)
                done = subprocess.run(["./sim"], cwd=folder, capture_output=True, text=True, timeout=60)
                assert done.stdout.splitlines() == list(expected(calls)) and not done.returncode, (
                    f"seed {seed}:\n{text}\n{done.stdout}{done.stderr}\n{list(expected(calls))}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
