"""--smpl against the output of the real SMPL, and against ties worked out by hand."""
import csv
import unittest
from pathlib import Path

from harness import Program

DIGITS = {"time": 3, "util": 4, "busy_period": 3, "queue_length": 3, "release": 0, "preempt": 0,
          "queue": 0}


def queue(kendall, gap=1, service=1, end=10, more=""):
    return Program(f"modelo m {{{kendall}}}; defina tempo_entre_chegadas {gap}; {more}"
                   f"defina tempo_de_servico {service}; defina tempo_de_simulacao {end};")


def figures(program, *options):
    rows = program.rows(*options or ["--smpl"])
    return [f"{float(rows['m', '*', 'smpl_' + name]['valor']):.{digits}f}"
            for name, digits in DIGITS.items()]


class Smpl(unittest.TestCase):
    def test_every_digit_is_smpls(self):
        with open(Path(__file__).with_name("smpl.csv")) as reference:
            rows = list(csv.DictReader(reference))
        self.assertEqual(len(rows), 9)
        for row in rows:
            program = queue('"{arrivals}", "{service}", {servers}'.format(**row), row["mean_gap"],
                            row["mean_service"], row["end"])
            for options in [f"--smpl={row['stream']}"], ["--smpl", "--seed", row["stream"]]:
                self.assertEqual(figures(program, *options), [row[name] for name in DIGITS])

    def test_the_program_s_seed_is_a_stream_too(self):
        plain, seeded = queue('"M", "M", 1'), queue('"M", "M", 1', more="defina semente 2;")
        self.assertNotEqual(figures(plain), figures(plain, "--smpl=2"))
        self.assertEqual(figures(seeded), figures(plain, "--smpl=2"))
        self.assertEqual(figures(seeded, "--smpl=3"), figures(plain, "--smpl=3"))

    def test_simultaneous_events_come_in_the_order_scheduled(self):
        # The arrival at 10 was scheduled before the end at 10, so it stops the run. No request
        # ever queues, since it comes after the end of its instant.
        self.assertEqual(figures(queue('"D", "D", 1')),
                         ["10.000", "0.9000", "1.000", "0.000", "9", "0", "0"])
        # Here the end at 4 was scheduled first. The queue holds 1 from 1 to 3, and then 2.
        self.assertEqual(figures(queue('"D", "D", 1', service=2, end=4)),
                         ["4.000", "1.0000", "2.000", "1.000", "2", "0", "2"])

    def test_many_servers(self):
        self.assertEqual(figures(queue('"D", "D", 1000000', service=100000.5, end=300000))[3:],
                         ["0.000", "200000", "0", "0"])

    def test_what_smpl_lacks_is_refused(self):
        plain = queue('"M", "M", 1')
        for program, options, word in [
                (queue('"M", "E3", 1'), [], "M, D and U"),
                (queue('"M", "M", 1, 5'), [], "capacity"),
                (queue('"M", "M", infinito'), [], "servers"),
                (queue('"M", "M", 1', more="defina disciplina d 1 {LIFO};"), [], "FIFO"),
                (plain, ["--seed", "16"], "from 1 to 15"),
                (plain, ["--seed", "0"], "from 1 to 15"),
                (plain, ["--smpl=2", "--seed", "3"], "different streams"),
                (plain, ["-r", "2"], "single run"),
                (plain, ["-D", "aquecimento=1"], "single run"),
                (plain, ["-D", "tempo_de_servico=1000", "--max-present", "3"], "--max-present")]:
            result = program.run("--smpl", *options)
            self.assertIn(result.returncode, (1, 2))
            self.assertIn(word, result.stderr)
        self.assertNotEqual(plain.run("--smpl=16").returncode, 0)


unittest.main()
