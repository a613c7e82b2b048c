"""English programs: their words, messages and output, and what --translate keeps and renames."""
import json
import re
import unittest

from words import PAIRS, SOURCE, TABLES, ScratchTest, algsimc, csv_rows, portuguese_in

# Customer k arrives at k and waits k - 1.
SHOP = """algorithm shop
  parameter tills = 1;
  parameter boolean open = true;
  source people { interval 1; limit 10; }
  station till { servers tills; service 2; }
  route people -> till -> exit;
  simulate;
  printReport();
endalgorithm
"""


class Tables(unittest.TestCase):
    def test_a_spelling_has_one_translation(self):
        self.assertEqual(len({pt for pt, _ in PAIRS}), len(PAIRS))
        self.assertEqual(len({en for _, en in PAIRS}), len(PAIRS))

    def test_the_manual_has_both_spellings_of_every_word_and_no_other(self):
        page = (SOURCE / "docs/english.md").read_text(encoding="utf-8")
        listed = set(re.findall(r"`(\w+)` \| `(\w+)`", page.partition("## The words")[2]))
        self.assertEqual(listed, {(pt, en) for pt, en in PAIRS if pt != en})
        self.assertEqual([pt for pt, en in PAIRS if pt == en and f"`{pt}`" not in page], [])


