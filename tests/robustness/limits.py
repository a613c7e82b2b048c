"""The limits of docs/running.md from outside, and runs with little memory or stack."""
import subprocess
import unittest

from support import ALGSIMC, FOLDER, QUEUE, REPORT, SOURCE, Program, capped, select, unsanitized

MB = 1 << 20
queue = Program("fila", QUEUE + REPORT)


class Limits(unittest.TestCase):
    def test_far_over_names_the_limit(self):
        program = Program("grande", """
          parametro centros = 1; parametro k = 1; parametro chegada = 1;
          fonte f { taxa chegada; }
          centro c[centros] { servidores k; servico 1; }
          rota f -> serie(c);
          defina tempo_de_simulacao 1000;""" + REPORT)
        for options, status, limit in (("-D centros=1e15", 1, "100000"), ("-D k=1e18", 1, "1000000"),
                                       ("-D chegada=1e4 --max-present 5000", 1, "5000"),
                                       ("--sweep k=1:1e15", 2, "1000000"),
                                       ("--sweep k=1:2000 --sweep centros=1:2000", 2, "1000000")):
            self.assertRegex(program.refusal(*options.split(), status=status), rf"\b{limit}\b")

    def test_a_model_where_nobody_arrives(self):
        self.assertEqual(queue.rows("-D", "carga=0", centro="c", metrica="clientes")[0]["valor"], "0")

    def test_many_routes_by_class_keep_their_order(self):
        """Enough routes out of one centre for them to be looked up rather than tried in turn."""
        count = 40
        sources = "".join(f"fonte f{i} {{ intervalo 1; limite 1; }} rota f{i} -> c;" for i in range(count))
        routes = "".join(f"rota c -> d[{i % 3 + 1}] para f{i}, f{i - 10};" for i in range(29, 19, -1))
        routes += "rota c -> d[4] se relogio() < 0;"
        routes += "".join(f"rota c -> d[{i % 3 + 1}] para f{i};" for i in range(10))
        program = Program("classes", sources + routes + "rota c -> d[5];"
                          "centro c { servico 1; } centro d[5] { servico 1; }" + REPORT)
        table = program.csv()
        for i in range(count):
            member = (i + 10) % 3 + 1 if 10 <= i < 20 else i % 3 + 1 if i < 30 else 5
            rows = select(table, classe=f"f{i}", metrica="clientes", valor="1")
            self.assertEqual({row["centro"] for row in rows} - {"*"}, {"c", f"d[{member}]"}, i)


@unsanitized
class LittleRoom(unittest.TestCase):
    def test_ordinary_work_fits(self):
        small = capped(AS=256 * MB, STACK=64 << 10)
        for name in "banco", "threads-e-prazos":
            program = Program("exemplo", source=SOURCE / "examples" / f"{name}.alg")
            expected = program.csv("-r", 8)
            subprocess.run([ALGSIMC, "exemplo.alg"], cwd=FOLDER, check=True, **small)
            for threads in 1, 8:
                self.assertEqual(program.run("--format", "csv", "-r", 8, "-j", threads, **small)[0], expected)

    def test_threads_leave_room_for_the_model(self):
        """About 130 MB of customers, which one thread's usual stack and arena would crowd out."""
        errors = queue.run("-D", "carga=1e6", "--max-present", "1e6", status=1, **capped(AS=400 * MB))[1]
        self.assertIn("--max-present", errors)

    def test_the_deepest_nesting_needs_a_quarter_of_the_usual_stack(self):
        Program("fundo", "inteiro x <- 1;" + "para i de 1 ate 1 faca " * 999 +
                "escreva(" + "abs(x + " * 990 + "x" + ")" * 990 + ");" + " fimpara" * 999)
        done = subprocess.run([ALGSIMC, "--run", "fundo.alg"], cwd=FOLDER, stdout=subprocess.PIPE,
                              **capped(STACK=2 * MB))
        self.assertEqual(done.stdout, b"991\n")

    def test_a_long_run_needs_no_more_memory(self):
        for engine in "auto", "events":
            queue.run("-D", "tempo_de_simulacao=1e7", "--engine", engine, "-j", 1, **capped(AS=32 * MB))

    def test_exhausted_memory_keeps_the_earlier_output(self):
        (FOLDER / "r.txt").write_text("anterior")
        greedy = Program("guloso", 'texto t <- "a"; enquanto verdadeiro faca t <- t + t; fimenquanto')
        for program, options in (greedy, ()), (queue, ("-D", "carga=1e6")):
            self.assertIn("memória", program.run("-o", "r.txt", *options, status=1, **capped(AS=64 * MB))[1])
            self.assertEqual((FOLDER / "r.txt").read_text(), "anterior")

    def test_exhausted_memory_in_the_compiler(self):
        (FOLDER / "longo.alg").write_text("algoritmo a " + "escreva(1);" * 500000 + " fimalgoritmo")
        done = subprocess.run([ALGSIMC, "longo.alg"], cwd=FOLDER, capture_output=True, text=True,
                              **capped(AS=48 * MB))
        self.assertEqual((done.returncode, (FOLDER / "longo").exists()), (1, False))
        self.assertIn("memória", done.stderr)


if __name__ == "__main__":
    unittest.main()
