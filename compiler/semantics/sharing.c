/* A variable and the `ref` or array argument that it is passed to are the same memory, so what is
 * true of one may be true of the other. */
#include "semantics/checker.h"

#include <stdlib.h>

/* For each symbol, those that share its memory: a formal's variables and, with `both_ways`, a
 * variable's formals. */
static SymbolList *find_links(Checker *c, bool both_ways) {
    SymbolList *links = NEW_ARRAY(c->arena, SymbolList, c->program->symbols.count);
    LIST_EACH (function, c->program->functions)
        LIST_EACH (use, (*function)->facts->uses) {
            if (!use->formal) continue;
            ARENA_PUSH(c->arena, links[use->formal->id], use->variable);
            if (both_ways) ARENA_PUSH(c->arena, links[use->variable->id], use->formal);
        }
    return links;
}

static void spread(Checker *c, const SymbolList *links, bool *(*flag)(Symbol *)) {
    SymbolList work = {0};
    LIST_EACH (symbol, c->program->symbols)
        if (*flag(*symbol)) LIST_PUSH(work, *symbol);
    while (work.count) {
        const Symbol *symbol = work.items[--work.count];
        LIST_EACH (linked, links[symbol->id]) {
            if (*flag(*linked)) continue;
            *flag(*linked) = true;
            LIST_PUSH(work, *linked);
        }
    }
    free(work.items);
}

static bool *assigned(Symbol *symbol) { return &symbol->assigned; }
static bool *watched(Symbol *symbol) { return &symbol->watched; }

void spread_assigned(Checker *c) { spread(c, find_links(c, false), assigned); }

/* Nobody else can change a process's own variables while it waits. */
static bool others_may_change(const Symbol *symbol) {
    return symbol->changes_in_run ||
           (symbol->kind == SYMBOL_ARGUMENT && (symbol->by_reference || symbol->type.rank));
}

static void watch(const Function *function, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        Symbol *variable = function->facts->uses.items[i].variable;
        if (variable) variable->watched = true;
    }
}

void spread_watched(Checker *c) {
    if (!c->conditions.count && !c->atomics.count) return;
    LIST_EACH (function, c->program->functions)
        LIST_EACH (use, (*function)->facts->uses)
            if (use->variable && (use->in_atomic || (*function)->in_atomic) &&
                !use->ignores_value && !use->value)
                use->variable->watched = true;
    LIST_EACH (condition, c->conditions)
        watch(condition->function, condition->first, condition->end);
    LIST_EACH (function, c->program->functions)
        if ((*function)->in_condition) watch(*function, 0, (*function)->facts->uses.count);
    spread(c, find_links(c, true), watched);
    LIST_EACH (symbol, c->program->symbols) (*symbol)->watched &= others_may_change(*symbol);
}

static bool *followed(Symbol *symbol) { return &symbol->followed; }

void spread_followed(Checker *c) {
    bool any = false;
    LIST_EACH (function, c->program->functions)
        LIST_EACH (use, (*function)->facts->uses)
            if ((*function)->facts->in_level && use->effects & DOES(CHANGING))
                any = use->variable->followed = true;
    if (any) spread(c, find_links(c, true), followed);
}
