/* A beginner's slips that the grammar lets through: names from the textbook or from another
 * language, with what to write instead, and values that are seldom what their writer meant. */
#include "syntax/slips.h"

#include "semantics/checker.h"
#include "syntax/tokens.h"

#include <ctype.h>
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
    {IN_CENTRE,
     "c|s|atendentes|caixas|guiches|operadores|canais|maquinas|n*servidores|*servers|tellers|"
     "agents|clerks",
     WRITE("servidores 2;")},
    {IN_CENTRE,
     "k|buffer|vagas|lugares|tamanho*fila|fila_max*|limite*|queue_@(size|limit)|max_queue",
     "escreva 'capacidade 10;', que conta os que esperam e os que estão em serviço",
     "write 'capacidade 10;', which counts those who wait and those being served"},
    {IN_CENTRE, "tempo|duracao|servico_*|tempo*atend*|tempo*medio*|service_time",
     WRITE("servico exponencial(2);")},
    {IN_SOURCE, ARRIVAL_RATES "|rate|frequencia|poisson|chegadas",
     "escreva 'taxa 2;', para chegadas de Poisson, ou 'intervalo' e o tempo entre elas",
     "write 'taxa 2;', for Poisson arrivals, or 'intervalo' and the time between them"},
    {IN_CENTRE, "fila|queue",
     "limite a fila com 'capacidade 10;', e dê a sua ordem com 'disciplina FIFO;'",
     "limit the queue with 'capacidade 10;', and give its order with 'disciplina FIFO;'"},
    {IN_CENTRE, "desist*|aband*|reneg*|tolerancia", WRITE("paciencia 5;")},
    {IN_SOURCE, "clientes|quantidade|total*|customers|count|max*", WRITE("limite 100;")},
    {IN_MODEL, "lambda|λ|mu|μ", "declare-o com o seu valor, como em 'parametro lambda = 2;'",
     "declare it with its value, as in 'parametro lambda = 2;'"},
    {IN_MODEL, "fila|queue", "cada centro já tem a sua fila, cujo tamanho se lê como c.na_fila",
     "each centre has its own queue, whose length is read as c.na_fila"},
    {IN_MODEL, "agora|now|env|tempo_atual", WRITE("relogio()")},
    {IN_CALL, "wait", WRITE("espere(duracao);")},
    {IN_CALL, "seize|ocupe|aloque", WRITE("requisite(centro);")},
    {IN_SOURCE, "every|cada|tempo|time", WRITE("intervalo exponencial(2);")},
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
    {IN_SETTING, "tempo|tempo_total|horizonte|time|horizon|run_@(time|length)|*sim*_time",
     WRITE("defina tempo_de_simulacao 480;")},
    {IN_SETTING, "clientes|n*_clientes|customers|n*_customers",
     WRITE("defina total_de_clientes 1000;")},
    {IN_SETTING, "repeticoes|rodadas|execucoes|runs", WRITE("defina replicacoes 10;")},
    {IN_CODE, "leia|ler|le|input|scanf|read|readln|gets", READ_HINT},
    {IN_CODE, "run|rode|rodar|execute|executar|simula|simular|simulate", SIMULATE_HINT},
    {IN_CODE, "relatorio|report|print_report|mostr*relatorio|ger*relatorio", REPORT_HINT},
    {IN_CODE, "rota|route", WRITE("rota f -> c;")},
    {IN_CODE, "pow|potencia", "escreva a potência com '^': x ^ 2", "write a power with '^': x ^ 2"},
    {IN_CODE, "randint|randi", WRITE("inteiro_aleatorio(1, 6)")},
    {IN_CODE, "expovariate", WRITE("exponencial(media)")},
    {IN_CODE, "sleep|delay|timeout", WRITE("espere(duracao);")},
    {IN_CALL, "taxa|rate", SERVICE_RATE_HINT},
    {IN_CALL, "u|unif|entre", WRITE("uniforme(min, max)")},
    {IN_CALL, "n|gauss|gaussiana", WRITE("normal(media, desvio)")},
    {IN_CALL, "int|inteiro|integer|trunc", WRITE("piso(x)")},
    {IN_CALL, "rand|random|aleatorio", "escreva uniforme(0, 1) ou inteiro_aleatorio(1, 6)",
     "write uniforme(0, 1) or inteiro_aleatorio(1, 6)"},
    {IN_CALL, "str|texto|string|numpcarac",
     "não há conversão para texto: escreva(\"x = \", x) já mostra o número",
     "there is no conversion to text: escreva(\"x = \", x) shows the number as it is"},
    {IN_CALL, "media|mean|avg|average",
     "a média de um vetor é soma(v) / tamanho(v), e a de um centro é uma métrica, como "
     "c.espera_media",
     "an array's average is soma(v) / tamanho(v), and a centre's is a metric, such as "
     "c.espera_media"},
    {IN_CODE, "pi|m_pi", WRITE("constante pi = 3.141592653589793;")},
    {IN_CODE, "math|random|np|numpy|matematica",
     "não há módulos: chame só a função, como raiz(x), uniforme(0, 1) ou exponencial(media)",
     "there are no modules: call the function alone, as in raiz(x), uniforme(0, 1) or "
     "exponencial(media)"},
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
        if (place == IN_CODE) c->skipped_text = true; /* it may have meant a part of the model */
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

