"""Data files through whole programs: times in the model's unit, and the tables of --scenarios."""
import os
import subprocess
import sys
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from product import ScratchTest, compile_program, csv_rows, rows_by_metric

LOG = """algoritmo registro
  fonte f { intervalo 1e6; limite 2; }
  centro a { servico traco("log.csv", "duracao"); }
  centro b { servico traco("log.csv", "fim") - traco("log.csv", "inicio"); }
  rota f -> a;
  rota a -> b;
  %s
  escreva(traco("log.csv", "duracao"));
  simule;
  imprimeRelatorio();
fimalgoritmo
"""
ECHO = """algoritmo eco
  parametro k = 1;
  parametro modo = "x";
  escreva(k, modo);
fimalgoritmo
"""
TWO_LOGS = """algoritmo dois
  fonte f { instantes traco("a.csv", "chegada"); }
  fonte g { instantes traco("b.csv", "chegada"); }
  centro c { servico 0; ao_sair { escreva(relogio()); } }
  rota f, g -> c;
  simule;
fimalgoritmo
"""
QUEUE = """algoritmo fila
  parametro k = 1;
  fonte f { taxa 0.5; }
  centro c { servidores k; servico exponencial(1); }
  rota f -> c;
  defina tempo_de_simulacao 100;
  defina replicacoes 8;
  simule;
  imprimeRelatorio();
fimalgoritmo
"""


