"""imprimeClientes and imprimeEventos, against a table worked by hand and against the report."""
import random
import re
import subprocess
import sys
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from product import ScratchTest, compile_program, csv_rows, rows_by_metric

BY_HAND = """algoritmo mao
  fonte clientes { intervalo traco("d.csv", "intervalo"); }
  centro caixa { servico traco("d.csv", "servico"); }
  rota clientes -> caixa;
  simule;
  %s
fimalgoritmo"""
DATA = "intervalo,servico\n1,4\n2,1\n4,4\n1,3\n2,2.5\n8,2\n"
# customer, gap, arrival, service, start, wait, end, time in the system, idle time
CUSTOMERS = """1 - 1.0 4.0 1.0 0.0 5.0 4.0 1.0
2 2.0 3.0 1.0 5.0 2.0 6.0 3.0 0.0
3 4.0 7.0 4.0 7.0 0.0 11.0 4.0 1.0
4 1.0 8.0 3.0 11.0 3.0 14.0 6.0 0.0
5 2.0 10.0 2.5 14.0 4.0 16.5 6.5 0.0
6 8.0 18.0 2.0 18.0 0.0 20.0 2.0 1.5
Total 17.0 16.5 9.0 25.5 3.5"""
AVERAGES = ["9.0 / 6 1.500", "3 / 6 0.5000", "3.5 / 20.0 0.1750", "16.5 / 6 2.750", "17.0 / 5 3.400",
            "9.0 / 3 3.000", "25.5 / 6 4.250"]
# clock, in service, queueing, and the future events: A for an arrival, or whose departure
EVENTS = [(0, 0, 0, "1 A"), (1, 1, 0, "3 A, 5 1"), (3, 1, 1, "5 1, 7 A"), (5, 1, 0, "6 2, 7 A"),
          (6, 0, 0, "7 A"), (7, 1, 0, "8 A, 11 3"), (8, 1, 1, "10 A, 11 3"), (10, 1, 2, "11 3, 18 A"),
          (11, 1, 1, "14 4, 18 A"), (14, 1, 0, "16.5 5, 18 A"), (16.5, 0, 0, "18 A"), (18, 1, 0, "20 6"),
          (20, 0, 0, "")]
DEADLOCK = """algoritmo impasse
  populacao p { tamanho 2; }
  centro a { servico 1; }
  semaforo s = 0;
  processo preso() adquira(s); fimprocesso
  rota p -> a -> preso;
  defina tempo_de_simulacao 100;
  %s
  simule;
fimalgoritmo"""


def lines_of(text):
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def averages_of(text):
    lines = lines_of(text)
    start = next(i for i, line in enumerate(lines) if line.startswith("Destes clientes")) + 1
    return lines[start:start + 7]


def events_of(text):
    """Each event's clock, its words and state, and its future events as (time, words)."""
    for block in re.split(r"^  (?:Início|Evento \d+) +", text, flags=re.M)[1:]:
        now, future = block.split("futuros")
        yield (float(re.match(r"t = ([\d.]+)", now)[1]), now,
               [(float(time), words) for time, words in re.findall(r"t = ([\d.]+): (.*)", future)])