bool runs_in_model(const Checker *c) {
    FunctionRole role = c->at.function->facts->role;
    return role >= ROLE_SETTING && role != ROLE_RESULT;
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

static bool explain_counter(Checker *c, const Name *name) {
    if (c->unit->diagnostics.count > MAX_DIAGNOSTICS) return false;
    LIST_EACH (symbol, c->program->symbols) {
        if ((*symbol)->name != name || (*symbol)->kind != SYMBOL_COUNTER) continue;
        FIX(c,
            "; o contador de um 'para' só existe no laço: use aqui uma variável, 'inteiro n;', e "
            "escreva 'n <- %s;' no laço",
            "; the counter of a 'para' exists only in its loop: use a variable here, 'inteiro n;', "
            "and write 'n <- %s;' in the loop",
            name->text);
        return true;
    }
    return false;
}

/* A function's name without its parentheses. */
static bool explain_bare_function(Checker *c, const Name *name) {
#define AS_ROW(id, word, english, a, b, arguments) {word, arguments},
    static const char *const functions[][2] = {ALGSIM_DISTRIBUTIONS(AS_ROW) OPERATIONS(AS_ROW)};
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (!name_is(name, functions[i][0])) continue;
        FIX(c, "; a função se chama com parênteses: %s(%s)",
            "; the function is called with parentheses: %s(%s)", name->text,
            spelt(c->unit->language, functions[i][1]));
        return true;
    }
    return false;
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
    if (!is_call && (explain_counter(c, name) || explain_bare_function(c, name))) return true;
    if (runs_in_model(c) || c->at.in_route) return explain_name(c, IN_MODEL, name);
    int metric = find_word(&(Guess){.wanted = name}, metric_words, ALGSIM_METRIC_MEAN);
    return explain_metric(c, metric >= 0 ? metric : metric_meant(c, name));
}

/* The name in `media: 2` or, where a logical cannot be meant, in `media = 2`; else NULL. */
static const Name *argument_name(const Expr *call, const Expr *operand) {
    bool is_named = operand->kind == EXPR_FORMAT && operand->operands.count == 2;
    if (operand->kind == EXPR_COMPARE && operand->steps.items->op == OPERATOR_EQUAL)
        is_named = find_word(&(Guess){.wanted = call->name}, distribution_words,
                             ALGSIM_DISTRIBUTION_COUNT) >= 0;
    return is_named && operand->operands.items[0]->kind == EXPR_NAME
               ? operand->operands.items[0]->name
               : NULL;
}

bool refuse_named_arguments(Checker *c, const Expr *call, const char *arguments) {
    LIST_EACH (operand, call->operands) {
        const Name *name = argument_name(call, *operand);
        if (!name || name_is(call->name, "escreva")) continue;
        const char *value = QUOTE(c, (*operand)->operands.items[1]);
        ERROR(c, call->span, "os argumentos vão sem nome, nesta ordem: %s(%s)",
              "arguments go without names, in this order: %s(%s)", call->name->text, arguments);
        if (call->operands.count > 1) return true;
        bool is_rate = name_is(call->name, "exponencial") && fits(name, "taxa|rate|lambd*|λ|mu|μ");
        bool is_sum = (*operand)->operands.items[1]->kind == EXPR_ARITHMETIC;
        FIX(c, "; escreva %s(%s)", "; write %s(%s)", call->name->text,
            arena_printf(c->arena,
                         !is_rate ? "%s"
                         : is_sum ? "1 / (%s)"
                                  : "1 / %s",
                         value));
        return true;
    }
    return false;
}

void explain_arity(Checker *c, const Expr *call) {
    if (call->name->symbol || !call->operands.count) return;
    const char *first = QUOTE(c, call->operands.items[0]);
    if (name_is(call->name, "maximo") || name_is(call->name, "minimo"))
        FIX(c,
            "; para um vetor, escreva 'real m <- %1$s[1]; para i de 2 ate tamanho(%1$s) faca m <- "
            "%2$s(m, %1$s[i]); fimpara'",
            "; for an array, write 'real m <- %1$s[1]; para i de 2 ate tamanho(%1$s) faca m <- "
            "%2$s(m, %1$s[i]); fimpara'",
            call->operands.items[0]->kind == EXPR_NAME ? first : "v", call->name->text);
    else if (name_is(call->name, "uniforme") && call->operands.count == 1)
        FIX(c, "; escreva-os como em uniforme(2, 5)", "; write them as in uniforme(2, 5)");
    else if (name_is(call->name, "arredonde"))
        FIX(c, "; para mostrar duas casas, use escreva(%s:0:2)",
            "; to show two places, use escreva(%s:0:2)", first);
}

