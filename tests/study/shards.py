#!/usr/bin/env python3
"""The same bytes from any number of threads or shards, and the refusals of --shard and --merge."""
import random
import unittest
from pathlib import Path

from studies import FOLDER, QUEUE, REPORT, Program, select

queue = Program("fila", QUEUE + REPORT)
rich = Program("rico", """
  parametro carga = 0.5;
  inteiro k <- 1, vistos;
  sorteio dia = uniforme(0.9, 1.1);
  medida folga;
  resultado custo = k + a.fila_media;
  fonte f { taxa carga * dia; }
  fonte g { taxa 0.1; prioridade 1; }
  centro a {
    servidores k; servico exponencial(1); disciplina PRIORIDADE;
    ao_sair {
      vistos <- vistos + 1;
      observe(folga, 2 - (relogio() - cliente.entrada));
      se vistos = 3 entao escreva("terceiro em ", relogio()); fimse
    }
  }
  rota f, g -> a;
  defina tempo_de_simulacao 30;
  escreva("início");
  simule; imprimeRelatorio();
  k <- 2;
  simule; imprimeRelatorio(); imprimeEstados();
  escreva(a.utilizacao);""")


def make_shards(program, count, *options):
    names = [f"{i}.fatia" for i in range(1, count + 1)]
    for i, name in enumerate(names, 1):
        program.run(*options, "--shard", f"{i}/{count}", "-o", name, "-j", i)
    return names


def with_checksum(body):
    checksum = 0xcbf29ce484222325
    for byte in body:
        checksum = (checksum ^ byte) * 0x100000001b3 % 2 ** 64
    return bytes(body) + checksum.to_bytes(8, "little")


class SameBytes(unittest.TestCase):
    def test_threads_and_shards(self):
        for program, count, options in [
                (queue, 3, "-r 2500 --format csv"),
                (queue, 4, "-r 2 --format json --seed 9"),
                (queue, 2, "--sweep k=1:3 -D tempo_de_simulacao=2e4 --format csv --compare"),
                (queue, 2, "-r 7 --per-replication --states"),
                (queue, 3, "-r 5 -D aquecimento=automatico --format csv"),
                (rich, 3, "-r 1100 --sweep carga=0.3,0.6 --format csv")]:
            with self.subTest(options):
                unshared = program.run(*options.split(), "-j", 1)
                self.assertEqual(program.run(*options.split(), "-j", 5), unshared)
                names = make_shards(program, count, *options.split())
                self.assertEqual(program.run("--merge", *reversed(names)), unshared)

    def test_the_merge_needs_no_file_of_scenarios_and_may_change_the_format(self):
        (FOLDER / "c.csv").write_text("carga,k\n0.3,1\n,2\n")
        options = "--scenarios", "c.csv", "--sweep", "semente=4,5", "-r", 6
        unshared = queue.csv(*options)
        names = make_shards(queue, 2, *options)
        self.assertEqual(queue.csv(*options, "--merge", *names), unshared)
        (FOLDER / "c.csv").unlink()
        self.assertEqual(queue.csv("--merge", *names), unshared)


class Stored(unittest.TestCase):
    def test_shards_of_format_1_still_open(self):
        """Arrivals at 1 to 4. With services of 1.5 they wait 0, 0.5, 1 and 1.5, and the last leaves
        at 7."""
        stored = Path(__file__).resolve().parent / "format-1"
        program = Program("guardado", source=stored / "guardado.alg")
        output, written = program.run("--merge", stored / "2.fatia", stored / "1.fatia")
        self.assertEqual(written.split(), ["1.5", "2.5", "3.5", "4.5"] * 3 + ["2.5", "4", "5.5", "7"] * 3)
        for name, metric, value in [("c", "espera_media", 0.75), ("c", "utilizacao", 6 / 7),
                                    ("c", "estado_0", 1 / 7), ("c", "resposta_p50", 2),
                                    ("saldo", "media", 0.75), ("saldo", "minimo", -1.5)]:
            row, = select(output, dura="1.5", replicacoes="3", centro=name, metrica=metric)
            self.assertAlmostEqual(float(row["valor"]), value, places=8)

    def test_format_1_of_a_model_with_periods(self):
        """Arrivals at 1 to 4 are served from 3, 3.5, 4 and 4.5."""
        stored = Path(__file__).resolve().parent / "format-1"
        program = Program("turnos", source=stored / "turnos.alg")
        output, _ = program.run("--merge", stored / "turnos.fatia")
        self.assertEqual(select(output, centro="c", metrica="espera_media")[0]["valor"], "1.25")
        output, _ = program.run("--merge", stored / "turnos.fatia", "--periods")
        self.assertEqual({row["valor"] for row in select(output, centro="c", metrica="espera_media")
                          if row["periodo"]} - {""}, set())

    def test_what_format_1_lacks_has_no_value(self):
        stored = Path(__file__).resolve().parent / "format-1"
        output, _ = Program("semaforo", source=stored / "semaforo.alg").run("--merge", stored / "semaforo.fatia")
        self.assertEqual(select(output, centro="*", classe="*", metrica="resposta_media")[0]["valor"], "3")
        self.assertEqual({row["valor"] for row in select(output, centro="s")}, {""})


