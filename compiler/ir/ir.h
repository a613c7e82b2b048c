/* The typed intermediate representation, and the calls that build it.
 *
 * A module holds functions and read-only data. A function is a list of basic blocks of
 * three-address instructions over temporaries, which may be assigned more than once. Every function
 * knows the running AlgSim as ir_sim().
 *
 * Blocks are laid out in the order started, and must follow the shape of structured code: a loop
 * is a run of blocks with a jump back to its first, and is entered there alone; a temporary is
 * assigned on every path to its uses; one that carries a value round a loop is first assigned
 * before that loop. The passes rely on this to run in linear time. */
#ifndef IR_IR_H
#define IR_IR_H

#include "algsim/program.h"
#include "algsim/runtime.h"
#include "base/arena.h"

#include <stdio.h>

/* Integers, logicals (0 or 1) and addresses are all IR_INT. */
typedef enum IrType { IR_VOID, IR_INT, IR_REAL } IrType;

typedef enum IrValueKind {
    IR_NOTHING,
    IR_TEMPORARY,
    IR_CONSTANT,
    IR_SYMBOL, /* the address of a function or of data */
    IR_SLOT,   /* the address of memory in the frame */
    IR_SIM
} IrValueKind;

/* Zeroed, it is no value. */
typedef struct IrValue {
    IrValueKind kind;
    IrType type;
    union {
        int64_t integer; /* also the bits of whichever member is in use */
        double real;
        size_t index; /* of a temporary or a slot */
        struct IrSymbol *symbol;
    };
} IrValue;

enum IrTrait {
    IR_PURE = 1,     /* the result depends on the operands alone */
    IR_MAY_FAIL = 2, /* it can end the program with an error */
    IR_COMMUTES = 4,
    IR_ENDS_BLOCK = 8
};

/* Arithmetic takes two integers or two reals. On integers it fails on overflow; on reals only
 * division by zero and the root of a negative number fail. */
/* clang-format off */
#define IR_OPERATIONS(X) /* id, name, operands (-1: any number), traits */ \
    X(COPY,        "copy",        1, IR_PURE) \
    X(ADD,         "add",         2, IR_PURE | IR_MAY_FAIL | IR_COMMUTES) \
    X(SUB,         "sub",         2, IR_PURE | IR_MAY_FAIL) \
    X(MUL,         "mul",         2, IR_PURE | IR_MAY_FAIL | IR_COMMUTES) \
    X(DIV,         "div",         2, IR_PURE | IR_MAY_FAIL) \
    X(MOD,         "mod",         2, IR_PURE | IR_MAY_FAIL) /* integers */ \
    X(NEG,         "neg",         1, IR_PURE | IR_MAY_FAIL) \
    X(ABS,         "abs",         1, IR_PURE | IR_MAY_FAIL) \
    X(MIN,         "min",         2, IR_PURE)               /* a < b ? a : b */ \
    X(MAX,         "max",         2, IR_PURE)               /* a > b ? a : b */ \
    X(SQRT,        "sqrt",        1, IR_PURE | IR_MAY_FAIL) /* reals */ \
    X(OFFSET,      "offset",      2, IR_PURE | IR_COMMUTES) /* an unchecked integer sum */ \
    X(DIFFERENCE,  "difference",  2, IR_PURE)               /* of integers, unchecked */ \
    X(SCALE,       "scale",       2, IR_PURE | IR_COMMUTES) /* an unchecked integer product */ \
    X(MASK,        "mask",        2, IR_PURE | IR_COMMUTES) /* the bits that both have */ \
    X(EQ,          "eq",          2, IR_PURE | IR_COMMUTES) \
    X(NE,          "ne",          2, IR_PURE | IR_COMMUTES) \
    X(LT,          "lt",          2, IR_PURE) \
    X(LE,          "le",          2, IR_PURE) \
    X(GT,          "gt",          2, IR_PURE) \
    X(GE,          "ge",          2, IR_PURE) \
    X(BELOW,       "below",       2, IR_PURE)               /* a < b, without signs */ \
    X(TO_REAL,     "to_real",     1, IR_PURE) \
    X(TO_INT,      "to_int",      1, IR_PURE | IR_MAY_FAIL) /* toward zero */ \
    X(BITS,        "bits",        1, IR_PURE)               /* the same bits, as the other type */ \
    X(CHECK_INDEX, "check_index", 2, IR_PURE | IR_MAY_FAIL) /* 1 <= index <= length */ \
    X(CHECK_LAST,  "check_last",  2, IR_PURE | IR_MAY_FAIL) /* the same, where 1 <= index */ \
    X(WITHIN,      "within",      3, 0)                     /* a promise that b <= a <= c */ \
    X(LOAD,        "load",        2, 0)                     /* base, index */ \
    X(STORE,       "store",       3, 0)                     /* base, index, value */ \
    X(CALL,        "call",       -1, IR_MAY_FAIL) \
    X(JUMP,        "jump",        0, IR_ENDS_BLOCK) \
    X(BRANCH,      "branch",      2, IR_ENDS_BLOCK)         /* on a comparison */ \
    X(RETURN,      "return",      1, IR_ENDS_BLOCK) \
    X(FAIL,        "fail",        1, IR_ENDS_BLOCK | IR_MAY_FAIL) /* a detail for the message */

