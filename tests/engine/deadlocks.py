"""Random programs of semaphores, centres, channels and junte, against a plain model of them that runs to the
end. Wherever a run is cut, whoever it calls deadlocked must wait there for ever; a long run must report every
deadlock, even while a ticker keeps the clock going. usage: deadlocks.py [COUNT [FIRST_SEED]]"""
import heapq
import math
import random
import re
import sys
import tempfile
from collections import Counter, defaultdict, deque
from dataclasses import dataclass
from pathlib import Path

from simulation import close, compile_program, run

LONG = 2000  # everything but the ticker has ended or stopped well before this
CUTS = [1.5, 4, 9, 25]
STUCK = ("adquira", "requisite", "junte")


@dataclass
class Step:
    operation: str
    target: str
    amount: float  # units, or a time
    line: int = 0

    def text(self):
        target, amount = self.target, self.amount
        return {"espere": f"espere({amount});", "ative": f"tarefa t{target} <- ative {target}();",
                "junte": f"junte(t{target});", "prazo": f"se junte(t{target}, {amount}) entao fimse",
                "adquira": f"adquira({target}, {amount});", "sinalize": f"sinalize({target}, {amount});",
                "doe": f"doe_{target.strip('s[]')}({amount});", "requisite": f"requisite({target});",
                "libere": f"libere({target});", "envie": f"envie({target}, 1);",
                "receba": f"lido <- receba({target});"}[self.operation]


class Program:
    """A pause of its own length comes before each operation, so that no two share an instant."""

    def __init__(self, seed):
        self.random = rng = random.Random(seed)
        self.has_array = rng.random() < 0.25
        self.semaphores = {f"s[{i}]" if self.has_array else f"s{i}": rng.choice([0, 1, 1, 2, 3]) for i in (1, 2)}
        self.servers = {f"c{i}": rng.choice([1, 1, 2]) for i in (1, 2)}
        self.capacity = rng.choice([0, 1, math.inf])
        self.bodies = {}
        self.started = [self.process(0) for _ in range(rng.randint(2, 3))]
        semaphore, centre = rng.choice(list(self.semaphores)), rng.choice(list(self.servers))
        self.ticker = rng.choice([None, "idle", "idle", "signals", "starts", "borrows", "requests", "sends", "network"])
        if self.ticker:
            self.bodies["ticker"] = [self.pause(5, 15)] + {
                "signals": [Step("sinalize", semaphore, 1)], "network": [Step("sinalize", semaphore, 1)],
                "starts": [Step("ative", "giver", 0)], "sends": [Step("envie", "k", 1)], "idle": [],
                "borrows": [Step("adquira", semaphore, 1), self.pause(), Step("sinalize", semaphore, 1)],
                "requests": [Step("requisite", centre, 1), self.pause(), Step("libere", centre, 1)]}[self.ticker]
            self.started.append("ticker")
        if self.ticker == "starts":
            self.bodies["giver"] = [self.pause(), Step("sinalize", semaphore, 1)]
        self.text = self.write()

    def pause(self, low=0.1, high=1.5):
        return Step("espere", "", round(self.random.uniform(low, high), 7))

    def process(self, depth):
        name = f"p{len(self.bodies)}"
        self.bodies[name] = []
        self.bodies[name] = self.block(depth) + [self.pause()]
        return name

    def block(self, depth):
        rng, steps = self.random, []
        for _ in range(rng.randint(1, 2) if depth < 2 else rng.randint(0, 1) if depth < 3 else 0):
            semaphore, centre = rng.choice(list(self.semaphores)), rng.choice(list(self.servers))
            units = rng.choice([1, 1, 1, 2])
            kind = rng.choice(["borrow", "borrow", "hold", "hold", "child", "adquira", "sinalize", "doe", "lend", "k"])
            if kind == "borrow":
                pair = Step("adquira", semaphore, units), Step("sinalize", semaphore, rng.choice([units, units, 1, 2]))
            elif kind == "lend":
                pair = Step("sinalize", semaphore, units), Step("adquira", semaphore, units)
            elif kind == "hold":
                pair = Step("requisite", centre, 1), Step("libere", centre, 1)
            elif kind == "child":
                child = self.process(depth + 1)
                pair = Step("ative", child, 0), Step(rng.choice(["junte", "junte", "prazo"]), child, self.pause(1, 9).amount)
            else:
                lone = Step(rng.choice(["envie", "receba"]), "k", 1) if kind == "k" else Step(kind, semaphore, units)
                steps += [self.pause(), lone]
                continue
            steps += [self.pause(), pair[0], *self.block(depth + 1), self.pause(), pair[1]]
        return steps

    def write(self):
        if self.has_array:
            self.semaphores["s[2]"] = self.semaphores["s[1]"]
        used = {step.target for body in self.bodies.values() for step in body}
        lines = ["algoritmo impasses", "parametro horizonte = 1;", "defina tempo_de_simulacao horizonte;"]
        lines += [f"semaforo {name} = {count};" for name, count in self.semaphores.items() if name != "s[1]"]
        lines += [f"procedimento doe_{name.strip('s[]')}(inteiro n) sinalize({name}, n); fimprocedimento"
                  for name in self.semaphores]
        lines += [f"centro {name} {{ servidores {count}; }}" for name, count in self.servers.items() if name in used]
        lines.append(f"canal k: inteiro{f' capacidade {self.capacity}' if self.capacity < math.inf else ''};")
        started = list(self.started)
        for name, body in self.bodies.items():
            is_ticker = name == "ticker"
            if is_ticker and self.ticker == "network":
                lines += [f"fonte f {{ intervalo {body[0].amount}; }}", "rota f -> porta;",
                          f"centro porta {{ servico 0; ao_sair {{ {body[1].text()} }} }}"]
                started.remove(name)
                continue
            lines.append(f"processo {name}() inteiro lido; {'enquanto verdadeiro faca' * is_ticker}")
            for step in body:
                lines.append(step.text())
                step.line = len(lines)
            ending = "fimenquanto" if is_ticker else "" if name == "giver" else f'escreva("{name} ", relogio());'
            lines.append(f"{ending} fimprocesso")
        return "\n".join(lines + [f"ative {name}();" for name in started] + ["simule;", "fimalgoritmo"])


