#include "semantics/checker.h"

#include <stdlib.h>

void note_use(Checker *c, Use use) {
    use.in_atomic = c->at.atomic;
    use.repeats_from = c->at.repeats_from;
    use.decisions = c->at.function->facts->decisions;
    ARENA_PUSH(c->arena, c->at.function->facts->uses, use);
}

void note_effects(Checker *c, Span span, unsigned effects) {
    if (effects) note_use(c, (Use){.span = span, .effects = effects});
}

static bool is_shared_argument(const Symbol *symbol) {
    return symbol->kind == SYMBOL_ARGUMENT && (symbol->by_reference || symbol->type.rank);
}

void note_variable(Checker *c, Use use) {
    Symbol *symbol = use.variable;
    bool foreign = symbol->owner != c->at.function;
    if (foreign) symbol->storage = symbol->owner->depth ? STORAGE_FRAME : STORAGE_PROGRAM;
    symbol->assigned |= use.assigns;
    /* Only what is in memory can be undone. */
    symbol->address_taken |=
        use.assigns && c->at.atomic && symbol->span.start < c->at.atomic->span.start;
    if (symbol->kind == SYMBOL_DRAWN) {
        use.effects = DOES(DRAWN);
        /* The value of one sorteio may come from a function that reads a later one. */
        symbol->needs_check |= c->at.function->kind == FUNCTION_SUBPROGRAM;
    }
    if (foreign || symbol->scope == c->top || use.effects || use.formal ||
        is_shared_argument(symbol))
        note_use(c, use);
}

void ignore_value(Checker *c, size_t uses_before, const Symbol *variable) {
    Facts *facts = c->at.function->facts;
    if (variable && uses_before < facts->uses.count &&
        facts->uses.items[uses_before].variable == variable)
        facts->uses.items[uses_before].ignores_value = true;
}

void note_call(Checker *c, Span span, Symbol *callee) {
    Scope *scope = callee && !callee->record ? callee->scope : c->top; /* simule calls the model */
    if (!scope->in_subprogram && span.start < scope->first_call) scope->first_call = span.start;
    if (callee) note_use(c, (Use){.span = span, .callee = callee->function});
}

typedef LIST(Function *) Worklist;

/* Sets a flag on the functions in the list and on all that they call. */
static void mark_callees(Worklist *work, bool *(*flag)(Function *)) {
    while (work->count) {
        Function *function = work->items[--work->count];
        if (*flag(function)) continue;
        *flag(function) = true;
        LIST_EACH (use, function->facts->uses)
            if (use->callee) LIST_PUSH(*work, use->callee);
    }
}

static bool *in_run(Function *function) { return &function->facts->in_run; }
static bool *in_time(Function *function) { return &function->facts->in_time; }
static bool *in_level(Function *function) { return &function->facts->in_level; }
static bool *in_main(Function *function) { return &function->facts->in_main; }
static bool *in_setting(Function *function) { return &function->facts->in_setting; }
static bool *in_condition(Function *function) { return &function->in_condition; }

static bool *in_atomic(Function *function) { return &function->in_atomic; }

static void mark_roles(Checker *c, Worklist *work, FunctionRole first, FunctionRole last,
                       bool *(*flag)(Function *)) {
    LIST_EACH (function, c->program->functions)
        if ((*function)->facts->role >= first && (*function)->facts->role <= last)
            LIST_PUSH(*work, *function);
    mark_callees(work, flag);
}

static void find_who_runs_where(Checker *c) {
    Worklist work = {0};
    LIST_EACH (function, c->program->functions) {
        if ((*function)->is_message) (*function)->facts->role = ROLE_MESSAGE;
        LIST_EACH (use, (*function)->facts->uses) {
            /* A method of a record that was dropped after a syntax error. */
            if (use->callee && !use->callee->facts) use->callee = NULL;
            if (use->callee && use->in_atomic) LIST_PUSH(work, use->callee);
        }
    }
    mark_callees(&work, in_atomic);
    mark_roles(c, &work, ROLE_INITIAL, ROLE_RESULT, in_run);
    mark_roles(c, &work, ROLE_TIMER, ROLE_PROCESS, in_time);
    mark_roles(c, &work, ROLE_RATE, ROLE_SERVERS, in_level);
    mark_roles(c, &work, ROLE_MAIN, ROLE_MAIN, in_main);
    mark_roles(c, &work, ROLE_SETTING, ROLE_SETTING, in_setting);
    LIST_EACH (condition, c->conditions)
        for (size_t i = condition->first; i < condition->end; i++) {
            Function *callee = condition->function->facts->uses.items[i].callee;
            if (callee) LIST_PUSH(work, callee);
        }
    mark_callees(&work, in_condition);
    free(work.items);
}

