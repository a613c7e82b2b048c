#!/usr/bin/env python3
"""Intervals, comparisons, precision and warm-up, against formulas worked out here."""
import math
import re
import statistics
import unittest

import coverage
from studies import QUEUE, REPORT, Program, select

T_9 = 2.2621571628  # Student's t for 95% and 9 degrees of freedom, from tables
queue = Program("fila", QUEUE + "resultado custo = 3 * k + c.fila_media;" + REPORT)


def each(*options, **wanted):
    return [float(row["valor"]) for row in queue.rows("--per-replication", *options, **wanted)]


class Replications(unittest.TestCase):
    def assert_interval(self, row, centre, values, is_congestion=False):
        half = T_9 * statistics.stdev(values) / math.sqrt(10)
        above = half * (1 + 1.5 * half / centre) if is_congestion else half
        for column, expected in [("valor", centre), ("ic_inf", centre - half),
                                 ("ic_sup", centre + above)]:
            self.assertAlmostEqual(float(row[column]), expected, places=7)

    def test_students_interval(self):
        for name, metric in ("c", "utilizacao"), ("c", "clientes"), ("custo", "media"):
            values = each("-r", 10, centro=name, metrica=metric)
            row, = queue.rows("-r", 10, centro=name, metrica=metric)
            self.assert_interval(row, statistics.mean(values), values)

    def test_a_ratio_is_a_total_over_a_total(self):
        waits = each("-r", 10, centro="c", metrica="espera_media")
        counts = each("-r", 10, centro="c", metrica="clientes")
        ratio = sum(w * n for w, n in zip(waits, counts)) / sum(counts)
        errors = [(w - ratio) * n / statistics.mean(counts) for w, n in zip(waits, counts)]
        self.assert_interval(queue.rows("-r", 10, centro="c", metrica="espera_media")[0], ratio,
                             errors, is_congestion=True)

    def test_one_replication_with_something_to_average_gives_no_interval(self):
        wanted = {"centro": "c", "metrica": "espera_dos_que_esperam"}
        options = "-r", 5, "-D", "carga=0.03", "--sweep", "semente=1:40"
        own = queue.rows(*options, "--per-replication", **wanted)
        seen = set()
        for row in queue.rows(*options, **wanted):
            count = sum(bool(one["valor"]) for one in own if one["cenario"] == row["cenario"])
            self.assertEqual(bool(row["ic_inf"]), count >= 2)
            seen.add(count)
        self.assertLessEqual({0, 1, 2}, seen)

    def test_a_result_sees_its_own_replication(self):
        for cost, waiting in zip(each("-r", 10, centro="custo", metrica="media"),
                                 each("-r", 10, centro="c", metrica="fila_media")):
            self.assertAlmostEqual(cost, 3 + waiting, places=8)

    def test_a_result_may_read_a_percentile(self):
        program = Program("cauda", QUEUE + "resultado p = c.resposta_p90;" + REPORT)
        options = "-r", 2100, "-D", "tempo_de_simulacao=40"
        own = [float(row["valor"]) for row in
               program.rows(*options, "--per-replication", centro="c", metrica="resposta_p90")]
        row, = program.rows(*options, centro="p", metrica="media")
        self.assertAlmostEqual(float(row["valor"]), statistics.mean(own), places=7)

    def test_compare_pairs_the_replications(self):
        wanted = {"centro": "c", "metrica": "fila_media"}
        first, second = each("-r", 10, **wanted), each("-r", 10, "-D", "k=2", **wanted)
        differences = [b - a for a, b in zip(first, second)]
        rows = queue.rows("-r", 10, "--sweep", "k=1,2,1", "--compare", **wanted)
        self.assert_interval(rows[0], statistics.mean(first), first, is_congestion=True)
        self.assert_interval(rows[1], statistics.mean(differences), differences)
        self.assertEqual([rows[2][column] for column in ("valor", "ic_inf", "ic_sup")], ["0"] * 3)

    def test_margin_is_the_half_width(self):
        program = Program("meia", QUEUE + "simule; escreva(margem(c.utilizacao));")
        values = each("-r", 10, centro="c", metrica="utilizacao")
        self.assertAlmostEqual(float(program.run("-r", 10)[0]),
                               T_9 * statistics.stdev(values) / math.sqrt(10), places=8)
        self.assertIn("-r", program.refusal(status=1))

    def test_precision_stops_at_the_first_round_that_has_it(self):
        def relative(*options):
            row, = queue.rows(*options, centro="c", metrica="resposta_media")
            return float(row["ic_sup"]) / float(row["valor"]) - 1

        count = len(each("-D", "precisao=0.05", centro="c", metrica="clientes"))
        self.assertIn(count, (20, 40, 80, 160, 320, 640))
        self.assertEqual(relative("-D", "precisao=0.05"), relative("-r", count))
        self.assertTrue(relative("-r", count) <= 0.05 < relative("-r", count // 2))
        errors = queue.run("--format", "csv", "-D", "precisao=0.001", "-r", 25)[1]
        self.assertIn("25 replicações", errors)


MEANS = ["espera_media", "fila_media", "prob_espera", "utilizacao", "servico_medio"]


class Coverage(unittest.TestCase):
    def assert_covers(self, rows, truth, least_printed):
        """Of 1,000 runs, at most 66 may miss: the nominal 50, and what chance adds."""
        printed, missed = coverage.count(rows, truth)
        self.assertFalse(coverage.is_too_many(missed, len(rows), 0.05), f"{missed} of {len(rows)}")
        self.assertGreaterEqual(printed, least_printed)

    def check(self, load, metrics, least_printed, *options):
        rows = queue.rows("--sweep", "semente=1:1000", "-D", f"carga={load}", *options, centro="c")
        for metric in metrics:
            with self.subTest(metric):
                self.assert_covers([row for row in rows if row["metrica"] == metric],
                                   coverage.mm1(load)[metric], least_printed)

    def test_a_long_single_run(self):
        self.check(0.5, MEANS, 950, "-D", "tempo_de_simulacao=4e4")

    def test_a_run_too_short_for_its_load(self):
        self.check(0.95, MEANS, 0, "-D", "tempo_de_simulacao=1e4")

    def test_percentiles(self):
        self.check(0.5, ["resposta_p50", "resposta_p90", "resposta_p99"], 1000, "-r", 20,
                   "-D", "tempo_de_simulacao=4000", "-D", "aquecimento=100")

    def test_a_logical_measure_stays_within_0_and_1(self):
        for chance, end in (0.002, "ic_inf"), (0.998, "ic_sup"):
            program = Program("logica", "medida m;" + QUEUE.replace(
                "servidores k;", f"ao_sair {{ observe(m, bernoulli({chance})); }}") + REPORT)
            rows = program.rows("--sweep", "semente=1:50", "-r", 10, centro="m", metrica="media")
            self.assertTrue(all(0 <= float(row["ic_inf"]) and float(row["ic_sup"]) <= 1 for row in rows))
            self.assertTrue(any(row[end] == str(round(chance)) != row["valor"] for row in rows))

    def test_a_heavy_tail_needs_customers_however_they_are_split(self):
        program = Program("cauda", QUEUE.replace("exponencial(1)", "lognormal(1, 2)") + REPORT)
        for replications, given in (30, {"utilizacao"}), (1000, {"utilizacao", "espera_media"}):
            printed = {row["metrica"] for row in program.rows("-r", replications, centro="c")
                       if row["ic_inf"]}
            self.assertEqual(printed & {"utilizacao", "espera_media"}, given)

    def test_a_rare_loss(self):
        """About five losses in all the replications, too few for Student's t alone."""
        program = Program("raro", QUEUE.replace("servidores k;", "capacidade 10;") + REPORT)
        rows = program.rows("--sweep", "semente=1:1000", "-r", 20, "-D", "aquecimento=50",
                            "-D", "tempo_de_simulacao=1050", centro="c", metrica="prob_perda")
        self.assert_covers(rows, 0.5 ** 11 / (1 - 0.5 ** 11), 500)
        self.assertEqual({bool(row["ic_sup"]) for row in rows if row["valor"] == "0"}, {False})
        self.assertEqual({bool(row["ic_sup"]) for row in rows if row["valor"] != "0"}, {True})

    def test_what_cannot_happen_is_known_to_be_zero(self):
        row, = queue.rows("-r", 5, centro="c", metrica="prob_perda")
        self.assertEqual((row["ic_inf"], row["ic_sup"]), ("0", "0"))
        steady = Program("fixo", QUEUE.replace("taxa carga", "intervalo 2")
                         .replace("exponencial(1)", "1") + REPORT)
        row, = steady.rows("-r", 5, centro="c", metrica="espera_media")
        self.assertEqual((row["ic_inf"], row["ic_sup"]), ("0", "0"))

    def test_a_difference_from_an_unseen_event_has_an_interval(self):
        program = Program("folga", "parametro n = 1;" + QUEUE.replace("servidores k;", "capacidade n;") + REPORT)
        rows = program.rows("-r", 10, "--sweep", "n=1,100", "--compare", centro="c",
                            metrica="prob_perda")
        self.assertAlmostEqual(float(rows[1]["ic_inf"]), -float(rows[0]["ic_sup"]))

    def test_an_overload_has_no_interval(self):
        rows = queue.rows("-D", "carga=1.01", "-D", "tempo_de_simulacao=1e5", centro="c")
        self.assertEqual([row["metrica"] for row in rows if row["ic_inf"]], [])


class RareEvents(unittest.TestCase):
    """Misses are likeliest about the length where intervals first appear."""

    def check(self, model, seeds=200):
        program = model.program()
        for runs, time in model.lengths(program):
            for share in coverage.SHARES[:3]:
                printed, missed = coverage.measure(model, program, seeds, share * time, runs)
                with self.subTest(model.name, runs=runs, share=share):
                    self.assertLessEqual(missed, coverage.MOST_MISSED * seeds)
                    self.assertGreaterEqual(printed, 0.9 * seeds if share == 1 else 0)

    def test_each_kind(self):
        for model in coverage.MODELS:
            if model.is_quick:
                self.check(model)

    def test_short_replications_of_rare_failures(self):
        program = Program("falhas", QUEUE.replace("servidores k;", "falhas exponencial(10000); reparo 240;") + REPORT)
        options = "-D", "tempo_de_simulacao=480", "--sweep", "semente=1:100"
        wanted = {"centro": "c", "metrica": "espera_media"}
        truth = coverage.wait_from_empty(0.5, 10000, 240, 480)
        self.assertEqual(coverage.count(program.rows(*options, "-r", 30, **wanted), truth), (0, 0))
        printed, missed = coverage.count(program.rows(*options, "-D", "precisao=0.5", **wanted), truth)
        self.assertEqual(printed, 100)
        self.assertLessEqual(missed, 10)

    def assert_covered(self, text, truth, short, long):
        """Few of the short runs print an interval that misses, and all the long ones print one."""
        program = Program("raro", text + "defina tempo_de_simulacao 480; simule; imprimeRelatorio();")
        rows = [program.rows("--sweep", f"semente=1:{seeds}", *options, centro="c", metrica="espera_media")
                for seeds, options in ((100, short), (5, long))]
        self.assertFalse(coverage.is_too_many(coverage.count(rows[0], truth)[1], 100))
        self.assertEqual(coverage.count(rows[1], truth)[0], 5)
        return program

    def test_failures_that_a_process_brings(self):
        program = self.assert_covered("""parametro por_minuto = 0.0002; inteiro k <- 1;
            fonte f { taxa 0.5; } centro c { servidores k; disciplina PS; servico exponencial(1); } rota f -> c;
            processo quebra() enquanto verdadeiro faca
              espere(exponencial(1 / por_minuto)); k <- 0; espere(150); k <- 1;
            fimenquanto fimprocesso
            ative quebra();""", coverage.wait_with_failures(0.5, 5000, 150, 150 ** 2),
            ("-D", "tempo_de_simulacao=6000"), ("-D", "tempo_de_simulacao=2e5"))
        self.assertRegex(" ".join(program.run()[0].split()), r"sorteados na linha \d+ .* Use -r")

    def test_a_rare_day(self):
        """With a constant service of 2 and gaps of 1, the nth customer waits n - 1."""
        self.assert_covered("""sorteio ruim = bernoulli(0.01); fonte f { intervalo 1; }
            centro c { servico escolha(ruim, 2, 0.5); } rota f -> c;""", 0.01 * 479 / 2,
                            ("-r", 30), ("-r", 600))

    def test_a_rare_set_up(self):
        self.assert_covered("""fonte f { taxa 0.5; } fonte g { taxa 0.0001; } rota f, g -> c;
            centro c { servico exponencial(1); preparo 200 para g; }""",
                            coverage.mg1_wait(0.5, 1.04, 2 + 0.0002 * (200 ** 2 + 400)),
                            ("-D", "tempo_de_simulacao=6000"), ("-D", "tempo_de_simulacao=4e5"))

    def test_a_batch_at_a_given_time_is_no_chance_event(self):
        """The nth of 300 waits for n - 1 services."""
        row, = Program("certo", """fonte f { instantes [0]; lote 300; } centro c { servico exponencial(1); }
            rota f -> c; simule; imprimeRelatorio();""").rows("-r", 10, centro="c", metrica="espera_media")
        self.assertEqual(coverage.count([row], 149.5), (1, 0))

    def test_a_class_that_comes_only_in_the_warm_up(self):
        row, = Program("cedo", """fonte f { taxa 0.5; } fonte g { instantes [10]; } rota f, g -> c;
            centro c { servico exponencial(1); servico 100 para g; }
            defina aquecimento 1000; defina tempo_de_simulacao 5000;
            simule; imprimeRelatorio();""").rows("-r", 30, "-D", "confianca=0.999", centro="c",
                                                 classe="*", metrica="espera_media")
        self.assertEqual(coverage.count([row], 1), (1, 0))

    def test_bursts_reach_the_next_centre(self):
        program = Program("adiante", QUEUE.replace("servidores k;", "falhas exponencial(10000); reparo 240;") + """
          centro d { servico exponencial(1); } rota c -> d;
          fonte g { taxa 0.5; } centro z { servico exponencial(1); } rota g -> z;""" + REPORT)
        rows = program.rows("-r", 30, metrica="espera_media")
        self.assertEqual([row["centro"] for row in rows if row["ic_inf"]], ["z"])


class Steadiness(unittest.TestCase):
    def waits(self, program, *options):
        return [float(row["valor"]) for row in program.rows(
            "-D", "aquecimento=automatico", *options, centro="c", metrica="espera_media")]

    def test_a_backlog_that_outlasts_the_run_moves_the_window(self):
        program = Program("atraso", QUEUE + """
          fonte g { intervalo 1; inicio 0; lote 500; limite 500; } rota g -> c;""" + REPORT)
        for wait in self.waits(program, "-r", 400, "--sweep", "semente=1:10"):
            self.assertAlmostEqual(wait, 1, delta=0.1)
        self.assertIn("adiada", program.run("-D", "aquecimento=automatico")[0])

    def test_a_run_shorter_than_the_memory_of_its_queue(self):
        """From empty, the first 200 at load 0.9 give about half of the steady 9."""
        waits = self.waits(queue, "-D", "carga=0.9", "-r", 2000, "--sweep", "semente=1:10")
        self.assertGreater(min(waits), 8)

    def test_the_window_moves_by_whole_cycles(self):
        program = Program("ciclo", QUEUE.replace("taxa carga", "taxa por_periodo([30, 70], [2, 0.4])") + REPORT)
        options = "-D", "aquecimento=automatico", "-r", 2
        self.assertEqual(program.rows(*options, centro="*", metrica="duracao")[0]["valor"], "200")
        warmup = float(re.search(r"automático de (\d+)", program.run(*options)[0]).group(1))
        self.assertEqual((warmup > 0, warmup % 100), (True, 0))

    def test_what_never_settles_has_no_interval(self):
        options = "-D", "aquecimento=automatico", "-D", "carga=1.2", "-r", 5
        self.assertIn("não achou um regime", queue.run(*options)[1])
        self.assertEqual([row for row in queue.rows(*options) if row["ic_inf"]], [])

    def test_the_warm_up_outlasts_a_burst(self):
        """The 500 take about 500 / (1 - 0.5) to clear, and the cut is doubled."""
        program = Program("rajada", QUEUE + """
          fonte g { intervalo 1; inicio 0; lote 500; limite 500; } rota g -> c;""" + REPORT)
        notes = program.run("-D", "aquecimento=automatico", "-D", "tempo_de_simulacao=20000",
                            "--sweep", "semente=1:20", "--format", "csv")[1]
        warmups = [float(number) for number in re.findall(r"automático de (\d+)", notes)]
        self.assertGreater(min(warmups), 1400)
        self.assertLess(statistics.median(warmups), 2600)

    def test_an_overload_that_theory_cannot_see(self):
        program = Program("opaco", """
          parametro carga = 1;
          fonte f { taxa carga; } centro c { servico uniforme(0, 1) + uniforme(0, 1); } rota f -> c;
          defina tempo_de_simulacao 1e4;""" + REPORT)
        self.assertIn("'c'", program.run("-D", "carga=1.2")[1])
        self.assertEqual(program.run("-D", "carga=0.9")[1], "")


if __name__ == "__main__":
    unittest.main()
