"""Adding a declaration reseeds no other, on either engine."""
import subprocess
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from product import ScratchTest, compile_program, rows_by_metric

MODEL = """algoritmo m
{}
fonte a {{ taxa 0.5; }}
fonte b {{ intervalo 1 + exponencial(3); lote geometrica(2); }}
centro c[2] {{ servico exponencial(1); servico uniforme(0, 1) para b; paciencia exponencial(9); }}
rota a, b -> {{c[1]: 0.4, aleatorio(c): 0.6}};
defina tempo_de_simulacao 500;
simule;
imprimeRelatorio();
fimalgoritmo
"""
OTHERS = """fonte z { taxa 1; }
centro y[2] { servico exponencial(1); }
rota z -> aleatorio(y);"""


class Streams(ScratchTest):
    def figures(self, declarations, engine):
        compile_program(self.folder, MODEL.format(declarations))
        command = [self.folder / "sim", "--format", "csv", "--engine", engine]
        table = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        rows = rows_by_metric(table)
        metrics = ("clientes", "desistencias", "espera_media", "servico_medio")
        return [float(rows[f"c[{i}]", "*", metric]["valor"]) for i in (1, 2) for metric in metrics]

    def test_other_declarations_change_nothing(self):
        for engine in ("auto", "events"):
            for alone, beside in zip(self.figures("", engine), self.figures(OTHERS, engine)):
                self.assertAlmostEqual(alone, beside, places=6)


if __name__ == "__main__":
    unittest.main()
