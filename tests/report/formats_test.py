"""Real programs' text, CSV, JSON and traces, read by the tools that users read them with."""
import csv
import json
import re
import shutil
import unittest

from support import ALGSIMC, CLOCKWORK, COMPUTER, SOURCE, ProgramTest

NUMBERS = ("valor", "ic_inf", "ic_sup", "exato")


class Formats(ProgramTest):
    def test_json_holds_the_same_as_csv(self):
        self.compile(COMPUTER)
        options = ("--sweep", "discos=1,3", "--states")
        document = json.loads(self.simulate("--format", "json", *options).stdout)
        from_json = [{"cenario": number, **result, **scenario["parametros"]}
                     for number, scenario in enumerate(document["cenarios"], 1)
                     for result in scenario["resultados"]]
        from_csv = [{key: (float(cell) if cell else None)
                     if key in (*NUMBERS, "cenario", "discos") else cell
                     for key, cell in row.items()} for row in self.rows(*options)]
        self.assertEqual(from_json, from_csv)
        self.assertIn(("disco[3]", "estado_0"), [(r["centro"], r["metrica"]) for r in from_csv])
        self.assertEqual(self.rows(*options), self.rows(*options, "--lang", "en"))

    def test_text_values_survive_csv(self):
        self.compile(CLOCKWORK)
        for text, cell in (('diz "oi";\nadeus', 'diz "oi";\nadeus'), ("=1+1", "'=1+1")):
            self.assertEqual({row["nome"] for row in self.rows("-D", f"nome={text}")}, {cell})

    @unittest.skipUnless(shutil.which("jq") and shutil.which("gnuplot"), "needs jq and gnuplot")
    def test_the_manual_s_recipes_run(self):
        self.compile(CLOCKWORK.replace("carga", "demand"))
        self.compile(self.command(ALGSIMC, "--translate=en", "sim.alg").stdout)
        for kind in ("csv", "json"):
            self.simulate("--sweep", "demand=1,2", "--format", kind, "-o", f"shop.{kind}")
        recipes = dict(re.findall(r"^```(\w+)\n(.*?)^```", self.manual("formats"), re.M | re.S))
        # Nine customers have left by 10 in the first scenario, and so have nine in the second.
        self.assertEqual(self.command("sh", "-c", recipes["sh"]).stdout, "1\t0.9\n2\t0.9\n")
        table = self.command("gnuplot", stdin="set table\n" + recipes["gnuplot"]).stdout
        points = [line.split()[:2] for line in table.splitlines() if line.rstrip().endswith(" i")]
        self.assertEqual(points, [["1", "0.75"], ["2", "1"]])

    def manual(self, page):
        return (SOURCE / "docs" / f"{page}.md").read_text(encoding="utf-8")

    def test_the_manual_names_every_metric(self):
        tables = (SOURCE / "include/algsim/tables.h").read_text(encoding="utf-8")
        rows = tables.split("ALGSIM_METRICS")[1].split("#")[0]
        metrics = re.findall(r'X\(\w+, +"(\w+)", +"(\w+)"', rows)
        self.assertGreater(len(metrics), 40)
        for page, names in zip(("referencia", "metrics"), zip(*metrics)):
            named = re.findall(r"`(?:\w+\.)?(\w+)`", self.manual(page))
            self.assertEqual([name for name in names if name not in named], [], page)

    def test_trace_has_decimal_times_and_the_program_s_labels(self):
        self.compile("""algoritmo t
          modelo m {"D", "D", 1};
          defina tempo_entre_chegadas 0.1; defina tempo_de_servico 0.07;
          defina tempo_de_simulacao 0.39;
          eventos evs {"vem", "começa", "vai, enfim"};
          simule m;
        fimalgoritmo""")
        self.simulate("--trace", "t.csv", "--lang", "en")
        rows = list(csv.DictReader(self.read("t.csv").splitlines()))
        self.assertEqual([(row["tempo"], row["evento"], row["cliente"]) for row in rows[6:9]],
                         [("0.3", "vem", "3"), ("0.3", "começa", "3"), ("0.37", "vai, enfim", "3")])

    def test_a_sweep_is_one_table(self):
        self.compile(CLOCKWORK)
        text = self.simulate("--sweep", "carga=1,2,5").stdout
        self.assertEqual(text.count("resposta_media"), 1)
        lines = {line.split()[0]: line.split()[1:] for line in text.splitlines()
                 if re.match(r" +\d+ +\d", line)}
        self.assertEqual(list(lines), ["1", "2", "5"])
        self.assertEqual(lines["1"][0], "0.7500")
        self.assertIn("8.000", lines["2"])
        self.assertEqual([load for load in lines if "!" in lines[load][-1]], ["5"])
        self.assertIn("semente 1", text)

    def test_an_unknown_metric_names_the_known(self):
        self.compile(CLOCKWORK)
        sweep = ("--sweep", "carga=1,2", "--metric")
        self.assertIn("custo", self.simulate(*sweep, "c.vazao", status=1).stderr)
        self.assertIn("espera_p95", self.simulate(*sweep, "a.espera", status=1).stderr)
        self.assertRegex(self.simulate(*sweep, "a.f.Serviço_Médio").stdout, r"\n +2 +0\.5000")

    def test_a_metric_that_does_not_apply_has_no_row(self):
        self.compile((SOURCE / "tests/cases/networks/ps-two-servers.alg").read_text(encoding="utf-8"))
        metrics = {row["metrica"] for row in self.rows() if row["centro"] == "c"}
        self.assertEqual(metrics & {"espera_media", "prob_espera"}, {"espera_media"})

    def test_smpl_has_its_columns(self):
        self.compile((SOURCE / "tests/cases/queue/smpl-1.alg").read_text(encoding="utf-8"))
        text = self.simulate("--smpl").stdout
        self.assertIn("67.211", text)
        self.assertRegex(text, r"cpu\[2\] +0\.8449 +4\.732 +0\.021 +12 +0 +3\n")


if __name__ == "__main__":
    unittest.main()