class Files(ScratchTest):
    def call(self, *options, status=0):
        done = subprocess.run(["./sim", *options], cwd=self.folder, capture_output=True,
                              encoding="utf-8", env={**os.environ, "ALGSIM_LANG": "en"}, timeout=60)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")

    def test_times_follow_the_unit(self):
        self.write("log.csv", "inicio;fim;duracao\n13/03/2024 23:59:00;14/03/2024 00:01:00;00:02:30\n"
                              "14/03/2024 08:00:00;14/03/2024 08:04:00;00:00:30\n")
        for setting, options, minute in [("", [], 1), ('defina unidade "s";', [], 60),
                                         ('defina unidade "s";', ["-D", "unidade=h"], 1 / 60)]:
            compile_program(self.folder, LOG % setting)
            done = self.call("--format", "csv", *options)
            rows = rows_by_metric(done.stdout)
            self.assertAlmostEqual(float(done.stderr.split()[0]), 2.5 * minute, 5)
            self.assertAlmostEqual(float(rows["a", "*", "servico_medio"]["valor"]), 1.5 * minute, 5)
            self.assertAlmostEqual(float(rows["b", "*", "servico_medio"]["valor"]), 3 * minute, 5)

    def test_clock_times_pass_midnight_in_any_expression(self):
        self.write("log.csv", "inicio,fim\n23:50:00,23:54:00\n23:58:00,00:03:00\n")
        self.write("a.csv", "t\n2024-03-04 23:00\n")
        self.write("b.csv", "t\n2024-03-06 00:30\n")
        span = 'traco("log.csv", "fim") - traco("log.csv", "inicio")'
        compile_program(self.folder, f"""algoritmo a
            para i de 1 ate 2 faca escreva({span}, " ", 1 + {span} - 3, " ", 2 * ({span})); fimpara
            escreva(traco("b.csv", "t") - traco("a.csv", "t")); fimalgoritmo""")
        self.assertEqual(self.call().stdout.split(), "4 2 8 5 3 10 1530".split())

    def test_instants_are_no_durations(self):
        compile_program(self.folder, QUEUE.replace("exponencial(1)", 'traco("log.csv", "chegada")'))
        for day in "", "2024-03-04 ":
            self.write("log.csv", "chegada\n" + "".join(f"{day}08:0{i}:00\n" for i in range(4)))
            self.assertIn("use 'instantes", self.call(status=1).stderr)

    def test_instants_in_expressions_count_from_time_zero(self):
        compile_program(self.folder, """algoritmo a
            fonte f { instantes traco("log.csv", "chegada"); atributo prazo = traco("log.csv", "prazo"); }
            centro c { servidores 9; servico traco("log.csv", "fim") - relogio();
              ao_sair { escreva(relogio(), " ", cliente.prazo, " ", traco("log.csv", "duracao"), " ",
                                traco("log.csv", "prazo") - traco("log.csv", "chegada")); } }
            rota f -> c; simule; fimalgoritmo""")
        day, later = "2024-03-04 ", "2024-03-05 "
        for rows, expected in [
                (["08:01:00,08:05:00,08:31:00", "08:10:00,08:12:00,09:00:00"], "5 31 2 30 12 60 2 50"),
                (["08:10:00,08:12:00,09:00:00", "08:01:00,08:05:00,08:31:00"], "5 31 2 30 12 60 2 50"),
                (["22:10:00,22:14:00,22:40:00", "23:58:00,00:03:00,00:28:00"], "14 40 2 30 123 148 2 30"),
                ([f"{day}08:01,{day}08:05,{later}08:31", f"{later}08:10,{later}08:12,{later}09:00"],
                 "5 1471 2 1470 1452 1500 2 50"),
                ([f"{day}08:01,08:05:00,08:31:00", f"{later}08:10,08:12:00,09:00:00"], "5 31 2 30 1452 1500 2 50")]:
            with self.subTest(rows=rows):
                self.write("log.csv", "chegada,fim,prazo,duracao\n" + "".join(f"{row},00:02:00\n" for row in rows))
                self.assertEqual(self.call().stdout.split(), expected.split())

    def test_time_zero_from_the_start_hour(self):
        self.write("log.csv", "inicio,livre\n" + "".join(f"08:0{i}:00,08:1{i}:00\n" for i in (1, 2, 3)))
        program = """algoritmo a defina hora_inicial 8; defina tempo_de_simulacao 99;
            processo p() %s fimprocesso %s ative p(); simule; fimalgoritmo"""
        start = 'traco("log.csv", "inicio")'
        compile_program(self.folder, program % (f"""espere({start} - relogio());
            real v[] <- coluna("log.csv", "inicio");
            escreva(relogio(), " ", v[3], " ", traco("log.csv", "livre") - {start});""", ""))
        self.assertEqual(self.call().stdout.split(), ["1", "3", "10"])
        compile_program(self.folder, program % (f"espere({start});", 'real v[] <- coluna("log.csv", "inicio");'))
        errors = self.call(status=1).stderr
        self.assertIn("is a duration", errors)
        self.assertIn("coluna counts 'inicio' from midnight", errors)

    def test_a_service_that_reads_state_takes_rows_in_order_of_arrival(self):
        self.write("s.csv", "s\n10\n1\n2\n3\n")
        for discipline in "LIFO", "PRIORIDADE":
            compile_program(self.folder, f"""algoritmo a
                fonte f {{ intervalo 1; limite 4; {"prioridade relogio();" * (discipline != "LIFO")} }}
                centro c {{ disciplina {discipline}; servico traco("s.csv", "s") + 100 * piso(relogio() / 11);
                  ao_sair {{ escreva(cliente.entrada, " ", relogio()); }} }}
                rota f -> c; simule; fimalgoritmo""")
            self.assertEqual(self.call().stdout.split(), "1 11 4 114 3 1116 2 11217".split())

    def test_two_logs_share_time_zero(self):
        compile_program(self.folder, TWO_LOGS)
        for a, b, options, expected in [
                ("2024-03-05 08:10", "2024-03-04 08:20", [], "20 1450"),
                ("2024-03-04 09:10", "2024-03-05 07:20", [], "10 1340"),
                ("2024-03-04 09:10", "2024-03-05 07:20", ["-D", "hora_inicial=6"], "190 1520"),
                ("2024-03-04T09:10Z", "2024-03-04T07:20-03:00", [], "10 80"),
                ("09:10", "08:20", [], "20 70"), ("2024-03-04 09:10", "08:20", [], "20 70"),
                ("03/04/2024 09:10", "03/04/2024 09:20", [], "10 20")]:
            with self.subTest(a=a, b=b):
                self.write("a.csv", f"chegada\n{a}\n")
                self.write("b.csv", f"chegada\n{b}\n")
                self.assertEqual(self.call(*options).stdout.split(), expected.split())
        self.write("b.csv", "chegada\n04/04/2024 09:20\n")
        self.assertIn("a.csv: the date is ambiguous", self.call(status=1).stderr)

    def test_statistics_are_no_scenarios(self):
        compile_program(self.folder, ECHO)
        for table, expected in [
                ("nome,k\nhoje,2\namanhã,3\nTotal,5\n", "2x 3x"), ("nome,k\nhoje,2\nTOTAL GERAL,7\n", "2x"),
                (",k\n,2\n,3\nTotal,5\nMédia,2.5\n", "2x 3x"), ("k,modo\n2,a\n3,b\nTotal,\n", "2a 3b"),
                ("modo,k\na,2\nb,3\nTotal,5\n", "2a 3b"), ("modo,k\nparcial,2\ntotal,3\n", "2parcial 3total"),
                ("nome,k\nMínimo,1\nMédia,2\nMáximo,3\n", "1x 2x 3x"),
                ("nome,k\nhoje,2\nnada,1\nReforma total,9\n", "2x 1x 9x"),
                ("k,nome\n2,hoje\n3,amanhã\n5,Total\n", "2x 3x"), ("k,modo\n1,a\n3,b\n2,media\n", "1a 3b 2media"),
                ("nome,k\nbase,\nhoje,2\nTotal,2\nObs.: revisto\nem março\n", "1x 2x"),
                ("nome,k\nhoje,2\nnada,3\n\nrevisto em março,\n", "2x 3x"), ("modo,k\na,2\nFonte: loja,\n", "2a"),
                ("nome,k\nhoje,2\nMínimo,2\n", "2x 2x"), ("# plano\nnome  k\nhoje  2\n#ontem 1\n", "2x")]:
            with self.subTest(table=table):
                self.write("c.csv", table)
                self.assertEqual(self.call("--scenarios", "c.csv").stdout.split(), expected.split())

    def test_only_one_column_of_text_is_a_label(self):
        compile_program(self.folder, ECHO)
        for table, cause in [("nome,mdo,k\na,b,1\n", "neither 'nome' nor 'mdo'"),
                             ("nome,k\nhoje,2\nrevisto em março,\n", "row 3, column 1 ('nome'): the last row has only"),
                             ("kk,modo\n1,a\n", "'kk' is not a name"), ("1,a\n2,b\n", "no header")]:
            self.write("c.csv", table)
            self.assertIn(cause, self.call("--scenarios", "c.csv", status=1).stderr)

    def test_labels_reach_the_reports_and_pass_through_shards(self):
        compile_program(self.folder, QUEUE)
        self.write("c.csv", "nome;k\nhoje;1\ncom reforço;2\n")
        self.assertIn("com reforço", self.call("--scenarios", "c.csv").stdout)
        table = self.call("--scenarios", "c.csv", "--format", "csv").stdout
        self.assertEqual({(row["nome"], row["k"]) for row in csv_rows(table)},
                         {("hoje", "1"), ("com reforço", "2")})
        for i in 1, 2:
            self.call("--scenarios", "c.csv", "--shard", f"{i}/2", "-o", f"{i}.fatia")
        self.assertEqual(self.call("--merge", "1.fatia", "2.fatia", "--format", "csv").stdout, table)


if __name__ == "__main__":
    unittest.main()
