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
        note_use(c, (Use){.span = stmt->span, .starts_branch = true});
        completes |= check_block(c, stmt->branches.items[i].body);
    }
    atomic.bounds[stmt->branches.count] = facts->uses.count;
    c->at.atomic = outer;
    return completes;
}

Expr *check_decision(Checker *c, Expr *expr, TypeKind type) {
    expr = check_as(c, expr, type);
    c->at.function->facts->decisions++;
    return expr;
}

Expr *check_requirement(Checker *c, Expr *expr) {
    expr->operands.items[0] = check_decision(c, expr->operands.items[0], TYPE_LOGICAL);
    note_effects(c, expr->span, DOES(REQUIRES) | DOES(MAY_FAIL));
    return typed(expr, TYPE_VOID);
}

static bool may_fail(const Use *first, const Use *end) {
    while (first < end && !(effects_of(first) & DOES(MAY_FAIL))) first++;
    return first < end;
}

/* The passing of time wakes no block, so a failure must not depend on the clock. It may, where a
 * branch reads the clock, then makes a decision, and then can fail. */
static void refuse_clock(Checker *c, const Function *function) {
    const Use *clock = NULL;
    uint32_t deciding_call_end = 0;
    LIST_EACH (use, function->facts->uses) {
        bool is_inside = use->in_atomic || function->in_atomic;
        /* It was read in another branch, or only to be sent. */
        bool is_spent = clock && (use->starts_branch || use->effects & DOES(ACTS)) &&
                        clock->span.start >= use->span.start;
        if (!is_inside || is_spent) clock = NULL;
        bool can_fail = effects_of(use) & DOES(MAY_FAIL);
        bool fails_later = clock && can_fail && (use->callee || use->decisions > clock->decisions);
        if (is_inside && !clock && effects_of(use) & DOES(CLOCK)) clock = use;
        /* A call comes before its arguments. */
        if (fails_later || (clock == use && use->span.start < deciding_call_end)) {
            ERROR(c, clock->span,
                  "um bloco atomico não pode ler o relógio antes de decidir se falha, pois a "
                  "passagem do tempo não o acorda; leia-o depois, ou faça outro processo mudar uma "
                  "variável na hora certa",
                  "an atomico block cannot read the clock before it decides whether to fail, as "
                  "the passing of time does not wake it; read it afterwards, or have another "
                  "process change a variable at the right time");
            clock = NULL;
        }
        if (can_fail && use->callee && use->callee->facts->decisions)
            deciding_call_end = use->span.end;
    }
}

void find_waiting_blocks(Checker *c) {
    LIST_EACH (function, c->program->functions) refuse_clock(c, *function);
    LIST_EACH (atomic, c->atomics) {
        Use *uses = atomic->function->facts->uses.items;
        Stmt *stmt = atomic->stmt;
        stmt->may_wait = true;
        for (size_t i = 0; i < stmt->branches.count; i++)
            stmt->may_wait &= may_fail(uses + atomic->bounds[i], uses + atomic->bounds[i + 1]);
        if (stmt->may_wait) uses[atomic->bounds[0] - 1].effects |= DOES(WAITS);
    }
}
