"""Every output of a simulation is written whole or not at all, and never over an input."""
import os
import shutil
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import ENVIRONMENT, FOLDER, QUEUE, REPORT, Program, capped

queue = Program("fila", QUEUE + REPORT)
stuck = Program("preso", QUEUE + """
  simule;
  escreva("preso");
  enquanto verdadeiro faca fimenquanto""")

OUTPUTS = [("-o", "r.csv"), ("--trace", "t.csv"), ("--diagram", "d.dot")]
TEMPORARY = [("--per-replication", "-r", "2")]
if shutil.which("gnuplot") and shutil.which("dot"):
    TEMPORARY += [("--plot", "p.svg")]
    OUTPUTS += [("--plot", "p.svg"), ("--diagram", "d.svg"), ("--html", "h.html")]
TOGETHER = list(dict(OUTPUTS).items())
SHARD = ("--shard", "1/1", "-o", "s.fatia")


class Outputs(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=FOLDER))
        for *_, name in (*OUTPUTS, SHARD):
            (self.folder / name).write_text("anterior")
        self.before = self.contents()

    def contents(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}

    def test_no_room_for_the_file(self):
        for *options, name in (*OUTPUTS, SHARD):
            errors = queue.run(*options, self.folder / name, status=1, **capped(FSIZE=100))[1]
            self.assertRegex(errors, f"gravar.*({name}|--trace)|TMPDIR|gnuplot|dot")  # their scripts are files too
            self.assertEqual(self.contents(), self.before, options)

    def test_a_full_device(self):
        for *options, name in (*OUTPUTS, SHARD):
            (self.folder / name).unlink()
            (self.folder / name).symlink_to("/dev/full")
            self.assertRegex(queue.run(*options, self.folder / name, status=1)[1], f"gravar.*({name}|--trace)")

    def test_signals(self):
        options = [word for option, name in TOGETHER for word in (option, self.folder / name)]
        for stop in signal.SIGINT, signal.SIGTERM, signal.SIGKILL:
            with stuck.start("--format", "csv", *options,
                             preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
                self.assertEqual(process.stderr.readline(), "preso\n")
                process.send_signal(stop)
                process.communicate()
            self.assertEqual(process.returncode, -stop)
            self.assertEqual(self.contents(), self.before, stop)

    def test_one_file_under_two_spellings(self):
        (self.folder / "pasta").symlink_to(".")
        (self.folder / "atalho").symlink_to("novo.csv")
        for spelling in "./novo.csv", "pasta/novo.csv", "atalho", f"../{self.folder.name}/novo.csv":
            self.assertIn("apagaria", queue.refusal("-o", f"{self.folder.name}/novo.csv", "--trace",
                                                    f"{self.folder}/{spelling}", status=2))
        self.assertFalse((self.folder / "novo.csv").exists())

    def test_the_standard_output_is_an_output_too(self):
        for trace in "/dev/stdout", self.folder / "r.csv":
            with open(self.folder / "r.csv", "a") as report:
                self.assertIn("apagaria", queue.run("--trace", trace, status=2, stdout=report)[1])
        self.assertEqual(self.contents(), self.before)

    def test_a_standard_stream_keeps_one_position(self):
        with open(self.folder / "log", "w") as log:
            queue.run("--format", "csv", "-o", "/dev/stdout", stdout=log)
            log.write("depois")
        self.assertEqual((self.folder / "log").read_text(), queue.csv() + "depois")

    @unittest.skipIf(os.geteuid(), "needs a second user")
    def test_a_file_that_cannot_be_replaced_is_refused_before_the_run(self):
        with tempfile.TemporaryDirectory() as shared:
            program, output = shutil.copy(FOLDER / "preso", shared), Path(shared, "r.csv")
            output.write_text("anterior")
            output.chmod(0o666)
            for mode in 0o1777, 0o755:
                os.chmod(shared, mode)
                done = subprocess.run([program, "-o", output], user=65534, capture_output=True, text=True,
                                      env=ENVIRONMENT, timeout=120)
                self.assertEqual((done.returncode, output.read_text()), (1, "anterior"))
                self.assertIn("falta permissão", done.stderr)

    def test_temporary_files_go_to_tmpdir(self):
        for options in TEMPORARY:
            queue.run(*options, env={**ENVIRONMENT, "TMPDIR": str(self.folder)})
            self.assertEqual(self.contents(), self.before)
            errors = queue.run(*options, status=1, env={**ENVIRONMENT, "TMPDIR": f"{self.folder}/nada"})[1]
            self.assertIn("nada' (TMPDIR)", errors)

    def test_sigchld_ignored(self):
        for option, name in OUTPUTS:
            queue.run(option, self.folder / name, preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN))
            self.assertGreater((self.folder / name).stat().st_size, 100)

    def test_odd_names(self):
        for option, name in OUTPUTS:
            odd = FOLDER / f"-ação 'a' \"b\" $c `d`; {name}"
            queue.run(option, odd.name)
            self.assertGreater(odd.stat().st_size, 100)
        queue.run("--shard", "1/1", "-o", "-fatia única")
        self.assertEqual(queue.csv("--merge", "--", "-fatia única"), queue.csv())

    def test_inputs_are_spared(self):
        data = "servico\n1\n2\n"
        (FOLDER / "dados.csv").write_text(data)
        (FOLDER / "atalho.dot").symlink_to("dados.csv")
        reader = Program("leitor", QUEUE.replace("exponencial(1)", 'empirica("dados.csv", "servico")') + REPORT)
        for option, name in ("-o", "dados.csv"), ("--trace", "./dados.csv"), ("--diagram", "atalho.dot"):
            self.assertIn("apagaria", reader.run(option, name, status=1)[1])
            self.assertEqual((FOLDER / "dados.csv").read_text(), data)
        for name in "leitor", "leitor.alg":
            self.assertIn("apagaria", reader.refusal("-o", name, status=2))


class Locale(unittest.TestCase):
    def test_numbers_keep_their_point_in_brazil(self):
        brazil = {**ENVIRONMENT, "LOCPATH": str(FOLDER), "LC_ALL": "pt_BR.ISO-8859-1"}
        subprocess.run(f"localedef -i pt_BR -f ISO-8859-1 ./{brazil['LC_ALL']}", shell=True, cwd=FOLDER)
        if subprocess.run("locale decimal_point", shell=True, env=brazil, capture_output=True).stdout != b",\n":
            self.skipTest("needs the sources of the locales")
        for option, name in OUTPUTS[:-1]:  # the page tells the machine time
            for prefix, environment in ("c-", ENVIRONMENT), ("br-", brazil):
                queue.run("--format", "csv", "-D", "carga=0.25", option, prefix + name, env=environment)
            self.assertEqual((FOLDER / f"br-{name}").read_bytes(), (FOLDER / f"c-{name}").read_bytes(), name)


if __name__ == "__main__":
    unittest.main()
