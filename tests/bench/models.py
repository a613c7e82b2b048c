"""The algSim programs that the benchmark runs."""


def program(body):
    return f"algoritmo medido\n{body}\nsimule;\nimprimeRelatorio();\nfimalgoritmo\n"


def like_baseline(routes):
    """With the parameters of baseline.c."""
    return program(f"""
        parametro centros = 1;
        parametro k = 1;
        parametro entre = 1;
        parametro dura = 0.9;
        fonte f {{ intervalo exponencial(entre); }}
        centro c[centros] {{ servidores k; servico exponencial(dura); }}
        rota f -> {routes};
        defina tempo_de_simulacao 1000;""")


SERIES = like_baseline("serie(c)")
FEEDBACK = like_baseline("aleatorio(c) -> {aleatorio(c): 0.9, saida: 0.1}")


def feature(source="taxa carga * k;", service="exponencial(1)", centre="", rest="rota f -> c;"):
    """One centre of k servers. The work that a customer brings has a mean of 1."""
    return program(f"""
        parametro carga = 0.9;
        parametro k = 1;
        fonte f {{ {source} }}
        centro c {{ servidores k; servico {service}; {centre} }}
        {rest}
        defina tempo_de_simulacao 1000;""")


def routed(routes, rate="carga * k", centre=""):
    """k centres of one server."""
    return program(f"""
        parametro carga = 0.9;
        parametro k = 4;
        fonte f {{ taxa {rate}; }}
        centro c[k] {{ servico exponencial(1); {centre} }}
        {routes}
        defina tempo_de_simulacao 1000;""")


def crowd(discipline):
    """Crowds of 2n arrive and are served, so that n are present on average."""
    priority = "prioridade uniforme(0, 1);" if discipline.startswith("PR") else ""
    return program(f"""
        parametro n = 1000;
        parametro total = 1e6;
        fonte f {{
            intervalo 2.2 * n; lote arredonde(2 * n); limite total; {priority}
        }}
        centro c {{ servico exponencial(1); disciplina {discipline}; }}
        rota f -> c;""")


CHANNEL = program("""
    parametro inteiro n = 1000000;
    canal fila: real;
    real soma;
    processo chegadas()
        para i de 1 ate n faca
            espere(exponencial(1 / 0.9));
            envie(fila, relogio());
        fimpara
    fimprocesso
    processo servidor()
        enquanto verdadeiro faca
            real chegada <- receba(fila);
            espere(exponencial(1));
            soma <- soma + relogio() - chegada;
        fimenquanto
    fimprocesso
    resultado resposta = soma / n;
    ative chegadas();
    ative servidor();""")

PROCESS_PER_CUSTOMER = program("""
    parametro inteiro n = 1000000;
    centro guiche { servidores 1; }
    processo fregues()
        requisite(guiche);
        espere(exponencial(1));
        libere(guiche);
    fimprocesso
    processo rua()
        para i de 1 ate n faca
            espere(exponencial(1 / 0.9));
            ative fregues();
        fimpara
    fimprocesso
    ative rua();""")

SLEEPERS = program("""
    processo dorminhoco()
        espere(1 + exponencial(1));
    fimprocesso
    processo criador()
        para i de 1 ate 1000000 faca ative dorminhoco(); fimpara
    fimprocesso
    ative criador();""")

WATCHERS = program("""
    parametro inteiro vigias = 0;
    parametro inteiro n = 1000000;
    inteiro alarme, passos;
    processo vigia()
        aguarde(alarme > 0);
    fimprocesso
    processo caminhante()
        para i de 1 ate vigias faca ative vigia(); fimpara
        para i de 1 ate n faca
            espere(exponencial(1));
            passos <- passos + 1;
        fimpara
        alarme <- 1;
    fimprocesso
    ative caminhante();""")
