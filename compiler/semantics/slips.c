/* A beginner's slips that the grammar lets through: names from the textbook or from another
 * language, with what to write instead, and values that are seldom what their writer meant. */
#include "syntax/slips.h"

#include "semantics/checker.h"

#include <fnmatch.h>
#include <string.h>

#define WRITE(text) "escreva '" text "'", "write '" text "'"
#define SERVICE_RATES                                                                              \
    "mu|mi|μ|mu_*|tx*serv*|taxa*serv*|taxa*atend*|*serv*rate|serv*taxa|atendimentos_por_*"
#define ARRIVAL_RATES "lambda|lamda|λ|lambda_*|taxa*cheg*|tx*cheg*|arrival*rate|chegadas_por_*"

/* Names are shell patterns, without case or accents. The first row that fits is the one used. */
static const struct {
    NamePlace place;
    const char *names, *portuguese, *english;
} hints[] = {
    {IN_CENTRE, SERVICE_RATES "|taxa*|tx*|*rate|*_por_*|vazao|velocidade|ritmo", SERVICE_RATE_HINT},
    {IN_CENTRE, "c|s|atendentes|caixas|guiches|operadores|canais|maquinas|n*servidores|servers",
     WRITE("servidores 2;")},
    {IN_CENTRE, "k|buffer|vagas|lugares|tamanho*fila|fila_max*|limite*",
     "escreva 'capacidade 10;', que conta os que esperam e os que estão em serviço",
     "write 'capacidade 10;', which counts those who wait and those being served"},
    {IN_CENTRE, "tempo|duracao|tempo*atend*|tempo*medio*|service_time",
     WRITE("servico exponencial(2);")},
    {IN_SOURCE, ARRIVAL_RATES "|rate|frequencia|poisson|chegadas",
     "escreva 'taxa 2;', para chegadas de Poisson, ou 'intervalo' e o tempo entre elas",
     "write 'taxa 2;', for Poisson arrivals, or 'intervalo' and the time between them"},
    {IN_SETTING, SERVICE_RATES,
     "dê o tempo médio, que é o inverso da taxa: 'defina tempo_de_servico 1 / mu;' ou, num centro, "
     "'servico exponencial(1 / mu);'",
     "give the mean time, which is the inverse of the rate: 'defina tempo_de_servico 1 / mu;' or, "
     "in a centre, 'servico exponencial(1 / mu);'"},
    {IN_SETTING, ARRIVAL_RATES "|taxa",
     "dê o tempo médio, que é o inverso da taxa: 'defina tempo_entre_chegadas 1 / lambda;' ou, "
     "numa fonte, 'taxa lambda;'",
     "give the mean time, which is the inverse of the rate: 'defina tempo_entre_chegadas 1 / "
     "lambda;' or, in a source, 'taxa lambda;'"},
    {IN_SETTING, "alfa|alpha|α|*significancia|*_de_confianca", WRITE("defina confianca 0.95;")},
    {IN_SETTING, "tempo|tempo_total|horizonte|*sim*_time", WRITE("defina tempo_de_simulacao 480;")},
    {IN_SETTING, "clientes|n*_clientes", WRITE("defina total_de_clientes 1000;")},
    {IN_SETTING, "repeticoes|rodadas|execucoes|runs", WRITE("defina replicacoes 10;")},
    {IN_CODE, "leia|ler|le|input|scanf|read|readln|gets", READ_HINT},
    {IN_CODE, "run|rode|rodar|execute|executar|simula|simular|simulate", SIMULATE_HINT},
    {IN_CODE, "relatorio|report|print_report|mostr*relatorio|ger*relatorio", REPORT_HINT},
    {IN_CODE, "pow|potencia", "escreva a potência com '^': x ^ 2", "write a power with '^': x ^ 2"},
    {IN_CODE, "randint|randi", WRITE("inteiro_aleatorio(1, 6)")},
    {IN_CODE, "expovariate", WRITE("exponencial(media)")},
    {IN_CODE, "sleep|delay|timeout", WRITE("espere(duracao);")},
    {IN_CALL, "taxa|rate", SERVICE_RATE_HINT},
    {IN_CALL, "u|unif|entre", WRITE("uniforme(min, max)")},
    {IN_CALL, "n|gauss|gaussiana", WRITE("normal(media, desvio)")},
    {IN_CALL, "int|trunc", WRITE("piso(x)")},
    /* A single letter is as likely to be a variable. */
    {IN_CODE, "h|hora|horas|minuto|minutos|segundo|segundos|dia|dias|hour?(s)|minute?(s)|day?(s)",
     UNIT_HINT},
};

