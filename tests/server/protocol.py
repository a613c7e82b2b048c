"""The framing, the life cycle and the positions, as version 3.17 of the protocol has them."""

import os
import subprocess
import unittest

from client import URI, Client, end_of, text_in


class Protocol(unittest.TestCase):
    def start(self, *options, **more):
        client = Client(*options, **more)
        self.addCleanup(client.close)
        return client

    def test_life_cycle(self):
        client = Client(capabilities=None)
        self.assertEqual(client.request("shutdown")["error"]["code"], -32002)
        offered = client.request("initialize", {"capabilities": {}})["result"]["capabilities"]
        self.assertEqual(set(offered), {"textDocumentSync", "hoverProvider", "completionProvider",
                                        "definitionProvider", "documentSymbolProvider"})
        self.assertIsNone(client.request("shutdown")["result"])
        self.assertEqual(client.request("textDocument/hover")["error"]["code"], -32600)
        client.notify("exit")
        self.assertEqual((client.process.communicate()[0], client.process.returncode), (b"", 0))

    def test_an_exit_without_shutdown_or_a_broken_frame_is_a_failure(self):
        for sent, complains in [(b"", False), (b'Content-Length: 17\r\n\r\n{"method":"exit"}', False),
                                (b"Content-Length: 50\r\n\r\n{", False), (b"hello\n\n", True),
                                (b"Content-Length: -1\r\n\r\n", True)]:
            ended = subprocess.run([os.environ["ALGSIMC"], "--lsp"], input=sent, capture_output=True)
            self.assertEqual((ended.returncode, ended.stdout, b"Content-Length" in ended.stderr),
                             (1, b"", complains), sent)

    def test_it_takes_no_program(self):
        ended = subprocess.run([os.environ["ALGSIMC"], "--lsp", "a.alg"], capture_output=True)
        self.assertEqual(ended.returncode, 2)

    def test_bad_messages_are_answered_and_it_goes_on(self):
        client = self.start()
        for body, code in [(b"{", -32700), (b'"\xff"', -32700), (b"[]", -32600),
                           (b'{"id": 1, "method": "workspace/symbol"}', -32601),
                           (b'{"id": 1, "method": "textDocument/hover", "params": 3}', -32602)]:
            client.write(body)
            self.assertEqual(client.read()["error"]["code"], code, body)
        client.notify("$/cancelRequest", {"id": 1})
        client.notify("textDocument/didChange", {"textDocument": {"uri": URI}, "contentChanges": []})
        self.assertIsNone(client.ask("hover"))
        self.assertTrue(client.show("algoritmo a\0"))
        self.assertIsNone(client.ask("hover", "\n" * 9 + "far beyond"))

    def test_closing_clears_the_diagnostics(self):
        client = self.start()
        self.assertTrue(client.show("algoritmo"))
        client.notify("textDocument/didClose", {"textDocument": {"uri": URI}})
        self.assertEqual(client.read()["params"], {"uri": URI, "diagnostics": []})

    def test_positions_count_utf16_with_any_line_end(self):
        client = self.start()
        for mark in "", "\ufeff":
            for end in " ", "\n", "\r\n", "\r":
                head = f'{mark}algoritmo a{end}/* 😀ç€ */ inteiro '
                middle = f'𝒳ac\u0327ão;{end}escreva("😀😀", '
                text = f"{head}{middle}𝒳ação, zé);{end}fimalgoritmo"
                error, = client.show(text)
                self.assertEqual(text_in(text, error["range"]), "zé")
                self.assertEqual(client.ask("definition", head + middle + "𝒳")["range"],
                                 {"start": end_of(head), "end": end_of(head + "𝒳ac\u0327ão")})
                item, = client.ask("completion", head + middle + "𝒳a")
                self.assertEqual(text_in(text, item["textEdit"]["range"]), "𝒳a")

    def test_notes_warnings_and_languages(self):
        twice = "algoritmo a\ninteiro x;\nreal x;\nfimalgoritmo"
        error, = self.start("--lang", "en").show(twice)
        self.assertEqual((error["severity"], error["message"]), (1, "'x' was already declared"))
        self.assertEqual(error["relatedInformation"][0]["location"]["range"]["start"],
                         {"line": 1, "character": 8})
        unreached = ("algoritmo a fonte f { taxa 1; limite 1; } centro b { servico 1; } "
                     "centro c { servico 1; } rota f -> b; simule; imprimeRelatorio(); fimalgoritmo")
        self.assertEqual([it["severity"] for it in self.start().show(unreached)], [2])
        self.assertEqual([it["severity"] for it in self.start("-Werror").show(unreached)], [1])

    def test_a_plain_client_gets_plain_answers(self):
        client = self.start(capabilities={})
        shown = client.ask_marked("hover", "algoritmo a procedimento |p() real x; fimprocedimento")
        self.assertEqual(shown["contents"]["kind"], "plaintext")
        self.assertEqual([(it["name"], it["location"]["uri"]) for it in client.ask("documentSymbol")],
                         [("p", URI), ("x", URI)])


unittest.main()
