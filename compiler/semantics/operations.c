/* The built-ins that act on the simulation: reports, measures and what processes do. */
#include "semantics/checker.h"

/* The letters stand for a centre, a semaphore, a channel, a measure, a duration or deadline, a
 * number, an observation, a count, a task, several tasks, a condition, the channel's message, and a
 * metric. */
static const struct {
    const char *arguments;
    TypeKind result;
    unsigned effects;
} signatures[OPERATION_COUNT] = {
    [OPERATION_PRINT_REPORT] = {"", TYPE_VOID, DOES(REPORTS)},
    [OPERATION_PRINT_STATES] = {"", TYPE_VOID, DOES(REPORTS)},
    [OPERATION_PRINT_CUSTOMERS] = {"i", TYPE_VOID, DOES(REPORTS)},
    [OPERATION_PRINT_EVENTS] = {"i", TYPE_VOID, DOES(REPORTS)},
    [OPERATION_MARGIN] = {".", TYPE_REAL, DOES(REPORTS)},
    [OPERATION_CLOCK] = {"", TYPE_REAL, DOES(CLOCK)},
    [OPERATION_OBSERVE] = {"Mo", TYPE_VOID, DOES(ACTS) | DOES(OBSERVES)},
    [OPERATION_CLOSE] = {"", TYPE_VOID, DOES(ACTS)},
    [OPERATION_GIVE_UP] = {"", TYPE_VOID, DOES(GIVES_UP)},
    [OPERATION_HOLD] = {"d", TYPE_REAL, DOES(WAITS)},
    [OPERATION_WAKE] = {"t", TYPE_VOID, DOES(ACTS)},
    [OPERATION_JOIN] = {"td", TYPE_LOGICAL, DOES(WAITS)},
    [OPERATION_JOIN_FIRST] = {"T", TYPE_INTEGER, DOES(WAITS)},
    [OPERATION_CANCEL] = {"t", TYPE_VOID, DOES(ACTS) | DOES(CANCELS)},
    [OPERATION_REQUEST] = {"Cr", TYPE_LOGICAL, DOES(WAITS)},
    [OPERATION_RELEASE] = {"C", TYPE_VOID, DOES(ACTS)},
    [OPERATION_VISIT] = {"Cd", TYPE_LOGICAL, DOES(WAITS)},
    [OPERATION_ACQUIRE] = {"Si", TYPE_VOID, DOES(WAITS)},
    [OPERATION_SIGNAL] = {"Si", TYPE_VOID, DOES(ACTS)},
    [OPERATION_SEND] = {"Hx", TYPE_VOID, DOES(WAITS)},
    [OPERATION_RECEIVE] = {"H", TYPE_VOID, DOES(WAITS)},
    [OPERATION_AWAIT] = {"?d", TYPE_LOGICAL, DOES(WAITS)}};

/* That of the first argument, or NULL. */
static ModelDeclaration *subject(const Expr *call) {
    const Expr *first = call->operands.count ? call->operands.items[0] : NULL;
    return first && first->kind == EXPR_PLACE ? first->symbol->declaration : NULL;
}

static Expr *check_duration(Checker *c, const Expr *call, Expr *expr) {
    expr = check_number(c, expr);
    if (call->operation == OPERATION_HOLD) note_hold(c, expr);
    bool is_deadline = call->operation != OPERATION_HOLD && call->operation != OPERATION_VISIT;
    check_known_duration(c, expr, is_deadline ? "prazo" : call->name->folded,
                         call->operation == OPERATION_VISIT ? RANGE_DURATION
                                                            : RANGE_DURATION_OR_INFINITE);
    return expr;
}

static Expr *check_count(Checker *c, const Expr *call, Expr *expr) {
    expr = check_as(c, expr, TYPE_INTEGER);
    if (expr->known)
        OBEYS(c, expr->span, rule_range, call->name->text, RANGE_COUNT, number_of(expr));
    return expr;
}

