"""A small client of algsimc --lsp. In a marked text, a bar stands for the cursor."""

import json
import os
import re
import subprocess

URI = "file:///modelos/a%C3%A7%C3%A3o.alg"
MODERN = {"textDocument": {"hover": {"contentFormat": ["markdown", "plaintext"]},
                           "documentSymbol": {"hierarchicalDocumentSymbolSupport": True}}}


def end_of(text):
    """The protocol's position after this text."""
    lines = re.split(r"\r\n|\r|\n", text)
    return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}


def text_in(text, span):
    def offset(position):
        lines = re.split(r"(?<=\n)|(?<=\r)(?!\n)", text)
        start = lines[position["line"]].encode("utf-16-le")[:2 * position["character"]]
        return len("".join(lines[:position["line"]]) + start.decode("utf-16-le"))
    return text[offset(span["start"]):offset(span["end"])]


class Client:
    def __init__(self, *options, capabilities=MODERN):
        self.process = subprocess.Popen([os.environ["ALGSIMC"], "--lsp", *options],
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                        env={**os.environ, "ALGSIM_LANG": ""})
        self.version = 0
        if capabilities is not None:
            self.request("initialize", {"capabilities": capabilities})

    def write(self, body):
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def read(self):
        header = self.process.stdout.readline()
        assert header, f"the server ended with status {self.process.wait()}"
        assert self.process.stdout.readline() == b"\r\n"
        return json.loads(self.process.stdout.read(int(header.split(b":")[1])))

    def notify(self, method, params=None, **more):
        self.write(json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more},
                              ensure_ascii=False).encode())

    def request(self, method, params=None):
        self.notify(method, params, id=method)
        answer = self.read()
        assert answer["id"] == method, answer
        return answer

    def show(self, text):
        """Makes it the document's text, and returns the diagnostics."""
        self.version += 1
        document = {"uri": URI, "version": self.version}
        if self.version == 1:
            self.notify("textDocument/didOpen",
                        {"textDocument": document | {"languageId": "algsim", "text": text}})
        else:
            self.notify("textDocument/didChange",
                        {"textDocument": document, "contentChanges": [{"text": text}]})
        return self.read()["params"]["diagnostics"]

    def ask(self, method, before=""):
        return self.request("textDocument/" + method,
                            {"textDocument": {"uri": URI}, "position": end_of(before)})["result"]

    def ask_marked(self, method, marked):
        before, after = marked.split("|")
        self.show(before + after)
        return self.ask(method, before)

    def close(self):
        self.request("shutdown")
        self.notify("exit")
        self.process.communicate()
        assert self.process.returncode == 0
