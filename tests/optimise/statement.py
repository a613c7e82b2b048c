#!/usr/bin/env python3
"""otimize as a statement: what it leaves, what it reports, and how it goes with the options."""
import json
import os
import signal
import subprocess
import unittest

from problems import agents_for, erlang_c, service_level
from product import ALGSIMC, ScratchTest, compile_program, csv_rows, rows_by_metric

ENVIRONMENT = {**os.environ, "LC_ALL": "C"}
MODEL = """algoritmo teste
  parametro carga = 4;
  inteiro k <- 1;
  fonte f { taxa carga; }
  centro c { servidores k; servico exponencial(1); meta_de_espera 0.3; }
  rota f -> c;
  defina tempo_de_simulacao 520; defina aquecimento 20;
  %s
fimalgoritmo
"""
STAFFING = "otimize { minimize k; varie k de 1 ate 30; exija c.nivel_de_servico >= 0.8; }"


class Case(ScratchTest):
    def run_built(self, *options):
        return subprocess.run(["./sim", "--lang", "en", *options], cwd=self.folder, env=ENVIRONMENT,
                              capture_output=True, encoding="utf-8", timeout=300)

    def run_model(self, text, *options, model=MODEL):
        compile_program(self.folder, model % text)
        return self.run_built(*options)

    def output(self, text, *options, model=MODEL):
        run = self.run_model(text, *options, model=model)
        self.assertEqual(run.returncode, 0, run.stderr)
        return run.stdout

    def assert_fails(self, text, *parts, options=()):
        run = self.run_model(text, *options)
        self.assertEqual(run.returncode, 1, text)
        for part in parts:
            self.assertIn(part, run.stderr)


class Results(Case):
    def test_they_are_a_plain_simules_of_the_best_design(self):
        found = rows_by_metric(self.output(STAFFING, "--format", "csv", "-r", "600"))
        self.assertEqual(found["otimize", "k", "solucao"]["valor"], str(agents_for(4)))
        self.assertEqual(found["otimize", "k", "objetivo"]["valor"], str(agents_for(4)))
        slack = found["otimize", "c.nivel_de_servico >= 0.8", "folga"]
        self.assertAlmostEqual(float(slack["valor"]) + 0.8, float(found["c", "*", "nivel_de_servico"]["valor"]))
        self.assertAlmostEqual(float(slack["valor"]) + 0.8, service_level(6, 4, 0.3), delta=0.02)
        plain = rows_by_metric(self.output("k <- 6; simule;", "--format", "csv", "-r", "600"))
        self.assertEqual({key: row for key, row in found.items() if key[0] != "otimize"}, plain)

    def test_the_threads_change_nothing(self):
        compile_program(self.folder, MODEL % """otimize { minimize k + 5 * c.fila_media; varie k de 1 ate 500; }
            imprimeRelatorio();""")
        reports = {self.run_built("-j", threads).stdout.rsplit("Simulated clock", 1)[0] for threads in "137"}
        self.assertEqual(len(reports), 1)
        self.assertRegex(reports.pop(), r"Design +k = 7\n")

    def test_the_report(self):
        report = self.output(STAFFING + "imprimeRelatorio();")
        self.assertRegex(report, r"Minimum +k = 6\n")
        self.assertRegex(report, r"dropped as\s+overloaded:\s+4\n")
        self.assertRegex(report, r"c.nivel_de_servico >= 0.8 +0\.8\d+ ± 0\.0\d+ +0\.0\d+\n")
        self.assertRegex(report, r"2 k = 7\n(.*\n)*.* k = 5 \(infeasible\)")
        self.assertLessEqual(max(map(len, report.splitlines())), 80)

    def test_a_requirement_met_only_within_its_margin(self):
        """The bound is the true value. A search rejects that design in about half of the seeds."""
        compile_program(self.folder, MODEL.replace("520", "70") % f"""
            otimize {{ minimize k; varie k de 6 ate 7; exija c.prob_espera <= {erlang_c(6, 4)}; }}
            imprimeRelatorio();""")
        runs = [self.run_built("--seed", str(seed)) for seed in range(1, 9)]
        marginal = [run for run in runs if "only within their margin" in run.stderr]
        self.assertTrue(marginal)
        for run in runs:
            self.assertEqual("Met only within its margin" in run.stdout, run in marginal)
            self.assertTrue(run not in marginal or "with k = 6" in run.stderr)

    def test_the_model_writes_only_in_the_confirmation(self):
        lines = self.output("""
            funcao aviso(): real escreva(k); retorne c.espera_media; fimfuncao
            resultado r = aviso();
            otimize { minimize k; varie k de 1 ate 30; exija r.media < 0.1; }""", "-r", "600").split()
        self.assertEqual(lines, ["7"] * 600)

    def test_a_period_without_arrivals_meets_its_requirement(self):
        self.assertEqual(self.output("""inteiro a[3];
            fonte f { taxa por_periodo(500, [4, 0, 2]); }
            centro c { servidores por_periodo(500, a); servico exponencial(1); meta_de_espera 0.3; }
            rota f -> c; defina tempo_de_simulacao 1500;
            otimize { minimize soma(a); varie a de 1 ate 9; exija c.nivel_de_servico[h] >= 0.8 para h de 1 ate 3; }
            escreva(a[1], a[2], a[3]);""", model="algoritmo t %s fimalgoritmo"), "614\n")


