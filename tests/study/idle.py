#!/usr/bin/env python3
"""What a program says to no effect is pointed out."""
import subprocess
import unittest

from studies import ENVIRONMENT, FOLDER, Program
from product import ALGSIMC

PROCESS = 'processo p() escreva("rodou"); fimprocesso defina tempo_de_simulacao 1;'


class Idle(unittest.TestCase):
    def test_an_activation_that_no_simulation_follows(self):
        self.assertEqual(Program("antes", PROCESS + "ative p(); simule;").run(), ("rodou\n", ""))
        output, errors = Program("depois", PROCESS + "simule; ative p();").run()
        self.assertNotIn("rodou", output)
        self.assertIn("'p' não rodou", errors)

    def test_a_simulation_after_the_activations_were_used(self):
        errors = Program("laco", """centro c { } processo p() visite(c, 1); fimprocesso
            ative p(); simule; simule;""").refusal(status=1)
        self.assertIn("vale só para o simule seguinte", errors)

    def test_a_route_for_a_class_that_never_comes(self):
        for name, count in ("f", 0), ("g", 1):
            (FOLDER / "rota.alg").write_text(f"""algoritmo rota
                fonte f {{ taxa 1; }} fonte g {{ taxa 1; }}
                centro a {{ servico 0.1; }} centro b {{ servico 0.1; }}
                rota f -> a; rota g -> b; rota a -> b para {name};
                defina tempo_de_simulacao 1; simule; fimalgoritmo""")
            done = subprocess.run([ALGSIMC, "-S", "rota.alg"], cwd=FOLDER, env=ENVIRONMENT,
                                  capture_output=True, encoding="utf-8", check=True)
            self.assertEqual(done.stderr.count("chega à origem desta rota"), count)


if __name__ == "__main__":
    unittest.main()