#define IR_AS_ENUM(id, name, operands, traits) IR_##id,
typedef enum IrOp { IR_OPERATIONS(IR_AS_ENUM) IR_OP_COUNT } IrOp;
/* clang-format on */

typedef struct IrOpInfo {
    const char *name;
    int operands;
    unsigned traits;
} IrOpInfo;
extern const IrOpInfo ir_operations[IR_OP_COUNT];

/* What a load or store may touch. A store changes no load with which it shares no region. */
enum IrRegion {
    IR_FIXED = 0,     /* never changes, and may be read early: the length of an array */
    IR_VARIABLES = 1, /* and fields; may be read early */
    IR_HANDLES =
        2, /* words that hold an object or a reference, and a list's length; may be read early */
    IR_ELEMENTS = 4,
    IR_REFERRED = IR_VARIABLES | IR_ELEMENTS, /* by a `ref` */
    IR_ANYWHERE = 7
};

typedef struct IrAccess {
    int32_t offset;
    uint8_t width; /* 8, or 1 for a logical */
    uint8_t regions;
} IrAccess;

/* The memory at base + index * width + offset. The index may be no value. */
typedef struct IrAddress {
    IrValue base, index;
    IrAccess access;
} IrAddress;

typedef struct IrInstruction {
    struct IrInstruction *previous, *next;
    IrOp op;
    int line;
    IrValue result;
    union {
        IrAccess access;         /* LOAD, STORE */
        struct IrSymbol *callee; /* CALL */
        IrOp comparison;         /* BRANCH */
        AlgSimFault fault;       /* FAIL */
    };
    size_t operand_count;
    IrValue operands[];
} IrInstruction;

typedef struct IrBlock {
    struct IrBlock *next; /* in layout order */
    IrInstruction *first, *last;
    struct IrBlock *successors[2]; /* of a branch: if true, if false */

    /* Found by ir_analyse_flow. */
    size_t number; /* in layout order */
    size_t predecessor_count;
    size_t last_dominated; /* every path to the blocks from here to that one passes here */
    struct IrLoop *loop;   /* the innermost around it, or NULL */
} IrBlock;

typedef struct IrTemporary {
    IrType type;
    const char *name; /* of the variable that it holds, or NULL */
} IrTemporary;

/* Types as a debugger shows them are numbered: first each AlgSimType, then IrModule.types. */
enum { IR_FIRST_DEFINED_TYPE = ALGSIM_TYPE_TEXT + 1 };

typedef struct IrField {
    const char *name;
    int type, rank;
} IrField;

/* A record or an actor, with a word for each field; or, without a name, a list of its one field. */
typedef struct IrDefinedType {
    const char *name;
    LIST(IrField) fields;
} IrDefinedType;

/* A variable as a debugger shows it. */
typedef struct IrVariable {
    const char *name;
    int type, rank;
    bool is_argument;
    int indirections; /* between it and its value or its array */
    IrValue home;     /* a temporary, a slot, or ir_sim() for the program's variables */
    int32_t offset;
    IrBlock *first, *past; /* its scope; NULL for the whole function */
} IrVariable;

typedef enum IrLinkage {
    IR_INTERNAL, /* called by generated code alone, which hands over the AlgSim implicitly */
    IR_CALLBACK, /* called by the library, with the AlgSim before its own parameters */
    IR_EXPORTED  /* visible to the linker, and has no AlgSim: main */
} IrLinkage;

typedef struct IrSymbol {
    const char *label;
    struct IrFunction *function; /* with neither of these two, it is the library's */
    struct IrData *data;
    bool pure; /* a function whose result depends on its arguments alone, though it may fail */
    bool switches_stacks; /* a function that may, and so is entered and left by jumps */
    bool used;            /* found by ir_drop_unused */
} IrSymbol;

typedef struct IrFunction {
    struct IrModule *module;
    IrSymbol symbol;
    const char *name;
    IrLinkage linkage;
    IrType result;
    int line;
    LIST(IrValue) parameters;
    LIST(IrTemporary) temporaries;
    LIST(size_t) slots;         /* their sizes */
    LIST(IrVariable) variables; /* outer scopes first; true only until it is optimised */
    IrBlock *entry;
    size_t block_count;            /* found by ir_analyse_flow */
    struct IrFunction *to_inline;  /* a copy of a small function, while inlining */
    struct IrFunction *base_cases; /* the same, of just the quick ways out of a recursive one */
} IrFunction;

/* Read-only: eight-byte words, then perhaps characters and a terminating zero. */
typedef struct IrData {
    IrSymbol symbol;
    LIST(IrValue) words;
    const char *characters; /* where there are some, the symbol is their address */
    size_t length;
} IrData;

typedef struct IrModule {
    Arena *arena;
    LIST(IrFunction *) functions;
    LIST(IrData *) data;
    LIST(IrSymbol *) imports;
    LIST(IrDefinedType) types;
    IrBlock *spare_blocks;
    size_t spare_count;
} IrModule;

