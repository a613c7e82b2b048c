"""Teams, batches and the like against the plain event engine, and the costs of records, lists,
monitors, actors and atomic blocks."""

from dataclasses import dataclass

from harness import Harness, at_most, row, table
from models import program

VISITS, LOAD = 1_000_000, 0.9
EVENTS = ("--engine", "events")


@dataclass
class Pair:
    """A model and the plain one to compare it with. Both have k servers."""

    name: str
    plain: str
    body: str
    events: float = 2  # per visit: an arrival, a departure, and any set-up, failure, repair or move


def network(body: str) -> str:
    return program(f"""
        parametro inteiro k = 1;
        constante carga = {LOAD} * k;
        {body}
        defina tempo_de_simulacao {VISITS} / carga;""")


ONE = "fonte f { taxa carga; } rota f -> c;"
TWO = "fonte f { taxa carga / 2; %s } fonte g { taxa carga / 2; } rota f, g -> c;"
SPREAD = "fonte f { taxa carga; } rota f -> aleatorio(c);"
SERVICE = "servico exponencial(1);"


def centre(properties: str = "", service: str = SERVICE) -> str:
    return f"centro c {{ servidores k; {service} {properties} }}"


def array(properties: str = "") -> str:
    return f"centro c[k] {{ {SERVICE} {properties} }}"


PLAIN, CLASSES, LINES = ONE + centre(), TWO % "" + centre(), SPREAD + array()
SHARED = f"centro c {{ {SERVICE} }}"
FEATURES = (
    Pair("equipe", PLAIN, ONE + SHARED + "equipe t { servidores k; atende c; }"),
    Pair("lote", PLAIN, ONE + centre("lote 4; lote_minimo 4;", "servico exponencial(4);")),
    Pair(
        "espera_do_lote",
        PLAIN,
        ONE + centre("lote 4; lote_minimo 4; espera_do_lote 20;", "servico exponencial(3.6);"),
    ),
    Pair("monta", PLAIN, ONE + centre("monta {f: 2};", "servico exponencial(2);")),
    Pair("preparo", CLASSES, TWO % "" + centre("preparo 0.1;"), 2.5),
    Pair(
        "expulsa",
        CLASSES,
        TWO % "prioridade 1;" + centre("capacidade k + 10; quando_cheio expulsa;"),
    ),
    Pair(
        "reinicia",
        PLAIN,
        ONE + centre("falhas exponencial(50); reparo 0.1; interrompido reinicia;"),
        2.04,
    ),
    Pair(
        "falhas_em_servico",
        PLAIN,
        ONE + centre("falhas_em_servico exponencial(50); reparo 0.1;"),
        2.04,
    ),
    Pair("ocupa", PLAIN, ONE + f"centro c {{ servidores 2 * k; {SERVICE} ocupa 2; }}"),
)
MANY = (
    Pair("k teams at one centre", PLAIN, ONE + SHARED + "equipe t[k] { atende c; }"),
    Pair("one team at k centres", LINES, LINES + "equipe t { servidores k; atende c; }"),
    Pair(
        "the same, mais_antigo",
        LINES,
        LINES + "equipe t { servidores k; atende c; escolhe mais_antigo; }",
    ),
    Pair("a team for each centre", LINES, LINES + "equipe t[k] { atende c[indice]; }"),
    Pair("k teams at all k centres", LINES, LINES + "equipe t[k] { atende c; }"),
    # About 0.6 changes of line for each visit.
    Pair("troca_de_fila", LINES, SPREAD + array("troca_de_fila 2;"), 2.6),
)


def crowded(pair: Pair) -> Pair:
    """Crowds of 2,000 arrive at once, so that about 1,000 wait."""

    def in_crowds(body: str) -> str:
        body = body.replace("taxa carga / 2;", "intervalo 2000 / carga; lote 1000;")
        body = body.replace("taxa carga;", "intervalo 2000 / carga; lote 2000;")
        return body.replace("k + 10", "1500")

    return Pair(pair.name, in_crowds(pair.plain), in_crowds(pair.body), pair.events)


