"""Completion, hover help, definitions and the outline: on samples, and on every example."""

import os
import random
import re
import subprocess
import unicodedata
import unittest
from pathlib import Path

from client import Client, end_of, text_in

SOURCE = Path(os.environ["SOURCE"])
EXAMPLES = sorted([*SOURCE.glob("examples/**/*.alg"), *SOURCE.glob("tests/cases/objects/[!e]*.alg"),
                   *SOURCE.glob("tests/cases/operations/[!e]*.alg")])

MODEL = """algoritmo loja
  parametro real carga = 0.5; // por minuto
  inteiro total, tabela[3];
  fonte idosos { taxa carga; atributo itens = 3; }
  centro caixa[2] { servico 1; ao_sair { cliente.pago <- 1; } }
  medida estoque no_tempo;
  semaforo vagas = 2;
  funcao dobro(real entrada): real real oculta; retorne 2 * entrada; fimfuncao
  %s
  centro depois { servico 2; }
  processo atende() espere(1); fimprocesso
  simule;
fimalgoritmo
"""

ENGLISH = "algorithm shop\n  station till { service 1; }\n  %s\nendalgorithm\n"

# What is typed into the model; what must be offered; and what must not.
COMPLETIONS = [
    ("|", "centro rota se inteiro escreva total fimalgoritmo", "servico exponencial fimse passo"),
    ("se total > 0 entao |", "fimse senao total escreva", "centro fimpara carga"),
    ("se total > 0 |", "entao e ou", "faca total"),
    ("para i de |", "total", "entao"),
    ("para i de 1 |", "ate", "entao total"),
    ("para i de 1 ate 3 faca total <- |", "i carga dobro raiz relogio", "oculta escreva se"),
    ("para i de 1 ate 3 faca fimpara total <- |", "total", "i"),
    ("procedimento p(|", "ref real", "total"),
    ("procedimento p(ref real x, inteiro v[]) inteiro y; escreva(|", "x v y total", "oculta"),
    ("funcao f(): |", "real logico", "total se"),
    ("centro c { |", "servico servidores ao_sair capacidade", "taxa total se atributo"),
    ("centro c { servico 1; SERVIÇ| }", "servico", "servidores"),
    ("centro c { servico 1\n se|\n }", "servidores", "se"),
    ("fonte f { | }", "taxa intervalo atributo", "servico pausa"),
    ("populacao p { |", "pausa tamanho prioridade", "taxa"),
    ("centro c { servico |", "exponencial carga", "servidores FIFO"),
    ("centro c { servidores |; }", "infinito por_periodo", "e"),
    ("centro c { servico 1 para | }", "idosos", "caixa total"),
    ("centro c { disciplina | }", "FIFO SIRO RR", "exponencial total"),
    ("centro c { quando_cheio |", "perde bloqueia", "FIFO total"),
    ("centro c { ao_sair { | } }", "se observe cliente", "servico"),
    ("defina |", "replicacoes tempo_de_simulacao", "servico total"),
    ("defina aquecimento |", "automatico carga", "replicacoes"),
    ("rota |", "idosos caixa depois", "saida total"),
    ("rota idosos -> |", "caixa depois atende saida menor_fila", "idosos total exponencial"),
    ("rota idosos -> {caixa[1]: 0.5, |", "depois perda", "carga"),
    ("rota idosos -> {depois: |", "carga", "saida"),
    ("rota idosos -> depois para |", "idosos", "depois"),
    ("rota depois.|", "perdidos desistencias", "espera_media"),
    ("rota idosos -> perda se depois.|", "na_fila", "media"),
    ("escreva(caixa[tabela[1]].|", "espera_media utilizacao idosos", "media total duracao"),
    ("escreva(depois.idosos.esp|", "espera_media", "utilizacao"),
    ("escreva(rede.|);", "duracao vazao", "utilizacao"),
    ("escreva(estoque.|", "media maximo", "p90"),
    ("escreva(vagas.|", "valor fila_media", "ocupados"),
    ("total <- cliente.|", "itens pago entrada prioridade", "vazao"),
    ("ative |", "atende", "dobro"),
    ("otimize { |", "minimize varie exija", "se centro"),
    ("otimize { exija tabela[|] > 0 para h de 1 ate 3; }", "h", "minimize"),
    ("registro R inteiro n; funcao f(): real retorne 1; fimfuncao fimregistro R r[2]; r[1].|", "n f",
     "total vazao"),
    ("registro R real x; fimregistro registro S R r; fimregistro lista de S l; l[1].r.|", "x", "r"),
    ("registro R procedimento p() escreva(| fimprocedimento real x; fimregistro", "x este", "se"),
    ("registro R real x; procedimento p() este.|", "x p", "total"),
    ("registro R | ", "real lista funcao fimregistro", "se escreva centro"),
    ("registro R fimregistro lista de |", "R inteiro", "total"),
    ("monitor m real x; procedimento p() fimprocedimento fimmonitor m.|", "p utilizacao", "x"),
    ("monitor m condicao c; procedimento p() escreva(c.|", "na_fila", "fila_media"),
    ("ator A(real x) procedimento p() fimprocedimento fimator A a <- ative |", "A atende", "a"),
    ("ator A(real x) procedimento p() fimprocedimento fimator A a; a.|", "p", "x utilizacao"),
    ("ator A() comportamento b aceita |; procedimento p() fimprocedimento fimator", "p", "total"),
    ("atomico total <- 1; |", "ou_entao fimatomico exija", "senao"),
    ("equipe t { |", "servidores atende escolhe falhas", "servico taxa"),
    ("equipe t { atende depois, | }", "caixa depois", "idosos total"),
    ("equipe t { escolhe | }", "em_ordem mais_antigo", "total perde"),
    ("equipe t { } centro c { servico 1 com | }", "t", "idosos total"),
    ("equipe t { } escreva(t.|", "utilizacao atendidos", "espera_media"),
    ("classe k; centro c { monta {k: 1, | }", "k idosos", "total"),
    ("centro c { interrompido | }", "retoma reinicia perde", "bloqueia"),
    ("registro R real x; fimregistro funcao f(): R retorne R(); fimfuncao total <- f().|", "x", "f"),
    ('filas f {"vip", "comum"}; escreva(|', "vip comum", "f"),
]
NOTHING = ["centro |", "inteiro a, to|", "// to|", "/* a\n to| */", 'escreva("to|");', 'escreva("to|',
           "total <- 1.|", "total <- total.|"]

