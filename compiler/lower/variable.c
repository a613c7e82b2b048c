/* Where each variable lives, and the code that reads and writes it. A local is a temporary unless
 * its address is needed. One that a nested subprogram names is in its owner's activation record,
 * and one that the main program shares is among the thread's variables. */
#include "lower/frame.h"

/* Such a variable is never given another address, except by its declaration. */
static bool holds_address(const Symbol *symbol) {
    return symbol->by_reference || symbol->type.rank > 0 || is_boxed(symbol->type.kind);
}

/* Whether its address is that of a word with the value, rather than the value itself. */
static bool refers_to_word(const Symbol *symbol) {
    return symbol->by_reference && !symbol->is_self && !is_boxed(symbol->type.kind);
}

static bool owns_memory(const Symbol *symbol) {
    if (symbol->type.rank > 0) return symbol->kind != SYMBOL_ARGUMENT;
    return word_kind(symbol->type) && !symbol->by_reference && !symbol->is_borrowed;
}

IrType variable_type(const Symbol *symbol) {
    return holds_address(symbol) ? IR_INT : lower_type(symbol->type.kind);
}

static bool fits_temporary(const Symbol *symbol) {
    return symbol->storage == STORAGE_LOCAL &&
           (holds_address(symbol) || !(symbol->address_taken || word_kind(symbol->type)));
}

AlgSimWordKind word_kind(Type type) {
    if (type.rank || type.kind >= TYPE_RECORD) return ALGSIM_WORD_OBJECT;
    return type.kind == TYPE_TEXT ? ALGSIM_WORD_TEXT : ALGSIM_WORD_PLAIN;
}

/* A variable that must be checked has a second word, which says whether it is declared. */
static int32_t take_room(size_t *used, const Symbol *symbol) {
    size_t offset = *used;
    *used += symbol->needs_check ? 2 * WORD : WORD;
    return (int32_t)offset;
}

static const Home *home_of(Lowering *lowering, const Symbol *symbol) {
    Home *home = &lowering->homes[symbol->id];
    IrFunction *function = lowering->code.function;
    if (home->placed) return home;
    home->placed = true;
    if (fits_temporary(symbol)) {
        home->value = ir_temporary(function, variable_type(symbol), symbol->name->text);
    } else if (symbol->storage == STORAGE_LOCAL) {
        home->value = ir_slot(function, WORD);
    } else if (symbol->storage == STORAGE_FRAME) {
        home->offset = WORD + take_room(&lowering->routines[symbol->owner->id].record_size, symbol);
    } else {
        home->offset = take_room(&lowering->variables_size, symbol);
        if (owns_memory(symbol))
            ARENA_PUSH(&lowering->unit->arena, lowering->owners,
                       (AlgSimOwner){home->offset, word_kind(symbol->type)});
    }
    return home;
}

static IrValue program_variables(Lowering *lowering) {
    IrAccess access = {offsetof(AlgSimHead, variables), WORD, IR_FIXED};
    return ir_load(&lowering->code, IR_INT, (IrAddress){ir_sim(), ir_nothing(), access});
}

Place variable_place(Lowering *lowering, const Symbol *symbol) {
    const Home *home = home_of(lowering, symbol);
    Place place = {.type = variable_type(symbol)};
    if (home->value.kind == IR_TEMPORARY) {
        place.temporary = home->value;
        return place;
    }
    place.address.base = symbol->storage == STORAGE_LOCAL   ? home->value
                         : symbol->storage == STORAGE_FRAME ? frame_record(lowering, symbol->owner)
                                                            : program_variables(lowering);
    place.address.access =
        holds_address(symbol) ? (IrAccess){home->offset, WORD, IR_HANDLES}
                              : (IrAccess){home->offset, width_of(symbol->type.kind), IR_VARIABLES};
    place.watched = symbol->watched && !holds_address(symbol);
    place.followed = symbol->followed && !holds_address(symbol);
    return place;
}

static IrAddress declared_flag(Lowering *lowering, const Symbol *symbol) {
    IrAddress flag = variable_place(lowering, symbol).address;
    flag.access = (IrAccess){flag.access.offset + WORD, WORD, IR_HANDLES};
    return flag;
}

static bool has_flag(const Symbol *symbol) {
    return symbol->needs_check && symbol->storage != STORAGE_LOCAL && !symbol->known;
}

void variable_undeclare(Lowering *lowering, const Symbol *symbol) {
    if (has_flag(symbol)) ir_store(&lowering->code, declared_flag(lowering, symbol), ir_int(0));
}