/* Where instructions go, and the source line that they are stamped with. */
typedef struct IrBuilder {
    IrFunction *function;
    IrBlock *block;
    int line;
} IrBuilder;

/* Values. */
static inline IrValue ir_int(int64_t n) { return (IrValue){IR_CONSTANT, IR_INT, .integer = n}; }
static inline IrValue ir_real(double x) { return (IrValue){IR_CONSTANT, IR_REAL, .real = x}; }
static inline IrValue ir_sim(void) { return (IrValue){IR_SIM, IR_INT, .integer = 0}; }
static inline IrValue ir_nothing(void) { return (IrValue){IR_NOTHING, IR_VOID, .integer = 0}; }
static inline IrValue ir_symbol(IrSymbol *s) { return (IrValue){IR_SYMBOL, IR_INT, .symbol = s}; }
static inline bool ir_same(IrValue a, IrValue b) {
    return a.kind == b.kind && a.type == b.type && a.integer == b.integer;
}

static inline bool ir_is_power_of_two(IrValue v) {
    return v.kind == IR_CONSTANT && v.type == IR_INT && v.integer > 0 &&
           (v.integer & (v.integer - 1)) == 0;
}

/* Symbols. A `name` is any text; the label made from it is safe and unique. */
IrModule *ir_module(Arena *arena);
IrFunction *ir_function(IrModule *module, const char *name, IrLinkage linkage, IrType result,
                        int line);
IrSymbol *ir_import(IrModule *module, const char *name);
/* Words are constants and symbols. Their address is ir_symbol(&data->symbol). */
IrData *ir_data(IrModule *module, const char *name);
void ir_data_add(IrModule *module, IrData *data, IrValue word);
/* The address of a C string, and a text of the language. */
IrValue ir_string(IrModule *module, const char *characters);
IrValue ir_text(IrModule *module, const char *characters, size_t length);

/* The parts of a function. */
IrValue ir_parameter(IrFunction *function, IrType type, const char *name);
IrValue ir_temporary(IrFunction *function, IrType type, const char *name);
IrValue ir_slot(IrFunction *function, size_t size);
IrBlock *ir_block(IrFunction *function);

/* A builder at the entry of a function that has no code yet. */
IrBuilder ir_begin(IrFunction *function);
/* Lays `block` out next and goes on in it; the current block falls into it unless it has ended. */
void ir_start(IrBuilder *builder, IrBlock *block);

/* Instructions. Those that follow the end of a block are unreachable, and are dropped later. */
void ir_copy(IrBuilder *builder, IrValue temporary, IrValue value);
IrValue ir_unary(IrBuilder *builder, IrOp op, IrValue operand);
IrValue ir_binary(IrBuilder *builder, IrOp op, IrValue left, IrValue right);
/* The word at base + offset, which may be anywhere. */
IrAddress ir_word_at(IrValue base, int32_t offset);
IrValue ir_load(IrBuilder *builder, IrType type, IrAddress address);
void ir_store(IrBuilder *builder, IrAddress address, IrValue value);
IrValue ir_address_value(IrBuilder *builder, IrAddress address);
/* A C result narrower than 64 bits has undefined upper bits: it can only be passed back to C. */
IrValue ir_call(IrBuilder *builder, IrSymbol *callee, IrType result, const IrValue *arguments,
                size_t count);
void ir_promise(IrBuilder *builder, IrValue value, IrValue lowest, IrValue highest);
void ir_jump(IrBuilder *builder, IrBlock *target);
void ir_branch(IrBuilder *builder, IrOp comparison, IrValue left, IrValue right, IrBlock *if_true,
               IrBlock *if_false);
void ir_return(IrBuilder *builder, IrValue value);
void ir_fail(IrBuilder *builder, AlgSimFault fault, IrValue detail);

/* For passes. */
IrInstruction *ir_instruction(IrFunction *function, IrOp op, int line, size_t operand_count);
/* Before `next`, or at the end if that is NULL. */
void ir_insert(IrBlock *block, IrInstruction *instruction, IrInstruction *next);
void ir_remove(IrBlock *block, IrInstruction *instruction);
static inline bool ir_has(const IrInstruction *instruction, unsigned traits) {
    return ir_operations[instruction->op].traits & traits;
}
bool ir_may_fail(const IrInstruction *instruction);
static inline bool ir_is_comparison(IrOp op) { return op >= IR_EQ && op <= IR_BELOW; }
/* Of a pure operation. */
IrType ir_result_type(IrOp op, IrType operand);

#define IR_EACH_BLOCK(block, function)                                                             \
    for (IrBlock *block = (function)->entry; block; block = block->next)
/* The body may remove or move the instruction. */
#define IR_EACH_INSTRUCTION(instruction, block)                                                    \
    for (IrInstruction *instruction = (block)->first, *instruction##_next;                         \
         instruction && (instruction##_next = instruction->next, true);                            \
         instruction = instruction##_next)
#define IR_EACH_OPERAND(operand, instruction)                                                      \
    for (IrValue *operand = (instruction)->operands;                                               \
         operand != (instruction)->operands + (instruction)->operand_count; operand++)

#endif
