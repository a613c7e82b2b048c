#!/usr/bin/env python3
"""The command line: -D, sweeps, files of scenarios, formats and wrong usage."""
import json
import unittest

from studies import ENVIRONMENT, FOLDER, QUEUE, REPORT, Program, select

queue = Program("fila", QUEUE + REPORT)
echo = Program("eco", """
  parametro x = 1.5;
  parametro inteiro n = 2;
  parametro ligado = falso;
  parametro nome = "ana";
  escreva(x, "|", n, "|", ligado, "|", nome);""")


def lines(*options):
    return echo.run(*options)[0].splitlines()


class Values(unittest.TestCase):
    def test_defaults_and_each_type(self):
        self.assertEqual(lines(), ["1.5|2|falso|ana"])
        self.assertEqual(lines("-D", "x=-.5", "-Dn=9007199254740993", "-D", "ligado=VERDADEIRO",
                               "-D", "nome=a,b=c"), ["-0.5|9007199254740993|verdadeiro|a,b=c"])
        self.assertEqual(lines("-D", "n=7", "-D", "n=1e3"), ["1.5|1000|falso|ana"])

    def test_thousands_in_place_of_a_large_default(self):
        large = Program("grande", "parametro duracao = 5e3; escreva(duracao);")
        self.assertIn("milhares", large.refusal("-D", "duracao=10.000", status=2))
        self.assertEqual(large.run("-D", "duracao=10.0000")[0], "10\n")
        self.assertEqual(lines("-D", "x=1.250"), ["1.25|2|falso|ana"])

    def test_ranges_include_their_end(self):
        for sweep, expected in [("0.1:0.3:0.1", "0.1 0.2 0.3"), ("3:1:-1", "3 2 1"), ("1:2", "1 2"),
                                ("-0.3:0.1:0.1", "-0.3 -0.2 -0.1 0 0.1"), ("1:2:0.6", "1 1.6"),
                                ("5, 7:8", "5 7 8")]:
            values = [line.split("|")[0] for line in lines("--sweep", f"x={sweep}")]
            self.assertEqual(" ".join(values), expected)

    def test_the_last_sweep_varies_fastest(self):
        self.assertEqual(lines("--sweep", "n=1,2", "--sweep", "x=3,4", "-j", 4),
                         [f"{x}|{n}|falso|ana" for n in (1, 2) for x in (3, 4)])

    def test_many_scenarios_keep_their_order(self):
        self.assertEqual(lines("--sweep", "n=1:6000", "-j", 5),
                         [f"1.5|{n}|falso|ana" for n in range(1, 6001)])

    def test_files_as_spreadsheets_save_them(self):
        for content in ['x,n,nome\n0.25,3,"a;b"\n,4,c\n',
                        '\ufeffEstudo;;\r\n\r\nX;N;Nome\r\n0,25;3;"a;b"\r\n;;\r\n;4;c\r\n']:
            (FOLDER / "cenarios.csv").write_bytes(content.encode())
            self.assertEqual(lines("--scenarios", "cenarios.csv"),
                             ["0.25|3|falso|a;b", "1.5|4|falso|c"])

    def test_a_file_with_no_known_column(self):
        (FOLDER / "outro.csv").write_text("a,b\n1,2\n")
        said = Program("vetor", "parametro v[] = [1, 2]; escreva(v[1]);").refusal("--scenarios", "outro.csv", status=1)
        self.assertIn("nenhuma coluna se chama 'v', ", said)
        self.assertNotIn("v[3]", said)

    def test_english_words_as_values(self):
        source = FOLDER / "words.txt"
        source.write_text("""algorithm words source f { rate 0.5; } station c { service exponential(1); }
            route f -> c; set simulation_time 1000; simulate; printReport(); endalgorithm""")
        program, options = Program("words", source=source), ("-D", "warmup=automatic", "-D", "response_target=infinity")
        self.assertIn("automatic warm-up of", program.run(*options, "--lang", "en")[0])
        program.run(*options, "-r", 2, "--shard", "1/1", "-o", "words.shard")
        self.assertEqual(program.csv("--merge", "words.shard"), program.csv(*options, "-r", 2))

    def test_words_among_the_numbers_of_a_file(self):
        (FOLDER / "palavras.csv").write_text("aquecimento;carga\nautomatico;0,5\n2,5;0,6\n")
        rows = queue.rows("--scenarios", "palavras.csv", centro="c", metrica="vazao")
        self.assertEqual([row["aquecimento"] for row in rows], ["automatico", "2.5"])

    def test_a_bad_file_is_an_error_in_the_data(self):
        for content, words in [("x,n\n1,2\n1,2.5\n", ["ruim.csv", "3", "inteiro"]),
                               ("x,y\n1,2\n", ["'y'", "ligado"]), ("x\n", ["nenhum cenário"])]:
            (FOLDER / "ruim.csv").write_text(content)
            errors = echo.refusal("--scenarios", "ruim.csv", status=1)
            for word in words:
                self.assertIn(word, errors)


