/* What the files that lower the programming language share: where variables live, and the state of
 * the function being lowered. */
#ifndef LOWER_FRAME_H
#define LOWER_FRAME_H

#include "lower/lower.h"

enum { WORD = sizeof(AlgSimWord) };

/* A word of the frame that holds a text or an object. It starts empty, and is released when it is
 * given something else and when the function returns, so leaving a block takes no code. */
typedef struct Owned {
    IrAddress word;
    bool is_object;
} Owned;

/* What an expression keeps while its other parts run, and must let go of if they stop short. */
typedef struct Held {
    IrValue value;
    AlgSimWordKind kind; /* PLAIN stands for the lock on a list */
    bool is_operand;     /* it will be handed on, rather than released */
} Held;

typedef struct Frame {
    struct Frame *outer;
    IrBuilder outer_code;
    bool outer_in_condition, outer_in_atomic;

    const Function *source;
    IrBuilder prologue; /* the entry block, which stays open until the end */
    IrBlock *exit, *loop_exit;
    IrValue result;
    /* The activation record holds the static link and then the variables that nested subprograms
     * name. Like `words`, it is made on first use. */
    IrValue link, record, words;
    LIST(Owned) owned;
    LIST(Held) held;
    IrBlock *branch_failed;               /* of the innermost atomic block, or NULL */
    int open_blocks, open_blocks_at_loop; /* atomic: here, and around the innermost loop */
} Frame;

typedef struct Routine {
    IrFunction *function;
    size_t record_size; /* past the static link */
} Routine;

typedef struct Home {
    IrValue value;  /* a local's temporary, or else its slot */
    int32_t offset; /* in a record or among the program's variables */
    bool placed;
    const IrValue *lengths; /* of an array whose declaration has been lowered */
} Home;

/* Somewhere that holds a value: a temporary, or else memory. */
typedef struct Place {
    IrValue temporary;
    IrAddress address;
    IrType type;
    bool watched, followed;
} Place;

/* The record of the current function or of one around it. */
IrValue frame_record(Lowering *lowering, const Function *owner);
void frame_own(Lowering *lowering, Owned owned);
Owned frame_new_owner(Lowering *lowering, bool is_object);
/* Releases what the word holds, which must be replaced next. */
void frame_release(Lowering *lowering, Owned owned);
const char *routine_name(Lowering *lowering, const Function *source);
void lower_return(Lowering *lowering, IrValue value);

/* held.c. A mark is a count of Frame.held. */
static inline size_t held_mark(const Lowering *lowering) { return lowering->frame->held.count; }
void hold(Lowering *lowering, Held held);
void release_held(Lowering *lowering, size_t mark);
/* Lowers an operand that a call will take over, an array as a copy; and forgets such operands. */
IrValue lower_operand(Lowering *lowering, const Expr *expr);
void hand_over_operands(Lowering *lowering, size_t mark);
void lower_release(Lowering *lowering, IrValue value, AlgSimWordKind kind);
/* Whether it may change a variable, or let other code run. */
bool has_effects(const Expr *expr);
/* Leaves the atomic branch or else the function; at once, or if algsim_gave_up says so. `result` is
 * that of the call before, and is passed through. */
void lower_stop_short(Lowering *lowering);
IrValue lower_stop_if_gave_up(Lowering *lowering, IrValue result, Type type);
/* The same, for an operation that waits: only a cancelled task stops there. */
IrValue lower_stop_if_cancelled(Lowering *lowering, IrValue result, Type type);

/* path.c. Indices are worked out first and lists are looked at last, since any call may move their
 * items. */
typedef struct Path {
    const Expr *expr;
    Place place; /* unless there is a list on the way */
    IrValue root;
    IrValue *indices; /* of the ITEMs, in order; NULL where `place` is the answer */
} Path;
Path path_begin(Lowering *lowering, const Expr *expr);
Place path_end(Lowering *lowering, Path path);
/* Both checks the declaration and the indices. */
Place place_of(Lowering *lowering, const Expr *expr);
/* The address of a record, a list or an array, with no copy made; or that of a scalar, for a `ref`.
 * With `lasts`, it stays good until what is held is released, whatever happens to lists. */
IrValue lower_address(Lowering *lowering, const Expr *expr, bool lasts);
/* The word that holds a field. */
Place field_place(IrValue record, const Symbol *field);
bool is_watched(const Expr *path);
/* For a record or a list that is used whole, in a condition or an atomic block. */
void announce_whole_read(Lowering *lowering, const Expr *path, IrValue object);

/* Of a VARIABLE or an ELEMENT. */
Place named_place(Lowering *lowering, const Expr *expr);
/* Tells those who watch or follow the place that it has changed. */
void place_announce(Lowering *lowering, Place place);
IrValue place_load(Lowering *lowering, Place place);
void place_store(Lowering *lowering, Place place, IrValue value);
/* The variable itself, which for a `ref` or an array holds an address. */
Place variable_place(Lowering *lowering, const Symbol *symbol);
IrType variable_type(const Symbol *symbol);
AlgSimWordKind word_kind(Type type);
/* Gives a variable its first value, which it takes over. */
void variable_declare(Lowering *lowering, const Symbol *symbol, IrValue value);
/* The same for an argument or a counter, which keeps the given temporary if it can. */
void variable_receive(Lowering *lowering, const Symbol *symbol, IrValue temporary);
/* Tells debuggers of a variable of this function. */
void variable_describe(Lowering *lowering, const Symbol *symbol, IrBlock *first, IrBlock *past);
void variable_undeclare(Lowering *lowering, const Symbol *symbol);