class Clauses(Case):
    def test_limits_steps_and_elements(self):
        self.assertEqual(self.output("""
            real x, m[2][2]; inteiro v[3], n;
            otimize {
              maximize n - (x - 0.3) ^ 2 - soma(v) + m[2][1] - m[1][1] - m[1][2] - m[2][2] - k;
              varie x de -1 ate 1 passo 0.1; varie n de 0 ate 100 passo 7; varie m de 0 ate 0.3 passo 0.1;
              varie v[i] de i ate 9 para i de 2 ate 3; varie k de 1 ate 9;
              exija n < 98 e n <> 91;
            }
            escreva(x = 0.3, " ", n, " ", v[1], v[2], v[3], " ", m[2][1] = 0.3, " ", k);"""),
                         "verdadeiro 84 023 verdadeiro 5\n")

    def test_in_a_loop(self):
        self.assertEqual(self.output("""para p de 1 ate 2 faca
            otimize { minimize k; varie k de 1 ate 30; exija c.prob_espera < 0.4 / p; } escreva(k); fimpara"""),
                         "6\n7\n")

    def test_a_procedure_may_activate_processes(self):
        """Each worker makes a part per minute, and the one activated before counts too."""
        self.assertEqual(self.output("""inteiro n; medida pecas;
            processo operario() para i de 1 ate 10 faca espere(1); observe(pecas, 1); fimpara fimprocesso
            procedimento contrate() para i de 1 ate n faca ative operario(); fimpara fimprocedimento
            ative operario();
            otimize { minimize n; varie n de 0 ate 50; contrate(); exija pecas.soma >= 75; }
            escreva(n, " ", pecas.soma:1:0);""", model="algoritmo t %s fimalgoritmo"), "7 80\n")

    def compiler_says(self, text):
        (self.folder / "a.alg").write_text(MODEL % text)
        return subprocess.run([ALGSIMC, "--lang", "en", "a.alg"], cwd=self.folder, capture_output=True,
                              encoding="utf-8").stderr

    def test_a_variable_that_cannot_reach_the_model(self):
        self.assertEqual(self.compiler_says(STAFFING + "escreva(k);"), "")
        self.assertIn("the model does not read 'n'", self.compiler_says(
            "inteiro n; k <- 2 * n; otimize { minimize n; varie n de 1 ate 9; exija c.espera_media < 1; }"))

    def test_a_search_that_shows_nothing(self):
        self.assertIn("write 'imprimeRelatorio();' after 'otimize { ... }'", self.compiler_says(STAFFING))

    def test_the_words_are_still_names(self):
        self.assertEqual(self.output("""inteiro otimize <- 1, varie[1], minimize <- 3, maximize;
            procedimento exija(logico b) escreva(b); fimprocedimento
            varie[1] <- otimize; exija(varie[1] < minimize);
            otimize { minimize minimize * maximize + k; varie maximize de 2 ate 4; varie k de 1 ate 9;
                      exija (k > 5); }
            escreva(maximize, k);"""), "verdadeiro\n26\n")

    def test_mistakes_in_the_text(self):
        for clauses, message in [
                ("varie k de 1 ate 9;", "objective is missing"),
                ("minimize k;", "nothing is varied"),
                ("minimize k; maximize k; varie k de 1 ate 9;", "one objective"),
                ("minimize x; varie x de 1 ate 9;", "needs a step"),
                ("minimize k; varie b de 0 ate 1;", "only integers and reals"),
                ("minimize k; varie carga de 1 ate 9;", "cannot change"),
                ("minimize k; varie k de 9 ate 1;", "below the lower"),
                ("minimize k; varie k de 1 ate 9 passo 0;", "must be positive"),
                ("minimize k; varie k de 1 ate teto(c.vazao);", "cannot read metrics"),
                ("minimize k + uniforme(0, 1); varie k de 1 ate 9;", "cannot draw"),
                ("minimize margem(c.vazao); varie k de 1 ate 9;", "read margins"),
                ("minimize k; varie k de 1 ate 9; exija k;", "logico"),
                ("minimize k; varie k de 1 ate 9; k <- 2;", "put 'k <- 2;' in a procedimento"),
                ("minimize k; varie k de 1 ate 9; para h de 1 ate 3 faca exija k > h; fimpara", "no blocks"),
                ("minimize k; varie k de 1 a 9;", "write 'varie k de 1 ate 9;'"),
                ("minimize k varie k de 1 ate 9;", "';'")]:
            said = self.compiler_says(f"real x; logico b; otimize {{ {clauses} }}")
            self.assertRegex(said, f"^a.alg:8:.*{message}", clauses)
            self.assertEqual(said.count("error:"), 1, said)

    def test_mistakes_found_when_it_runs(self):
        self.assert_fails("otimize { minimize k; varie k de 9 ate piso(carga); }", ":8:", "no value from 9 to 4")
        self.assert_fails("otimize { minimize k; varie k de 1 ate 9; varie k de 1 ate 9; }", "another varie")
        self.assert_fails("inteiro v[1001]; otimize { minimize k; varie v de 1 ate 9; }", "at most 1000")
        self.assert_fails("otimize { minimize k; varie k de 5 ate 9; exija h > 0 para h de 1 ate k; }",
                          "number of requirements")