/* A reset to zero, or a value given before any simulation, does no more than a declaration. */
static bool only_initialises(const Checker *c, const Function *function, const Use *use) {
    const Expr *value = use->value;
    if (!value) return false;
    if (value->known &&
        (value->type.kind == TYPE_TEXT ? !*value->value.text : number_of(value) == 0))
        return true;
    return function->kind == FUNCTION_MAIN && use->span.start < c->top->first_call &&
           !use->repeats_from;
}

/* An assignment past the last simulation excuses only the reads after it, and so not the one in
 * `total <- total / n`. */
static void note_main_assignment(const Checker *c, const Function *function, const Use *use) {
    Symbol *variable = use->variable;
    if (only_initialises(c, function, use)) return;
    uint32_t start = use->repeats_from ? use->repeats_from : use->span.start;
    if (function->kind != FUNCTION_MAIN || !use->value || start < c->simulations_end)
        variable->set_by_main = true;
    else if (!variable->set_after_runs)
        variable->set_after_runs = use->span.end;
}

static void find_assignments(Checker *c, Function *function) {
    Facts *facts = function->facts;
    facts->outermost = function->depth;
    LIST_EACH (use, facts->uses) {
        Symbol *variable = use->variable;
        if (use->callee)
            ARENA_PUSH(c->arena, use->callee->facts->callers, (Call){function, use->in_atomic});
        if (!variable) continue;
        /* The settings are also read once before the main program starts. */
        bool shared = variable->storage == STORAGE_PROGRAM;
        if (facts->in_setting && shared && !variable->fixed) variable->needs_check = true;
        use->assigns |= use->formal && use->formal->assigned;
        if (!use->assigns) continue;
        if (variable->owner->depth < facts->outermost) {
            facts->outermost = variable->owner->depth;
            facts->origin[EFFECT_ASSIGNS] = use->span;
        }
        if (facts->in_main) note_main_assignment(c, function, use);
        if (facts->in_run && shared) {
            variable->changes_in_run = true;
            variable->changes_with_time |= facts->in_time;
            c->plan->flags |= ALGSIM_MODEL_ASSIGNS;
        }
    }
}

/* A function that assigns only its own variables changes nothing for its caller. */
static unsigned seen_by_caller(const Function *function) {
    return function->facts->effects |
           (function->facts->outermost < function->depth ? DOES(ASSIGNS) : 0);
}

/* Inside an atomic block, whatever would wait fails the branch instead. */
static unsigned outside_block(unsigned effects, bool in_atomic) {
    return in_atomic ? effects & ~(DOES(WAITS) | DOES(REQUIRES)) : effects;
}

unsigned effects_of(const Use *use) {
    return outside_block(use->effects | (use->assigns ? DOES(ASSIGNS) : 0) |
                             (use->callee ? seen_by_caller(use->callee) : 0),
                         use->in_atomic);
}

const char *variable_behind(Checker *c, const Use *use, Effect effect) {
    return use->callee ? diagnostic_quote(c->unit, use->callee->facts->origin[effect])
                       : use->variable->name->text;
}

static unsigned effects_of_reading(const Facts *facts, const Use *use) {
    const Symbol *variable = use->variable;
    if (!variable || !variable->changes_in_run) return 0;
    if (use->ignores_value || use->value) return DOES(UNSTEADY);
    bool is_set = variable->set_by_main ||
                  (variable->set_after_runs &&
                   (facts->role == ROLE_SUBPROGRAM || variable->set_after_runs <= use->span.start));
    return DOES(UNSTEADY) | (variable->changes_with_time ? DOES(CHANGING) : 0) |
           (is_set ? 0 : DOES(STALE));
}

