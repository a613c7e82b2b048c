/* The types that a program defines, and the nodes of a registro, a monitor and an ator. */
#include "syntax/build.h"

#include <stdlib.h>
#include <string.h>

static TypeKind new_type(Parser *parser, TypeKind class, DefinedType type) {
    Program *program = parser->program;
    ARENA_PUSH(&parser->unit->arena, program->types, type);
    return (TypeKind)((program->types.count - 1) * TYPE_CLASSES + class);
}

/* Elsewhere these words may be names, as in `para ator de 1 ate 3`. */
static bool opens_type(const Token *token) {
    if (token->kind != T_RECORD && token->kind != T_ACTOR) return false;
    int before = token[-1].kind, name = token[1].kind;
    bool starts_statement =
        before == ';' || before == ')' || before == T_THEN || before == T_DO ||
        before == T_TEXT_LITERAL || before == '}' || token[-2].kind == T_ALGORITHM ||
        (token_is_reserved(before) &&
         !strncmp(token[-1].name->folded, spelt(token->name->language, "fim"), 3)) ||
        (token[-1].span.line != token->span.line && token[1].span.line == token->span.line);
    if (!starts_statement || token->name->type || !(name == T_NAME || token_is_contextual(name)))
        return false;
    /* A variable of a type that is called Registro, say. */
    int after = token[2].kind;
    return after != ',' && after != '[' && after != T_ASSIGN;
}

void find_type_names(Parser *parser) {
    Token *tokens = parser->unit->tokens.items;
    for (size_t i = 2; i + 2 < parser->unit->tokens.count; i++) {
        if (!opens_type(&tokens[i]) || tokens[i + 1].name->type) continue;
        Name *name = tokens[i + 1].name;
        name->type = (int)new_type(parser, tokens[i].kind == T_ACTOR ? TYPE_ACTOR : TYPE_RECORD,
                                   (DefinedType){.name = name});
    }
    LIST_EACH (token, parser->unit->tokens)
        if ((token->kind == T_NAME || token_is_contextual(token->kind)) && token->name->type)
            token->kind = T_TYPE_NAME;
}

static TypeKind *list_of(Parser *parser, TypeKind item) {
    return item < TYPE_RECORD ? &parser->lists[item]
                              : &defined_type(parser->program, item)->list_of;
}

TypeKind list_type(Parser *parser, TypeKind item, Span span) {
    if (item == TYPE_CONDITION)
        SYNTAX_ERROR(parser, span, "não há lista de condicao; use um vetor: condicao c[n];",
                     "there is no lista de condicao; use an array: condicao c[n];");
    if (!*list_of(parser, item)) {
        TypeKind list = new_type(parser, TYPE_LIST, (DefinedType){.item = item});
        *list_of(parser, item) = list;
    }
    return *list_of(parser, item);
}

static void add_self(Parser *parser, Function *function, Record *record) {
    Unit *unit = parser->unit;
    Name *name = name_of_word(&unit->names, &unit->arena, "este");
    Symbol *self = new_symbol(parser, SYMBOL_ARGUMENT, (Type){record->type, 0},
                              (Identifier){name, function->span});
    self->by_reference = self->is_self = true;
    SymbolList arguments = {0};
    ARENA_PUSH(&unit->arena, arguments, self);
    LIST_EACH (argument, function->arguments) ARENA_PUSH(&unit->arena, arguments, *argument);
    function->arguments = arguments;
    function->record = record;
}

static void add_field(Parser *parser, Record *record, Stmt *declaration) {
    declaration->is_computed = declaration->value && declaration->value->kind != EXPR_LITERAL;
    declaration->symbol->record = record;
    declaration->symbol->number = (int)field_count(record);
    with_stmt(parser, record->initialiser->body, declaration);
    ARENA_PUSH(&parser->unit->arena, record->members, declaration->symbol);
}

