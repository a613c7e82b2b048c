/* Records, monitors and actors: their definitions, their fields, and calls of their methods. */
#include "semantics/checker.h"

#include <stdlib.h>

static const char *const record_words[] = {"registro", "monitor", "ator"};

void declare_record(Checker *c, Record *record) {
    ModelDeclaration *centre = record->symbol->declaration;
    if (!centre) {
        declare(c, record->symbol);
        return;
    }
    declare_model_name(c, centre);
    record->symbol = centre->symbol;
    record->symbol->record = record;
    c->plan->flags |= ALGSIM_USES_PROCESSES;
    /* An actor that the main program made changes without any variable being assigned. */
    if (record->kind == RECORD_ACTOR) c->plan->flags |= ALGSIM_MODEL_ASSIGNS;
}

Expr *refuse_object_as_centre(Checker *c, Expr *place) {
    const Symbol *symbol = place->kind == EXPR_PLACE ? place->symbol : NULL;
    if (!symbol || !symbol->record) return place;
    ERROR(c, place->span, "'%s' é um %s, e só se usa chamando os seus métodos",
          "'%s' is declared with %s, and is only used by calling its methods", symbol->name->text,
          record_words[symbol->record->kind]);
    return invalid(place);
}

Record *record_of(const Checker *c, TypeKind kind) {
    Record *record = kind >= TYPE_RECORD ? defined_type(c->program, kind)->record : NULL;
    return record && record->body ? record : NULL;
}

static int compare_with_member(const void *name, const void *member) {
    uintptr_t wanted = (uintptr_t)name, other = (uintptr_t)(*(Symbol *const *)member)->name;
    return (wanted > other) - (wanted < other);
}

static Symbol *member_named(const Record *record, const Name *name) {
    Symbol **member =
        record->members.count
            ? (Symbol **)bsearch(name, (void *)record->members.items, record->members.count,
                                 sizeof(Symbol *), compare_with_member)
            : NULL;
    return member ? *member : NULL;
}

/* The field or the method that `use` names; NULL after an error. */
static Symbol *find_member(Checker *c, const Record *record, const Expr *use, bool is_method) {
    Symbol *member = member_named(record, use->name);
    if (member) unit_note_use(c->unit, use->name, use->name_offset, member);
    if (member && (member->function != NULL) == is_method) return member;
    const char *name = use->name->text;
    if (use->name->damaged) return NULL;
    if (member && is_method) {
        ERROR(c, use->span, "'%s' é um campo, e não um método", "'%s' is a field, and not a method",
              name);
    } else if (member) {
        ERROR(c, use->span, "'%s' é um método: escreva %s(...)", "'%s' is a method: write %s(...)",
              name, name);
    } else {
        Guess meant = {.wanted = use->name};
        for (size_t i = 0; i < record->members.count && c->guesses; i++, c->guesses--)
            guess_offer_name(&meant, record->members.items[i]->name);
        Language language = c->unit->language;
        ERROR(c, use->span, "'%s' não tem %s '%s'", "'%s' has no %s '%s'", record->name.name->text,
              is_method ? TR(language, "o método", "method") : TR(language, "o campo", "field"),
              name);
        diagnostic_suggest(c->unit, &meant);
    }
    return NULL;
}

/* Definitions. */

enum { UNSEEN, ENTERED, LEFT };

/* A record that held itself, other than in a list, would have no end. */
static void refuse_cycles(Checker *c, Record *record, int depth) {
    record->search_mark = ENTERED;
    for (size_t i = 0; i < field_count(record); i++) {
        const Symbol *field = field_at(record, i)->symbol;
        Record *part =
            type_class(field->type.kind) == TYPE_RECORD ? record_of(c, field->type.kind) : NULL;
        if (!part || part->search_mark == LEFT) continue;
        if (part->search_mark == ENTERED)
            ERROR(c, field->span, "com este campo, '%s' conteria a si mesmo; use 'lista de %s'",
                  "with this field, '%s' would contain itself; use 'lista de %s'",
                  part->name.name->text, part->name.name->text);
        else if (depth == MAX_NESTING)
            ERROR(c, field->span, "o aninhamento passa do limite de %d níveis",
                  "the nesting exceeds the limit of %d levels", MAX_NESTING);
        else
            refuse_cycles(c, part, depth + 1);
    }
    record->search_mark = LEFT;
}

static void check_parameter(Checker *c, Symbol *parameter) {
    if (parameter->type.kind == TYPE_CONDITION ||
        (parameter->by_reference && type_class(parameter->type.kind) != TYPE_LIST))
        ERROR(c, parameter->span,
              "um ator recebe cópias dos seus argumentos: aqui não cabe 'ref' nem condicao",
              "an actor takes copies of its arguments: neither 'ref' nor condicao fits here");
    parameter->by_reference = false;
    if (parameter->kind == SYMBOL_ARGUMENT) parameter->kind = SYMBOL_VARIABLE;
}

