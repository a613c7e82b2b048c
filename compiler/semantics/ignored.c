/* What is valid in itself, but would have no effect or not the one that its writer expects. */
#include "algsim/model.h"
#include "base/spelling.h"
#include "semantics/checker.h"

#include <string.h>

/* FIFO, once written, says that priorities are meant to be passed over. */
bool heeds_priority(const ModelDeclaration *centre) {
    if (is_option(centre, ALGSIM_PROPERTY_WHEN_FULL, ALGSIM_WHEN_FULL_PUSH_OUT)) return true;
    const Property *property = find_property(centre, ALGSIM_PROPERTY_DISCIPLINE);
    if (!property) return centre->damaged || centre->given >> ALGSIM_PROPERTY_DISCIPLINE & 1;
    AlgSimDiscipline discipline = (AlgSimDiscipline)number_of(property->value.expr);
    return discipline == ALGSIM_DISCIPLINE_PRIORITY || discipline == ALGSIM_DISCIPLINE_PREEMPTIVE ||
           discipline == ALGSIM_DISCIPLINE_FIFO;
}

static void report_priority(Checker *c, Span span) {
    ERROR(c, span,
          "nenhum centro olharia para esta prioridade; dê a um deles 'disciplina PRIORIDADE;' ou "
          "PREEMPTIVA, ou escreva 'disciplina FIFO;' se é de propósito",
          "no centre would look at this priority; give one 'disciplina PRIORIDADE;' or PREEMPTIVA, "
          "or write 'disciplina FIFO;' if that is meant");
}

void check_source_priorities(Checker *c, const bool *heeded) {
    if (c->priority_reads) return;
    LIST_EACH (centre, c->plan->by_kind[MODEL_CENTRE])
        if ((c->plan->class_changes.count ||
             (c->plan->stages.count && ((*centre)->held || (*centre)->visited))) &&
            heeds_priority(*centre))
            return;
    LIST_EACH (source, c->plan->named) {
        const Property *priority = find_property(*source, ALGSIM_PROPERTY_PRIORITY);
        if (priority && !heeded[(*source)->symbol->number]) report_priority(c, priority->name.span);
    }
}

/* Its capacity is its number of servers, and a server that is free always starts. */
static bool has_no_queue(const ModelDeclaration *centre) {
    const Property *capacity = find_property(centre, ALGSIM_PROPERTY_CAPACITY);
    const Property *servers = find_property(centre, ALGSIM_PROPERTY_SERVERS);
    PropertySet delays =
        PROPERTY_BIT(ALGSIM_PROPERTY_REPAIR) | PROPERTY_BIT(ALGSIM_PROPERTY_WIDTH) |
        PROPERTY_BIT(ALGSIM_PROPERTY_BATCH_MINIMUM) | PROPERTY_BIT(ALGSIM_PROPERTY_ASSEMBLY);
    if (!capacity || centre->teams.count || centre->given & delays) return false;
    return capacity->value.expr->known && (!servers || servers->value.expr->known) &&
           number_of(capacity->value.expr) == (servers ? number_of(servers->value.expr) : 1);
}

static void check_push_out(Checker *c) {
    bool has_priorities = c->priority_assignment || c->priority_requests.count;
    LIST_EACH (source, c->plan->named)
        has_priorities |= find_property(*source, ALGSIM_PROPERTY_PRIORITY) != NULL;
    LIST_EACH (centre, c->plan->by_kind[MODEL_CENTRE]) {
        if (!is_option(*centre, ALGSIM_PROPERTY_WHEN_FULL, ALGSIM_WHEN_FULL_PUSH_OUT)) continue;
        Span span = find_property(*centre, ALGSIM_PROPERTY_WHEN_FULL)->name.span;
        if (!has_priorities)
            ERROR(c, span, "ninguém é expulso, pois nenhum cliente tem prioridade",
                  "nobody is pushed out, since no customer has a prioridade");
        else if (has_no_queue(*centre))
            ERROR(c, span,
                  "ninguém é expulso, pois com essa capacidade ninguém espera; para tirar quem "
                  "está em serviço, use 'disciplina PREEMPTIVA;' no lugar",
                  "nobody is pushed out, since at that capacidade nobody waits; to displace one in "
                  "service, use 'disciplina PREEMPTIVA;' instead");
    }
}

