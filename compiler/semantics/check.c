/* The order of the checks. Everything at the top level is declared first, since the model and the
 * subprograms may use any of it; whatever gives a type to a name comes before its uses. */
#include "semantics/checker.h"

/* Keeps a file full of unknown names from taking quadratic time. */
enum { MAX_GUESSES = 2000000 };

static void declare_top_level(Checker *c, const Block *body) {
    LIST_EACH (each, body->statements) {
        Stmt *stmt = *each;
        if (stmt->kind == STMT_VARIABLE || stmt->kind == STMT_SUBPROGRAM) declare(c, stmt->symbol);
        if (stmt->kind == STMT_RECORD) declare_record(c, stmt->record);
        if (stmt->kind == STMT_DECLARATION) declare_model_name(c, stmt->declaration);
    }
    declare_queue(c);
    declare_attributes(c);
}

static bool is_constant(const Stmt *stmt) {
    return stmt->kind == STMT_VARIABLE && stmt->symbol->kind != SYMBOL_VARIABLE;
}

/* Parameters, and the constants made of them, get their values before any statement runs. */
static void hoist_fixed_values(Checker *c, Block *body) {
    Block sorted = {.variables = body->variables};
    size_t hoisted = 0;
    for (int pass = 0; pass < 2; pass++) {
        LIST_EACH (stmt, body->statements)
            if ((is_constant(*stmt) && (*stmt)->symbol->fixed) == (pass == 0))
                ARENA_PUSH(c->arena, sorted.statements, *stmt);
        if (pass == 0) hoisted = sorted.statements.count;
    }
    *body = sorted;

    /* `configure` works them out again for a seed or a unit, which are needed before the program
     * starts. */
    const AlgSimSetting early[] = {ALGSIM_SETTING_SEED, ALGSIM_SETTING_UNIT};
    bool known = true;
    for (size_t i = 0; i < COUNT_OF(early); i++)
        known &= !c->plan->settings[early[i]] || c->plan->settings[early[i]]->value.expr->known;
    if (known) return;
    c->plan->values_before_seed = hoisted;
    for (size_t i = 0; i < hoisted; i++)
        body->statements.items[i]->symbol->storage = STORAGE_PROGRAM;
}

void check(Unit *unit) {
    Program *program = unit->program;
    if (!program) return;
    Checker checker = {.unit = unit,
                       .arena = &unit->arena,
                       .program = program,
                       .plan = NEW(&unit->arena, ModelPlan),
                       .skipped_text = program->damaged,
                       .guesses = MAX_GUESSES};
    Checker *c = &checker;
    Block *body = program->main->body;
    program->model = c->plan;
    add_function(c, program->main, ROLE_MAIN);
    c->at.function = program->main;
    open_scope(c);
    c->top = c->scope;

    declare_top_level(c, body);
    LIST_EACH (stmt, body->statements)
        if (is_constant(*stmt)) check_constant(c, *stmt);
    check_model_names(c);
    check_statements(c, body);
    check_model(c);

    check_effects(c);
    if (!program->misshapen) check_stale_reads(c);
    check_varied_variables(c);
    finish_sites(c);
    check_integer_attributes(c);
    check_dropped_outcomes(c);
    finish_model(c);
    analyse_tasks(c);
    close_scope(c);
    hoist_fixed_values(c, body);
}
