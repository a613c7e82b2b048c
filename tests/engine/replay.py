"""Replays a trace, checks each step against the rules, and works the metrics out again."""
import math
import re
from collections import Counter
from dataclasses import dataclass

from networks import value_for
from simulation import close


@dataclass(eq=False)
class Visit:
    serial: int
    priority: int
    arrived: float
    counted: bool
    need: float  # the work asked for, or None if unknown
    state: str = "waiting"
    begun: bool = False
    since: float = 0
    work: float = 0
    server: int = 0
    wanted: set = None  # once blocked: the centres that it may be waiting for


class Replay:
    """One centre. `needs` has the work of visits by their serial, as far as an earlier replay saw it."""

    def __init__(self, centre, priorities, start, end, needs, checked):
        self.needs, self.checked, self.arrivals = needs, checked, 0
        self.centre, self.priorities, self.start, self.end = centre, priorities, start, end
        self.shared = centre.discipline == "PS"
        self.now, self.visits, self.broken, self.sums = 0.0, {}, set(), Counter()
        self.at_servers = set()  # the served and the blocked, kept apart because queues grow long
        self.newcomer = None  # one who entered a full centre by displacing, until somebody is lost for it
        self.spared = []  # for each one lost in this instant, those in service whom it outranked

    def in_window(self):
        return (self.now > self.start + 1e-9 or self.start == 0) and self.now <= self.end + 1e-9

    def those(self, *states):
        return [v for v in (self.visits.values() if "waiting" in states else self.at_servers) if v.state in states]

    def servers(self):
        """Those on the shift, those of them under repair, and those taken that work."""
        allowed = self.centre.allowed(self.now)
        taken = [v for v in self.those("served", "blocked") if v.server not in self.broken]
        return allowed, sum(number <= allowed for number in self.broken), len(taken)

    def remaining(self, visit):
        return visit.need - visit.work - (self.now - visit.since if visit.state == "served" else 0)

    def check_shortest(self, chosen, rivals):
        rivals = [v for v in rivals if v.need is not None]
        if chosen.need is None or not rivals:
            return
        rival = min(rivals, key=lambda v: (round(v.need - v.work, 11), not v.begun, v.serial))
        assert self.remaining(chosen) <= self.remaining(rival) + 1e-9, "a shorter job was left waiting"
        if not chosen.begun and abs(chosen.need - self.remaining(rival)) < 1e-12:
            assert not rival.begun and chosen.serial < rival.serial, "equal jobs out of order"
        self.checked[f"orders under {self.centre.discipline}"] += 1

    def is_full(self):
        return len(self.visits) >= self.centre.capacity

    def load(self):
        """What menor_fila compares. Among centres of infinite servers, those present decide."""
        allowed, down, _ = self.servers()
        return self.is_full() or down >= allowed, len(self.visits) - min(allowed, 10 ** 9)

    def only_blocked_can_leave(self):
        blocked = len(self.those("blocked"))
        if self.shared or blocked == len(self.visits):
            return blocked == len(self.visits) > 0
        if self.centre.impatient and any(not v.begun for v in self.visits.values()):
            return False
        return not self.those("served") and blocked >= max(count for _, count in self.centre.shifts)

    def advance(self, time):
        assert time >= self.now, "the clock went back"
        if time == self.now:
            return
        assert not self.newcomer, "over capacity"
        # Only one who ends in this very instant may be spared.
        assert not any(all(v.state == "served" for v in lower) for lower in self.spared), "lost instead of displacing"
        self.spared = []
        allowed, down, taken = self.servers()
        waiting = len(self.visits) - len(self.at_servers)
        assert not waiting or taken + down >= allowed, "a server stood idle beside a queue"
        if self.centre.discipline == "PREEMPTIVA" and waiting and taken + down == allowed:
            highest = max(v.priority for v in self.those("waiting"))
            assert all(v.priority >= highest for v in self.those("served"))
        if self.centre.discipline == "SRPT" and taken + down == allowed:
            for visit in self.those("served"):
                self.check_shortest(visit, self.those("waiting"))
        rate = min(1, (allowed - down) / max(1, len(self.visits))) if self.shared else 1
        inside = max(0, min(time, self.end) - max(self.now, self.start))
        self.sums["present"] += inside * len(self.visits)
        self.sums["queue"] += inside * (len(self.visits) * (1 - rate) if self.shared else waiting)
        self.sums["busy"] += inside * rate * len(self.those("served"))
        self.sums["blocked"] += inside * rate * sum(v.server not in self.broken for v in self.those("blocked"))
        self.sums["repair"] += inside * down
        if inside:
            self.sums["duty"] += inside * (allowed if self.shared else max(allowed, taken + down))
        for visit in self.those("served") if self.shared else []:
            visit.work += rate * (time - self.now)
        self.now = time

    def check_order(self, visit):
        rivals = [v for v in self.those("waiting") if v is not visit]
        discipline = self.centre.discipline
        if discipline == "SRPT" or (discipline == "SJF" and not visit.begun):
            self.check_shortest(visit, rivals)
        if visit.begun or self.shared:
            return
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
        self.at_servers.add(visit)

    def stop(self, visit, state):
        assert visit.state == "served"
        if not self.shared:
            visit.work += max(0, self.now - visit.since - self.centre.switch)
        visit.state, visit.since = state, self.now
        if state == "waiting":
            self.at_servers.remove(visit)

    def leave(self, customer):
        visit = self.visits.pop(customer)
        self.at_servers.remove(visit)
        if visit.counted:
            self.sums.update(served=1, response=self.now - visit.arrived, work=visit.work,
                             wait=visit.since - visit.arrived - visit.work)

    def arrive(self, row):
        self.sums["arrivals"] += self.in_window()
        self.arrivals += 1
        number, present = int(row["cliente"]), int(row["presentes"])
        priority = value_for(self.priorities[row["classe"]], number)
        if present == len(self.visits):
            allowed, down, taken = self.servers()
            lower = [v for v in self.those("served") if v.priority < priority]
            is_first = all(v.priority < priority for v in self.those("waiting"))
            if self.centre.discipline == "PREEMPTIVA" and lower and is_first and taken + down == allowed:
                self.spared.append(lower)
            return
        need = value_for(self.centre.work[row["classe"]], number)
        visit = Visit(self.arrivals, priority, self.now, self.in_window(), self.needs.get(self.arrivals, need))
        self.visits[row["cliente"]] = visit
        if present > self.centre.capacity:
            assert self.centre.discipline == "PREEMPTIVA", "over capacity"
            self.newcomer = visit

    def lose(self, customer):
        if self.newcomer:
            lost = self.visits.pop(customer)
            assert self.newcomer.state == "served" and lost.state == "waiting", "entered without displacing"
            assert all((v.priority, -v.arrived) >= (lost.priority, -lost.arrived) for v in self.those("waiting")), \
                "the one lost was not the lowest and latest"
            self.checked["displacements at a full centre"] += 1
        self.sums["lost"] += lost.counted if self.newcomer else self.in_window()
        self.newcomer = None
        assert self.is_full(), "lost while there was room"

    def apply(self, row):
        self.advance(float(row["tempo"]))
        event, customer, server = row["evento"], row["cliente"], int(row["servidor"] or 0)
        present, visit = int(row["presentes"]), self.visits.get(row["cliente"])
        if event == "chegada":
            self.arrive(row)
        elif event == "perda":
            self.lose(customer)
        elif event == "inicio":
            self.begin(visit, server)
        elif event == "preempcao":
            self.stop(visit, "waiting")
        elif event == "saida":
            self.stop(visit, "blocked")
            assert visit.need is None or close(visit.work, visit.need), "not the work asked for"
            self.needs[visit.serial] = visit.work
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


