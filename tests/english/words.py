"""The language's tables, read from their headers, and algsimc in its default language."""
import os
import re
import subprocess
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1]))
from product import ALGSIMC, SOURCE, ScratchTest, csv_rows

HEADERS = "".join((SOURCE / name).read_text(encoding="utf-8")
                  for name in ["libalgsim/base/words.h", "include/algsim/tables.h"])
TABLES = {name: re.findall(r'X\(\w+,\s*"(\w+)",\s*"(\w+)"', rows)
          for name, rows in re.findall(r"^#define (\w+)\(X\)((?:.*\\\n)+.*)", HEADERS, re.M)}
PAIRS = {pair for rows in TABLES.values() for pair in rows}
ONLY_PORTUGUESE = {pt for pt, _ in PAIRS} - {en for _, en in PAIRS} - {"e"}


def algsimc(folder, *arguments, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "ALGSIM_LANG"}
    return subprocess.run([ALGSIMC, *map(str, arguments)], cwd=folder, capture_output=True,
                          env={**environment, **variables}, encoding="utf-8", errors="replace",
                          timeout=600)


def portuguese_in(output, program):
    """The language's Portuguese words in an output, other than those that the program has."""
    return (set(re.findall(r"\w+", output)) & ONLY_PORTUGUESE) - set(re.findall(r"\w+", program))
