/* cliente.classe and tamanho_do_lote. A class is no value: it stands only opposite cliente.classe,
 * so a program with an attribute of that name is read as it always was. */
#include "algsim/model.h"
#include "semantics/checker.h"

enum { CLASS_KINDS = KIND(SOURCE) | KIND(LINE) | KIND(CLASS) };

static bool is_customer_class(const Expr *expr) {
    const Expr *owner = expr->kind == EXPR_MEMBER ? expr->operands.items[0] : NULL;
    return owner && owner->kind == EXPR_NAME && name_is(owner->name, "cliente") &&
           name_is(expr->name, "classe");
}

static bool names_class(const Checker *c, const Expr *expr) {
    if (expr->kind == EXPR_SUBSCRIPT) expr = expr->operands.items[0];
    const Symbol *symbol = expr->kind == EXPR_NAME ? lookup(c, expr->name, expr->span) : NULL;
    return symbol && CLASS_KINDS >> symbol->kind & 1;
}

static Expr *as_slot(Checker *c, Expr *expr, int slot, unsigned effects) {
    expr->kind = EXPR_ATTRIBUTE;
    expr->slot = slot;
    expr->operands.count = 0;
    /* The name may be a program's attribute too, so the node gets one of its own. */
    expr->name = arena_copy(c->arena, expr->name, 1, 1, sizeof *expr->name);
    expr->name->attribute = NEW(c->arena, CustomerAttribute);
    *expr->name->attribute = (CustomerAttribute){.slot = slot, .type = TYPE_INTEGER};
    note_effects(c, expr->span, effects);
    return typed(expr, TYPE_INTEGER);
}

static void check_customer_class(Checker *c, Expr *expr, unsigned effects) {
    const Expr *owner = expr->operands.items[0];
    unit_note_use(c->unit, owner->name, owner->name_offset, NULL);
    unit_note_use(c->unit, expr->name, expr->name_offset, NULL);
    if (!c->class_use) c->class_use = arena_copy(c->arena, expr, 1, 1, sizeof *expr);
    as_slot(c, expr, ALGSIM_SLOT_CLASS, DOES(CUSTOMER) | effects);
}

static Expr *check_class_value(Checker *c, Expr *expr) {
    Expr *place = check_place(c, expr, CLASS_KINDS, false);
    return is_invalid(place) ? place : typed(wrapped(c, EXPR_CLASS, place), TYPE_INTEGER);
}

static bool refuse_quoted_class(Checker *c, const Expr *member, const Expr *value) {
    if (!is_customer_class(member) || value->kind != EXPR_LITERAL || value->type.kind != TYPE_TEXT)
        return false;
    ERROR(c, value->span, "o nome de uma classe vai sem aspas: tire-as de %s",
          "a class's name goes without quotes: remove them from %s", QUOTE(c, value));
    return true;
}

bool check_class_comparison(Checker *c, Expr *expr) {
    Expr **sides = expr->operands.items;
    if (refuse_quoted_class(c, sides[0], sides[1]) || refuse_quoted_class(c, sides[1], sides[0]))
        return is_invalid(invalid(expr));
    bool is_first = names_class(c, sides[0]);
    if (!names_class(c, sides[!is_first]) || !is_customer_class(sides[is_first])) return false;
    check_customer_class(c, sides[is_first], 0);
    sides[!is_first] = check_class_value(c, sides[!is_first]);
    typed(expr, TYPE_LOGICAL);
    if (expr->steps.items->op < OPERATOR_LESS) return true;
    ERROR(c, expr->steps.items->span, "classes só se comparam com '=' e '<>'",
          "classes are only compared with '=' and '<>'");
    invalid(expr);
    return true;
}

