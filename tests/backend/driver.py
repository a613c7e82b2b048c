"""algsimc as a command: its options, its statuses, and what it leaves on the disk."""
import os
import resource
import shutil
import signal
import subprocess
import unittest

from harness import ALGSIMC, CompilerTest

PROGRAM = """funcao dobro(inteiro n): inteiro
  inteiro r <- 2 * n;
  retorne r;
fimfuncao
real v[2] <- [1.5, 4];
para i de 21 ate 21 faca
  escreva(dobro(i));
fimpara"""


def heed_signals():
    for number in signal.SIGINT, signal.SIGHUP:
        signal.signal(number, signal.SIG_DFL)


class Driver(CompilerTest):
    def setUp(self):
        super().setUp()
        self.write(PROGRAM)

    def assert_keeps_earlier_output(self, word, **options):
        (self.folder / "p").write_text("\x7fELF earlier")
        before = self.files()
        self.assertIn(word, self.algsimc("p.alg", status=1, **options).stderr)
        self.assertEqual((self.folder / "p").read_text(), "\x7fELF earlier")
        self.assertEqual(self.files(), before)

    def test_each_goal_writes_its_own_file(self):
        for option in ("--check", "--dump=ir", "--run"):
            self.algsimc(option, "p.alg")
        self.assertEqual(self.files(), ["p.alg"])
        for option in ("-S", "-c", "-v"):
            self.algsimc(option, "p.alg")
        self.assertEqual(self.files(), ["p", "p.alg", "p.o", "p.s"])
        self.assertEqual(self.call("./p").stdout, "42\n")
        self.assertIn("escreva(dobro(i));", (self.folder / "p.s").read_text())

    def test_optimiser_inlines_and_folds(self):
        self.write(PROGRAM + "\nescreva(dobro(617));")
        self.assertIn("call @dobro", self.algsimc("-O0", "--dump=ir", "p.alg").stdout)
        optimised = self.algsimc("--dump=ir", "p.alg").stdout
        self.assertNotIn("@dobro", optimised)
        self.assertIn("1234", optimised)
        self.assertIn("=== hoist ===", self.algsimc("--dump=all", "p.alg").stdout)

    def test_wrong_usage(self):
        for arguments in ([], ["p.alg", "q.alg"], ["p.alg", "-o"], ["-O3", "p.alg"], ["-x", "p.alg"],
                          ["--dump=x", "p.alg"], ["-S", "-c", "p.alg"], ["p.alg", "--", "-r", "2"],
                          ["--lang", "fr", "p.alg"]):
            self.assertIn("algsimc: erro: ", self.algsimc(*arguments, status=2).stderr)
        self.assertIn("unknown option", self.algsimc("-x", "--lang", "en", status=2).stderr)
        self.assertIn("q.alg", self.algsimc("q.alg", status=1).stderr)
        self.assertEqual(self.files(), ["p.alg"])

    def test_sources_are_never_overwritten(self):
        text = (self.folder / "p.alg").read_text()
        (self.folder / "soft").symlink_to("p.alg")
        os.link(self.folder / "p.alg", self.folder / "hard")
        for arguments in (["p.alg", "-o", "./p.alg"], ["p.alg", "-o", "soft"],
                          ["p.alg", "-o", "hard"], ["hard"]):
            self.algsimc(*arguments, status=2)
        self.assertEqual((self.folder / "hard").read_text(), text)

    def test_a_default_name_spares_what_the_compiler_did_not_write(self):
        for options, name in ([], "p"), (["-c"], "p.o"), (["-S"], "p.s"):
            (self.folder / name).write_text("# mine\n")
            self.assertIn(f"'{name}' apagaria", self.algsimc(*options, "p.alg", status=2).stderr)
            self.assertEqual((self.folder / name).read_text(), "# mine\n")
            self.algsimc(*options, "p.alg", "-o", name)
            self.algsimc(*options, "p.alg")
        self.assertEqual(self.call("./p").stdout, "42\n")

    def test_the_mode_is_kept_and_the_bytes_repeat(self):
        self.algsimc("p.alg")
        first = (self.folder / "p").read_bytes()
        (self.folder / "p").chmod(0o710)
        self.algsimc("p.alg")
        self.assertEqual((self.folder / "p").stat().st_mode & 0o777, 0o710)
        self.assertTrue((self.folder / "p").read_bytes() == first)

    def test_temporary_files_go_to_tmpdir(self):
        (self.folder / "-t p").mkdir()
        environment = {**os.environ, "TMPDIR": "-t p"}
        done = self.algsimc("-v", "--run", "p.alg", env=environment)
        self.assertEqual(done.stdout, "42\n")
        self.assertRegex(done.stderr, "as .*-t p/.*\nld .*-t p/")
        self.assertNotIn("/proc", done.stderr)
        (self.folder / "-t p").rmdir()
        self.assert_keeps_earlier_output("'-t p' (TMPDIR)", env=environment)

    @unittest.skipUnless(shutil.which("ld.lld"), "needs LLD")
    def test_ld_may_be_lld(self):
        (self.folder / "ld").symlink_to(shutil.which("ld.lld"))
        self.algsimc("p.alg", env={**os.environ, "PATH": f"{self.folder}:{os.environ['PATH']}"})
        self.assertIn("LLD", self.call("readelf", "-p", ".comment", "p").stdout)
        self.assertEqual(self.call("./p").stdout, "42\n")

    def test_odd_names_and_text_stay_data(self):
        name = '-a ção "x"\n.error #.alg'
        self.write('escreva("\\"\\n.error \\\\"); // \f.error \x00 /*', name)
        self.algsimc("-g", "-o", "-saída 1", "--", name)
        self.assertEqual(self.call("./-saída 1").stdout, '"\n.error \\\n')
        self.algsimc("-S", "-o", "p.s", "--", name)
        self.assertEqual(self.call("as", "p.s", "-o", "p.o").returncode, 0)

    def test_compiler_works_alone_anywhere(self):
        shutil.copy(ALGSIMC, self.folder / "moved")
        self.assertEqual(self.call("./moved", "--run", "p.alg").stdout, "42\n")

    def test_only_the_c_library_is_shared(self):
        self.algsimc("p.alg")
        needed = [line for line in self.call("readelf", "-d", "p").stdout.splitlines()
                  if "NEEDED" in line and "san.so" not in line]
        self.assertEqual([line.split("[")[1] for line in needed], ["libm.so.6]", "libc.so.6]"])

    def test_error_in_the_program(self):
        self.write("escreva(x);")
        self.assert_keeps_earlier_output("p.alg:2:")

    def test_the_system_s_reasons_follow_the_language(self):
        for language, reason in ("pt", "não existe"), ("en", "No such file"):
            self.assertIn(reason, self.algsimc("--lang", language, "nada.alg", status=1).stderr)

    def test_missing_tools(self):
        self.assert_keeps_earlier_output("'as'", env={**os.environ, "PATH": str(self.folder)})
        (self.folder / "as").symlink_to(shutil.which("as"))
        self.assert_keeps_earlier_output("'ld'", env={**os.environ, "PATH": str(self.folder)})

    def test_no_room(self):
        self.assert_keeps_earlier_output(
            "erro", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50000, 50000)))
        self.assertIn("/dev/full", self.algsimc("p.alg", "-o", "/dev/full", status=1).stderr)

    def test_closed_pipe(self):
        reading, writing = os.pipe()
        os.close(reading)
        self.assertIn("erro", self.algsimc("--dump=ir", "p.alg", status=1, stdout=writing).stderr)
        os.close(writing)

    def test_signals_leave_nothing(self):
        """This linker signals the compiler that started it."""
        for name, status in (("INT", -signal.SIGINT), ("HUP", -signal.SIGHUP), ("KILL", -signal.SIGKILL)):
            (self.folder / "ld").write_text(f"#!/bin/sh\nkill -{name} $PPID\n")
            (self.folder / "ld").chmod(0o755)
            self.algsimc("p.alg", status=status, preexec_fn=heed_signals,
                         env={**os.environ, "PATH": f"{self.folder}:{os.environ['PATH']}", "TMPDIR": "."})
            self.assertEqual(self.files(), ["ld", "p.alg"])

    def test_many_at_once(self):
        compilers = [subprocess.Popen([ALGSIMC, "p.alg"], cwd=self.folder) for _ in range(6)]
        self.assertEqual([compiler.wait() for compiler in compilers], [0] * 6)
        self.assertEqual(self.files(), ["p", "p.alg"])
        self.assertEqual(self.call("./p").stdout, "42\n")

    @unittest.skipUnless(shutil.which("gdb"), "needs gdb")
    def test_gdb_follows_the_source(self):
        self.algsimc("-g", "p.alg")
        commands = ["break p.alg:8", "run", "step", "backtrace", "next", "print r", "up", "print v", "print i"]
        session = self.call("gdb", "-nx", "-batch", *(f"-ex={c}" for c in commands), "./p")
        if "ptrace" in session.stderr:
            self.skipTest("tracing is not allowed here")
        self.assertRegex(session.stdout, r"#0  dobro \(n=21\) at p.alg:3\n#1 .* teste \(\) at p.alg:8")
        self.assertRegex(session.stdout, r"4\s+retorne r;\n\$1 = 42")
        self.assertIn("$2 = {1.5, 4}\n$3 = 21", session.stdout)

    @unittest.skipUnless(shutil.which("gdb"), "needs gdb")
    def test_gdb_prints_records_and_lists(self):
        self.write("registro Ponto inteiro x; real y; fimregistro\n"
                   "registro Rota Ponto inicio; lista de inteiro paradas; real v[2]; fimregistro\n"
                   "Rota r <- Rota(Ponto(3, 0.5), [4, 5], [1.5, 2]); lista de Ponto l <- [r.inicio];\n"
                   "escreva(r.inicio.x);")
        self.algsimc("-g", "-O0", "p.alg")
        commands = ["break p.alg:5", "run", "print r.inicio.y", "print *r.paradas", "print *r.v", "print *l[1]"]
        session = self.call("gdb", "-nx", "-batch", *(f"-ex={c}" for c in commands), "./p")
        if "ptrace" in session.stderr:
            self.skipTest("tracing is not allowed here")
        self.assertIn("$1 = 0.5\n$2 = {4, 5}\n$3 = {1.5, 2}\n$4 = {x = 3, y = 0.5}", session.stdout)


if __name__ == "__main__":
    unittest.main()
