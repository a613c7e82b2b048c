"""Replays one centre's trace, checks each step against the rules, and works the metrics out again."""
import math
from collections import Counter
from dataclasses import dataclass

from simulation import close


@dataclass
class Visit:
    priority: int
    arrived: float
    counted: bool
    state: str = "waiting"
    begun: bool = False
    since: float = 0
    work: float = 0
    server: int = 0


class Replay:
    def __init__(self, centre, priorities, start, end):
        self.centre, self.priorities, self.start, self.end = centre, priorities, start, end
        self.shared = centre.discipline == "PS"
        self.now, self.visits, self.broken, self.sums = 0.0, {}, set(), Counter()
        self.newcomer = None  # one who entered a full centre by displacing, until somebody is lost for it

    def in_window(self):
        return (self.now > self.start + 1e-9 or self.start == 0) and self.now <= self.end + 1e-9

    def those(self, *states):
        return [v for v in self.visits.values() if v.state in states]

    def servers(self):
        """Those on the shift, those of them under repair, and those taken that work."""
        allowed = self.centre.allowed(self.now)
        taken = [v for v in self.those("served", "blocked") if v.server not in self.broken]
        return allowed, sum(number <= allowed for number in self.broken), len(taken)

    def advance(self, time):
        assert time >= self.now, "the clock went back"
        if time == self.now:
            return
        assert not self.newcomer, "over capacity"
        allowed, down, taken = self.servers()
        waiting = self.those("waiting")
        assert not waiting or taken + down >= allowed, "a server stood idle beside a queue"
        if self.centre.discipline == "PREEMPTIVA" and waiting and taken + down == allowed:
            assert all(v.priority >= max(w.priority for w in waiting) for v in self.those("served"))
        rate = min(1, (allowed - down) / max(1, len(self.visits))) if self.shared else 1
        inside = max(0, min(time, self.end) - max(self.now, self.start))
        self.sums["present"] += inside * len(self.visits)
        self.sums["queue"] += inside * (len(self.visits) * (1 - rate) if self.shared else len(waiting))
        self.sums["busy"] += inside * rate * len(self.those("served"))
        self.sums["blocked"] += inside * rate * sum(v.server not in self.broken for v in self.those("blocked"))
        self.sums["repair"] += inside * down
        if inside:
            self.sums["duty"] += inside * (allowed if self.shared else max(allowed, taken + down))
        for visit in self.those("served") if self.shared else []:
            visit.work += rate * (time - self.now)
        self.now = time

    def check_order(self, visit):
        if visit.begun or self.shared:
            return
        rivals = [v for v in self.those("waiting") if v is not visit]
        discipline = self.centre.discipline
        if discipline in ("FIFO", "RR"):
            assert all(v.arrived >= visit.arrived for v in rivals if not v.begun)
        if discipline == "LIFO":
            assert all(v.arrived <= visit.arrived for v in rivals)
        if discipline in ("PRIORIDADE", "PREEMPTIVA"):
            assert all((-v.priority, v.arrived) >= (-visit.priority, visit.arrived) for v in rivals)

    def begin(self, visit, server):
        self.check_order(visit)
        if not self.shared:
            allowed, down, taken = self.servers()
            assert taken + down < allowed, "more servers at work than the shift allows"
            assert server <= allowed and server not in self.broken
            assert all(v.server != server for v in self.those("served", "blocked"))
        if not visit.begun and self.centre.patience is not None:
            assert self.now - visit.arrived <= self.centre.patience + 1e-9
        visit.state, visit.begun, visit.since, visit.server = "served", True, self.now, server

    def stop(self, visit, state):
        assert visit.state == "served"
        if not self.shared:
            visit.work += max(0, self.now - visit.since - self.centre.switch)
        visit.state, visit.since = state, self.now

    def leave(self, customer):
        visit = self.visits.pop(customer)
        if visit.counted:
            self.sums.update(served=1, response=self.now - visit.arrived, work=visit.work,
                             wait=visit.since - visit.arrived - visit.work)

    def apply(self, row):
        self.advance(float(row["tempo"]))
        event, customer, server = row["evento"], row["cliente"], int(row["servidor"] or 0)
        present, visit = int(row["presentes"]), self.visits.get(row["cliente"])
        if event == "chegada":
            self.sums["arrivals"] += self.in_window()
            if present > len(self.visits):
                self.visits[customer] = Visit(self.priorities[row["classe"]], self.now, self.in_window())
            if present > self.centre.capacity:
                assert self.centre.discipline == "PREEMPTIVA", "over capacity"
                self.newcomer = self.visits[customer]
        elif event == "perda":
            self.sums["lost"] += self.visits.pop(customer).counted if self.newcomer else self.in_window()
            self.newcomer = None
            assert len(self.visits) == self.centre.capacity, "lost while there was room"
        elif event == "inicio":
            self.begin(visit, server)
        elif event == "preempcao":
            self.stop(visit, "waiting")
        elif event == "saida":
            self.stop(visit, "blocked")
            assert self.centre.work is None or close(visit.work, self.centre.work), "work lost or done twice"
            self.sums["completions"] += self.in_window()
            if present < len(self.visits):
                self.leave(customer)
        elif event == "desbloqueio":
            self.leave(customer)
        elif event == "desistencia":
            assert not visit.begun
            assert self.centre.patience is None or close(self.now - visit.arrived, self.centre.patience)
            self.sums["abandoned"] += self.visits.pop(customer).counted
        elif event in ("falha", "reparo"):
            self.broken ^= {server}
        assert present == len(self.visits) <= self.centre.capacity + bool(self.newcomer)

    def metrics(self):
        self.advance(max(self.now, self.end))
        sums, length = self.sums, self.end - self.start
        unfinished = sum(v.counted for v in self.visits.values())
        found = {"clientes": sums["arrivals"], "atendidos": sums["completions"], "perdidos": sums["lost"],
                 "desistencias": sums["abandoned"], "incompletos": unfinished,
                 "populacao_media": sums["present"] / length, "fila_media": sums["queue"] / length}
        if 0 < sums["duty"] < math.inf:
            found |= {"utilizacao": sums["busy"] / sums["duty"], "fracao_bloqueada": sums["blocked"] / sums["duty"],
                      "fracao_em_reparo": sums["repair"] / sums["duty"]}
        if sums["served"] and not unfinished:
            found |= {"resposta_media": sums["response"] / sums["served"], "espera_media": sums["wait"] / sums["served"],
                      "servico_medio": sums["work"] / sums["served"]}
        return found