static void check_field_declaration(Checker *c, const Record *record, Stmt *stmt) {
    check_variable(c, stmt);
    if (record->kind != RECORD_PLAIN || !stmt->symbol->type.rank) return;
    bool is_one_size = stmt->sizes.count;
    LIST_EACH (size, stmt->sizes) is_one_size &= !*size || is_invalid(*size) || is_fixed(*size);
    if (!is_one_size)
        ERROR(c, stmt->span,
              "num registro, o tamanho de um vetor só depende de constantes e parâmetros; para "
              "outro, use uma lista",
              "in a record, an array's size depends only on constants and parameters; for any "
              "other, use a list");
}

static void check_member_constant(Checker *c, Stmt *stmt) {
    check_constant(c, stmt);
    if (!stmt->symbol->known && !is_invalid(stmt->value) && stmt->symbol->kind == SYMBOL_CONSTANT)
        ERROR(c, stmt->span,
              "aqui uma constante precisa de um valor conhecido; declare-a no nível principal",
              "here a constant needs a known value; declare it at the top level");
    declare(c, stmt->symbol);
}

/* Each field sees those before it. */
static void check_fields(Checker *c, Record *record) {
    Function *initialiser = record->initialiser;
    add_function(c, initialiser, record->kind == RECORD_MONITOR ? ROLE_START : ROLE_SUBPROGRAM);
    c->at = (Context){.function = initialiser, .sees_ahead = true};
    LIST_EACH (formal, initialiser->arguments) declare_unnamed(c, *formal);
    for (size_t i = 0; i < record->parameter_count; i++) {
        check_parameter(c, field_at(record, i)->symbol);
        (record->kind == RECORD_MONITOR ? declare_unnamed : declare)(c,
                                                                     field_at(record, i)->symbol);
    }
    LIST_EACH (each, record->body->statements) {
        Stmt *stmt = *each;
        if (stmt->kind == STMT_VARIABLE && stmt->symbol->record) {
            check_field_declaration(c, record, stmt);
            declare(c, stmt->symbol);
        } else if (stmt->kind == STMT_VARIABLE) {
            check_member_constant(c, stmt);
        } else if (!(stmt->symbol && stmt->symbol->record && stmt->kind != STMT_RECORD) &&
                   !c->program->misshapen) {
            ERROR(c, stmt->span,
                  "isto não cabe num %s, que só declara variáveis, constantes, subprogramas%s",
                  "this does not belong in a %s, which only declares variables, constants, "
                  "subprograms%s",
                  record_words[record->kind],
                  record->kind == RECORD_ACTOR
                      ? TR(c->unit->language, " e comportamentos", " and behaviours")
                      : "");
        }
    }
}

void check_record(Checker *c, Record *record) {
    if (!require_top_level(c, record->initialiser->span, record_words[record->kind])) {
        record->name.name->damaged = c->program->damaged = true;
        return;
    }
    if (record->search_mark == UNSEEN) refuse_cycles(c, record, 0);
    Context outside = c->at;
    c->top->in_subprogram = true;
    open_scope(c);
    check_fields(c, record);
    c->at = outside;
    c->at.sees_ahead = true;
    LIST_EACH (stmt, record->body->statements)
        if (((*stmt)->kind == STMT_SUBPROGRAM || (*stmt)->kind == STMT_BEHAVIOUR) &&
            (*stmt)->symbol->record)
            declare(c, (*stmt)->symbol);
    LIST_EACH (behaviour, record->behaviours)
        LIST_EACH (message, (*behaviour)->messages)
            (*message)->symbol = find_member(c, record, *message, true);
    LIST_EACH (stmt, record->body->statements)
        if ((*stmt)->kind == STMT_SUBPROGRAM && (*stmt)->symbol->record)
            check_subprogram(c, (*stmt)->symbol->function);
    close_scope(c);
    c->top->in_subprogram = false;
    c->at = outside;
}

/* Values and fields. */

void note_defaults(Checker *c, Span span, TypeKind kind) {
    const Record *record = type_class(kind) == TYPE_RECORD ? record_of(c, kind) : NULL;
    if (record && needs_initialiser(record, 0)) note_call(c, span, record->initialiser->symbol);
}

static const char *field_names(Checker *c, const Record *record, size_t count) {
    const char *names = "";
    for (size_t i = 0; i < count; i++) {
        if (i == 8) return arena_printf(c->arena, "%s, ...", names);
        names = arena_printf(c->arena, "%s%s%s", names, i ? ", " : "",
                             field_at(record, i)->symbol->name->text);
    }
    return names;
}

