#!/usr/bin/env python3
"""Times the compiler and the code that it writes, against gcc -O2.

usage: ALGSIMC=build/algsimc compiler.py [code] [scaling] [build]

Every figure is the least CPU time (user and system, children included) of several runs.
"""
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ALGSIMC = os.environ["ALGSIMC"]
HERE = Path(__file__).resolve().parent

# The same algorithm in algSim and in C. Both must print the same.
KERNELS = {
    "recursion: Fibonacci": ("""
        funcao fib(inteiro n): inteiro
          se n < 2 entao retorne n; fimse
          retorne fib(n - 1) + fib(n - 2);
        fimfuncao
        escreva(fib(40));""", """
        static long fib(long n) { if (n < 2) return n; return fib(n - 1) + fib(n - 2); }
        int main(void) { printf("%ld\\n", fib(40)); }"""),
    "recursion: Takeuchi": ("""
        funcao tak(inteiro x, inteiro y, inteiro z): inteiro
          se y >= x entao retorne z; fimse
          retorne tak(tak(x - 1, y, z), tak(y - 1, z, x), tak(z - 1, x, y));
        fimfuncao
        escreva(tak(32, 20, 10));""", """
        static long tak(long x, long y, long z) {
          if (y >= x) return z;
          return tak(tak(x - 1, y, z), tak(y - 1, z, x), tak(z - 1, x, y));
        }
        int main(void) { printf("%ld\\n", tak(32, 20, 10)); }"""),
    "recursion: Ackermann": ("""
        funcao ack(inteiro m, inteiro n): inteiro
          se m = 0 entao retorne n + 1; fimse
          se n = 0 entao retorne ack(m - 1, 1); fimse
          retorne ack(m - 1, ack(m, n - 1));
        fimfuncao
        escreva(ack(3, 10));""", """
        static long ack(long m, long n) {
          if (m == 0) return n + 1;
          if (n == 0) return ack(m - 1, 1);
          return ack(m - 1, ack(m, n - 1));
        }
        int main(void) { printf("%ld\\n", ack(3, 10)); }"""),
    "recursion: binomials": ("""
        funcao comb(inteiro n, inteiro k): inteiro
          se k = 0 ou k = n entao retorne 1; fimse
          retorne comb(n - 1, k - 1) + comb(n - 1, k);
        fimfuncao
        escreva(comb(28, 14));""", """
        static long choose(long n, long k) {
          return k == 0 || k == n ? 1 : choose(n - 1, k - 1) + choose(n - 1, k);
        }
        int main(void) { printf("%ld\\n", choose(28, 14)); }"""),
    "recursion: Hanoi": ("""
        inteiro movimentos, discos[3];
        procedimento hanoi(inteiro n, inteiro a, inteiro b, inteiro c)
          se n > 0 entao
            hanoi(n - 1, a, c, b);
            movimentos <- movimentos + 1; discos[b] <- discos[b] + n;
            hanoi(n - 1, c, b, a);
          fimse
        fimprocedimento
        hanoi(25, 1, 2, 3);
        escreva(movimentos + discos[2]);""", """
        long moves, discs[4];
        static void hanoi(long n, long a, long b, long c) {
          if (n > 0) { hanoi(n - 1, a, c, b); moves++; discs[b] += n; hanoi(n - 1, c, b, a); }
        }
        int main(void) { hanoi(25, 1, 2, 3); printf("%ld\\n", moves + discs[2]); }"""),
    "recursion: quicksort": ("""
        procedimento troca(ref inteiro a, ref inteiro b)
          inteiro t <- a; a <- b; b <- t;
        fimprocedimento
        procedimento ordena(inteiro v[], inteiro a, inteiro b)
          se a >= b entao retorne; fimse
          inteiro p <- v[b], i <- a;
          para j de a ate b - 1 faca se v[j] < p entao troca(v[i], v[j]); i <- i + 1; fimse fimpara
          troca(v[i], v[b]);
          ordena(v, a, i - 1); ordena(v, i + 1, b);
        fimprocedimento
        inteiro v[1000000], x <- 1;
        para i de 1 ate tamanho(v) faca x <- x * 16807 mod 2147483647; v[i] <- x; fimpara
        ordena(v, 1, tamanho(v));
        escreva(v[20000]);""", """
        static void swap(long *a, long *b) { long t = *a; *a = *b; *b = t; }
        static void sort(long *v, long a, long b) {
          if (a >= b) return;
          long p = v[b], i = a;
          for (long j = a; j < b; j++) if (v[j] < p) swap(&v[i++], &v[j]);
          swap(&v[i], &v[b]);
          sort(v, a, i - 1); sort(v, i + 1, b);
        }
        int main(void) {
          long *v = calloc(1000000, sizeof *v), x = 1;
          for (long i = 0; i < 1000000; i++) v[i] = x = x * 16807 % 2147483647;
          sort(v, 0, 999999);
          printf("%ld\\n", v[19999]);
        }"""),
    "arrays: sieve": ("""
        inteiro n <- 1000000, primos;
        para volta de 1 ate 40 faca
          logico composto[n];
          para i de 2 ate n faca
            se nao composto[i] entao
              primos <- primos + 1;
              inteiro j <- 2 * i;
              enquanto j <= n faca composto[j] <- verdadeiro; j <- j + i; fimenquanto
            fimse
          fimpara
        fimpara
        escreva(primos);""", """
        int main(void) {
          long n = 1000000, primes = 0;
          for (int turn = 0; turn < 40; turn++) {
            char *composite = calloc(n + 1, 1);
            for (long i = 2; i <= n; i++)
              if (!composite[i]) { primes++; for (long j = 2 * i; j <= n; j += i) composite[j] = 1; }
            free(composite);
          }
          printf("%ld\\n", primes);
        }"""),
    "arrays: matrix product": ("""
        constante n = 500;
        real a[n][n], b[n][n], c[n][n];
        procedimento multiplica()
          para i de 1 ate n faca para j de 1 ate n faca
            real s;
            para k de 1 ate n faca s <- s + a[i][k] * b[k][j]; fimpara
            c[i][j] <- s;
          fimpara fimpara
        fimprocedimento
        para i de 1 ate n faca para j de 1 ate n faca
          a[i][j] <- i + j; b[i][j] <- i - j;
        fimpara fimpara
        multiplica();
        escreva(c[17][n]);""", """
        enum { N = 500 };
        double a[N][N], b[N][N], c[N][N];
        int main(void) {
          for (long i = 0; i < N; i++) for (long j = 0; j < N; j++) a[i][j] = i + j + 2, b[i][j] = i - j;
          for (long i = 0; i < N; i++) for (long j = 0; j < N; j++) {
            double s = 0;
            for (long k = 0; k < N; k++) s += a[i][k] * b[k][j];
            c[i][j] = s;
          }
          printf("%.10g\\n", c[16][N - 1]);
        }"""),
    "arrays: insertion sort": ("""
        procedimento ordena(inteiro v[])
          para i de 2 ate tamanho(v) faca
            inteiro x <- v[i], j <- i - 1;
            enquanto j >= 1 e v[j] > x faca v[j + 1] <- v[j]; j <- j - 1; fimenquanto
            v[j + 1] <- x;
          fimpara
        fimprocedimento
        inteiro v[40000], x <- 1;
        para i de 1 ate tamanho(v) faca x <- x * 16807 mod 2147483647; v[i] <- x; fimpara
        ordena(v);
        escreva(v[20000]);""", """
        static void sort(long *v, long n) {
          for (long i = 1; i < n; i++) {
            long x = v[i], j = i - 1;
            for (; j >= 0 && v[j] > x; j--) v[j + 1] = v[j];
            v[j + 1] = x;
          }
        }
        int main(void) {
          long *v = calloc(40000, sizeof *v), x = 1;
          for (long i = 0; i < 40000; i++) v[i] = x = x * 16807 % 2147483647;
          sort(v, 40000);
          printf("%ld\\n", v[19999]);
        }"""),
    "arrays: common subsequence": ("""
        constante n = 300;
        inteiro a[n], b[n], t[n + 1][n + 1], soma;
        para i de 1 ate n faca a[i] <- i * i mod 7; b[i] <- i * 5 mod 11; fimpara
        para volta de 1 ate 500 faca
          para i de 1 ate n faca para j de 1 ate n faca
            se a[i] = b[j] entao t[i + 1][j + 1] <- t[i][j] + 1;
            senao t[i + 1][j + 1] <- maximo(t[i][j + 1], t[i + 1][j]); fimse
          fimpara fimpara
          soma <- soma + t[n + 1][n + 1];
        fimpara
        escreva(soma);""", """
        enum { N = 300 };
        long a[N + 1], b[N + 1], t[N + 1][N + 1], sum;
        int main(void) {
          for (long i = 1; i <= N; i++) a[i] = i * i % 7, b[i] = i * 5 % 11;
          for (int turn = 0; turn < 500; turn++) {
            for (long i = 1; i <= N; i++) for (long j = 1; j <= N; j++)
              if (a[i] == b[j]) t[i][j] = t[i - 1][j - 1] + 1;
              else t[i][j] = t[i - 1][j] > t[i][j - 1] ? t[i - 1][j] : t[i][j - 1];
            sum += t[N][N];
          }
          printf("%ld\\n", sum);
        }"""),
    "arrays: stencil": ("""
        procedimento relaxa(real u[][], real w[][], inteiro n)
          para i de 2 ate n - 1 faca para j de 2 ate n - 1 faca
            w[i][j] <- (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1]) / 4;
          fimpara fimpara
        fimprocedimento
        real u[100][100], w[100][100];
        para i de 1 ate 100 faca u[1][i] <- 1; w[1][i] <- 1; fimpara
        para volta de 1 ate 4000 faca relaxa(u, w, 100); relaxa(w, u, 100); fimpara
        escreva(u[50][50]);""", """
        static void relax(long n, double u[n][n], double w[n][n]) {
          for (long i = 1; i < n - 1; i++) for (long j = 1; j < n - 1; j++)
            w[i][j] = (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1]) / 4;
        }
        double u[100][100], w[100][100];
        int main(void) {
          for (long i = 0; i < 100; i++) u[0][i] = w[0][i] = 1;
          for (int turn = 0; turn < 4000; turn++) relax(100, u, w), relax(100, w, u);
          printf("%.10g\\n", u[49][49]);
        }"""),
    "arrays: shared variables": ("""
        inteiro n <- 2000, i, soma;
        inteiro v[n];
        real x[n], y[n], produto;
        procedimento acumula()
          i <- 1;
          enquanto i <= n faca
            soma <- soma + v[i]; produto <- produto + x[i] * y[i]; i <- i + 1;
          fimenquanto
        fimprocedimento
        para k de 1 ate n faca v[k] <- k; x[k] <- k; y[k] <- 1 / k; fimpara
        para volta de 1 ate 40000 faca acumula(); fimpara
        escreva(soma + produto);""", """
        long n = 2000, i, sum, v[2001];
        double x[2001], y[2001], product;
        static void add(void) { for (i = 1; i <= n; i++) sum += v[i], product += x[i] * y[i]; }
        int main(void) {
          for (long k = 1; k <= n; k++) v[k] = k, x[k] = k, y[k] = 1.0 / k;
          for (int turn = 0; turn < 40000; turn++) add();
          printf("%.10g\\n", sum + product);
        }"""),
    "arrays: vector sum": ("""
        constante n = 1000;
        real x[n], y[n];
        para i de 1 ate n faca x[i] <- i; fimpara
        para volta de 1 ate 200000 faca para i de 1 ate n faca y[i] <- y[i] + 0.5 * x[i]; fimpara fimpara
        escreva(y[17]);""", """
        double x[1000], y[1000];
        int main(void) {
          for (long i = 0; i < 1000; i++) x[i] = i + 1;
          for (int turn = 0; turn < 200000; turn++) for (long i = 0; i < 1000; i++) y[i] += 0.5 * x[i];
          printf("%.10g\\n", y[16]);
        }"""),
    "reals: nested functions": ("""
        funcao serie(inteiro n): real
          real soma, sinal <- 1;
          procedimento termo(inteiro k)
            soma <- soma + sinal / (2 * k + 1); sinal <- -sinal;
          fimprocedimento
          para k de 0 ate n faca termo(k); fimpara
          retorne 4 * soma;
        fimfuncao
        escreva(serie(60000000));""", """
        int main(void) {
          double sum = 0, sign = 1;
          for (long k = 0; k <= 60000000; k++) sum += sign / (2 * k + 1), sign = -sign;
          printf("%.10g\\n", 4 * sum);
        }"""),
    "reals: Mandelbrot": ("""
        inteiro total;
        para linha de 1 ate 800 faca para coluna de 1 ate 800 faca
          real a <- coluna / 400 - 1.5, b <- linha / 400 - 1, x, y;
          inteiro n;
          enquanto n < 200 e x * x + y * y <= 4 faca
            real t <- x * x - y * y + a;
            y <- 2 * x * y + b; x <- t; n <- n + 1;
          fimenquanto
          total <- total + n;
        fimpara fimpara
        escreva(total);""", """
        int main(void) {
          long total = 0;
          for (long row = 1; row <= 800; row++) for (long column = 1; column <= 800; column++) {
            double a = column / 400.0 - 1.5, b = row / 400.0 - 1, x = 0, y = 0;
            long n = 0;
            for (; n < 200 && x * x + y * y <= 4; n++) {
              double t = x * x - y * y + a;
              y = 2 * x * y + b; x = t;
            }
            total += n;
          }
          printf("%ld\\n", total);
        }"""),
    "reals: integration": ("""
        funcao f(real x): real retorne raiz(1 - x * x) / (1 + x); fimfuncao
        real soma, h <- 1 / 5e7;
        para i de 1 ate 50000000 faca soma <- soma + f((i - 0.5) * h); fimpara
        escreva(soma * h);""", """
        static double f(double x) { return sqrt(1 - x * x) / (1 + x); }
        int main(void) {
          double sum = 0, h = 1 / 5e7;
          for (long i = 1; i <= 50000000; i++) sum += f((i - 0.5) * h);
          printf("%.10g\\n", sum * h);
        }"""),
}