/* At a team's only centre, the oldest goes first under FIFO alone. */
static void check_choices(Checker *c) {
    LIST_EACH (team, c->plan->by_kind[MODEL_TEAM]) {
        size_t count = 0;
        const ModelDeclaration *centre = NULL;
        LIST_EACH (property, (*team)->properties) {
            if ((*property)->kind != PROPERTY_SERVES) continue;
            LIST_EACH (name, (*property)->classes) {
                centre = name->symbol->declaration;
                count += centre->count.expr && !name->index.expr ? 2 : 1;
            }
        }
        if (count == 1 && is_option(*team, ALGSIM_PROPERTY_CHOICE, ALGSIM_CHOICE_OLDEST) &&
            find_property(centre, ALGSIM_PROPERTY_DISCIPLINE) &&
            !is_option(centre, ALGSIM_PROPERTY_DISCIPLINE, ALGSIM_DISCIPLINE_FIFO))
            ERROR(c, find_property(*team, ALGSIM_PROPERTY_CHOICE)->name.span,
                  "escolhe decide entre centros, e '%s' só atende um; a ordem dentro dele é a da "
                  "sua disciplina",
                  "escolhe decides between centres, and '%s' serves only one; the order within it "
                  "is that of its disciplina",
                  (*team)->name.name->text);
    }
}

static void mark_destinations(const Expr *expr, bool *marked) {
    if (expr->kind == EXPR_PLACE && expr->symbol->kind == SYMBOL_CENTRE)
        marked[expr->symbol->number] = true;
    if (expr->kind == EXPR_SELECTOR || expr->kind == EXPR_OPTION)
        LIST_EACH (operand, expr->operands) mark_destinations(*operand, marked);
}

static bool comes_from_outside(const Expr *origin) {
    if (origin->kind != EXPR_PLACE) return false;
    return origin->outlet != ALGSIM_OUTLET_SERVED || origin->symbol->kind == SYMBOL_SOURCE;
}

void check_blocking(Checker *c) {
    if (c->unit->error_count) return;
    bool *can_hold = NEW_ARRAY(c->arena, bool, c->plan->named.count);
    LIST_EACH (route, c->plan->by_kind[MODEL_ROUTE]) {
        bool holds = false;
        LIST_EACH (origin, (*route)->origins) holds |= !comes_from_outside(*origin);
        LIST_EACH (destination, (*route)->items) {
            /* The members of a series lead to one another. */
            holds |= (*destination)->kind == EXPR_SELECTOR &&
                     (*destination)->selector == ALGSIM_SELECTOR_SERIES;
            if (holds) mark_destinations(*destination, can_hold);
            holds = true;
        }
    }
    LIST_EACH (centre, c->plan->by_kind[MODEL_CENTRE])
        if (is_option(*centre, ALGSIM_PROPERTY_WHEN_FULL, ALGSIM_WHEN_FULL_BLOCK) &&
            !can_hold[(*centre)->symbol->number] && !(*centre)->held && !(*centre)->visited)
            WARNING(c, find_property(*centre, ALGSIM_PROPERTY_WHEN_FULL)->name.span,
                    "ninguém é bloqueado, pois só quem vem de um centro ou de um processo tem onde "
                    "esperar, e os outros se perdem; para que esperem, tire a capacidade",
                    "nobody is blocked, since only those who come from a centre or a process have "
                    "a place to wait, and the others are lost; to have them wait, remove the "
                    "capacidade");
}

void check_other_priorities(Checker *c) {
    check_push_out(c);
    check_choices(c);
    LIST_EACH (call, c->priority_requests)
        if (!is_invalid(*call) && !heeds_priority((*call)->operands.items[0]->symbol->declaration))
            report_priority(c, (*call)->operands.items[1]->span);
    if (!c->priority_assignment || c->priority_reads) return;
    if (c->plan->queue && heeds_priority(c->plan->queue->declaration)) return;
    LIST_EACH (centre, c->plan->by_kind[MODEL_CENTRE])
        if (heeds_priority(*centre)) return;
    report_priority(c, c->priority_assignment->span);
}

