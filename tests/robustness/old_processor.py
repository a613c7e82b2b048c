"""On the first x86-64 processors, with nothing past SSE2, algSim writes the same bytes."""
import shutil
import subprocess
import sys
import unittest

from support import ALGSIMC, ENVIRONMENT, FOLDER, REPORT, SANITIZED, SOURCE, Program

OLD = ["qemu-x86_64", "-cpu", "qemu64,-sse3,-cx16,-lahf-lm"]
# The C library's own log, exp and pow may differ in the last bit where they can use FMA.
SAME_LIBM = {**ENVIRONMENT, "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-FMA,-FMA4,-AVX2"}
(FOLDER / "d.csv").write_text("x\n0.5\n1.5\n")
DISTRIBUTIONS = ["exponencial(1)", "constante(1)", "uniforme(0, 2)", "triangular(0, 1, 2)", "erlang(3, 1)",
                 "gama(1, 2)", "hiperexponencial(1, 2)", "lognormal(1, 1)", "normal(1, 0.2)",
                 "normal_truncada(1, 1, 0, 2)", "weibull(2, 1)", "pareto(3, 0.5)", "inteiro_aleatorio(0, 2)",
                 "poisson(1)", "geometrica(1.5)", "discreta([1, 2], [0.5, 0.5])", "sequencia([1, 2])",
                 'empirica("d.csv", "x")']


class OldProcessor(unittest.TestCase):
    def assert_same(self, *command):
        new, old = (subprocess.run([*emulator, *command], cwd=FOLDER, env=SAME_LIBM, check=True,
                                   stdout=subprocess.PIPE).stdout for emulator in ([], OLD))
        self.assertEqual(old, new)
        self.assertGreater(len(new), 500)

    def test_the_compiler(self):
        self.assert_same(ALGSIMC, "-S", "-o", "-", SOURCE / "examples" / "estoque.alg")

    def test_every_distribution_on_both_engines(self):
        centres = [f"centro c{i} {{ servidores {1 + i % 5}; servico {law}; }}" for i, law in enumerate(DISTRIBUTIONS)]
        route = "".join(f" -> c{i}" for i in range(len(centres)))
        program = Program("leis", f"fonte f {{ taxa 0.5; }} {' '.join(centres)} rota f{route};"
                          "defina tempo_de_simulacao 3000;" + REPORT)
        for engine in "auto", "events":
            self.assert_same(program.path, "--format", "csv", "-r", "3", "--engine", engine)

    def test_arithmetic_and_draws_in_the_program(self):
        draws = "".join(f"x <- 9 * {law}; escreva(piso(x), teto(x), arredonde(x), bernoulli(0.5), x);"
                        for law in DISTRIBUTIONS)
        self.assert_same(Program("contas", f"real x; para i de 1 ate 5 faca {draws} fimpara").path)

    def test_processes_and_feedback(self):
        for name in "threads-e-prazos", "servidor-central":
            program = Program("exemplo", source=SOURCE / "examples" / f"{name}.alg")
            self.assert_same(program.path, "--format", "json", "-r", "2", "-D", "tempo_de_simulacao=20000")


if __name__ == "__main__":
    if SANITIZED or not shutil.which(OLD[0]):
        sys.exit(77)
    unittest.main()
