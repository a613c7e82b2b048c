"""The animation and the HTML report in Chromium. SCREENSHOTS=folder keeps a picture of each page."""
import os
import subprocess
import sys
import unittest
from collections import Counter
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from chromium import PHONE, PROGRAM, PROJECTOR, WIDE_PROJECTOR, Chromium
from product import SOURCE, ScratchTest, compile_program, csv_rows

# Customers come at 1, 2, 3, ... The second is blocked at `a` from 2.5, until `b` finishes the first at
# 4.5. `b` is broken from 5 to 6, and at 4 `a` goes off duty.
CLOCKWORK = """algoritmo relogio
  fonte f { intervalo 1; limite 5; }
  centro a { servidores por_periodo([4, 3, infinito], [2, 0, 2]); servico 0.5; capacidade 2; }
  centro b { servico 3; capacidade 1; quando_cheio bloqueia; falhas 5; reparo 1; }
  rota f -> a -> b;
  simule;
fimalgoritmo"""
HOSTILE = "</script></pre><img src=x onerror=alert(1)>&lt;'`${alert(2)}<!--\u202e"
LONG = "atendimento_ao_público_" * 6
HOSTILE_QUEUE = f"""algoritmo {LONG}
  modelo sistema {{"M", "M", 2}};
  recurso {LONG}x;
  defina tempo_entre_chegadas 1; defina tempo_de_servico 1.8; defina tempo_de_simulacao 60;
  defina unidade "{HOSTILE}";
  filas prontos {{"{HOSTILE}", "{"W" * 200}", "__proto__"}};
  simule sistema;
  escreva("{HOSTILE}");
  imprimeRelatorio(); imprimeEstados();
fimalgoritmo"""
NETWORK = """algoritmo rede_aleatoria
  fonte f { taxa 1; }
  fonte g { taxa 0.5; prioridade 1; }
  centro a { servidores 2; servico exponencial(1); disciplina PREEMPTIVA; capacidade 5; paciencia 3; }
  centro b { servico exponencial(0.5); disciplina RR(0.2); falhas exponencial(9); reparo 1; }
  centro c { servico exponencial(0.4); disciplina PS; }
  centro d { servidores infinito; servico exponencial(2); }
  centro m { }
  processo confere() requisite(m); espere(exponencial(0.3)); libere(m); fimprocesso
  rota f, g -> a -> todos(b, c) -> confere -> d;
  defina tempo_de_simulacao 150;
  simule;
fimalgoritmo"""
LARGE = """algoritmo grande
  fonte f { taxa 400; }
  centro porta { servidores 500; servico exponencial(1.2); }
  centro loja[2000] { servico exponencial(4); }
  centro caixa[30] { servico exponencial(0.1); }
  processo ronda() enquanto verdadeiro faca espere(exponencial(5)); fimenquanto fimprocesso
  rota f -> porta -> aleatorio(loja) -> menor_fila(caixa);
  defina tempo_de_simulacao 200;
  para i de 1 ate 1000 faca ative ronda(); fimpara
  simule;
fimalgoritmo"""
WORKS = """algorithm works
  source wheel { rate 0.9; }
  population chassis { size 3; think_time 2; }
  source visitor { rate 0.3; }
  station oven { batch 6; service 4; }
  station assembly { assembles {chassis: 1, wheel: 4}; service 3; }
  station paint { service 1; }
  station desk { service exponential(3); patience 1; }
  team clerks { serves desk; }
  route wheel -> oven -> assembly -> paint;
  route chassis -> assembly;
  route visitor -> {desk: 0.6, paint: 0.4};
  set simulation_time 200;
  simulate;
endalgorithm"""
ARROWS_BEHIND_BOXES = """[...stage.querySelectorAll(".arrow")].filter((arrow) =>
  Array.from({length: 99}, (_, i) => arrow.getPointAtLength(arrow.getTotalLength() * i / 99)).some(({x, y}) =>
    [...scene.boxes.values()].some((box) =>
      x > box.x + 2 && x < box.x + box.width - 2 && y > box.y + 2 && y < box.y + box.height - 2))).length"""
# Whatever sticks out of the window, but for the content of the scrolling frame of a table or diagram.
OVERFLOWING = """[...document.querySelectorAll("body *")].filter((each) => !each.closest(".table *, .diagram *, svg *")
  && each.getBoundingClientRect().right > document.documentElement.clientWidth + 1).map((each) => each.tagName)
  .concat(document.documentElement.scrollWidth > innerWidth ? ["page"] : [])"""
