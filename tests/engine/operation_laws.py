"""Random networks with teams, batches, assembly and the rest, held to laws that need no oracle.
usage: operation_laws.py [COUNT [FIRST_SEED]]"""
import csv
import itertools
import math
import random
import re
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from simulation import close, compile_program, run, table

CLASSES = ["a", "b"]
FEATURES = ["equipe", "lote", "espera_do_lote", "monta", "preparo", "troca_de_fila", "expulsa", "reinicia",
            "interrompido perde", "falhas_em_servico", "ocupa", "serie", "classe", "bloqueia", "requisite", "cancele"]


@dataclass
class Staff:
    """A team, or a centre's own servers."""
    name: str
    shifts: list  # servers, for 3 time units each
    text: str
    fails: bool
    broken: set = field(default_factory=set)

    def allowed(self, time):
        return self.shifts[int((time + 1e-9) // 3) % len(self.shifts)]


@dataclass
class Centre:
    staffs: list
    widths: dict = field(default_factory=dict)
    limit: int = 1
    minimum: int = 1
    timeout: float = math.inf
    parts: dict = None
    jockeying: int = 0
    capacity: float = math.inf
    is_fifo: bool = False

    def server(self, number):
        """The staff of one of the centre's servers, and its number there."""
        for staff in self.staffs:
            if number <= max(staff.shifts):
                return staff, number
            number -= max(staff.shifts)
        raise AssertionError("no such server")


class Network:
    """Its sources end, so every customer is accounted for."""

    def __init__(self, seed):
        self.random = rng = random.Random(seed)
        self.on_grid = seed % 2 == 1
        self.teams = [self.staff(f"t{i}") for i in range(rng.randint(0, 3))]
        self.centres, self.served, self.lines, self.plans = {}, defaultdict(list), [], {}
        self.heeds = False
        stops = [self.add_centre(f"c{i}") for i in range(rng.randint(1, 4))]
        plain = [stop for stop in stops if stop.isalnum()]
        if len(plain) > 1 and "bloqueia" not in "".join(self.lines) and rng.random() < 0.6:
            for name in CLASSES:
                self.plans[name] = rng.choices(plain, k=rng.randint(2, 5))
                self.lines.append(f"rota {name} -> serie({', '.join(self.plans[name])});")
            self.drop_idle_properties()
        else:
            self.lines.append(f"rota a, b -> {' -> '.join(stops + self.last_stops(plain))};")
        for team in self.teams:
            if served := self.served[team.name]:
                rng.shuffle(served)
                may_pick_oldest = len(served) > 1 or self.centres[served[0]].is_fifo
                choice = rng.choice(["", "escolhe mais_antigo;"]) * may_pick_oldest
                self.lines.append(f"equipe {team.name} {{ {team.text} atende {', '.join(served)}; {choice} }}")
        for level, name in enumerate(CLASSES):
            self.lines.append(f"fonte {name} {{ intervalo {self.duration(1.5)}; limite 40; "
                              f"{rng.choice(['', 'lote 2;'])} {f'prioridade {level};' * self.heeds} }}")
        self.text = "\n".join(["algoritmo operacoes", *self.lines, "simule; imprimeRelatorio();", "fimalgoritmo"])

    def drop_idle_properties(self):
        """Those that could have no effect under the plans, and would be refused."""
        self.heeds = False
        shared = set.intersection(*map(set, self.plans.values()))
        for i, line in enumerate(self.lines):
            line = line.replace("expulsa", "perde")
            self.lines[i] = line if line.split()[1] in shared else re.sub("preparo [^;]*;", "", line)

    def duration(self, mean):
        return self.random.choice([f"{mean}", f"discreta([{mean}, {2 * mean}], [0.7, 0.3])" if self.on_grid
                                   else f"exponencial({mean})"])

    def staff(self, name):
        rng = self.random
        shifts = rng.sample([0, 1, 2, 3], 3) if rng.random() < 0.25 else [rng.randint(1, 3)]
        text = f"servidores {shifts[0] if len(shifts) == 1 else f'por_periodo(3, {shifts})'};"
        if fails := rng.random() < 0.35:
            text += f" {rng.choice(['falhas', 'falhas_em_servico'])} {self.duration(6)}; reparo {self.duration(1)};"
        return Staff(name, shifts, text, fails)

    def last_stops(self, plain):
        rng, kind = self.random, self.random.random()
        if kind < 0.25:
            staff = self.staff("m")
            self.centres["m"] = Centre([staff], parts={"a": 1, "b": 2})
            self.lines.append(f"centro m {{ monta {{a: 1, b: 2}}; servico {self.duration(0.5)}; paciencia 6; {staff.text} }}")
            return ["m"]
        if kind < 0.45:
            self.centres["r"] = Centre([Staff("r", [1], "", False)])
            self.lines += ["classe nova;", "centro r { servico 0.2; servico 0.3 para nova; preparo 0.1; "
                           "ao_sair { se cliente.classe = a entao cliente.classe <- nova; fimse } }",
                           "rota r -> r para nova se bernoulli(0.5);"]
            return ["r"]
        if kind < 0.65 and plain:
            self.lines.append(f"processo pede() logico feito <- visite({rng.choice(plain)}); fimprocesso processo p() "
                              f"tarefa t <- ative pede(); espere({self.duration(1)}); cancele(t); fimprocesso")
            return ["p"]
        if kind < 0.85 and (steady := [team for team in self.teams if not team.fails]):
            self.centres["h"] = Centre([steady[0]])
            self.served[steady[0].name].append("h")
            self.lines.append(f"centro h {{ preparo 0.5; }} processo p() requisite(h); espere({self.duration(0.5)}); "
                              "libere(h); fimprocesso")
            return ["p"]
        return []

    def add_centre(self, name):
        rng = self.random
        kind = rng.choice(["lote", "ocupa", "troca", "simples", "simples"])
        teams = [team for team in self.teams if rng.random() < 0.6] if kind != "troca" else []
        centre = Centre(teams or [self.staff(name)])
        parts = [f"servico {self.duration(0.5)};", "" if teams else centre.staffs[0].text]
        disciplines = ["FIFO", "FIFO", "LIFO", "PRIORIDADE"]
        if kind == "lote":
            centre.limit = rng.randint(2, 4)
            parts.append(f"lote {centre.limit};")
            if rng.random() < 0.6:
                centre.minimum, centre.timeout = rng.randint(2, centre.limit), rng.choice([0.5, 2])
                parts.append(f"lote_minimo {centre.minimum}; espera_do_lote {centre.timeout};")
        elif kind == "ocupa":
            centre.widths = {"b": rng.randint(1, max(max(staff.shifts) for staff in centre.staffs))}
            parts.append(f"ocupa {centre.widths['b']} para b;")
        else:
            disciplines += ["ALEATORIA", "SJF", "SRPT", "PREEMPTIVA", "PREEMPTIVA", "RR(0.25)"]
        discipline = rng.choice(disciplines)
        centre.is_fifo = discipline == "FIFO"
        self.heeds |= discipline in ("FIFO", "PRIORIDADE", "PREEMPTIVA")
        parts.append(f"disciplina {discipline};")
        if teams and discipline not in ("SJF", "SRPT") and rng.random() < 0.5:
            parts.append(f"servico {self.duration(0.7)} com {teams[-1].name};")
        if not discipline.startswith("RR") and rng.random() < 0.4:
            parts.append(f"preparo {self.duration(0.2)};")
        if any(staff.fails for staff in centre.staffs) or discipline in ("SRPT", "PREEMPTIVA"):
            parts.append(f"interrompido {rng.choice(['retoma', 'reinicia', 'perde'])};")
        if rng.random() < 0.4:
            centre.capacity = rng.randint(4, 5)
            parts.append(f"capacidade {centre.capacity}; quando_cheio {rng.choice(['perde', 'bloqueia', 'expulsa'])};")
            self.heeds |= "expulsa" in parts[-1]
        if rng.random() < 0.25:
            parts.append(f"paciencia {self.duration(2)};")
        for team in teams:
            self.served[team.name].append(name)
        if kind != "troca":
            self.centres[name] = centre
            self.lines.append(f"centro {name} {{ {' '.join(parts)} }}")
            return name
        jockeying, own = rng.randint(2, 3), centre.staffs[0]
        for member in (f"{name}[{i}]" for i in (1, 2, 3)):
            self.centres[member] = Centre([Staff(member, own.shifts, "", own.fails)], jockeying=jockeying,
                                          capacity=centre.capacity)
        self.lines.append(f"centro {name}[3] {{ {' '.join(parts)} troca_de_fila {jockeying}; }}")
        return f"aleatorio({name})"


class Replay:
    """Follows a trace, and holds the state at the end of each instant to the rules."""

    def __init__(self, network):
        self.centres = network.centres
        self.waiting, self.serving = defaultdict(dict), defaultdict(dict)  # by centre and customer
        self.interrupted = set()
        self.busy, self.area, self.paths, self.class_of = Counter(), Counter(), defaultdict(list), {}

    def apply(self, row):
        name, event, time = row["centro"], row["evento"], float(row["tempo"])
        who, waiting, serving = row["cliente"], self.waiting[name], self.serving[name]
        if event in ("falha", "reparo"):
            staff, number = self.centres[name].server(int(row["servidor"]))
            (staff.broken.add if event == "falha" else staff.broken.discard)(number)
        elif event == "chegada":
            waiting[who] = (row["classe"], time)
            self.paths[who].append(name)
            self.class_of.setdefault(who, row["classe"])
        elif event == "inicio":
            serving[who] = (waiting.pop(who)[0], int(row["servidor"]), False)
        elif event == "preempcao":
            waiting[who] = (serving.pop(who)[0], -math.inf)
            self.interrupted.add(name)
        elif event in ("saida", "desbloqueio"):
            self.left = serving.pop(who)
        elif event == "bloqueio":
            serving[who] = (*self.left[:2], True)
        elif event != "turno":
            assert waiting.pop(who, None) or serving.pop(who)

    def jobs(self):
        """By staff and first server: each service under way, as its centre and its members."""
        jobs = defaultdict(list)
        for name, serving in self.serving.items():
            for class_name, server, is_blocked in serving.values():
                staff, number = self.centres[name].server(server)
                jobs[staff.name, number].append((name, class_name, is_blocked))
        return jobs

    def is_ready(self, name, time):
        centre, waiting = self.centres[name], self.waiting[name].values()
        if centre.parts:
            return all(sum(own == part for own, _ in waiting) >= count for part, count in centre.parts.items())
        return waiting and (len(waiting) >= centre.minimum or
                            min(since for _, since in waiting) + centre.timeout <= time + 1e-9)

    def check_instant(self, time, length):
        used = Counter()
        for (staff, _), members in self.jobs().items():
            name, class_name, is_blocked = members[0]
            centre = self.centres[name]
            assert {member[0] for member in members} == {name}, "a server is at two centres"
            assert len(members) <= (sum(centre.parts.values()) if centre.parts else centre.limit), "too many at a server"
            width = centre.widths.get(class_name, 1)
            used[staff] += width
            self.busy[name] += width * length * (not is_blocked)
        for name, centre in self.centres.items():
            self.area[name] += self.present(name) * length
            assert self.present(name) <= centre.capacity, f"{name} is over its capacity"
            widths = [centre.widths.get(own, 1) for own, _ in self.waiting[name].values()]
            for staff in centre.staffs:
                assert used[staff.name] <= max(staff.shifts), f"{staff.name} uses servers that it lacks"
                free = staff.allowed(time) - used[staff.name] - sum(n <= staff.allowed(time) for n in staff.broken)
                if self.is_ready(name, time):
                    needed = widths[0] if centre.is_fifo and name not in self.interrupted else max(widths)
                    assert free < needed, f"{staff.name} is idle while somebody waits at {name}"
            can_move = any(since >= 0 for _, since in self.waiting[name].values())
            for other in self.centres if centre.jockeying and can_move else []:
                staff = self.centres[other].staffs[0]
                is_open = staff.allowed(time) > sum(n <= staff.allowed(time) for n in staff.broken)
                if other[:3] == name[:3] and is_open and self.present(other) < centre.capacity:
                    assert self.present(name) - self.present(other) < centre.jockeying, f"nobody left {name} for {other}"

    def present(self, name):
        return len(self.waiting[name]) + len(self.serving[name])


def check_trace(network, results, trace):
    replay, end = Replay(network), results["*", "*", "duracao"]
    instants = [(float(time), list(rows)) for time, rows in itertools.groupby(trace, lambda row: row["tempo"])]
    for (time, rows), following in zip(instants, [time for time, _ in instants[1:]] + [end]):
        for row in rows:
            replay.apply(row)
        try:
            if following > time + 1e-9:
                replay.check_instant(time, following - time)
        except AssertionError as broken:
            raise AssertionError(f"{broken} at {time}") from broken
    for name, centre in network.centres.items():
        assert close(results[name, "*", "populacao_media"], replay.area[name] / end), f"the population of {name}"
        if all(len(staff.shifts) == 1 for staff in centre.staffs):
            duty = end * sum(staff.shifts[0] for staff in centre.staffs)
            assert close(results[name, "*", "utilizacao"], replay.busy[name] / duty), f"the utilisation of {name}"
    stopped = {row["cliente"] for row in trace if row["evento"] in ("perda", "desistencia")}
    for who, path in replay.paths.items() if network.plans else []:
        plan = network.plans[replay.class_of[who]]
        assert path == (plan[:len(path)] if who in stopped else plan), f"customer {who} left its plan"


def check_totals(network, results):
    for (place, _, metric), value in results.items():
        assert value >= 0 and (value <= 1 or not metric.startswith(("prob_", "fracao_", "utilizacao"))), (place, metric)
    assert results["*", "*", "clientes"] == 80
    for place in [*network.centres, "*"]:
        def total(metric):
            return results.get((place, "*", metric), 0)
        assert total("clientes") == total("atendidos") + total("perdidos") + total("desistencias"), f"{place} lost count"
        # Those who change lines count where they end, and their time where it passed.
        if total("clientes") == total("atendidos") and not place.endswith("]"):
            assert close(total("populacao_media"), total("vazao") * total("resposta_media")), f"Little's law at {place}"
            assert place == "*" or close(total("fila_media"), total("vazao") * total("espera_media")), f"the queue of {place}"
    teams = [team.name for team in network.teams if network.served[team.name]]
    centres = {name for team in teams for name in network.served[team]}
    assert sum(results[team, "*", "atendidos"] for team in teams) == sum(results[name, "*", "atendidos"] for name in centres)


def check(network, folder):
    """False where a team blocked itself, which the run must then report."""
    compile_program(folder, network.text)
    traced, untraced = run(folder, "--trace", "trace.csv"), run(folder)
    if "impasse por bloqueio" in traced.stderr:
        assert "impasse por bloqueio" in untraced.stderr and network.served
        return False
    results, plain = table(traced), table(untraced)
    assert results.keys() == plain.keys() and all(close(results[key], plain[key]) for key in plain)
    check_totals(network, results)
    with open(folder / "trace.csv", newline="") as trace:
        check_trace(network, results, list(csv.DictReader(trace)))
    return True


def main(count=150, first=1):
    seen = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(first, first + count):
            network = Network(seed)
            try:
                if check(network, Path(folder)):
                    seen.update(["all", *(feature for feature in FEATURES if feature in network.text)])
            except AssertionError:
                print(f"seed {seed}:\n{network.text}")
                raise
    print(f"networks that obeyed the laws: {dict(seen)}")
    assert seen["all"] >= 0.8 * count and (count < 100 or all(seen[feature] for feature in FEATURES))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
