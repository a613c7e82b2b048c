/* Statements, blocks and subprograms. */
#include "semantics/checker.h"

#include <string.h>

void add_function(Checker *c, Function *function, FunctionRole role) {
    function->id = c->program->functions.count;
    function->parent = c->at.function;
    function->depth = function->parent ? function->parent->depth + 1 : 0;
    function->facts = NEW(c->arena, Facts);
    function->facts->role = role;
    function->facts->key =
        function->parent && function->symbol
            ? extend_key(function->parent->facts->key, function->symbol->name->text)
            : c->subject;
    if (function->record)
        function->facts->key = extend_key(function->facts->key, function->record->name.name->text);
    ARENA_PUSH(c->arena, c->program->functions, function);
}

bool require_top_level(Checker *c, Span span, const char *word) {
    if (c->scope == c->top) return true;
    ERROR(c, span, "'%s' só pode ficar no nível principal do algoritmo, fora de qualquer bloco",
          "'%s' can only stand at the top level of the algorithm, outside any block", word);
    if (strcmp(word, "rota") == 0)
        FIX(c, "; a condição vai no fim: 'rota a -> b se b.na_fila < 3;'",
            "; the condition goes at the end: 'rota a -> b se b.na_fila < 3;'");
    if (strcmp(word, "centro") == 0)
        FIX(c, "; vários centros são um vetor: 'centro c[3] { ... }'",
            "; several centres are an array: 'centro c[3] { ... }'");
    return false;
}

/* A size may be left for the list to give. */
static void check_sizes(Checker *c, Stmt *stmt) {
    const Expr *list = stmt->value && stmt->value->kind == EXPR_LIST ? stmt->value : NULL;
    LIST_EACH (size, stmt->sizes) {
        double listed = list ? (double)list->operands.count : 0;
        if (!*size && !stmt->value)
            ERROR(c, stmt->span, "falta o tamanho do vetor", "the array's size is missing");
        *size = check_as(c, *size ? *size : new_number(c, listed, stmt->span), TYPE_INTEGER);
        if ((*size)->known && (*size)->value.integer < 0) {
            ERROR(c, (*size)->span, "o tamanho de um vetor não pode ser negativo",
                  "an array's size cannot be negative");
        } else if (list && !is_invalid(*size) && !(*size)->known) {
            ERROR(c, (*size)->span,
                  "com uma lista, o tamanho deve ser constante ou ficar vazio: []",
                  "with a list, the size must be constant or left empty: []");
        } else if (list && (*size)->known && number_of(*size) != listed) {
            ERROR(c, list->span, "a lista tem %.0f valores, mas o vetor tem %.0f",
                  "the list has %.0f values, but the array has %.0f", listed, number_of(*size));
            if (listed > number_of(*size)) mention_decimal_comma(c, list);
        }
        if (list) list = list->operands.items[0];
    }
}

static void refuse_condition(Checker *c, const Symbol *symbol) {
    if (symbol->type.kind == TYPE_CONDITION &&
        !(symbol->record && symbol->record->kind == RECORD_MONITOR))
        ERROR(c, symbol->span, "uma condicao só se declara entre as variáveis de um monitor",
              "a condicao can only be declared among the variables of a monitor");
}

void check_variable(Checker *c, Stmt *stmt) {
    Type type = stmt->symbol->type;
    refuse_condition(c, stmt->symbol);
    if (!stmt->value) note_defaults(c, stmt->span, type.kind);
    if (stmt->value && type.rank && stmt->value->kind != EXPR_LIST) {
        check_array_from_column(c, stmt);
        return;
    }
    if (stmt->value) {
        stmt->value =
            type.rank ? check_array(c, stmt->value, type) : check_as(c, stmt->value, type.kind);
    }
    stmt->symbol->initial = stmt->value;
    check_sizes(c, stmt);
}

static void make_parameter(Checker *c, Stmt *stmt) {
    Symbol *symbol = stmt->symbol;
    if (symbol->type.kind == TYPE_TASK)
        ERROR(c, stmt->span, "um parâmetro não pode ser uma tarefa",
              "a parameter cannot be a tarefa");
    symbol->number = (int)c->plan->parameters.count;
    ARENA_PUSH(c->arena, c->plan->parameters, stmt);
    stmt->value = wrapped(c, EXPR_PARAMETER, stmt->value);
    stmt->value->symbol = symbol;
    typed(stmt->value, symbol->type.kind);
    stmt->value->type.rank = is_invalid(stmt->value) ? 0 : symbol->type.rank;
}