class Model:
    """Leaves when each process ended, and the step at which each of the others waits."""

    def __init__(self, program):
        self.program, self.now, self.events = program, 0, []
        self.free = program.semaphores | program.servers
        self.queues = defaultdict(deque)  # by semaphore or centre: (process, units)
        self.messages, self.senders, self.receivers = 0, deque(), deque()
        self.position, self.waiting, self.ended, self.joiner = {}, {}, {}, {}
        for name in program.started:
            self.start(name)
        while self.events and self.events[0][0] < LONG:
            self.now, name, position = heapq.heappop(self.events)
            if position == self.position[name]:  # else it is the deadline of a junte that has returned
                self.resume(name)
        self.waiting = {name: step for name, (step, since) in self.waiting.items() if since < LONG / 2}

    def start(self, name):
        self.position[name] = 0
        self.wake(name)

    def wake(self, name, delay=0):
        heapq.heappush(self.events, (self.now + delay, name, self.position[name]))

    def resume(self, name):
        self.waiting.pop(name, None)
        self.joiner = {child: parent for child, parent in self.joiner.items() if parent != name}
        body = self.program.bodies[name]
        if self.position[name] == len(body) and name != "ticker":
            self.ended[name] = self.now
            if name in self.joiner:
                self.wake(self.joiner[name])
            return
        step = body[self.position[name] % len(body)]
        self.position[name] += 1
        self.waiting[name] = step, self.now
        self.perform(name, step)

    def perform(self, name, step):
        operation, target = step.operation, step.target
        if operation == "espere":
            self.wake(name, step.amount)
        elif operation == "ative":
            self.start(target)
            self.wake(name)
        elif operation in ("junte", "prazo"):
            self.joiner[target] = name
            if target in self.ended or operation == "prazo":
                self.wake(name, 0 if target in self.ended else step.amount)
        elif operation in ("envie", "receba"):
            (self.senders if operation == "envie" else self.receivers).append(name)
            self.pass_messages()
        else:
            queue = self.queues[target]
            if operation in ("adquira", "requisite"):
                queue.append((name, step.amount))
            else:
                self.free[target] += step.amount
                self.wake(name)
            while queue and queue[0][1] <= self.free[target]:
                waiter, units = queue.popleft()
                self.free[target] -= units
                self.wake(waiter)

    def pass_messages(self):
        while True:
            if self.receivers and self.messages:
                self.messages -= 1
                self.wake(self.receivers.popleft())
            elif self.senders and (self.receivers or self.messages < self.program.capacity):
                self.messages += 1
                self.wake(self.senders.popleft())
            else:
                return


def check(program, folder, checked):
    model = Model(program)
    stuck = {name for name, step in model.waiting.items() if step.operation in STUCK}
    # What may signal one member of an array is taken to release the waiters of every member.
    may_miss = program.has_array and program.ticker in ("signals", "starts", "network")
    compile_program(folder, program.text)
    for horizon in CUTS + [LONG]:
        result = run(folder, "-D", f"horizonte={horizon}")
        listed = {name: int(line) for line, name in re.findall(r":(\d+): nota: (\w+) #", result.stderr)}
        assert bool(listed) == (result.returncode != 0) == ("impasse" in result.stderr), result.stderr
        for name, line in listed.items():
            assert name in model.waiting and model.waiting[name].line == line, \
                f"{name} is not deadlocked, at horizon {horizon}:\n{result.stderr}"
        assert not listed or stuck & listed.keys(), result.stderr
        checked["cuts with a deadlock"] += bool(listed) and horizon < LONG
    assert listed or not stuck or may_miss, f"the deadlock of {sorted(stuck)} was not reported"
    if not listed:
        ended = {name: float(time) for name, time in re.findall(r"^(p\d+) (\S+)$", result.stdout + result.stderr, re.M)}
        assert ended.keys() == model.ended.keys() - {"giver"}
        assert all(close(time, model.ended[name]) for name, time in ended.items()), f"{ended}, not {model.ended}"
    checked["no deadlock" if not stuck else "deadlock beside a ticker" if program.ticker else "deadlock"] += 1


def main(count=150, first=1):
    checked = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(first, first + count):
            program = Program(seed)
            try:
                check(program, Path(folder), checked)
            except AssertionError:
                print(f"seed {seed}:\n{program.text}")
                raise
    print(f"{count} programs agreed with the model: {dict(checked)}")
    assert min(checked["no deadlock"], checked["deadlock beside a ticker"]) >= count // 10


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
