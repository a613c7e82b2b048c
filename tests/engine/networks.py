"""Seeded random networks that mix every feature. Half use times on a coarse grid, so that many
events coincide, and a third are small, crowded and circular, so that they can deadlock."""
import math
import random
import re
from collections import defaultdict
from dataclasses import dataclass

DISCIPLINES = ["FIFO", "FIFO", "FIFO", "LIFO", "ALEATORIA", "SJF", "SRPT", "PRIORIDADE",
               "PREEMPTIVA", "PREEMPTIVA", "PS", "RR"]

# Attributes follow from the customer's number, which the trace shows.
NUMBERING = "inteiro ultimo; funcao proximo(): inteiro ultimo <- ultimo + 1; retorne ultimo; fimfuncao"
ATTRIBUTES = "atributo numero = proximo(); atributo porte = 0.1 * (1 + cliente.numero * 7 mod 11);"
BY_SIZE = "cliente.porte", lambda number: 0.1 * (1 + number * 7 % 11)
BY_NUMBER = "cliente.numero mod 3", lambda number: number % 3


def value_for(rule, number):
    return rule(number) if callable(rule) else rule


@dataclass
class Centre:
    name: str
    discipline: str
    shifts: list  # (length, servers); one endless shift where there are none
    capacity: float
    blocks: bool
    work: dict  # by class: a constant, a function of the customer's number, or None if drawn
    switch: float
    patience: float  # None unless constant
    impatient: bool
    text: str

    def allowed(self, time):
        time += 1e-9
        cycle = sum(length for length, _ in self.shifts)
        if cycle < math.inf:
            time %= cycle
        for length, servers in self.shifts:
            if time < length:
                return servers
            time -= length


