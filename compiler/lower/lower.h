/* From the checked tree to the IR. model*.c lowers what concerns the simulation, and the other
 * files the programming language.
 *
 * A text, a record, a list or an actor that an expression gives is owned by whoever asked for it,
 * who must hand it on (to a variable, a subprogram or the library) or release it. Arrays are only
 * ever borrowed. */
#ifndef LOWER_LOWER_H
#define LOWER_LOWER_H

#include "algsim/program.h"
#include "ir/ir.h"
#include "lower/runtime.h"
#include "support/unit.h"
#include "syntax/ast.h"

typedef struct Lowering {
    Unit *unit;
    IrModule *module;
    IrBuilder code; /* its line is that of the statement or expression being lowered */
    /* Loads of watched variables are announced. lower_begin sets it from the function. */
    bool in_condition;
    bool in_atomic; /* likewise, and stores are logged */

    /* The program's variables: complete once every function is lowered. */
    size_t variables_size;
    LIST(AlgSimOwner) owners;

    struct Frame *frame;         /* of the function being lowered */
    struct Home *homes;          /* by Symbol.id */
    IrValue *layouts;            /* by index in Program.types, once made */
    struct Routine *routines;    /* by Function.id */
    struct ModelLowering *model; /* for model*.c; NULL at first */
} Lowering;

/* Needs a tree without errors. The module lives in the unit's arena. */
IrModule *lower(Unit *unit);

/* Functions. Between these two calls code goes to a new function; pairs may nest. `source` is the
 * function whose variables the code declares, or NULL. lower_end releases those and returns
 * `value`, which is ir_nothing() for IR_VOID. */
void lower_begin(Lowering *lowering, IrFunction *function, const Function *source);
void lower_end(Lowering *lowering, IrValue value);
/* That of a subprogram or process, lowered yet or not. It is IR_INTERNAL and owns its texts. */
IrFunction *lower_routine(Lowering *lowering, const Function *function);

/* Code. */
IrType lower_type(TypeKind kind);
/* No value where the type is TYPE_VOID. The result may be a variable's own temporary, so it lasts
 * until the next statement, and must not be assigned. An array, or a LIST, gives its AlgSimArray.
 */
IrValue lower_expression(Lowering *lowering, const Expr *expr);
/* A number or a logical, as a real. */
IrValue lower_as_real(Lowering *lowering, const Expr *expr);
void lower_condition(Lowering *lowering, const Expr *expr, IrBlock *if_true, IrBlock *if_false);
/* What `lower_option` makes of the first option if the condition holds, and else of the second. */
IrValue lower_either(Lowering *lowering, const Expr *condition, const Expr *const options[2],
                     IrType type, IrValue (*lower_option)(Lowering *, const Expr *));
/* A STMT_VARIABLE gives its symbol a value and marks it declared, in whichever function. */
void lower_statement(Lowering *lowering, const Stmt *stmt);
void lower_block(Lowering *lowering, const Block *block);

/* Calls a C function with exactly these arguments; most start with ir_sim(). */
IrValue lower_library(Lowering *lowering, RuntimeFunction function, const IrValue *arguments,
                      size_t count);
#define LIBRARY(lowering, function, ...)                                                           \
    lower_library((lowering), (function), (IrValue[]){__VA_ARGS__},                                \
                  sizeof((IrValue[]){__VA_ARGS__}) / sizeof(IrValue))
static inline IrValue lower_line(const Lowering *lowering) { return ir_int(lowering->code.line); }
/* The address of these values as consecutive words. The frame has one such area, so use it before
 * lowering anything else; ir_slot makes one that lasts. */
IrValue lower_words(Lowering *lowering, const IrValue *values, size_t count);

/* Texts. The C string lasts as long as the text; LIBRARY's algsim_text_from goes the other way. */
IrValue lower_text_characters(Lowering *lowering, IrValue text);
void lower_release_text(Lowering *lowering, IrValue text);
/* Of an array of one dimension. */
IrValue lower_array_length(Lowering *lowering, IrValue array);
IrValue lower_array_elements(Lowering *lowering, IrValue array);

/* Defined by model*.c. The first takes the kinds from EXPR_PARAMETER on, and the second
 * STMT_SIMULATE and STMT_SET_ATTRIBUTE. The third comes last, and adds the model's functions, the
 * AlgSimProgram and C's main; `main_program` is the IR_CALLBACK of the main program. */
IrValue lower_model_expression(Lowering *lowering, const Expr *expr);
void lower_model_statement(Lowering *lowering, const Stmt *stmt);
void lower_model_program(Lowering *lowering, IrFunction *main_program);
/* A LIST, a coluna(...) or an array PARAMETER, as a new array that the caller owns. */
IrValue lower_model_array(Lowering *lowering, const Expr *expr);
void lower_optimisation(Lowering *lowering, const Stmt *stmt);
void lower_clause(Lowering *lowering, const Stmt *stmt);

#endif
