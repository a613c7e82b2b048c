#!/usr/bin/env python3
"""Each note of the report appears where it should and not otherwise, and its advice helps."""
import re
import unittest

from studies import QUEUE, REPORT, Program

M = "servico exponencial(1);"


def text(program, *options):
    return " ".join(program.run(*options)[0].split())


def has_interval(program, *options, centre="c"):
    return bool(program.rows(*options, centro=centre, metrica="resposta_media")[0]["ic_inf"])


class Overload(unittest.TestCase):
    def assert_overloaded_from_1(self, body, words):
        program = Program("carga", f"parametro carga = 1; {body} defina tempo_de_simulacao 2e4;" + REPORT)
        for options in [], ["-r", 3], ["-D", "aquecimento=1e4"]:
            self.assertIn(words, program.run("-D", "carga=1.3", *options)[1])
            self.assertEqual(program.run("-D", "carga=0.9", *options)[1], "")
        self.assertEqual([row for row in program.rows("-D", "carga=1.3") if row["ic_inf"]], [])

    def test_behind_a_semaphore(self):
        use = "semaforo s = 1; processo usa() adquira(s); espere(exponencial(1)); sinalize(s); fimprocesso "
        self.assert_overloaded_from_1(use + "fonte f { taxa carga; } rota f -> usa;", "semáforo 's'")
        self.assert_overloaded_from_1(use + """processo gera() enquanto verdadeiro faca
            espere(exponencial(1 / carga)); ative usa(); fimenquanto fimprocesso ative gera();""", "semáforo 's'")

    def test_among_tasks_that_wait_for_a_condition(self):
        generator = """ processo gera() enquanto verdadeiro faca
            espere(exponencial(1 / carga)); ative usa(); fimenquanto fimprocesso ative gera();"""
        for enter in "aguarde(livre); livre <- falso;", "atomico exija(livre); livre <- falso; fimatomico":
            self.assert_overloaded_from_1(f"""logico livre <- verdadeiro; medida w;
                processo usa() real t <- relogio(); {enter} observe(w, relogio() - t);
                  espere(exponencial(1)); livre <- verdadeiro; fimprocesso""" + generator, "tarefas à espera")

    def test_a_crowd_or_idle_workers_are_no_overload(self):
        clock = "processo pulsa() enquanto verdadeiro faca espere(1); n <- n + 1; {} fimenquanto fimprocesso"
        for body in [clock.format("") + """ processo p(inteiro i) aguarde(n = i); fimprocesso
                         para i de 1 ate 5000 faca ative p(i); fimpara""",
                     clock.format("ative p();") + """
                         processo p() enquanto verdadeiro faca aguarde(n < 0); fimenquanto fimprocesso"""]:
            program = Program("parados", f"inteiro n; {body} ative pulsa(); defina tempo_de_simulacao 1000;" + REPORT)
            self.assertEqual(program.run()[1], "")

    def test_in_a_loop_of_retrials(self):
        self.assert_overloaded_from_1(f"""fonte f {{ taxa carga; }} centro c {{ {M} capacidade 3; }}
            centro orbita {{ servidores infinito; servico exponencial(50); }}
            rota f -> c; rota c.perdidos -> orbita -> c;""", "rede está sobrecarregada")

    def test_what_only_fills_up_or_ends_is_no_overload(self):
        for body in ["fonte f { taxa 5; } centro c { servidores infinito; servico 5000; } rota f -> c;",
                     f"""fonte f {{ taxa 0.1; }} fonte g {{ taxa 50; limite 3000; }} centro c {{ {M} }}
                         rota f, g -> c;""",
                     f"""fonte f {{ taxa 50; limite 3000; }} centro c {{ {M} }}
                         processo p() visite(c); fimprocesso rota f -> p;"""]:
            self.assertEqual(Program("enche", body + "defina tempo_de_simulacao 1000;" + REPORT).run()[1], "")

    def test_the_load_is_the_windows(self):
        program = Program("pico", QUEUE.replace("taxa carga", "taxa por_periodo([100, 900], [0.8, 0.2])") + REPORT)
        self.assertIn("Carga 0.5 por", text(program))
        self.assertIn("Carga 0.2 por", text(program, "-D", "aquecimento=100"))

    def test_the_bottleneck_counts_repair(self):
        program = Program("gargalo", f"""fonte f {{ taxa 0.45; }} centro a {{ {M} falhas 5; reparo 5; }}
            centro b {{ servico 1.5; }} rota f -> a -> b; defina tempo_de_simulacao 1e4;""" + REPORT)
        self.assertRegex(text(program), r"Gargalo: a, com utilização de 4\d.\d% e (4[7-9]|5[0-2]).\d% do tempo em reparo")


