/* Distributions and schedules, and the library's rules about those whose numbers are known. */
#include "semantics/checker.h"

#include <string.h>

static const struct {
    int count;
    char result;
    const char *arguments;
#define AS_ROW(id, word, english, count, result, arguments) {count, result, arguments},
} distributions[] = {ALGSIM_DISTRIBUTIONS(AS_ROW)};

typedef LIST(double) ConstantArguments;

/* Adds the expression's numbers, those of lists included; false if any is not known. */
static bool gather(Checker *c, const Expr *expr, ConstantArguments *numbers) {
    if (expr->kind != EXPR_LIST && expr->kind != EXPR_DRAW) {
        if (!is_numeric(expr->type.kind) || !expr->known) return false;
        ARENA_PUSH(c->arena, *numbers, number_of(expr));
        return true;
    }
    LIST_EACH (item, expr->operands)
        if ((*item)->kind == EXPR_DRAW || !gather(c, *item, numbers)) return false;
    return true;
}

bool known_number(Checker *c, const Expr *expr) {
    if (expr->undefined)
        ERROR(c, expr->span, "o valor de '%s' é indefinido ou grande demais",
              "the value of '%s' is undefined or too large", QUOTE(c, expr));
    return expr->known && is_numeric(expr->type.kind);
}

static void mention_commas_in_lists(Checker *c, const Expr *call) {
    const Expr *longest = call->operands.items[0], *last = call->operands.items[1];
    mention_decimal_comma(c, last->operands.count > longest->operands.count ? last : longest);
}

static bool lists_match(Checker *c, const Expr *expr) {
    const Expr *values = expr->operands.items[0], *chances = expr->operands.items[1];
    if (values->kind != EXPR_LIST || chances->kind != EXPR_LIST ||
        values->operands.count == chances->operands.count)
        return true;
    ERROR(c, expr->span, "discreta tem %zu valores para %zu probabilidades",
          "discreta has %zu values for %zu probabilities", values->operands.count,
          chances->operands.count);
    mention_commas_in_lists(c, expr);
    return false;
}

/* The main program's draws take no time. Of a property's own, only the rare cases can be missed. */
static void note_for_intervals(Checker *c, Expr *expr, bool is_case) {
    FunctionRole role = c->at.function->facts->role;
    if (role >= ROLE_INITIAL && role <= ROLE_SERVERS)
        ARENA_PUSH(c->arena, c->plan->drawn_once, expr);
    else if (role == ROLE_PROCESS || role == ROLE_SUBPROGRAM || role == ROLE_MESSAGE ||
             (is_case && role == ROLE_CUSTOMER))
        ARENA_PUSH(c->arena, c->plan->drawn_by_code, expr);
}

static bool is_known_or_parameter(const Expr *expr) {
    if (expr->kind == EXPR_TO_REAL) return is_known_or_parameter(expr->operands.items[0]);
    return expr->known || (expr->kind == EXPR_VARIABLE && expr->symbol->kind == SYMBOL_PARAMETER);
}

static void note_drawn_by_code(Checker *c, Expr *draw, bool is_known) {
    bool is_case = draw->distribution == ALGSIM_DISTRIBUTION_BERNOULLI;
    if ((is_known || (is_case && is_known_or_parameter(draw->operands.items[0]))) &&
        draw->distribution != ALGSIM_DISTRIBUTION_SEQUENCE)
        note_for_intervals(c, draw, is_case);
}

/* The argument that tells how long a draw tends to be; NULL for a narrow distribution. */
static Expr *scale_of(const Expr *draw) {
    switch (draw->distribution) {
    case ALGSIM_DISTRIBUTION_EXPONENTIAL:
    case ALGSIM_DISTRIBUTION_GAMMA:
    case ALGSIM_DISTRIBUTION_HYPEREXPONENTIAL:
    case ALGSIM_DISTRIBUTION_LOGNORMAL: return draw->operands.items[0];
    case ALGSIM_DISTRIBUTION_ERLANG:
    case ALGSIM_DISTRIBUTION_WEIBULL: return draw->operands.items[1];
    default: return NULL;
    }
}