class English(ScratchTest):
    def algsimc(self, text, *arguments, **variables):
        (self.folder / "p.alg").write_text(text, encoding="utf-8")
        return algsimc(self.folder, "p.alg", *arguments, **variables)

    def output(self, text, *options):
        done = self.algsimc(text, "--run", "--", *options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def translated(self, text, target):
        done = self.algsimc(text, f"--translate={target}")
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def test_the_reserved_words_of_one_language_are_names_in_the_other(self):
        pairs = [(pt, en) for pt, en in TABLES["RESERVED_WORDS"] if pt != en]
        for frame, names in [("algoritmo t %s escreva(%s); fimalgoritmo", [en for _, en in pairs]),
                             ("algorithm t %s print(%s); endalgorithm", [pt for pt, _ in pairs])]:
            declarations = "".join(f"real {name} <- 1; " for name in names)
            self.assertEqual(self.output(frame % (declarations, "+".join(names))), f"{len(names)}\n")

    def test_csv_and_settings(self):
        rows = csv_rows(self.output(SHOP, "--format", "csv", "-D", "simulation_time=100", "-D",
                                    "open=false", "--seed", "3", "--states"))
        self.assertEqual(list(rows[0])[:8], "scenario station class metric value ci_low ci_high exact".split())
        values = {row["metric"]: row["value"] for row in rows if (row["station"], row["class"]) == ("till", "*")}
        self.assertEqual((values["mean_wait"], values["served"]), ("4.5", "10"))
        self.assertIn("state_0", values)
        self.assertEqual([rows[0][name] for name in ("simulation_time", "open", "seed")], ["100", "false", "3"])

    def test_json(self):
        document = json.loads(self.output(SHOP, "--format", "json"))
        self.assertEqual(list(document), ["format", "algorithm", "scenarios"])
        self.assertEqual(list(document["scenarios"][0]), ["parameters", "seed", "results"])
        self.assertEqual(list(document["scenarios"][0]["results"][0]),
                         "station class metric value ci_low ci_high exact".split())

    def test_nothing_that_it_writes_is_in_portuguese(self):
        for options in (["--trace", "trace.csv", "--customers", "visits.csv", "--states"], ["--help"],
                        ["--sweep", "tills=1,2", "--metric", "network.mean_wait"],
                        ["--print-customers", "3", "--print-events", "5"]):
            self.assertEqual(portuguese_in(self.output(SHOP, *options), SHOP), set(), options)
        self.assertEqual((self.folder / "trace.csv").read_text().split()[:2],
                         ["time,event,station,class,customer,server,present", "1,arrival,till,people,1,,1"])
        self.assertEqual((self.folder / "visits.csv").read_text().split()[1], "1,people,till,1,1,3,3,0,2,1,served")

    def test_a_portuguese_setting_or_metric_is_refused_with_the_english_ones(self):
        for options, listed in [(["-D", "semente=1"], "simulation_time"),
                                (["--sweep", "tills=1,2", "--metric", "till.vazao"], "throughput")]:
            done = self.algsimc(SHOP, "--run", "--", *options)
            self.assertNotEqual(done.returncode, 0)
            self.assertIn(listed, done.stderr)

    def test_messages_quote_the_language_in_english_and_the_user_as_written(self):
        for old, new, expected in [("service 2", "servise 2", "did you mean 'service'?"),
                                   ("service 2", "servico 2", "did you mean 'service'?"),
                                   ("service 2", "service taxa", "'taxa' was not declared"),
                                   ("limit 10", "limit 0.5", "limit must be"),
                                   ("simulate;", "if true print(1); endif simulate;", "'then'"),
                                   ("simulate;", "real rede; print(rede2); simulate;", "did you mean 'rede'?")]:
            self.assertIn(expected, self.algsimc(SHOP.replace(old, new), "--check").stderr)
        self.assertIn("servers must be", self.algsimc(SHOP, "--run", "--", "-D", "tills=0").stderr)

    def test_a_type_is_named_in_english_beside_a_portuguese_name(self):
        said = self.algsimc("algorithm t list of integer lista; real inteiro <- lista; endalgorithm", "--check")
        self.assertIn("list of integer", said.stderr.splitlines()[0])

    def test_a_beginner_s_slips_get_their_hints_in_english(self):
        for old, new, expected in [("service 2", "service rate 2", "exponential(1 /"),
                                   ("service 2", "service_rate 2", "exponential(1 /"),
                                   ("service 2", "service 1 to 3", "uniform(1, 3)"),
                                   ("route people", "people", "route people -> till -> exit;"),
                                   ("printReport();", "print(till.Wq);", "mean_wait"),
                                   ("printReport();", "print(1 2);", "expected"),
                                   ("printReport();", "for i from 1 3 do endfor", "'to'"),
                                   ("printReport();", "for i in range(3):", "for i from 1 to 10 do"),
                                   ("printReport();", "list real v;", "'of'"),
                                   ("service 2", "service exponential(rate=2)", "exponential(1 / 2)"),
                                   ("station till", "queue till", "'station till {"),
                                   ("printReport();", "print(7 // 2);", "'div'"),
                                   ("printReport();", "real v[2]; print(max(v));",
                                    "for i from 2 to size(v) do m <- max(m, v[i]); endfor"),
                                   ("algorithm shop", "# A shop.\nalgorithm shop", "starts with //"),
                                   ("algorithm shop", "algoritm shop", "mean 'algorithm'"),
                                   ("algorithm shop", "", "'algorithm name'")]:
            said = self.algsimc(SHOP.replace(old, new), "--check").stderr
            self.assertIn(expected, said)
            self.assertEqual((said.count("error:"), portuguese_in(said, "")), (1, set()), said)

    def test_the_compiler_s_own_errors_and_the_names_of_files_follow_the_program(self):
        self.assertIn("could not write", self.algsimc(SHOP, "-o", "no/folder").stderr)
        self.algsimc(SHOP, "--run", "--", "--sweep", "tills=1,-1", "--format", "csv", "-o", "r.csv")
        self.assertIn("mean_wait", (self.folder / "r.csv.partial").read_text())

    def test_the_first_word_settles_the_language(self):
        self.assertIn("não foi declarado",
                      self.algsimc("// algorithm\nalgoritmo t escreva(x); fimalgorítmo", "--check").stderr)

    def test_the_messages_may_be_asked_for_in_portuguese(self):
        wrong = SHOP.replace("service 2", "servise 2")
        for done in (self.algsimc(wrong, "--check", "--lang", "pt"),
                     self.algsimc(wrong, "--check", ALGSIM_LANG="pt")):
            self.assertIn("você quis dizer 'service'?", done.stderr)
        self.assertIn("mean_wait", self.output(SHOP, "--lang", "pt", "--format", "csv"))

    def test_translation_keeps_layout_comments_texts_and_names(self):
        portuguese = """ALGORITMO rede // se entao
  parametro servidores = 2;   lista de inteiro de;
  fonte cliente { taxa 1; limite 3; atributo valor = 1; }
  centro espera { servidores servidores; servico cliente.valor; disciplina ALEATORIA; }
  rota cliente -> aleatorio(espera);  simule;
  repita Para i de 1 ate 2 faca insira(de, i); fimpara ate verdadeiro;
  se falso entao senao /* se */ se nao falso entao escreva("se", cliente.espera_media); fimse
fimalgoritmo"""
        english = """ALGORITHM rede // se entao
  parameter servidores = 2;   list of integer de;
  source cliente { rate 1; limit 3; attribute valor = 1; }
  station espera { servers servidores; service customer.valor; discipline RANDOM; }
  route cliente -> random(espera);  simulate;
  repeat For i from 1 to 2 do insert(de, i); endfor until true;
  if false then else /* se */ if not false then print("se", cliente.mean_wait); endif
endalgorithm"""
        self.assertEqual(self.translated(portuguese, "en"), english)
        self.assertEqual(self.translated(english, "pt"), portuguese)
        self.assertEqual(self.translated(english, "en"), english)

    def test_only_a_name_that_would_clash_is_renamed(self):
        done = self.algsimc("algoritmo t real do, do_, min, max; escreva(minimo(do, do_), min, max); "
                            "fimalgoritmo", "--translate=en")
        self.assertEqual(done.stdout, "algorithm t real do__, do_, min_, max; "
                                      "print(min(do__, do_), min_, max); endalgorithm")
        self.assertEqual(re.findall(r"passa a ser '(\w+)'", done.stderr), ["do__", "min_"])

    def test_a_name_must_not_capture_a_word_unnoticed(self):
        self.assertEqual(self.translated("algoritmo t real infinity; escreva(infinito); fimalgoritmo", "en"),
                         "algorithm t real infinity_; print(infinity); endalgorithm")

    def test_a_class_at_a_station_is_a_name_of_the_user_s(self):
        model = ("algoritmo t fonte %s { taxa 1; } centro c { servico 1; } rota %s -> c; "
                 "defina tempo_de_simulacao 9; simule; escreva(c.%s.vazao); fimalgoritmo")
        for name, translated in ("cliente", "cliente"), ("tarefa", "tarefa"), ("set", "set_"):
            self.assertIn(f"print(c.{translated}.throughput)", self.translated(model % (3 * (name,)), "en"))

    def test_any_space_may_stand_in_else_if(self):
        self.assertIn("else\u00a0if", self.translated(
            "algoritmo t se falso entao senão\u00a0se falso entao fimse fimalgoritmo", "en"))

    def test_a_program_with_errors_is_not_translated(self):
        done = self.algsimc("algoritmo t escreva(x); fimalgoritmo", "--translate=en")
        self.assertEqual((done.returncode, done.stdout), (1, ""))


if __name__ == "__main__":
    unittest.main()
