"""What compiled programs print and how they fail, at both levels. Answers are worked by hand."""
import resource
import unittest

from harness import SANITIZED, CompilerTest

LIMITS = "inteiro um <- 1, zero, maior <- 9223372036854775807, menor <- -maior - 1; real x <- -1;"

# The statement, and a word of its message.
FAILURES = [
    ("escreva(maior + um);", "estouro"), ("escreva(menor - um);", "estouro"),
    ("escreva(maior * (um + um));", "estouro"), ("escreva(-menor);", "estouro"),
    ("escreva(abs(menor));", "estouro"), ("escreva(menor div -um);", "estouro"),
    ("escreva((um + um) ^ 63);", "estouro"), ("inteiro nunca_lido <- maior + um;", "estouro"),
    ("escreva(piso(1e19 * um));", "estouro"), ("escreva(um div zero);", "por zero"),
    ("escreva(um mod zero);", "por zero"), ("escreva(x / zero);", "por zero"),
    ("escreva(x / (x * zero));", "por zero"), ("escreva(zero ^ -um);", "por zero"),
    ("escreva(x ^ 0.5);", "real"), ("escreva(raiz(x));", "negativo"),
    ("escreva(ln(zero));", "positivos"), ("real v[3]; v[zero] <- 1;", "índice 0"),
    ("real v[3]; escreva(v[menor]);", "índice -9223372036854775808"),
    ("logico m[2][5]; m[um][um + 5] <- falso;", "índice 6 fora dos limites, que vão de 1 a 5"),
    ("inteiro n <- 3 * um; real v[n]; para i de 1 ate n faca v[i + 1] <- 1; fimpara", "índice 4"),
    ("real v[3]; para i de 3 ate 1 passo -1 faca v[i - 1] <- 1; fimpara", "índice 0"),
    ("inteiro n <- 3; real v[n]; n <- 4; para i de 1 ate n faca v[i] <- 1; fimpara", "índice 4"),
    ("real v[-um];", "negativo"), ("real v[maior][maior];", "grande demais"),
    ("para i de 1 ate 2 passo zero faca escreva(i); fimpara", "passo"),
    ("escreva(x:maior);", "largura"),
    ("procedimento p() p(); fimprocedimento p();", "recursão"),
    ("procedimento p() escreva(t[1]); fimprocedimento p(); inteiro t[2];", "'t'"),
    # Memory would run out long before the stack.
    ("procedimento p() real v[1e5]; p(); escreva(v[1]); fimprocedimento p();", "recursão"),
    ("real a[2], b[3]; escreva(discreta(a, b));", "2 valores para 3 probabilidades"),
    # A frame larger than the margin below the stack's limit.
    ("procedimento p() p(); escreva(" + "1, " * 40000 + "1); fimprocedimento p();", "recursão"),
]

OUTPUTS = [
    ("escreva(menor mod -um, \" \", -7 * um div 2, \" \", -7 * um mod 2, \" \", menor div 3);",
     "0 -3 -1 -3074457345618258602"),
    ("escreva((-2 * um) ^ 63, \" \", zero ^ zero, \" \", (x * 2) ^ -2);", "-9223372036854775808 1 0.25"),
    ("escreva(piso(x / 2), teto(x / 2), arredonde(x / 2), arredonde(-x * 0.49999999999999994));",
     "-10-10"),
    ("para i de maior - 1 ate maior faca escreva(maior - i); fimpara", "1\n0"),
    ("para i de maior ate menor passo menor faca escreva(i); fimpara", "9223372036854775807\n-1"),
    ("escreva(\"ação\":6, um:3, x / 3:8:3, zero = 0:11, \" \", x / 3);",
     "  ação  1  -0.333 verdadeiro -0.3333333333"),
    ("texto a <- \"x\" + \"y\"; texto b <- a; a <- a + a + b; escreva(a, \" \", b);", "xyxyxy xy"),
    # Deep calls may use any amount of memory in passing.
    ("funcao g(): inteiro real v[1e7]; retorne tamanho(v); fimfuncao funcao f(inteiro n): inteiro "
     "retorne escolha(n = 0, 0, g() + f(n - 1)); fimfuncao escreva(f(2000));", "20000000000"),
    ("funcao soma(real v[]): real retorne v[1] + v[2]; fimfuncao escreva(soma([x, 3]));", "2"),
]


class Runtime(CompilerTest):
    def test_a_failed_check_names_its_line(self):
        for statement, word in FAILURES:
            self.write(f'{LIMITS}\nescreva("antes");\n{statement}')
            for level in ("-O0", "-O1"):
                with self.subTest(statement[:60], level=level):
                    done = self.algsimc(level, "--run", "p.alg", status=1)
                    self.assertEqual(done.stdout, "antes\n")
                    self.assertIn("p.alg:4: erro", done.stderr)
                    self.assertIn(word, done.stderr)

    def test_edges_of_the_arithmetic(self):
        self.write(LIMITS + "\n".join(statement for statement, _ in OUTPUTS))
        for level in ("-O0", "-O1"):
            self.assertEqual(self.algsimc(level, "--run", "p.alg").stdout,
                             "".join(output + "\n" for _, output in OUTPUTS))

    def test_texts_and_arrays_are_freed(self):
        """Kept, they would take some 3 GB; and copying at each append would take minutes."""
        if SANITIZED:
            self.skipTest("sanitizers reserve terabytes")
        self.write("""
            texto longo;
            enquanto tamanho(longo) < 4000000 faca longo <- longo + "a" + "b"; fimenquanto
            funcao dobro(texto t): texto
              texto v[2] <- [t + t, t];
              enquanto verdadeiro faca texto u <- v[1] + "."; pare; fimenquanto
              retorne v[1];
            fimfuncao
            para i de 1 ate 200 faca texto t <- dobro(longo); fimpara
            escreva(tamanho(dobro(longo)));""")
        self.algsimc("p.alg")
        done = self.call("./p", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 30,) * 2))
        self.assertEqual(done.stdout, "8000000\n", done.stderr)


if __name__ == "__main__":
    unittest.main()
