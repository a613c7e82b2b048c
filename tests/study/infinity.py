#!/usr/bin/env python3
"""infinito, wherever it means "never"."""
import unittest

from studies import Program

ENDS = "ao_sair { escreva(relogio()); } } rota f -> c; "
UNTIL_3 = "escolha(relogio() < 3, 1, infinito)"


class Infinity(unittest.TestCase):
    def assert_writes(self, body, expected):
        self.assertEqual(Program("nunca", body).run("--format", "csv")[1].split()[:len(expected.split())],
                         expected.split())

    def test_arrivals_and_returns_stop(self):
        horizon = "defina tempo_de_simulacao 99; simule; escreva(c.clientes);"
        self.assert_writes("fonte f { intervalo infinito; } centro c { servico 0; " + ENDS +
                           "simule; escreva(c.clientes);", "0")
        self.assert_writes(f"fonte f {{ intervalo {UNTIL_3}; }} centro c {{ servico 0; " + ENDS + horizon, "1 2 3 3")
        self.assert_writes(f"populacao f {{ tamanho 2; pausa {UNTIL_3}; }} centro c {{ servico 1; " + ENDS + horizon,
                           "2 3 4 3")

    def test_a_server_that_is_never_repaired(self):
        self.assert_writes("fonte f { intervalo 1; limite 9; } centro c { servico 0.5; falhas 4.2; reparo infinito; " +
                           ENDS + "simule; escreva(c.incompletos);", "1.5 2.5 3.5 6")

    def test_no_quantum_and_no_horizon(self):
        self.assert_writes("fonte f { intervalo 1; limite 3; } centro c { servico 2; disciplina RR(infinito); " + ENDS +
                           "defina tempo_de_simulacao infinito; simule;", "3 5 7")

    def test_sleeping_until_woken(self):
        self.assert_writes("""
            processo p() espere(1); escreva(espere(infinito) = infinito, " ", relogio()); espere(infinito);
              escreva("nunca"); fimprocesso
            processo q() tarefa t <- ative p(); espere(5); desperte(t); fimprocesso
            ative q(); simule; escreva("fim");""", "verdadeiro 5 fim")
        errors = Program("preso", """semaforo s = 1; processo p() adquira(s); espere(infinito); fimprocesso
            ative p(); ative p(); simule;""").refusal(status=1)
        self.assertIn("p #1 tem s e espera por desperte, em espere", errors)


if __name__ == "__main__":
    unittest.main()