class Network:
    def __init__(self, seed):
        self.random = rng = random.Random(seed)
        self.on_grid = seed % 2 == 1
        self.ends_by_itself = rng.random() < 0.3
        self.warmup = 0 if self.ends_by_itself else rng.choice([0, 10, 17.5])
        self.horizon = 120
        self.crowded = rng.random() < 1 / 3
        self.has_attributes = rng.random() < 0.4
        self.classes = [f"f{i}" for i in range(rng.randint(1, 3))]
        self.priorities = {}  # by class: a constant, or a function of the customer's number
        self.targets = defaultdict(list)  # by place: where its routes or its process send a customer, as written
        self.processes = []
        self.centres = [self.centre(f"c{i}") for i in range(rng.randint(2, 3) if self.crowded else rng.randint(1, 5))]
        lines = [self.route(name, self.entry(), through_process=0.3) for name in self.classes]
        for index in range(len(self.centres)):
            lines += self.routes(index)
        lines = [NUMBERING] * self.has_attributes + [self.source(name) for name in self.classes] + lines
        lines += [c.text for c in self.centres] + self.processes
        if not self.ends_by_itself:
            lines += [f"parametro horizonte = {self.horizon}; defina tempo_de_simulacao horizonte;",
                      f"defina aquecimento {self.warmup};"]
        self.text = "\n".join(["algoritmo aleatorio", *lines, "simule; imprimeRelatorio();", "fimalgoritmo"])

    def duration(self, mean):
        """Its text, and its value where that is constant."""
        step = round(max(0.1, mean), 1)
        if self.on_grid:
            return self.random.choice([(f"{step}", step), (f"discreta([0, {step}, {2 * step}], [0.1, 0.6, 0.3])", None)])
        return self.random.choice([(f"{step}", step), (f"exponencial({step})", None),
                                   (f"{step} * uniforme(0.5, 1.5)", None)])

    def service(self):
        if self.has_attributes and self.random.random() < 0.5:
            return BY_SIZE
        return self.duration(self.random.uniform(0.2, 1.2))

    def successors(self, place):
        return set(re.findall(r"\b[cp]\d+", " ".join(self.targets[place])))

    def priority(self, name):
        """The property, which is an error unless a centre within reach heeds it."""
        reached, pending = set(), [name]
        while pending:
            place = pending.pop()
            found = {s for outlet in ("", ".perdidos", ".desistencias") for s in self.successors(place + outlet)}
            pending += found - reached
            reached |= found
        if not any(c.name in reached and c.discipline in ("FIFO", "PRIORIDADE", "PREEMPTIVA") for c in self.centres):
            self.priorities[name] = 0
            return ""
        level = self.random.randint(0, 2)
        text, self.priorities[name] = self.random.choice([(level, level)] + [BY_NUMBER] * self.has_attributes)
        return f"prioridade {text};"

    def source(self, name):
        rng = self.random
        traits = f"{ATTRIBUTES * self.has_attributes} {self.priority(name)}"
        if not self.ends_by_itself and rng.random() < 0.2:
            pause = 2 if self.on_grid else "exponencial(2)"
            return f"populacao {name} {{ tamanho {rng.randint(1, 6)}; pausa {pause}; {traits} }}"
        arrivals = f"intervalo {self.duration(rng.uniform(1, 3))[0]};"
        if not self.on_grid and rng.random() < 0.4:
            arrivals = rng.choice(["taxa 0.5;", "taxa por_periodo([7, 1, 2], [0.3, 3, 0]);"])
        extras = rng.choice(["", "", "lote 2;", "lote inteiro_aleatorio(0, 3);", "inicio 0;"])
        limit = "limite 60;" if self.ends_by_itself else ""
        return f"fonte {name} {{ {arrivals} {extras} {limit} {traits} }}"

    def centre(self, name):
        rng = self.random
        discipline, switch = rng.choice(DISCIPLINES), 0
        service, usual = self.service()
        work = dict.fromkeys(self.classes, usual)
        shifts = [(math.inf, rng.choice([1, 2, 3, 4] if self.crowded else [1, 1, 2, 3, math.inf]))]
        servers = str(shifts[0][1]).replace("inf", "infinito")
        if rng.random() < 0.3:
            shifts = [(rng.choice([1, 2.5, 4]), count) for count in rng.sample([0, 1, 2, 3], 3)]
            servers = f"por_periodo({[s[0] for s in shifts]}, {[s[1] for s in shifts]})"
        most = max(count for _, count in shifts)
        parts = [f"servico {service};", f"servidores {servers};", f"disciplina {discipline};"]
        if discipline == "RR":
            switch = rng.choice([0, 0.1])
            parts[-1] = f"disciplina RR(0.3, {switch});"
        for special in self.classes[1:]:
            if rng.random() < 0.3:
                service, work[special] = self.service()
                parts.append(f"servico {service} para {special};")
        capacity, blocks, patience = math.inf, False, None
        if self.crowded or (most < math.inf and rng.random() < 0.5):
            capacity, blocks = most + rng.randint(0, 1 if self.crowded else 3), self.crowded or rng.random() < 0.5
            parts.append(f"capacidade {capacity}; quando_cheio {'bloqueia' if blocks else 'perde'};")
        impatient = discipline != "PS" and rng.random() < 0.3
        if impatient:
            text, patience = self.duration(rng.uniform(0.1, 2))
            parts.append(f"paciencia {text};")
        if most < math.inf and rng.random() < 0.3:
            parts.append(f"falhas {self.duration(5)[0]}; reparo {self.duration(1)[0]};")
        return Centre(name, discipline, shifts, capacity, blocks, work, switch, patience,
                      impatient, f"centro {name} {{ {' '.join(parts)} }}")

    def entry(self):
        return "c0" if self.random.random() < 0.4 else self.destination(self.centres)

    def destination(self, candidates):
        rng = self.random
        chosen = rng.sample(candidates, min(len(candidates), rng.randint(1, 3)))
        names = ", ".join(c.name for c in chosen)
        can_lose = any(c.impatient or c.capacity < math.inf for c in chosen)
        selectors = ["aleatorio", "rodizio", "menor_fila", "menor_fila"] + ["todos"] * (not can_lose)
        return chosen[0].name if len(chosen) == 1 else f"{rng.choice(selectors)}({names})"

    def process(self):
        rng, name = self.random, f"p{len(self.processes)}"
        steps = [f"espere({self.duration(0.5)[0]});"]
        if rng.random() < 0.5:
            visited = rng.choice(self.centres).name
            self.targets[name].append(visited)
            steps.insert(rng.randint(0, 1), f"se nao visite({visited}) entao retorne; fimse")
        self.processes.append(f"processo {name}() {' '.join(steps)} fimprocesso")
        return name

    def route(self, origin, target, through_process=0):
        if self.random.random() < through_process:
            process = self.process()
            self.targets[origin].append(process)
            self.targets[process].append(target)
            return f"rota {origin} -> {process} -> {target};"
        self.targets[origin].append(target)
        return f"rota {origin} -> {target};"

    def routes(self, index):
        rng, centre, later = self.random, self.centres[index], self.centres[index + 1:]
        lines = []
        if later and rng.random() < 0.2:
            lines.append(f"rota {centre.name} -> perda se {later[0].name}.na_fila >= 2;")
        if rng.random() < (0.8 if self.crowded else 0.3):
            onward = later[0].name if later else "saida"
            back = rng.choice(self.centres[:max(1, index) if self.crowded else index + 1]).name
            lines.append(self.route(centre.name, f"{{{back}: 0.25, {onward}: 0.75}}"))
        elif later:
            lines.append(self.route(centre.name, self.destination(later), through_process=0.2))
        for outlet, word in (("perdidos", "capacidade"), ("desistencias", "paciencia")):
            if later and word in centre.text and rng.random() < 0.5:
                lines.append(self.route(f"{centre.name}.{outlet}", rng.choice(later).name))
        return lines