void note_hold(Checker *c, const Expr *duration) {
    Expr *scale = duration->kind == EXPR_DRAW && !is_invalid(duration) ? scale_of(duration) : NULL;
    if (!scale) return;
    RandomHold hold = {scale, new_number(c, 1, scale->span)};
    if (scale->kind == EXPR_ARITHMETIC && scale->steps.count == 1 &&
        scale->steps.items[0].op == OPERATOR_DIVIDE)
        hold = (RandomHold){scale->operands.items[0], scale->operands.items[1]};
    if (is_known_or_parameter(hold.time) && is_known_or_parameter(hold.count))
        ARENA_PUSH(c->arena, c->plan->random_holds, hold);
}

static bool is_known_draw(const Expr *expr) {
    if (expr->kind == EXPR_TO_REAL) return is_known_draw(expr->operands.items[0]);
    if (expr->kind != EXPR_DRAW || expr->distribution >= ALGSIM_DISTRIBUTION_BERNOULLI)
        return false;
    LIST_EACH (operand, expr->operands)
        if (!(*operand)->known) return false;
    return true;
}

void note_comparison(Checker *c, Expr *expr) {
    Expr *const *sides = expr->operands.items;
    for (int i = 0; i < 2; i++)
        if (is_known_draw(sides[i]) && is_known_or_parameter(sides[1 - i]))
            note_for_intervals(c, expr, true);
}

/* exponencial(10.000) is hardly meant as ten, unless other arguments show three decimals too. */
static bool refuse_round_thousands(Checker *c, const Expr *draw) {
    const Expr *round = NULL;
    LIST_EACH (operand, draw->operands) {
        Span span = (*operand)->span;
        const char *end = c->unit->source.text + span.end;
        if ((*operand)->kind != EXPR_LITERAL || span.end - span.start < 5 || end[-4] != '.')
            continue;
        if (strncmp(end - 3, "000", 3) != 0 || number_of(*operand) == 0) return false;
        round = *operand;
    }
    return round && refuse_thousands(c, round);
}

Expr *check_draw(Checker *c, Expr *expr, AlgSimDistribution distribution) {
    int count = distributions[distribution].count;
    int arity = count > 0 ? count : distribution == ALGSIM_DISTRIBUTION_SEQUENCE ? 1 : 2;
    if (!check_arity(c, expr, count ? arity : 1, arity, distributions[distribution].arguments))
        return expr;
    if (!count)
        check_file_and_column(c, expr);
    else
        LIST_EACH (operand, expr->operands)
            *operand = count < 0 ? check_numbers(c, *operand, false) : check_number(c, *operand);
    expr->kind = EXPR_DRAW;
    expr->distribution = distribution;
    expr->site = new_site(c);
    unsigned in_order = distribution == ALGSIM_DISTRIBUTION_TRACE ? DOES(IN_ORDER) | DOES(TRACE)
                        : distribution == ALGSIM_DISTRIBUTION_SEQUENCE ? DOES(IN_ORDER)
                                                                       : 0;
    note_effects(c, expr->span, DOES(DRAWS) | in_order);
    char result = distributions[distribution].result;
    bool picks_a_value = count < 0 || distribution == ALGSIM_DISTRIBUTION_CONSTANT;
    if (is_invalid(typed(expr, picks_a_value   ? expr->operands.items[0]->type.kind
                               : result == 'i' ? TYPE_INTEGER
                               : result == 'l' ? TYPE_LOGICAL
                                               : TYPE_REAL)))
        return expr;
    if (count > 0 && refuse_round_thousands(c, expr)) return invalid(expr);
    if (distribution == ALGSIM_DISTRIBUTION_DISCRETE && !lists_match(c, expr)) return invalid(expr);
    ConstantArguments arguments = {0};
    bool is_known = gather(c, expr, &arguments);
    if (is_known &&
        !OBEYS(c, expr->span, rule_distribution, distribution, arguments.items, arguments.count))
        return invalid(expr);
    note_drawn_by_code(c, expr, is_known);
    return expr;
}

Expr *check_schedule(Checker *c, Expr *expr, AlgSimProperty property, Expr *factor) {
    if (!check_arity(c, expr, 2, 2, "[duracoes], [valores]")) return expr;
    Expr **lists = expr->operands.items;
    lists[0] = check_numbers(c, lists[0], true);
    lists[1] = check_numbers(c, lists[1], false);
    expr->kind = EXPR_SCHEDULE;
    if (factor) {
        factor = check_number(c, factor);
        ARENA_PUSH(c->arena, expr->operands, factor);
    }
    ConstantArguments lengths = {0}, levels = {0};
    if (!is_invalid(typed(expr, TYPE_REAL)) && !factor && gather(c, lists[0], &lengths) &&
        gather(c, lists[1], &levels) &&
        !OBEYS(c, expr->span, rule_schedule, property, lengths.items, lengths.count, levels.items,
               levels.count)) {
        if (lengths.count != levels.count) mention_commas_in_lists(c, expr);
        return invalid(expr);
    }
    return expr;
}