static void add_own_effects(Facts *facts) {
    LIST_EACH (use, facts->uses) {
        use->effects = outside_block(use->effects, use->in_atomic) | effects_of_reading(facts, use);
        for (unsigned fresh = use->effects & ~facts->effects; fresh; fresh &= fresh - 1)
            facts->origin[__builtin_ctz(fresh)] = use->span;
        facts->effects |= use->effects;
    }
}

static bool inherit(Call call, const Function *callee) {
    Facts *caller = call.caller->facts;
    const Facts *from = callee->facts;
    unsigned fresh = outside_block(from->effects, call.in_atomic) & ~caller->effects;
    caller->effects |= fresh;
    if (from->outermost < callee->depth && from->outermost < caller->outermost) {
        caller->outermost = from->outermost;
        fresh |= DOES(ASSIGNS);
    }
    for (unsigned rest = fresh; rest; rest &= rest - 1)
        caller->origin[__builtin_ctz(rest)] = from->origin[__builtin_ctz(rest)];
    return fresh;
}

static void spread_to_callers(Checker *c) {
    Worklist work = {0};
    LIST_EACH (function, c->program->functions) {
        add_own_effects((*function)->facts);
        LIST_PUSH(work, *function);
    }
    while (work.count) {
        Function *callee = work.items[--work.count];
        LIST_EACH (call, callee->facts->callers)
            if (inherit(*call, callee)) LIST_PUSH(work, call->caller);
    }
    free(work.items);
}

typedef struct Restriction {
    const char *portuguese, *english;
    unsigned always;
    /* A subprogram may serve both this code and the run, so only the library can tell. */
    unsigned directly;
} Restriction;

enum {
    OF_PROCESS = DOES(WAITS) | DOES(GIVES_UP) | DOES(REQUIRES),
    OF_MAIN = DOES(SIMULATES) | DOES(REPORTS) | DOES(RESULTS),
    OF_RUN = DOES(STATE) | DOES(CUSTOMER) | DOES(ACTS),
    FOR_EACH_DESIGN = OF_PROCESS | DOES(SIMULATES) | DOES(REPORTS) | DOES(DRAWS) | DOES(WRITES),
    BEFORE_RUN = OF_PROCESS | OF_MAIN | OF_RUN | DOES(CLOCK) | DOES(ACTIVATES)
};

#define ONCE                                                                                       \
    "este valor é calculado uma vez, antes de cada replicação, e",                                 \
        "this value is worked out once, before each replication, and"

static const Restriction restrictions[] = {
    [ROLE_MAIN] = {"o programa principal", "the main program", OF_PROCESS, OF_RUN | DOES(DRAWN)},
    [ROLE_SUBPROGRAM] = {"", "", 0, 0},
    [ROLE_DESIGN] = {"esta parte de otimize vem antes da simulação, e",
                     "this part of otimize comes before the simulation, and",
                     FOR_EACH_DESIGN | DOES(RESULTS), OF_RUN | DOES(DRAWN)},
    [ROLE_CRITERION] = {"um objetivo ou um requisito", "an objective or a requirement",
                        FOR_EACH_DESIGN | DOES(ACTIVATES), OF_RUN | DOES(DRAWN)},
    [ROLE_SETTING] = {"um 'defina' vale para todas as replicações e",
                      "a 'defina' holds for every replication and",
                      BEFORE_RUN | DOES(DRAWN) | DOES(CHANGING), 0},
    [ROLE_INITIAL] = {ONCE, BEFORE_RUN, 0},
    [ROLE_START] = {ONCE, BEFORE_RUN | DOES(CHANGING), DOES(IN_ORDER)},
    [ROLE_RATE] = {"uma taxa não é calculada a cada chegada, e",
                   "a taxa is not worked out at each arrival, and", BEFORE_RUN | DOES(DRAWS), 0},
    [ROLE_SERVERS] = {"servidores não é calculado a cada uso, e",
                      "servidores is not worked out at each use, and", BEFORE_RUN, DOES(IN_ORDER)},
    [ROLE_TIMER] = {"este valor do modelo", "this value of the model", OF_PROCESS | OF_MAIN,
                    DOES(CUSTOMER)},
    [ROLE_CUSTOMER] = {"o código do modelo", "the model's code", OF_PROCESS | OF_MAIN, 0},
    [ROLE_PROCESS] = {"um processo", "a process", OF_MAIN | DOES(REQUIRES), 0},
    [ROLE_MESSAGE] = {"um ator", "an actor", OF_MAIN | DOES(REQUIRES) | DOES(GIVES_UP), 0},
    [ROLE_RESULT] = {"um resultado", "a resultado",
                     OF_PROCESS | DOES(SIMULATES) | DOES(REPORTS) | DOES(CUSTOMER) | DOES(ACTS) |
                         DOES(ACTIVATES),
                     0}};

