#!/usr/bin/env python3
"""Results by period, maxima and --customers. The rows of --customers come from the events, and the
metrics from the accumulator, so each checks the other."""
import json
import math
import random
import unittest
from collections import Counter

from studies import ENVIRONMENT, FOLDER, QUEUE, REPORT, Program, csv_rows, select

NETWORK = """
  parametro tamanho = 7.0;
  fonte a { %s }
  fonte b { taxa 0.3; }
  centro c { %s meta_de_espera 0.5; }
  centro d { servidores 2; servico uniforme(0.2, 1.5); %s }
  rota a -> c; rota b -> c; rota c -> {d: 0.6, saida: 0.4};
  defina tempo_de_simulacao 150;
  defina periodo tamanho;
  defina meta_de_resposta 2.1;""" + REPORT
SOURCES = ["taxa 0.8;", "intervalo 1;", "taxa por_periodo([10, 25], [2, 0.2]);"]
CENTRES = ["servidores 2; servico exponencial(1.2);",
           "servidores por_periodo(14, [3, 0, 4]); servico exponencial(1);",
           "servico 0.75; capacidade 3;",
           "servico exponencial(0.8); paciencia exponencial(2);",
           "servico exponencial(0.7); disciplina SRPT;",
           "servico exponencial(0.6); falhas exponencial(20); reparo 2;"]
SECOND = ["", "", "capacidade 2; quando_cheio bloqueia;"]


def values(table):
    return {(row["centro"], row["classe"], row["metrica"], row.get("periodo", "")):
            float(row["valor"] or "nan") for row in csv_rows(table)}


def mean(numbers):
    return sum(numbers) / len(numbers) if numbers else math.nan


