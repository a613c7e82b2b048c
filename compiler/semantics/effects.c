#include "semantics/checker.h"

#include <stdlib.h>

static void note_use(Checker *c, Use use) {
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
    if (symbol->kind == SYMBOL_DRAWN) {
        use.effects = DOES(DRAWN);
        /* The value of one sorteio may come from a function that reads a later one. */
        symbol->needs_check |= c->at.function->kind == FUNCTION_SUBPROGRAM;
    }
    if (foreign || use.effects || use.formal || is_shared_argument(symbol)) note_use(c, use);
}

void note_call(Checker *c, Span span, Symbol *callee) {
    Scope *scope = callee ? callee->scope : c->top; /* simule calls the model */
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
static bool *in_setting(Function *function) { return &function->facts->in_setting; }
static bool *in_condition(Function *function) { return &function->in_condition; }

static void find_who_runs_where(Checker *c) {
    Worklist work = {0};
    LIST_EACH (function, c->program->functions)
        if ((*function)->facts->role >= ROLE_START) LIST_PUSH(work, *function);
    mark_callees(&work, in_run);
    LIST_EACH (function, c->program->functions)
        if ((*function)->facts->role == ROLE_SETTING) LIST_PUSH(work, *function);
    mark_callees(&work, in_setting);
    LIST_EACH (condition, c->conditions)
        for (size_t i = condition->first; i < condition->end; i++) {
            Function *callee = condition->function->facts->uses.items[i].callee;
            if (callee) LIST_PUSH(work, callee);
        }
    mark_callees(&work, in_condition);
    free(work.items);
}

static void find_assignments(Checker *c, Function *function) {
    Facts *facts = function->facts;
    facts->outermost = function->depth;
    LIST_EACH (use, facts->uses) {
        Symbol *variable = use->variable;
        if (use->callee) ARENA_PUSH(c->arena, use->callee->facts->callers, function);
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
        if (facts->in_run && shared) {
            variable->changes_in_run = true;
            c->plan->flags |= ALGSIM_MODEL_ASSIGNS;
        }
    }
}

/* A function that assigns only its own variables changes nothing for its caller. */
static unsigned seen_by_caller(const Function *function) {
    return function->facts->effects |
           (function->facts->outermost < function->depth ? DOES(ASSIGNS) : 0);
}

static unsigned effects_of(const Use *use) {
    return use->effects | (use->assigns ? DOES(ASSIGNS) : 0) |
           (use->callee ? seen_by_caller(use->callee) : 0);
}

static void add_own_effects(Facts *facts) {
    LIST_EACH (use, facts->uses) {
        if (use->variable && use->variable->changes_in_run) use->effects |= DOES(UNSTEADY);
        for (unsigned fresh = use->effects & ~facts->effects; fresh; fresh &= fresh - 1)
            facts->origin[__builtin_ctz(fresh)] = use->span;
        facts->effects |= use->effects;
    }
}

static bool inherit(Facts *caller, const Function *callee) {
    const Facts *from = callee->facts;
    unsigned fresh = from->effects & ~caller->effects;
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
        LIST_EACH (caller, callee->facts->callers)
            if (inherit((*caller)->facts, callee)) LIST_PUSH(work, *caller);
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
    OF_PROCESS = DOES(WAITS) | DOES(GIVES_UP),
    OF_MAIN = DOES(SIMULATES) | DOES(REPORTS) | DOES(RESULTS),
    OF_RUN = DOES(STATE) | DOES(CUSTOMER) | DOES(ACTS),
    BEFORE_RUN = OF_PROCESS | OF_MAIN | OF_RUN | DOES(CLOCK) | DOES(ACTIVATES)
};

static const Restriction restrictions[] = {
    [ROLE_MAIN] = {"o programa principal", "the main program", OF_PROCESS, OF_RUN | DOES(DRAWN)},
    [ROLE_SUBPROGRAM] = {"", "", 0, 0},
    [ROLE_SETTING] = {"um 'defina' vale para todas as replicações e",
                      "a 'defina' holds for every replication and", BEFORE_RUN | DOES(DRAWN), 0},
    [ROLE_START] = {"este valor é calculado uma vez, antes de cada replicação, e",
                    "this value is worked out once, before each replication, and", BEFORE_RUN, 0},
    [ROLE_TIMER] = {"este valor do modelo", "this value of the model", OF_PROCESS | OF_MAIN,
                    DOES(CUSTOMER)},
    [ROLE_CUSTOMER] = {"o código do modelo", "the model's code", OF_PROCESS | OF_MAIN, 0},
    [ROLE_PROCESS] = {"um processo", "a process", OF_MAIN, 0},
    [ROLE_RESULT] = {"um resultado", "a resultado",
                     OF_PROCESS | DOES(SIMULATES) | DOES(REPORTS) | DOES(CUSTOMER) | DOES(ACTS) |
                         DOES(ACTIVATES),
                     0}};

static const Restriction condition_restriction = {
    "a condição de aguarde", "the condition of aguarde",
    DOES(ASSIGNS) | DOES(DRAWS) | OF_PROCESS | DOES(CLOCK) | DOES(WRITES) | DOES(ACTS) |
        DOES(ACTIVATES),
    0};

static void enforce(Checker *c, const Use *use, const Restriction *rule) {
#define AS_ACTION(id, portuguese, english) {portuguese, english},
    static const char *const actions[][2] = {EFFECTS(AS_ACTION)};
    unsigned broken = (effects_of(use) & rule->always) | (use->effects & rule->directly);
    if (!broken) return;
    int effect = __builtin_ctz(broken);
    Language language = c->unit->language;
    ERROR(c, use->span, "%s não pode %s", "%s cannot %s",
          TR(language, rule->portuguese, rule->english), actions[effect][language]);
    if (effect == EFFECT_CLOCK && rule == &condition_restriction)
        FIX(c, "; dê um prazo: aguarde(condicao, prazo)",
            "; give a deadline: aguarde(cond, prazo)");
    if (effect == EFFECT_CLOCK && rule == &restrictions[ROLE_START])
        FIX(c, "; taxa e servidores mudam com o tempo por meio de por_periodo",
            "; taxa and servidores change over time by means of por_periodo");
    if (use->callee)
        NOTE(c, use->callee->facts->origin[effect], "a chamada de '%s' chega a este ponto",
             "the call of '%s' reaches this point", use->callee->symbol->name->text);
}

/* A draw is noted after its arguments, so a formula's own is its last use. */
static void judge_formula(const Facts *facts) {
    Formula *formula = facts->formula;
    size_t count = facts->uses.count;
    if (count && formula->expr && formula->expr->kind == EXPR_DRAW) count--;
    unsigned effects = 0;
    for (size_t i = 0; i < count; i++) effects |= effects_of(&facts->uses.items[i]);
    formula->steady = !(effects & ~(DOES(INDEX) | DOES(DRAWN)));
    formula->per_member = effects & DOES(INDEX);
}

void check_effects(Checker *c) {
    find_who_runs_where(c);
    spread_assigned(c);
    LIST_EACH (function, c->program->functions) find_assignments(c, *function);
    spread_to_callers(c);
    spread_watched(c);

    LIST_EACH (function, c->program->functions) {
        const Facts *facts = (*function)->facts;
        if (!c->program->misshapen)
            LIST_EACH (use, facts->uses) enforce(c, use, &restrictions[facts->role]);
        if (facts->formula) judge_formula(facts);
        if (facts->role == ROLE_START &&
            seen_by_caller(*function) & (DOES(DRAWS) | DOES(ASSIGNS) | DOES(WRITES)))
            c->plan->flags |= ALGSIM_MODEL_VARIES;
    }
    LIST_EACH (condition, c->conditions)
        for (size_t i = condition->first; i < condition->end; i++)
            enforce(c, &condition->function->facts->uses.items[i], &condition_restriction);
}