class Tables(ScratchTest):
    def build(self, source):
        (self.folder / "d.csv").write_text(DATA)
        compile_program(self.folder, source)

    def simulate(self, *options, status=0):
        done = subprocess.run(["./sim", *map(str, options)], cwd=self.folder, capture_output=True,
                              encoding="utf-8", timeout=120)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def test_customers_worked_by_hand(self):
        self.build(BY_HAND % "imprimeClientes(6);")
        text = self.simulate().stdout
        self.assertEqual(lines_of(text)[3:10], CUSTOMERS.splitlines())
        self.assertEqual([" ".join(line.split()[-4:]) for line in averages_of(text)], AVERAGES)

    def test_events_worked_by_hand(self):
        self.build(BY_HAND % "imprimeEventos(50);")
        text = self.simulate().stdout
        got = []
        for clock, now, future in events_of(text):
            state = re.search(r"caixa: (\d+) em serviço, (\d+) na fila", now)
            names = [(time, "A" if words == "chegada (clientes)" else
                      re.fullmatch(r"saída \(caixa, cliente (\d)\)", words)[1]) for time, words in future]
            got.append((clock, int(state[1]), int(state[2]), ", ".join(f"{t:g} {n}" for t, n in names)))
        self.assertEqual(got, EVENTS)
        self.assertIn("terminou aqui", text)

    def test_options_print_the_same_and_change_no_result(self):
        self.build(BY_HAND % "imprimeClientes(4); imprimeEventos(3);")
        by_program = self.simulate().stdout
        self.build(BY_HAND % "")
        options = "--print-customers", 4, "--print-events", 3
        self.assertEqual(self.simulate(*options).stdout, by_program)
        with_tables = self.simulate(*options, "--animation", "a.html", "--format", "csv")
        self.assertEqual(with_tables.stdout, self.simulate("--format", "csv").stdout)
        self.assertEqual(with_tables.stderr, by_program)
        self.assertIn("Probability of an idle server", self.simulate(*options, "--lang", "en").stdout)

    def test_a_replay_has_the_variables_and_processes_of_its_simule(self):
        self.build("""algoritmo depois
          real duracao <- 2;
          centro c { }
          processo p(real inicio) espere(inicio); requisite(c); espere(duracao); libere(c); fimprocesso
          ative p(1); ative p(2);
          simule;
          duracao <- 50; ative p(30);
          imprimeClientes(5);
          simule;
          imprimeClientes(5);
        fimalgoritmo""")
        rows = [line for line in lines_of(self.simulate().stdout) if line[0].isdigit()]
        self.assertEqual(rows, ["1 - 1 2 1 0 3 2 1", "2 1 2 2 3 1 5 3 0", "1 - 30 50 30 0 80 50 30"])

    def test_the_averages_of_a_whole_run_are_the_report_s(self):
        metrics = ("espera_media prob_espera prob_ocioso servico_medio intervalo_medio "
                   "espera_dos_que_esperam resposta_media").split()
        chance = random.Random(16)
        for extra in ("", "disciplina LIFO;", "disciplina PS;", "disciplina RR(0.3);", "capacidade 4;",
                      "disciplina PREEMPTIVA;", "paciencia 1;", "falhas 7; reparo exponencial(2);"):
            servers = chance.randint(1, 3)
            self.build(f"""algoritmo a
              fonte f {{ taxa {0.7 * servers}; limite 40; }}
              fonte g {{ taxa {0.3 * servers}; limite 20; {"prioridade 1;" * ("PREEMP" in extra)} }}
              centro c {{ servidores {servers}; servico exponencial(1); {extra} }}
              rota f, g -> c;
              simule;
            fimalgoritmo""")
            done = self.simulate("--print-customers", 100, "--format", "csv", "--seed", chance.randint(1, 999))
            report = rows_by_metric(done.stdout)
            # Where the report counts otherwise: nobody waits for a shared server, and some give up.
            others = {"disciplina PS;": metrics[1::4], "paciencia 1;": metrics[1:2]}.get(extra, [])
            for metric, line in zip(metrics, averages_of(done.stderr), strict=True):
                if metric not in others:
                    with self.subTest(extra=extra, metric=metric):
                        expected = float(report["c", "*", metric]["valor"])
                        self.assertAlmostEqual(float(line.split()[-1]), expected, delta=expected * 6e-4)

    def test_each_event_is_the_first_of_the_list_before_it(self):
        self.build("""algoritmo a
          populacao p { tamanho 60; pausa exponencial(20); }
          centro a { servidores 3; servico exponencial(1); paciencia 2; falhas exponencial(9); reparo 1; }
          processo passo() espere(exponencial(1)); fimprocesso
          rota p -> a -> passo;
          defina tempo_de_simulacao 1000;
          simule;
          imprimeEventos(400);
        fimalgoritmo""")
        events = list(events_of(self.simulate().stdout))
        self.assertEqual(len(events), 401)
        for (_, _, future), (clock, now, _) in zip(events, events[1:]):
            self.assertEqual(len(future), 20)
            self.assertEqual([time for time, _ in future], sorted(time for time, _ in future))
            self.assertEqual((clock, now.splitlines()[0].split(": ", 1)[1]), future[0])

    def test_a_run_that_fails_keeps_its_views(self):
        for settings in "", "defina aquecimento automatico;", "defina replicacoes 50;":
            self.build(DEADLOCK % settings)
            done = self.simulate("--trace", "t.csv", "--animation", "a.html", "--print-events", 99, status=1)
            self.assertIn("impasse", done.stderr)
            self.assertIn("s: valor 0, 2 na fila", done.stdout)
            self.assertIn("com um erro", done.stdout)
            self.assertEqual(len(csv_rows((self.folder / "t.csv").read_text())), 6)
            self.assertIn("deadlock", (self.folder / "a.html").read_text())
            (self.folder / "t.csv").unlink()
            (self.folder / "a.html").unlink()

    def test_messages_of_the_main_program_arrive_before_the_first_event(self):
        self.build("""algoritmo a
          ator Caixa() procedimento atenda(real t) espere(t); fimprocedimento fimator
          Caixa c <- ative Caixa(); c.atenda(1); c.atenda(2); simule;
        fimalgoritmo""")
        text = self.simulate("--print-events", 1, "--print-customers", 2).stdout
        self.assertEqual(text.partition("Evento 1")[0].count("chega a Caixa"), 2)
        self.assertRegex(text, r"\n +2 +0 +0 +2 +1 +1 +3 +3\b")

    def test_the_visits_count_a_set_up_and_a_switch_as_waiting(self):
        for centre, waits in ("preparo 1;", ["0", "2"]), ("disciplina RR(5, 0.5);", ["0.5", "2"]):
            self.build("algoritmo t fonte a { instantes [0]; } fonte b { instantes [1]; } "
                       "centro c { servico 2; %s } rota a, b -> c; simule; fimalgoritmo" % centre)
            self.simulate("--customers", "v.csv")
            rows = csv_rows((self.folder / "v.csv").read_text())
            self.assertEqual([(row["espera"], row["servico"]) for row in rows], [(w, "2") for w in waits])

    def test_refusals(self):
        self.build(BY_HAND % "inteiro n <- 0; imprimeEventos(n);")
        self.assertIn("de 1 a 10000, e não 0", self.simulate(status=1).stderr)
        for options, cause in ((["--print-customers", 0], "de 1 a 10000"), (["--animation", "sim.alg"], "apagaria"),
                               (["--smpl", "--print-events", 1], "--smpl e --print-events"),
                               (["--shard", "1/2", "-o", "f", "--animation", "a.html"], "--shard e --animation")):
            self.assertIn(cause, self.simulate(*options, status=2).stderr)
        self.build("algoritmo a escreva(1); fimalgoritmo")
        self.assertIn("nada foi simulado", self.simulate("--animation", "a.html", status=1).stderr)
        self.assertFalse((self.folder / "a.html").exists())


if __name__ == "__main__":
    unittest.main()