Expr *check_instants(Checker *c, Expr *expr) {
    if (expr->kind == EXPR_APPLY && name_is(expr->name, "traco") &&
        !lookup(c, expr->name, expr->span)) {
        if (!check_arity(c, expr, 1, 2, distributions[ALGSIM_DISTRIBUTION_TRACE].arguments))
            return expr;
        expr->kind = EXPR_OPERATION;
        expr->operation = OPERATION_COLUMN;
        return check_column(c, expr);
    }
    expr = check_numbers(c, expr, false);
    ConstantArguments times = {0};
    if (gather(c, expr, &times)) OBEYS(c, expr->span, rule_instants, times.items, times.count);
    return expr;
}

static bool known_draw(Checker *c, const Expr *expr, ConstantArguments *arguments) {
    if (expr->kind != EXPR_DRAW) return false;
    LIST_EACH (operand, expr->operands) known_number(c, *operand);
    return gather(c, expr, arguments);
}

/* Whether the operand's value goes into the expression's as it is, as a term or an alternative. */
static bool is_term(const Expr *expr, size_t operand) {
    if (expr->kind == EXPR_BUILTIN)
        return expr->builtin == BUILTIN_CHOOSE || expr->builtin == BUILTIN_MINIMUM ||
               expr->builtin == BUILTIN_MAXIMUM;
    return expr->kind == EXPR_ARITHMETIC &&
           expr->steps.items[operand ? operand - 1 : 0].op == OPERATOR_ADD;
}

void doubt_duration(Checker *c, const Expr *expr) {
    if (expr->kind == EXPR_BUILTIN && expr->builtin == BUILTIN_EXP && is_fixed(expr))
        ERROR(c, expr->span,
              "exp(x) é o número e^x, sempre igual; a distribuição é exponencial(media); se é de "
              "propósito, escreva constante(%s)",
              "exp(x) is a power, always the same number; the distribution is exponencial(media); "
              "if you mean it, write constante(%s)",
              QUOTE(c, expr));
    for (size_t i = 0; i < expr->operands.count; i++)
        if (is_term(expr, i)) doubt_duration(c, expr->operands.items[i]);
}

void check_known_duration(Checker *c, const Expr *expr, const char *word, Range range) {
    ConstantArguments arguments = {0};
    doubt_duration(c, expr);
    if (known_number(c, expr))
        OBEYS(c, expr->span, rule_range, word, range, number_of(expr));
    else if (known_draw(c, expr, &arguments))
        OBEYS(c, expr->span, rule_samples, word, range, expr->distribution, arguments.items,
              arguments.count);
}

void check_known_value(Checker *c, const Expr *expr, AlgSimProperty property) {
    ConstantArguments arguments = {0};
    if (property_is_per_use(property)) doubt_duration(c, expr);
    doubt_poisson(c, expr, property);
    if (known_number(c, expr))
        OBEYS(c, expr->span, rule_property, property, number_of(expr));
    else if (known_draw(c, expr, &arguments) && property_is_per_use(property))
        OBEYS(c, expr->span, rule_distribution_for, property, expr->distribution, arguments.items,
              arguments.count);
}

bool reads_rows_steadily(const Expr *expr, bool is_certain, const Expr **trace) {
    bool is_trace = expr->kind == EXPR_DRAW && expr->distribution == ALGSIM_DISTRIBUTION_TRACE;
    bool branches = expr->kind == EXPR_AND || expr->kind == EXPR_OR ||
                    (expr->kind == EXPR_BUILTIN && expr->builtin == BUILTIN_CHOOSE);
    if (is_trace) *trace = expr;
    for (size_t i = 0; i < expr->operands.count; i++) {
        const Expr *operand = expr->operands.items[i];
        if (is_trace ? !is_certain || !is_fixed(operand)
                     : !reads_rows_steadily(operand, is_certain && !(branches && i), trace))
            return false;
    }
    return true;
}