bool refuse_size_of_model_array(Checker *c, const Expr *operand) {
    const Symbol *symbol =
        operand->kind == EXPR_NAME ? lookup(c, operand->name, operand->span) : NULL;
    if (!symbol || symbol->kind <= SYMBOL_PROCESS || !symbol->declaration ||
        !symbol->declaration->count.expr)
        return false;
    ERROR(c, operand->span,
          "tamanho não mede um vetor do modelo: escreva o tamanho com que '%s' foi declarado, %s",
          "tamanho does not measure an array of the model: write what '%s' was declared with, %s",
          symbol->name->text, QUOTE(c, symbol->declaration->count.expr));
    return true;
}

bool refuse_result_by_name(Checker *c, const Stmt *assignment) {
    Function *function = c->at.function;
    const Expr *target = assignment->target;
    if (target->kind != EXPR_NAME || !function->symbol || function->result <= TYPE_VOID ||
        target->name->symbol != function->symbol)
        return false;
    ERROR(c, assignment->span, "uma função dá o seu resultado com 'retorne %s;'",
          "a function gives its result with 'retorne %s;'", QUOTE(c, assignment->value));
    return function->incomplete = true;
}

/* Only a warning, since a text may hold anything. */
void doubt_placeholders(Checker *c, const Expr *call) {
    const Expr *text = call->operands.count > 1 ? call->operands.items[0] : NULL;
    if (!text || text->kind != EXPR_LITERAL || text->type.kind != TYPE_TEXT) return;
    for (const char *at = text->value.text; (at = strchr(at, '%')); at++) {
        const char *letter = at + 1 + strspn(at + 1, "0123456789.l");
        if (!*letter || !strchr("dfs", *letter) || isalpha((unsigned char)letter[1])) continue;
        WARNING(c, text->span,
                "escreva não preenche %.*s: os valores vão entre os textos, como em "
                "escreva(\"x = \", x:0:2, \" min\")",
                "escreva does not fill in %.*s: values go between the texts, as in "
                "escreva(\"x = \", x:0:2, \" min\")",
                (int)(letter + 1 - at), at);
        return;
    }
}

bool explain_revisit(Checker *c, const ModelDeclaration *route) {
    enum { LONGEST_PLAN = 20 };
    const char *plan = NULL;
    bool revisits = false;
    if (route->items.count > LONGEST_PLAN) return false;
    LIST_EACH (item, route->items) {
        if ((*item)->kind == EXPR_EXIT) break;
        if ((*item)->kind != EXPR_PLACE) return false;
        const char *place = QUOTE(c, *item);
        for (Expr **before = route->items.items; before < item; before++)
            revisits |= strcmp(QUOTE(c, *before), place) == 0;
        plan = plan ? arena_printf(c->arena, "%s, %s", plan, place) : place;
    }
    if (revisits)
        FIX(c, "; as setas não contam as visitas: para voltar a um centro, escreva '-> serie(%s)'",
            "; arrows do not count visits: to come back to a centre, write '-> serie(%s)'", plan);
    return revisits;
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

static bool is_tight_comma(const Token *comma) {
    return comma->kind == ',' && comma[-1].span.end == comma->span.start &&
           comma->span.end == comma[1].span.start;
}

/* [1,5, 2,5]: whole numbers, paired by commas without a space, among commas that have one. */
static bool has_decimal_commas(const Token *bracket) {
    size_t tight = 0, spaced = 0;
    const Token *number = bracket + 1;
    for (; number->kind == T_INTEGER_LITERAL && number[1].kind == ','; number += 2) {
        if (is_tight_comma(number + 1) && is_tight_comma(number - 1)) return false;
        *(is_tight_comma(number + 1) ? &tight : &spaced) += 1;
    }
    return tight && spaced && number->kind == T_INTEGER_LITERAL && number[1].kind == ']';
}

/* Only a warning, since it is a list all the same. */
void doubt_decimal_commas(Checker *c) {
    if (c->unit->error_count) return;
    LIST_EACH (token, c->unit->tokens)
        if (token->kind == '[' && has_decimal_commas(token))
            WARNING(c, token->span,
                    "toda vírgula separa dois itens: se algumas são decimais, use o ponto, como em "
                    "[1.5, 2.5]; se não, ponha um espaço depois de cada uma",
                    "every comma separates two items: if some are decimal, use a point, as in "
                    "[1.5, 2.5]; if not, put a space after each");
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
