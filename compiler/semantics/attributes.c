/* cliente.NAME. An attribute is one slot in the whole model, and holds a number or a logical. */
#include "algsim/model.h"
#include "semantics/checker.h"

#include <stdlib.h>

/* prioridade and entrada are the language's words, so any spelling of them will do. */
static bool bind_attribute(Checker *c, Name *name) {
    bool is_priority = name_is(name, "prioridade");
    if (!is_priority && !name_is(name, "entrada")) return name->attribute;
    name->attribute = is_priority ? &c->priority : &c->entry;
    return true;
}

static void add_attribute(Checker *c, Name *name) {
    if (bind_attribute(c, name)) return;
    name->attribute = NEW(c->arena, CustomerAttribute);
    *name->attribute = (CustomerAttribute){
        .name = name, .slot = (int)c->plan->attributes.count, .type = TYPE_VOID};
    ARENA_PUSH(c->arena, c->plan->attributes, name->attribute);
}

void declare_attributes(Checker *c) {
    c->priority = (CustomerAttribute){.slot = ALGSIM_SLOT_PRIORITY, .type = TYPE_REAL};
    c->entry = (CustomerAttribute){
        .slot = ALGSIM_SLOT_ENTRY, .type = TYPE_REAL, .fractional = new_number(c, 0, (Span){0})};
    LIST_EACH (declaration, c->plan->named)
        LIST_EACH (property, (*declaration)->properties)
            if ((*property)->kind == PROPERTY_ATTRIBUTE) add_attribute(c, (*property)->name.name);
    LIST_EACH (assigned, c->program->assigned_attributes) add_attribute(c, assigned->name);
}

/* numero and espera are the language's only where the program has no attribute of that name. */
static bool bind_optional(Checker *c, Name *name, Span span) {
    if (name_is(name, "espera")) {
        name->attribute = NEW(c->arena, CustomerAttribute);
        *name->attribute = (CustomerAttribute){
            .slot = ALGSIM_SLOT_WAIT, .type = TYPE_REAL, .fractional = new_number(c, 0, span)};
    } else if (name_is(name, "numero")) {
        if (!c->plan->numbering) {
            add_attribute(c, name);
            name->attribute->type = TYPE_INTEGER;
            c->plan->numbering = name->attribute;
        }
        name->attribute = c->plan->attributes.items[c->plan->numbering->slot];
    }
    return name->attribute;
}

static void report_unknown_attribute(Checker *c, const Expr *expr) {
    if (expr->name->damaged) return;
    static const char *const words[] = {"prioridade", "entrada", "numero", "espera"};
    Guess meant = {.wanted = expr->name};
    find_word(&meant, words, COUNT_OF(words));
    for (size_t i = 0; i < c->plan->attributes.count && c->guesses; i++, c->guesses--) {
        const Name *other = c->plan->attributes.items[i]->name;
        guess_offer_name(&meant, other);
    }
    ERROR(c, expr->span, "nenhum cliente tem o atributo '%s'", "no customer has the attribute '%s'",
          expr->name->text);
    if (!diagnostic_suggest(c->unit, &meant))
        FIX(c, "; declare-o numa fonte: atributo %s = ...;",
            "; declare it in a source: atributo %s = ...;", expr->name->text);
}

Expr *check_attribute(Checker *c, Expr *expr) {
    if (!bind_attribute(c, expr->name) && !bind_optional(c, expr->name, expr->span)) {
        report_unknown_attribute(c, expr);
        return invalid(expr);
    }
    CustomerAttribute *attribute = expr->name->attribute;
    if (attribute->type == TYPE_VOID) attribute->type = TYPE_REAL;
    expr->kind = EXPR_ATTRIBUTE;
    expr->slot = attribute->slot;
    c->priority_reads += attribute == &c->priority;
    expr->operands.count = 0;
    note_effects(c, expr->span, DOES(CUSTOMER));
    return typed(expr, attribute->type);
}

Expr *give_attribute(Checker *c, CustomerAttribute *attribute, Expr *value) {
    TypeKind kind = value->type.kind;
    if (kind == TYPE_TEXT || kind == TYPE_TASK) {
        ERROR(c, value->span, "um atributo guarda um número ou um lógico, e não o tipo %s",
              "an attribute holds a number or a logical, and not the type %s", type_word(kind));
        kind = invalid(value)->type.kind;
    }
    if (attribute->type == TYPE_VOID) attribute->type = is_numeric(kind) ? TYPE_REAL : kind;
    if (!is_numeric(kind) || attribute->type != TYPE_REAL)
        value = convert(c, value, attribute->type);
    if (is_numeric(value->type.kind))
        ARENA_PUSH(c->arena, c->attribute_values, (AttributeValue){attribute, value});
    return value;
}

typedef LIST(CustomerAttribute *) Attributes;

static void judge(AttributeValue given, Attributes *turned) {
    if (given.attribute->fractional || is_whole(given.value)) return;
    given.attribute->fractional = given.value;
    LIST_PUSH(*turned, given.attribute);
}

static void note_readers(Checker *c, const Expr *expr, AttributeValue given) {
    if (expr->kind == EXPR_ATTRIBUTE) ARENA_PUSH(c->arena, expr->name->attribute->readers, given);
    LIST_EACH (operand, expr->operands) note_readers(c, *operand, given);
}

static void check_integer_use(Checker *c, const CustomerAttribute *attribute) {
    if (!attribute->used_as_integer || !attribute->fractional) return;
    ERROR(
        c, attribute->used_as_integer->span,
        "esperava um inteiro, mas este atributo é real; converta com piso, teto ou arredonde",
        "expected an integer, but this attribute is a real; convert with piso, teto or arredonde");
    NOTE(c, attribute->fractional->span, "aqui ele recebe um real", "here it is given a real");
}

void check_integer_attributes(Checker *c) {
    Attributes turned = {0};
    LIST_EACH (given, c->attribute_values) {
        note_readers(c, given->value, *given);
        judge(*given, &turned);
    }
    while (turned.count) {
        const CustomerAttribute *attribute = turned.items[--turned.count];
        LIST_EACH (reader, attribute->readers) judge(*reader, &turned);
    }
    free(turned.items);
    check_integer_use(c, &c->priority);
    LIST_EACH (attribute, c->plan->attributes) check_integer_use(c, *attribute);
}
