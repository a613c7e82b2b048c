"""Exact values against textbook formulas and recursions in rational arithmetic."""
import functools
import math
import unittest
from fractions import Fraction

from harness import Program

END = "defina tempo_de_simulacao 1;"


def exact(body, *options):
    return Program(body + END).exact(*options)


def one_centre(rate, centre, *options):
    values = exact(f"fonte f {{ taxa {rate}; }} centro c {{ {centre} }} rota f -> c;", *options)
    return {metric: value for (place, _, metric), value in values.items() if place == "c"}


def erlang_b(servers, load):
    blocked = 1
    for n in range(1, servers + 1):
        blocked = load * blocked / (n + load * blocked)
    return blocked


def erlang_c(servers, load):
    blocked = erlang_b(servers, load)
    return blocked / (1 - load / servers * (1 - blocked))


def mean_value_analysis(sizes, pauses, queues):
    """Reiser and Lavenberg's recursion; a queue is (servers, work per population)."""
    @functools.cache
    def solve(mix):
        total = sum(mix)
        if not total:
            return [], [[Fraction(1)] for _ in queues]
        fewer = {r: solve(mix[:r] + (n - 1,) + mix[r + 1:])[1] for r, n in enumerate(mix) if n}
        cycles = {r: mix[r] / (pauses[r] + sum(
            work[r] * sum(p * Fraction(n + 1, min(n + 1, servers)) for n, p in enumerate(found))
            for (servers, work), found in zip(queues, fewer[r]))) for r in fewer}
        states = [[sum(cycles[r] * work[r] * fewer[r][k][n] for r in fewer) / min(n + 1, servers)
                   for n in range(total)] for k, (servers, work) in enumerate(queues)]
        return cycles, [[1 - sum(shares)] + shares for shares in states]
    return solve(tuple(sizes))


def phases_survival(rates, time):
    """The chance that a sum of exponentials with distinct rates exceeds the time."""
    return sum(math.exp(-a * time) * math.prod(b / (b - a) for b in rates if b != a) for a in rates)


class Case(unittest.TestCase):
    def check(self, values, expected):
        for key, value in expected.items():
            key = tuple(key.split()) if " " in key else key
            if value is None:
                self.assertNotIn(key, values)
            else:
                self.assertTrue(math.isclose(values[key], value, rel_tol=2e-9),
                                f"{key}: {values[key]} is not {float(value)}")


class OneCentre(Case):
    def test_mm1(self):
        self.check(one_centre(0.8, "servico exponencial(1); meta_de_espera 2;"), {
            "espera_media": 4, "prob_espera": 0.8, "espera_dos_que_esperam": 5, "vazao": 0.8,
            "resposta_media": 5, "fila_media": 3.2, "populacao_media": 4, "prob_ocioso": 0.2,
            "intervalo_medio": 1.25, "prob_perda": 0, "resposta_p99": 5 * math.log(100),
            "espera_p90": 5 * math.log(8), "nivel_de_servico": 1 - 0.8 * math.exp(-0.4),
            "clientes": None})

    def test_erlang_b_and_c_with_many_servers(self):
        for servers, load in (3, 2), (5000, 4950), (1000000, 999000):
            waits = erlang_c(servers, load)
            self.check(one_centre(load / 1000, f"servidores {servers}; servico exponencial(1000);"),
                       {"prob_espera": waits, "espera_media": 1000 * waits / (servers - load)})
            self.check(one_centre(load / 1000, f"servidores {servers}; capacidade {servers};"
                                  "servico lognormal(1000, 3000);"),
                       {"prob_perda": erlang_b(servers, load), "resposta_media": 1000})

    def test_finite_room_at_and_above_full_load(self):
        self.check(one_centre(1, "capacidade 9; servico exponencial(1);", "--states"),
                   {"prob_perda": 0.1, "populacao_media": 4.5, "resposta_media": 5, "estado_0": 0.1})
        self.check(one_centre(2, "capacidade 1e12; servico exponencial(1);"),
                   {"prob_perda": 0.5, "populacao_media": 1e12 - 1})

    def test_percentiles_with_impatience(self):
        rate, servers, room, patience = 3, 2, 7, 0.7
        values = one_centre(rate, f"servidores {servers}; capacidade {room};"
                            f"servico exponencial(1); paciencia exponencial({patience});")
        weight, served = 1, []
        for present in range(room):
            phases = [servers + (k + 1) / patience for k in range(present - servers + 1)]
            served.append((weight * servers / (phases[-1] if phases else servers), phases))
            weight *= rate / (min(present + 1, servers) + max(present + 1 - servers, 0) / patience)
        for name, own in ("espera", []), ("resposta", [1]):
            for percent in 50, 90, 99:
                time = values[f"{name}_p{percent}"]
                beyond = sum(w * phases_survival(phases + own, time) for w, phases in served)
                self.assertAlmostEqual(beyond / sum(w for w, _ in served), 1 - percent / 100, 8)

    def test_general_service(self):
        service = "servico uniforme(0, 2);"
        for discipline in "FIFO", "LIFO", "ALEATORIA":
            self.check(one_centre(0.75, f"{service} disciplina {discipline};"),
                       {"espera_media": 2, "prob_espera": 0.75, "espera_p90": None})
        self.check(one_centre(0.75, service + "disciplina PS;"), {"resposta_media": 4})
        self.check(one_centre(5, service + "servidores infinito;", "--states"),
                   {"populacao_media": 5, "estado_0": math.exp(-5)})
        self.check(one_centre(0.1, "servico pareto(1.5, 1);"),
                   {"utilizacao": 0.3, "espera_media": None})

    def test_priorities(self):
        body = """fonte a { taxa 0.25; prioridade 1; } fonte b { taxa 0.25; } rota a, b -> c;
                  centro c { servico 1 para a; servico 2 para b; disciplina %s; }"""
        self.check(exact(body % "PRIORIDADE"),
                   {"c a espera_media": 0.625 / 0.75, "c b espera_media": 0.625 / 0.75 / 0.25})
        self.check(exact(body % "PREEMPTIVA"),
                   {"c a resposta_media": 1 + 0.125 / 0.75, "* b resposta_media": 2 / 0.75 + 10 / 3})

    def test_lines_of_one_queue(self):
        values = exact('modelo m {"M", "M", 2}; filas q {"a": 0.25, "b": 0.75};'
                       "defina tempo_entre_chegadas 1; defina tempo_de_servico 1;")
        self.check(values, {"m a espera_media": 4 / 21, "m b espera_media": 8 / 21,
                            "m * espera_media": 1 / 3, "m * espera_p90": None})

    def test_machine_repair(self):
        values = exact('modelo m {"M", "M", 1, infinito, 3};'
                       "defina tempo_entre_chegadas 2; defina tempo_de_servico 1;")
        self.check(values, {"m * prob_ocioso": 4 / 19, "m * resposta_media": 1.8})