IrValue array_from_list(Lowering *lowering, const Expr *list);
IrValue array_from_declaration(Lowering *lowering, const Stmt *declaration);
/* Tells the optimiser that the value is the length of an array, and returns it. */
IrValue as_length(Lowering *lowering, IrValue length);
IrValue array_dimension(Lowering *lowering, const Symbol *symbol, IrValue array, int dimension);
/* Of an ELEMENT; or of an ITEM, whose indices have these values. */
IrAddress array_element(Lowering *lowering, const Expr *element, IrValue array,
                        const IrValue *indices);

/* list.c */
IrValue list_from_brackets(Lowering *lowering, const Expr *brackets);
IrValue list_new(Lowering *lowering, TypeKind kind);
/* `path` is what gave the list. */
IrValue list_length(Lowering *lowering, const Expr *path, IrValue list);
IrValue list_items(Lowering *lowering, IrValue list);
IrValue lower_list_change(Lowering *lowering, const Expr *call);

/* record.c */
const Record *record_type(const Lowering *lowering, TypeKind kind);
/* Takes over the first fields. */
IrValue record_new(Lowering *lowering, const Record *record, const IrValue *given, size_t count);
IrValue lower_construction(Lowering *lowering, const Expr *expr);
/* What a variable that is no array starts as. */
IrValue default_value(Lowering *lowering, TypeKind kind);
/* Assigns a small record of numbers field by field. False, with nothing lowered, for any other. */
bool assign_fields(Lowering *lowering, Path target, const Expr *value);
IrValue first_value(Lowering *lowering, const Stmt *declaration);
void initialise_field(Lowering *lowering, const Stmt *declaration);
/* One byte each, packed into words; NULL where all are 0. */
IrValue packed_bytes(Lowering *lowering, const char *name, const uint8_t *bytes, size_t count);
int debug_type(TypeKind kind);
void describe_types(Lowering *lowering);

/* atomic.c */
void lower_atomic(Lowering *lowering, const Stmt *stmt);
IrValue lower_branch_condition(Lowering *lowering, const Expr *condition);
/* Commits the blocks that a jump leaves, until only so many are open. */
void commit_blocks(Lowering *lowering, int staying_open);

/* model_process.c */
IrValue lower_monitor_call(Lowering *lowering, const Expr *call);
IrValue lower_message(Lowering *lowering, const Expr *call);

/* Applies one step of a chain of operators to numbers. */
IrValue lower_step(Lowering *lowering, Operator op, IrValue left, IrValue right);
/* In a condition of aguarde, lowers both sides of a comparison that the library can index its
 * waiters by. False, with nothing lowered, for any other. */
bool lower_awaited_comparison(Lowering *lowering, const Expr *comparison, IrValue sides[2]);
/* For a shared logical that such a condition has just read. */
void lower_awaited_logical(Lowering *lowering, IrValue value);
IrValue lower_to_real(Lowering *lowering, IrValue value);

/* Starts the first block of a loop, and returns it. */
IrBlock *start_loop(Lowering *lowering);
IrValue lower_builtin(Lowering *lowering, const Expr *call);
/* Fills in the arguments from this operand on. */
void lower_arguments(Lowering *lowering, const Expr *call, size_t first, IrValue *arguments);
IrValue lower_call(Lowering *lowering, const Expr *call);
/* The texts of a chain of +, from operand `first` on, joined. */
IrValue lower_joined(Lowering *lowering, const Expr *chain, size_t first);
/* Takes over both. */
IrValue lower_join(Lowering *lowering, IrValue left, IrValue right);
void lower_fail_if_zero(Lowering *lowering, IrValue value, AlgSimFault fault, IrValue detail);

/* A copy that later assignments to a variable do not change. */
static inline IrValue snapshot(Lowering *lowering, IrValue value) {
    return value.kind == IR_TEMPORARY ? ir_unary(&lowering->code, IR_COPY, value) : value;
}

static inline IrBlock *lower_new_block(Lowering *lowering) {
    return ir_block(lowering->code.function);
}

static inline bool is_text(Type type) { return type.kind == TYPE_TEXT && type.rank == 0; }

/* A word's bits, which for a real are not its value; and back. */
static inline IrValue as_bits(Lowering *lowering, IrValue value, TypeKind type) {
    return type == TYPE_REAL ? ir_unary(&lowering->code, IR_BITS, value) : value;
}

static inline AlgSimElement element_of(TypeKind kind) {
    return kind == TYPE_TEXT      ? ALGSIM_ELEMENT_TEXT
           : kind == TYPE_LOGICAL ? ALGSIM_ELEMENT_BYTE
           : kind >= TYPE_RECORD  ? ALGSIM_ELEMENT_OBJECT
                                  : ALGSIM_ELEMENT_WORD;
}

static inline uint8_t width_of(TypeKind kind) { return kind == TYPE_LOGICAL ? 1 : WORD; }

#endif