/* A size that is written stays as the PARAMETER's second operand, for the command line to match. */
static void check_array_parameter(Checker *c, Stmt *stmt) {
    Symbol *symbol = stmt->symbol;
    if (symbol->type.kind == TYPE_VOID) symbol->type.kind = TYPE_REAL;
    if (symbol->type.rank > 1 || !is_numeric(symbol->type.kind))
        ERROR(c, stmt->span, "um vetor de parâmetros tem uma só dimensão, e guarda números",
              "an array of parameters has a single dimension, and holds numbers");
    bool sized = stmt->sizes.items[0];
    check_variable(c, stmt);
    symbol->fixed = c->scope == c->top;
    LIST_EACH (item, stmt->value->operands) symbol->fixed &= is_fixed(*item);
    if (require_top_level(c, stmt->span, "parametro")) make_parameter(c, stmt);
    if (sized) ARENA_PUSH(c->arena, stmt->value->operands, stmt->sizes.items[0]);
    stmt->sizes.count = 0;
}

void check_constant(Checker *c, Stmt *stmt) {
    Symbol *symbol = stmt->symbol;
    if (symbol->type.rank) {
        check_array_parameter(c, stmt);
        return;
    }
    bool is_parameter = symbol->kind == SYMBOL_PARAMETER;
    Expr *value = check_scalar(c, stmt->value);
    bool inferred = symbol->type.kind == TYPE_VOID;
    if (inferred)
        symbol->type.kind =
            is_parameter && is_numeric(value->type.kind) ? TYPE_REAL : value->type.kind;
    value = stmt->value = convert(c, value, symbol->type.kind);

    symbol->initial = value;
    symbol->fixed = c->scope == c->top && is_fixed(value);
    if (is_parameter) {
        if (require_top_level(c, stmt->span, "parametro")) make_parameter(c, stmt);
    } else if (value->known) {
        symbol->known = true;
        symbol->value = value->value;
        symbol->whole = inferred && value->type.kind == TYPE_REAL && is_whole(value) &&
                        is_whole(new_number(c, value->value.real, value->span));
    }
}

/* The top level's names are declared, and its constants checked, before anything else. */
static void check_declaration(Checker *c, Stmt *stmt, Block *block) {
    if (stmt->symbol->kind == SYMBOL_VARIABLE)
        check_variable(c, stmt);
    else if (c->scope != c->top)
        check_constant(c, stmt);
    if (c->scope != c->top) declare(c, stmt->symbol);
    if (stmt->symbol->known)
        stmt->kind = STMT_NOTHING;
    else
        ARENA_PUSH(c->arena, block->variables, stmt->symbol);
}

static void check_attribute_assignment(Checker *c, Stmt *stmt) {
    CustomerAttribute *attribute = stmt->target->name->attribute;
    stmt->kind = STMT_SET_ATTRIBUTE;
    if (attribute == &c->priority) {
        c->priority_reads--; /* the target was counted as one */
        if (!c->priority_assignment) c->priority_assignment = stmt;
    }
    if (attribute == &c->entry)
        ERROR(c, stmt->target->span, "cliente.entrada não pode mudar",
              "cliente.entrada cannot change");
    else if (stmt->value->type.kind >= TYPE_RECORD)
        convert(c, stmt->value, TYPE_REAL);
    else
        stmt->value = give_attribute(c, attribute, stmt->value);
    c->at.function->facts->uses.items[c->at.function->facts->uses.count - 1].effects |= DOES(ACTS);
}

static void check_assignment(Checker *c, Stmt *stmt) {
    if (check_class_assignment(c, stmt) || refuse_result_by_name(c, stmt)) return;
    bool is_listed = stmt->value->kind == EXPR_LIST; /* and so takes its type from the target */
    if (!is_listed) stmt->value = check_any_value(c, stmt->value);
    /* An attribute that no source declares takes the type of its first value. */
    CustomerAttribute *attribute =
        stmt->target->kind == EXPR_MEMBER && !names_field(c, stmt->target)
            ? stmt->target->name->attribute
            : NULL;
    if (attribute && attribute->type == TYPE_VOID && stmt->value->type.kind == TYPE_LOGICAL)
        attribute->type = TYPE_LOGICAL;

    size_t uses = c->at.function->facts->uses.count;
    stmt->target = check_any_value(c, stmt->target);
    if (is_listed && !is_invalid(stmt->target))
        stmt->value = check_as(c, stmt->value, stmt->target->type.kind);
    if (stmt->target->kind == EXPR_ATTRIBUTE) {
        check_attribute_assignment(c, stmt);
        return;
    }
    Symbol *variable = assignable(c, stmt->target);
    if (!variable) return;
    stmt->value = convert(c, stmt->value, stmt->target->type.kind);
    ignore_value(c, uses, variable);
    note_variable(
        c, (Use){.span = stmt->span, .variable = variable, .assigns = true, .value = stmt->value});
}