static void check_declared(Lowering *lowering, const Symbol *symbol) {
    /* The main program's sorteio is declared by the model, so there the owner checks too. */
    if (!has_flag(symbol) ||
        (symbol->owner == lowering->frame->source && symbol->kind != SYMBOL_DRAWN))
        return;
    IrValue declared = ir_load(&lowering->code, IR_INT, declared_flag(lowering, symbol));
    lower_fail_if_zero(lowering, declared, ALGSIM_FAULT_UNDECLARED,
                       ir_string(lowering->module, symbol->name->text));
}

/* The word that owns a variable's text or object. */
static Owned owner_of(Lowering *lowering, const Symbol *symbol, Place place) {
    if (place.temporary.kind != IR_NOTHING) return frame_new_owner(lowering, true);
    Owned owned = {place.address, !is_text(symbol->type)};
    if (symbol->storage != STORAGE_PROGRAM) frame_own(lowering, owned);
    return owned;
}

void variable_declare(Lowering *lowering, const Symbol *symbol, IrValue value) {
    Place place = variable_place(lowering, symbol);
    if (owns_memory(symbol)) {
        Owned owned = owner_of(lowering, symbol, place);
        if (symbol->kind != SYMBOL_ARGUMENT) frame_release(lowering, owned);
        if (place.temporary.kind != IR_NOTHING) ir_store(&lowering->code, owned.word, value);
    }
    place.watched = place.followed = false;
    place_store(lowering, place, value);
    if (has_flag(symbol)) ir_store(&lowering->code, declared_flag(lowering, symbol), ir_int(1));
}

void variable_receive(Lowering *lowering, const Symbol *symbol, IrValue temporary) {
    if (fits_temporary(symbol) && !owns_memory(symbol))
        lowering->homes[symbol->id] = (Home){.value = temporary, .placed = true};
    else
        variable_declare(lowering, symbol, temporary);
}

void variable_describe(Lowering *lowering, const Symbol *symbol, IrBlock *first, IrBlock *past) {
    if (symbol->known) return;
    bool refers_to_actor =
        type_class(symbol->type.kind) == TYPE_ACTOR && !symbol->type.rank && !symbol->is_self;
    int indirections = holds_address(symbol) + refers_to_actor;
    const Home *home = home_of(lowering, symbol);
    IrValue base = symbol->storage == STORAGE_LOCAL   ? home->value
                   : symbol->storage == STORAGE_FRAME ? frame_record(lowering, symbol->owner)
                                                      : ir_sim();
    ARENA_PUSH(&lowering->unit->arena, lowering->code.function->variables,
               (IrVariable){symbol->name->text, debug_type(symbol->type.kind), symbol->type.rank,
                            symbol->kind == SYMBOL_ARGUMENT, indirections, base, home->offset,
                            first, past});
}

Place named_place(Lowering *lowering, const Expr *expr) {
    const Symbol *symbol = expr->symbol;
    check_declared(lowering, symbol);
    Place variable = variable_place(lowering, symbol);
    /* An object that may not exist yet must not be read ahead of its check. */
    if (has_flag(symbol) && holds_address(symbol)) variable.address.access.regions |= IR_ELEMENTS;
    if (expr->kind != EXPR_ELEMENT && !refers_to_word(symbol)) return variable;

    IrValue address = place_load(lowering, variable);
    Place place = {.type = lower_type(symbol->type.kind),
                   .watched = symbol->watched && !is_boxed(symbol->type.kind),
                   .followed = symbol->followed};
    IrAccess referred = {0, width_of(symbol->type.kind), IR_REFERRED};
    place.address = expr->kind == EXPR_ELEMENT ? array_element(lowering, expr, address, NULL)
                                               : (IrAddress){address, ir_nothing(), referred};
    return place;
}

static void announce(Lowering *lowering, RuntimeFunction function, Place place) {
    LIBRARY(lowering, function, ir_sim(), ir_address_value(&lowering->code, place.address));
}

IrValue place_load(Lowering *lowering, Place place) {
    if (place.temporary.kind != IR_NOTHING) return place.temporary;
    bool is_awaited = place.watched && (lowering->in_condition || lowering->in_atomic);
    if (is_awaited) announce(lowering, CALL_await_read, place);
    IrValue value = ir_load(&lowering->code, place.type, place.address);
    if (is_awaited && place.address.access.width == width_of(TYPE_LOGICAL))
        lower_awaited_logical(lowering, value);
    return value;
}

void place_store(Lowering *lowering, Place place, IrValue value) {
    if (place.temporary.kind != IR_NOTHING) {
        ir_copy(&lowering->code, place.temporary, value);
        return;
    }
    ir_store(&lowering->code, place.address, value);
    place_announce(lowering, place);
}

void place_announce(Lowering *lowering, Place place) {
    if (place.watched) announce(lowering, CALL_await_written, place);
    if (place.followed)
        LIBRARY(lowering,
                lowering->in_atomic ? CALL_atomic_variables_changed : CALL_variables_changed,
                ir_sim());
}