class Endings(unittest.TestCase):
    def test_a_source_that_ran_dry(self):
        (Program("vazio", "").path.parent / "dia.csv").write_text("t\n" + "2\n" * 50)
        for source in "taxa 0.5; limite 50;", 'intervalo traco("dia.csv", "t");', \
                      'intervalo 2 * traco("dia.csv", "t") / 2;', 'intervalo 2; lote traco("dia.csv", "t");':
            program = Program("seca", QUEUE.replace("taxa carga;", source) + REPORT)
            self.assertIn("'f' se esgotou", text(program), source)
            self.assertNotIn("esgotou", text(program, "-D", "tempo_de_simulacao=50"), source)

    def test_a_count_not_reached(self):
        program = Program("conta", QUEUE + REPORT)
        self.assertIn("não foi atingido", text(program, "-D", "total_de_clientes=1000"))
        self.assertNotIn("não foi atingido", text(program, "-D", "total_de_clientes=10"))

    def test_encerre(self):
        program = Program("corta", QUEUE + "processo p() espere(100); encerre(); fimprocesso ative p();" + REPORT)
        self.assertEqual([row for row in program.rows() if row["exato"]], [])
        self.assertIn("encerre() fechou", text(program))
        self.assertTrue(any(row["exato"] for row in program.rows("-D", "tempo_de_simulacao=50")))
        self.assertIn("encerre() foi chamado em 100", program.run("--format", "csv", "-D", "aquecimento=150")[1])

    def test_customers_who_reach_a_centre_late(self):
        """Those of the last 20 minutes are still on their way."""
        program = Program("tarde", f"""fonte f {{ intervalo 1; }} centro c {{ servico 0.5; }}
            centro via {{ servidores infinito; servico 20; }} rota f -> via -> c;
            defina tempo_de_simulacao 100;""" + REPORT)
        self.assertIn("Cerca de 20% dos clientes da janela só chegam a 'c'", text(program))
        self.assertIn("Cerca de 40%", text(program, "-D", "aquecimento=50"))
        self.assertNotIn("só chegam", text(program, "-D", "tempo_de_simulacao=500"))


class Advice(unittest.TestCase):
    def test_for_missing_intervals(self):
        for centre, load in ("", 0.9), ("falhas exponencial(2000); reparo 100;", 0.5):
            program = Program("conselho", QUEUE.replace("servidores k;", centre) + REPORT)
            options = "-D", f"carga={load}", "-D", "tempo_de_simulacao=5000"
            self.assertFalse(has_interval(program, *options))
            replications, time = re.search(r"Use -r (\d+), ou tempo_de_simulacao (\d+)",
                                           text(program, *options)).groups()
            self.assertTrue(has_interval(program, *options, "-r", replications))
            self.assertTrue(has_interval(program, *options[:2], "-D", f"tempo_de_simulacao={time}"))

    def test_for_a_precision(self):
        program = Program("preciso", QUEUE + "defina precisao 0.02;" + REPORT)
        limit = re.search(r"aumente-o com -r (\d+)", text(program, "-r", 20)).group(1)
        self.assertIn("foi atingida com", text(program, "-r", limit))

    def test_for_unfinished_customers(self):
        """The slow class takes 30,000, while the other makes two moves in each unit of time."""
        program = Program("lento", """fonte f { intervalo 1; } fonte g { intervalo 50; }
            centro c { servidores infinito; servico 0.5 para f; servico 30000 para g; } rota f, g -> c;
            defina tempo_de_simulacao 100; defina precisao 0.1;""" + REPORT)
        self.assertRegex(text(program), "incompletos.*aumente tempo_de_simulacao.*mais replicações não ajudariam")
        self.assertRegex(text(program, "-D", "tempo_de_simulacao=5000"), "Notas(?!.*incompletos).*foi atingida com")


if __name__ == "__main__":
    unittest.main()
