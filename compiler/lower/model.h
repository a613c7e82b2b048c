/* What the files that lower the simulation's constructs share. */
#ifndef LOWER_MODEL_H
#define LOWER_MODEL_H

#include "algsim.h"
#include "lower/frame.h"
#include "semantics/plan.h"

typedef struct ModelLowering {
    IrValue index;    /* `indice`, while the members of an array are described one by one */
    IrValue *process; /* the address of each AlgSimProcess made so far, by Function.id */
} ModelLowering;

/* Calls the function with sim first, and with _AT also passes the current line last. */
#define SIM_CALL(lowering, function, ...) LIBRARY((lowering), (function), ir_sim(), ##__VA_ARGS__)
#define SIM_CALL_AT(lowering, function, ...)                                                       \
    LIBRARY((lowering), (function), ir_sim(), ##__VA_ARGS__, lower_line(lowering))

static inline IrValue model_string(Lowering *lowering, const char *text) {
    return ir_string(lowering->module, text);
}

/* model_program.c: read-only data; NULL for no words. */
IrValue model_words(Lowering *lowering, const char *name, const IrValue *words, size_t count);

/* model_expression.c */
ModelLowering *model_state(Lowering *lowering);
/* The two arguments that stand for a PLACE. */
IrValue model_name(const Symbol *symbol);
IrValue model_member_index(Lowering *lowering, const Expr *place);
IrValue model_index(Lowering *lowering, const Expr *index); /* ALGSIM_WHOLE for NULL */
/* The real given, or the fallback where `expr` is NULL. */
IrValue model_real_or(Lowering *lowering, const Expr *expr, double fallback);

/* model_value.c */
IrValue model_draw(Lowering *lowering, const Expr *draw);
/* That operand of an arithmetic chain. traco(fim) - traco(inicio) is one term, and moves the index.
 */
IrValue model_term(Lowering *lowering, const Expr *chain, size_t *index);
/* A real for a property, with the rule for a duration that is just normal(...). */
IrValue model_sample(Lowering *lowering, const Expr *expr, AlgSimProperty property);
/* An AlgSimFunction. `property` is ALGSIM_PROPERTY_COUNT where it is for none. */
IrValue model_function(Lowering *lowering, const Formula *formula, const char *name,
                       AlgSimProperty property);
/* An AlgSimValue for something evaluated at each use: a number, a distribution or a tree where that
 * is the same, and otherwise a function. */
IrValue model_per_use_value(Lowering *lowering, const Formula *formula, const char *name,
                            AlgSimProperty property);
/* An AlgSimValue for a number or a schedule, worked out now. */
IrValue model_start_value(Lowering *lowering, const Expr *expr);

IrValue model_instants(Lowering *lowering, const Expr *times);

/* An AlgSimValue for one distribution whose arguments are worked out now. */
IrValue model_distribution(Lowering *lowering, const Expr *draw);

/* model_list.c */
/* The texts that name a file and its column, and the C strings that the library takes. */
typedef struct ColumnName {
    IrValue texts[2], file, column;
} ColumnName;
ColumnName model_column_name(Lowering *lowering, const Expr *call);
void model_release_column_name(Lowering *lowering, ColumnName name);
IrValue model_column(Lowering *lowering, const Expr *call);
/* The code between these two calls runs for each element of an array of numbers. */
typedef struct ElementLoop {
    IrValue element, next;
    IrBlock *top, *after;
} ElementLoop;
ElementLoop model_begin_elements(Lowering *lowering, const Expr *from);
void model_end_elements(Lowering *lowering, ElementLoop loop);
IrValue model_sum(Lowering *lowering, const Expr *call);

/* model_tree.c: what algsim_expression takes, for a formula that is_tree. */
IrValue model_tree(Lowering *lowering, const Expr *expr);

/* model_process.c */
void model_describe_uses(Lowering *lowering, const ModelDeclaration *centre, IrValue name);
IrValue model_releases(Lowering *lowering, NameList releases);
IrValue model_process(Lowering *lowering, const Function *process);
IrValue model_activate(Lowering *lowering, const Expr *call);
IrValue model_process_operation(Lowering *lowering, const Expr *call);

/* model_describe.c and model_queue.c */
IrValue model_describe_function(Lowering *lowering);
void model_describe_properties(Lowering *lowering, const ModelDeclaration *declaration);
void model_declare_queue(Lowering *lowering, const SingleQueue *queue);

#endif
