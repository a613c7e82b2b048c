"""--plot, --diagram and --html, through the real gnuplot and Graphviz."""
import html.parser
import re
import shutil
import subprocess
import sys
import unittest
from xml.etree import ElementTree

from support import CLOCKWORK, COMPUTER, ProgramTest

AWKWARD = ["`touch feito`", "'a' \"b\"", "@x_y^2 {z}", "<script>1</script>", "&lt; 100%d",
           "\\N \\042 \\", "a\nb; #c", "&#x41; ]]> <!--"]


class Page(html.parser.HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts, self.links = [], [], []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.links += [value for name, value in attrs if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.texts.append(data)


class Pictures(ProgramTest):
    def words(self, name):
        """The texts of an SVG file, which must be well formed."""
        texts = ElementTree.parse(self.folder / name).iterfind(".//{*}text")
        lines = ("".join(text.itertext()).strip() for text in texts)
        return "\n".join(lines).replace("\N{WORD JOINER}", "")

    def assert_holds(self, text, *phrases):
        self.assertEqual([phrase for phrase in phrases if phrase not in text], [], text[:2000])

    def test_compare_plots_the_differences(self):
        """Responses are the service, 1001 to 1003, so the differences run from 0 to 2."""
        self.compile("""algoritmo t parametro s = 1; fonte f { intervalo 2000; } centro c { servico s; }
                        rota f -> c; defina total_de_clientes 5; simule; fimalgoritmo""")
        self.simulate("--sweep", "s=1001:1003", "--compare", "--plot", "p.svg")
        words = self.words("p.svg")
        self.assert_holds(words, "menos o 1º cenário")
        self.assertLessEqual({"0", "2"}, set(words.split()))

    def test_one_scenario_in_every_format(self):
        self.compile(COMPUTER)
        self.simulate("--plot", "p.svg", "--diagram", "d.svg", "--html", "r.html")
        self.assert_holds(self.words("p.svg"), "Utilização", "Tempo de espera t (min)", "disco[2]",
                          "Tempo simulado (min)", "IC de 95%", "exato")
        self.assert_holds(self.words("d.svg"), "tarefas", "disco[2]", "1 servidor", "50%",
                          "aleatorio", "gargalo", "saída")
        page = Page(self.read("r.html"))
        self.assertEqual(page.tags.count("svg"), 4)
        self.assertEqual([link for link in page.links if not link.startswith("#")], [])
        self.assert_holds("".join(page.texts), "Gargalo: cpu", "semente 1")
        self.simulate("--plot", "p.PNG", "--diagram", "d.png")
        self.simulate("--plot", "p.pdf", "--diagram", "d.dot")
        for name, start in (("p.PNG", b"\x89PNG"), ("d.png", b"\x89PNG"), ("p.pdf", b"%PDF"),
                            ("d.dot", b"digraph")):
            self.assertTrue((self.folder / name).read_bytes().startswith(start), name)

    def plotted(self, block, *options):
        """The rows of the last data block of that name, in the script that a failing gnuplot leaves."""
        (self.folder / "gnuplot").write_text('#!/bin/sh\n[ "$1" = --version ]\n')
        (self.folder / "gnuplot").chmod(0o755)
        self.simulate("--plot", "p.svg", *options, status=1, PATH=str(self.folder))
        rows = self.read("p.svg.parcial").rsplit(f"${block} << END\n", 1)[1].split("END")[0]
        return [tuple(map(float, row.split())) for row in rows.splitlines()]

    def test_a_short_run_has_the_exact_staircase(self):
        """Arrivals at 1, 2, 3 and 4 start at 1, 3.5, 6 and 8.5."""
        self.compile("""algoritmo t fonte f { intervalo 1; limite 4; } centro c { servico 2.5; } rota f -> c;
                        defina tempo_de_simulacao 10; simule; fimalgoritmo""")
        steps = [(0, 2, 0), (2, 3, 1), (3, 3.5, 2), (3.5, 4, 1), (4, 6, 2), (6, 8.5, 1), (8.5, 10, 0)]
        self.assertEqual(self.plotted("queue0"), [(time, length) for *ends, length in steps for time in ends])
        self.assertEqual(self.plotted("queue0", "-D", "aquecimento=5")[:2], [(5, 2), (6, 2)])

    def test_the_area_under_the_staircase_is_the_mean_queue(self):
        for extra in "", "disciplina PS;", "disciplina RR(0.5);", "paciencia 2; falhas 9; reparo 1;":
            self.compile(f"""algoritmo t fonte f {{ taxa 1.7; }} rota f -> c;
                centro c {{ servidores 2; servico exponencial(1); {extra} }}
                defina aquecimento 20; defina tempo_de_simulacao 120; simule; fimalgoritmo""")
            points = self.plotted("queue0")
            self.assertTrue(all(length.is_integer() for _, length in points))
            area = sum((end - start) * length for (start, length), (end, _) in zip(points, points[1:]))
            mean = next(float(row["valor"]) for row in self.rows() if row["metrica"] == "fila_media")
            self.assertAlmostEqual(area / 100, mean, 5, extra)
        self.assertLessEqual(len(self.plotted("queue0", "-D", "tempo_de_simulacao=1e4")), 400)

    def test_states_have_bars_against_theory(self):
        """An M/M/1 at load 1/2 has n present for 1 / 2^(n + 1) of the time."""
        self.compile("""algoritmo t fonte f { taxa 1; } centro c { servico exponencial(0.5); } rota f -> c;
                        defina tempo_de_simulacao 2e4; defina replicacoes 10; simule; fimalgoritmo""")
        self.simulate("--states", "--plot", "p.svg")
        self.assert_holds(self.words("p.svg"), "Estados de c", "Clientes presentes")
        bars = self.plotted("bars", "--states")
        self.assertGreaterEqual(len(bars), 8)
        for n, (place, share, low, high, exact) in enumerate(bars):
            self.assertEqual(place, n)
            self.assertAlmostEqual(exact, 100 / 2 ** (n + 1))
            self.assertLess(abs(share - exact), 2 * (high - low))

    def test_the_textbook_s_symbols_keep_little_s_law(self):
        self.compile("""algoritmo t fonte f { taxa 1; } centro c { servico exponencial(0.5); capacidade 3; }
                        rota f -> c; defina tempo_de_simulacao 1e5; simule; imprimeRelatorio(); fimalgoritmo""")
        text = self.simulate().stdout
        value = {symbol: float(number) for symbol, number in re.findall(r"\((\w+)(?:, por min)?\) +([\d.]+)", text)}
        for left, right in (value["L"], value["W"]), (value["Lq"], value["Wq"]), (value["ρ"], 0.5):
            self.assertAlmostEqual(left, value["λe"] * right, delta=0.005)

    def test_a_sweep_has_a_curve_for_each_later_value(self):
        self.compile(COMPUTER)
        self.simulate("--sweep", "discos=1:3:1", "--sweep", "replicacoes=2,4", "--lang", "en",
                      "--metric", "cpu.espera_media", "--plot", "p.svg")
        self.assert_holds(self.words("p.svg"), "discos", "Mean waiting time (min)", "95% interval",
                          "replicacoes = 2", "replicacoes = 4", "exact")

    def test_a_long_array_is_one_box(self):
        self.compile(COMPUTER)
        self.simulate("-D", "discos=2000", "-r", "1", "--diagram", "d.dot")
        self.assertIn("disco[1..2000]", self.read("d.dot"))
        self.assertEqual(self.read("d.dot").count("->"), 5)

    def test_a_plot_says_why_it_is_empty(self):
        self.compile(CLOCKWORK)
        self.simulate("--plot", "p.svg")
        self.assert_holds(self.words("p.svg"), "ninguém esperou", "não houve fila")
        self.compile("algoritmo a processo p() espere(1); fimprocesso ative p(); simule; "
                     "fimalgoritmo")
        self.simulate("--plot", "p.svg")
        self.assertIn("nenhum valor", self.words("p.svg"))

    def test_a_unit_stays_text(self):
        self.compile(COMPUTER)
        for name in AWKWARD:
            self.simulate("-D", f"unidade={name}", "--plot", "p.svg", "--diagram", "d.svg")
            for picture in ("p.svg", "d.svg"):
                self.assertIn(name.replace("\n", " "), self.words(picture))
        self.assertFalse((self.folder / "feito").exists())

    def test_swept_texts_stay_text(self):
        self.compile(CLOCKWORK)
        plain = [name for name in AWKWARD if "\n" not in name]
        names = "nome=" + ",".join(plain)
        for first, second in ((names, "carga=1,2"), ("carga=1,2", names)):
            self.simulate("--sweep", first, "--sweep", second, "--plot", "p.svg", "--html", "r.html")
            self.assert_holds(self.words("p.svg"), *plain)
            page = Page(self.read("r.html"))
            self.assertNotIn("script", page.tags)
            self.assert_holds("".join(page.texts), *plain)
        self.assertFalse((self.folder / "feito").exists())

    def test_a_missing_program_is_named_and_nothing_is_lost(self):
        self.compile(CLOCKWORK)
        for option, package in (("--plot", "gnuplot-nox"), ("--diagram", "graphviz")):
            (self.folder / "p.svg").write_text("antes")
            result = self.simulate(option, "p.svg", status=1, PATH=str(self.folder))
            self.assertIn(package, result.stderr)
            self.assertEqual(self.read("p.svg"), "antes")
        self.simulate("--diagram", "d.dot", PATH=str(self.folder))
        self.assertIn(".svg", self.simulate("--plot", "p.gif", status=2).stderr)

    def test_a_failing_program_leaves_no_file(self):
        self.compile(CLOCKWORK)
        (self.folder / "dot").write_text(
            '#!/bin/sh\n[ "$1" = -V ] && exit\necho "<svg"\necho sem tinta >&2\nexit 1\n')
        (self.folder / "dot").chmod(0o755)
        result = self.simulate("--diagram", "d.svg", status=1, PATH=str(self.folder))
        self.assertIn("sem tinta", result.stderr)
        self.assertFalse((self.folder / "d.svg").exists())

    def test_a_failing_gnuplot_loses_no_figures(self):
        self.compile(CLOCKWORK)
        (self.folder / "gnuplot").write_text('#!/bin/sh\n[ "$1" = --version ] && exit\necho sem tinta >&2\nexit 1\n')
        (self.folder / "gnuplot").chmod(0o755)
        (self.folder / "dot").symlink_to(shutil.which("dot"))
        options = "--sweep", "semente=1,2", "--plot", "p.svg", "--diagram", "d.svg", "--html", "h.html", "-o", "r"
        errors = self.simulate(*options, status=1, PATH=str(self.folder)).stderr
        self.assertRegex(errors, "sem tinta.*p.svg.parcial.*h.html.parcial")
        self.assertIn("<svg", self.read("d.svg"))
        self.assertRegex(self.read("h.html.parcial"), "(?s)<table.*sem tinta.*</html>")
        self.assertTrue((self.folder / "r").exists())
        drawn = subprocess.run(["gnuplot", "p.svg.parcial"], cwd=self.folder, capture_output=True, text=True)
        self.simulate(*options)
        self.assertEqual(drawn.stdout, self.read("p.svg"))


if __name__ == "__main__":
    if not (shutil.which("gnuplot") and shutil.which("dot")):
        sys.exit(77)
    unittest.main()
