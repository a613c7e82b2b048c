"""Seeded random programs that share state, held to invariants."""
import random
import unittest

from harness import CompilerTest

# Tokens only move, by every means at once, while tasks are cancelled at random.
TOKENS = """
registro Ficha texto nome; lista de inteiro marcas; fimregistro
canal c[2]: Ficha capacidade {capacity};
semaforo s = {units};
centro k {{ servidores 2; }}
lista de Ficha monte[2];
inteiro feitos;
monitor m
  condicao vez;
  procedimento usa(logico dorme)
    se dorme entao aguarde(vez, 2); senao sinalize(vez); fimse
    se m.ocupados <> 1 entao escreva("monitor"); fimse
    espere(exponencial(0.1));
  fimprocedimento
fimmonitor
ator Eco()
  logico ocupado;
  funcao eco(Ficha f): Ficha
    se ocupado entao escreva("ator"); fimse
    ocupado <- verdadeiro; espere(exponencial(0.2)); ocupado <- falso;
    retorne f;
  fimfuncao
fimator
Eco eco <- ative Eco();
funcao total(): inteiro
  retorne tamanho(monte[1]) + tamanho(monte[2]) + c[1].na_fila + c[2].na_fila;
fimfuncao
funcao tira(inteiro i): Ficha
  atomico exija(tamanho(monte[i]) > 0); retorne retire(monte[i]); ou_entao retorne receba(c[i]); fimatomico
fimfuncao
procedimento poe(inteiro i, Ficha f, inteiro limite)
  f.marcas <- [i];
  atomico envie(c[i], f); ou_entao insira(monte[i], f, 1); exija(tamanho(monte[i]) <= limite); fimatomico
fimprocedimento
processo trabalha(inteiro i, inteiro j)
{steps}
  feitos <- feitos + 1;
fimprocesso
processo chefe()
  lista de tarefa t;
  para vez de 1 ate {turns} faca
    insira(t, ative trabalha(inteiro_aleatorio(1, 2), inteiro_aleatorio(1, 2)));
    espere(inteiro_aleatorio(0, 2) / 4);
    se tamanho(t) > 8 entao cancele(retire(t, inteiro_aleatorio(1, 9))); fimse
    se total() <> 6 entao escreva("fichas"); fimse
  fimpara
  enquanto tamanho(t) > 0 faca cancele(retire(t)); fimenquanto
  espere(50);
  escreva(total(), " ", s.valor, " ", k.presentes + m.presentes + Eco.presentes, " ", feitos > 0);
fimprocesso
para i de 1 ate 6 faca insira(monte[i mod 2 + 1], Ficha("f" + "g")); fimpara
ative chefe();
simule;
"""
STEPS = ["atomico poe(j, tira(i), 3); fimatomico",
         "atomico adquira(s); poe(i, tira(j), 9); fimatomico espere(exponencial(0.3)); sinalize(s);",
         "adquira(s); espere(0.25); sinalize(s);",
         "requisite(k); espere(exponencial(0.3)); libere(k);",
         "visite(k, 0.5);",
         "m.usa(i = 1);",
         'eco.eco(Ficha("a" + "b", [i, j]));',
         "aguarde(tamanho(monte[i]) > 1, 1);"]


def tokens(seed, turns):
    chance = random.Random(seed)
    units = chance.randint(1, 3)
    steps = "\n".join(chance.choices(STEPS, k=chance.randint(2, 5)))
    return TOKENS.format(capacity=chance.randint(0, 2), units=units, steps=steps, turns=turns), units


class Objects(CompilerTest):
    def test_nothing_is_lost_or_left_held(self):
        for seed in range(25):
            with self.subTest(seed=seed):
                program, units = tokens(seed, 2000)
                self.write(program)
                self.assertEqual(self.algsimc("--run", "p.alg").stdout, f"6 {units} 0 verdadeiro\n")


if __name__ == "__main__":
    unittest.main()