static const Restriction following_restriction = {
    "este valor é recalculado sempre que uma variável muda, e",
    "this value is worked out again whenever a variable changes, and",
    BEFORE_RUN | DOES(DRAWS) | DOES(ASSIGNS) | DOES(WRITES), 0};

static const Restriction condition_restriction = {
    "a condição de aguarde", "the condition of aguarde",
    DOES(ASSIGNS) | DOES(DRAWS) | OF_PROCESS | DOES(CLOCK) | DOES(WRITES) | DOES(ACTS) |
        DOES(ACTIVATES),
    0};

static const Restriction atomic_restriction = {
    "um bloco atomico precisa poder ser desfeito, e por isso",
    "an atomico block must be able to be undone, and so",
    DOES(LASTS) | DOES(GIVES_UP) | DOES(SIMULATES) | DOES(REPORTS) | DOES(ACTIVATES) | DOES(DRAWS) |
        DOES(WRITES),
    0};

/* False if the use breaks the rule. */
static bool enforce(Checker *c, const Use *use, const Restriction *rule) {
#define AS_ACTION(id, portuguese, english) {portuguese, english},
    static const char *const actions[][2] = {EFFECTS(AS_ACTION)};
    unsigned broken = (effects_of(use) & rule->always) | (use->effects & rule->directly);
    if (!broken) return true;
    int effect = __builtin_ctz(broken);
    Language language = c->unit->language;
    ERROR(c, use->span, "%s não pode %s", "%s cannot %s",
          TR(language, rule->portuguese, rule->english),
          TR(language, actions[effect][0], actions[effect][1]));
    if (effect == EFFECT_CLOCK && rule == &condition_restriction)
        FIX(c, "; dê um prazo: aguarde(condicao, prazo)",
            "; give a deadline: aguarde(cond, prazo)");
    bool is_level = rule == &restrictions[ROLE_RATE] || rule == &restrictions[ROLE_SERVERS] ||
                    rule == &following_restriction;
    if (is_level && (effect == EFFECT_CLOCK || effect == EFFECT_STATE))
        FIX(c,
            "; taxa e servidores mudam por meio de por_periodo, ou de variáveis que o modelo "
            "atribui",
            "; taxa and servidores change by means of por_periodo, or of variables that the model "
            "assigns");
    if (effect == EFFECT_DRAWS && rule == &restrictions[ROLE_RATE])
        FIX(c, "; 'taxa 2;' já dá chegadas de Poisson; para outros tempos, use intervalo",
            "; 'taxa 2;' already gives Poisson arrivals; for other times, use intervalo");
    if (is_level && effect == EFFECT_DRAWS)
        FIX(c, "; para um valor por replicação, use sorteio",
            "; for one value per replication, use sorteio");
    if (effect == EFFECT_CHANGING)
        FIX(c, ": '%s'; só servidores, taxa e os destinos das rotas o fazem",
            ": '%s'; only servidores, taxa and the destinations of routes do",
            variable_behind(c, use, EFFECT_CHANGING));
    if (use->callee)
        NOTE(c, use->callee->facts->origin[effect], "a chamada de '%s' chega a este ponto",
             "the call of '%s' reaches this point", use->callee->symbol->name->text);
    return false;
}

static bool is_following(const Facts *facts) {
    return (facts->role == ROLE_RATE || facts->role == ROLE_SERVERS) &&
           facts->effects & DOES(CHANGING);
}

