#!/usr/bin/env python3
"""What a program says to no effect is pointed out."""
import subprocess
import unittest

from studies import ENVIRONMENT, FOLDER, Program
from product import ALGSIMC

PROCESS = 'processo p() escreva("rodou"); fimprocesso defina tempo_de_simulacao 1;'


def warnings_of(body):
    (FOLDER / "ocioso.alg").write_text(f"algoritmo ocioso {body} simule; fimalgoritmo")
    return subprocess.run([ALGSIMC, "-S", "ocioso.alg"], cwd=FOLDER, env=ENVIRONMENT,
                          capture_output=True, encoding="utf-8", check=True).stderr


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
            warnings = warnings_of(f"""fonte f {{ taxa 1; }} fonte g {{ taxa 1; }}
                centro a {{ servico 0.1; }} centro b {{ servico 0.1; }}
                rota f -> a; rota g -> b; rota a -> b para {name}; defina tempo_de_simulacao 1;""")
            self.assertEqual(warnings.count("chega à origem desta rota"), count)

    def test_a_service_that_no_visit_uses(self):
        for duration, count in ("", 0), (", 2", 1):
            warnings = warnings_of(f"centro c {{ servico 1; }} processo p() visite(c{duration}); fimprocesso ative p();")
            self.assertEqual(warnings.count("nunca é usado"), count)

    def test_more_values_than_the_program_reads(self):
        body = "parametro inteiro n = 2; parametro v[] = [1, 2]; para i de 1 ate %s faca escreva(v[i]); fimpara"
        counted = Program("contado", body % "n")
        self.assertIn("v recebeu 3 valores", counted.run("-D", "v=4,5,6")[1])
        self.assertEqual(counted.run("-D", "v=4,5,6", "-D", "n=3"), ("4\n5\n6\n", ""))
        self.assertEqual(Program("medido", body % "tamanho(v)").run("-D", "v=4,5,6"), ("4\n5\n6\n", ""))


if __name__ == "__main__":
    unittest.main()