class Refusals(unittest.TestCase):
    def setUp(self):
        self.first, self.second = make_shards(queue, 2, "-r", 4)

    def refusal(self, *names):
        errors = queue.refusal("-o", "nunca", "--merge", *names, status=1)
        self.assertFalse((FOLDER / "nunca").exists())
        return errors

    def test_missing_repeated_and_foreign(self):
        self.assertIn("falta a fatia 2/2", self.refusal(self.first))
        self.assertIn("repetida", self.refusal(self.first, self.second, self.first))
        self.assertIn("ausente", self.refusal(self.first, "ausente"))
        self.assertIn("não é uma fatia", self.refusal(self.first, "fila.alg"))
        self.assertIn("outras opções", self.refusal(self.first, self.second, "-r", 5))
        queue.run("-r", 4, "--seed", 2, "--shard", "2/2", "-o", "outra")
        self.assertIn("opções diferentes", self.refusal(self.first, "outra"))
        rich.run("-r", 4, "--shard", "2/2", "-o", "outra")
        self.assertIn("outro programa", self.refusal(self.first, "outra"))

    def test_damage(self):
        whole, chance = (FOLDER / self.second).read_bytes(), random.Random(1)
        for _ in range(30):
            at = chance.randrange(len(whole))
            for damaged in whole[:at], whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1:]:
                (FOLDER / "ruim").write_bytes(damaged)
                self.assertIn("ruim", self.refusal(self.first, "ruim"))

    def test_nonsense_under_a_good_checksum_is_no_crash(self):
        name, = make_shards(rich, 1, "-r", 2, "--sweep", "carga=0.1,0.2")
        body, chance = (FOLDER / name).read_bytes()[:-8], random.Random(2)
        for _ in range(150):
            changed = bytearray(body)
            for _ in range(chance.randint(1, 4)):
                changed[chance.randrange(chance.choice([150, len(body)]))] = chance.randrange(256)
            (FOLDER / "ruim").write_bytes(with_checksum(changed))
            with rich.start("--merge", "ruim", errors="replace") as process:
                errors = process.communicate()[1]
            self.assertIn(process.returncode, (0, 1, 2))
            self.assertNotIn("Sanitizer", errors)

    def test_what_depends_on_whole_results(self):
        shard = "--shard", "1/2", "-o", "nunca"
        self.assertIn("precisao", queue.refusal(*shard, "-D", "precisao=0.1", status=1))
        reader = Program("leitor", QUEUE + "simule; escreva(c.vazao); simule;")
        self.assertIn("leitor.alg:", reader.refusal(*shard, "-r", 4, status=1))
        self.assertFalse((FOLDER / "nunca").exists())

    def test_changed_data(self):
        (FOLDER / "d.csv").write_text("t\n1\n2\n")
        measured = Program("medido", """
          fonte f { taxa 0.2; } centro c { servico empirica("d.csv", "t"); } rota f -> c;
          defina tempo_de_simulacao 50;""" + REPORT)
        names = make_shards(measured, 2, "-r", 4)
        (FOLDER / "d.csv").write_text("t\n1\n3\n")
        self.assertIn("dados", measured.refusal("--merge", *names, status=1))


if __name__ == "__main__":
    unittest.main()