class Periods(unittest.TestCase):
    def agree(self, got, wanted, what):
        if not (math.isnan(got) and math.isnan(wanted)):
            self.assertAlmostEqual(got, wanted, delta=1e-7 * max(1, abs(wanted)), msg=what)

    def check_against_visits(self, got, visits, length, cycle, warmup):
        def period_of(time):
            return int(min(time, 150 - 1e-9) % cycle // length) + 1

        def in_window(time):
            return (time > warmup or not warmup) and time <= 150

        def time_inside(period, start, end):
            starts = [origin + (period - 1) * length for origin in range(0, 150, cycle)]
            return sum(max(0, min(end, first + length, first - first % cycle + cycle, 150)
                           - max(start, first, warmup)) for first in starts)

        for centre, customers, period in {(c, k, p) for c, k, _, p in got if p and c != "*"}:
            number = int(period)
            own = [v for v in visits if v["centro"] == centre and customers in ("*", v["classe"])]
            came = [v for v in own if in_window(v["chegada"]) and period_of(v["chegada"]) == number]
            served = [v for v in came if v["desfecho"] == "atendido"]
            wanted = {"clientes": len(came),
                      "perdidos": sum(v["desfecho"] == "perdido" for v in came),
                      "desistencias": sum(v["desfecho"] == "desistiu" for v in came),
                      "espera_media": mean([v["espera"] for v in served]),
                      "servico_medio": mean([v["servico"] for v in served]),
                      "espera_maxima": max([v["espera"] for v in served], default=math.nan),
                      "resposta_maxima": max([v["saida"] - v["chegada"] for v in served], default=math.nan),
                      "atendidos": sum(in_window(v["fim"]) and period_of(v["fim"]) == number for v in own)}
            if duration := time_inside(number, 0, 150):
                wanted["populacao_media"] = sum(
                    time_inside(number, v["chegada"], min(v["saida"], 150)) for v in own) / duration
            for metric, value in wanted.items():
                self.agree(got[centre, customers, metric, period], value, (centre, customers, metric, period))
            if waits := sorted(v["espera"] for v in served):
                wait = waits[(9 * len(waits) - 1) // 10]
                self.assertAlmostEqual(got[centre, customers, "espera_p90", period], wait, delta=wait / 100)

    def check_longest_queue(self, longest, visits, warmup):
        """For a centre that interrupts nobody."""
        waits = [(v["chegada"], v["chegada"] + v["espera"] - 1e-9) for v in visits if v["centro"] == "c"]
        instants = [warmup] + [start for start, _ in waits if warmup < start <= 150]
        self.assertEqual(longest, max(sum(start <= now < end for start, end in waits) for now in instants))

    def test_random_networks(self):
        chance = random.Random(13)
        for index, centre in enumerate(CENTRES * 2):
            parts = (SOURCES[(index + index // 6) % 3], centre, chance.choice(SECOND))
            program = Program("rede_por_periodo", NETWORK % parts)
            length, cycle, warmup = chance.choice([7, 10, 14]), chance.choice([35, 42, 150]), chance.choice([0, 14, 17.5])
            options = ["--periods", "-D", f"tamanho={length}", "-D", f"ciclo={cycle}", "-D", f"aquecimento={warmup}"]
            with self.subTest(parts=parts, options=options):
                got = values(program.csv(*options, "--customers", "visitas.csv"))
                times = ("chegada", "fim", "saida", "espera", "servico")
                visits = [{**row, **{name: float(row[name] or "inf") for name in times}}
                          for row in csv_rows((FOLDER / "visitas.csv").read_text())]
                self.check_against_visits(got, visits, length, cycle, warmup)
                if "SRPT" not in centre and "falhas" not in centre:
                    longest = values(program.csv(*options, "--states"))["c", "*", "fila_maxima", ""]
                    self.check_longest_queue(longest, visits, warmup)
                for key, value in values(program.csv(*options, "--engine", "events")).items():
                    self.agree(got[key], value, key)
                for (owner, customers, metric, period), total in got.items():
                    if not period and metric in ("clientes", "atendidos", "perdidos", "duracao", "preempcoes"):
                        self.agree(sum(value for key, value in got.items()
                                       if key[:3] == (owner, customers, metric) and key[3]), total, (owner, metric))

    def test_many_periods_in_a_block_of_visits(self):
        """Times are halves, so that many fall on a period's edge. The queue is worked out here."""
        chance = random.Random(5)
        program = Program("em_ordem", """parametro inteiro k = 1;
            fonte f { intervalo traco("ordem.csv", "intervalo"); } rota f -> c;
            centro c { servidores k; servico traco("ordem.csv", "servico"); meta_de_espera 1; }
            defina tempo_de_simulacao 3000; defina replicacoes 2; defina meta_de_resposta 4;""" + REPORT)
        for servers, length, cycle in (1, 10, 45), (30, 4, 24), (2, 50, 150), (1, 1, 7):
            rows = [(chance.randrange(5) / 2, chance.randrange(4 * servers) / 2) for _ in range(3500)]
            (FOLDER / "ordem.csv").write_text("intervalo,servico\n" + "".join("%s,%s\n" % row for row in rows))
            now, free, visits = 0, [0] * servers, []
            for gap, work in rows:
                now += gap
                start = max(now, free[0])
                free = sorted([start + work, *free[1:]])
                visits.append((now, start, start + work))

            def period_of(time):
                return str(int(min(time, 2999.9) % cycle // length) + 1) if time <= 3000 else None

            def area(spans):
                return Counter(period_of(half / 2) for start, end in spans
                               for half in range(int(2 * start), int(2 * min(end, 3000))))

            halves, queue, busy = area([(0, 3000)]), area(v[:2] for v in visits), area(v[1:] for v in visits)
            ends = Counter(period_of(end) for _, _, end in visits)
            options = "--periods", "-D", f"k={servers}", "-D", f"periodo={length}", "-D", f"ciclo={cycle}"
            tables = {program.run("--format", "csv", *options, env={**ENVIRONMENT, "ALGSIM_SIMD": level})[0]
                      for level in ("sse2", "avx2", "avx512")}
            self.assertEqual(len(tables), 1)
            got = values(tables.pop())
            for period in halves:
                came = [v for v in visits if period_of(v[0]) == period]
                waits, responses = [s - a for a, s, _ in came], [e - a for a, _, e in came]
                wanted = {"clientes": len(came), "atendidos": ends[period], "espera_media": mean(waits),
                          "espera_maxima": max(waits), "resposta_media": mean(responses),
                          "prob_espera": mean([w > 0 for w in waits]),
                          "nivel_de_servico": mean([w <= 1 for w in waits]),
                          "fila_media": queue[period] / halves[period],
                          "utilizacao": busy[period] / halves[period] / servers}
                for metric, value in wanted.items():
                    self.agree(got["c", "*", metric, period], value, (options, metric, period))
                self.agree(got["*", "*", "nivel_de_servico", period], mean([r <= 4 for r in responses]), period)

    def test_by_hand(self):
        """Customer k arrives at k - 0.5, waits k - 1 and stays k + 1."""
        program = Program("a_mao", """
          medida m; medida nivel no_tempo;
          resultado segunda = c.espera_media[2] + rede.periodos;
          fonte f { intervalo 1; inicio 0.5; }
          centro c { servico 2; ao_sair { observe(m, 10); observe(nivel, relogio()); } }
          rota f -> c;
          defina tempo_de_simulacao 30; defina periodo 10; defina meta_de_resposta 15; defina hora_inicial 23.75;
          simule;
          escreva(segunda.media, " ", m.contagem[3], " ", nivel.maximo[1], " ", rede.nivel_de_servico[2], " ",
                  rede.espera_maxima, " ", c.fila_maxima, " ", percentil(rede.espera, 10), " ", c.resposta_p90[2]);""")
        wanted = [17.5, 10, 8.5, 0.4, 29, 15, 2, 20]
        self.assertEqual([float(word) for word in program.run()[0].split()], wanted)
        rows = json.loads(program.run("--format", "json", "--periods")[0])["cenarios"][0]["resultados"]
        self.assertEqual({(row["periodo"], row["inicio"], row["fim"]) for row in rows},
                         {(None, None, None), (1, "23:45", "23:55"), (2, "23:55", "00:05"), (3, "00:05", "00:15")})

    def test_window_of_unknown_length(self):
        program = Program("sem_fim", "fonte f { instantes [0, 8, 25]; } centro c { servico 9; } rota f -> c;"
                                     "defina periodo 10; defina replicacoes 3;" + REPORT)
        self.assertEqual([row["valor"] for row in program.rows("--periods", centro="c", metrica="clientes")],
                         ["3", "2", "0", "1", "0"])

    def test_intervals_cover_a_stationary_queue(self):
        program = Program("estacionaria", QUEUE + "defina periodo 50; defina aquecimento 100;" + REPORT)
        for options in (["-r", 300], ["-D", "tempo_de_simulacao=4e5", "-D", "ciclo=200"]):
            rows = [row for row in program.rows("--periods", "--sweep", "semente=1:40:1", *options,
                                                centro="c", metrica="espera_media") if row["periodo"] in ("3", "4")]
            covered = [float(row["ic_inf"]) <= 1 <= float(row["ic_sup"]) for row in rows if row["ic_inf"]]
            self.assertGreater(len(covered), 50, options)
            self.assertGreater(mean(covered), 0.85, options)
        for options in (["-D", "tempo_de_simulacao=4e5", "-D", "periodo=1e5"],
                        ["-D", "tempo_de_simulacao=4e5", "-D", "ciclo=200", "-D", "carga=1.2"]):
            self.assertFalse([row for row in program.rows("--periods", *options) if row["periodo"] and row["ic_inf"]])

    def test_shards_threads_and_differences(self):
        program = Program("fatiada", QUEUE + "defina periodo 50;" + REPORT)
        study = ["-r", 40, "--sweep", "k=1,2", "--format", "csv"]
        whole = program.run(*study, "--periods", "-j", 1)[0]
        self.assertEqual(program.run(*study, "--periods", "-j", 3)[0], whole)
        for share in (1, 2):
            program.run(*study, "--shard", f"{share}/2", "-o", f"p{share}.fatia")
        self.assertEqual(program.run("--merge", "p1.fatia", "p2.fatia", "--periods")[0], whole)
        wanted = {"centro": "c", "metrica": "espera_media", "periodo": "2"}
        first, second = (float(row["valor"]) for row in select(whole, **wanted))
        difference = select(program.run(*study, "--periods", "--compare")[0], **wanted)[1]
        self.agree(float(difference["valor"]), second - first, "difference")
        self.assertLess(float(difference["ic_sup"]), 0)
        each = program.rows("-r", 40, "--periods", "--per-replication", centro="c", metrica="clientes", periodo="2")
        self.agree(mean([float(row["valor"]) for row in each]),
                   float(select(whole, centro="c", metrica="clientes", periodo="2")[0]["valor"]), "replications")

    def test_refusals(self):
        program = Program("recusas", QUEUE + "parametro inteiro h = 1; simule; escreva(c.espera_media[h]);")
        for options, cause in [([], "defina periodo"), (["-D", "periodo=50", "-D", "h=5"], "de 1 a 4"),
                               (["-D", "ciclo=5"], "defina periodo"), (["-D", "periodo=1e-6"], "limite"),
                               (["-D", "periodo=50", "-D", "ciclo=5"], "menor que o periodo")]:
            self.assertIn(cause, program.refusal(*options, status=1))

    def test_many_periods_break_no_model(self):
        program = Program("muitos", "inteiro n[200000]; fonte f { taxa por_periodo(1, n); } centro c { servico 1; }"
                                    "rota f -> c; defina tempo_de_simulacao 200000;" + REPORT)
        self.assertIn("--periods", program.run()[0])

    def test_diagram_joins_a_process_to_its_centres(self):
        program = Program("usos", """
          centro c { servico 1; } centro d { servico 1; }
          procedimento passe() visite(d); fimprocedimento
          processo p() visite(c); passe(); fimprocesso
          ative p(); simule;""")
        program.run("--diagram", "usos.dot")
        self.assertEqual((FOLDER / "usos.dot").read_text().count("label=< usa >"), 2)


if __name__ == "__main__":
    unittest.main()
