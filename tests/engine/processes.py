"""A random model written as a network and as processes must agree within the two intervals."""
import math
import random
import sys
import tempfile
from pathlib import Path

from simulation import compile_program, run, table

SETTINGS = "defina tempo_de_simulacao 2000; defina aquecimento 100; defina replicacoes 40; defina confianca 0.9999;"


def random_centres(rng):
    centres = []
    for index in range(rng.randint(1, 3)):
        servers = rng.randint(1, 3)
        mean = round(rng.uniform(0.3, 0.75) * servers, 2)
        properties = [f"servidores {rng.choice([servers, f'por_periodo([5, 3], [{servers + 1}, {servers}])'])};",
                      f"disciplina {rng.choice(['FIFO', 'LIFO', 'ALEATORIA', 'PRIORIDADE'])};",
                      rng.choice(["", f"capacidade {servers + 3};", "paciencia exponencial(3);"])]
        service = rng.choice([f"exponencial({mean})", f"{mean}", f"erlang(3, {mean})"])
        centres.append((f"c{index}", " ".join(properties), service))
    return centres


def heeds_priority(properties):
    """A priority that no centre heeds is an error."""
    return "FIFO" in properties or "PRIORIDADE" in properties


def source(centres):
    heeded = any(heeds_priority(properties) for _, properties, _ in centres)
    return f"fonte f {{ taxa 1; {'prioridade inteiro_aleatorio(1, 2);' * heeded} }}"


def as_network(centres):
    declared = [f"centro {name} {{ {properties} servico {service}; }}" for name, properties, service in centres]
    return [source(centres), *declared,
            f"rota f -> {' -> '.join(name for name, _, _ in centres)};"]


def as_processes(centres, rng):
    declared, steps = [], []
    in_route = rng.random() < 0.5
    for name, properties, service in centres:
        if in_route and rng.random() < 0.5:
            declared.append(f"centro {name} {{ {properties} servico {service}; }}")
            steps.append(f"se nao visite({name}) entao retorne; fimse")
        else:
            declared.append(f"centro {name} {{ {properties} }}")
            priority = ", nivel" if heeds_priority(properties) and not in_route else ""
            steps.append(f"se nao requisite({name}{priority}) entao retorne; fimse espere({service}); libere({name});")
    if in_route:
        return [source(centres), *declared,
                "processo passa()", *steps, "fimprocesso", "rota f -> passa;"]
    return [*declared, "processo passa(inteiro nivel)", *steps, "fimprocesso",
            "processo rua() enquanto verdadeiro faca espere(exponencial(1)); ative passa(inteiro_aleatorio(1, 2));",
            "fimenquanto fimprocesso ative rua();"]


def estimates(folder, lines):
    compile_program(folder, "\n".join(["algoritmo m", *lines, SETTINGS, "simule; imprimeRelatorio();", "fimalgoritmo"]))
    result = run(folder, "-j", "1")
    assert result.stdout == run(folder, "-j", "3").stdout, "threads changed the bytes"
    values, highs = table(result), table(result, "ic_sup")
    return {key: (values[key], highs[key] - values[key]) for key in highs}


def main(count=12):
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(count):
            rng = random.Random(seed)
            centres = random_centres(rng)
            network = estimates(Path(folder), as_network(centres))
            processes = estimates(Path(folder), as_processes(centres, rng))
            for name, _, _ in centres:
                for metric in ("vazao", "utilizacao", "resposta_media", "fila_media", "prob_espera"):
                    (a, margin_a), (b, margin_b) = network[name, "*", metric], processes[name, "*", metric]
                    assert abs(a - b) <= math.hypot(margin_a, margin_b), f"seed {seed}: {name} {metric}: {a} and {b}"
    print(f"{count} models agreed")


main(*map(int, sys.argv[1:]))