class Failures(Case):
    def test_no_feasible_design_shows_the_nearest(self):
        self.assert_fails(STAFFING.replace("30", "5"), "sim.alg:8:", "nearest is k = 5", ">= 0.8: gives 0.")
        self.assert_fails(STAFFING.replace("30", "3"), "nearest is k = 3", "grows without bound")
        self.assert_fails("otimize { minimize k; varie k de 5 ate 9; exija k > 20; }", "k = 9", "k > 20: gives 9")

    def test_a_design_that_fails_is_dropped_with_a_warning(self):
        run = self.run_model(STAFFING.replace("de 1", "de -1") + "escreva(k);")
        self.assertEqual((run.returncode, run.stdout), (0, "6\n"))
        self.assertRegex(run.stderr, r"warning: .* the first, k = -1, gave:\n  sim.alg:5: error")

    def test_a_fault_in_every_design_is_the_error(self):
        self.assert_fails("inteiro v[1]; otimize { minimize v[k] * c.fila_media; varie k de 1 ate 9; }",
                          "sim.alg:8: error", "no design ran")

    def test_ctrl_c_keeps_the_best_so_far(self):
        """The design k = 9 never ends. Progress shows once the first designs have been compared."""
        compile_program(self.folder, MODEL % """
            funcao custo(): inteiro enquanto k = 9 faca fimenquanto retorne k; fimfuncao
            otimize { minimize custo(); varie k de 1 ate 30; }""")
        with subprocess.Popen(["./sim", "--lang", "en"], cwd=self.folder, stderr=subprocess.PIPE, encoding="utf-8",
                              env={**ENVIRONMENT, "ALGSIM_PROGRESS": "lines"},
                              preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
            while float(process.stderr.readline().split()[1]) == 0:
                pass
            process.send_signal(signal.SIGINT)
            self.assertIn("the best design so far, unconfirmed: k = 15", process.stderr.read())
        self.assertEqual(process.returncode, -signal.SIGINT)


class Traps(Case):
    BARE = "algoritmo teste inteiro k <- 1; %s fimalgoritmo"
    WORKERS = """canal q: real; medida w; defina tempo_de_simulacao 50;
        processo g() enquanto verdadeiro faca espere(1); envie(q, relogio()); fimenquanto fimprocesso
        processo t() enquanto verdadeiro faca
          real x <- receba(q); observe(w, relogio() - x); espere(2.5);
        fimenquanto fimprocesso
        procedimento monte() ative g(); para i de 1 ate k faca ative t(); fimpara fimprocedimento
        otimize { minimize k; varie k de 0 ate 9; %s exija w.media <= 0.1; } escreva(k);"""

    def test_no_observations_for_want_of_workers_meet_nothing(self):
        self.assertEqual(self.output(self.WORKERS % "monte();", model=self.BARE).split()[0], "3")

    def test_nothing_activated(self):
        self.assertIn("nothing to simulate", self.run_model(self.WORKERS % "", model=self.BARE).stderr)

    def test_the_confirmation_rejects_winners(self):
        """The model knows a plain simule's streams by their draws, and on them needs two servers more."""
        draw = "sorteio u = inteiro_aleatorio(1, 1000000000); defina replicacoes %d;"
        marks = self.output(draw % 512 + "processo p() escreva(u); fimprocesso ative p(); simule;", model=self.BARE)
        model = draw % 8 + """
            inteiro marcas[] <- [%s];
            registro Conta inteiro extra; fimregistro
            Conta conta;
            fonte f[2] { intervalo indice; limite 3; }
            centro c { servidores k; }
            processo p()
              visite(c, 0.1);
              para i de 1 ate tamanho(marcas) faca se marcas[i] = u entao conta.extra <- 2; fimse fimpara
            fimprocesso
            rota f -> p;
            resultado sobra = k - conta.extra;
            otimize { minimize k; varie k de 1 ate %%d; exija sobra.media >= 3; }
            escreva(k, " ", sobra.media, " ", c.clientes);""" % ", ".join(marks.split()[:512])
        self.assertEqual(self.output(model % 9, model=self.BARE).split()[:3], ["5", "3", "6"])
        self.assertIn("no feasible design", self.run_model(model % 4, model=self.BARE).stderr)


class Options(Case):
    def test_each_scenario_of_a_sweep_has_its_own_search(self):
        rows = csv_rows(self.output(STAFFING + "imprimeRelatorio();", "--sweep", "carga=2,4,10", "--format", "csv"))
        self.assertEqual([(row["carga"], int(row["valor"])) for row in rows if row["metrica"] == "solucao"],
                         [(str(load), agents_for(load)) for load in (2, 4, 10)])
        self.assertRegex(self.run_built("--sweep", "carga=2,4").stdout, r"k = 4; objective 4\n(.*\n)+.*k = 6;")
        document = json.loads(self.run_built("--sweep", "carga=2,4", "--compare", "--format", "json").stdout)
        compared = {row["metrica"]: row["valor"] for row in document["cenarios"][1]["resultados"]
                    if row["centro"] in ("c", "otimize")}
        self.assertEqual(compared["solucao"], 6)
        self.assertAlmostEqual(compared["vazao"], 2, delta=0.1)

    def test_precision_and_automatic_warmup(self):
        model = MODEL.replace("aquecimento 20", "aquecimento automatico; defina precisao 0.004")
        words = self.output(STAFFING + 'escreva(k, " ", margem(c.resposta_media) / c.resposta_media);',
                            model=model).split()
        self.assertEqual(words[0], "6")
        self.assertLessEqual(float(words[1]), 0.0041)

    def test_shards_and_smpl_are_refused(self):
        self.assert_fails(STAFFING, "--shard cannot take otimize", options=("--shard", "1/2", "-o", "f"))
        self.assert_fails(STAFFING, "--smpl cannot take otimize", options=("--smpl",))


if __name__ == "__main__":
    unittest.main()
