/* --dump=tokens and --dump=ast: one token, or one node, to a line. */
#include "syntax/declaration.h"
#include "syntax/tokens.h"

#include <inttypes.h>

#define AS_TYPE_WORD(id, word, english) [TYPE_##id] = word,

const char *type_word(TypeKind kind) {
    static const char *const words[] = {
        [TYPE_ERROR] = "?",    [TYPE_VOID] = "-",     [TYPE_RECORD] = "registro",
        [TYPE_LIST] = "lista", [TYPE_ACTOR] = "ator", TYPE_WORDS(AS_TYPE_WORD)};
    return words[type_class(kind)];
}

const char *operator_word(Operator op) {
    static const char *const words[] = {"+", "-",  "*", "/",  "div", "mod", "^",
                                        "=", "<>", "<", "<=", ">",   ">="};
    return words[op];
}

const char *model_word(ModelKind kind) {
    static const char *const words[MODEL_KIND_COUNT] = {
        "biblioteca", "modelo",    "recurso",   "eventos", "filas",  "defina disciplina",
        "defina",     "fonte",     "populacao", "centro",  "rota",   "sorteio",
        "medida",     "resultado", "semaforo",  "canal",   "equipe", "classe"};
    return words[kind];
}

void dump_type(Type type, FILE *out) {
    fputs(type_word(type.kind), out);
    for (int i = 0; i < type.rank; i++) fputs("[]", out);
}

void dump_constant(TypeKind type, Constant value, FILE *out) {
    if (type == TYPE_REAL)
        fprintf(out, "%.15g", value.real);
    else if (type == TYPE_TEXT)
        fprintf(out, "\"%s\"", value.text);
    else if (type == TYPE_LOGICAL)
        fputs(value.integer ? "verdadeiro" : "falso", out);
    else
        fprintf(out, "%" PRId64, value.integer);
}

void dump_tokens(const Unit *unit, FILE *out) {
    LIST_EACH (token, unit->tokens)
        fprintf(out, "%5d  %-18s %.*s\n", token->span.line, token_spelling(token->kind),
                (int)(token->span.end - token->span.start), unit->source.text + token->span.start);
}

static const char *const expr_labels[] = {[EXPR_LITERAL] = "literal",
                                          [EXPR_VARIABLE] = "variable",
                                          [EXPR_ELEMENT] = "element",
                                          [EXPR_FIELD] = "field",
                                          [EXPR_ITEM] = "item",
                                          [EXPR_LIST] = "list",
                                          [EXPR_TO_REAL] = "to-real",
                                          [EXPR_NEGATE] = "negate",
                                          [EXPR_NOT] = "not",
                                          [EXPR_ARITHMETIC] = "arithmetic",
                                          [EXPR_COMPARE] = "compare",
                                          [EXPR_AND] = "and",
                                          [EXPR_OR] = "or",
                                          [EXPR_CALL] = "call",
                                          [EXPR_ENTER] = "enter",
                                          [EXPR_NEW] = "new",
                                          [EXPR_MESSAGE] = "message",
                                          [EXPR_METHOD] = "method",
                                          [EXPR_BUILTIN] = "builtin",
                                          [EXPR_FORMAT] = "format",
                                          [EXPR_PARAMETER] = "parameter",
                                          [EXPR_DRAW] = "draw",
                                          [EXPR_OPERATION] = "operation",
                                          [EXPR_ACTIVATE] = "activate",
                                          [EXPR_METRIC] = "metric",
                                          [EXPR_STATE] = "state",
                                          [EXPR_ATTRIBUTE] = "attribute",
                                          [EXPR_INDEX] = "index",
                                          [EXPR_CLASS] = "class",
                                          [EXPR_PLACE] = "place",
                                          [EXPR_SCHEDULE] = "schedule",
                                          [EXPR_SELECTOR] = "selector",
                                          [EXPR_OPTION] = "option",
                                          [EXPR_EXIT] = "exit",
                                          [EXPR_NAME] = "name",
                                          [EXPR_SUBSCRIPT] = "subscript",
                                          [EXPR_MEMBER] = "member",
                                          [EXPR_APPLY] = "apply",
                                          [EXPR_INVALID] = "invalid"};

static const char *const stmt_labels[] = {[STMT_VARIABLE] = "declare",
                                          [STMT_ASSIGN] = "assign",
                                          [STMT_EVALUATE] = "evaluate",
                                          [STMT_IF] = "if",
                                          [STMT_WHILE] = "while",
                                          [STMT_REPEAT] = "repeat",
                                          [STMT_FOR] = "for",
                                          [STMT_BREAK] = "break",
                                          [STMT_ATOMIC] = "atomic",
                                          [STMT_RECORD] = "record",
                                          [STMT_BEHAVIOUR] = "behaviour",
                                          [STMT_RETURN] = "return",
                                          [STMT_SIMULATE] = "simulate",
                                          [STMT_SET_ATTRIBUTE] = "set-attribute",
                                          [STMT_SUBPROGRAM] = "subprogram",
                                          [STMT_DECLARATION] = "model",
                                          [STMT_OPTIMISE] = "optimise",
                                          [STMT_CLAUSE] = "clause",
                                          [STMT_NOTHING] = "nothing"};

