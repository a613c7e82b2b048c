"""Seeded random models, each written in two ways that must agree."""
import math
import random
import statistics
import subprocess
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from product import ScratchTest, compile_program, rows_by_metric

LEAVES = [("exponencial(2)", lambda r: r.expovariate(0.5)),
          ("uniforme(1, 3)", lambda r: r.uniform(1, 3)),
          ("inteiro_aleatorio(0, 3)", lambda r: r.randint(0, 3)),
          ("abs(normal(1, 2))", lambda r: abs(r.gauss(1, 2))),
          ("1.5", lambda r: 1.5)]
FORMS = [("({} + {})", lambda a, b, c: a + b),
         ("({} * {})", lambda a, b, c: a * b),
         ("({} / (1 + {}))", lambda a, b, c: a / (1 + b)),
         ("maximo(0, {} - {})", lambda a, b, c: max(0, a - b)),
         ("minimo({}, {}, {})", min),
         ("arredonde({})", lambda a, b, c: math.floor(a + 0.5)),
         ("raiz({})", lambda a, b, c: math.sqrt(a)),
         ("escolha({} >= 1.5, {}, {})", lambda a, b, c: b if a >= 1.5 else c),
         ("escolha({} <> 1.5 e {} > 2, {}, 1)", lambda a, b, c: c if a != 1.5 and b > 2 else 1),
         ("escolha({} = 0 ou {} <= 1.5, {}, 0)", lambda a, b, c: c if a == 0 or b <= 1.5 else 0)]


def random_expression(rng, depth):
    """Its text, and a Python function that samples it. It is never negative."""
    if not depth:
        return rng.choice(LEAVES)
    form, combine = rng.choice(FORMS)
    texts, samplers = zip(*(random_expression(rng, rng.randrange(depth)) for _ in range(3)))
    return form.format(*texts), lambda r: combine(*(sample(r) for sample in samplers))


class Equivalences(ScratchTest):
    def rows(self, model):
        compile_program(self.folder, f"algoritmo m\n{model}\nsimule; imprimeRelatorio();\nfimalgoritmo")
        done = subprocess.run(["./sim", "--format", "csv"], cwd=self.folder, capture_output=True,
                              encoding="utf-8", timeout=60)
        self.assertEqual(done.returncode, 0, model + done.stderr)
        return rows_by_metric(done.stdout)

    def test_described_expressions_have_the_mean_that_python_finds(self):
        rng, count = random.Random(1), 10000
        expressions = [random_expression(rng, 3) for _ in range(40)]
        rows = self.rows("\n".join(f"fonte f{i} {{ intervalo 1; limite {count}; }} rota f{i} -> c{i};"
                                   f"centro c{i} {{ servidores infinito; servico {text}; }}"
                                   for i, (text, _) in enumerate(expressions)))
        for i, (text, sample) in enumerate(expressions):
            samples = [sample(rng) for _ in range(count)]
            margin = 5 * statistics.pstdev(samples) * math.sqrt(2 / count) + 1e-6
            self.assertAlmostEqual(float(rows[f"c{i}", "*", "servico_medio"]["valor"]),
                                   statistics.fmean(samples), delta=margin, msg=text)

    def test_servers_that_follow_a_variable_act_as_shifts(self):
        rng = random.Random(2)
        for discipline in ("FIFO", "LIFO", "SRPT", "PS", "RR(0.4)"):
            # The largest shift comes first, so that every server's failures start at 0.
            counts = [4] + [rng.randrange(5) for _ in range(4)]
            failures = rng.choice(["", "falhas exponencial(30); reparo exponencial(2);"])
            model = f"""inteiro n <- 4, turnos[] <- {counts};
                fonte f {{ taxa 1; }} rota f -> c; defina tempo_de_simulacao 2000;
                centro c {{ servico exponencial(1); disciplina {discipline}; {failures} servidores %s; }}
                processo gerente() para i de 1 ate 1000 faca espere(7); n <- turnos[i mod 5 + 1]; fimpara
                fimprocesso ative gerente();"""
            followed = self.rows(model % "n")
            for servers in ("por_periodo(7, turnos)", "por_periodo(7, [4 + 0 * n, %d, %d, %d, %d])" % tuple(counts[1:])):
                shifts = self.rows(model % servers)
                for metric in ("espera_media", "utilizacao", "fila_media"):
                    self.assertAlmostEqual(float(followed["c", "*", metric]["valor"]),
                                           float(shifts["c", "*", metric]["valor"]), 6, model)

    def test_a_new_declaration_changes_no_other_draw(self):
        model = """funcao trabalho(): real retorne exponencial(0.5); fimfuncao
            sorteio fator = uniforme(0.9, 1.1);
            fonte f { taxa 1; atributo x = relogio() * 0 + uniforme(0, 0.2); }
            centro c[2] { servico fator * trabalho() + cliente.x; }
            processo p() espere(exponencial(1)); fimprocesso
            rota f -> p -> c[inteiro_aleatorio(1, 2)]; defina tempo_de_simulacao 500;"""
        added = """funcao outra(): real retorne uniforme(0, 1); fimfuncao sorteio antes = outra();
            fonte g { intervalo outra(); } centro d { servico outra() / 2; } rota g -> d;"""
        alone, beside = self.rows(model), self.rows(added + model)
        for key in (("c[1]", "*", "resposta_media"), ("c[2]", "*", "resposta_media")):
            self.assertEqual(alone[key]["valor"], beside[key]["valor"])
        self.assertNotEqual(alone["c[1]", "*", "servico_medio"]["valor"], alone["c[2]", "*", "servico_medio"]["valor"])


unittest.main()