class NetworkReplay:
    """Every centre, and the rules that span several. `checked` counts how often the rarer ones applied."""

    def __init__(self, network, end, needs, checked):
        self.network, self.checked = network, checked
        self.centres = {c.name: Replay(c, network.priorities, network.warmup, end, needs[c.name], checked)
                        for c in network.centres}
        self.last_event = {}  # by customer

    def check_entry(self, row):
        target = self.network.targets[row["classe"]][0]
        if target.startswith("menor_fila"):
            members = [self.centres[name] for name in re.findall(r"c\d+", target)]
            for member in members:
                member.advance(float(row["tempo"]))
            loads = [member.load() for member in members]
            assert self.centres[row["centro"]].load() == min(loads), "menor_fila chose a worse member"
            self.checked["members passed over"] += min(loads)[1] > min(load for _, load in loads)

    def can_be_blocked(self, row):
        if row["cliente"] in self.last_event:
            return self.last_event[row["cliente"]] in ("saida", "desbloqueio")
        return self.network.targets[row["classe"]][0].startswith("p")

    def apply(self, row):
        replay, event, customer = self.centres[row["centro"]], row["evento"], row["cliente"]
        if event == "chegada" and customer not in self.last_event:
            self.check_entry(row)
        if event == "chegada" and replay.centre.blocks and self.can_be_blocked(row):
            assert not replay.is_full(), "not held before a full centre that blocks"
            self.checked["entries from a process"] += customer not in self.last_event
        replay.apply(row)
        if event == "bloqueio":
            others = [self.centres[name] for name in self.network.successors(row["centro"]) if name in self.centres]
            wanted = {r.centre.name for r in others if r is not replay and r.centre.blocks and r.is_full()}
            assert wanted, "blocked while there was room"
            replay.visits[customer].wanted = wanted
        self.last_event[customer] = event

    def deadlocked(self, quantifier):
        """The centres that will never open a place. The trace does not say which of several full centres a
        blocked customer chose, so `all` gives those that surely are, and `any` those that may be."""
        stuck = {name for name, r in self.centres.items() if r.is_full() and r.only_blocked_can_leave()}
        while True:
            still = {name for name in stuck if all(quantifier(other in stuck for other in visit.wanted)
                                                   for visit in self.centres[name].those("blocked"))}
            if still == stuck:
                return stuck
            stuck = still
