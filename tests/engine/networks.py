"""Seeded random networks that mix every feature. Half use times on a coarse grid, so that many
events coincide."""
import math
import random
from dataclasses import dataclass

DISCIPLINES = ["FIFO", "FIFO", "FIFO", "LIFO", "ALEATORIA", "SJF", "SRPT", "PRIORIDADE",
               "PREEMPTIVA", "PS", "RR"]


@dataclass
class Centre:
    name: str
    discipline: str
    shifts: list  # (length, servers); one endless shift where there are none
    capacity: float
    work: float  # None unless constant
    switch: float
    patience: float  # None unless constant
    can_lose: bool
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
        self.priorities = {f"f{i}": rng.randint(0, 2) for i in range(rng.randint(1, 3))}
        self.centres = [self.centre(f"c{i}") for i in range(rng.randint(1, 5))]
        lines = [self.source(name) for name in self.priorities] + [c.text for c in self.centres]
        lines += [f"rota {name} -> {self.entry()};" for name in self.priorities]
        for index in range(len(self.centres)):
            lines += self.routes(index)
        if not self.ends_by_itself:
            lines.append(f"defina tempo_de_simulacao {self.horizon}; defina aquecimento {self.warmup};")
        self.text = "\n".join(["algoritmo aleatorio", *lines, "simule; imprimeRelatorio();", "fimalgoritmo"])

    def duration(self, mean):
        """Its text, and its value where that is constant."""
        step = round(max(0.1, mean), 1)
        if self.on_grid:
            return self.random.choice([(f"{step}", step), (f"discreta([0, {step}, {2 * step}], [0.1, 0.6, 0.3])", None)])
        return self.random.choice([(f"{step}", step), (f"exponencial({step})", None),
                                   (f"{step} * uniforme(0.5, 1.5)", None)])

    def source(self, name):
        rng = self.random
        priority = f"prioridade {self.priorities[name]};"
        if not self.ends_by_itself and rng.random() < 0.2:
            pause = 2 if self.on_grid else "exponencial(2)"
            return f"populacao {name} {{ tamanho {rng.randint(1, 6)}; pausa {pause}; {priority} }}"
        arrivals = f"intervalo {self.duration(rng.uniform(1, 3))[0]};"
        if not self.on_grid and rng.random() < 0.4:
            arrivals = rng.choice(["taxa 0.5;", "taxa por_periodo([7, 1, 2], [0.3, 3, 0]);"])
        extras = rng.choice(["", "", "lote 2;", "lote inteiro_aleatorio(0, 3);", "inicio 0;"])
        limit = "limite 60;" if self.ends_by_itself else ""
        return f"fonte {name} {{ {arrivals} {extras} {limit} {priority} }}"

    def centre(self, name):
        rng = self.random
        discipline, switch = rng.choice(DISCIPLINES), 0
        service, work = self.duration(rng.uniform(0.2, 1.2))
        shifts = [(math.inf, rng.choice([1, 1, 2, 3, math.inf]))]
        servers = str(shifts[0][1]).replace("inf", "infinito")
        if rng.random() < 0.3:
            shifts = [(rng.choice([1, 2.5, 4]), count) for count in rng.sample([0, 1, 2, 3], 3)]
            servers = f"por_periodo({[s[0] for s in shifts]}, {[s[1] for s in shifts]})"
        most = max(count for _, count in shifts)
        parts = [f"servico {service};", f"servidores {servers};", f"disciplina {discipline};"]
        if discipline == "RR":
            switch = rng.choice([0, 0.1])
            parts[-1] = f"disciplina RR(0.3, {switch});"
        capacity, patience = math.inf, None
        if most < math.inf and rng.random() < 0.5:
            capacity = most + rng.randint(0, 3)
            parts.append(f"capacidade {capacity}; quando_cheio {rng.choice(['perde', 'bloqueia', 'bloqueia'])};")
        impatient = discipline != "PS" and rng.random() < 0.3
        if impatient:
            text, patience = self.duration(rng.uniform(0.1, 2))
            parts.append(f"paciencia {text};")
        if most < math.inf and rng.random() < 0.3:
            parts.append(f"falhas {self.duration(5)[0]}; reparo {self.duration(1)[0]};")
        return Centre(name, discipline, shifts, capacity, work, switch, patience,
                      impatient or capacity < math.inf, f"centro {name} {{ {' '.join(parts)} }}")

    def entry(self):
        return "c0" if self.random.random() < 0.6 else self.destination(self.centres)

    def destination(self, candidates):
        rng = self.random
        chosen = rng.sample(candidates, min(len(candidates), rng.randint(1, 3)))
        names = ", ".join(c.name for c in chosen)
        selectors = ["aleatorio", "rodizio", "menor_fila"] + ["todos"] * (not any(c.can_lose for c in chosen))
        return chosen[0].name if len(chosen) == 1 else f"{rng.choice(selectors)}({names})"

    def routes(self, index):
        rng, centre, later = self.random, self.centres[index], self.centres[index + 1:]
        lines = []
        if later and rng.random() < 0.2:
            lines.append(f"rota {centre.name} -> perda se {later[0].name}.na_fila >= 2;")
        if rng.random() < 0.3:
            onward = later[0].name if later else "saida"
            lines.append(f"rota {centre.name} -> {{{rng.choice(self.centres[:index + 1]).name}: 0.25, {onward}: 0.75}};")
        elif later:
            lines.append(f"rota {centre.name} -> {self.destination(later)};")
        for outlet, word in (("perdidos", "capacidade"), ("desistencias", "paciencia")):
            if later and word in centre.text and rng.random() < 0.5:
                lines.append(f"rota {centre.name}.{outlet} -> {rng.choice(later).name};")
        return lines
