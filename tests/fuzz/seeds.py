"""usage: seeds.py READER FOLDER
Fills FOLDER/corpus and FOLDER/words for one harness, from this project's own examples and tests."""
import pathlib
import re
import subprocess
import sys

SOURCE = pathlib.Path(__file__).resolve().parents[2]


def read(*patterns):
    return [path.read_text(errors="replace") for pattern in patterns for path in sorted(SOURCE.glob(pattern))]


def quoted(*patterns):
    """The string literals of C or Python files, as bytes."""
    for text in read(*patterns):
        for literal in re.findall(r'"((?:[^"\\\n]|\\.)+)"', text):
            yield re.sub(r'\\u....|\\[nrt"]', lambda m: m[0].encode().decode("unicode_escape"), literal).encode()


def source():
    programs = read("examples/**/*.alg", "tests/cases/*/*.alg")
    programs += [part for text in read("docs/*.md") for part in re.findall(r"```algsim\n(.*?)```", text, re.S)]
    programs += [f"algoritmo a\n{part}\nfimalgoritmo\n" for text in read("tests/frontend/programs/*")
                 for part in re.split(r"\n(?:\n|[-=]{3}.*\n)", text)]
    words = [*quoted("libalgsim/base/words.h", "include/algsim/tables.h"),
             *b"-> .. <- <= >= <> /* */ // [1] () 1e308 9223372036854775807".split()]
    return [re.sub(r"//.*", "", program).encode() for program in programs], words


def options():
    commands = [line for text in read("docs/*.md", "README.md", "tests/cases/*/*.alg")
                for line in re.findall(r" (-[-A-Za-z][^`|#\n]*)", text)]
    names = [b"--" + name for name in quoted("libalgsim/program/options.c", "compiler/driver/options.c")
             if re.fullmatch(rb"[a-z-]+", name)]
    words = [*names, *quoted("include/algsim/tables.h", "tests/fuzz/fuzz.c"), b"random", b"infinito", b"automatico"]
    commands += ["--sweep taxa=0.1:0.9:0.1 -D caixas=2 -D estados=falso --sweep serviço=a,b"]
    return ["\n".join(command.split()).encode() for command in commands], words


def data():
    tables = [table for table in quoted("tests/data/*.c", "tests/study/scenarios.py") if b"\n" in table]
    tables += [text.encode() for text in read("tests/cases/*/*.csv")]
    tables += [b"taxa;caixas;estados;semente;aquecimento\n0,5;2;falso;1;automatico\n"]
    return tables, list(quoted("libalgsim/data/*.c", "tests/fuzz/fuzz.c"))


def shard():
    runs = ["", "-r 3 --format csv", "-r 2 --states", "-r 2 --sweep taxa=1,1.5 --compare", "-r 40 --lang en",
            "-r 2 --per-replication --format json", "--sweep caixas=1,2 -D aquecimento=1 --metric caixa.vazao"]
    command = ["tests/fuzz/shard.fuzzer", "--shard", "1/1", "-o", "/dev/stdout"]
    shards = [subprocess.run(command + run.split(), check=True, stdout=subprocess.PIPE).stdout for run in runs]
    return shards, list(quoted("tests/fuzz/fuzz.c"))


def main(reader, folder):
    seeds, words = {"source": source, "options": options, "data": data, "shard": shard}[reader]()
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(sorted(set(seeds))):
        (folder / "corpus" / f"seed-{number}").write_bytes(seed)
    short = sorted({word for word in words if len(word) < 32})
    (folder / "words").write_text("".join('"%s"\n' % "".join(f"\\x{byte:02x}" for byte in word) for word in short))


main(sys.argv[1], pathlib.Path(sys.argv[2]))