# Five lines, which branch, loop, index and call.
STATEMENTS = """inteiro a{0} <- v[x mod 9 + 1] + {0};
se a{0} mod 3 = 0 entao x <- (x + a{0}) mod 1000;
senao y <- y / 2 + a{0}; fimse
para i de 1 ate 3 faca v[i] <- (v[i] + x) mod 77; fimpara
se y < 0 entao escreva("y = ", y); fimse
"""
VARIABLES = "inteiro x <- inteiro_aleatorio(1, 9), v[9]; real y;\n"


def cpu_seconds(command, runs):
    def once():
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            sys.exit(f"{command[0]} failed")
        return usage.ru_utime + usage.ru_stime
    return min(once() for _ in range(runs))


def write_program(folder, body):
    source = folder / "bench.alg"
    source.write_text(f"algoritmo bancada\n{body}\nfimalgoritmo\n", encoding="utf-8")
    return source


def code(folder):
    print(f"{'Generated code, checks on':28}{'algSim s':>10}{'gcc -O2 s':>11}{'ratio':>7}  (target: at most 2)")
    ours, theirs, c_source = folder / "ours", folder / "theirs", folder / "bench.c"
    for name, (alg, c) in KERNELS.items():
        c_source.write_text("#include <math.h>\n#include <stdio.h>\n#include <stdlib.h>\n" + c)
        subprocess.run([ALGSIMC, write_program(folder, alg), "-o", ours], check=True)
        subprocess.run(["gcc", "-O2", c_source, "-o", theirs, "-lm"], check=True)
        if subprocess.check_output([ours]) != subprocess.check_output([theirs]):
            sys.exit(f"{name}: the two programs disagree")
        a, b = cpu_seconds([ours], 3), cpu_seconds([theirs], 3)
        print(f"{name:28}{a:10.3f}{b:11.3f}{a / b:7.2f}")