static void check_evaluation(Checker *c, Stmt *stmt) {
    Expr *call = stmt->value = check_expr(c, stmt->value);
    bool operation = call->kind == EXPR_OPERATION;
    if (operation && (call->operation == OPERATION_REQUEST || call->operation == OPERATION_VISIT))
        ARENA_PUSH(c->arena, c->dropped_outcomes, call);
    bool is_record = call->kind == EXPR_NEW && is_boxed(call->type.kind);
    if (is_record || (call->kind == EXPR_BUILTIN && !builtin_acts(call->builtin)))
        ERROR(c, call->span, "o valor de %s(...) se perde; guarde-o com '<-' ou escreva-o",
              "the value of %s(...) is lost; keep it with '<-' or write it", call->name->text);
}

static void check_return(Checker *c, Stmt *stmt) {
    const Function *function = c->at.function;
    if (c->program->misshapen) return;
    if (stmt->value && function->result == TYPE_VOID)
        ERROR(c, stmt->value->span, "só uma funcao devolve um valor; aqui, escreva 'retorne;'",
              "only a funcao returns a value; here, write 'retorne;'");
    else if (stmt->value)
        stmt->value = check_as(c, stmt->value, function->result);
    else if (function->result > TYPE_VOID)
        ERROR(c, stmt->span, "'%s' deve devolver um valor do tipo %s",
              "'%s' must return a value of type %s", function->symbol->name->text,
              kind_text(c, function->result));
}

static void check_simulation(Checker *c, const Stmt *stmt) {
    note_effects(c, stmt->span, DOES(SIMULATES));
    note_call(c, stmt->span, NULL);
    if (!c->simulation) c->simulation = stmt;
    uint32_t end = c->at.function->kind == FUNCTION_MAIN ? stmt->span.end : UINT32_MAX;
    if (end > c->simulations_end) c->simulations_end = end;
    const Name *name = stmt->kind == STMT_SIMULATE ? stmt->name.name : NULL;
    if (!name || name->damaged) return;
    const Symbol *symbol = name->symbol;
    while (symbol && symbol->hidden) symbol = symbol->hidden;
    if (symbol && symbol->kind == SYMBOL_CENTRE && symbol->declaration->kind == MODEL_QUEUE) return;
    if (c->plan->queue && !symbol) {
        report_undeclared(c, stmt->name.span,
                          (Guess){.wanted = name,
                                  .best = c->plan->queue->declaration->name.name->text,
                                  .distance = SIZE_MAX});
        return;
    }
    ERROR(c, stmt->name.span, "'%s' não é um modelo nem um recurso; escreva apenas 'simule;'",
          "'%s' is neither a modelo nor a recurso; just write 'simule;'", name->text);
}

static bool is_always(const Expr *condition, bool truth) {
    return is_invalid(condition) || (condition->known && condition->value.integer == truth);
}

static bool check_choice(Checker *c, Stmt *stmt) {
    bool completes = false;
    LIST_EACH (branch, stmt->branches) {
        branch->condition = check_decision(c, branch->condition, TYPE_LOGICAL);
        completes |= check_block(c, branch->body);
    }
    return (stmt->body ? check_block(c, stmt->body) : true) || completes;
}

static bool check_loop_body(Checker *c, Block *body, Loop *loop) {
    Loop *outer = c->at.loop;
    c->at.loop = loop;
    bool completes = check_block(c, body);
    c->at.loop = outer;
    return completes;
}

static bool check_conditional_loop(Checker *c, Stmt *stmt) {
    Loop loop = {0};
    uint32_t outer = c->at.repeats_from;
    if (!outer) c->at.repeats_from = stmt->span.start;
    stmt->value = check_decision(c, stmt->value, TYPE_LOGICAL);
    bool completes = check_loop_body(c, stmt->body, &loop);
    c->at.repeats_from = outer;
    if (stmt->kind == STMT_WHILE) return loop.has_break || !is_always(stmt->value, true);
    return loop.has_break || (completes && !is_always(stmt->value, false));
}

static void check_for(Checker *c, Stmt *stmt) {
    stmt->value = check_as(c, stmt->value, TYPE_INTEGER);
    stmt->limit = check_decision(c, stmt->limit, TYPE_INTEGER);
    if (stmt->step) stmt->step = check_as(c, stmt->step, TYPE_INTEGER);
    if (stmt->step && stmt->step->known && !stmt->step->value.integer)
        ERROR(c, stmt->step->span, "o passo não pode ser zero", "the step cannot be zero");
    open_scope(c);
    declare(c, stmt->symbol);
    Loop loop = {0};
    uint32_t outer = c->at.repeats_from;
    if (!outer) c->at.repeats_from = (stmt->step ? stmt->step : stmt->limit)->span.end;
    check_loop_body(c, stmt->body, &loop);
    c->at.repeats_from = outer;
    close_scope(c);
}