static const struct {
    AlgSimMetric metric;
    const char *names;
} metric_names[] = {
    {ALGSIM_METRIC_MEAN_QUEUE, "lq|l_q|nq|nf|fila|tamanho*fila|comprimento*fila|n*medio*fila|"
                               "*queue_length|*queue_size|@(mean|avg|average)_queue"},
    {ALGSIM_METRIC_MEAN_WAIT, "wq|w_q|tq|tf|espera|tempo*espera|tempo*fila|wait|*wait*_time|"
                              "@(mean|avg|average)_@(wait*|delay)|time_in_queue"},
    {ALGSIM_METRIC_MEAN_POPULATION,
     "l|ls|ns|populacao|n*sistema|clientes*sistema|*number_in_system|mean_population"},
    {ALGSIM_METRIC_MEAN_RESPONSE,
     "w|ws|ts|resposta|*permanencia*|tempo*sistema|tempo*resposta|*response|*response_time|"
     "*sojourn*|*time_in_system"},
    {ALGSIM_METRIC_UTILISATION, "rho|ro|ρ|uso|*ocupacao|*_utilizacao|utili[sz]ation|occupancy"},
    {ALGSIM_METRIC_THROUGHPUT, "lambda|λ|lambda_ef*|throughput|taxa*saida"},
    {ALGSIM_METRIC_IDLE_PROBABILITY, "p0|p_0|ocios*|tempo_ocioso|idle*"},
    {ALGSIM_METRIC_LOSS_PROBABILITY, "pb|pk|p*_bloqueio|taxa*perda|@(loss|blocking)_prob*"},
    {ALGSIM_METRIC_WAIT_PROBABILITY, "pw|pq|erlang_c|probabilidade*espera*|wait*_prob*"},
    {ALGSIM_METRIC_COMPLETED, "served|completed"},
    {ALGSIM_METRIC_LOST, "lost|perdas|rejeitados"},
    {ALGSIM_METRIC_ABANDONED, "abandoned|reneged|abandonos"},
    {ALGSIM_METRIC_CUSTOMERS, "chegadas|arrivals|customers"},
    {ALGSIM_METRIC_MAX_QUEUE, "max*_queue|maior_fila"},
    {ALGSIM_METRIC_MAX_WAIT, "max*_wait|maior_espera"},
    {ALGSIM_METRIC_SERVICE_LEVEL, "sla|service_level"},
    {ALGSIM_METRIC_MEAN_SERVICE, "tempo*servico|tempo*atendimento|*service_time"},
};

static bool fits(const Name *name, const char *patterns) {
    enum { LONGEST_NAME = 48, LONGEST_PATTERNS = 256 };
    char any[LONGEST_PATTERNS];
    snprintf(any, sizeof any, "@(%s)", patterns);
    return strnlen(name->folded, LONGEST_NAME) < LONGEST_NAME &&
           fnmatch(any, name->folded, FNM_EXTMATCH) == 0;
}

bool explain_name(Checker *c, NamePlace place, const Name *name) {
    if (c->unit->diagnostics.count > MAX_DIAGNOSTICS) return false;
    for (size_t i = 0; i < COUNT_OF(hints); i++) {
        if (hints[i].place != place || !fits(name, hints[i].names)) continue;
        diagnostic_append(c->unit, "; ");
        diagnostic_append(c->unit, TR(c->unit->language, hints[i].portuguese, hints[i].english),
                          "");
        return true;
    }
    return false;
}

int metric_meant(const Checker *c, const Name *name) {
    if (c->unit->diagnostics.count > MAX_DIAGNOSTICS) return -1;
    for (size_t i = 0; i < COUNT_OF(metric_names); i++)
        if (fits(name, metric_names[i].names)) return (int)metric_names[i].metric;
    return -1;
}

bool explain_metric(Checker *c, int metric) {
    const ModelPlan *plan = c->plan;
    const char *centre = plan->queue ? plan->queue->centre_name
                         : plan->by_kind[MODEL_CENTRE].count
                             ? plan->by_kind[MODEL_CENTRE].items[0]->name.name->text
                             : NULL;
    if (metric < 0 || !centre) return false;
    FIX(c, "; a métrica se lê como %s.%s", "; the metric is read as %s.%s", centre,
        spelt(c->unit->language, metric_words[metric]));
    return true;
}