def one_function(lines):
    return "".join(STATEMENTS.format(i) for i in range(lines // 5))


def many_functions(lines):
    return "".join(f"procedimento p{i}()\n{STATEMENTS.format(i)}fimprocedimento\np{i}();\n"
                   for i in range(lines // 8))


def scaling(folder):
    print(f"{'Compile time, seconds':28}{'10,000':>10}{'100,000':>11}{'ratio':>7}  (lines; linear is 10)")
    for shape in (one_function, many_functions):
        small, large = (cpu_seconds([ALGSIMC, write_program(folder, VARIABLES + shape(lines)),
                                     "-o", folder / "ours"], 2) for lines in (10_000, 100_000))
        print(f"{shape.__name__.replace('_', ' '):28}{small:10.3f}{large:11.3f}{large / small:7.1f}")


def build(folder):
    ours = cpu_seconds([ALGSIMC, HERE.parents[1] / "examples/processador.alg", "-o", folder / "ours"], 9)
    theirs = cpu_seconds(["gcc", "-O2", HERE / "baseline.c", "-o", folder / "theirs", "-lm"], 9)
    print(f"Building processador.alg: {ours * 1000:.0f} ms; gcc -O2 on baseline.c: "
          f"{theirs * 1000:.0f} ms; {theirs / ours:.1f} times as fast (target: 1.5)")


def main():
    with tempfile.TemporaryDirectory() as folder:
        for part in (code, scaling, build):
            if part.__name__ in sys.argv or len(sys.argv) == 1:
                part(Path(folder))
                print(flush=True)


if __name__ == "__main__":
    main()
