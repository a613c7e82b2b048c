/* What the files that lower the programming language share: where variables live, and the state of
 * the function being lowered. */
#ifndef LOWER_FRAME_H
#define LOWER_FRAME_H

#include "lower/lower.h"

enum { WORD = sizeof(AlgSimWord) };

/* A word of the frame that holds a text or an array. It starts empty, and is released when it is
 * given something else and when the function returns, so leaving a block takes no code. */
typedef struct Owned {
    IrAddress word;
    bool is_array;
} Owned;

typedef struct Frame {
    struct Frame *outer;
    IrBuilder outer_code;
    bool outer_in_condition;

    const Function *source;
    IrBuilder prologue; /* the entry block, which stays open until the end */
    IrBlock *exit, *loop_exit;
    IrValue result;
    /* The activation record holds the static link and then the variables that nested subprograms
     * name. Like `words`, it is made on first use. */
    IrValue link, record, words;
    LIST(Owned) owned;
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
Owned frame_new_owner(Lowering *lowering, bool is_array);
/* Releases what the word holds, which must be replaced next. */
void frame_release(Lowering *lowering, Owned owned);
void lower_return(Lowering *lowering, IrValue value);
/* Returns from the function if the process has called desista(). */
void lower_leave_if_gave_up(Lowering *lowering);

/* Of a VARIABLE or an ELEMENT; it checks the declaration and the indices. */
Place place_of(Lowering *lowering, const Expr *expr);
IrValue place_load(Lowering *lowering, Place place);
void place_store(Lowering *lowering, Place place, IrValue value);
/* The variable itself, which for a `ref` or an array holds an address. */
Place variable_place(Lowering *lowering, const Symbol *symbol);
IrType variable_type(const Symbol *symbol);
/* Of a text or an array. */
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
IrAddress array_element(Lowering *lowering, const Expr *element, IrValue array);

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
IrValue lower_call(Lowering *lowering, const Expr *call);
/* The texts of a chain of +, from operand `first` on, joined. */
IrValue lower_joined(Lowering *lowering, const Expr *chain, size_t first);
/* Takes over both. */
IrValue lower_join(Lowering *lowering, IrValue left, IrValue right);
/* Like LIBRARY, for a function that reads and writes none of the program's memory. */
#define PURE_LIBRARY(lowering, result, name, ...)                                                  \
    (ir_import((lowering)->module, (name))->pure = true,                                           \
     LIBRARY((lowering), (result), (name), __VA_ARGS__))
void lower_fail_if_zero(Lowering *lowering, IrValue value, AlgSimFault fault, IrValue detail);

/* A copy that later assignments to a variable do not change. */
static inline IrValue snapshot(Lowering *lowering, IrValue value) {
    return value.kind == IR_TEMPORARY ? ir_unary(&lowering->code, IR_COPY, value) : value;
}

static inline IrBlock *lower_new_block(Lowering *lowering) {
    return ir_block(lowering->code.function);
}

static inline bool is_text(Type type) { return type.kind == TYPE_TEXT && type.rank == 0; }

static inline uint8_t width_of(TypeKind kind) { return kind == TYPE_LOGICAL ? 1 : WORD; }

#endif
