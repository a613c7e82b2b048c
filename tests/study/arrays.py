#!/usr/bin/env python3
"""Arrays of parameters from the command line, and logs replayed against a count in whole seconds."""
import datetime
import heapq
import random
import unittest

from studies import FOLDER, Program

lists = Program("listas", """
  parametro carga[] = [0.1, 0.2];
  fonte tipo[tamanho(carga)] { taxa carga[indice]; }
  centro c { servico exponencial(1); }
  rota tipo -> c;
  defina tempo_de_simulacao 200;
  para i de 1 ate tamanho(carga) faca escreva(carga[i]); fimpara
  simule; imprimeRelatorio();""")

replay = Program("reprise", """
  parametro inteiro k = 1;
  parametro vagas = infinito;
  constante log = "reprise.csv";
  fonte f { instantes traco(log, "chegada"); }
  centro c { servidores k; capacidade vagas; servico traco(log, "duracao"); }
  centro d { servidores k; capacidade vagas; servico traco(log, "fim") - traco(log, "chegada"); }
  parametro logico subtrai = falso;
  rota f -> d se subtrai;
  rota f -> c;
  simule;
  se subtrai entao escreva(d.perdidos, " ", d.prob_espera, " ", d.espera_media * 60);
  senao escreva(c.perdidos, " ", c.prob_espera, " ", c.espera_media * 60); fimse""")


def by_hand(calls, servers, room):
    """The lost, the share that waits and the mean wait of a FIFO queue."""
    free, ends, waits = [0] * servers, [], []
    for arrival, duration in sorted(calls, key=lambda call: call[0]):
        ends = [end for end in ends if end > arrival]
        if len(ends) < room:
            start = max(arrival, free[0])
            heapq.heapreplace(free, start + duration)
            ends.append(start + duration)
            waits.append(start - arrival)
    return len(calls) - len(waits), sum(map(bool, waits)) / len(waits), sum(waits) / len(waits)


class Parameters(unittest.TestCase):
    def test_every_spelling_gives_the_numbers(self):
        draw = random.Random(1)
        for form in ("{}", "[{}]"):
            for separator in (",", ", ", ";", " "):
                numbers = [draw.randint(1, 9) / 100 for _ in range(draw.randint(2, 6))]
                text = form.format(separator.join(map(str, numbers)))
                lines = lists.run("-D", "carga[2]=0.125", "-D", f"carga={text}")[0].splitlines()
                numbers[1] = 0.125
                self.assertEqual([float(line) for line in lines[:len(numbers)]], numbers)

    def test_shards_merge_to_the_whole_study(self):
        (FOLDER / "elementos.csv").write_text("carga[2]\n0.1\n0.3\n")
        study = ("--scenarios", "elementos.csv", "--sweep", "carga=[0.1,0.2],[0.2,0.1,0.1]",
                 "-r", 4, "--format", "csv")
        for i in (1, 2):
            lists.run(*study, "--shard", f"{i}/2", "-o", f"{i}.parte")
        whole = lists.run(*study)[0]
        self.assertIn("tipo[3]", whole)
        self.assertEqual(lists.run("--merge", "1.parte", "2.parte")[0], whole)


class Logs(unittest.TestCase):
    def test_shuffled_logs_full_of_ties(self):
        for seed in range(8):
            draw = random.Random(seed)
            start = datetime.datetime(2024, 2, 28, 23, 0)
            servers, months = draw.randint(1, 3), 6 if seed % 2 else 1
            room = draw.choice([servers, servers + 1, 10**6])
            calls = [(draw.randrange(months) * 86400 * 30 + draw.randrange(900),
                      draw.randint(1, 4 * servers)) for _ in range(250 * months)]
            with open(FOLDER / "reprise.csv", "w") as log:
                print("chegada;duracao;fim", file=log)
                for arrival, duration in calls:
                    came, left = (start + datetime.timedelta(seconds=seconds)
                                  for seconds in (arrival, arrival + duration))
                    print(f"{came};00:00:{duration:02};{left}", file=log)
            for subtracts in (0, 1):
                with self.subTest(seed=seed, subtracts=subtracts):
                    line = replay.run("-D", f"k={servers}", "-D", f"vagas={room}",
                                      "-D", f"subtrai={subtracts}")[0].splitlines()[0]
                    for got, expected in zip(line.split(), by_hand(calls, servers, room)):
                        self.assertAlmostEqual(float(got), expected, places=6)

    def test_the_sum_of_a_list(self):
        output, _ = Program("somada", """lista de real l; lista de inteiro n <- [4, 5, 6]; retire(n);
            processo p() aguarde(soma(l) > 4); escreva(relogio()); fimprocesso
            processo q() insira(l, 1.5); insira(l, 2); espere(1); l[1] <- 3; espere(1); fimprocesso
            escreva(soma(n)); ative p(); ative q(); simule;""").run()
        self.assertEqual(output.split()[:2], ["11", "1"])


if __name__ == "__main__":
    unittest.main()