# The word at the bar, and a part of its help.
HOVERS = [
    ("centro c { |capacidade 3; }", "contando os em serviço"),
    ("canal c: real |capacidade 3;", "mensagens no canal"),
    ("fonte f { |tamanho 3; }", "população"),
    ("escreva(|tamanho(tabela));", "tamanho(vetor)"),
    ("escreva(estoque.|minimo);", "observado"),
    ("escreva(|EXPONENCIAL(2));", "exponencial(media)"),
    ("escreva(|constante(2));", "sempre o mesmo"),
    ("|constante k = 2;", "não muda"),
    ("escreva(car|ga);", "parametro real carga = 0.5; // por minuto"),
    ("inteiro centro; |centro c { }", "Uma fila com"),
    ("inteiro centro; |centro <- 1;", "linha 9"),
    ("inteiro servidores; centro c { |servidores servidores; }", "em paralelo"),
    ("inteiro servidores; centro c { servidores |servidores; }", "linha 9"),
]


def folded(word):
    return unicodedata.normalize("NFD", word.lower()).encode("ascii", "ignore")


class Answers(unittest.TestCase):
    def setUp(self):
        self.client = Client()
        self.addCleanup(self.client.close)

    def offered(self, marked):
        labels = [item["label"] for item in self.client.ask_marked("completion", marked)]
        self.assertEqual(len(labels), len(set(labels)))
        return set(labels)

    def test_completion_knows_the_place(self):
        for typed, wanted, unwanted in COMPLETIONS:
            with self.subTest(typed):
                offered = self.offered(MODEL % typed)
                self.assertEqual(set(wanted.split()) - offered, set())
                self.assertEqual(set(unwanted.split()) & offered, set())
        for typed in NOTHING:
            with self.subTest(typed):
                self.assertEqual(self.offered(MODEL % typed), set())
        self.assertEqual(self.offered("// novo\n|"), {"algoritmo", "algorithm"})

    def test_an_english_program_gets_english_words_and_help(self):
        for typed, wanted, unwanted in [("|", "station route if print endalgorithm", "centro se"),
                                        ("station c { |", "service servers on_leave", "servico rate"),
                                        ("for i from 1 |", "to", "until ate"),
                                        ("repeat |", "until", "to"), ("list |", "of", "from"),
                                        ("print(till.|", "mean_wait", "espera_media"),
                                        ("print(network.|", "throughput", "utilization")]:
            offered = self.offered(ENGLISH % typed)
            self.assertEqual((set(wanted.split()) - offered, set(unwanted.split()) & offered),
                             (set(), set()), typed)
        for typed, part in [("for i from 1 |to 3 do endfor", "last value of a range"),
                            ("print(|exponential(2));", "exponential(mean)"),
                            ("|list of real v;", "list of integer"), ("|simulate;", "Runs the model")]:
            self.assertIn(part, self.client.ask_marked("hover", ENGLISH % typed)["contents"]["value"])

    def test_hover_tells_words_of_one_spelling_apart(self):
        for typed, part in HOVERS:
            with self.subTest(typed):
                shown = self.client.ask_marked("hover", MODEL % typed)
                self.assertIn(part, shown["contents"]["value"])
        for typed in "// |se", "escreva(|nada);", "escreva(|1);":
            self.assertIsNone(self.client.ask_marked("hover", MODEL % typed))

    def test_a_definition_is_the_innermost_so_far(self):
        for typed, line in [("procedimento p(real total)\nescreva(|total);", 8),
                            ("se 1 > 0 entao\nescreva(|total); real total; fimse", 2),
                            ("se 1 > 0 entao\nreal total; escreva(|total); fimse", 9),
                            ("rota idosos -> |depois;", 9), ("escreva(depois.|idosos.vazao);", 3),
                            ("escreva(cliente.|itens);", 3)]:
            found = self.client.ask_marked("definition", MODEL % typed)
            self.assertEqual(found["range"]["start"]["line"], line, typed)

    def test_outline(self):
        text = MODEL % "centro aberto { servico"
        self.client.show(text)
        symbols = {it["name"]: it for it in self.client.ask("documentSymbol")}
        self.assertEqual(list(symbols), "carga total tabela idosos caixa estoque vagas dobro aberto "
                                        "depois atende".split())
        self.assertEqual([it["name"] for it in symbols["dobro"]["children"]], ["oculta"])
        self.assertEqual(text_in(text, symbols["depois"]["range"]), "centro depois { servico 2; }")

    def test_it_agrees_with_the_checker_on_every_declaration(self):
        for path in EXAMPLES + sorted(SOURCE.glob("tests/cases/**/*.alg")):
            dump = subprocess.run([os.environ["ALGSIMC"], "--dump=symbols", path], text=True,
                                  capture_output=True, errors="replace")
            if dump.returncode or not path.read_bytes().isascii() and path not in EXAMPLES:
                continue
            text = path.read_text()
            lines = text.splitlines(keepends=True)
            self.client.show(text)
            for number, name in re.findall(r"^ *(\d+) +\w+ +(?:\w+\.)?(\w+)", dump.stdout, re.M):
                if name == "este":  # the language declares it
                    continue
                above, line = "".join(lines[:int(number) - 1]), lines[int(number) - 1]
                places = [above + line[:it.start()]
                          for it in re.finditer(rf'(?<![\w"]){name}\b', line.split("//")[0])]
                found = [(self.client.ask("definition", before) or {}).get("range", {}).get("start")
                         == end_of(before) for before in places]
                with self.subTest(path=path.name, name=name):
                    self.assertTrue(any(found) or not places, line)

    def test_every_word_of_the_examples_is_offered_while_it_is_typed(self):
        """With the rest of its line still missing, but for the end of a subprogram.
        A word that is not offered is a new name."""
        for path in EXAMPLES:
            text = path.read_text()
            self.client.show(text)
            words = [it for it in re.finditer(r'//.*|/\*(?s:.*?)\*/|".*?"|\d[\w.]*|(\w+)', text)
                     if it[1]]
            declared = [self.client.ask("definition", text[:word.start()]) for word in words]
            for word, before, definition in zip(words[2:], words[1:], declared[2:]):
                start, (cut, _, rest) = text[:word.start()], text[word.end():].partition("\n")
                rest = " ".join(re.findall(r"\bfim(?:procedimento|funcao)$", cut)) + "\n" + rest
                if definition and definition["range"]["start"]["line"] == end_of(start)["line"] \
                        or before[1] in ("eventos", "filas", "disciplina") and word[1].islower():
                    continue
                offered = self.offered(f"{start}{word[1][0]}|\n{rest}")
                with self.subTest(path=path.name, line=start.rpartition("\n")[2]):
                    self.assertIn(folded(word[1]), set(map(folded, offered)))

    def test_broken_programs_get_answers_with_sound_ranges(self):
        chance = random.Random(1)
        pieces = [re.findall(r"\w+|\s+|.", path.read_text()) for path in EXAMPLES]
        for _ in range(600):
            tokens = list(chance.choice(pieces))
            for _ in range(chance.randrange(12)):
                at = chance.randrange(len(tokens) + 1)
                tokens[at:at + chance.choice([0, 1, 9, 200])] = chance.choices(
                    chance.choice(pieces + [list('{}[]().,;"😀\0')]), k=chance.randrange(4))
            text = "".join(tokens[chance.choice([0, 0, 0, chance.randrange(len(tokens) + 1)]):])
            for error in self.client.show(text):
                text_in(text, error["range"])
            for symbol in self.client.ask("documentSymbol"):
                self.assertIn(text_in(text, symbol["selectionRange"]), text_in(text, symbol["range"]))
            for cut in chance.choices(range(len(text) + 1), k=3):
                self.client.ask("hover", text[:cut])
                self.client.ask("definition", text[:cut])
                for item in self.client.ask("completion", text[:cut])[:1]:
                    self.assertEqual(item["textEdit"]["range"]["end"], end_of(text[:cut]))

    def test_deep_and_long_programs(self):
        for piece in "se x entao ", "lista de ", "(", "a.", "a[", "}", "real x; ":
            text = "algoritmo a " + piece * 20000
            self.assertTrue(self.client.show(text))
            for method in "completion", "documentSymbol":
                self.assertIsInstance(self.client.ask(method, text), list)


unittest.main()