static void start_line(int depth, const char *label, const Name *name, FILE *out) {
    fprintf(out, "%*s%s%s%s", 2 * depth, "", label, name ? " " : "", name ? name->text : "");
}

static void dump_line(int depth, const char *label, const Name *name, FILE *out) {
    start_line(depth, label, name, out);
    fputc('\n', out);
}

static void dump_expr(const Expr *expr, int depth, FILE *out) {
    if (!expr) return;
    bool has_steps = expr->kind == EXPR_ARITHMETIC || expr->kind == EXPR_COMPARE;
    start_line(depth, expr_labels[expr->kind], has_steps ? NULL : expr->name, out);
    if (has_steps)
        LIST_EACH (step, expr->steps) fprintf(out, " %s", operator_word(step->op));
    if (expr->type.kind > TYPE_VOID) {
        fputs(" : ", out);
        dump_type(expr->type, out);
    }
    if (expr->known) {
        fputs(" = ", out);
        dump_constant(expr->type.kind, expr->value, out);
    }
    fputc('\n', out);
    LIST_EACH (operand, expr->operands) dump_expr(*operand, depth + 1, out);
}

static void dump_block(const Block *block, int depth, FILE *out);

static void dump_classes(ClassList classes, int depth, FILE *out) {
    LIST_EACH (customers, classes) dump_line(depth, "para", customers->name.name, out);
}

static void dump_declaration(const ModelDeclaration *declaration, int depth, FILE *out) {
    dump_line(depth, model_word(declaration->kind), declaration->name.name, out);
    dump_expr(declaration->count.expr, depth + 1, out);
    LIST_EACH (origin, declaration->origins) dump_expr(*origin, depth + 1, out);
    LIST_EACH (item, declaration->items) dump_expr(*item, depth + 1, out);
    dump_classes(declaration->classes, depth + 1, out);
    dump_expr(declaration->value.expr, depth + 1, out);
    LIST_EACH (each, declaration->properties) {
        const Property *property = *each;
        dump_line(depth + 1, property->kind == PROPERTY_ATTRIBUTE ? "attribute" : "property",
                  property->name.name, out);
        dump_expr(property->value.expr, depth + 2, out);
        dump_classes(property->classes, depth + 2, out);
        if (property->team.name.name) dump_line(depth + 2, "team", property->team.name.name, out);
        dump_block(property->action, depth + 2, out);
    }
}

static void dump_stmt(const Stmt *stmt, int depth, FILE *out) {
    if (stmt->kind == STMT_DECLARATION) {
        dump_declaration(stmt->declaration, depth, out);
        return;
    }
    dump_line(depth++, stmt_labels[stmt->kind], stmt->symbol ? stmt->symbol->name : NULL, out);
    if (stmt->kind == STMT_VARIABLE)
        LIST_EACH (size, stmt->sizes) dump_expr(*size, depth, out);
    if (stmt->kind == STMT_RECORD) dump_block(stmt->record->body, depth, out);
    if (stmt->kind == STMT_BEHAVIOUR)
        LIST_EACH (message, stmt->messages) dump_expr(*message, depth, out);
    if (stmt->kind == STMT_IF || stmt->kind == STMT_ATOMIC)
        LIST_EACH (branch, stmt->branches) {
            dump_expr(branch->condition, depth, out);
            dump_block(branch->body, depth, out);
        }
    if (stmt->kind == STMT_SUBPROGRAM && stmt->symbol) {
        const Function *function = stmt->symbol->function;
        LIST_EACH (formal, function->arguments) dump_line(depth, "argument", (*formal)->name, out);
        dump_block(function->body, depth, out);
    }
    const Expr *parts[] = {stmt->target, stmt->value, stmt->limit, stmt->step};
    for (size_t i = 0; i < COUNT_OF(parts); i++) dump_expr(parts[i], depth, out);
    dump_block(stmt->body, depth, out);
}

static void dump_block(const Block *block, int depth, FILE *out) {
    if (!block) return;
    dump_line(depth, "block", NULL, out);
    LIST_EACH (stmt, block->statements) dump_stmt(*stmt, depth + 1, out);
}

void dump_ast(const Unit *unit, FILE *out) {
    if (!unit->program) return;
    dump_line(0, "algoritmo", unit->program->name.name, out);
    dump_block(unit->program->main->body, 1, out);
}