void check_processes_started(Checker *c) {
    LIST_EACH (stage, c->plan->stages) (*stage)->is_started = true;
    LIST_EACH (function, c->program->functions) {
        const Symbol *process = (*function)->symbol;
        if (process && process->kind == SYMBOL_PROCESS && !process->is_started)
            WARNING(c, process->span,
                    "o processo '%s' nunca roda; use 'ative', ou ponha-o numa rota",
                    "the process '%s' never runs; use 'ative', or put it in a route",
                    process->name->text);
    }
}

/* A loop around a simulation comes after it from its second turn on. */
static uint32_t after_simulation(const Facts *facts) {
    uint32_t start = UINT32_MAX;
    LIST_EACH (use, facts->uses) {
        uint32_t from = use->repeats_from ? use->repeats_from : use->span.end;
        if (effects_of(use) & DOES(SIMULATES) && from < start) start = from;
    }
    return start;
}

static void report_stale_read(Checker *c, const Use *use) {
    const char *name = variable_behind(c, use, EFFECT_STALE);
    bool is_number =
        !use->callee && is_numeric(use->variable->type.kind) && !use->variable->type.rank;
    const char *result = strcmp(name, "r") ? "r" : "r2";
    ERROR(c, use->span,
          "só as replicações mudam '%s', cada uma na sua cópia, e aqui se leria o valor de "
          "antes de simule; declare 'resultado %s = %s;'%s e leia %s.media",
          "only the replications change '%s', each in its own copy, so this would read the "
          "value from before simule; declare 'resultado %s = %s;'%s and read %s.media",
          name, result, is_number ? name : "...",
          is_number ? ""
                    : TR(c->unit->language, ", com o número que interessa,",
                         ", with the number that is wanted,"),
          result);
}

void check_stale_reads(Checker *c) {
    LIST_EACH (function, c->program->functions) {
        const Facts *facts = (*function)->facts;
        bool is_criterion = facts->role == ROLE_CRITERION;
        if (!(facts->in_main || is_criterion) || !(facts->effects & DOES(STALE))) continue;
        uint32_t start = is_criterion ? 0 : after_simulation(facts);
        LIST_EACH (use, facts->uses) {
            /* A subprogram that simulates is judged by its own order. */
            if (use->span.start < start ||
                (effects_of(use) & (DOES(STALE) | DOES(SIMULATES))) != DOES(STALE))
                continue;
            report_stale_read(c, use);
            start = use->span.end; /* an argument by reference is two uses */
        }
    }
}

/* As a factor, such a number is taken for a decimal unless it ends in a needless zero. */
static const Expr *find_thousands(const Checker *c, const Expr *expr, bool is_part,
                                  int names_left) {
    const char *text = c->unit->source.text + expr->span.start;
    size_t length = expr->span.end - expr->span.start;
    if (expr->kind == EXPR_LITERAL)
        return spelling_is_thousands(text, length) && (!is_part || text[length - 1] == '0') ? expr
                                                                                            : NULL;
    if (expr->kind == EXPR_VARIABLE)
        return names_left && expr->symbol->initial
                   ? find_thousands(c, expr->symbol->initial, is_part, names_left - 1)
                   : NULL;
    if (expr->kind != EXPR_TO_REAL && expr->kind != EXPR_ARITHMETIC) return NULL;
    LIST_EACH (operand, expr->operands) {
        const Expr *found =
            find_thousands(c, *operand, is_part || expr->kind == EXPR_ARITHMETIC, names_left);
        if (found) return found;
    }
    return NULL;
}

bool refuse_thousands(Checker *c, const Expr *expr) {
    const Expr *found = find_thousands(c, expr, false, 1);
    if (!found) return false;
    const char *text = QUOTE(c, found), *point = strchr(text, '.');
    int whole = (int)(point - text);
    ERROR(c, found->span,
          "em %s o ponto é decimal, e não separa milhares; escreva %.*s%s ou, se é mesmo um "
          "decimal, %s0",
          "in %s the point is decimal, and does not mark thousands; write %.*s%s or, if it is a "
          "decimal, %s0",
          text, whole, text, point + 1, text);
    return true;
}