class Networks(Case):
    def test_several_populations_and_servers(self):
        half = Fraction(1, 2)
        cycles, states = mean_value_analysis(
            [6, 4], [3, 0], [(2, [1, 2]), (3, [half * 3, 3]), (1, [half, 0])])
        self.check(exact("""
            populacao a { tamanho 6; pausa uniforme(2, 4); } populacao b { tamanho 4; }
            centro cpu { servidores 2; disciplina PS; servico 1 para a; servico 2 para b; }
            centro disco { servidores 3; servico exponencial(3); }
            centro fita { servico exponencial(1); }
            rota a, b -> cpu; rota cpu -> {disco: 0.5, fita: 0.5} para a; rota cpu -> disco;
            """, "--states"),
            {"* a vazao": cycles[0], "* b resposta_media": 4 / cycles[1],
             "disco * estado_0": states[1][0],
             "cpu * populacao_media": sum(n * p for n, p in enumerate(states[0]))})

    def test_thousands_of_customers_and_servers(self):
        # By symmetry the two centres hold half each, in a circle that nobody leaves.
        values = exact("""populacao p { tamanho 3000; } rota p -> c[1] -> c[2] -> c[1];
                          centro c[2] { servidores 1490; servico exponencial(100); }""")
        self.check(values, {"c[1] * populacao_media": 1500, "* * resposta_media": None})

    def test_a_large_array_that_feeds_itself(self):
        values = exact("""fonte f { taxa 1; } centro c[5000] { servico exponencial(2.5); }
                          rota f -> aleatorio(c); rota c -> {aleatorio(c): 0.999, saida: 0.001};""")
        self.check(values, {"c[77] * utilizacao": 0.5, "* * resposta_media": 5000})

    def test_the_end_of_a_jackson_network_may_be_of_any_kind(self):
        values = exact("""fonte f { taxa 0.5; } centro a { servico exponencial(0.5); }
                          centro b { servico 1; } centro c { servico exponencial(1); }
                          rota f -> a -> {a: 0.5, b: 0.5}; rota b -> c;""")
        self.check(values, {"a * resposta_media": 1, "b * espera_media": 0.5,
                            "c * espera_media": None, "* * resposta_media": None})


