/* Paths: a variable or a computed value, and the fields and items that lead into it. */
#include "lower/frame.h"

static bool is_step(const Expr *expr) {
    return expr->kind == EXPR_FIELD || expr->kind == EXPR_ITEM;
}

static bool is_list_item(const Expr *expr) {
    return expr->kind == EXPR_ITEM && !expr->operands.items[0]->type.rank;
}

static bool is_in_list(const Expr *expr) {
    while (is_step(expr) && !is_list_item(expr)) expr = expr->operands.items[0];
    return is_step(expr);
}

static bool is_object(Type type) { return type.rank || is_boxed(type.kind); }

bool is_watched(const Expr *path) { return is_path(path) && path->symbol && path->symbol->watched; }

void announce_whole_read(Lowering *lowering, const Expr *path, IrValue object) {
    if (is_watched(path) && (lowering->in_condition || lowering->in_atomic))
        LIBRARY(lowering, CALL_object_read, ir_sim(), object);
}

Place field_place(IrValue record, const Symbol *field) {
    IrAccess access = is_object(field->type) ? (IrAccess){field->number * WORD, WORD, IR_HANDLES}
                                             : (IrAccess){field->number * WORD,
                                                          width_of(field->type.kind), IR_VARIABLES};
    return (Place){.address = {record, ir_nothing(), access}, .type = variable_type(field)};
}

static size_t count_indices(const Expr *expr) {
    return is_step(expr) ? expr->operands.count - 1 + count_indices(expr->operands.items[0]) : 0;
}

/* Returns the root's address, and leaves `next` past the last index. */
static IrValue work_out(Lowering *lowering, const Expr *expr, IrValue **next) {
    if (!is_step(expr)) return lower_address(lowering, expr, false);
    IrValue root = work_out(lowering, expr->operands.items[0], next);
    for (size_t i = 1; i < expr->operands.count; i++)
        *(*next)++ = lower_expression(lowering, expr->operands.items[i]);
    return root;
}

typedef struct PathWalk {
    Lowering *lowering;
    IrValue root;
    const IrValue *next;
    Held in_list; /* what would keep the innermost item of a list where it is */
} PathWalk;

static Place walk_to(PathWalk *walk, const Expr *step) {
    Lowering *lowering = walk->lowering;
    const Expr *outer = step->operands.items[0];
    IrValue owner = is_step(outer) ? place_load(lowering, walk_to(walk, outer)) : walk->root;
    Place place = {.type = lower_type(step->type.kind)};
    if (step->kind == EXPR_FIELD) {
        place = field_place(owner, step->field);
    } else if (outer->type.rank) {
        place.address = array_element(lowering, step, owner, walk->next);
    } else {
        ir_binary(&lowering->code, IR_CHECK_INDEX, *walk->next,
                  list_length(lowering, outer, owner));
        place.address =
            (IrAddress){list_items(lowering, owner), *walk->next, {-WORD, WORD, IR_ELEMENTS}};
        walk->in_list = is_object(step->type)
                            ? (Held){place_load(lowering, place), ALGSIM_WORD_OBJECT, false}
                            : (Held){owner, ALGSIM_WORD_PLAIN, false};
    }
    walk->next += step->operands.count - 1;
    place.watched = is_watched(step) && !is_object(step->type);
    place.followed = step->symbol && step->symbol->followed;
    return place;
}

Path path_begin(Lowering *lowering, const Expr *expr) {
    if (!is_step(expr)) return (Path){expr, .place = named_place(lowering, expr)};
    Path path = {expr,
                 .indices = NEW_ARRAY(&lowering->unit->arena, IrValue, count_indices(expr) + 1)};
    path.root = work_out(lowering, expr, &(IrValue *){path.indices});
    return is_in_list(expr) ? path : (Path){expr, .place = path_end(lowering, path)};
}

Place path_end(Lowering *lowering, Path path) {
    if (!path.indices) return path.place;
    return walk_to(&(PathWalk){lowering, path.root, .next = path.indices}, path.expr);
}

Place place_of(Lowering *lowering, const Expr *expr) {
    return path_end(lowering, path_begin(lowering, expr));
}

IrValue lower_address(Lowering *lowering, const Expr *expr, bool lasts) {
    if (!is_path(expr)) {
        IrValue value = lower_expression(lowering, expr);
        if (!expr->type.rank) hold(lowering, (Held){value, ALGSIM_WORD_OBJECT, false});
        return value;
    }
    Path path = path_begin(lowering, expr);
    PathWalk walk = {lowering, path.root, .next = path.indices};
    Place place = path.indices ? walk_to(&walk, expr) : path.place;
    if (path.indices && lasts) {
        LIBRARY(lowering, walk.in_list.kind ? CALL_object_retain : CALL_list_lock,
                walk.in_list.value);
        hold(lowering, walk.in_list);
    }
    bool is_self = expr->kind == EXPR_VARIABLE && expr->symbol->is_self;
    return is_object(expr->type) || is_self ? place_load(lowering, place)
                                            : ir_address_value(&lowering->code, place.address);
}