class Usage(unittest.TestCase):
    def test_wrong_usage_names_its_cause_and_writes_nothing(self):
        for options, words in [
                ("-D cargo=1", ["cargo", "carga", "replicacoes"]),
                ("-D carga=1,5", ["ponto", "--sweep"]), ("-D carga", ["nome=valor"]),
                ("-D carga=nan", ["número"]), ("-D carga=0x10", ["número"]),
                ("-D k=1.5", ["inteiro"]), ("-D servidores=2", ["servidores"]),
                ("-r 0", ["replicacoes"]), ("--seed -1", ["semente"]), ("-j 0", ["-j"]),
                ("--sweep carga=1:0:1", ["faixa"]), ("--sweep carga=1:2:0", ["faixa"]),
                ("--sweep carga=0.1:0.9", ["faixa"]), ("-D tempo_de_simulacao=10.000", ["milhares"]),
                ("-r 1.000", ["milhares"]), ("--sweep k=1,500:2.000:500", ["2.000", "milhares"]),
                ("--sweep carga=1,,2", ["número"]), ("--sweep carga=0:1:1e-300", ["1000000"]),
                ("--sweep carga=1:1001 --sweep k=1:1000", ["1000000"]),
                ("--sweep k=1,2 -D k=3", ["mais de uma vez"]), ("--format xml", ["csv"]),
                ("--engine x", ["events"]), ("--nada", ["--nada"]), ("-x", ["-x"]),
                ("solto", ["solto"]), ("--trace", ["--trace"]), ("--states=1", ["--states"]),
                ("--shard 3/2", ["--shard"]), ("--shard 1/2 --seed random", ["random"]),
                ("--merge", ["--merge"]), ("--smpl --compare", ["--smpl", "--compare"]),
                ("--per-replication --format text", ["--per-replication"]),
                ("--trace nunca.csv", ["nunca.csv"]), ("--trace fila.alg", ["fila.alg"]),
                ("--nada --lang en", ["unknown option"])]:
            with self.subTest(options):
                errors = queue.refusal("-o", "nunca.csv", *options.split(), status=2)
                for word in words:
                    self.assertIn(word, errors)
                self.assertFalse((FOLDER / "nunca.csv").exists())

    def test_a_general_time_has_no_mean_to_set(self):
        general = Program("geral", """
  modelo m {"M", "G", 1}; defina tempo_entre_chegadas 5; defina tempo_de_servico gama(2, 1);
  defina tempo_de_simulacao 9; simule;""")
        self.assertIn("parametro", general.refusal("-D", "tempo_de_servico=3", status=2))

    def test_help_lists_the_parameters(self):
        for language in "pt", "en":
            text = echo.run("--help", "--lang", language)[0]
            self.assertIn("x = 1.5", text)
            self.assertLessEqual(max(map(len, text.splitlines())), 80)
        listed = echo.run(env={**ENVIRONMENT, "ALGSIM_LIST_PARAMETERS": "1"})[0]
        self.assertEqual(listed.splitlines()[:2], ["x\treal\t1.5", "n\tinteiro\t2"])


class Reports(unittest.TestCase):
    def test_columns_are_the_parameters_then_the_names_given(self):
        header, first = queue.csv("-D", "Confiança=0.9", "-D", "k=2", "--seed", 7).splitlines()[:2]
        self.assertTrue(header.endswith("exato,carga,k,confianca,semente"), header)
        self.assertTrue(first.endswith(",0.5,2,0.9,7"), first)

    def test_a_random_seed_can_be_repeated(self):
        first = queue.csv("--seed", "random")
        self.assertEqual(queue.csv("--seed", select(first)[0]["semente"]), first)

    def test_csv_gives_the_last_simulation_and_sends_escreva_aside(self):
        silent = Program("calado", """
          inteiro n <- 1;
          fonte f { intervalo 1; } centro c { servico 0.5; } rota f -> c;
          defina total_de_clientes n;
          simule; n <- 4; simule; escreva("fim");""")
        output, errors = silent.run("--format", "csv")
        rows = select(output, centro="c", metrica="clientes")
        self.assertEqual([(row["cenario"], row["valor"]) for row in rows], [("1", "4")])
        self.assertEqual(errors, "fim\n")
        self.assertEqual(silent.run()[0], "fim\n")

    def test_states_join_the_report_in_csv(self):
        both = Program("estados", QUEUE + REPORT + "imprimeEstados();")
        self.assertEqual(both.csv(), queue.csv("--states"))
        shares = [float(row["valor"]) for row in both.rows("-r", 5)
                  if row["metrica"].startswith("estado_")]
        self.assertAlmostEqual(sum(shares), 1, places=8)

    def test_a_copy_as_csv_beside_the_text(self):
        text = queue.run("--sweep", "k=1,2", env={**ENVIRONMENT, "ALGSIM_CSV_COPY": "copia.csv"})[0]
        self.assertNotIn("ic_inf", text)
        self.assertEqual((FOLDER / "copia.csv").read_text(), queue.csv("--sweep", "k=1,2"))

    def test_json_has_a_scenario_per_report(self):
        document = json.loads(queue.run("--format", "json", "--sweep", "k=1:3")[0])
        self.assertEqual([one["parametros"]["k"] for one in document["cenarios"]], [1, 2, 3])

    def test_an_overload_is_named_on_standard_error(self):
        self.assertIn("'c'", queue.run("--format", "csv", "-D", "carga=1.2")[1])
        self.assertEqual(queue.run("--format", "csv")[1], "")

    def test_the_trace_is_of_the_first_replication_and_changes_nothing(self):
        self.assertEqual(queue.csv("-r", 3, "--trace", "t.csv"), queue.csv("-r", 3))
        arrivals = [line for line in (FOLDER / "t.csv").read_text().splitlines()
                    if ",chegada," in line and float(line.split(",")[0]) <= 200]
        self.assertEqual(str(len(arrivals)), queue.rows(centro="c", metrica="clientes")[0]["valor"])


if __name__ == "__main__":
    unittest.main()
