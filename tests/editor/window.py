"""The real window, judged by what it paints and by the files and processes that it leaves."""

import csv
import os
import shutil
import signal
import tempfile
import unittest
from pathlib import Path

from desktop import PATIENCE, Desktop, Editor, skip_unless_possible, until

SESSIONS = ".local/state/algsim/editor/*"

# From editor/data and the problem list.
ERROR_BADGE, UNDERLINED, SELECTION = "c01c28", "ffe3e3", "bcd9f5"
OUTDATED = "ffd666"

# Customers come every 10 and never queue, so a response lasts the file's 2, times the factor.
MEASURED = """algoritmo medido
  parametro fator = 1.0;
  fonte f { intervalo 10; }
  centro c { servico fator * empirica("dados.csv", "t"); }
  rota f -> c;
  defina tempo_de_simulacao 1000;
  simule;
  imprimeRelatorio();
fimalgoritmo
"""


def program(*lines):
    return "".join(line + "\n" for line in ("algoritmo a", *lines, "fimalgoritmo"))


def has_ended(process):
    try:
        return (process / "stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except OSError:
        return True


class Window(unittest.TestCase):
    def setUp(self):
        self.home = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.home)
        self.desktop = Desktop(self.home)
        self.addCleanup(self.desktop.close)
        self.model = self.home / "meus modelos; ação" / "-um.alg"
        self.model.parent.mkdir()

    def start(self, *arguments):
        editor = Editor(self.desktop, self.home, *arguments)
        self.addCleanup(lambda: self.assertEqual(editor.complaints(), []))
        self.addCleanup(editor.end)
        editor.await_window(" — algSim")
        return editor

    def open(self, text):
        self.model.write_text(text)
        editor = self.start(self.model)
        editor.await_window(self.model.name)
        return editor

    def save(self, editor, expected):
        editor.keys("ctrl+s")
        until(lambda: self.model.read_text() == expected, f"this to be saved:\n{expected}")

    def private_files(self, name):
        """The contents of those that the editors keep under this name."""
        try:
            return [file.read_bytes() for file in self.home.glob(f"{SESSIONS}/{name}")]
        except FileNotFoundError:  # an editor is replacing them
            return []

    def await_draft(self, text):
        until(lambda: any(text in draft for draft in self.private_files("draft")), "a draft")

    def test_an_error_is_underlined_and_its_row_leads_there(self):
        editor = self.open(program("inteiro ação;", "ação <- 1;"))
        editor.keys("Down", "Down", "End", "Left")
        editor.type(" + zzz")
        editor.keys("ctrl+Home")
        editor.await_colour(UNDERLINED)
        editor.click(editor.await_colour(ERROR_BADGE))
        editor.keys("Delete", "Delete", "Delete", "2")
        editor.await_no_colour(ERROR_BADGE)
        self.save(editor, program("inteiro ação;", "ação <- 1 + 2;"))

    def test_completion_replacing_and_undo(self):
        editor = self.open("x1 x1 <-\n")
        editor.keys("ctrl+End")
        editor.type("HIPERE")
        until(editor.popups, "the completions")
        editor.keys("Down", "Return")
        self.save(editor, "x1 x1 <-\nhiperexponencial")
        editor.keys("ctrl+h")
        editor.type("x1\ty2")
        editor.await_colour(SELECTION)
        editor.keys("Return", "Return", "Escape")
        self.save(editor, "y2 y2 <-\nhiperexponencial")
        editor.keys("ctrl+z")
        self.save(editor, "y2 x1 <-\nhiperexponencial")

    def test_completion_offers_the_users_names_and_their_metrics(self):
        editor = self.open("algoritmo a centro balcão { } escreva(")
        editor.keys("ctrl+End")
        for typed in "bal", ".uti":
            editor.type(typed)
            until(editor.popups, "the completions")
            editor.keys("Down", "Return")
            until(lambda: not editor.popups(), "them to go")
        self.save(editor, "algoritmo a centro balcão { } escreva(balcão.utilizacao")

    def test_a_word_under_the_pointer_is_explained(self):
        editor = self.open(program("escreva(hiperexponencial);"))
        x, y = editor.await_colour(UNDERLINED)
        editor.xdotool("mousemove", x + 20, y + 8, "mousemove", x + 24, y + 8)
        until(editor.popups, "the help")

    def test_zoom_enlarges_the_text(self):
        editor = self.open(program("escreva(zzz);"))
        normal = editor.await_colour(UNDERLINED)
        editor.keys(*["ctrl+plus"] * 5)
        until(lambda: editor.await_colour(UNDERLINED)[0] > 1.5 * normal[0], "larger text")
        editor.keys("ctrl+0")
        until(lambda: editor.await_colour(UNDERLINED) == normal, "the normal size")

    def test_results_are_marked_while_the_text_differs(self):
        editor = self.open(program("escreva(1);"))
        editor.keys("F5")
        until(lambda: self.private_files("run/programa"), "the run")
        self.assertIsNone(self.desktop.find_colour(OUTDATED))
        for cure in "BackSpace", "F5":
            editor.keys("space")
            editor.await_colour(OUTDATED)
            editor.press_until(editor.window, cure, lambda: not self.desktop.find_colour(OUTDATED),
                               "the mark to go")

    def test_it_fits_a_projector(self):
        (self.home / "small").mkdir()
        self.desktop = Desktop(self.home / "small", "1024x768")
        self.addCleanup(self.desktop.close)
        editor = self.start()
        editor.keys("F5")
        until(lambda: self.private_files("run/results.csv"), "the run")
        editor.keys(*["ctrl+plus"] * 7, "space")
        editor.await_colour(OUTDATED)
        shape = dict(line.split("=") for line in
                     editor.xdotool("getwindowgeometry", "--shell", editor.window).split())
        self.assertLessEqual(int(shape["WIDTH"]), 1024)
        self.assertLessEqual(int(shape["HEIGHT"]), 768)

    def test_the_manual_and_the_animation_open_in_the_browser(self):
        applications, opened = self.home / ".local/share/applications", self.home / "opened"
        applications.mkdir(parents=True)
        (applications / "browser.desktop").write_text(
            f"[Desktop Entry]\nType=Application\nName=browser\nExec=ln -sf %f {opened}\n")
        (applications / "mimeapps.list").write_text(
            "[Default Applications]\ntext/html=browser.desktop\n")
        editor = self.start()
        editor.keys("F1")
        until(opened.exists, "the manual")
        start = opened.resolve()
        self.assertEqual(start.name, "LEIAME.md.html")
        self.assertIn('href="docs/tutorial.md.html', start.read_text())
        page = (start.parent / "docs/editor.md.html").read_text()
        for part in '<h2 id="other-editors">', "<table>", 'href="../README.md.html"':
            self.assertIn(part, page)
        self.assertTrue((start.parent / "docs/editor.png").exists())

        editor.keys("F7")
        until(lambda: opened.resolve().name == "animation.html", "the animation")
        self.assertIn("<script", opened.read_text())

    def test_a_sweep_is_plotted_and_exported_as_it_ran(self):
        data, exported = self.model.with_name("dados.csv"), self.home / "saida.csv"
        data.write_text("t\n2\n")
        editor = self.open(MEASURED)
        editor.keys("F5")
        until(lambda: self.private_files("run/results.csv"), "the first run")
        editor.keys("F6")
        editor.type("1:3:1")
        editor.press_until(editor.window, "F5", lambda: b"\n3," in b"".join(
            self.private_files("run/results.csv")), "a sweep")
        data.write_text("t\n1\n")
        editor.press_until(editor.window, "ctrl+e", editor.dialogs, "the export")
        editor.answer("Return", exported)
        until(exported.exists, "the CSV")
        wanted = {"centro": "c", "classe": "*", "metrica": "resposta_media"}
        responses = [(row["fator"], row["valor"])
                     for row in csv.DictReader(exported.read_text().splitlines())
                     if wanted.items() <= row.items()]
        self.assertEqual(responses, [("1", "2"), ("2", "4"), ("3", "6")])
        if shutil.which("gnuplot"):
            editor.await_colour("0072b2", run=2)

    def test_a_flood_that_never_ends_blocks_nothing_and_is_stopped(self):
        text = program('enquanto verdadeiro faca escreva("mais"); fimenquanto')
        editor = self.open(text)
        editor.keys("F5")
        first, = until(editor.simulations, "the simulation")
        editor.keys("Return")
        self.save(editor, "\n" + text)
        editor.keys("shift+F5")
        until(lambda: has_ended(first), "it to stop")

        editor.press_until(editor.window, "F5", editor.simulations, "another run")
        second, = editor.simulations()
        editor.end()
        until(lambda: has_ended(second), "it to die with the editor")

    def test_an_error_of_the_run_leads_to_its_line(self):
        lines = "parametro inteiro n = 0;", "escreva(1 div n);"
        editor = self.open(program(*lines))
        editor.keys("F5")
        editor.click(editor.await_colour(ERROR_BADGE))
        editor.type(";")
        self.save(editor, program(lines[0], ";" + lines[1]))

    def test_unsaved_work_returns_after_crashes(self):
        first = self.open("1\n")
        first.type("11")
        self.await_draft(b"111")
        second = self.start()
        self.assertEqual([second.title(w) for w in second.windows()], ["novo.alg — algSim"])
        second.type("222")
        self.await_draft(b"222")
        first.end(signal.SIGKILL)
        second.end(signal.SIGTERM)

        third = self.start()
        third.await_window("• novo.alg")
        third.await_window("• -um.alg")
        self.assertEqual(self.model.read_text(), "1\n")
        third.keys("0", "ctrl+z", "ctrl+q")
        third.answer("Return")
        until(lambda: self.model.read_text() == "111\n", "the recovered text to be saved")
        third.await_window("• novo.alg")
        third.keys("ctrl+q")
        third.answer("alt+d")
        self.assertEqual(third.process.wait(PATIENCE), 0)
        self.assertEqual(list(self.home.glob(f"{SESSIONS}/*")), [])

    def test_nothing_is_replaced_or_overwritten_without_asking(self):
        editor = self.open("1\n")
        editor.type("2")
        for key in "ctrl+n", "ctrl+o", "ctrl+q":
            editor.keys(key)
            editor.answer("Escape")
        self.model.write_text("theirs\n")
        editor.keys("ctrl+s")
        editor.answer("Return")
        editor.answer("Return", self.home / "mine")
        until((self.home / "mine.alg").exists, "the copy")
        self.assertEqual((self.home / "mine.alg").read_text(), "21\n")
        self.assertEqual(self.model.read_text(), "theirs\n")

    def test_a_failed_save_keeps_the_window_open(self):
        editor = self.open("1\n")
        editor.type("2")
        shutil.rmtree(self.model.parent)
        editor.keys("ctrl+q")
        editor.answer("Return")
        editor.answer("Return")
        self.model.parent.mkdir()
        self.model.write_text("1\n")
        self.save(editor, "21\n")

    def test_the_new_model_runs(self):
        for language, metric in ("pt", b"resposta_media"), ("en", b"mean_response"):
            editor = self.start("--lang", language)
            editor.keys("F5")
            until(lambda: metric in b"".join(self.private_files("run/results.csv")), "it")
            editor.end(signal.SIGTERM)

    def test_an_example_opens_as_a_copy_in_english(self):
        editor = self.start("--lang", "en")
        editor.await_window("new.alg")
        editor.press_until(editor.window, "alt+e", editor.popups, "the menu")
        editor.keys("Return")
        until(lambda: "new.alg" not in editor.title(), "an example")
        example = Path(os.environ["SOURCE"]) / "examples" / editor.title().split(" — ")[0]
        editor.keys("ctrl+s")
        editor.answer("Return", self.home / "copy.alg")
        until((self.home / "copy.alg").exists, "the copy")
        self.assertEqual((self.home / "copy.alg").read_text(), example.read_text())


skip_unless_possible()
unittest.main()
