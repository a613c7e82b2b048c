/* Atomic blocks and exija. What a block may not do is among the restrictions in effects.c. */
#include "semantics/checker.h"

bool check_atomic(Checker *c, Stmt *stmt) {
    Facts *facts = c->at.function->facts;
    Atomic atomic = {stmt, c->at.function, NEW_ARRAY(c->arena, size_t, stmt->branches.count + 1)};
    ARENA_PUSH(c->arena, c->atomics, atomic);
    note_use(c, (Use){.span = stmt->span});
    const Stmt *outer = c->at.atomic;
    c->at.atomic = stmt;
    bool completes = false;
    for (size_t i = 0; i < stmt->branches.count; i++) {
        atomic.bounds[i] = facts->uses.count;
        completes |= check_block(c, stmt->branches.items[i].body);
    }
    atomic.bounds[stmt->branches.count] = facts->uses.count;
    c->at.atomic = outer;
    return completes;
}

Expr *check_requirement(Checker *c, Expr *expr) {
    expr->operands.items[0] = check_as(c, expr->operands.items[0], TYPE_LOGICAL);
    note_effects(c, expr->span, DOES(REQUIRES) | DOES(MAY_FAIL));
    return typed(expr, TYPE_VOID);
}

static bool may_fail(const Use *first, const Use *end) {
    while (first < end && !(effects_of(first) & DOES(MAY_FAIL))) first++;
    return first < end;
}

/* The uses in the condition of an exija come just before its own. */
static void refuse_clock(Checker *c, const Facts *facts) {
    LIST_EACH (requirement, facts->uses) {
        if (requirement->callee || !(requirement->effects & DOES(MAY_FAIL)) ||
            requirement->effects & DOES(ACTS))
            continue;
        for (const Use *use = requirement;
             use-- > facts->uses.items && use->span.start >= requirement->span.start;)
            if (effects_of(use) & DOES(CLOCK))
                ERROR(c, use->span,
                      "exija não pode ler o relógio, pois a passagem do tempo não acorda um bloco "
                      "atomico; faça outro processo mudar uma variável na hora certa",
                      "exija cannot read the clock, as the passing of time does not wake an "
                      "atomico block; have another process change a variable at the right time");
    }
}

void find_waiting_blocks(Checker *c) {
    LIST_EACH (function, c->program->functions) refuse_clock(c, (*function)->facts);
    LIST_EACH (atomic, c->atomics) {
        Use *uses = atomic->function->facts->uses.items;
        Stmt *stmt = atomic->stmt;
        stmt->may_wait = true;
        for (size_t i = 0; i < stmt->branches.count; i++)
            stmt->may_wait &= may_fail(uses + atomic->bounds[i], uses + atomic->bounds[i + 1]);
        if (stmt->may_wait) uses[atomic->bounds[0] - 1].effects |= DOES(WAITS);
    }
}
