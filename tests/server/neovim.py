"""Neovim, set up with the manual's own lines, works a model through algsimc --lsp."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

MODEL = """algoritmo loja
  fonte f { taxa 1; }
  centro balcão { servico exponencial(0.5); }
  rota f -> balcão;
  defina tempo_de_simulacao 100;
  simule;
  escreva("😀 ação", balcão.vazao, zé);
fimalgoritmo
"""


class Neovim(unittest.TestCase):
    def test_a_session(self):
        manual = (Path(os.environ["SOURCE"]) / "docs/editor.md").read_text()
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "init.lua").write_text(re.search(r"```lua\n(.*?)```", manual, re.S)[1])
            (folder / "minha loja.alg").write_text(MODEL)
            shutil.copy(Path(__file__).with_suffix(".lua"), folder / "session.lua")
            path = os.path.dirname(os.environ["ALGSIMC"]) + os.pathsep + os.environ["PATH"]
            ran = subprocess.run(
                ["nvim", "--headless", "-u", "init.lua", "-i", "NONE", "-n", "minha loja.alg",
                 "-c", "luafile session.lua", "-c", "qall!"], cwd=folder, capture_output=True,
                env={"HOME": name, "PATH": path, "LC_ALL": "C.UTF-8"}, text=True, timeout=600,
                stdin=subprocess.DEVNULL)
            self.assertTrue((folder / "seen.json").exists(), ran.stderr)
            seen = json.loads((folder / "seen.json").read_text())
        self.assertEqual(seen["underlined"], "zé")
        self.assertEqual(seen["definition"], [3, len("  centro ")])
        self.assertIn("O argumento é a média", seen["hover"])
        self.assertEqual([entry.split()[-1] for entry in seen["outline"]], ["f", "balcão"])
        self.assertEqual(seen["completed"], '  escreva("😀 ação", balcão.vazao, balcão.utilizacao);')


if not shutil.which("nvim"):
    print("skipped: nvim is missing")
    sys.exit(77)
unittest.main()