static Expr *check_condition(Checker *c, Expr *expr) {
    AwaitUses condition = {c->at.function, c->at.function->facts->uses.count, 0};
    expr = check_as(c, expr, TYPE_LOGICAL);
    condition.end = c->at.function->facts->uses.count;
    ARENA_PUSH(c->arena, c->conditions, condition);
    for (size_t i = condition.first; i < condition.end; i++) {
        const Symbol *read = c->at.function->facts->uses.items[i].variable;
        RecordKind kind = read && read->is_self ? read->owner->record->kind : RECORD_PLAIN;
        if (kind == RECORD_PLAIN) continue;
        ERROR(c, expr->span,
              "ninguém pode mudar estas variáveis enquanto este aguarde espera; use %s",
              "nobody can change these variables while this aguarde waits; use %s",
              kind == RECORD_MONITOR
                  ? TR(c->unit->language, "uma condicao e sinalize", "a condicao and sinalize")
                  : TR(c->unit->language, "um comportamento", "a comportamento"));
        break;
    }
    return expr;
}

static bool names_condition(const Checker *c, const Expr *expr) {
    while (expr->kind == EXPR_SUBSCRIPT) expr = expr->operands.items[0];
    const Symbol *symbol = expr->kind == EXPR_NAME ? lookup(c, expr->name, expr->span) : NULL;
    return symbol && symbol->type.kind == TYPE_CONDITION;
}

/* aguarde or sinalize, on a monitor's condicao. */
static Expr *check_condition_operation(Checker *c, Expr *call) {
    Expr **operands = call->operands.items;
    bool signals = call->operation == OPERATION_SIGNAL;
    if (signals && !check_arity(c, call, 1, 1, "condicao")) return call;
    operands[0] = check_expr(c, operands[0]);
    if (operands[0]->type.rank) require_value(c, operands[0]);
    if (call->operands.count > 1) operands[1] = check_duration(c, call, operands[1]);
    call->may_stop = true;
    note_effects(c, call->span, DOES(WAITS) | DOES(LASTS));
    return typed(call, signals ? TYPE_VOID : TYPE_LOGICAL);
}

/* An atomic block can undo what is done to semaphores and channels, and no other act. */
static unsigned effects_in_blocks(const Expr *call, unsigned effects) {
    if (!(effects & (DOES(WAITS) | DOES(ACTS)))) return 0;
    char letter = *signatures[call->operation].arguments;
    if (letter != 'S' && letter != 'H') return DOES(LASTS);
    return effects & DOES(WAITS) ? DOES(MAY_FAIL) : 0;
}

static Expr *check_metric(Checker *c, Expr *expr) {
    expr = check_scalar(c, expr);
    if (expr->kind == EXPR_METRIC || is_invalid(expr)) return expr;
    ERROR(c, expr->span, "margem precisa de uma métrica, como em margem(caixa.espera_media)",
          "margem needs a metric, as in margem(caixa.espera_media)");
    return invalid(expr);
}

static Expr *check_argument(Checker *c, const Expr *call, Expr *expr, char letter) {
    switch (letter) {
    case 'C': return refuse_object_as_centre(c, check_place(c, expr, KIND(CENTRE), false));
    case 'S': return check_place(c, expr, KIND(SEMAPHORE), false);
    case 'H': return check_place(c, expr, KIND(CHANNEL), false);
    case 'M': return check_place(c, expr, KIND(MEASURE), false);
    case 'd': return check_duration(c, call, expr);
    case 'r': return check_number(c, expr);
    case 'o': return check_measured(c, expr);
    case 'i': return check_count(c, call, expr);
    case 't': return check_as(c, expr, TYPE_TASK);
    case 'T': return check_tasks(c, expr);
    case '?': return check_condition(c, expr);
    case 'x': return check_as(c, expr, subject(call) ? subject(call)->carries : TYPE_ERROR);
    default: return check_metric(c, expr);
    }
}