bool explain_undeclared(Checker *c, Span span, const Name *name) {
    const ModelDeclaration *unit = c->plan->settings[ALGSIM_SETTING_UNIT];
    bool is_call = span.end > span.start && c->unit->source.text[span.end - 1] == ')';
    if (unit && unit->value.expr->span.start == span.start) {
        FIX(c, "; faltam as aspas: \"%s\"", "; the quotes are missing: \"%s\"", name->text);
        return true;
    }
    int setting = find_word(&(Guess){.wanted = name}, setting_words, ALGSIM_SETTING_SERVERS);
    if (setting >= 0) {
        FIX(c, "; um ajuste se dá com 'defina %s ...;', e não se lê",
            "; a setting is given with 'defina %s ...;', and cannot be read", name->text);
        c->maybe_meant[setting] = true;
        return true;
    }
    if ((is_call && explain_name(c, IN_CALL, name)) || explain_name(c, IN_CODE, name)) {
        c->program->damaged = true; /* it may stand for the simule that is missing */
        return true;
    }
    int metric = find_word(&(Guess){.wanted = name}, metric_words, ALGSIM_METRIC_MEAN);
    return explain_metric(c, metric >= 0 ? metric : metric_meant(c, name));
}

static bool is_literal_number(const Expr *expr) {
    return expr->kind == EXPR_LITERAL && is_numeric(expr->type.kind);
}

bool refuse_range(Checker *c, Expr *expr) {
    if (expr->operands.count != 2 || !is_literal_number(expr->operands.items[0])) return false;
    const Expr *low = expr->operands.items[0], *high = expr->operands.items[1];
    bool is_chain = expr->kind == EXPR_ARITHMETIC;
    Operator op = is_chain ? expr->steps.items[0].op : OPERATOR_MULTIPLY;
    if (op == OPERATOR_ADD && high->kind == EXPR_NEGATE &&
        c->unit->source.text[high->span.start - 1] == '+') {
        ERROR(c, expr->span,
              "'+-' só subtrai; para variar, escreva uniforme(%1$s - %2$s, %1$s + %2$s)",
              "'+-' only subtracts; for a spread, write uniforme(%1$s - %2$s, %1$s + %2$s)",
              QUOTE(c, low), QUOTE(c, high->operands.items[0]));
    } else if ((expr->kind == EXPR_LIST || op == OPERATOR_SUBTRACT) && is_literal_number(high) &&
               number_of(low) < number_of(high)) {
        ERROR(c, expr->span,
              "%s não é uma duração; um valor sorteado entre dois números se escreve "
              "uniforme(%s, %s)",
              "%s is not a duration; a value drawn between two numbers is written uniforme(%s, %s)",
              QUOTE(c, expr), QUOTE(c, low), QUOTE(c, high));
    } else {
        return false;
    }
    return true;
}

/* Only a warning, since a model in discrete time may mean it. */
void doubt_poisson(Checker *c, const Expr *expr, AlgSimProperty property) {
    if (expr->kind == EXPR_TO_REAL) expr = expr->operands.items[0];
    if (expr->kind != EXPR_DRAW || expr->distribution != ALGSIM_DISTRIBUTION_POISSON ||
        (property != ALGSIM_PROPERTY_INTERVAL && property != ALGSIM_PROPERTY_SERVICE))
        return;
    const Expr *mean = expr->operands.items[0];
    const char *format = mean->kind == EXPR_ARITHMETIC ? "(%s)" : "%s";
    WARNING(c, expr->span,
            "poisson sorteia uma contagem, e não um tempo: num processo de Poisson de taxa %1$s, o "
            "tempo é exponencial(1 / %1$s); se quer mesmo tempos inteiros, escreva 1 * %2$s",
            "poisson draws a count, and not a time: in a Poisson process of rate %1$s, the time is "
            "exponencial(1 / %1$s); if you do mean whole times, write 1 * %2$s",
            arena_printf(c->arena, format, QUOTE(c, mean)), QUOTE(c, expr));
}

/* Only a warning, since the options of the command line can show the results too. A program of
 * processes alone may be run just to see whether it deadlocks. */
void check_results_shown(Checker *c) {
    const ModelPlan *plan = c->plan;
    bool has_customers =
        plan->queue || plan->by_kind[MODEL_SOURCE].count || plan->by_kind[MODEL_POPULATION].count;
    if (!c->simulation || !has_customers || c->unit->error_count) return;
    LIST_EACH (function, c->program->functions)
        if ((*function)->facts->effects & (DOES(WRITES) | DOES(REPORTS))) return;
    WARNING(c, c->simulation->span,
            "o programa simula, mas não mostra nada; escreva 'imprimeRelatorio();' depois de "
            "'%s'",
            "the program simulates, but shows nothing; write 'imprimeRelatorio();' after "
            "'%s'",
            spelt(c->unit->language,
                  c->simulation->kind == STMT_OPTIMISE ? "otimize { ... }" : "simule;"));
}