Expr *check_construction(Checker *c, Expr *expr, Record *record) {
    if (record->initialiser->incomplete) return abandon(c, expr);
    size_t fewest = record->parameter_count, given = expr->operands.count;
    size_t most = record->kind == RECORD_ACTOR ? fewest : field_count(record);
    if (given < fewest || given > most) {
        check_arity(c, expr, (int)fewest, (int)most, field_names(c, record, most));
        return expr;
    }
    for (size_t i = 0; i < given; i++) {
        Type type = field_at(record, i)->symbol->type;
        Expr **operand = &expr->operands.items[i];
        *operand = type.rank ? check_array(c, *operand, type) : check_as(c, *operand, type.kind);
    }
    if (needs_initialiser(record, given)) note_call(c, expr->span, record->initialiser->symbol);
    expr->kind = EXPR_NEW;
    return typed(expr, record->type);
}

static const Function *enclosing_method(const Checker *c) {
    const Function *method = c->at.function;
    while (method && !method->record) method = method->parent;
    return method;
}

Expr *check_monitor_index(Checker *c, Expr *expr) {
    const Record *record = enclosing_method(c) ? enclosing_method(c)->record : NULL;
    if (!record || record->kind != RECORD_MONITOR || !record->parameter_count) return NULL;
    return select_field(c, expr, check_self(c, expr->span), field_at(record, 0)->symbol);
}

Expr *check_self(Checker *c, Span span) {
    const Function *method = enclosing_method(c);
    if (!method) return NULL;
    Symbol *self = method->arguments.items[0];
    note_variable(c, (Use){.span = span, .variable = self});
    Expr *expr = NEW(c->arena, Expr);
    *expr = (Expr){EXPR_VARIABLE, span, self->type, .name = self->name, .symbol = self};
    return expr;
}

Expr *select_field(Checker *c, Expr *expr, Expr *owner, Symbol *field) {
    *expr = (Expr){EXPR_FIELD,
                   expr->span,
                   field->type,
                   .name = field->name,
                   .symbol = is_path(owner) ? owner->symbol : NULL,
                   .field = field};
    ARENA_PUSH(c->arena, expr->operands, owner);
    return expr;
}

/* The monitor that an owner names, alone or with an index; or NULL. */
static const Record *monitor_named(const Checker *c, const Expr *owner) {
    if (owner->kind == EXPR_SUBSCRIPT) owner = owner->operands.items[0];
    const Symbol *symbol = owner->kind == EXPR_NAME ? lookup(c, owner->name, owner->span) : NULL;
    return symbol && symbol->kind == SYMBOL_CENTRE && symbol->record &&
                   symbol->record->kind == RECORD_MONITOR
               ? symbol->record
               : NULL;
}

static bool names_centre_figure(const Name *name) {
#define AS_WORD(id, word, ...) word,
    static const char *const state_words[] = {ALGSIM_STATES(AS_WORD)};
    Guess unused = {.wanted = name};
    return find_word(&unused, metric_words, ALGSIM_METRIC_COUNT) >= 0 ||
           find_word(&unused, state_words, ALGSIM_STATE_COUNT) >= 0;
}

bool names_field(const Checker *c, const Expr *member) {
    const Expr *root = member->operands.items[0];
    const Record *monitor = monitor_named(c, root);
    if (monitor) return member_named(monitor, member->name) && !names_centre_figure(member->name);
    while (root->kind == EXPR_MEMBER || root->kind == EXPR_SUBSCRIPT)
        root = root->operands.items[0];
    if (root->kind != EXPR_NAME || is_special(c, root, WORD_SELF)) return true;
    const Symbol *symbol = lookup(c, root->name, root->span);
    return symbol && symbol->type.kind >= TYPE_CONDITION;
}

static Expr *report_private(Checker *c, Expr *expr, const Record *record) {
    if (find_member(c, record, expr, false))
        ERROR(c, expr->span,
              "as variáveis de um %s são só dele; escreva nele uma funcao que devolva '%s'",
              "the variables of a %s are its own; give it a funcao that returns '%s'",
              record_words[record->kind], expr->name->text);
    return invalid(expr);
}

/* NULL after an error. */
static Record *record_behind(Checker *c, const Expr *owner) {
    TypeKind class = type_class(owner->type.kind);
    if (is_invalid(owner) || class == TYPE_RECORD || class == TYPE_ACTOR)
        return record_of(c, owner->type.kind);
    ERROR(c, owner->span, "'%s' é do tipo %s, que não tem campos nem métodos",
          "'%s' is of type %s, which has no fields or methods", QUOTE(c, owner),
          kind_text(c, owner->type.kind));
    if (class == TYPE_LIST)
        FIX(c, "; use insira(l, x), retire(l), tamanho(l) ou l[i]",
            "; use insira(l, x), retire(l), tamanho(l) or l[i]");
    return NULL;
}