static void add_parameter(Parser *parser, Record *record, Symbol *symbol) {
    add_field(parser, record,
              new_stmt(parser, (Stmt){STMT_VARIABLE, symbol->span, .symbol = symbol}));
    record->parameter_count++;
}

static Symbol *new_integer(Parser *parser, SymbolKind kind, const char *word, Span span) {
    Unit *unit = parser->unit;
    Name *name = name_of_word(&unit->names, &unit->arena, word);
    return new_symbol(parser, kind, (Type){TYPE_INTEGER, 0}, (Identifier){name, span});
}

Record *new_record(Parser *parser, RecordKind kind, Identifier name, Expr *count, Span heading) {
    static const int closers[] = {T_END_RECORD, T_END_MONITOR, T_END_ACTOR};
    open_block(parser, closers[kind], heading);
    Record *record = NEW(&parser->unit->arena, Record);
    *record = (Record){.kind = kind, .name = name, .type = (TypeKind)name.name->type};
    /* A name that is declared twice gets its error later. */
    TypeKind class = kind == RECORD_ACTOR ? TYPE_ACTOR : TYPE_RECORD;
    if (kind == RECORD_MONITOR || type_class(record->type) != class ||
        defined_type(parser->program, record->type)->record)
        record->type = new_type(parser, class, (DefinedType){.name = name.name});
    defined_type(parser->program, record->type)->record = record;

    Function *initialiser = record->initialiser =
        new_function(parser, FUNCTION_SUBPROGRAM, name, heading);
    initialiser->symbol->record = record;
    initialiser->body = new_block(parser);
    ARENA_PUSH(&parser->unit->arena, initialiser->arguments,
               new_integer(parser, SYMBOL_ARGUMENT, "(given)", heading));
    add_self(parser, initialiser, record);
    if (count)
        add_parameter(parser, record, new_integer(parser, SYMBOL_CONSTANT, "indice", heading));
    record->symbol = new_symbol(parser, SYMBOL_RECORD, (Type){TYPE_VOID, 0}, name);
    record->symbol->record = record;
    if (kind != RECORD_PLAIN)
        record->symbol->declaration =
            new_declaration(parser, (ModelDeclaration){.kind = MODEL_CENTRE,
                                                       .span = heading,
                                                       .name = name,
                                                       .count.expr = count,
                                                       .record = record,
                                                       .held = true})
                ->declaration;
    return record;
}

static int by_name(const void *a, const void *b) {
    uintptr_t first = (uintptr_t)(*(Symbol *const *)a)->name,
              second = (uintptr_t)(*(Symbol *const *)b)->name;
    return (first > second) - (first < second);
}

Stmt *finish_record(Parser *parser, Record *record, SymbolList parameters, Block *body) {
    Arena *arena = &parser->unit->arena;
    LIST_EACH (parameter, parameters) add_parameter(parser, record, *parameter);
    LIST_EACH (each, body->statements) {
        Symbol *symbol = (*each)->symbol;
        if ((*each)->kind == STMT_VARIABLE && symbol->kind == SYMBOL_VARIABLE) {
            add_field(parser, record, *each);
        } else if ((*each)->kind == STMT_SUBPROGRAM && symbol->kind == SYMBOL_SUBPROGRAM) {
            add_self(parser, symbol->function, record);
            symbol->record = record;
            symbol->number = record->method_count++;
            ARENA_PUSH(arena, record->members, symbol);
        } else if ((*each)->kind == STMT_BEHAVIOUR && record->kind == RECORD_ACTOR) {
            symbol->record = record;
            symbol->number = (int)record->behaviours.count;
            ARENA_PUSH(arena, record->behaviours, *each);
        }
    }
    if (record->members.count)
        qsort((void *)record->members.items, record->members.count, sizeof(Symbol *), by_name);
    record->body = body;
    record->initialiser->incomplete = parser->last_error > record->initialiser->span.start;
    close_block(parser);
    return new_stmt(
        parser, (Stmt){STMT_RECORD, record->initialiser->span, record->symbol, .record = record});
}