bool check_class_assignment(Checker *c, Stmt *stmt) {
    if (refuse_quoted_class(c, stmt->target, stmt->value)) return true;
    if (!is_customer_class(stmt->target) || !names_class(c, stmt->value)) return false;
    stmt->kind = STMT_SET_ATTRIBUTE;
    stmt->value = check_class_value(c, stmt->value);
    check_customer_class(c, stmt->target, DOES(ACTS) | DOES(LASTS));
    if (is_invalid(stmt->value)) return true;
    const Symbol *to = stmt->value->operands.items[0]->symbol;
    if (to->kind == SYMBOL_LINE)
        ERROR(c, stmt->value->span, "no modelo de uma fila, o cliente não muda de fila",
              "in the one-queue model, a customer does not change lines");
    else
        ARENA_PUSH(c->arena, c->plan->class_changes,
                   (ClassChange){.to = to, .function = c->at.function});
    return true;
}

Expr *check_batch_size(Checker *c, Expr *expr) {
    if (c->at.has_batch) return as_slot(c, expr, ALGSIM_SLOT_BATCH, DOES(CUSTOMER) | DOES(STATE));
    ERROR(c, expr->span, "tamanho_do_lote só existe no servico de um centro com lote",
          "tamanho_do_lote only exists in the servico of a centre with lote");
    return invalid(expr);
}

static bool may_jump(const Block *block) {
    if (block)
        LIST_EACH (each, block->statements) {
            const Stmt *stmt = *each;
            if (stmt->kind == STMT_RETURN || may_jump(stmt->body)) return true;
            if (stmt->kind == STMT_IF)
                LIST_EACH (branch, stmt->branches)
                    if (may_jump(branch->body)) return true;
        }
    return false;
}

/* For a block without retorne. */
static bool always_assigns(const Block *block) {
    if (block)
        LIST_EACH (each, block->statements) {
            const Stmt *stmt = *each;
            if (stmt->kind == STMT_SET_ATTRIBUTE && stmt->target->slot == ALGSIM_SLOT_CLASS)
                return true;
            bool in_all = stmt->kind == STMT_IF && always_assigns(stmt->body);
            if (in_all)
                LIST_EACH (branch, stmt->branches) in_all &= always_assigns(branch->body);
            if (in_all) return true;
        }
    return false;
}

static const Symbol *place_of(const Checker *c, const Function *function) {
    if (function->kind == FUNCTION_PROCESS && function->symbol->number >= 0)
        return function->symbol;
    LIST_EACH (centre, c->plan->by_kind[MODEL_CENTRE])
        LIST_EACH (property, (*centre)->properties)
            if ((*property)->kind == PROPERTY_ACTION && (*property)->value.function == function)
                return (*centre)->symbol;
    return NULL;
}

static void check_class_is_given(Checker *c, const ModelDeclaration *declaration) {
    LIST_EACH (change, c->plan->class_changes)
        if (change->to == declaration->symbol) return;
    const char *name = declaration->name.name->text;
    ERROR(c, declaration->name.span,
          "nenhum cliente passa a ser de '%s'; escreva 'cliente.classe <- %s;' num ao_sair ou num "
          "processo",
          "no customer ever becomes of '%s'; write 'cliente.classe <- %s;' in an ao_sair or a "
          "process",
          name, name);
}

void finish_classes(Checker *c) {
    LIST_EACH (change, c->plan->class_changes) {
        const Block *body = change->function->body;
        change->place = place_of(c, change->function);
        change->always = change->place && !may_jump(body) && always_assigns(body);
    }
    if (!c->unit->error_count)
        LIST_EACH (own, c->plan->by_kind[MODEL_CLASS]) check_class_is_given(c, *own);
    CustomerAttribute *attribute = c->class_use ? c->class_use->name->attribute : NULL;
    if (!attribute) return;
    attribute->is_class = attribute->type == TYPE_VOID;
    if (!attribute->is_class)
        ERROR(
            c, c->class_use->span,
            "aqui cliente.classe é a classe do cliente, que só se compara com o nome de uma classe "
            "ou o recebe; mas em outro lugar é usado como um atributo",
            "here cliente.classe is the customer's class, which is only compared with a class's "
            "name or assigned one; but elsewhere it is used as an attribute");
}