Expr *check_field(Checker *c, Expr *expr) {
    const Record *record = monitor_named(c, expr->operands.items[0]);
    if (record) return report_private(c, expr, record);
    Expr *owner = expr->operands.items[0] = check_expr(c, expr->operands.items[0]);
    if (owner->type.kind == TYPE_CONDITION && !owner->type.rank && name_is(expr->name, "na_fila")) {
        expr->kind = EXPR_BUILTIN;
        expr->builtin = BUILTIN_SIZE;
        return typed(expr, TYPE_INTEGER);
    }
    owner = require_value(c, owner);
    record = record_behind(c, owner);
    if (!record) return invalid(expr);
    if (record->kind == RECORD_ACTOR && !(owner->kind == EXPR_VARIABLE && owner->symbol->is_self))
        return report_private(c, expr, record);
    Symbol *field = find_member(c, record, expr, false);
    return field ? select_field(c, expr, owner, field) : invalid(expr);
}

/* Methods. */

static bool is_ever_accepted(const Record *actor, const Name *method) {
    LIST_EACH (behaviour, actor->behaviours)
        LIST_EACH (message, (*behaviour)->messages)
            if ((*message)->name == method) return true;
    return !actor->behaviours.count || actor->initialiser->incomplete;
}

static void check_message(Checker *c, const Expr *call, const Record *actor, Function *method) {
    note_effects(c, call->span, DOES(ACTIVATES) | (method->result == TYPE_VOID ? 0 : DOES(WAITS)));
    if (method->is_message) return;
    method->is_message = true;
    if (!is_ever_accepted(actor, call->name))
        ERROR(c, call->span, "nenhum comportamento de '%s' aceita '%s'",
              "no comportamento of '%s' accepts '%s'", actor->name.name->text, call->name->text);
    LIST_EACH (formal, method->arguments)
        if ((*formal)->by_reference && !(*formal)->is_self &&
            type_class((*formal)->type.kind) != TYPE_LIST)
            ERROR(c, (*formal)->span, "uma mensagem leva cópias dos seus argumentos; tire o 'ref'",
                  "a message carries copies of its arguments; remove the 'ref'");
}

/* What has no methods may still have a metric or an attribute of that name. */
static Expr *refuse_called_member(Checker *c, Expr *expr) {
    expr->kind = EXPR_MEMBER;
    expr->operands.count = 1;
    const char *owner = QUOTE(c, expr->operands.items[0]), *name = expr->name->text;
    if (!is_invalid(check_member(c, expr)))
        ERROR(c, expr->span, "%s.%s se lê sem parênteses", "%s.%s is read without parentheses",
              owner, name);
    return invalid(expr);
}

Expr *check_method_call(Checker *c, Expr *expr) {
    Expr **owner = expr->operands.items;
    const Record *record = monitor_named(c, *owner);
    const Symbol *named = (*owner)->kind == EXPR_NAME ? (*owner)->name->symbol : NULL;
    bool is_variable = named && named->kind <= SYMBOL_DRAWN;
    if (!record && !is_variable && !names_field(c, expr)) return refuse_called_member(c, expr);
    *owner = record ? check_place(c, *owner, KIND(CENTRE), false) : check_any_value(c, *owner);
    if (!record || is_invalid(*owner)) record = record_behind(c, *owner);
    Symbol *method = record ? find_member(c, record, expr, true) : NULL;
    if (!method) return invalid(expr);
    expr->kind = record->kind == RECORD_PLAIN     ? EXPR_CALL
                 : record->kind == RECORD_MONITOR ? EXPR_ENTER
                                                  : EXPR_MESSAGE;
    if (record->kind == RECORD_MONITOR) note_effects(c, expr->span, DOES(WAITS) | DOES(LASTS));
    if (record->kind == RECORD_ACTOR)
        check_message(c, expr, record, method->function);
    else
        note_call(c, expr->span, method);
    return check_actuals(c, expr, method, method->function->result);
}

Expr *check_become(Checker *c, Expr *expr) {
    Expr *name = expr->operands.items[0];
    const Symbol *symbol = name->kind == EXPR_NAME ? lookup(c, name->name, name->span) : NULL;
    if (symbol && symbol->kind == SYMBOL_BEHAVIOUR) {
        expr->dimension = symbol->number;
        expr->operands.items[0] = check_self(c, expr->span);
        note_effects(c, expr->span, DOES(LASTS));
        return typed(expr, TYPE_VOID);
    }
    if (!symbol && name->kind == EXPR_NAME)
        report_undeclared(c, name->span, (Guess){.wanted = name->name});
    else
        ERROR(c, name->span, "assuma precisa do nome de um comportamento deste ator",
              "assuma needs the name of a comportamento of this actor");
    return invalid(expr);
}
