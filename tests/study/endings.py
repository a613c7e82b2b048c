#!/usr/bin/env python3
"""Runs that end badly: failures, signals, full disks and closed pipes."""
import os
import pty
import resource
import signal
import unittest

from studies import ENVIRONMENT, FOLDER, QUEUE, REPORT, Program, select
from product import SANITIZED  # studies has put it on the path

queue = Program("fila", QUEUE + REPORT)
endless = Program("eterno", QUEUE + """
  se k = 3 entao
    escreva("preso");
    enquanto verdadeiro faca fimenquanto
  fimse""" + REPORT)


def interrupted(stop, *options, ignored=None):
    """The third scenario's line shows that the first two are out."""
    def dispose():
        for number in signal.SIGINT, signal.SIGHUP:
            signal.signal(number, signal.SIG_IGN if number == ignored else signal.SIG_DFL)

    with endless.start("--sweep", "k=1:3", "--format", "csv", *options, preexec_fn=dispose) as process:
        assert process.stderr.readline() == "preso\n"
        if ignored:
            process.send_signal(ignored)
        process.send_signal(stop)
        return (*process.communicate(), process.returncode)


class Signals(unittest.TestCase):
    def setUp(self):
        self.folder = FOLDER / self.id()
        self.folder.mkdir()
        self.output = self.folder / "r.csv"
        self.output.write_text("anterior")

    def test_ctrl_c_keeps_what_finished(self):
        output, errors, status = interrupted(signal.SIGINT)
        self.assertEqual((output, status), (queue.csv("--sweep", "k=1:2"), -signal.SIGINT))
        self.assertIn("2 de 3", errors)

    def assert_kept_beside(self, errors, finished):
        self.assertEqual(self.output.read_text(), "anterior")
        self.assertIn("r.csv.parcial", errors)
        self.assertEqual((self.folder / "r.csv.parcial").read_text(), finished)
        (self.folder / "r.csv.parcial").unlink()

    def test_signals_keep_them_beside_the_file(self):
        for stop in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            _, errors, status = interrupted(stop, "-o", self.output)
            self.assertEqual(status, -stop)
            self.assert_kept_beside(errors, queue.csv("--sweep", "k=1:2"))

    def test_nohup_is_honoured(self):
        self.assertEqual(interrupted(signal.SIGTERM, ignored=signal.SIGHUP)[2], -signal.SIGTERM)

    def test_a_failure_keeps_them_beside_the_file(self):
        for form in "csv", "json":
            finished = queue.run("--format", form, "--sweep", "k=1,2")[0]
            options = "--format", form, "--sweep", "k=1,2,0,3"
            self.assertEqual(queue.run(*options, status=1)[0], finished)
            self.assert_kept_beside(queue.run(*options, "-o", self.output, status=1)[1], finished)

    def test_a_failure_before_any_report_leaves_no_file(self):
        queue.run("--sweep", "k=0,1", "-o", self.output, status=1)
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["anterior"])

    @unittest.skipIf(SANITIZED, "sanitizers reserve terabytes of address space")
    def test_so_does_running_out_of_memory(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_AS, (200 << 20, 200 << 20))

        crowd = Program("multidao", """
          parametro ritmo = 0.5;
          fonte f { taxa ritmo; }
          centro c { servico 1; disciplina LIFO; }
          rota f -> c;
          defina tempo_de_simulacao 100;""" + REPORT)
        errors = crowd.run("--sweep", "ritmo=0.5,0.6,4e5", "--format", "csv", "-j", 1, "-o", self.output,
                           status=1, preexec_fn=limit)[1]
        self.assertIn("a memória acabou", errors)
        self.assert_kept_beside(errors, crowd.csv("--sweep", "ritmo=0.5,0.6"))

    def test_a_kill_leaves_the_earlier_file(self):
        interrupted(signal.SIGKILL, "-o", self.output)
        self.assertEqual(self.output.read_text(), "anterior")

    def test_a_file_too_large_leaves_the_earlier_one(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        for option in "-o", "--trace":
            errors = queue.run("--format", "csv", option, self.output, status=1, preexec_fn=limit)[1]
            self.assertIn("gravar", errors)
            self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["anterior"])


class Streams(unittest.TestCase):
    def test_a_full_disk(self):
        with open("/dev/full", "w") as full:
            self.assertIn("saída padrão", queue.run(status=1, stdout=full)[1])

    def test_a_closed_pipe_stops_an_endless_writer(self):
        talker = Program("falante", 'enquanto verdadeiro faca escreva("oi"); fimenquanto')
        with talker.start() as process:
            self.assertEqual(process.stdout.readline(), "oi\n")
            process.stdout.close()
            self.assertIn("saída padrão", process.stderr.read())
        self.assertEqual(process.returncode, 1)

    def test_progress_as_lines(self):
        environment = {**ENVIRONMENT, "ALGSIM_PROGRESS": "lines"}
        with endless.start("--sweep", "k=1:4", env=environment) as process:
            while process.stderr.readline() not in ("progresso 0.50\n", "progresso 0.75\n"):
                self.assertIsNone(process.poll())
            process.kill()

    def test_a_bar_on_a_terminal(self):
        ours, theirs = pty.openpty()
        with endless.start("-D", "k=3", stderr=theirs) as process:
            self.assertIn(b"\r[", os.read(ours, 100))
            process.kill()
        os.close(ours)
        os.close(theirs)


class Failures(unittest.TestCase):
    """Each replication has a number of its own, `sorte`, which the first run learns."""
    program = Program("sorte", QUEUE + """
      parametro falha = 2;
      parametro trava = 2;
      parametro inteiro linhas = 1;
      sorteio sorte = inteiro_aleatorio(1000, 1000000000);
      funcao fim(): real
        para i de 1 ate linhas faca escreva(sorte); fimpara
        enquanto sorte = trava faca fimenquanto
        retorne 1 div escolha(sorte = falha, 0, 1);
      fimfuncao
      resultado r = fim();
      simule;""")

    def test_what_replications_write_keeps_their_order(self):
        lucks = self.program.run("-r", 6, "-j", 1)[0].split()
        output = self.program.run("-r", 6, "-j", 4, "-D", "linhas=60000")[0]
        self.assertTrue(output.split() == [luck for luck in lucks for _ in range(60000)])

    def test_the_first_failure_wins_even_if_a_later_replication_never_ends(self):
        lucks = self.program.run("-r", 6)[0].split()
        output, errors = self.program.run("-r", 6, "-j", 4, "-D", f"falha={lucks[2]}",
                                          "-D", f"trava={lucks[3]}", status=1)
        self.assertEqual(output.split(), lucks[:3])
        self.assertRegex(errors, r"sorte\.alg:\d+: erro")

    def test_a_failed_scenario_is_named_and_keeps_those_before(self):
        output, errors = queue.run("--format", "csv", "--sweep", "k=1,0,2", status=1)
        self.assertEqual({row["k"] for row in select(output)}, {"1"})
        self.assertIn("cenário 2 (k=0)", errors)


if __name__ == "__main__":
    unittest.main()