SETTLED = "new Promise((done) => { const ask = () => lastFrame === null ? done() : setTimeout(ask, 20); ask(); })"


@unittest.skipUnless(PROGRAM, "needs chromium")
class Pages(ScratchTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = Chromium()
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self):
        self.assertEqual(self.browser.complaints(), [])

    def animate(self, source, *options, status=0):
        compile_program(self.folder, source)
        done = subprocess.run(["./sim", "--animation", "a.html", *options], cwd=self.folder,
                              capture_output=True, encoding="utf-8", timeout=120)
        self.assertEqual(done.returncode, status, done.stderr)
        self.browser.open(self.folder / "a.html")

    def check_at_each_width(self, name):
        for size in PHONE, PROJECTOR, WIDE_PROJECTOR:
            self.browser.resize(size)
            if "SCREENSHOTS" in os.environ:
                self.browser.screenshot(Path(os.environ["SCREENSHOTS"], f"{name}-{size[0]}.png"))
            self.assertEqual(self.browser.evaluate(OVERFLOWING), [], size)

    def slide_to(self, time):
        self.browser.evaluate(f"slider.value = eventAt({time}); slider.dispatchEvent(new Event('input'))")

    def servers(self):
        return self.browser.evaluate("[...stage.querySelectorAll('.server')].map((s) => s.classList[1]).join(' ')")

    def test_servers_and_counts_worked_by_hand(self):
        self.animate(CLOCKWORK)
        self.assertEqual(self.browser.texts(".name"), ["saída", "perda", "f", "a", "b"])
        for time, servers, passed in ((0, "idle idle idle", "0 0 0"), (1, "busy idle idle", "0 0 1"),
                                      (2.5, "blocked idle busy", "0 0 2"), (4, "blocked blocked busy", "0 1 4"),
                                      (4.5, "off blocked busy", "1 1 4"), (5, "off blocked broken", "1 1 5"),
                                      (7, "busy blocked busy", "1 1 5"), (99, "idle idle idle", "4 1 5")):
            self.slide_to(time)
            self.assertEqual((self.servers(), " ".join(self.browser.texts(".caption")[:3])), (servers, passed), time)

    def test_keys_and_buttons(self):
        self.animate(CLOCKWORK, "--lang", "en")
        browser, clock = self.browser, lambda: float(self.browser.texts("#clock")[0].split()[2])
        browser.press("ArrowRight")
        self.assertEqual(browser.texts("#story"), ["1. customer 1 reaches a; customer 1 starts service at a"])
        browser.click("#next")
        self.assertEqual(clock(), 1.5)
        browser.evaluate(SETTLED)
        self.assertTrue(browser.evaluate("""(([dot], server) => Math.abs(dot.x - server.x) < 10)(
          [...document.querySelectorAll(".dot")].map((dot) => dot.getBoundingClientRect()),
          [...stage.querySelectorAll(".server")].at(-1).getBoundingClientRect())"""), "the dot is at b")
        browser.click("#back")
        self.assertEqual(clock(), 1)
        browser.press("End")
        end = clock()
        browser.press("Home", "ArrowLeft", "+", "+", "+", "+", "+", "-")
        self.assertEqual((clock(), browser.evaluate("speed.value")), (0, "30"))
        browser.click("h1")
        browser.press(" ")
        browser.evaluate(SETTLED)
        self.assertEqual((clock(), browser.texts("#play"), browser.texts(".dot")), (end, ["Play"], []))
        browser.press(*"------")
        browser.click("#play")
        self.assertEqual(browser.texts("#play"), ["Pause"])
        browser.click("#play")
        self.assertLess(clock(), end)

    def test_the_page_agrees_with_the_trace(self):
        self.animate(NETWORK, "--trace", "t.csv")
        trace = csv_rows((self.folder / "t.csv").read_text())
        for time in range(5, 150, 8):
            self.slide_to(time)
            present = {row["centro"]: int(row["presentes"]) for row in trace if float(row["tempo"]) <= time}
            events = Counter((row["centro"], row["evento"]) for row in trace if float(row["tempo"]) <= time)
            shown = dict(zip(self.browser.texts(".name"), self.browser.texts(".caption")))
            for centre, count in present.items():
                self.assertEqual(sum(int(word) for word in shown[centre].split() if word.isdigit()), count)
            self.assertEqual(int(shown["f"]) + int(shown["g"]), events["a", "chegada"])
            self.assertEqual(int(shown["saída"]), events["d", "saida"])
            self.assertEqual(int(shown["perda"]), events["a", "perda"] + events["a", "desistencia"])
            self.assertEqual(shown["confere"], f"processos vivos: {present.get('m', 0)}")
        self.assertEqual(self.browser.evaluate(
            "new Set([...document.querySelectorAll('.dot circle')].map((dot) => dot.getAttribute('fill'))).size"), 2)
        self.assertEqual(sorted(self.browser.evaluate(
            "[...scene.arrows.values()].map(({from, to}) => model.boxes[from].name + '>' + model.boxes[to].name)")),
            sorted("f>a g>a a>b a>c a>perda b>confere c>confere confere>m confere>d d>saída".split()))
        self.check_at_each_width("network")

    def test_arrows_pass_between_the_boxes(self):
        self.animate(WORKS, "--lang", "en")
        for size in PHONE, PROJECTOR:
            self.browser.resize(size)
            self.assertEqual(self.browser.evaluate(ARROWS_BEHIND_BOXES), 0, size)
        self.assertNotRegex(self.browser.evaluate("document.body.innerText"), "[ãçéí]|centre")
        self.check_at_each_width("works")

    def test_each_actor_is_a_server(self):
        self.animate("""algorithm a
          actor Clerk() procedure work(real time) hold(time); endprocedure endactor
          Clerk ann <- activate Clerk(), bob <- activate Clerk(), cy <- activate Clerk();
          ann.work(1); bob.work(2); cy.work(0.25); simulate;
        endalgorithm""")
        for time, servers in (0.5, "busy busy idle"), (1.5, "busy idle idle"), (2, "idle idle idle"):
            self.slide_to(time)
            self.assertEqual(self.servers(), servers, time)

    def test_a_deadlock_shows_who_waits_for_what(self):
        source = (SOURCE / "examples/filosofos-impasse.alg").read_text().replace("exponencial(5)", "1")
        self.animate(source, status=1)
        self.browser.press("End")
        self.assertEqual(self.browser.texts(".activity"), [f"espera garfo[{i % 5 + 1}]" for i in range(1, 6)])
        self.assertEqual(self.browser.texts(".semaphore .caption"), ["valor 0 · 1 na fila"] * 5)
        self.assertIn("impasse", self.browser.texts("#failure")[0])
        self.check_at_each_width("deadlock")

    def test_a_large_model_is_bounded_and_says_what_is_left_out(self):
        self.animate(LARGE)
        self.assertLess((self.folder / "a.html").stat().st_size, 5e6)
        notes = " ".join(self.browser.texts("#notes li"))
        for note in "Só o começo", "2022 centros", "até 12 servidores", "Só 200 dos processos":
            self.assertIn(note, notes)
        self.browser.press("End")
        self.assertLess(self.browser.evaluate("document.querySelectorAll('*').length"), 2000)
        self.check_at_each_width("large")

    def test_hostile_names_stay_text_in_both_pages(self):
        self.animate(HOSTILE_QUEUE, "--html", "r.html")
        self.slide_to(30)
        self.assertEqual(self.browser.texts("#legend bdi")[:3], [HOSTILE[:59] + "…", "W" * 59 + "…", "__proto__"])
        self.assertEqual(self.browser.evaluate("document.querySelectorAll('img, script').length"), 2)
        self.check_at_each_width("hostile")
        self.assertEqual(self.browser.complaints(), [])

        self.browser.open(self.folder / "r.html")
        self.assertIn(HOSTILE[:-1], self.browser.evaluate("document.body.innerText"))
        self.assertNotIn(HOSTILE[-1], "".join(self.browser.texts("p, th, text")), "it would reverse its line")
        self.assertEqual(self.browser.evaluate("document.querySelectorAll('img, script').length"), 0)
        self.assertGreaterEqual(len(self.browser.texts("figure > svg")), 2)
        self.check_at_each_width("hostile-report")

    def test_the_report_of_a_network_fits(self):
        self.animate((SOURCE / "examples/pronto-socorro.alg").read_text(), "--html", "r.html", "-r", "3")
        self.browser.open(self.folder / "r.html")
        self.assertIn("triagem", self.browser.evaluate("document.body.innerText"))
        self.check_at_each_width("report")


if __name__ == "__main__":
    unittest.main()