M = "servico exponencial(1);"
OPEN = "fonte f { taxa 0.5; }"
NEAR_MISSES = [f"fonte f {{ {source} }} centro c {{ {M} }} rota f -> c;" for source in [
    "taxa 1;", "intervalo 2;", "taxa 0.1; lote 2;", "taxa 0.5; limite 1e9;", "taxa 0.5; fim 1e9;",
    "taxa por_periodo([1, 1], [0.2, 0.4]);"]] + [
    f"{OPEN} centro c {{ {centre} }} rota f -> c;" for centre in [
        "servico 1; servidores 2;", "servico 1; capacidade 3;", "servico sequencia([1, 0.5]);",
        "servico 1; paciencia exponencial(1);", M + "paciencia 1;", M + "disciplina SJF;",
        M + "disciplina RR(0.1, 0.01);", M + "falhas exponencial(99); reparo 1;",
        M + "servidores por_periodo([1, 1], [1, 2]);",
        "servico exponencial(1 / (1 + c.na_fila));"]] + [
    f"{OPEN} centro a {{ {first} }} centro c {{ {M} }} {routes}" for first, routes in [
        ("servico 1;", "rota f -> a -> c;"), (M + "capacidade 2;", "rota f -> a -> c;"),
        (M + "capacidade 1;", "rota f -> a; rota a.perdidos -> c;"),
        (M, "rota f -> rodizio(a, c);"), (M, "rota f -> menor_fila(a, c);"),
        (M, "rota f -> a se c.na_fila > 3; rota f -> c;"), (M, "rota f -> todos(a) -> c;"),
        ("servico exponencial(3);", "rota f -> a -> c;"),
        ("servico 0.1;", "rota f -> c -> {a: 0.1, saida: 0.9}; rota a -> c;")]] + [
    f"{OPEN} centro c {{ {M} }} centro b {{ {M} capacidade 2; quando_cheio bloqueia; }}"
    "rota f -> c -> b;",
    f"{OPEN} populacao p {{ tamanho 1; }} centro c {{ {M} }} rota f, p -> c;",
    f"fonte f {{ taxa 0.5; prioridade uniforme(0, 1); }} centro c {{ {M} disciplina PRIORIDADE; }}"
    "rota f -> c;",
    "populacao p { tamanho 3; pausa 2; } centro c { servico 1; disciplina PS; } rota p -> c;",
    f"populacao p {{ tamanho 3; }} centro c {{ {M} disciplina LIFO; }} rota p -> c;",
    f"populacao p {{ tamanho 3; pausa 2; }} centro c {{ {M} capacidade 2; }} rota p -> c;",
    f"populacao p {{ tamanho 3; }} centro c {{ {M} }} centro d {{ {M} }}"
    "rota p -> {c: 0.5, d: 0.5}; rota c -> c; rota d -> d;",
    f"sorteio r = uniforme(0.1, 0.5); fonte f {{ taxa r; }} centro c {{ {M} }} rota f -> c;"]


class Conditions(unittest.TestCase):
    def test_near_misses_have_no_exact_value(self):
        for body in NEAR_MISSES:
            self.assertEqual([key for key in exact(body) if key[0] in ("c", "*")], [], body)

    def test_overloaded_centres_are_named(self):
        for source, a, b, expected in [
                ("taxa 1;", M, "servico 0.9;", "a"),
                ("taxa 2;", M, "servico 0.9;", "a"),
                ("taxa 2;", M, "servico 1.1;", "ab"),
                ("taxa 2;", M + "capacidade 5;", "servico 0.9;", ""),
                ("taxa 2;", M + "paciencia 5;", "servico 0.9;", ""),
                ("taxa 2; limite 5;", M, M, ""),
                ("taxa 0.3; lote 4;", "servico 0.1;", M, "b"),
                ("taxa por_periodo([1, 9], [5, 0.1]);", M, "servico 2;", "b"),
                ("taxa 0.6;", M + "falhas 5; reparo 5;", M, "a"),
                ("taxa 0.6;", M + "servidores por_periodo([5, 5], [1, 0]);", M, "a"),
                ("taxa 0.6;", M + "servidores por_periodo([50, 50], [1, 0]);", M, ""),
                ("taxa por_periodo([20, 200], [1.5, 0.1]);", M, "servico 0.9;", "a"),
                ("taxa por_periodo([20, 200], [0.1, 1.5]);", M, M, ""),
                ("taxa 2; fim 20;", M, M, ""),
                ("intervalo 10;", "servico 5; servidores por_periodo([1, 9], [1, 0]);", M, "")]:
            result = Program(f"fonte f {{ {source} }} centro a {{ {a} }} centro b {{ {b} }}"
                             "rota f -> a -> b; defina tempo_de_simulacao 20;").run()
            named = "".join(c for c in "ab" if f"'{c}' is overloaded" in result.stderr)
            self.assertEqual(named, expected, f"{source} {a} {b}")

    def test_a_short_run_is_said_to_be_short(self):
        program = Program(f"fonte f {{ taxa 0.9; }} centro c {{ {M} }} rota f -> c;" + END)
        for end, warmup, replications, short in [(500, 0, 1, True), (500, 0, 100, True),
                                                 (1500, 1000, 100, False), (1e5, 0, 1, False)]:
            text = program.run("-D", f"tempo_de_simulacao={end}", "-D", f"aquecimento={warmup}",
                               "-r", str(replications)).stdout
            self.assertEqual("too short to come near it" in " ".join(text.split()), short, text)


unittest.main()