/* Which semaphore or channel is used, and how much of it, may decide whether a branch fails. */
static bool is_decision(const Expr *argument, char letter) {
    if (letter == 'i') return !argument->known;
    return (letter == 'S' || letter == 'H') && argument->kind == EXPR_PLACE &&
           argument->operands.count && !argument->operands.items[0]->known;
}

Expr *check_operation(Checker *c, Expr *expr, Operation operation) {
    expr->kind = EXPR_OPERATION;
    expr->operation = operation;
    if (operation == OPERATION_PERCENTILE) return check_percentile(c, expr);
    if (operation == OPERATION_SUM) return check_sum(c, expr);
    if (operation == OPERATION_COLUMN) return check_column(c, expr);
    if ((operation == OPERATION_AWAIT || operation == OPERATION_SIGNAL) &&
        names_condition(c, expr->operands.items[0]))
        return check_condition_operation(c, expr);
    const char *letter = signatures[operation].arguments;
    LIST_EACH (operand, expr->operands) {
        *operand = check_argument(c, expr, *operand, *letter);
        c->at.function->facts->decisions += is_decision(*operand, *letter++);
    }

    TypeKind result = signatures[operation].result;
    unsigned effects = signatures[operation].effects;
    ModelDeclaration *declaration = subject(expr);
    if (declaration) {
        declaration->held |= operation == OPERATION_REQUEST;
        if (operation == OPERATION_REQUEST && expr->operands.count > 1)
            ARENA_PUSH(c->arena, c->priority_requests, expr);
        declaration->visited |= operation == OPERATION_VISIT;
        declaration->needs_service |= operation == OPERATION_VISIT && expr->operands.count == 1;
        if (operation == OPERATION_REQUEST || operation == OPERATION_VISIT)
            ARENA_PUSH(c->arena, declaration->users, c->at.function);
        if (operation == OPERATION_RECEIVE) result = declaration->carries;
        /* Only a channel that can be full makes a sender wait. */
        if (operation == OPERATION_SEND && !declaration->value.expr) effects = DOES(ACTS);
    }
    if (operation == OPERATION_PRINT_STATES) c->plan->flags |= ALGSIM_USES_STATES;
    if (operation == OPERATION_PRINT_CUSTOMERS || operation == OPERATION_PRINT_EVENTS)
        c->plan->flags |= ALGSIM_PRINTS_TABLES;
    if (operation == OPERATION_GIVE_UP) c->plan->flags |= ALGSIM_GIVES_UP;
    if (operation == OPERATION_CANCEL) c->plan->flags |= ALGSIM_CANCELS;
    c->plan->closes |= operation == OPERATION_CLOSE;
    if (effects == DOES(REPORTS) && !c->needs_results && c->at.function->kind == FUNCTION_MAIN)
        c->needs_results = expr;
    expr->may_stop = effects & (DOES(WAITS) | DOES(CANCELS));
    note_effects(c, expr->span, effects | effects_in_blocks(expr, effects));
    return typed(expr, result);
}

void check_dropped_outcomes(Checker *c) {
    LIST_EACH (each, c->dropped_outcomes) {
        const Expr *call = *each;
        PropertySet given = subject(call)->given;
        bool full = given >> ALGSIM_PROPERTY_CAPACITY & 1 &&
                    !is_option(subject(call), ALGSIM_PROPERTY_WHEN_FULL, ALGSIM_WHEN_FULL_BLOCK);
        bool loses = is_option(subject(call), ALGSIM_PROPERTY_INTERRUPTED, ALGSIM_INTERRUPTED_LOSE);
        if (full || loses || given >> ALGSIM_PROPERTY_PATIENCE & 1)
            ERROR(c, call->span,
                  "o resultado não pode ser ignorado, pois '%s' tem %s e pode recusar o processo; "
                  "escreva 'se %s entao ... fimse'",
                  "the result cannot be ignored, since '%s' has %s and may refuse the process; "
                  "write 'se %s entao ... fimse'",
                  call->operands.items[0]->name->text,
                  full    ? "capacidade"
                  : loses ? "interrompido perde"
                          : "paciencia",
                  QUOTE(c, call));
    }
}