def ratio(harness: Harness, pair: Pair, size: int) -> float:
    """A run a hundredth as long is subtracted, which leaves out the start and the report."""
    horizon = VISITS / (LOAD * size)
    plain, plain_start, own, own_start = harness.race(
        *(
            harness.simulation(network(body), *EVENTS, k=size, tempo_de_simulacao=time)
            for body in (pair.plain, pair.body)
            for time in (horizon, horizon / 100)
        ),
        rounds=5,
    )
    return (own.cpu - own_start.cpu) / pair.events / ((plain.cpu - plain_start.cpu) / 2)


def operations(harness: Harness) -> None:
    columns = ("Feature", "1 server", "1,000 servers", "1,000 waiting", "Target")
    table("Operations: time per event ÷ that of the plain event engine", *columns)
    for pair in FEATURES:
        ratios = ratio(harness, pair, 1), ratio(harness, pair, 1000), ratio(harness, crowded(pair), 1)
        row(f"`{pair.name}`", *ratios, at_most(max(ratios), 2))


def teams(harness: Harness) -> None:
    columns = ("Model", "k = 4", "k = 1,000", "Target")
    table("Teams and lines: time per event ÷ that of the plain event engine", *columns)
    for pair in MANY:
        ratios = ratio(harness, pair, 4), ratio(harness, pair, 1000)
        row(pair.name, *ratios, at_most(max(ratios), 2))


def repeated(declarations: str, step: str) -> str:
    """A process that takes the step n times."""
    return program(f"""
        parametro inteiro n = 1000;
        {declarations}
        processo repete() para i de 1 ate n faca {step} fimpara fimprocesso
        ative repete();""")


ACCOUNT = "registro Conta real saldo; inteiro usos; fimregistro"
QUEUE = "lista de inteiro l; para i de 1 ate 100000 faca insira(l, i); fimpara"
COUNTER = "inteiro total; funcao conte(): inteiro total <- total + 1; retorne total; fimfuncao"
STEPS = {
    "A variable": (repeated("inteiro usos;", "usos <- (usos + i) mod 1000003;"), 50),
    "A field": (repeated(ACCOUNT + " Conta c;", "c.usos <- (c.usos + i) mod 1000003;"), 50),
    "A list of 100,000: in at the end, out at the front": (repeated(QUEUE, "insira(l, retire(l));"), 20),
    "The same, the other way": (repeated(QUEUE, "insira(l, retire(l, tamanho(l)), 1);"), 20),
    "A call to a monitor": (repeated(f"monitor m {COUNTER} fimmonitor", "inteiro x <- m.conte();"), 5),
    "A call to an actor": (
        repeated(f"ator A() {COUNTER} fimator A a <- ative A();", "inteiro x <- a.conte();"),
        2,
    ),
    "An atomic block with two stores": (
        repeated("inteiro a, b;", "atomico exija(a <= 0); a <- a - 1; b <- b + 1; fimatomico"),
        5,
    ),
}

IDLE_ACTORS = repeated(
    "ator A(inteiro numero) procedimento acorde() fimprocedimento fimator lista de A todos_eles;",
    "insira(todos_eles, ative A(i)); todos_eles[i].acorde(); espere(1);",
)
SHORT_LIVES = repeated(
    """
    registro Pedido texto nome; lista de inteiro itens; fimregistro
    ator Par(Pedido pedido)
        Par outro;
        procedimento conheca(Par p) outro <- p; espere(1); fimprocedimento
    fimator
    lista de Pedido fila;""",
    """
    insira(fila, Pedido("n" + "º", [i, i]));
    Par a <- ative Par(fila[1]), b <- ative Par(retire(fila));
    a.conheca(b); b.conheca(a); espere(1);""",
)


def objects(harness: Harness) -> None:
    table("Records, lists, monitors, actors and atomic blocks", "Step", "ns")
    for name, (source, millions) in STEPS.items():
        (cost,) = harness.race(harness.simulation(source, n=millions * 10**6))
        row(name, cost.cpu * 1000 / millions)

    table("Their memory", "Program", "MB", "Target")
    idle = harness.run(harness.simulation(IDLE_ACTORS, n=10**6)).megabytes
    row("A million idle actors", idle, at_most(idle, 300))
    short, long = (harness.run(harness.simulation(SHORT_LIVES, n=n)).megabytes for n in (10**4, 10**6))
    row("10,000 orders, and pairs of actors that refer to each other", short, "")
    row("A million of them", long, at_most(long, short + 1))
