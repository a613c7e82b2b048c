"""The generated highlighters know the language's words, in any case and with any accents."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

GENERATED = Path(os.environ["BUILD"]) / "editor"
SOURCE = Path(os.environ["SOURCE"])

VIM_GROUPS = {"keyword.control": "Keyword", "storage.type": "Type", "support.function": "Function",
              "support.type": "Property", "constant.language": "Constant",
              "variable.other": "Member", "constant.numeric": "Number", "comment.line": "Comment",
              "comment.block": "Comment", "string.quoted": "String", "keyword.operator": "Arrow",
              "": ""}

# The bar stands before the character that is judged.
SAMPLES = [("|FIMALGORITMO", "keyword.control"), ("|senão", "keyword.control"),
           ("|FAÇA", "keyword.control"), ("|lógico x;", "storage.type"),
           ("defina |tempo_de_serviço 5;", "support.type"), ("|Exponencial (5)", "support.function"),
           ("|imprimerelatório();", "support.function"), ("{|fifo}", "constant.language"),
           ("caixa.|utilização", "variable.other"), ("x <- |1e6;", "constant.numeric"),
           ("a |-> b", "keyword.operator"), ("// |se", "comment.line"),
           ("/* |se */", "comment.block"), ('"a \\" |se"', "string.quoted"),
           ("“|se”", "string.quoted"), ('"a" |se', "keyword.control"), ("|sede", ""),
           ("ação_|se", ""), ("|seção", ""), ("caixa|1", ""), ("|media", ""), ("|raiz <- 1", "")]

words = (SOURCE / "libalgsim/base/words.h").read_text()
reserved = re.findall(r'X\(\w+, "(\w+)"', words.partition("#define RESERVED_WORDS")[2].partition("\n\n")[0])
SAMPLES += [("|" + word, "keyword.control") for word in reserved]
SAMPLES += [("|endwhile", "keyword.control"), ("1 |to 3", "keyword.control"), ("|boolean b;", "storage.type"),
            ("till.|mean_wait", "variable.other"), ("|print(1);", "support.function")]


def textmate_scope(rules, line, column):
    """Python's expressions lack only \\p{M} of what the grammar uses."""
    def pattern(rule):
        if "match" in rule:
            return rule["match"].replace(r"\p{M}", "[\u0300-\u036f]")
        inner = "".join(inside["match"] + "|" for inside in rule.get("patterns", []))
        return f"{rule['begin']}(?:{inner}.)*?(?:{rule['end']})"

    at = 0
    while at <= column:
        matches = [(re.compile(pattern(rule)).match(line, at), rule) for rule in rules]
        match, rule = next((pair for pair in matches if pair[0]), (None, None))
        if match and match.end() > column:
            return ".".join(rule["name"].split(".")[:2])
        at = match.end() if match else at + 1
    return ""


class Highlighting(unittest.TestCase):
    def test_the_reserved_words_were_found(self):
        self.assertIn("fimprocedimento", reserved)

    def test_textmate(self):
        rules = json.loads((GENERATED / "syntax/algsim.tmLanguage.json").read_text())["patterns"]
        for sample, scope in SAMPLES:
            found = textmate_scope(rules, sample.replace("|", ""), sample.index("|"))
            self.assertEqual(found, scope, sample)

    @unittest.skipUnless(shutil.which("vim"), "vim is missing")
    def test_vim(self):
        with tempfile.TemporaryDirectory() as folder:
            model, script, answer = (Path(folder) / name for name in ("a.alg", "a.vim", "answer"))
            model.write_text("".join(sample.replace("|", "") + "\n" for sample, _ in SAMPLES))
            places = [[line, sample.encode().index(b"|") + 1]
                      for line, (sample, _) in enumerate(SAMPLES, 1)]
            script.write_text(
                "execute 'source' fnameescape($SOURCE . '/editor/syntax/ftdetect/algsim.vim')\n"
                "edit a.alg\n"
                "execute 'source' fnameescape($BUILD . '/editor/syntax/' . &filetype . '.vim')\n"
                f"let groups = map({places}, 'synIDattr(synID(v:val[0], v:val[1], 1), \"name\")')\n"
                "call writefile(groups, 'answer')\n"
                "quit\n")
            subprocess.run(["vim", "-Nes", "-u", "NONE", "-i", "NONE", "-n", "--cmd",
                            "set encoding=utf-8", "-S", script], cwd=folder, check=True,
                           stdin=subprocess.DEVNULL)
            groups = answer.read_text().splitlines()
        self.assertEqual(len(groups), len(SAMPLES))
        for (sample, scope), group in zip(SAMPLES, groups):
            self.assertEqual(group.removeprefix("algsim"), VIM_GROUPS[scope], sample)

    @unittest.skipUnless(shutil.which("desktop-file-validate"), "the validator is missing")
    def test_desktop_entry(self):
        said = subprocess.run(["desktop-file-validate", *SOURCE.glob("editor/data/*.desktop")],
                              capture_output=True, text=True)
        self.assertEqual((said.returncode, said.stdout), (0, ""))


unittest.main()