static void declare_subprograms(Checker *c, const Block *block) {
    LIST_EACH (stmt, block->statements)
        if ((*stmt)->kind == STMT_SUBPROGRAM) declare(c, (*stmt)->symbol);
}

void declare_unnamed(Checker *c, Symbol *symbol) {
    declare(c, symbol);
    symbol->name->symbol = symbol->hidden;
}

void check_subprogram(Checker *c, Function *function) {
    bool is_process = function->kind == FUNCTION_PROCESS;
    if (is_process) {
        require_top_level(c, function->span, "processo");
        c->plan->flags |= ALGSIM_USES_PROCESSES;
    }
    add_function(c, function, is_process ? ROLE_PROCESS : ROLE_SUBPROGRAM);
    Context outside = c->at;
    Scope *home = c->scope;
    c->at = (Context){.function = function, .sees_ahead = outside.sees_ahead || home == c->top};
    home->in_subprogram = true;
    open_scope(c);
    LIST_EACH (formal, function->arguments) {
        ((*formal)->is_self ? declare_unnamed : declare)(c, *formal);
        refuse_condition(c, *formal);
        if (is_process && (*formal)->by_reference && type_class((*formal)->type.kind) != TYPE_LIST)
            ERROR(c, (*formal)->span, "um processo recebe seus argumentos por valor; tire o 'ref'",
                  "a process takes its arguments by value; remove the 'ref'");
    }
    declare_subprograms(c, function->body);
    bool completes = check_statements(c, function->body);
    if (completes && function->result > TYPE_VOID && !function->incomplete) {
        ERROR(c, function->span, "a função '%s' pode chegar ao fim sem 'retorne'",
              "the function '%s' may reach its end without 'retorne'",
              function->symbol->name->text);
        NOTE(c, function->end, "falta um 'retorne' antes daqui",
             "a 'retorne' is missing before here");
    }
    close_scope(c);
    home->in_subprogram = false;
    c->at = outside;
}

static bool check_stmt(Checker *c, Stmt *stmt, Block *block) {
    switch (stmt->kind) {
    case STMT_VARIABLE: check_declaration(c, stmt, block); break;
    case STMT_ASSIGN: check_assignment(c, stmt); break;
    case STMT_EVALUATE:
        check_evaluation(c, stmt);
        return stmt->value->kind != EXPR_OPERATION || stmt->value->operation != OPERATION_GIVE_UP;
    case STMT_IF: return check_choice(c, stmt);
    case STMT_WHILE:
    case STMT_REPEAT: return check_conditional_loop(c, stmt);
    case STMT_FOR: check_for(c, stmt); break;
    case STMT_ATOMIC: return check_atomic(c, stmt);
    case STMT_RECORD: check_record(c, stmt->record); break;
    case STMT_BEHAVIOUR:
        if (!c->program->misshapen)
            ERROR(c, stmt->span,
                  "um comportamento só se declara dentro de um ator, fora dos métodos",
                  "a comportamento can only be declared in an ator, outside its methods");
        break;
    case STMT_BREAK:
        if (c->at.loop)
            c->at.loop->has_break = true;
        else if (!c->program->misshapen)
            ERROR(c, stmt->span, "'pare' só vale dentro de um laço; para sair, use 'retorne'",
                  "'pare' is only for inside a loop; to leave, use 'retorne'");
        return false;
    case STMT_RETURN: check_return(c, stmt); return false;
    case STMT_SIMULATE: check_simulation(c, stmt); break;
    case STMT_OPTIMISE:
        check_optimisation(c, stmt);
        check_simulation(c, stmt);
        break;
    case STMT_CLAUSE: check_clause(c, stmt); break;
    case STMT_SUBPROGRAM: check_subprogram(c, stmt->symbol->function); break;
    case STMT_DECLARATION:
        if (require_top_level(c, stmt->span, model_word(stmt->declaration->kind))) break;
        c->program->damaged = c->skipped_text = true;
        if (stmt->declaration->name.name) stmt->declaration->name.name->damaged = true;
        break;
    default: break;
    }
    return true;
}

bool check_statements(Checker *c, Block *block) {
    bool completes = true;
    LIST_EACH (stmt, block->statements) completes &= check_stmt(c, *stmt, block);
    return completes;
}

bool check_block(Checker *c, Block *block) {
    open_scope(c);
    declare_subprograms(c, block);
    bool completes = check_statements(c, block);
    close_scope(c);
    return completes;
}