/* A draw is noted after its arguments, so a formula's own is its last use. */
static void judge_formula(const Facts *facts) {
    enum { FIXED = DOES(INDEX) | DOES(DRAWN) };
    Formula *formula = facts->formula;
    size_t count = facts->uses.count;
    if (count && formula->expr && formula->expr->kind == EXPR_DRAW) count--;
    unsigned effects = 0, called = 0;
    for (size_t i = 0; i < count; i++) {
        const Use *use = &facts->uses.items[i];
        effects |= effects_of(use);
        if (use->callee) called |= effects_of(use);
    }
    formula->steady = !(effects & ~(unsigned)FIXED);
    formula->is_tree = !formula->steady && formula->expr && !(effects & ~(FIXED | DOES(DRAWS))) &&
                       !(called & DOES(DRAWS)) && fits_tree(formula->expr);
    formula->follows = is_following(facts);
    formula->per_member = effects & DOES(INDEX);
    if (formula->expr && facts->effects & DOES(TRACE) && !(called & DOES(TRACE)) &&
        !reads_rows_steadily(formula->expr, true, &formula->steady_trace))
        formula->steady_trace = NULL;
    formula->reads_in_order =
        facts->effects & DOES(TRACE) && !(effects & (DOES(STATE) | DOES(CLOCK) | DOES(UNSTEADY) |
                                                     DOES(ACTS) | DOES(ACTIVATES) | DOES(WRITES)));
}

static void judge_function(const Checker *c, Function *function) {
    unsigned effects = seen_by_caller(function), stops = DOES(GIVES_UP);
    if (function->in_atomic) stops |= DOES(MAY_FAIL);
    if (c->plan->flags & ALGSIM_CANCELS) stops |= DOES(WAITS) | DOES(CANCELS);
    function->gives_up = effects & stops;
    function->is_contained = !(effects & (DOES(ASSIGNS) | DOES(WAITS) | DOES(ACTS)));

    bool changes_nothing =
        function->is_contained && function->kind == FUNCTION_SUBPROGRAM && !function->is_message;
    LIST_EACH (formal, function->arguments)
        changes_nothing &= !(is_shared_argument(*formal) && (*formal)->assigned);
    LIST_EACH (formal, function->arguments)
        (*formal)->is_borrowed = changes_nothing && is_boxed((*formal)->type.kind) &&
                                 !is_shared_argument(*formal) && !(*formal)->assigned;
}

/* Replaces the code that uses a centre by the processes that run it. */
static void find_users(Checker *c, ModelDeclaration *centre, const ModelDeclaration **seen_for) {
    typeof(centre->users) left = centre->users;
    centre->users = (typeof(left)){0};
    while (left.count) {
        Function *function = left.items[--left.count];
        if (seen_for[function->id] == centre) continue;
        seen_for[function->id] = centre;
        if (function->kind == FUNCTION_PROCESS)
            ARENA_PUSH(c->arena, centre->users, function);
        else
            LIST_EACH (caller, function->facts->callers) ARENA_PUSH(c->arena, left, caller->caller);
    }
}

void check_effects(Checker *c) {
    find_who_runs_where(c);
    spread_assigned(c);
    LIST_EACH (function, c->program->functions) find_assignments(c, *function);
    spread_to_callers(c);
    if (c->atomics.count) {
        find_waiting_blocks(c);
        spread_to_callers(c);
    }
    LIST_EACH (function, c->program->functions) judge_function(c, *function);
    const ModelDeclaration **seen_for =
        NEW_ARRAY(c->arena, const ModelDeclaration *, c->program->functions.count);
    LIST_EACH (centre, c->plan->by_kind[MODEL_CENTRE]) find_users(c, *centre, seen_for);
    spread_watched(c);
    spread_followed(c);

    LIST_EACH (function, c->program->functions) {
        const Facts *facts = (*function)->facts;
        if (!c->program->misshapen)
            LIST_EACH (use, facts->uses)
                if (!use->in_atomic || enforce(c, use, &atomic_restriction))
                    enforce(c, use,
                            is_following(facts) ? &following_restriction
                                                : &restrictions[facts->role]);
        if (facts->formula) judge_formula(facts);
        if (facts->role >= ROLE_INITIAL && facts->role <= ROLE_SERVERS &&
            seen_by_caller(*function) & (DOES(DRAWS) | DOES(ASSIGNS) | DOES(WRITES)))
            c->plan->flags |= ALGSIM_MODEL_VARIES;
    }
    LIST_EACH (condition, c->conditions)
        for (size_t i = condition->first; i < condition->end; i++)
            enforce(c, &condition->function->facts->uses.items[i], &condition_restriction);
}
