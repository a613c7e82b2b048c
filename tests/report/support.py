"""Compiles and runs algSim programs in a scratch folder, for the tests beside this file."""
import os
import subprocess
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from product import ALGSIMC, SOURCE, ScratchTest, compile_program, csv_rows

# Arrivals at 1, 2, ..., 10; a customer is served from k to k + 0.25, and then until k + 0.75.
CLOCKWORK = """algoritmo relogio
  parametro carga = 1;
  parametro nome = "a";
  fonte f { intervalo 1; }
  centro a { servico 0.25 * carga; }
  centro b { servico 0.5; }
  rota f -> a -> b;
  resultado custo = 8 * rede.resposta_media;
  defina tempo_de_simulacao 10;
  simule;
  imprimeRelatorio();
fimalgoritmo
"""

# Utilisations are 0.5 at the cpu and 0.25 at each disc.
COMPUTER = """algoritmo computador
  parametro discos = 2;
  fonte tarefas { taxa 1; }
  centro cpu { servico exponencial(0.25); }
  centro disco[discos] { servico exponencial(0.25 * discos); }
  rota tarefas -> cpu -> {aleatorio(disco): 0.5, saida: 0.5};
  rota disco -> cpu;
  defina tempo_de_simulacao 1000;
  defina replicacoes 5;
  simule;
  imprimeRelatorio();
fimalgoritmo
"""


class ProgramTest(ScratchTest):
    def command(self, *words, status=0, stdin=None, **environment):
        result = subprocess.run(words, cwd=self.folder, capture_output=True, encoding="utf-8",
                                input=stdin, timeout=300,
                                env={**os.environ, "ALGSIM_LANG": "pt", **environment})
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def compile(self, text):
        compile_program(self.folder, text)

    def simulate(self, *options, **keywords):
        return self.command(str(self.folder / "sim"), *options, **keywords)

    def rows(self, *options):
        return csv_rows(self.simulate("--format", "csv", *options).stdout)

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")
